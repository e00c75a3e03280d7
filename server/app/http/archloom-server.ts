import { messageOf } from '@archloom/core/basics';
import { Refusal } from '@archloom/core/model';
import type { McpServerResult } from '@eclipse-glsp/server';
import { once } from 'node:events';
import http, { type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { Questions } from '../analysis/service/questions';
import type { Endpoints } from '../diagram/endpoints';
import { createProcessContainer } from '../diagram/process-container';
import { startMcpEndpoint } from '../mcp/mcp-endpoint';
import type { ArchloomMcpLauncher } from '../mcp/mcp-launcher';
import type { McpOptions } from '../mcp/mcp-options';
import type { Workspace } from '../workspace/workspace';
import { serveEditor } from './editor-files';
import { GlspSockets } from './glsp-sockets';
import { isAgent, isEditor, isLoopback, placeFault, urlHost, type Access } from './guards';
import { allowOrigin, MCP_ROUTE, McpRoutes, sendError } from './mcp-routes';

const LOOPBACK = '127.0.0.1';
const GLSP_ROUTE = '/glsp';

interface SocketRefusal {
  readonly status: number;
  readonly reason: string;
}

const NO_KEY: SocketRefusal = { status: 401, reason: 'The editor needs its key: run "archloom address".' };
const NO_UPGRADE: SocketRefusal = {
  status: 426,
  reason:
    'The server answers, but no WebSocket reaches it. A proxy in front of it must pass on the Upgrade and Connection headers.',
};

const portOf = (server: Server): number => (server.address() as AddressInfo).port;
const urlOf = ({ url = '/' }: IncomingMessage): URL => URL.parse(url, 'http://host') ?? new URL('http://host/-');

/** One port for the editor, GLSP and MCP, all on one workspace. */
export class ArchloomServer implements Endpoints {
  /** As other people's agents reach it. */
  mcpUrl: string | undefined;
  private directMcpUrl?: string;
  private readonly listeners: Server[] = [];
  private readonly container;
  private readonly sockets: GlspSockets;
  private launcher?: Promise<ArchloomMcpLauncher>;
  private routes?: Promise<McpRoutes>;

  constructor(
    readonly workspace: Workspace,
    private readonly mcpOptions: McpOptions = {},
    private readonly access: Access = {},
  ) {
    this.container = createProcessContainer(workspace, this, mcpOptions);
    this.sockets = new GlspSockets(this.container);
  }

  get port(): number {
    return portOf(this.listeners[0]!);
  }

  /** As people reach it. */
  get url(): string {
    const { publicUrl } = this.access;
    return publicUrl ? publicUrl.origin + this.prefix : this.urlAt(this.port);
  }

  get needsToken(): boolean {
    return this.access.secrets !== undefined;
  }

  get certificate(): string | undefined {
    return this.access.tls?.cert;
  }

  /** For programs of the same user on this machine. It holds the editor's credential. */
  get glspUrl(): string {
    const { tls, secrets } = this.access;
    const query = secrets ? `?key=${encodeURIComponent(secrets.editorKey)}` : '';
    return `${tls ? 'wss' : 'ws'}://${this.localHost}:${this.port}${GLSP_ROUTE}${query}`;
  }

  viewUrl(model: string, view?: string): string {
    return `${this.url}/?${new URLSearchParams({ model, ...(view && { view }) }).toString()}`;
  }

  reviewUrl(model: string): string {
    return `${this.viewUrl(model)}&panel=pending`;
  }

  async listen(port: number): Promise<number> {
    const { host = LOOPBACK, tls } = this.access;
    const listener = tls ? (await import('node:https')).createServer(tls) : http.createServer();
    // Longer than clients and proxies keep a connection, so that none is closed just as a request goes out on it.
    listener.keepAliveTimeout = 75_000;
    listener.on('request', (request, response) => void this.route(request, response));
    listener.on('upgrade', (request, stream, head) => this.upgrade(request, stream, head));
    try {
      await once(listener.listen(port, host), 'listening');
    } catch (error) {
      const reason = (error as NodeJS.ErrnoException).code === 'EADDRINUSE' ? 'it is in use' : messageOf(error);
      throw new Refusal(
        'INVALID_ARGUMENT',
        `Cannot listen on port ${port}: ${reason}.`,
        'Choose another with --port; 0 picks a free one.',
      );
    }
    this.listeners.push(listener);
    return portOf(listener);
  }

  /** The first caller may pin a port. Later ones are told of the endpoint that is up. */
  async startMcp({ name = 'archloom', port }: { name?: string; port?: number } = {}): Promise<McpServerResult> {
    this.routes ??= (async () => {
      this.directMcpUrl = this.urlAt(port && port !== this.port ? await this.listen(port) : this.port) + MCP_ROUTE;
      this.mcpUrl = this.access.publicUrl ? this.url + MCP_ROUTE : this.directMcpUrl;
      return new McpRoutes(await this.mcpLauncher(), this.prefix);
    })();
    await this.routes.catch((error: unknown) => {
      this.routes = undefined;
      throw error;
    });
    const { secrets } = this.access;
    return { name, url: this.directMcpUrl!, ...(secrets && { headers: { Authorization: `Bearer ${secrets.token}` } }) };
  }

  /** Serves transports other than HTTP, whether or not that is on. */
  mcpLauncher(): Promise<ArchloomMcpLauncher> {
    return (this.launcher ??= startMcpEndpoint(this.container, this.mcpOptions));
  }

  /** Takes no new connections, lets saves end, gives up the files, and then ends the connections. */
  async close(): Promise<void> {
    for (const listener of this.listeners) listener.close();
    await this.workspace.close();
    (await this.launcher)?.dispose();
    this.container.get(Questions).close();
    this.sockets.close();
    for (const listener of this.listeners) listener.closeAllConnections();
  }

  private get prefix(): string {
    return this.access.publicUrl?.pathname.replace(/\/+$/, '') ?? '';
  }

  /** A proxy may pass the prefix on, or take it off. */
  private withoutPrefix(request: IncomingMessage): URL {
    if (request.url?.startsWith(`${this.prefix}/`)) request.url = request.url.slice(this.prefix.length);
    return urlOf(request);
  }

  private get listensEverywhere(): boolean {
    return this.access.host === '0.0.0.0' || this.access.host === '::';
  }

  private get localHost(): string {
    return this.listensEverywhere ? LOOPBACK : urlHost(this.access.host ?? LOOPBACK);
  }

  private urlAt(port: number): string {
    const { tls, allowedHosts, host: bound = LOOPBACK } = this.access;
    const host = (!isLoopback(bound) && allowedHosts?.[0]) || this.localHost;
    return `${tls ? 'https' : 'http'}://${/:\d+$/.test(host) ? host : `${host}:${port}`}`;
  }

  private async route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      const [fault, url] = [placeFault(request, this.access), this.withoutPrefix(request)];
      if (fault) return sendError(response, 403, fault);
      if (url.pathname === GLSP_ROUTE) return this.explainSocket(request, url, response);
      if (!McpRoutes.handles(url.pathname)) return serveEditor(request, response);
      allowOrigin(request, response);
      if (request.method === 'OPTIONS') response.writeHead(204).end();
      else if (!isAgent(request, this.access))
        sendError(response.setHeader('WWW-Authenticate', 'Bearer'), 401, 'Send "Authorization: Bearer" and the token.');
      else if (this.routes) await (await this.routes).handle(url, request, response);
      else sendError(response, 404, 'MCP is off until a GLSP client asks for it.');
    } catch (error) {
      console.error(error);
      response.destroy();
    }
  }

  private upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    stream.on('error', () => stream.destroy());
    const refuse = (status: number, reason = ''): void => {
      const head = `HTTP/1.1 ${status} ${http.STATUS_CODES[status]}\r\nConnection: close`;
      stream.end(`${head}\r\nContent-Length: ${Buffer.byteLength(reason)}\r\n\r\n${reason}`, () => stream.destroy());
    };
    const [fault, url] = [placeFault(request, this.access), this.withoutPrefix(request)];
    const refusal = this.socketRefusal(request, url);
    if (fault) refuse(403, fault);
    else if (url.pathname !== GLSP_ROUTE) refuse(404);
    else if (refusal) refuse(refusal.status, refusal.reason);
    else this.sockets.upgrade(request, stream, head);
  }

  private socketRefusal(request: IncomingMessage, url: URL): SocketRefusal | undefined {
    if (!isEditor(request, url, this.access)) return NO_KEY;
    const full = this.sockets.limitReached();
    return full && { status: 503, reason: `${full.message} ${full.correction}` };
  }

  /** A browser does not tell a page why its socket failed, so the page posts to the same address for the reason. */
  private explainSocket(request: IncomingMessage, url: URL, response: ServerResponse): void {
    const refusal = this.socketRefusal(request, url) ?? NO_UPGRADE;
    const headers = { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' };
    response.writeHead(request.method === 'POST' ? 200 : refusal.status, headers).end(JSON.stringify(refusal));
  }
}
