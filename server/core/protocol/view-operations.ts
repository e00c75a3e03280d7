import { z } from 'zod';
import {
  BOX,
  coordinate,
  DOCUMENTED,
  FIGURE_STYLE,
  id,
  ids,
  LINE_STYLE,
  PLAIN_LINE_STYLE,
  ROUTE,
  text,
  UPDATABLE,
} from './fields';
import { defineOperation } from './operation';

const VIEW_SETTINGS = {
  viewpoint: z.string().nullable().optional().describe('Such as "layered"; "" clears it'),
  connectionRouterType: z.enum(['manual', 'manhattan']).optional(),
};
const NEW_VIEW = { name: text, ...VIEW_SETTINGS, ...DOCUMENTED, folderId: id.optional() };
const recede = z.boolean().optional().describe('Pale an uncoloured parent; by default only for its first child');

export const CreateView = defineOperation('create-view', 'Creates an empty view.', {
  ...NEW_VIEW,
  type: z.enum(['archimate', 'sketch', 'canvas']).optional().describe('A sketch or canvas shows no concepts'),
});

export const GetOrCreateView = defineOperation(
  'get-or-create-view',
  'Returns the view of this name, and creates it only if there is none.',
  NEW_VIEW,
);

export const CloneView = defineOperation('clone-view', 'Copies a view. The copy shows the same concepts.', {
  sourceViewId: id,
  newName: text,
  folderId: id.optional(),
});

export const UpdateView = defineOperation('update-view', 'Changes the fields given and leaves the rest.', {
  viewId: id,
  ...UPDATABLE,
  ...VIEW_SETTINGS,
});

export const ClearView = defineOperation(
  'clear-view',
  'Removes every figure from a view. The concepts stay in the model.',
  { viewId: id },
);

export const DeleteView = defineOperation(
  'delete-view',
  'Deletes a view and the references to it. Its concepts stay in the model.',
  { viewId: id },
);

export const AddToView = defineOperation(
  'add-to-view',
  'Shows an element on a view, at a free place unless x and y are given, and returns the figure. A figure that already shows it there is reused, unless force is set.',
  {
    viewId: id,
    elementId: id,
    ...BOX,
    autoSize: z.boolean().optional().describe('Fit the box to its name; true by default'),
    autoConnect: z.boolean().optional().describe('Also draw its relationships to what the view shows'),
    recede,
    force: z.boolean().optional(),
    ...FIGURE_STYLE,
  },
);

export const AddGroupToView = defineOperation(
  'add-group-to-view',
  'Adds a labelled box that only groups figures visually.',
  { viewId: id, label: text, ...BOX, ...DOCUMENTED, recede, ...FIGURE_STYLE },
);

export const AddNoteToView = defineOperation('add-note-to-view', 'Adds a note whose height fits its text.', {
  viewId: id,
  content: text,
  position: z.enum(['above-content', 'below-content']).optional(),
  gap: coordinate.optional(),
  ...BOX,
  ...FIGURE_STYLE,
});

export const AddViewReferenceToView = defineOperation('add-view-reference-to-view', 'Adds a link to another view.', {
  viewId: id,
  referencedViewId: id,
  ...BOX,
  ...FIGURE_STYLE,
});

export const AddImageToView = defineOperation('add-image-to-view', 'Adds a picture that add-image-to-model stored.', {
  viewId: id,
  ...BOX,
  ...DOCUMENTED,
  ...FIGURE_STYLE,
  imagePath: id,
});

export const AddConnectionToView = defineOperation(
  'add-connection-to-view',
  'Draws a relationship; its two figures are found if left out. Without relationshipId it draws a plain line to a note or group. Safe to repeat.',
  {
    viewId: id,
    relationshipId: id.optional(),
    sourceViewObjectId: id.optional(),
    targetViewObjectId: id.optional(),
    ...ROUTE,
    ...LINE_STYLE,
    ...PLAIN_LINE_STYLE,
  },
);

export const AutoConnectView = defineOperation(
  'auto-connect-view',
  'Draws the relationships between the elements that a view shows, where they are not drawn yet.',
  {
    viewId: id,
    elementIds: ids.optional(),
    relationshipIds: ids.optional(),
    relationshipTypes: z.array(z.string()).optional(),
    showLabel: ROUTE.showLabel,
    ...LINE_STYLE,
  },
);

export const ANCHOR_EDGES = ['below', 'above', 'right', 'left'] as const;

export const UpdateViewObject = defineOperation(
  'update-view-object',
  "Moves, resizes, nests, restyles or anchors a figure. parentViewObjectId may be the view's id, which takes the figure out of its container.",
  {
    viewObjectId: id,
    ...BOX,
    text: text.optional().describe('Of a note or group; renames the element of any other figure'),
    ...DOCUMENTED,
    propertyList: UPDATABLE.propertyList,
    zOrder: z.enum(['front', 'back', 'forward', 'backward']).optional(),
    anchorTarget: z.string().nullable().optional().describe('A sibling figure to follow; "" lets go'),
    anchorEdge: z.enum(ANCHOR_EDGES).optional(),
    anchorDx: coordinate.optional(),
    anchorDy: coordinate.optional(),
    ...FIGURE_STYLE,
  },
);

export const UpdateViewConnection = defineOperation(
  'update-view-connection',
  'Reroutes or restyles a line. A plain line also has a name, documentation, properties, a dash and arrowheads of its own.',
  {
    viewConnectionId: id,
    ...UPDATABLE,
    ...ROUTE,
    ...LINE_STYLE,
    ...PLAIN_LINE_STYLE,
  },
);

export const ApplyPositions = defineOperation('apply-positions', 'Sets many boxes and routes at once.', {
  viewId: id,
  positions: z
    .array(z.strictObject({ viewObjectId: id, x: BOX.x, y: BOX.y, width: BOX.width, height: BOX.height }))
    .optional(),
  connections: z.array(z.strictObject({ viewConnectionId: id, ...ROUTE })).optional(),
  description: text.optional().describe('Not stored; give the call an intent instead'),
});

export const RemoveFromView = defineOperation(
  'remove-from-view',
  'Removes a figure or line, and what is nested in it, from a view. The concepts stay in the model.',
  { viewId: id, viewObjectId: id },
);

export const SetViewLabelExpression = defineOperation(
  'set-view-label-expression',
  'Sets one label expression, such as "${name}\\n${property:Owner}", on many figures; "" clears it.',
  {
    viewId: id,
    labelExpression: text,
    objectTypes: z
      .array(z.enum(['element', 'group', 'note', 'connection']))
      .optional()
      .describe('Elements only, by default'),
  },
);
