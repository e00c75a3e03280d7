import { childrenOf, type XmlTree } from '../xml/xml-tree';

/** A workbook writes a character that XML cannot hold as `_x000D_`, and guards text that looks like that. */
export function escapeCell(text: string): string {
  // eslint-disable-next-line no-control-regex -- control characters are what must be escaped
  return text.replace(/[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[\da-f]{4}_)/gi, (character) => {
    return `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
  });
}

export function unescapeCell(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

/** Plain or rich text, without the phonetic guides that may follow it. */
export const stringOf = (node: XmlTree | undefined): string =>
  unescapeCell([...childrenOf(node, 't'), ...childrenOf(node, 'r', 't')].map(({ text }) => text).join(''));
