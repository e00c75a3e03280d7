import { existsSync, renameSync, statSync } from 'node:fs';
import path from 'node:path';
import { findUnder } from '../../formats/file-system';
import { stateFiles, statePath } from '../user-state';
import { ownerOf } from './file-lock';
import { holdsOtherModel, identityOf, rootIdOf, type Identity, type Reading } from './fingerprint';
import { hasJournal, isInUseHere, journalEnding, journalPath } from './journal';
import { JOURNAL_VERSION, readHeader, replaceHeader, type Header } from './journal-file';
import { isKin } from './kinship';
import { PROCESS_ID } from './presence';

/** Unsaved work is kept by path. This lets it follow a file that is moved or renamed, and no copy of one. */

interface Orphan {
  readonly journal: string;
  readonly header: Header;
  readonly written: number;
}

/** Whether the model has left the journal's path, which another model may have taken since. */
async function isGone({ file, identity, sample }: Header, rootId: string): Promise<boolean> {
  const now = identityOf(file);
  return !now || (now.node !== identity?.node && (await holdsOtherModel(file, rootId, sample)));
}

/** The journals of this model whose files are gone, the latest first. */
async function orphansOf(home: string, reading: Reading): Promise<Orphan[]> {
  const rootId = rootIdOf(reading);
  const ending = journalEnding(rootId);
  const isOwn = ({ hash, identity, sample }: Header): boolean =>
    hash === reading.hash || identity?.node === identityOf(home)?.node || isKin(sample, reading.content.records);
  const journals = stateFiles('journals').flatMap((name): Orphan[] => {
    const journal = statePath('journals', name);
    const header = name.endsWith(ending) ? readHeader(journal) : undefined;
    const written = header && statSync(journal, { throwIfNoEntry: false })?.mtimeMs;
    return written && header.version <= JOURNAL_VERSION && header.file !== home && isOwn(header)
      ? [{ journal, header, written }]
      : [];
  });
  const gone = await Promise.all(journals.map(({ header }) => isGone(header, rootId)));
  return journals.filter((_, at) => gone[at]).sort((one, other) => other.written - one.written);
}

/** Whether the model is still open under its old name. This process may own that name for the model that has taken it. */
async function isHeld({ journal, header }: Orphan): Promise<boolean> {
  const owner = await ownerOf(header.file);
  return owner === PROCESS_ID ? isInUseHere(journal) : owner !== undefined;
}

function adopt({ journal, header }: Orphan, home: string, rootId: string): void {
  const own = journalPath(home, rootId);
  renameSync(journal, own);
  replaceHeader(own, { ...header, file: home, identity: identityOf(home) });
}

/** Gives a file the journal that it had under an earlier name. Returns what its user should know. */
export async function reclaimWork(root: string, home: string, reading: Reading): Promise<string[]> {
  const rootId = rootIdOf(reading);
  const [orphans, now] = [await orphansOf(home, reading), identityOf(home)];
  const arrived = statSync(home).ctimeMs;
  // A move to another disk makes a new file, with the old one's bytes and time.
  const moved = orphans.find(
    ({ header: { identity, hash }, written }) =>
      identity &&
      (identity.node === now?.node ||
        (identity.modified === now?.modified && hash === reading.hash && arrived >= written)),
  );
  if (moved && !hasJournal(home, rootId) && !(await isHeld(moved))) {
    adopt(moved, home, rootId);
    return [];
  }
  const likely =
    moved ??
    orphans.find(
      ({ header: { identity, file }, written }) => !identity || (arrived >= written && existsSync(path.dirname(file))),
    );
  if (!likely) return [];
  const { file, identity } = likely.header;
  // The file itself is still here under another name, so this one is a copy.
  if (!moved && identity && (await findMoved(root, file, identity))) return [];
  const name = path.basename(file);
  return [
    (await isHeld(likely))
      ? `Another Archloom has unsaved work on this model, under its old name ${name}. Stop that one, and open this file again.`
      : `This model has unsaved work from a file ${name} that is gone. "archloom unsaved FILE --adopt" brings it here.`,
  ];
}

/** On a person's word, for a file that nobody has open. False if there is no such work, or the file has its own. */
export async function adoptWork(home: string, reading: Reading): Promise<boolean> {
  const rootId = rootIdOf(reading);
  const [orphan] = await orphansOf(home, reading);
  if (!orphan || hasJournal(home, rootId) || (await isHeld(orphan))) return false;
  adopt(orphan, home, rootId);
  return true;
}

/** A new ending marks a backup, and not a move. */
export const isSameSort = (from: string, to: string, isFolder: boolean): boolean =>
  isFolder || path.extname(from) === path.extname(to);

/** Where in the workspace a file or folder lies that is gone from `home`. */
export async function findMoved(root: string, home: string, { node, isFolder }: Identity): Promise<string | undefined> {
  const candidates = await findUnder(root, '**', { onlyDirectories: isFolder });
  return candidates
    .filter((file) => isSameSort(home, file, isFolder))
    .map((file) => path.resolve(root, file))
    .find((file) => identityOf(file)?.node === node);
}
