import { z } from 'zod';
import { CHAIN_VIEW_ELEMENTS } from './answer-view';
import { coordinate, id, ids, point, text } from './fields';
import { defineOperation, type OperationDefinition } from './operation';

export const LAYOUT_MODES = ['place', 'route', 'row', 'column', 'grid', 'space', 'fit'] as const;
export const LAYOUT_DIRECTIONS = ['down', 'right', 'up', 'left'] as const;

const distance = z.int().min(8).max(1000);

const PLACING = {
  direction: z.enum(LAYOUT_DIRECTIONS).optional().describe('All lines run this way, in place of layer bands'),
  spacing: distance.optional().describe('Between boxes; 44 by default'),
};

export const LAYOUT_OPTIONS = {
  mode: z.enum(LAYOUT_MODES).optional(),
  ...PLACING,
  padding: distance.optional(),
  keepSizes: z.boolean().optional(),
  keepBackdrops: z.boolean().optional(),
  elementWidth: distance.optional(),
  elementHeight: distance.optional(),
  columns: z.int().min(1).optional(),
  sortBy: z.string().optional().describe('name, type, layer, lines or property:KEY'),
  groupBy: z.string().optional().describe('type, layer or property:KEY'),
  recursive: z.boolean().optional(),
};
const layoutOptions = z.strictObject(LAYOUT_OPTIONS);
export type LayoutOptions = z.output<typeof layoutOptions>;

export const LAYOUT_SCOPE = {
  elementIds: ids.optional().describe('Only these figures or lines; the rest stay'),
  containerId: id.optional().describe('Only what this figure holds'),
  addIds: ids.optional().describe('Elements to add, connect and place; the rest stay'),
};

export const VIEW_QUESTION = {
  name: text,
  elementIds: ids.optional(),
  focusId: id.optional(),
  depth: z.int().min(1).max(50).optional().describe('Hops from the focus; 1 by default'),
  follow: z.enum(['outgoing', 'incoming', 'both']).optional(),
  relationshipTypes: z.array(z.string()).optional(),
  viewpoint: z.string().optional().describe('Shows only its types'),
  folderId: id.optional(),
};

/** GLSP's standard operation. An empty selection means the whole view. */
export const Layout = {
  kind: 'layout',
  params: z.object({ elementIds: ids.optional(), args: layoutOptions.extend(LAYOUT_SCOPE).optional() }),
} satisfies OperationDefinition;

export const LayoutView = defineOperation(
  'layout-view',
  'Lays a view out, as the layout tool does. Put it last in the call that builds the view.',
  { viewId: id, ...LAYOUT_SCOPE, ...LAYOUT_OPTIONS },
);

export const GenerateView = defineOperation(
  'generate-view',
  'Creates a view of some elements, or of what lies round a focus, with their relationships, and lays it out.',
  {
    ...VIEW_QUESTION,
    evidenceId: id.optional().describe('Shows the rows of that answer of query-run, with their own relationships'),
    maxElements: z.int().min(1).optional().describe(`Of that answer; ${CHAIN_VIEW_ELEMENTS} for one with chains`),
    relationshipIds: ids.optional().describe('Draws only these'),
    markedIds: ids.optional().describe('Elements to set off with a red border and a bold name'),
    note: text.optional().describe('Put below the figures'),
    ...PLACING,
  },
);

/** What a layout decided. Boxes are relative to the parents that they had then, and bends are in view coordinates. */
export const layoutPlan = z.object({
  /** Of a view that the same operation made: all that it showed, which is all that it may show when run again. */
  figures: z.array(id).optional(),
  boxes: z.array(
    point.extend({
      id,
      width: coordinate.min(0),
      height: coordinate.min(0),
      titleOnTop: z.boolean().optional(),
      parent: id.optional(),
    }),
  ),
  routes: z.array(
    z.object({ id, bends: z.array(point), labelPosition: z.enum(['source', 'middle', 'target']).optional() }),
  ),
  /** The backdrops that share figures, which were tidied and not rearranged. */
  crossed: z.array(id).optional(),
  /** The figures that lay on a backdrop, which was not to be kept. */
  parted: z.array(id).optional(),
  /** The figures that touched a backdrop, and were moved off it. */
  strays: z.array(id).optional(),
  /** The added elements that went into a group of their own accord, and where they started in it. */
  homes: z.array(point.extend({ elementId: id, parentViewObjectId: id })).optional(),
});
export type LayoutPlan = z.output<typeof layoutPlan>;
