import 'reflect-metadata';
import { ConnectionLauncher } from '@archloom/app/diagram/connection-launcher';
import type { Endpoints } from '@archloom/app/diagram/endpoints';
import { createProcessContainer } from '@archloom/app/diagram/process-container';
import { EditorServerModule } from '@archloom/app/diagram/server-module';
import { writeArchi } from '@archloom/app/formats/archi/archi-format';
import { startMcpEndpoint } from '@archloom/app/mcp/mcp-endpoint';
import { interpret } from '@archloom/app/operations/interpret';
import { newModelRecords, idSequence, ModelStore, randomSeed, Refusal } from '@archloom/core/model';
import { Tunnel, type ToWorker } from '@archloom/core/session';
import { McpWorkerBridge } from '@eclipse-glsp/server-mcp/browser';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { OneModel } from './one-model';
import { confirmWrite, post, ROOT } from './page';

/**
 * The server of the static build: the same workspace, handlers and tools as `archloom serve`, on a folder in memory.
 * scripts/build-static.ts lists the parts that are exchanged for those in node/ and parts/.
 */

const bridge = new McpWorkerBridge();
const editor = new Tunnel(post);

const newModel = (name: string): Uint8Array =>
  writeArchi(new ModelStore(newModelRecords(path.parse(name).name, idSequence(randomSeed()))));

async function open({ name, bytes = newModel(name), pageUrl }: Extract<ToWorker, { type: 'open' }>): Promise<void> {
  mkdirSync(ROOT);
  writeFileSync(path.join(ROOT, name), bytes);
  const workspace = new OneModel({ root: ROOT, interpret });
  await workspace.open(name);
  const endpoints: Endpoints = {
    viewUrl: () => pageUrl,
    reviewUrl: () => pageUrl,
    mcpUrl: undefined,
    startMcp: () => Promise.reject(new Error('In a static page, MCP is reached through archloom.fetch.')),
  };
  const container = createProcessContainer(workspace, endpoints);
  const launcher = container.resolve(ConnectionLauncher);
  launcher.configure(new EditorServerModule());
  launcher.accept(editor);
  bridge.bindLauncher(await startMcpEndpoint(container, {}));
}

addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === 'glsp') editor.receive(data);
  else if (data.type === 'written') confirmWrite(data);
  else if (data.type === 'open')
    open(data).then(
      () => post({ type: 'opened' }),
      (error: unknown) =>
        post({
          type: 'opened',
          failure: error instanceof Refusal ? `${error.message} ${error.correction}` : String(error),
        }),
    );
});
