import { plural } from '@archloom/core/model';
import { ListProblems, type Problem } from '@archloom/core/protocol';
import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { confirmMerge } from '../dialogs/confirm-edit';
import { canEdit, type Editor } from '../editor';
import { offerRelationships } from '../gestures/nesting';
import { useAnswerAt, useEditor, useEditorState, useSettled } from '../hooks';
import type { EditorState } from '../state';
import { Empty, Segmented } from '../ui/controls';
import { Section } from './properties/inputs';

type Scope = EditorState['problems']['scope'];

const SCOPES = [
  ['view', 'This view'],
  ['model', 'Whole model'],
] as const;
/** In milliseconds. */
const PAUSE = 1500;
/** A longer list starts as its headings. */
const FEW = 15;

/** A rule of the policy goes by its own id. */
const TITLES = new Map([
  ['dangling-reference', 'Missing references'],
  ['illegal-relationship', 'Illegal relationships'],
  ['wrong-folder', 'In the wrong folder'],
  ['wrong-container', 'In the wrong container'],
  ['connection-ends', 'Lines with the wrong ends'],
  ['viewpoint', 'Outside the viewpoint'],
  ['nesting', 'Nested without a relationship'],
  ['junction', 'Unfinished junctions'],
  ['duplicate', 'Same type and name'],
  ['duplicate-id', 'Same id'],
  ['similar-name', 'Similar names'],
  ['repeated-relationship', 'Repeated relationships'],
  ['unknown-type', 'Unknown types'],
  ['unused', 'On no view'],
  ['empty-view', 'Empty views'],
]);

function Severity({ severity }: { severity: string }): ReactNode {
  const Icon = severity === 'error' ? CircleAlert : severity === 'warning' ? TriangleAlert : Info;
  return <Icon className={`severity ${severity}`} role="img" aria-label={severity} />;
}

function fixOf(
  editor: Editor,
  { rule, id, viewId, merge, remedy }: Problem,
): [string, () => Promise<void>] | undefined {
  if (merge) return ['Merge…', () => confirmMerge(editor, merge.targetId, merge.sourceIds)];
  if (rule === 'illegal-relationship' && remedy.startsWith('Use'))
    return ['Choose another type', () => editor.reveal([id], viewId).then(() => editor.showPanel('properties'))];
  if (rule !== 'nesting' || !remedy.startsWith('Add')) return undefined;
  return ['Add a relationship…', () => editor.reveal([id], viewId).then(() => offerRelationships(editor, [id]))];
}

function Remedy({ problem }: { problem: Problem }): ReactNode {
  const editor = useEditor();
  const [label, fix] = (useEditorState(canEdit) && fixOf(editor, problem)) || [];
  return (
    <div className="remedy">
      <p>{problem.remedy}</p>
      {fix && (
        <button type="button" className="button" onClick={() => void editor.attempt(fix)}>
          {label}
        </button>
      )}
    </div>
  );
}

function Problems({ scope }: { scope: Scope }): ReactNode {
  const editor = useEditor();
  const chosen = useEditorState(({ problems }) => problems.chosen);
  // Until the server has said otherwise, a whole model counts as large.
  const [costly, setCostly] = useState(scope === 'model');
  const revision = useEditorState((state) => state.revision);
  const checked = useSettled(revision, costly ? PAUSE : 0);
  const { result, error } = useAnswerAt(ListProblems, { scope }, checked);
  if (result && result.costly !== costly) setCostly(result.costly);
  if (!result) return <p className={error ? 'block error-text' : 'block muted'}>{error ?? 'Checking…'}</p>;

  const total = result.counts.reduce((sum, [, count]) => sum + count, 0);
  const row = (problem: Problem, at: number): ReactNode => {
    const { rule, text, id, viewId, viewName } = problem;
    const key = `${rule} ${id} ${text}`;
    function choose(): void {
      editor.set({ problems: { scope, chosen: key } });
      void editor.reveal([id], viewId);
    }
    return (
      <li key={at} className={key === chosen ? 'problem chosen' : 'problem'}>
        <button type="button" className="row" aria-expanded={key === chosen} onClick={choose}>
          {text}
          {scope === 'model' && viewId !== id && viewName && <span className="muted">On {viewName}</span>}
        </button>
        {key === chosen && <Remedy problem={problem} />}
      </li>
    );
  };
  return (
    <>
      <p className="problem-count muted">
        {checked !== revision ? 'To be checked again when you pause' : total > 0 && plural(total, 'problem')}
      </p>
      {total === 0 && <Empty icon={CircleCheck} title="No problems found" />}
      {result.counts.map(([rule, count]) => {
        const problems = result.problems.filter((problem) => problem.rule === rule);
        return (
          <Section
            key={rule}
            title={TITLES.get(rule) ?? `Policy rule ${rule}`}
            icon={<Severity severity={problems[0]!.severity} />}
            count={count}
            startsOpen={total <= FEW || result.counts.length === 1}
          >
            <ul className="problems">
              {problems.map(row)}
              {count > problems.length && (
                <li className="row muted">and {(count - problems.length).toLocaleString('en')} more</li>
              )}
            </ul>
          </Section>
        );
      })}
    </>
  );
}

export function ProblemsPanel(): ReactNode {
  const editor = useEditor();
  const scope = useEditorState(({ problems }) => problems.scope);
  const setScope = (wanted: Scope): void => editor.set({ problems: { scope: wanted } });
  const hasView = useEditorState(({ viewId }) => viewId !== undefined);
  return (
    <>
      <div className="block">
        <Segmented label="Problems of" value={scope} options={SCOPES} onChange={setScope} />
      </div>
      {scope === 'view' && !hasView ? (
        <p className="block muted">No view is open.</p>
      ) : (
        <Problems key={scope} scope={scope} />
      )}
    </>
  );
}
