import { mountEditor, type EditorHost, type MountedEditor } from '@archloom/editor';
import { Tunnel } from '@archloom/core/session';
import type { GLSPClient } from '@eclipse-glsp/client';
import { toBase64 } from '@exodus/bytes/base64.js';
import type { FromFrame, ToFrame } from '../frame-messages';
import { beforeTabMayClose } from './closing';
import { keepUndoFromIde } from './keys';

declare const acquireVsCodeApi: (() => { postMessage(message: FromFrame): void }) | undefined;

const webview = typeof acquireVsCodeApi === 'function' ? acquireVsCodeApi() : undefined;
const post = (message: FromFrame): void => (webview ? webview.postMessage(message) : parent.postMessage(message, '*'));

let mounted: MountedEditor | undefined;
let closesSilently = false;
let attempt: { resolve(client: GLSPClient): void; reject(error: Error): void } | undefined;
let current: { tunnel: Tunnel; client: GLSPClient } | undefined;

function show({ model, theme, stored }: Extract<ToFrame, { type: 'show' }>): MountedEditor {
  const host: EditorHost = {
    connect: () =>
      new Promise((resolve, reject) => {
        attempt = { resolve, reject };
        post({ type: 'connect' });
      }),
    location: { model },
    fixedModel: true,
    isInIde: true,
    theme,
    storage: {
      getItem: (key) => stored[key] ?? null,
      setItem: (key, value) => post({ type: 'store', stored: Object.assign(stored, { [key]: value }) }),
    },
    saveFile: (name, bytes) => post({ type: 'saveFile', name, base64: toBase64(bytes) }),
    onTyping: (typing) => post({ type: 'typing', typing }),
  };
  return mountEditor(document.getElementById('editor')!, host);
}

function receive(message: ToFrame): void {
  switch (message.type) {
    case 'show':
      return void (mounted ??= show(message));
    case 'theme':
      return mounted?.setTheme(message.theme);
    case 'review':
      return mounted?.editor.showPanel('pending');
    case 'reveal':
      return void mounted?.editor.reveal([message.id], message.viewId);
    case 'endTyping':
      return mounted?.editor.sendTyped();
    case 'closing':
      return void (closesSilently = message.isSilent);
    case 'connected': {
      const tunnel = new Tunnel(post);
      current = { tunnel, client: tunnel.client() };
      return attempt?.resolve(current.client);
    }
    case 'disconnected':
      void current?.client.stop();
      current = undefined;
      return attempt?.reject(new Error('There is no server.'));
    case 'glsp':
      return current?.tunnel.receive(message);
  }
}

// VS Code hides a webview's parent, but posts from the webview's own origin.
addEventListener('message', ({ source, origin, data }: MessageEvent<ToFrame>) => {
  if (webview ? origin === location.origin : source === parent) receive(data);
});
// VS Code's styles for a webview would recolour quotes, code and keys.
document.getElementById('_defaultStyles')?.remove();
keepUndoFromIde();
beforeTabMayClose(() => {
  if (!closesSilently || !mounted?.editor.hasUnsentText) return false;
  mounted.editor.sendTyped();
  return true;
});
post({ type: 'loaded' });
