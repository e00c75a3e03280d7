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
  readonly code: string;
  /** In ems. */
  readonly width: number;
  readonly isBorrowed: boolean;
}

/** By language and typeface, and then by code point. Null for a character that is not plain. */
const alphabets = new WeakMap<PDFKit.PDFDocument, Map<string, Map<number, Letter | null>>>();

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
  return { font: embedded, code: codes[0]!, width: positions[0]!.advanceWidth / 1000, isBorrowed };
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

const short = (number: number): number => Math.round(number * 1e4) / 1e4;

/** False, with nothing drawn, if the line needs shaping. */
export function drawPlainText(document: PDFKit.PDFDocument, line: TextPrimitive, language: HanLanguage): boolean {
  if (line.rtl) return false;
  const { text, font, fill } = line;
  const ofDocument = alphabets.get(document) ?? alphabets.set(document, new Map()).get(document)!;
  const key = language + typefaceName(typefaceOf(font));
  const alphabet = ofDocument.get(key) ?? ofDocument.set(key, new Map()).get(key)!;
  const size = fontPixels(font);
  let [shown, ems, borrows] = ['', 0, false];
  let current: PDFKit.EmbeddedFont | undefined;
  for (const character of text) {
    const point = character.codePointAt(0)!;
    let letter = alphabet.get(point);
    if (letter === undefined) alphabet.set(point, (letter = letterOf(document, character, line, language)));
    if (!letter) return false;
    if (letter.font !== current) {
      shown += `${current ? '>Tj' : ''}/${letter.font.id} ${short(size)} Tf<`;
      current = letter.font;
      borrows ||= letter.isBorrowed;
      Object.assign(document.page.fonts, { [current.id]: current.ref() });
    }
    shown += letter.code;
    ems += letter.width;
  }
  if (!current) return true;
  const { left, squeeze } = fitted(line, ems * size, borrows);
  const rgb = parseInt(fill.slice(1), 16);
  const colour = `${short((rgb >> 16) / 255)} ${short(((rgb >> 8) & 255) / 255)} ${short((rgb & 255) / 255)}`;
  const place = `${short(squeeze)} 0 0 -1 ${short(left)} ${short(line.y)}`;
  document.addContent(`q ${colour} rg BT ${place} Tm${shown}>Tj ET Q`);
  return true;
}
