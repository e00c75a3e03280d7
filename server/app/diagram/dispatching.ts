import {
  ClientAction,
  ClientActionForwarder,
  ClientActionKinds,
  Operation,
  type Action,
  type ActionDispatchScope,
} from '@eclipse-glsp/server';
import { inject, injectable } from 'inversify';
import { noteCall } from '../spare-time';

/**
 * A session's queue keeps in order what comes from outside: a client's actions and agents' operations. What the server says
 * in return passes it. GLSP's own scope tells the two apart by an async context, which slows every promise of the process,
 * and is one flag for all sessions.
 */
@injectable()
export class OutsideActionsScope implements ActionDispatchScope {
  enter<R>(callback: () => R): R {
    noteCall();
    return callback();
  }

  isReentrant(action: Action): boolean {
    return !ClientAction.is(action) && !Operation.is(action);
  }
}

/** Sends a client the actions that it declared. That it has no use for one of ours is no error. */
@injectable()
export class LenientForwarder extends ClientActionForwarder {
  constructor(@inject(ClientActionKinds) actionKinds: Set<string>) {
    super(actionKinds);
  }

  override handle(action: Action): boolean {
    return super.handle(action) || !ClientAction.is(action);
  }

  accepts(kind: string): boolean {
    return this.actionKinds.has(kind);
  }
}
