import { addTo } from '@archloom/core/basics';
import type { Cells } from './cells';

interface Listed {
  readonly key: string;
  readonly id: string;
  readonly rows: Cells[];
}

/** Several tables may list one concept, while look-alikes within a table are several. Give it the rows table by table. */
export class Repeats {
  private readonly ofEarlierTables = new Map<string, Listed[]>();
  private ofThisTable: Listed[] = [];

  /** The id of the concept that a row with no id repeats and does not contradict, or else `ownId`. */
  idOf(cells: Cells, key: string, ownId: () => string): string {
    const last = this.ofThisTable.at(-1);
    if (last && !last.rows.at(-1)!.isInTableOf(cells)) {
      for (const listed of this.ofThisTable) addTo(this.ofEarlierTables, listed.key, listed);
      this.ofThisTable = [];
    } else if (last?.key === key && last.rows.at(-1)!.firstRow === cells.firstRow) return last.id;
    const alike = (!cells.word('id') && this.ofEarlierTables.get(key)) || [];
    const at = alike.findIndex(({ rows }) => rows.every((row) => cells.contradiction(row) === undefined));
    const listed = at < 0 ? { key, id: cells.word('id') || ownId(), rows: [] } : alike.splice(at, 1)[0]!;
    this.ofThisTable.push({ ...listed, rows: [...listed.rows, cells] });
    return listed.id;
  }
}
