import { addTo, compareNames } from '../basics';

/** Light enough for black text, and far apart. */
const DISTINCT = [
  '#8ecae6',
  '#ffb86b',
  '#9bdc93',
  '#f59ea8',
  '#c9b2f0',
  '#f7e379',
  '#7fd8cb',
  '#d9b99b',
  '#f2b5e4',
  '#c5d66e',
  '#a9b8f5',
];
const THE_REST = '#d0d0d0';
/** The two ends of the scale for numbers. */
const [LOW, HIGH] = [
  [255, 244, 200],
  [240, 122, 80],
] as const;
const SCALE_STEPS = 5;

export interface LegendRow {
  readonly label: string;
  readonly colour: string;
  readonly ids: readonly string[];
}

const shade = (fraction: number): string =>
  `#${LOW.map((low, at) =>
    Math.round(low + (HIGH[at]! - low) * fraction)
      .toString(16)
      .padStart(2, '0'),
  ).join('')}`;

/** Numbers get a scale, in ranges if they are many. Other values get a colour each, as far as the colours go. */
export function legendOf(values: readonly (readonly [id: string, value: string])[]): LegendRow[] {
  const byValue = new Map<string, string[]>();
  for (const [id, value] of values) addTo(byValue, value, id);
  const row = (label: string, colour: string, among: string[]): LegendRow => ({
    label,
    colour,
    ids: among.flatMap((value) => byValue.get(value)!),
  });
  const all = [...byValue.keys()];
  if (all.length > 1 && all.every((value) => Number.isFinite(Number(value)))) {
    all.sort((a, b) => Number(a) - Number(b));
    const steps = all.length > DISTINCT.length ? SCALE_STEPS : all.length;
    return Array.from({ length: steps }, (_, step) => {
      const among = all.slice(Math.floor((step * all.length) / steps), Math.floor(((step + 1) * all.length) / steps));
      return row(among.length > 1 ? `${among[0]} to ${among.at(-1)}` : among[0]!, shade(step / (steps - 1)), among);
    });
  }
  all.sort((a, b) => byValue.get(b)!.length - byValue.get(a)!.length);
  const [common, rare] = [all.slice(0, DISTINCT.length), all.slice(DISTINCT.length)];
  common.sort(compareNames);
  const rows = common.map((value, at) => row(value, DISTINCT[at]!, [value]));
  return rare.length > 0 ? [...rows, row('Other values', THE_REST, rare)] : rows;
}
