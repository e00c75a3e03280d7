import { Refusal } from '@archloom/core/model';
import { parentPort } from 'node:worker_threads';
import type { RequestInput, RequestKind, RequestResult } from '../graph/model-requests';
import type { Job, ModelRequest, Progress, Reply } from './graph-thread';
import { JOBS, type JobKind } from './jobs';
import { SourceHost, type SourceSettings } from './source-host';

/** The entry of a worker thread. Any error but a refusal ends the thread, because the store may be damaged. */

async function run<K extends JobKind>(host: SourceHost, { kind, input }: Job<K>): Promise<Reply<K>> {
  try {
    return { result: await JOBS[kind](host, input) };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.toJSON() };
    throw error;
  }
}

/** One at a time, and only during a job, so the next message is the reply. */
const askModel = <K extends RequestKind>(request: K, input: RequestInput<K>): Promise<RequestResult<K>> =>
  new Promise((resolve) => {
    parentPort!.once('message', ({ told }: { told: RequestResult<K> }) => resolve(told));
    parentPort!.postMessage({ request, input } satisfies ModelRequest<K>);
  });

parentPort!.once('message', (settings: SourceSettings) => {
  const host = new SourceHost(settings, askModel, (loading) => parentPort!.postMessage({ loading } satisfies Progress));
  parentPort!.on('message', (message: Job<JobKind> | { told: unknown }) => {
    if ('kind' in message) void run(host, message).then((reply) => parentPort!.postMessage(reply));
  });
});
