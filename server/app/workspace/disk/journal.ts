import { invert, Refusal, type ModelRecord, type Patch } from '@archloom/core/model';
import { existsSync, rmSync } from 'node:fs';
import { fileFailure } from '../../formats/file-failure';
import { hashOfBytes } from '../../hash';
import { atOnce, type Work } from '../../turns';
import { LARGE_PATCH, type ModelDocument } from '../document';
import type { EditStep } from '../edit-run';
import type { Editing } from '../editing';
import { entriesOf, stepsNamedIn } from '../editing-entries';
import { effectOf, type Step } from '../history';
import type { Snapshot } from '../snapshot';
import { stateFiles, stateKey, statePath } from '../user-state';
import type { WorkEntry, WorkSink } from '../write-ahead';
import { identityOf, type Identity } from './fingerprint';
import { JournalContext } from './journal-context';
import { JOURNAL_VERSION, JournalFile, patchesIn, type JournalEntry } from './journal-file';
import { encodeList, type LongLists } from './journal-line';
import { sampleOf } from './kinship';

/** A journal is written afresh when it has grown by this much and to twice its size, if most of it is no longer needed. */
const GROWTH_BYTES = 32 * 1024 * 1024;

export const journalEnding = (rootId: string): string => `.${hashOfBytes(rootId).slice(0, 8)}.journal`;

/** The model's id is part of the name, so that work on a model survives while its file holds another. */
export function journalPath(home: string, rootId: string): string {
  return statePath('journals', stateKey(home) + journalEnding(rootId));
}

/** The names of the journals of whatever models the file has held. */
export const journalsAt = (home: string): string[] =>
  stateFiles('journals').filter((name) => name.startsWith(`${stateKey(home)}.`) && name.endsWith('.journal'));

export const hasJournal = (home: string, rootId: string): boolean => existsSync(journalPath(home, rootId));

const inUse = new Set<Journal>();

/** Whether a model that is open in this process keeps its work in the journal. */
export const isInUseHere = (journal: string): boolean => [...inUse].some(({ path }) => path === journal);

/** A measure of size. */
function changesIn(entries: readonly JournalEntry[]): number {
  let count = entries.length;
  for (const entry of entries) for (const patch of patchesIn(entry)) count += patch.length;
  return count;
}

/** What was made ahead for a large patch. */
interface Prepared {
  readonly encoded: LongLists;
  /** The context once it has taken in the `effect`, and the records that this adds. It holds while the journal is `at`. */
  readonly next: {
    effect: Patch;
    context: JournalContext;
    records: ModelRecord[];
    at: { file: JournalFile; size: number };
  };
}

/** Keeps all unsaved work on one model on the disk. A model that has none has no journal. */
export class Journal implements WorkSink {
  path: string;
  /** Undefined while the journal on disk, if any, cannot be added to. */
  private current?: { file: JournalFile; context: JournalContext; rewriteAt: number; changes: number };
  private readonly prepared = new WeakMap<Patch, Prepared>();
  private steps: WeakSet<Step>;
  private identity?: Identity;

  constructor(
    private readonly document: ModelDocument,
    private readonly editing: Editing,
    private base: { home: string; hash: string },
  ) {
    this.path = journalPath(base.home, document.model.rootId);
    this.identity = identityOf(base.home);
    this.steps = new WeakSet([...document.history.done, ...document.history.undone]);
    inUse.add(this);
  }

  *prepare(patch: Patch, steps: readonly EditStep[], effect: Patch): Work<void> {
    const encoded = new Map<readonly unknown[], Buffer[]>();
    for (const list of [patch, steps]) encoded.set(list, yield* encodeList(list));
    if (!this.current) this.attempt(() => this.rewrite());
    if (!this.current) return;
    const [{ file }, context] = [this.current, this.current.context.copy()];
    const at = { file, size: file.size };
    const records = yield* context.introduce(effect);
    this.prepared.set(patch, { encoded, next: { effect, context, records, at } });
  }

  append(work: readonly WorkEntry[], flush: boolean): void {
    this.explaining(() => {
      const current = this.takeInHistoryFor(work) ? this.rewrite() : (this.current ?? this.rewrite());
      let encoded: LongLists | undefined;
      let records: ModelRecord[] = [];
      for (const entry of work) {
        if (entry.type === 'pending') encoded ??= this.takePrepared(entry.change.patch)?.encoded;
        if (entry.type !== 'step') continue;
        const { reason, step } = entry;
        const prepared = this.takePrepared(step.patch);
        encoded ??= prepared?.encoded;
        const [next, effect] = [prepared?.next, effectOf(step, reason)];
        const isReady = next?.effect === effect && next.at.file === current.file && next.at.size === current.file.size;
        if (isReady) current.context = next.context;
        records = records.concat(isReady ? next.records : atOnce(current.context.introduce(effect)));
      }
      current.file.append(records.length > 0 ? [{ type: 'context', records }, ...work] : work, flush, encoded);
      for (const entry of work) if (entry.type === 'step') this.steps.add(entry.step);
      current.changes += changesIn(work);
      if (current.file.size >= current.rewriteAt) setImmediate(() => this.compact());
    });
  }

