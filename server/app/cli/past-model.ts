import { existsSync } from 'node:fs';
import path from 'node:path';
import { isFolder } from '../formats/file-system';
import { git, readModelAt } from '../formats/git-revision';
import type { ModelFileContent } from '../formats/model-file';
import type { ReadOptions } from '../formats/read-model';

/** Whether the file is in a repository whose present branch has no commit yet. */
async function awaitsFirstCommit(file: string): Promise<boolean> {
  if (!existsSync(file)) return false;
  const cwd = isFolder(file) ? file : path.dirname(file);
  return git(cwd, ['rev-parse', '--quiet', '--verify', 'HEAD'], { fineStatus: 1 }).then(
    (commit) => commit === '',
    () => false,
  );
}

/** Reads a model as it was at a git revision. Undefined if that does not have it, like `HEAD` before the first commit. */
export function readPastModel(
  revision: string,
  file: string,
  options?: ReadOptions,
): Promise<ModelFileContent | undefined> {
  return readModelAt(revision, file, options).catch(async (error: unknown) => {
    if (revision === 'HEAD' && (await awaitsFirstCommit(file))) return undefined;
    throw error;
  });
}
