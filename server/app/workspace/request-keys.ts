import { LIMITS, Refusal, sameValue, type Model, type Patch } from '@archloom/core/model';
import type { OperationData } from '@archloom/core/protocol';
import { LRUCache } from 'lru-cache';
import { createHash } from 'node:crypto';
import type { ModelDocument } from './document';
import type { Receipt } from './editing';
import { fieldChanges, valueOf } from './field-changes';
import { meaningOf } from './meaning';
import type { PendingQueue } from './pending-queue';
import type { WorkEntry } from './write-ahead';

export interface RequestKey {
  readonly name: string;
  /** Of the request, so that one key cannot stand for two different ones. */
  readonly digest: string;
}

const digestOf = (viewId: string | undefined, operations: readonly OperationData[]): string =>
  createHash('sha256')
    .update(JSON.stringify([viewId, operations]))
    .digest('base64');

export function keyEntry(key: RequestKey, { patch, ...receipt }: Receipt, undone?: true): WorkEntry {
  return { type: 'key', key, receipt, undone };
}

/** Whether nothing is left of an applied patch, be that by an undo, a revert or a discard. */
export function isTakenBack(patch: Patch, model: Pick<Model, 'get'>): boolean {
  return patch.every(({ id, before, after }) => {
    const now = model.get(id);
    if (!now || !before) return now === before;
    if (!after) return true;
    const written = fieldChanges(meaningOf(before), meaningOf(after));
    const held = meaningOf(now);
    return written.length > 0 && written.every((field) => sameValue(valueOf(held, field), field.before));
  });
}

interface Remembered {
  readonly digest: string;
  readonly receipt: Receipt;
  /** Counts once the history has lost its step in a restart. */
  readonly undone?: true;
}

/** Makes a resent write apply once. Keys belong to the model, so they outlive an MCP session. */
export class RequestKeys {
  private readonly receipts = new LRUCache<string, Remembered>({
    max: LIMITS.requestKeys,
    maxSize: LIMITS.requestKeyOperations,
    sizeCalculation: ({ receipt }) => Math.max(receipt.outcomes.length, 1),
  });

  constructor(
    private readonly document: ModelDocument,
    private readonly pending: PendingQueue,
    private readonly openBatches: ReadonlyMap<string, unknown>,
  ) {}

  /** Whether the key was used for these very operations. */
  knows(name: string, viewId: string | undefined, operations: readonly OperationData[]): boolean {
    const entry = this.receipts.peek(name);
    return !!entry && entry.digest === digestOf(viewId, operations);
  }

  /** A key stands for the operations as they were sent. One from an earlier release stands for those that were run. */
  keyFor(name: string, viewId: string | undefined, run: readonly OperationData[], sent = run): RequestKey {
    return { name, digest: digestOf(viewId, sent !== run && this.knows(name, viewId, run) ? run : sent) };
  }

  remember({ name, digest }: RequestKey, receipt: Receipt, undone?: true): void {
    this.receipts.set(name, { digest, receipt, undone });
  }

  /** The first call's receipt, in the state that its change has reached by now. */
  recall({ name, digest }: RequestKey): Receipt | undefined {
    const entry = this.receipts.get(name);
    if (!entry) return undefined;
    if (entry.digest !== digest) {
      throw new Refusal(
        'CONFLICT',
        `The requestKey "${name}" was already used for a different request.`,
        'Use a new key for each new request.',
      );
    }
    const { changeId } = entry.receipt;
    if (changeId === undefined) return { ...entry.receipt, replayed: true };
    const decision = this.pending.decisions.findLast((made) => made.changeId === changeId);
    const isDropped = decision && decision.result !== 'approved';
    const fate = isDropped ? decision.result : this.isUndone(entry) && 'undone';
    if (fate) {
      throw new Refusal(
        'CONFLICT',
        `This request became ${changeId}, which was ${fate}.`,
        'Use a new requestKey to propose it again.',
      );
    }
    const state = this.openBatches.has(changeId) ? 'batched' : this.pending.find(changeId) ? 'pending' : 'applied';
    return { ...entry.receipt, state, replayed: true };
  }

  /** Oldest first. */
  entries(): WorkEntry[] {
    return [...this.receipts]
      .reverse()
      .map(([name, entry]) =>
        keyEntry({ name, digest: entry.digest }, entry.receipt, this.isUndone(entry) || undefined),
      );
  }

  forget(changeId: string): void {
    for (const [name, { receipt }] of [...this.receipts]) if (receipt.changeId === changeId) this.receipts.delete(name);
  }

  private isUndone({ receipt: { changeId }, undone }: Remembered): boolean {
    if (changeId === undefined) return false;
    const { history, model } = this.document;
    const step = history.find(changeId);
    return history.isUndone(changeId) || (step ? isTakenBack(step.patch, model) : !!undone);
  }
}
