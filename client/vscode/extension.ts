import 'reflect-metadata';
import { Connections } from '@archloom/ide/connections';
import { Servers } from '@archloom/ide/node/servers';
import { GlspMcpServerProvider } from '@eclipse-glsp/vscode-integration/node';
import * as vscode from 'vscode';
import { connect } from './connect';
import { EditorProvider, VIEW_TYPE } from './editor-provider';

let started: Servers[] = [];

async function offerFoldersWithModels(connections: Connections): Promise<void> {
  for (const folder of vscode.workspace.workspaceFolders ?? []) {
    const models = await vscode.workspace.findFiles(new vscode.RelativePattern(folder, '**/*.archimate'), undefined, 1);
    if (models.length > 0) connections.offer(folder.uri.fsPath);
  }
}

export function activate(context: vscode.ExtensionContext): void {
  const output = vscode.window.createOutputChannel('Archloom');
  const log = (message: unknown): void => output.appendLine(String(message));
  const command = context.asAbsolutePath('server/bin/archloom.js');
  const servers = new Servers(command, log, vscode.workspace.getConfiguration('archloom').get('serverOptions'));
  const readOnlyServers = new Servers(command, log, ['--read-only']);
  started = [servers, readOnlyServers];

  const mcp = new GlspMcpServerProvider();
  const connections = new Connections(
    {
      locate: (folder, file) => servers.locate(folder, file),
      connect: (address, mcpName) => connect(servers, address, mcpName),
      register: ({ initializeResult }) => void mcp.addServer(initializeResult!),
      log,
    },
    {
      offer: async (text, button) => (await vscode.window.showInformationMessage(text, button)) === button,
      open: (url) => vscode.commands.executeCommand('vscode.openWith', vscode.Uri.parse(url), VIEW_TYPE),
    },
  );
  const editors = new EditorProvider(context, connections, readOnlyServers);
  context.subscriptions.push(
    output,
    mcp,
    editors,
    vscode.lm.registerMcpServerDefinitionProvider('archloom', mcp),
    vscode.window.registerCustomEditorProvider(VIEW_TYPE, editors, {
      supportsMultipleEditorsPerDocument: true,
      webviewOptions: { retainContextWhenHidden: true },
    }),
    vscode.workspace.onDidChangeWorkspaceFolders(() => offerFoldersWithModels(connections)),
  );
  void offerFoldersWithModels(connections);
}

export async function deactivate(): Promise<void> {
  await Promise.all(started.map((servers) => servers.stop()));
}
