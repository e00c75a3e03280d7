import { referencesOf, Refusal, type Patch } from '@archloom/core/model';
import { authorLabel, type Author, type PolicyVerdict } from '@archloom/core/protocol';
import type { Work } from '../turns';
import { carryStep } from './carry-step';
import { LARGE_PATCH, type ModelDocument } from './document';
import type { EditState, Proposer } from './editing';
import { newChangeId, type Step } from './history';
import type { OpenModel } from './open-model';
import type { PendingChange } from './pending-change';
import type { Proposal, TravelProposal } from './proposal';

/** Ways of taking work back, other than a person's plain undo, which is `ModelDocument.travel`. */

function* planRevert(document: ModelDocument, changeId: string): Work<{ step: Step; patch: Patch }> {
  const { history, model } = document;
  const step = history.done.find((candidate) => candidate.changeId === changeId);
  if (!step)
    throw new Refusal(
      'NOT_FOUND',
      `There is no step ${changeId} to revert.`,
      'Choose a step from the history that is not undone.',
    );
  try {
    const patch = yield* carryStep(model, document, step, 'undo');
    if (patch.length > LARGE_PATCH) yield* document.prepare(patch, [], model);
    return { step, patch };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const culprits = error.details.ids ?? [];
    const needed = step.patch.flatMap(({ id, before }) =>
      before && culprits.includes(id) ? referencesOf(before).filter((other) => !model.get(other)) : [],
    );
    const later = history.laterTouching(step, new Set([...culprits, ...needed]));
    const named = later
      .slice(0, 5)
      .map((other) => ` ${other.changeId}, by ${authorLabel(other.author)}: ${other.summary}`)
      .join('');
    throw new Refusal(
      'CONFLICT',
      `Later work depends on this step.${named || ` ${error.message}`}`,
      'Revert that work first.',
      { ids: later.map((other) => other.changeId) },
    );
  }
}

/** Takes back an older step as a new one, unless later work depends on it. */
export function revertStep({ document, editing }: OpenModel, changeId: string, author: Author): Promise<Step> {
  editing.checkWritable();
  return document.planAnd(
    () => planRevert(document, changeId),
    ({ step, patch }) => document.commit(patch, { author, intent: `Reverts: ${step.summary}` }),
  );
}

export interface Travel extends PolicyVerdict {
  readonly state: EditState;
  readonly changeId?: string;
  /** The summaries of the steps that were, or will be, undone or redone. */
  readonly steps: readonly string[];
  /** Why there are fewer steps than were asked for. */
  readonly stoppedBecause?: string;
}

type IsOwn = (author: Author) => boolean;

/** A redo of an undo that was made out of turn is proposed as the undo of that. */
const takesBack = ({ history }: ModelDocument, proposal: Proposal): boolean =>
  proposal.kind === 'undo' && !proposal.changeIds.some((id) => history.find(id)?.undoes);

/** Whether the agent has undone a step since `time`. An undo that was only approved since does not count. */
function hasUndoneSince(open: OpenModel, isOwn: IsOwn, time: number): boolean {
  const [step] = nextSteps(open, 'redo', 1).candidates;
  if (!step || !isOwn(step.author) || step.time <= time) return false;
  return !step.undoes || !open.editing.pending.decisions.some(({ changeId }) => changeId === step.changeId);
}

/** Newest first: the agent's steps that passed the gate at once after `time`, with those of others that came after them. */
function stepsSince(open: Pick<OpenModel, 'document' | 'editing'>, isOwn: IsOwn, time: number): Step[] {
  const approved = new Set(open.editing.pending.decisions.map(({ changeId }) => changeId));
  const steps = nextSteps(open, 'undo', Infinity).candidates.filter(
    (step) => step.time > time && !(isOwn(step.author) && approved.has(step.changeId)),
  );
  return steps.slice(0, steps.findLastIndex(({ author }) => isOwn(author)) + 1);
}

/** Those that an undo or redo of this session may withdraw, newest first. */
function ownPending({ document, editing }: OpenModel, { session }: Author, isOwn: IsOwn): PendingChange[] {
  // A session may be the heir of an earlier one, or only share its name, so what it did itself comes first.
  const hasOwnStep = editing.pending.size > 0 && document.history.done.some(({ author }) => author.session === session);
  return editing.pending
    .list()
    .filter(({ card: { author } }) => isOwn(author) && (!hasOwnStep || author.session === session))
    .reverse();
}

/**
 * An agent's own pending changes have changed nothing yet, so they are withdrawn at once, newest first: its edits and redos
 * since its last step by an undo, and by a redo its undos since those and since its last undo that was applied at once.
 */
function withdraw(
  open: OpenModel,
  direction: 'undo' | 'redo',
  own: readonly PendingChange[],
  isOwn: IsOwn,
  count: number,
): string[] {
  const { document } = open;
  const { pending } = open.editing;
  const summaries: string[] = [];
  for (const { proposal, card } of own) {
    if (summaries.length === count) break;
    const isUndo = takesBack(document, proposal);
    if (direction === 'redo' && (!isUndo || hasUndoneSince(open, isOwn, card.time))) break;
    if (direction === 'undo' && isUndo) continue;
    if (direction === 'undo' && stepsSince(open, isOwn, card.time).length > 0) break;
    if (pending.list().some((other) => other.card.dependsOn.includes(card.changeId))) {
      if (summaries.length > 0) break;
      throw new Refusal(
        'NOT_ALLOWED',
        `Another agent's pending change builds on ${card.changeId}.`,
        'Ask your user to reject it.',
      );
    }
    const how =
      proposal.kind === 'edit' ? 'for good (redo cannot bring it back)' : `your pending ${isUndo ? 'undo' : 'redo'}`;
    summaries.push(`Withdrew ${how}: ${pending.reject(card.changeId, 'withdrawn')[0]!.summary}`);
  }
  return summaries;
}