  flush(): void {
    this.explaining(() => this.current?.file.flush());
  }

  /** Lets a recovery tell whether the file with this hash, which holds the snapshot, replaced the old one. */
  noteSaving(hash: string, { lastOrder, wayBack }: Snapshot): void {
    const entry = { type: 'saving', hash, lastOrder, lacks: invert(wayBack) } as const;
    if (this.document.dirty || wayBack.length > 0)
      this.attempt(() => (this.current ?? this.rewrite()).file.append([entry], true));
  }

  /** Starts over on a new state of the file, with only what that lacks. */
  rebase(home: string, hash: string, identity = identityOf(home)): void {
    this.steps = new WeakSet();
    this.takeInHistoryFor(entriesOf(this.editing));
    this.move(home, hash, identity);
  }

  /** The file was changed by something else, and that has been merged. Unsaved work keeps its history, unless the change is huge. */
  follow(home: string, hash: string): void {
    const { dirty, history } = this.document;
    const [earlier, latest] = [history.done.at(-2), history.done.at(-1)];
    const goesOn = latest && (this.steps.has(latest) || (earlier && this.steps.has(earlier)));
    if (!dirty || !goesOn || (!this.steps.has(latest) && latest.patch.length > LARGE_PATCH))
      return this.rebase(home, hash);
    this.steps.add(latest);
    this.move(home, hash);
  }

  /** Follows the file to another name, or to a new file with its name and bytes, with the history. */
  move(home: string, hash = this.base.hash, identity = identityOf(home)): void {
    const stale = this.path;
    this.base = { home, hash };
    this.identity = identity ?? this.identity;
    this.path = journalPath(home, this.document.model.rootId);
    this.attempt(() => {
      const needed = this.document.unsaved.length > 0 || entriesOf(this.editing).length > 0;
      if (needed) this.rewrite();
      else this.stop();
      if (!needed || stale !== this.path) rmSync(stale, { force: true });
    });
  }

  close(): void {
    if (this.current && !this.document.dirty) this.rebase(this.base.home, this.base.hash, this.identity);
    this.stop();
    inUse.delete(this);
  }

  /** A pending undo or redo needs its steps after a restart, even saved ones. True if the journal lacked any. */
  private takeInHistoryFor(work: readonly WorkEntry[]): boolean {
    const named = stepsNamedIn(work);
    if (named.length === 0) return false;
    const all = [...this.document.history.done, ...this.document.history.undone];
    const isLacking = all.some((step) => named.includes(step.changeId) && !this.steps.has(step));
    if (isLacking) this.steps = new WeakSet(all);
    return isLacking;
  }

  private takePrepared(patch: Patch): Prepared | undefined {
    const prepared = this.prepared.get(patch);
    if (prepared) this.prepared.delete(patch);
    return prepared;
  }

  private compact(): void {
    const { current, document } = this;
    if (!current || current.file.size < current.rewriteAt) return;
    current.rewriteAt = 2 * current.file.size;
    const steps = [...document.history.done, ...document.history.undone].filter((step) => this.steps.has(step));
    const needed = steps.reduce((sum, { patch }) => sum + patch.length, changesIn(entriesOf(this.editing)));
    if (current.changes > 2 * needed) this.attempt(() => this.rewrite());
  }

  private stop(): void {
    this.current?.file.close();
    this.current = undefined;
  }

  private rewrite(): NonNullable<Journal['current']> {
    this.stop();
    const { model, history, unsaved } = this.document;
    const { lastOrder } = model;
    const done = history.done.filter((step) => this.steps.has(step));
    const undone = history.undone.filter((step) => this.steps.has(step));
    const context = new JournalContext(model, lastOrder);
    const changes = [...done, ...undone].flatMap(({ patch }) => [...patch, ...invert(patch)]);
    const records = [...atOnce(context.introduce(unsaved)), ...atOnce(context.around(changes))];
    const entries: JournalEntry[] = [
      {
        type: 'journal',
        version: JOURNAL_VERSION,
        file: this.base.home,
        identity: this.identity,
        sample: sampleOf(model, unsaved),
        hash: this.base.hash,
        lastOrder,
      },
      { type: 'context', records },
      { type: 'state', unsaved, done, undone },
      ...entriesOf(this.editing),
    ];
    const file = new JournalFile(this.path, entries);
    return (this.current = { file, context, rewriteAt: 2 * file.size + GROWTH_BYTES, changes: changesIn(entries) });
  }

  /** After a failure the context may count records as written that are not, so the next entry starts afresh. */
  private explaining(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.stop();
      throw fileFailure(
        'The change was not made, because it cannot be written to the journal',
        error,
        'Free space for the state folder, or let Archloom write there. Earlier work is safe and can be saved.',
      );
    }
  }

  /** For upkeep. Its failure loses nothing, since the journal on disk stays valid, and must not stop a save. */
  private attempt(work: () => void): void {
    try {
      this.explaining(work);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
}
