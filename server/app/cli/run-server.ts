import { START_UP_COMPLETE_MSG } from '@eclipse-glsp/server';
import { MCP_SERVER_READY_MSG } from '@eclipse-glsp/server-mcp/node';
import { isFolder } from '../formats/file-system';
import type { ArchloomServer } from '../http/archloom-server';
import { MCP_ROUTE } from '../http/mcp-routes';
import { editorAddress } from '../workspace/disk/running-servers';
import type { Home } from '../workspace/guest-folder';
import { runUntilStopped } from './lifetime';
import type { ServerOptions } from './server-options';
import { homeOf, startServer } from './start-server';
import { print, tell } from './terminal';

async function run(home: Home, options: ServerOptions): Promise<ArchloomServer> {
  const server = await startServer(home, options);
  const stop = runUntilStopped(() => server);
  // An IDE that forked us may have gone without a signal.
  process.once('disconnect', stop);
  process.send?.({ port: server.port, glspUrl: server.glspUrl, certificate: server.certificate });
  return server;
}

export async function serve(target: string, options: ServerOptions & { open?: boolean }): Promise<void> {
  const server = await run(await homeOf(target), options);
  const { name, url, headers } = await server.startMcp();
  print(`${START_UP_COMPLETE_MSG}${server.port}`);
  print(MCP_SERVER_READY_MSG + JSON.stringify({ name, url, route: MCP_ROUTE }));
  const keyHint = headers ? '  (needs its key: "archloom address" prints the address with it)' : '';
  tell(`Editor:   ${server.url}/${keyHint}\nMCP:      ${server.mcpUrl}\nApproval: ${server.workspace.approval}`);
  if (options.open && process.stderr.isTTY)
    await (await import('open')).default(editorAddress(server)).catch(() => undefined);
}

/** An IDE's folder is only a place. No model in it opens unasked, since another process may own it. */
export async function serveGlsp(target: string, options: ServerOptions): Promise<void> {
  const server = await run(isFolder(target) ? { root: target } : await homeOf(target), options);
  print(`${START_UP_COMPLETE_MSG}${server.port}`);
}
