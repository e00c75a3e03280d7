import { Refusal } from '@archloom/core/model';
import { cpSync, lstatSync, mkdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { git } from '../formats/git-revision';
import { isInside } from '../workspace/paths';

/** Hooks and file monitors are programs that a repository's settings name; a split index would be written into .git. */
const SAFELY = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.splitIndex=false',
  'core.sparseCheckout=false',
].flatMap((setting) => ['-c', setting]);

export interface BaseTree {
  readonly commit: string;
  /** The folder of the working tree that was copied, and its copy as it was at the commit. */
  readonly original: string;
  readonly copy: string;
  /** From old to new, both as absolute paths of the working tree. */
  readonly renames: ReadonlyMap<string, string>;
}

const namesIn = (output: string): string[] => output.split('\0').filter(Boolean);
const exists = (file: string): boolean => {
  try {
    return !!lstatSync(file);
  } catch {
    return false;
  }
};

/** The files under a folder that git tracks although it is told to ignore them. None outside a repository. */
export async function trackedThoughIgnored(folder: string): Promise<string[]> {
  const listing = [...SAFELY, 'ls-files', '-z', '--cached', '--ignored', '--exclude-standard'];
  return namesIn(await git(folder, listing).catch(() => '')).map((name) => path.join(folder, name));
}

/** The files and whole folders under a folder that git ignores, from there and with slashes. */
export async function ignoredIn(folder: string): Promise<Set<string>> {
  const listing = [...SAFELY, 'ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  return new Set(namesIn(await git(folder, listing)).map((name) => name.replace(/\/$/, '')));
}

/** Has git pair up the files that are gone with those that are new, staged or not, without adding any to the repository. */
async function renamesAmong(
  scratch: string,
  sides: readonly (readonly [root: string, names: string[]])[],
): Promise<string[][]> {
  if (sides.some(([, names]) => names.length === 0)) return [];
  for (const [at, [root, names]] of sides.entries())
    for (const name of names)
      if (lstatSync(path.join(root, name), { throwIfNoEntry: false })?.isFile())
        cpSync(path.join(root, name), path.join(scratch, String(at), name));
  for (const at of ['0', '1']) mkdirSync(path.join(scratch, at), { recursive: true });
  const options = [
    '--no-index',
    '--no-ext-diff',
    '--no-textconv',
    '--find-renames',
    '-l0',
    '--diff-filter=R',
    '--name-status',
    '-z',
  ];
  const fields = namesIn(await git(scratch, ['diff', ...options, '0', '1'], { fineStatus: 1 }));
  return fields.flatMap((_, at) => (at % 3 === 0 ? [fields.slice(at + 1, at + 3).map((name) => name.slice(2))] : []));
}

/**
 * Copies a commit's files into `scratch`: those of the repository around `folder`, or only those inside `boundary`, that
 * `needs` asks for. The repository, its index and its working files are not touched.
 */
export async function copyBase(
  reference: string,
  { folder, boundary, scratch }: { folder: string; boundary?: string; scratch: string },
  needs: (file: string) => boolean,
): Promise<BaseTree> {
  const top = realpathSync.native((await git(folder, ['rev-parse', '--show-toplevel'])).replace(/\n$/, ''));
  const commit = await git(top, ['rev-parse', '--verify', '--end-of-options', `${reference}^{commit}`]).then(
    (output) => output.trim(),
    () => {
      throw new Refusal(
        'NOT_FOUND',
        `There is no git commit "${reference}".`,
        'Name a branch, tag or commit; in a shallow clone, fetch it first.',
      );
    },
  );
  const original = boundary !== undefined && isInside(top, boundary) ? boundary : top;
  const [index, tree] = [path.join(scratch, 'index'), path.join(scratch, 'tree')];
  const copy = path.join(tree, path.relative(top, original));
  mkdirSync(copy, { recursive: true });

  await git(original, [...SAFELY, 'read-tree', commit], { index });
  const earlier = namesIn(await git(original, [...SAFELY, 'ls-files', '-z'], { index }));
  const gone = new Set(earlier.filter((name) => !exists(path.join(original, name))));
  const input = earlier.filter((name) => gone.has(name) || needs(path.join(original, name))).map((name) => `${name}\0`);
  await git(original, [...SAFELY, 'checkout-index', '-z', '--stdin', `--prefix=${tree}${path.sep}`], {
    index,
    input: input.join(''),
  });

  const endings = new Set([...gone].map((name) => path.extname(name).replace(/^\.[cm]?[jt]sx?$/, '.ts')));
  const untracked =
    gone.size > 0
      ? await git(original, [...SAFELY, 'ls-files', '-z', '--others', '--exclude-standard'], { index })
      : '';
  const fresh = namesIn(untracked).filter((name) => endings.has(path.extname(name).replace(/^\.[cm]?[jt]sx?$/, '.ts')));
  const pairs = await renamesAmong(scratch, [
    [copy, [...gone]],
    [original, fresh],
  ]);
  return {
    commit,
    original,
    copy,
    renames: new Map(pairs.map(([old, now]) => [path.join(original, old!), path.join(original, now!)])),
  };
}
