import { limitExceeded, LIMITS } from '@archloom/core/model';
import { NAMESPACES } from '../../formats/rdf/terms';
import { carriesOn } from '../carries-on';
import type { Dataset, Description } from '../graph/dataset';
import { allSteps, ordered, stepsAt, type Step } from './steps';

const AM4_SERVING = `${NAMESPACES.am4}Serving`;

/** A relationship between two elements: one step, or several of one type joined by junctions. */
export interface Link {
  readonly type: string;
  readonly source: string;
  readonly target: string;
  readonly steps: readonly Step[];
}

/** Chains share their beginnings, so a walk that finds many costs no more than its links. */
export interface Chain {
  readonly type: 'chain';
  readonly last: Link;
  readonly before?: Chain;
}

export const extend = (before: Chain | undefined, last: Link): Chain => ({ type: 'chain', last, before });

export function linksIn(chain: Chain): Link[] {
  const found: Link[] = [];
  for (let part: Chain | undefined = chain; part; part = part.before) found.push(part.last);
  return found.reverse();
}

export const farEnd = ({ source, target }: Pick<Step, 'source' | 'target'>, near: string): string =>
  source === near ? target : source;

interface Node {
  /** The one copy of it that steps hold, since a walk compares and looks up these long strings millions of times. */
  readonly iri: string;
  description?: Description;
  /** Undefined until the node is reached. */
  steps?: Step[];
  links?: Link[];
}

/** The part of a source that a walk has reached. It reads a whole frontier at a time, so it suits an endpoint too. */
export class Neighbourhood {
  private readonly nodes = new Map<string, Node>();
  /** Most steps are counted at both ends. */
  private endCount = 0;

  constructor(private readonly dataset: Dataset) {}

  /** A whole source, read in a few passes. That costs far less than to reach it a frontier at a time. */
  static async whole(dataset: Dataset): Promise<Neighbourhood> {
    const around = new Neighbourhood(dataset);
    const { steps, described } = await allSteps(dataset);
    for (const [iri, description] of described) around.node(iri).description = description;
    for (const step of steps) around.add(step, (end) => (end.steps ??= []));
    return around;
  }

  has(node: string): boolean {
    return !!this.nodes.get(node)?.steps;
  }

  readonly typeOf = (iri: string): string => this.nodes.get(iri)?.description?.type ?? '';

  isArchimate4(iri: string): boolean {
    if (!this.dataset.classes.knows(AM4_SERVING)) return false;
    const classes = this.nodes.get(iri)?.description?.classes ?? [];
    return [...this.dataset.classes.withSuperclasses(classes)].some((type) => type.startsWith(NAMESPACES.am4));
  }

  isUndirected({ type, steps }: Link): boolean {
    return (
      type === 'AssociationRelationship' &&
      !steps.every(({ description }) => description?.classes.some((iri) => iri.endsWith('DirectedAssociation')))
    );
  }

  /** Makes `linksOf` work for these. */
  async reach(iris: readonly string[]): Promise<void> {
    const unreached = iris.filter((iri) => !this.has(iri));
    if (unreached.length === 0) return;
    const fresh = new Set(unreached.map((iri) => this.node(iri)));
    const met = new Set(fresh);
    for (const node of fresh) node.steps = [];
    for (const step of await stepsAt(
      this.dataset,
      [...fresh].map(({ iri }) => iri),
    ))
      this.add(step, (end) => (met.add(end), fresh.has(end) ? end.steps : undefined));
    for (const node of fresh) this.endCount += (node.steps = ordered(node.steps!)).length;
    const unknown = [...met].filter(({ description }) => !description);
    const described = await this.dataset.describe(unknown.map(({ iri }) => iri));
    for (const node of unknown) node.description = described.get(node.iri);
    if (this.nodes.size + this.endCount / 2 > LIMITS.workingRows)
      throw limitExceeded('What this walk reaches', LIMITS.workingRows, 'concepts', 'Give a smaller depth.');
    await this.reach([...met].flatMap(({ iri, description }) => (description?.type === 'Junction' ? iri : [])));
  }

  linksOf(iri: string): readonly Link[] {
    const node = this.node(iri);
    return (node.links ??= node.steps!.flatMap((first) => this.followed(node.iri, first)));
  }

  private node(iri: string): Node {
    let node = this.nodes.get(iri);
    if (!node) this.nodes.set(iri, (node = { iri, description: undefined, steps: undefined, links: undefined }));
    return node;
  }

  /** `listOf` is told of each end, and gives the list that takes the step, if any does. */
  private add(
    { relationship, description, source: from, target: to }: Step,
    listOf: (end: Node) => Step[] | undefined,
  ): void {
    const [source, target] = [this.node(from), this.node(to)];
    const step = { relationship, description, source: source.iri, target: target.iri };
    for (const end of source === target ? [source] : [source, target]) listOf(end)?.push(step);
  }

  private followed(node: string, first: Step): Link[] {
    const [type, forward] = [first.description?.type ?? '', first.source === node];
    const routes: [end: string, steps: Step[]][] = [[farEnd(first, node), [first]]];
    const found: Link[] = [];
    let seen: Set<string> | undefined;
    for (const [end, steps] of routes) {
      if (this.typeOf(end) !== 'Junction') {
        if (end !== node) found.push({ type, source: forward ? node : end, target: forward ? end : node, steps });
        continue;
      }
      seen ??= new Set([end]);
      for (const step of this.node(end).steps!) {
        const [into, out] = forward ? [steps.at(-1)!, step] : [step, steps.at(-1)!];
        if (into.target !== out.source) continue;
        if (!carriesOn(into.description?.type ?? '', out.description?.type ?? '')) continue;
        const next = farEnd(step, end);
        if (this.typeOf(next) !== 'Junction' || seen.size < seen.add(next).size) routes.push([next, [...steps, step]]);
      }
    }
    return found;
  }
}
