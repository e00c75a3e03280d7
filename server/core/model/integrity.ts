import { isElementType, typeLabel } from '../language';
import { holdsFigures } from './figure-types';
import { folderChain, homeFolderType, TOP_FOLDERS } from './folders';
import { keysOf, REFERENCE_NAMES, type ReferenceName } from './indexes';
import type { Model } from './model';
import { describe } from './naming';
import { isConcept, isDrawn, type ModelRecord, type RecordKind } from './records';
import { legalRelationships, linkOf, relationshipFault } from './relationship-rules';

export type IntegrityRule =
  | 'dangling-reference'
  | 'illegal-relationship'
  | 'wrong-folder'
  | 'wrong-container'
  | 'connection-ends'
  | 'wrong-specialization';

export interface Violation {
  readonly rule: IntegrityRule;
  readonly id: string;
  /** Tells two breaches of one rule by one record apart, so that a changed breach counts as new. */
  readonly detail: string;
  readonly message: string;
  readonly remedy: string;
  readonly alternatives?: readonly string[];
}

/** Adds to `found` what it finds wrong with the record. */
type Check = (model: Model, record: ModelRecord, found: Violation[]) => void;

function requiredReferences(record: ModelRecord): readonly ReferenceName[] {
  if (record.kind === 'relationship') return ['source', 'target'];
  if (record.kind === 'connection')
    return record.type === 'Connection' ? ['source', 'target', 'concept'] : ['source', 'target'];
  if (record.kind !== 'figure') return [];
  return record.type === 'DiagramObject'
    ? ['concept']
    : record.type === 'DiagramModelReference'
      ? ['referencedView']
      : [];
}

const OTHER_KINDS = {
  parent: [],
  referencedView: ['view'],
  profile: ['profile'],
  image: ['image'],
  anchor: ['figure'],
} satisfies Record<string, RecordKind[]>;

function referencedKinds(record: ModelRecord, name: ReferenceName): RecordKind[] {
  if (name === 'source' || name === 'target')
    return isConcept(record) ? ['element', 'relationship'] : ['figure', 'connection'];
  if (name === 'concept') return [record.kind === 'figure' ? 'element' : 'relationship'];
  return OTHER_KINDS[name];
}

/** The references of a record that lead nowhere; `id` is absent when a required one is not there at all. */
export function danglingReferences(model: Model, record: ModelRecord): { name: ReferenceName; id?: string }[] {
  const dangling: { name: ReferenceName; id?: string }[] = [];
  const required = requiredReferences(record);
  for (const name of REFERENCE_NAMES) {
    const ids = keysOf(name, record);
    if (ids.length === 0 && required.includes(name)) dangling.push({ name });
    if (ids.length > 0)
      for (const id of ids) if (!model.find(id, ...referencedKinds(record, name))) dangling.push({ name, id });
  }
  return dangling;
}

const references: Check = (model, record, found) => {
  for (const { name, id } of danglingReferences(model, record))
    found.push({
      id: record.id,
      rule: 'dangling-reference',
      detail: `${name} ${id}`,
      message: `The ${name} of ${describe(model, record)} is missing${id ? ` (${id})` : ''}.`,
      remedy: 'Run repair-model, which removes what cannot stand without it.',
    });
};

const legality: Check = (model, record, found) => {
  if (record.kind !== 'relationship') return;
  const link = linkOf(model, record);
  const message = link && relationshipFault(model, record.type, link);
  if (!message) return;
  const alternatives = legalRelationships(model, link);
  const reversed = !relationshipFault(model, record.type, { ...link, source: link.target, target: link.source });
  const choices =
    alternatives.length > 0
      ? `Use one of: ${alternatives.map(typeLabel).join(', ')}.`
      : 'No relationship may join these two in this direction.';
  found.push({
    id: record.id,
    rule: 'illegal-relationship',
    detail: [record.type, link.source.id, link.source.type, link.target.id, link.target.type].join(),
    message,
    remedy: reversed ? `${choices} ${typeLabel(record.type)} is legal in the other direction.` : choices,
    alternatives,
  });
};

const filing: Check = (model, record, found) => {
  if (!(isConcept(record) || record.kind === 'view') || (record.kind === 'element' && !isElementType(record.type)))
    return;
  const home = homeFolderType(record);
  if (folderChain(model, record)[0]?.folderType === home) return;
  found.push({
    id: record.id,
    rule: 'wrong-folder',
    detail: `${home} ${record.parent}`,
    message: `${describe(model, record)} belongs under the "${TOP_FOLDERS[home]}" folder.`,
    remedy: `Choose "${TOP_FOLDERS[home]}" or a folder inside it.`,
  });
};

const nesting: Check = (model, record, found) => {
  const parent = model.find(record.parent);
  if (record.kind !== 'figure' || !parent || parent.id === record.view) return;
  if (parent.kind === 'figure' && parent.view === record.view && holdsFigures(parent.type)) return;
  found.push({
    id: record.id,
    rule: 'wrong-container',
    detail: parent.id,
    message: `${describe(model, parent)} cannot contain ${describe(model, record)}.`,
    remedy: 'Choose a group or an element on the same view, or the view itself.',
  });
};

const connectionEnds: Check = (model, record, found) => {
  if (record.kind !== 'connection') return;
  const relationship = model.find(record.concept, 'relationship');
  for (const side of ['source', 'target'] as const) {
    const end = model.find(record[side]);
    if (!isDrawn(end) || (end.view === record.view && (!relationship || end.concept === relationship[side]))) continue;
    found.push({
      id: record.id,
      rule: 'connection-ends',
      detail: `${side} ${end.id}`,
      message: `${describe(model, record)} cannot have ${describe(model, end)} as its ${side}.`,
      remedy: `Use a figure on the same view that shows the relationship's ${side}.`,
    });
  }
};

const specialization: Check = (model, record, found) => {
  if (!isConcept(record)) return;
  for (const id of record.profiles ?? []) {
    const profile = model.find(id, 'profile');
    if (!profile || profile.conceptType === record.type) continue;
    found.push({
      id: record.id,
      rule: 'wrong-specialization',
      detail: id,
      message: `${describe(model, profile)} is for ${profile.conceptType}, not for ${describe(model, record)}.`,
      remedy: 'Clear the specialization, or choose one of the same type.',
    });
  }
};

const CHECKS: readonly Check[] = [references, legality, filing, nesting, connectionEnds, specialization];

/** What is wrong with one record. Edits and validation both ask this, so they cannot disagree. */
export function violationsOf(model: Model, record: ModelRecord): Violation[] {
  const violations: Violation[] = [];
  for (const check of CHECKS) check(model, record, violations);
  return violations;
}

export function hasViolation(model: Model, { id, rule, detail }: Violation): boolean {
  const record = model.get(id);
  return !!record && violationsOf(model, record).some((other) => other.rule === rule && other.detail === detail);
}
