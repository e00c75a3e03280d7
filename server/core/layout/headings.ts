import { addTo } from '../basics';
import type { Heading } from './graph';
import type { Sketch } from './scene-graph';

type Line = Sketch['connections'][number];
type Habit = readonly [Heading, firmness: number];

/** Wholes stand above their parts, the general above the particular, and users above what serves them. */
const HABITS: Readonly<Record<string, Habit>> = {
  CompositionRelationship: ['down', 0.9],
  AggregationRelationship: ['down', 0.8],
  SpecializationRelationship: ['up', 1.3],
  RealizationRelationship: ['up', 1],
  ServingRelationship: ['up', 0.6],
  InfluenceRelationship: ['up', 0.3],
  AssignmentRelationship: ['up', 0.15],
  AccessRelationship: ['down', 0.4],
  TriggeringRelationship: ['right', 3],
  FlowRelationship: ['right', 1],
};

/** A flow between two of these is read as a sequence. */
const STEP = /(Process|Event|Interaction|ValueStream|Junction|WorkPackage)$/;
/** A roadmap is read as a time line before all else, and a gap stands between its plateaus, or above a trigger between them. */
const [TIME_FIRMNESS, GAP_FIRMNESS] = [12, 4];
/** Where the time line does not fork, a plateau out of its row is worse than a few crossings. Alternatives need rows of their own. */
const UNFORKED_FIRMNESS = 60;

/** The way in which each line would like to run, and how much that matters. */
export function habitsIn({ figures, connections }: Sketch): (line: Line) => Habit | undefined {
  const types = new Map(figures.map(({ id, look }) => [id, look.type]));
  const joins = ({ source, target }: Line, test: RegExp): boolean =>
    test.test(types.get(source) ?? '') && test.test(types.get(target) ?? '');
  const isSequence = (line: Line): boolean => /^(Triggering|Flow)/.test(line.look.type) && joins(line, /^Plateau$/);

  const sides = new Map<string, { line: Line; plateau: string }[]>();
  for (const line of connections) {
    const [gap, plateau] = types.get(line.source) === 'Gap' ? [line.source, line.target] : [line.target, line.source];
    if (types.get(gap) === 'Gap' && types.get(plateau) === 'Plateau') addTo(sides, gap, { line, plateau });
  }
  const sequences = connections.filter(isSequence);
  const aroundGaps = new Map<Line, Habit>();
  for (const [a, b, third] of sides.values()) {
    if (!a || !b || third) continue;
    // Without a trigger to say which plateau is the earlier, it is the one whose line leads to the gap.
    const precedes = (one: typeof a, other: typeof a): boolean =>
      sequences.some(({ source, target }) => source === one.plateau && target === other.plateau);
    const leads = ({ line, plateau }: typeof a): boolean => line.source === plateau;
    const order = Number(precedes(a, b)) - Number(precedes(b, a)) || Number(leads(a)) - Number(leads(b));
    if (order === 0) continue;
    const [earlier, later] = order > 0 ? [a, b] : [b, a];
    const [toward, away]: [Heading, Heading] = precedes(earlier, later) ? ['up', 'down'] : ['right', 'left'];
    aroundGaps.set(earlier.line, [leads(earlier) ? toward : away, 2 * GAP_FIRMNESS]);
    aroundGaps.set(later.line, [leads(later) ? 'left' : 'right', GAP_FIRMNESS]);
  }

  const forks = (line: Line): boolean =>
    sequences.some(({ source, target }) => (source === line.source) !== (target === line.target));

  return (line) => {
    if (isSequence(line)) return ['right', forks(line) ? TIME_FIRMNESS : UNFORKED_FIRMNESS];
    const type = line.look.type === 'FlowRelationship' && joins(line, STEP) ? 'TriggeringRelationship' : line.look.type;
    return aroundGaps.get(line) ?? (Object.hasOwn(HABITS, type) ? HABITS[type] : undefined);
  };
}
