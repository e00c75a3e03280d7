import { typefaceName, type Typeface } from '@archloom/core/scene';
import { openSync, type Font as FontFile } from 'fontkit';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { bundledFontPath, fontFolders, type HanLanguage } from './fonts';

/** A PDF holds its own glyphs, so each character needs a font file that has it. */

const LIKELY = /NotoSansCJK|SourceHanSans|PingFang|msyh|DejaVuSans|seguisym|Arial Unicode/i;
const UNSUITED = /serif|mono|bold|italic|oblique|light|thin|black|medium|condensed|math|lastresort/gi;
const REGIONS: Readonly<Record<HanLanguage, RegExp>> = { ja: /jp\b/i, ko: /kr\b/i, 'zh-CN': /sc\b/i };

const bundled = new Map<string, FontFile>();
let installed: string[] | undefined;
/** The faces of the files that have been of use. */
const opened = new Map<string, FontFile[]>();
/** For each character looked for, its file, or undefined when none has it. */
const fileOfCharacter = new Map<string, string | undefined>();

function facesIn(file: string): FontFile[] {
  const font = openSync(file);
  return 'fonts' in font ? font.fonts : [font];
}

export function bundledFont(typeface: Typeface): FontFile {
  const name = typefaceName(typeface);
  if (!bundled.has(name)) bundled.set(name, facesIn(bundledFontPath(typeface))[0]!);
  return bundled.get(name)!;
}

export const hasGlyph = (font: FontFile, character: string): boolean =>
  font.hasGlyphForCodePoint(character.codePointAt(0)!);

/** Colour emoji are bitmaps or layers, which a PDF font cannot hold. */
function hasOutline(font: FontFile, character: string): boolean {
  const glyph = hasGlyph(font, character) && font.glyphForCodePoint(character.codePointAt(0)!);
  return !!glyph && (glyph.type === 'TTF' || glyph.type === 'CFF') && glyph.path.commands.length > 0;
}

/** Plain sans-serif fonts with many scripts come first. */
function installedFiles(): string[] {
  const rank = (file: string): number =>
    (path.basename(file).match(UNSUITED)?.length ?? 0) * 2 + Number(!LIKELY.test(file));
  return (installed ??= fontFolders()
    .flatMap((cwd) => globSync('**/*.{ttf,otf,ttc}', { cwd, absolute: true, caseSensitiveMatch: false }))
    .sort((a, b) => rank(a) - rank(b) || a.localeCompare(b, 'en')));
}

/** Looks for all the characters in one pass over the installed fonts, and returns those that none has. */
export function findInstalledFonts(characters: readonly string[]): string[] {
  let wanted = characters.filter((character) => !fileOfCharacter.has(character));
  for (const character of wanted) fileOfCharacter.set(character, undefined);
  for (const file of wanted.length > 0 ? installedFiles() : []) {
    try {
      const faces = opened.get(file) ?? facesIn(file);
      for (const character of wanted.filter((character) => hasOutline(faces[0]!, character))) {
        opened.set(file, faces);
        fileOfCharacter.set(character, file);
      }
    } catch {
      // A damaged font on the machine is no reason to fail.
    }
    wanted = wanted.filter((character) => !fileOfCharacter.get(character));
    if (wanted.length === 0) break;
  }
  return characters.filter((character) => !fileOfCharacter.get(character));
}

/** `own`, unless that lacks the character and `findInstalledFonts` found a font that has it. */
export function fontFor(character: string, own: FontFile, language: HanLanguage): FontFile {
  const faces = hasGlyph(own, character) ? undefined : opened.get(fileOfCharacter.get(character) ?? '');
  const regional = faces?.find(
    (face) => REGIONS[language].test(face.postscriptName ?? '') && hasGlyph(face, character),
  );
  return regional ?? faces?.[0] ?? own;
}
