import path from 'node:path';
import type { XmlTree } from '../../formats/xml/xml-tree';
import type { Location } from '../engine/graph';
import type { SourceFiles } from '../source-files';
import { both, type Truth } from './conditions';
import { configuredPackages } from './packages-config';
import { filesBelow, filesFor, pathFrom, patternTest, wildcardTest } from './paths';
import { isKnown, UNKNOWN, type Properties } from './properties';
import { isPage } from './razor';
import type { Sdk } from './sdk';

const ITEM_KINDS = {
  projectreference: 'project',
  compile: 'source',
  content: 'page',
  razorcomponent: 'page',
  razorgenerate: 'page',
  packagereference: 'assembly',
  globalpackagereference: 'assembly',
  frameworkreference: 'assembly',
  reference: 'assembly',
  using: 'using',
} as const;
type ItemKind = (typeof ITEM_KINDS)[keyof typeof ITEM_KINDS];
const KINDS_BY_TAG = new Map<string, ItemKind>(Object.entries(ITEM_KINDS));
const PAGE_ENDINGS = new Map(Object.entries({ razorcomponent: '.razor', razorgenerate: '.cshtml' }));

export interface Item {
  /** An absolute path for a project, source or page; else a name. */
  readonly value: string;
  readonly tag: string;
  readonly location?: Location;
  /** The name that a using gives its namespace. */
  readonly alias?: string;
  /** A using of a type's members. */
  readonly isStatic?: boolean;
  /** Of the file that a reference leads to, without its ending. */
  readonly fileName?: string;
  /** The absolute path of that file, where a HintPath gives it. */
  readonly hint?: string;
  /** A using that the SDK adds. */
  readonly isImplicit?: boolean;
  /** Only a build could tell whether it is there. */
  readonly isUncertain?: boolean;
  /** Its `ReferenceOutputAssembly`. A reference without that only orders the build. */
  readonly output?: string;
}

export type Items = Record<ItemKind, Item[]>;

export interface ItemGroup {
  readonly node: XmlTree;
  readonly file: string;
  /** Of the conditions around it. */
  readonly truth: Truth;
  /** It takes effect only if a build runs that target. */
  readonly isInTarget?: true;
}

export function giveUp(files: SourceFiles, { name, line }: XmlTree, file: string, what: string): void {
  const location = { path: files.name(file), startLine: line };
  files.report('needs-build', `Of the <${name}> in ${location.path}, only a build could tell ${what}.`, location);
}

const entriesOf = (list: string): string[] =>
  list
    .split(';')
    .map((part) =>
      part.replace(/%([0-7][0-9a-f])/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16))).trim(),
    )
    .filter(Boolean);

/** Works out the items of a project whose properties are all set. */
export class ProjectItems {
  private readonly items: Items = { project: [], source: [], page: [], assembly: [], using: [] };
  private readonly folder: string;
  private readonly ownFiles: readonly string[];
  private readonly ownPages: readonly string[];

  constructor(
    private readonly files: SourceFiles,
    private readonly project: string,
    private readonly properties: Properties,
    private readonly sdk: Sdk,
  ) {
    this.folder = path.dirname(project);
    const isOutput = (inner: string): boolean => /^(bin|obj)$/.test(path.relative(this.folder, inner));
    this.ownFiles = sdk.isUsed ? filesBelow(files, this.folder, isOutput) : [];
    this.ownPages = this.ownFiles.filter(isPage);
  }

  /** The SDK adds its items after the `early` groups, which therefore cannot remove them. */
  evaluate(early: readonly ItemGroup[], late: readonly ItemGroup[]): Items {
    const { items } = this;
    for (const group of early) this.applyGroup(group);
    this.addDefaults();
    for (const group of late) this.applyGroup(group);
    for (const kind of ['project', 'assembly'] as const)
      items[kind] = items[kind].flatMap(({ output = '', ...item }) =>
        output.toLowerCase() === 'false' ? [] : { ...item, isUncertain: item.isUncertain || !isKnown(output) },
      );
    // NuGet reads the one or the other, and for an SDK's project never the file.
    const hasPackages = items.assembly.some(({ tag, isUncertain }) => /^PackageReference$/i.test(tag) && !isUncertain);
    if (!this.sdk.isUsed && !hasPackages) items.assembly.push(...configuredPackages(this.files, this.project));
    return items;
  }

