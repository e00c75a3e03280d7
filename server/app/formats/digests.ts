import { addTo } from '@archloom/core/basics';
import { foldText, isConcept, specializationOf, type Model, type ModelRecord } from '@archloom/core/model';
import CRC32 from 'crc-32';
import { plainText } from './content';
import { folderCell } from './tables/folder-paths';
import { SETTINGS } from './tables/settings';

/**
 * A digest tells, of each value of a record, whether it is still as it was exported. It has an item for each value that is not
 * empty: a letter for the field, or `p` and a hash of the property's key, and then a hash of the value. Files hold this form.
 */
export type Digest = string;

export const FIELD_CODES = {
  name: 'n',
  documentation: 'd',
  type: 't',
  specialization: 's',
  folder: 'f',
  source: 'a',
  target: 'b',
  setting: 'x',
} as const;
export type Field = keyof typeof FIELD_CODES;

const VALUE_DIGITS = 5;

/** Not by the CRC-32 of Node's zlib, which the static page lacks. */
export const hashOf = (text: string, digits = VALUE_DIGITS): string =>
  (CRC32.str(text) >>> 0).toString(36).padStart(digits, '0').slice(-digits);

export const propertyCode = (key = ''): string => `p${hashOf(foldText(key).trim(), 6)}`;

type Texts = Pick<ModelRecord, 'documentation' | 'properties'>;

type Values = Partial<Record<Field, string>>;
const FIELDS = Object.keys(FIELD_CODES) as Field[];

function digestOf(values: Values, properties: Texts['properties'] = []): Digest {
  const items: string[] = [];
  for (const field of FIELDS) {
    const text = plainText(values[field]);
    if (text) items.push(FIELD_CODES[field] + hashOf(text));
  }
  const byKey = new Map<string, string[]>();
  for (const { key, value } of properties) addTo(byKey, propertyCode(key), plainText(value));
  for (const [code, list] of byKey) items.push(code + hashOf(list.join('\0')));
  return items.join('.');
}

/** The hash of each value, by its code. */
const hashesIn = (digest: Digest): Map<string, string> =>
  new Map(
    digest.split('.').flatMap((item) => (item ? [[item.slice(0, -VALUE_DIGITS), item.slice(-VALUE_DIGITS)]] : [])),
  );

/** The codes of the values that differ. */
export function differences(a: Digest, b: Digest): Set<string> {
  if (a === b) return new Set();
  const [left, right] = [hashesIn(a), hashesIn(b)];
  return new Set([...left.keys(), ...right.keys()].filter((code) => left.get(code) !== right.get(code)));
}

/** Whether the digest has this one text, or none for an empty one, under the code. */
export const holds = (digest: Digest, code: string, text: string): boolean =>
  hashesIn(digest).get(code) === (plainText(text) ? hashOf(plainText(text)) : undefined);

export const textsDigest = (
  { name, type, documentation, properties }: Texts & Pick<Values, 'name' | 'type'>,
  setting?: string,
): Digest => digestOf({ name, type, documentation, setting }, properties);

/** Makes the digests of one model's concepts, and of its root and views. */
export function digestsOf(model: Model): (record: ModelRecord) => Digest {
  const folders = new Map<string | undefined, string>();
  return (record) => {
    const { name, documentation, properties, parent } = record;
    if (!isConcept(record)) return digestOf({ name, documentation }, properties);
    if (!folders.has(parent)) folders.set(parent, folderCell(model, record));
    const { type } = record;
    const [specialization, setting] = [specializationOf(model, record), SETTINGS.get(type)?.text(record)];
    const { source, target }: Values = record.kind === 'relationship' ? record : {};
    const folder = folders.get(parent);
    return digestOf({ name, documentation, type, specialization, folder, source, target, setting }, properties);
  };
}
