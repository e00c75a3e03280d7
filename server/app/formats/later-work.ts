import {
  compact,
  describe,
  fieldOf,
  homeFolderType,
  isConcept,
  isDrawn,
  plural,
  quote,
  referencesOf,
  type Model,
  type ModelRecord,
} from '@archloom/core/model';
import type { Coverage, Limit } from '@archloom/core/protocol';
import { isEmptyModel, placesByIdOf, type ModelContent } from './content';
import { differences, digestsOf, FIELD_CODES, propertyCode, type Digest, type Field } from './digests';
import { lookAlikesOf } from './match-ids';
import type { ModelBuilder } from './model-builder';
import { SETTINGS } from './tables/settings';

/** An export that has come back to the model that it was made from. */
export interface Returned {
  /** By id, of the model, its concepts and its views as they were exported. */
  readonly digests: ReadonlyMap<string, Digest>;
  /** The figures and lines that are as they were exported. */
  readonly stillIds?: ReadonlySet<string>;
  /** It has a place for the documentation and every property of all that it holds. */
  readonly holdsAllTexts?: boolean;
  /** Another program has saved it. */
  readonly isResaved: boolean;
}

/** A field, or a property by its key. */
type Value = { readonly field: Field } | { readonly key: string };
type Change = readonly [own: ModelRecord, value: Value];

/** What these may be depends on the type, so they are taken together with it. */
const OF_THE_TYPE = (['specialization', 'folder', 'setting'] as const).map((field) => FIELD_CODES[field]);
const NAMED_CLASHES = 10;

function recordField(field: Field, record: ModelRecord): string {
  if (field === 'setting') return (isConcept(record) && SETTINGS.get(record.type)?.field) || '';
  return field === 'specialization' ? 'profiles' : field === 'folder' ? 'parent' : field;
}

/** Tells what was changed since the export in the file, in the model, and in both. */
class Comparison {
  /** By id: the values to take, of each record that was edited. */
  readonly edits = new Map<string, Value[]>();
  readonly later: Change[] = [];
  readonly clashes: Change[] = [];
  private readonly places: ReadonlyMap<string, Coverage['places']>;

  constructor(
    private readonly builder: ModelBuilder,
    { places }: Coverage,
    known: Model,
    private readonly returned: Returned,
  ) {
    this.places = placesByIdOf(places);
    const [stated, current] = [digestsOf(builder), digestsOf(known)];
    for (const [id, exported] of returned.digests) {
      const [record, own] = [builder.get(id), known.get(id)];
      if (record) this.compare(record, own ?? record, exported, stated(record), own ? current(own) : exported);
    }
  }

  private compare(record: ModelRecord, own: ModelRecord, exported: Digest, inFile: Digest, inModel: Digest): void {
    if (inFile === exported && inModel === exported) return;
    const values = this.statedValues(record, own);
    const taken = new Set([...differences(exported, inFile)].filter((code) => values.has(code)));
    const [changed, apart] = [differences(exported, inModel), differences(inFile, inModel)];
    const { type } = FIELD_CODES;
    if (apart.has(type) && [type, ...OF_THE_TYPE].some((code) => taken.has(code)))
      for (const code of [type, ...OF_THE_TYPE]) taken.add(code);
    for (const [code, value] of values)
      if (changed.has(code) && apart.has(code)) (taken.has(code) ? this.clashes : this.later).push([own, value]);
    if (taken.size > 0)
      this.edits.set(
        record.id,
        [...taken].flatMap((code) => values.get(code) ?? []),
      );
  }

  /** By code, those for which the file has a place. */
  private statedValues(record: ModelRecord, own: ModelRecord): Map<string, Value> {
    const hasTexts = !!this.returned.holdsAllTexts && record.kind !== 'model';
    const places = this.places.get(record.id) ?? [];
    const covered = [...places.flatMap(({ fields }) => fields), ...(hasTexts ? ['documentation'] : [])];
    const isStated = (field: Field): boolean => {
      const name = recordField(field, record);
      if (field === 'folder') return isConcept(record) && !this.builder.isUnfiled(record.id);
      return covered.includes(name) || fieldOf(record, name) !== undefined;
    };
    const keys = [
      ...places.flatMap(({ propertyKeys = [] }) => propertyKeys),
      ...[...(hasTexts ? [own] : []), record].flatMap(({ properties = [] }) => properties.map(({ key = '' }) => key)),
    ];
    return new Map<string, Value>([
      ...(Object.keys(FIELD_CODES) as Field[])
        .filter(isStated)
        .map((field) => [FIELD_CODES[field], { field }] as const),
      ...keys.map((key) => [propertyCode(key), { key }] as const),
    ]);
  }
}

