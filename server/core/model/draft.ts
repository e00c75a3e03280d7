import type { IndexName } from './indexes';
import { Model } from './model';
import { sameValue, type Change, type Patch } from './patch';
import { RecordTable } from './record-table';
import type { ModelRecord } from './records';

/** Changes laid over another model, which stays as it is. Valid only while that model does not change. */
export class Draft extends Model {
  readonly rootId: string;
  lastOrder: number;
  private readonly own = new RecordTable();
  /** The base's version of each record that the draft replaced or removed. */
  private readonly shadowed = new RecordTable();
  private readonly touched = new Set<string>();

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
    return this.touched.has(id) ? this.own.records.get(id) : this.base.get(id);
  }

  *records(): Iterable<ModelRecord> {
    for (const record of this.base.records()) if (!this.touched.has(record.id)) yield record;
    yield* this.own.records.values();
  }

  ids(index: IndexName, key: string): Iterable<string> {
    if (this.touched.size === 0) return this.base.ids(index, key);
    const ids = [...this.own.index(index).get(key)];
    for (const id of this.base.ids(index, key)) if (!this.touched.has(id)) ids.push(id);
    return ids;
  }

  count(index: IndexName, key: string): number {
    return this.base.count(index, key) - this.shadowed.index(index).count(key) + this.own.index(index).count(key);
  }

  textCandidates(terms: readonly string[]): Set<string> {
    const candidates = this.base.textCandidates(terms);
    for (const id of this.own.text.candidates(terms)) candidates.add(id);
    return candidates;
  }

  apply(patch: Patch): void {
    for (const { id, after } of patch) this.set(id, after);
  }

  /** How the draft differs from its base. A record that ends as it began is left out. */
  patch(): Patch {
    const changes: Change[] = [];
    for (const id of this.touched) {
      const before = this.shadowed.records.get(id);
      const after = this.own.records.get(id);
      if (!sameValue(before, after)) changes.push({ id, before, after });
    }
    return changes;
  }

  protected set(id: string, record: ModelRecord | undefined): void {
    if (!this.touched.has(id)) {
      this.touched.add(id);
      this.shadowed.set(id, this.base.get(id));
    }
    this.own.set(id, record);
    if (record && record.order > this.lastOrder) this.lastOrder = record.order;
  }
}
