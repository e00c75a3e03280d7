import { nameKey } from './indexes';
import type { Model } from './model';
import { isConcept, type ModelRecord, type ProfileRecord } from './records';

/** Archi shows the first of a concept's specializations. */
export const profileOf = (model: Model, record: ModelRecord | undefined): ProfileRecord | undefined =>
  record && isConcept(record) ? model.find(record.profiles?.[0], 'profile') : undefined;

/** Those of the specializations that a concept of the type can have. A damaged file may name others. */
export function profilesFitting(model: Model, type: string, ids: readonly string[] = []): string[] | undefined {
  const fitting = ids.filter((id) => model.find(id, 'profile')?.conceptType === type);
  return fitting.length > 0 ? fitting : undefined;
}

export const specializationOf = (model: Model, record: ModelRecord | undefined): string =>
  profileOf(model, record)?.name ?? '';

/** Equal for the ways in which people type one name: in any case and spacing, with or without a closing stop. */
export const specializationKey = (name: string | undefined): string => {
  const key = nameKey('', name);
  let end = key.length;
  while (end > 0 && ' .,;:。'.includes(key[end - 1]!)) end--;
  return key.slice(0, end) || key;
};

/** The specializations of a type that a typed name may mean: those of that name or, with none, of nearly that name. */
export function profilesNamed(model: Model, conceptType = '', name?: string): ProfileRecord[] {
  const exact = model.lookup('name', nameKey(conceptType, name), 'profile');
  if (exact.length > 0) return exact;
  const key = specializationKey(name);
  return model
    .all('profile')
    .filter((other) => other.conceptType === conceptType && specializationKey(other.name) === key);
}
