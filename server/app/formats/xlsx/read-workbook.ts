import { firstWhere } from '@archloom/core/basics';
import { limitExceeded, LIMITS, quote } from '@archloom/core/model';
import { posix } from 'node:path';
import { badFile, inFile, type Files } from '../content';
import { checkWidth, storable, type Row, type Table } from '../tables/table';
import { decodeXml } from '../xml/parse-xml';
import { childOf, childrenOf, parseTree, type XmlTree } from '../xml/xml-tree';
import { addressOf, cornersOf, type Address } from './cell-address';
import { commentsOf } from './cell-comments';
import { addressIn, addsToText, LinkFormulas } from './cell-links';
import { stringOf, unescapeCell } from './cell-text';
import { builtInFormat, numberFormat, PLAIN, type NumberFormat } from './number-formats';

interface OpenRow extends Row {
  readonly cells: Map<number, string>;
  mergedFrom?: Map<number, number>;
  faults?: Map<number, string>;
  links?: Map<number, string>;
}

/** What a part of the file refers to. `path` is that of another part, and `target` is as it was written. */
interface Relation {
  readonly id?: string;
  readonly type: string;
  readonly target: string;
  readonly path: string;
}

const relationIdOf = ({ attributes }: XmlTree): string | undefined =>
  Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];

function setLink(row: OpenRow, column: number, address: string | undefined): void {
  const text = row.cells.get(column);
  if (address && text && addsToText(address, text)) (row.links ??= new Map()).set(column, storable(address));
}

class Workbook {
  private readonly book: XmlTree;
  private readonly relations: Relation[];
  private readonly strings: string[];
  private readonly formats: NumberFormat[];
  private readonly people: Map<string | undefined, string | undefined>;
  private readonly readPaths = new Set<string>();
  private cellCount = 0;

  constructor(private readonly files: Files) {
    const bookPath = this.relationsOf('').find(({ type }) => type === 'officeDocument')?.path ?? '';
    const book = bookPath.endsWith('.xml') ? this.part(bookPath) : undefined;
    if (book?.name !== 'workbook')
      throw badFile('It is an Office document, but no .xlsx workbook.', 'Save it as an Excel workbook (.xlsx).');
    this.book = book;
    this.relations = this.relationsOf(bookPath);
    const linked = (type: string): XmlTree | undefined => this.linked(this.relations, type);
    this.people = new Map(
      childrenOf(linked('person'), 'person').map(({ attributes: { id, displayName } }) => [id, displayName]),
    );
    this.strings = childrenOf(linked('sharedStrings'), 'si').map(stringOf);
    const styles = linked('styles');
    const defined = new Map(
      childrenOf(styles, 'numFmts', 'numFmt').map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
    );
    const from1904 = /^(1|true)$/.test(childOf(book, 'workbookPr')?.attributes.date1904 ?? '');
    this.formats = childrenOf(styles, 'cellXfs', 'xf').map(({ attributes: { numFmtId } }) =>
      numberFormat(defined.get(numFmtId) ?? builtInFormat(Number(numFmtId)), from1904),
    );
  }

  tables(): Table[] {
    const paths = new Map(this.relations.map(({ id, path }) => [id, path]));
    return childrenOf(this.book, 'sheets', 'sheet').map((entry) => {
      const title = unescapeCell(entry.attributes.name ?? '');
      const path = paths.get(relationIdOf(entry)) ?? '';
      const sheet = this.part(path);
      if (!sheet)
        throw badFile(`The sheet ${quote(title)} is missing from it.`, 'Copy or download the whole file again.');
      const label = `Sheet ${quote(title)}`;
      const [rows, relations] = [this.rows(label, sheet), this.relationsOf(path)];
      this.addLinks(rows, sheet, relations);
      this.spreadMerged(rows, sheet);
      const comments = commentsOf(
        this.linked(relations, 'comments'),
        this.linked(relations, 'threadedComment'),
        this.people,
      );
      return { label, title, hidden: /hidden/i.test(entry.attributes.state ?? ''), comments, rows };
    });
  }

  /** Each part is given once, so that a small file cannot multiply its content. */
  private part(path = ''): XmlTree | undefined {
    const bytes = this.readPaths.has(path) ? undefined : this.files.get(path);
    this.readPaths.add(path);
    return bytes && inFile(path, () => parseTree(decodeXml(bytes)));
  }

  private linked(relations: readonly Relation[], wanted: string): XmlTree | undefined {
    return this.part(relations.find(({ type }) => type === wanted)?.path);
  }

