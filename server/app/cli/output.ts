import { FORMAT_INFO, formatByEnding, Refusal, type Model, type ModelFormat } from '@archloom/core/model';
import { realpathSync } from 'node:fs';
import { access, constants, readFile } from 'node:fs/promises';
import path from 'node:path';
import { explainingFailure } from '../formats/file-failure';
import { isSameFile, statsOf } from '../formats/file-system';
import { isRepository, locateModel } from '../formats/locate-model';
import { writeModelFile, type ModelFileContent } from '../formats/model-file';
import type { WriteOptions } from '../formats/write-model';
import { writeWhole } from '../formats/write-whole';
import { refuseIfOwned } from '../workspace/disk/file-lock';
import { tell } from './terminal';

/** What commands write, and what they may not replace. */

export interface Output {
  readonly file: string;
  readonly format: ModelFormat;
}

const CSV_FILES = ['elements.csv', 'relations.csv', 'properties.csv'];

/** A repository of either coArchi keeps its form, by whichever of its names it is given. */
export function outputAt(given: string, to?: ModelFormat): Pick<Output, 'file'> & Partial<Output> {
  const file = locateModel(given);
  const isOne = isRepository(file);
  const own = isOne ? 'coarchi' : formatByEnding(file);
  const isMeant = !to || to === own || (isOne && to !== 'csv');
  return { file: isMeant ? file : given, format: to ?? own };
}

const placesOf = ({ file, format }: Output): string[] =>
  format === 'csv' ? [file, ...CSV_FILES.map((name) => path.join(file, name))] : [file];

/** An input is written over only in its own format, and where that keeps all of it. */
export function refuseLossOf(input: string, { format, savesInPlace }: ModelFileContent, output: Output): void {
  const isInput = placesOf(output).some((place) => isSameFile(place, locateModel(input)));
  if (!isInput || (savesInPlace && format === output.format)) return;
  const message = `${input} is ${FORMAT_INFO[format].label}, and writing over it could lose something.`;
  throw new Refusal('CONFLICT', message, 'Name another file to write.');
}

/** One of draw.io's editable pictures is a source file that looks like output. */
export async function refuseLossOfDiagram(file: string): Promise<void> {
  if (!statsOf(file)?.isFile() || !/\.(svg|png)$/i.test(realpathSync(file))) return;
  const { holdsDiagram } = await import('../formats/drawio/embedded');
  if (holdsDiagram(await explainingFailure(`Cannot write ${file}`, () => readFile(file))))
    throw new Refusal(
      'CONFLICT',
      `${file} holds a draw.io diagram, which would be lost.`,
      'Name another file to write.',
    );
}

async function checkWritable(file: string): Promise<void> {
  await refuseIfOwned(file);
  await refuseLossOfDiagram(file);
  // A rename would replace a file that is marked read-only.
  if (statsOf(file)) await explainingFailure(`Cannot write ${file}`, () => access(file, constants.W_OK));
}

/** Tells the person what the format cannot hold. */
export async function storeModel(model: Model, output: Output, options?: WriteOptions): Promise<void> {
  for (const place of placesOf(output)) await checkWritable(place);
  (await writeModelFile(model, output.file, output.format, options)).forEach(tell);
}

export async function storeFile(file: string, data: Uint8Array | string): Promise<void> {
  await checkWritable(file);
  await explainingFailure(`Cannot write ${file}`, () => writeWhole(file, data));
}
