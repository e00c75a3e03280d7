import { createHash } from 'node:crypto';
import { createReadStream, existsSync, statSync, type BigIntStats } from 'node:fs';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { glob } from 'tinyglobby';
import type { Files } from '../../formats/content';
import { explainingFailure } from '../../formats/file-failure';
import { isFolder } from '../../formats/file-system';
import { readFolder } from '../../formats/folder-files';
import { csvCompanions, modelPatternsIn } from '../../formats/locate-model';
import { readModelFile, type ModelFileContent } from '../../formats/model-file';
import { hashOfBytes } from '../../hash';
import { isKin } from './kinship';

/** Two ways to know a model's file or folder again: a cheap stamp that says it may have changed, and a hash. */

export const MISSING = 'missing';

const stampFrom = (stats: BigIntStats | undefined): string =>
  stats ? `${stats.ino} ${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}` : MISSING;

const fileStamp = (file: string): Promise<string> => stat(file, { bigint: true }).then(stampFrom, () => MISSING);

export const fileStampNow = (file: string): string =>
  stampFrom(statSync(file, { bigint: true, throwIfNoEntry: false }));

/** What a file or folder keeps when it is moved. */
export interface Identity {
  /** Stays on one disk. The number of a deleted file is given out again, so its time of birth is part of it. */
  readonly node: string;
  /** Stays between disks too. */
  readonly modified: number;
  readonly isFolder: boolean;
}

export function identityOf(source: string): Identity | undefined {
  const stats = existsSync(source) ? statSync(source, { bigint: true, throwIfNoEntry: false }) : undefined;
  return (
    stats && {
      node: `${stats.ino} ${stats.birthtimeNs || stats.mtimeNs}`,
      modified: Number(stats.mtimeMs),
      isFolder: stats.isDirectory(),
    }
  );
}

export function hashOfFiles(files: Files): string {
  const hash = createHash('sha256');
  for (const name of [...files.keys()].sort())
    hash.update(`${name} ${files.get(name)!.length} `).update(files.get(name)!);
  return hash.digest('hex');
}

/** One of Archi's three CSV files is read with the other two, so a change to them is a change to it. */
const companionsOf = (file: string): string[] => csvCompanions(path.basename(file), false);

async function stampOfFiles(cwd: string, patterns: string[]): Promise<string> {
  const names = await glob(patterns, { cwd, followSymbolicLinks: false });
  const stamps = await Promise.all(names.sort().map(async (name) => name + (await fileStamp(path.join(cwd, name)))));
  return stamps.length > 0 ? hashOfBytes(stamps.join()) : MISSING;
}

export async function stampOf(source: string): Promise<string> {
  if (isFolder(source)) return stampOfFiles(source, modelPatternsIn(source) ?? []);
  const [stamp, companions] = [await fileStamp(source), companionsOf(source)];
  if (stamp === MISSING || companions.length === 0) return stamp;
  return `${stamp} ${await stampOfFiles(path.dirname(source), companions)}`;
}

export function hashOf(source: string): Promise<string> {
  return explainingFailure(`Cannot open ${path.basename(source)}`, async () => {
    if (isFolder(source)) return hashOfFiles(await readFolder(source, modelPatternsIn(source) ?? []));
    const hash = createHash('sha256');
    for await (const chunk of createReadStream(source, { highWaterMark: 1 << 20 })) hash.update(chunk as Buffer);
    const companions = companionsOf(source);
    if (companions.length > 0) hash.update(hashOfFiles(await readFolder(path.dirname(source), companions)));
    return hash.digest('hex');
  });
}

export interface Reading {
  readonly content: ModelFileContent;
  readonly stamp: string;
  readonly hash: string;
}

export const rootIdOf = ({ content }: Pick<Reading, 'content'>): string =>
  content.records.find(({ kind }) => kind === 'model')!.id;

/** False for what cannot be read, which may be this model in the middle of a merge. */
export async function holdsOtherModel(source: string, rootId: string, sample?: readonly string[]): Promise<boolean> {
  try {
    // The start of a plain Archi file settles the usual case, without reading all of it.
    const start = isFolder(source) ? undefined : await buffer(createReadStream(source, { end: 4096 }));
    if (!sample && start?.includes(` id="${rootId}"`)) return false;
    const content = await readModelFile(source);
    return rootIdOf({ content }) !== rootId || !isKin(sample, content.records);
  } catch {
    return false;
  }
}

/** Reads again if the file changed meanwhile, so that all three parts are of one state. */
export async function readStable(source: string): Promise<Reading> {
  for (;;) {
    const stamp = await stampOf(source);
    const reading = { content: await readModelFile(source), hash: await hashOf(source), stamp };
    if ((await stampOf(source)) === stamp) return reading;
  }
}
