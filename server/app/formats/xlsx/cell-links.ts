import type { XmlTree } from '../xml/xml-tree';
import { addressOf, type Address } from './cell-address';
import { unescapeCell } from './cell-text';

/** The addresses outside the workbook that cells lead to. They are text to us, and never followed. */

/** As a spreadsheet allows for a formula. */
const LONGEST = 8192;
const TERM = String.raw`(?:"(?:[^"]|"")*"|\$?[A-Z]{1,3}\$?\d+)`;
const JOINED = String.raw`${TERM}(?:\s*&\s*${TERM})*|(?:_xlfn\.)?CONCAT(?:ENATE)?\(\s*${TERM}(?:\s*[,&]\s*${TERM})*\s*\)`;
const LINK_FORMULA = new RegExp(String.raw`^HYPERLINK\(\s*(${JOINED})\s*[,)]`, 'i');
const TERMS = new RegExp(TERM, 'gi');

/** The HYPERLINK formulas of one sheet whose address is joined from texts and from cells of that sheet. */
export class LinkFormulas {
  readonly cells: { readonly at: Address; readonly written: Address; readonly terms: readonly string[] }[] = [];
  private readonly shared = new Map<string, LinkFormulas['cells'][number]>();

  /** A formula that was filled down is written once, in its first cell. */
  add({ text, attributes: { si } }: XmlTree, at: Address): void {
    const terms = text.length <= LONGEST && LINK_FORMULA.exec(text)?.[1]!.match(TERMS);
    const formula = terms ? { at, written: at, terms } : !text && this.shared.get(si ?? '');
    if (formula) this.cells.push({ ...formula, at });
    if (formula && si) this.shared.set(si, formula);
  }
}

/** Undefined for a place in the workbook, which starts with `#`. */
export function addressIn(
  { at, written, terms }: LinkFormulas['cells'][number],
  valueAt: (address: Address) => string,
): string | undefined {
  let address = '';
  for (const term of terms) {
    const [column, row] = addressOf(term);
    address += term.startsWith('"')
      ? unescapeCell(term.slice(1, -1).replaceAll('""', '"'))
      : valueAt([
          column + (term.startsWith('$') ? 0 : at[0] - written[0]),
          row + (/\$\d/.test(term) ? 0 : at[1] - written[1]),
        ]);
    if (address.length > LONGEST) return undefined;
  }
  return address.startsWith('#') ? undefined : address;
}

const asTyped = (address: string): string =>
  address
    .trim()
    .toLowerCase()
    .replaceAll('%20', ' ')
    .replace(/^(https?:\/\/|mailto:|file:\/\/\/?)|\/$/g, '');

/** A spreadsheet makes a link of an address that is typed, and that link says nothing new. */
export const addsToText = (address: string, text: string): boolean => asTyped(address) !== asTyped(text);
