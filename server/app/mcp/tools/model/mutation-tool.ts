import { compact, type Model, type RefusalData } from '@archloom/core/model';
import { GenerateView, LayoutView, type OperationData, type Outcome } from '@archloom/core/protocol';
import { inject, injectable } from 'inversify';
import type { z } from 'zod';
import { withAnswerElements } from '../../../analysis/evidence/answer-view';
import { Questions } from '../../../analysis/service/questions';
import type { Receipt } from '../../../workspace/editing';
import { assessView, countsOf } from '../../replies/layout-report';
import { PAGE_BYTES, rowsWithin } from '../../replies/paging';
import { rowMaker } from '../../replies/record-rows';
import { modelAfter, writeReport, type WriteReport } from '../../replies/write-report';
import { targetOf } from '../../session-target';
import { ModelTool, type Effect } from '../../tool';
import type { ToolCall, WriteOptions } from '../../tool-call';
import { addsImage, withImageData } from './image-sources';

/** Rows give what the model now holds while they fit in this; a longer call's rows give ids. */
const DETAIL_BYTES = PAGE_BYTES - 3000;
const MAX_IDS_A_ROW = 50;
const LAYS_OUT = [LayoutView.kind, GenerateView.kind];
const MAX_GRADED = 10;
const STANDARD_FIELDS = { fields: 'standard', exclude: [] };

interface BriefRow extends Outcome {
  as?: unknown;
  count?: number;
  error?: RefusalData;
}

/** One for each operation: what it made, or why it failed. */
function briefRows(given: readonly OperationData[], { outcomes, failures }: Receipt): BriefRow[] {
  const rows = outcomes.map((outcome, index): BriefRow => {
    const row = compact({ as: given[index]!.as, ...outcome });
    return row.ids ? { ...row, ids: row.ids.slice(0, MAX_IDS_A_ROW), count: row.ids.length } : row;
  });
  for (const { index, ...error } of failures) rows[index]!.error = error;
  return rows;
}

/** Gives the rows of the last layouts their grade. The model is read before this returns. */
function graded(rows: readonly BriefRow[], given: readonly OperationData[], model: Model): Promise<void>[] {
  return rows
    .filter((_, index) => LAYS_OUT.includes(given[index]!.kind))
    .slice(-MAX_GRADED)
    .map(async (row) => {
      const assessment = model.find(row.id, 'view') && (await assessView(model, row.id!));
      if (assessment) Object.assign(row, { grade: assessment.grade, faults: countsOf(assessment) });
    });
}

/** A tool that runs named operations. */
@injectable()
export abstract class MutationTool<S extends z.ZodObject> extends ModelTool<S> {
  @inject(Questions) private readonly questions!: Questions;

  override readonly effect: Effect = 'alters';

  protected async mutate(
    call: ToolCall,
    given: readonly OperationData[],
    options: WriteOptions & { model?: string; sessionId?: string },
  ): Promise<WriteReport & { operations: object[] }> {
    const { open, viewId } = await targetOf(call, options);
    const { requestKey, dryRun } = options;
    // A resent call gets its receipt, and does not need its answers and pictures again.
    const isResent = requestKey !== undefined && !dryRun && open.editing.requestKeys.knows(requestKey, viewId, given);
    const complete = isResent ? given : await this.completed(given, call);
    const receipt = await call.edit(open, viewId, complete, { ...options, asSent: given });

    const model = modelAfter(call, open, receipt);
    const brief = briefRows(given, receipt);
    const toRow = rowMaker(call, open, STANDARD_FIELDS, 'standard', model);
    const detailed = rowsWithin(
      brief,
      (row) => {
        const record = model.find(row.id);
        return Object.assign({}, row, record ? toRow(record) : row.id && { deleted: true }, { pending: undefined });
      },
      DETAIL_BYTES,
    );
    const operations = detailed.length === brief.length ? detailed : brief;
    const failureCount = receipt.failures.length || undefined;
    const report = Object.assign(writeReport(call, open, receipt, model), { failureCount, operations });
    for (const grading of graded(operations, given, model)) await grading;
    return report;
  }

  /** With the answers and pictures that they name put in. */
  private async completed(given: readonly OperationData[], call: ToolCall): Promise<OperationData[]> {
    const operations = given.map((operation) => withAnswerElements(operation, this.questions.evidence));
    for (const [at, operation] of operations.entries())
      if (addsImage(operation))
        operations[at] = await withImageData(operation, call.workspace, call.agent.terms.options);
    return operations;
  }
}
