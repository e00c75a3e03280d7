import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { createContext, useContext, useEffect, useState, type ReactNode } from 'react';
import { explain } from '../editor';
import { useEditor } from '../hooks';

interface DialogProps {
  readonly title: string;
  readonly size?: 'wide' | 'full';
  readonly children: ReactNode;
  /** Makes it a form. It closes when `run` succeeds, and shows why if it does not. */
  readonly action?: { readonly label: string; readonly danger?: boolean; readonly run: (form: FormData) => unknown };
  readonly footer?: ReactNode;
}

export const fieldText = (form: FormData, name: string): string => {
  const value = form.get(name);
  return typeof value === 'string' ? value.trim() : '';
};

/** Where the focus goes back to: the first that can still take it, or else the canvas. */
const ReturnPlaces = createContext<readonly HTMLElement[]>([]);

/** Stays mounted while one dialog leads to another. Work in the tree or a side panel goes on there afterwards. */
export function Dialogs({ children }: { children: ReactNode }): ReactNode {
  const [places] = useState(() => {
    const opener = document.activeElement;
    const panel = opener?.closest<HTMLElement>('[role=tree], .side-content');
    return panel && opener instanceof HTMLElement ? [opener, panel] : [];
  });
  return <ReturnPlaces value={places}>{children}</ReturnPlaces>;
}

/** For a dialog whose subject may be settled elsewhere while it is open. */
export function useCloseWhen(isOver: boolean): void {
  const editor = useEditor();
  useEffect(() => void (isOver && editor.set({ dialog: undefined })), [editor, isOver]);
}

/** Shown with `editor.set({ dialog })`. */
export function Dialog({ title, size, children, action, footer }: DialogProps): ReactNode {
  const editor = useEditor();
  const [{ error, running }, setProgress] = useState<{ error?: string; running?: boolean }>({});
  const returnPlaces = useContext(ReturnPlaces);
  const close = (): void => editor.set({ dialog: undefined });

  async function submit(form: HTMLFormElement): Promise<void> {
    if (running || !action) return;
    setProgress({ running: true });
    // The person may close it, and open another, while the work runs.
    const { dialog } = editor.state;
    try {
      await action.run(new FormData(form));
      if (editor.state.dialog === dialog) close();
    } catch (failure) {
      if (editor.state.dialog === dialog) setProgress({ error: explain(failure) });
      else editor.notify(explain(failure), 'error');
    }
  }

  function returnFocus(event: Event): void {
    event.preventDefault();
    if (editor.state.dialog) return;
    const place = returnPlaces.find((element) => element.isConnected && !element.matches(':disabled'));
    (place ?? editor.canvas).focus();
  }

  return (
    <Radix.Root open onOpenChange={close}>
      <Radix.Portal container={editor.root}>
        <Radix.Overlay className="backdrop">
          <Radix.Content
            className={`dialog ${size ?? ''}`}
            aria-describedby={undefined}
            // The first Escape only takes back what was typed in a field.
            onEscapeKeyDown={(event) =>
              event.target instanceof Element && event.target.matches('[data-unsent]') && event.preventDefault()
            }
            onCloseAutoFocus={returnFocus}
          >
            <form
              onSubmit={(event) => {
                event.preventDefault();
                void submit(event.currentTarget);
              }}
            >
              <Radix.Title>{title}</Radix.Title>
              <div className="dialog-body">{children}</div>
              {error && (
                <p role="alert" className="error-text">
                  {error}
                </p>
              )}
              {(action ?? footer) && (
                <div className="dialog-footer">
                  {footer}
                  {action && (
                    <>
                      <button className={`button ${action.danger ? 'danger' : 'primary'}`} aria-busy={running}>
                        {action.label}
                      </button>
                      <Radix.Close className="button">Cancel</Radix.Close>
                    </>
                  )}
                </div>
              )}
              <Radix.Close className="button quiet icon dialog-close" aria-label="Close">
                <X />
              </Radix.Close>
            </form>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
