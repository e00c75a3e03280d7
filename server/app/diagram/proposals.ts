import { PROPOSED, type ProposedAction } from '@archloom/core/protocol';
import {
  ClientActionForwarder,
  ClientId,
  ClientSessionManager,
  Emitter,
  type ClientSessionInitializer,
} from '@eclipse-glsp/server';
import { inject, injectable } from 'inversify';
import type { OpenModel } from '../workspace/open-model';
import { Workspace } from '../workspace/workspace';
import type { LenientForwarder } from './dispatching';
import { placeOf } from './model-place';

/** Announces each change that begins to wait for a person, in whichever model of the process. */
export class Proposals {
  private readonly proposed = new Emitter<{ open: OpenModel; isFirst: boolean }>();
  readonly onProposed = this.proposed.event;

  follow(open: OpenModel): void {
    let waiting = 0;
    const count = (): void => {
      const { size } = open.editing.pending;
      if (size > waiting) this.proposed.fire({ open, isFirst: waiting === 0 });
      waiting = size;
    };
    open.document.subscribe(count);
    count();
  }
}

/** Passes them on to a session that takes them, starting with those that wait already. */
@injectable()
export class ProposalFeed implements ClientSessionInitializer {
  @inject(ClientId) private readonly clientId!: string;
  @inject(ClientActionForwarder) private readonly client!: LenientForwarder;
  @inject(ClientSessionManager) private readonly sessions!: ClientSessionManager;
  @inject(Workspace) private readonly workspace!: Workspace;
  @inject(Proposals) private readonly proposals!: Proposals;

  initialize(): void {
    if (!this.client.accepts(PROPOSED)) return;
    for (const open of this.workspace.models) if (open.editing.pending.size > 0) this.send(open, true);
    const listener = this.proposals.onProposed(({ open, isFirst }) => this.send(open, isFirst));
    this.sessions.addListener({ sessionDisposed: () => listener.dispose() }, this.clientId);
  }

  private send(open: OpenModel, isFirst: boolean): void {
    const action: ProposedAction = { kind: PROPOSED, ...placeOf(this.workspace, open), isFirst };
    this.client.handle(action);
  }
}
