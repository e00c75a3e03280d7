import {
  describe,
  fieldOf,
  homeFolderType,
  isConcept,
  plural,
  quote,
  specializationOf,
  type Model,
  type ModelRecord,
} from '@archloom/core/model';
import { differences, FIELD_CODES, propertyCode, type Digest, type Digester, type Field } from './digests';
import { nonEmpty, type ModelBuilder } from './model-builder';
import { SETTINGS } from './tables/settings';

/** An export that has come back. */
export interface Returned {
  /** By id, of the records as they were exported. */
  readonly digests: ReadonlyMap<string, Digest>;
  readonly digester: Digester;
  /** Another program has saved it. */
  readonly isResaved: boolean;
}

/** A field, or a property by its key. */
type Value = { readonly field: Field } | { readonly key: string };

const NAMED_CLASHES = 10;

class Comparison {
  /** By record: what only the model has changed. */
  readonly later = new Map<ModelRecord, Value[]>();
  readonly clashes: [ModelRecord, Value][] = [];
  /** What the model has deleted, and the file left alone. */
  readonly deleted = new Set<string>();
  hasEdits = false;

  constructor(
    private readonly builder: ModelBuilder,
    known: Model,
    { digests, digester }: Returned,
  ) {
    const [stated, current] = [digester(builder), digester(known)];
    for (const record of [builder.root, ...builder.all('element'), ...builder.all('relationship')]) {
      const [exported, own] = [digests.get(record.id), known.get(record.id)];
      this.hasEdits ||= exported === undefined && isConcept(record);
      if (exported === undefined) continue;
      const [inFile, inModel] = [stated(record), own ? current(own) : exported];
      if (own && inFile === exported && inModel === exported) continue;
      const values = this.statedValues(record, own ?? record);
      const [edited, changed] = [differences(exported, inFile), differences(exported, inModel)];
      const isEdited = [...edited].some((code) => values.has(code));
      this.hasEdits ||= isEdited;
      if (!own && !isEdited) this.deleted.add(record.id);
      for (const code of own ? differences(inFile, inModel) : []) {
        const value = values.get(code);
        if (!value || !changed.has(code)) continue;
        if (edited.has(code)) this.clashes.push([own!, value]);
        else this.later.set(own!, [...(this.later.get(own!) ?? []), value]);
      }
    }
  }

  /** By code, those for which the file has a place. */
  private statedValues(record: ModelRecord, own: ModelRecord): Map<string, Value> {
    const { fields, propertyKeys } = this.builder.placesOf(record.id);
    const has = (name = ''): boolean => fields.includes(name) || fieldOf(record, name) !== undefined;
    const isStated: Record<Field, boolean> = {
      name: has('name'),
      documentation: has('documentation'),
      type: isConcept(record),
      specialization: has('profiles'),
      folder: isConcept(record) && !this.builder.isUnfiled(record.id),
      source: has('source'),
      target: has('target'),
      setting: isConcept(own) && has(SETTINGS.get(own.type)?.field),
    };
    const keys = [...propertyKeys, ...(record.properties ?? []).map(({ key = '' }) => key)];
    return new Map<string, Value>([
      ...(Object.keys(isStated) as Field[]).flatMap((field) =>
        isStated[field] ? [[FIELD_CODES[field], { field }] as const] : [],
      ),
      ...keys.map((key) => [propertyCode(key), { key }] as const),
    ]);
  }
}

/** Gives the reading the model's value, or takes back what it says of that. */
function keep(builder: ModelBuilder, known: Model, own: ModelRecord, value: Value): void {
  const record = builder.get(own.id)!;
  const set = (fields: Record<string, unknown>): void => builder.update(record, fields);
  if ('key' in value) {
    const isMeant = ({ key }: { key?: string }): boolean => propertyCode(key) === propertyCode(value.key);
    const others = (record.properties ?? []).filter((property) => !isMeant(property));
    return set({ properties: nonEmpty([...others, ...(own.properties ?? []).filter(isMeant)]) });
  }
  const { field } = value;
  if (field === 'name' || field === 'documentation') return set({ [field]: own[field] });
  if (!isConcept(own) || !isConcept(record)) return;
  const [specialization, setting] = [specializationOf(known, own), SETTINGS.get(own.type)?.field];
  if (field === 'specialization')
    set({ profiles: specialization ? [builder.profile(own.type, specialization)] : undefined });
  else if (field === 'source' || field === 'target') set({ [field]: undefined });
  else if (field === 'folder') builder.unfile(record);
  else {
    const stray = SETTINGS.get(record.type)?.field;
    set({ ...(stray && { [stray]: undefined }), type: own.type, ...(setting && { [setting]: fieldOf(own, setting) }) });
    if (homeFolderType(own) !== homeFolderType(record)) builder.unfile(own);
  }
}

/** Leaves out each of the records that nothing else in the reading needs. Gives their number. */
function dropUnneeded(builder: ModelBuilder, ids: ReadonlySet<string>): number {
  const left = new Set(ids);
  const indexes = ['parent', 'source', 'target', 'concept', 'profile'] as const;
  for (let before = 0; before !== left.size;) {
    before = left.size;
    for (const id of left)
      if (indexes.every((index) => builder.count(index, id) === 0) && left.delete(id)) builder.remove(id);
  }
  return ids.size - left.size;
}

/**
 * Of an export that someone has edited, only the edits count: the reading is made to leave alone what the model has changed
 * since. One that nobody has touched can only be meant to be taken whole.
 */
export function keepLaterWork(builder: ModelBuilder, known: Model, returned: Returned): void {
  const { later, clashes, deleted, hasEdits } = new Comparison(builder, known, returned);
  const told = (own: ModelRecord, value: Value): string =>
    `the ${'key' in value ? `property ${quote(value.key)}` : value.field} of ${describe(known, own)}`;
  const [first] = later;
  const count = [...later.values()].reduce((sum, { length }) => sum + length, 0);
  const changes = first && `${plural(count, 'later change')} to the model, such as to ${told(first[0], first[1][0]!)}`;
  if (!hasEdits && !returned.isResaved) {
    if (changes)
      builder.notices.push(`Nobody has edited this export, so it is taken whole. That takes back ${changes}.`);
    return;
  }
  for (const [own, values] of later) for (const value of values) keep(builder, known, own, value);
  const dropped = dropUnneeded(builder, deleted);
  if (changes || dropped > 0) {
    const holders = [...builder.all('folder').filter(({ folderType }) => !folderType), ...builder.all('profile')];
    dropUnneeded(builder, new Set(holders.map(({ id }) => id)));
  }
  if (changes) builder.notices.push(`Only what was edited in this export is taken. That leaves ${changes}.`);
  if (dropped > 0)
    builder.notices.push(
      `${plural(dropped, 'concept')} that the model no longer has did not come back, being unedited in the file.`,
    );
  for (const [own, value] of clashes.slice(0, NAMED_CLASHES))
    builder.notices.push(`Both the file and the model have changed ${told(own, value)}. The file's is taken.`);
  if (clashes.length > NAMED_CLASHES)
    builder.notices.push(`The same holds for ${plural(clashes.length - NAMED_CLASHES, 'more value')}.`);
}
