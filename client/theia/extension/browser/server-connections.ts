import { createClient } from '@archloom/core/session';
import { Connections } from '@archloom/ide/connections';
import { ModelLink } from '@archloom/ide/model-link';
import {
  ClientState,
  type ConnectionProvider,
  type GLSPClient,
  type McpInitializeParameters,
} from '@eclipse-glsp/protocol';
import { BaseGLSPClientContribution } from '@eclipse-glsp/theia-integration';
import { createChannelConnection } from '@eclipse-glsp/theia-integration/lib/common';
import { GlspMcpRegistration } from '@eclipse-glsp/theia-mcp-integration';
import { Event, generateUuid, MessageService, URI } from '@theia/core';
import type { FrontendApplicationContribution } from '@theia/core/lib/browser';
import { WebSocketConnectionSource } from '@theia/core/lib/browser/messaging/ws-connection-source';
import { inject, injectable, type interfaces } from '@theia/core/shared/inversify';
import { WorkspaceService } from '@theia/workspace/lib/browser';
import { ServerLocator, SOCKET_PATH } from '../protocol';
import { EditorOpener } from './editor-opener';

/** One connection. GLSP has a window make one for a diagram type; here there is one a model and one an MCP endpoint. */
@injectable()
export class ClientContribution extends BaseGLSPClientContribution {
  readonly id = 'archloom';
  @inject(WebSocketConnectionSource) private readonly socket!: WebSocketConnectionSource;
  private server!: string;
  private mcpName?: string;

  connect(server: string, mcpName?: string): Promise<GLSPClient> {
    this.server = server;
    this.mcpName = mcpName;
    this.doActivate();
    return this.glspClient;
  }

  protected override createChannelConnection(): Promise<ReturnType<typeof createChannelConnection>> {
    return new Promise((resolve) =>
      this.connectionProvider.listen(
        `${SOCKET_PATH}/${this.server}/${generateUuid()}`,
        (_path, channel) => {
          const connection = createChannelConnection(channel);
          connection.onDispose(() => channel.close());
          resolve(connection);
        },
        false,
      ),
    );
  }

  protected override createGLSPClient(connectionProvider: ConnectionProvider): Promise<GLSPClient> {
    const client = createClient(connectionProvider);
    // Theia holds messages back until its backend returns, and drops them if that is a new process.
    const listener = this.socket.onSocketDidClose(() => void client.stop());
    client.onCurrentStateChanged((state) => state === ClientState.Stopped && listener.dispose());
    return Promise.resolve(client);
  }

  protected override async createInitializeParameters(): Promise<McpInitializeParameters> {
    return {
      ...(await super.createInitializeParameters()),
      ...(this.mcpName && { mcpServer: { name: this.mcpName } }),
    };
  }
}

@injectable()
export class McpRegistration extends GlspMcpRegistration {
  register(client: GLSPClient): Promise<void> {
    const nothing = (): void => undefined;
    // GLSP would remove the entry when this client stops, and that removal can overtake the entry that replaces it.
    const glspClient = Promise.resolve<GLSPClient>(
      Object.create(client, { onCurrentStateChanged: { value: Event.None } }),
    );
    return this.registerMcpServer({
      id: client.id,
      glspClient,
      activate: nothing,
      deactivate: nothing,
      dispose: nothing,
    });
  }
}

export const ClientContributionFactory = Symbol('ClientContributionFactory');

@injectable()
export class ServerConnections implements FrontendApplicationContribution {
  @inject(ServerLocator) private readonly locator!: ServerLocator;
  @inject(WorkspaceService) private readonly workspace!: WorkspaceService;
  @inject(MessageService) private readonly messages!: MessageService;
  @inject(EditorOpener) private readonly opener!: EditorOpener;
  @inject(McpRegistration) private readonly mcp!: McpRegistration;
  @inject(ClientContributionFactory) private readonly newClient!: interfaces.SimpleFactory<ClientContribution, []>;

  private readonly connections = new Connections(
    {
      locate: (folder, file) => this.locator.locate(folder, file),
      connect: (server, mcpName) => this.newClient().connect(server, mcpName),
      register: (client) => this.mcp.register(client),
      log: console.error,
    },
    {
      offer: async (text, button) => (await this.messages.info(text, button)) === button,
      open: (url) => this.opener.open(new URI(url)),
    },
  );
  readonly reviews = this.connections.reviews;

  onStart(): void {
    const offerFolders = async (): Promise<void> => {
      for (const { resource } of await this.workspace.roots)
        if (resource.scheme === 'file') this.connections.offer(resource.toString());
    };
    this.workspace.onWorkspaceChanged(offerFolders);
    void offerFolders();
  }

  linkTo(file: URI): ModelLink {
    return new ModelLink(file.toString(), async () => {
      await this.workspace.ready;
      const folder = this.workspace.getWorkspaceRootUri(file) ?? file.parent;
      return this.connections.toModel(folder.toString(), file.toString());
    });
  }
}
