import { Refusal, type Model } from '@archloom/core/model';
import type { Author, OperationData } from '@archloom/core/protocol';
import type { McpRequestExtra } from '@eclipse-glsp/server-mcp';
import { dispatchEdit } from '../diagram/edit-action-handler';
import type { Editors } from '../diagram/editors';
import type { Endpoints } from '../diagram/endpoints';
import type { HeadlessSessions } from '../diagram/headless-sessions';
import { watchPolicy, watchPolicyFrom } from '../policy/watch-policy';
import type { EditOptions, Proposer, Receipt } from '../workspace/editing';
import type { ModelFolder } from '../workspace/model-folder';
import type { OpenModel } from '../workspace/open-model';
import type { Workspace } from '../workspace/workspace';
import type { Agent } from './agent';
import type { AgentSessions } from './agent-sessions';

export interface CallServices {
  readonly workspace: Workspace;
  readonly editors: Editors;
  readonly endpoints: Endpoints;
  readonly sessions: HeadlessSessions;
  readonly agents: AgentSessions;
}

export type WriteOptions = Pick<EditOptions, 'intent' | 'dryRun' | 'continueOnError' | 'requestKey' | 'asSent'>;

/** One call of a tool by one agent: its only way to read and to change a model. */
export class ToolCall {
  /** The model that the call worked on. */
  used?: OpenModel;

  constructor(
    readonly agent: Agent,
    readonly services: CallServices,
    private readonly request: McpRequestExtra,
  ) {}

  /** All that this agent may reach. `services.workspace` is the whole, which a forwarded agent may not see. */
  get workspace(): ModelFolder {
    return this.agent.terms.workspace;
  }

  /** This agent, with the gate and the policy that its changes to the model are held to now. */
  async proposerOn(open: OpenModel): Promise<Proposer> {
    const own = await watchPolicy(this.services.workspace, open);
    const { widerRoot } = this.agent.terms;
    const { judge } = widerRoot && !own.judge ? await watchPolicyFrom(widerRoot, open) : own;
    this.checkWanted();
    return { author: this.agent.author, approval: this.workspace.approval, judge };
  }

  /** Whether the author is this agent, now or before it reconnected. */
  isOwn({ role, name, session }: Author): boolean {
    const { agent } = this;
    return role === 'agent' && name === agent.author.name && this.services.agents.continues(agent.session, session);
  }

  /** A model as this agent names it. */
  pathOf(open: OpenModel): string {
    return this.workspace.relative(open.file);
  }

  get signal(): AbortSignal {
    return this.request.signal;
  }

  /** The named model, or the only one. */
  async open(path: string | undefined): Promise<OpenModel> {
    const open = (this.used = await this.workspace.choose(path));
    return open.editing.pending.catchUp()?.then(() => open) ?? open;
  }

  /** The model with pending changes and this agent's batch. Use it at once: any later edit outdates it. */
  read(open: OpenModel): Model {
    return open.editing.modelFor({ author: this.agent.author, batch: this.agent.batchOn(open) });
  }

  /** Dispatches operations, as one step, in the headless GLSP session of a view or of the whole model. */
  async edit(
    open: OpenModel,
    viewId: string | undefined,
    operations: readonly OperationData[],
    options: WriteOptions = {},
  ): Promise<Receipt> {
    const { intent, dryRun, continueOnError, requestKey, asSent } = options;
    const { author, approval, judge } = await this.proposerOn(open);
    this.agent.checkBatch(open);
    const receipt = await dispatchEdit(this.services.sessions.get(open, viewId).actionDispatcher, operations, {
      intent,
      dryRun,
      continueOnError,
      requestKey,
      asSent,
      author,
      approval,
      judge,
      batch: this.agent.batchOn(open),
      signal: this.signal,
      onProgress: (done, total) => this.reportProgress(done, total),
    });
    if (receipt.changeId && !receipt.replayed) this.agent.session.hasEdited = true;
    return receipt;
  }

  /** Also the point at which a long call notices that it was cancelled. */
  async reportProgress(progress: number, total: number): Promise<void> {
    const progressToken = this.request._meta?.progressToken;
    if (progressToken !== undefined && !this.signal.aborted) {
      this.agent.order.noteProgress();
      await this.request
        .sendNotification({ method: 'notifications/progress', params: { progressToken, progress, total } })
        .catch(() => undefined);
    }
    this.checkWanted();
  }

  checkWanted(): void {
    if (this.signal.aborted) throw new Refusal('CANCELLED', 'The call was cancelled.', 'Nothing was changed.');
  }
}

/** Lets a GLSP tool handler, which is given only its arguments, find its call. */
export const callsByArguments = new WeakMap<object, ToolCall>();
