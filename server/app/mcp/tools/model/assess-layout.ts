import { Vocabulary } from '@archloom/core/language';
import { FAULT_KINDS, GRADES, type FaultKind } from '@archloom/core/layout';
import { parseName, type Model } from '@archloom/core/model';
import type { McpToolResult } from '@eclipse-glsp/server-mcp';
import { injectable } from 'inversify';
import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import type { OpenModel } from '../../../workspace/open-model';
import { assessView, countsOf, findingRow, hubRows } from '../../replies/layout-report';
import { pageMeta, pageOf, PAGING } from '../../replies/paging';
import { envelope } from '../../replies/results';
import { targetOf } from '../../session-target';
import { model, ModelTool } from '../../tool';
import type { ToolCall } from '../../tool-call';

const input = z.strictObject({
  model,
  viewId: z.string().optional().describe('All views, worst first, if left out'),
  kind: z.string().optional().describe('Pages through every finding of one kind'),
  ...PAGING,
});
type Input = z.output<typeof input>;

/** So that the first page stays small however bad the view is. */
const NAMED_IN_ALL = 60;
const MOST_HUBS = 10;
const KINDS = new Vocabulary('kind of finding', FAULT_KINDS);

@injectable()
export class AssessLayoutTool extends ModelTool<typeof input> {
  readonly name = 'assess-layout';
  readonly description =
    'Grades how a view looks (excellent, good, fair, poor): overlaps, lines through boxes, crossings, shared tracks, zigzags, crowded ports, hubs, clipped or colliding labels. Each finding has the offending ids and a remedy.';
  readonly inputSchema = input;

  protected async run(args: Input, call: ToolCall): Promise<McpToolResult> {
    const { open, viewId } = await targetOf(call, { sessionId: args.viewId, model: args.model });
    const kind = args.kind === undefined ? undefined : parseName(KINDS, args.kind);
    return viewId === undefined
      ? this.allViews(call, open, kind, args)
      : this.oneView(() => call.read(open), viewId, kind, args);
  }

  private async oneView(
    read: () => Model,
    viewId: string,
    kind: FaultKind | undefined,
    args: Input,
  ): Promise<McpToolResult> {
    const assessment = await assessView(read(), viewId);
    const model = read();
    const { grade, placement, routing, measures, findings } = assessment;
    const summary = { viewId, name: model.get(viewId)?.name, grade, placement, routing, measures };
    if (kind) {
      const found = findings.filter((finding) => finding.kind === kind);
      const occurrences = found.flatMap(({ offenders }) => offenders.map((ids, at) => ({ id: `${at}`, ids })));
      const page = pageOf(occurrences, args, ({ ids }) => ids);
      const rows = found.map((finding) => ({ ...findingRow(finding, 0), ids: page.rows }));
      return envelope({ ...summary, findings: rows }, pageMeta(page));
    }
    const rows = findings.map((finding) => findingRow(finding, Math.floor(NAMED_IN_ALL / findings.length)));
    return envelope({ ...summary, findings: rows, hubs: hubRows(model, assessment, MOST_HUBS) });
  }

  private async allViews(
    call: ToolCall,
    open: OpenModel,
    kind: FaultKind | undefined,
    args: Input,
  ): Promise<McpToolResult> {
    const views = call.read(open).all('view');
    const rows = [];
    for (const [at, { id, name }] of views.entries()) {
      // Other work goes on between views, so the model is read afresh for each.
      await setImmediate();
      await call.reportProgress(at, views.length);
      if (!call.read(open).find(id, 'view')) continue;
      const assessment = await assessView(call.read(open), id);
      const findings = countsOf(assessment);
      if (!kind || findings[kind]) rows.push({ id, name, grade: assessment.grade, findings });
    }
    rows.sort((a, b) => GRADES.indexOf(b.grade) - GRADES.indexOf(a.grade));
    const page = pageOf(rows, args, (row) => row);
    const next = rows.some(({ grade }) => grade !== 'excellent') ? ['Pass a viewId for the ids and the remedies.'] : [];
    return envelope(page.rows, pageMeta(page), next);
  }
}
