import ignore, { type Ignore } from 'ignore';
import path from 'node:path';
import { isInside } from '../../workspace/paths';
import type { SourceFiles } from '../source-files';

interface IgnoreList {
  readonly folder: string;
  readonly rules: Ignore;
}

function listIn(folder: string, files: SourceFiles): IgnoreList[] {
  // A copy of a commit holds only what git tracks.
  const text = files.place.installed ? undefined : files.text(path.join(folder, '.gitignore'));
  return text === undefined ? [] : [{ folder, rules: ignore({ ignorecase: false }).add(text) }];
}

/** The lists between a folder and the top of its repository, unless they ignore the folder itself. */
function listsAbove(root: string, files: SourceFiles): IgnoreList[] {
  const folders = [...files.upFrom(root)];
  const top = folders.findIndex(
    (folder) => files.isFolder(path.join(folder, '.git')) || files.isFile(path.join(folder, '.git')),
  );
  const lists = folders.slice(1, top + 1).flatMap((folder) => listIn(folder, files));
  return lists.some(({ folder, rules }) => rules.ignores(`${path.relative(folder, root)}/`)) ? [] : lists;
}

/** A site's routes may lie in `.well-known`, and React Router's modules in `.server` and `.client`. */
const isSkipped = (folder: string): boolean =>
  folder === 'node_modules' || /^\.(?!(well-known|server|client)$)/.test(folder);

/** The files under a folder, without installed packages, hidden folders and what git ignores. */
export function filesUnder(root: string, files: SourceFiles): string[] {
  const found: string[] = [];
  const walk = (folder: string, inherited: readonly IgnoreList[]): void => {
    const lists = [...listIn(folder, files), ...inherited];
    for (const entry of files.entries(folder)) {
      const [file, isFolder] = [path.join(folder, entry.name), entry.isDirectory()];
      if (isFolder && isSkipped(entry.name)) continue;
      const verdict = lists
        .map((list) => list.rules.test(path.relative(list.folder, file) + (isFolder ? '/' : '')))
        .find(({ ignored, unignored }) => ignored || unignored);
      if (verdict?.ignored) continue;
      if (isFolder) walk(file, lists);
      else if (entry.isFile()) found.push(file);
    }
  };
  walk(root, listsAbove(root, files));
  const tracked = (files.place.tracked ?? []).filter(
    (file) =>
      isInside(root, file) &&
      files.isFile(file) &&
      !path.relative(root, path.dirname(file)).split(path.sep).some(isSkipped),
  );
  return [...new Set([...found, ...tracked])];
}
