import { useEffect, useRef } from 'react';
import { useEditor } from './hooks';
import { Typing, type TypedText } from './typing';

interface FieldTyping {
  /** Whether something was typed, and is neither sent nor given up. */
  readonly isUnderWay: () => boolean;
  /** `shown` is what the field held before. */
  readonly type: (text: string, shown: string) => void;
  /** Undefined if nothing was typed. */
  readonly send: () => Promise<unknown> | undefined;
  readonly giveUp: () => void;
}

/**
 * For a field whose text is `stored` in the model; undefined stands for several that differ. What was typed is also sent
 * when the field is removed.
 */
export function useTyping(stored: string | undefined, target: TypedText): FieldTyping {
  const editor = useEditor();
  const typing = useRef<Typing>(undefined);

  function end(): Typing | undefined {
    const ended = typing.current;
    typing.current = undefined;
    editor.noteUnsent(typing, false);
    return ended;
  }

  function send(): Promise<unknown> | undefined {
    const sending = typing.current?.send();
    end();
    return sending;
  }

  useEffect(() => typing.current?.see(stored), [stored]);
  useEffect(() => () => void send(), []);

  return {
    isUnderWay: () => typing.current !== undefined,
    type(text, shown) {
      if (!typing.current) {
        const sent = [...editor.justSent].map(({ text }) => text);
        typing.current = new Typing(editor, target, shown, [stored, ...sent]);
        typing.current.see(stored);
      }
      typing.current.type(text, target);
      editor.noteUnsent(typing, !target.isLocal && typing.current.isChanged);
    },
    send,
    giveUp: () => end()?.settle(),
  };
}
