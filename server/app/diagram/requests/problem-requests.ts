import { isDrawn, nameKey, subjectOf, type Model, type ModelRecord } from '@archloom/core/model';
import { ListProblems, type Problem } from '@archloom/core/protocol';
import { onceEach, type Finding } from '../../analysis/validation';
import { modelFindings, viewFindings } from '../markers';
import { answer, type Responder } from './request';

const SHOWN_A_RULE = 200;
const COSTLY_FROM_ELEMENTS = 2000;
const MOST_MERGED = 20;

/** A message may end in the ids of other records, which help an agent and not a person. */
const withoutIds = (model: Model, message: string): string =>
  message
    .replace(/ \(([^()]+)\)(?=\.$)/, (all, ids: string) => (ids.split(', ').every((id) => model.get(id)) ? '' : all))
    .replace(/(?<= repeats )the relationship \S+(?=\.$)/, 'another relationship');

function mergeOf(model: Model, record: ModelRecord): Problem['merge'] {
  const element = subjectOf(model, record);
  if (element.kind !== 'element') return undefined;
  const key = nameKey(element.type, element.name);
  if (model.count('name', key) > MOST_MERGED) return undefined;
  return { targetId: element.id, sourceIds: [...model.ids('name', key)].filter((id) => id !== element.id) };
}

function problemOf(model: Model, { severity, rule, message, remedy, id }: Finding): Problem {
  const record = model.get(id);
  const view = model.find(isDrawn(record) ? record.view : id, 'view');
  const merge = record && rule === 'duplicate' ? mergeOf(model, record) : undefined;
  return {
    severity,
    rule,
    text: withoutIds(model, message),
    remedy,
    id,
    viewId: view?.id,
    viewName: view?.name,
    merge,
  };
}

const listProblems = answer(ListProblems, async ({ state, workspace }, { scope }) => {
  const { document } = state.open;
  const findings = await (scope === 'view' ? viewFindings(workspace, state) : modelFindings(workspace, state.open));
  const [problems, counts]: [Problem[], Map<string, number>] = [[], new Map<string, number>()];
  for (const finding of onceEach(findings)) {
    const count = counts.get(finding.rule) ?? 0;
    counts.set(finding.rule, count + 1);
    if (count < SHOWN_A_RULE) problems.push(problemOf(document.model, finding));
  }
  const costly = scope === 'model' && document.model.count('kind', 'element') >= COSTLY_FROM_ELEMENTS;
  return { problems, counts: [...counts], costly };
});

export const problemResponders: Responder[] = [{ ...listProblems, slow: true }];
