import { nearestNames } from '@archloom/core/language';
import { Refusal, shorten } from '@archloom/core/model';
import { compiled, parseArguments } from '@archloom/core/protocol';
import { Logger } from '@eclipse-glsp/server';
import {
  McpDiagramToolHandlerRegistry,
  McpToolHandler,
  type McpRequestExtra,
  type McpToolResult,
} from '@eclipse-glsp/server-mcp';
import type { Tool, ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';
import { inject, injectable, multiInject } from 'inversify';
import { z } from 'zod';
import { Editors } from '../diagram/editors';
import { Endpoints } from '../diagram/endpoints';
import { HeadlessSessions } from '../diagram/headless-sessions';
import { noteCall } from '../spare-time';
import { Workspace } from '../workspace/workspace';
import type { Agent } from './agent';
import { AgentSessions } from './agent-sessions';
import { portableSchema } from './json-schema';
import { DIAGRAM_TOOLS } from './mcp-diagram-module';
import { McpOptions } from './mcp-options';
import { failure } from './replies/results';
import { targetOf } from './session-target';
import { guestTerms, ownTerms, type Guest, type Terms } from './terms';
import { ModelTool, type Effect, type ToolDescription } from './tool';
import { callsByArguments, ToolCall, type CallServices } from './tool-call';
import { USED_MODEL } from './used-model';

const ANNOTATIONS: Readonly<Record<Effect, ToolAnnotations>> = {
  reads: { readOnlyHint: true, openWorldHint: false },
  shows: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
  adds: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
  alters: { readOnlyHint: false, destructiveHint: true, openWorldHint: false },
};

const targetArguments = z.looseObject({ sessionId: z.string().optional(), model: z.string().optional() });

function argumentsOf<A extends object>(call: ToolCall, args: A): A {
  callsByArguments.set(args, call);
  return args;
}

/**
 * Lists and calls the tools of both modules. It stands in for the SDK's own registry, whose schemas many clients
 * reject and whose errors do not say what to correct.
 */
@injectable()
export class ToolCatalog implements CallServices {
  @inject(Workspace) readonly workspace!: Workspace;
  @inject(Editors) readonly editors!: Editors;
  @inject(Endpoints) readonly endpoints!: Endpoints;
  @inject(HeadlessSessions) readonly sessions!: HeadlessSessions;
  @inject(McpOptions) private readonly options!: McpOptions;
  @inject(Logger) private readonly logger!: Logger;
  @multiInject(McpToolHandler) private readonly modelTools!: ModelTool[];

  readonly agents = new AgentSessions();
  private every?: ReadonlyMap<string, ToolDescription>;
  private own?: Terms;
  private readonly listings = new WeakMap<Terms, Tool[]>();

  termsFor(guest?: Guest): Terms {
    this.own ??= ownTerms(this.workspace, this.options);
    return guest ? guestTerms(this.workspace, this.own, guest) : this.own;
  }

  list(terms: Terms): Tool[] {
    const listing =
      this.listings.get(terms) ??
      this.offered(terms)
        .filter(({ effect }) => !this.workspace.readOnly || effect === 'reads' || effect === 'shows')
        .map(({ name, description, inputSchema, effect }) => ({
          name,
          description,
          inputSchema: portableSchema(inputSchema) as Tool['inputSchema'],
          annotations: ANNOTATIONS[effect],
        }));
    this.listings.set(terms, listing);
    return listing;
  }

  async call(name: string, given: unknown, agent: Agent, request: McpRequestExtra): Promise<McpToolResult> {
    this.agents.noteCall(agent.session);
    noteCall();
    const call = new ToolCall(agent, this, request);
    const work = (): Promise<McpToolResult> => this.run(name, given, call);
    const result = await (this.tools.get(name)?.effect === 'reads' ? agent.order.read(work) : agent.order.write(work));
    if (!agent.relayed || !call.used) return result;
    const { handle, openedAs, file } = call.used;
    return { _meta: { [USED_MODEL]: { handle, file: openedAs, home: file } }, ...result };
  }

  private async run(name: string, given: unknown, call: ToolCall): Promise<McpToolResult> {
    try {
      call.checkWanted();
      const tool = this.expect(name, call.agent.terms);
      const args = parseArguments(tool.inputSchema, given ?? {}, name);
      if (tool instanceof ModelTool) return await tool.handle(argumentsOf(call, args));
      const { open, viewId } = await targetOf(call, compiled(targetArguments).parse(args));
      call.used = open;
      const handler = this.sessions.get(open, viewId).container.get(McpDiagramToolHandlerRegistry).get(name)!;
      return await handler.handle(argumentsOf(call, { sessionId: viewId ?? '', ...args }));
    } catch (error) {
      if (error instanceof Refusal) return failure(error);
      this.logger.error(`The tool ${name} failed.`, error);
      return failure(
        new Refusal(
          'INTERNAL',
          `Archloom failed: ${String(error)}`,
          'This is a fault of the server. Read the model before you try again.',
        ),
      );
    }
  }

  private get tools(): ReadonlyMap<string, ToolDescription> {
    return (this.every ??= new Map(
      [...this.modelTools, ...DIAGRAM_TOOLS.map((Tool) => new Tool())].map((tool) => [tool.name, tool]),
    ));
  }

  private offered({ toolsets }: Terms): ToolDescription[] {
    return [...this.tools.values()].filter(({ toolset }) => toolsets.includes(toolset));
  }

  private expect(name: string, terms: Terms): ToolDescription {
    const tool = this.tools.get(name);
    if (tool && terms.toolsets.includes(tool.toolset)) return tool;
    const names = this.offered(terms).map((other) => other.name);
    const correction =
      tool?.toolset === 'edits' && names.includes('bulk-mutate')
        ? `Run it through bulk-mutate: {operations: [{tool: "${name}", params}]}.`
        : tool && terms.unmet?.toolsets.includes(tool.toolset)
          ? `Another Archloom has your model open, without the tool set "${tool.toolset}". Ask your user to start it with that.`
          : names.length > 0
            ? `Did you mean ${nearestNames(name, names)[0]}?`
            : 'No tool is offered to you.';
    throw new Refusal('NOT_FOUND', `There is no tool "${shorten(name, 60)}".`, correction);
  }
}
