import { ACCESS_TYPES, RELATIONSHIP_TYPE_NAMES, relationshipTypeInfo, typeLabel } from '@archloom/core/language';
import {
  compact,
  endsKey,
  expectRecord,
  parseName,
  Refusal,
  sameRelationship,
  type RelationshipRecord,
} from '@archloom/core/model';
import { CreateRelationship, type ParamsOf } from '@archloom/core/protocol';
import { handle, type Edit } from '../handler';
import { folderFor } from '../model/folders';
import { hasFields, textFields } from '../text-fields';
import { specializationField } from './specializations';

type NewRelationship = ParamsOf<typeof CreateRelationship>;
type Attributes = Pick<NewRelationship, 'accessType' | 'associationDirected' | 'influenceStrength'>;

/** The fields for the attributes that are given. Each belongs to one type of relationship. */
export function attributeFields(
  type: string,
  { accessType, associationDirected, influenceStrength }: Attributes,
): Partial<RelationshipRecord> {
  const fields = {
    ...(accessType !== undefined && { accessType: ACCESS_TYPES.indexOf(accessType) || undefined }),
    ...(associationDirected !== undefined && { directed: associationDirected || undefined }),
    ...(influenceStrength !== undefined && { strength: influenceStrength || undefined }),
  };
  if (Object.keys(fields).every((field) => field === relationshipTypeInfo(type)?.attribute)) return fields;
  throw new Refusal(
    'INVALID_ARGUMENT',
    `${typeLabel(type)} does not have that attribute.`,
    'accessType is for Access, associationDirected for Association and influenceStrength for Influence.',
  );
}

/** The fields for the attributes and the specialization that are given. */
export function givenFields(
  edit: Edit,
  type: string,
  params: Attributes & Pick<NewRelationship, 'specialization'>,
): Partial<RelationshipRecord> {
  return { ...attributeFields(type, params), ...specializationField(edit, type, params.specialization) };
}

/** Reuses a relationship that has the same type and ends and agrees with everything that is given, unless forced. */
export function ensureRelationship(
  edit: Edit,
  params: NewRelationship,
): { relationship: RelationshipRecord; reused: boolean; warnings?: string[] } {
  const { model } = edit;
  const shape = { kind: 'relationship', type: parseName(RELATIONSHIP_TYPE_NAMES, params.type) } as const;
  const [source, target] = [params.sourceId, params.targetId].map(
    (id) => expectRecord(model, id, 'element', 'relationship').id,
  );
  const given = givenFields(edit, shape.type, params);
  const agrees = (other: RelationshipRecord): boolean =>
    hasFields(other, { ...shape, ...given, ...textFields(params, other) });
  const others = params.force ? [] : model.lookup('ends', endsKey(source, target), 'relationship');
  const existing = others.find(agrees);
  if (existing) return { relationship: existing, reused: true };
  const relationship = model.add({
    ...given,
    ...textFields(params),
    ...shape,
    id: edit.newId(),
    parent: folderFor(edit, shape, params.folderId),
    source,
    target,
  });
  const twin = others.find((other) => sameRelationship(other, relationship));
  const warnings = twin && [
    `It repeats ${twin.id}, but for documentation or properties. update-relationship would have changed that one.`,
  ];
  return { relationship, reused: false, warnings };
}

export const createRelationshipHandlers = [
  handle(CreateRelationship, (edit, params) => {
    const { relationship, reused, warnings } = ensureRelationship(edit, params);
    return compact({ id: relationship.id, reused: reused || undefined, warnings });
  }),
];
