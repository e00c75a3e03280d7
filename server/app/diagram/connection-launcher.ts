import {
  createWebSocketConnection,
  GLSPClientProxy,
  JsonRpcGLSPServerLauncher,
  JsonrpcGLSPClient,
  type ActionMessage,
  type JsonRpcServerInstance,
  type WebSocketWrapper,
} from '@eclipse-glsp/server';
import { ContainerModule, injectable } from 'inversify';
import { ArchimateGlspServer } from './server-module';

type Connection = ReturnType<typeof createWebSocketConnection>;

const SHUTDOWN = JSON.stringify({ jsonrpc: '2.0', method: JsonrpcGLSPClient.ShutdownNotification.method });

/** Gives each socket a GLSP server of its own. It does not listen: the HTTP server checks sockets and hands them over. */
@injectable()
export class ConnectionLauncher extends JsonRpcGLSPServerLauncher<void> {
  /** GLSP drops what it has not yet handled when a socket closes, so the close takes its turn as a `shutdown` message. */
  accept(socket: WebSocketWrapper): void {
    this.createServerInstance(
      createWebSocketConnection({
        send: (content) => socket.send(content),
        onMessage(receive) {
          socket.onMessage(receive);
          socket.onClose(() => receive(SHUTDOWN));
        },
        onClose() {},
        onError: (listener) => socket.onError(listener),
        dispose: () => socket.dispose(),
      }),
    );
  }

  protected run(): void {}

  protected override configureClientConnection(instance: JsonRpcServerInstance): void {
    super.configureClientConnection(instance);
    const { server, clientConnection } = instance;
    const shutDown = async (): Promise<void> => {
      if (server instanceof ArchimateGlspServer) await server.finishActions();
      if (this.serverInstances.has(clientConnection)) this.disposeServerInstance(instance);
    };
    clientConnection.onNotification(JsonrpcGLSPClient.ShutdownNotification, () => void shutDown().catch(console.error));
  }

  /** A tab may close at any moment, and what was on its way there is simply lost. */
  protected override createJsonRpcModule(connection: Connection): ContainerModule {
    const send = async (message: ActionMessage): Promise<void> =>
      connection.sendNotification(JsonrpcGLSPClient.ActionMessageNotification, message);
    return new ContainerModule((bind) => {
      bind<GLSPClientProxy>(GLSPClientProxy).toConstantValue({
        process: (message) => void send(message).catch(() => undefined),
      });
    });
  }
}
