import { isDrawn, ModelStore, type Model, type ModelRecord } from '@archloom/core/model';
import type { IdChoice } from '@archloom/core/protocol';
import type { ModelContent } from './content';
import { claimOf, isCountedId, isUniqueId } from './id-claims';
import { chooseIdSet } from './id-sets';
import { isNameTaken, withImagesRenamed } from './images';
import { withMatchedIds } from './match-ids';

/** The records whose ids an unrelated file may have too. Made-up ids of a drawing follow from its own, short ones. */
export function recordsWithSharedIds({ records, coverage }: ModelContent): ModelRecord[] {
  const madeUp = new Set(coverage?.madeUpIds);
  return records.filter((record) => {
    if (record.kind === 'model' || record.kind === 'image' || ('folderType' in record && record.folderType))
      return false;
    return madeUp.has(record.id) ? isDrawn(record) || record.kind === 'view' : !isUniqueId(record.id);
  });
}

/** A picture of the file must not replace another of its name in `target`, which other figures may show. */
export function withOwnImages<C extends ModelContent>(content: C, target: Model): C {
  const source = new ModelStore(content.records);
  const clashing = source.all('image').filter((image) => isNameTaken(target, image));
  return { ...content, records: [...withImagesRenamed(source, clashing).records()] };
}

/** The content with the ids of the set that it belongs to in `target`. */
export function inItsIdSet<C extends ModelContent>(content: C, target: Model, choice?: IdChoice): C {
  const { records, coverage, notices, countedIds } = content;
  const source = new ModelStore(records);
  const claims = recordsWithSharedIds(content).map((record) =>
    claimOf(source, record, isCountedId(record.id) || !!countedIds?.has(record.id)),
  );
  const { idOf, notices: told } = chooseIdSet(target, { claims, root: source.root }, choice);
  const ids = new Map(claims.flatMap(({ id }) => (idOf(id) === id ? [] : [[id, idOf(id)]])));
  if (ids.size === 0) return content;
  const mapped = (list: readonly string[]): string[] => list.map((id) => ids.get(id) ?? id);
  return {
    ...content,
    records: records.map((record) => withMatchedIds(record, ids)),
    notices: [...notices, ...told],
    coverage: coverage && {
      ...coverage,
      madeUpIds: mapped(coverage.madeUpIds),
      unfiledIds: mapped(coverage.unfiledIds),
      places: coverage.places.map((place) => ({ ...place, ids: mapped(place.ids) })),
    },
  };
}
