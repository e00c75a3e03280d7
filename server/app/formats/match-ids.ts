import {
  compact,
  describe,
  endsKey,
  featureOf,
  featuresWith,
  fieldOf,
  ANCHOR_TARGET,
  isConcept,
  isShownByNesting,
  nameKey,
  profilesNamed,
  topFolder,
  FOLDER_TYPES,
  type Model,
  type ModelRecord,
  type RecordKind,
} from '@archloom/core/model';
import { beforeExchange, validId } from './exchange/valid-ids';
import { stableId } from './model-builder';

/** Each after all that its identity can depend on. */
const KINDS: readonly RecordKind[] = [
  'model',
  'folder',
  'image',
  'profile',
  'element',
  'relationship',
  'view',
  'figure',
  'connection',
];

const NAMED_KINDS: readonly RecordKind[] = ['folder', 'profile', 'element', 'relationship'];

/** Whether a file's root is the model's, though either may have been through an exchange file. */
export const isOwnRoot = (model: Model, id: string): boolean => validId(id) === validId(model.rootId);

export function sameName(a: ModelRecord, b: ModelRecord): boolean {
  return nameKey('', a.name) === nameKey('', b.name);
}

type Likeness = (a: ModelRecord, b: ModelRecord) => boolean;

const SETTINGS = ['accessType', 'directed', 'strength'];

const sameSettings: Likeness = (a, b) =>
  SETTINGS.every((field) => (fieldOf(a, field) || undefined) === (fieldOf(b, field) || undefined));

/** What tells look-alikes apart. Each test pairs all that it can before the next, so that the order of rows does not count. */
const CLOSEST_FIRST: readonly Likeness[] = [
  (a, b) => a.name === b.name && sameSettings(a, b),
  (a, b) => a.name === b.name,
  sameName,
  () => true,
];

/** What a record with no id may stand for. `mapped` gives the target's id for one that the record refers to. */
export function lookAlikesOf(
  record: ModelRecord,
  target: Model,
  mapped = (id?: string): string | undefined => id,
): ModelRecord[] {
  if (record.kind === 'profile') return profilesNamed(target, record.conceptType, record.name);
  if (record.kind === 'element')
    return record.name ? target.lookup('name', nameKey(record.type, record.name), 'element') : [];
  if (record.kind === 'folder') return target.lookup('name', nameKey(mapped(record.parent)!, record.name), 'folder');
  if (record.kind !== 'relationship' && record.kind !== 'connection') return [];
  const parallel = target
    .lookup('ends', endsKey(mapped(record.source), mapped(record.target)), record.kind)
    .filter(
      (other) =>
        other.type === record.type &&
        (isConcept(other) || isConcept(record) || other.concept === mapped(record.concept)),
    );
  const named = parallel.filter((other) => sameName(other, record));
  return named.length > 0 || record.name ? named : parallel;
}

export interface Matches {
  /** The id in the target of each record that is already there, or whose made-up id is not free there. */
  readonly ids: ReadonlyMap<string, string>;
  /** One for each record that several of the target's fit equally. */
  readonly warnings: readonly string[];
}

/**
 * Finds the records of one reading in another model: by id, or where the file has none, by type and name for an element,
 * by type, ends and name for a relationship, and by place and name for a folder. Specializations go by type and name.
 */
