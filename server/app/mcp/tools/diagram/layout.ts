import { compact, Refusal } from '@archloom/core/model';
import {
  GenerateView,
  Layout,
  LAYOUT_OPTIONS,
  LAYOUT_SCOPE,
  operation,
  VIEW_QUESTION,
  type OperationData,
} from '@archloom/core/protocol';
import type { McpToolResult } from '@eclipse-glsp/server-mcp';
import { injectable } from 'inversify';
import { z } from 'zod';
import { assessView, findingRow } from '../../replies/layout-report';
import { reply } from '../../replies/results';
import { modelAfter, stateReport } from '../../replies/write-report';
import { DiagramTool, model, requestKey, sessionId } from '../../tool';
import type { ToolCall } from '../../tool-call';
import { commandCount, identities } from './edit-reply';

const input = z.strictObject({
  sessionId: sessionId.optional(),
  model,
  ...LAYOUT_SCOPE,
  ...LAYOUT_OPTIONS,
  newView: z.strictObject(VIEW_QUESTION).optional(),
  dryRun: z.boolean().optional(),
  requestKey,
});

type Request = Omit<z.output<typeof input>, 'sessionId' | 'model' | 'dryRun' | 'requestKey'>;

const IDS_A_FINDING = 3;

const routesAll = ({ mode = 'place', elementIds, containerId, addIds }: Request): boolean =>
  (mode === 'place' || mode === 'route') && !(elementIds ?? containerId ?? addIds);

@injectable()
export class LayoutTool extends DiagramTool<typeof input> {
  readonly name = 'layout';
  readonly description =
    'Lays a view out in one step and grades the result. Modes: place (default) moves and sizes figures, with layers in bands and flows left to right, and routes the lines; route moves no figure; row, column and grid arrange; space spreads out; fit sizes to text. ' +
    'On a view that a person arranged, use addIds, elementIds or route. newView, without sessionId, creates and lays out a view of some elements or of what lies round a focus.';
  readonly inputSchema = input;
  override readonly effect = 'alters';

  protected async run(args: z.output<typeof input>, call: ToolCall): Promise<McpToolResult> {
    const { sessionId: _view, model: _model, dryRun, requestKey: key, ...request } = args;
    const edit = this.operationFor(request);
    const receipt = await call.edit(this.open, this.optionalViewId, [edit], { dryRun, requestKey: key });
    const { id: viewId = '', ids, warnings = [] } = receipt.outcomes[0]!;
    const after = modelAfter(call, this.open, receipt);
    const changed = (kind: string): number => receipt.patch.filter((change) => change.after?.kind === kind).length;
    const report = {
      ...stateReport(call, this.open, receipt, after),
      replayed: receipt.replayed,
      applied: receipt.state === 'applied' || receipt.state === 'unchanged',
      dispatchedCommands: commandCount(receipt),
      viewId,
      changed: { figures: changed('figure'), lines: changed('connection') },
      placed: ids && identities(after, ids.slice(0, 30)),
    };
    const { grade, measures, findings } = await assessView(after, viewId);
    return reply(
      compact({
        ...report,
        grade,
        measures,
        findings: findings.map((finding) => findingRow(finding, IDS_A_FINDING, routesAll(request))),
        warnings: warnings.slice(0, 10),
      }),
    );
  }

  private operationFor({ newView, ...request }: Request): OperationData {
    if (!newView) return operation(Layout, { elementIds: [this.viewId], args: request });
    const { direction, spacing, ...others } = request;
    const [stray] = [...Object.keys(others), ...(this.optionalViewId ? ['sessionId'] : [])];
    if (stray) throw new Refusal('INVALID_ARGUMENT', `newView does not go with ${stray}.`, `Leave ${stray} out.`);
    return operation(GenerateView, { ...newView, direction, spacing });
  }
}
