import { featureOf, featuresWith, isConcept, type Model, type ModelRecord } from '@archloom/core/model';
import { validId } from './exchange/valid-ids';
import { holderOf, isCountedId } from './id-claims';
import { stableId } from './model-builder';

/**
 * By content alone, a table with one row renamed is the same as another table that shares all other rows. So a concept
 * that an import adds under a mere number notes which file that was.
 */

export const ORIGIN = 'archloom.origin';

/** A digest, so that a model which is handed on does not tell the names of its files. One folder tells namesakes apart. */
export function originOf(paths: readonly string[]): string {
  return stableId(...paths.map((path) => path.split(/[/\\]/).slice(-2).join('/')).sort()).slice(-12);
}

/** The records with `origin` on those that are new to `known`. The others keep the origin that they have there. */
export function withOrigins(records: readonly ModelRecord[], known: Model, origin?: string): ModelRecord[] {
  return records.map((record) => {
    if (!isConcept(record) || !isCountedId(record.id)) return record;
    const holder = holderOf(known, record.id) ?? known.get(validId(record.id));
    const value = holder ? featureOf(holder, ORIGIN) : origin;
    return value ? { ...record, features: featuresWith(record, ORIGIN, value) } : record;
  });
}
