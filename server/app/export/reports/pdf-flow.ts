import { DEFAULT_FONT, fieldOf, type Box, type Font } from '@archloom/core/model';
import { typefaceOf, wrapLines, type WrappedLine } from '@archloom/core/scene';
import { missingFontNotices, unusualCharacters, type HanLanguage } from '../pictures/fonts';
import { bundledFont, findInstalledFonts, hasGlyph } from '../pictures/pdf-fonts';
import { rgbOf, short } from '../pictures/pdf-plain-text';
import { drawPdfText } from '../pictures/pdf-text';

/** A4, lying: views are wider than they are high. */
export const PAGE = { width: 842, height: 595 };
export const BODY: Box = { x: 42, y: 42, width: PAGE.width - 84, height: PAGE.height - 88 };
const BOTTOM = BODY.y + BODY.height;
export const COLOURS = { ink: '#1c2430', soft: '#566171', line: '#d9dee6', wash: '#eef2f7', accent: '#1456a8' };
const PADDING = 4;
const NOT_ASCII = /[^ -~]/;

export interface TextStyle {
  /** In points of the page. */
  readonly size: number;
  readonly bold?: boolean;
  readonly colour?: string;
  readonly anchor?: 'start' | 'end';
}
const SMALL: TextStyle = { size: 8 };

/** Text is measured in pixels, which here stand for the page's points. */
const fontOf = ({ size, bold = false }: TextStyle): Font => ({ ...DEFAULT_FONT, points: size * 0.75, bold });
const leading = ({ size }: TextStyle): number => size * 1.3;

type Line = Pick<WrappedLine, 'text' | 'rtl'>;

const leftToRight = (text: string): Line => ({ text, rtl: false });

export type Column = readonly [heading: string, share: number];

/** Lays text and tables down the pages of a PDF, in any script that the pictures can show. */
export class PdfFlow {
  y = BODY.y;
  pageCount = 0;
  /** The view or chapter that new pages belong to. */
  section = '';
  private readonly missing = new Set<string>();

  constructor(
    readonly document: PDFKit.PDFDocument,
    private readonly language: HanLanguage,
    private readonly footer: string,
  ) {}

  get room(): number {
    return BOTTOM - this.y;
  }

  get notices(): string[] {
    return missingFontNotices([...this.missing]);
  }

  newPage(): void {
    this.document.addPage({ size: [PAGE.width, PAGE.height], margin: 0 });
    this.y = BODY.y;
    if (++this.pageCount === 1) return;
    const style = { ...SMALL, colour: COLOURS.soft };
    this.line(
      this.clipped([this.footer, this.section].filter(Boolean).join(' · '), style, BODY.width - 60),
      BODY.x,
      PAGE.height - 32,
      style,
    );
    this.line(String(this.pageCount), BODY.x + BODY.width, PAGE.height - 32, { ...style, anchor: 'end' });
  }

  /**
   * Changes the order of the page tree, for which PDFKit has no method. Its own way to go back to a page keeps every
   * page in memory, and a large model's report does not fit there.
   */
  moveLastPages(count: number, position: number): void {
    const { Kids } = (fieldOf(this.document.page.dictionary.data, 'Parent') as { data: { Kids: unknown[] } }).data;
    Kids.splice(position, 0, ...Kids.splice(-count));
  }

  /** `top` is the top of the line. */
  line(content: string | Line, x: number, top: number, style: TextStyle): void {
    const { text, rtl } = typeof content === 'string' ? leftToRight(content) : content;
    if (!text.trim()) return;
    const font = fontOf(style);
    const unusual = NOT_ASCII.test(text) ? unusualCharacters(text) : [];
    const borrowed = unusual.filter((character) => !hasGlyph(bundledFont(typefaceOf(font)), character));
    if (borrowed.length > 0) for (const character of findInstalledFonts(borrowed)) this.missing.add(character);
    const { anchor = 'start', colour: fill = COLOURS.ink } = style;
    drawPdfText(
      this.document,
      { kind: 'text', text, x, y: top + style.size, anchor, font, fill, rtl: rtl || undefined },
      this.language,
    );
  }

