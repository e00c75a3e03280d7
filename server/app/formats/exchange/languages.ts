import { countUp } from '@archloom/core/basics';
import type { Feature, ModelRecord } from '@archloom/core/model';
import { element, xmlSafe, type XmlDraft, type XmlTree } from '../xml/xml-tree';

/**
 * An exchange file may give each text in several languages, and a record has one. The one in the model's language goes
 * into the record. The others become features such as `archloom.name@de`.
 */

export const MODEL_LANGUAGE = 'archloom.language';

const languageOf = (node: XmlTree): string => node.attributes['xml:lang'] ?? '';
const ownLanguage = (slot: string): string => `archloom.${slot}.language`;
const translations = (slot: string): string => `archloom.${slot}@`;

export function isLanguageFeature(name: string): boolean {
  return /^archloom\.(language$|.*(\.language|@[^@]*)$)/s.test(name);
}

/** A slot names one text of a record. A property's slot is its key, with a count when the key repeats. */
export function propertySlots(keys: readonly string[]): string[] {
  const counts = new Map<string, number>();
  return keys.map((key) => {
    const count = countUp(counts, key);
    return `property${count > 1 ? count : ''}.${key}`;
  });
}

/** The language in which most of these names come first. */
export function mainLanguage(firstNames: readonly XmlTree[]): string {
  const counts = new Map<string, number>();
  for (const name of firstNames) countUp(counts, languageOf(name));
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0] ?? '';
}

/** A formatter may have put the text on indented lines of its own. */
const textOf = ({ text }: XmlTree): string => /^\n[ \t]+(\S[^]*)\n[ \t]+$/.exec(text)?.[1] ?? text;

/** The text for the record; adds the other languages to `features`. */
export function readText(nodes: XmlTree[], slot: string, language: string, features: Feature[]): string | undefined {
  // A text that nobody has translated is written as an empty one by some tools.
  const filled = nodes.filter(({ text }) => text.trim());
  const choices = filled.length > 0 ? filled : nodes;
  const main = choices.find((node) => languageOf(node) === language) ?? choices[0];
  if (!main) return undefined;
  if (languageOf(main) !== language) features.push({ name: ownLanguage(slot), value: languageOf(main) });
  // Documentation may come in several parts, and a record has one place for it.
  const parts = slot === 'documentation' ? choices.filter((node) => languageOf(node) === languageOf(main)) : [main];
  const repeats = new Map<string, number>();
  for (const node of nodes) {
    if (parts.includes(node)) continue;
    const count = countUp(repeats, languageOf(node));
    features.push({
      name: translations(slot) + languageOf(node) + (count > 1 ? `#${count}` : ''),
      value: textOf(node),
    });
  }
  return parts.map(textOf).filter(Boolean).join('\n\n') || undefined;
}

/** A record's name in the other languages. */
export function otherNames({ features = [] }: Pick<ModelRecord, 'features'>): string[] {
  return features.flatMap(({ name, value = '' }) => (name?.startsWith(translations('name')) ? value : []));
}

/** One element a language. With no text in any language there is none, unless one is `required`. */
export function textElements(
  tag: string,
  text: string | undefined,
  { features = [] }: Pick<ModelRecord, 'features'>,
  { slot, language, required }: { slot: string; language: string; required?: boolean },
): XmlDraft[] {
  const inLanguage = (code: string, value = ''): XmlDraft =>
    element(tag, { 'xml:lang': /^[a-z]{1,8}(-[a-z\d]{1,8})*$/i.test(code) ? code : undefined }, xmlSafe(value));
  const others = features.flatMap(({ name = '', value }) =>
    name.startsWith(translations(slot)) && !name.includes('@', translations(slot).length)
      ? inLanguage(name.slice(translations(slot).length).replace(/#\d+$/, ''), value)
      : [],
  );
  const own = features.find(({ name }) => name === ownLanguage(slot));
  return text || required || others.length > 0 ? [inLanguage(own ? (own.value ?? '') : language, text), ...others] : [];
}
