import type { GlspMessage } from '@archloom/core/session';

/** In an IDE the editor runs in a frame of its own: a webview or an iframe. This is all that passes between the two. */

export type Theme = 'light' | 'dark';

export type ToFrame =
  | { readonly type: 'show'; readonly model: string; readonly theme: Theme; readonly stored: Record<string, string> }
  | { readonly type: 'theme'; readonly theme: Theme }
  | { readonly type: 'review' }
  | { readonly type: 'reveal'; readonly id: string; readonly viewId?: string }
  | { readonly type: 'endTyping' }
  /** An IDE closes a tab with no question if another shows the same file. */
  | { readonly type: 'closing'; readonly isSilent: boolean }
  | { readonly type: 'connected' }
  | { readonly type: 'disconnected' }
  | GlspMessage;

export type FromFrame =
  | { readonly type: 'loaded' }
  | { readonly type: 'connect' }
  | { readonly type: 'typing'; readonly typing: boolean }
  | { readonly type: 'store'; readonly stored: Record<string, string> }
  | { readonly type: 'saveFile'; readonly name: string; readonly base64: string }
  | GlspMessage;
