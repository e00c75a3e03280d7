import { expectRecord, folderPath, foldForSearch, type Model, type ModelRecord } from '@archloom/core/model';
import type { McpToolResult } from '@eclipse-glsp/server-mcp';
import { injectable } from 'inversify';
import { z } from 'zod';
import { pageMeta, pageOf, PAGING } from '../../replies/paging';
import { FIELD_SELECTION, rowMaker } from '../../replies/record-rows';
import { envelope } from '../../replies/results';
import { model, ModelTool } from '../../tool';
import type { ToolCall } from '../../tool-call';

const input = z.strictObject({
  model,
  parentId: z.string().optional(),
  depth: z.int().min(1).optional().describe('Levels; all by default'),
  name: z.string().optional().describe('Part of it'),
  contents: z.boolean().optional().describe('Also list concepts and views'),
  ...FIELD_SELECTION,
  ...PAGING,
});

function walk(model: Model, parentId: string, depth: number, contents: boolean): ModelRecord[] {
  const children = contents
    ? model.children(parentId, 'folder', 'element', 'relationship', 'view')
    : model.children(parentId, 'folder');
  return children.flatMap((child) =>
    child.kind === 'folder' && depth > 1 ? [child, ...walk(model, child.id, depth - 1, contents)] : child,
  );
}

@injectable()
export class GetFoldersTool extends ModelTool<typeof input> {
  readonly name = 'get-folders';
  readonly description = 'The folder tree, each folder before those inside it, with its path and number of items.';
  readonly inputSchema = input;

  protected async run(args: z.output<typeof input>, call: ToolCall): Promise<McpToolResult> {
    const open = await call.open(args.model);
    const model = call.read(open);
    const start = expectRecord(model, args.parentId ?? model.rootId, 'folder', 'model');
    const part = foldForSearch(args.name ?? '');
    const records = walk(model, start.id, args.depth ?? Infinity, args.contents ?? false).filter(({ name = '' }) =>
      foldForSearch(name).includes(part),
    );
    const toRow = rowMaker(call, open, args, 'minimal');
    const page = pageOf(records, args, (record) =>
      toRow(record, {
        parentId: record.parent === model.rootId ? undefined : record.parent,
        ...(record.kind === 'folder' && { path: folderPath(model, record), items: model.count('parent', record.id) }),
      }),
    );
    return envelope(page.rows, pageMeta(page));
  }
}
