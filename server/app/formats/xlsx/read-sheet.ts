import { firstWhere } from '@archloom/core/basics';
import { checkWidth, storable, type Row } from '../tables/table';
import { childOf, childrenOf, type XmlTree } from '../xml/xml-tree';
import { addressOf, cornersOf, type Address } from './cell-address';
import { addressIn, addsToText, LinkFormulas } from './cell-links';
import { stringOf, unescapeCell } from './cell-text';
import { PLAIN, type NumberFormat } from './number-formats';

interface OpenRow extends Row {
  readonly cells: Map<number, string>;
  mergedFrom?: Map<number, number>;
  faults?: Map<number, string>;
  links?: Map<number, string>;
  unformatted?: Map<number, string | undefined>;
}

/** What the sheets of a workbook share. */
interface Book {
  readonly strings: readonly string[];
  readonly formats: readonly NumberFormat[];
  /** Refuses when the limit is passed. */
  readonly countCells: (count: number) => void;
}

/** The addresses of a sheet's relations, by id. */
type Targets = ReadonlyMap<string | undefined, string>;

export const relationIdOf = ({ attributes }: XmlTree): string | undefined =>
  Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];

function setLink(row: OpenRow, column: number, address: string | undefined): void {
  const text = row.cells.get(column);
  if (address && text && addsToText(address, text)) (row.links ??= new Map()).set(column, storable(address));
}

/** Takes a sheet row by row, since the tree of a large one is many times the size of its texts. */
export class SheetReader {
  private readonly rows: OpenRow[] = [];
  private readonly formulas = new LinkFormulas();
  private number = 0;

  constructor(
    private readonly label: string,
    private readonly book: Book,
  ) {}

  addRow(node: XmlTree): void {
    const number = (this.number = Number(node.attributes.r ?? this.number + 1));
    const row: OpenRow = { number, cells: new Map() };
    let column = -1;
    for (const cell of node.children) {
      if (cell.name !== 'c') continue;
      column = cell.attributes.r ? addressOf(cell.attributes.r)[0] : column + 1;
      checkWidth(this.label, number, column + 1);
      const format = this.book.formats[Number(cell.attributes.s ?? 0)] ?? PLAIN;
      const { text, fault } = this.valueOf(cell, format);
      if (text) this.setCell(row, column, storable(text));
      if (text && format !== PLAIN) (row.unformatted ??= new Map()).set(column, this.valueOf(cell, PLAIN).text);
      const formula = childOf(cell, 'f');
      if (formula) this.formulas.add(formula, [column, number]);
      if (fault) (row.faults ??= new Map()).set(column, fault);
    }
    if (row.cells.size > 0 || row.faults) this.rows.push(row);
  }

  /** `sheet` has all but the rows. */
  finish(sheet: XmlTree, targets: Targets): Row[] {
    this.addFormulaLinks();
    this.addLinks(sheet, targets);
    this.spreadMerged(sheet);
    return this.rows;
  }

  private setCell({ cells }: OpenRow, column: number, text: string): void {
    this.book.countCells(1);
    cells.set(column, text);
  }

  private addFormulaLinks(): void {
    const { cells } = this.formulas;
    const byNumber = new Map(cells.length > 0 ? this.rows.map((row) => [row.number, row]) : []);
    const valueAt = ([column, number]: Address): string =>
      byNumber.get(number)?.unformatted?.get(column) ?? byNumber.get(number)?.cells.get(column) ?? '';
    for (const formula of cells) {
      const [column, number] = formula.at;
      this.book.countCells(formula.terms.length - 1);
      if (byNumber.has(number)) setLink(byNumber.get(number)!, column, addressIn(formula, valueAt));
    }
  }

  private addLinks(sheet: XmlTree, targets: Targets): void {
    const { rows } = this;
    for (const link of childrenOf(sheet, 'hyperlinks', 'hyperlink')) {
      const [target, { ref, location }] = [targets.get(relationIdOf(link)), link.attributes];
      if (!target) continue;
      const [[left, top], [right, bottom]] = cornersOf(ref);
      const start = firstWhere(rows, ({ number }) => number >= top);
      for (let at = start; at < rows.length && rows[at]!.number <= bottom; at++) {
        const row = rows[at]!;
        // Ranges may overlap, so what they cover counts towards the limit.
        if (top < bottom || left < right) this.book.countCells(row.cells.size + 1);
        for (const column of left < right ? row.cells.keys() : [left])
          if (left <= column && column <= right) setLink(row, column, location ? `${target}#${location}` : target);
      }
    }
  }

  /** A cell that is merged down a column speaks for each row that it covers. */
  private spreadMerged(sheet: XmlTree): void {
    const { rows } = this;
    const positions = new Map(rows.map((row, at) => [row.number, at]));
    for (const { attributes } of childrenOf(sheet, 'mergeCells', 'mergeCell')) {
      const [[column, first], [, last]] = cornersOf(attributes.ref);
      const start = positions.get(first) ?? rows.length;
      const text = rows[start]?.cells.get(column);
      for (let at = start + 1; text && at < rows.length && rows[at]!.number <= last; at++) {
        this.setCell(rows[at]!, column, text);
        setLink(rows[at]!, column, rows[start]!.links?.get(column));
        (rows[at]!.mergedFrom ??= new Map()).set(column, first);
      }
    }
  }

  private valueOf(cell: XmlTree, format: NumberFormat): { text?: string; fault?: string } {
    const { t: type = 'n' } = cell.attributes;
    if (type === 'inlineStr') return { text: stringOf(childOf(cell, 'is')) };
    const value = childOf(cell, 'v')?.text;
    if (!value && childOf(cell, 'f') && type !== 'str')
      return { fault: 'its formula has never been calculated. Open the workbook in a spreadsheet and save it.' };
    if (!value) return {};
    if (type === 's') return { text: this.book.strings[Number(value)] ?? '' };
    if (type === 'b') return { text: String(value === '1') };
    if (type === 'e') return { fault: `it holds the error ${value}.` };
    if (type === 'd') return { text: value.replace(/T00:00:00(\.0+)?Z?$/, '') };
    if (type !== 'n' || !Number.isFinite(Number(value))) return { text: unescapeCell(value) };
    return { text: format(Number(value)) };
  }
}
