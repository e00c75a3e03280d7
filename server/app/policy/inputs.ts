import { Refusal } from '@archloom/core/model';
import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { explainingFailure } from '../formats/file-failure';
import { isModelFolder, locateModel } from '../formats/locate-model';
import { readModelFile } from '../formats/model-file';
import { confine } from '../workspace/paths';
import type { SourcePlace } from './source-files';

export type InputKind = 'model' | 'scripts' | 'dotnet';

export function kindOf(input: string): InputKind {
  if (/\.(sln[xf]?|(cs|fs|vb)proj)$/i.test(input)) return 'dotnet';
  return /(^package|^[jt]sconfig.*|\.[jt]sconfig)\.json$/.test(path.basename(input)) ? 'scripts' : 'model';
}

const ARCHI_FILE = /\.archimate$/i;

/** What a folder is checked by, in order of choice. */
const ENTRIES = [/\.slnx?$/i, /\.(cs|fs|vb)proj$/i, /^package\.json$/, /^[jt]sconfig\.json$/, ARCHI_FILE];

/** The file or model folder that a path stands for. */
export function locateInput(given: string): string {
  const [input, model] = [path.resolve(given), path.resolve(locateModel(given))];
  if (!statSync(input).isDirectory() || (statSync(model).isDirectory() && isModelFolder(model))) return model;
  const names = readdirSync(input).sort();
  const found =
    ENTRIES.map((pattern) => names.filter((name) => pattern.test(name))).find((some) => some.length > 0) ?? [];
  if (found.length === 1) return path.join(input, found[0]!);
  throw new Refusal(
    found.length === 0 ? 'NOT_FOUND' : 'AMBIGUOUS',
    found.length === 0 ? 'The folder holds nothing to check.' : `The folder holds ${found.join(' and ')}.`,
    'Name one model, solution, project, tsconfig.json or package.json.',
  );
}

/** The input that `model.path` or `code.path` names. Refused if there is none of that kind. */
export function namedInput(section: 'model' | 'code', named: string, place: SourcePlace): Promise<string> {
  const inside = (file: string): string => (place.boundary === undefined ? file : confine(place.boundary, file));
  return explainingFailure(`Cannot open ${named}`, () => {
    const file = inside(locateInput(inside(path.resolve(place.folder, named))));
    if ((kindOf(file) === 'model') === (section === 'model')) return Promise.resolve(file);
    throw new Refusal('WRONG_KIND', `It is not what ${section}.path takes.`, 'Correct the policy.');
  });
}

/** The model that `model.path` names, or else what to tell of it. `known` is a file that is sure to hold a model. */
export async function namedModel(
  named: string,
  place: SourcePlace,
  known: string,
): Promise<{ file?: string; fault?: string }> {
  try {
    const file = await namedInput('model', named, place);
    if (file !== known && !ARCHI_FILE.test(file) && statSync(file).isFile()) await readModelFile(file);
    return { file };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { fault: `The policy's model.path names no model. ${error.message}` };
  }
}