interface TravelPlan extends Pick<Travel, 'stoppedBecause'> {
  readonly proposal: TravelProposal;
  readonly patch: Patch;
  readonly steps: readonly Step[];
}

/** Newest first, without those that wait already. An undo that was made out of turn is redone by undoing it. */
function nextSteps(
  { document: { history }, editing }: Pick<OpenModel, 'document' | 'editing'>,
  direction: 'undo' | 'redo',
  count: number,
): { kind: 'undo' | 'redo'; candidates: Step[] } {
  const latestOf = (kind: 'undo' | 'redo', steps: readonly Step[]): ReturnType<typeof nextSteps> => {
    const queued = new Set(
      editing.pending.list().flatMap(({ proposal }) => (proposal.kind === kind ? proposal.changeIds : [])),
    );
    return {
      kind,
      candidates: steps
        .filter(({ changeId }) => !queued.has(changeId))
        .slice(-count)
        .reverse(),
    };
  };
  if (direction === 'undo') return latestOf('undo', history.inForce);
  const redos = latestOf(
    'redo',
    history.undone.filter(({ undoes }) => !undoes),
  );
  if (redos.candidates.length > 0) return redos;
  return latestOf('undo', history.latestUndos);
}

/** Stops at anyone else's step. An undo also stops at the agent's own call that is `waiting`. */
function* planTravel(
  { document, editing }: OpenModel,
  direction: 'undo' | 'redo',
  count: number,
  proposer: Proposer,
  isOwn: IsOwn,
  waiting?: PendingChange,
): Work<TravelPlan> {
  const { author } = proposer;
  const { kind, candidates } = waiting
    ? { kind: direction, candidates: stepsSince({ document, editing }, isOwn, waiting.card.time).slice(0, count) }
    : nextSteps({ document, editing }, direction, count);
  const foreign = candidates.find((step) => !isOwn(step.author));
  const namesake = foreign?.author.role === 'agent' && foreign.author.name === author.name ? 'another session of ' : '';
  const steps = foreign ? candidates.slice(0, candidates.indexOf(foreign)) : candidates;
  const latest = editing.pending.list().findLast(({ card }) => isOwn(card.author));
  const hasUndoWaiting = direction === 'redo' && steps.length > 0 && latest && takesBack(document, latest.proposal);
  const atEnd = hasUndoWaiting
    ? 'Your pending undo still waits; call redo again to withdraw it.'
    : waiting
      ? 'The call before is pending; call undo again to withdraw it.'
      : `There is nothing ${steps.length > 0 ? 'more ' : ''}to ${direction}.`;
  const stoppedBecause = foreign
    ? `The next step was made by ${namesake}${authorLabel(foreign.author)}, and is not yours to ${direction}: ${foreign.summary}`
    : steps.length < count
      ? atEnd
      : undefined;
  if (steps.length === 0)
    throw new Refusal('NOT_ALLOWED', stoppedBecause!, 'Make a new edit instead, or ask your user.');

  const proposal = { kind, changeIds: steps.map(({ changeId }) => changeId) };
  const patch = yield* editing.pending.effectAfter(proposal);
  if (patch instanceof Refusal) throw patch;
  if (patch.length > LARGE_PATCH) yield* editing.prepare(proposal, patch, proposer);
  return { proposal, patch, steps, stoppedBecause };
}

function proposeTravel(
  { document, editing }: OpenModel,
  { proposal, patch, steps, stoppedBecause }: TravelPlan,
  { author, approval, judge = document.judge }: Proposer,
): Travel {
  const changeId = newChangeId();
  const verdict = judge(editing.pending.model, patch);
  const state = editing.propose(proposal, patch, {
    author,
    approval,
    judge,
    changeId,
    intent: `${proposal.kind === 'undo' ? 'Undo' : 'Redo'} ${proposal.changeIds.join(', ')}`,
  });
  return {
    ...verdict,
    state,
    changeId: state === 'pending' ? changeId : undefined,
    steps: steps.map(
      ({ summary, undoes = [] }) =>
        undoes.flatMap((id) => document.history.find(id)?.summary ?? []).join(' ') || summary,
    ),
    stoppedBecause,
  };
}

/** Undoes or redoes an agent's own latest steps, through the gate. */
export async function travelAsAgent(
  open: OpenModel,
  direction: 'undo' | 'redo',
  count: number,
  proposer: Proposer,
  isOwn: IsOwn,
): Promise<Travel> {
  const { document, editing } = open;
  editing.checkWritable();
  const own = ownPending(open, proposer.author, isOwn);
  const withdrawn = withdraw(open, direction, own, isOwn, count);
  if (withdrawn.length > 0) {
    const stoppedBecause =
      withdrawn.length < count
        ? `Only pending changes were withdrawn; call ${direction} again for other steps.`
        : undefined;
    return { state: 'applied', steps: withdrawn, stoppedBecause };
  }

  const waiting = own.find(({ proposal }) => direction === 'undo' && !takesBack(document, proposal));
  return document.planAnd(
    () => planTravel(open, direction, count, proposer, isOwn, waiting),
    (plan) => proposeTravel(open, plan, proposer),
  );
}
