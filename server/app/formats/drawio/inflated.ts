import { limitExceeded, LIMITS } from '@archloom/core/model';
import { Decompress } from 'fflate';
import { badFile } from '../content';

const BYTES_A_STEP = 1 << 14;

export const damagedContent = (): Error =>
  badFile('Its compressed content is damaged.', 'Save the diagram again from draw.io.');

/** The text in a deflated stream, with or without a header. `budget.bytes` is what all of one file's may still take. */
export function inflated(bytes: Uint8Array, budget = { bytes: LIMITS.fileBytes }): string {
  let text = '';
  const decoder = new TextDecoder();
  const inflate = new Decompress((chunk) => {
    budget.bytes -= chunk.length;
    if (budget.bytes >= 0) text += decoder.decode(chunk, { stream: true });
  });
  try {
    for (let at = 0; at < bytes.length && budget.bytes >= 0; at += BYTES_A_STEP)
      inflate.push(bytes.subarray(at, at + BYTES_A_STEP), at + BYTES_A_STEP >= bytes.length);
  } catch {
    throw damagedContent();
  }
  if (budget.bytes >= 0) return text;
  throw limitExceeded('Its uncompressed size', LIMITS.fileBytes, 'bytes', 'Split the diagram.');
}
