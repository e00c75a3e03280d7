import { Refusal } from '@archloom/core/model';
import type { McpToolResult } from '@eclipse-glsp/server-mcp';
import { injectable } from 'inversify';
import { z } from 'zod';
import { constraintsOf } from '../../../policy/constraints';
import { RULE_IDS, RULES, type RuleId } from '../../../policy/rules';
import { PAGE_BYTES, pageMeta, PAGING } from '../../replies/paging';
import { envelope } from '../../replies/results';
import type { ToolCall } from '../../tool-call';
import { firstOf, idOfRow, pageOfList, unpackDiagnostic } from './analysis-pages';
import { INPUT, PolicyTool, ruleRow } from './policy-tool';

const input = z.strictObject({
  ...INPUT,
  ruleId: z.enum(RULE_IDS).optional(),
  diagnosticId: z
    .string()
    .regex(/^[0-9a-f]{64}$/, 'Copy an id exactly as an analysis gave it')
    .optional(),
  ...PAGING,
});
type Input = z.output<typeof input>;

const NO_INSTANCE = { diagnostic: null, dependencyPath: [], policyConstraints: [], publicContracts: [] };

@injectable()
export class ExplainViolationTool extends PolicyTool<typeof input> {
  readonly name = 'explain-violation';
  readonly description =
    'With diagnosticId: that finding, from a fresh analysis of the same input, with all its evidence, its dependency path, the setting that it breaks and a remedy. An id that no longer stands is refused. With ruleId: what the rule means and what the policy sets for it.';
  readonly inputSchema = input;

  protected run(args: Input, call: ToolCall): Promise<McpToolResult> {
    const { ruleId, diagnosticId, inputPath } = args;
    if (diagnosticId && !ruleId) return this.explainFinding(diagnosticId, args, call);
    if (ruleId && !diagnosticId && inputPath === undefined) return this.explainRule(ruleId, args, call);
    throw new Refusal(
      'INVALID_ARGUMENT',
      'It takes either diagnosticId, or ruleId without inputPath.',
      'Give exactly one of the two.',
    );
  }

  private async explainRule(ruleId: RuleId, args: Input, call: ToolCall): Promise<McpToolResult> {
    const { file, policy } = await this.load(call, args);
    const { explanation, remediation } = RULES[ruleId];
    const page = pageOfList(constraintsOf(ruleId, policy), args, (constraint) => constraint, PAGE_BYTES - 1000);
    return envelope(
      {
        schemaVersion: 1,
        status: 'completed',
        scope: 'rule',
        policyPath: call.workspace.relative(file),
        rule: ruleRow(ruleId, policy),
        explanation,
        ...NO_INSTANCE,
        policyConstraints: page.rows,
        remediation,
        issues: [],
      },
      pageMeta(page),
    );
  }

  private async explainFinding(id: string, args: Input, call: ToolCall): Promise<McpToolResult> {
    const { summary, lists, context, policy } = await this.analyse(call, args);
    const head = {
      schemaVersion: 1,
      status: summary.status,
      scope: 'diagnostic',
      ...context,
      issues: firstOf(lists.issues),
    };
    const row = lists.diagnostics.find((candidate) => idOfRow(candidate) === id);
    if (row === undefined && summary.status === 'completed')
      throw new Refusal(
        'NOT_FOUND',
        'No finding has this id now: it is stale, or from another input.',
        'Run analyze-solution again, and use one of its ids with the same arguments.',
      );
    if (row === undefined) {
      const explanation =
        'The analysis is incomplete, so it cannot tell whether the finding is gone. Resolve its issues.';
      return envelope({ ...head, rule: null, explanation, ...NO_INSTANCE });
    }
    const {
      subject,
      parts,
      evidence,
      dependencyPath,
      policyConstraints,
      publicContracts = [],
      ...diagnostic
    } = unpackDiagnostic(row);
    const { ruleId, message, remediation } = diagnostic;
    const explained = {
      ...head,
      rule: ruleRow(ruleId, policy),
      explanation: `${message} ${RULES[ruleId].explanation}`,
      diagnostic,
      dependencyPath,
      policyConstraints,
      publicContracts,
      remediation,
    };
    const page = pageOfList(evidence, args, (item) => item, PAGE_BYTES - JSON.stringify(explained).length);
    return envelope({ ...explained, diagnostic: { ...diagnostic, evidence: page.rows } }, pageMeta(page));
  }
}
