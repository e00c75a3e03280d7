import { Tunnel, type FromWorker, type ToWorker } from '@archloom/core/session';
import { download } from '@archloom/editor';
import type { McpRequestMessage, McpResponseMessage } from '@eclipse-glsp/server-mcp/browser';
import type { LocalFile } from './local-file';

/** The server of one opened file, in a Web Worker. */
export class WorkerServer {
  private readonly worker = new Worker('server.js', { type: 'module' });
  private readonly tunnel = new Tunnel((message) => this.post(message));
  readonly client = this.tunnel.client();

  /** Without a file, the model is a new one. Throws the reason why a file cannot be opened. */
  static async start(name: string, local?: LocalFile): Promise<WorkerServer> {
    const bytes = local && new Uint8Array(await local.file.arrayBuffer());
    const server = new WorkerServer(name, local);
    const failure = await new Promise<string | undefined>((resolve) => {
      server.worker.onerror = () => resolve('The server could not be loaded.');
      server.worker.onmessage = ({ data }: MessageEvent<FromWorker>) =>
        data.type === 'opened' ? resolve(data.failure) : server.receive(data);
      server.post({ type: 'open', name, bytes, pageUrl: location.href });
    });
    if (failure === undefined) return server;
    server.stop();
    throw new Error(failure);
  }

  private constructor(
    private readonly name: string,
    private readonly local?: LocalFile,
  ) {}

  /** Takes a request of MCP's streamable HTTP transport to the worker's bridge. */
  async fetch(request: Request): Promise<Response> {
    const { method, headers } = request;
    const body = method === 'POST' ? await request.text() : undefined;
    const message: McpRequestMessage = {
      type: 'mcp-request',
      id: '',
      // The bridge takes no other path, and the page may lie in any folder.
      url: new URL('/mcp', request.url).href,
      method,
      headers: Object.fromEntries(headers),
      body,
    };
    const { port1, port2 } = new MessageChannel();
    this.worker.postMessage(message, [port2]);
    const { data } = await new Promise<MessageEvent<McpResponseMessage>>((resolve) => (port1.onmessage = resolve));
    port1.close();
    return new Response(data.body, data);
  }

  stop(): void {
    this.worker.terminate();
  }

  private post(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  private receive(message: Exclude<FromWorker, { type: 'opened' }>): void {
    if (message.type === 'glsp') return this.tunnel.receive(message);
    const { id, path, bytes } = message;
    this.write(path, bytes).then(
      () => this.post({ type: 'written', id }),
      (error: Error) => this.post({ type: 'written', id, failure: error.message }),
    );
  }

  private async write(path: string, bytes: Uint8Array): Promise<void> {
    if (path === this.name && this.local) await this.local.write(bytes);
    else await download(path, bytes);
  }
}
