export type Address = [column: number, row: number];

/** Of a reference such as `B7`. Columns count from 0, and rows from 1. */
export function addressOf(reference: string): Address {
  const [, letters = '', digits] = /^\$?([A-Z]{1,3})\$?(\d+)/i.exec(reference) ?? [];
  let column = 0;
  for (let at = 0; at < letters.length; at++) column = column * 26 + (letters.charCodeAt(at) % 32);
  return [column - 1, Number(digits)];
}

/** Of a range such as `B7:C9`, or of one cell. */
export function cornersOf(range = ''): [first: Address, last: Address] {
  const [first = '', last = first] = range.split(':');
  return [addressOf(first), addressOf(last)];
}
