import { messageOf } from '@archloom/core/basics';
import { FrameHost } from '@archloom/ide/frame-host';
import type { FromFrame, Theme, ToFrame } from '@archloom/ide/frame-messages';
import { framePage } from '@archloom/ide/frame-page';
import { TIME_FOR_TEXT, type ModelLink } from '@archloom/ide/model-link';
import { withoutLinks } from '@archloom/ide/notice-text';
import { followProblems, type ProblemRow } from '@archloom/ide/problem-feed';
import type { Reviews } from '@archloom/ide/reviews';
import { Disposable, Event, MessageService, type URI } from '@theia/core';
import {
  ApplicationShell,
  BaseWidget,
  codicon,
  ConfirmDialog,
  Endpoint,
  SaveableWidget,
  StorageService,
  type Message,
  type Navigatable,
  type SaveableSource,
} from '@theia/core/lib/browser';
import { ThemeService } from '@theia/core/lib/browser/theming';
import { BinaryBuffer } from '@theia/core/lib/common/buffer';
import { wait } from '@theia/core/lib/common/promise-util';
import { inject, injectable } from '@theia/core/shared/inversify';
import { DiagnosticSeverity, Range } from '@theia/core/shared/vscode-languageserver-protocol';
import { FileDialogService } from '@theia/filesystem/lib/browser';
import { FileService } from '@theia/filesystem/lib/browser/file-service';
import type { FileOperation } from '@theia/filesystem/lib/common/files';
import { ProblemManager } from '@theia/markers/lib/browser';

import { FRAME_PATH } from '../protocol';
import { passInputOn } from './frame-input';
import { ModelSaveable } from './model-saveable';

export const EDITOR_ID = 'archloom.editor';
/** Theia declares it in a const enum, which a bundler cannot read. */
const MOVE: FileOperation.MOVE = 2;

/** The editor sits in a frame, so that its styles and keys and Theia's do not disturb one another. */
@injectable()
export class EditorWidget extends BaseWidget implements Navigatable, SaveableSource {
  @inject(ApplicationShell) private readonly shell!: ApplicationShell;
  @inject(ThemeService) private readonly themes!: ThemeService;
  @inject(StorageService) private readonly storage!: StorageService;
  @inject(ProblemManager) private readonly problems!: ProblemManager;
  @inject(FileService) private readonly files!: FileService;
  @inject(FileDialogService) private readonly dialogs!: FileDialogService;
  @inject(MessageService) private readonly messages!: MessageService;

  saveable!: ModelSaveable;
  link!: ModelLink;
  private uri!: URI;
  private problemRows: readonly ProblemRow[] = [];
  private readonly frame = document.createElement('iframe');

  async open(uri: URI, link: ModelLink, reviews: Reviews): Promise<this> {
    await link.ready();
    [this.uri, this.link, this.id] = [uri, link, `${EDITOR_ID}:${uri.toString()}`];
    this.saveable = new ModelSaveable(
      link,
      () => this.files.exists(uri),
      (error) => this.showError(error),
    );
    Object.assign(this.title, {
      label: uri.path.base,
      caption: uri.path.fsPath(),
      iconClass: codicon('type-hierarchy'),
      closable: true,
    });
    this.toDispose.pushAll([
      link,
      await this.hostFrame(reviews),
      this.themes.onDidColorThemeChange(() => this.post({ type: 'theme', theme: this.theme() })),
      this.files.onWillRunUserOperation((event) => {
        if (!event.source?.isEqualOrParent(uri) || event.operation !== MOVE) return;
        this.saveable.autosaveable = false;
        event.waitUntil(link.beforeMove(() => this.saveable.save()));
      }),
      this.files.onDidFailUserOperation(() => (this.saveable.autosaveable = true)),
      Event.once(Event.filter(this.shell.onDidAddWidget, (widget) => widget === this))(() =>
        this.endTypingBeforeClose(),
      ),
      followProblems(link, (rows) => this.showProblems(rows)),
    ]);
    return this;
  }

