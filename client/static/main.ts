import { mountEditor, type MountedEditor } from '@archloom/editor';
import { fileOpen } from 'browser-fs-access';
import { LocalFile } from './local-file';
import './page.css';
import { WorkerServer } from './worker-server';

const EXAMPLE = 'bike-share.archimate';

const element = (id: string): HTMLElement => document.getElementById(id)!;
let shown: { server: WorkerServer; mounted: MountedEditor } | undefined;

function hasUnsavedWork(): boolean {
  const state = shown?.mounted.editor.state;
  return !!state && (state.dirty || state.pending.changes.length > 0);
}

async function show(name: string, file?: File): Promise<void> {
  const server = await WorkerServer.start(name, file && new LocalFile(file));
  if (hasUnsavedWork() && !confirm('The open model has unsaved work. Discard it?')) return server.stop();
  shown?.mounted.dispose();
  shown?.server.stop();
  const mounted = mountEditor(element('editor'), {
    connect: () => Promise.resolve(server.client),
    location: { model: name },
    fixedModel: true,
    agentHelp: 'Only an agent inside this page can connect, through archloom.fetch. For others, run “archloom serve”.',
    storage: localStorage,
    onTitle: (title) => (document.title = `${title} – Archloom`),
  });
  shown = { server, mounted };
  element('status').textContent = name;
}

function onClick(id: string, work: () => Promise<void>): void {
  element(id).onclick = () =>
    work().catch((error: Error) => {
      if (error.name !== 'AbortError') element('status').textContent = error.message;
    });
}

onClick('open', async () => {
  const file = await fileOpen({
    description: 'Models',
    extensions: ['.archimate', '.xml', '.xlsx', '.drawio', '.svg', '.png', '.zip'],
  });
  await show(file.name, file);
});
onClick('new', () => show('model.archimate'));
onClick('example', async () => show(EXAMPLE, new File([await (await fetch(EXAMPLE)).blob()], EXAMPLE)));

addEventListener('beforeunload', (event) => hasUnsavedWork() && event.preventDefault());

/** For an MCP client in the page, as the `fetch` of its streamable HTTP transport. Any URL will do. */
const mcpFetch: typeof fetch = (input, init) =>
  shown ? shown.server.fetch(new Request(input, init)) : Promise.reject(new Error('No model is open.'));
Object.assign(globalThis, { archloom: { fetch: mcpFetch } });
