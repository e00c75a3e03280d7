import { Refusal } from '@archloom/core/model';
import { ModelState, type MaybePromise } from '@eclipse-glsp/server';
import {
  AbstractMcpToolHandler,
  BaseMcpDiagramToolHandler,
  type McpDiagramScopedInput,
  type McpToolResult,
} from '@eclipse-glsp/server-mcp';
import { inject, injectable } from 'inversify';
import { z } from 'zod';
import type { SessionState } from '../diagram/session-state';
import type { OpenModel } from '../workspace/open-model';
import type { Toolset } from './mcp-options';
import { callsByArguments, type ToolCall } from './tool-call';

/** How a tool acts, from which its annotations follow. `shows` changes only what a person's editor displays. */
export type Effect = 'reads' | 'shows' | 'adds' | 'alters';

export interface ToolDescription {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: z.ZodObject;
  readonly toolset: Toolset;
  readonly effect: Effect;
}

/** Arguments that many tools take. The persona explains them once, which keeps the tool list small. */
export const model = z.string().optional();
export const sessionId = z.string().describe("A view's id");
export const intent = z.string().max(1000).optional().describe('Why, for the person who reviews it');
export const requestKey = z.string().max(200).optional().describe('Makes a resend apply once');

/** A tool on a model or the workspace, bound in the launcher-level module. It refuses by throwing a `Refusal`. */
@injectable()
export abstract class ModelTool<S extends z.ZodObject = z.ZodObject>
  extends AbstractMcpToolHandler<z.output<S>>
  implements ToolDescription
{
  abstract override readonly inputSchema: S;
  readonly toolset: Toolset = 'model';
  readonly effect: Effect = 'reads';

  protected abstract run(args: z.output<S>, call: ToolCall): MaybePromise<McpToolResult>;

  handle(args: z.output<S>): Promise<McpToolResult> {
    return Promise.resolve(this.createResult(args));
  }

  protected createResult(args: z.output<S>): MaybePromise<McpToolResult> {
    return this.run(args, callsByArguments.get(args)!);
  }
}

/** A tool of the per-diagram module. It runs in the headless session that its `sessionId` and `model` arguments name. */
@injectable()
export abstract class DiagramTool<S extends z.ZodObject = z.ZodObject>
  extends BaseMcpDiagramToolHandler<z.output<S> & McpDiagramScopedInput>
  implements ToolDescription
{
  @inject(ModelState) private readonly state!: SessionState;

  abstract override readonly inputSchema: S;
  readonly toolset: Toolset = 'diagram';
  readonly effect: Effect = 'reads';

  protected abstract run(args: z.output<S>, call: ToolCall): MaybePromise<McpToolResult>;

  handle(args: z.output<S>): Promise<McpToolResult> {
    return Promise.resolve(this.createResult(args));
  }

  protected createResult(args: z.output<S>): MaybePromise<McpToolResult> {
    return this.run(args, callsByArguments.get(args)!);
  }

  protected get open(): OpenModel {
    return this.state.open;
  }

  /** Undefined in the session for the whole model. */
  protected get optionalViewId(): string | undefined {
    return this.state.viewId;
  }

  protected get viewId(): string {
    if (this.state.viewId !== undefined) return this.state.viewId;
    throw new Refusal('INVALID_ARGUMENT', `${this.name} needs a view.`, "Pass a view's id as sessionId.");
  }
}
