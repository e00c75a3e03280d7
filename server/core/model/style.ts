import { DEFAULT_FONT, formatFont, parseFont, type Font } from './font';
import { fieldOf } from './patch';
import { compact, featureOf, featuresWith, type DrawnRecord } from './records';

/** The appearance of figures and connections by name, over the numbers and features that Archi stores. */

export const STYLE_CHOICES = {
  textAlignment: { left: 1, center: 2, right: 4 },
  verticalTextAlignment: { top: 0, center: 1, bottom: 2 },
  labelPosition: { source: 0, middle: 1, target: 2 },
  lineStyle: { solid: 0, dashed: 1, dotted: 2, none: 3 },
  gradient: { none: -1, top: 0, left: 1, right: 2, bottom: 3 },
  showIcon: { 'if-no-image': 0, always: 1, never: 2 },
  borderType: { dogear: 0, rectangle: 1, none: 2 },
  imagePosition: {
    'top-left': 0,
    'top-center': 1,
    'top-right': 2,
    'middle-left': 3,
    'middle-center': 4,
    'middle-right': 5,
    'bottom-left': 6,
    'bottom-center': 7,
    'bottom-right': 8,
    fill: 9,
  },
  fontStyle: { normal: 0, bold: 1, italic: 2, 'bold-italic': 3 },
  // Bits of one number, on a line that shows no relationship. Of two that are set, the first counts.
  dash: { dashed: 2, dotted: 4 },
  sourceHead: { filled: 8, open: 128, hollow: 32 },
  targetHead: { filled: 1, open: 64, hollow: 16 },
} as const;

type Choice<K extends keyof typeof STYLE_CHOICES> = keyof (typeof STYLE_CHOICES)[K];

/** An absent field has its default. */
export interface Style {
  readonly fillColor?: string;
  readonly lineColor?: string;
  readonly fontColor?: string;
  readonly borderColor?: string;
  readonly iconColor?: string;
  /** 0 to 255. */
  readonly opacity?: number;
  readonly outlineOpacity?: number;
  readonly lineWidth?: number;
  readonly lineStyle?: Choice<'lineStyle'>;
  /** Whether the outline is a darker shade of the fill; by default it is. */
  readonly deriveLineColor?: boolean;
  readonly gradient?: Choice<'gradient'>;
  /** An element is a box or its alternate shape; a group or grouping can be tabbed. */
  readonly figureType?: 'rectangular' | 'alternate' | 'tabbed';
  readonly borderType?: Choice<'borderType'>;
  readonly textAlignment?: Choice<'textAlignment'>;
  readonly verticalTextAlignment?: Choice<'verticalTextAlignment'>;
  readonly fontName?: string;
  readonly fontSize?: number;
  readonly fontStyle?: Choice<'fontStyle'>;
  readonly labelExpression?: string;
  readonly imagePath?: string;
  readonly imagePosition?: Choice<'imagePosition'>;
  readonly showIcon?: Choice<'showIcon'>;
  readonly showLabel?: boolean;
  readonly labelPosition?: Choice<'labelPosition'>;
  readonly dash?: Choice<'dash'>;
  readonly sourceHead?: Choice<'sourceHead'>;
  readonly targetHead?: Choice<'targetHead'>;
}

/** Null puts a field back to its default. */
export type StyleChange = { readonly [K in keyof Style]?: Style[K] | null };

type Stored = string | number | undefined;

/** One field of a style. `type` is the type of the concept shown, or else the record's own. */
interface Setting<T> {
  read(record: DrawnRecord, type: string): T | undefined;
  write(record: DrawnRecord, value: T | undefined, type: string): DrawnRecord;
}

/** A stored value equal to `usual` is left out, as Archi leaves it out. */
const field = <T extends Stored>(name: string, usual?: T): Setting<T> => ({
  read: (record) => fieldOf(record, name) as T | undefined,
  write: (record, value) => ({ ...record, [name]: value === usual ? undefined : value }),
});