/** The edited records with all that they refer to. Each that the model has comes with the little that is to be taken from it. */
function withWhatTheyNeed(
  builder: ModelBuilder,
  known: Model,
  edited: readonly string[],
  editsOf: (record: ModelRecord) => readonly Value[] | undefined,
): { records: Map<string, ModelRecord>; only: Limit[] } {
  const [records, only] = [new Map<string, ModelRecord>(), new Array<Limit>()];
  const needed = new Set([
    builder.rootId,
    ...builder.children(builder.rootId, 'folder').map(({ id }) => id),
    ...edited,
  ]);
  for (const id of needed) {
    let record = builder.get(id);
    if (!record) continue;
    const values = known.get(id) && editsOf(record);
    if (values) {
      const fields = values.flatMap((value) => ('field' in value && recordField(value.field, record!)) || []);
      only.push({ id, fields, propertyKeys: values.flatMap((value) => ('key' in value ? value.key : [])) });
      // What it referred to at the export may have been deleted since.
      const idle = ['profiles', 'source', 'target'].filter((field) => !fields.includes(field));
      if (isConcept(record))
        record = compact({
          ...record,
          ...Object.fromEntries(idle.map((field) => [field, undefined])),
          parent: fields.includes('parent') ? record.parent : builder.topFolder(homeFolderType(record)),
        });
    }
    records.set(id, record);
    for (const other of referencesOf(record)) needed.add(other);
    if (record.kind === 'view' && !known.get(id)) for (const drawn of builder.descendants(id)) needed.add(drawn.id);
  }
  return { records, only };
}

/** Whether the model is the one that was exported, and has not been emptied since. */
export const isOrigin = (known: Model, digests: Returned['digests']): boolean =>
  digests.has(known.rootId) && !isEmptyModel(known);

/**
 * Of an export that someone has edited, only the edits count, so that it leaves alone what is done in the model before or
 * while it is imported. One that nobody has touched can only be meant to be taken whole.
 */
export function editsIn(builder: ModelBuilder, known: Model, returned: Returned): ModelContent {
  const content = builder.content();
  const coverage = content.coverage!;
  const { edits, later, clashes } = new Comparison(builder, coverage, known, returned);
  const isAsExported = ({ id }: ModelRecord): boolean => returned.digests.has(id) || !!returned.stillIds?.has(id);
  const mayBeEdited = (record: ModelRecord): boolean => isConcept(record) || isDrawn(record) || record.kind === 'view';
  const others = content.records.filter((record) => mayBeEdited(record) && !isAsExported(record));
  const told = ([own, value]: Change): string =>
    `the ${'key' in value ? `property ${quote(value.key)}` : value.field} of ${describe(known, own)}`;
  const differing = later[0] && `${plural(later.length, 'value')}, such as ${told(later[0])}`;
  const notices = [...content.notices];
  if (edits.size + others.length === 0 && !returned.isResaved) {
    if (differing) notices.push(`Nobody has edited this export, so it is taken whole. That sets back ${differing}.`);
    return { ...content, notices };
  }

  const { records, only } = withWhatTheyNeed(
    builder,
    known,
    [...edits.keys(), ...others.map(({ id }) => id)],
    (record) => (isAsExported(record) ? (edits.get(record.id) ?? []) : undefined),
  );
  const gone = content.records.filter(
    (record) => isConcept(record) && !records.has(record.id) && !known.get(record.id),
  );
  if (differing)
    notices.push(`Only what was edited in this export is taken. The model keeps its own for ${differing}.`);
  if (gone[0])
    notices.push(
      `The model lacks ${plural(gone.length, 'concept')} of this export, such as ${describe(builder, gone[0])}. What was not edited is not added.`,
    );
  for (const clash of clashes.slice(0, NAMED_CLASHES))
    notices.push(`Both the file and the model have changed ${told(clash)}. The file's is taken.`);
  if (clashes.length > NAMED_CLASHES)
    notices.push(`The same holds for ${plural(clashes.length - NAMED_CLASHES, 'more value')}.`);
  const lookAlikes = others.flatMap((record) => (builder.isMadeUp(record.id) ? lookAlikesOf(record, known) : []));
  const kept = (ids: readonly string[]): string[] => ids.filter((id) => records.has(id));
  return {
    records: content.records.flatMap(({ id }) => records.get(id) ?? []),
    notices,
    coverage: {
      madeUpIds: kept(coverage.madeUpIds),
      unfiledIds: kept(coverage.unfiledIds),
      places: coverage.places.map((place) => ({ ...place, ids: kept(place.ids) })),
      only,
      takenIds: lookAlikes.flatMap(({ id }) => (builder.get(id) && !records.has(id) ? id : [])),
    },
    passesOver: later.length + gone.length > 0,
  };
}
