import {
  DiscardUnsaved,
  GetFileStatus,
  ResolveFileConflict,
  SaveFile,
  type FileConflict,
} from '@archloom/core/protocol';
import type { ReactNode } from 'react';
import { canEdit } from '../editor';
import { useAnswer, useEditor, useEditorState } from '../hooks';
import { Banner } from './banner';
import { Dialog, useCloseWhen } from './dialog';

const CONFLICTS_SHOWN = 200;

const CHOICES: Readonly<Record<FileConflict['cause'], { ours: string; theirs?: string; note: string }>> = {
  edits: {
    ours: 'Keep mine',
    theirs: 'Take the file’s',
    note: 'Your choice settles these conflicts only. All other changes of both sides are kept.',
  },
  replaced: {
    ours: 'Save over the file',
    theirs: 'Open the file’s model',
    note: 'Saving keeps a backup of the file. Opening its model can be undone.',
  },
  unreadable: { ours: 'Save over the file', note: 'Mend the file, or save over it. Saving keeps a backup.' },
};

function ConflictDialog(): ReactNode {
  const editor = useEditor();
  const conflict = useEditorState(({ file }) => file.conflict);
  useCloseWhen(!conflict);
  if (!conflict) return undefined;
  const { cause, message, conflicts } = conflict;
  const { ours, theirs, note } = CHOICES[cause];
  const choice = (label: string, keep: 'ours' | 'theirs'): ReactNode => {
    const choose = (): void => {
      editor.set({ dialog: undefined });
      void editor.attempt(() => editor.ask(ResolveFileConflict, { keep }));
    };
    return (
      <button type="button" className="button" onClick={choose}>
        {label}
      </button>
    );
  };
  const footer = (
    <>
      {choice(ours, 'ours')}
      {theirs && choice(theirs, 'theirs')}
    </>
  );
  return (
    <Dialog title="The file has changed" size="wide" footer={footer}>
      <p className="summary">{message}</p>
      {conflicts.length > 0 && (
        <table className="file-conflicts">
          <thead>
            <tr>
              <th>What</th>
              <th>Mine</th>
              <th>The file’s</th>
            </tr>
          </thead>
          <tbody>
            {conflicts.slice(0, CONFLICTS_SHOWN).map((conflict, row) => (
              <tr key={row}>
                <td>{conflict.field ? `The ${conflict.field} of ${conflict.object}` : conflict.object}</td>
                <td>{conflict.ours}</td>
                <td>{conflict.theirs}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p className="muted">{note}</p>
    </Dialog>
  );
}

/** The banner names only what was restored, and all that was done since goes too. */
function DiscardDialog(): ReactNode {
  const editor = useEditor();
  const { result } = useAnswer(GetFileStatus, {});
  const run = (): Promise<unknown> => editor.ask(DiscardUnsaved, {});
  return (
    <Dialog title="Discard all unsaved work?" action={{ label: 'Discard', danger: true, run }}>
      <p className="summary">{result?.unsaved}</p>
      <p className="muted">The model goes back to what its file holds. You can undo this.</p>
    </Dialog>
  );
}

function Act({ label, run }: { label: string; run: () => unknown }): ReactNode {
  const editor = useEditor();
  return (
    <button className="button" disabled={!useEditorState(canEdit)} onClick={() => void editor.attempt(run)}>
      {label}
    </button>
  );
}

/** Says how the model stands to its file, where that needs a person. */
export function FileBanners(): ReactNode {
  const editor = useEditor();
  const [{ restored, missing, conflict }, dirty] = useEditorState((state) => [state.file, state.dirty] as const);
  const save = <Act label="Save" run={() => editor.ask(SaveFile, {})} />;
  const discard = <Act label="Discard…" run={() => editor.set({ dialog: <DiscardDialog /> })} />;
  const decide = conflict && <Act label="Decide…" run={() => editor.set({ dialog: <ConflictDialog /> })} />;
  return (
    <>
      {restored && dirty && (
        <Banner
          actions={
            <>
              {save}
              {discard}
            </>
          }
        >
          {restored}
        </Banner>
      )}
      {missing && (
        <Banner tone="warning" actions={save}>
          The file is no longer on the disk.
        </Banner>
      )}
      {conflict && (
        <Banner tone="warning" actions={decide}>
          {conflict.message} It cannot be saved until you decide.
        </Banner>
      )}
    </>
  );
}
