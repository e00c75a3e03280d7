import type { McpToolResult } from '@eclipse-glsp/server-mcp';
import { injectable, type interfaces } from 'inversify';
import { z } from 'zod';
import { examine } from '../../../analysis/service/doctor';
import type { Inquiry, QuestionOptions } from '../../../analysis/service/questions';
import { envelope } from '../../replies/results';
import type { ModelTool } from '../../tool';
import type { ToolCall } from '../../tool-call';
import { QuestionTool, SOURCE } from './question-tool';

const plain = z.strictObject(SOURCE);
const withProfile = plain.extend({
  name: z.string().optional().describe('From profile-list; default: the one in use'),
});

function sourceTool(
  name: string,
  description: string,
  schema: typeof plain | typeof withProfile,
  report: (inquiry: Inquiry, args: { name?: string }, options: QuestionOptions) => Promise<unknown>,
): interfaces.Newable<ModelTool> {
  @injectable()
  class SourceTool extends QuestionTool<typeof schema> {
    readonly name = name;
    readonly description = description;
    readonly inputSchema = schema;
    override readonly toolset = 'graph';

    protected async run(args: z.output<typeof withProfile>, call: ToolCall): Promise<McpToolResult> {
      return envelope(await report(await this.inquiry(call, args), { name: args.name }, call.agent.terms.options));
    }
  }
  return SourceTool;
}

/** The tools that tell of a source and its profile. */
export const SOURCE_TOOLS = [
  sourceTool(
    'dataset-connect',
    'Tells the revision of the source, its size and graphs, and what it holds and lacks.',
    plain,
    (inquiry) => inquiry.run('facts', undefined),
  ),
  sourceTool('profile-list', "The profiles, which map roles such as label to a source's terms.", plain, (inquiry) =>
    inquiry.run('profiles', undefined),
  ),
  sourceTool(
    'profile-show',
    'One profile in full: namespaces, roles, claims and limits.',
    withProfile,
    (inquiry, args) => inquiry.run('profile', args),
  ),
  sourceTool('profile-recommend', 'The bundled profile that fits the source best.', plain, (inquiry) =>
    inquiry.run('recommend', undefined),
  ),
  sourceTool(
    'profile-verify',
    "Tests a profile's claims against the source. On drift it gives a corrected profile for the operator.",
    withProfile,
    (inquiry, args) => inquiry.run('verify', args),
  ),
  sourceTool('doctor', 'Checks the source, its profile, the catalogues and the shapes.', plain, (inquiry, _, options) =>
    examine(inquiry, options),
  ),
];
