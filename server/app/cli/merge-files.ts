import { FORMAT_INFO, ModelStore, plural, Refusal } from '@archloom/core/model';
import type { MergeConflict } from '@archloom/core/protocol';
import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { devNull } from 'node:os';
import { buffer } from 'node:stream/consumers';
import { Precedent } from '../formats/archi/precedent';
import { startsAsPart } from '../formats/coarchi/parts';
import { readPart, writeMergedPart, type SinglePart } from '../formats/coarchi/single-part';
import { explainingFailure } from '../formats/file-failure';
import { statsOf } from '../formats/file-system';
import { locateModel } from '../formats/locate-model';
import type { ModelFileContent } from '../formats/model-file';
import { writeModel } from '../formats/write-model';
import { alignedWith } from '../workspace/merge/compare-models';
import { mergeConflictText } from '../workspace/merge/merge-conflict';
import { mergeModels } from '../workspace/merge/merge-models';
import type { MergeCommandOptions } from './compare-commands';
import { readModelInput, refusePipe } from './model-input';
import { outputAt, refuseLossOf, storeFile, storeModel } from './output';
import { EXIT, printJson, tell } from './terminal';

type Versions<T> = Readonly<Record<'base' | 'ours' | 'theirs', T>>;

/** Git gives an empty ancestor when both sides added the file. A pipe has no size, whatever it holds. */
function isEmptyFile(file: string): boolean {
  const stats = statsOf(file);
  return file === devNull || (!!stats?.isFile() && stats.size === 0);
}

/** A file is replaced only where that loses nothing: in a lossless format, or an exchange file that was read whole. */
function checkReplaceable(
  name: string,
  ours: ModelFileContent,
  theirs: ModelFileContent,
  losses: readonly string[],
): void {
  const doubts = ours.format === 'exchange' ? [...ours.notices, ...theirs.notices, ...losses] : undefined;
  if (ours.savesInPlace || doubts?.length === 0) return;
  const message = `${name} is ${FORMAT_INFO[ours.format].label}, and writing it anew could lose something. ${doubts?.[0] ?? ''}`;
  throw new Refusal('NOT_ALLOWED', message.trim(), 'Merge it with --out to another file.');
}

async function mergeWhole(
  files: Versions<string>,
  name: string,
  { out, prefer }: MergeCommandOptions,
): Promise<readonly MergeConflict[]> {
  const options = { name, precedent: new Precedent() };
  const [ours, theirs] = [await readModelInput(files.ours, options), await readModelInput(files.theirs, options)];
  const base = isEmptyFile(files.base) ? undefined : await readModelInput(files.base, options);
  const own = new ModelStore(ours.records);
  const { model, patch, conflicts } = mergeModels(base && alignedWith(own, base), own, alignedWith(own, theirs), {
    winner: prefer,
    damage: 'remove',
  });

  const { file, format = ours.format } = out ? outputAt(out) : { file: locateModel(files.ours) };
  if (out) {
    refuseLossOf(files.ours, ours, { file, format });
    refuseLossOf(files.theirs, theirs, { file, format });
    if (base) refuseLossOf(files.base, base, { file, format });
    [...ours.notices, ...theirs.notices].forEach(tell);
    await storeModel(model, { file, format });
  } else if (patch.length > 0) {
    checkReplaceable(name, ours, theirs, format === 'exchange' ? (await writeModel(model, format)).losses : []);
    await storeModel(model, { file, format });
  }
  return conflicts;
}

/** Git hands a driver one file of a coArchi repository at a time. */
async function mergePart(
  files: Versions<string>,
  name: string,
  { out, prefer }: MergeCommandOptions,
): Promise<readonly MergeConflict[]> {
  const read = (file: string): Promise<SinglePart> =>
    explainingFailure(`Cannot read ${name}`, async () => readPart(await readFile(file)));
  const [ours, theirs] = [await read(files.ours), await read(files.theirs)];
  // Git takes a deleted file and a new one that looks like it for one that was renamed.
  if (ours.id !== theirs.id || ours.path !== theirs.path) {
    const [id = '', other = ''] = [ours.id, theirs.id];
    const outcome = 'ours, without their change: git has paired the files of two objects';
    return [{ id, object: name, ours: `the object ${id}`, theirs: `the object ${other}`, outcome }];
  }
  const ancestor = isEmptyFile(files.base) ? undefined : await read(files.base);
  const base = ancestor?.id === ours.id ? ancestor : undefined;
  const { model, conflicts } = mergeModels(base?.model, ours.model, theirs.model, { winner: prefer });
  await storeFile(out ?? files.ours, writeMergedPart(model, base, ours, theirs));
  return conflicts;
}

/** A repository's root file, where it lies, stands for the whole repository. */
async function isSinglePart(file: string): Promise<boolean> {
  if (locateModel(file) !== file || !statsOf(file)?.isFile()) return false;
  const start = await explainingFailure(`Cannot open ${file}`, () => buffer(createReadStream(file, { end: 400 })));
  return startsAsPart(start);
}

export async function mergeFiles(files: Versions<string>, name: string, options: MergeCommandOptions): Promise<void> {
  const { prefer, json, out } = options;
  if (!out) refusePipe(files.ours, 'the result cannot replace it', 'Name a file for that with --out.');
  const isPart = await isSinglePart(files.ours);
  const conflicts = await (isPart ? mergePart : mergeWhole)(files, name, options);
  const open = conflicts.filter(({ outcome }) => outcome !== prefer);
  if (json) printJson({ version: 1, conflicts });
  else for (const conflict of conflicts) tell(mergeConflictText(conflict));
  const done = `Merged ${name}${out ? ` into ${out}` : ''}`;
  if (open.length === 0)
    return tell(
      `${done}${conflicts.length > 0 ? `, with ${plural(conflicts.length, 'field')} settled for ${prefer}` : ''}.`,
    );
  tell(
    `${done} with ${plural(open.length, 'conflict')}. The result has no conflict markers: open ${out ?? 'the model'}, and change what should be otherwise.`,
  );
  // Git runs no merge hook after a conflict.
  if (isPart) tell('Before you commit, run "archloom validate" on the repository: this file may use what was deleted.');
  process.exitCode = EXIT.findings;
}
