import type { RelationshipType } from '../language';
import { compact, type Style } from '../model';

export type LineEnd =
  'none' | 'open' | 'small-open' | 'half' | 'filled' | 'hollow' | 'diamond' | 'hollow-diamond' | 'ball';

export const DASHES = { solid: undefined, dashed: [6, 3], dotted: [2, 2], short: [4, 4], sparse: [1, 4] } as const;

export interface LineEnds {
  readonly dash: keyof typeof DASHES;
  readonly start: LineEnd;
  readonly end: LineEnd;
}

const NOTATION = new Map<string, Partial<LineEnds>>(
  Object.entries({
    CompositionRelationship: { start: 'diamond' },
    AggregationRelationship: { start: 'hollow-diamond' },
    AssignmentRelationship: { start: 'ball', end: 'filled' },
    RealizationRelationship: { dash: 'dotted', end: 'hollow' },
    ServingRelationship: { end: 'open' },
    AccessRelationship: { dash: 'dotted', end: 'small-open' },
    InfluenceRelationship: { dash: 'dashed', end: 'open' },
    TriggeringRelationship: { end: 'filled' },
    FlowRelationship: { dash: 'dashed', end: 'filled' },
    SpecializationRelationship: { end: 'hollow' },
    AssociationRelationship: {},
  } satisfies Record<RelationshipType, Partial<LineEnds>>),
);

/** A type's notation, with what one line sets for itself. */
export function lineEndsOf(line: Partial<LineEnds> & { readonly type: string }): LineEnds {
  const { dash = 'solid', start = 'none', end = 'none' } = NOTATION.get(line.type) ?? {};
  return { dash: line.dash ?? dash, start: line.start ?? start, end: line.end ?? end };
}

/** For a line that shows no relationship. */
export function plainLineEnds({ dash, sourceHead, targetHead }: Style): Partial<LineEnds> {
  return compact({ dash: dash && (dash === 'dashed' ? 'short' : 'sparse'), start: sourceHead, end: targetHead });
}
