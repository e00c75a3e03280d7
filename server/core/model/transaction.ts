import { Draft } from './draft';
import { hasViolation, violationsOf, type Violation } from './integrity';
import type { Model } from './model';
import { fieldOf, invert, sameValue, squash, type Change, type Patch } from './patch';
import { compact, type ModelRecord, type RecordOf } from './records';
import { Refusal } from './refusal';

/** Fields that can make another record wrong when they change. */
const LOAD_BEARING = ['type', 'source', 'target', 'concept', 'conceptType'];

type Unordered<R> = R extends ModelRecord ? Omit<R, 'order'> : never;

/** Lets further violations pass. */
type Tolerance = (violation: Violation) => boolean;

/** The only way in which records are written: a draft that is changed in steps, each wholly or not at all. */
export class Transaction extends Draft {
  /** Every write so far, oldest first. */
  readonly writes: Change[] = [];

  /** Adds a record after its siblings. */
  add<R extends Unordered<ModelRecord>>(fields: R, order = this.lastOrder + 1): RecordOf<R['kind']> {
    if (this.get(fields.id))
      throw new Refusal('CONFLICT', `The id ${fields.id} is already in use.`, 'Choose another id.');
    const unordered: Unordered<ModelRecord> = fields;
    this.write(fields.id, Object.assign(compact(unordered), { order }));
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

  /** Runs one step, and takes all its writes back if it throws or fails the `check`. */
  step<T>(work: () => T, tolerated?: Tolerance): T {
    const { lastOrder } = this;
    const start = this.writes.length;
    try {
      const result = work();
      this.check(this.changesSince(start), tolerated);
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

  /**
   * Refuses changes that have been written, if they break a rule. Only new violations count, so a damaged model can
   * still be edited. Give the `earlier` model to check a step's changes in parts.
   */
  check(changes: Patch, tolerated?: Tolerance, earlier?: Model): void {
    for (const record of this.suspects(changes)) {
      for (const violation of violationsOf(this, record)) {
        earlier ??= new Draft(this, invert(changes));
        if (!tolerated?.(violation) && !hasViolation(earlier, violation)) throw refusalFor(violation);
      }
    }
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
