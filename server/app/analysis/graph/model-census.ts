import type { ModelRecord } from '@archloom/core/model';
import { hash } from 'node:crypto';
import { ModelStatements } from '../../formats/rdf/model-statements';
import type { Statement } from '../../formats/rdf/terms';
import type { Work } from '../../turns';
import { ALL_CLASSES, partOf, WHOLE_GRAPH } from './model-parts';
import { visitAll, type ModelSnapshot } from './model-snapshot';

export const sortOf = (record: ModelRecord): string => ('type' in record ? record.type : record.kind);

/**
 * What one pass over a model's statements learns, and each change then keeps current: their digest, and which sorts of
 * record speak in which parts. Changes may be taken in before the pass has ended.
 */
export class ModelCensus {
  /** The XOR of a hash of each record's statements, so equal graphs have equal digests however they came about. */
  private readonly bytes = Buffer.alloc(8);
  private readonly partsBySort = new Map<string, Set<string>>();
  private readonly pass: Work<void>;
  /** What the pass reads, until it ends. */
  reading?: ModelSnapshot;

  constructor(start: ModelSnapshot) {
    this.reading = start;
    this.pass = this.passOver(start);
  }

  /** Does a little of the pass. False once it has ended. */
  step(): boolean {
    return !this.pass.next().done;
  }

  *digest(): Work<string> {
    while (this.step()) yield;
    return this.bytes.toString('hex');
  }

  /** Records of other sorts have no statement in these parts. */
  *sortsIn(parts: readonly string[]): Work<Set<string>> {
    while (this.step()) yield;
    const isAny = parts.includes(WHOLE_GRAPH) || parts.includes(ALL_CLASSES);
    const sorts = [...this.partsBySort].filter(([, own]) => isAny || parts.some((part) => own.has(part)));
    return new Set(sorts.map(([sort]) => sort));
  }

  /** Adds the statements of one record, or takes them out again. */
  toggle(record: ModelRecord, statements: readonly Statement[]): void {
    if (statements.length === 0) return;
    let parts = this.partsBySort.get(sortOf(record));
    if (!parts) this.partsBySort.set(sortOf(record), (parts = new Set()));
    let text = '';
    for (const statement of statements) {
      parts.add(partOf(statement));
      text += `${statement[0]},${statement[1]},${statement[2]},${statement[3]}\n`;
    }
    const hashed = hash('sha256', text, 'binary');
    for (let at = 0; at < this.bytes.length; at++) this.bytes[at]! ^= hashed.charCodeAt(at);
  }

  private *passOver(start: ModelSnapshot): Work<void> {
    const source = new ModelStatements(start);
    yield* visitAll(start.records(), (record) => this.toggle(record, source.of(record)));
    this.reading = undefined;
  }
}
