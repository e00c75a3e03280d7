import { DIAGRAM_TYPE } from '@archloom/core/protocol';
import { ClientSessionManager, ModelState, type ClientSession } from '@eclipse-glsp/server';
import { inject, injectable } from 'inversify';
import { LRUCache } from 'lru-cache';
import type { OpenModel } from '../workspace/open-model';
import type { SessionState } from './session-state';

const MAX_SESSIONS = 64;
const IDLE_MILLISECONDS = 10 * 60_000;

/** GLSP sessions with no client, opened when an agent needs one and dropped when idle. They hold no work of their own. */
@injectable()
export class HeadlessSessions {
  @inject(ClientSessionManager) private readonly manager!: ClientSessionManager;

  private readonly sessions = new LRUCache<string, ClientSession>({
    max: MAX_SESSIONS,
    ttl: IDLE_MILLISECONDS,
    // So that no call sets a timer. Idle sessions go when another is opened.
    ttlResolution: 0,
    updateAgeOnGet: true,
    dispose: ({ id }) => void this.manager.disposeClientSession(id),
  });

  /** Without a view, the session is for the model as a whole. */
  get(open: OpenModel, viewId?: string): ClientSession {
    const clientSessionId = `${open.file}#${viewId ?? ''}`;
    let session = this.sessions.get(clientSessionId);
    if (!session) {
      this.sessions.purgeStale();
      session = this.manager.getOrCreateClientSession({
        clientSessionId,
        diagramType: DIAGRAM_TYPE,
        clientActionKinds: [],
      });
      session.container.get<SessionState>(ModelState).show(open, viewId);
      this.sessions.set(clientSessionId, session);
    }
    return session;
  }
}
