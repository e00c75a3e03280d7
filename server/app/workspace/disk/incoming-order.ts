import { addTo } from '@archloom/core/basics';
import { compact, sameValue, type Model, type ModelRecord, type Patch } from '@archloom/core/model';

/**
 * The lines that end on a figure are saved in the order that it states, and the rest by their keys. Translated keys hold
 * only among siblings, so after a restart a figure may have to state what the journal's keys implied.
 */
export class IncomingOrder {
  /** Every version of the lines on each target, in the order of their keys, where the journal knows all that the file has there. */
  private readonly lines = new Map<string, ModelRecord[]>();

  /** `journalled` has the records as the file held them. */
  constructor(
    private readonly journalled: ReadonlyMap<string, ModelRecord | undefined>,
    unsaved: Patch,
    history: Patch,
    private readonly file: Model,
    private readonly orderOf: (record: ModelRecord) => number,
  ) {
    const versions = history.flatMap(({ before, after }) => [before, after]);
    for (const line of [...versions, ...journalled.values(), ...unsaved.map(({ after }) => after)])
      if (line?.kind === 'connection' && line.target) addTo(this.lines, line.target, line);
    for (const [target, lines] of this.lines) {
      // A merge can give a line another key, and then its latest counts.
      const keys = new Map(lines.map(({ id, order }) => [id, order]));
      lines.sort((a, b) => keys.get(a.id)! - keys.get(b.id)! || (a.id < b.id ? -1 : 1));
      if (file.lookup('target', target, 'connection').some(({ id }) => !journalled.has(id))) this.lines.delete(target);
    }
  }

  /** The journalled record, stating what it must in the new reading. */
  restated(record: ModelRecord): ModelRecord {
    const incoming = this.listFor(record);
    return incoming === record.xml?.incoming ? record : { ...record, xml: compact({ ...record.xml, incoming }) };
  }

  /** The journalled versions of the file's records that state another order than the reader found. */
  differing(): ModelRecord[] {
    return [...this.lines.keys()].flatMap((id) => {
      const record = this.journalled.get(id);
      return record && !sameValue(this.listFor(record), this.file.get(id)?.xml?.incoming) ? record : [];
    });
  }

  private listFor({ id, xml }: ModelRecord): readonly string[] | undefined {
    const [stated, lines] = [xml?.incoming, this.lines.get(id)];
    if (!lines) {
      const isAsInFile = sameValue(stated, this.journalled.get(id)?.xml?.incoming);
      return (isAsInFile ? this.file.get(id)?.xml?.incoming : undefined) ?? stated;
    }
    const listed = new Set(stated);
    const rest = lines.filter((line) => !listed.has(line.id));
    return this.keepsOrder(rest) ? stated : [...new Set([...listed, ...rest.map((line) => line.id)])];
  }

  /** Two versions of one line can get different keys, so each is compared with the highest of the lines before it. */
  private keepsOrder(lines: readonly ModelRecord[]): boolean {
    let [floor, highest] = [-Infinity, -Infinity];
    return lines.every((line, at) => {
      if (line.id !== lines[at - 1]?.id) floor = highest;
      const order = this.orderOf(line);
      highest = Math.max(highest, order);
      return order > floor;
    });
  }
}
