import {
  describe,
  Draft,
  limitExceeded,
  LIMITS,
  Refusal,
  type Change,
  type Model,
  type Patch,
} from '@archloom/core/model';
import { conflictText, type Author } from '@archloom/core/protocol';
import type { ModelDocument } from './document';
import { EditRun, type EditStep, type Failure, type Interpreter } from './edit-run';
import { fieldChanges, withFieldOf } from './field-changes';
import { conflictsOf } from './pending-change';
import type { PendingQueue } from './pending-queue';
import type { WorkEntry } from './write-ahead';

const CLASHES_NAMED = 10;

/** One change for each record. What others wrote between two calls was there for the author to see, and counts as before. */
function asLastSeen(told: Patch): Patch {
  const byId = new Map<string, Change>();
  for (const change of told) {
    const { before: first, after: left } = byId.get(change.id) ?? { before: change.before };
    const found = change.before;
    const before =
      first && left && found
        ? fieldChanges(left, found).reduce((record, field) => withFieldOf(record, found, field), first)
        : first;
    byId.set(change.id, { ...change, before });
  }
  return [...byId.values()];
}

/** Edits that an agent gathers over several calls and commits as one step. Until then only that agent sees them. */
export class Batch {
  readonly steps: EditStep[] = [];
  /** What its author has been told that it does, call by call. */
  readonly told: Change[] = [];
  /** The session that last joined it in this process. */
  session?: string;
  private state?: { revision: number; draft: Draft; failures: readonly Failure[] };

  constructor(
    /** Also the id of the change that it becomes. */
    readonly id: string,
    readonly author: Author,
    readonly intent: string | undefined,
    private readonly document: ModelDocument,
    private readonly pending: PendingQueue,
    private readonly interpret: Interpreter,
  ) {}

  get model(): Model {
    return this.current.draft;
  }

  get patch(): Patch {
    return this.current.draft.patch();
  }

  /** The steps that no longer work, because the model changed under the batch. */
  get failures(): readonly Failure[] {
    return this.current.failures;
  }

  /** `patch` is the effect of the steps on `model`. */
  append(steps: readonly EditStep[], patch: Patch): void {
    if (this.steps.length + steps.length > LIMITS.operationsPerCall) {
      throw limitExceeded('The batch', LIMITS.operationsPerCall, 'operations', 'Commit it and begin another.');
    }
    this.document.log.record(this.entry(steps, patch));
    this.current.draft.apply(patch);
    this.restore(steps, patch);
  }

  /** An entry with no steps tells anew what the whole batch does. */
  restore(steps: readonly EditStep[], told: Patch = []): void {
    if (steps.length === 0) this.told.length = 0;
    this.steps.push(...steps);
    for (const change of told) this.told.push(change);
  }

  /** Refuses once if `patch`, its effect by now, would overwrite or remove work that was done after its author's calls. */
  checkStillMeant(patch: Patch): void {
    const told = asLastSeen(this.told);
    const toldIds = new Set(this.told.map(({ id }) => id));
    const { model } = this.pending;
    const clashes = [
      ...conflictsOf(told, this.author, patch, this.document).map(conflictText),
      ...patch.flatMap(({ id, before, after }) =>
        before && !after && !toldIds.has(id) ? `It would also remove ${describe(model, before)}.` : [],
      ),
    ];
    if (clashes.length === 0) return;
    this.document.log.record(this.entry([], patch));
    this.restore([], patch);
    throw new Refusal(
      'CONFLICT',
      ['The model has changed under the batch, so it was not committed.', ...clashes.slice(0, CLASHES_NAMED)].join(' '),
      'Commit again to go ahead, or roll it back.',
    );
  }

  entry(steps: readonly EditStep[], told?: Patch): WorkEntry {
    return { type: 'batch', id: this.id, author: this.author, intent: this.intent, steps, told };
  }

  private get current(): NonNullable<Batch['state']> {
    if (this.state?.revision !== this.document.revision) {
      const run = new EditRun(this.pending.model, this.interpret);
      for (const step of this.steps) run.runAgain(step);
      this.state = {
        revision: this.document.revision,
        draft: new Draft(this.pending.model, run.transaction.patch()),
        failures: run.failures,
      };
    }
    return this.state;
  }
}
