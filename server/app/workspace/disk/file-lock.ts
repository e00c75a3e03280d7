import { Refusal } from '@archloom/core/model';
import { realpathSync, rmSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { statsOf } from '../../formats/file-system';
import { locateModel } from '../../formats/locate-model';
import { stateFiles, stateKey, statePath, writeState } from '../user-state';
import { bePresent, isPresent, PROCESS_ID } from './presence';
import { noteOf, type ServerNote } from './running-servers';

/**
 * One owner a file. A contender writes its claim and then looks for others, so at most one can find itself alone. No file
 * is ever taken over, which is where two recoveries of a stale lock would race.
 */

export class OwnedElsewhere extends Refusal {
  constructor(
    file: string,
    readonly processId: string,
  ) {
    const url = noteOf(processId)?.url;
    super(
      'LOCKED',
      `${path.basename(file)} is open in another Archloom${url ? `, at ${url}` : ''}.`,
      'Work on it there, or stop that one first.',
    );
  }
}

interface Claim {
  readonly name: string;
  readonly processId: string;
  readonly won: boolean;
}

let claimsMade = 0;

const remove = (name: string): void => rmSync(statePath('locks', name), { force: true });

async function liveClaims(file: string): Promise<Claim[]> {
  const prefix = `${stateKey(file)}.`;
  const claims: Claim[] = [];
  for (const name of stateFiles('locks').filter((other) => other.startsWith(prefix))) {
    const [processId = '', , kind] = name.slice(prefix.length).split('.');
    if (await isPresent(processId)) claims.push({ name, processId, won: kind === 'lock' });
    else remove(name);
  }
  return claims;
}

/** The id of the process that owns the file, which is given by its real path. */
export async function ownerOf(file: string): Promise<string | undefined> {
  return (await liveClaims(file)).find(({ won }) => won)?.processId;
}

/** An owner that is still reading a large file has its lock, but no address yet. Others wait this long for one. */
export const OPENING_MILLISECONDS = 60_000;

/** The server that owns the file, once it can be reached. */
export async function serverOwning(file: string): Promise<ServerNote | undefined> {
  for (const deadline = Date.now() + OPENING_MILLISECONDS; Date.now() < deadline; await setTimeout(50)) {
    const owner = await ownerOf(file);
    const note = owner === undefined ? undefined : noteOf(owner);
    if (!owner || note) return note;
  }
  return undefined;
}

/** Returns the function that releases the lock. */
export async function lockFile(file: string): Promise<() => void> {
  await bePresent();
  const own = `${stateKey(file)}.${PROCESS_ID}.${claimsMade++}`;
  const write = (kind: string): void =>
    writeState(statePath('locks', `${own}.${kind}`), { version: 1, file, pid: process.pid }, { flush: false });
  const release = (): void => [`${own}.lock`, `${own}.claim`].forEach(remove);
  for (;;) {
    write('claim');
    const rivals = (await liveClaims(file)).filter(({ name }) => name !== `${own}.claim`);
    if (rivals.length === 0) break;
    release();
    const owner = rivals.find(({ won }) => won);
    if (owner) throw new OwnedElsewhere(file, owner.processId);
    await setTimeout(5 + 50 * Math.random());
  }
  write('lock');
  return release;
}

/** For a command that writes a file or folder once, by any of its names. */
export async function refuseIfOwned(given: string): Promise<void> {
  const stats = statsOf(given);
  const file = stats?.isFile() || stats?.isDirectory() ? realpathSync.native(locateModel(given)) : undefined;
  const owner = file && (await ownerOf(file));
  if (owner) throw new OwnedElsewhere(file, owner);
}
