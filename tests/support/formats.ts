import { prepareImport } from '@archloom/app/export/prepare-import';
import { readModelBytes, readModelFolder } from '@archloom/app/formats/read-model';
import { writeModel } from '@archloom/app/formats/write-model';
import { ModelStore } from '@archloom/core/model';
import { unzipSync, zipSync } from 'fflate';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';

export const textOf = (bytes) => Buffer.from(bytes).toString();

/** Reads one file (text or bytes), or several by name. The result has the records as `model`. */
export async function read(data, { name = 'file', ...options } = {}) {
  const isOne = typeof data === 'string' || data instanceof Uint8Array;
  const files = isOne ? [] : [...(data instanceof Map ? data : Object.entries(data))];
  const content = await (isOne
    ? readModelBytes(name, Buffer.from(data), options)
    : readModelFolder(new Map(files.map(([file, bytes]) => [file, Buffer.from(bytes)])), options));
  return { ...content, model: new ModelStore(content.records) };
}

/** The refusal of something that must not be read. */
export const refusalOf = (data, options) =>
  read(data, options).then(
    () => Promise.reject(new Error('It should have been refused.')),
    (error) => (error.toJSON ? error.toJSON() : Promise.reject(error)),
  );

/** The model written in a format and read again, with the `data` and `losses` of the writing. */
export async function throughFormat(model, format, options) {
  const written = await writeModel(model, format, options);
  return { ...written, ...(await read(written.data)) };
}

/** An export as another program leaves it that saves it with no edit. */
export const SAVED_AGAIN = {
  xlsx: (bytes) => zipSync({ ...unzipSync(bytes), 'docProps/app.xml': Buffer.from('<Properties/>') }, { level: 0 }),
  drawio: (data) => textOf(data).replace('host="Archloom"', 'host="app.diagrams.net"'),
};

/** Imports into a model from `local()`, and gives the receipt. */
export async function importInto({ model, submit }, data, options) {
  const isOne = typeof data === 'string' || data instanceof Uint8Array;
  const files = isOne ? [['file', data]] : [...(data instanceof Map ? data : Object.entries(data))];
  const uploads = files.map(([name, bytes]) => ({ name, base64: Buffer.from(bytes).toString('base64') }));
  const { operations, notices } = await prepareImport({ uploads, ...options }, () => model);
  return { ...(await submit(operations)), notices };
}

export const countsOf = (model, kinds = ['element', 'relationship', 'view', 'figure', 'connection']) =>
  Object.fromEntries(kinds.map((kind) => [kind, model.count('kind', kind)]));

/** Each file below a folder with its text, and with a stamp that changes when it is written anew. */
export function snapshot(folder) {
  const entries = readdirSync(folder, { recursive: true }).flatMap((name) => {
    const stats = statSync(path.join(folder, name));
    const text = stats.isFile() && readFileSync(path.join(folder, name), 'latin1');
    return stats.isFile() ? [[name.replaceAll(path.sep, '/'), `${stats.ino} ${stats.mtimeMs} ${text}`]] : [];
  });
  return new Map(entries);
}

/** The files that were written, added or removed between two snapshots. */
export const touched = (before, after) =>
  [...new Set([...before.keys(), ...after.keys()])].filter((name) => before.get(name) !== after.get(name)).sort();
