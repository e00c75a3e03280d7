import { plural } from '@archloom/core/model';
import type { McpToolResult } from '@eclipse-glsp/server-mcp';
import { injectable } from 'inversify';
import { z } from 'zod';
import { reply } from '../../replies/results';
import { stateReport } from '../../replies/write-report';
import { DiagramTool, model, sessionId } from '../../tool';
import type { ToolCall } from '../../tool-call';

const input = z.strictObject({
  sessionId: sessionId.optional(),
  model,
  fileUri: z.string().optional().describe('Write a copy to this new file'),
});

@injectable()
export class SaveModelTool extends DiagramTool<typeof input> {
  readonly name = 'save-model';
  readonly description = 'Writes the model to its file. Pending changes and open batches are not part of it.';
  readonly inputSchema = input;
  override readonly effect = 'alters';

  protected async run({ fileUri }: z.output<typeof input>, call: ToolCall): Promise<McpToolResult> {
    const { open } = this;
    const { workspace } = call;
    const { endpoints } = call.services;
    open.editing.checkWritable();
    const saved = fileUri !== undefined || open.document.dirty || !!open.document.fileStatus.conflict;
    const path = saved ? await workspace.save(open, fileUri) : call.pathOf(open);
    const waiting = open.editing.pending.size;
    const notes = [
      saved ? '' : 'The file already holds every applied change.',
      waiting > 0
        ? `Not in the file: ${plural(waiting, 'pending change')}, which your user can approve at ${endpoints.reviewUrl(open.path)}`
        : '',
      call.agent.batchOn(open) ? 'Not in the file: your open batch.' : '',
    ];
    return reply({
      ...stateReport(call, open, { state: saved ? 'applied' : 'unchanged' }, open.document.model),
      saved,
      fileUri: path,
      note: notes.filter(Boolean).join(' ') || undefined,
    });
  }
}
