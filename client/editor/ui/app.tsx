import { KeyRound, LoaderCircle, TriangleAlert, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { ErrorBoundary, type FallbackProps } from 'react-error-boundary';
import { ModelChooser } from '../dialogs/models';
import { useEditor, useEditorState } from '../hooks';
import { Empty } from './controls';
import { Dialogs } from './dialog';
import { Popups } from './menu';
import { Notices } from './notices';
import { TopBar } from './top-bar';
import { Workbench } from './workbench';

/** In place of the workbench, while there is no model to show. */
function Start(): ReactNode {
  const [connection, failure, isBlocked] = useEditorState(
    (state) => [state.connection, state.failure, state.isBlocked] as const,
  );
  if (connection === 'connecting') return <Empty icon={LoaderCircle} title="Opening…" />;
  if (connection === 'connected') return <ModelChooser failure={failure} />;
  if (connection === 'refused')
    return (
      <Empty icon={KeyRound} title="The server refused this editor">
        <p role="alert">{failure}</p>
      </Empty>
    );
  return isBlocked ? (
    <Empty icon={Unplug} title="The editor cannot connect">
      <p role="alert">{failure}</p>
      <p>It keeps trying.</p>
    </Empty>
  ) : (
    <Empty icon={Unplug} title="The server does not answer">
      <p role="alert">The editor keeps trying. Start the server with “archloom serve”.</p>
      <p>{failure}</p>
    </Empty>
  );
}

/** In place of a part that failed to draw. Without it, React would leave the whole page blank. */
function Failed({ error, resetErrorBoundary }: FallbackProps): ReactNode {
  const editor = useEditor();
  const goOn = (): void => {
    editor.set({ dialog: undefined, panel: 'properties' });
    resetErrorBoundary();
  };
  return (
    <div className="start">
      <Empty icon={TriangleAlert} title="The editor could not show this">
        <p role="alert">The model and its unsaved work are safe. {String(error)}</p>
        <button type="button" className="button primary" onClick={goOn}>
          Go on
        </button>
      </Empty>
    </div>
  );
}

export function App(): ReactNode {
  const hasModel = useEditorState(({ connection, model }) => connection !== 'refused' && model !== undefined);
  const [dialog] = useEditorState((state) => [state.dialog]);
  return (
    <>
      <TopBar />
      <ErrorBoundary FallbackComponent={Failed}>
        {!hasModel ? (
          <div className="start">
            <Start />
          </div>
        ) : (
          <Workbench />
        )}
        {dialog && <Dialogs>{dialog}</Dialogs>}
      </ErrorBoundary>
      <Popups />
      <Notices />
    </>
  );
}
