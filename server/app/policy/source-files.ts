import { LIMITS } from '@archloom/core/model';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { existsSync, readdirSync, readFileSync, realpathSync, statSync, type Dirent, type Stats } from 'node:fs';
import path from 'node:path';
import { slashed } from '../slashed';
import { isInside } from '../workspace/paths';
import type { Issue, Location } from './engine/graph';

export interface SourcePlace {
  /** The policy's folder, from which paths are given. */
  readonly folder: string;
  /** Nothing outside this folder is read. */
  readonly boundary?: string;
  /** Files that git tracks although a .gitignore covers them. */
  readonly tracked?: readonly string[];
  /** For a copy of a tree: where its node_modules folders are, and the `ignored` paths that it borrows, since none is copied. */
  readonly installed?: { readonly copy: string; readonly original: string; readonly ignored?: ReadonlySet<string> };
}

/** The only way in which a code source sees the disk. It also gathers what the source could not establish. */
export class SourceFiles {
  private readonly found = new Map<string, Issue>();
  private readonly stats = new Map<string, Stats | undefined>();
  private readonly listings = new Map<string, string[]>();

  constructor(readonly place: SourcePlace) {}

  get issues(): Issue[] {
    return [...this.found.values()];
  }

  report(code: string, message: string, location?: Location): void {
    this.found.set(`${message} ${location?.path} ${location?.startLine}`, { code, message, location });
  }

  /** The path as the policy's globs and the findings give it. */
  name(file: string): string {
    return slashed(path.relative(this.place.folder, file));
  }

  isFile(file: string): boolean {
    return this.stat(file)?.isFile() ?? false;
  }

  isFolder(file: string): boolean {
    return this.stat(file)?.isDirectory() ?? false;
  }

  /** With its links followed. The file must exist. */
  real(file: string): string {
    return realpathSync.native(this.located(file));
  }

  /** Whether a copy lacks the file because git ignores it, as it does what is generated. */
  isBorrowed(file: string): boolean {
    const { installed } = this.place;
    if (!installed?.ignored?.size || !isInside(installed.copy, file)) return false;
    const parts = path.relative(installed.copy, file).split(path.sep);
    return parts.some((_, at) => installed.ignored!.has(parts.slice(0, at + 1).join('/'))) && !existsSync(file);
  }

  entries(folder: string): Dirent[] {
    if (!this.isFolder(folder)) return [];
    const entries = this.attempt(folder, () => readdirSync(this.located(folder), { withFileTypes: true })) ?? [];
    return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** The name as the folder spells it, in whatever case. A folder that cannot be listed is no issue here. */
  spelling(folder: string, name: string): string {
    if (!this.listings.has(folder)) {
      try {
        this.listings.set(folder, this.isFolder(folder) ? readdirSync(this.located(folder)).sort() : []);
      } catch {
        this.listings.set(folder, []);
      }
    }
    const names = this.listings.get(folder)!;
    return names.includes(name) ? name : (names.find((other) => other.toLowerCase() === name.toLowerCase()) ?? name);
  }

  /** Undefined if there is no such file, or if it cannot be read, which is an issue. */
  text(file: string): string | undefined {
    const stats = this.stat(file);
    if (!stats?.isFile()) return undefined;
    return this.attempt(file, () => {
      if (stats.size > LIMITS.sourceBytes)
        throw new Error(`it is over the limit of ${LIMITS.sourceBytes / 2 ** 20} MiB`);
      return legacyHookDecode(readFileSync(this.located(file)));
    });
  }

  /** Undefined if there is no such file, or if `read` throws, which is an issue. */
  parsed<T>(file: string, read: (text: string) => T): T | undefined {
    const text = this.text(file);
    try {
      return text === undefined ? undefined : read(text);
    } catch (error) {
      const [name, reason] = [this.name(file), error instanceof SyntaxError ? ` ${error.message}.` : ''];
      return void this.report('bad-configuration', `${name} is not valid.${reason}`, { path: name });
    }
  }

  /** The file of that name, in whatever case, in the folder or above it. */
  nearest(folder: string, name: string): string | undefined {
    return [...this.upFrom(folder)]
      .map((above) => path.join(above, this.spelling(above, name)))
      .find((candidate) => this.isFile(candidate));
  }

  /** The folder and those above it, nearest first. */
  *upFrom(start: string): Iterable<string> {
    for (let folder = path.resolve(start); ; folder = path.dirname(folder)) {
      if (this.place.boundary !== undefined && !isInside(this.place.boundary, folder)) return;
      yield folder;
      if (folder === path.dirname(folder)) return;
    }
  }

  private attempt<T>(file: string, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      const reason = error instanceof Error ? error.message.replace(/, \w+ '.*/s, '') : String(error);
      return void this.report('unreadable-file', `Cannot read ${this.name(file)}: ${reason}.`, {
        path: this.name(file),
      });
    }
  }

  private located(file: string): string {
    const { installed } = this.place;
    const isInstalled = installed && /[\\/]node_modules([\\/]|$)/.test(file) && isInside(installed.copy, file);
    return installed && (isInstalled || this.isBorrowed(file))
      ? path.join(installed.original, path.relative(installed.copy, file))
      : file;
  }

  private stat(file: string): Stats | undefined {
    if (!this.stats.has(file)) this.stats.set(file, this.statInside(file));
    return this.stats.get(file);
  }

  private statInside(file: string): Stats | undefined {
    const { boundary, installed } = this.place;
    try {
      const stats = statSync(this.located(file), { throwIfNoEntry: false });
      if (!stats || boundary === undefined) return stats;
      const real = this.real(file);
      return isInside(boundary, real) || (installed && isInside(installed.original, real)) ? stats : undefined;
    } catch {
      // A path through a file, or a loop of links, leads nowhere.
      return undefined;
    }
  }
}
