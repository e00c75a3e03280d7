import type { Work } from '../turns';

/** As `Buffer.concat`, which would hold up the thread for a large file. */
export function* joinBytes(parts: readonly Uint8Array[]): Work<Uint8Array> {
  const whole = Buffer.alloc(parts.reduce((sum, { length }) => sum + length, 0));
  let position = 0;
  for (const part of parts) {
    whole.set(part, position);
    position += part.length;
    yield;
  }
  return whole;
}
