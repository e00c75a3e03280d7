import { ClientState } from '@eclipse-glsp/client';
import { Disconnected, Session } from './diagram/session';
import { explain, type Editor } from './editor';
import { ConnectionBlocked, ConnectionRefused } from './host';
import { asksForModel } from './navigation';
import { serverEvents } from './server-events';

const [FIRST_PAUSE, LONGEST_PAUSE] = [250, 3000];

async function resume(editor: Editor): Promise<void> {
  const { model, viewId } = editor.state;
  const location = model ? { model, view: viewId } : (editor.host.location ?? {});
  try {
    await editor.navigation.resume(location);
  } catch (error) {
    if (error instanceof Disconnected) throw error;
    editor.navigation.leave();
    editor.set({ failure: asksForModel(error, location) ? undefined : explain(error) });
  }
}

async function openSession(editor: Editor, resumed: Promise<void>): Promise<Session> {
  const client = await editor.host.connect();
  try {
    return await Session.open(client, editor.canvas, serverEvents(editor, resumed), editor.host.initializeParameters);
  } catch (cause) {
    if (client.currentState === ClientState.Running) throw cause;
    throw new Error('A connection was made, but no answer came through it.', { cause });
  }
}

/** Keeps the editor in a session until `signal` is aborted, and takes it back to where it was after a break. */
export async function stayConnected(editor: Editor, signal: AbortSignal): Promise<void> {
  signal.addEventListener('abort', () => editor.session?.close());
  for (let pause = FIRST_PAUSE; !signal.aborted; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    try {
      let markResumed!: () => void;
      const session = await openSession(editor, new Promise((resolve) => (markResumed = resolve)));
      if (signal.aborted) return session.close();
      editor.session = session;
      editor.set({ readOnly: false, isBlocked: false });
      await resume(editor);
      editor.set({ connection: 'connected' });
      markResumed();
      pause = FIRST_PAUSE;
      await session.closed;
    } catch (error) {
      if (error instanceof ConnectionRefused) return editor.set({ connection: 'refused', failure: error.message });
      editor.set({ failure: explain(error), isBlocked: error instanceof ConnectionBlocked });
    }
    editor.session?.close();
    editor.session = undefined;
    editor.set({ connection: 'lost' });
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
