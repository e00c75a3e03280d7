import { limitExceeded, LIMITS, plural, quote } from '@archloom/core/model';
import { badFile } from '../content';

/** A CSV file or a worksheet, as text. */
export interface Table {
  /** As a message names it: `elements.csv` or `Sheet "Business"`. */
  readonly label: string;
  /** The name of the file or sheet, which may be the type of its rows. */
  readonly title: string;
  /** Only those with something in them. */
  readonly rows: readonly Row[];
  readonly hidden?: boolean;
  /** Notes and comments on cells, also on empty ones, by row and column. */
  readonly comments?: ReadonlyMap<number, ReadonlyMap<number, string>>;
  /** Cells are told apart by a delimiter, so one too many shifts all that follow. */
  readonly delimited?: true;
  /** Whether the file has this text in quotes that it does not need. A spreadsheet writes no number or date so. */
  readonly quotes?: (text: string) => boolean;
}

export interface Row {
  /** From 1, as a spreadsheet shows it. */
  readonly number: number;
  /** Cells that are not empty, by column from 0. */
  readonly cells: ReadonlyMap<number, string>;
  /** For a cell that is merged with those above it, the row in which it starts. */
  readonly mergedFrom?: ReadonlyMap<number, number>;
  /** Where a cell leads, if its text does not say so. */
  readonly links?: ReadonlyMap<number, string>;
  /** The value of a cell that has a format, as a formula takes it. */
  readonly unformatted?: ReadonlyMap<number, string | undefined>;
  /** Why a cell has no value to read. */
  readonly faults?: ReadonlyMap<number, string>;
}

export function columnLetters(column: number): string {
  return (column >= 26 ? columnLetters(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26));
}

/** Drops what no XML file can hold, such as the zero bytes with which some databases pad a text. */
export function storable(text: string): string {
  return text.replace(/[\0\ufffe\uffff\p{Cs}]/gu, '');
}

export function checkWidth(label: string, row: number, columns: number): void {
  if (columns > LIMITS.tableColumns)
    throw limitExceeded(`${label}, row ${row},`, LIMITS.tableColumns, 'columns', 'Check that this is a table.');
}

export function rowOf(number: number, texts: readonly string[]): Row {
  const cells = new Map<number, string>();
  texts.forEach((text, column) => text && cells.set(column, text));
  return { number, cells };
}

export const sameCells = (a: Row, b: Row): boolean =>
  a.cells.size === b.cells.size && [...a.cells].every(([column, text]) => b.cells.get(column) === text);

export function placeOf(table: Table, row: Row, column: number, heading?: string): string {
  return `${table.label}, row ${row.number}, column ${columnLetters(column)}${heading ? ` (${quote(heading)})` : ''}`;
}

export const remarkNotice = (table: Table, row: Row, text: string): string =>
  `${table.label}, row ${row.number} (${quote(text)}) is a remark and not data, so it was not read.`;

const SHOWN = 10;

/** Gathers faults, so that one refusal lists what the person has to mend. */
export class Faults {
  private readonly found: string[] = [];

  add(place: string, what: string): undefined {
    this.found.push(`${place}: ${what}`);
  }

  throwIfAny(): void {
    const { length } = this.found;
    if (length === 0) return;
    const more =
      length > SHOWN ? [`There ${length - SHOWN > 1 ? 'are' : 'is'} ${plural(length - SHOWN, 'more fault')}.`] : [];
    throw badFile(
      [...this.found.slice(0, SHOWN), ...more].join('\n'),
      `Mend ${length > 1 ? 'those cells' : 'that cell'} and try again.`,
    );
  }
}
