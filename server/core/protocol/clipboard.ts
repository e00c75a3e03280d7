import { z } from 'zod';
import { coordinate, id, text } from './fields';

/** Copied figures with everything they need, so that they can be pasted into any model. */

export const CLIPBOARD_TYPE = 'application/json';

const optionalText = <K extends string>(...names: K[]): Record<K, z.ZodOptional<typeof text>> =>
  optionalFields(names, text);
const optionalIntegers = <K extends string>(...names: K[]): Record<K, z.ZodOptional<typeof integer>> =>
  optionalFields(names, integer);

function optionalFields<K extends string, S extends z.ZodType>(names: K[], schema: S): Record<K, z.ZodOptional<S>> {
  return Object.fromEntries(names.map((name) => [name, schema.optional()])) as Record<K, z.ZodOptional<S>>;
}

const integer = coordinate.int();
const type = z.string().regex(/^\w+$/);

const base = z.object({
  id: text.min(1),
  order: z.number(),
  ...optionalText('parent', 'name', 'documentation'),
  properties: z.array(z.object(optionalText('key', 'value'))).optional(),
  features: z.array(z.object(optionalText('name', 'value'))).optional(),
});
const concept = base.extend({ type, profiles: z.array(id).optional() });
const drawn = base.extend({
  type,
  view: id,
  ...optionalText('concept', 'font', 'fontColor', 'lineColor'),
  ...optionalIntegers('lineWidth', 'textAlignment', 'textPosition'),
  locked: z.boolean().optional(),
});

const copiedRecord = z.discriminatedUnion('kind', [
  concept.extend({ kind: z.literal('element'), ...optionalText('junctionType') }),
  concept.extend({
    kind: z.literal('relationship'),
    ...optionalText('source', 'target', 'strength'),
    ...optionalIntegers('accessType'),
    directed: z.boolean().optional(),
  }),
  drawn.extend({
    kind: z.literal('figure'),
    bounds: z.object(optionalIntegers('x', 'y', 'width', 'height')).optional(),
    ...optionalText(
      'referencedView',
      'content',
      'notes',
      'fillColor',
      'borderColor',
      'imagePath',
      'hintTitle',
      'hintContent',
    ),
    ...optionalIntegers('alpha', 'figureType', 'borderType', 'imagePosition'),
  }),
  drawn.extend({
    kind: z.literal('connection'),
    ...optionalText('source', 'target'),
    ...optionalIntegers('lineType'),
    bendpoints: z.array(z.object(optionalIntegers('startX', 'startY', 'endX', 'endY'))).optional(),
  }),
  base.extend({
    kind: z.literal('profile'),
    ...optionalText('conceptType', 'imagePath'),
    specialization: z.boolean().optional(),
  }),
  base.extend({ kind: z.literal('image'), id: text.regex(/^images\/[^/\\]+$/), base64: z.base64() }),
]);

export const clipboardSchema = z.object({
  format: z.literal('archloom-clipboard'),
  version: z.literal(1),
  /** Of the model that they come from. Without it, their ids are taken as they stand. */
  root: z.object({ id: text, name: text.optional() }).optional(),
  /** The outermost figures have view coordinates. */
  records: z.array(copiedRecord),
});
export type Clipboard = z.output<typeof clipboardSchema>;