  /** A line that runs from right to left starts at the right. */
  private lineIn(line: Line, left: number, width: number, top: number, style: TextStyle): void {
    if (line.rtl) this.line(line, left + width, top, { ...style, anchor: 'end' });
    else this.line(line, left, top, style);
  }

  /** Written in one piece, since each row has one and each of PDFKit's methods makes a buffer. */
  rule(left: number, right: number, top: number, width: number): void {
    const y = short(top);
    this.document.addContent(`q ${rgbOf(COLOURS.line)} RG ${width} w ${left} ${y} m ${right} ${y} l S Q`);
  }

  private swatch(colour: string): void {
    const square = `${BODY.x - 8} ${short(this.y + 4.5)} 7 7 re`;
    this.document.addContent(`q ${rgbOf(colour)} rg ${rgbOf(COLOURS.soft)} RG 0.4 w ${square} B Q`);
  }

  private wrap(text: string, style: TextStyle, width: number): Line[] {
    const printable = NOT_ASCII.test(text) ? text.trim().replace(/[^\P{Cc}\r\n]/gu, ' ') : text.trim();
    return [...wrapLines(printable, fontOf(style), width)];
  }

  clipped(text: string, style: TextStyle, width: number): Line {
    const [first = leftToRight(''), more] = this.wrap(text, style, width - style.size);
    return more === undefined ? first : { ...first, text: `${first.text.trimEnd()}…` };
  }

  paragraph(text: string | undefined, style: TextStyle, gapAfter = 8, width = BODY.width): void {
    if (!text?.trim()) return;
    for (const line of this.wrap(text, style, width)) {
      if (this.room < leading(style)) this.newPage();
      this.lineIn(line, BODY.x, width, this.y, style);
      this.y += leading(style);
    }
    this.y += gapAfter;
  }

  /** A title, the headings and the first few rows stay together. */
  keepRoomForTable(rows = 4): void {
    if (this.room < 40 + 17 * Math.min(rows, 4)) this.newPage();
  }

  /**
   * The headings repeat on each page. A row stays in one piece unless it is very tall. An empty table or column is left out.
   * `marks` gives each row a colour, shown in the margin.
   */
  table(
    title: string,
    all: readonly Column[],
    rows: readonly (readonly (string | undefined)[])[],
    marks?: readonly string[],
  ): void {
    if (rows.length === 0) return;
    const used = all.flatMap((_, at) => (rows.some((cells) => cells[at]?.trim()) ? at : []));
    const total = used.reduce((sum, at) => sum + all[at]![1], 0);
    const widths = used.map((at) => (all[at]![1] / total) * BODY.width);
    const draw = (cells: Line[][], lines: number, style: TextStyle): void => {
      const height = lines * leading(style) + PADDING * 1.5;
      if (style.bold) this.document.rect(BODY.x, this.y, BODY.width, height).fill(COLOURS.wash);
      let x = BODY.x;
      cells.forEach((cell, column) => {
        cell
          .splice(0, lines)
          .forEach((text, at) =>
            this.lineIn(
              text,
              x + PADDING,
              widths[column]! - 2 * PADDING,
              this.y + PADDING / 2 + at * leading(style),
              style,
            ),
          );
        x += widths[column]!;
      });
      this.y += height;
      this.rule(BODY.x, BODY.x + BODY.width, this.y, 0.5);
    };
    const headings = (): void =>
      draw(
        used.map((at) => [leftToRight(all[at]![0])]),
        1,
        { ...SMALL, bold: true },
      );

    this.keepRoomForTable(rows.length);
    this.paragraph(title, { size: 11, bold: true }, 4);
    headings();
    for (const [number, row] of rows.entries()) {
      const cells = used.map((at, column) =>
        row[at] ? this.wrap(row[at], SMALL, widths[column]! - 2 * PADDING) : [leftToRight('')],
      );
      for (let left = Math.max(...cells.map(({ length }) => length)); left > 0;) {
        const fitting = Math.floor((this.room - PADDING * 1.5) / leading(SMALL));
        if (fitting < Math.min(left, 6)) {
          this.newPage();
          headings();
          continue;
        }
        if (marks) this.swatch(marks[number]!);
        draw(cells, Math.min(left, fitting), SMALL);
        left -= fitting;
      }
    }
    this.y += 16;
  }
}
