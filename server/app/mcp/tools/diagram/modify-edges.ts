import { Refusal, type ConnectionRecord } from '@archloom/core/model';
import { ApplyLabelEdit, ChangeRoutingPoints, fields, operation, ReconnectEdge } from '@archloom/core/protocol';
import type { McpToolResult } from '@eclipse-glsp/server-mcp';
import { injectable } from 'inversify';
import { z } from 'zod';
import { expectOnView } from '../../../operations/views/figures';
import { DiagramTool, model, sessionId } from '../../tool';
import type { ToolCall } from '../../tool-call';
import { editReply, identities, touchedIds } from './edit-reply';
import { mergedRows } from './merged-rows';

const input = z.strictObject({
  sessionId,
  model,
  edges: z
    .array(
      z.strictObject({
        elementId: z.string(),
        sourceElementId: z.string().optional(),
        targetElementId: z.string().optional(),
        routingPoints: z.array(fields.point).optional().describe('Bends on the view; [] straightens'),
        text: z.string().optional(),
      }),
    )
    .min(1),
});

@injectable()
export class ModifyEdgesTool extends DiagramTool<typeof input> {
  readonly name = 'modify-edges';
  readonly description =
    'Reconnects, reroutes or names lines on a view. Reconnecting changes the relationship itself, and so its lines on other views.';
  readonly inputSchema = input;
  override readonly effect = 'alters';

  protected async run({ edges }: z.output<typeof input>, call: ToolCall): Promise<McpToolResult> {
    const lineOf = (id: string): ConnectionRecord => expectOnView(call.read(this.open), this.viewId, id, 'connection');
    const rows = mergedRows(edges.map((edge) => ({ ...edge, elementId: lineOf(edge.elementId).id })));
    const operations = rows.flatMap(({ elementId, sourceElementId, targetElementId, text }) => {
      const { id, source = '', target = '' } = lineOf(elementId);
      const ends = { sourceElementId: sourceElementId ?? source, targetElementId: targetElementId ?? target };
      return [
        ...((sourceElementId ?? targetElementId) ? [operation(ReconnectEdge, { edgeElementId: id, ...ends })] : []),
        ...(text === undefined ? [] : [operation(ApplyLabelEdit, { labelId: id, text })]),
      ];
    });
    // Bends are measured from the ends, so they come last.
    const newRoutingPoints = rows.flatMap(({ elementId, routingPoints }) =>
      routingPoints ? { elementId, newRoutingPoints: routingPoints } : [],
    );
    if (newRoutingPoints.length > 0) operations.push(operation(ChangeRoutingPoints, { newRoutingPoints }));
    if (operations.length === 0)
      throw new Refusal('INVALID_ARGUMENT', 'No change was asked for.', 'Give an end, routingPoints or text.');
    const receipt = await call.edit(this.open, this.viewId, operations);
    return editReply(call, this.open, receipt, (after) => ({ modifiedEdges: identities(after, touchedIds(receipt)) }));
  }
}
