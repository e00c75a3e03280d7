import { sameValue } from '@archloom/core/model';
import {
  ApproveSafeChanges,
  looksSafe,
  SetApprovalMode,
  type ApprovalMode,
  type PendingSummary,
} from '@archloom/core/protocol';
import { CheckCheck, Columns2, Inbox } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { showReview } from '../dialogs/review';
import { canEdit, type Editor } from '../editor';
import { useEditor, useEditorState } from '../hooks';
import { Empty, Segmented } from '../ui/controls';
import { Byline, Counts, Intent } from './change-parts';
import { approve, DecisionButtons, Obstacles } from './decisions';

const MODES = [
  ['all', 'Every edit'],
  ['destructive', 'Destructive'],
  ['off', 'None'],
] as const;
const ABOUT: Readonly<Record<ApprovalMode, string>> = {
  all: 'Nothing that an agent does reaches the model until you approve it.',
  destructive: 'Additions apply at once. Removals and overwritten text wait for you.',
  off: 'Agents edit the model directly. You can still undo and revert their steps.',
};
const CARDS_SHOWN = 100;

function Card({ change }: { change: PendingSummary }): ReactNode {
  const editor = useEditor();
  return (
    <li className="card">
      <div className="card-head">
        <Byline {...change} />
        {change.destructive && <span className="tag danger">Destructive</span>}
      </div>
      <p className="summary">{change.summary}</p>
      <Counts counts={change.counts} />
      <Intent text={change.intent} />
      <Obstacles change={change} />
      <div className="buttons">
        <DecisionButtons change={change} />
        <button type="button" className="button quiet" onClick={() => showReview(editor, change.changeId)}>
          <Columns2 />
          Review
        </button>
      </div>
    </li>
  );
}

/** Each of an agent's calls brings the whole list anew. */
const PendingCard = memo(Card, sameValue);

async function approveSafe(editor: Editor): Promise<void> {
  if ((await approve(editor, editor.ask(ApproveSafeChanges, {}))).length === 0)
    editor.notify('None was approved: each must wait for an earlier change. Decide on the first yourself.');
}

export function PendingPanel(): ReactNode {
  const editor = useEditor();
  const { mode, changes } = useEditorState(({ pending }) => pending);
  const editable = useEditorState(canEdit);
  const setMode = (wanted: ApprovalMode): void =>
    void editor.attempt(async () => editor.set({ pending: await editor.ask(SetApprovalMode, { mode: wanted }) }));
  return (
    <>
      <div className="block">
        <h2>Agents’ edits that need approval</h2>
        <Segmented
          label="Edits that need approval"
          value={mode}
          options={MODES}
          onChange={setMode}
          disabled={!editable}
        />
        <p className="muted">{ABOUT[mode]}</p>
      </div>
      {changes.length === 0 ? (
        <Empty icon={Inbox} title="Nothing to review">
          <p>What an agent proposes appears here.</p>
        </Empty>
      ) : (
        <div className="block">
          <button
            type="button"
            className="button"
            title="Approves the changes that remove nothing and overwrite no text"
            disabled={!editable || !changes.some(looksSafe)}
            onClick={() => void editor.attempt(() => approveSafe(editor))}
          >
            <CheckCheck />
            Approve all safe changes
          </button>
          <ul className="cards">
            {changes.slice(0, CARDS_SHOWN).map((change) => (
              <PendingCard key={change.changeId} change={change} />
            ))}
          </ul>
          {changes.length > CARDS_SHOWN && <p className="muted">{changes.length - CARDS_SHOWN} more follow these.</p>}
        </div>
      )}
    </>
  );
}
