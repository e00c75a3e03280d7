/**
 * An IDE runs its own command for each key that reaches the frame's window. In a text field, undo is the field's, and in a
 * dialog it must not change the model behind that.
 */
export function keepUndoFromIde(): void {
  document.addEventListener('keydown', (event) => {
    if (!(event.ctrlKey || event.metaKey) || !/^[zy]$/i.test(event.key)) return;
    const inField = event.target instanceof Element && event.target.matches('input, textarea');
    if (inField || document.querySelector('[role=dialog]')) event.stopPropagation();
  });
}
