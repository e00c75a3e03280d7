import { Refusal } from '@archloom/core/model';
import { copyFileSync, existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { escapePath, globSync } from 'tinyglobby';
import { TEMPORARY_ENDING } from '../../formats/write-whole';
import { statePath } from '../user-state';
import { rootIdOf, type Reading } from './fingerprint';
import { journalPath, journalsAt } from './journal';
import { JOURNAL_VERSION, parseJournal } from './journal-file';
import { fromVersion1 } from './journal-upgrade';
import { recover, type Recovery } from './recovery';

/** A save that was cut off leaves its half-written files behind. */
function removeTemporaries(cwd: string, pattern: string): void {
  for (const file of globSync(pattern + TEMPORARY_ENDING, { cwd, absolute: true, followSymbolicLinks: false }))
    rmSync(file, { force: true });
}

/** Tells it from the journal, for a model that is not open. */
export function hasChangesWaiting(home: string): boolean {
  const waiting = new Set<string>();
  for (const name of journalsAt(home))
    for (const entry of parseJournal(readFileSync(statePath('journals', name))).entries) {
      if (entry.type === 'pending') waiting.add(entry.change.card.changeId);
      if (entry.type === 'decision') waiting.delete(entry.decision.changeId);
    }
  return waiting.size > 0;
}

/** What an earlier run left for this file, and what its user should know about work that cannot come back. */
export function findWork(home: string, reading: Reading): { recovery?: Recovery; notices: string[] } {
  const file = journalPath(home, rootIdOf(reading));
  const notices = journalsAt(home).some((name) => name !== path.basename(file))
    ? ['This file used to hold a different model. Any unsaved work on that comes back when the file holds it again.']
    : [];
  if (!existsSync(file)) return { notices };

  if (statSync(home).isDirectory()) removeTemporaries(home, '**/.*');
  else removeTemporaries(path.dirname(home), `.${escapePath(path.basename(home))}.*`);
  const { entries, damaged } = parseJournal(readFileSync(file));
  const [header] = entries;
  const version = header?.type === 'journal' ? header.version : JOURNAL_VERSION;
  if (version > JOURNAL_VERSION)
    throw new Refusal(
      'BAD_FILE',
      'A newer Archloom left unsaved work on it.',
      `Open it with that version, or give up that work by removing ${file}.`,
    );
  if (damaged) {
    const copy = `${file}.damaged-${Date.now()}`;
    copyFileSync(file, copy);
    if (!header) rmSync(file);
    notices.push(`The journal of unsaved work is damaged, and was read up to that place. A copy is kept as ${copy}.`);
  }
  const { records } = reading.content;
  return {
    recovery: recover(version === 1 ? fromVersion1(entries, reading) : entries, records, reading.hash),
    notices,
  };
}
