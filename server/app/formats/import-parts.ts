import { addTo } from '@archloom/core/basics';
import {
  compact,
  CURRENT_MODEL_VERSION,
  ModelStore,
  type Model,
  type ModelRecord,
  type RelationshipRecord,
} from '@archloom/core/model';
import type { Coverage, OperationData } from '@archloom/core/protocol';
import { placesByIdOf, type ModelContent } from './content';
import { importOperation } from './import-operation';
import { isSuppliedLine, matchIds, withMatchedIds } from './match-ids';

/** A handler runs without a pause, and this many records take it about a tenth of a second. */
export const RECORDS_A_PART = 2000;

/** Joins groups, each of which stays whole, into lists of about `size` records. */
function packed(groups: readonly (readonly ModelRecord[])[], size: number): ModelRecord[][] {
  const parts: ModelRecord[][] = [];
  for (const group of groups) {
    if ((parts.at(-1)?.length ?? size) >= size) parts.push([]);
    for (const record of group) parts.at(-1)!.push(record);
  }
  return parts;
}

/** Each part refers only to itself and to earlier ones, so the model is sound after each. */
function partsOf(source: Model, target: Model, size: number): ModelRecord[][] {
  const isMoved = ({ id, source: from, target: to }: RelationshipRecord): boolean => {
    const old = target.find(id, 'relationship');
    return !!old && (old.source !== from || old.target !== to);
  };
  const joinsElements = (link: RelationshipRecord): boolean =>
    !source.find(link.source, 'relationship') && !source.find(link.target, 'relationship');
  const views = source.all('view');
  const [moved, steady] = [true, false].map((is) => source.all('relationship').filter((link) => isMoved(link) === is));
  // A relationship that gets another end comes with its lines, which would otherwise be moved or removed for it.
  const lines = moved!.flatMap(({ id }) => source.lookup('concept', id, 'connection'));
  const shaken = new Set(lines.map(({ view }) => view));
  const drawing = (id: string): ModelRecord[] => source.descendants(id);
  const groups = [
    ...[...source.all('element'), ...steady!.filter(joinsElements)].map((record) => [record]),
    steady!.filter((link) => !joinsElements(link)),
    ...views.map((view) => [view]),
    [...moved!, ...[...shaken].flatMap(drawing)],
    ...views.filter(({ id }) => !shaken.has(id)).map(({ id }) => drawing(id)),
  ];
  const frame = [source.root, ...source.all('folder'), ...source.all('profile'), ...source.all('image')];
  return [frame, ...packed(groups, size)].filter(({ length }) => length > 0);
}

/** Gives the coverage of any set of records, at a cost that follows the set's size. */
function coverageCutter(coverage: Coverage, mapped: (id: string) => string): (ids: string[]) => Coverage {
  const [madeUp, unfiled] = [coverage.madeUpIds, coverage.unfiledIds].map((ids) => new Set(ids.map(mapped)));
  const placesById = placesByIdOf(coverage.places, mapped);
  const limits = new Map(coverage.only?.map((limit) => [limit.id, limit]));
  return (ids) => {
    const members = new Map<Coverage['places'][number], string[]>();
    for (const id of ids) for (const place of placesById.get(id) ?? []) addTo(members, place, id);
    return {
      ...coverage,
      only: coverage.only && ids.flatMap((id) => limits.get(id) ?? []),
      madeUpIds: ids.filter((id) => madeUp!.has(id)),
      unfiledIds: ids.filter((id) => unfiled!.has(id)),
      places: [...members].map(([place, own]) => ({ ...place, ids: own })),
    };
  };
}

/**
 * A large import as a list of operations that together make one step, so that the server can pause between them. The
 * records are matched with those of `target` here, since a part alone does not hold enough to match by name.
 */
export function importInParts(
  { records, coverage }: ModelContent,
  target: Model,
  size = RECORDS_A_PART,
): { operations: OperationData[]; warnings: readonly string[] } {
  const read = new ModelStore(records);
  const matches = matchIds(read, coverage?.madeUpIds ?? [], target, coverage?.takenIds);
  const madeUp = new Set(coverage?.madeUpIds);
  // The root keeps its id, which tells whether the file is of this very model.
  const ids = new Map([...matches.ids].filter(([id]) => id !== read.rootId));
  const source = new ModelStore(
    records.flatMap((record): ModelRecord | [] => {
      if (isSuppliedLine(read, record, madeUp, ids)) return [];
      // A part lacks the elements by which an older version's figures are told, and the first holder of a repeated id.
      if (record.kind === 'model') return { ...record, version: CURRENT_MODEL_VERSION };
      return withMatchedIds({ ...record, xml: record.xml && compact({ ...record.xml, duplicateOf: undefined }) }, ids);
    }),
  );
  const coverageOf = coverage && coverageCutter(coverage, (id) => ids.get(id) ?? id);
  const operations = partsOf(source, target, size).map((members) => {
    const part = new Set([source.root, ...members]);
    for (const record of part) if (source.find(record.parent)) part.add(source.get(record.parent!)!);
    const content = { records: [...part], notices: [], coverage: coverageOf?.([...part].map(({ id }) => id)) };
    return { ...importOperation(content), matched: true };
  });
  return { operations, warnings: matches.warnings };
}
