import { labelOf, subjectOf, type Model, type ModelRecord } from '@archloom/core/model';
import { PlanReplacement, SuggestProperties, type Replacement, type TEXT_PLACES } from '@archloom/core/protocol';
import { listed } from './listed';
import { answer } from './request';

const MOST_SUGGESTED = 200;
const MOST_REPLACED = 1000;
/** The characters shown on each side of a match. */
const CONTEXT = 30;
const WORD_PART = String.raw`[\p{L}\p{M}\p{N}_]`;

function patternOf(find: string, matchCase: boolean, wholeWords: boolean): RegExp {
  const literal = find.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(wholeWords ? `(?<!${WORD_PART})${literal}(?!${WORD_PART})` : literal, matchCase ? 'gu' : 'giu');
}

/** The top folders keep their names, and a figure's texts are those of what it stands for. */
const hasOwnTexts = (model: Model, record: ModelRecord): boolean =>
  record.kind !== 'image' && record.parent !== model.rootId && subjectOf(model, record) === record;

function sampleOf(text: string, pattern: RegExp): Replacement['sample'] {
  const [match] = text.matchAll(pattern);
  const [start, found] = [match!.index, match![0]];
  const end = start + found.length;
  return {
    before: (start > CONTEXT ? '…' : '') + text.slice(Math.max(start - CONTEXT, 0), start),
    found,
    after: text.slice(end, end + CONTEXT) + (text.length > end + CONTEXT ? '…' : ''),
  };
}

interface Substitution {
  readonly pattern: RegExp;
  readonly replacement: string;
  /** Where the pattern matches in the replacement itself. */
  readonly offsets: readonly number[];
}

function replacementIn(
  model: Model,
  record: ModelRecord,
  { pattern, replacement, offsets }: Substitution,
  places: readonly (typeof TEXT_PLACES)[number][],
): Replacement | undefined {
  let first: string | undefined;
  const replaced = (text = ''): string | undefined => {
    // A match that is part of the replacement already stays, so that a second run goes on with the rest.
    const result = text.replace(pattern, (found: string, at: number) =>
      offsets.some((offset) => at >= offset && text.startsWith(replacement, at - offset)) ? found : replacement,
    );
    if (result === text) return undefined;
    first ??= text;
    return result;
  };
  const name = places.includes('name') ? replaced(labelOf(model, record)) : undefined;
  const documentation = places.includes('documentation') ? replaced(record.documentation) : undefined;
  const properties = (places.includes('properties') && record.properties) || [];
  const values = properties.map(({ value }) => replaced(value));
  if (first === undefined) return undefined;
  const propertyList = values.some((value) => value !== undefined)
    ? properties.map(({ key, value }, at) => ({ key, value: values[at] ?? value }))
    : undefined;
  return { ...listed(model, record), change: { name, documentation, propertyList }, sample: sampleOf(first, pattern) };
}

export const textResponders = [
  answer(SuggestProperties, ({ state: { model } }, wanted) => {
    const uses = new Map<string, number>();
    for (const { properties = [] } of model.records()) {
      for (const { key, value } of properties) {
        const text = wanted.key === undefined ? key : key === wanted.key && value;
        if (text && !text.includes('\n')) uses.set(text, (uses.get(text) ?? 0) + 1);
      }
    }
    return [...uses]
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_SUGGESTED)
      .map(([text]) => text);
  }),

  answer(PlanReplacement, ({ state: { model } }, { find, replacement, matchCase, wholeWords, places }) => {
    const pattern = patternOf(find, matchCase, wholeWords);
    const substitution = {
      pattern,
      replacement,
      offsets: [...replacement.matchAll(pattern)].map(({ index }) => index),
    };
    const replacements: Replacement[] = [];
    for (const record of model.records()) {
      const found = hasOwnTexts(model, record) && replacementIn(model, record, substitution, places);
      if (!found) continue;
      if (replacements.length === MOST_REPLACED) return { replacements, more: true };
      replacements.push(found);
    }
    return { replacements, more: false };
  }),
];
