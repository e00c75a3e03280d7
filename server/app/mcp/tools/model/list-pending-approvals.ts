import type { McpToolResult } from '@eclipse-glsp/server-mcp';
import { injectable } from 'inversify';
import { z } from 'zod';
import { PatchWords } from '../../../workspace/card';
import { PAGE_BYTES, pageMeta, pageOf, PAGING, rowsWithin } from '../../replies/paging';
import { envelope } from '../../replies/results';
import { model, ModelTool } from '../../tool';
import type { ToolCall } from '../../tool-call';

const input = z.strictObject({ model, changeId: z.string().optional(), ...PAGING });
const SIDE_LIST_BYTES = 2000;

@injectable()
export class ListPendingApprovalsTool extends ModelTool<typeof input> {
  readonly name = 'list-pending-approvals';
  readonly description =
    'The changes that wait for your user, and what became of earlier ones. Only a person can approve. With changeId, every row of that pending or applied change.';
  readonly inputSchema = input;

  protected async run(args: z.output<typeof input>, call: ToolCall): Promise<McpToolResult> {
    const open = await call.open(args.model);
    const { workspace } = call;
    const { endpoints } = call.services;
    const { pending } = open.editing;
    const bytes = PAGE_BYTES - SIDE_LIST_BYTES;
    if (args.changeId !== undefined) {
      const { patch, context } = open.change(args.changeId);
      const words = new PatchWords(patch, context);
      const page = pageOf(words.sorted(), args, (change) => words.row(change), bytes);
      const { viewIds, ...summary } = words.summary();
      return envelope(
        { ...summary, groups: rowsWithin(words.propertyGroups(), (group) => group, SIDE_LIST_BYTES), rows: page.rows },
        pageMeta(page),
      );
    }
    const cards = pending.cards().map(({ viewIds, revision, time, ...card }) => ({ id: card.changeId, card }));
    const page = pageOf(
      cards,
      args,
      ({ card }) => ({
        ...card,
        author: { role: card.author.role, name: card.author.name },
        dependsOn: card.dependsOn.slice(-10),
        conflicts: card.conflicts?.slice(0, 10),
      }),
      bytes,
    );
    const decided = rowsWithin(pending.decisions.slice(-20).reverse(), (decision) => decision, SIDE_LIST_BYTES);
    return envelope(
      { approvalMode: workspace.approval, reviewUrl: endpoints.reviewUrl(open.path), pending: page.rows, decided },
      pageMeta(page),
    );
  }
}
