import { existsSync, statSync, type Stats } from 'node:fs';
import { glob, type GlobOptions } from 'tinyglobby';

/** Undefined for whatever cannot be looked at. */
export function statsOf(file: string): Stats | undefined {
  try {
    // Many callers look where nothing is, and `existsSync` finds that out several times faster.
    return existsSync(file) ? statSync(file) : undefined;
  } catch {
    return undefined;
  }
}

export const isFolder = (file: string): boolean => !!statsOf(file)?.isDirectory();

/** By any names, links included. */
export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [a, b].map((file) => statsOf(file) && statSync(file, { bigint: true }));
  return !!first && first.dev === second?.dev && first.ino === second.ino;
}

/** Differs after each change to the file. Empty if there is none. */
export function changeStamp(file: string): string {
  const stats = statsOf(file);
  return stats?.isFile() ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : '';
}

/** Searches a workspace, in any case, without following links or going into installed packages. */
export function findUnder(root: string, patterns: string | string[], options?: GlobOptions): Promise<string[]> {
  return glob(patterns, {
    cwd: root,
    ignore: ['**/node_modules/**'],
    caseSensitiveMatch: false,
    followSymbolicLinks: false,
    deep: 8,
    ...options,
  });
}
