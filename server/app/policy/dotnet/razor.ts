import path from 'node:path';
import { blank, codeOnly, readCode, type CSharpFile } from './csharp';

const anyOf = (flags: string, ...parts: RegExp[]): RegExp =>
  new RegExp(parts.map(({ source }) => source).join('|'), flags);

const IN_MARKUP = anyOf(
  'gmu',
  /^[ \t]*@(?<directive>using(?!\s*\()|inject|model|inherits|implements|layout|attribute)\b(?<rest>.*)/,
  /(?<![\w@])@(?<statement>(?:code|functions|try|do)?\s*(?=\{)|(?:if|for|foreach|while|switch|using|lock)\s*(?=\())/,
  /(?<![\w@])@(?<expression>(?:await |new )?[\w.]+|(?=\())/,
  /<(?<opens>\p{L}[\w.:-]*)|<\/(?<closes>[\w.:-]+)\s*>|(?<tagEnd>\/>|(?<!=)>)|\n/u,
);

/** Markup starts where a statement could. Comments and literals are matched only to be passed over. */
const IN_CODE = anyOf(
  'gu',
  /(?<markup>@:|(?=<\p{L}|<!--)(?<=[{};:>@\n][ \t]*))|(?<brace>[{}])/u,
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"""[^]*?(?:"""|$)|@\$?"(?:""|[^"])*"?|"(?:\\.|[^"\\\n])*"?|'(?:\\.[^'\n]{0,8}|[^'\\\n])'/,
);
const GOES_ON = /\s*(?:else\s+if|catch|while)\s*(?=\()|\s*(?:else|catch|finally)\s*(?=\{)/y;
const BODY = /\s*\{/y;
const HTML_COMMENT = /<!--[^]*?(?:-->|$)/y;
const HAS_NO_END_TAG = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;

/** Just past the parenthesis that closes the one at `open`. */
function closeOf(text: string, open: number): number {
  let depth = 0;
  for (const { 0: mark, index } of text.slice(open).matchAll(/[()]/g))
    if ((depth += mark === '(' ? 1 : -1) === 0) return open + index + 1;
  return open;
}

/** Takes the C# out of a page, in which code and markup hold each other to any depth. Lines stay where they are. */
class CodeFinder {
  private code = '';
  private at = 0;
  /** What is open, from the outermost block of code inward: a brace, a tag's name, or a line end for `@:`. */
  private readonly open: string[] = [];

  constructor(
    private readonly text: string,
    private readonly usingsAreGlobal: boolean,
  ) {}

  find(): string {
    while (this.at < this.text.length) {
      if (this.open.at(-1) === '{') this.readCode();
      else this.readMarkup();
    }
    return this.code;
  }

  private next(pattern: RegExp, from = this.at): RegExpExecArray | null {
    pattern.lastIndex = from;
    return pattern.exec(this.text);
  }

  private skipTo(end: number): void {
    this.code += blank(this.text.slice(this.at, (this.at = end)));
  }

  private takeTo(end: number, written = this.text.slice(this.at, end)): void {
    this.code += `${codeOnly(written)};`;
    this.at = end;
  }

  /** Up to the next thing that matters. */
  private readMarkup(): void {
    const match = this.next(IN_MARKUP);
    this.skipTo(match?.index ?? this.text.length);
    if (!match) return;
    const { directive, rest, statement, expression, opens } = match.groups!;
    const end = this.at + match[0].length;
    if (directive) return this.takeTo(end, `${this.usingsAreGlobal ? 'global ' : ''}${directive} ${rest}`);
    if (statement !== undefined) return this.readHead(end);
    if (expression !== undefined) return this.takeTo(this.text[end] === '(' ? closeOf(this.text, end) : end);
    if (this.open.length > 0) this.followTags(match);
    if (opens && /^\p{Lu}/u.test(opens)) this.takeTo(end, opens);
    else this.skipTo(end);
  }

  private followTags({ groups, index }: RegExpExecArray): void {
    const { opens, closes, tagEnd } = groups!;
    const { open } = this;
    const top = open.at(-1)!;
    // After a letter, it may be a type's argument in an attribute.
    if (opens) return void (top !== '\n' && !/\w/.test(this.text[index - 1]!) && open.push(opens.toLowerCase()));
    if (closes) {
      const at = open.findLastIndex((name) => name === '{' || name === closes.toLowerCase());
      if (open[at] !== '{') open.length = at;
    } else if (top === '\n' ? !tagEnd : tagEnd === '/>' || (tagEnd && HAS_NO_END_TAG.test(top))) open.pop();
  }

  /** A statement's keyword, which ends at `end`, with its parentheses and the brace of its body. */
  private readHead(end: number): void {
    const headEnd = this.text[end] === '(' ? closeOf(this.text, end) : end;
    const hasBody = this.next(BODY, headEnd);
    if (hasBody) this.open.push('{');
    this.takeTo(hasBody ? BODY.lastIndex : headEnd);
  }

  /** Up to markup, or the end of the block. */
  private readCode(): void {
    const { open, text } = this;
    for (let match = this.next(IN_CODE); match; match = this.next(IN_CODE, IN_CODE.lastIndex)) {
      const { markup, brace } = match.groups!;
      if (markup !== undefined) return this.enterMarkup(match.index, markup);
      if (brace === '{') open.push(brace);
      if (brace === '}') open.pop();
      if (open.at(-1) === '{') continue;
      this.takeTo(match.index + 1);
      if (this.next(GOES_ON)) this.readHead(GOES_ON.lastIndex);
      return;
    }
    this.takeTo(text.length);
  }

  private enterMarkup(start: number, marker: string): void {
    this.takeTo(start);
    if (this.next(HTML_COMMENT)) return this.skipTo(HTML_COMMENT.lastIndex);
    const name = marker ? undefined : this.next(IN_MARKUP)!.groups!.opens!;
    this.open.push(name?.toLowerCase() ?? '\n');
    this.takeTo(marker ? start + marker.length : IN_MARKUP.lastIndex, /^\p{Lu}/u.test(name ?? '') ? name : '');
  }
}

/** `folderNamespace` is the namespace of a component that names none. */
export function readRazor(file: string, source: string, folderNamespace: string): CSharpFile {
  const text = source.replace(/\r\n?/g, '\n').replace(/@\*[^]*?\*@/g, blank);
  const { name, ext } = path.parse(file);
  const isShared = /^_(View)?Imports$/i.test(name);
  const namespace = /^[ \t]*@namespace\s+([\w.]+)/m.exec(text)?.[1] ?? folderNamespace;
  const head = /razor/i.test(ext) && !isShared ? `namespace ${namespace}; class ${name};` : '';
  return readCode(head + new CodeFinder(text, isShared).find());
}
