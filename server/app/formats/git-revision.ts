import { Refusal } from '@archloom/core/model';
import { execFile } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { slashed } from '../slashed';
import { MODEL_FOLDER } from './coarchi/parts';
import { isFolder } from './file-system';
import { locateModel } from './locate-model';
import { readModelFile, type ModelFileContent } from './model-file';
import type { ReadOptions } from './read-model';

/** `index` is an index file to use in place of the repository's. `fineStatus` is an exit status that is no failure. */
export function git(
  cwd: string,
  args: string[],
  { index, input, fineStatus = 0 }: { index?: string; input?: string; fineStatus?: number } = {},
): Promise<string> {
  const env: NodeJS.ProcessEnv = { ...process.env, ...(index && { GIT_INDEX_FILE: index }) };
  // Git sets this for the hooks of a linked worktree. On its own it makes `cwd` count as the top of the tree.
  if (!env.GIT_WORK_TREE) delete env.GIT_DIR;
  return new Promise((resolve, reject) => {
    const child = execFile('git', args, { cwd, env, maxBuffer: 2 ** 28 }, (error, stdout, stderr) => {
      const reason = stderr.trim().replace(/^fatal: /, '') || error?.message;
      if (error && error.code !== fineStatus)
        reject(
          new Refusal(
            'NOT_FOUND',
            `git says: ${reason}`,
            'Check the revision, and that the file is in a git repository.',
          ),
        );
      else resolve(stdout);
    });
    child.stdin?.on('error', () => undefined).end(input);
  });
}

const awaitsFirstCommit = async (cwd: string): Promise<boolean> =>
  (await git(cwd, ['rev-parse', '--quiet', '--verify', 'HEAD'], { fineStatus: 1 })) === '';

/**
 * Reads a model as it was at a git revision, with its images or companion files. Undefined if the revision does not have
 * it, like `HEAD` before the first commit. The repository, its index and its working files are not touched.
 */
export async function readModelAt(
  revision: string,
  given: string,
  options?: ReadOptions,
): Promise<ModelFileContent | undefined> {
  // Of a link, git keeps only where it points.
  const file = existsSync(given) ? realpathSync.native(locateModel(given)) : path.resolve(given);
  let cwd = isFolder(file) ? file : path.dirname(file);
  while (!existsSync(cwd)) cwd = path.dirname(cwd);
  const prefix = (await git(cwd, ['rev-parse', '--show-prefix'])).trimEnd();
  const tree = await git(cwd, ['rev-parse', '--verify', '--end-of-options', `${revision}^{tree}`]).catch(() => '');
  if (!tree) {
    if (revision === 'HEAD' && existsSync(given) && (await awaitsFirstCommit(cwd))) return undefined;
    throw new Refusal('NOT_FOUND', `There is no git revision "${revision}".`, 'Name a branch, a tag or a commit.');
  }
  const scratch = await mkdtemp(path.join(os.tmpdir(), 'archloom-revision-'));
  try {
    const index = path.join(scratch, 'index');
    const relative = slashed(path.relative(cwd, file));
    const own = isFolder(file) ? [MODEL_FOLDER] : [`:(literal)${relative}`];
    await git(cwd, ['read-tree', tree.trim()], { index });
    const input = await git(cwd, ['ls-files', '-z', '--', ...own, 'images', ':(glob,icase)*.csv'], { index });
    const copy = `${path.join(scratch, 'tree')}${path.sep}`;
    await git(cwd, ['-c', 'core.symlinks=false', 'checkout-index', '-z', '--stdin', `--prefix=${copy}`], {
      index,
      input,
    });
    const old = path.join(copy, prefix, relative);
    return existsSync(old) ? await readModelFile(old, options) : undefined;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
