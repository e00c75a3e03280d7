import { folderChain, TOP_FOLDERS, type FolderType, type Model, type ModelRecord } from '@archloom/core/model';

/** A folder in a cell: the names below the top folder, with slashes between. A slash in a name is written `\/`. */

export function folderCell(model: Model, record: ModelRecord): string {
  const [top, ...names] = folderChain(model, record).map(({ name = '' }) => name.replace(/[\\/]/g, '\\$&'));
  return names.length === 0
    ? ''
    : [TOP_FOLDERS[folderChain(model, record)[0]!.folderType as FolderType] ?? top, ...names].join('/');
}

/** The top folder's own name may come first or be left out. */
export function folderNames(cell: string, home: FolderType): string[] {
  const names = (cell.replace(/(?<=\S) \/ (?=\S)/g, '/').match(/(\\.|[^/])+/gs) ?? [])
    .map((name) => name.replace(/\\([\\/])/g, '$1'))
    .filter((name) => name.trim());
  return names[0]?.trim().toLowerCase() === TOP_FOLDERS[home].toLowerCase() ? names.slice(1) : names;
}
