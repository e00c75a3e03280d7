import { plural, quote } from '@archloom/core/model';
import {
  ApproveChange,
  conflictText,
  GetOverview,
  RejectChange,
  type Decision,
  type PendingSummary,
} from '@archloom/core/protocol';
import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { canEdit, type Editor } from '../editor';
import { useEditor, useEditorState } from '../hooks';

/** When what was approved shows only on other views, offers the first of them. */
async function offerView(editor: Editor, viewIds: string[]): Promise<void> {
  if (viewIds.length === 0 || viewIds.includes(editor.state.viewId ?? '')) return;
  const [view] = (await editor.ask(GetOverview, { viewIds })).views;
  if (view)
    editor.notify(`Approved. It shows on the view ${quote(view.name)}.`, 'info', {
      label: 'Open it',
      run: () => editor.navigation.openView(view.id),
    });
}

/** Says what did not go as the person asked. */
export async function decide(editor: Editor, asked: Promise<Decision[]>): Promise<void> {
  const { changes } = editor.state.pending;
  const decisions = (await editor.attempt(() => asked)) ?? [];
  const approved = new Set(decisions.flatMap(({ result, changeId }) => (result === 'approved' ? changeId : [])));
  const viewIds = changes.flatMap(({ changeId, viewIds }) => (approved.has(changeId) ? viewIds : []));
  void editor.attempt(() => offerView(editor, viewIds));
  const dropped = decisions.filter(({ result }) => result === 'dropped');
  if (dropped.length > 0)
    editor.notify(`Also dropped, as built on it: ${dropped.map(({ summary }) => summary).join(' ')}`);
  for (const { result, reason, summary } of decisions) {
    if (result === 'changed')
      editor.notify('The model has moved on, so this change now does something else. Look at it again.', 'error');
    if (result === 'blocked') editor.notify(`Not approved: ${reason ?? summary}`, 'error');
  }
}

export function Obstacles({ change }: { change: PendingSummary }): ReactNode {
  const { blocked, conflicts = [], policyFindings = [], dependsOn } = change;
  return (
    <>
      {blocked && <p className="error-text">It could not be applied. {blocked.message}</p>}
      {conflicts.map((conflict, key) => (
        <p key={key} className="warning-text">
          {conflictText(conflict)}
        </p>
      ))}
      {policyFindings.map(({ ruleId, severity, message }, key) => (
        <p key={key} className={severity === 'error' ? 'error-text' : 'warning-text'}>
          {ruleId}: {message}
        </p>
      ))}
      {dependsOn.length > 0 && (
        <p className="muted">It builds on {plural(dependsOn.length, 'earlier change')}, to be approved first.</p>
      )}
    </>
  );
}

/** Approves the card that is shown, and no later one. */
export function DecisionButtons({ change }: { change: PendingSummary }): ReactNode {
  const editor = useEditor();
  const editable = useEditorState(canEdit);
  const { changeId, revision, blocked, dependsOn } = change;
  return (
    <>
      <button
        type="button"
        className="button primary"
        disabled={!editable || dependsOn.length > 0}
        onClick={() => void decide(editor, editor.ask(ApproveChange, { changeId, revision }))}
      >
        <Check />
        {blocked ? 'Try again' : 'Approve'}
      </button>
      <button
        type="button"
        className="button"
        disabled={!editable}
        onClick={() => void decide(editor, editor.ask(RejectChange, { changeId }))}
      >
        <X />
        Reject
      </button>
    </>
  );
}
