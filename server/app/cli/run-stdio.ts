import { shortId } from '@archloom/core/model';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { setTimeout } from 'node:timers/promises';
import type { ArchloomServer } from '../http/archloom-server';
import type { UsedModel } from '../mcp/used-model';
import { OPENING_MILLISECONDS, OwnedElsewhere } from '../workspace/disk/file-lock';
import { noteOf, runningServers, type ServerNote } from '../workspace/disk/running-servers';
import type { Home } from '../workspace/guest-folder';
import { visitAsGuest } from './guests';
import { runUntilStopped } from './lifetime';
import { LineTransport } from './line-transport';
import type { ServerOptions } from './server-options';
import { homeOf, startServer, stopServer } from './start-server';
import { Switchboard, type Lines } from './switchboard';
import { reportFailure, tell } from './terminal';

const LAST_CALLS_MILLISECONDS = 30_000;

/** Leads a client to the process that owns its model, and makes this process the owner when there is none. */
class OwnerLines implements Lines {
  server?: ArchloomServer;
  readonly stop = runUntilStopped(() => this.server);
  private readonly sessionId = shortId();
  /** Of the model that the client was started on, in the present server. */
  private ownHandle?: string;

  constructor(
    private home: Home,
    private readonly options: ServerOptions,
  ) {}

  async connect(): Promise<Transport> {
    const { root, model } = this.home;
    this.ownHandle = undefined;
    const neighbours = model || this.options.readOnly ? [] : await runningServers();
    const shared = await this.visit(neighbours.find((other) => other.root === root && other.guestSecret));
    if (shared) return shared;
    for (const deadline = Date.now() + OPENING_MILLISECONDS; ; await setTimeout(50)) {
      try {
        return await this.serve();
      } catch (error) {
        if (!(error instanceof OwnedElsewhere) || Date.now() > deadline) throw error;
        const transport = await this.visit(noteOf(error.processId));
        if (transport) return transport;
      }
    }
  }

  /** A server that has opened a model of its own stays, and its agent is told who has the other. */
  async followOwner(): Promise<boolean> {
    const { server } = this;
    const model = server?.workspace.models.length === 0 && server.workspace.lastLockedOut;
    if (!model) return false;
    this.home = { ...this.home, model };
    this.server = undefined;
    await stopServer(server);
    return true;
  }

  /** A model lives on where it is moved to or, if of another format, in the Archi file that it was saved as. */
  noteModel({ handle, file, home }: UsedModel): void {
    if (this.home.model === file || this.home.model === home) this.ownHandle ??= handle;
    if (handle === this.ownHandle && this.home.model !== home) this.home = { ...this.home, model: home };
  }

  fail(error: unknown): void {
    reportFailure(error);
    this.stop();
  }

  private async visit(owner: ServerNote | undefined): Promise<Transport | undefined> {
    const transport = owner && (await visitAsGuest(owner, this.sessionId, { home: this.home, options: this.options }));
    if (transport)
      tell(
        `Another Archloom has this open, so calls go there, under the stricter of its settings and these.\nEditor: ${owner.url}/`,
      );
    return transport;
  }

  private async serve(): Promise<Transport> {
    const server = (this.server = await startServer(this.home, this.options));
    await server.startMcp();
    const [near, far] = InMemoryTransport.createLinkedPair();
    await (await server.mcpLauncher()).relay(far, this.sessionId);
    tell(`Editor: ${server.url}/`);
    return near;
  }
}

export async function serveStdio(target: string, options: ServerOptions): Promise<void> {
  const lines = new OwnerLines(await homeOf(target), options);
  const client = new LineTransport(process.stdin, process.stdout, () => void finish());
  const switchboard = new Switchboard(client, lines);
  /** A script may close its end as soon as it has sent its last request. An exit drops what a pipe has not yet taken. */
  async function finish(): Promise<void> {
    const isBusy = (): boolean => switchboard.busy || process.stdout.writableLength > 0;
    for (const deadline = Date.now() + LAST_CALLS_MILLISECONDS; isBusy() && Date.now() < deadline;)
      await setTimeout(10);
    lines.stop();
  }
  await switchboard.start();
}
