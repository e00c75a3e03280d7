import { LIMITS } from '@archloom/core/model';
import type { McpToolResult } from '@eclipse-glsp/server-mcp';
import { injectable } from 'inversify';
import { z } from 'zod';
import { envelope } from '../../replies/results';
import { intent, model, requestKey, sessionId } from '../../tool';
import type { ToolCall } from '../../tool-call';
import { MutationTool } from './mutation-tool';
import { NAMED_OPERATIONS, optionalSignature, PARAMETER_SETS, requiredSignature } from './operation-signatures';

const SETS = ['BOX', 'DOC', 'ATTR', 'ROUTE'].map((set) => `${set}=${PARAMETER_SETS[set]!.join()}`).join('; ');
const OPTIONAL = `Optional params. ${NAMED_OPERATIONS.flatMap((definition) => optionalSignature(definition) ?? []).join('; ')}. ${SETS}; STYLE and LINE=colours, fonts and more, see get-guidance "styling".`;

const input = z.strictObject({
  model,
  operations: z
    .array(
      z.strictObject({
        tool: z.string(),
        params: z.record(z.string(), z.unknown()).optional().describe(OPTIONAL),
        as: z
          .string()
          .regex(/^[^.$\d][^.]*$/, 'must be a name with no dot')
          .optional(),
      }),
    )
    .min(1)
    .max(LIMITS.operationsPerCall),
  sessionId: sessionId.optional().describe("Only for rows that are GLSP's own operations, such as paste"),
  dryRun: z.boolean().optional(),
  continueOnError: z.boolean().optional().describe('Keep the operations that work'),
  intent,
  requestKey,
});

@injectable()
export class BulkMutateTool extends MutationTool<typeof input> {
  readonly name = 'bulk-mutate';
  readonly description =
    'Every model edit: up to 10,000 operations, all or nothing, as one undo step. Each sees the earlier ones. As an id, "$name.id" is the result of the operation with as:"name", and "$0.id" of the first. ' +
    `Tools with their required params: ${NAMED_OPERATIONS.map(requiredSignature).join(' ')}`;
  readonly inputSchema = input;

  protected async run(args: z.output<typeof input>, call: ToolCall): Promise<McpToolResult> {
    const operations = args.operations.map(({ tool, params, as }) => Object.assign({}, params, { kind: tool, as }));
    return envelope(await this.mutate(call, operations, args));
  }
}
