import { messageOf } from '@archloom/core/basics';
import { withoutLinks } from '@archloom/ide/notice-text';
import { MessageService, type URI } from '@theia/core';
import { NavigatableWidgetOpenHandler, type WidgetOpenerOptions } from '@theia/core/lib/browser';
import { inject, injectable } from '@theia/core/shared/inversify';
import { Range } from '@theia/core/shared/vscode-languageserver-protocol';
import { EDITOR_ID, type EditorWidget } from './editor-widget';

/** Above the text editor's 100. */
export const PRIORITY = 500;

@injectable()
export class EditorOpener extends NavigatableWidgetOpenHandler<EditorWidget> {
  readonly id = EDITOR_ID;
  readonly label = 'Archloom';
  @inject(MessageService) private readonly messages!: MessageService;

  canHandle(uri: URI): number {
    return uri.scheme === 'file' && uri.path.ext.toLowerCase() === '.archimate' ? PRIORITY : 0;
  }

  override async open(uri: URI, options?: WidgetOpenerOptions & { selection?: unknown }): Promise<EditorWidget> {
    const widget = await super.open(uri, options).catch((error: unknown) => {
      void this.messages.error(withoutLinks(messageOf(error)));
      throw error;
    });
    if (Range.is(options?.selection)) widget.revealProblem(options.selection);
    return widget;
  }
}
