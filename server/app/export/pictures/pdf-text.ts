import { clustersOf, fontPixels, textWidth, typefaceOf, type TextPrimitive } from '@archloom/core/scene';
import bidiFactory from 'bidi-js';
import type { Font as FontFile } from 'fontkit';
import type { HanLanguage } from './fonts';
import { bundledFont, fontFor, hasGlyph } from './pdf-fonts';
import { drawPlainText, fitted } from './pdf-plain-text';

const bidi = bidiFactory();
const INVISIBLE = /[\p{Cf}\p{Variation_Selector}]/gu;
const RTL_SCRIPT = /^[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

interface Run {
  text: string;
  readonly file: FontFile;
  /** Held in reading order: the font engine joins and reverses these letters itself. */
  readonly rtlLetters: boolean;
}

/** No font is borrowed for a space, such as the wide one of Japanese: as many plain ones as fit take its place. */
function standInFor(missing: string, font: TextPrimitive['font']): string {
  if (!/\p{Z}/u.test(missing)) return '□';
  return ' '.repeat(Math.max(1, Math.floor(textWidth(missing, font) / textWidth(' ', font))));
}

/** A line's pieces from left to right, each in one font and one direction. */
function runsOf({ text, font, rtl }: TextPrimitive, language: HanLanguage): Run[] {
  const own = bundledFont(typefaceOf(font));
  const embedding = bidi.getEmbeddingLevels(text, rtl ? 'rtl' : 'ltr');
  const clusterAt = new Map<number, string>();
  clustersOf(text).reduce((at, cluster) => (clusterAt.set(at, cluster), at + cluster.length), 0);
  const runs: Run[] = [];
  for (const at of bidi.getReorderedIndices(text, embedding)) {
    let cluster = clusterAt.get(at)?.replace(INVISIBLE, '');
    if (!cluster) continue;
    const backward = embedding.levels[at]! % 2 === 1;
    if (backward) cluster = bidi.getMirroredCharacter(cluster) ?? cluster;
    const [base = ''] = cluster;
    const file = fontFor(base, own, language);
    if (!hasGlyph(file, base)) cluster = standInFor(base, font);
    const rtlLetters = backward && RTL_SCRIPT.test(cluster);
    const last = runs.at(-1);
    // Arabic digits read from left to right, so each stands alone, out of the font engine's reach.
    const joins =
      last?.file === file && (rtlLetters ? last.rtlLetters : !RTL_SCRIPT.test(last.text) && !RTL_SCRIPT.test(cluster));
    if (joins) last.text = rtlLetters ? cluster + last.text : last.text + cluster;
    else runs.push({ text: cluster, file, rtlLetters });
  }
  return runs;
}

/** Draws one line as real text. Call `findInstalledFonts` with its characters first. */
export function drawPdfText(document: PDFKit.PDFDocument, line: TextPrimitive, language: HanLanguage): void {
  if (drawPlainText(document, line, language)) return;
  const { font, fill } = line;
  const [size, own] = [fontPixels(font), bundledFont(typefaceOf(font))];
  const runs = runsOf(line, language).map((run) => ({
    ...run,
    width: document.font(run.file, size).widthOfString(run.text),
  }));
  const natural = runs.reduce((sum, { width }) => sum + width, 0);
  const { left, squeeze } = fitted(line, natural);
  document.save().transform(squeeze, 0, 0, 1, left, line.y);
  document
    .fillColor(fill)
    .strokeColor(fill)
    .lineWidth(size / 30);
  let x = 0;
  for (const { text, file, width } of runs) {
    const borrowed = file !== own;
    const style = { fill: true, stroke: borrowed && font.bold, oblique: borrowed && font.italic };
    document.font(file, size).text(text, x, 0, { ...style, baseline: 'alphabetic', lineBreak: false });
    x += width;
  }
  document.restore();
}
