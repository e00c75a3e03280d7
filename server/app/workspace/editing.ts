import { limitExceeded, LIMITS, Refusal, type Draft, type Model, type Patch, type Seed } from '@archloom/core/model';
import {
  APPROVAL_MODES,
  type ApprovalMode,
  type Author,
  type OperationData,
  type Outcome,
  type PolicyVerdict,
} from '@archloom/core/protocol';
import { withPauses, type Work } from '../turns';
import { Batch } from './batch';
import { isDestructive } from './card';
import { LARGE_PATCH, type Judge, type ModelDocument } from './document';
import { EditRun, type EditStep, type Failure, type Interpreter } from './edit-run';
import { newChangeId, type Step } from './history';
import { PendingQueue } from './pending-queue';
import { commitProposal, prepareCommit, type Proposal } from './proposal';
import { keyEntry, RequestKeys, type RequestKey } from './request-keys';
import { Preparations } from './slow-work';

export interface EditPolicy {
  readonly approval: ApprovalMode;
  readonly readOnly: boolean;
}

export const stricterApproval = (one: ApprovalMode, other: ApprovalMode): ApprovalMode =>
  APPROVAL_MODES.find((mode) => mode === one || mode === other)!;

/** Who asks for a change. */
export interface Proposer {
  readonly author: Author;
  /** The mode that this author is held to, where that is stricter than the workspace's. */
  readonly approval?: ApprovalMode;
  /** The policy that this author is held to. Without it, the workspace's. */
  readonly judge?: Judge;
}

export interface EditOptions extends Proposer {
  readonly intent?: string;
  readonly dryRun?: boolean;
  readonly continueOnError?: boolean;
  readonly requestKey?: string;
  /** What the request key stands for, if the operations were completed from things that may not last, such as files. */
  readonly asSent?: readonly OperationData[];
  readonly batch?: Batch;
  /** Stops slow work, such as a layout, at once. */
  readonly signal?: AbortSignal;
  /** Called between slices of a long edit. It may throw to cancel. */
  readonly onProgress?: (done: number, total: number) => Promise<void>;
}

export type EditState = 'applied' | 'unchanged' | 'pending' | 'batched' | 'dry-run';

export interface Receipt extends PolicyVerdict {
  readonly state: EditState;
  readonly changeId?: string;
  readonly patch: Patch;
  /** One entry an operation; undefined where it failed. */
  readonly outcomes: readonly (Outcome | undefined)[];
  readonly failures: readonly Failure[];
  /** The request key had been used, so this is the first call's receipt. */
  readonly replayed?: true;
}

const SLICE_MILLISECONDS = 30;
const NO_VERDICT: PolicyVerdict = {};

/** The one way in for changes to a model. It runs them, and passes them through the gate. */
export class Editing {
  readonly pending: PendingQueue;
  readonly batches = new Map<string, Batch>();
  readonly requestKeys: RequestKeys;

  constructor(
    private readonly document: ModelDocument,
    private readonly policy: EditPolicy,
    private readonly interpret: Interpreter,
    private readonly newSeed: () => Seed,
  ) {
    this.pending = new PendingQueue(document, interpret);
    this.requestKeys = new RequestKeys(document, this.pending, this.batches);
  }

  /** People see what is committed. Agents also see what is pending, and their own batch. */
  modelFor({ author, batch }: Pick<EditOptions, 'author' | 'batch'>): Model {
    return batch?.model ?? (author.role === 'agent' ? this.pending.model : this.document.model);
  }

  /** Runs the operations as one step. Long edits pause for other work, and start over if that work changed the model. */
  async submit(
    operations: readonly OperationData[],
    viewId: string | undefined,
    options: EditOptions,
  ): Promise<Receipt> {
    this.checkWritable();
    if (operations.length > LIMITS.operationsPerCall)
      throw limitExceeded('The call', LIMITS.operationsPerCall, 'operations', 'Split it into several calls.');
    const steps = operations.map((operation): EditStep => ({ operation, viewId, seed: this.newSeed() }));
    const name = options.dryRun ? undefined : options.requestKey;
    const key = name === undefined ? undefined : this.requestKeys.keyFor(name, viewId, operations, options.asSent);
    const stamp = (): string => `${this.document.revision} ${options.batch?.steps.length}`;
    const preparations = new Preparations();

    attempts: for (let mayPause = true; ; mayPause = false) {
      const earlier = key && this.requestKeys.recall(key);
      if (earlier) return earlier;
      const run = new EditRun(this.modelFor(options), this.interpret);
      const startStamp = stamp();
      let sliceStart = Date.now();
      for (const step of steps) {
        if (mayPause && Date.now() - sliceStart > SLICE_MILLISECONDS) {
          await new Promise((resume) => setTimeout(resume));
          await options.onProgress?.(run.outcomes.length, steps.length);
          if (stamp() !== startStamp) continue attempts;
          sliceStart = Date.now();
        }
        for (let work; (work = preparations.attempt(run, step));) {
          const report = (fraction: number): void =>
            void options.onProgress?.(run.outcomes.length + fraction, steps.length).catch(() => undefined);
          await work({ signal: options.signal, onProgress: report });
          if (stamp() !== startStamp) continue attempts;
        }
      }
      const patch = run.transaction.patch();
      if (mayPause && patch.length > LARGE_PATCH && !options.dryRun && !options.batch) {
        await withPauses(this.document.prepare(patch, run.steps, run.transaction.base), () => stamp() !== startStamp);
        await options.onProgress?.(steps.length, steps.length);
        if (stamp() !== startStamp) continue;
      }
      return this.settle(run, patch, options, key);
    }
  }

