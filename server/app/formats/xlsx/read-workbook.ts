import { limitExceeded, LIMITS, quote } from '@archloom/core/model';
import { posix } from 'node:path';
import { badFile, inFile, type Files } from '../content';
import type { Table } from '../tables/table';
import { decodeXml } from '../xml/parse-xml';
import { childOf, childrenOf, parseTree, type Streamed, type XmlTree } from '../xml/xml-tree';
import { commentsOf } from './cell-comments';
import { stringOf, unescapeCell } from './cell-text';
import { builtInFormat, numberFormat, type NumberFormat } from './number-formats';
import { relationIdOf, SheetReader } from './read-sheet';

/** What a part of the file refers to. `path` is that of another part, and `target` is as it was written. */
interface Relation {
  readonly id?: string;
  readonly type: string;
  readonly target: string;
  readonly path: string;
}

class Workbook {
  private readonly book: XmlTree;
  private readonly relations: Relation[];
  private readonly strings: string[] = [];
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
    const take = (item: XmlTree): void => void this.strings.push(stringOf(item));
    this.linked(this.relations, 'sharedStrings', { parent: 'sst', name: 'si', take });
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
      const label = `Sheet ${quote(title)}`;
      const reader = new SheetReader(label, {
        strings: this.strings,
        formats: this.formats,
        countCells: this.countCells,
      });
      const sheet = this.part(path, { parent: 'sheetData', name: 'row', take: (row) => reader.addRow(row) });
      if (!sheet)
        throw badFile(`The sheet ${quote(title)} is missing from it.`, 'Copy or download the whole file again.');
      const relations = this.relationsOf(path);
      const rows = reader.finish(sheet, new Map(relations.map(({ id, target }) => [id, target])));
      const comments = commentsOf(
        this.linked(relations, 'comments'),
        this.linked(relations, 'threadedComment'),
        this.people,
      );
      return { label, title, hidden: /hidden/i.test(entry.attributes.state ?? ''), comments, rows };
    });
  }

  /** Each part is given once, so that a small file cannot multiply its content. */
  private part(path = '', streamed?: Streamed): XmlTree | undefined {
    const bytes = this.readPaths.has(path) ? undefined : this.files.get(path);
    this.readPaths.add(path);
    return bytes && inFile(path, () => parseTree(decodeXml(bytes), streamed));
  }

  private linked(relations: readonly Relation[], wanted: string, streamed?: Streamed): XmlTree | undefined {
    return this.part(relations.find(({ type }) => type === wanted)?.path, streamed);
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

  private readonly countCells = (count: number): void => {
    if ((this.cellCount += count) > LIMITS.tableCells)
      throw limitExceeded('The workbook', LIMITS.tableCells, 'cells', 'Split the workbook.');
  };
}

/** The sheets of an unzipped workbook, with each cell as text. A formula gives its last result, and is never run. */
export function readWorkbook(files: Files): Table[] {
  return new Workbook(files).tables();
}
