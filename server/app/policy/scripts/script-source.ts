import { isBuiltin } from 'node:module';
import path from 'node:path';
import { slashed } from '../../slashed';
import { FileOwners, pathMatcher } from '../engine/file-owners';
import { outsider, withSlashes, type Dependency, type Graph, type Unit } from '../engine/graph';
import type { Policy } from '../file/policy-schema';
import { wildcard } from '../model/selectors';
import { SourceFiles, type SourcePlace } from '../source-files';
import type { Config } from './configs';
import { filesUnder } from './file-tree';
import { isScript, readScript, type Import } from './imports';
import { describedBy, packageNameOf, Packages } from './packages';
import { Resolver, SCRIPT_ENDING, type Resolved } from './resolver';

/** A module of Node's own is banned by either of its names. */
const spellings = (name: string): string[] =>
  name.startsWith('node:') && isBuiltin(name.slice(5)) ? [name, name.slice(5)] : [name];

/** A package is banned by its name, by its scope (`@scope`, `@scope/` or `node:`), or by a path that leads into it. */
const packageNames = (name: string, imported: string): string[] =>
  [name, imported, name.split('/')[0]!, name.replace(/(?<=[/:]).*/, '')].flatMap(spellings);

/** A package of types goes by the names of the one that it describes too. */
function namesOfPackage(name: string, imported: string): ReturnType<Dependency['names']> {
  const [described, describedPath] = [describedBy(name), describedBy(imported)];
  const more = described && describedPath ? namesOfPackage(described, describedPath) : undefined;
  const paths = imported === name ? [imported] : [imported, imported.replace(SCRIPT_ENDING, '')];
  return {
    assemblies: [...paths.flatMap((one) => packageNames(name, one)), ...(more?.assemblies ?? [])],
    namespaces: [...paths.flatMap(spellings), ...(more?.namespaces ?? [])],
  };
}

/** A package that is installed under another name goes by both. */
function namesOfImport(name: string, imported: string, specifier: string): ReturnType<Dependency['names']> {
  const own = namesOfPackage(name, imported);
  if (specifier === imported || !/^@?\w/.test(specifier)) return own;
  const written = namesOfPackage(packageNameOf(specifier), specifier);
  return {
    assemblies: [...own.assemblies, ...written.assemblies],
    namespaces: [...own.namespaces, ...written.namespaces],
  };
}

