import { DEFAULT_FONT, styleOf, type DrawnRecord, type StyleChange } from '@archloom/core/model';
import { defaultFill, fontOf, validColour, type ConnectionLook, type FigureLook } from '@archloom/core/scene';
import type { CellStyle } from './cells';

/** The fields and features that a cell's style holds. */
export const STYLE_FIELDS = 'fillColor alpha lineColor lineWidth font fontColor textAlignment'.split(' ');
export const STYLE_FEATURES = ['deriveElementLineColor'];

const PIXELS_A_POINT = 4 / 3;
const ALIGNMENTS = ['left', 'center', 'right'] as const;
const POSITIONS = { top: 'top', center: 'middle', bottom: 'bottom' } as const;

/** Also takes `#abc`, and the light half of `light-dark(...)`. */
export function colourOf(text = ''): string | undefined {
  const digits = /#([\da-f]{6}|[\da-f]{3})\b/i.exec(text)?.[1] ?? '';
  return validColour(`#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`);
}

function within(text: string | undefined, low: number, high: number): number | undefined {
  return text && Number(text) >= low ? Math.min(Number(text), high) : undefined;
}

/** What the cell's style states. `type` is the type of the concept shown, or else the record's own. */
export function styleFrom(style: CellStyle, kind: DrawnRecord['kind'], type: string): StyleChange {
  const pixels = within(style.get('fontSize'), 2, 400);
  const width = within(style.get('strokeWidth'), 0, 3);
  const common: StyleChange = {
    lineColor: colourOf(style.get('strokeColor')),
    lineWidth: width === undefined ? undefined : Math.max(Math.round(width), 1),
    fontColor: colourOf(style.get('fontColor')),
    fontName: style.get('fontFamily')?.replace(/[|,].*/, '') || undefined,
    fontSize: pixels && Math.round((pixels / PIXELS_A_POINT) * 4) / 4,
    fontStyle: ([undefined, 'bold', 'italic', 'bold-italic'] as const)[Number(style.get('fontStyle')) & 3],
  };
  if (kind === 'connection' || type === 'Junction') return kind === 'connection' ? common : {};
  const isBare = (name: string): boolean => (style.get(name) ?? (style.has('text') ? 'none' : '')) === 'none';
  const percent = within(style.get('fillOpacity') ?? style.get('opacity'), 0, 100);
  const fill = colourOf(style.get('fillColor'));
  const position = style.get('verticalAlign') ?? (style.has('swimlane') || type === 'Group' ? 'top' : 'middle');
  return {
    ...common,
    fillColor: fill === defaultFill(type) ? undefined : (fill ?? (type === 'Group' ? '#ffffff' : undefined)),
    opacity: isBare('fillColor') ? (type === 'Grouping' ? undefined : 0) : percent && Math.round((percent * 255) / 100),
    deriveLineColor: common.lineColor === undefined ? undefined : false,
    outlineOpacity: isBare('strokeColor') && type !== 'Note' ? 0 : undefined,
    textAlignment: ALIGNMENTS.find((name) => name === (style.get('align') ?? (style.has('text') ? 'left' : 'center'))),
    verticalTextAlignment: position === 'top' ? 'top' : position === 'bottom' ? 'bottom' : 'center',
    borderType:
      type !== 'Note' || style.get('shape') === 'note' ? undefined : isBare('strokeColor') ? 'none' : 'rectangle',
    figureType: type === 'Group' && style.get('shape') !== 'folder' ? 'rectangular' : undefined,
  };
}

/** The part of a style that follows from how the record looks. */
export function styleText(record: DrawnRecord, look: FigureLook & ConnectionLook): string {
  const font = fontOf(look);
  const { fontName, lineColor } = styleOf(record, look.type);
  const isFigure = record.kind === 'figure';
  const isOpenJunction = look.type === 'Junction' && look.alternate;
  const fill = isOpenJunction
    ? '#ffffff'
    : (look.fillColor ?? (look.type === 'Grouping' ? 'none' : defaultFill(look.type)));
  const values = {
    fillColor: isFigure ? (look.opacity === 0 ? 'none' : fill) : undefined,
    fillOpacity: look.opacity ? Math.max(Math.round((look.opacity * 100) / 255), 1) : undefined,
    strokeColor: look.borderType === 'none' || look.outlineOpacity === 0 ? 'none' : validColour(lineColor),
    strokeWidth: look.lineWidth,
    fontColor: look.fontColor,
    fontFamily: fontName && fontName !== DEFAULT_FONT.name ? `${fontName.replace(/[;=]/g, ' ')}, Helvetica` : undefined,
    fontSize: font.points === DEFAULT_FONT.points ? undefined : Number((font.points * PIXELS_A_POINT).toFixed(2)),
    fontStyle: Number(font.bold) + 2 * Number(font.italic) || undefined,
    align: isFigure ? look.textAlignment : undefined,
    verticalAlign: isFigure ? POSITIONS[look.verticalTextAlignment ?? 'top'] : undefined,
  };
  return Object.entries(values)
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}=${value}`))
    .join(';');
}
