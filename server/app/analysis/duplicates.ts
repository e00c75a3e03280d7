import {
  describe,
  endsKey,
  foldForSearch,
  nameKey,
  plural,
  quote,
  sameRelationship,
  wordsOf,
  type ElementRecord,
  type Model,
  type ModelRecord,
} from '@archloom/core/model';
import type { Finding, Rule } from './validation';

const NAMED_OTHERS = 20;

export const namesakes: Rule = function* (model, record) {
  if (record.kind !== 'element' || record.type === 'Junction' || !record.name?.trim()) return;
  const key = nameKey(record.type, record.name);
  const count = model.count('name', key) - 1;
  if (count === 0) return;
  const others: string[] = [];
  for (const id of model.ids('name', key)) if (id !== record.id && others.push(id) === NAMED_OTHERS) break;
  yield {
    rule: 'duplicate',
    severity: 'warning',
    message: `${describe(model, record)} has the same type and name as ${plural(count, 'other element')} (${others.sort().join(', ')}).`,
    remedy: 'Merge them if they are one thing, or else rename one.',
    shared: key,
  };
};

/** Each but the first is reported. */
export const repeatedRelationships: Rule = function* (model, record) {
  const key = record.kind === 'relationship' && endsKey(record.source, record.target);
  if (!key || model.count('ends', key) < 2) return;
  for (const id of model.ids('ends', key)) {
    const other = model.find(id, 'relationship');
    if (!other || other.order >= record.order || !sameRelationship(other, record)) continue;
    yield {
      rule: 'repeated-relationship',
      severity: 'info',
      message: `${describe(model, record)} repeats the relationship ${id}.`,
      remedy: 'Show that one on the views and delete this one, or give them names that tell them apart.',
    };
    return;
  }
};

/** Numbers, whose order counts in an address or version, and the signs that end a word such as C++. */
const EXACT_PARTS = /\d+|(?<=\p{L})[+#]+(?![\p{L}\d])/gu;

/** Equal for names that differ only in accents, punctuation, the order of their words, or plurals. */
function looseKey({ type, name = '' }: ElementRecord): string | undefined {
  const words = wordsOf(foldForSearch(name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')));
  if (type === 'Junction' || words.length === 0) return undefined;
  const stems = words.map((word) => (word.length > 3 ? word.replace(/(ies|y|e?s|e)$/, '') : word));
  return `${type} ${stems.sort().join(' ')} ${name.match(EXACT_PARTS)?.join() ?? ''}`;
}

/** Remembers the names that it has seen, so it serves a validation of the whole model only. */
export class SimilarNames {
  private readonly firstByKey = new Map<string | undefined, ElementRecord>();

  check(model: Model, records: readonly ModelRecord[]): Finding[] {
    return records.flatMap((element): Finding[] => {
      if (element.kind !== 'element') return [];
      const key = looseKey(element);
      const first = this.firstByKey.get(key);
      if (key && !first) this.firstByKey.set(key, element);
      if (!first || nameKey('', first.name) === nameKey('', element.name)) return [];
      const message = `${describe(model, element)} is named almost as ${quote(first.name)} (${first.id}).`;
      return [
        {
          rule: 'similar-name',
          severity: 'info',
          id: element.id,
          message,
          remedy: 'Merge them if they are one thing.',
        },
      ];
    });
  }
}
