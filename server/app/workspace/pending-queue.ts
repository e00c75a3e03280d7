import {
  compact,
  limitExceeded,
  LIMITS,
  plural,
  Refusal,
  type Draft,
  type Model,
  type Patch,
} from '@archloom/core/model';
import {
  conflictText,
  looksSafe,
  type Author,
  type CardSummary,
  type Decision,
  type PendingSummary,
  type PolicyVerdict,
} from '@archloom/core/protocol';
import { setImmediate } from 'node:timers/promises';
import { atOnce, withPauses, type Work } from '../turns';
import { PatchWords } from './card';
import { LARGE_PATCH, type Judge, type ModelDocument } from './document';
import type { Interpreter } from './edit-run';
import { sameEffect } from './field-changes';
import { nextTime } from './history';
import { conflictsOf, foundationsOf, showsTooFew, type PendingChange } from './pending-change';
import { PendingOrder, type Effect } from './pending-order';
import { commitProposal, prepareCommit, type Proposal } from './proposal';

const REMEMBERED_DECISIONS = 1000;
const GROUP_MILLISECONDS = 100;

/** What a pending change would do to the committed model. */
type Trial = Refusal | { readonly patch: Patch; readonly isAsShown: boolean };

function decisionOn({ card }: PendingChange, result: Decision['result'], reason?: string): Decision {
  return compact({ changeId: card.changeId, summary: card.summary, result, reason });
}

/** The changes to one model that wait for a person, oldest first. */
export class PendingQueue {
  /** What became of recent changes, oldest first. */
  readonly decisions: Decision[] = [];
  private readonly changes = new Map<string, PendingChange>();
  /** The policy of each change that is held to another than the workspace's. */
  private readonly judges = new WeakMap<Proposal, Judge>();
  private readonly order: PendingOrder;
  private overlay?: Draft;
  private catchingUp?: Promise<unknown>;
  /** The trial that `rehearse` made, for the decision that follows it. */
  private rehearsal?: { change: PendingChange; revision: number; trial: Trial };

  constructor(
    private readonly document: ModelDocument,
    interpret: Interpreter,
  ) {
    this.order = new PendingOrder(
      document,
      interpret,
      (asked) => this.list().find(({ proposal }) => proposal === asked)?.patch,
    );
    document.subscribe(({ type }) => {
      if (type === 'changed') this.overlay = undefined;
    });
  }

  get size(): number {
    return this.changes.size;
  }

  /** The model as agents see it: with every pending change that still applies. */
  get model(): Model {
    if (this.changes.size === 0) return this.document.model;
    return (this.overlay ??= atOnce(this.order.inTurn(this.list())).model);
  }

  /** Works `model` out with pauses, if the document has changed under it. */
  catchUp(): Promise<unknown> | undefined {
    if (this.changes.size === 0 || this.overlay) return undefined;
    return (this.catchingUp ??= this.document
      .whileUnchanged(this.restoreOverlay())
      .finally(() => (this.catchingUp = undefined)));
  }

  list(): PendingChange[] {
    return [...this.changes.values()];
  }

  cards(): PendingSummary[] {
    return this.list().map((change) => this.cardOf(change));
  }

  before(change: PendingChange): PendingChange[] {
    const all = this.list();
    return all.slice(0, all.indexOf(change));
  }

  find(changeId: string): PendingChange | undefined {
    return this.changes.get(changeId);
  }

  /** `patch` is the proposal's effect on `model`, and `outcome` a draft over that which holds it. */
  add(
    proposal: Proposal,
    patch: Patch,
    by: { changeId: string; author: Author; intent?: string },
    outcome?: Draft,
    judge?: Judge,
  ): void {
    if (this.changes.size >= LIMITS.pendingChanges) {
      throw limitExceeded(
        'The queue of pending changes',
        LIMITS.pendingChanges,
        'changes',
        'Ask your user to review them, and put more operations in each call.',
      );
    }
    if (judge && judge !== this.document.judge) this.judges.set(proposal, judge);
    const summary = this.summarize(proposal, patch, this.model);
    const card = compact({
      ...by,
      ...summary,
      revision: 1,
      time: nextTime(),
      dependsOn: foundationsOf(patch, this.list()),
    });
    this.put({ proposal, patch, card });
    if (this.changes.size === 1) this.overlay = outcome;
    else this.overlay?.apply(patch);
    this.document.emit({ type: 'pending' });
  }