export function matchIds(
  source: Model,
  madeUpIds: readonly string[],
  target: Model,
  takenIds: readonly string[] = [],
): Matches {
  const madeUp = new Set(madeUpIds);
  const ids = new Map<string, string>();
  const taken = new Set(takenIds);
  const warnings: string[] = [];
  const pair = ({ id }: ModelRecord, other: ModelRecord | undefined): void => {
    if (!other || taken.has(other.id)) return;
    ids.set(id, other.id);
    taken.add(other.id);
  };
  const mapped = (id: string | undefined): string | undefined => ids.get(id ?? '') ?? id;

  const lookAlikes = (record: ModelRecord): ModelRecord[] =>
    record.kind === 'profile' || madeUp.has(record.id) ? lookAlikesOf(record, target, mapped) : [];

  // Such an id was made from a name. What an earlier import added under it may have become something else since.
  const isMadeFromName = ({ id, kind }: ModelRecord): boolean => madeUp.has(id) && NAMED_KINDS.includes(kind);
  const isStill = (record: ModelRecord, other: ModelRecord): boolean =>
    record.kind === 'element'
      ? other.kind === 'element' && other.type === record.type && sameName(record, other)
      : lookAlikes(record).some(({ id }) => id === other.id);
  /** The first of the record's own sequence of ids that is free, or that it still has. */
  const ownId = (record: ModelRecord): string => {
    for (let id = record.id; ; id = stableId(id)) {
      const other = target.get(id);
      if (!other || (!taken.has(id) && isStill(record, other))) return id;
    }
  };

  const pairByLooks = (record: ModelRecord, fits: Likeness): void => {
    const best = lookAlikes(record).filter((other) => !taken.has(other.id) && fits(record, other));
    if (best.length > 1 && record.kind === 'element')
      warnings.push(`Several elements fit ${describe(source, record)}, and the first was taken. Give an id to choose.`);
    pair(record, best[0]);
  };

  // Many files have both 1 and id-1, so only in a file of this model does the first stand for the second.
  const isOfTarget = isOwnRoot(target, source.rootId) && !!source.root.name && sameName(source.root, target.root);
  const otherSpelling = (id: string): string | undefined =>
    beforeExchange(target, id)?.id ?? (isOfTarget ? validId(id) : undefined);

  pair(source.root, target.root);
  for (const type of FOLDER_TYPES) {
    const folder = topFolder(source, type);
    if (folder) pair(folder, topFolder(target, type));
  }
  for (const kind of KINDS) {
    const records = source.all(kind);
    for (const record of records)
      if (!ids.has(record.id)) pair(record, target.find(isMadeFromName(record) ? ownId(record) : record.id, kind));
    for (const record of records) if (!ids.has(record.id)) pair(record, target.find(otherSpelling(record.id), kind));
    // A folder or a line is found through earlier ones of its kind, so those are settled one by one.
    const groups = kind === 'element' || kind === 'relationship' ? [records] : records.map((record) => [record]);
    for (const group of groups) {
      for (const fits of CLOSEST_FIRST) for (const record of group) if (!ids.has(record.id)) pairByLooks(record, fits);
      for (const record of group)
        if (!ids.has(record.id) && isMadeFromName(record) && target.get(record.id)) ids.set(record.id, ownId(record));
    }
  }
  return { ids, warnings };
}

/** A reader supplies a line for each relationship that nesting shows. Among things that the target has, that is no news. */
export function isSuppliedLine(
  source: Model,
  record: ModelRecord,
  madeUp: ReadonlySet<string>,
  ids: Matches['ids'],
): boolean {
  return (
    record.kind === 'connection' &&
    madeUp.has(record.id) &&
    !ids.has(record.id) &&
    isShownByNesting(source, record) &&
    [record.concept, record.source, record.target].every((id) => ids.has(id ?? ''))
  );
}

const REFERENCES = ['id', 'parent', 'view', 'source', 'target', 'concept', 'referencedView'];

/** The record under its matched id, and referring to the matched ids of others. */
export function withMatchedIds<R extends ModelRecord>(record: R, ids: ReadonlyMap<string, string>): R {
  const mapped = (id: string): string => ids.get(id) ?? id;
  const references = Object.entries(record).flatMap(([field, value]): [string, string][] =>
    REFERENCES.includes(field) && typeof value === 'string' ? [[field, mapped(value)]] : [],
  );
  const anchor = featureOf(record, ANCHOR_TARGET);
  return compact({
    ...record,
    ...Object.fromEntries(references),
    ...(isConcept(record) && { profiles: record.profiles?.map(mapped) }),
    ...(anchor && { features: featuresWith(record, ANCHOR_TARGET, mapped(anchor)) }),
  });
}
