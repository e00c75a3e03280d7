import { plural, quote } from '@archloom/core/model';
import { ApproveChange, conflictText, GetOverview, type Decision, type PendingSummary } from '@archloom/core/protocol';
import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { reject } from '../dialogs/reject';
import { canEdit, type Editor } from '../editor';
import { useEditor, useEditorState } from '../hooks';
import { onFirstClick } from '../ui/controls';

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

/** The server names a change by its id, which the editor shows nowhere. */
function whyBlocked({ state: { pending } }: Editor, { changeId, reason, summary }: Decision): string {
  const cardOf = (id?: string): PendingSummary | undefined => pending.changes.find((card) => card.changeId === id);
  const foundation = cardOf(cardOf(changeId)?.dependsOn[0]);
  return foundation ? `It needs this change first: ${foundation.summary}` : (reason ?? summary);
}

/** Says what did not go as the person asked. */
export async function approve(editor: Editor, asked: Promise<Decision[]>): Promise<Decision[]> {
  const { changes } = editor.state.pending;
  const decisions = await asked;
  const approved = new Set(decisions.flatMap(({ result, changeId }) => (result === 'approved' ? changeId : [])));
  const viewIds = changes.flatMap(({ changeId, viewIds }) => (approved.has(changeId) ? viewIds : []));
  void editor.attempt(() => offerView(editor, viewIds));
  for (const decision of decisions) {
    if (decision.result === 'changed')
      editor.notify('The model or its policy has moved on, so this change has a new card. Look at it again.', 'error');
    if (decision.result === 'blocked') editor.notify(`Not approved: ${whyBlocked(editor, decision)}`, 'error');
  }
  return decisions;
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
        onClick={onFirstClick(() =>
          editor.attempt(() => approve(editor, editor.ask(ApproveChange, { changeId, revision }))),
        )}
      >
        <Check />
        {blocked ? 'Try again' : 'Approve'}
      </button>
      <button
        type="button"
        className="button"
        disabled={!editable}
        onClick={onFirstClick(() => editor.attempt(() => reject(editor, changeId)))}
      >
        <X />
        Reject
      </button>
    </>
  );
}
