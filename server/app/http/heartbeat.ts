import type { EventEmitter } from 'node:events';

/** Proxies end a connection that has been silent, most after a minute. */
export const HEARTBEAT_MILLISECONDS = 25_000;

export function beatUntilClosed(connection: EventEmitter, beat: () => void): void {
  const timer = setInterval(beat, HEARTBEAT_MILLISECONDS).unref();
  connection.once('close', () => clearInterval(timer));
}
