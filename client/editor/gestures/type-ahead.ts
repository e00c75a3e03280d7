import type { Editor } from '../editor';

/** What was typed for a field before it was there. */
export interface TypedAhead {
  readonly text: string;
  /** Enter or Escape was pressed too. */
  readonly isFinished: boolean;
}

/** Keeps what is typed on the canvas while `work` runs, which would otherwise be taken for shortcuts. */
export async function typedDuring<T>({ canvas }: Editor, work: Promise<T>): Promise<[T, TypedAhead]> {
  const typed = { text: '', isFinished: false };
  function onKey(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, shiftKey } = event;
    if (ctrlKey || metaKey || typed.isFinished) return;
    if (key === 'Enter' && shiftKey) typed.text += '\n';
    else if (key === 'Enter') typed.isFinished = true;
    else if (key === 'Escape') Object.assign(typed, { text: '', isFinished: true });
    else if (key === 'Backspace') typed.text = typed.text.replace(/.$/u, '');
    else if (/^.$/u.test(key)) typed.text += key;
    else return;
    event.preventDefault();
  }
  canvas.surface.addEventListener('keydown', onKey);
  try {
    return [await work, typed];
  } finally {
    canvas.surface.removeEventListener('keydown', onKey);
  }
}
