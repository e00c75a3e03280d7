import { limitExceeded, LIMITS } from '@archloom/core/model';
import { getRequestListener } from '@hono/node-server';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { ErrorCode } from '@modelcontextprotocol/sdk/types.js';
import type { IncomingMessage, ServerResponse } from 'node:http';
import getRawBody from 'raw-body';
import type { ArchloomMcpLauncher } from '../mcp/mcp-launcher';
import { beatUntilClosed } from './heartbeat';

export const MCP_ROUTE = '/mcp';
const SSE_ROUTE = '/sse';
const SSE_MESSAGES_ROUTE = '/sse/messages';

export function sendError(
  response: ServerResponse,
  status: number,
  message: string,
  code: number = ErrorCode.InvalidRequest,
): void {
  response
    .writeHead(status, { 'Content-Type': 'application/json' })
    .end(JSON.stringify({ jsonrpc: '2.0', id: null, error: { code, message } }));
}

/** Lets a page that has passed the Origin check read the answer. */
export function allowOrigin({ headers }: IncomingMessage, response: ServerResponse): void {
  if (!headers.origin) return;
  response.setHeader('Access-Control-Allow-Origin', headers.origin).setHeader('Vary', 'Origin');
  response.setHeader('Access-Control-Allow-Methods', 'GET, POST, DELETE');
  response.setHeader('Access-Control-Allow-Headers', headers['access-control-request-headers'] ?? '');
  response.setHeader('Access-Control-Expose-Headers', 'Mcp-Session-Id');
}

/** Undefined when the request has been answered with an error. */
async function readJson(request: IncomingMessage, response: ServerResponse): Promise<{ body: unknown } | undefined> {
  try {
    const bytes = await getRawBody(request, { length: request.headers['content-length'], limit: LIMITS.messageBytes });
    return { body: JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes)) };
  } catch (error) {
    request.resume();
    if ((error as { status?: number }).status !== 413)
      return void sendError(response, 400, 'The body is not JSON in UTF-8.', ErrorCode.ParseError);
    return void sendError(response, 413, limitExceeded('The request', LIMITS.messageBytes, 'bytes', '').message);
  }
}

/** MCP over streamable HTTP, and over the older SSE transport. */
export class McpRoutes {
  private readonly sseSessions = new Map<string, { transport: SSEServerTransport; stream: ServerResponse }>();

  constructor(
    private readonly launcher: ArchloomMcpLauncher,
    /** The path under which a proxy offers the server. */
    private readonly prefix: string,
  ) {}

  static handles(path: string): boolean {
    return [MCP_ROUTE, SSE_ROUTE, SSE_MESSAGES_ROUTE].includes(path);
  }

  async handle(url: URL, request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (url.pathname === SSE_ROUTE) return this.openSse(request, response);
    const json = request.method === 'POST' ? await readJson(request, response) : { body: undefined };
    if (!json) return;
    if (url.pathname === MCP_ROUTE)
      return getRequestListener((fetched) => this.launcher.handleParsed(fetched, json.body))(request, response);
    const session = this.sseSessions.get(url.searchParams.get('sessionId') ?? '');
    if (!session || !json.body) return sendError(response, 404, 'Session not found');
    if (session.stream.writableLength <= LIMITS.unsentBytes)
      return session.transport.handlePostMessage(request, response, json.body);
    session.stream.destroy();
    sendError(response, 429, limitExceeded('What the client has not read', LIMITS.unsentBytes, 'bytes', '').message);
  }

  private async openSse(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.method !== 'GET') return sendError(response, 405, `Use GET here, or POST to ${MCP_ROUTE}.`);
    if (this.sseSessions.size >= LIMITS.mcpSessions)
      return sendError(
        response,
        503,
        limitExceeded('The number of SSE sessions', LIMITS.mcpSessions, 'sessions', '').message,
      );
    const transport = new SSEServerTransport(this.prefix + SSE_MESSAGES_ROUTE, response);
    // Else nginx holds the events back.
    response.setHeader('X-Accel-Buffering', 'no');
    beatUntilClosed(response, () => response.writableEnded || response.write(':\n\n'));
    this.sseSessions.set(transport.sessionId, { transport, stream: response });
    response.on('close', () => this.sseSessions.delete(transport.sessionId));
    await this.launcher.connect(transport);
  }
}
