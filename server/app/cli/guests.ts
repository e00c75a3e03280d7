import { LIMITS } from '@archloom/core/model';
import { APPROVAL_MODES } from '@archloom/core/protocol';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { z } from 'zod';
import type { ArchloomServer } from '../http/archloom-server';
import { isSecret } from '../http/guards';
import { TOOLSETS } from '../mcp/mcp-options';
import type { Guest } from '../mcp/terms';
import { onVisit, visit } from '../workspace/disk/presence';
import type { ServerNote } from '../workspace/disk/running-servers';
import { LineTransport } from './line-transport';

/** A guest is a second `archloom mcp`. It greets the owner in one line, is welcomed, and then relays its client's MCP. */

const GREETING_MILLISECONDS = 10_000;
const GREETING_BYTES = 262_144;
const WELCOME = '\n';

const files = z.array(z.string());

/** The options that bear on an agent. Reading a server's options with it drops the rest. */
const optionsSchema = z
  .object({
    approval: z.enum(APPROVAL_MODES),
    toolsets: z.array(z.enum(TOOLSETS)),
    allowImageUrls: z.boolean(),
    data: files,
    endpoint: z.string(),
    profile: z.string(),
    catalog: files,
    shapes: files,
    queryTimeout: z.number(),
  })
  .partial();

const greetingSchema = z.object({
  version: z.literal(2),
  secret: z.string(),
  session: z.string().max(64),
  home: z.object({ root: z.string(), model: z.string().optional() }),
  options: optionsSchema,
});

const guests = new Set<Socket>();

function transportOn(socket: Socket): Transport {
  const transport = new LineTransport(socket, socket);
  socket.once('close', () => void transport.close());
  socket.on('data', () => socket.writableLength > LIMITS.unsentBytes && socket.destroy());
  return transport;
}

/** Undefined if the socket ends first. */
async function firstLine(socket: Socket): Promise<string | undefined> {
  const closed = once(socket, 'close').catch(() => undefined);
  let bytes = Buffer.alloc(0);
  while (!bytes.includes('\n')) {
    const chunk: unknown = (await Promise.race([once(socket, 'data').catch(() => undefined), closed]))?.[0];
    if (!Buffer.isBuffer(chunk) || bytes.length > GREETING_BYTES) return undefined;
    bytes = Buffer.concat([bytes, chunk]);
  }
  return bytes.toString();
}

export function welcomeGuests(server: ArchloomServer, secret: string): void {
  const welcome = async (socket: Socket): Promise<void> => {
    guests.add(socket.once('close', () => guests.delete(socket)));
    socket.setTimeout(GREETING_MILLISECONDS, () => socket.destroy());
    const { home, options, ...greeting } = greetingSchema.parse(JSON.parse((await firstLine(socket)) ?? ''));
    if (!isSecret(greeting.secret, secret)) return void socket.destroy();
    socket.setTimeout(0);
    await (await server.mcpLauncher()).relay(transportOn(socket), greeting.session, { home, options });
    socket.write(WELCOME);
  };
  onVisit((socket) => void welcome(socket).catch(() => socket.destroy()));
}

export function dismissGuests(): void {
  onVisit((socket) => socket.destroy());
  for (const socket of guests) socket.destroy();
}

/** Undefined if that server has stopped. */
export async function visitAsGuest(
  owner: ServerNote,
  session: string,
  { home, options }: Guest,
): Promise<Transport | undefined> {
  const socket = await visit(owner.processId);
  const greeting = { version: 2, secret: owner.guestSecret, session, home, options: optionsSchema.parse(options) };
  socket?.write(`${JSON.stringify(greeting)}\n`);
  if (socket && (await firstLine(socket)) === WELCOME) return transportOn(socket);
  return void socket?.destroy();
}
