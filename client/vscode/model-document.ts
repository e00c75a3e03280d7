import type { ModelLink } from '@archloom/ide/model-link';
import * as vscode from 'vscode';
import { showError } from './show-error';

export type DocumentChange =
  vscode.CustomDocumentEditEvent<ModelDocument> | vscode.CustomDocumentContentChangeEvent<ModelDocument>;

type Direction = 'undo' | 'redo';

/** VS Code hears of a tab's state a moment after it has changed. */
const SETTLING_TIME = 150;
/** How much of the history from before a reload VS Code's own Undo reaches. The editor's reaches all. */
const EARLIER_STEPS = 100;

/**
 * A model as VS Code sees it. VS Code keeps its own list of edits and works out from it whether a tab is dirty, but the
 * history is the server's, and agents and other windows move in it too. So each entry of VS Code's list only means "one
 * step", and the tab's mark is put right whenever it differs from the server's.
 */
export class ModelDocument implements vscode.CustomDocument {
  /** The lengths of VS Code's two lists. */
  private readonly entries = { undo: 0, redo: 0 };
  /** Undo and redo that VS Code knows of and the server has yet to report. */
  private expected = 0;
  /** While set, what VS Code asks for has been done already, and only its own lists and mark are to follow. */
  private catchingUp?: Direction | 'save';
  private working = 0;
  private isShown = false;
  private isDisposed = false;
  private isFirstCheck = true;
  private timer?: NodeJS.Timeout;
  private readonly listeners = vscode.Disposable.from(
    vscode.window.tabGroups.onDidChangeTabs(() => this.checkMarkSoon()),
    vscode.workspace.onWillRenameFiles((event) => {
      const moves = event.files.some(({ oldUri }) => `${this.uri.toString()}/`.startsWith(`${oldUri.toString()}/`));
      if (moves) event.waitUntil(this.link.beforeMove(() => vscode.workspace.save(this.uri)));
    }),
  );

  constructor(
    readonly uri: vscode.Uri,
    readonly link: ModelLink,
    private readonly problems: { dispose(): void },
    private readonly report: (change: DocumentChange) => void,
  ) {
    link.onDirtyChanged(() => this.checkMarkSoon());
    link.onChanged((reason) => {
      if (reason === 'operation' || (reason === 'redo' && this.expected === 0)) this.addEntry();
      else if (reason !== 'external') this.expected = Math.max(0, this.expected - 1);
    });
  }

  /** VS Code takes reports about a document only once it has an editor. */
  shown(): void {
    this.isShown = true;
    this.checkMarkSoon();
  }

  /** VS Code keeps the mark of a cancelled save. It would say nothing of a failure in an auto-save or on closing. */
  async save(): Promise<void> {
    if (this.catchingUp === 'save') return;
    await this.work(() => this.link.save()).catch((error: unknown) => {
      showError(error);
      throw new vscode.CancellationError();
    });
    if (this.link.isTyping) throw new vscode.CancellationError();
  }

  /** As with text, the changes move to the new file and the old one stays as it was saved. */
  async saveAs(destination: vscode.Uri): Promise<void> {
    if (destination.toString() === this.uri.toString()) return this.save();
    await vscode.workspace.fs.writeFile(destination, Buffer.from(await this.link.copy(), 'base64'));
    if (this.link.dirty) await this.revert();
  }

  revert(): Promise<void> {
    const exists = (): PromiseLike<boolean> => vscode.workspace.fs.stat(this.uri).then(Boolean, () => false);
    return this.work(() => this.link.revert(exists));
  }

  /** The person has undone or redone inside the editor, which therefore has the focus that the command goes by. */
  async followEditor(direction: Direction): Promise<void> {
    if (this.entries[direction] === 0 || this.catchingUp) return;
    this.expected++;
    await this.catchUp(direction, () => vscode.commands.executeCommand(direction));
  }

  /** On "Don't Save", VS Code closes the document without waiting for its revert, which still needs the link. */
  dispose(): void {
    const wasDisposed = this.isDisposed;
    this.isDisposed = true;
    clearTimeout(this.timer);
    this.listeners.dispose();
    if (!wasDisposed) this.problems.dispose();
    if (this.working === 0) this.link.dispose();
  }

  private addEntry(): void {
    this.entries.undo++;
    this.entries.redo = this.expected = 0;
    this.report({ document: this, undo: () => this.travel('undo'), redo: () => this.travel('redo') });
  }

  private async listEarlierSteps(): Promise<void> {
    const steps = await this.link.stepsToUndo(EARLIER_STEPS);
    while (this.entries.undo < steps && !this.isDisposed) this.addEntry();
  }

  private async travel(direction: Direction): Promise<void> {
    this.entries[direction]--;
    this.entries[direction === 'undo' ? 'redo' : 'undo']++;
    if (this.catchingUp === direction) return;
    this.expected++;
    await this.work(() => this.link.travel(direction));
  }

  private async catchUp(on: Direction | 'save', command: () => Thenable<unknown>): Promise<void> {
    this.catchingUp = on;
    await this.work(command).finally(() => (this.catchingUp = undefined));
  }

  private async work(task: () => Thenable<unknown>): Promise<void> {
    this.working++;
    try {
      await task();
    } finally {
      this.working--;
      if (this.isDisposed) this.dispose();
      else this.checkMarkSoon();
    }
  }

  private checkMarkSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.checkMark(), SETTLING_TIME);
  }

  private checkMark(): void {
    const isOurs = (uri: vscode.Uri): boolean => uri.toString() === this.uri.toString();
    const tab = vscode.window.tabGroups.all
      .flatMap(({ tabs }) => tabs)
      .find(({ input }) => input instanceof vscode.TabInputCustom && isOurs(input.uri));
    if (!tab || !this.isShown || this.working > 0) return;
    // A tab that comes back after a crash may show its old mark while VS Code counts it as clean, and would not ask.
    const isInDoubt = this.isFirstCheck && tab.isDirty;
    if (this.isFirstCheck && this.link.dirty) this.listEarlierSteps().catch(() => undefined);
    this.isFirstCheck = false;
    if (isInDoubt || (this.link.dirty && !tab.isDirty)) this.report({ document: this });
    // That save would also take a text editor's changes to the file.
    const hasDirtyText = vscode.workspace.textDocuments.some((text) => text.isDirty && isOurs(text.uri));
    if (tab.isDirty && !this.link.dirty && !hasDirtyText)
      void this.catchUp('save', () => vscode.workspace.save(this.uri));
  }
}
