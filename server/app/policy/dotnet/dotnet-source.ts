import path from 'node:path';
import { DependencyRules } from '../engine/dependency-rules';
import type { Violation } from '../engine/diagnostics';
import { FileOwners } from '../engine/file-owners';
import { outsider, type Dependency, type Graph, type Unit } from '../engine/graph';
import { moduleEdgeOf } from '../engine/module-graph';
import { banListsOf, type Policy } from '../file/policy-schema';
import { SourceFiles, type SourcePlace } from '../source-files';
import { isKnownConfiguration } from './configurations';
import { readCSharp } from './csharp';
import { Declarations, type Assembly } from './declarations';
import { usesOf } from './namespace-uses';
import { isOutputOf } from './output-folders';
import { spelledOnDisk } from './paths';
import { Project, type BuildContext } from './project';
import type { Item } from './project-items';
import { isKnown } from './properties';
import { basesOfPage, isPage, readRazor, tagHelpersIn } from './razor';
import { switchesFor } from './response-file';
import { filterOf, projectsOf } from './solution';
import { readXmlFile } from './xml-file';

const DEFAULT_CONFIGURATION = 'Debug';

class Solution {
  private readonly files: SourceFiles;
  private readonly owners: FileOwners;
  /** By absolute path. Projects are added as references reach them. */
  private readonly assemblies = new Map<string, Assembly & { builds: Project[] }>();
  private readonly dependencies: Dependency[] = [];
  private readonly bans: readonly string[];
  /** The solution or project that is built. */
  private readonly input: string;
  private readonly isChosen: (project: string) => boolean;
  private readonly switches: Readonly<Record<string, string>>;

  constructor(
    given: string,
    private readonly policy: Policy,
    place: SourcePlace,
    private readonly context: BuildContext,
  ) {
    this.files = new SourceFiles(place);
    ({ input: this.input, isChosen: this.isChosen } = filterOf(this.files, given));
    this.switches = switchesFor(this.files, given);
    this.owners = new FileOwners(policy);
    this.bans = banListsOf(policy).flatMap((list) => [...list.forbiddenAssemblies, ...list.forbiddenNamespaces]);
  }

  read(): Graph {
    const { files, owners, assemblies } = this;
    const { configuration = DEFAULT_CONFIGURATION } = this.context;
    for (const listed of projectsOf(files, this.input, configuration)) {
      const file = spelledOnDisk(files, listed.file);
      if (this.isChosen(file) && !owners.isExcluded(files.name(file))) this.assemblyOf(file, listed.configuration);
    }
    if (assemblies.size === 0) files.report('empty-input', `${files.name(this.input)} has no projects to check.`);
    for (const [file, assembly] of assemblies)
      for (const build of assembly.builds) this.addReferences(file, assembly, build);
    const checked = [...assemblies.values()].filter(({ unit }) => !owners.isExcluded(unit.id));
    for (const assembly of checked) this.addBuiltReferences(assembly, assembly.builds);
    const builds = checked.flatMap((assembly) => assembly.builds);
    if (configuration !== DEFAULT_CONFIGURATION && !isKnownConfiguration(configuration, files, this.input, builds))
      files.report(
        'unknown-configuration',
        `No project or solution has the configuration "${configuration}". Correct it, or add it to a project's <Configurations>.`,
      );
    this.addUses(checked);
    return {
      separator: '.',
      units: checked.map(({ unit }) => unit),
      dependencies: this.dependencies,
      issues: [...files.issues, ...owners.issues()],
    };
  }

  private assemblyOf(file: string, configuration = this.context.configuration): Assembly {
    if (!this.assemblies.has(file)) {
      const id = this.files.name(file);
      const isChecked = !this.owners.isExcluded(id);
      const builds = isChecked ? this.buildsOf(file, configuration) : [];
      const given = builds[0]?.properties.get('AssemblyName');
      const name = given && isKnown(given) ? given : path.parse(file).name;
      const unit = this.owners.unitOf('project', id, isChecked);
      this.assemblies.set(file, { unit, name, builds, references: new Set(), packages: [], usings: [], sources: [] });
    }
    return this.assemblies.get(file)!;
  }

  /** One for each of its frameworks, or for the one that was asked for if it has that. */
  private buildsOf(file: string, Configuration = DEFAULT_CONFIGURATION): Project[] {
    const root = readXmlFile(this.files, file, 'Project');
    if (!root) return [];
    const SolutionDir = /proj$/i.test(this.input) ? undefined : `${path.dirname(this.input)}/`;
    const build = (TargetFramework?: string): Project =>
      new Project(this.files, file, root, { ...this.switches, Configuration, SolutionDir, TargetFramework });
    const outer = build();
    const chosen = outer.frameworks.filter((framework) => framework === this.context.targetFramework);
    const frameworks = chosen.length > 0 ? chosen : outer.frameworks;
    return frameworks.length > 0 ? frameworks.map(build) : [outer];
  }

