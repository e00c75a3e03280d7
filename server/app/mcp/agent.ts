import { Refusal, shorten } from '@archloom/core/model';
import type { Author } from '@archloom/core/protocol';
import type { GLSPMcpServer } from '@eclipse-glsp/server-mcp';
import type { Batch } from '../workspace/batch';
import type { OpenModel } from '../workspace/open-model';
import type { AgentSession } from './agent-sessions';
import { CallOrder } from './call-order';
import type { Terms } from './terms';

export interface SessionFilter {
  readonly type?: string;
  readonly layer?: string;
  readonly fields?: string;
  readonly exclude?: readonly string[];
}

/** The little that belongs to one MCP session. Batches, pending changes and request keys belong to the model. */
export class Agent {
  filter: SessionFilter = {};
  readonly order = new CallOrder();
  private readonly joined = new Map<OpenModel, Batch>();

  constructor(
    private readonly clientName: () => string | undefined,
    readonly terms: Terms,
    readonly session: AgentSession,
    /** It speaks through a switchboard. */
    readonly relayed = false,
  ) {}

  get author(): Author {
    return { role: 'agent', name: shorten(this.clientName() ?? 'agent', 60), session: this.session.id };
  }

  /** The open batch that this session's calls on the model go to. */
  batchOn(open: OpenModel): Batch | undefined {
    const batch = this.joined.get(open);
    return batch && open.editing.batches.get(batch.id);
  }

  join(open: OpenModel, batch: Batch): void {
    this.joined.set(open, batch);
    batch.session = this.session.id;
  }

  leave(open: OpenModel, batch: Batch): void {
    if (this.joined.get(open) === batch) this.joined.delete(open);
  }

  /** Refuses once if another session has ended this one's batch, since a write that was meant for it would be applied. */
  checkBatch(open: OpenModel): void {
    const batch = this.joined.get(open);
    if (!batch || this.batchOn(open)) return;
    this.joined.delete(open);
    throw new Refusal(
      'CONFLICT',
      `Another session has ended your batch ${batch.id}. This call was not run.`,
      'Read the model, and begin a new batch if you have more to do.',
    );
  }
}

/** Lets a GLSP resource handler, which is given only its session's server, read as that session's agent. */
export const agentsByServer = new WeakMap<GLSPMcpServer, Agent>();
