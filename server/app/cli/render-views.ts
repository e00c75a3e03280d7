import { plural, quote, Refusal, type ViewRecord } from '@archloom/core/model';
import { checkColourKey, sceneColouredBy } from '@archloom/core/scene';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import v8 from 'node:v8';
import {
  pictureFormatNamed,
  pictureFormatOf,
  unknownPictureFormat,
  viewFileNames,
} from '../export/pictures/picture-files';
import type { PictureFormat } from '../export/pictures/picture-job';
import { inPictureLanes, renderPicture } from '../export/pictures/render-picture';
import { explainingFailure } from '../formats/file-failure';
import { chooseViews } from './choose-views';
import { startProgress } from './progress';
import type { RenderOptions } from './render-command';
import { refuseLossOfDiagram } from './output';
import { EXIT, loadModel, tell } from './terminal';

function chooseFormat({ all, out, format }: RenderOptions): PictureFormat {
  const byEnding = all ? undefined : pictureFormatOf(out);
  const chosen = format === undefined ? (all ? 'svg' : byEnding) : pictureFormatNamed(format);
  if (!chosen) throw unknownPictureFormat(quote(format ?? out));
  if (!all && path.extname(out) && chosen !== byEnding) {
    throw new Refusal('INVALID_ARGUMENT', `${out} is no name for a ${chosen} file.`, `End it in .${chosen}.`);
  }
  return chosen;
}

export async function renderViews(file: string, options: RenderOptions): Promise<void> {
  const { all, out, scale, quality, colourBy } = options;
  const format = chooseFormat(options);
  // Node would wait at exit, for longer than drawing takes, while V8 optimizes the font subsetter's WebAssembly.
  if (format === 'svg') v8.setFlagsFromString('--liftoff-only');
  const model = await loadModel(file);
  const views = chooseViews(model, options);
  const names = viewFileNames(views);
  checkColourKey(model, [...names.keys()], colourBy);
  const folder = all ? out : path.dirname(out);
  await explainingFailure(`Cannot make the folder ${folder}`, () => mkdir(folder, { recursive: true }));

  const messages: string[] = [];
  let written = 0;
  const render = async ({ id, name }: ViewRecord): Promise<void> => {
    const target = all ? path.join(out, `${names.get(id)}.${format}`) : out;
    try {
      const scene = sceneColouredBy(model, id, colourBy);
      const { bytes, notices } = await renderPicture(model, scene, { format, scale, quality });
      await refuseLossOfDiagram(target);
      await explainingFailure(`Cannot write ${target}`, () => writeFile(target, bytes));
      messages.push(...notices.map((notice) => `${quote(name)}: ${notice}`));
      written++;
    } catch (error) {
      // One view that is refused does not cost the others.
      if (!(error instanceof Refusal)) throw error;
      messages.push(`${quote(name)}: ${error.message} ${error.correction}`);
      process.exitCode = EXIT.badInput;
    }
  };

  const progress = startProgress('Drawing', views.length);
  await inPictureLanes(views, (view) => render(view).then(progress.step)).finally(progress.stop);
  messages.forEach(tell);
  if (all) tell(`Wrote ${plural(written, 'picture')} to ${out}`);
  else if (written > 0) tell(`Wrote ${out}`);
}
