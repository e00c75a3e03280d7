import type { Patch } from '@archloom/core/model';
import type { Author, Decision } from '@archloom/core/protocol';
import type { Work } from '../turns';
import type { EditStep } from './edit-run';
import type { Receipt } from './editing';
import type { ChangeReason, Step } from './history';
import type { PendingChange } from './pending-change';
import type { RequestKey } from './request-keys';

/** Everything that is acknowledged to a person or an agent, and so must survive the process. */
export type WorkEntry =
  | { readonly type: 'step'; readonly reason: ChangeReason; readonly step: Step }
  | { readonly type: 'pending'; readonly change: PendingChange }
  | { readonly type: 'decision'; readonly decision: Decision }
  | {
      readonly type: 'batch';
      readonly id: string;
      readonly author: Author;
      readonly intent?: string;
      readonly steps: readonly EditStep[];
      /** What its author was told that these steps do. */
      readonly told?: Patch;
    }
  | { readonly type: 'batchEnd'; readonly id: string; readonly rolledBack?: true }
  | {
      readonly type: 'key';
      readonly key: RequestKey;
      readonly receipt: Omit<Receipt, 'patch'>;
      readonly undone?: true;
    };

export interface WorkSink {
  /** Stores all the entries or none, and throws a refusal if it cannot. */
  append(entries: readonly WorkEntry[], flush: boolean): void;
  flush(): void;
  /**
   * Does ahead what takes long in storing a step or a pending change. It stores nothing, and may be given up.
   * `effect` is the patch, or its inverse for an undo.
   */
  prepare?(patch: Patch, steps: readonly EditStep[], effect: Patch): Work<void>;
}

/** Work is recorded before it takes effect, so work that cannot be recorded is refused with nothing changed. */
export class WriteAhead {
  sink?: WorkSink;
  private riders: readonly WorkEntry[] = [];
  private deferred = false;

  record(...entries: WorkEntry[]): void {
    this.sink?.append([...this.riders, ...entries], !this.deferred);
    this.riders = [];
  }

  /** Records the entry in one piece with the first thing that `work` records, and not at all if that fails. */
  along<T>(entry: WorkEntry | undefined, work: () => T): T {
    if (entry) this.riders = [...this.riders, entry];
    try {
      const result = work();
      if (this.riders.length > 0) this.record();
      return result;
    } finally {
      this.riders = [];
    }
  }

  /** Waits for the disk once, at the end. */
  together<T>(work: () => T): T {
    this.deferred = true;
    try {
      return work();
    } finally {
      this.deferred = false;
      this.sink?.flush();
    }
  }
}
