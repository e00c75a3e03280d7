import { Draft } from './draft';
import { violationsOf, type Violation } from './integrity';
import { fieldOf, invert, sameValue, squash, type Change, type Patch } from './patch';
import { compact, type ModelRecord, type RecordOf } from './records';
import { Refusal } from './refusal';

/** Fields that can make another record wrong when they change. */
const LOAD_BEARING = ['type', 'source', 'target', 'concept', 'conceptType'];

type Unordered<R> = R extends ModelRecord ? Omit<R, 'order'> : never;

/** The only way in which records are written: a draft that is changed in steps, each wholly or not at all. */
export class Transaction extends Draft {
  /** Every write so far, oldest first. */
  readonly writes: Change[] = [];

  /** Adds a record after its siblings. */
  add<R extends Unordered<ModelRecord>>(fields: R): RecordOf<R['kind']> {
    if (this.get(fields.id))
      throw new Refusal('CONFLICT', `The id ${fields.id} is already in use.`, 'Choose another id.');
    const unordered: Unordered<ModelRecord> = fields;
    this.write(fields.id, compact({ ...unordered, order: this.lastOrder + 1 }));
    return this.find<R['kind']>(fields.id)!;
  }

  /** Sets fields on the record's current version; an undefined value removes the field. */
  update<R extends ModelRecord>(record: R, fields: Partial<R>): R {
    const current = this.get(record.id) as R;
    const updated = compact(Object.assign({}, current, fields));
    if (sameValue(current, updated)) return current;
    this.write(record.id, updated);
    return updated;
  }

  remove(id: string): void {
    if (this.get(id)) this.write(id, undefined);
  }

  /** Puts a record in place exactly as given, or removes it. */
  write(id: string, after: ModelRecord | undefined): void {
    this.writes.push({ id, before: this.get(id), after });
    this.set(id, after);
  }

  /**
   * Runs one step, and takes all its writes back if it throws or breaks a rule. Only new violations count, so a
   * damaged model can still be edited. `tolerated` lets further ones pass.
   */
  step<T>(work: () => T, tolerated: (violation: Violation) => boolean = () => false): T {
    const { lastOrder } = this;
    const start = this.writes.length;
    try {
      const result = work();
      const violation = this.newViolations(this.changesSince(start)).find((found) => !tolerated(found));
      if (violation) throw refusalFor(violation);
      return result;
    } catch (error) {
      for (const { id, before } of this.writes.slice(start).reverse()) this.write(id, before);
      this.lastOrder = lastOrder;
      throw error;
    }
  }

  /** The net effect of the writes from a position in `writes` onward. */
  changesSince(position: number): Patch {
    return squash(this.writes.slice(position));
  }

  private newViolations(changes: Patch): Violation[] {
    const found: Violation[] = [];
    for (const record of this.suspects(changes)) found.push(...violationsOf(this, record));
    if (found.length === 0) return found;
    const earlier = new Draft(this, invert(changes));
    return found.filter(({ id, rule, detail }) => {
      const record = earlier.get(id);
      return !record || !violationsOf(earlier, record).some((old) => old.rule === rule && old.detail === detail);
    });
  }

  /** The touched records, and those that rely on what changed in them. */
  private suspects(changes: Patch): Set<ModelRecord> {
    const suspects = new Set<ModelRecord>();
    for (const { id, before, after } of changes) {
      if (after) suspects.add(after);
      if (!before) continue;
      const shaken = !after || LOAD_BEARING.some((field) => fieldOf(before, field) !== fieldOf(after, field));
      if (shaken) this.referrers(id).forEach((record) => suspects.add(record));
      else if (after.kind === 'folder' && after.parent !== before.parent)
        this.descendants(id).forEach((record) => suspects.add(record));
    }
    return suspects;
  }
}

function refusalFor({ rule, id, message, remedy, alternatives }: Violation): Refusal {
  return new Refusal(
    rule === 'illegal-relationship' ? 'ILLEGAL_RELATIONSHIP' : 'INTEGRITY',
    message,
    remedy,
    compact({ alternatives, ids: [id] }),
  );
}
