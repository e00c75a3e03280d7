import { unescapeCell } from './cell-text';

/** The addresses outside the workbook that cells lead to. They are text to us, and never followed. */

const LINK_FORMULA = /^HYPERLINK\(\s*"((?:[^"]|""){1,8192})"\s*[,)]/i;

/** Only an address that the formula spells out. One that starts with `#` is a place in the workbook. */
export function linkInFormula(formula = ''): string | undefined {
  const address = LINK_FORMULA.exec(formula)?.[1]!.replaceAll('""', '"');
  return address && !address.startsWith('#') ? unescapeCell(address) : undefined;
}

const asTyped = (address: string): string =>
  address
    .trim()
    .toLowerCase()
    .replaceAll('%20', ' ')
    .replace(/^(https?:\/\/|mailto:|file:\/\/\/?)|\/$/g, '');

/** A spreadsheet makes a link of an address that is typed, and that link says nothing new. */
export const addsToText = (address: string, text: string): boolean => asTyped(address) !== asTyped(text);
