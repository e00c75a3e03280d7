import { foldText } from '@archloom/core/model';
import { CONTINUED, type Layout, type Role } from './columns';
import type { Comments } from './comments';
import { placeOf, type Faults, type Row } from './table';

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
  with(where: Role | number, text: string): Cells {
    let column = typeof where === 'number' ? where : this.layout.roles.get(where)!;
    const cells = new Map(this.row.cells).set(column, text);
    while (this.layout.header.cells.get(++column) === CONTINUED) cells.delete(column);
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
