import { foldText, isDrawn, nameKey, type Model, type ModelRecord, type RecordKind } from '@archloom/core/model';
import { beforeExchange } from './exchange/valid-ids';

/** What a file says that one of its ids stands for. */
export interface Claim {
  readonly id: string;
  readonly kind: RecordKind;
  /** A row with no type can add nothing, so it is about an object that the model has. */
  readonly type?: string;
  readonly name?: string;
  readonly documentation?: string;
  /** Of a relationship: for its source and for its target, the ids or names by which the file knows it. */
  readonly ends?: readonly (readonly (string | undefined)[])[];
  /** The id is a number in a row, and not a word that names the thing. */
  readonly counted: boolean;
}

export interface Claims {
  readonly claims: readonly Claim[];
  /** All such ids that the file uses, also those that it says nothing about. */
  readonly references?: readonly string[];
  readonly root?: { readonly id: string; readonly name?: string };
}

/** A number that is only padded to length, as 00000001. */
const LONG_COUNT = /^\D*00000\d+$/;

/** Long enough to have been drawn at random. */
export const isUniqueId = (id: string): boolean => (id.length >= 20 || /[\da-f]{8}/i.test(id)) && !LONG_COUNT.test(id);
export const isCountedId = (id: string): boolean =>
  !isUniqueId(id) && /^([a-z]|\D*\d+([._-]\d+)*[a-z]?)(-set\d+)?$/i.test(id);

export const inSet = (id: string, set: number): string => (set === 1 ? id : `${id}-set${set}`);
export const holderOf = (model: Model, id: string): ModelRecord | undefined =>
  model.get(id) ?? beforeExchange(model, id);

/** A figure is known by what it shows. */
export function claimOf(model: Model, record: ModelRecord, counted = isCountedId(record.id)): Claim {
  const shown = (isDrawn(record) && model.find(record.concept, 'element')) || record;
  return {
    id: record.id,
    kind: record.kind,
    type: 'type' in shown ? shown.type : undefined,
    name: shown.name ?? (shown.kind === 'figure' ? shown.content : undefined),
    documentation: shown.documentation,
    ends: record.kind === 'relationship' ? [[record.source], [record.target]] : undefined,
    counted,
  };
}

/**
 * `alike` has a part of the name in common, or the type and one end, or all but the type. `renamed` may be the same thing
 * under a wholly new name, or with a new type and a new end. `other` has nothing in common with it.
 */
export type Verdict = 'same' | 'alike' | 'renamed' | 'other';

const wordsOf = (name: string): string =>
  ` ${
    foldText(name)
      .match(/[\p{L}\p{N}]+/gu)
      ?.join(' ') ?? name
  } `;

/** How a claim compares with the record that has its id in one set. Undefined if it says nothing to go by. */
export function verdictOf(model: Model, claim: Claim, holder: ModelRecord, set: number): Verdict | undefined {
  const hasEnds = claim.ends?.some(({ length }) => length > 0);
  if (claim.kind !== holder.kind) return claim.type || claim.name || hasEnds ? 'other' : undefined;
  const held = claimOf(model, holder);
  const isRetyped = !!claim.type && claim.type !== held.type;
  const alike = claim.counted ? 'alike' : 'same';
  if (hasEnds && holder.kind === 'relationship') {
    const isEnd = (end: string | undefined, text = ''): boolean =>
      [text, inSet(text, set)].some((id) => holderOf(model, id)?.id === end) ||
      (!!text && nameKey('', text) === nameKey('', model.find(end)?.name));
    const ends = [holder.source, holder.target];
    if (!isRetyped && ends.every((end, side) => claim.ends![side]!.some((text) => isEnd(end, text)))) return 'same';
    const shared = ends.filter((end) => claim.ends!.flat().some((text) => isEnd(end, text))).length;
    if (shared === 0) return 'other';
    const hasNewEnd = shared === 1 && claim.ends!.every(({ length }) => length > 0);
    return hasNewEnd && isRetyped && claim.counted ? 'renamed' : alike;
  }
  if (!claim.name?.trim() || !held.name?.trim()) return undefined;
  const [stated, known] = [wordsOf(claim.name), wordsOf(held.name)];
  if (stated === known) return isRetyped ? alike : 'same';
  if (isRetyped && holder.kind !== 'relationship') return 'other';
  const documentation = claim.documentation?.trim() ?? '';
  const isDescribedAlike = documentation === held.documentation?.trim() && documentation.split(/\s+/).length > 3;
  if (!claim.counted || isDescribedAlike) return 'same';
  return stated.includes(known) || known.includes(stated) ? 'alike' : 'renamed';
}