  private refer({ unit: from }: Assembly, to: Unit, name: string, item: Item, isSeenByBans = true): void {
    const { tag, location, isUncertain, fileName } = item;
    // Neither NuGet nor the runtime minds the case of a name.
    const known = [name, fileName].map((one) => one?.toLowerCase());
    const assemblies = isSeenByBans ? [name, ...this.bans.filter((ban) => known.includes(ban.toLowerCase()))] : [];
    const evidence = { description: `<${tag}> to ${name}`, location };
    const reference: Dependency = {
      from,
      to,
      isReference: true,
      names: () => ({ assemblies, namespaces: [] }),
      evidence: () => evidence,
      parts: () => [{ id: [from.id, to.id], evidence }],
    };
    if (!isUncertain) this.dependencies.push(reference);
    else if (this.wouldMatter(reference))
      this.files.report('needs-build', `Only a build could tell whether ${from.id} references ${name}.`, location);
  }

  private addReferences(file: string, assembly: Assembly, build: Project): void {
    const { files } = this;
    for (const item of build.items.project) {
      const target = this.assemblyOf(item.value);
      assembly.references.add(target);
      this.refer(assembly, target.unit, target.name, item);
    }
    for (const item of build.items.assembly) this.refer(assembly, outsider('package', item.value), item.value, item);
    assembly.packages.push(...build.items.assembly.map(({ value }) => value));
    assembly.usings.push(...build.items.using);

    const { id } = assembly.unit;
    const { AG004, AG005, AG006 } = this.policy.rules;
    if (!/\.csproj$/i.test(file)) {
      if (AG004 ?? AG005 ?? AG006)
        files.report('unread-language', `${id} is not C#, so what its code uses is unknown. Add it to code.exclude.`, {
          path: id,
        });
      return;
    }
    const isDefined = build.sdk.symbols;
    for (const { value, location, isUncertain } of build.items.source) {
      if (!files.isFile(value) && !isUncertain)
        files.report('unreadable-file', `${id} compiles ${files.name(value)}, which is missing.`, location);
      assembly.sources.push({ path: files.name(value), code: readCSharp(files.text(value) ?? '', isDefined) });
    }
    for (const page of new Set(build.items.page.map(({ value }) => value))) {
      if (!isPage(page) || !files.isFile(page)) continue;
      const text = files.text(page) ?? '';
      assembly.sources.push({
        path: files.name(page),
        code: readRazor(page, text, build.namespaceOf(path.dirname(page))),
        bases: build.sdk.hasPages ? basesOfPage(page) : [],
        tagHelpers: tagHelpersIn(text),
      });
    }
  }

  /** A reference to the file that a project builds is one to that project. Bans have judged it by its name already. */
  private addBuiltReferences(assembly: Assembly, builds: readonly Project[]): void {
    for (const item of builds.flatMap(({ items }) => items.assembly)) {
      const { tag, fileName, hint } = item;
      if (!/^Reference$/i.test(tag) || !hint) continue;
      for (const [file, target] of this.assemblies) {
        const isNamesake = target !== assembly && target.name.toLowerCase() === fileName?.toLowerCase();
        if (!isNamesake || !isOutputOf(file, target.builds, hint)) continue;
        assembly.references.add(target);
        this.refer(assembly, target.unit, target.name, item, false);
      }
    }
  }

  /** Whether the result could differ if this dependency, which may not exist, did. */
  private wouldMatter(dependency: Dependency): boolean {
    const { AG003, AD001, AD002 } = this.policy.rules;
    return (
      this.violationsOf(dependency).length > 0 ||
      (!!(AG003 ?? AD001 ?? AD002) && moduleEdgeOf(dependency) !== undefined)
    );
  }

  private violationsOf(dependency: Dependency): Violation[] {
    const violations: Violation[] = [];
    new DependencyRules(this.policy, { separator: '.' }).judge(dependency, violations);
    return violations;
  }

  private addUses(checked: readonly Assembly[]): void {
    const declarations = new Declarations(checked);
    const forbids = (use: Dependency): boolean =>
      this.violationsOf(use).some(({ ruleId }) => ruleId === 'AG005' || ruleId === 'AG006');
    for (const assembly of checked) {
      const { module, layer } = assembly.unit;
      const owners = [
        this.policy.modules.find(({ id }) => id === module),
        this.policy.layers.find(({ id }) => id === layer),
      ];
      const own = banListsOf(this.policy, (owner) => owners.some((one) => one === owner)).flatMap(
        (list) => list.forbiddenNamespaces,
      );
      const { uses, unsure } = usesOf(assembly, declarations, { all: this.bans, own, forbids });
      for (const use of uses) this.dependencies.push(use);
      for (const use of unsure) {
        if (this.wouldMatter(use))
          this.files.report(
            'needs-build',
            `${use.from.id} imports the forbidden ${use.to.id} implicitly, so its use cannot be seen. Add <Using Remove="${use.to.id}" /> to it, or to Directory.Build.targets.`,
            { path: use.from.id },
          );
      }
    }
  }
}

/** `input` is a solution or a project. Nothing is built, restored or run. */
export function readDotnetGraph(input: string, policy: Policy, place: SourcePlace, context: BuildContext): Graph {
  return new Solution(input, policy, place, context).read();
}