const feature = (name: string, usual?: string): Setting<string> => ({
  read: (record) => featureOf(record, name),
  write: (record, value) => ({ ...record, features: featuresWith(record, name, value === usual ? undefined : value) }),
});

const mapped = <S, T>(
  stored: Setting<S>,
  decode: (value: S) => T | undefined,
  encode: (value: T) => S,
): Setting<T> => ({
  read(record, type) {
    const value = stored.read(record, type);
    return value === undefined ? undefined : decode(value);
  },
  write: (record, value, type) => stored.write(record, value === undefined ? undefined : encode(value), type),
});

const numberFeature = (name: string, usual?: number): Setting<number> =>
  mapped(feature(name, usual?.toString()), Number, String);
const flag = (name: string): Setting<boolean> => mapped(feature(name, 'true'), (value) => value !== 'false', String);

const choice = <T extends string>(stored: Setting<number>, choices: Readonly<Record<T, number>>): Setting<T> =>
  mapped(
    stored,
    (value) => (Object.keys(choices) as T[]).find((name) => choices[name] === value),
    (name) => choices[name],
  );

function lineBits<T extends string>(choices: Readonly<Record<T, number>>): Setting<T> {
  const [stored, names] = [field<number>('lineType', 0), Object.keys(choices) as T[]];
  return {
    read: (record, type) => names.find((name) => (stored.read(record, type) ?? 0) & choices[name]),
    write(record, value, type) {
      const others = names.reduce((bits, name) => bits & ~choices[name], stored.read(record, type) ?? 0);
      return stored.write(record, others | (value ? choices[value] : 0), type);
    },
  };
}

const fontPart = <T>(read: (font: Font) => T, fields: (value: T) => Partial<Font>): Setting<T> => ({
  read: (record) => (record.font === undefined ? undefined : read(parseFont(record.font))),
  write(record, value) {
    const font = formatFont({ ...parseFont(record.font), ...fields(value ?? read(DEFAULT_FONT)) });
    if (font === formatFont(DEFAULT_FONT)) return { ...record, font: undefined };
    return font === formatFont(parseFont(record.font)) ? record : { ...record, font };
  },
});

const GROUP_SHAPE = choice(field<number>('borderType', 0), { tabbed: 0, alternate: 0, rectangular: 1 });
const GROUPING_SHAPE = choice(field<number>('figureType', 0), { rectangular: 0, tabbed: 1, alternate: 1 });
const ELEMENT_SHAPE = choice(field<number>('figureType', 0), { rectangular: 0, alternate: 1, tabbed: 1 });
const shapeOf = (type: string): typeof ELEMENT_SHAPE =>
  type === 'Group' ? GROUP_SHAPE : type === 'Grouping' ? GROUPING_SHAPE : ELEMENT_SHAPE;

