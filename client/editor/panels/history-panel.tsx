import { ListHistory, RevertStep } from '@archloom/core/protocol';
import { Columns2, History, RotateCcw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { showReview } from '../dialogs/review';
import { canEdit } from '../editor';
import { useAnswer, useEditor, useEditorState } from '../hooks';
import { Empty, IconButton, onFirstClick } from '../ui/controls';
import { Byline, Intent } from './change-parts';

const PAGE = 100;

export function HistoryPanel(): ReactNode {
  const editor = useEditor();
  const editable = useEditorState(canEdit);
  const [limit, setLimit] = useState(PAGE);
  const { result: steps } = useAnswer(ListHistory, { limit });
  if (steps?.length === 0)
    return (
      <Empty icon={History} title="No steps yet">
        <p>Each edit, yours or an agent’s, is listed here.</p>
      </Empty>
    );
  return (
    <>
      <ol className="steps" aria-label="Steps, the latest first">
        {steps?.map((step) => {
          const { changeId, summary, undone, intent, author } = step;
          return (
            <li key={changeId} className={undone ? 'step undone' : 'step'}>
              <div className="card-head">
                <Byline {...step} />
                {undone && <span className="tag">Undone</span>}
                <IconButton
                  icon={Columns2}
                  label="Show before and after"
                  onClick={() => showReview(editor, changeId)}
                />
                {!undone && (
                  <IconButton
                    icon={RotateCcw}
                    label="Revert this step"
                    disabled={!editable}
                    onClick={onFirstClick(() => editor.attempt(() => editor.ask(RevertStep, { changeId })))}
                  />
                )}
              </div>
              <p className="summary">{summary}</p>
              {author.role === 'agent' ? <Intent text={intent} /> : intent && <p className="muted">{intent}</p>}
            </li>
          );
        })}
      </ol>
      {steps && steps.length >= limit && (
        <div className="block">
          <button type="button" className="button" onClick={() => setLimit(limit + PAGE)}>
            Show earlier steps
          </button>
        </div>
      )}
    </>
  );
}
