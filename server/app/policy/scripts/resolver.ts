import { isBuiltin } from 'node:module';
import path from 'node:path';
import ts from 'typescript';
import { isInside } from '../../workspace/paths';
import type { SourceFiles } from '../source-files';
import { Configs, type Config } from './configs';
import { NODE_TYPES, packageNameOf, type Packages } from './packages';

/** A file of the tree, or a package outside it with the path that was imported from it. */
export type Resolved = { readonly file: string } | { readonly package: string; readonly path: string };

const IN_PACKAGE = /^(.*?)\/node_modules\/((?:@[^/]+\/)?[^/@][^/]*)(.*)$/;
export const SCRIPT_ENDING = /(\.d)?\.[cm]?[jt]sx?$/;
const DECLARATIONS = /\.d\.[cm]?ts$/;
const SOURCE_ENDINGS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs'];
/** Where a bundler usually puts what it makes from src. */
const BUILD_FOLDER = /^(dist|lib|build|out)[\\/]/;
/** Below that, a folder for one kind of output; and one that may as well mirror a folder of the sources. */
const FORMAT_FOLDER = /^(esm?\d*|[cm]js|umd|types|src)[\\/]/;
const TARGET_FOLDER = /^(modern|legacy|node|browser)[\\/]/;

/** SvelteKit makes these while it builds. */
const SVELTE_KIT_MODULE = /^\$(app\/|env\/|service-worker$)/;

/** What Node or a bundler adds to a name, and TypeScript does not. */
const IMPLIED_ENDINGS = ['.json', '.vue', '/index.vue', '.native', '.ios', '.android', '.web'];

/**
 * Resolves imports with TypeScript's own resolver, on a view of the disk in which the tree's own packages are installed
 * and built. So the result is the same whether or not they really are.
 */
export class Resolver {
  readonly configs: Configs;
  /** Sees only the tree's own packages, so that no time goes into the insides of others. */
  private readonly host: ts.ModuleResolutionHost;
  private readonly settings = new Map<
    Config | undefined,
    { options: ts.CompilerOptions; cache: ts.ModuleResolutionCache }
  >();
  private readonly known = new Map<string, Resolved | undefined>();

  constructor(
    /** The input's folder. */
    private readonly root: string,
    private readonly files: SourceFiles,
    private readonly packages: Packages,
    /** Whether the input gives a file as a source. */
    private readonly isSource: (file: string) => boolean,
    /** The files under a folder that git does not ignore. */
    private readonly list: (folder: string) => readonly string[],
  ) {
    const linked = (file: string): string => this.unlink(file) ?? file;
    this.configs = new Configs(files, {
      fileExists: (file) => files.isFile(linked(file)),
      readFile: (file) => files.text(linked(file)),
      realpath: linked,
    });
    this.host = {
      fileExists: (file) => this.fileFor(file) !== undefined,
      readFile: (file) => files.text(linked(file)),
    };
  }

  resolve(specifier: string, importer: string, config: Config | undefined, isRequired: boolean): Resolved | undefined {
    const key = `${specifier}\0${path.dirname(importer)}\0${config?.file}\0${isRequired}`;
    if (!this.known.has(key)) {
      let found: Resolved | undefined;
      // A bundler's loaders come before the name, and its options after it.
      for (const reading of this.readingsOf(specifier.replace(/^.*!|(?<=.)\?.*/g, ''), path.dirname(importer))) {
        const next = this.find(reading, importer, config, isRequired);
        // A bundle counts only if no source is found, as when it has not been built.
        const isFinal = !!next && !this.isBundle(next);
        found = isFinal ? next : (found ?? next);
        if (isFinal) break;
      }
      this.known.set(key, found);
    }
    return this.known.get(key);
  }

