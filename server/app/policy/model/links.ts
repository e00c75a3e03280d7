import { elementTypeInfo, RELATIONSHIP_TYPE_NAMES, type RelationshipType } from '@archloom/core/language';
import {
  endsKey,
  type ConceptRecord,
  type ElementRecord,
  type Model,
  type RelationshipRecord,
} from '@archloom/core/model';
import { carriesOn } from '../../analysis/carries-on';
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

export const endsAtJunction = (model: Model, relationship: RelationshipRecord, end: End): boolean =>
  model.find(relationship[end], 'element')?.type === 'Junction';

/** The relationship with, if that end is a junction, all those that carry on from it in the same direction. */
export function chainFrom(model: Model, relationship: RelationshipRecord, end: End): Iterable<RelationshipRecord> {
  if (!endsAtJunction(model, relationship, end)) return [relationship];
  const chain = new Set([relationship]);
  for (const step of chain) {
    if (!endsAtJunction(model, step, end)) continue;
    for (const next of relationshipsAt(model, OTHER_END[end], step[end]!))
      if (end === 'target' ? carriesOn(step.type, next.type) : carriesOn(next.type, step.type)) chain.add(next);
  }
  return chain;
}

/** The relationship, and those that carry it on beyond junctions and differ from it in type or in being directed. */
export function readingsOf(model: Model, relationship: RelationshipRecord): RelationshipRecord[] {
  if (!endsAtJunction(model, relationship, 'target')) return [relationship];
  return [...chainFrom(model, relationship, 'target')].filter(
    (step) => step === relationship || step.type !== relationship.type || !step.directed !== !relationship.directed,
  );
}

/** The elements at one end of a relationship: one, or those behind a junction. */
export function elementsAt(model: Model, relationship: RelationshipRecord, end: End): ElementRecord[] {
  const direct = model.get(relationship[end] ?? '');
  if (direct?.kind !== 'element') return [];
  if (!isJunction(direct)) return [direct];
  const ends = [...chainFrom(model, relationship, end)].flatMap((step) => model.find(step[end], 'element') ?? []);
  return [...new Set(ends)].filter((element) => !isJunction(element));
}

/** As `elementsAt`, but the end may be a relationship too. */
export function conceptsAt(model: Model, relationship: RelationshipRecord, end: End): ConceptRecord[] {
  const other = model.find(relationship[end], 'relationship');
  return other ? [other] : elementsAt(model, relationship, end);
}

/** The ids of the relationships that lead from one concept to another, directly or through junctions. */
export function relationshipsBetween(model: Model, from: string, to: string): Iterable<string> {
  if (model.count('type', 'Junction') === 0) return model.ids('ends', endsKey(from, to));
  return relationshipsAt(model, 'source', from)
    .filter((relationship) => conceptsAt(model, relationship, 'target').some(({ id }) => id === to))
    .map(({ id }) => id);
}

export const isUndirected = ({ type, directed }: RelationshipRecord): boolean =>
  type === 'AssociationRelationship' && !directed;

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
  return (relationship) =>
    chosen.get(relationship.type) ?? (isUndirected(relationship) ? 'none' : defaults.get(relationship.type));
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