  private relationsOf(path: string): Relation[] {
    return childrenOf(this.part(path.replace(/[^/]*$/, '_rels/$&.rels')), 'Relationship').map(
      ({ attributes: { Id, Type = '', Target = '' } }) => ({
        id: Id,
        type: Type.slice(Type.lastIndexOf('/') + 1),
        target: Target,
        path: Target.startsWith('/') ? Target.slice(1) : posix.join(posix.dirname(path), Target),
      }),
    );
  }

  private countCells(count: number): void {
    if ((this.cellCount += count) > LIMITS.tableCells)
      throw limitExceeded('The workbook', LIMITS.tableCells, 'cells', 'Split the workbook.');
  }

  private setCell({ cells }: OpenRow, column: number, text: string): void {
    this.countCells(1);
    cells.set(column, text);
  }

  private rows(label: string, sheet: XmlTree): OpenRow[] {
    let number = 0;
    const formulas = new LinkFormulas();
    /** The cells whose format makes them look other than a formula takes them. */
    const formatted = new Map<string, XmlTree>();
    const rows = childrenOf(sheet, 'sheetData', 'row').map((node) => {
      const row: OpenRow = { number: (number = Number(node.attributes.r ?? number + 1)), cells: new Map() };
      let column = -1;
      for (const cell of childrenOf(node, 'c')) {
        column = cell.attributes.r ? addressOf(cell.attributes.r)[0] : column + 1;
        checkWidth(label, number, column + 1);
        const format = this.formats[Number(cell.attributes.s ?? 0)] ?? PLAIN;
        const { text, fault } = this.valueOf(cell, format);
        if (text) this.setCell(row, column, storable(text));
        if (text && format !== PLAIN) formatted.set(`${column} ${number}`, cell);
        const formula = childOf(cell, 'f');
        if (formula) formulas.add(formula, [column, number]);
        if (fault) (row.faults ??= new Map()).set(column, fault);
      }
      return row;
    });
    const byNumber = new Map(formulas.cells.length > 0 ? rows.map((row) => [row.number, row]) : []);
    const valueAt = ([column, row]: Address): string => {
      const cell = formatted.get(`${column} ${row}`);
      return (cell ? this.valueOf(cell, PLAIN).text : byNumber.get(row)?.cells.get(column)) ?? '';
    };
    for (const formula of formulas.cells) {
      this.countCells(formula.terms.length - 1);
      setLink(byNumber.get(formula.at[1])!, formula.at[0], addressIn(formula, valueAt));
    }
    return rows.filter(({ cells, faults }) => cells.size > 0 || faults);
  }

  private addLinks(rows: readonly OpenRow[], sheet: XmlTree, relations: readonly Relation[]): void {
    const targets = new Map(relations.map(({ id, target }) => [id, target]));
    for (const link of childrenOf(sheet, 'hyperlinks', 'hyperlink')) {
      const [target, { ref, location }] = [targets.get(relationIdOf(link)), link.attributes];
      if (!target) continue;
      const [[left, top], [right, bottom]] = cornersOf(ref);
      const start = firstWhere(rows, ({ number }) => number >= top);
      for (let at = start; at < rows.length && rows[at]!.number <= bottom; at++) {
        const row = rows[at]!;
        // Ranges may overlap, so what they cover counts towards the limit.
        if (top < bottom || left < right) this.countCells(row.cells.size + 1);
        for (const column of left < right ? row.cells.keys() : [left])
          if (left <= column && column <= right) setLink(row, column, location ? `${target}#${location}` : target);
      }
    }
  }

  /** A cell that is merged down a column speaks for each row that it covers. */
  private spreadMerged(rows: readonly OpenRow[], sheet: XmlTree): void {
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
    if (type === 'inlineStr') return { text: format.text(stringOf(childOf(cell, 'is'))) };
    const value = childOf(cell, 'v')?.text;
    if (!value && childOf(cell, 'f') && type !== 'str')
      return { fault: 'its formula has never been calculated. Open the workbook in a spreadsheet and save it.' };
    if (!value) return {};
    if (type === 's') return { text: format.text(this.strings[Number(value)] ?? '') };
    if (type === 'b') return { text: String(value === '1') };
    if (type === 'e') return { fault: `it holds the error ${value}.` };
    if (type === 'd') return { text: value.replace(/T00:00:00(\.0+)?Z?$/, '') };
    if (type !== 'n' || !Number.isFinite(Number(value))) return { text: format.text(unescapeCell(value)) };
    return { text: format.number(Number(value), !childOf(cell, 'f')) };
  }
}

/** The sheets of an unzipped workbook, with each cell as text. A formula gives its last result, and is never run. */
export function readWorkbook(files: Files): Table[] {
  return new Workbook(files).tables();
}