  private addDefaults(): void {
    const { sdk, items, properties } = this;
    const excluded = [
      ...['DefaultItemExcludes', 'DefaultItemExcludesInProjectFolder', 'DefaultExcludesInProjectFolder'].flatMap(
        (name) => entriesOf(properties.get(name)),
      ),
      ...['BaseOutputPath', 'BaseIntermediateOutputPath'].flatMap((name) =>
        entriesOf(properties.get(name)).map((folder) => `${folder}/**`),
      ),
    ]
      .filter(isKnown)
      .map((pattern) => pathFrom(this.folder, pattern))
      // An unset property at its start makes a pattern take in the whole disk.
      .filter((pattern) => pattern.startsWith(this.folder + path.sep))
      // Where case counts, as on Linux, more is compiled.
      .map((pattern) => wildcardTest(pattern, false));
    const all = this.ownFiles.filter((file) => !excluded.some((test) => test(file)));
    const takesCode = !properties.isOff('EnableDefaultItems') && !properties.isOff('EnableDefaultCompileItems');
    for (const value of all) {
      if (takesCode && /\.cs$/i.test(value)) items.source.push({ value, tag: 'Compile' });
      if (isPage(value)) items.page.push({ value, tag: 'Content' });
    }
    for (const value of sdk.usings) items.using.push({ value, tag: 'Using', isImplicit: true });
    const location = { path: this.files.name(this.project) };
    for (const value of sdk.frameworkReferences) items.assembly.push({ value, tag: 'FrameworkReference', location });
  }

  private applyGroup(group: ItemGroup): void {
    const holds = ({ attributes }: XmlTree): Truth => this.properties.holds(attributes.Condition, group.file);
    const truth = both(group.truth, holds(group.node));
    for (const node of group.node.children) {
      const kind = KINDS_BY_TAG.get(node.name.toLowerCase());
      // Its condition may read what another target sets.
      if (kind === 'project' && group.isInTarget && node.attributes.Include)
        giveUp(this.files, node, group.file, 'what its target references');
      else if (kind && truth !== false) this.apply(kind, node, { ...group, truth: both(truth, holds(node)) });
    }
  }

  /** It may be written as an attribute, or as children with conditions. */
  private metadata(node: XmlTree, name: string, file: string): string | undefined {
    let value = node.attributes[name];
    for (const child of node.children.filter((one) => one.name === name)) {
      const truth = this.properties.holds(child.attributes.Condition, file);
      if (truth !== false) value = truth || name === 'HintPath' ? child.text : UNKNOWN;
    }
    return value && this.properties.expand(value.trim(), file);
  }

  private apply(kind: ItemKind, node: XmlTree, { file, truth, isInTarget }: ItemGroup): void {
    const { properties, items } = this;
    const { Include: include, Remove: remove, Update: update, Exclude: exclude = '' } = node.attributes;
    const output = this.metadata(node, 'ReferenceOutputAssembly', file);
    const written = include ?? remove ?? (output && update);
    if (truth === false || !written || (remove !== undefined && !truth)) return;
    const named = include && !isInTarget ? properties.expand(include, file) : properties.expandPatterns(written, file);
    const excluded = properties.expandPatterns(exclude, file);
    // What a target finds or works out is generated, and is not looked at.
    if (isInTarget && (named.includes('*') || !isKnown(named))) return;
    // Most content is no page. Unless it says that it is, only the project's own pages are looked for in it.
    const mayBePage = kind === 'page' && !/\.(razor|cshtml)\b/i.test(include ?? '');
    if (!isKnown(named + excluded)) {
      const matters = !mayBePage && (include ?? remove) !== undefined && output?.toLowerCase() !== 'false';
      return matters ? giveUp(this.files, node, file, 'what it names') : undefined;
    }

    const isPath = kind === 'project' || kind === 'source' || kind === 'page';
    const split = (list: string): string[] =>
      entriesOf(list).map((part) => (isPath ? pathFrom(this.folder, part) : part.replace(/,.*/s, '').trim()));
    const tests = split(include === undefined ? named : excluded).map(patternTest);
    const ending = PAGE_ENDINGS.get(node.name.toLowerCase()) ?? '';
    const isMeant = (value: string): boolean => value.toLowerCase().endsWith(ending) && tests.some((is) => is(value));
    if (include === undefined) {
      const changed = (item: Item): Item[] => (remove ? [] : [{ ...item, output: truth ? output : UNKNOWN }]);
      items[kind] = items[kind].flatMap((item) => (isMeant(item.value) ? changed(item) : item));
      return;
    }
    const hint = this.metadata(node, 'HintPath', file);
    const shared = {
      tag: node.name,
      location: { path: this.files.name(file), startLine: node.line },
      isUncertain: !truth,
      alias: this.metadata(node, 'Alias', file),
      isStatic: this.metadata(node, 'Static', file)?.toLowerCase() === 'true',
      hint: hint && pathFrom(this.folder, hint),
      output,
    };
    const values = split(named).flatMap((part) =>
      mayBePage ? this.ownPages.filter(patternTest(part)) : isPath ? filesFor(this.files, part) : [part],
    );
    for (const value of values.filter((one) => !isMeant(one)))
      items[kind].push({ ...shared, value, fileName: /([^\\/\0]+)\.(dll|exe)$/i.exec(hint ?? value)?.[1] });
  }
}
