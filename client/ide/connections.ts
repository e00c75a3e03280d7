import { ClientState, type GLSPClient } from '@eclipse-glsp/protocol';
import { Reviews, type ReviewServices } from './reviews';

/** How an IDE reaches servers. An address is whatever tells one server from another. */
export interface ServerAccess {
  /** The server that owns the file or, with no file, the IDE's own server for the folder. */
  locate(folder: string, file?: string): Promise<string>;
  /** An initialized client. With a name, it has asked for MCP. */
  connect(address: string, mcpName?: string): Promise<GLSPClient>;
  /** Gives the IDE the MCP endpoint that a client was told of, in place of any of the same name. */
  register(client: GLSPClient): void | Promise<void>;
  log(error: unknown): void;
}

/**
 * The connections of one IDE window. Its agents get one MCP endpoint a folder: that of the server which owns the model
 * opened last there. So they edit what the person sees, also when another window or process had the file first.
 */
export class Connections {
  readonly reviews: Reviews;
  private readonly followed = new Set<string>();
  private readonly folders: string[] = [];
  private readonly endpoints = new Map<string, { address: string; client: GLSPClient }>();
  private queue = Promise.resolve();

  constructor(
    private readonly access: ServerAccess,
    ide: ReviewServices,
  ) {
    this.reviews = new Reviews(ide, (error) => access.log(error));
  }

  /** Lets agents use a folder before any of its models is open. */
  offer(folder: string): void {
    this.inTurn(async () => {
      if (!this.endpoints.has(folder)) await this.register(folder, await this.access.locate(folder));
    });
  }

  async toModel(folder: string, file: string): Promise<GLSPClient> {
    const address = await this.access.locate(folder, file);
    this.inTurn(() => this.register(folder, address));
    return this.access.connect(address);
  }

  private inTurn(work: () => Promise<void>): void {
    this.queue = this.queue.then(work).catch((error: unknown) => this.access.log(error));
  }

  private async register(folder: string, address: string): Promise<void> {
    this.followProposals(address);
    const previous = this.endpoints.get(folder);
    if (previous?.address === address) return;
    const client = await this.access.connect(address, this.nameOf(folder));
    this.endpoints.set(folder, { address, client });
    await previous?.client.stop();
    client.onCurrentStateChanged((state) => {
      if (state === ClientState.Running || this.endpoints.get(folder)?.client !== client) return;
      this.endpoints.delete(folder);
      this.offer(folder);
    });
    await this.access.register(client);
  }

  /** For as long as the server runs, since it keeps its models and agents when the folder's endpoint moves on. */
  private followProposals(address: string): void {
    if (this.followed.has(address)) return;
    this.followed.add(address);
    void this.access
      .connect(address)
      .then((client) => this.reviews.follow(client))
      .catch((error: unknown) => this.access.log(error))
      .finally(() => this.followed.delete(address));
  }

  private nameOf(folder: string): string {
    if (!this.folders.includes(folder)) this.folders.push(folder);
    const number = this.folders.indexOf(folder) + 1;
    return number > 1 ? `archloom-${number}` : 'archloom';
  }
}
