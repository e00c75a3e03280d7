import { Refusal } from '@archloom/core/model';
import type { McpToolResult } from '@eclipse-glsp/server-mcp';
import { injectable } from 'inversify';
import { z } from 'zod';
import type { OpenModel } from '../../../workspace/open-model';
import { travelAsAgent } from '../../../workspace/undo';
import { reply } from '../../replies/results';
import { stateReport } from '../../replies/write-report';
import { DiagramTool, model, sessionId } from '../../tool';
import type { ToolCall } from '../../tool-call';

const count = z.int().min(1).max(100).optional();
const undoInput = z.strictObject({ sessionId: sessionId.optional(), model, commandsToUndo: count });
const redoInput = z.strictObject({ sessionId: sessionId.optional(), model, commandsToRedo: count });

async function travel(call: ToolCall, open: OpenModel, direction: 'undo' | 'redo', wanted = 1): Promise<McpToolResult> {
  const proposer = await call.proposerOn(open);
  if (call.agent.batchOn(open))
    throw new Refusal('NOT_ALLOWED', `You cannot ${direction} inside a batch.`, 'Commit it or roll it back first.');
  const { steps, stoppedBecause, ...result } = await travelAsAgent(open, direction, wanted, proposer, (author) =>
    call.isOwn(author),
  );
  await open.editing.pending.catchUp();
  const done = result.state === 'applied' ? steps.length : 0;
  return reply({
    ...stateReport(call, open, result),
    [direction === 'undo' ? 'commandsUndone' : 'commandsRedone']: done,
    steps,
    stoppedBecause,
  });
}

@injectable()
export class UndoTool extends DiagramTool<typeof undoInput> {
  readonly name = 'undo';
  readonly description =
    "Takes back your latest calls, one step each, on any view. It stops at anyone else's step. A call that is still pending is withdrawn, for good.";
  readonly inputSchema = undoInput;
  override readonly effect = 'alters';

  protected run({ commandsToUndo }: z.output<typeof undoInput>, call: ToolCall): Promise<McpToolResult> {
    return travel(call, this.open, 'undo', commandsToUndo);
  }
}

@injectable()
export class RedoTool extends DiagramTool<typeof redoInput> {
  readonly name = 'redo';
  readonly description = 'Applies your undone steps again, or withdraws your pending undo.';
  readonly inputSchema = redoInput;
  override readonly effect = 'alters';

  protected run({ commandsToRedo }: z.output<typeof redoInput>, call: ToolCall): Promise<McpToolResult> {
    return travel(call, this.open, 'redo', commandsToRedo);
  }
}
