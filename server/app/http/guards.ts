import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

/** Who may reach a server. The operator chooses it at start. */
export interface Access {
  /** The address to listen on. */
  readonly host?: string;
  /** Names besides this machine's own, in lower case, each with or without a port. */
  readonly allowedHosts?: readonly string[];
  readonly allowedOrigins?: readonly string[];
  /** Where a proxy offers the server. */
  readonly publicUrl?: URL;
  /** An agent's credential and an editor's. Neither opens the other's door. */
  readonly secrets?: { readonly token: string; readonly editorKey: string };
  readonly tls?: { readonly cert: string; readonly key: string };
}

const LOOPBACK_NAMES = ['127.0.0.1', 'localhost', '[::1]'];

export const isLoopback = (host: string): boolean => /^(127(\.\d+){3}|::1|localhost)$/i.test(host);

/** An address as it is written in a URL. */
export const urlHost = (host: string): string => (host.includes(':') ? `[${host}]` : host.toLowerCase());

/**
 * Why a request must be turned away, if it must. The Host check stops DNS rebinding; the Origin check stops other web
 * pages, those on other local ports included. Programs that are not browsers send no Origin.
 */
export function placeFault(
  { headers: { host: givenHost = '', origin }, socket }: IncomingMessage,
  { host: boundHost = '', allowedHosts = [], allowedOrigins = [], publicUrl, tls }: Access,
): string | undefined {
  const host = givenHost.toLowerCase();
  const [, name = '', port = ''] = /^(.*?)(:\d+)?$/.exec(host) ?? [];
  const ownNames = [boundHost, socket.localAddress?.replace(/^::ffff:/, '') ?? ''].filter(Boolean).map(urlHost);
  const isListed = allowedHosts.includes(name) || allowedHosts.includes(host) || name === publicUrl?.hostname;
  if (!isListed && !LOOPBACK_NAMES.includes(name) && !ownNames.includes(name))
    return 'The Host header does not name this machine. The operator can add a name with --allowed-host.';

  const names = LOOPBACK_NAMES.includes(name) ? LOOPBACK_NAMES : [name];
  const ownOrigins = names.map((own) => `${tls ? 'https' : 'http'}://${own}${port}`);
  // A listed name may be that of a proxy, which ends TLS.
  if (isListed) ownOrigins.push(`https://${host}`);
  if (publicUrl) ownOrigins.push(publicUrl.origin);
  if (origin === undefined || ownOrigins.includes(origin) || allowedOrigins.includes(origin)) return undefined;
  return 'Requests from other web pages are not allowed. The operator can add one with --allowed-origin, or name a proxy with --public-url.';
}

export function isSecret(given: unknown, secret: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return typeof given === 'string' && timingSafeEqual(digest(given), digest(secret));
}

const bearerOf = ({ headers }: IncomingMessage): string | undefined =>
  /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1];

export function isAgent(request: IncomingMessage, { secrets }: Access): boolean {
  return !secrets || isSecret(bearerOf(request), secrets.token);
}

/** A browser cannot put a header on a socket, so the key may also come in the address. */
export function isEditor(request: IncomingMessage, url: URL, { secrets }: Access): boolean {
  return !secrets || isSecret(url.searchParams.get('key') ?? bearerOf(request), secrets.editorKey);
}