  /** Stores a change, or a new card for one, with no checks. */
  put(change: PendingChange): void {
    this.document.log.record({ type: 'pending', change });
    this.changes.set(change.card.changeId, change);
  }

  /** Takes a change out of the queue, once the decision has been recorded. */
  settle(decision: Decision): Decision {
    this.changes.delete(decision.changeId);
    this.overlay = undefined;
    if (this.decisions.push(decision) > REMEMBERED_DECISIONS) this.decisions.shift();
    return decision;
  }

  /** Does the long part of approving a large change, with pauses. It counts if `approve` follows at once. */
  async rehearse(changeId: string): Promise<void> {
    const [change, { revision }] = [this.changes.get(changeId), this.document];
    if (!change || change.patch.length <= LARGE_PATCH) return;
    const trial = await withPauses(this.trial(change), () => this.document.revision !== revision);
    this.rehearsal = trial && { change, revision, trial };
  }

  /** Runs the proposal again, and commits it only if it does and breaches what its card says. Otherwise it gets a new card. */
  approve(changeId: string, revision?: number): Decision {
    const change = this.expect(changeId);
    return this.reviewing(() => this.decide(change, revision));
  }

  /** Approves every change that removes, overwrites and breaches nothing, and neither builds on nor alters one that does. */
  async approveSafe(): Promise<Decision[]> {
    const isStillSafe = (change: PendingChange): boolean =>
      this.find(change.card.changeId) === change &&
      looksSafe(this.cardOf(change)) &&
      !this.order.wouldAlter(change, this.before(change));
    const decisions: Decision[] = [];
    // Small changes go together, with one wait for the disk, and other calls go between the groups.
    for (const rest = this.list(); rest.length > 0;) {
      if (rest[0]!.patch.length > LARGE_PATCH && isStillSafe(rest[0]!)) await this.rehearse(rest[0]!.card.changeId);
      const end = Date.now() + GROUP_MILLISECONDS;
      this.reviewing(() => {
        do {
          const change = rest.shift()!;
          if (isStillSafe(change)) decisions.push(this.decide(change));
        } while (rest[0] && rest[0].patch.length <= LARGE_PATCH && Date.now() < end);
      });
      if (rest.length > 0) await setImmediate();
    }
    return decisions;
  }

  /** Also drops the changes that were built on it. */
  reject(changeId: string, result: 'rejected' | 'withdrawn' = 'rejected'): Decision[] {
    const decisions = [decisionOn(this.expect(changeId), result)];
    const gone = new Set([changeId]);
    for (const change of this.list()) {
      if (!change.card.dependsOn.some((id) => gone.has(id))) continue;
      gone.add(change.card.changeId);
      decisions.push(decisionOn(change, 'dropped', `It was built on ${changeId}.`));
    }
    return this.turnDown(decisions);
  }

  dropAll(reason: string): void {
    if (this.size > 0) this.turnDown(this.list().map((change) => decisionOn(change, 'dropped', reason)));
  }

  attempt(proposal: Proposal, base: Model): Effect {
    return atOnce(this.order.effectOf(proposal, base));
  }

  /** The effect of a new proposal on `model`. */
  effectAfter(proposal: Proposal): Work<Effect> {
    return this.order.effectOf(proposal, this.model);
  }

  /** The effect on the committed model of a new proposal, if it and every pending change do the same when it goes first. */
  effectAhead(proposal: Proposal, patch: Patch): Patch | undefined {
    if (this.changes.size === 0) return patch;
    if (foundationsOf(patch, this.list()).length > 0) return undefined;
    const direct = this.attempt(proposal, this.document.model);
    if (direct instanceof Refusal || !atOnce(sameEffect(direct, patch))) return undefined;
    return this.order.wouldAlter({ proposal, patch }, this.list(), direct) ? undefined : direct;
  }

  private turnDown(decisions: readonly Decision[]): Decision[] {
    return this.reviewing(() => {
      this.document.log.record(...decisions.map((decision) => ({ type: 'decision' as const, decision })));
      return decisions.map((decision) => this.settle(decision));
    });
  }

  private *restoreOverlay(): Work<void> {
    const { model } = yield* this.order.inTurn(this.list());
    this.overlay ??= model;
  }

