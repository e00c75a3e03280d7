import { invert, isRealChange, ModelStore, type ModelRecord, type Patch } from '@archloom/core/model';
import { stepsNamedIn } from '../editing-entries';
import { History, type Step } from '../history';
import type { WorkEntry } from '../write-ahead';
import type { Base, JournalEntry } from './journal-file';
import { orderTranslator } from './order-keys';

/** The work in a journal, ready to be put on `records`. */
export interface Recovery {
  /** The file's records or, if it has changed since, those with what the work touched put back as it was. */
  readonly records: readonly ModelRecord[];
  /** Of the file that `records` stand for. */
  readonly hash: string;
  readonly unsaved: Patch;
  readonly history: Pick<History, 'done' | 'undone'>;
  readonly work: readonly WorkEntry[];
}

class Replay {
  /** Each record that the journal knows, as the file held it. */
  readonly inFile = new Map<string, ModelRecord | undefined>();
  readonly latest = new Map<string, ModelRecord | undefined>();
  readonly history = new History();
  readonly work: WorkEntry[] = [];
  base: Base = { hash: '', lastOrder: 0 };

  constructor(entries: readonly JournalEntry[], hashOnDisk: string) {
    for (const entry of entries) {
      if (entry.type === 'journal') this.base = entry;
      else if (entry.type === 'context') for (const record of entry.records) this.know(record.id, record);
      else if (entry.type === 'state') {
        this.apply(entry.unsaved);
        this.history.done.push(...entry.done);
        this.history.undone.push(...entry.undone);
      } else if (entry.type === 'step') {
        this.apply(entry.reason === 'undo' ? invert(entry.step.patch) : entry.step.patch);
        if (entry.reason === 'undo' || entry.reason === 'redo') this.history.travel(entry.reason, entry.step);
        else this.history.push(entry.step);
      } else if (entry.type !== 'saving') this.work.push(entry);
      else if (entry.hash === hashOnDisk) {
        this.base = entry;
        for (const [id, record] of this.latest) this.inFile.set(id, record);
        for (const { id, before, after } of entry.lacks ?? []) {
          this.inFile.set(id, before);
          this.latest.set(id, after);
        }
      }
    }
  }

  get unsaved(): Patch {
    const changes = [...this.latest].map(([id, after]) => ({ id, before: this.inFile.get(id), after }));
    return changes.filter(isRealChange);
  }

  private know(id: string, record: ModelRecord | undefined): void {
    if (!this.inFile.has(id)) this.inFile.set(id, record);
  }

  private apply(patch: Patch): void {
    for (const { id, before, after } of patch) {
      this.know(id, before);
      this.latest.set(id, after);
    }
  }
}

/** Takes a changed file back to what the journal knew of it, so that the change can be merged like any other. */
function takeBack(file: ModelStore, known: Patch, unsaved: Patch): void {
  file.apply(known);
  // A removal took all that referred to the record, so what still does has been added since.
  const knownIds = new Set(known.map(({ id }) => id));
  const gone = new Set(unsaved.filter(({ after }) => !after).map(({ id }) => id));
  for (const id of gone) for (const other of file.referrers(id)) if (!knownIds.has(other.id)) gone.add(other.id);
  file.apply([...gone].filter((id) => !knownIds.has(id)).map((id) => ({ id })));
}

export function recover(entries: readonly JournalEntry[], records: readonly ModelRecord[], hash: string): Recovery {
  const replay = new Replay(entries, hash);
  const { work, base, inFile } = replay;
  const journalled = replay.unsaved;
  const needsHistory = base.hash === hash && stepsNamedIn(work).length > 0;
  if (journalled.length === 0 && !needsHistory) return { records, hash, unsaved: [], history: new History(), work };

  const file = new ModelStore(records);
  const translate = orderTranslator(inFile, base.lastOrder, file);
  const translated = (patch: Patch): Patch =>
    patch.map(({ id, before, after }) => ({
      id,
      before: before && translate(before),
      after: after && translate(after),
    }));
  const steps = (list: readonly Step[]): Step[] => list.map((step) => ({ ...step, patch: translated(step.patch) }));
  const unsaved = translated(journalled);
  const history = { done: steps(replay.history.done), undone: steps(replay.history.undone) };
  if (base.hash !== hash) takeBack(file, translated([...inFile].map(([id, after]) => ({ id, after }))), unsaved);
  return { records: [...file.records()], hash: base.hash, unsaved, history, work };
}
