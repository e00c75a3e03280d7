import {
  Draft,
  hasViolation,
  invert,
  isRealChange,
  ModelStore,
  violationsOf,
  type Model,
  type ModelRecord,
  type Patch,
} from '@archloom/core/model';
import { stepsNamedIn } from '../editing-entries';
import { History, type Step } from '../history';
import { isTakenBack } from '../request-keys';
import type { WorkEntry } from '../write-ahead';
import { IncomingOrder } from './incoming-order';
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
  private readonly patches = new Map<string | undefined, Patch>();
  base: Base = { hash: '', lastOrder: 0 };

  constructor(entries: readonly JournalEntry[], hashOnDisk: string) {
    for (const entry of entries) {
      if (entry.type === 'journal') this.base = entry;
      else if (entry.type === 'context') for (const record of entry.records) this.know(record.id, record);
      else if (entry.type === 'state') {
        this.apply(entry.unsaved);
        this.history.restore(entry);
        for (const step of [...entry.done, ...entry.undone]) this.patches.set(step.changeId, step.patch);
      } else if (entry.type === 'step') {
        this.apply(entry.reason === 'undo' ? invert(entry.step.patch) : entry.step.patch);
        if (entry.reason === 'undo' || entry.reason === 'redo') this.history.travel(entry.reason, entry.step);
        else this.history.push(entry.step);
        this.patches.set(entry.step.changeId, entry.step.patch);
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

  /** Of a request whose step may not come back with the history. */
  isUndone({ receipt, undone }: Extract<WorkEntry, { type: 'key' }>): true | undefined {
    if (this.history.isUndone(receipt.changeId ?? '')) return true;
    const patch = this.patches.get(receipt.changeId);
    const get = (id: string): ModelRecord | undefined => (this.latest.has(id) ? this.latest : this.inFile).get(id);
    return patch ? isTakenBack(patch, { get }) || undefined : undone;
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

/**
 * Takes a changed file back to what the journal knew of it, so that the change can be merged like any other. A record that
 * does not fit a state which the work went through has been added or changed since, and so is taken out.
 */
function takeBack(file: Model, known: Patch, unsaved: Patch, { done, undone }: Recovery['history']): Model {
  const base = new Draft(file, known);
  const knownIds = new Set(known.map(({ id }) => id));
  const [earliest, latest] = [
    done.toReversed().flatMap(({ patch }) => invert(patch)),
    undone.toReversed().flatMap(({ patch }) => patch),
  ];
  const gone = new Set<string>();
  for (const way of [unsaved, [...unsaved, ...earliest], [...unsaved, ...latest]]) {
    const state = new Draft(base, way);
    for (const other of new Set(way.flatMap(({ id }) => file.referrers(id))))
      if (
        !knownIds.has(other.id) &&
        violationsOf(state, other).some((found) => !hasViolation(file, found) && !hasViolation(base, found))
      )
        gone.add(other.id);
  }
  // A removal took all that was in the record, too.
  for (const { id, after } of [...unsaved, ...earliest]) if (!after) gone.add(id);
  for (const id of gone) for (const other of file.referrers(id)) if (!knownIds.has(other.id)) gone.add(other.id);
  base.apply([...gone].filter((id) => !knownIds.has(id)).map((id) => ({ id })));
  return base;
}

export function recover(entries: readonly JournalEntry[], records: readonly ModelRecord[], hash: string): Recovery {
  const replay = new Replay(entries, hash);
  const { base, inFile } = replay;
  const work = replay.work.map((entry) =>
    entry.type === 'key' ? { ...entry, undone: replay.isUndone(entry) } : entry,
  );
  const journalled = replay.unsaved;
  const needsHistory = base.hash === hash && stepsNamedIn(work).length > 0;
  if (journalled.length === 0 && !needsHistory) return { records, hash, unsaved: [], history: new History(), work };

  const file = new ModelStore(records);
  const orderOf = orderTranslator(inFile, base.lastOrder, file);
  const changes = [...replay.history.done, ...replay.history.undone].flatMap(({ patch }) => patch);
  const incoming = new IncomingOrder(inFile, journalled, changes, file, orderOf);
  const translate = (record: ModelRecord): ModelRecord => ({ ...incoming.restated(record), order: orderOf(record) });
  const translated = (patch: Patch): Patch =>
    patch.map(({ id, before, after }) => ({
      id,
      before: before && translate(before),
      after: after && translate(after),
    }));
  const steps = (list: readonly Step[]): Step[] => list.map((step) => ({ ...step, patch: translated(step.patch) }));
  const unsaved = translated(journalled);
  const history = { done: steps(replay.history.done), undone: steps(replay.history.undone) };
  const known = (): Patch => translated([...inFile].map(([id, after]) => ({ id, after })));
  if (base.hash === hash)
    file.apply(incoming.differing().map((record) => ({ id: record.id, after: translate(record) })));
  const earlier = base.hash === hash ? file : takeBack(file, known(), unsaved, history);
  return { records: [...earlier.records()], hash: base.hash, unsaved, history, work };
}
