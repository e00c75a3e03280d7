import { ACCESS_TYPES } from '../language';
import {
  compact,
  DEFAULT_FONT,
  featureOf,
  labelOf,
  parseFont,
  profileOf,
  shownType,
  styleOf,
  type ConnectionRecord,
  type DrawnRecord,
  type FigureRecord,
  type Font,
  type Model,
  type Point,
  type Size,
  type Style,
} from '../model';
import { clamp } from './anchors';
import { BLACK, defaultFill, validColour } from './colours';
import { fanOf, isSquare, type Fan } from './fans';
import { evaluateLabel } from './label-expression';
import { legendLook, type LegendLook } from './legend-look';
import { plainLineEnds, type LineEnds } from './line-notation';
import { lineHeight } from './text-metrics';
import { typefaceOf } from './typefaces';

/** A look is all that drawing needs besides geometry. It is JSON-safe, and leaves out whatever has its default. */
interface Look {
  /** The type of the concept shown, or else the record's own. */
  readonly type: string;
  readonly text?: string;
  readonly font?: Partial<Font>;
  readonly fontColor?: string;
  readonly lineColor?: string;
  readonly lineWidth?: number;
  readonly textAlignment?: Style['textAlignment'];
}

export interface ImageLook extends Size {
  readonly id: string;
}

export interface FigureLook
  extends
    Look,
    Pick<
      Style,
      | 'fillColor'
      | 'iconColor'
      | 'opacity'
      | 'outlineOpacity'
      | 'lineStyle'
      | 'gradient'
      | 'borderType'
      | 'verticalTextAlignment'
      | 'imagePosition'
    > {
  /** An element's second figure, an or-junction, or a group without its tab. */
  readonly alternate?: true;
  readonly noIcon?: true;
  readonly image?: ImageLook;
  readonly legend?: LegendLook;
  /** The height above the figures nested in it, where that is too little for a label of three lines. */
  readonly headroom?: number;
}

/** `dash`, `start` and `end` are set where they differ from the type's own. */
export interface ConnectionLook extends Look, Fan, Partial<LineEnds>, Pick<Style, 'labelPosition'> {
  /** The side of the line's middle on which the label stands: -1, 0 or 1 across and down. */
  readonly labelSide?: Point;
}

const unless = <T>(value: T | undefined, usual: T): T | undefined => (value === usual ? undefined : value);

const within = (value: number | undefined, low: number, high: number): number | undefined =>
  value === undefined || Number.isNaN(value) ? undefined : clamp(value, low, high);

/** Several times faster than spreading, which gives each look a hidden class of its own. */
const extended = <T extends object>(look: Look, more: T): Look & T => compact(Object.assign(look, more));

export function fontOf({ font }: Look): Font {
  return font ? { ...DEFAULT_FONT, ...font } : DEFAULT_FONT;
}

function fontLook(stored: string | undefined): Partial<Font> | undefined {
  if (stored === undefined) return undefined;
  const font = parseFont(stored);
  // On a Mac a point is one pixel, so the 12 points saved there are the 9 of other systems.
  const points = clamp(font.points * (/\|(COCOA|CARBON)\|/.test(stored) ? 0.75 : 1), 1, 500);
  const changes = compact({
    name: unless(typefaceOf(font).family, 'Arimo'),
    points: unless(points, DEFAULT_FONT.points),
    bold: font.bold || undefined,
    italic: font.italic || undefined,
  });
  return Object.keys(changes).length > 0 ? changes : undefined;
}

function commonLook(model: Model, record: DrawnRecord, type: string, style: Style): Look {
  const { labelExpression } = style;
  return {
    type,
    text: unless(labelExpression ? evaluateLabel(model, record, labelExpression) : labelOf(model, record), ''),
    font: fontLook(record.font),
    fontColor: unless(validColour(style.fontColor), BLACK),
    lineWidth: unless(within(style.lineWidth, 1, 10), 1),
    textAlignment: unless(style.textAlignment, 'center'),
  };
}

/** An element shows its specialization's image, unless its figure is set to show its own. */
function imageLook(model: Model, figure: FigureRecord): ImageLook | undefined {
  const element = featureOf(figure, 'imageSource') === '1' ? undefined : model.find(figure.concept, 'element');
  const owner = element ? profileOf(model, element) : figure;
  const image = model.find(owner?.imagePath, 'image');
  return image?.width && image.height ? { id: image.id, width: image.width, height: image.height } : undefined;
}

