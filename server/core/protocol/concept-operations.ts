import { z } from 'zod';
import { DOCUMENTED, id, ids, RELATIONSHIP_ATTRIBUTES, specialization, text, UPDATABLE } from './fields';
import { defineOperation } from './operation';

const type = z.string();
const junctionType = z.enum(['and', 'or']).optional();
const source = z.record(text, text).optional().describe('Where it came from; stored as mcp.source.* properties');
const NEW_ELEMENT = { type, name: text, ...DOCUMENTED, folderId: id.optional(), specialization, source, junctionType };

export const CreateElement = defineOperation(
  'create-element',
  'Creates an element. Refused if one of the same type and name exists, unless force is set.',
  { ...NEW_ELEMENT, force: z.boolean().optional() },
);

export const GetOrCreateElement = defineOperation(
  'get-or-create-element',
  'Returns the element of this type and name, and creates it only if there is none. Safe to repeat, but a Junction or an unnamed element is always new.',
  NEW_ELEMENT,
);

export const SearchAndCreate = defineOperation(
  'search-and-create',
  'Returns the best match of a text search, and creates an element only if nothing matches.',
  {
    query: text.min(1),
    type: type.optional(),
    createType: type,
    createName: text,
    createDocumentation: DOCUMENTED.documentation,
    createProperties: DOCUMENTED.properties,
    createFolderId: id.optional(),
    createSource: source,
  },
);

export const UpdateElement = defineOperation('update-element', 'Changes the fields given and leaves the rest.', {
  id,
  ...UPDATABLE,
  specialization,
  junctionType,
});

export const DeleteElement = defineOperation(
  'delete-element',
  'Deletes an element from the model, with its relationships and its figures on every view.',
  { elementId: id },
);

export const CreateRelationship = defineOperation(
  'create-relationship',
  'Creates a relationship that ArchiMate allows. An equal one is reused, unless force is set. It is not drawn on any view.',
  {
    type,
    sourceId: id,
    targetId: id,
    name: text.optional(),
    ...DOCUMENTED,
    specialization,
    ...RELATIONSHIP_ATTRIBUTES,
    folderId: id.optional(),
    force: z.boolean().optional(),
  },
);

export const UpdateRelationship = defineOperation(
  'update-relationship',
  'Changes the fields given. The type and the ends have operations of their own.',
  {
    id,
    ...UPDATABLE,
    specialization,
    ...RELATIONSHIP_ATTRIBUTES,
  },
);

export const DeleteRelationship = defineOperation(
  'delete-relationship',
  'Deletes a relationship from the model and from every view.',
  { relationshipId: id },
);

export const RetargetRelationship = defineOperation(
  'retarget-relationship',
  'Gives a relationship another source or target. Its lines move on views that show the new end, and are removed from the others.',
  { relationshipId: id, sourceId: id.optional(), targetId: id.optional() },
);

export const ChangeElementType = defineOperation(
  'change-element-type',
  'Changes the type of elements, keeping their ids and figures. Refused if a relationship would become illegal, unless invalidRelationships says what to do with it.',
  {
    changes: z.array(z.strictObject({ elementId: id, type })).min(1),
    invalidRelationships: z.enum(['refuse', 'association', 'delete']).optional(),
  },
);

export const ChangeRelationshipType = defineOperation(
  'change-relationship-type',
  'Changes the type of relationships, keeping their ids and lines.',
  {
    changes: z.array(z.strictObject({ relationshipId: id, type })).min(1),
  },
);

export const MergeElements = defineOperation(
  'merge-elements',
  'Merges the source elements into the target, which takes over their relationships, figures, documentation and properties.',
  {
    merges: z.array(z.strictObject({ targetId: id, sourceIds: ids.min(1) })).min(1),
    selfRelationships: z
      .enum(['drop', 'keep'])
      .optional()
      .describe('Relationships among the merged elements; dropped by default'),
    collapseParallel: z.boolean().optional().describe('Merge relationships that become equal; true by default'),
    propertyPolicy: z
      .enum(['keep-both', 'keep-target', 'overwrite'])
      .optional()
      .describe('For a key with different values; keep-both by default'),
  },
);

const SPECIALIZATION = { name: text.min(1), conceptType: type };

export const CreateSpecialization = defineOperation(
  'create-specialization',
  'Defines a subtype of a concept type, such as "Microservice". Safe to repeat.',
  { ...SPECIALIZATION, imagePath: id.optional() },
);

export const UpdateSpecialization = defineOperation(
  'update-specialization',
  'Renames a specialization or sets its icon.',
  {
    ...SPECIALIZATION,
    newName: text.min(1).optional(),
    imagePath: id.optional(),
    clearImagePath: z.boolean().optional(),
  },
);

export const DeleteSpecialization = defineOperation(
  'delete-specialization',
  'Deletes a specialization. While concepts use it, force is needed; they keep their plain type.',
  { ...SPECIALIZATION, force: z.boolean().optional() },
);
