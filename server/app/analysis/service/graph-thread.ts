import { Refusal, type RefusalData } from '@archloom/core/model';
import { Worker } from 'node:worker_threads';
import { distPath } from '../../installation';
import { withPauses } from '../../turns';
import { REQUESTS, type RequestInput, type RequestKind } from '../graph/model-requests';
import type { ModelSource } from '../graph/model-source';
import type { JobInput, JobKind, JobResult } from './jobs';
import type { SourceSettings } from './source-host';

export interface Job<K extends JobKind> {
  readonly kind: K;
  readonly input: JobInput<K>;
}
export type Reply<K extends JobKind> = { readonly result: JobResult<K> } | { readonly refusal: RefusalData };

/** Sent when a job starts and ends a load. */
export interface Progress {
  readonly loading: boolean;
}

/** Sent when a job needs something of the model. */
export interface ModelRequest<K extends RequestKind> {
  readonly request: K;
  readonly input: RequestInput<K>;
}

export const cancelled = (): Refusal => new Refusal('CANCELLED', 'The question was cancelled.', 'Ask it again.');

const LEAST_GRACE_MS = 500;

const newWorker = (): Worker => new Worker(distPath('graph-worker.js'));
let startedAhead: Worker | undefined;

/** For a caller that will ask soon, and has something long to do first. */
export function startWorkerAhead(): void {
  (startedAhead ??= newWorker()).unref();
}

/** One worker with its store. It takes one job at a time, and the only way to stop a job is to end it. */
export class GraphThread {
  ended = false;
  private readonly worker = startedAhead ?? newWorker();
  private fail?: (reason: Error) => void;

  constructor(
    readonly settings: SourceSettings,
    private readonly model?: ModelSource,
  ) {
    startedAhead = undefined;
    this.worker.postMessage({ ...settings, rootId: model?.snapshot.rootId } satisfies SourceSettings);
    this.worker.on('error', (error) => {
      const ranOut = /memory|unreachable|allocation|string longer/i.test(error.message);
      this.end(
        ranOut ? new Refusal('LIMIT_EXCEEDED', 'The graph ran out of memory.', 'Ask a narrower question.') : error,
      );
    });
    this.worker.unref();
  }

  run<K extends JobKind>(job: Job<K>, signal?: AbortSignal, seconds?: number): Promise<JobResult<K>> {
    if (this.ended) return Promise.reject(cancelled());
    const overdue = (): void => {
      const message = `The query was stopped at its deadline of ${seconds} s.`;
      this.end(new Refusal('LIMIT_EXCEEDED', message, 'Ask a narrower question, or raise --query-timeout.'));
    };
    let [left, since] = [(seconds ?? 0) * 1000, 0];
    const startClock = (): NodeJS.Timeout | undefined => {
      since = performance.now();
      return seconds === undefined ? undefined : setTimeout(overdue, Math.max(left, 0));
    };
    let [timer, loading, loaded] = [startClock(), false, 0];
    let grace: NodeJS.Timeout | undefined;
    // A load has no deadline, and a client that gives up on one must not undo it.
    const cancel = (): void => (loading ? undefined : this.end());
    signal?.addEventListener('abort', cancel);
    this.worker.ref();
    return new Promise<JobResult<K>>((resolve, reject) => {
      this.fail = reject;
      this.worker.on('message', (reply: Reply<K> | Progress | ModelRequest<RequestKind>) => {
        if ('request' in reply) return void this.tell(reply).catch((error: Error) => this.end(error));
        if ('loading' in reply) {
          for (const each of [timer, grace]) clearTimeout(each);
          ({ loading } = reply);
          const now = performance.now();
          if (loading) left -= now - since;
          loaded += loading ? -now : now;
          timer = loading ? undefined : startClock();
          // Others wait for a job that was given up in its load, so it gets no longer than a new load would take.
          if (!loading && signal?.aborted) grace = setTimeout(cancel, Math.max(loaded, LEAST_GRACE_MS));
          return;
        }
        if ('result' in reply) return resolve(reply.result);
        reject(Refusal.from(reply.refusal));
      });
      this.worker.postMessage(job);
    }).finally(() => {
      for (const each of [timer, grace]) clearTimeout(each);
      this.worker.removeAllListeners('message');
      signal?.removeEventListener('abort', cancel);
      this.worker.unref();
    });
  }

  end(reason: Error = cancelled()): void {
    this.ended = true;
    this.fail?.(reason);
    void this.worker.terminate();
  }

  private async tell<K extends RequestKind>({ request, input }: ModelRequest<K>): Promise<void> {
    const told = await withPauses(REQUESTS[request](this.model!, input), () => this.ended);
    if (!this.ended) this.worker.postMessage({ told });
  }
}
