import { relationshipTypeInfo } from '@archloom/core/language';
import {
  bendsOf,
  boundsOf,
  compact,
  featuresWith,
  fieldOf,
  isConcept,
  isDrawn,
  parseFont,
  sameValue,
  specializationKey,
  type DrawnRecord,
  type Model,
  type ModelRecord,
} from '@archloom/core/model';
import { connectionLook, figureLook } from '@archloom/core/scene';
import { plainText } from '../../formats/content';
import { withFieldOf } from '../../workspace/field-changes';

/** Archi refuses an attribute that a type lacks. */
function withoutStrayAttributes(record: ModelRecord): ModelRecord {
  if (record.kind === 'element' && record.type !== 'Junction') return compact({ ...record, junctionType: undefined });
  const info = record.kind === 'relationship' && relationshipTypeInfo(record.type);
  if (!info) return record;
  const stray = ['accessType', 'strength', 'directed'].filter((name) => name !== info.attribute);
  return compact({ ...record, ...Object.fromEntries(stray.map((name) => [name, undefined])) });
}

/** What a file that holds only part of a model says about one record. */
export interface Statement {
  readonly record: ModelRecord;
  /** Fields whose absence means that they are empty. */
  readonly places: readonly string[];
  readonly propertyKeys: readonly string[];
  /** Fields that the reader supplied. */
  readonly ignored: readonly string[];
}

const NEVER_TAKEN = ['kind', 'id', 'order', 'xml', 'version', 'form', 'features'];
const GEOMETRY = ['parent', 'view', 'bounds', 'source', 'target', 'bendpoints'];
const STYLE =
  'fillColor alpha lineColor lineWidth font fontColor textAlignment textPosition borderType figureType'.split(' ');

/** No format tells an empty text from none. */
const plain = (value: unknown): unknown => (typeof value === 'string' ? plainText(value) || undefined : value);
const plainProperties = ({ properties = [] }: ModelRecord, key?: string): unknown[] =>
  properties
    .filter((property) => key === undefined || (property.key ?? '') === key)
    .map((property) => [plain(property.key), plain(property.value)]);

const lookOf = (model: Model, record: DrawnRecord): unknown =>
  record.kind === 'figure' ? figureLook(model, record) : connectionLook(model, record);

/** Whether a new value is only the old one as another format had to write it. */
function isRestatement(model: Model, old: ModelRecord, fresh: ModelRecord, field: string): boolean {
  const [was, is] = [fieldOf(old, field), fieldOf(fresh, field)];
  if (field === 'properties') return sameValue(plainProperties(old), plainProperties(fresh));
  if (sameValue(plain(was), plain(is))) return true;
  if (field === 'name' && old.kind === 'profile') return specializationKey(old.name) === specializationKey(fresh.name);
  if (field === 'profiles' && isConcept(old) && isConcept(fresh))
    return fresh.profiles?.length === 1 && fresh.profiles[0] === old.profiles?.[0];
  if (/^(accessType|directed|lineType)$/.test(field) || (field === 'junctionType' && was !== 'or'))
    return !is && (!was || field === 'junctionType');
  if (!isDrawn(old) || !isDrawn(fresh)) return false;
  if (old.kind === 'figure' && fresh.kind === 'figure' && field === 'bounds')
    return sameValue(boundsOf(model, old), boundsOf(model, fresh));
  if (old.kind === 'connection' && fresh.kind === 'connection' && field === 'bendpoints') {
    const [before, after] = [bendsOf(model, old), bendsOf(model, fresh)];
    return (
      before.length === after.length &&
      before.every(({ x, y }, at) => Math.max(Math.abs(x - after[at]!.x), Math.abs(y - after[at]!.y)) <= 1.5)
    );
  }
  if (field === 'alpha' && Math.abs(Number(was ?? 255) - Number(is ?? 255)) <= 2) return true;
  if (field === 'font') {
    const [before, after] = [parseFont(old.font), parseFont(fresh.font)];
    if (Math.abs(before.points - after.points) <= 0.25 && sameValue(before, { ...after, points: before.points }))
      return true;
  }
  if (field === 'lineColor') return old.lineColor?.toLowerCase() === fresh.lineColor?.toLowerCase();
  return STYLE.includes(field) && sameValue(lookOf(model, old), lookOf(model, fresh));
}

function withFeatures(
  model: Model,
  start: ModelRecord,
  { features = [], ...stated }: ModelRecord,
  old: ModelRecord,
): ModelRecord {
  const sameOutline = !isDrawn(old) || old.lineColor?.toLowerCase() === fieldOf(stated, 'lineColor');
  return features.reduce((record, { name = '', value }) => {
    if (name === 'deriveElementLineColor' && sameOutline) return record;
    const was = record.features?.find((feature) => feature.name === name)?.value;
    if (plain(was) === plain(value) || (name === 'lineAlpha' && Math.abs(Number(was ?? 255) - Number(value)) <= 2))
      return record;
    const changed = { ...record, features: featuresWith(record, name, value ?? '') };
    const isSameLook =
      !name.startsWith('archloom.') &&
      isDrawn(record) &&
      isDrawn(changed) &&
      sameValue(lookOf(model, record), lookOf(model, changed));
    return isSameLook ? record : changed;
  }, start);
}

/** The record with what the file states about it. All that the file has no place for stays as it is. */
export function updatedRecord(
  model: Model,
  old: ModelRecord,
  { record: stated, places, propertyKeys, ignored }: Statement,
): ModelRecord {
  const retyped = fieldOf(old, 'type') !== fieldOf(stated, 'type');
  if (retyped && isDrawn(old) && isDrawn(stated) && (old.concept ?? stated.concept)) {
    if (stated.concept !== undefined || places.includes('concept')) return { ...stated, order: old.order };
    if (old.kind === 'connection') return old;
  }
  // A picture, a sticky or the figure of an element that the file lacks comes back as a note. Only its place counts.
  const isStandIn = retyped && !isConcept(old);
  const present = Object.keys(stated).filter((field) => field !== 'properties');
  const fields = [...new Set([...present, ...places])].filter(
    (field) => !NEVER_TAKEN.includes(field) && !ignored.includes(field) && (!isStandIn || GEOMETRY.includes(field)),
  );
  let record = old;
  // The ends come first, since bends are measured from them.
  for (const field of fields.sort((a, b) => Number(a === 'bendpoints') - Number(b === 'bendpoints'))) {
    const changed = compact({ ...record, [field]: fieldOf(stated, field) });
    const isGuessedOutline =
      field === 'lineColor' &&
      old.kind === 'figure' &&
      !old.lineColor &&
      !stated.features?.some(({ name }) => name === 'deriveElementLineColor');
    if (!isGuessedOutline && !isRestatement(model, record, changed, field)) record = changed;
  }
  if (isStandIn) return record;
  const keys = places.includes('properties')
    ? []
    : new Set([...propertyKeys, ...(stated.properties ?? []).map(({ key = '' }) => key)]);
  for (const key of keys) {
    if (sameValue(plainProperties(record, key), plainProperties(stated, key))) continue;
    const had = record.properties?.some((property) => (property.key ?? '') === key);
    const added = stated.properties?.filter((property) => (property.key ?? '') === key) ?? [];
    record = had
      ? withFieldOf(record, stated, { field: 'properties', key, before: undefined, after: undefined })
      : { ...record, properties: [...(record.properties ?? []), ...added] };
  }
  record = withFeatures(model, record, stated, old);
  return retyped ? withoutStrayAttributes(record) : record;
}
