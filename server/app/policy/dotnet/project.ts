import path from 'node:path';
import type { XmlTree } from '../../formats/xml/xml-tree';
import type { SourceFiles } from '../source-files';
import { both, type Truth } from './conditions';
import { filesFor, pathFrom } from './paths';
import { giveUp, ProjectItems, type ItemGroup, type Items } from './project-items';
import { isKnown, Properties, UNKNOWN } from './properties';
import { namespaceNamedIn } from './razor';
import { Sdk } from './sdk';
import { readXmlFile } from './xml-file';

export interface BuildContext {
  readonly configuration?: string;
  readonly targetFramework?: string;
}

/** Imports of the SDK's and of packages' own build logic, which is no part of the repository. */
const TOOLING =
  /\$\((MSBuild(Tools|Bin|Extensions|SDKs)Path\w*|VSToolsPath|VCTargetsPath|NuGetPackageRoot)\)|(^|[\\/])packages[\\/].*[\\/]build[\\/]/i;

const TEST_PACKAGE = /^\s*(Microsoft\.NET\.Test\.Sdk|xunit(\.v3|\.core)?|MSTest|TUnit)\s*$/i;

/** One project for one configuration and framework, worked out as MSBuild would: all properties first, then the items. */
export class Project {
  readonly properties: Properties;
  readonly sdk: Sdk;
  private readonly groups: ItemGroup[] = [];
  /** How many of those come before the SDK's own. */
  private readonly earlyGroups: number;
  private readonly imported = new Set<string>();
  private readonly folder: string;
  private evaluated?: Items;

  constructor(
    private readonly files: SourceFiles,
    readonly file: string,
    root: XmlTree,
    globals: Readonly<Record<string, string | undefined>>,
  ) {
    this.folder = path.dirname(file);
    this.properties = new Properties(files, file, globals);
    this.sdk = new Sdk(this.properties, file);
    this.addSdks(root);
    this.sdk.announce();
    this.importNearest('Directory.Build.props');
    this.importNearest('Directory.Packages.props');
    this.earlyGroups = this.groups.length;
    this.imported.add(file);
    this.sdk.setEarlyDefaults();
    this.walk(root, file, true);
    this.sdk.setLateDefaults(this.hasTestPackage());
    this.importNearest('Directory.Build.targets');
  }

  get frameworks(): string[] {
    const list = this.properties.get('TargetFramework') ? '' : this.properties.get('TargetFrameworks');
    return [...new Set(list.split(';').map((name) => name.trim()))].filter(Boolean);
  }

  get items(): Items {
    const { files, file, properties, sdk, groups, earlyGroups } = this;
    return (this.evaluated ??= new ProjectItems(files, file, properties, sdk).evaluate(
      groups.slice(0, earlyGroups),
      groups.slice(earlyGroups),
    ));
  }

  /** The namespace that Razor gives the components of a folder: the nearest that is stated, with the folders below that. */
  namespaceOf(folder: string): string {
    const statedIn = (above: string): string | undefined => {
      const imports = path.join(above, '_Imports.razor');
      return this.files.isFile(imports) ? namespaceNamedIn(this.files.text(imports) ?? '') : undefined;
    };
    const top = [...this.files.upFrom(folder)].find((above) => above === this.folder || statedIn(above)) ?? this.folder;
    const parts = [
      statedIn(top) ?? this.properties.get('RootNamespace'),
      ...path.relative(top, folder).split(path.sep),
    ];
    return parts
      .filter(Boolean)
      .join('.')
      .replace(/[^\p{L}\p{N}.]/gu, '_');
  }

  private hasTestPackage(): boolean {
    return this.groups.some(({ node, file }) =>
      node.children.some(
        (item) =>
          item.name === 'PackageReference' &&
          TEST_PACKAGE.test(item.attributes.Include ?? '') &&
          [node, item].every(({ attributes }) => this.properties.holds(attributes.Condition, file) !== false),
      ),
    );
  }

  private addSdks(root: XmlTree): void {
    for (const { name, attributes } of [root, ...root.children])
      this.sdk.add((name === 'Sdk' ? attributes.Name : attributes.Sdk) ?? '');
  }

  private importNearest(name: string): void {
    const file = this.files.nearest(this.folder, name);
    if (file && !this.properties.isOff(`Import${name.replaceAll('.', '')}`)) this.import(file, true);
  }

  private import(file: string, truth: Truth): void {
    if (this.imported.has(file)) return;
    this.imported.add(file);
    const root = readXmlFile(this.files, file, 'Project');
    if (!root) return;
    this.addSdks(root);
    this.walk(root, file, truth);
  }

  private walk(parent: XmlTree, file: string, outer: Truth): void {
    const { properties } = this;
    for (const node of parent.children) {
      if (node.name === 'ItemGroup') this.groups.push({ node, file, truth: outer });
      const folder = /^(PropertyGroup|Import|ImportGroup)$/.test(node.name) ? path.dirname(file) : undefined;
      const truth = both(outer, properties.holds(node.attributes.Condition, file, folder));
      if (truth === false) continue;
      if (node.name === 'PropertyGroup') for (const property of node.children) this.assign(property, file, truth);
      else if (node.name === 'ImportGroup') this.walk(node, file, truth);
      else if (node.name === 'Choose') this.choose(node, file, truth);
      else if (node.name === 'Import') this.follow(node, file, truth);
      else if (node.name === 'Target') this.addTarget(node, file);
    }
  }

  private addTarget({ children }: XmlTree, file: string): void {
    for (const node of children) {
      if (node.name === 'ItemGroup') this.groups.push({ node, file, truth: undefined, isInTarget: true });
      else if (node.children.some(({ name }) => name === 'DefineConstants')) this.sdk.define(UNKNOWN);
    }
  }

  private assign({ name, text, attributes }: XmlTree, file: string, outer: Truth): void {
    const { properties } = this;
    const applies = both(outer, properties.holds(attributes.Condition, file));
    if (applies === false) return;
    const value = /^Default\w*Excludes/i.test(name)
      ? properties.expandPatterns(text, file)
      : properties.expand(text.trim(), file);
    // Every framework is checked, and so is one that only some machines build.
    const either = /^TargetFrameworks$/i.test(name) ? `${properties.get(name)};${value}` : UNKNOWN;
    properties.set(name, applies ? value : either);
  }

  private choose({ children }: XmlTree, file: string, outer: Truth): void {
    let isOpen = outer;
    for (const branch of children) {
      const truth = this.properties.holds(branch.attributes.Condition, file);
      if (both(isOpen, truth) !== false) this.walk(branch, file, both(isOpen, truth));
      isOpen = both(isOpen, truth === undefined ? undefined : !truth);
    }
  }

  private follow(node: XmlTree, file: string, truth: Truth): void {
    const { Project: written = '', Sdk: sdk } = node.attributes;
    if (sdk !== undefined || TOOLING.test(written)) return;
    const target = this.properties.expand(written, file);
    if (!isKnown(target)) return giveUp(this.files, node, file, 'which file it imports');
    for (const part of target.split(';').filter((one) => one.trim()))
      for (const found of filesFor(this.files, pathFrom(path.dirname(file), part))) this.import(found, truth);
  }
}
