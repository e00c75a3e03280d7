import { fontPixels, textWidth, typefaceName, typefaceOf, type TextPrimitive } from '@archloom/core/scene';
import type { HanLanguage } from './fonts';
import { bundledFont, fontFor, hasGlyph } from './pdf-fonts';

/**
 * Most lines need no shaping: as in the editor, each character is one glyph, with no kerning. PDFKit's `text` shapes a
 * line four times and writes some twenty operators for it, which was most of the time of a report.
 */

const STANDS_ALONE =
  /(?![\p{M}\p{C}])[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\uac00-\ud7a3 -\u02e4\u2010-\u2027\u2030-\u22ff\u3000-\u30ff\uff01-\uff5e]/u;

interface Letter {
  readonly font: PDFKit.EmbeddedFont;
  /** Its two bytes, as a literal string of PDF has them. That is half as much to compress as hexadecimal. */
  readonly code: Uint8Array;
  /** In ems. */
  readonly width: number;
  readonly isBorrowed: boolean;
}

/** By language and typeface, and then by code point. Null for a character that is not plain. */
const alphabets = new WeakMap<PDFKit.PDFDocument, Map<string, (Letter | null)[]>>();

function letterOf(
  document: PDFKit.PDFDocument,
  character: string,
  { font }: TextPrimitive,
  language: HanLanguage,
): Letter | null {
  const own = bundledFont(typefaceOf(font));
  const file = fontFor(character, own, language);
  const isBorrowed = file !== own;
  const imitatesStyle = isBorrowed && (font.bold || font.italic);
  if (!STANDS_ALONE.test(character) || !hasGlyph(file, character) || imitatesStyle) return null;
  const embedded = document.font(file)._font;
  const [codes, positions] = embedded.encode(character);
  if (codes.length !== 1) return null;
  const code = Buffer.from(codes[0]!, 'hex')
    .toString('latin1')
    .replace(/[\\()]/g, '\\$&')
    .replaceAll('\r', '\\r');
  return { font: embedded, code: Buffer.from(code, 'latin1'), width: positions[0]!.advanceWidth / 1000, isBorrowed };
}

const ANCHOR_SHARES = { start: 0, middle: 0.5, end: 1 } as const;

/** Where a line of this width starts. Letters from an installed font are squeezed into the room that was measured. */
export function fitted(
  { text, font, x, anchor }: TextPrimitive,
  width: number,
  borrows = true,
): { left: number; squeeze: number } {
  const squeeze = borrows ? Math.min(1, (textWidth(text, font) + 1) / width) : 1;
  return { left: x - width * squeeze * ANCHOR_SHARES[anchor], squeeze };
}

export const short = (number: number): number => Math.round(number * 1e4) / 1e4;

const operands = new Map<string, string>();

/** A colour such as `#1c2430`, as the operators of PDF take it. */
export function rgbOf(colour: string): string {
  const channel = (at: number): number => short(parseInt(colour.slice(at, at + 2), 16) / 255);
  return operands.get(colour) ?? operands.set(colour, [1, 3, 5].map(channel).join(' ')).get(colour)!;
}

/** Enough for a letter that changes the font. */
const BYTES_A_LETTER = 48;
let scratch = Buffer.alloc(0);

/** Joining the letters as text, for PDFKit to take apart again, costs several times as much as these bytes. */
function show(document: PDFKit.PDFDocument, start: string, letters: readonly Letter[], size: number): void {
  const room = start.length + (letters.length + 1) * BYTES_A_LETTER;
  if (scratch.length < room) scratch = Buffer.alloc(2 * room);
  let end = 0;
  let current: PDFKit.EmbeddedFont | undefined;
  for (const { font, code } of letters) {
    if (font !== current) {
      end += scratch.write(`${current ? ')Tj' : start}/${font.id} ${short(size)} Tf(`, end, 'latin1');
      (document.page.fonts as Record<string, unknown>)[font.id] ??= font.ref();
      current = font;
    }
    for (let at = 0; at < code.length; at++) scratch[end++] = code[at]!;
  }
  end += scratch.write(')Tj ET Q\n', end, 'latin1');
  document.addContent(Buffer.from(scratch.subarray(0, end)));
}

/** False, with nothing drawn, if the line needs shaping. */
export function drawPlainText(document: PDFKit.PDFDocument, line: TextPrimitive, language: HanLanguage): boolean {
  if (line.rtl) return false;
  const { text, font, fill } = line;
  const ofDocument = alphabets.get(document) ?? alphabets.set(document, new Map()).get(document)!;
  const key = language + typefaceName(typefaceOf(font));
  const alphabet = ofDocument.get(key) ?? ofDocument.set(key, new Array<Letter | null>(0x10000)).get(key)!;
  const size = fontPixels(font);
  const letters: Letter[] = [];
  let [ems, borrows] = [0, false];
  for (let at = 0; at < text.length; at++) {
    const point = text.codePointAt(at)!;
    if (point > 0xffff) at++;
    let letter = alphabet[point];
    if (letter === undefined)
      alphabet[point] = letter = letterOf(document, String.fromCodePoint(point), line, language);
    if (!letter) return false;
    letters.push(letter);
    ems += letter.width;
    borrows ||= letter.isBorrowed;
  }
  if (letters.length === 0) return true;
  const { left, squeeze } = fitted(line, ems * size, borrows);
  const place = `${short(squeeze)} 0 0 -1 ${short(left)} ${short(line.y)}`;
  show(document, `q ${rgbOf(fill)} rg BT ${place} Tm`, letters, size);
  return true;
}