/** No package has such a name, so it is an alias for files of the tree, whatever a declaration says. */
const ROOT_ALIAS = /^[@~#]\//;

/** A framework writes types there when it first runs, as Next does in `.next`. */
const IN_TOOL_FOLDER = /^\.\/\.\w+\//;

class ScriptTree {
  private readonly files: SourceFiles;
  private readonly owners: FileOwners;
  private readonly packages: Packages;
  private readonly resolver: Resolver;
  private readonly listings = new Map<string, string[]>();
  /** By absolute path. Files are added as imports reach them. */
  private readonly units = new Map<string, Unit>();
  private readonly dependencies: Dependency[] = [];
  private readonly ambient: string[] = [];
  private readonly unresolved: { from: Unit; imported: Import; specifier: string }[] = [];
  private readonly given: readonly Config[];
  private readonly sources: ReadonlySet<string>;

  constructor(
    private readonly input: string,
    private readonly policy: Policy,
    place: SourcePlace,
  ) {
    this.files = new SourceFiles(place);
    this.owners = new FileOwners(policy);
    this.packages = new Packages(this.files, (folder) => this.list(folder));
    this.resolver = new Resolver(
      path.dirname(input),
      this.files,
      this.packages,
      (file) => this.sources.has(file),
      (folder) => this.list(folder),
    );
    const isPackage = path.basename(input) === 'package.json';
    this.given = isPackage ? [] : this.resolver.configs.family(input);
    if (isPackage) this.packages.manifestIn(path.dirname(input));
    this.sources = new Set(
      (isPackage ? this.list(path.dirname(input)) : this.given.flatMap(({ sources }) => [...sources])).filter(isScript),
    );
  }

  read(): Graph {
    const { files, owners, units } = this;
    const mayCompute = pathMatcher(this.policy.code.computedImports);
    const isChecked = (file: string): boolean => isScript(file) && !owners.isExcluded(files.name(file));
    for (const file of this.sources) if (isChecked(file)) this.unitOf(file);
    if (units.size === 0) files.report('empty-input', `${files.name(this.input)} has no source files to check.`);
    for (const [file, unit] of units)
      if (isChecked(file) && !files.isBorrowed(file)) this.readFile(file, unit, mayCompute(unit.id));

    const declared = this.ambient.filter((name) => !name.startsWith('*')).map(wildcard);
    for (const { from, imported, specifier } of this.unresolved) {
      if (!ROOT_ALIAS.test(specifier) && declared.some((matches) => matches(specifier)))
        this.depend(from, imported, { package: specifier, path: specifier });
      else
        files.report(
          'unresolved-import',
          `${from.id} imports "${specifier}", which is no file of the tree and no declared package.`,
          { path: from.id, ...imported.range },
        );
    }
    return {
      separator: '/',
      fold: withSlashes,
      units: [...units].filter(([file]) => isChecked(file)).map(([, unit]) => unit),
      dependencies: this.dependencies,
      issues: [...files.issues, ...owners.issues()],
    };
  }

  private list(folder: string): string[] {
    if (!this.listings.has(folder)) this.listings.set(folder, filesUnder(folder, this.files));
    return this.listings.get(folder)!;
  }

  private unitOf(file: string): Unit {
    if (!this.units.has(file)) {
      const name = this.files.name(file);
      this.units.set(file, this.owners.unitOf('file', name, isScript(file) && !this.owners.isExcluded(name)));
    }
    return this.units.get(file)!;
  }

  private readFile(file: string, from: Unit, mayCompute: boolean): void {
    const { files, resolver } = this;
    const { imports, ambient, syntaxError } = readScript(file, files.text(file) ?? '');
    this.ambient.push(...ambient);
    if (syntaxError)
      files.report('syntax-error', `${from.id} cannot be parsed: ${syntaxError.message}`, {
        path: from.id,
        ...syntaxError.range,
      });
    const near = resolver.configs.near(path.dirname(file));
    const config = [...this.given, ...near].find(({ sources }) => sources.has(file)) ?? near[0] ?? this.given[0];
    for (const imported of imports) {
      const { specifier, form, range } = imported;
      const by = (one?: Config): Resolved | undefined =>
        form === 'reference types'
          ? resolver.resolveTypes(specifier!, file, one)
          : resolver.resolve(specifier!, file, one, form === 'require');
      // A configuration that takes in a whole repository seldom has the aliases of each package.
      const resolved = specifier && (by(config) ?? by(near[0]));
      if (resolved) this.depend(from, imported, resolved);
      else if (form === 'JSDoc import' || form === 'declare module' || imported.isInMarkup) continue;
      else if (/\.d\.ts$/.test(file) && IN_TOOL_FOLDER.test(specifier ?? '')) continue;
      else if (specifier !== undefined) this.unresolved.push({ from, imported, specifier });
      else if (!mayCompute)
        files.report(
          'computed-import',
          `${from.id} imports by a name that is computed. Write the name out, or list the file in code.computedImports.`,
          { path: from.id, ...range },
        );
    }
  }

  private depend(from: Unit, { form, specifier, range }: Import, resolved: Resolved): void {
    const { files } = this;
    const file =
      'file' in resolved ? (files.isBorrowed(resolved.file) ? resolved.file : files.real(resolved.file)) : undefined;
    const to = 'file' in resolved ? this.unitOf(file!) : outsider('package', resolved.path);
    if (to === from) return;
    this.dependencies.push({
      from,
      to,
      names: () =>
        'file' in resolved
          ? this.namesOf(file!, to, specifier!)
          : namesOfImport(resolved.package, resolved.path, specifier!),
      evidence: () => ({ description: `${form} "${specifier}"`, location: { path: from.id, ...range } }),
    });
  }

  /** A file is known by its path, by its package's name if there is one, and by the alias that it was imported under. */
  private namesOf(file: string, { id }: Unit, specifier: string): ReturnType<Dependency['names']> {
    const root = this.packages.rootOf(path.dirname(file));
    const name = root && this.packages.manifestIn(root)?.name;
    const paths = name ? [id, `${name}/${slashed(path.relative(root, file))}`] : [id];
    const alias = specifier.startsWith('.') ? [] : [specifier];
    return {
      assemblies: [...(name ? [name] : []), ...alias],
      namespaces: [...paths, ...alias].flatMap((full) => [full, full.replace(/\.\w+$/, '')]),
    };
  }
}

/** The entry of a bundle of its own, since the compiler in it is large. `input` is a tsconfig.json or a package.json. */
export function readScriptGraph(input: string, policy: Policy, place: SourcePlace): Graph {
  return new ScriptTree(input, policy, place).read();
}
