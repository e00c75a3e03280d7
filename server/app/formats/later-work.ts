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
import { isEmptyModel, type ModelContent } from './content';
import { Comparison, recordField, type Change, type Returned, type Value } from './export-comparison';
import { lookAlikesOf } from './match-ids';
import type { ModelBuilder } from './model-builder';

const SHOWN_AND_SAID = ['type', 'concept', 'referencedView', 'name', 'content', 'documentation', 'properties'];
const TEXTS = ['name', 'documentation', 'profiles'];
const NAMED_CLASHES = 10;

/** The edited records with all that they refer to. Each that the model has comes with the little that is to be taken from it. */
function withWhatTheyNeed(
  builder: ModelBuilder,
  known: Model,
  edited: readonly string[],
  limitOf: (record: ModelRecord) => Limit | undefined,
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
    const limit = known.get(id) && limitOf(record);
    if (limit) {
      const { fields } = limit;
      only.push(limit);
      // What it referred to at the export may have been deleted since.
      const idle = ['profiles', 'source', 'target'].filter((field) => !fields.includes(field));
      if (record.kind === 'figure') record = compact({ ...record, concept: undefined });
      else if (isConcept(record))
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

const limitTo = (record: ModelRecord, values: readonly Value[] = []): Limit => ({
  id: record.id,
  fields: values.flatMap((value) => ('field' in value && recordField(value.field, record)) || []),
  propertyKeys: values.flatMap((value) => ('key' in value ? value.key : [])),
});

const limitToLook = (figure: ModelRecord): Limit => ({
  id: figure.id,
  fields: [...new Set([...Object.keys(figure), 'features'])].filter((field) => !SHOWN_AND_SAID.includes(field)),
  propertyKeys: [],
});

/** What is left blank of a concept that was added to the file says nothing, since the model may have filled it in. */
function placesFor(
  { places }: Coverage,
  isKept: (id: string) => boolean,
  added: ReadonlySet<string>,
): Coverage['places'] {
  return places.flatMap(({ ids, fields, propertyKeys }) => [
    { ids: ids.filter((id) => isKept(id) && !added.has(id)), fields, propertyKeys },
    { ids: ids.filter((id) => added.has(id)), fields: fields.filter((field) => !TEXTS.includes(field)) },
  ]);
}

const valueText = (known: Model, [own, value]: Change): string =>
  `the ${'key' in value ? `property ${quote(value.key)}` : value.field} of ${describe(known, own)}`;

const valuesText = (known: Model, changes: readonly Change[]): string =>
  `${plural(changes.length, 'value')}${changes[0] ? `, such as ${valueText(known, changes[0])}` : ''}`;

function* noticesOf(
  { later, clashes, dragged }: Comparison,
  gone: readonly ModelRecord[],
  file: Model,
  known: Model,
): Iterable<string> {
  if (later[0])
    yield `Only what was edited in this export is taken. The model keeps its own for ${valuesText(known, later)}.`;
  if (gone[0])
    yield `The model lacks ${plural(gone.length, 'concept')} of this export, such as ${describe(file, gone[0])}. What was not edited is not added.`;
  for (const clash of clashes.slice(0, NAMED_CLASHES))
    yield `Both the file and the model have changed ${valueText(known, clash)}. The file's is taken.`;
  if (clashes.length > NAMED_CLASHES)
    yield `The same holds for ${plural(clashes.length - NAMED_CLASHES, 'more value')}.`;
  if (dragged[0]) yield `An edit that needs the file's type sets back ${valuesText(known, dragged)}.`;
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
  const comparison = new Comparison(builder, coverage, known, returned);
  const { edits, later } = comparison;
  const isAsExported = ({ id }: ModelRecord): boolean => returned.digests.has(id) || !!returned.stillIds?.has(id);
  const mayBeEdited = (record: ModelRecord): boolean => isConcept(record) || isDrawn(record) || record.kind === 'view';
  const others = content.records.filter((record) => mayBeEdited(record) && !isAsExported(record));
  if (edits.size + others.length === 0 && !returned.isResaved) {
    const whole = `Nobody has edited this export, so it is taken whole. That sets back ${valuesText(known, later)}.`;
    return { ...content, notices: later.length > 0 ? [...content.notices, whole] : content.notices };
  }

  const { records, only } = withWhatTheyNeed(
    builder,
    known,
    [...edits.keys(), ...others.map(({ id }) => id)],
    (record) => {
      if (isAsExported(record)) return limitTo(record, edits.get(record.id));
      const isMoved =
        returned.movedIds?.has(record.id) && fieldOf(known.get(record.id), 'type') === fieldOf(record, 'type');
      return isMoved ? limitToLook(record) : undefined;
    },
  );
  const lookAlikes = new Map(
    others.map((record) => [record, builder.isMadeUp(record.id) ? lookAlikesOf(record, known) : []]),
  );
  const isTaken = ({ id }: ModelRecord): boolean => !!builder.get(id) && !records.has(id);
  const added = new Set<string>();
  for (const record of others.filter(isConcept)) {
    const [alike] = lookAlikes.get(record)!.filter(({ id }) => !builder.get(id) || id === record.id);
    // A row that has only lost its id is taken whole.
    if (alike && returned.digests.has(alike.id)) continue;
    added.add(record.id);
    const own = builder.isMadeUp(record.id) ? undefined : known.get(record.id);
    if (own) comparison.compareAdded(record, own);
    else if (alike?.kind === 'element') comparison.compareAdded({ ...record, name: alike.name }, alike);
  }
  const isAtTop = (id: string): boolean => !!builder.find(builder.get(id)!.parent, 'folder')?.folderType;
  const gone = content.records.filter(
    (record) => isConcept(record) && !records.has(record.id) && !known.get(record.id),
  );
  const kept = (ids: readonly string[]): string[] => ids.filter((id) => records.has(id));
  return {
    records: content.records.flatMap(({ id }) => records.get(id) ?? []),
    notices: [...content.notices, ...noticesOf(comparison, gone, builder, known)],
    coverage: {
      madeUpIds: kept(coverage.madeUpIds),
      unfiledIds: [...new Set([...kept(coverage.unfiledIds), ...[...added].filter(isAtTop)])],
      places: placesFor(coverage, (id) => records.has(id), added),
      only,
      takenIds: [...lookAlikes.values()]
        .flat()
        .filter(isTaken)
        .map(({ id }) => id),
    },
    passesOver: later.length + gone.length > 0,
  };
}
