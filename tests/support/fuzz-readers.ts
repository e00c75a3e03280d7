import 'reflect-metadata';
import { importOperation } from '@archloom/app/formats/import-operation';
import { writeModel } from '@archloom/app/formats/write-model';
import { MODEL_FORMATS, Refusal } from '@archloom/core/model';
import { unzipSync, zipSync } from 'fflate';
import { CATALOGUE_CSV, DRAWIO_XML, drawioPng, drawioSvg, EXCHANGE_XML } from './format-samples';
import { read } from './formats';
import { storeOf } from './invariants';
import { local } from './local';
import { SAMPLE_XML } from './sample';

/**
 * Damages small files at random and hands them to the readers: `tsx fuzz-readers.ts FIRST_SEED COUNT`. Each must be
 * refused with a message and a correction, or give a model that can be imported, written in any format and read again.
 * It prints its counts and faults as JSON. If it hangs or dies, the last seed on stderr is the cause.
 */

const VALUES = [
  '',
  ' ',
  '0',
  '-1',
  '1e999',
  'NaN',
  '99999999999',
  '__proto__',
  'constructor',
  'a b',
  '../x',
  '&#1;',
  '𝒳',
  'XFD1048576',
  'A1:ZZZ9999999',
];
const MARKS = ['"', ',', ';', '\n', '\r', '<', '&', '\0', '<a>', '</a>', '<!--', '=', '\ufeff'];

function mutations(below) {
  const pick = (list) => list[below(list.length)];
  const replaceOne = (text, pattern, replacement) => {
    const match = pick([...text.matchAll(pattern)]);
    return match
      ? text.slice(0, match.index) + replacement(match[0]) + text.slice(match.index + match[0].length)
      : text;
  };
  const VALUE = /(?<==")[^"]*|(?<=>)[^<>\n]+(?=<)|(?<=,"?)[\w -]+(?="?[,\r\n])/g;
  const LEAF = /<[^<>]*\/>|<(\w+)[^<>]*>[^<>]*<\/\1>|^[^<>\n]+\n/gm;
  const anyOf = (text, pattern) => pick(text.match(pattern) ?? ['']);
  const ID = /(?<= (id|identifier)=")[^"]*/g;
  const REFERENCE = /(?<= (id|identifier|source|target|parent|model|\w+Ref|archimate\w+)=")[^"]*/g;
  const all = [
    (text) => replaceOne(text, VALUE, () => pick(VALUES)),
    (text) => replaceOne(text, VALUE, () => anyOf(text, VALUE)),
    (text) => replaceOne(text, REFERENCE, () => anyOf(text, ID)),
    (text) => replaceOne(text, REFERENCE, () => anyOf(text, ID)),
    (text) => replaceOne(text, /\s[\w:]+="[^"]*"/g, () => ''),
    (text) => replaceOne(text, LEAF, () => ''),
    (text) => replaceOne(text, LEAF, (leaf) => leaf.repeat(pick([2, 2, 30]))),
    (text) => replaceOne(text, LEAF, (leaf) => leaf + anyOf(text, LEAF)),
    (text) => (below(4) ? replaceOne(text, /\W/g, () => pick(MARKS)) : text.slice(0, below(text.length + 1))),
  ];
  const text = (bytes) => Buffer.from(pick(all)(Buffer.from(bytes).toString()));
  const raw = (bytes) => Buffer.from(bytes).fill(below(256), ...[below(bytes.length)].flatMap((at) => [at, at + 1]));
  const files = (map) => {
    const name = pick([...map.keys()]);
    const others = [...map].filter(([other]) => other !== name);
    return new Map(below(10) || others.length === 0 ? [...others, [name, text(map.get(name))]] : others);
  };
  return (data) => {
    if (data instanceof Map) return files(data);
    if (data.length === 0) return data;
    if (below(25) === 0) return raw(data);
    if (data[0] !== 0x50) return text(data);
    try {
      return zipSync(Object.fromEntries(files(new Map(Object.entries(unzipSync(data))))));
    } catch {
      // An earlier mutation has already damaged the archive.
      return data;
    }
  };
}

function randomBelow(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return (bound) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % Math.max(bound, 1);
  };
}

function refused(error) {
  if (!(error instanceof Refusal && error.message && error.correction)) throw error;
}

async function tryOne(data, format) {
  const content = await read(data).catch(refused);
  if (!content) return 'refused';
  const written = await writeModel(content.model, format).catch(refused);
  const back = written ? await read(written.data) : content;
  const [before, after] = [content, back].map(({ model }) => model.count('kind', 'element'));
  if (format === 'archimate' && before !== after) throw new Error(`${after} of ${before} elements came back`);
  await local().submit(importOperation(content)).catch(refused);
  return 'loaded';
}

async function main(first, count) {
  const written = await Promise.all(
    MODEL_FORMATS.map(async (format) => (await writeModel(storeOf(SAMPLE_XML), format)).data),
  );
  const old = SAMPLE_XML.replace('5.0.0', '2.0.0');
  const pictures = [Buffer.from(drawioSvg(DRAWIO_XML)), drawioPng('tEXtmxfile\0', encodeURIComponent(DRAWIO_XML))];
  const samples = [
    ...written,
    ...pictures,
    ...[old, EXCHANGE_XML, DRAWIO_XML, CATALOGUE_CSV].map((text) => Buffer.from(text)),
  ];
  const report = { loaded: 0, refused: 0, faults: [] };
  for (let seed = first; seed < first + count; seed++) {
    console.error(`seed ${seed}`);
    const below = randomBelow(seed);
    let data = samples[seed % samples.length];
    for (let left = 1 + below(4); left > 0; left--) data = mutations(below)(data);
    const format = MODEL_FORMATS[below(MODEL_FORMATS.length)];
    await tryOne(data, format).then(
      (outcome) => report[outcome]++,
      (error) => report.faults.push(`seed ${seed}, to ${format}: ${error.stack.split('\n').slice(0, 3).join(' ')}`),
    );
  }
  console.log(JSON.stringify(report, undefined, 1));
}

void main(Number(process.argv[2]), Number(process.argv[3]));
