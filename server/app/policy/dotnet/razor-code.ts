import { anyOf, CodeText, inCode, PREPROCESSOR_LINE } from './code-text';

/** Takes the C# out of a Razor page, in which code and markup hold each other. */

/** For `textTo`. An `@` after a letter is part of a mail address. */
const inText = (...ends: RegExp[]): RegExp => anyOf(...ends, /(?<transition>(?<![\p{L}\p{N}])@|@(?=[(*]))/u);

const IN_MARKUP = inText(/<(?<opens>\p{L}[\w.:-]*)|<\/(?<closes>[\w.:-]+)\s*>|<!--/u);
const IN_TAG = inText(/(?<=\s)(?<attribute>@?[\w.:-]+)\s*=\s*(?<quote>["']?)|\/?>|(?=<)/);
const [LINE_END, COMMENT_END, SCRIPT_END] = [inText(/$/), inText(/-->/), inText(/<\/(?:script|style)\s*>/)];
const VALUE_ENDS = new Map(['"', "'"].map((quote) => [quote, inText(new RegExp(quote))]));
const HAS_NO_END_TAG = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;

const IN_BRACKETS = inCode(/[()[\]{}]|@[:*]|@(?=[\p{L}_({])|<(?=\p{L}|!--)/u, PREPROCESSOR_LINE);
const IN_VALUE = new Map(['"', "'"].map((quote) => [quote, inCode(new RegExp(`[${quote}({]`))]));
const CODE_LINE_END = inCode(/$/);
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

const IGNORED = /@@|@\*[^]*?(?:\*@|$)/y;
const DIRECTIVE =
  /@(?=using[ \t]+[^\s(])|@(?=(?:inject|model|inherits|implements|layout|attribute|typeparam|rendermode)[ \t])(?<=(?:^|\*@)[ \t]*@)/my;
const GAP = /(?:\s|\/\/.*|\/\*[^]*?\*\/|@\*[^]*?\*@)*/y;
const STATEMENT = /@(?:(?:code|functions|try|do|if|for|foreach|while|switch|using|lock)\b|(?=\{))/y;
const GOES_ON = /(?:else(?:\s+if)?|catch|when|finally|while)\b/y;
const EXPRESSION = /(?:await |new )?[\p{L}_][\p{L}\p{N}_]*/uy;
const NEXT_LINK = /[?!]?(?:\.[\p{L}_][\p{L}\p{N}_]*|(?=[([]))/uy;

/** A slash between spaces divides. */
const NO_ADDRESS = String.raw`(?:[^"'@/]|(?<= )\/(?= )){0,200}?`;
/** Only a component's own type tells whether its parameter is text or C#. This is what C# looks like. */
const LOOKS_LIKE_CODE = new RegExp(
  String.raw`${NO_ADDRESS}(?:=>|\p{Lu}\w*\.\p{Lu}\w${NO_ADDRESS}(?:["'(>]|\/>))|new |typeof\(`,
  'uy',
);
/** The attributes of ASP.NET's tag helpers that may take C#, each after its tag. */
const OF_TAG_HELPER = / asp-(for|items)$|^component (type$|param-)|^partial model$|^vc:/;
const DEEPEST = 100;

class Page extends CodeText {
  private depth = 0;

  constructor(
    text: string,
    private readonly usingsAreGlobal: boolean,
  ) {
    super(text);
  }

  /** To the end of the page, or of the element that starts here. */
  markup(isOneElement: boolean): void {
    const open: string[] = [];
    for (let match; (match = this.textTo(IN_MARKUP));) {
      const { opens, closes } = match.groups!;
      if (!opens && !closes) this.textTo(COMMENT_END);
      const hasContent = opens && this.tag(opens);
      if (!isOneElement) continue;
      if (hasContent) open.push(opens.toLowerCase());
      if (closes && open.includes(closes.toLowerCase())) open.length = open.lastIndexOf(closes.toLowerCase());
      if (open.length === 0) return;
    }
  }

  /** Passes over text, but for the code in it, up to and with one of the `ends`. */
  private textTo(ends: RegExp): RegExpExecArray | null {
    for (;;) {
      const match = this.skipTo(ends);
      if (match?.groups?.transition) this.transition();
      else return (this.skip(match?.[0].length ?? 0), match);
    }
  }

  /** The rest of a start tag. Returns whether its element is open afterwards. */
  private tag(name: string): boolean {
    const isComponent = /^\p{Lu}/u.test(name);
    if (isComponent) this.write(`${name};`);
    let match;
    while ((match = this.textTo(IN_TAG))?.groups?.attribute) {
      const { attribute = '', quote = '' } = match.groups;
      const mayBeCode = isComponent || OF_TAG_HELPER.test(`${name} ${attribute}`);
      const isCode = attribute.startsWith('@')
        ? !/:(event|format)$|^@formname$/.test(attribute)
        : mayBeCode && (/^T(\p{Lu}\p{Ll}|$)/u.test(attribute) || !!this.find(LOOKS_LIKE_CODE));
      if (isCode) this.codeValue(quote);
      else if (quote) this.textTo(VALUE_ENDS.get(quote)!);
    }
    if (match?.[0] !== '>' || HAS_NO_END_TAG.test(name)) return false;
    return !(/^(script|style)$/.test(name) && this.textTo(SCRIPT_END));
  }

  /** Inside brackets, the value's own quote starts a literal. */
  private codeValue(quote: string): void {
    if (!quote) this.expression();
    while (quote && this.keepTo(IN_VALUE.get(quote)!) && this.text[this.at] !== quote) this.brackets();
    this.skip(quote.length);
    this.write(';');
  }

  /** What starts with the `@` here. */
  private transition(): void {
    const ignored = this.find(IGNORED);
    if (ignored) return this.skip(ignored[0].length);
    const [isDirective, statement] = [this.find(DIRECTIVE), this.find(STATEMENT)];
    this.skip(1);
    if (isDirective) {
      if (this.usingsAreGlobal) this.write('global ');
      this.keepTo(CODE_LINE_END);
    } else if (statement) this.statement(statement[0].length - 1);
    else if (this.text[this.at] === '(') this.brackets();
    else this.expression();
    this.write(';');
  }

  private expression(): void {
    for (let part = this.find(EXPRESSION); part; part = this.find(NEXT_LINK)) {
      this.keep(part[0].length);
      if (/[([]/.test(this.text[this.at] ?? '')) this.brackets();
    }
  }

  /** With its head, its body and all branches. */
  private statement(keywordLength: number): void {
    for (let length: number | undefined = keywordLength; length !== undefined;) {
      this.keep(length);
      for (const opener of ['(', '{']) if (this.text[this.afterGap()] === opener) this.bracketsAt(this.afterGap());
      GOES_ON.lastIndex = this.afterGap();
      const next = GOES_ON.exec(this.text);
      if (next) this.skip(next.index - this.at);
      length = next?.[0].length;
    }
  }

  private afterGap(): number {
    return this.at + this.find(GAP)![0].length;
  }

  private bracketsAt(position: number): void {
    this.skip(position - this.at);
    this.brackets();
  }

  /** From the bracket here to the one that closes it. */
  private brackets(): void {
    const opener = this.text[this.at]!;
    const mayNest = ++this.depth <= DEEPEST;
    for (let open = 0, match; (match = this.keepTo(IN_BRACKETS));) {
      const [mark] = match;
      // Markup and its expressions start where a statement could. Elsewhere `@in` is a name, and `<` compares.
      const mayStart = /[{};:@]/.test(this.last);
      if (match.groups?.word) this.skip(mark.length);
      else if (mayNest && (mark === '@*' || (mark === '@' && opener === '{' && mayStart))) this.transition();
      else if (mayNest && (mark === '@:' || (mark === '<' && mayStart))) this.innerMarkup(mark);
      else this.keep(1);
      if (mark === opener) open++;
      if (mark === CLOSERS[opener] && --open === 0) break;
    }
    this.depth--;
  }

  private innerMarkup(mark: string): void {
    this.write(';');
    if (mark === '<') return this.markup(true);
    this.skip(mark.length);
    this.textTo(LINE_END);
  }
}

/** Lines stay where they are. */
export function codeOfPage(text: string, usingsAreGlobal: boolean): string {
  const page = new Page(text, usingsAreGlobal);
  page.markup(false);
  return page.code;
}
