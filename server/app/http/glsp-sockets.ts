import { limitExceeded, LIMITS, type Refusal } from '@archloom/core/model';
import { wrapWebSocket } from '@eclipse-glsp/server/node';
import type { Container } from 'inversify';
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type WebSocket } from 'ws';
import { ConnectionLauncher } from '../diagram/connection-launcher';
import { EditorServerModule } from '../diagram/server-module';
import { beatUntilClosed } from './heartbeat';

const GOING_AWAY = 1001;
const INVALID_DATA = 1007;

/** GLSP over WebSockets, for requests that have passed the guards. */
export class GlspSockets {
  private readonly sockets = new WebSocketServer({ noServer: true, maxPayload: LIMITS.messageBytes });
  private readonly launcher: ConnectionLauncher;

  constructor(container: Container) {
    this.launcher = container.resolve(ConnectionLauncher);
    this.launcher.configure(new EditorServerModule());
  }

  limitReached(): Refusal | undefined {
    if (this.sockets.clients.size < LIMITS.editorSockets) return undefined;
    return limitExceeded('The number of editor connections', LIMITS.editorSockets, 'connections', 'Close some tabs.');
  }

  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    this.sockets.handleUpgrade(request, stream, head, (socket) => this.accept(socket));
  }

  close(): void {
    for (const socket of this.sockets.clients) {
      socket.close(GOING_AWAY, 'The server is stopping.');
      socket.terminate();
    }
  }

  private accept(socket: WebSocket): void {
    // A ping that cannot be delivered also ends the connection of a machine that has left the network without a word.
    beatUntilClosed(socket, () => socket.ping());
    const wrapped = wrapWebSocket(socket);
    this.launcher.accept({
      ...wrapped,
      // An editor that has stopped reading is cut off. It gets the whole view when it reconnects.
      send: (content) => (socket.bufferedAmount > LIMITS.unsentBytes ? socket.terminate() : wrapped.send(content)),
      // GLSP parses each message unguarded, so one that is not JSON would end the process. It ends its socket instead.
      onMessage: (receive) =>
        wrapped.onMessage((data) => {
          try {
            receive(data);
          } catch {
            socket.close(INVALID_DATA, 'Messages must be JSON-RPC.');
          }
        }),
    });
  }
}
