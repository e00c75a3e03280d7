import { foldText, quote } from '@archloom/core/model';
import { CONTINUED, propertyColumnLike, type Layout, type Role } from './columns';
import type { Comments } from './comments';
import { placeOf, remarkNotice, type Faults, type Row } from './table';

const TOTAL = /^\W*(grand )?(totals?|sum|count)\b/i;
const BARE_TOTAL = new RegExp(`${TOTAL.source}\\W*$`, 'i');
/** With its currency or unit, as in `CHF 12` and `3 days`. */
const FIGURE = /^[^\p{L}\d]*(\p{L}{1,3}[^\p{L}\d]+)?\d\P{L}*(\p{L}+\W*)?$/u;
const DESCRIBING: readonly Role[] = [
  'documentation',
  'specialization',
  'folder',
  'junctionType',
  'accessType',
  'directed',
  'strength',
];
const OWN_TEXTS: readonly Role[] = ['id', 'name', 'documentation'];

export const linkKey = (key: string): string => `${key} link`;
export const commentKey = (key: string): string => `${key} comment`;

/** One row, read by the roles of its columns. */
export class Cells {
  constructor(
    readonly layout: Layout,
    readonly row: Row,
    private readonly faults: Faults,
  ) {}

  has(role: Role): boolean {
    return this.layout.roles.has(role);
  }

  /** Empty if the table has no such column. */
  text(role: Role): string {
    const column = this.layout.roles.get(role);
    return column === undefined ? '' : this.at(column);
  }

  word(role: Role): string {
    return this.text(role).trim();
  }

  /** The type as the row writes it, or else as its table's name gives it. Empty if neither does. */
  get typeText(): string {
    return this.word('type') || (this.layout.impliedType ?? '');
  }

  at(column: number): string {
    const text = this.row.cells.get(column) ?? '';
    return this.layout.header.cells.get(column + 1) === CONTINUED ? text + this.at(column + 1) : text;
  }

  /** The same row with another text in one of its columns. */
  with(role: Role, text: string): Cells {
    const cells = new Map(this.row.cells).set(this.layout.roles.get(role)!, text);
    return new Cells(this.layout, { ...this.row, cells }, this.faults);
  }

  /** The same row as one of relationships, in which these columns are no properties. */
  asRelationship(taken: readonly (readonly [Role, number])[]): Cells {
    const roles = new Map([...this.layout.roles, ...taken]);
    const properties = new Map(this.layout.properties);
    for (const [, column] of taken) properties.delete(column);
    return new Cells({ ...this.layout, kind: 'relationships', roles, properties }, this.row, this.faults);
  }

  isInTableOf(other: Cells): boolean {
    return this.layout.header === other.layout.header;
  }

  /** The row in which the cell that names this one starts. */
  get firstRow(): number {
    const { roles } = this.layout;
    return this.row.mergedFrom?.get(roles.get(this.word('id') ? 'id' : 'name') ?? -1) ?? this.row.number;
  }

  /** The values that the row gives a property. */
  valuesOf(key: string): string[] {
    return [...this.layout.properties].flatMap(([column, own]) =>
      this.at(column) && foldText(own) === foldText(key) ? this.at(column) : [],
    );
  }

  /** The addresses behind the cells that describe the concept, each with a key that is made from its column's. */
  links(): [key: string, address: string][] {
    const { header, properties } = this.layout;
    return [...(this.row.links ?? [])].flatMap(([column, address]) => {
      const isOwn = OWN_TEXTS.some((role) => this.layout.roles.get(role) === column);
      const key = isOwn ? header.cells.get(column)!.trim() : properties.get(column);
      return key === undefined ? [] : [[linkKey(key), address]];
    });
  }

  /** The comments on the cells that have a heading, each with its column's key. */
  comments(comments: Comments): [key: string, text: string][] {
    const { table, header, properties } = this.layout;
    if (!table.comments?.size) return [];
    return [...header.cells].flatMap(([column, heading]) => {
      const text = heading.trim() && comments.take(table, this.row, column);
      return text ? [[properties.get(column) ?? heading.trim(), text]] : [];
    });
  }

