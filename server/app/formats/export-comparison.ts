import { addTo } from '@archloom/core/basics';
import { fieldOf, homeFolderType, isConcept, type Model, type ModelRecord } from '@archloom/core/model';
import type { Coverage } from '@archloom/core/protocol';
import { placesByIdOf } from './content';
import { differences, digestsOf, FIELD_CODES, propertyCode, type Digest, type Field } from './digests';
import type { ModelBuilder } from './model-builder';
import { SETTINGS } from './tables/settings';

/** An export that has come back to the model that it was made from. */
export interface Returned {
  /** By id, of the model, its concepts and its views as they were exported. */
  readonly digests: ReadonlyMap<string, Digest>;
  /** The figures and lines that are as they were exported. */
  readonly stillIds?: ReadonlySet<string>;
  /** The figures that have another place or look, and show and say what they did. */
  readonly movedIds?: ReadonlySet<string>;
  /** It has a place for the documentation and every property of all that it holds. */
  readonly holdsAllTexts?: boolean;
  /** Another program has saved it. */
  readonly isResaved: boolean;
}

/** A field, or a property by its key. */
export type Value = { readonly field: Field } | { readonly key: string };
export type Change = readonly [own: ModelRecord, value: Value];

/** What these may be depends on the type, so they are taken together with it. So is the folder, if the layer differs. */
const OF_THE_TYPE = [FIELD_CODES.type, FIELD_CODES.specialization, FIELD_CODES.setting];

export function recordField(field: Field, record: ModelRecord): string {
  if (field === 'setting') return (isConcept(record) && SETTINGS.get(record.type)?.field) || '';
  return field === 'specialization' ? 'profiles' : field === 'folder' ? 'parent' : field;
}

const changesOf = (own: ModelRecord, values: readonly Value[] = []): Change[] =>
  values.slice(0, 1).map((value) => [own, value]);

/** Tells what was changed since the export in the file, in the model, and in both. */
export class Comparison {
  /** By id: the values to take, of each record that was edited. */
  readonly edits = new Map<string, Value[]>();
  readonly later: Change[] = [];
  readonly clashes: Change[] = [];
  /** The model's later values that go because of an edit to another. */
  readonly dragged: Change[] = [];
  private readonly places: ReadonlyMap<string, Coverage['places']>;
  private readonly stated: (record: ModelRecord) => Digest;
  private readonly current: (record: ModelRecord) => Digest;

  constructor(
    private readonly builder: ModelBuilder,
    { places }: Coverage,
    known: Model,
    private readonly returned: Returned,
  ) {
    this.places = placesByIdOf(places);
    [this.stated, this.current] = [digestsOf(builder), digestsOf(known)];
    for (const [id, exported] of returned.digests) {
      const [record, own] = [builder.get(id), known.get(id)];
      if (record) this.compare(record, own ?? record, exported, own ? this.current(own) : exported);
    }
  }

  /** For a concept that was added to the file, and that the model has too: all that it says is an edit. */
  compareAdded(record: ModelRecord, own: ModelRecord): void {
    const [inFile, inModel] = [this.stated(record), this.current(own)];
    const [said, held] = [differences('', inFile), differences('', inModel)];
    const values = this.statedValues(record, own);
    for (const code of differences(inFile, inModel))
      if (said.has(code) && held.has(code)) this.clashes.push(...changesOf(own, values.get(code)));
  }

  private compare(record: ModelRecord, own: ModelRecord, exported: Digest, inModel: Digest): void {
    const inFile = this.stated(record);
    if (inFile === exported && inModel === exported) return;
    const values = this.statedValues(record, own);
    const edited = new Set([...differences(exported, inFile)].filter((code) => values.has(code)));
    const [changed, apart] = [differences(exported, inModel), differences(inFile, inModel)];
    const isOtherLayer = isConcept(record) && isConcept(own) && homeFolderType(record) !== homeFolderType(own);
    const tied = apart.has(FIELD_CODES.type) ? [...OF_THE_TYPE, ...(isOtherLayer ? [FIELD_CODES.folder] : [])] : [];
    const taken = new Set([...edited, ...(tied.some((code) => edited.has(code)) ? tied : [])]);
    for (const [code, some] of values) {
      const fate = edited.has(code) ? this.clashes : taken.has(code) ? this.dragged : this.later;
      if (changed.has(code) && apart.has(code)) fate.push(...changesOf(own, some));
    }
    if (taken.size > 0)
      this.edits.set(
        record.id,
        [...taken].flatMap((code) => values.get(code) ?? []),
      );
  }

  /** By code, those for which the file has a place. Keys that differ only in case share a code. */
  private statedValues(record: ModelRecord, own: ModelRecord): Map<string, Value[]> {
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
    const values = new Map<string, Value[]>();
    for (const field of (Object.keys(FIELD_CODES) as Field[]).filter(isStated))
      addTo(values, FIELD_CODES[field], { field });
    for (const key of new Set(keys)) addTo(values, propertyCode(key), { key });
    return values;
  }
}
