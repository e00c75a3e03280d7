import { Draft, type Model, type ModelRecord, type Patch } from '@archloom/core/model';
import type { Work } from '../../turns';

/** A model as one reader sees it. */
export interface Reading {
  readonly model: Model;
  /** The records in which it differs from the committed model. */
  readonly uncommitted: readonly string[];
}

const RECORDS_A_STEP = 100;

export function* visitAll<T>(items: readonly T[], visit: (item: T) => void): Work<void> {
  for (let at = 0; at < items.length; at++) {
    visit(items[at]!);
    if (at % RECORDS_A_STEP === 0) yield;
  }
}

/**
 * One reading of a model, which stays as it was while the model is edited, as long as it is told of each commit. It
 * copies nothing: it keeps the records that differ from the committed ones. `count` is not kept.
 */
export class ModelSnapshot extends Draft {
  /** Has the ids of those records as its keys. */
  readonly pinned: ReadonlyMap<string, unknown> = this.touched;
  private list?: readonly ModelRecord[];

  constructor(committed: Model, reading?: Reading) {
    super(committed);
    for (const id of reading?.uncommitted ?? []) this.pin(id, reading?.model.get(id));
  }

  noteCommitted(patch: Patch): void {
    for (const { id, before, after } of patch) {
      this.pin(id, before);
      // Or it would grow with every record that comes and goes until the next question.
      if (this.get(id) === after) this.release(id);
    }
  }

  override records(): readonly ModelRecord[] {
    return (this.list ??= [...(this.pinned.size > 0 ? super.records() : this.base.records())]);
  }

  private pin(id: string, record: ModelRecord | undefined): void {
    if (!this.pinned.has(id)) this.set(id, record);
  }
}
