import { DIAGRAM_TYPE } from '@archloom/core/protocol';
import { ClientSessionManager, ModelState, type ClientSession } from '@eclipse-glsp/server';
import { inject, injectable } from 'inversify';
import { LRUCache } from 'lru-cache';
import type { OpenModel } from '../workspace/open-model';
import type { SessionState } from './session-state';

const MAX_SESSIONS = 64;

/** GLSP sessions with no client, opened when an agent needs one. They hold no work, so the longest unused can go. */
@injectable()
export class HeadlessSessions {
  @inject(ClientSessionManager) private readonly manager!: ClientSessionManager;

  private readonly sessions = new LRUCache<string, ClientSession>({
    max: MAX_SESSIONS,
    dispose: ({ id }) => void this.manager.disposeClientSession(id),
  });

  /** Without a view, the session is for the model as a whole. */
  get(open: OpenModel, viewId?: string): ClientSession {
    const clientSessionId = open.handle + (viewId ?? '');
    let session = this.sessions.get(clientSessionId);
    if (!session) {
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
