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
  /** It was reached from one of its parts. No failure passes between that and its other parts. */
  readonly asWhole: boolean;
}

/** From the focus to what depends on it, or to what it depends on. */
export type Way = 'downstream' | 'upstream';

/** Whether the failure of one end affects the other. */
function carries({ type, source }: Link, failed: string, around: Neighbourhood): boolean {
  if (source === failed) return FORWARD.has(type);
  const dependsOnTarget = type === 'CompositionRelationship' || !(FORWARD.has(type) || INERT.has(type));
  return dependsOnTarget && !COLLECTIONS.has(around.typeOf(source));
}

const isWholeOf = ({ type, source }: Link, end: string): boolean =>
  source === end && (type === 'CompositionRelationship' || type === 'AggregationRelationship');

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
 * What is affected when the focus fails or goes or, upstream, what affects it so. Surest and then nearest first, each with
 * the surest of its shortest chains. Unless it `concludes`, it finds the same at the same distances, and judges no chain.
 */
export async function impactOf(
  around: Neighbourhood,
  focus: string,
  depth: number,
  { way = 'downstream', concludes = true }: { way?: Way; concludes?: boolean } = {},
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
        const asWhole = isWholeOf(link, element);
        const seen = visited.get(element);
        if ((seen && (asWhole || !seen.asWhole)) || (near.asWhole && isWholeOf(link, near.element))) continue;
        if (!carries(link, way === 'upstream' ? element : near.element, around)) continue;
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
