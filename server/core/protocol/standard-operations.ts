import { z } from 'zod';
import { LIMITS } from '../model';
import {
  DOCUMENTED,
  extent,
  FIGURE_STYLE,
  id,
  ids,
  LINE_STYLE,
  point,
  RELATIONSHIP_ATTRIBUTES,
  size,
  specialization,
  text,
} from './fields';
import type { OperationDefinition } from './operation';

/** GLSP's standard operations. Clients add fields of their own, so unknown ones are ignored, except inside `args`. */

function standard<Shape extends z.ZodRawShape>(kind: string, shape: Shape): OperationDefinition<z.ZodObject<Shape>> {
  return { kind, params: z.object(shape) };
}

const editorContext = z.object({ selectedElementIds: ids, lastMousePosition: point.optional() });

/** GLSP's creation tool always says where it drew its insert mark. That is not the figure's box, so it is not used. */
const unused = z.number().optional();
const GHOST = { 'ghost-x': unused, 'ghost-y': unused, 'ghost-width': unused, 'ghost-height': unused };

export const CreateNode = standard('createNode', {
  elementTypeId: id,
  /** In view coordinates. */
  location: point.optional(),
  containerId: id.optional(),
  args: z
    .strictObject({
      name: text.optional(),
      /** Shows this element, or links to this view, and makes no new one. */
      elementId: id.optional(),
      ...DOCUMENTED,
      specialization,
      junctionType: z.enum(['and', 'or']).optional(),
      folderId: id.optional(),
      width: extent.optional(),
      height: extent.optional(),
      autoConnect: z.boolean().optional(),
      ...FIGURE_STYLE,
      ...GHOST,
    })
    .optional(),
});

export const CreateEdge = standard('createEdge', {
  elementTypeId: id,
  sourceElementId: id,
  targetElementId: id,
  args: z
    .strictObject({
      name: text.optional(),
      /** Draws this relationship, and makes no new one. */
      relationshipId: id.optional(),
      /** Makes a new relationship even if an equal one exists. */
      force: z.boolean().optional(),
      ...DOCUMENTED,
      specialization,
      ...RELATIONSHIP_ATTRIBUTES,
      routingPoints: z.array(point).optional(),
      ...LINE_STYLE,
    })
    .optional(),
});

/** Positions are relative to the parent. */
export const ChangeBounds = standard('changeBounds', {
  newBounds: z.array(z.object({ elementId: id, newSize: size.optional(), newPosition: point.optional() })),
});

/**
 * `location` is in view coordinates. Without it the figure gets a free place in the container. It stays where it is if that
 * already is one, or if it goes to the view itself.
 */
export const ChangeContainer = standard('changeContainer', {
  elementId: id,
  targetContainerId: id,
  location: point.optional(),
});

export const ReconnectEdge = standard('reconnectEdge', { edgeElementId: id, sourceElementId: id, targetElementId: id });

export const ChangeRoutingPoints = standard('changeRoutingPoints', {
  newRoutingPoints: z.array(
    z.object({ elementId: id, newRoutingPoints: z.array(point.extend({ kind: z.string().optional() })).optional() }),
  ),
});

export const ApplyLabelEdit = standard('applyLabelEdit', { labelId: id, text });

/** Removes figures and connections from their view. The concepts stay in the model. */
export const DeleteFromView = standard('deleteElement', { elementIds: ids });

export const Cut = standard('cut', { editorContext });

export const Paste = standard('paste', {
  editorContext: editorContext.partial(),
  clipboardData: z.record(z.string(), z.string()),
  /** `duplicate` makes new concepts where a paste would show the same ones again. */
  args: z.object({ duplicate: z.boolean().optional(), containerId: id.optional() }).optional(),
});

export const Compound = standard('compound', {
  operationList: z.array(z.looseObject({ kind: z.string() })).max(LIMITS.operationsPerCall),
});

const LABEL_SUFFIX = '_label';

/** The id of the GModel label of a figure or connection. */
export const labelIdOf = (ownerId: string): string => ownerId + LABEL_SUFFIX;
export const ownerOfLabel = (labelId: string): string =>
  labelId.endsWith(LABEL_SUFFIX) ? labelId.slice(0, -LABEL_SUFFIX.length) : labelId;
