import { LIMITS, Refusal } from '@archloom/core/model';
import { LRUCache } from 'lru-cache';
import { createHash } from 'node:crypto';
import type { Receipt } from './editing';
import type { History } from './history';
import type { PendingQueue } from './pending-queue';
import type { WorkEntry } from './write-ahead';

export interface RequestKey {
  readonly name: string;
  /** Of the request, so that one key cannot stand for two different ones. */
  readonly digest: string;
}

export function keyEntry(key: RequestKey, { patch, ...receipt }: Receipt): WorkEntry {
  return { type: 'key', key, receipt };
}

/** Makes a resent write apply once. Keys belong to the model, so they outlive an MCP session. */
export class RequestKeys {
  private readonly receipts = new LRUCache<string, { digest: string; receipt: Receipt }>({
    max: LIMITS.requestKeys,
    maxSize: LIMITS.requestKeyOperations,
    sizeCalculation: ({ receipt }) => Math.max(receipt.outcomes.length, 1),
  });

  constructor(
    private readonly history: History,
    private readonly pending: PendingQueue,
    private readonly openBatches: ReadonlyMap<string, unknown>,
  ) {}

  keyFor(name: string | undefined, request: unknown): RequestKey | undefined {
    return name === undefined
      ? undefined
      : { name, digest: createHash('sha256').update(JSON.stringify(request)).digest('base64') };
  }

  remember({ name, digest }: RequestKey, receipt: Receipt): void {
    this.receipts.set(name, { digest, receipt });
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
    const fate = this.history.isUndone(changeId) ? 'undone' : decision?.result;
    if (fate && fate !== 'approved') {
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
    return [...this.receipts].reverse().map(([name, { digest, receipt }]) => keyEntry({ name, digest }, receipt));
  }

  forget(changeId: string): void {
    for (const [name, { receipt }] of [...this.receipts]) if (receipt.changeId === changeId) this.receipts.delete(name);
  }
}
