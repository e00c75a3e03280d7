import { Draft, limitExceeded, LIMITS, type Model, type Patch } from '@archloom/core/model';
import type { Author } from '@archloom/core/protocol';
import type { ModelDocument } from './document';
import { EditRun, type EditStep, type Failure, type Interpreter } from './edit-run';
import type { PendingQueue } from './pending-queue';
import type { WorkEntry } from './write-ahead';

/** Edits that an agent gathers over several calls and commits as one step. Until then only that agent sees them. */
export class Batch {
  readonly steps: EditStep[] = [];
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
    this.document.log.record(this.entry(steps));
    this.current.draft.apply(patch);
    this.steps.push(...steps);
  }

  entry(steps: readonly EditStep[]): WorkEntry {
    return { type: 'batch', id: this.id, author: this.author, intent: this.intent, steps };
  }

  private get current(): NonNullable<Batch['state']> {
    if (this.state?.revision !== this.document.revision) {
      const run = new EditRun(this.pending.model, this.interpret);
      for (const step of this.steps) run.run(step);
      this.state = {
        revision: this.document.revision,
        draft: new Draft(this.pending.model, run.transaction.patch()),
        failures: run.failures,
      };
    }
    return this.state;
  }
}
