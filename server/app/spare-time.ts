import { isWorkPaused } from './turns';

const TURN_MILLISECONDS = 3;
/** While clients call faster than this, it is also the time between two turns. */
const QUIET_MILLISECONDS = 25;

let lastCall = 0;

/** To be told of each call by a client. */
export function noteCall(): void {
  lastCall = Date.now();
}

/**
 * Runs `step` in short turns until it returns false. The turns are rare while clients are calling, so few calls wait
 * for one, and none is taken in the pauses of other work. Returns the function that says there is more to do.
 */
export function inSpareTime(step: () => boolean): () => void {
  const turn = (): void => {
    const start = Date.now();
    let more = true;
    while (more && !isWorkPaused() && Date.now() - start < TURN_MILLISECONDS) more = step();
    const pause = start - lastCall < QUIET_MILLISECONDS ? QUIET_MILLISECONDS : 0;
    timer = more ? setTimeout(turn, pause).unref() : undefined;
  };
  let timer: NodeJS.Timeout | undefined = setTimeout(turn).unref();
  return () => void (timer ??= setTimeout(turn, 2 * QUIET_MILLISECONDS).unref());
}
