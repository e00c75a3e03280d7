import type { JSONRPCRequest, Result } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import type { UsedModel } from '../mcp/used-model';

export type Step = Pick<JSONRPCRequest, 'method' | 'params'>;

const callSchema = z.object({
  name: z.string(),
  arguments: z.looseObject({ action: z.string().optional(), requestKey: z.string().optional() }).default({}),
});
const replySchema = z.object({
  structuredContent: z.object({
    error: z.object({ code: z.string() }).optional(),
    result: z.looseObject({ batchId: z.string().optional() }).optional(),
  }),
});

const toolListSchema = z.object({
  tools: z.array(z.object({ name: z.string(), annotations: z.object({ readOnlyHint: z.boolean() }) })),
});

export const callOf = ({ method, params }: Step): z.output<typeof callSchema> | undefined =>
  method === 'tools/call' ? callSchema.safeParse(params).data : undefined;

export const replyOf = (result: Result): z.output<typeof replySchema>['structuredContent'] | undefined =>
  replySchema.safeParse(result).data?.structuredContent;

const call = (name: string, args: object): Step => ({ method: 'tools/call', params: { name, arguments: args } });

interface ModelInUse {
  /** Undefined until the present server has named it. */
  handle?: string;
  home: string;
  batchId?: string;
}

/** What a new server must be told of a session: its start, its filter, its models and its open batch on each. */
export class SessionMemory {
  private start?: Step;
  private filter?: Step;
  private readonly models: ModelInUse[] = [];
  /** As the server listed them to this client. */
  private readingTools = new Set<string>();

  /** Whether sending the request again cannot apply anything twice. */
  mayRepeat(request: Step): boolean {
    const call = callOf(request);
    if (!call) return request.method !== 'tools/call';
    return call.arguments.requestKey !== undefined || this.readingTools.has(call.name);
  }

  /** For a request that succeeded. */
  note(request: Step, result: Result, used: UsedModel | undefined): void {
    if (request.method === 'initialize') this.start = request;
    if (request.method === 'tools/list') {
      const { tools } = toolListSchema.parse(result);
      this.readingTools = new Set(tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name));
    }
    const name = request.method === 'tools/call' && request.params?.name;
    // A call changes part of the filter, and its reply holds the whole.
    if (name === 'set-session-filter') this.filter = call(name, replyOf(result)?.result ?? {});
    const model = used && this.noteModel(used);
    if (!model || name !== 'batch') return;
    const { action, batchId = model.batchId } = callOf(request)?.arguments ?? {};
    if (action === 'begin' || action === 'resume') model.batchId = replyOf(result)?.result?.batchId;
    else if (action !== 'status' && batchId === model.batchId) model.batchId = undefined;
  }

  /** For a new server. */
  steps(): Step[] {
    for (const model of this.models) model.handle = undefined;
    const models = this.models.map(({ home: model, batchId }) =>
      batchId ? call('batch', { action: 'resume', batchId, model }) : call('get-model-info', { model }),
    );
    return [this.start ?? [], this.filter ?? [], models].flat();
  }

  /** For a step that failed. Returns the id of the batch that it was to rejoin, if any. */
  giveUp(step: Step): string | undefined {
    const { model: home } = callOf(step)?.arguments ?? {};
    const at = this.models.findIndex((model) => model.home === home);
    return at < 0 ? undefined : this.models.splice(at, 1)[0]!.batchId;
  }

  private noteModel({ handle, file, home }: UsedModel): ModelInUse {
    let model = this.models.find((other) =>
      other.handle ? other.handle === handle : [file, home].includes(other.home),
    );
    if (!model) this.models.push((model = { home }));
    return Object.assign(model, { handle, home });
  }
}
