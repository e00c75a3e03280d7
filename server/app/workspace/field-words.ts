import { ACCESS_TYPES, typeLabel } from '@archloom/core/language';
import {
  bendsOf,
  boundsOf,
  changedFields,
  describe,
  fieldOf,
  isDrawn,
  onOneLine,
  plural,
  quote,
  shownType,
  styleOf,
  withStyle,
  type Model,
  type ModelRecord,
  type DrawnRecord,
} from '@archloom/core/model';
import { fieldChanges, type FieldChange } from './field-changes';

/** The changed fields of a record, in words. */

const FIELD_NAMES: Readonly<Record<string, string>> = {
  profiles: 'specialization',
  content: 'text',
  concept: 'concept shown',
  xml: 'other XML',
};
const HOLDS_AN_ID = new Set(['parent', 'source', 'target', 'concept', 'referencedView', 'profiles']);

const spaced = (name: string): string =>
  name.replace(/^archloom\./, '').replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

export function fieldName({ field, key }: FieldChange): string {
  if (key === undefined) return FIELD_NAMES[field] ?? spaced(field);
  return field === 'properties' ? `property ${quote(key)}` : spaced(key);
}

export function valueText(model: Model, field: string, value: unknown): string {
  if (field === 'accessType') return ACCESS_TYPES[Number(value ?? 0)] ?? JSON.stringify(value);
  if (value === undefined) return 'nothing';
  if (Array.isArray(value)) return value.map((item) => valueText(model, field, item)).join(', ');
  if (typeof value !== 'string') return JSON.stringify(value);
  const record = HOLDS_AN_ID.has(field) ? model.get(value) : undefined;
  if (record?.kind === 'profile') return quote(record.name);
  return record ? describe(model, record) : field === 'type' ? typeLabel(value) : quote(value);
}

/** Undefined for a field that is neither a figure's box nor a line's bends. */
export function geometryText(model: Model, record: ModelRecord, field: string): string | undefined {
  if (record.kind === 'figure' && field === 'bounds') {
    const { x, y, width, height } = boundsOf(model, record);
    return `${x}, ${y} (${width} × ${height})`;
  }
  if (record.kind !== 'connection' || field !== 'bendpoints') return undefined;
  const bends = bendsOf(model, record).map(({ x, y }) => `${Math.round(x)}, ${Math.round(y)}`);
  return bends.length > 0 ? `${plural(bends.length, 'bend')} at ${bends.join('; ')}` : 'no bends';
}

function boundsWords(before: Model, after: Model, id: string): string {
  const [from, to] = [before, after].map((model) => boundsOf(model, model.find(id, 'figure')!));
  const moved = from!.x !== to!.x || from!.y !== to!.y ? [`moved to ${to!.x}, ${to!.y}`] : [];
  const resized =
    from!.width !== to!.width || from!.height !== to!.height ? [`resized to ${to!.width} × ${to!.height}`] : [];
  return [...moved, ...resized].join(', ') || 'given a stated size';
}

/** A property's or feature's values as one text, in the spacing that a card shows. */
function shownText(value: unknown): string | undefined {
  if (Array.isArray(value)) return value.map(shownText).join('", "');
  return typeof value === 'string' ? onOneLine(value) : undefined;
}

/** Two long texts are shown from where their words begin to differ. */
export function fromDifference(change: Pick<FieldChange, 'field' | 'before' | 'after'>): [unknown, unknown] {
  const [before, after] = HOLDS_AN_ID.has(change.field) ? [] : [shownText(change.before), shownText(change.after)];
  if (before === undefined || after === undefined || before === after) return [change.before, change.after];
  let same = 0;
  while (before[same] === after[same]) same++;
  return same < 60 ? [change.before, change.after] : [`…${before.slice(same - 20)}`, `…${after.slice(same - 20)}`];
}