function headroomOf(model: Model, figure: FigureRecord, look: Look): number | undefined {
  if (!look.text || model.count('parent', figure.id) === 0) return undefined;
  let top = Infinity;
  for (const id of model.ids('parent', figure.id)) {
    const child = model.find(id, 'figure');
    if (child) top = Math.min(top, child.bounds?.y ?? 0);
  }
  const line = lineHeight(fontOf(look));
  // With no room for even one line, the author has put the label beside or behind the figures.
  return top >= line && top < 3.5 * line ? top : undefined;
}

export function figureLook(model: Model, figure: FigureRecord): FigureLook {
  const type = shownType(model, figure);
  const style = styleOf(figure, type);
  const image = imageLook(model, figure);
  const alternate =
    type === 'Junction'
      ? model.find(figure.concept, 'element')?.junctionType === 'or'
      : (type === 'Group' ? figure.borderType : figure.figureType) === 1;
  // Images and canvas figures have a border only when they are given its colour.
  const bordered = type.endsWith('Image') || type.startsWith('Canvas');
  const lineColor = validColour(
    bordered ? style.borderColor : style.deriveLineColor === false ? (style.lineColor ?? '#5c5c5c') : undefined,
  );
  const look = commonLook(model, figure, type, style);
  return extended(look, {
    alternate: alternate || undefined,
    fillColor: unless(validColour(style.fillColor), defaultFill(type)),
    lineColor,
    iconColor: validColour(style.iconColor),
    opacity: unless(within(style.opacity, 0, 255), 255),
    outlineOpacity: unless(within(style.outlineOpacity, 0, 255), 255),
    lineStyle: bordered && !lineColor ? 'none' : style.lineStyle,
    gradient: unless(style.gradient, 'none'),
    borderType: unless(style.borderType, 'dogear'),
    verticalTextAlignment: unless(style.verticalTextAlignment, 'top'),
    noIcon: style.showIcon === 'never' || (image && style.showIcon !== 'always') || undefined,
    legend: legendLook(model, figure),
    headroom: headroomOf(model, figure, look),
    image,
    imagePosition: image && unless(style.imagePosition, 'top-right'),
  });
}

const ACCESS_ENDS: Readonly<Record<(typeof ACCESS_TYPES)[number], Partial<LineEnds>>> = {
  write: {},
  read: { start: 'small-open', end: 'none' },
  access: { end: 'none' },
  readwrite: { start: 'small-open' },
};

function endsLook(model: Model, connection: ConnectionRecord, style: Style): Partial<LineEnds> {
  const relationship = model.find(connection.concept, 'relationship');
  if (!relationship) return plainLineEnds(style);
  const hidesArrows = (id: string | undefined): boolean => {
    const figure = model.find(id, 'figure');
    return !!figure && featureOf(figure, 'hideJunctionArrows') === 'true';
  };
  return {
    ...(relationship.type === 'AccessRelationship' &&
      ACCESS_ENDS[ACCESS_TYPES[relationship.accessType ?? 0] ?? 'write']),
    ...(relationship.type === 'AssociationRelationship' && relationship.directed && { end: 'half' }),
    ...(hidesArrows(connection.source) && { start: 'none' }),
    ...(hidesArrows(connection.target) && { end: 'none' }),
  };
}

/** Archi's "Label Offset" is a sum of compass points: north 1, south 4, west 8 and east 16. */
function labelSideOf(connection: ConnectionRecord): Point | undefined {
  const compass = Number(featureOf(connection, 'textRelativePosition'));
  const has = (point: number): number => Math.sign(compass & point);
  const [x, y] = [has(16) - has(8), has(4) - has(1)];
  return x || y ? { x, y } : undefined;
}

export function connectionLook(model: Model, connection: ConnectionRecord): ConnectionLook {
  const type = shownType(model, connection);
  const style = styleOf(connection, type);
  const look = commonLook(model, connection, type, style);
  const strength = type === 'InfluenceRelationship' && model.find(connection.concept, 'relationship')?.strength;
  const text = strength && !look.text?.includes(strength) ? `${look.text ?? ''} ${strength}`.trim() : look.text;
  const fan = fanOf(model, connection);
  return extended(look, {
    text: style.showLabel === false ? undefined : text,
    lineColor: unless(validColour(style.lineColor), BLACK),
    labelPosition: unless(style.labelPosition, 'middle'),
    labelSide: labelSideOf(connection),
    fan,
    square: (!!fan && isSquare(model, connection)) || undefined,
    ...endsLook(model, connection, style),
  });
}
