import { Draft, keysOf, type ImageRecord, type Model, type ModelRecord } from '@archloom/core/model';
import { createReadStream, existsSync } from 'node:fs';
import { mkdir, readFile, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { badFile, type ModelContent } from '../content';
import { imageBytes, imageRecords, withImagesRenamed } from '../images';
import { COARCHI_2_FILE } from '../read-model';
import { writeWhole } from '../write-whole';
import { isZip } from '../zip';

/** In a git repository, Archi keeps a model's images in an `images` folder beside the file. */

const IMAGE_PATH = /^images\/[^/\\]+$/;

/** Links are not followed, so a model cannot pull in a file from elsewhere. */
async function isPlainPath(folder: string, relative: string): Promise<boolean> {
  const file = path.join(await realpath(folder), relative);
  return existsSync(file) && (await realpath(file)) === file;
}

async function readImage(folder: string, image: string): Promise<Buffer | undefined> {
  const file = path.join(folder, image);
  const isPlain = IMAGE_PATH.test(image) && (await isPlainPath(folder, image)) && (await stat(file)).isFile();
  return isPlain ? readFile(file) : undefined;
}

export async function withImagesBeside(content: ModelContent, folder: string): Promise<ModelContent> {
  const wanted = new Set(content.records.flatMap((record) => keysOf('image', record)));
  const files = new Map<string, Uint8Array>();
  for (const image of wanted) {
    const bytes = await readImage(folder, image);
    if (bytes) files.set(image, bytes);
  }
  if (files.size === 0) return content;
  const records = content.records.flatMap((record): ModelRecord | ModelRecord[] =>
    record.kind === 'model'
      ? [{ ...record, form: { ...record.form, imagesBeside: true } }, ...imageRecords(files, record.id)]
      : record,
  );
  return { ...content, records };
}

/** Archi never zips the file of a coArchi 2 repository, so its first image goes beside it too. */
export async function withImagesPlaced(model: Model, file: string): Promise<Model> {
  const { root } = model;
  const isCoArchi2 = path.basename(file) === COARCHI_2_FILE && existsSync(path.join(path.dirname(file), '.git'));
  if (!isCoArchi2 || root.form?.imagesBeside || model.children(root.id, 'image').length === 0) return model;
  if (existsSync(file) && isZip(await buffer(createReadStream(file, { end: 8 })))) return model;
  return new Draft(model, [{ id: root.id, after: { ...root, form: { ...root.form, imagesBeside: true } } }]);
}

/**
 * The model with new names for the images whose own are those of other pictures in the folder. `saved` is the file that a
 * save replaces: a picture that it names already was changed there on purpose, and stays in use.
 */
export async function withFreeImageNames(model: Model, folder: string, saved?: string): Promise<Model> {
  const clashing: ImageRecord[] = [];
  for (const image of model.children(model.rootId, 'image')) {
    if (!IMAGE_PATH.test(image.id) || !existsSync(path.join(folder, image.id))) continue;
    if (!(await readImage(folder, image.id))?.equals(imageBytes(image))) clashing.push(image);
  }
  const old = clashing.length > 0 && saved && existsSync(saved) ? await readFile(saved) : undefined;
  return withImagesRenamed(
    model,
    clashing.filter(({ id }) => !old?.includes(`"${id}"`)),
  );
}

/** Adds the images that the folder lacks. Other models may share it, so nothing in it is replaced or removed. */
export async function writeImagesBeside(model: Model, folder: string): Promise<void> {
  for (const image of model.children(model.rootId, 'image')) {
    const file = path.join(folder, image.id);
    if (existsSync(file)) continue;
    await mkdir(path.join(folder, 'images'), { recursive: true });
    if (!IMAGE_PATH.test(image.id) || !(await isPlainPath(folder, 'images'))) {
      throw badFile(
        `The image ${image.id} would be written outside the model's images folder.`,
        'Make "images" a real folder and not a link.',
      );
    }
    await writeWhole(file, imageBytes(image));
  }
}
