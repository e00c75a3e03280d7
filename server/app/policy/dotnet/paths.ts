import path from 'node:path';
import picomatch from 'picomatch';
import { slashed } from '../../slashed';
import type { SourceFiles } from '../source-files';

/** MSBuild takes either slash on every system. */
export const pathFrom = (folder: string, ...parts: string[]): string =>
  path.resolve(folder, ...parts.map((part) => part.trim().replaceAll('\\', '/')));

const hasWildcard = (pattern: string): boolean => /[*?]/.test(pattern);

/** The file as the disk spells it. Projects written on Windows often name a file in another case. */
export function spelledOnDisk(files: SourceFiles, file: string): string {
  if (files.isFile(file) || files.isFolder(file)) return files.real(file);
  if (file === path.dirname(file)) return file;
  const folder = spelledOnDisk(files, path.dirname(file));
  return path.join(folder, files.spelling(folder, path.basename(file)));
}

/** `pattern` is an absolute path in which only `*`, `**` and `?` are special. */
export function wildcardTest(pattern: string, nocase: boolean): (file: string) => boolean {
  const escaped = slashed(pattern).replace(/[()[\]{}|+!@]/g, '\\$&');
  const expression = picomatch.makeRe(escaped, { dot: true, nocase, windows: false });
  return (file) => expression.test(slashed(file));
}

/** The same, in any case, as on Windows. */
export const patternTest = (pattern: string): ((file: string) => boolean) =>
  hasWildcard(pattern) ? wildcardTest(pattern, true) : (file) => file.toLowerCase() === pattern.toLowerCase();

/** The files under a folder, without going into the folders that `skips` names. */
export function filesBelow(files: SourceFiles, folder: string, skips: (folder: string) => boolean): string[] {
  return files.entries(folder).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory())
      return entry.name.startsWith('.') || entry.name === 'node_modules' || skips(file)
        ? []
        : filesBelow(files, file, skips);
    return files.isFile(file) ? [file] : [];
  });
}

/** The files that a pattern takes. A plain path is given back even if there is no such file. */
export function filesFor(files: SourceFiles, pattern: string): string[] {
  if (!hasWildcard(pattern)) return [spelledOnDisk(files, pattern)];
  const start = path.dirname(`${pattern.slice(0, pattern.search(/[*?]/))}x`);
  const depth = pattern.includes('**') ? Infinity : pattern.split(path.sep).length;
  const folder = spelledOnDisk(files, start);
  return filesBelow(files, folder, (inner) => inner.split(path.sep).length >= depth).filter(
    patternTest(folder + pattern.slice(start.length)),
  );
}
