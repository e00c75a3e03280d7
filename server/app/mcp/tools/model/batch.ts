import { Refusal } from '@archloom/core/model';
import type { McpToolResult } from '@eclipse-glsp/server-mcp';
import { injectable } from 'inversify';
import { z } from 'zod';
import type { Batch } from '../../../workspace/batch';
import { PatchWords } from '../../../workspace/card';
import type { OpenModel } from '../../../workspace/open-model';
import { envelope } from '../../replies/results';
import { stateReport, writeReport } from '../../replies/write-report';
import { intent, model, ModelTool } from '../../tool';
import type { ToolCall } from '../../tool-call';

const input = z.strictObject({
  model,
  action: z.enum(['begin', 'status', 'commit', 'rollback', 'resume']),
  batchId: z.string().optional().describe('To resume after a reconnect'),
  intent,
});

function statusOf(batch: Batch): Record<string, unknown> {
  const { id, intent, steps, patch, model, failures } = batch;
  return {
    batchId: id,
    intent,
    operationCount: steps.length,
    summary: new PatchWords(patch, model).summary().summary,
    failures: failures.length > 0 ? failures.slice(0, 10) : undefined,
  };
}

@injectable()
export class BatchTool extends ModelTool<typeof input> {
  readonly name = 'batch';
  readonly description =
    'Gathers several calls into one undo step and one approval. After begin, your writes go to the batch and your reads see them; nobody else does until commit.';
  readonly inputSchema = input;
  override readonly effect = 'alters';

  protected async run(
    { model, action, batchId, intent }: z.output<typeof input>,
    call: ToolCall,
  ): Promise<McpToolResult> {
    const open = await call.open(model);
    const committer = action === 'commit' && (await call.proposerOn(open));
    const { agent } = call;
    const current = agent.batchOn(open);
    if (action === 'status' && !current && batchId === undefined) {
      return envelope({
        inBatch: false,
        openBatches: [...open.editing.batches.values()].map(({ id, intent, author, steps }) => ({
          batchId: id,
          intent,
          agent: author.name,
          operationCount: steps.length,
        })),
      });
    }
    if (action === 'begin' && current)
      throw new Refusal('CONFLICT', `You are already in the batch ${current.id}.`, 'Commit it or roll it back first.');
    const batch =
      action === 'begin'
        ? open.editing.beginBatch(agent.author, intent)
        : this.expectBatch(open, batchId ?? current?.id);
    const holder = batch.session ?? batch.author.session;
    if (action !== 'status' && holder !== agent.session.id && call.services.agents.isConnected(holder))
      throw new Refusal('NOT_ALLOWED', `Another agent is still at work in ${batch.id}.`, 'Begin a batch of your own.');
    if (action === 'begin' || action === 'resume') agent.join(open, batch);
    const status = statusOf(batch);
    if (committer) {
      const receipt = open.editing.commitBatch(batch, intent, committer);
      agent.leave(open, batch);
      return envelope({
        ...writeReport(call, open, receipt),
        alsoChanged: undefined,
        alsoChangedCount: undefined,
        operationCount: status.operationCount,
      });
    }
    if (action !== 'rollback') return envelope({ state: 'batched', inBatch: agent.batchOn(open) === batch, ...status });
    open.editing.rollBackBatch(batch);
    agent.leave(open, batch);
    return envelope({ ...stateReport(call, open, { state: 'unchanged' }), discarded: status });
  }

  private expectBatch({ editing, document }: OpenModel, id: string | undefined): Batch {
    const batch = editing.batches.get(id ?? '');
    if (batch) return batch;
    const alternatives = [...editing.batches.keys()];
    if (id === undefined)
      throw new Refusal('NOT_FOUND', 'You are not in a batch.', 'Begin one, or give the batchId of an open one.', {
        alternatives,
      });
    const fate = editing.pending.find(id)
      ? 'was committed and waits for approval'
      : document.history.find(id)
        ? 'was committed'
        : 'is not open';
    throw new Refusal('NOT_FOUND', `The batch ${id} ${fate}.`, 'Begin a new one if you have more to do.', {
      alternatives,
    });
  }
}
