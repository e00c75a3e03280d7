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

/** In milliseconds. A proxy may hold a request without a word, and a browser would wait for minutes. */
const PATIENCE = 10_000;

/** A socket is given up unless the server's first message comes in time. */
function open(url: URL): Promise<WebSocket | 'failed' | 'silent'> {
  return new Promise((resolve) => {
    const socket = new WebSocket(url.href.replace(/^http/, 'ws'));
    const timer = setTimeout(() => {
      resolve('silent');
      socket.close();
      // The browser's own event would wait for the other end to agree.
      socket.dispatchEvent(new CloseEvent('close'));
    }, PATIENCE);
    for (const name of ['message', 'close']) socket.addEventListener(name, () => clearTimeout(timer), { once: true });
    socket.onopen = () => resolve(socket);
    socket.onclose = () => resolve('failed');
  });
}

const socketRefusal = z.object({ status: z.number().optional(), reason: z.string() });
const placeRefusal = z.object({ error: z.object({ message: z.string() }) });
const [NO_KEY, BAD_GATEWAY] = [401, 502];

function unreachable(error: unknown): never {
  const isLate = error instanceof DOMException && error.name === 'TimeoutError';
  throw new Error(
    isLate
      ? `Nothing came from ${location.host} in ${PATIENCE / 1000} seconds. The server is busy, or something on the way holds the request.`
      : `${location.host} cannot be reached. The server has stopped, or the network is down.`,
  );
}

/** A browser does not tell why a socket failed, so the server is asked. Unlike a GET, a POST names the page's origin. */
async function whyNoSocket(url: URL): Promise<z.output<typeof socketRefusal>> {
  const response = await fetch(url, { method: 'POST', signal: AbortSignal.timeout(PATIENCE) }).catch(unreachable);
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
  const first = await open(url);
  // The server may have come back since the socket failed. A reason that it gives both before and after a try is real.
  const socket = first === 'failed' ? await whyNoSocket(url).then(() => open(url)) : first;
  if (socket instanceof WebSocket) return createClient(createWebSocketConnection(wrap(socket)));
  const { status, reason } = await whyNoSocket(url);
  if (status !== NO_KEY) throw new ConnectionBlocked(reason);
  throw new ConnectionRefused(
    `${key ? 'The key of this browser is not the one that the server expects' : 'This server needs a key'}. ` +
      'Run “archloom address”, and open the whole address that it prints.',
  );
}
