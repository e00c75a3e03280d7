import { FORMAT_INFO, type Model, type ModelFormat } from '@archloom/core/model';
import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { writeArchiWithPauses } from './archi/archi-format';
import { withFreeImageNames, withImagesBeside, withImagesPlaced, writeImagesBeside } from './archi/images-beside';
import { saveCoArchi } from './coarchi/save-in-place';
import { badFile, type BeforeWrite } from './content';
import { explainingFailure } from './file-failure';
import { checkFileSize, readFolder, writeInside } from './folder-files';
import { csvCompanions, locateModel, modelPatternsIn } from './locate-model';
import { readModelBytes, readModelFolder, type FormatContent, type ReadOptions } from './read-model';
import { writeModel, type WriteOptions } from './write-model';
import { writeWhole } from './write-whole';
import { isZip } from './zip';

export interface ModelFileContent extends FormatContent {
  /** Whether writing it back in its format, to the same place, loses nothing. */
  readonly savesInPlace: boolean;
}

interface SaveHooks {
  readonly beforeWrite?: BeforeWrite;
  /** For an Archi file, just before it is put in place. A repository checks each of its files itself. */
  readonly lastCheck?: () => void;
}

/** Reads a model from a file or folder, telling its format by its content. `piped` is what came through it, if it is a pipe. */
export function readModelFile(given: string, options: ReadOptions = {}, piped?: Uint8Array): Promise<ModelFileContent> {
  return explainingFailure(`Cannot open ${path.basename(path.resolve(given))}`, async () => {
    if (piped) return { ...(await readModelBytes(path.basename(given), piped, options)), savesInPlace: false };
    const file = locateModel(given);
    const stats = await stat(file);
    const patterns = stats.isDirectory() ? modelPatternsIn(file) : undefined;
    if (patterns) {
      const content = await readModelFolder(await readFolder(file, patterns), options);
      return { ...content, savesInPlace: content.format === 'coarchi' };
    }
    if (!stats.isFile())
      throw badFile('It is not a file, a coArchi repository or a folder of CSV files.', 'Name a model file.');
    checkFileSize(stats.size);
    const [bytes, folder, name] = [await readFile(file), path.dirname(file), path.basename(file)];
    const companions = (): Promise<Map<string, Uint8Array>> => readFolder(folder, csvCompanions(name, !!options.known));
    const content = await readModelBytes(name, bytes, { ...options, companions });
    if (content.format !== 'archimate') return { ...content, savesInPlace: false };
    return { ...content, ...(!isZip(bytes) && (await withImagesBeside(content, folder))), savesInPlace: true };
  });
}

/**
 * Writes the model, and returns what the format cannot hold. Each file is at all times wholly old or wholly new. The
 * model must not change meanwhile.
 */
export function writeModelFile(
  model: Model,
  file: string,
  format: ModelFormat = 'archimate',
  { beforeWrite, lastCheck, ...options }: WriteOptions & SaveHooks = {},
): Promise<readonly string[]> {
  return explainingFailure(`Cannot save ${path.basename(file)}`, async () => {
    if (format === 'coarchi') await saveCoArchi(await withFreeImageNames(model, file), file, beforeWrite);
    else if (format === 'archimate') {
      let placed = await withImagesPlaced(model, file);
      const folder = placed.root.form?.imagesBeside && path.dirname(file);
      if (folder) placed = await withFreeImageNames(placed, folder, beforeWrite && file);
      const bytes = await writeArchiWithPauses(placed);
      await beforeWrite?.([file], bytes);
      if (folder) await writeImagesBeside(placed, folder);
      await writeWhole(file, bytes, { lastCheck });
    }
    if (FORMAT_INFO[format].lossless) return [];
    const { data, losses } = await writeModel(model, format, options);
    await (data instanceof Uint8Array ? writeWhole(file, data) : writeInside(file, [...data]));
    return losses;
  });
}
