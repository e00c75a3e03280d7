import type { Point } from '@archloom/core/model';

export const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const isApple = (): boolean => /Mac|iPhone|iPad/.test(navigator.userAgent);
const UNSHIFTED: Readonly<Record<string, string>> = { '{': '[', '}': ']' };

type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'shiftKey' | 'altKey'>;

/** A key press as commands name it, such as `Mod+Shift+Z`. */
export function keyNameOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyPress): string {
  // On a Cyrillic, Greek or Hebrew layout a letter goes by its place on the keyboard.
  const typed = /^\P{ASCII}$/u.test(key) && code.startsWith('Key') ? code.slice(3) : key;
  const name = UNSHIFTED[typed] ?? (typed.length === 1 ? typed.toUpperCase() : typed);
  // Shift is how some layouts type a sign or digit at all.
  const shifted = shiftKey && !/^[^a-z{}]$/i.test(typed);
  return [(ctrlKey || metaKey) && 'Mod', altKey && 'Alt', shifted && 'Shift', name].filter(Boolean).join('+');
}

export const keyLabel = (name: string): string =>
  isApple() ? name.replace('Mod+', '⌘').replace('Shift+', '⇧') : name.replace('Mod', 'Ctrl').replace('Escape', 'Esc');
