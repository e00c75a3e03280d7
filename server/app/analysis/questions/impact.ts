import { conclude, type Conclusion } from './derivation';
import { extend, farEnd, type Chain, type Link, type Neighbourhood } from './neighbourhood';

/** When the source of one of these fails, its target is affected. */
const FORWARD = new Set([
  'ServingRelationship',
  'RealizationRelationship',
  'AssignmentRelationship',
  'TriggeringRelationship',
  'FlowRelationship',
  'CompositionRelationship',
  'SequenceFlow',
  'MessageFlow',
]);
/** These carry no failure. Any other type, such as Access or C4's Using, makes its source depend on its target. */
const INERT = new Set(['AssociationRelationship', 'InfluenceRelationship', 'SpecializationRelationship', 'Ownership']);
/** They gather things without depending on them. */
const COLLECTIONS = new Set(['Plateau', 'Grouping', 'Location']);

export interface Impact {
  readonly element: string;
  readonly distance: number;
  readonly chain: Chain;
  /** The relationship with the focus that the chain amounts to by ArchiMate's rules, if it amounts to one. */
  readonly conclusion?: Conclusion;
  /** It was reached from one of its parts, which is no reason to think that its other parts are affected. */
  readonly asWhole: boolean;
}

function carries({ type, source }: Link, from: Pick<Impact, 'element' | 'asWhole'>, around: Neighbourhood): boolean {
  const isComposition = type === 'CompositionRelationship';
  if (source === from.element) return FORWARD.has(type) && !(isComposition && from.asWhole);
  return (isComposition || !(FORWARD.has(type) || INERT.has(type))) && !COLLECTIONS.has(around.typeOf(source));
}

/** Surest first. */
export const CERTAINTIES = {
  stated: 'A relationship of the model.',
  valid: "The chain amounts to the derived relationship, by ArchiMate's rules.",
  potential: 'The chain may amount to the derived relationship; a person has to judge.',
  'chain-only': 'Each link is in the model, but no rule joins them into one relationship.',
};

export const certaintyOf = ({ conclusion, distance }: Impact): keyof typeof CERTAINTIES =>
  distance === 1 ? 'stated' : (conclusion?.certainty ?? 'chain-only');

const BY_DOUBT = Object.keys(CERTAINTIES);
const doubt = (impact: Impact): number => BY_DOUBT.indexOf(certaintyOf(impact));

/**
 * What is affected when the focus fails or goes, surest and then nearest first, each with the surest of its shortest
 * chains. Unless it `concludes`, it finds the same elements at the same distances, and does not judge their chains.
 */
export async function impactOf(
  around: Neighbourhood,
  focus: string,
  depth: number,
  concludes = true,
): Promise<Impact[]> {
  const found = new Map<string, Impact>();
  const visited = new Map([[focus, { asWhole: false }]]);
  let frontier: (Impact | undefined)[] = [undefined];
  for (let distance = 1; distance <= depth && frontier.length > 0; distance++) {
    await around.reach(frontier.map((from) => from?.element ?? focus));
    const next = new Map<string, Impact>();
    for (const from of frontier) {
      const near = from ?? { element: focus, asWhole: false };
      for (const link of around.linksOf(near.element)) {
        const element = farEnd(link, near.element);
        const asWhole = link.source === element && /^(Composition|Aggregation)/.test(link.type);
        const seen = visited.get(element);
        if (!carries(link, near, around) || (seen && (asWhole || !seen.asWhole))) continue;
        const [conclusion] = !concludes || (from && !from.conclusion) ? [] : conclude(around, from?.conclusion, link);
        const impact = { element, distance, chain: extend(from?.chain, link), conclusion, asWhole };
        const rival = next.get(element);
        if (!rival || (rival.asWhole === asWhole ? doubt(impact) < doubt(rival) : rival.asWhole))
          next.set(element, impact);
      }
    }
    for (const [element, impact] of next) {
      visited.set(element, impact);
      if (!found.has(element)) found.set(element, impact);
    }
    frontier = [...next.values()];
  }
  return [...found.values()].sort((a, b) => doubt(a) - doubt(b));
}
