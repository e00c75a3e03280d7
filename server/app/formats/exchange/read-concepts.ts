import { ACCESS_TYPES, typeLabel } from '@archloom/core/language';
import {
  changedFields,
  compact,
  describe,
  quote,
  type ConceptRecord,
  type ElementRecord,
  type RelationshipRecord,
} from '@archloom/core/model';
import { removeUnjoined } from '../drawing';
import { nonEmpty } from '../model-builder';
import { childrenOf, type XmlTree } from '../xml/xml-tree';
import { TEXT_FIELDS } from '../portable';
import type { Reading } from './reading';
import { attributeOf, conceptTypeOf, typeOf } from './vocabulary';

type Kind = ConceptRecord['kind'];

/** What stands in for a type that ArchiMate lacks: the two that may be joined to anything. */
const STAND_INS = { element: 'Grouping', relationship: 'AssociationRelationship' };
const FIELDS = [...TEXT_FIELDS, 'junctionType', 'accessType', 'directed', 'strength'];

function elementFields(node: XmlTree, concept: ConceptRecord): Partial<ElementRecord> {
  if (concept.type !== 'Junction') return {};
  // Version 2.1 has one junction type, and says "or" in a property.
  const marker = concept.properties?.find(({ key }) => key === 'JunctionType' && typeOf(node) === 'Junction');
  const isOr = typeOf(node) === 'OrJunction' || marker?.value?.toUpperCase() === 'OR';
  const properties = nonEmpty(concept.properties?.filter((property) => property !== marker) ?? []);
  return { junctionType: isOr ? 'or' : undefined, properties };
}

function relationshipFields(reading: Reading, node: XmlTree, type: string): Partial<RelationshipRecord> {
  const ends = { source: attributeOf(node, 'source'), target: attributeOf(node, 'target') };
  if (type === 'InfluenceRelationship') return { ...ends, strength: node.attributes.modifier || undefined };
  if (type === 'AssociationRelationship')
    return { ...ends, directed: /^(true|1)$/i.test(attributeOf(node, 'isDirected') ?? '') || undefined };
  if (type !== 'AccessRelationship') return ends;
  const written = attributeOf(node, 'accessType') ?? 'access';
  const index = ACCESS_TYPES.findIndex((name) => name === written.toLowerCase());
  if (index < 0) reading.repair(node, `there is no access type ${quote(written)}. It is read as plain access.`);
  return { ...ends, accessType: (index < 0 ? ACCESS_TYPES.indexOf('access') : index) || undefined };
}

function conceptOf(reading: Reading, node: XmlTree, kind: Kind): ConceptRecord {
  const known = conceptTypeOf(kind, typeOf(node));
  const type = known ?? STAND_INS[kind];
  let texts = reading.texts(node);
  if (!known) {
    const outcome = `It is kept as ${typeLabel(type)}, with that type in a property.`;
    reading.repair(node, `${reading.noun(node)} has the unknown type ${quote(typeOf(node))}. ${outcome}`);
    texts = { ...texts, properties: [...(texts.properties ?? []), { key: 'Original type', value: typeOf(node) }] };
  }
  const base = { id: '', order: 0, type, ...texts, profiles: reading.profiles(node, type) };
  return kind === 'element'
    ? compact({ kind, ...base, ...elementFields(node, { kind, ...base }) })
    : compact({ kind, ...base, ...relationshipFields(reading, node, type) });
}

export function readConcepts(reading: Reading): void {
  const { builder, model } = reading;
  const nodes = new Map<string, XmlTree>();
  for (const kind of ['element', 'relationship'] as const) {
    for (const node of childrenOf(model, `${kind}s`, kind)) {
      const concept = conceptOf(reading, node, kind);
      const earlier = builder.find(attributeOf(node, 'identifier'), kind);
      if (earlier && changedFields(earlier, concept).every((field) => ['id', 'order', 'parent'].includes(field))) {
        reading.repair(node, `${reading.noun(node)} (${earlier.id}) is stated twice. It is read once.`);
        continue;
      }
      const { id } = builder.addUnfiled({ ...concept, id: reading.freeId(node) });
      builder.covers(id, FIELDS);
      nodes.set(id, node);
    }
  }
  const relationships = builder.all('relationship');
  // Only concepts can be ends; the model's own id is the one other that exists by now.
  for (const link of relationships)
    for (const end of ['source', 'target'] as const)
      if (link[end] === builder.rootId) builder.update(link, { [end]: undefined });
  removeUnjoined(
    builder,
    relationships.map(({ id }) => id),
    (id, missing) => {
      const what = `${describe(builder, builder.get(id)!)} (${id})`;
      reading.repair(
        nodes.get(id)!,
        `${what} has an end that is missing (${missing ?? 'none given'}). It is left out.`,
      );
    },
  );
}
