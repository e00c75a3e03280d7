import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { badFile } from './content';

/** For a format that declares no encoding: UTF-8, or what a byte-order mark says. */
export function unicodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw badFile('It is not UTF-8 text.', 'Save it as UTF-8.');
  }
}
