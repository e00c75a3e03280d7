import { messageOf } from '@archloom/core/basics';
import { Refusal } from '@archloom/core/model';
import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { explainingFailure } from '../formats/file-failure';
import { isLoopback, type Access } from '../http/guards';
import { readState, statePath, writeState } from '../workspace/user-state';
import type { ServerOptions } from './server-options';

const keySchema = z.object({ version: z.literal(1), key: z.string().min(1) });

export const newSecret = (): string => randomBytes(24).toString('base64url');

const misuse = (message: string, correction: string): Refusal => new Refusal('INVALID_ARGUMENT', message, correction);

/** It is kept, so that open tabs get back in after a restart. */
function storedEditorKey(): string {
  const file = statePath('editor-key.json');
  const stored = readState(file, keySchema)?.key;
  if (stored) return stored;
  const key = newSecret();
  writeState(file, { version: 1, key });
  return key;
}

function secretsOf({ host, publicUrl }: ServerOptions): Access['secrets'] {
  const token = process.env.ARCHLOOM_MCP_TOKEN?.trim();
  const exposed = host !== undefined && !isLoopback(host) ? host : publicUrl?.href;
  if (!token && exposed !== undefined)
    throw misuse(
      `Other machines could reach ${exposed}, so a token is required.`,
      'Set ARCHLOOM_MCP_TOKEN to a secret.',
    );
  if (!token) return undefined;
  const editorKey = process.env.ARCHLOOM_EDITOR_KEY?.trim() || storedEditorKey();
  if (editorKey !== token) return { token, editorKey };
  throw misuse('The editor key is the token, so an agent could approve its own work.', 'Make them differ.');
}

async function tlsOf({ tlsCert, tlsKey }: ServerOptions): Promise<Access['tls']> {
  if (!tlsCert && !tlsKey) return undefined;
  if (!tlsCert || !tlsKey) throw misuse('TLS needs a certificate and its key.', 'Give both --tls-cert and --tls-key.');
  const read = (file: string): Promise<string> =>
    explainingFailure(`Cannot read ${file}`, () => readFile(file, 'utf8'));
  const tls = { cert: await read(tlsCert), key: await read(tlsKey) };
  try {
    (await import('node:tls')).createSecureContext(tls);
  } catch (error) {
    throw misuse(`Cannot use the certificate and key: ${messageOf(error)}.`, 'Give a matching pair, in PEM.');
  }
  return tls;
}

/** Secrets come from the environment, since a command line is visible to every user of the machine. */
export async function accessOf(options: ServerOptions): Promise<Access> {
  const { host, publicUrl, allowedHost: allowedHosts, allowedOrigin: allowedOrigins } = options;
  return { host, publicUrl, allowedHosts, allowedOrigins, secrets: secretsOf(options), tls: await tlsOf(options) };
}