  /** Passes a proposal through the gate. `patch` is its effect on the model that the author sees, and `outcome` that model with it. */
  propose(
    proposal: Proposal,
    patch: Patch,
    { approval, judge, author, intent, changeId }: Proposer & Pick<Step, 'intent' | 'changeId'>,
    outcome?: Draft,
  ): 'applied' | 'pending' {
    this.checkWritable();
    const by = { author, intent, changeId };
    const direct = author.role === 'person' ? patch : this.ungatedEffect(proposal, patch, approval);
    if (direct) commitProposal(this.document, proposal, direct, by);
    else this.pending.add(proposal, patch, by, outcome, judge);
    return direct ? 'applied' : 'pending';
  }

  /** Does ahead what would hold up the thread when `propose` is given a large patch. */
  prepare(proposal: Proposal, patch: Patch, { approval }: Proposer): Work<void> {
    const direct = this.ungatedEffect(proposal, patch, approval);
    return direct
      ? prepareCommit(this.document, proposal, direct)
      : this.document.prepare(patch, [], this.pending.model);
  }

  beginBatch(author: Author, intent: string | undefined, id = newChangeId()): Batch {
    this.checkWritable();
    if (this.batches.size >= LIMITS.openBatches)
      throw limitExceeded(
        'The number of open batches',
        LIMITS.openBatches,
        'batches',
        'Commit or roll back one of them.',
      );
    const batch = new Batch(id, author, intent, this.document, this.pending, this.interpret);
    this.document.log.record(batch.entry([]));
    this.batches.set(batch.id, batch);
    return batch;
  }

  /** If one of its steps no longer works, or meets newer work, the batch stays open and nothing is changed. */
  commitBatch(batch: Batch, intent = batch.intent, committer?: Proposer): Receipt {
    const run = new EditRun(this.pending.model, this.interpret);
    for (const step of batch.steps) run.runAgain(step);
    run.throwIfFailed();
    const patch = run.transaction.patch();
    batch.checkStillMeant(patch);
    const receipt = this.document.log.along({ type: 'batchEnd', id: batch.id }, () =>
      this.settle(run, patch, { author: batch.author, ...committer, intent }, undefined, batch.id),
    );
    this.batches.delete(batch.id);
    return receipt;
  }

  rollBackBatch(batch: Batch): void {
    this.document.log.record({ type: 'batchEnd', id: batch.id, rolledBack: true });
    this.batches.delete(batch.id);
    this.requestKeys.forget(batch.id);
  }

  checkWritable(): void {
    if (this.policy.readOnly)
      throw new Refusal('READ_ONLY', 'The server is read-only.', 'Start it without --read-only to make changes.');
  }

  private settle(
    run: EditRun,
    patch: Patch,
    { author, approval, judge = this.document.judge, intent, batch, dryRun, continueOnError }: EditOptions,
    key: RequestKey | undefined,
    changeId = batch?.id ?? newChangeId(),
  ): Receipt {
    if (!continueOnError) run.throwIfFailed();
    const { policyFindings, policyFindingCount } =
      author.role === 'agent' ? judge(run.transaction.base, patch, run.transaction) : NO_VERDICT;
    const receiptOf = (state: EditState): Receipt => ({
      state,
      changeId: patch.length > 0 && !dryRun ? changeId : undefined,
      patch,
      outcomes: run.outcomes,
      failures: run.failures,
      policyFindings,
      policyFindingCount,
    });
    if (dryRun) return receiptOf('dry-run');
    const place = (): EditState => {
      if (patch.length === 0) return 'unchanged';
      if (!batch)
        return this.propose(
          { kind: 'edit', steps: run.steps },
          patch,
          { author, approval, judge, intent, changeId },
          run.transaction,
        );
      if (!this.batches.has(batch.id))
        throw new Refusal('CONFLICT', 'The batch ended while this call ran.', 'Send the call again.');
      batch.append(run.steps, patch);
      return 'batched';
    };
    const receipt = receiptOf(this.document.log.along(key && keyEntry(key, receiptOf('unchanged')), place));
    if (key) this.requestKeys.remember(key, receipt);
    return receipt;
  }

  /** The effect of an agent's proposal on the committed model, if it may be committed without a person. */
  private ungatedEffect(proposal: Proposal, patch: Patch, own: ApprovalMode = 'off'): Patch | undefined {
    const approval = stricterApproval(own, this.policy.approval);
    if (approval === 'all' || (approval === 'destructive' && isDestructive(patch))) return undefined;
    return this.pending.effectAhead(proposal, patch);
  }
}
