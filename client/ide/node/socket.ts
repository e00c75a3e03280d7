import { createWebSocketConnection } from '@eclipse-glsp/protocol';
import { once } from 'node:events';
import type WebSocket from 'ws';

/** Unlike GLSP's own, it fails when nothing answers, and closes its socket when it is disposed of. */
export async function openConnection(socket: WebSocket): Promise<ReturnType<typeof createWebSocketConnection>> {
  await once(socket, 'open');
  const connection = createWebSocketConnection({
    send: (text) => socket.send(text),
    onMessage: (listener) => socket.on('message', listener),
    onError: (listener) => socket.on('error', listener),
    onClose: (listener) => socket.on('close', listener),
    dispose: () => socket.close(),
  });
  connection.onDispose(() => socket.close());
  return connection;
}
