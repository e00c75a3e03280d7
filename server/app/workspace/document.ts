import { ModelStore, sameValue, type Model, type ModelRecord, type Patch } from '@archloom/core/model';
import { OUTSIDE, type FileStatus, type PolicyVerdict } from '@archloom/core/protocol';
import type { ModelContent } from '../formats/content';
import { inSpareTime } from '../spare-time';
import { atOnce, withPauses, type Work } from '../turns';
import { PatchWords } from './card';
import type { EditStep } from './edit-run';
import { effectOf, History, newChangeId, nextTime, type ChangeReason, type Step } from './history';
import { WriteAhead } from './write-ahead';

export type DocumentEvent =
  | { readonly type: 'changed'; readonly reason: ChangeReason; readonly patch: Patch; readonly step: Step }
  | { readonly type: 'saved' }
  | { readonly type: 'file' }
  | { readonly type: 'pending' };

/** Judges a patch that is yet to be applied to `base`, which is the model or a draft over it. */
export type Judge = (base: Model, patch: Patch, outcome?: Model) => PolicyVerdict;

type StepOrigin = Pick<Step, 'author' | 'intent' | 'undoes'> & { changeId?: string };

/** A patch of more records is worth preparing. */
export const LARGE_PATCH = 5000;

/** The committed state of one open model, with its history. Nothing else changes the store. */
export class ModelDocument {
  readonly history = new History();
  readonly log = new WriteAhead();
  /** What its user should know about the file, told when the model is first shown. */
  readonly notices: string[];
  /** Rises with every event, so that drafts can tell when they are out of date. */
  revision = 0;
  /** Set by the workspace's policy. */
  judge: Judge = () => ({});
  /** Does a little of some other work that `keepIndexed` takes up once the indexes are built. False when none is left. */
  workAhead: () => boolean = () => false;
  private status: FileStatus = {};
  private readonly store: ModelStore;
  private readonly listeners = new Set<(event: DocumentEvent) => void>();
  /** The file's version of each record that differs from the model's. */
  private readonly inFile = new Map<string, ModelRecord | undefined>();

  constructor({ records, notices }: ModelContent) {
    this.store = new ModelStore(records);
    this.notices = [...notices];
  }

  get model(): Model {
    return this.store;
  }

  get dirty(): boolean {
    return this.inFile.size > 0 || !!this.status.missing;
  }

  /** Turns what the file holds into the model. */
  get unsaved(): Patch {
    return [...this.inFile].map(([id, before]) => ({ id, before, after: this.store.get(id) }));
  }

  get fileStatus(): FileStatus {
    return this.status;
  }

  /** From now on the indexes are built and kept current in short turns between other work, so that no call need do it. */
  keepIndexed(): void {
    this.subscribe(inSpareTime(() => this.store.buildAhead(250) || this.workAhead()));
  }

  /** Changes the parts that are named. */
  reportFile(news: FileStatus): void {
    const status = { ...this.status, ...news };
    if (sameValue(status, this.status)) return;
    this.status = status;
    this.emit({ type: 'file' });
  }

  /** Does ahead what would hold up the thread when a large patch is committed or queued. `base` is what it was made on. */
  *prepare(patch: Patch, steps: readonly EditStep[], base: Model): Work<void> {
    yield;
    new PatchWords(patch, base).summary();
    yield;
    if (this.log.sink?.prepare) yield* this.log.sink.prepare(patch, steps, patch);
  }

  /** The patch must have been made on the present model. */
  commit(patch: Patch, origin: StepOrigin): Step {
    const step = this.stepOf(patch, origin);
    this.log.record({ type: 'step', reason: 'operation', step });
    this.history.push(step);
    this.apply(patch);
    this.emit({ type: 'changed', reason: 'operation', patch, step });
    return step;
  }

  /** For a large step, does ahead what would hold up `travel`. */
  *prepareTravel(direction: 'undo' | 'redo'): Work<void> {
    const step = this.history.next(direction);
    if (step && step.patch.length > LARGE_PATCH && this.log.sink?.prepare)
      yield* this.log.sink.prepare(step.patch, [], effectOf(step, direction));
  }

  /** Runs the work with pauses, and gives it up once the document changes. False if it has. */
  async whileUnchanged(work: Work<void>): Promise<boolean> {
    const { revision } = this;
    await withPauses(work, () => this.revision !== revision);
    return this.revision === revision;
  }

  /** Makes a plan with pauses, or again at once if the document changes in one, and carries it out while it still holds. */
  async planAnd<P, R>(plan: () => Work<P>, carryOut: (planned: P) => R): Promise<R> {
    const { revision } = this;
    const planned = await withPauses(plan(), () => this.revision !== revision);
    return carryOut(planned !== undefined && this.revision === revision ? planned : atOnce(plan()));
  }

  /** Undoes the latest step or redoes the latest undone one, whoever made it. */
  travel(direction: 'undo' | 'redo'): Step | undefined {
    const step = this.history.next(direction);
    if (!step) return undefined;
    this.log.record({ type: 'step', reason: direction, step });
    this.history.travel(direction, step);
    const patch = effectOf(step, direction);
    this.apply(patch);
    this.emit({ type: 'changed', reason: direction, patch, step });
    return step;
  }

  /** Takes in a change to the file, as a step. `unsaved` is what the file lacks afterwards. */
  absorb(patch: Patch, unsaved: Patch): void {
    const step = patch.length > 0 ? this.stepOf(patch, { author: OUTSIDE }) : undefined;
    if (step) this.history.push(step);
    this.store.apply(patch);
    this.inFile.clear();
    for (const { id, before } of unsaved) this.inFile.set(id, before);
    this.emit(step ? { type: 'changed', reason: 'external', patch, step } : { type: 'file' });
  }

  /** Brings back the work of an earlier run, before anyone uses the document. */
  restore(unsaved: Patch, steps: Pick<History, 'done' | 'undone'>): void {
    this.apply(unsaved);
    this.history.restore(steps);
  }

  /** `written` is what was unsaved when the save began, so an edit made meanwhile stays unsaved. */
  markSaved(written: Patch): void {
    for (const { id, after } of written) this.track(id, after);
    this.emit({ type: 'saved' });
  }

  /** Returns the function that ends the subscription. */
  subscribe(listener: (event: DocumentEvent) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** A listener that fails must not turn a committed edit into an error. */
  emit(event: DocumentEvent): void {
    this.revision++;
    for (const listener of this.listeners) {
      try {
        listener(event);
      } catch (error) {
        console.error(error);
      }
    }
  }

  private stepOf(patch: Patch, { author, intent, undoes, changeId = newChangeId() }: StepOrigin): Step {
    const summary = new PatchWords(patch, this.store).headline();
    return { changeId, author, intent, time: nextTime(), summary, patch, undoes };
  }

  private apply(patch: Patch): void {
    this.store.apply(patch);
    for (const { id, before } of patch) this.track(id, this.inFile.has(id) ? this.inFile.get(id) : before);
  }

  private track(id: string, saved: ModelRecord | undefined): void {
    if (sameValue(saved, this.store.get(id))) this.inFile.delete(id);
    else this.inFile.set(id, saved);
  }
}
