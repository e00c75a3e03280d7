import { LIMITS } from '@archloom/core/model';
import { compiled } from '@archloom/core/protocol';
import type { FullMcpServerConfiguration, GLSPMcpServer, TransportEndpoint } from '@eclipse-glsp/server-mcp';
import { NodeMcpServerLauncher } from '@eclipse-glsp/server-mcp/node';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { ErrorCode, isInitializeRequest, ListToolsRequestSchema, McpError } from '@modelcontextprotocol/sdk/types.js';
import { inject, injectable } from 'inversify';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { VERSION } from '../installation';
import { Agent, agentsByServer } from './agent';
import { repeatEarlyCancellations } from './early-cancellations';
import type { Guest } from './terms';
import { ToolCatalog } from './tool-catalog';

const callSchema = z.object({ name: z.string(), arguments: z.unknown().optional() });

/** The tool's own schema checks the arguments. */
function toolCallOf(method: string, params: unknown): z.output<typeof callSchema> {
  if (method !== 'tools/call') throw new McpError(ErrorCode.MethodNotFound, 'Method not found');
  const call = compiled(callSchema).safeParse(params).data;
  if (!call) throw new McpError(ErrorCode.InvalidParams, 'A tool call needs the name of a tool.');
  return call;
}

/**
 * The SDK finds out that a message is a request by failing to parse it as each kind of response, which takes longer than a
 * small read. For a transport that has validated its messages, this leads a request straight to the SDK's handling of it.
 */
function skipSorting(transport: Transport, { server }: McpServer): void {
  const sort = transport.onmessage!;
  const handleRequest = (server['_onrequest'] as typeof sort).bind(server);
  transport.onmessage = (message, extra) =>
    ('method' in message && 'id' in message ? handleRequest : sort)(message, extra);
}

/** Returns what to call if the stream ends before its session. */
function noteListening(server: GLSPMcpServer): () => void {
  const { session } = agentsByServer.get(server)!;
  session.isListening = true;
  return () => (session.isListening = false);
}

/** GLSP's launcher, once a process and without a port of its own. It also serves transports other than HTTP. */
@injectable()
export class ArchloomMcpLauncher extends NodeMcpServerLauncher {
  @inject(ToolCatalog) private readonly catalog!: ToolCatalog;

  /** Clients seldom end their sessions, so the idle ones and, at the limit, the longest unused are ended for them. */
  private readonly activity = new LRUCache<string, true>({
    max: LIMITS.mcpSessions,
    ttl: LIMITS.mcpIdleHours * 60 * 60_000,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose: (_, sessionId) => this.closeSession(sessionId),
  });

  /** Handles a streamable HTTP request whose size, Host and Origin the HTTP server has checked. */
  async handleParsed(request: Request, parsedBody: unknown): Promise<Response> {
    const isInitialize = !request.headers.has('mcp-session-id') && isInitializeRequest(parsedBody);
    const transport =
      this.validateProtocolVersionHeader(request, isInitialize) ?? this.resolveTransport(request, isInitialize);
    if (!('handleRequest' in transport)) return transport;
    // The HTTP adapter tells of a closed connection only if the signal has been asked for by then.
    const closing = request.method === 'GET' ? request.signal : undefined;
    const response = await transport.handleRequest(request, { parsedBody });
    const server = closing && response.ok && this.sessionServers.get(transport.sessionId ?? '');
    if (server && !closing.aborted) closing.addEventListener('abort', noteListening(server));
    if (transport.sessionId && this.sessions.has(transport.sessionId) && !this.activity.get(transport.sessionId))
      this.activity.set(transport.sessionId, true);
    return response;
  }

  /** Serves one client over SSE. */
  async connect(transport: Transport): Promise<void> {
    const server = this.createGlspMcpServer(this.serverConfig!);
    noteListening(server);
    await server.getRawServer().connect(transport);
    repeatEarlyCancellations(transport);
  }

  /** Serves a stdio client through its switchboard, which may be in another process. */
  async relay(transport: Transport, stdioId: string, guest?: Guest): Promise<void> {
    const mcp = this.createGlspMcpServer(this.serverConfig!, stdioId, guest).getRawServer();
    await mcp.connect(transport);
    skipSorting(transport, mcp);
  }

  protected override attachServerToSession(
    transport: WebStandardStreamableHTTPServerTransport,
    config: FullMcpServerConfiguration,
  ): void {
    super.attachServerToSession(transport, config);
    repeatEarlyCancellations(transport);
  }

  protected override bindTransport(): Promise<TransportEndpoint> {
    return Promise.resolve({});
  }

  protected override createGlspMcpServer(
    { name, options }: FullMcpServerConfiguration,
    stdioId?: string,
    guest?: Guest,
  ): GLSPMcpServer {
    const mcp = new McpServer(
      { name, version: VERSION },
      { capabilities: { tools: {}, logging: {} }, instructions: options.agentPersona },
    );
    const session = this.catalog.agents.begin(stdioId);
    mcp.server.onclose = () => (session.isConnected = session.isListening = false);
    const agent = new Agent(
      () => mcp.server.getClientVersion()?.name,
      this.catalog.termsFor(guest),
      session,
      !!stdioId,
    );
    mcp.server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: this.catalog.list(agent.terms) }));
    // A handler that is set for tool calls has each request validated twice, and each result once.
    mcp.server.removeRequestHandler('tools/call');
    mcp.server.fallbackRequestHandler = ({ method, params }, request) => {
      const { name: tool, arguments: given } = toolCallOf(method, params);
      return this.catalog.call(tool, given, agent, request);
    };
    const server = this.glspMcpServerFactory(mcp, options);
    agentsByServer.set(server, agent);
    for (const prompt of this.promptHandlers) prompt.registerPrompt(server);
    for (const resource of this.resourceHandlers) resource.registerResource(server);
    return server;
  }
}
