import { onOneLine, quote } from '@archloom/core/model';
import { GetDetails, type Details } from '@archloom/core/protocol';
import type { Editor } from './editor';

/** In milliseconds: how long after its write a text may still be on its way to the fields that show it. */
const ECHO_TIME = 5000;

/** A text of the model that a field edits. */
export interface StoredText {
  /** Names it at the start of a sentence. */
  readonly title: string;
  /** The text as it is now, which the field may not have been given yet. Undefined if it is gone. */
  readonly read?: () => Promise<string | undefined>;
}

export interface TypedText extends StoredText {
  /** Whether two texts can stand one below the other. */
  readonly hasLines?: boolean;
  /** For text that is not for the model, and so is no unsaved work and meets nobody else's. */
  readonly isLocal?: boolean;
  readonly write: (text: string) => unknown;
}

/** A text that changed in the model while the person typed another. */
export interface Clash {
  readonly typing: Typing;
  readonly title: string;
  /** Undefined if the field stands for several texts, and they now differ. */
  readonly theirs?: string;
  readonly hasLines?: boolean;
}

/** One `part` of a record's details, which a person calls its `noun`. */
export function storedText(
  editor: Editor,
  { id, name }: { id: string; name: string },
  noun: string,
  part: (details: Details) => string | undefined,
): StoredText {
  return {
    title: name ? `The ${noun} of ${quote(name)}` : `The ${noun}`,
    read: () => editor.ask(GetDetails, { id }).then(part),
  };
}

/** Fields and the model do not keep all spacing as it was given. */
const wordsOf = (text?: string): string | undefined => text && onOneLine(text);

/**
 * One spell of typing in a field. Its text is sent whatever else has happened, since the tab may be closing. A text that
 * it replaces and that the field never showed is held as a clash until the person has chosen.
 */
export class Typing {
  private text: string;
  private stored?: string;

  /** `start` is what the field shows. `known` are other texts that are no news, such as those just sent. */
  constructor(
    private readonly editor: Editor,
    private target: TypedText,
    private readonly start: string,
    private readonly known: readonly (string | undefined)[],
  ) {
    this.text = this.stored = start;
  }

  get isChanged(): boolean {
    return this.text !== this.start;
  }

  type(text: string, target: TypedText): void {
    [this.text, this.target] = [text, target];
    this.tell();
  }

  /** Takes note of what the model holds. */
  see(stored: string | undefined): void {
    if (stored === this.stored) return;
    this.stored = stored;
    this.tell();
  }

  /** Resolves with what the write gives. */
  async send(): Promise<unknown> {
    if (!this.isChanged) return undefined;
    if (this.target.isLocal) return this.target.write(this.text);
    const { justSent } = this.editor;
    const sent = { text: this.text };
    justSent.add(sent);
    const sending = this.editor.onceConnected(() => {
      // The server answers in order, so this reads what the write replaces. The write reports a failure of both.
      this.target.read?.().then(
        (stored) => stored !== undefined && this.see(stored),
        () => {},
      );
      return this.target.write(this.text);
    });
    return sending.finally(() => setTimeout(() => justSent.delete(sent), ECHO_TIME));
  }

  /** Ends the clash, and replaces the text that was sent with what `choose` makes of it. */
  settle(choose?: (mine: string) => string): void {
    this.show(undefined);
    if (!choose) return;
    const choice = new Typing(this.editor, this.target, this.text, [this.stored]);
    choice.type(choose(this.text), this.target);
    void this.editor.attempt(() => choice.send());
  }

  private tell(): void {
    const { stored: theirs, target } = this;
    const isNews = ![this.start, this.text, ...this.known].some((text) => wordsOf(text) === wordsOf(theirs));
    const clash = { typing: this, title: target.title, theirs, hasLines: target.hasLines };
    this.show(this.isChanged && isNews && !target.isLocal ? clash : undefined);
  }

  private show(clash: Clash | undefined): void {
    const { clashes } = this.editor.state;
    const others = clashes.filter(({ typing }) => typing !== this);
    if (clash || others.length < clashes.length) this.editor.set({ clashes: clash ? [...others, clash] : others });
  }
}
