import { plural, quote, type Model } from '@archloom/core/model';
import { guarded } from '../csv/formula-guard';
import type { Cells } from './cells';
import type { Role } from './columns';

/**
 * A spreadsheet that opens our CSV files and saves them again, as CSV or as a workbook, rewrites what looks like a number, a date or a truth value:
 * 007 as 7, 1.10 as 1.1, 2024-03-25 as 3/25/2024. Read as they stand, those would overwrite texts that nobody edited.
 */

const NUMBER = /^([$€£]?)([-+]?\d*\.?\d+(?:e[-+]?\d+)?)(%?)$/i;

const GROUPED = /^[$€£]?\d{1,3}(,\d{3})+(\.\d+)?$/;

/** A workbook's cell comes without its currency and grouping. */
function isSameNumber(old: string, text: string, isInWorkbook: boolean): boolean {
  const isGrouped = GROUPED.test(old) && (isInWorkbook || GROUPED.test(text));
  const was = NUMBER.exec(isGrouped ? old.replaceAll(',', '') : old.replace(/^\((.*)\)$/, '-$1'));
  const is = NUMBER.exec(isGrouped ? text.replaceAll(',', '') : text.replace(',', '.'));
  if (!was || !is || (isInWorkbook ? '' : was[1]) !== is[1] || was[3] !== is[3]) return false;
  // A long number comes back rounded, as 1.23E+11.
  const decimals = /^\d(?:\.(\d{1,14}))?E\+\d+$/.exec(is[2]!);
  const [before, after] = [Number(was[2]), Number(is[2])];
  if (decimals) return Number(before.toExponential(decimals[1]?.length ?? 0)) === after;
  // Zeros are dropped, or an amount gets two decimals. Zeros that were added otherwise are somebody's edit.
  return before === after && (!isInWorkbook && (is[1] || is[3]) ? /\.\d\d$/.test(is[2]!) : is[2] === String(after));
}

type DateOrder = 'day first' | 'month first';

/** The orders in which `text` is the date `old`. A spreadsheet gives a date without a year the current one. */
function ordersOf(old: string, text: string): DateOrder[] {
  const was = /^(?:(\d{4})-)?(\d\d?)[-/](\d\d?)$/.exec(old);
  const is = /^(\d\d?)[./-](\d\d?)[./-](\d{4}|\d\d)$/.exec(text);
  if (!was || !is) return [];
  const thisYear = new Date().getFullYear();
  if (!(was[1] ? [was[1]] : [thisYear, thisYear - 1]).some((year) => String(year).endsWith(is[3]!))) return [];
  const has = (first?: string, second?: string): boolean =>
    Number(first) === Number(is[1]) && Number(second) === Number(is[2]);
  const [isKept, isSwapped] = [has(was[2], was[3]), has(was[3], was[2])];
  if (!was[1]) return isKept || isSwapped ? ['day first', 'month first'] : [];
  const orders: DateOrder[] = isSwapped ? ['day first'] : [];
  return isKept && !text.includes('.') ? [...orders, 'month first'] : orders;
}

function isSameTime(old: string, text: string): boolean {
  const [was, is] = [/^(\d\d?):(\d\d)$/.exec(old), /^(\d\d?):(\d\d)(?::00)?(?: ([AP])M)?$/.exec(text)];
  if (!was || !is || was[2] !== is[2]) return false;
  return Number(was[1]) === (is[3] ? (Number(is[1]) % 12) + (is[3] === 'P' ? 12 : 0) : Number(is[1]));
}

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

/** A month and a year become the first day of that month. In a workbook, a day and a month become a whole date. */
function isFilledDate(old: string, text: string): boolean {
  const [, name = '', year] = /^([a-z]{3})[a-z]*[ -](\d{4})$/i.exec(old) ?? [];
  const month = String(MONTHS.indexOf(name.toLowerCase()) + 1).padStart(2, '0');
  if (year)
    return new RegExp(
      `^(${year}-${month}-01|(${month}.01|01.${month}).${year.slice(2)}|${name}-${year.slice(2)})$`,
      'i',
    ).test(text);
  const iso = /^(\d{4})-(\d\d)-(\d\d)$/.exec(text);
  return !!iso && !/^\d{4}/.test(old) && ordersOf(old, `${iso[2]}/${iso[3]}/${iso[1]}`).length > 0;
}

const isSameTruth = (old: string, text: string): boolean => /^(TRUE|FALSE)$/.test(text) && old.toUpperCase() === text;

const LONGEST_CELL = 32_767;
const isCutShort = (old: string, text: string): boolean => text.length >= LONGEST_CELL - 1 && old.startsWith(text);

/** Gives the one of the model's texts for a cell that the cell's own stands for. */
type Chooser = (olds: readonly string[], text: string) => string | undefined;

/** The row with a text of the model in each cell for which one is chosen. */
function withChosen(cells: Cells, known: Model, choose: Chooser): Cells {
  const { quotes } = cells.layout.table;
  const record = known.get(cells.word('id'));
  if (!record) return cells;
  let row = cells;
  const offer = (role: Role, olds: readonly (string | undefined)[]): void => {
    const text = row.text(role);
    if (!text || olds.includes(text) || quotes?.(text)) return;
    const old = choose(
      olds.flatMap((one) => one ?? []),
      text,
    );
    if (old) row = row.with(role, old);
  };
  const { name, documentation, properties = [] } = record;
  offer('name', [name]);
  offer('documentation', [documentation]);
  offer(
    'key',
    properties.map(({ key }) => key),
  );
  offer(
    'value',
    properties.flatMap(({ key, value }) => (key === row.text('key') ? value : [])),
  );
  return row;
}

export class Reformatted {
  private readonly restored: [old: string, text: string][] = [];
  /** A spreadsheet writes all dates in one order, so a date in the other has had its day and month exchanged. */
  private readonly datesIn = { 'day first': 0, 'month first': 0 };

  constructor(
    private readonly known: Model,
    rows: readonly Cells[],
  ) {
    const count: Chooser = (olds, text) =>
      void olds.flatMap((old) => ordersOf(old, text)).forEach((order) => this.datesIn[order]++);
    for (const cells of rows) withChosen(cells, known, count);
  }

  /** The row with the model's own name, key and value in place of what a spreadsheet made of them. */
  restore(cells: Cells): Cells {
    const isInWorkbook = !cells.layout.table.delimited;
    return withChosen(cells, this.known, (olds, text) => {
      const old = olds.find(
        (one) =>
          isSameNumber(one, text, isInWorkbook) ||
          this.isSameDate(one, text) ||
          [isFilledDate, isSameTime, isSameTruth, isCutShort].some((isSame) => isSame(one, text)) ||
          (isInWorkbook && (guarded(one) === text || isSameTruth(one, text.toUpperCase()))),
      );
      if (old) this.restored.push([old, text]);
      return old;
    });
  }

  get notices(): string[] {
    const [old, text] = this.restored[0] ?? [];
    if (!old) return [];
    return [
      `A spreadsheet reformatted ${plural(this.restored.length, 'text')}, such as ${quote(old)} to ${quote(text)}. The model keeps its own. To make such a change, put the text in quotes in a text editor, or edit an exported workbook.`,
    ];
  }

  private isSameDate(old: string, text: string): boolean {
    const [order, second] = ordersOf(old, text);
    if (!order || second) return !!order;
    return this.datesIn[order] > this.datesIn[order === 'day first' ? 'month first' : 'day first'];
  }
}
