import { elementTypeInfo, RELATIONSHIP_TYPE_NAMES, type RelationshipType } from '@archloom/core/language';
import { endsKey, type ElementRecord, type Model, type RelationshipRecord } from '@archloom/core/model';
import type { Policy } from '../file/policy-schema';

/** What relationships mean to a policy. */

export const isJunction = ({ type }: ElementRecord): boolean => type === 'Junction';
export const isServiceOrInterface = ({ type }: ElementRecord): boolean => /(Service|Interface)$/.test(type);

export type End = 'source' | 'target';
export const OTHER_END = { source: 'target', target: 'source' } as const;

export function relationshipsAt(model: Model, end: End, id: string): RelationshipRecord[] {
  const found: RelationshipRecord[] = [];
  for (const other of model.ids(end, id)) {
    const record = model.get(other);
    if (record?.kind === 'relationship') found.push(record);
  }
  return found;
}

/** The relationship with, if that end is a junction, all those that carry on from it in the same direction. */
export function chainFrom(model: Model, relationship: RelationshipRecord, end: End): Iterable<RelationshipRecord> {
  const chain = [relationship];
  let junctions: Set<string> | undefined;
  for (const step of chain) {
    const element = model.find(step[end], 'element');
    if (!element || !isJunction(element) || junctions?.has(element.id)) continue;
    (junctions ??= new Set()).add(element.id);
    for (const next of relationshipsAt(model, OTHER_END[end], element.id)) chain.push(next);
  }
  return chain;
}

/** The elements at one end of a relationship: one, or those behind a junction. */
export function elementsAt(model: Model, relationship: RelationshipRecord, end: End): ElementRecord[] {
  const direct = model.get(relationship[end] ?? '');
  if (direct?.kind !== 'element') return [];
  if (!isJunction(direct)) return [direct];
  const ends = [...chainFrom(model, relationship, end)].flatMap((step) => model.find(step[end], 'element') ?? []);
  return [...new Set(ends)].filter((element) => !isJunction(element));
}

/** The ids of the relationships that lead from one element to another, directly or through junctions. */
export function relationshipsBetween(model: Model, from: string, to: string): Iterable<string> {
  if (model.count('type', 'Junction') === 0) return model.ids('ends', endsKey(from, to));
  return relationshipsAt(model, 'source', from)
    .filter((relationship) => elementsAt(model, relationship, 'target').some(({ id }) => id === to))
    .map(({ id }) => id);
}

/** The end that could not do without the other. */
const DEPENDENT_END: Readonly<Record<RelationshipType, End>> = {
  CompositionRelationship: 'source',
  AggregationRelationship: 'source',
  AccessRelationship: 'source',
  SpecializationRelationship: 'source',
  AssociationRelationship: 'source',
  ServingRelationship: 'target',
  RealizationRelationship: 'target',
  AssignmentRelationship: 'target',
  InfluenceRelationship: 'target',
  TriggeringRelationship: 'target',
  FlowRelationship: 'target',
};
const SETTINGS = { 'source-on-target': 'source', 'target-on-source': 'target', none: 'none' } as const;

/** Tells which end of a relationship depends on the other. Undefined for a type that we do not know. */
export function dependentEnd(policy: Policy): (relationship: RelationshipRecord) => End | 'none' | undefined {
  const defaults = new Map<string, End>(Object.entries(DEPENDENT_END));
  const chosen = new Map<string | undefined, End | 'none'>(
    Object.entries(policy.model.dependencies ?? {}).map(([type, way]) => [
      RELATIONSHIP_TYPE_NAMES.find(type),
      SETTINGS[way],
    ]),
  );
  return ({ type, directed }) =>
    chosen.get(type) ?? (type === 'AssociationRelationship' && !directed ? 'none' : defaults.get(type));
}

/** A component, its function and that function's service are the longest line of inheritance. */
export const HEIR_DEPTH = 2;

export const mayInherit = (element: ElementRecord): boolean =>
  elementTypeInfo(element.type)?.aspect === 'behavior' || isServiceOrInterface(element);

/** Whether the relationship makes its target part of what its source offers or does. */
export function bequeaths({ type }: RelationshipRecord, holder: ElementRecord, heir: ElementRecord): boolean {
  if (!mayInherit(heir) || elementTypeInfo(holder.type)?.layer !== elementTypeInfo(heir.type)?.layer) return false;
  if (type === 'RealizationRelationship') return isServiceOrInterface(heir);
  return type === 'AssignmentRelationship' || type === 'CompositionRelationship';
}
