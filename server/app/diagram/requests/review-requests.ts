import {
  ApproveChange,
  ApproveSafeChanges,
  GetChange,
  ListHistory,
  ListPending,
  RejectChange,
  RevertStep,
  SetApprovalMode,
  type PendingList,
} from '@archloom/core/protocol';
import { watchPolicy } from '../../policy/watch-policy';
import { cardOf } from '../../workspace/card';
import type { PendingQueue } from '../../workspace/pending-queue';
import { revertStep } from '../../workspace/undo';
import { PERSON } from '../edit-action-handler';
import { settingOf } from './change-setting';
import { stepSummary } from './listed';
import { answer, type RequestContext } from './request';

const pendingList = ({ state, workspace }: RequestContext): PendingList => ({
  mode: workspace.approval,
  changes: state.open.editing.pending.cards(),
});

function queueOf({ state }: RequestContext): PendingQueue {
  state.checkEditable();
  return state.open.editing.pending;
}

export const reviewResponders = [
  answer(ListPending, pendingList),

  answer(GetChange, ({ state: { open } }, { changeId }) => {
    const { patch, before, conflicts } = settingOf(open, changeId);
    const proposal = open.editing.pending.find(changeId)?.proposal;
    return {
      card: cardOf(patch, before),
      patch,
      conflicts,
      operations: proposal?.kind === 'edit' ? proposal.steps.map(({ operation }) => operation) : undefined,
    };
  }),

  answer(ApproveChange, async (context, { changeId, revision }) => {
    const queue = queueOf(context);
    // Without a revision, the person means the card as it is now, and not one that it may get during the pauses.
    const seen = revision ?? queue.find(changeId)?.card.revision;
    await watchPolicy(context.workspace, context.state.open);
    await queue.rehearse(changeId);
    return [queue.approve(changeId, seen)];
  }),

  answer(ApproveSafeChanges, async (context) => {
    const queue = queueOf(context);
    await watchPolicy(context.workspace, context.state.open);
    return queue.approveSafe();
  }),

  answer(RejectChange, (context, { changeId }) => queueOf(context).reject(changeId)),

  answer(SetApprovalMode, (context, { mode }) => {
    context.workspace.setApproval(mode);
    return pendingList(context);
  }),

  answer(ListHistory, ({ state }, { limit = 200 }) => {
    const { done, undone } = state.open.document.history;
    return [
      ...undone.slice(-limit).map((step) => stepSummary(step, true)),
      ...done
        .slice(-limit)
        .reverse()
        .map((step) => stepSummary(step, false)),
    ];
  }),

  answer(RevertStep, async ({ state }, { changeId }) => {
    state.checkEditable();
    return { changeId: (await revertStep(state.open, changeId, PERSON)).changeId };
  }),
];
