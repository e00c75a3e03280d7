import type { Editor } from '@archloom/editor';

const FIELD_WITH_UNSENT_TEXT = '[data-unsent], textarea.rename, [role=tree] input';
const LOOK_EVERY = 50;

/** Reports when the editor begins to hold text that the model has yet to get, and when that is sent or given up. */
export function followTyping(editor: Editor, report: (typing: boolean) => void): void {
  let [typing, field, timer]: [boolean, Element?, number?] = [false];

  function look(): void {
    const isUnsent = !!field?.isConnected && field.matches(FIELD_WITH_UNSENT_TEXT);
    if ((isUnsent || editor.heldTexts > 0) !== typing) report((typing = !typing));
    timer = typing ? window.setTimeout(look, LOOK_EVERY) : undefined;
  }

  editor.root.addEventListener('input', ({ target }) => {
    if (target instanceof Element) field = target;
    timer ??= window.setTimeout(look);
  });
  // A field goes on differing from a model that took its text as no change. An Enter that starts a line is input again.
  editor.root.addEventListener('focusout', () => (field = undefined));
  editor.root.addEventListener('keydown', ({ key, isComposing }) => {
    if (key === 'Enter' && !isComposing) field = undefined;
  });
}
