import { addTo } from '@archloom/core/basics';
import { LIMITS, quote, Refusal, type Box, type Point } from '@archloom/core/model';
import { fromBase64 } from '@exodus/bytes/base64.js';
import { Parser } from 'htmlparser2';
import { inFile } from '../content';
import { childOf, childrenOf, parseTree, type XmlTree } from '../xml/xml-tree';
import { damagedContent, inflated } from './inflated';

/** A bare word in a style, such as `ellipse` or `text`, has the value ''. */
export type CellStyle = ReadonlyMap<string, string>;

export interface Cell {
  readonly id: string;
  readonly parent?: string;
  readonly kind: 'vertex' | 'edge' | 'layer';
  /** Plain text. */
  readonly label: string;
  readonly style: CellStyle;
  /** What draw.io shows under "Edit Data". */
  readonly data: Readonly<Record<string, string>>;
  readonly source?: string;
  readonly target?: string;
  readonly hidden: boolean;
  /** A container that is folded up. Its `box` has the size that it has when open. */
  readonly collapsed: boolean;
  /** Relative to the parent; with `relative`, x and y are fractions of the parent's size. */
  readonly box: Box;
  readonly relative: boolean;
  readonly waypoints: readonly Point[];
  /** `sourcePoint`, `targetPoint` and `offset`. */
  readonly points: ReadonlyMap<string | undefined, Point>;
}

export interface Page {
  readonly id?: string;
  readonly name: string;
  readonly cells: readonly Cell[];
}

const BLOCKS = /^(div|p|li|tr|h\d|hr|table|ul|ol|blockquote|pre)$/;

/** The text that a label in HTML shows. */
function htmlText(html: string): string {
  if (!/[<&]/.test(html)) return html;
  let text = '';
  let inCode = false;
  const endLine = (tag: string): void => void (text += BLOCKS.test(tag) && /[^\n]$/.test(text.slice(-1)) ? '\n' : '');
  new Parser({
    onopentag(tag) {
      inCode = tag === 'style' || tag === 'script';
      if (tag === 'br') text += '\n';
      else if (tag === 'td') text += ' ';
      else endLine(tag);
    },
    onclosetag(tag) {
      inCode = false;
      endLine(tag);
    },
    ontext: (part) => void (text += inCode ? '' : part),
  }).end(html);
  return text.replaceAll('\u00a0', ' ');
}

export function parseStyle(text = ''): CellStyle {
  const pairs = text.split(';').map((part) => /^([^=]*)=?([^]*)$/.exec(part.trim())!);
  return new Map(pairs.map(([, name, value]) => [name!, value!]));
}

function numberOf(node: XmlTree | undefined, name: string): number {
  const value = Number(node?.attributes[name] ?? 0);
  return Math.abs(value) <= LIMITS.coordinate ? value : 0;
}

const pointOf = (node: XmlTree | undefined): Point => ({ x: numberOf(node, 'x'), y: numberOf(node, 'y') });

function cellOf(node: XmlTree): Cell {
  const inner = node.name === 'mxCell' ? node : (childOf(node, 'mxCell') ?? node);
  const {
    id = '',
    label,
    placeholders,
    ...data
  } = node === inner ? { id: node.attributes.id, label: undefined, placeholders: undefined } : node.attributes;
  const { value, parent, source, target, vertex, edge, visible, collapsed } = inner.attributes;
  const style = parseStyle(inner.attributes.style);
  const values = new Map<string, string | undefined>(placeholders === '1' ? Object.entries(data) : []);
  const written = (label ?? value ?? '').replace(/%([^%\s]+)%/g, (whole, name: string) => values.get(name) ?? whole);
  const geometry = childOf(inner, 'mxGeometry');
  const sized = (collapsed === '1' ? childOf(geometry, 'mxRectangle') : undefined) ?? geometry;
  return {
    id,
    parent,
    kind: edge === '1' ? 'edge' : vertex === '1' ? 'vertex' : 'layer',
    label: (style.get('html') === '1' ? htmlText(written) : written).trim(),
    style,
    data,
    source,
    target,
    // We hide the lines that nesting stands for, and those are to be read.
    hidden: visible === '0' && !(edge === '1' && 'archloom' in data),
    collapsed: collapsed === '1',
    box: { ...pointOf(geometry), width: numberOf(sized, 'width'), height: numberOf(sized, 'height') },
    relative: geometry?.attributes.relative === '1',
    waypoints: childrenOf(geometry, 'Array', 'mxPoint').map(pointOf),
    points: new Map(childrenOf(geometry, 'mxPoint').map((point) => [point.attributes.as, pointOf(point)])),
  };
}

/** A hidden layer or shape, with all that draw.io hides with it: its contents, and the lines that end on those. */
export function hiddenCells(cells: readonly Cell[]): Set<Cell> {
  const dependents = new Map<string, Cell[]>();
  for (const cell of cells)
    for (const id of [cell.parent, cell.source, cell.target]) if (id) addTo(dependents, id, cell);
  const hidden = new Set(cells.filter((cell) => cell.hidden));
  for (const { id } of hidden) {
    for (const cell of dependents.get(id) ?? []) hidden.add(cell);
    dependents.delete(id);
  }
  return hidden;
}

/** A compressed page is URI-encoded XML, deflated and in base64. */
function unpacked(packed: string, budget: { bytes: number }): string {
  try {
    const text = inflated(fromBase64(packed.replace(/\s/g, '')), budget);
    return text.startsWith('<') ? text : decodeURIComponent(text);
  } catch (error) {
    throw error instanceof Refusal ? error : damagedContent();
  }
}

export function pagesOf(xml: string): Page[] {
  const root = parseTree(xml);
  const cellsOf = (graph: XmlTree | undefined): Cell[] => childOf(graph, 'root')?.children.map(cellOf) ?? [];
  if (root.name === 'mxGraphModel') return [{ name: 'Page-1', cells: cellsOf(root) }];
  const budget = { bytes: LIMITS.fileBytes };
  return childrenOf(root, 'diagram').map((diagram, at) => {
    const { id, name = `Page-${at + 1}` } = diagram.attributes;
    const packed = diagram.text.trim();
    const graph = packed
      ? inFile(`Page ${quote(name)}`, () => parseTree(unpacked(packed, budget)))
      : childOf(diagram, 'mxGraphModel');
    return { id, name, cells: cellsOf(graph) };
  });
}
