import { createClient } from '@archloom/core/session';
import { ConnectionBlocked, ConnectionRefused } from '@archloom/editor';
import { createWebSocketConnection, wrap, type GLSPClient } from '@eclipse-glsp/client';
import { RAL, type Disposable } from 'vscode-jsonrpc';
import { z } from 'zod';

// JSON-RPC takes each message from a timer, of which a tab in the background gets one a second at most.
const runtime = RAL();
function setImmediate(callback: () => void): Disposable {
  queueMicrotask(callback);
  return { dispose() {} };
}
RAL.install({ ...runtime, timer: { ...runtime.timer, setImmediate } });

function open(url: URL): Promise<WebSocket | undefined> {
  return new Promise((resolve) => {
    const socket = new WebSocket(url.href.replace(/^http/, 'ws'));
    socket.onopen = () => resolve(socket);
    socket.onclose = () => resolve(undefined);
  });
}

const socketRefusal = z.object({ status: z.number().optional(), reason: z.string() });
const placeRefusal = z.object({ error: z.object({ message: z.string() }) });
const [NO_KEY, BAD_GATEWAY] = [401, 502];

/** A browser does not tell why a socket failed, so the server is asked. Unlike a GET, a POST names the page's origin. */
async function whyNoSocket(url: URL): Promise<z.output<typeof socketRefusal>> {
  const response = await fetch(url, { method: 'POST' });
  const { status } = response;
  if (status >= BAD_GATEWAY) throw new Error(`A proxy answers in its place, with status ${status}.`);
  const body: unknown = await response.json().catch(() => undefined);
  const reason =
    placeRefusal.safeParse(body).data?.error.message ??
    `A proxy answers in the server’s place, with status ${status}. Reload to sign in to it, or have it pass on ${url.pathname}.`;
  return socketRefusal.safeParse(body).data ?? { reason };
}

export async function connect(key: string | undefined): Promise<GLSPClient> {
  const url = new URL('glsp', location.href);
  if (key) url.searchParams.set('key', key);
  // The server may have come back since the socket failed. A reason that it gives both before and after a try is real.
  const socket = (await open(url)) ?? (await whyNoSocket(url).then(() => open(url)));
  if (socket) return createClient(createWebSocketConnection(wrap(socket)));
  const { status, reason } = await whyNoSocket(url);
  if (status !== NO_KEY) throw new ConnectionBlocked(reason);
  throw new ConnectionRefused(
    `${key ? 'The key of this browser is not the one that the server expects' : 'This server needs a key'}. ` +
      'Run “archloom address”, and open the whole address that it prints.',
  );
}
