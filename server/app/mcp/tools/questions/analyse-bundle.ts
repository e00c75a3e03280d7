import { LIMITS } from '@archloom/core/model';
import type { McpToolResult } from '@eclipse-glsp/server-mcp';
import { injectable } from 'inversify';
import { z } from 'zod';
import { buildBundle, findingsSchema, ROWS_KEPT } from '../../../analysis/evidence/bundle';
import { bundleMarkdown } from '../../../analysis/evidence/bundle-markdown';
import { bytesOf, PAGE_BYTES } from '../../replies/paging';
import { envelope } from '../../replies/results';
import { QuestionTool } from './question-tool';

const input = z.strictObject({
  question: z.string().min(1),
  evidenceIds: z.array(z.string()).min(1).max(LIMITS.questionsPerBatch).describe('Step 1, step 2, ...'),
  findings: findingsSchema,
  rows: z.int().min(0).optional().describe('Of each step. Default: what fits in a page'),
});

interface Report {
  readonly bundle?: object;
  readonly markdown: string;
}

/** Rows are given up first, and then the JSON. A report is only built when the longer ones did not fit. */
function longestInAPage(report: (rowsKept: number) => Report): Report {
  const withoutJson: Report[] = [];
  for (let rows = ROWS_KEPT; rows >= 0; rows--) {
    const whole = report(rows);
    if (bytesOf(whole) <= PAGE_BYTES) return whole;
    withoutJson.push({ markdown: whole.markdown });
  }
  return withoutJson.find((reply) => bytesOf(reply) <= PAGE_BYTES) ?? withoutJson.at(-1)!;
}

@injectable()
export class AnalyseBundleTool extends QuestionTool<typeof input> {
  readonly name = 'analyse-bundle';
  readonly description =
    'Joins answers and your findings into a checkable report, as JSON and Markdown. Every claim but an unknown cites steps, and all steps are about one revision.';
  readonly inputSchema = input;

  protected run({ question, evidenceIds, findings, rows }: z.output<typeof input>): McpToolResult {
    const answers = evidenceIds.map((id) => this.questions.evidence.expect(id));
    const report = (rowsKept: number): Report => {
      const bundle = buildBundle(question, answers, findings, rowsKept);
      const steps = bundle.steps.map((step) => ({
        ...step,
        // A question's name and parameters say what was asked; its SPARQL would be most of the reply.
        queries: step.template ? undefined : step.queries,
        ...(rows === undefined && { rows: undefined, rows_omitted: step.row_count }),
      }));
      return { bundle: { ...bundle, steps }, markdown: bundleMarkdown(bundle) };
    };
    if (rows !== undefined) return envelope(report(rows));

    return envelope(longestInAPage(report), {}, [
      'This reply is cut to a page. Give rows for the whole JSON, with that many rows a step.',
    ]);
  }
}
