import type { RelationshipType } from '@archloom/core/language';
import { legalRelationships, ModelStore, type ConceptRecord, type ModelRecord } from '@archloom/core/model';
import type { Details, Listed } from '@archloom/core/protocol';

const conceptOf = ({ id, kind, type }: Pick<Listed, 'id' | 'kind' | 'type'>): ConceptRecord =>
  kind === 'relationship' ? { kind, id, type, order: 0 } : { kind: 'element', id, type, order: 0 };

/**
 * The relationships that a concept may have to a new element of a type. At a junction they depend on those that it has,
 * so the model's own rule is asked, about a model of the concept and its neighbours.
 */
export function typesToNewElement(details: Details): (type: string) => RelationshipType[] {
  const source = conceptOf(details);
  const around = details.relationships.flatMap(({ id, type, outgoing, other }): ModelRecord[] => {
    const [from, to] = outgoing ? [source.id, other?.id] : [other?.id, source.id];
    return [
      ...(other ? [conceptOf(other)] : []),
      { kind: 'relationship', id, type, order: 0, source: from, target: to },
    ];
  });
  const model = new ModelStore([{ kind: 'model', id: '#model', order: 0 }, source, ...around]);
  return (type) => legalRelationships(model, { source, target: conceptOf({ id: '#new', kind: 'element', type }) });
}
