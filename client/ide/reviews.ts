import { PROPOSED, proposalNotice, type ProposedAction } from '@archloom/core/protocol';
import { GlspSession } from '@archloom/core/session';
import type { Action, GLSPClient } from '@eclipse-glsp/protocol';
import { withoutLinks } from './notice-text';

/** What an IDE does to lead a person to a review. */
export interface ReviewServices {
  /** Shows a notice with one button, and says whether that was pressed. */
  offer(text: string, button: string): PromiseLike<boolean>;
  /** Opens a file URL in the editor, whatever its ending. */
  open(url: string): PromiseLike<unknown>;
}

/** An editor in a tab. */
export interface ReviewPlace {
  /** Of its model's file, as the server names it. */
  readonly url: string;
  readonly isVisible: boolean;
  showReview(): void;
}

/** An agent that goes on proposing is announced no more often than this, in milliseconds. */
const QUIET_TIME = 60_000;

const isProposed = (action: Action): action is ProposedAction => action.kind === PROPOSED;

/** Tells the person at one window of changes that wait in a model which no editor there has in sight. */
export class Reviews {
  private readonly editors = new Set<ReviewPlace>();
  private readonly toldAt = new Map<string, number>();
  /** The files that are being opened for a review. */
  private readonly wanted = new Set<string>();

  constructor(
    private readonly ide: ReviewServices,
    private readonly log: (error: unknown) => void,
  ) {}

  /** Resolves when that server has gone. */
  async follow(client: GLSPClient): Promise<void> {
    const onAction = (action: Action): void => void (isProposed(action) && this.announce(action).catch(this.log));
    await (
      await GlspSession.open(client, { accepts: [PROPOSED], onAction })
    ).closed;
  }

  add(editor: ReviewPlace): void {
    this.editors.add(editor);
    if (this.wanted.delete(editor.url)) editor.showReview();
  }

  remove(editor: ReviewPlace): void {
    this.editors.delete(editor);
  }

  private editorsOf(url: string): ReviewPlace[] {
    return [...this.editors].filter((editor) => editor.url === url);
  }

  private async announce({ path, url, isFirst }: ProposedAction): Promise<void> {
    if (isFirst) this.toldAt.delete(url);
    const isTold = Date.now() < (this.toldAt.get(url) ?? 0) + QUIET_TIME;
    if (isTold || this.editorsOf(url).some(({ isVisible }) => isVisible)) return;
    this.toldAt.set(url, Date.now());
    if (!(await this.ide.offer(withoutLinks(proposalNotice(path)), 'Review'))) return;
    const [editor] = this.editorsOf(url);
    if (editor) return editor.showReview();
    this.wanted.add(url);
    await this.ide.open(url);
  }
}
