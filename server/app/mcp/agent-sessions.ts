import { LIMITS, shortId } from '@archloom/core/model';
import { LRUCache } from 'lru-cache';

/** Times are counts of calls to the process. */
export interface AgentSession {
  readonly id: string;
  readonly since: number;
  lastCall: number;
  /** Known only on stdio. Clients seldom end a session over HTTP. */
  isConnected: boolean;
  /** Over HTTP, whether the client holds an event stream open, as most do for as long as they run. */
  isListening?: boolean;
  hasEdited?: true;
}

/** Two windows of one client have one name. This tells such a neighbour from the same agent before it reconnected. */
export class AgentSessions {
  private readonly known = new LRUCache<string, AgentSession>({ max: 5 * LIMITS.mcpSessions });
  private clock = 0;

  /** A stdio client brings its id, which lasts while its servers change. */
  begin(stdioId?: string): AgentSession {
    const session = { id: stdioId ?? shortId(), since: this.clock, lastCall: 0, isConnected: !!stdioId };
    this.known.set(session.id, session);
    return session;
  }

  noteCall(session: AgentSession): void {
    session.lastCall = ++this.clock;
  }

  isConnected(id: string | undefined): boolean {
    return id !== undefined && !!this.known.get(id)?.isConnected;
  }

  /**
   * Whether `own` is the session `id`, or may be its heir: that one is gone, has done nothing since `own` began, and `own`
   * has begun no work of its own.
   */
  continues(own: AgentSession, id: string | undefined): boolean {
    if (id === own.id) return true;
    const other = id === undefined ? undefined : this.known.get(id);
    return !own.hasEdited && !(other && (other.isConnected || other.isListening || other.lastCall > own.since));
  }
}
