import { DEFAULT_FONT, parseFont, styleOf, withStyle, type DrawnRecord, type StyleChange } from '@archloom/core/model';
import { clamp, defaultFill, validColour } from '@archloom/core/scene';
import { childOf, element, xmlSafe, type XmlDraft, type XmlTree } from '../xml/xml-tree';

/** The fields and features that `<style>` holds. */
export const STYLE_FIELDS = ['fillColor', 'alpha', 'lineColor', 'lineWidth', 'font', 'fontColor'];
export const STYLE_FEATURES = ['lineAlpha', 'deriveElementLineColor'];

const DEFAULT_OUTLINE = '#5c5c5c';
const CHANNELS = ['r', 'g', 'b'];

const positive = (text: string | undefined): number | undefined =>
  Number(text) > 0 && Number.isFinite(Number(text)) ? Number(text) : undefined;

function colourOf(node: XmlTree | undefined): string | undefined {
  const channel = (name: string): number => Math.min(Math.round(positive(node?.attributes[name]) ?? 0), 255);
  return node && `#${CHANNELS.map((name) => channel(name).toString(16).padStart(2, '0')).join('')}`;
}

function opacityOf(node: XmlTree | undefined): number | undefined {
  const percent = node?.attributes.a;
  return percent === undefined ? undefined : Math.round((Math.min(positive(percent) ?? 0, 100) * 255) / 100);
}

export function withStyleOf<R extends DrawnRecord>(node: XmlTree, record: R, type: string): R {
  const style = childOf(node, 'style');
  if (!style) return record;
  const [fill, line, font] = ['fillColor', 'lineColor', 'font'].map((name) => childOf(style, name));
  const [bold, italic] = ['bold', 'italic'].map((word) => font?.attributes.style?.includes(word));
  const lineWidth = positive(style.attributes.lineWidth);
  const common: StyleChange = {
    lineColor: colourOf(line),
    lineWidth: lineWidth && Math.ceil(lineWidth),
    fontColor: colourOf(childOf(font, 'color')),
    fontName: font?.attributes.name?.replaceAll('|', ' ') || undefined,
    fontSize: positive(font?.attributes.size),
    fontStyle: bold ? (italic ? 'bold-italic' : 'bold') : italic ? 'italic' : undefined,
  };
  if (record.kind === 'connection') return withStyle(record, type, common);
  return withStyle(record, type, {
    ...common,
    // Archi draws all of a junction in its fill, so the white of an or-junction's inside would hide it.
    fillColor: type === 'Junction' && colourOf(fill) === '#ffffff' ? undefined : colourOf(fill),
    opacity: opacityOf(fill),
    outlineOpacity: opacityOf(line),
    // Unless told otherwise Archi shades the fill for the outline, and then exports its default colour.
    deriveLineColor: line && colourOf(line) === DEFAULT_OUTLINE,
  });
}

function colourElement(tag: string, colour: string | undefined, opacity?: number): XmlDraft | undefined {
  if (!colour) return undefined;
  const [r, g, b] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  const a = Number.isFinite(opacity) ? Math.round((clamp(opacity!, 0, 255) * 100) / 255) : undefined;
  return element(tag, { r, g, b, a });
}

function fontElement({ font: stored, fontColor }: DrawnRecord): XmlDraft | undefined {
  const colour = colourElement('color', validColour(fontColor));
  const font = parseFont(stored);
  if (font === DEFAULT_FONT) return colour && element('font', {}, [colour]);
  const style = [font.bold && 'bold', font.italic && 'italic'].filter(Boolean).join(' ') || undefined;
  const size = clamp(Math.round(font.points * 2) / 2, 1, 1000);
  return element('font', { name: xmlSafe(font.name), size, style }, [colour]);
}

/** Only what the record states, so that the next tool applies its own defaults to the rest. */
export function styleElement(record: DrawnRecord, type: string): XmlDraft | undefined {
  const { fillColor, lineColor, opacity, outlineOpacity, lineWidth = 1 } = styleOf(record, type);
  const fill = validColour(fillColor) ?? (opacity === undefined ? undefined : defaultFill(type));
  const line = validColour(lineColor) ?? (outlineOpacity === undefined ? undefined : DEFAULT_OUTLINE);
  const parts = [
    colourElement('fillColor', fill, opacity),
    colourElement('lineColor', line, outlineOpacity),
    fontElement(record),
  ];
  const width = lineWidth > 1 ? lineWidth : undefined;
  return (width ?? parts.some(Boolean)) ? element('style', { lineWidth: width }, parts) : undefined;
}
