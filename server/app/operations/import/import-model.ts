import {
  boundsOf,
  compact,
  describe,
  fieldOf,
  folderPath,
  isConcept,
  isDrawn,
  ModelStore,
  nameKey,
  Refusal,
  sameValue,
  TOP_FOLDERS,
  toStoredBounds,
  violationsOf,
  type Model,
  type ModelRecord,
  type Violation,
} from '@archloom/core/model';
import { ImportModel, RepairModel, type Coverage, type Limit, type Outcome } from '@archloom/core/protocol';
import { readArchi } from '../../formats/archi/archi-format';
import { isEmptyModel, placesByIdOf } from '../../formats/content';
import { isOwnRoot, isSuppliedLine, matchIds, sameName, withMatchedIds } from '../../formats/match-ids';
import { meaningOf, sameMeaning } from '../../workspace/meaning';
import { checkJunctionStays } from '../concepts/legality';
import { handle, type Edit } from '../handler';
import { updatedRecord, type Statement } from './updated-record';
import { viewShifts, withShiftNoted } from './view-shift';

/** Real files break the language's rules and lack images. As when such a file is opened, that is kept and reported. */
const comesWithTheFile = ({ rule, detail }: Violation): boolean =>
  rule === 'illegal-relationship' || detail.startsWith('image ');

function limitedStatement(stated: ModelRecord, old: ModelRecord, { fields, propertyKeys }: Limit): Statement {
  const record = {
    ...old,
    ...Object.fromEntries(fields.map((field) => [field, fieldOf(stated, field)])),
    properties: stated.properties?.filter(({ key = '' }) => propertyKeys.includes(key)),
  };
  return { record, places: fields, propertyKeys, ignored: [] };
}

function statementsOf(coverage: Coverage): (id: string, record: ModelRecord, old: ModelRecord) => Statement {
  const unfiled = new Set(coverage.unfiledIds);
  const madeUp = new Set(coverage.madeUpIds);
  const placesById = placesByIdOf(coverage.places);
  const limits = new Map(coverage.only?.map((limit) => [limit.id, limit]));
  return (id, record, old) => {
    const limit = limits.get(id);
    if (limit) return limitedStatement(record, old, limit);
    const places = placesById.get(id) ?? [];
    const isDefaultName =
      record.kind === 'folder' &&
      Object.values<string | undefined>(TOP_FOLDERS).includes(record.name) &&
      record.folderType;
    // A name that served to find the record may be typed in another letter case, and is no new name.
    const isFoundByName = madeUp.has(id) && /^(element|folder|profile)$/.test(record.kind) && sameName(record, old);
    const isFoundByEnds = madeUp.has(id) && record.kind === 'relationship' && !record.name;
    return {
      record,
      places: places.flatMap(({ fields }) => fields),
      propertyKeys: places.flatMap(({ propertyKeys = [] }) => propertyKeys),
      ignored: [
        ...(coverage.suppliedFields ?? []),
        ...(unfiled.has(id) ? ['parent'] : []),
        ...(isDefaultName || isFoundByName || isFoundByEnds ? ['name'] : []),
      ],
    };
  };
}

/** The file's record in place of ours, but for what only the layout of our own file decides. */
function replaced(old: ModelRecord, stated: ModelRecord): ModelRecord {
  if (sameMeaning(old, stated)) return old;
  const { xml, ...fields } = meaningOf(stated);
  const own =
    old.kind === 'model'
      ? { form: old.form, version: old.version, xml: old.xml }
      : { xml: xml && { ...old.xml, ...xml } };
  return compact({ ...fields, ...own, order: old.order });
}

/** The records that a change to another may have made wrong, though the file need not hold them. */
function dependents(model: Model, before: ModelRecord, after: ModelRecord): readonly ModelRecord[] {
  if (before.kind === 'folder') return before.parent === after.parent ? [] : model.descendants(after.id);
  if (isDrawn(before) && isDrawn(after))
    return before.concept === after.concept && before.view === after.view ? [] : model.links(after.id, 'connection');
  return isConcept(before) && isConcept(after) && before.type !== after.type
    ? model.links(after.id, 'relationship')
    : [];
}

