import { Draft, Refusal, squash, type Model, type Patch } from '@archloom/core/model';
import type { Work } from '../turns';
import { carryStep } from './carry-step';
import type { ModelDocument } from './document';
import { replay, type EditStep, type Interpreter } from './edit-run';
import { effectOf, type Step } from './history';

/** What an agent asked for, kept so that it can be worked out again on a model that has moved on. */
export type Proposal =
  | { readonly kind: 'edit'; readonly steps: readonly EditStep[] }
  | { readonly kind: 'undo' | 'redo'; readonly changeIds: readonly string[] };

export type TravelProposal = Exclude<Proposal, { kind: 'edit' }>;

/** The steps to undo or redo, in turn, if they are still the latest. */
function latestSteps({ kind, changeIds }: TravelProposal, { history }: ModelDocument): Step[] | undefined {
  const steps = (kind === 'undo' ? history.done : history.undone).slice(-changeIds.length).reverse();
  return changeIds.every((changeId, at) => steps[at]?.changeId === changeId) ? steps : undefined;
}

/** `queuedEffect` gives the patch of a proposal that is pending. */
export function* patchOf(
  proposal: Proposal,
  base: Model,
  document: ModelDocument,
  interpret: Interpreter,
  queuedEffect: (proposal: Proposal) => Patch | undefined,
): Work<Patch> {
  if (proposal.kind === 'edit') return (yield* replay(base, proposal.steps, interpret)).patch();
  const directed = (step: Step): Patch => effectOf(step, proposal.kind);
  const latest = base === document.model && latestSteps(proposal, document);
  if (latest) return latest.length === 1 ? directed(latest[0]!) : squash(latest.flatMap(directed));
  // Any new step, such as an earlier change that is approved, ends the history's way forward. A redo that waits goes on.
  const isAbandoned = proposal.kind === 'redo' && !proposal.changeIds.some((id) => document.history.find(id));
  const patch = isAbandoned && queuedEffect(proposal);
  if (patch) return yield* carryStep(base, document, { patch }, 'redo');
  const draft = new Draft(base);
  const steps = proposal.kind === 'undo' ? document.history.done : document.history.undone;
  for (const changeId of proposal.changeIds) {
    const step = steps.findLast((candidate) => candidate.changeId === changeId);
    if (!step)
      throw new Refusal('CONFLICT', `${changeId} is no longer there to ${proposal.kind}.`, 'Reject this change.');
    if (proposal.changeIds.length === 1) return yield* carryStep(base, document, step, proposal.kind);
    draft.apply(yield* carryStep(draft, document, step, proposal.kind));
  }
  return draft.patch();
}

/** Does ahead what would hold up the thread when `commitProposal` is given a large patch. */
export function prepareCommit(document: ModelDocument, proposal: Proposal, patch: Patch): Work<void> {
  return proposal.kind !== 'edit' && latestSteps(proposal, document)
    ? document.prepareTravel(proposal.kind)
    : document.prepare(patch, [], document.model);
}

/** An undo or redo moves along the history if its steps are still the latest. Anything else is a new step. */
export function commitProposal(
  document: ModelDocument,
  proposal: Proposal,
  patch: Patch,
  by: Pick<Step, 'author' | 'intent' | 'changeId'>,
): void {
  if (proposal.kind !== 'edit' && latestSteps(proposal, document))
    return proposal.changeIds.forEach(() => document.travel(proposal.kind));
  if (patch.length > 0) document.commit(patch, proposal.kind === 'undo' ? { ...by, undoes: proposal.changeIds } : by);
}