  private *trial({ proposal, patch: shown }: PendingChange): Work<Trial> {
    const { model } = this.document;
    const patch = yield* this.order.effectOf(proposal, model);
    if (patch instanceof Refusal) return patch;
    const isAsShown = patch.length === 0 || (yield* sameEffect(patch, shown));
    if (isAsShown && patch.length > LARGE_PATCH) yield* prepareCommit(this.document, proposal, patch);
    return { patch, isAsShown };
  }

  private judgeOf(proposal: Proposal): Judge {
    return this.judges.get(proposal) ?? this.document.judge;
  }

  private summarize(proposal: Proposal, patch: Patch, base: Model): CardSummary & PolicyVerdict {
    const words = new PatchWords(patch, base).summary();
    const { policyFindings, policyFindingCount = 0 } = this.judgeOf(proposal)(base, patch);
    if (!policyFindings) return { ...words, policyFindings: undefined, policyFindingCount: undefined };
    const rules = [...new Set(policyFindings.map(({ ruleId }) => ruleId))].join(', ');
    const warning = `It adds ${plural(policyFindingCount, 'policy finding')} (${rules}).`;
    return { ...words, summary: `${words.summary} ${warning}`, policyFindings, policyFindingCount };
  }

  private reviewing<T>(work: () => T): T {
    try {
      return this.document.log.together(work);
    } finally {
      this.rehearsal = undefined;
      this.document.emit({ type: 'pending' });
    }
  }

  /** It names only those of its foundations that still wait. */
  private cardOf({ card }: PendingChange): PendingSummary {
    return { ...card, dependsOn: card.dependsOn.filter((id) => this.changes.has(id)) };
  }

  private expect(changeId: string): PendingChange {
    const change = this.changes.get(changeId);
    if (change) return change;
    throw new Refusal('NOT_FOUND', `No change ${changeId} is pending.`, 'List the pending changes again.');
  }

  private decide(change: PendingChange, revision = change.card.revision): Decision {
    const { proposal, card } = change;
    const { changeId, summary } = card;
    const waiting = this.cardOf(change).dependsOn;
    if (waiting.length > 0)
      throw new Refusal('CONFLICT', `${changeId} builds on ${waiting.join(', ')}.`, 'Approve that first.', {
        ids: waiting,
      });
    if (revision !== card.revision)
      return { changeId, summary, result: 'changed', reason: 'Its card has changed since you read it.' };

    const { rehearsal } = this;
    const isRehearsed = rehearsal?.change === change && rehearsal.revision === this.document.revision;
    const trial = isRehearsed ? rehearsal.trial : atOnce(this.trial(change));
    const isWhole = !(trial instanceof Refusal) && trial.isAsShown && trial.patch.length > 0;
    const foundation = isWhole ? undefined : this.order.unseenFoundation(change, this.before(change));
    if (foundation) {
      this.put({ ...change, card: { ...card, blocked: undefined, dependsOn: [...card.dependsOn, foundation] } });
      return { changeId, summary, result: 'blocked', reason: `It builds on ${foundation}. Approve that first.` };
    }
    if (trial instanceof Refusal) {
      this.changes.set(changeId, { ...change, card: { ...card, blocked: trial.toJSON() } });
      return { changeId, summary, result: 'blocked', reason: trial.message };
    }
    const { patch, isAsShown } = trial;
    if (!isAsShown) return this.renew(change, patch, 'The model has changed');
    if (showsTooFew(card, this.judgeOf(proposal)(this.document.model, patch)))
      return this.renew(change, patch, 'It now adds other policy findings');
    const decision = decisionOn(change, 'approved');
    this.document.log.along({ type: 'decision', decision }, () => commitProposal(this.document, proposal, patch, card));
    return this.settle(decision);
  }

  private renew(change: PendingChange, patch: Patch, cause: string): Decision {
    const conflicts = conflictsOf(change.patch, change.card.author, patch, this.document);
    const card = compact({
      ...change.card,
      ...this.summarize(change.proposal, patch, this.document.model),
      revision: change.card.revision + 1,
      conflicts: conflicts.length > 0 ? conflicts : undefined,
      blocked: undefined,
    });
    this.put({ proposal: change.proposal, patch, card });
    const reason = [`${cause}, so this has a new card.`, ...conflicts.slice(0, 10).map(conflictText)].join(' ');
    return { changeId: card.changeId, summary: card.summary, result: 'changed', reason };
  }
}
