import { lstatSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { escapePath } from 'tinyglobby';
import { FOLDER_FILE, MERGE_COPY, MODEL_FOLDER, REPOSITORY_PATTERNS, ROOT_FILE } from './coarchi/parts';
import { isFolder } from './file-system';
import { COARCHI_2_FILE } from './read-model';

const CSV_TRIO = /^(.*)(elements|relations|properties)\.csv$/i;

const has = (folder: string, name: string): boolean =>
  isFolder(path.dirname(path.join(folder, name))) &&
  !!lstatSync(path.join(folder, name), { throwIfNoEntry: false })?.isFile();

/** The path that stands for a model that can be named in several ways, such as a coArchi repository or its `model` folder. */
export function locateModel(given: string): string {
  const file = path.resolve(given);
  const folder = path.basename(file) === FOLDER_FILE ? path.dirname(file) : file;
  if (path.basename(folder) === MODEL_FOLDER && has(folder, FOLDER_FILE)) return path.dirname(folder);
  return !has(file, ROOT_FILE) && has(file, COARCHI_2_FILE) && isCoArchi2(file)
    ? path.join(file, COARCHI_2_FILE)
    : given;
}

const archiFilesIn = (folder: string): string[] => readdirSync(folder).filter((name) => /\.archimate$/i.test(name));
const isCoArchi2 = (folder: string): boolean =>
  archiFilesIn(folder).filter((name) => !MERGE_COPY.test(name)).length === 1;
const triosIn = (folder: string): string[] => readdirSync(folder).filter((name) => /elements\.csv$/i.test(name));

export const isRepository = (folder: string): boolean => has(folder, ROOT_FILE);

/** Whether a folder is itself a model, and not a place where models are kept. */
export function isModelFolder(folder: string): boolean {
  return has(folder, ROOT_FILE) || (triosIn(folder).length === 1 && archiFilesIn(folder).length === 0);
}

/** The files that make up the model in a folder; undefined if there is none. */
export function modelPatternsIn(folder: string): string[] | undefined {
  if (has(folder, ROOT_FILE)) return REPOSITORY_PATTERNS;
  const [elements, ...others] = triosIn(folder);
  if (elements && others.length === 0) return [escapePath(elements), ...csvCompanions(elements, false)];
  return !elements && readdirSync(folder).some((name) => /\.csv$/i.test(name)) ? ['*.csv'] : undefined;
}

/** Patterns for the other two of Archi's three CSV files. Relations or properties can be imported on their own. */
export function csvCompanions(name: string, forImport: boolean): string[] {
  const [, prefix, role] = CSV_TRIO.exec(name) ?? [];
  if (prefix === undefined || (forImport && role!.toLowerCase() !== 'elements')) return [];
  const others = ['elements', 'relations', 'properties'].filter((other) => other !== role!.toLowerCase());
  return others.map((other) => escapePath(`${prefix}${other}.csv`));
}
