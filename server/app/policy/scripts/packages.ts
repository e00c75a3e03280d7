import path from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { slashed } from '../../slashed';
import { isInside } from '../../workspace/paths';
import { pathMatcher } from '../engine/file-owners';
import type { SourceFiles } from '../source-files';

const names = z.record(z.string(), z.string()).catch({});
const globs = z.array(z.string());
const listedPackages = z.object({ packages: globs }).transform(({ packages }) => packages);
const manifestSchema = z.object({
  name: z.string().optional().catch(undefined),
  workspaces: z.union([globs, listedPackages]).optional().catch(undefined),
  dependencies: names,
  devDependencies: names,
  peerDependencies: names,
  optionalDependencies: names,
  engines: names,
});

interface Manifest {
  readonly name?: string;
  readonly workspaces?: readonly string[];
  /** Each package that it asks for, with the version or place. */
  readonly wants: ReadonlyMap<string, string>;
}

const BY_PATH = /^(?:(?:file|link|portal):|(?:workspace:)?(?=\.\.?(?:\/|$)))(.+)/;
const BY_WORKSPACE = /^workspace:(?:(@?[^@]+)@)?/;

export const packageNameOf = (specifier: string): string =>
  specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');

export const NODE_TYPES = '@types/node';

/** For a package under `@types`, or a path in one, the same in the package that it describes. */
export function describedBy(specifier: string): string | undefined {
  if (packageNameOf(specifier) === NODE_TYPES) return 'node:';
  return /^@types\/(.+)/.exec(specifier)?.[1]?.replace(/^([^/]+?)__/, '@$1/');
}

/** What the package.json files of a tree say. Nothing needs to be installed. */
export class Packages {
  private readonly manifests = new Map<string, Manifest | undefined>();
  private readonly links = new Map<string, string | undefined>();
  private readonly members = new Map<string, ReadonlyMap<string, string>>();

  private everyPackage?: ReadonlyMap<string, string>;

  constructor(
    private readonly files: SourceFiles,
    private readonly listFiles: (folder: string) => readonly string[],
  ) {}

  /** The folder of the package that `name` stands for directly in `folder`, if that is part of the tree. */
  linkIn(folder: string, name: string): string | undefined {
    const key = `${folder}\0${name}`;
    if (!this.links.has(key)) this.links.set(key, this.findLink(folder, name));
    return this.links.get(key);
  }

  /** The folder of the tree's own package that an import of `name` from `folder` means, if it means one. */
  localFolder(folder: string, name: string): string | undefined {
    return [...this.files.upFrom(folder)].map((above) => this.linkIn(above, name)).find(Boolean);
  }

  /** The package that an import of `name` from `folder` brings in, if one is declared or installed. */
  external(folder: string, name: string): string | undefined {
    const types = `@types/${name.replace(/^@(.*)\//, '$1__')}`;
    for (const above of this.files.upFrom(folder)) {
      const wants = this.manifestIn(above)?.wants;
      if (BY_WORKSPACE.test(wants?.get(name) ?? '')) return undefined;
      const [, aliased] = /^npm:(@?[^@]+)/.exec(wants?.get(name) ?? '') ?? [];
      const isThere = (one: string): boolean =>
        !!wants?.has(one) || this.files.isFolder(path.join(above, 'node_modules', one));
      if (isThere(name) || isThere(types)) return aliased ?? name;
    }
    return undefined;
  }

  /** The nearest folder with a package.json. */
  rootOf(folder: string): string | undefined {
    return [...this.files.upFrom(folder)].find((above) => this.manifestIn(above));
  }

  manifestIn(folder: string): Manifest | undefined {
    if (!this.manifests.has(folder)) this.manifests.set(folder, this.read(path.join(folder, 'package.json')));
    return this.manifests.get(folder);
  }

  private read(file: string): Manifest | undefined {
    const manifest = this.files.parsed(file, (text) => manifestSchema.parse(JSON.parse(text)));
    if (!manifest) return undefined;
    const { name, workspaces, engines, devDependencies, peerDependencies, optionalDependencies, dependencies } =
      manifest;
    const wants = { ...engines, ...peerDependencies, ...optionalDependencies, ...devDependencies, ...dependencies };
    return { name, workspaces, wants: new Map(Object.entries(wants)) };
  }

  private findLink(folder: string, name: string): string | undefined {
    const { files } = this;
    const wanted = this.manifestIn(folder)?.wants.get(name) ?? '';
    const [, place] = BY_PATH.exec(wanted) ?? [];
    if (place && files.isFolder(path.resolve(folder, place))) return path.resolve(folder, place);
    const [isOwn, ownName = name] = BY_WORKSPACE.exec(wanted) ?? [];
    if (!isOwn) return this.membersOf(folder).get(name) ?? this.installedLink(path.join(folder, 'node_modules', name));
    // Some tools, such as Rush, list the workspace in a file of their own.
    return (
      [...files.upFrom(folder)].map((above) => this.membersOf(above).get(ownName)).find(Boolean) ??
      (this.everyPackage ??= this.packagesIn(files.place.folder, ['**'])).get(ownName)
    );
  }

  /** Where a link in node_modules leads, if that is into the tree. */
  private installedLink(link: string): string | undefined {
    const { folder, installed } = this.files.place;
    if (!this.files.isFolder(link)) return undefined;
    const real = this.files.real(link);
    const target = installed ? path.join(installed.copy, path.relative(installed.original, real)) : real;
    return isInside(folder, target) && !this.files.name(target).includes('node_modules') ? target : undefined;
  }

  private membersOf(root: string): ReadonlyMap<string, string> {
    if (!this.members.has(root)) {
      const listedIn = (name: string, byDefault: string[]): string[] =>
        this.files.parsed(path.join(root, name), (text) => listedPackages.catch(byDefault).parse(parse(text))) ?? [];
      const listed = [...(this.manifestIn(root)?.workspaces ?? []), ...listedIn('pnpm-workspace.yaml', [])];
      const patterns = [...listed, ...listedIn('lerna.json', listed.length > 0 ? [] : ['packages/*'])];
      this.members.set(root, this.packagesIn(root, patterns));
    }
    return this.members.get(root)!;
  }

  /** By name, the folders that these globs take. */
  private packagesIn(root: string, patterns: readonly string[]): ReadonlyMap<string, string> {
    const isMember = pathMatcher(patterns.map((glob) => glob.replace(/\/$/, '')));
    const folders = (patterns.length > 0 ? this.listFiles(root) : [])
      .filter((file) => path.basename(file) === 'package.json')
      .map((file) => path.dirname(file))
      .filter((folder) => isMember(slashed(path.relative(root, folder))));
    return new Map(folders.map((folder) => [this.manifestIn(folder)?.name ?? '', folder]));
  }
}