function importModel({ model, run }: Edit, source: Model, coverage: Coverage | undefined, matched = false): Outcome {
  const { ids, warnings: doubts } = matchIds(
    source,
    (!matched && coverage?.madeUpIds) || [],
    model,
    coverage?.takenIds,
  );
  const statementOf = coverage && statementsOf(coverage);
  const warnings = [...doubts];
  const isSameModel = isOwnRoot(model, source.rootId);
  const adopts = isEmptyModel(model);
  const start = model.writes.length;
  const shifts = coverage && !coverage.only ? viewShifts(source, model, ids) : undefined;
  const madeUp = new Set(coverage?.madeUpIds);

  // Lines come last, when the figures from which their bends are measured are in place.
  const records = [...source.records()].sort(
    (a, b) => Number(a.kind === 'connection') - Number(b.kind === 'connection'),
  );
  for (const read of records) {
    let stated = withMatchedIds(read, ids);
    const shift = shifts?.get(read.parent ?? '');
    if (shift && stated.kind === 'figure') {
      const box = boundsOf(source, stated);
      stated = { ...stated, bounds: toStoredBounds({ ...box, x: box.x - shift.x, y: box.y - shift.y }) };
    }
    const old = model.get(stated.id);
    if (old && !ids.has(read.id)) {
      const message = `The id ${read.id} of ${describe(source, read)} is that of ${describe(model, old)} in this model.`;
      throw new Refusal('CONFLICT', message, 'Give it another id in the file.', { ids: [old.id] });
    }
    if (!old) {
      if (!isSuppliedLine(source, read, madeUp, ids)) model.add(meaningOf(stated));
      continue;
    }
    const isFrame = old.kind === 'model' || (old.kind === 'folder' && old.folderType !== undefined);
    if (isFrame && !isSameModel && !adopts) {
      const differs = (['documentation', 'properties'] as const).some(
        (field) => stated[field] && !sameValue(stated[field], old[field]),
      );
      if (differs)
        warnings.push(
          `The documentation and properties of the file's own ${describe(source, read)} were not imported.`,
        );
      continue;
    }
    if (old.kind === 'model' && !isSameModel) stated = { ...stated, name: old.name };
    // A folder that the file gives only by its path may be any of several with that path.
    if (madeUp.has(read.parent ?? '') && isConcept(old) && stated.parent !== old.parent) {
      const [was, is] = [old, stated].map((record) => nameKey('', folderPath(model, record)));
      if (was === is) stated = { ...stated, parent: old.parent };
    }
    if (old.kind === 'element' && stated.kind === 'element') checkJunctionStays(model, old, stated.type);
    const fresh = statementOf ? updatedRecord(model, old, statementOf(read.id, stated, old)) : replaced(old, stated);
    if (!sameValue(old, fresh))
      model.write(old.id, fresh.parent === old.parent ? fresh : { ...fresh, order: model.lastOrder + 1 });
  }
  for (const [id, shift] of shifts ?? []) {
    const view = model.find(ids.get(id), 'view');
    const noted = view && withShiftNoted(model, view, shift);
    if (noted && noted !== view) model.write(noted.id, noted);
  }

  const touched = model
    .changesSince(start)
    .flatMap(({ before, after }) => (after ? [after, ...(before ? dependents(model, before, after) : [])] : []));
  const violations = [...new Set(touched)].flatMap((record) => violationsOf(model, record));
  const damage = violations.filter((violation) => !comesWithTheFile(violation));
  if (damage.length > 0) run({ kind: RepairModel.kind, ids: [...new Set(damage.map(({ id }) => id))] });
  const all = [
    ...warnings,
    ...violations.filter(comesWithTheFile).map(({ message }) => `${message} It is kept as the file has it.`),
    ...damage
      .filter(({ rule }) => rule !== 'wrong-folder')
      .map(({ id, message }) => `${message} It was ${model.get(id) ? 'mended' : 'left out'}.`),
  ];
  return all.length > 0 ? { warnings: all } : {};
}

export const importHandlers = [
  {
    ...handle(ImportModel, (edit, { archi, coverage, matched }) =>
      importModel(edit, new ModelStore(readArchi(Buffer.from(archi, 'base64')).records), coverage, matched),
    ),
    tolerates: comesWithTheFile,
  },
];
