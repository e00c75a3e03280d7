import { GetChange, ReviewChange, type PendingSummary } from '@archloom/core/protocol';
import { Columns2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Editor } from '../editor';
import { useAnswer, useEditor, useEditorState } from '../hooks';
import { Byline, CardRows, Counts, Intent } from '../panels/change-parts';
import { DecisionButtons, Obstacles } from '../panels/decisions';
import { SelectField } from '../panels/properties/inputs';
import { Segmented } from '../ui/controls';
import { Dialog, useCloseWhen } from '../ui/dialog';
import { ReviewPictures } from './review-pictures';

const FRAMES = [
  ['focus', 'What changes'],
  ['whole', 'Whole view'],
] as const;
const RAW_SHOWN = 200_000;

function RawDetail({ changeId }: { changeId: string }): ReactNode {
  const [open, setOpen] = useState(false);
  const { result } = useAnswer(GetChange, open ? { changeId } : undefined);
  const text = result && JSON.stringify({ operations: result.operations, patch: result.patch }, null, 2);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Raw detail</summary>
      {text && <pre tabIndex={0}>{text.length > RAW_SHOWN ? `${text.slice(0, RAW_SHOWN)}\n…` : text}</pre>}
    </details>
  );
}

/** Leads to the changes that have to be approved first. */
function Foundations({ change: { dependsOn } }: { change: PendingSummary }): ReactNode {
  const editor = useEditor();
  const earlier = useEditorState(({ pending }) =>
    pending.changes.filter(({ changeId }) => dependsOn.includes(changeId)),
  );
  return (
    earlier.length > 0 && (
      <ul className="foundations" aria-label="To be approved first">
        {earlier.map(({ changeId, summary }) => (
          <li key={changeId}>
            <button type="button" className="row" onClick={() => showReview(editor, changeId)}>
              <Columns2 />
              {summary}
            </button>
          </li>
        ))}
      </ul>
    )
  );
}

function ReviewDialog({ changeId }: { changeId: string }): ReactNode {
  const [viewId, setViewId] = useState<string>();
  const [framing, setFraming] = useState<'focus' | 'whole'>('focus');
  const [pending] = useEditorState((state) => [state.pending.changes.find((change) => change.changeId === changeId)]);
  const [wasPending] = useState(pending !== undefined);
  const isDecided = wasPending && !pending;
  useCloseWhen(isDecided);
  const { result: review, error } = useAnswer(
    ReviewChange,
    isDecided ? undefined : { changeId, viewId },
    [pending?.revision, pending?.dependsOn].join(),
  );
  // What is approved is the card on the screen, even if a newer one is on its way.
  const shown = pending && review && { ...pending, revision: review.revision ?? pending.revision };
  const frame = (framing === 'focus' && review?.focus) || (review?.after ?? review?.before)?.frame;
  return (
    <Dialog
      title={wasPending ? 'Review a change' : 'Before and after'}
      size={review?.viewId ? 'full' : 'wide'}
      footer={shown && <DecisionButtons change={shown} />}
    >
      {error && <p className="error-text">{error}</p>}
      {review && (
        <div className="review">
          <div className="review-card">
            {pending && <Byline {...pending} />}
            <p className="summary">{review.card.summary}</p>
            <Counts counts={review.card.counts} />
            <Intent text={pending?.intent} />
            {pending && <Obstacles change={{ ...pending, conflicts: review.conflicts ?? pending.conflicts }} />}
            {review.conflicts && <p className="muted">That is new since it was proposed, so Approve asks twice.</p>}
            {pending && <Foundations change={pending} />}
            {review.obstacle && !pending?.blocked && (
              <p className="error-text">It does not fit the model as it is now. {review.obstacle}</p>
            )}
            <CardRows card={review.card} />
            <RawDetail changeId={changeId} />
          </div>
          {review.viewId && (
            <div className="review-views">
              <div className="buttons">
                <SelectField
                  label={`View (${review.views.length})`}
                  value={review.viewId}
                  choices={review.views.map(({ id, name }) => [id, name] as const)}
                  onChange={setViewId}
                />
                <Segmented label="Show" value={framing} options={FRAMES} onChange={setFraming} />
              </div>
              {frame && <ReviewPictures key={`${review.viewId} ${framing}`} review={review} frame={frame} />}
            </div>
          )}
        </div>
      )}
    </Dialog>
  );
}

/** Shows a pending change or a step of the history, with a view before and after it. */
export const showReview = (editor: Editor, changeId: string): void =>
  editor.set({ dialog: <ReviewDialog key={changeId} changeId={changeId} /> });
