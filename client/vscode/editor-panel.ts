import { FrameHost } from '@archloom/ide/frame-host';
import type { FromFrame, Theme, ToFrame } from '@archloom/ide/frame-messages';
import { framePage } from '@archloom/ide/frame-page';
import type { Reviews } from '@archloom/ide/reviews';
import { RedoAction, UndoAction } from '@eclipse-glsp/protocol';
import * as vscode from 'vscode';
import type { ModelDocument } from './model-document';
import { showError } from './show-error';

function theme(): Theme {
  const { Dark, HighContrast } = vscode.ColorThemeKind;
  return [Dark, HighContrast].includes(vscode.window.activeColorTheme.kind) ? 'dark' : 'light';
}

async function saveBeside(model: vscode.Uri, name: string, base64: string): Promise<void> {
  const file = await vscode.window.showSaveDialog({ defaultUri: vscode.Uri.joinPath(model, '..', name) });
  if (file) await vscode.workspace.fs.writeFile(file, Buffer.from(base64, 'base64'));
}

/** Fills a panel with the editor, until the panel closes. */
export function showEditor(
  document: ModelDocument,
  panel: vscode.WebviewPanel,
  reviews: Reviews,
  { extensionUri, workspaceState }: vscode.ExtensionContext,
): void {
  const { webview } = panel;
  const { uri } = document;
  const post = (message: ToFrame): void => void webview.postMessage(message);
  const host = new FrameHost(document.link, reviews, {
    post,
    theme,
    isVisible: () => panel.visible,
    reveal: () => panel.reveal(),
    stored: () => workspaceState.get(uri.toString(), {}),
    store: (stored) => void workspaceState.update(uri.toString(), stored),
    saveFile: (name, base64) => void saveBeside(uri, name, base64).catch(showError),
    onAction(action) {
      if (UndoAction.is(action)) void document.followEditor('undo');
      else if (RedoAction.is(action)) void document.followEditor('redo');
    },
  });
  const owned = vscode.Disposable.from(
    host,
    webview.onDidReceiveMessage((message: FromFrame) => host.receive(message)),
    vscode.window.onDidChangeActiveColorTheme(() => post({ type: 'theme', theme: theme() })),
  );
  panel.onDidDispose(() => void owned.dispose());

  const files = vscode.Uri.joinPath(extensionUri, 'frame');
  webview.options = { enableScripts: true, localResourceRoots: [files] };
  webview.html = framePage(webview.asWebviewUri(files).toString(), webview.cspSource);
}