  getResourceUri(): URI {
    return this.uri;
  }

  createMoveToUri(uri: URI): URI {
    return uri;
  }

  /** A click in Problems gives only the row's range, so its line is the row's number. */
  revealProblem({ start, end }: Range): void {
    const row = end.character === 0 && this.problemRows[start.line];
    if (row) this.post({ type: 'reveal', id: row.id, viewId: row.viewId });
  }

  protected override onActivateRequest(message: Message): void {
    super.onActivateRequest(message);
    this.frame.focus();
    // The shell follows the focus by events, and a frame that gets it sends none.
    this.frame.dispatchEvent(new FocusEvent('focus'));
  }

  /** A click on the tab's cross leaves the focus in the frame. Theia gives a widget these two methods when it is added. */
  private endTypingBeforeClose(): void {
    if (!SaveableWidget.is(this)) return;
    const close = this.closeWithSaving.bind(this);
    const closeWithSaving = async (options?: SaveableWidget.CloseOptions): Promise<void> => {
      if (document.activeElement === this.frame) {
        this.post({ type: 'endTyping' });
        await wait(TIME_FOR_TEXT);
      }
      return close(options);
    };
    Object.assign(this, { close: closeWithSaving, closeWithSaving });
  }

  private async hostFrame(reviews: Reviews): Promise<Disposable> {
    let stored = await this.storage.getData<Record<string, string>>(this.id, {});
    const host = new FrameHost(this.link, reviews, {
      post: (message) => this.post(message),
      theme: () => this.theme(),
      isVisible: () => this.isVisible,
      reveal: () => void this.shell.activateWidget(this.id),
      stored: () => stored,
      store: (changed) => void this.storage.setData(this.id, (stored = changed)),
      saveFile: (name, base64) => void this.saveBeside(name, base64).catch((error) => this.showError(error)),
    });
    const receive = ({ source, data }: MessageEvent<FromFrame>): void => {
      if (source === this.frame.contentWindow) host.receive(data);
    };
    addEventListener('message', receive);

    const folder = new Endpoint({ path: FRAME_PATH }).getRestUrl().toString();
    this.frame.title = this.title.label;
    this.frame.style.cssText = 'display: block; width: 100%; height: 100%; border: 0';
    this.frame.srcdoc = framePage(folder, `${folder}/`);
    this.frame.onload = () => passInputOn(this.frame);
    this.node.append(this.frame);
    return Disposable.create(() => {
      removeEventListener('message', receive);
      host.dispose();
    });
  }

  private post(message: ToFrame): void {
    this.frame.contentWindow?.postMessage(message, '/');
  }

  private theme(): Theme {
    return ['dark', 'hc'].includes(this.themes.getCurrentTheme().type) ? 'dark' : 'light';
  }

  private showProblems(rows: readonly ProblemRow[]): void {
    this.problemRows = rows;
    const diagnostics = rows.map(({ isError, message, rule, source }, line) => ({
      range: Range.create(line, 0, line, 0),
      severity: isError ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
      message,
      source,
      code: rule,
    }));
    this.problems.setMarkers(this.uri, EDITOR_ID, diagnostics);
  }

  private async saveBeside(name: string, base64: string): Promise<void> {
    const folder = await this.files.resolve(this.uri.parent);
    const file = await this.dialogs.showSaveDialog({ title: 'Export', inputValue: name }, folder);
    if (!file) return;
    const question = { title: 'Replace', msg: `${file.path.base} already exists. Replace it?` };
    if (!(await this.files.exists(file)) || (await new ConfirmDialog(question).open()))
      await this.files.writeFile(file, BinaryBuffer.wrap(Buffer.from(base64, 'base64')));
  }

  private showError(error: unknown): void {
    void this.messages.error(withoutLinks(messageOf(error)));
  }
}
