import { addTo } from '@archloom/core/basics';
import { limitExceeded, LIMITS } from '@archloom/core/model';
import { NAMESPACES } from '../../formats/rdf/terms';
import type { Dataset, Description } from '../graph/dataset';
import { select } from '../graph/template';

/** One stated relationship. */
export interface Step {
  readonly relationship: string;
  readonly source: string;
  readonly target: string;
}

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

export const farEnd = ({ source, target }: Omit<Step, 'relationship'>, near: string): string =>
  source === near ? target : source;

const TOUCHING = select(
  '?node ?relationship ?source ?target',
  `VALUES ?node { $each }
  { ?relationship role:rel_source ?node ; role:rel_target ?target } UNION
  { ?relationship role:rel_target ?node ; role:rel_source ?source }`,
);

const RELATIONSHIPS = `?relationship role:rel_source ?source ; role:rel_target ?target
  FILTER(isIRI(?source) && isIRI(?target))`;

/** The part of a source that a walk has reached. It reads a whole frontier at a time, so it suits an endpoint too. */
export class Neighbourhood {
  private readonly steps = new Map<string, Step[]>();
  private readonly links = new Map<string, Link[]>();
  private readonly known = new Map<string, Description>();

  constructor(private readonly dataset: Dataset) {}

  /** A whole source, read in a few passes. That costs far less than to reach it a frontier at a time. */
  static async whole(dataset: Dataset): Promise<Neighbourhood> {
    const around = new Neighbourhood(dataset);
    const classes = new Map<string, string[]>();
    for (const row of await dataset.inAnyOrder('?relationship ?source ?target', RELATIONSHIPS)) {
      const step = { relationship: row.relationship!.value, source: row.source!.value, target: row.target!.value };
      classes.set(step.relationship, []);
      for (const end of new Set([step.source, step.target])) {
        addTo(around.steps, end, step);
        classes.set(end, []);
      }
    }
    for (const type of (await dataset.instanceCounts()).keys()) {
      if (dataset.classes.general.has(type) || !(await dataset.isConceptClass(type))) continue;
      for (const { x } of await dataset.inAnyOrder('?x', '?x a $type', { type: `<${type}>` }))
        classes.get(x!.value)?.push(type);
    }
    for (const [iri, own] of classes) around.known.set(iri, { classes: own, type: dataset.typeOf(own) });
    return around;
  }

  has(node: string): boolean {
    return this.steps.has(node);
  }

  readonly typeOf = (iri: string): string => this.known.get(iri)?.type ?? '';

  isArchimate4(iri: string): boolean {
    const classes = this.known.get(iri)?.classes ?? [];
    if (!this.dataset.classes.knows(`${NAMESPACES.am4}Serving`)) return false;
    return [...this.dataset.classes.withSuperclasses(classes)].some((type) => type.startsWith(NAMESPACES.am4));
  }

  isUndirected({ type, steps }: Link): boolean {
    const classes = steps.map(({ relationship }) => this.known.get(relationship)?.classes ?? []);
    return (
      type === 'AssociationRelationship' &&
      !classes.every((iris) => iris.some((iri) => iri.endsWith('DirectedAssociation')))
    );
  }

  /** Makes `linksOf` work for these. */
  async reach(nodes: Iterable<string>): Promise<void> {
    const fresh = [...new Set(nodes)].filter((node) => !this.steps.has(node));
    if (fresh.length === 0) return;
    for (const node of fresh) this.steps.set(node, []);
    const met = new Set(fresh);
    for (const { node, relationship, source = node, target = node } of await this.dataset.allFor(
      TOUCHING,
      fresh,
      'linked',
    )) {
      if (source?.type !== 'uri' || target?.type !== 'uri') continue;
      const step = { relationship: relationship!.value, source: source.value, target: target.value };
      this.steps.get(node!.value)?.push(step);
      met.add(step.source).add(step.target);
      if (relationship!.type === 'uri') met.add(step.relationship);
    }
    for (const [iri, description] of await this.dataset.describe([...met].filter((iri) => !this.known.has(iri))))
      this.known.set(iri, description);
    if (this.known.size > LIMITS.workingRows)
      throw limitExceeded('What this walk reaches', LIMITS.workingRows, 'concepts', 'Give a smaller depth.');
    await this.reach([...met].filter((iri) => this.typeOf(iri) === 'Junction'));
  }

  linksOf(node: string): readonly Link[] {
    if (!this.links.has(node)) this.links.set(node, this.followed(node));
    return this.links.get(node)!;
  }

  private followed(node: string): Link[] {
    return this.steps.get(node)!.flatMap((first) => {
      const [type, forward] = [this.typeOf(first.relationship), first.source === node];
      const routes = new Map([[farEnd(first, node), [first]]]);
      const found: Link[] = [];
      for (const [end, steps] of routes) {
        if (this.typeOf(end) !== 'Junction') {
          if (end !== node) found.push({ type, source: forward ? node : end, target: forward ? end : node, steps });
          continue;
        }
        for (const step of this.steps.get(end)!)
          if ((forward ? step.source : step.target) === end && !routes.has(farEnd(step, end)))
            routes.set(farEnd(step, end), [...steps, step]);
      }
      return found;
    });
  }
}
