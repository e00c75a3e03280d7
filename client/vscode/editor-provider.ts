import type { Connections } from '@archloom/ide/connections';
import { ModelLink } from '@archloom/ide/model-link';
import type { Servers } from '@archloom/ide/node/servers';
import { followProblems, type ProblemRow } from '@archloom/ide/problem-feed';
import { mkdtempSync, rmSync } from 'node:fs';
import { mkdtemp, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import * as vscode from 'vscode';
import { connect } from './connect';
import { showEditor } from './editor-panel';
import { ModelDocument, type DocumentChange } from './model-document';

export const VIEW_TYPE = 'archloom.editor';

function diagnosticOf({ isError, message, rule, source }: ProblemRow): vscode.Diagnostic {
  const severity = isError ? vscode.DiagnosticSeverity.Error : vscode.DiagnosticSeverity.Warning;
  return Object.assign(new vscode.Diagnostic(new vscode.Range(0, 0, 0, 0), message, severity), { source, code: rule });
}

/**
 * Stands in for GLSP's `GlspEditorProvider` and connector, which allow a document one session, leave a failed save
 * waiting for ever, and keep the unsaved work on a revert.
 */
export class EditorProvider implements vscode.CustomEditorProvider<ModelDocument> {
  private readonly changes = new vscode.EventEmitter<DocumentChange>();
  readonly onDidChangeCustomDocument = this.changes.event;
  private readonly diagnostics = vscode.languages.createDiagnosticCollection('archloom');
  private copies?: string;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly connections: Connections,
    private readonly readOnlyServers: Servers,
  ) {}

  async openCustomDocument(uri: vscode.Uri): Promise<ModelDocument> {
    const link = uri.scheme === 'file' ? this.linkToFile(uri) : await this.linkToCopy(uri);
    await link.ready();
    const problems = followProblems(link, (rows) => this.diagnostics.set(uri, rows.map(diagnosticOf)));
    return new ModelDocument(uri, link, problems, (change) => this.changes.fire(change));
  }

  resolveCustomEditor(document: ModelDocument, panel: vscode.WebviewPanel): void {
    showEditor(document, panel, this.connections.reviews, this.context);
    document.shown();
  }

  saveCustomDocument(document: ModelDocument): Promise<void> {
    return document.save();
  }

  saveCustomDocumentAs(document: ModelDocument, destination: vscode.Uri): Promise<void> {
    return document.saveAs(destination);
  }

  revertCustomDocument(document: ModelDocument): Promise<void> {
    return document.revert();
  }

  /** Hot exit needs no copy here: the server's journal has every step before the editor shows it. */
  backupCustomDocument({ uri }: ModelDocument): Promise<vscode.CustomDocumentBackup> {
    return Promise.resolve({ id: uri.toString(), delete: () => undefined });
  }

  dispose(): void {
    this.diagnostics.dispose();
    if (this.copies) rmSync(this.copies, { recursive: true, force: true });
  }

  private linkToFile(uri: vscode.Uri): ModelLink {
    const folder = vscode.workspace.getWorkspaceFolder(uri)?.uri.fsPath ?? path.dirname(uri.fsPath);
    return new ModelLink(pathToFileURL(uri.fsPath).href, () => this.connections.toModel(folder, uri.fsPath));
  }

  /** What is not on the disk, such as the older side of a Git comparison, is shown read-only from a copy. */
  private async linkToCopy(uri: vscode.Uri): Promise<ModelLink> {
    const folder = (this.copies ??= mkdtempSync(path.join(os.tmpdir(), 'archloom-')));
    const file = path.join(await mkdtemp(path.join(folder, 'copy-')), 'model.archimate');
    await writeFile(file, await vscode.workspace.fs.readFile(uri));
    return new ModelLink(pathToFileURL(file).href, async () =>
      connect(this.readOnlyServers, await this.readOnlyServers.locate(folder, file)),
    );
  }
}
