import { existsSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { readState, stateKey, statePath, writeState } from '../user-state';
import { hashOf, holdsOtherModel, identityOf } from './fingerprint';
import { hasJournal } from './journal';

/** A model of another format is saved as an Archi file beside it, and its work goes on there. */

/** `hash` is that of the source, and `file` is the way from the source's folder to the Archi file. */
const noteSchema = z.object({ version: z.literal(1), hash: z.string(), rootId: z.string(), file: z.string() });

/** A source is known by its path, which outlasts a restore, and by its identity, which outlasts a move. */
const notePaths = (source: string): string[] =>
  [source, identityOf(source)?.node].flatMap((key) => (key ? statePath('saved-as', `${stateKey(key)}.json`) : []));

/** By their paths. A full state folder does not stop a save, so these last only as long as the process. */
const unwritten = new Map<string, z.output<typeof noteSchema>>();

/** `hash` is that of the source, which `file` holds all of. */
export function noteSavedAs(source: string, hash: string, file: string, rootId: string): void {
  const note = { version: 1, hash, rootId, file: path.relative(path.dirname(source), file) } as const;
  for (const notePath of notePaths(source)) {
    try {
      writeState(notePath, note);
      unwritten.delete(notePath);
    } catch (error) {
      console.error(String(error));
      unwritten.set(notePath, note);
    }
  }
}

/**
 * The Archi file to open in place of `source`. There is none if the source has changed since or has unsaved work of its
 * own, or if that file is gone or holds another model.
 */
export async function continuedIn(source: string): Promise<string | undefined> {
  const note = notePaths(source)
    .map((notePath) => unwritten.get(notePath) ?? readState(notePath, noteSchema))
    .find(Boolean);
  const file = note && path.resolve(path.dirname(source), note.file);
  if (!file || !existsSync(file) || !existsSync(source) || hasJournal(source, note.rootId)) return undefined;
  return (await hashOf(source)) === note.hash && !(await holdsOtherModel(file, note.rootId)) ? file : undefined;
}

/** The file that opens when `file` is asked for. */
export const openedFor = async (file: string): Promise<string> => (await continuedIn(file)) ?? file;

export const continuedNotice = (source: string, file: string): string =>
  `${path.basename(source)} was saved as ${path.basename(file)}, which is open in its place.`;
