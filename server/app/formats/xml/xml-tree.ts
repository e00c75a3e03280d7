import { atOnce } from '../../turns';
import { parseXml } from './parse-xml';
import { attributeText, escapeText, XmlOutput } from './write-xml';

/** XML without mixed content, as a tree: for formats whose parts refer to each other in any order. */

export interface XmlDraft {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string | number | undefined>>;
  readonly children: readonly XmlDraft[];
  readonly text: string;
}

export interface XmlTree extends XmlDraft {
  /** The tag without its prefix. */
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: XmlTree[];
  /** Empty if there is only white space between child elements. */
  text: string;
  readonly line: number;
}

export const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** The members of a long list, which are handed over one by one as each ends, and are then left out of the tree. */
export interface Streamed {
  readonly parent: string;
  readonly name: string;
  readonly take: (node: XmlTree) => void;
}

export function parseTree(xml: string, streamed?: Streamed): XmlTree {
  const stack: XmlTree[] = [];
  let root: XmlTree | undefined;
  parseXml(xml, {
    open(tag, attributes, line) {
      const node: XmlTree = { tag, name: localName(tag), attributes, children: [], text: '', line };
      stack.at(-1)?.children.push(node);
      stack.push(node);
    },
    close() {
      root = stack.pop()!;
      if (root.children.length > 0 && !/\S/.test(root.text)) root.text = '';
      if (root.name === streamed?.name && stack.at(-1)?.name === streamed.parent)
        streamed.take(stack.at(-1)!.children.pop()!);
    },
    text(text) {
      const node = stack.at(-1);
      if (node) node.text += text;
    },
  });
  return root!;
}

export function childOf(node: XmlTree | undefined, name: string): XmlTree | undefined {
  return node?.children.find((child) => child.name === name);
}

/** The elements at the end of a path of names; `a|b` in a step takes either. */
export function childrenOf(node: XmlTree | undefined, ...path: string[]): XmlTree[] {
  let nodes = node ? [node] : [];
  for (const step of path) {
    const names = step.split('|');
    nodes = nodes.flatMap(({ children }) => children.filter(({ name }) => names.includes(name)));
  }
  return nodes;
}

export function element(
  tag: string,
  attributes: XmlDraft['attributes'] = {},
  content: string | readonly (XmlDraft | undefined)[] = [],
): XmlDraft {
  return typeof content === 'string'
    ? { tag, attributes, children: [], text: content }
    : { tag, attributes, children: content.filter((child) => child !== undefined), text: '' };
}

/** An element around the children, or nothing if there are none. */
export function wrapper(tag: string, children: readonly (XmlDraft | undefined)[]): XmlDraft | undefined {
  return children.some(Boolean) ? element(tag, {}, children) : undefined;
}

/** An element whose children are made as they are written, and then dropped. A string is a child as finished XML. */
export interface XmlStream extends Pick<XmlDraft, 'tag' | 'attributes'> {
  readonly stream: Iterable<XmlDraft | XmlStream | string | undefined>;
}

/** As `wrapper`, for a long list. */
export function streamOf<T>(
  tag: string,
  items: readonly T[],
  draftOf: (item: T, at: number) => XmlDraft | string,
): XmlStream | undefined {
  function* stream(): Generator<XmlDraft | string> {
    for (const [at, item] of items.entries()) yield draftOf(item, at);
  }
  return items.length > 0 ? { tag, attributes: {}, stream: stream() } : undefined;
}

interface Spacing {
  readonly step: string;
  readonly attributeBreak?: string;
}

/** An attribute that is undefined is left out. */
function writeTree(
  node: XmlDraft | XmlStream,
  indent: string,
  spacing: Spacing,
  output: Pick<XmlOutput, 'lines' | 'settle'>,
): void {
  const { tag, attributes } = node;
  const { lines } = output;
  let start = `${indent}<${tag}`;
  const gap = spacing.attributeBreak === undefined ? '' : spacing.attributeBreak + indent;
  for (const name in attributes)
    if (attributes[name] !== undefined) start += gap + attributeText(name, String(attributes[name]));
  const text = 'text' in node && node.text ? escapeText(node.text) : '';
  if ('children' in node && node.children.length === 0)
    return void lines.push(text ? `${start}>${text}</${tag}>` : `${start}/>`);
  lines.push(`${start}>${text}`);
  for (const child of 'children' in node ? node.children : node.stream) {
    if (typeof child === 'string') lines.push(indent + spacing.step + child);
    else if (child) writeTree(child, indent + spacing.step, spacing, output);
    output.settle();
  }
  lines.push(`${indent}</${tag}>`);
}

/** One element a line, indented by `step`. */
export function treeText(root: XmlDraft, step = '  ', attributeBreak?: string): string {
  const lines: string[] = [];
  writeTree(root, '', { step, attributeBreak }, { lines, settle: () => false });
  return `${lines.join('\n')}\n`;
}

/** The same as a whole file. */
export function documentBytes(root: XmlDraft | XmlStream, step = '  '): Uint8Array {
  const output = new XmlOutput();
  writeTree(root, '', { step }, output);
  return atOnce(output.finish());
}

// eslint-disable-next-line no-control-regex -- these are the characters in question
const NOT_IN_XML_1_0 = /[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff\p{Cs}]/gu;

/** Text that every XML 1.0 parser accepts: control characters become spaces. */
export function xmlSafe(text: string): string {
  return text.replace(NOT_IN_XML_1_0, ' ');
}
