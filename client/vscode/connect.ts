import { createClient } from '@archloom/core/session';
import type { Servers } from '@archloom/ide/node/servers';
import { openConnection } from '@archloom/ide/node/socket';
import type { BaseJsonrpcGLSPClient, GLSPClient } from '@eclipse-glsp/protocol';
import { SocketGlspVscodeServer } from '@eclipse-glsp/vscode-integration/node';

/** An initialized client. With a name, it has asked for MCP. */
export async function connect(servers: Servers, webSocketAddress: string, mcpName?: string): Promise<GLSPClient> {
  class GlspServer extends SocketGlspVscodeServer {
    override async createGLSPClient(): Promise<BaseJsonrpcGLSPClient> {
      return createClient(await openConnection(servers.socketTo(webSocketAddress)));
    }
  }
  const server = new GlspServer({
    clientId: 'archloom',
    clientName: 'Archloom',
    connectionOptions: { webSocketAddress },
    mcpServer: mcpName ? { name: mcpName } : undefined,
  });
  await server.start();
  return server.glspClient;
}
