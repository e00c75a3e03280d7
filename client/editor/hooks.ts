import type { RequestDefinition } from '@archloom/core/protocol';
import { createContext, useContext, useEffect, useState } from 'react';
import type { z } from 'zod';
import { useStore } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { Disconnected } from './diagram/session';
import { explain, type Editor } from './editor';
import type { EditorState } from './state';

export const EditorContext = createContext<Editor | undefined>(undefined);

export const useEditor = (): Editor => useContext(EditorContext)!;

/** A part of the state. An object or array that `select` makes is compared by its members. */
export function useEditorState<T>(select: (state: EditorState) => T): T {
  return useStore(useEditor().store, useShallow(select));
}

/** The value as it was when it last stayed the same for `pause` milliseconds. */
export function useSettled<T>(value: T, pause: number): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), pause);
    return () => clearTimeout(timer);
  }, [value, pause]);
  return pause === 0 ? value : settled;
}

export interface Asked<R> {
  /** While a new answer is awaited, the last one. */
  readonly result?: R;
  readonly error?: string;
}

/** The server's answer, asked for again whenever the parameters or the model change. Without parameters, none. */
export function useAnswer<S extends z.ZodObject, R>(
  request: RequestDefinition<S, R>,
  params: z.input<S> | undefined,
  version?: unknown,
): Asked<R> {
  return useAnswerAt(
    request,
    params,
    useEditorState((state) => state.revision),
    version,
  );
}

/** As `useAnswer`, for an answer that is too costly to follow every edit: it follows `revision`. */
export function useAnswerAt<S extends z.ZodObject, R>(
  request: RequestDefinition<S, R>,
  params: z.input<S> | undefined,
  revision: number,
  version?: unknown,
): Asked<R> {
  const editor = useEditor();
  const connection = useEditorState((state) => state.connection);
  const [asked, setAsked] = useState<Asked<R>>({});
  useEffect(() => {
    if (params === undefined) return setAsked({});
    if (!editor.session) return;
    let wanted = true;
    editor.ask(request, params).then(
      (result) => wanted && setAsked({ result }),
      (error: unknown) => wanted && !(error instanceof Disconnected) && setAsked({ error: explain(error) }),
    );
    return () => void (wanted = false);
  }, [editor, request, JSON.stringify(params), revision, connection === 'lost', version]);
  return params === undefined ? {} : asked;
}
