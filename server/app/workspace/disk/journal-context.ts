import { firstWhere } from '@archloom/core/basics';
import { fieldOf, referencesOf, sameValue, type Model, type ModelRecord, type Patch } from '@archloom/core/model';
import type { Work } from '../../turns';
import { siblingKey } from '../merge/sibling-order';

const IDS_A_TURN = 1000;

/** Finds the untouched records that patches need beside them in a journal, each once. */
export class JournalContext {
  constructor(
    private readonly model: Model,
    private readonly lastOrder: number,
    private readonly known = new Set<string>(),
  ) {}

  /** For work that may come to nothing. */
  copy(): JournalContext {
    return new JournalContext(this.model, this.lastOrder, new Set(this.known));
  }

  /** For a patch whose `before` records the journal will hold as the file's. */
  *introduce(patch: Patch): Work<ModelRecord[]> {
    for (const { id } of patch) if (this.known.add(id).size % IDS_A_TURN === 0) yield;
    return yield* this.around(patch);
  }

  *around(patch: Patch): Work<ModelRecord[]> {
    const wanted = patch.map(({ id }) => id);
    const inserted: ModelRecord[] = [];
    const targets = new Set<string>();
    let count = 0;
    for (const { before, after } of patch) {
      if (before) wanted.push(...referencesOf(before));
      if (after) wanted.push(...referencesOf(after));
      if (after && after.order <= this.lastOrder && (after.order !== before?.order || after.parent !== before.parent))
        inserted.push(after);
      const target = after && this.reorderedTarget(before, after);
      if (target) targets.add(target);
      if (++count % IDS_A_TURN === 0) yield;
    }
    if (inserted.length > 0) for (const id of this.neighbours(inserted)) wanted.push(id);
    for (const target of targets) {
      for (const { id } of this.model.lookup('target', target, 'connection')) wanted.push(id);
      if (++count % IDS_A_TURN === 0) yield;
    }
    const records: ModelRecord[] = [];
    for (const id of wanted) {
      if (++count % IDS_A_TURN === 0) yield;
      if (this.known.has(id)) continue;
      this.known.add(id);
      const record = this.model.get(id);
      if (!record) continue;
      records.push(record);
      wanted.push(...referencesOf(record));
    }
    return records;
  }

  /** The figure or line on which the change puts lines in an order that only the keys of all of them tell. */
  private reorderedTarget(before: ModelRecord | undefined, after: ModelRecord): string | undefined {
    if (before && !sameValue(before.xml?.incoming, after.xml?.incoming)) return after.id;
    if (after.kind !== 'connection' || after.order > this.lastOrder) return undefined;
    return after.parent === before?.parent && after.target === fieldOf(before, 'target') ? undefined : after.target;
  }

  /** A file's order keys are not those in memory, so a place among siblings is kept by naming those on each side. */
  private *neighbours(inserted: readonly ModelRecord[]): Generator<string> {
    const groups = new Map<string, ModelRecord[]>();
    for (const record of inserted) {
      const key = siblingKey(record);
      const siblings =
        groups.get(key) ??
        this.model
          .children(record.parent ?? '')
          .filter((other) => siblingKey(other) === key && !this.known.has(other.id));
      groups.set(key, siblings);
      const next = firstWhere(siblings, ({ order }) => order > record.order);
      for (const { id } of siblings.slice(Math.max(next - 1, 0), next + 1)) yield id;
    }
  }
}
