import { compact } from '@archloom/core/model';
import { idChoice } from '@archloom/core/protocol';
import type { McpToolResult } from '@eclipse-glsp/server-mcp';
import { injectable } from 'inversify';
import { z } from 'zod';
import { importNotices, readImport } from '../../../export/read-import';
import { locateModel } from '../../../formats/locate-model';
import { rowsWithin } from '../../replies/paging';
import { envelope } from '../../replies/results';
import { writeReport } from '../../replies/write-report';
import { intent, model, ModelTool } from '../../tool';
import type { ToolCall } from '../../tool-call';

const NOTICE_BYTES = 4000;

const input = z.strictObject({
  path: z.string().min(1).describe('A file or folder inside the workspace'),
  model,
  encoding: z.string().max(40).optional().describe('Of CSV that is not Unicode'),
  ids: idChoice.optional().describe('Only when a refusal asks for it'),
  whole: z.boolean().optional().describe('Take all of an export of this model, not only its edits'),
  dryRun: z.boolean().optional(),
  intent,
});

@injectable()
export class ImportTool extends ModelTool<typeof input> {
  readonly name = 'import';
  readonly description =
    'Brings an Archi, exchange XML, coArchi, CSV, xlsx or draw.io file into a model as one undo step. Objects match by id, or without one by type and name. It adds and updates, never deletes; a repeat changes nothing.';
  readonly inputSchema = input;
  override readonly effect = 'alters';

  protected async run(
    { path, encoding, ids, whole, ...options }: z.output<typeof input>,
    call: ToolCall,
  ): Promise<McpToolResult> {
    const { workspace } = call;
    const open = await call.open(options.model);
    open.editing.checkWritable();
    const file = workspace.resolve(locateModel(workspace.resolve(path)));
    const content = await readImport({ file, encoding, ids, whole }, () => call.read(open), call.signal);
    const receipt = await call.edit(open, undefined, content.operations, options);
    const all = importNotices(content, receipt.outcomes);
    const notices = rowsWithin(all, (notice) => notice, NOTICE_BYTES);
    return envelope(
      compact({
        ...writeReport(call, open, receipt),
        format: content.format,
        notices: all.length > 0 ? notices : undefined,
        noticeCount: notices.length < all.length ? all.length : undefined,
      }),
    );
  }
}
