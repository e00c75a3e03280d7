import { plural } from '@archloom/core/model';
import { RejectChange, type PendingSummary } from '@archloom/core/protocol';
import type { ReactNode } from 'react';
import type { Editor } from '../editor';
import { useEditor, useEditorState } from '../hooks';
import { Dialog, useCloseWhen } from '../ui/dialog';

/** The change, and then all that builds on it. Empty once it is decided. */
function fallingWith(changeId: string, changes: readonly PendingSummary[]): PendingSummary[] {
  const falling = new Map<string, PendingSummary>();
  for (const change of changes)
    if (change.changeId === changeId || change.dependsOn.some((id) => falling.has(id)))
      falling.set(change.changeId, change);
  return [...falling.values()];
}

function RejectDialog({ changeId }: { changeId: string }): ReactNode {
  const editor = useEditor();
  const [change, ...later] = useEditorState(({ pending }) => fallingWith(changeId, pending.changes));
  useCloseWhen(!change);
  const run = (): Promise<unknown> => editor.ask(RejectChange, { changeId });
  return (
    <Dialog title="Reject what builds on it too?" action={{ label: 'Reject all', danger: true, run }}>
      <p className="summary">{change?.summary}</p>
      <p>Rejecting this drops {plural(later.length, 'later change')}:</p>
      <ul className="card-rows" tabIndex={0} aria-label="What is dropped">
        {later.map(({ changeId, summary }) => (
          <li key={changeId}>{summary}</li>
        ))}
      </ul>
      <p className="muted">You cannot undo this.</p>
    </Dialog>
  );
}

/** Asks first if other changes would go with it. */
export async function reject(editor: Editor, changeId: string): Promise<void> {
  if (fallingWith(changeId, editor.state.pending.changes).length > 1)
    return editor.set({ dialog: <RejectDialog changeId={changeId} /> });
  const [, ...dropped] = await editor.ask(RejectChange, { changeId });
  if (dropped.length > 0)
    editor.notify(`Also dropped ${plural(dropped.length, 'change')} that had just been built on it.`);
}
