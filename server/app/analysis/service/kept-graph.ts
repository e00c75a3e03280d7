import { LIMITS } from '@archloom/core/model';
import { withPauses } from '../../turns';
import type { Reading } from '../graph/model-snapshot';
import type { ModelSource, Restatement } from '../graph/model-source';
import { cancelled, GraphThread, type Job } from './graph-thread';
import type { JobKind, JobResult } from './jobs';
import type { SourceSettings } from './source-host';

/** When one asker's job is stopped. */
export interface Patience {
  readonly signal?: AbortSignal;
  /** In place of the graph's own deadline. */
  readonly seconds?: number;
}

const STATEMENTS_A_MESSAGE = 10_000;

/** Copying a long message would hold the main thread. */
function inMessages({ gone, said }: Restatement): Restatement[] {
  if (gone.length + said.length <= STATEMENTS_A_MESSAGE) return [{ gone, said }];
  const slices = <T>(items: readonly T[]): T[][] =>
    Array.from({ length: Math.ceil(items.length / STATEMENTS_A_MESSAGE) }, (_, at) =>
      items.slice(at * STATEMENTS_A_MESSAGE, (at + 1) * STATEMENTS_A_MESSAGE),
    );
  return [
    ...slices(gone).map((some) => ({ gone: some, said: [] })),
    ...slices(said).map((some) => ({ gone: [], said: some })),
  ];
}

/** A source on its worker: loaded on first use, kept current, and loaded again after a job had to be stopped. */
export class KeptGraph {
  private thread?: GraphThread;
  private queue: Promise<unknown> = Promise.resolve();
  private closed = false;

  constructor(
    /** A model's name follows its file. */
    private readonly settings: () => SourceSettings,
    private readonly timeoutSeconds?: number,
    private readonly model?: ModelSource,
  ) {}

  /** Jobs take turns. `read` is called when this one's turn comes, and the result is about that state. */
  run<K extends JobKind>(
    job: Job<K>,
    read?: () => Reading,
    { signal, seconds: own = this.timeoutSeconds }: Patience = {},
  ): Promise<{ result: JobResult<K>; includesPending: boolean }> {
    const turn = this.queue.then(async () => {
      if (signal?.aborted || this.closed) throw cancelled();
      const reading = read?.();
      const changes = reading && (await withPauses(this.model!.moveTo(reading)));
      const settings = this.settings();
      if ((reading && !changes) || settings.name !== this.thread?.settings.name) this.thread?.end();
      if (this.closed) throw cancelled();
      const isNew = this.thread?.ended !== false;
      const thread = (this.thread = isNew ? new GraphThread(settings, this.model) : this.thread!);
      // An answer names its revision, which can be worked out while the worker starts.
      if (isNew && this.model && job.kind === 'ask') void withPauses(this.model.census.digest(), () => thread.ended);
      let asked: number | undefined;
      // A client that gives up on a long load must not undo it: its next try would fare no better.
      for (const input of changes && !isNew ? inMessages(changes) : [undefined])
        asked = await thread.run({ kind: 'update', input });
      if (signal?.aborted) throw cancelled();
      const seconds = own ?? (asked === undefined ? LIMITS.querySeconds : asked / 1000);
      return { result: await thread.run(job, signal, seconds), includesPending: !!reading?.uncommitted.length };
    });
    this.queue = turn.catch(() => undefined);
    return turn;
  }

  close(): void {
    this.closed = true;
    this.thread?.end();
  }
}