  /** For `/// <reference types>`. A name that is not the tree's is a package, often one that another brings along. */
  resolveTypes(specifier: string, importer: string, config: Config | undefined): Resolved | undefined {
    const find = (reading: string): Resolved | undefined => this.resolve(reading, importer, config, false);
    const name = packageNameOf(specifier);
    if (/^[./#~]|^@\//.test(specifier) || this.packages.localFolder(path.dirname(importer), name))
      return find(specifier);
    if (specifier === 'node') return { package: NODE_TYPES, path: NODE_TYPES };
    const own = config?.options.typeRoots
      ?.map((root) => find(path.join(root, specifier)))
      .find((one) => one && 'file' in one);
    return find(specifier) ?? own ?? { package: name, path: specifier };
  }

  private isBundle(found: Resolved): boolean {
    if (!('file' in found) || this.isSource(found.file)) return false;
    const root = this.packages.rootOf(path.dirname(found.file));
    if (!root || !BUILD_FOLDER.test(path.relative(root, found.file))) return false;
    return !this.list(isInside(this.root, root) ? this.root : root).includes(found.file);
  }

  /** The name as it is written, and then what tools other than TypeScript may take it for. */
  private *readingsOf(specifier: string, folder: string): Iterable<string> {
    yield specifier;
    for (const ending of IMPLIED_ENDINGS) yield specifier + ending;
    const site = specifier.startsWith('/') && this.packages.rootOf(folder);
    if (site) for (const served of ['public', 'static', '']) yield path.join(site, served, specifier);
    // A bundle may have any name, so a package's entry tells nothing of its source.
    const own = /^(@[^/]+\/)?[^./][^/]*$/.test(specifier) && this.packages.localFolder(folder, specifier);
    if (own) yield path.join(own, 'src/index');
  }

  private find(
    specifier: string,
    importer: string,
    config: Config | undefined,
    isRequired: boolean,
  ): Resolved | undefined {
    const [folder, name] = [path.dirname(importer), packageNameOf(specifier)];
    const [, fetched, subpath] = /^npm:(@[^/]+\/[^/@]+|[^/@]+)(?:@[^/]*)?(.*)/.exec(specifier) ?? [];
    if (fetched) return { package: fetched, path: fetched + subpath };
    if (specifier.startsWith('node:')) return { package: name, path: specifier };
    const { options, cache } = this.settingsFor(config);
    let installed: string | undefined;
    let within = '';
    const host: ts.ModuleResolutionHost = {
      ...this.host,
      fileExists: (file) => {
        if (!installed) [, , installed, within = ''] = IN_PACKAGE.exec(file.slice(commonStart(file, folder))) ?? [];
        return this.host.fileExists(file);
      },
    };
    for (const mode of isRequired
      ? ([ts.ModuleKind.CommonJS, ts.ModuleKind.ESNext] as const)
      : ([ts.ModuleKind.ESNext, ts.ModuleKind.CommonJS] as const)) {
      const { resolvedModule } = ts.resolveModuleName(specifier, importer, options, host, cache, undefined, mode);
      // TypeScript does not know Node's modules, and passes on to a package's next condition.
      if (specifier.startsWith('#') && installed && isBuiltin(installed))
        return { package: `node:${installed}`, path: `node:${installed}` };
      const file = resolvedModule && this.fileFor(resolvedModule.resolvedFileName);
      if (file && !this.mayOnlyDescribe(file, name)) return { file };
      if (isBuiltin(specifier)) return { package: `node:${name}`, path: `node:${specifier}` };
      const external =
        !/^[./#]/.test(name) && !this.packages.localFolder(folder, name) && this.packages.external(folder, name);
      if (external) return { package: external, path: external + specifier.slice(name.length) };
      if (file) return { file };
    }
    if (/^[a-z]{2,}:/.test(specifier)) return { package: name, path: specifier };
    if (SVELTE_KIT_MODULE.test(specifier) && this.packages.external(folder, '@sveltejs/kit'))
      return { package: specifier, path: specifier };
    // An alias, or a path into node_modules, may lead to a package of another name.
    const aliased =
      installed && !this.packages.localFolder(folder, installed) && this.packages.external(folder, installed);
    return aliased
      ? { package: aliased, path: aliased + within.replace(/\/package\.json$/, '').replace(SCRIPT_ENDING, '') }
      : undefined;
  }

  /** Types that the tree declares for someone else's package do not stand in for it. */
  private mayOnlyDescribe(file: string, name: string): boolean {
    if (!DECLARATIONS.test(file)) return false;
    const root = this.packages.rootOf(path.dirname(file));
    return root === undefined || this.packages.manifestIn(root)?.name !== name;
  }

  /** The most lenient way of resolving, with the configuration's own aliases. Whether the code compiles is not our question. */
  private settingsFor(config: Config | undefined): { options: ts.CompilerOptions; cache: ts.ModuleResolutionCache } {
    if (!this.settings.has(config)) {
      const options: ts.CompilerOptions = {
        ...config?.options,
        module: ts.ModuleKind.Preserve,
        moduleResolution: ts.ModuleResolutionKind.Bundler,
        customConditions: [...(config?.options.customConditions ?? []), 'node'],
        allowJs: true,
        resolveJsonModule: true,
        traceResolution: false,
        typeRoots: [],
      };
      const cache = ts.createModuleResolutionCache(this.files.place.folder, (name) => name, options);
      this.settings.set(config, { options, cache });
    }
    return this.settings.get(config)!;
  }

  /** The path in the tree for one that goes through node_modules to a package of the tree. */
  private unlink(file: string): string | undefined {
    const start = commonStart(file, this.root);
    const [, before, name, rest = ''] = IN_PACKAGE.exec(file.slice(start)) ?? [];
    if (name === undefined) return path.resolve(file);
    const folder = this.packages.linkIn(path.resolve(file.slice(0, start) + before || '/'), name);
    return folder && path.join(folder, rest);
  }

  /** The file of the tree that stands for one that the resolver looks for. */
  private fileFor(wanted: string): string | undefined {
    const file = this.unlink(wanted);
    if (file === undefined) return undefined;
    if (!SCRIPT_ENDING.test(file)) return this.files.isFile(file) ? file : undefined;
    // The resolver looks for the types of a style sheet, a picture or a component as x.d.css.ts.
    const asset = file.replace(/\.d(\.\w+)\.ts$/, '$1');
    const implementation = file.replace(/\.d\.([cm]?)ts$/, '.$1js');
    const found = [asset, implementation, file].find((candidate) => this.files.isFile(candidate));
    return this.builtFrom(asset, !!found && this.isSource(found)) ?? found;
  }

  private builtFrom(file: string, isCheckedIn: boolean): string | undefined {
    const root = this.packages.rootOf(path.dirname(file));
    if (root === undefined) return undefined;
    const originals = this.configs
      .near(root)
      .flatMap(({ file: config, options: { outDir, declarationDir, rootDir } }) => {
        const output = [declarationDir, outDir].find((folder) => folder && isInside(folder, file));
        const sources = rootDir ? [rootDir] : [path.dirname(config), path.join(path.dirname(config), 'src')];
        return output ? sources.map((source) => path.join(source, path.relative(output, file))) : [];
      });
    const inPackage = path.relative(root, file);
    if (!isCheckedIn && BUILD_FOLDER.test(inPackage)) {
      const built = inPackage.replace(BUILD_FOLDER, '').replace(FORMAT_FOLDER, '');
      originals.push(...[built, built.replace(TARGET_FOLDER, '')].map((name) => path.join(root, 'src', name)));
    }
    return originals
      .flatMap((original) => SOURCE_ENDINGS.map((ending) => original.replace(SCRIPT_ENDING, ending)))
      .find((candidate) => this.files.isFile(candidate));
  }
}

/** Where a path leaves a folder's own, at a slash. The tree may itself lie inside a node_modules folder. */
function commonStart(file: string, folder: string): number {
  const own = `${folder.replaceAll('\\', '/')}/`;
  let at = 0;
  while (at < own.length && file[at] === own[at]) at++;
  return own.slice(0, Math.max(0, own.lastIndexOf('/', at - 1))).replace(/\/node_modules(\/@[^/]+)?$/, '').length;
}
