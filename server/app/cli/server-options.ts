import { APPROVAL_MODES, type ApprovalMode } from '@archloom/core/protocol';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { DEFAULT_TOOLSETS, TOOLSETS, type McpOptions, type Toolset } from '../mcp/mcp-options';
import { withQuestionOptions } from './question-options';

export interface ServerOptions extends McpOptions {
  readonly port?: number;
  readonly approval?: ApprovalMode;
  readonly readOnly?: boolean;
  readonly host?: string;
  readonly allowedHost?: readonly string[];
  readonly allowedOrigin?: readonly string[];
  readonly publicUrl?: URL;
  readonly tlsCert?: string;
  readonly tlsKey?: string;
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('It must be a number from 0 to 65535.');
}

function parseToolsets(text: string): Toolset[] {
  return text.split(',').flatMap((name) => {
    const toolsets =
      name.trim() === 'default' ? DEFAULT_TOOLSETS : TOOLSETS.filter((toolset) => toolset === name.trim());
    if (toolsets.length === 0) throw new InvalidArgumentError(`Choose from default, ${TOOLSETS.join(', ')}.`);
    return toolsets;
  });
}

function addHost(text: string, earlier: readonly string[] = []): string[] {
  if (/^([\w.-]+|\[[\da-f:.]+\])(:\d+)?$/i.test(text)) return [...earlier, text.toLowerCase()];
  throw new InvalidArgumentError('Give one name, such as models.example.org, with no scheme or wildcard.');
}

function addOrigin(text: string, earlier: readonly string[] = []): string[] {
  const url = text.includes('*') ? null : URL.parse(text);
  if (url?.host) return [...earlier, `${url.protocol}//${url.host}`];
  throw new InvalidArgumentError('Give one origin, such as https://portal.example.org, with no wildcard.');
}

function parsePublicUrl(text: string): URL {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname && !text.includes('*'))
    return url;
  throw new InvalidArgumentError(
    'Give one address, such as https://models.example.org, with at most a port and a path.',
  );
}

/** The argument and options that `serve`, `mcp` and `glsp` share. */
export function withServerOptions(command: Command, defaultPort: number): Command {
  return withQuestionOptions(command)
    .argument('[path]', 'a model, or a folder of models', '.')
    .option('--port <n>', 'the port; 0 picks a free one', parsePort, defaultPort)
    .addOption(
      new Option('--approval <mode>', "which of an agent's edits wait for a person, for this run").choices(
        APPROVAL_MODES,
      ),
    )
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1); others need ARCHLOOM_MCP_TOKEN')
    .option('--allowed-host <name>', 'another name by which clients reach the server; repeatable', addHost)
    .option('--allowed-origin <origin>', 'another web page that may call the server; repeatable', addOrigin)
    .option('--public-url <url>', 'where a proxy offers the server; needs ARCHLOOM_MCP_TOKEN', parsePublicUrl)
    .option('--tls-cert <file>', 'serve HTTPS with this PEM certificate')
    .option('--tls-key <file>', "the certificate's key")
    .option('--read-only', 'refuse every change')
    .option('--toolsets <names>', `the MCP tools to offer, from default, ${TOOLSETS.join(', ')}`, parseToolsets)
    .option('--allow-image-urls', 'let agents add images by URL');
}
