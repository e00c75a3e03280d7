import { plural, quote, type Model, type ModelRecord } from '@archloom/core/model';
import type { Cells } from './cells';

/**
 * A spreadsheet that opens our CSV files and saves them again rewrites what looks like a number, a date or a truth value:
 * 007 as 7, 1.10 as 1.1, 2024-03-25 as 3/25/2024. Read as they stand, those would overwrite texts that nobody edited.
 */

const NUMBER = /^([$€£]?)([-+]?\d*\.?\d+(?:e[-+]?\d+)?)(%?)$/i;

function isSameNumber(old: string, text: string): boolean {
  const [was, is] = [NUMBER.exec(old.replace(/^\((.*)\)$/, '-$1')), NUMBER.exec(text.replace(',', '.'))];
  if (!was || !is || was[1] !== is[1] || was[3] !== is[3]) return false;
  // A long number comes back rounded, as 1.23E+11.
  const decimals = /^\d(?:\.(\d{1,14}))?E\+\d+$/.exec(is[2]!);
  const [before, after] = [Number(was[2]), Number(is[2])];
  if (decimals) return Number(before.toExponential(decimals[1]?.length ?? 0)) === after;
  // Zeros are dropped, or an amount gets two decimals. Zeros that were added otherwise are somebody's edit.
  return before === after && (is[1] || is[3] ? /\.\d\d$/.test(is[2]!) : is[2] === String(after));
}

function isSameDate(old: string, text: string): boolean {
  const [was, is] = [
    /^(?:(\d{4})-)?(\d\d?)[-/](\d\d?)$/.exec(old),
    /^(\d\d?)[./-](\d\d?)[./-](\d{4}|\d\d)$/.exec(text),
  ];
  const dayAndMonth = (parts: string[]): string => parts.map(Number).sort().join();
  return (
    !!was && !!is && (was[1]?.endsWith(is[3]!) ?? true) && dayAndMonth(was.slice(2)) === dayAndMonth(is.slice(1, 3))
  );
}

const isReformatted = (old: string | undefined, text: string): boolean =>
  !!old &&
  old !== text &&
  (isSameNumber(old, text) ||
    isSameDate(old, text) ||
    (/^(TRUE|FALSE)$/.test(text) && old.toUpperCase() === text) ||
    (/^\d\d?:\d\d$/.test(old) && text.replace(/^0|:00( [AP]M)?$/g, '') === old.replace(/^0/, '')));

export class Reformatted {
  private readonly restored: [old: string, text: string][] = [];

  constructor(private readonly known: Model) {}

  /** The row with the model's own name, key and value in place of what a spreadsheet made of them. */
  restore(cells: Cells): Cells {
    const record: ModelRecord | undefined = cells.layout.table.delimited ? this.known.get(cells.word('id')) : undefined;
    if (!record) return cells;
    const { name, documentation, properties = [] } = record;
    let row = this.cell(this.cell(cells, 'name', [name]), 'documentation', [documentation]);
    row = this.cell(
      row,
      'key',
      properties.map(({ key }) => key),
    );
    return this.cell(
      row,
      'value',
      properties.flatMap(({ key, value }) => (key === row.text('key') ? value : [])),
    );
  }

  get notices(): string[] {
    const [old, text] = this.restored[0] ?? [];
    if (!old) return [];
    return [
      `A spreadsheet reformatted ${plural(this.restored.length, 'text')}, such as ${quote(old)} to ${quote(text)}. The model keeps its own. To make such a change, edit an exported workbook.`,
    ];
  }

  private cell(cells: Cells, role: 'name' | 'documentation' | 'key' | 'value', olds: (string | undefined)[]): Cells {
    const text = cells.text(role);
    const old = text && !olds.includes(text) && olds.find((candidate) => isReformatted(candidate, text));
    if (!old) return cells;
    this.restored.push([old, text]);
    return cells.with(role, old);
  }
}
