import { CreateModel, FindOwner } from '@archloom/core/protocol';
import { createClient, GlspSession, trusting } from '@archloom/core/session';
import { GLSPClient } from '@eclipse-glsp/protocol';
import { realpath, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import WebSocket from 'ws';
import { startServer, type ServerProcess } from './server-process';
import { openConnection } from './socket';

interface Running extends ServerProcess {
  readonly session: GlspSession;
}

/** The servers of one IDE, one a folder. Each starts when it is first needed, and again if it has ended. */
export class Servers {
  private readonly running = new Map<string, Promise<Running>>();
  /** The empty files that have been filled. */
  private readonly filled = new Set<string>();
  private readonly certificates = new Map<string, string | undefined>();
  private stopped = false;

  constructor(
    /** The script of the `archloom` command. */
    private readonly command: string,
    private readonly log: (line: string) => void,
    /** More arguments for `archloom glsp`. */
    private readonly options: readonly string[] = [],
  ) {}

  /** The GLSP address of a folder's server or, if another process owns the file, of that process. */
  async locate(folder: string, file?: string): Promise<string> {
    const root = await realpath(folder);
    if (file === undefined) return (await this.at(root)).glspUrl;
    const real = await realpath(file).catch(() => file);
    const { glspUrl, session } = await this.at(real.startsWith(path.join(root, path.sep)) ? root : path.dirname(real));
    const owner = await session.ask(FindOwner, { path: real });
    if (owner.glspUrl) this.certificates.set(owner.glspUrl, owner.certificate);
    else await this.fillIfEmpty(real, session);
    return owner.glspUrl ?? glspUrl;
  }

  /** To an address that `locate` gave. */
  socketTo(address: string): WebSocket {
    return new WebSocket(address, trusting(this.certificates.get(address)));
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.allSettled([...this.running.values()].map(async (server) => (await server).stop()));
  }

  /** "New File" in an IDE makes an empty file, and the person means a new model. */
  private async fillIfEmpty(file: string, session: GlspSession): Promise<void> {
    const found = await stat(file).catch(() => undefined);
    const version = `${file} ${found?.ctimeMs}`;
    if (found?.size !== 0 || this.filled.has(version)) return;
    this.filled.add(version);
    await rm(file);
    await session.ask(CreateModel, { path: file }).catch(async (error: unknown) => {
      await writeFile(file, '', { flag: 'a' });
      throw error;
    });
  }

  private at(root: string): Promise<Running> {
    if (this.stopped) throw new Error('The IDE is closing.');
    const known = this.running.get(root);
    if (known) return known;
    const server = this.start(root);
    const forget = (): boolean => this.running.delete(root);
    void server.then(({ session }) => session.closed).then(forget, forget);
    this.running.set(root, server);
    return server;
  }

  private async start(root: string): Promise<Running> {
    const server = await startServer(this.command, ['glsp', root, ...this.options], this.log);
    this.certificates.set(server.glspUrl, server.certificate);
    const client = createClient(await openConnection(this.socketTo(server.glspUrl)));
    await client.start();
    await client.initializeServer({ applicationId: 'archloom', protocolVersion: GLSPClient.protocolVersion });
    const session = await GlspSession.open(client);
    void session.closed.then(() => server.stop());
    return { ...server, session };
  }
}
