import type { Work } from '@archloom/core/basics';
import { setImmediate } from 'node:timers/promises';

export { atOnce, type Work } from '@archloom/core/basics';

/** Gives a long list in slices, and lets the thread serve others between them. */
export async function* inTurns<T>(items: readonly T[], size: number): AsyncGenerator<readonly T[]> {
  for (let start = 0; start < items.length; start += size) {
    if (start > 0) await setImmediate();
    yield items.slice(start, start + size);
  }
}

const TURN_MILLISECONDS = 15;

let paused = 0;

/** Whether some work that a caller waits for is in one of its pauses. */
export const isWorkPaused = (): boolean => paused > 0;

/** Lets the thread serve others every few milliseconds. Short work is done before this returns. */
export async function withPauses<T>(work: Work<T>): Promise<T>;
/** Gives the work up, with no result, after a pause in which `isOutdated` became true. */
export async function withPauses<T>(work: Work<T>, isOutdated: () => boolean): Promise<T | undefined>;
export async function withPauses<T>(work: Work<T>, isOutdated?: () => boolean): Promise<T | undefined> {
  for (let end = Date.now() + TURN_MILLISECONDS; ;) {
    const step = work.next();
    if (step.done) return step.value;
    if (Date.now() < end) continue;
    paused++;
    await setImmediate();
    paused--;
    if (isOutdated?.()) return undefined;
    end = Date.now() + TURN_MILLISECONDS;
  }
}
