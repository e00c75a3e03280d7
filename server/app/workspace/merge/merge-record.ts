import {
  changedFields,
  compact,
  fieldOf,
  isConcept,
  sameValue,
  type Model,
  type ModelRecord,
  type StoredBounds,
} from '@archloom/core/model';
import { fieldChanges, sameField, valueOf, withFieldOf, type FieldChange } from '../field-changes';
import { LAYOUT, meaningOf } from '../meaning';

export type Side = 'ours' | 'theirs';

export interface Three {
  readonly base: Model | undefined;
  readonly ours: Model;
  readonly theirs: Model;
}

/** Takes a field from `theirs` if only that side changed it. */
function withTheirChange<T extends object>(base: T, ours: T, theirs: T, field: string): T {
  const [was, mine, other] = [base, ours, theirs].map((value) => fieldOf(value, field));
  return sameValue(was, mine) && !sameValue(was, other) ? compact({ ...ours, [field]: other }) : ours;
}

type Versions<T = ModelRecord> = Readonly<Record<'base' | Side, T>>;

/** Fields that only make sense together. Where both sides changed any of them, all come from the winner. */
function mergeGroup<T>(values: Versions<T>, winner: Side): { value: T; isClash: boolean } {
  const { base, ours, theirs } = values;
  if (sameValue(base, theirs) || sameValue(ours, theirs)) return { value: ours, isClash: false };
  return sameValue(base, ours) ? { value: theirs, isClash: false } : { value: values[winner], isClash: true };
}

const eachVersion = <T>({ base, ours, theirs }: Versions, part: (record: ModelRecord) => T): Versions<T> => ({
  base: part(base),
  ours: part(ours),
  theirs: part(theirs),
});

/** The fields that the groups settle, and those of them to name as clashes. */
interface Settled {
  readonly fields: Readonly<Record<string, unknown>>;
  readonly clashes: readonly string[];
}

const boxOf = (record: ModelRecord): StoredBounds => (record.kind === 'figure' && record.bounds) || {};

/** A position counts from the container, so the two are one. */
export function placeOf(record: ModelRecord): Pick<StoredBounds, 'x' | 'y'> & Pick<ModelRecord, 'parent'> {
  return { parent: record.parent, x: boxOf(record).x, y: boxOf(record).y };
}

export function sizeOf(record: ModelRecord): Pick<StoredBounds, 'width' | 'height'> {
  return { width: boxOf(record).width, height: boxOf(record).height };
}

function mergeBox(versions: Versions, winner: Side): Settled {
  const place = mergeGroup(eachVersion(versions, placeOf), winner);
  const size = mergeGroup(eachVersion(versions, sizeOf), winner);
  const { parent, ...position } = place.value;
  const hasBounds = !!(fieldOf(versions.ours, 'bounds') ?? fieldOf(versions.theirs, 'bounds'));
  const bounds = hasBounds
    ? compact({ ...mergeGroup(eachVersion(versions, boxOf), winner).value, ...position, ...size.value })
    : undefined;
  const placeField = versions.ours.parent === versions.theirs.parent ? 'bounds' : 'parent';
  return {
    fields: { parent, bounds },
    clashes: [...new Set([...(place.isClash ? [placeField] : []), ...(size.isClash ? ['bounds'] : [])])],
  };
}

const TYPED_FIELDS = ['type', 'accessType', 'strength', 'directed', 'junctionType'];

/** Archi refuses an attribute that a type lacks, so a concept's type and attribute are one. */
function mergeTyped(versions: Versions, winner: Side): Settled {
  const values = eachVersion(versions, (record) => TYPED_FIELDS.map((field) => fieldOf(record, field)));
  const { value, isClash } = mergeGroup(values, winner);
  const differing = TYPED_FIELDS.filter((_, at) => values.ours[at] !== values.theirs[at]);
  return {
    fields: Object.fromEntries(TYPED_FIELDS.map((field, at) => [field, value[at]])),
    clashes: isClash ? differing : [],
  };
}

function mergeGroups(versions: Versions, winner: Side): Settled {
  const { ours, theirs } = versions;
  if (ours.kind === 'figure') return mergeBox(versions, winner);
  const isRetyped = isConcept(ours) && ours.type !== fieldOf(theirs, 'type');
  return isRetyped ? mergeTyped(versions, winner) : { fields: {}, clashes: [] };
}

/**
 * One record that both sides have, field by field; each property and feature is a field. Where both changed a field in
 * different ways, `winner` decides and the field is returned. The result keeps the order key of `ours`.
 */
export function mergeRecord(
  stated: ModelRecord | undefined,
  ours: ModelRecord,
  theirs: ModelRecord,
  winner: Side,
): { record: ModelRecord; clashes: FieldChange[] } {
  const clashes: FieldChange[] = [];
  if (stated && changedFields(stated, theirs).every((field) => field === 'order')) return { record: ours, clashes };
  const base: ModelRecord = stated ?? { kind: 'folder', id: ours.id, order: 0 };
  const [was, mine, other] = [meaningOf(base), meaningOf(ours), meaningOf(theirs)];
  const ownChanges = fieldChanges(was, mine);
  const settled = mergeGroups({ base: was, ours: mine, theirs: other }, winner);
  for (const field of settled.clashes)
    clashes.push({ field, before: fieldOf(was, field), after: fieldOf(other, field) });
  let record = compact({ ...ours, ...settled.fields });
  for (const change of fieldChanges(was, other)) {
    if (change.field in settled.fields || sameValue(valueOf(mine, change), change.after)) continue;
    const own = ownChanges.filter((candidate) => sameField(candidate, change));
    // A mere rearrangement of properties gives way to a change of one.
    if (own.some(({ key }) => key !== undefined) && change.key === undefined) continue;
    if (!own.some(({ key }) => key === change.key)) record = withFieldOf(record, theirs, change);
    else {
      clashes.push(change);
      if (winner === 'theirs') record = withFieldOf(record, theirs, change);
    }
  }
  if (record.kind === 'connection') record = { ...record, parent: record.source };

  const xml = LAYOUT.reduce(
    (merged, name) => withTheirChange(base.xml ?? {}, merged, theirs.xml ?? {}, name),
    record.xml ?? {},
  );
  record = compact({ ...record, xml: Object.keys(xml).length > 0 ? xml : undefined });
  // An image that one side keeps beside the file must not turn the other's file into a zip.
  if (record.kind === 'model' && theirs.kind === 'model' && theirs.form?.imagesBeside)
    record = { ...record, form: { ...record.form, imagesBeside: true } };
  return {
    record: record.kind === 'model' ? withTheirChange<ModelRecord>(base, record, theirs, 'version') : record,
    clashes,
  };
}
