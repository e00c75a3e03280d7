import type { IndexName } from './indexes';
import { Model } from './model';
import { isRealChange, type Change, type Patch } from './patch';
import { RecordTable } from './record-table';
import type { ModelRecord } from './records';

/** Changes laid over another model, which stays as it is. Valid only while that model does not change. */
export class Draft extends Model {
  readonly rootId: string;
  lastOrder: number;
  protected readonly touched = new Map<string, Change>();
  /** The touched records as the base has them and as they are here. Most drafts never use an index, and make neither. */
  private tables?: Record<'before' | 'after', RecordTable>;

  constructor(
    readonly base: Model,
    patch: Patch = [],
  ) {
    super();
    this.rootId = base.rootId;
    this.lastOrder = base.lastOrder;
    this.apply(patch);
  }

  get(id: string): ModelRecord | undefined {
    const change = this.touched.get(id);
    return change ? change.after : this.base.get(id);
  }

  *records(): Iterable<ModelRecord> {
    for (const record of this.base.records()) if (!this.touched.has(record.id)) yield record;
    for (const { after } of this.touched.values()) if (after) yield after;
  }

  ids(index: IndexName, key: string): Iterable<string> {
    if (this.touched.size === 0) return this.base.ids(index, key);
    const ids = [...this.indexed.after.index(index).get(key)];
    for (const id of this.base.ids(index, key)) if (!this.touched.has(id)) ids.push(id);
    return ids;
  }

  count(index: IndexName, key: string): number {
    const { before, after } = this.indexed;
    return this.base.count(index, key) - before.index(index).count(key) + after.index(index).count(key);
  }

  textCandidates(terms: readonly string[]): Set<string> {
    const candidates = this.base.textCandidates(terms);
    for (const id of this.indexed.after.text.candidates(terms)) candidates.add(id);
    return candidates;
  }

  apply(patch: Patch): void {
    for (const { id, after } of patch) this.set(id, after);
  }

  /** How the draft differs from its base. A record that ends as it began is left out. */
  patch(): Patch {
    return [...this.touched.values()].filter(isRealChange);
  }

  protected set(id: string, after: ModelRecord | undefined): void {
    const earlier = this.touched.get(id);
    const before = earlier ? earlier.before : this.base.get(id);
    this.touched.set(id, { id, before, after });
    if (!earlier) this.tables?.before.set(id, before);
    this.tables?.after.set(id, after);
    if (after && after.order > this.lastOrder) this.lastOrder = after.order;
  }

  /** Leaves the record to the base again. */
  protected release(id: string): void {
    this.touched.delete(id);
    // Tables remember each change until their indexes are next used, which may be never.
    this.tables = undefined;
  }

  private get indexed(): NonNullable<Draft['tables']> {
    if (this.tables) return this.tables;
    const tables = { before: new RecordTable(), after: new RecordTable() };
    for (const { id, before, after } of this.touched.values()) {
      tables.before.set(id, before);
      tables.after.set(id, after);
    }
    return (this.tables = tables);
  }
}
