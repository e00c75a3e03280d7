import { expectRecord, Refusal } from '@archloom/core/model';
import type { McpToolResult } from '@eclipse-glsp/server-mcp';
import { injectable } from 'inversify';
import { z } from 'zod';
import { appearancesOf } from '../../../analysis/usage';
import { pageMeta, pageOf, PAGING } from '../../replies/paging';
import { FIELD_SELECTION, rowMaker } from '../../replies/record-rows';
import { envelope } from '../../replies/results';
import { model, ModelTool } from '../../tool';
import type { ToolCall } from '../../tool-call';

const input = z.strictObject({
  model,
  id: z.string().optional(),
  ids: z.array(z.string()).max(1000).optional(),
  usage: z.boolean().optional().describe('List every figure and line that shows the concept instead'),
  ...FIELD_SELECTION,
  ...PAGING,
});

@injectable()
export class GetElementTool extends ModelTool<typeof input> {
  readonly name = 'get-element';
  readonly description =
    'Everything about an element, or any other record, by id: documentation, properties, folder, and the views that show it.';
  readonly inputSchema = input;

  protected async run(args: z.output<typeof input>, call: ToolCall): Promise<McpToolResult> {
    const { id: one, ids: many = [] } = args;
    const ids = one && !many.includes(one) ? [one, ...many] : many;
    if (ids.length === 0) throw new Refusal('INVALID_ARGUMENT', 'get-element needs "id" or "ids".', 'Add one of them.');
    const open = await call.open(args.model);
    const model = call.read(open);
    if (args.usage) {
      const appearances = ids.flatMap((id) => appearancesOf(model, expectRecord(model, id, 'element', 'relationship')));
      const page = pageOf(appearances, args, ({ id, view, concept }) => ({
        viewId: view,
        name: model.get(view)?.name,
        viewObjectId: id,
        conceptId: concept,
      }));
      return envelope(page.rows, pageMeta(page));
    }
    const toRow = rowMaker(call, open, args, 'full');
    if (!args.ids) return envelope(toRow(expectRecord(model, ids[0]!)));
    const notFound = ids.filter((id) => !model.get(id));
    const page = pageOf(
      ids.flatMap((id) => model.get(id) ?? []),
      args,
      toRow,
    );
    return envelope(page.rows, { ...pageMeta(page), ...(notFound.length > 0 && { notFound }) });
  }
}
