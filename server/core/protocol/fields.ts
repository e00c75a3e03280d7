import { z } from 'zod';
import { ACCESS_TYPES } from '../language';
import { LIMITS, STYLE_CHOICES } from '../model';

/** The fields that operations share. */

// eslint-disable-next-line no-control-regex -- these are the characters that XML cannot hold
const NOT_IN_XML = /[\u0000-\u0008\u000b\u000c\u000e-\u001f\ufffe\uffff\p{Surrogate}]/u;

export const text = z
  .string()
  .max(LIMITS.textLength)
  .refine((value) => !NOT_IN_XML.test(value), 'holds a control character, which a model file cannot store');
export const id = z.string().min(1);
export const ids = z.array(id);
export const coordinate = z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate);
export const extent = z.number().min(1).max(LIMITS.coordinate);
export const point = z.object({ x: coordinate, y: coordinate });
export const size = z.object({ width: extent, height: extent });

const propertyValue = z.union([text, z.number(), z.boolean()]).transform(String);

export const DOCUMENTED = {
  documentation: text.optional(),
  properties: z.record(text, propertyValue.nullable()).optional().describe('Merged by key; null removes a key'),
};

export const UPDATABLE = {
  name: text.optional(),
  ...DOCUMENTED,
  propertyList: z
    .array(z.strictObject({ key: text.optional(), value: text.optional() }))
    .optional()
    .describe('Replaces all properties, in this order'),
};

export const specialization = text.nullable().optional().describe('Created if new; "" clears it');

export const RELATIONSHIP_ATTRIBUTES = {
  accessType: z.enum(ACCESS_TYPES).optional(),
  associationDirected: z.boolean().optional(),
  influenceStrength: text.optional().describe('Such as "+" or "--"'),
};

export const BOX = {
  x: coordinate.optional().describe('Relative to the parent'),
  y: coordinate.optional(),
  width: extent.optional(),
  height: extent.optional(),
  parentViewObjectId: id.optional().describe('The figure to nest in'),
};

const resettable = <T extends z.ZodType>(schema: T): z.ZodOptional<z.ZodNullable<T>> => schema.nullable().optional();

const choice = <T extends string>(
  choices: Readonly<Record<T, number>>,
): z.ZodOptional<z.ZodNullable<z.ZodEnum<{ [K in T]: K }>>> => resettable(z.enum(Object.keys(choices) as T[]));

const colour = resettable(
  z
    .string()
    .regex(/^(#[\da-f]{6})?$/i, 'must be like #RRGGBB, or "" for the default')
    .transform((value) => value.toLowerCase() || null),
);
const opacity = resettable(z.int().min(0).max(255));

export const LINE_STYLE = {
  lineColor: colour,
  lineWidth: resettable(z.int().min(1).max(3)),
  fontColor: colour,
  fontName: resettable(text.regex(/^[^|]{1,100}$/, 'must be the name of a font')),
  fontSize: resettable(z.number().min(1).max(200)),
  fontStyle: choice(STYLE_CHOICES.fontStyle),
  textAlignment: choice(STYLE_CHOICES.textAlignment),
  labelExpression: resettable(text),
};

export const PLAIN_LINE_STYLE = {
  dash: choice(STYLE_CHOICES.dash),
  sourceHead: choice(STYLE_CHOICES.sourceHead),
  targetHead: choice(STYLE_CHOICES.targetHead),
};

export const FIGURE_STYLE = {
  ...LINE_STYLE,
  fillColor: colour,
  borderColor: colour,
  iconColor: colour,
  opacity,
  outlineOpacity: opacity,
  lineStyle: choice(STYLE_CHOICES.lineStyle),
  deriveLineColor: resettable(z.boolean()),
  gradient: choice(STYLE_CHOICES.gradient),
  figureType: resettable(z.enum(['rectangular', 'alternate', 'tabbed'])),
  borderType: choice(STYLE_CHOICES.borderType),
  verticalTextAlignment: choice(STYLE_CHOICES.verticalTextAlignment),
  imagePath: resettable(z.string().transform((value) => value || null)),
  imagePosition: choice(STYLE_CHOICES.imagePosition),
  showIcon: choice(STYLE_CHOICES.showIcon),
};

export const ROUTE = {
  bendpoints: z
    .array(z.strictObject({ startX: coordinate, startY: coordinate, endX: coordinate, endY: coordinate }))
    .optional()
    .describe('Offsets from the centres of both ends'),
  absoluteBendpoints: z.array(point).optional().describe('View coordinates; [] straightens the line'),
  showLabel: resettable(z.boolean()),
  labelPosition: choice(STYLE_CHOICES.labelPosition),
};
