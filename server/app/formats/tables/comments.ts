import { plural } from '@archloom/core/model';
import { placeOf, type Row, type Table } from './table';

/** Hands out the comments on cells, and remembers which, so that the others can be named. */
export class Comments {
  private readonly taken = new Set<string>();

  /** A merged cell has the comment of the row in which it starts. */
  take({ label, comments }: Table, row: Row, column: number): string | undefined {
    const number = row.mergedFrom?.get(column) ?? row.number;
    const text = comments?.get(number)?.get(column);
    if (text) this.taken.add(`${number} ${column} ${label}`);
    return text;
  }

  noticesOn(table: Table): string[] {
    const left = [...(table.comments ?? [])].flatMap(([number, texts]) =>
      [...texts.keys()]
        .filter((column) => !this.taken.has(`${number} ${column} ${table.label}`))
        .map((column) => placeOf(table, { number, cells: texts }, column)),
    );
    const more = left.length > 1 ? ` The same holds for ${plural(left.length - 1, 'more cell')}.` : '';
    return left.slice(0, 1).map((place) => `${place} describes no concept, so its comment was not read.${more}`);
  }
}