function changeWords(before: Model, after: Model, record: ModelRecord, change: FieldChange): string {
  const { field, key } = change;
  if (field === 'bounds') return boundsWords(before, after, record.id);
  if (field === 'order') return 'reordered';
  if (field === 'bendpoints')
    return `rerouted with ${plural((change.after as unknown[] | undefined)?.length ?? 0, 'bend')}`;
  if (field === 'parent') return `moved into ${valueText(after, field, change.after)}`;
  if (key === undefined && typeof (change.before ?? change.after) === 'object' && field !== 'profiles')
    return `${fieldName(change)} ${Array.isArray(change.after) ? 'rearranged' : 'changed'}`;
  const [old, fresh] = fromDifference(change);
  // An access with no stated type writes.
  const implies = (model: Model): boolean =>
    field === 'accessType' && model.find(record.id, 'relationship')?.type === 'AccessRelationship';
  if (fresh === undefined && !implies(after)) return `${fieldName(change)} ${valueText(before, field, old)} removed`;
  if (old === undefined && !implies(before)) return `${fieldName(change)} set to ${valueText(after, field, fresh)}`;
  const from = valueText(before, field, old);
  const to = valueText(after, field, fresh);
  if (from !== to) return `${fieldName(change)} changed from ${from} to ${to}`;
  return `${fieldName(change)} ${HOLDS_AN_ID.has(field) ? `changed to another ${to}` : `${to} changed in its spacing`}`;
}

/** Style is told by its names and not by the numbers that store it. Returns the old record in the new style. */
function restyle(model: Model, old: DrawnRecord, fresh: DrawnRecord, words: string[]): DrawnRecord {
  const type = shownType(model, fresh);
  const [from, to] = [styleOf(old, type), styleOf(fresh, type)];
  const changed = changedFields(from, to);
  for (const name of changed)
    words.push(
      `${spaced(name)} ${fieldOf(to, name) === undefined ? 'reset' : `set to ${valueText(model, name, fieldOf(to, name))}`}`,
    );
  return changed.length > 0
    ? withStyle(old, type, Object.fromEntries(changed.map((name) => [name, fieldOf(to, name) ?? null])))
    : old;
}

export function recordChangeWords(before: Model, after: Model, old: ModelRecord, fresh: ModelRecord): string {
  const styleWords: string[] = [];
  const rest = isDrawn(old) && isDrawn(fresh) ? restyle(after, old, fresh, styleWords) : old;
  // A connection is stored in its source, and a move to another container always reorders.
  const told = fieldChanges(rest, fresh).filter(
    ({ field }) =>
      !(field === 'parent' && fresh.kind === 'connection') && !(field === 'order' && old.parent !== fresh.parent),
  );
  return told
    .map((change) => changeWords(before, after, fresh, change))
    .concat(styleWords)
    .join('; ');
}

const TEXT_FIELDS = new Set(['name', 'documentation', 'content', 'notes', 'strength', 'hintTitle', 'hintContent']);
const CHOSEN_FIELDS = new Set([
  'type',
  'profiles',
  'concept',
  'conceptType',
  'viewpoint',
  'referencedView',
  'imagePath',
  'base64',
]);
/** Absent, each of these still says something: write, undirected, and. */
const ATTRIBUTE_FIELDS = new Set(['accessType', 'directed', 'junctionType']);

/** Whether a change loses something that a person wrote or decided. Places, routes and styling do not count. */
export function overwrites(record: ModelRecord, { field, key, before, after }: FieldChange): boolean {
  if (ATTRIBUTE_FIELDS.has(field)) return true;
  if (before === undefined || before === '') return false;
  if (field === 'properties' && key !== undefined)
    return (before as string[]).some(
      (value) => !(after as string[] | undefined)?.includes(value) && (value !== '' || !after),
    );
  // The line of a relationship may move to another figure of the same end.
  if (field === 'source' || field === 'target') return !isDrawn(record) || record.concept === undefined;
  return TEXT_FIELDS.has(field) || CHOSEN_FIELDS.has(field) || key === 'labelExpression';
}
