import { CircleAlert, Info, LoaderCircle, X } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { useEditor, useEditorState } from '../hooks';
import type { Notice } from '../state';
import { IconButton } from './controls';

/** In milliseconds: time to notice it, and time to read each character. */
const [SHOWN_FOR, PER_CHARACTER] = [4000, 45];

function NoticeRow({ notice }: { notice: Notice }): ReactNode {
  const editor = useEditor();
  const [isPointedAt, setPointedAt] = useState(false);
  const [hasFocus, setHasFocus] = useState(false);
  const held = isPointedAt || hasFocus;
  const dismiss = (): void => editor.set({ notices: editor.state.notices.filter((other) => other !== notice) });
  useEffect(() => {
    if (held) return;
    const timer = setTimeout(dismiss, SHOWN_FOR + PER_CHARACTER * notice.text.length);
    return () => clearTimeout(timer);
  }, [held]);
  const isError = notice.severity === 'error';
  return (
    <div
      className={`notice ${notice.severity}`}
      role={isError ? 'alert' : undefined}
      onPointerEnter={() => setPointedAt(true)}
      onPointerLeave={() => setPointedAt(false)}
      onFocus={() => setHasFocus(true)}
      onBlur={() => setHasFocus(false)}
    >
      {isError ? <CircleAlert /> : <Info />}
      <p>{notice.text}</p>
      {notice.action && (
        <button
          type="button"
          className="button"
          onClick={() => {
            dismiss();
            void editor.attempt(() => notice.action?.run());
          }}
        >
          {notice.action.label}
        </button>
      )}
      <IconButton icon={X} label="Dismiss" onClick={dismiss} />
    </div>
  );
}

export function Notices(): ReactNode {
  const [notices, busy] = useEditorState((state) => [state.notices, state.busy] as const);
  return (
    <div className="notices" aria-live="polite">
      {notices.map((notice) => (
        <NoticeRow key={notice.id} notice={notice} />
      ))}
      {busy && (
        <div className="notice">
          <LoaderCircle />
          <p>{busy}</p>
        </div>
      )}
    </div>
  );
}
