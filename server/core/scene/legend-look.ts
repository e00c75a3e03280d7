import { layerOf, typeLabel, type Layer } from '../language';
import { compact, featureOf, isDrawn, profileOf, type FigureRecord, type Model, type ModelRecord } from '../model';
import { clamp } from './anchors';

export interface LegendEntry {
  readonly type: string;
  readonly text: string;
  /** A specialization's image, shown in place of the type's icon. */
  readonly imageId?: string;
}

/** Since Archi 5.8, a note can be a legend of the types on its view. */
export interface LegendLook {
  readonly entries: readonly LegendEntry[];
  readonly rows: number;
  /** Added between columns. */
  readonly offset: number;
  readonly uncoloured?: true;
}

const CATEGORIES: readonly Layer[] = [
  'strategy',
  'business',
  'application',
  'technology',
  'physical',
  'motivation',
  'implementation',
  'other',
];

export const isLegend = (record: ModelRecord): boolean =>
  record.kind === 'figure' && record.type === 'Note' && featureOf(record, 'legend') !== undefined;

/** The feature reads `display=15,rows=15,offset=0,color=1,sort=1`. */
export function legendLook(model: Model, note: FigureRecord): LegendLook | undefined {
  if (!isLegend(note)) return undefined;
  const stored = featureOf(note, 'legend') ?? '';
  const option = (name: string, usual: number): number =>
    Number(new RegExp(`${name}=(-?\\d+)`).exec(stored)?.[1] ?? usual);
  const [display, byCategory] = [option('display', 15), option('sort', 1) !== 0];
  const entries = new Map<string, [rank: number, LegendEntry]>();
  for (const record of model.descendants(note.view)) {
    const concept = isDrawn(record) && model.find(record.concept, 'element', 'relationship');
    if (!concept) continue;
    const [{ type }, isLine] = [concept, concept.kind === 'relationship'];
    const profile = profileOf(model, concept);
    // The bits, from the lowest: elements, relationships, and the specializations of each.
    if (!(display & ((isLine ? 2 : 1) << (profile ? 2 : 0)))) continue;
    const text = profile ? (profile.name ?? '') : typeLabel(type) + (isLine ? ' relation' : '');
    const rank = isLine ? CATEGORIES.length : byCategory ? CATEGORIES.indexOf(layerOf(type)) : 0;
    entries.set(profile?.id ?? type, [rank, compact({ type, text, imageId: profile?.imagePath })]);
  }
  const sorted = [...entries.values()].sort(
    ([rank, a], [other, b]) => rank - other || a.text.localeCompare(b.text, 'en'),
  );
  return compact({
    entries: sorted.map(([, entry]) => entry),
    rows: clamp(option('rows', 15), 1, 100),
    offset: clamp(option('offset', 0), -200, 200),
    uncoloured: option('color', 1) === 0 || undefined,
  });
}
