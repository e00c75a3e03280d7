import { mountEditor, type MountedEditor } from '@archloom/editor';
import { fileOpen } from 'browser-fs-access';
import { LocalFile } from './local-file';
import './page.css';
import { WorkerServer } from './worker-server';

const EXAMPLE = 'bike-share.archimate';

const element = (id: string): HTMLElement => document.getElementById(id)!;
let shown: { name: string; server: WorkerServer; mounted: MountedEditor } | undefined;
/** The number of models asked for, so that a slow one does not replace a later one. */
let turn = 0;

function hasUnsavedWork(): boolean {
  if (!shown) return false;
  const { state, hasUnsentText } = shown.mounted.editor;
  return state.dirty || state.pending.changes.length > 0 || hasUnsentText;
}

function say(text: string): void {
  element('status').textContent = text;
}

function sayFailure({ name, message }: Error): void {
  if (name !== 'AbortError') say(shown ? `${shown.name} stays open. ${message}` : message);
}

async function show(name: string, read?: () => File | Promise<File>): Promise<void> {
  const own = ++turn;
  say(`Opening ${name}…`);
  try {
    const server = await WorkerServer.start(name, read && new LocalFile(await read()));
    if (own !== turn) return server.stop();
    if (!hasUnsavedWork() || confirm('The open model has unsaved work. Discard it?')) replaceShown(name, server);
    else server.stop();
    say(shown!.name);
  } catch (error) {
    if (own === turn) throw error;
  }
}

function replaceShown(name: string, server: WorkerServer): void {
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
  shown = { name, server, mounted };
}

async function fetchExample(): Promise<File> {
  const response = await fetch(EXAMPLE);
  if (!response.ok) throw new Error(`The example could not be fetched (${response.status}).`);
  return new File([await response.blob()], EXAMPLE);
}

function onClick(id: string, work: () => Promise<void>): void {
  element(id).onclick = () => work().catch(sayFailure);
}

onClick('open', async () => {
  const file = await fileOpen({
    description: 'Models',
    extensions: ['.archimate', '.xml', '.xlsx', '.drawio', '.svg', '.png', '.zip'],
  });
  await show(file.name, () => file);
});
onClick('new', () => show('model.archimate'));
onClick('example', () => show(EXAMPLE, fetchExample));

addEventListener('beforeunload', (event) => hasUnsavedWork() && event.preventDefault());

/** For an MCP client in the page, as the `fetch` of its streamable HTTP transport. Any URL will do. */
const mcpFetch: typeof fetch = (input, init) =>
  shown ? shown.server.fetch(new Request(input, init)) : Promise.reject(new Error('No model is open.'));
Object.assign(globalThis, { archloom: { fetch: mcpFetch } });