const SETTINGS: { readonly [K in keyof Style]-?: Setting<NonNullable<Style[K]>> } = {
  fillColor: field('fillColor'),
  lineColor: field('lineColor'),
  fontColor: field('fontColor'),
  borderColor: field('borderColor'),
  iconColor: feature('iconColor'),
  opacity: field<number>('alpha', 255),
  outlineOpacity: numberFeature('lineAlpha', 255),
  lineWidth: field<number>('lineWidth', 1),
  lineStyle: choice(numberFeature('lineStyle'), STYLE_CHOICES.lineStyle),
  deriveLineColor: flag('deriveElementLineColor'),
  gradient: choice(numberFeature('gradient', -1), STYLE_CHOICES.gradient),
  figureType: {
    read: (record, type) => shapeOf(type).read(record, type),
    write: (record, value, type) => shapeOf(type).write(record, value, type),
  },
  borderType: choice(field<number>('borderType', 0), STYLE_CHOICES.borderType),
  textAlignment: choice(field<number>('textAlignment', 2), STYLE_CHOICES.textAlignment),
  verticalTextAlignment: choice(field<number>('textPosition', 0), STYLE_CHOICES.verticalTextAlignment),
  fontName: fontPart(
    ({ name }) => name,
    (name) => ({ name }),
  ),
  fontSize: fontPart(
    ({ points }) => points,
    (points) => ({ points }),
  ),
  fontStyle: choice(
    fontPart(
      ({ bold, italic }) => Number(bold) + 2 * Number(italic),
      (bits) => ({ bold: (bits & 1) !== 0, italic: (bits & 2) !== 0 }),
    ),
    STYLE_CHOICES.fontStyle,
  ),
  labelExpression: feature('labelExpression', ''),
  imagePath: {
    read: (record) => (record.kind === 'figure' ? record.imagePath : undefined),
    // An element's figure shows its specialization's image unless told to use its own.
    write: (record, imagePath) => ({
      ...record,
      imagePath,
      features: record.concept ? featuresWith(record, 'imageSource', imagePath && '1') : record.features,
    }),
  },
  imagePosition: choice(field<number>('imagePosition', 2), STYLE_CHOICES.imagePosition),
  showIcon: choice(numberFeature('iconVisible', 0), STYLE_CHOICES.showIcon),
  showLabel: flag('nameVisible'),
  labelPosition: choice(field<number>('textPosition', 1), STYLE_CHOICES.labelPosition),
  dash: lineBits(STYLE_CHOICES.dash),
  sourceHead: lineBits(STYLE_CHOICES.sourceHead),
  targetHead: lineBits(STYLE_CHOICES.targetHead),
};

export const STYLE_FIELDS = Object.keys(SETTINGS) as readonly (keyof Style)[];

const ON_ANYTHING: readonly (keyof Style)[] = [
  'lineColor',
  'lineWidth',
  'fontColor',
  'fontName',
  'fontSize',
  'fontStyle',
  'textAlignment',
  'labelExpression',
];

/** Archi refuses a file that gives a figure an attribute that its type lacks. */
export function styleApplies(record: DrawnRecord, name: keyof Style): boolean {
  if (ON_ANYTHING.includes(name)) return true;
  if (name === 'showLabel' || name === 'labelPosition') return record.kind === 'connection';
  if (name === 'dash' || name === 'sourceHead' || name === 'targetHead')
    return record.kind === 'connection' && record.concept === undefined;
  if (record.kind === 'connection') return false;
  const [isImage, isActor] = [record.type.endsWith('Image'), record.type === 'SketchModelActor'];
  switch (name) {
    case 'figureType':
      return record.type === 'DiagramObject' || record.type === 'Group';
    case 'borderType':
      return record.type === 'Note';
    case 'borderColor':
      return isImage || record.type.startsWith('Canvas');
    case 'imagePath':
      return !isActor;
    case 'imagePosition':
    case 'verticalTextAlignment':
      return !isImage && !isActor;
    default:
      return true;
  }
}

/** The fields that the record sets. */
export function styleOf(record: DrawnRecord, type: string): Style {
  const style: Record<string, unknown> = {};
  for (const name of STYLE_FIELDS) {
    const value = styleApplies(record, name) ? SETTINGS[name].read(record, type) : undefined;
    if (value !== undefined) style[name] = value;
  }
  return style;
}

/** The caller checks `styleApplies`. */
export function withStyle<R extends DrawnRecord>(record: R, type: string, change: StyleChange): R {
  let styled: DrawnRecord = record;
  // A figure's line colour shows only while its outline is not derived from its fill.
  const colours = record.kind === 'figure' && change.lineColor !== undefined && change.deriveLineColor === undefined;
  const full = colours ? { ...change, deriveLineColor: change.lineColor === null } : change;
  for (const name of STYLE_FIELDS) {
    const setting: Setting<unknown> = SETTINGS[name];
    if (full[name] !== undefined) styled = setting.write(styled, full[name] ?? undefined, type);
  }
  return compact(styled as R);
}
