import { addTo } from '@archloom/core/basics';
import { IRIS_A_QUERY, type Dataset, type Description } from '../graph/dataset';
import type { Outline } from '../graph/model-requests';
import type { Solution } from '../graph/store';
import { select } from '../graph/template';

/** Reads relationships for a walk. A model tells from its records what the queries would find in its graph. */

/** One stated relationship. */
export interface Step {
  readonly relationship: string;
  readonly source: string;
  readonly target: string;
  readonly description?: Description;
}

const TOUCHING = select(
  '?node ?relationship ?source ?target',
  `VALUES ?node { $each }
  { ?relationship role:rel_source ?node ; role:rel_target ?target } UNION
  { ?relationship role:rel_target ?node ; role:rel_source ?source }`,
);

const RELATIONSHIPS = '?relationship role:rel_source ?source ; role:rel_target ?target';

export const stepIn = ({ relationship, node, source = node, target = node }: Solution): Step[] =>
  source?.type === 'uri' && target?.type === 'uri'
    ? [{ relationship: relationship!.value, source: source.value, target: target.value }]
    : [];

function stepOf(dataset: Dataset, outline: Outline): Step | [] {
  const [relationship, , , source, target] = outline;
  return source && target ? { relationship, source, target, description: dataset.descriptionOf(outline) } : [];
}

async function queryStepsAt(dataset: Dataset, nodes: readonly string[]): Promise<Step[]> {
  const rows = await dataset.allFor(TOUCHING, nodes);
  const known = await dataset.describe(
    new Set(rows.flatMap(({ relationship }) => (relationship?.type === 'uri' ? relationship.value : []))),
  );
  return rows.flatMap(stepIn).map((step) => ({ ...step, description: known.get(step.relationship) }));
}

const compare = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
const inOrder = (a: Step, b: Step): number =>
  compare(a.relationship, b.relationship) || compare(a.source, b.source) || compare(a.target, b.target);

/** Each once, in the order of their IRIs, so that every kind of source gives the same chains. */
export const ordered = (steps: Step[]): Step[] =>
  steps.sort(inOrder).filter((step, at) => at === 0 || inOrder(steps[at - 1]!, step) !== 0);

/** In no order, and some twice. */
export async function stepsAt(dataset: Dataset, nodes: readonly string[]): Promise<Step[]> {
  const { model } = dataset.source;
  if (!model) return queryStepsAt(dataset, nodes);
  dataset.log.push(await dataset.render(TOUCHING, { each: `<${nodes.slice(0, IRIS_A_QUERY).join('> <')}>` }));
  return (await model.outlines(nodes, true)).flatMap((outline) => stepOf(dataset, outline));
}

/** Those of the resources that are relationships. */
export async function stepsAmong(dataset: Dataset, iris: readonly string[]): Promise<Step[]> {
  const outlines = await dataset.source.model?.outlines(iris);
  if (outlines) return outlines.flatMap((outline) => stepOf(dataset, outline));
  const where = `VALUES ?relationship { $each } ${RELATIONSHIPS}`;
  return (await dataset.allFor(select('?relationship ?source ?target', where), iris)).flatMap(stepIn);
}

/** In no order. `described` has the elements at their ends. */
export async function allSteps(
  dataset: Dataset,
): Promise<{ steps: Step[]; described: Iterable<readonly [string, Description]> }> {
  const outlines = await dataset.source.model?.allOutlines();
  if (outlines)
    return {
      steps: outlines.flatMap((outline) => stepOf(dataset, outline)),
      described: outlines
        .filter((outline) => !outline[3])
        .map((outline) => [outline[0], dataset.descriptionOf(outline)]),
    };
  const steps = (await dataset.inAnyOrder('?relationship ?source ?target', RELATIONSHIPS)).flatMap(stepIn);
  const classes = new Map<string, string[]>();
  for (const type of (await dataset.instanceCounts()).keys()) {
    if (dataset.classes.general.has(type) || !(await dataset.isConceptClass(type))) continue;
    for (const { x } of await dataset.inAnyOrder('?x', '?x a $type', { type: `<${type}>` }))
      addTo(classes, x!.value, type);
  }
  const described = new Map([...classes].map(([iri, own]) => [iri, { classes: own, type: dataset.typeOf(own) }]));
  return { steps: steps.map((step) => ({ ...step, description: described.get(step.relationship) })), described };
}
