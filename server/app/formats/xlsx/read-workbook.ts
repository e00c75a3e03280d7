import { limitExceeded, LIMITS, quote } from '@archloom/core/model';
import { badFile, inFile, type Files } from '../content';
import { checkWidth, storable, type Row, type Table } from '../tables/table';
import { decodeXml } from '../xml/parse-xml';
import { childOf, childrenOf, parseTree, type XmlTree } from '../xml/xml-tree';
import { builtInFormat, numberText, unescapeCell } from './cell-text';

interface OpenRow extends Row {
  readonly cells: Map<number, string>;
  mergedFrom?: Map<number, number>;
  faults?: Map<number, string>;
}

/** Column and row of a reference such as `B7`. */
function addressOf(reference: string): [column: number, row: number] {
  const [, letters = '', digits] = /^\$?([A-Z]{1,3})\$?(\d+)/i.exec(reference) ?? [];
  return [
    [...letters.toUpperCase()].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1,
    Number(digits),
  ];
}

/** Plain or rich text, without the phonetic guides that may follow it. */
const stringOf = (node: XmlTree | undefined): string =>
  unescapeCell([...childrenOf(node, 't'), ...childrenOf(node, 'r', 't')].map(({ text }) => text).join(''));

class Workbook {
  private readonly book: XmlTree;
  private readonly links: { id?: string; type: string; path: string }[];
  private readonly strings: string[];
  private readonly formats: string[];
  private readonly from1904: boolean;
  private cellCount = 0;

  constructor(private readonly files: Files) {
    const bookPath = this.linksOf('').find(({ type }) => type === 'officeDocument')?.path ?? '';
    const book = bookPath.endsWith('.xml') ? this.part(bookPath) : undefined;
    if (book?.name !== 'workbook')
      throw badFile('It is an Office document, but no .xlsx workbook.', 'Save it as an Excel workbook (.xlsx).');
    this.book = book;
    this.links = this.linksOf(bookPath);
    const linked = (wanted: string): XmlTree | undefined =>
      this.part(this.links.find(({ type }) => type === wanted)?.path);
    this.strings = childrenOf(linked('sharedStrings'), 'si').map(stringOf);
    const styles = linked('styles');
    const defined = new Map(
      childrenOf(styles, 'numFmts', 'numFmt').map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
    );
    this.formats = childrenOf(styles, 'cellXfs', 'xf').map(
      ({ attributes: { numFmtId } }) => defined.get(numFmtId) ?? builtInFormat(Number(numFmtId)),
    );
    this.from1904 = /^(1|true)$/.test(childOf(book, 'workbookPr')?.attributes.date1904 ?? '');
  }

  tables(): Table[] {
    const unread = new Map(this.links.map(({ id, path }) => [id, path]));
    const paths = new Set(unread.values());
    return childrenOf(this.book, 'sheets', 'sheet').map(({ attributes }) => {
      const title = unescapeCell(attributes.name ?? '');
      const id = Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];
      const path = unread.get(id) ?? '';
      const sheet = paths.delete(path) && this.part(path);
      if (!sheet)
        throw badFile(`The sheet ${quote(title)} is missing from it.`, 'Copy or download the whole file again.');
      const label = `Sheet ${quote(title)}`;
      return { label, title, hidden: /hidden/i.test(attributes.state ?? ''), rows: this.rows(label, sheet) };
    });
  }

  private part(path = ''): XmlTree | undefined {
    const bytes = this.files.get(path);
    return bytes && inFile(path, () => parseTree(decodeXml(bytes)));
  }

  private linksOf(path: string): Workbook['links'] {
    return childrenOf(this.part(path.replace(/[^/]*$/, '_rels/$&.rels')), 'Relationship').map(
      ({ attributes: { Id, Type = '', Target = '' } }) => ({
        id: Id,
        type: Type.slice(Type.lastIndexOf('/') + 1),
        path: Target.startsWith('/') ? Target.slice(1) : path.replace(/[^/]*$/, '') + Target.replace(/^\.\//, ''),
      }),
    );
  }

  private setCell({ cells }: OpenRow, column: number, text: string): void {
    if (++this.cellCount > LIMITS.tableCells)
      throw limitExceeded('The workbook', LIMITS.tableCells, 'cells', 'Split the workbook.');
    cells.set(column, text);
  }

  private rows(label: string, sheet: XmlTree): Row[] {
    let number = 0;
    const rows = childrenOf(sheet, 'sheetData', 'row').map((node) => {
      const row: OpenRow = { number: (number = Number(node.attributes.r ?? number + 1)), cells: new Map() };
      let column = -1;
      for (const cell of childrenOf(node, 'c')) {
        column = cell.attributes.r ? addressOf(cell.attributes.r)[0] : column + 1;
        checkWidth(label, number, column + 1);
        const { text, fault } = this.valueOf(cell);
        if (text) this.setCell(row, column, storable(text));
        if (fault) (row.faults ??= new Map()).set(column, fault);
      }
      return row;
    });
    const filled = rows.filter(({ cells, faults }) => cells.size > 0 || faults);
    // A cell that is merged down a column speaks for each row that it covers.
    const positions = new Map(filled.map((row, at) => [row.number, at]));
    for (const { attributes } of childrenOf(sheet, 'mergeCells', 'mergeCell')) {
      const [[column, first], [, last] = [0, 0]] = (attributes.ref ?? '').split(':').map(addressOf) as [
        [number, number],
        [number, number]?,
      ];
      const start = positions.get(first) ?? filled.length;
      const text = filled[start]?.cells.get(column);
      for (let at = start + 1; text && at < filled.length && filled[at]!.number <= last; at++) {
        this.setCell(filled[at]!, column, text);
        (filled[at]!.mergedFrom ??= new Map()).set(column, first);
      }
    }
    return filled;
  }

  private valueOf(cell: XmlTree): { text?: string; fault?: string } {
    const { t: type = 'n', s: style = '0' } = cell.attributes;
    if (type === 'inlineStr') return { text: stringOf(childOf(cell, 'is')) };
    const value = childOf(cell, 'v')?.text;
    if (!value && childOf(cell, 'f') && type !== 'str')
      return { fault: 'its formula has never been calculated. Open the workbook in a spreadsheet and save it.' };
    if (!value) return {};
    if (type === 's') return { text: this.strings[Number(value)] };
    if (type === 'b') return { text: String(value === '1') };
    if (type === 'e') return { fault: `it holds the error ${value}.` };
    if (type === 'd') return { text: value.replace(/T00:00:00(\.0+)?Z?$/, '') };
    if (type !== 'n' || !Number.isFinite(Number(value))) return { text: unescapeCell(value) };
    return { text: numberText(Number(value), this.formats[Number(style)] ?? 'General', this.from1904) };
  }
}

/** The sheets of an unzipped workbook, with each cell as text. A formula gives its last result, and is never run. */
export function readWorkbook(files: Files): Table[] {
  return new Workbook(files).tables();
}