  /** A column in which both rows say something, and not the same. */
  contradiction(other: Cells): Role | number | undefined {
    const role = DESCRIBING.find((one) => this.word(one) && other.word(one) && this.word(one) !== other.word(one));
    const differs = ([column, key]: [number, string]): boolean =>
      !!this.at(column) && other.valuesOf(key).length > 0 && !other.valuesOf(key).includes(this.at(column));
    return role ?? [...this.layout.properties].find(differs)?.[0];
  }

  fault(where: Role | number, what: string): undefined {
    return this.faults.add(this.place(where), what);
  }

  place(where: Role | number): string {
    const { table, header, roles } = this.layout;
    const column = typeof where === 'number' ? where : (roles.get(where) ?? Math.min(...roles.values()));
    return placeOf(table, this.row, column, header.cells.get(column)?.trim());
  }
}

/** The rows below the headings that hold data. What is passed over is told in `notices`. */
export function dataRows(layout: Layout, faults: Faults, notices: string[]): Cells[] {
  const { table, header, roles } = layout;
  const filled = (row: Row): [number, string][] => [...row.cells].filter(([, text]) => text.trim());
  const lastColumn = Math.max(...filled(header).map(([column]) => column));
  const headings = new Set(filled(header).map(([, text]) => text.trim()));
  const unheaded = new Set<number>();
  const decisive = roles.get(layout.kind === 'properties' ? 'key' : 'type');
  const rows = table.rows.filter((row) => row.number > header.number && (filled(row).length > 0 || row.faults));
  const end = decisive === undefined ? Infinity : rows.findLastIndex((row) => row.cells.has(decisive));

  const second = roles.has('name') ? propertyColumnLike(layout, 'name') : undefined;
  if (second !== undefined && header.cells.get(second) === header.cells.get(roles.get('name')!))
    notices.push(
      `${placeOf(table, header, second)} is a second column of names, and was read as a property. If another table starts there, give it a sheet of its own.`,
    );

  // Where a total stands in the column of names or types, only the figures beside it tell it from an element.
  const isTotal = (row: Row): boolean => {
    const [label = '', ...figures] = filled(row).map(([, text]) => text);
    return BARE_TOTAL.test(label) && figures.length > 0 && figures.every((text) => FIGURE.test(text));
  };
  const lastData =
    layout.kind === 'elements' ? rows.findLastIndex((row) => !isTotal(row) && filled(row).length > 1) : Infinity;

  return rows.flatMap((row, at) => {
    const cells = new Cells(layout, row, faults);
    const texts = filled(row);
    if (texts.length > 1 && texts.length === headings.size && texts.every(([, text]) => headings.has(text.trim())))
      return [];
    if (cells.firstRow <= header.number) {
      const own = texts.find(([column]) => !row.mergedFrom?.has(column));
      if (own) notices.push(remarkNotice(table, row, own[1]));
      return [];
    }
    // Text that was copied from a chat has the fence of a code block around it.
    if (texts.length === 1 && /^```\w*$/.test(texts[0]![1])) return [];
    const isLone =
      texts.length === 1 && decisive !== undefined && texts[0]![0] !== roles.get('name') && texts[0]![0] !== decisive;
    const isFooter = (at > end && end >= 0 && TOTAL.test(texts[0]?.[1] ?? '')) || (at > lastData && isTotal(row));
    if ((isLone && layout.kind !== 'properties') || (isLone && at > end) || isFooter) {
      notices.push(remarkNotice(table, row, texts[0]![1]));
      return [];
    }
    for (const [column, fault] of row.faults ?? []) if (header.cells.has(column)) cells.fault(column, fault);
    for (const [column, text] of texts) {
      if (header.cells.get(column)?.trim()) continue;
      if (table.delimited && column > lastColumn)
        return (
          cells.fault(
            column,
            `${quote(text)} lies beyond the last heading. Put quotes around a text that holds the delimiter.`,
          ) ?? []
        );
      if (unheaded.size < unheaded.add(column).size)
        notices.push(`${placeOf(table, row, column)} has no heading, so that column was not read.`);
    }
    return cells;
  });
}
