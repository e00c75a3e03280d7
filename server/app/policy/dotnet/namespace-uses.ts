import { isUnder, outsider, type Dependency, type Evidence, type Part } from '../engine/graph';
import { readingsOf, ShortNames, type BannedType } from './banned-types';
import type { CSharpFile, Mention } from './csharp';
import type { Assembly, Declarations, Declarer, Source } from './declarations';
import { FRAMEWORK } from './framework-types';
import { linesUsingImplicitly } from './implicit-usings';
import { isPage, isSharedPage } from './razor';

/** The files in which a name holds, each with where it first uses a short name. */
type Scope = readonly { readonly path: string; readonly lineOf: (name: string) => number | undefined }[];

/** The namespaces that come with .NET, but for those in which projects declare the attributes that an old framework lacks. */
const SHIPPED =
  /^(System(?!\.(Diagnostics\.CodeAnalysis|Runtime\.(CompilerServices|Versioning))$)|Microsoft\.(AspNetCore|Extensions|Win32))\b/;

/** A.B.C gives A.B.C, A.B and A. */
const prefixesOf = (name: string): string[] =>
  name.split('.').map((_, at, parts) => parts.slice(0, parts.length - at).join('.'));

const qualified = (namespace: string, type: string): string => (namespace ? `${namespace}.${type}` : type);

/** With its first part replaced if that is an alias. Any other name before `::` only tells assemblies apart. */
function spelledOut(name: string, aliases?: ReadonlyMap<string, string>): string {
  const target = aliases?.get(name.split(/\.|::/)[0]!);
  return (target ? name.replace('::', '.').replace(/^[^.]+/, target) : name).replace(/^\w+::/, '');
}

/** The uses of these types of a namespace, by each file that names one. */
const typeUses = (scope: Scope, namespace: string, types: Iterable<string>): Part[] =>
  scope.flatMap(({ path, lineOf }) =>
    [...types].filter(lineOf).map((type) => {
      const name = qualified(namespace, type);
      return { id: [path, name], evidence: { description: name, location: { path, startLine: lineOf(type) } } };
    }),
  );

type Import = Pick<Mention, 'name'> & { readonly isStatic?: boolean };

/** The target of an alias is not imported. */
const importedBy = ({ mentions, aliases }: CSharpFile, wanted: Mention['form']): Import[] =>
  mentions.flatMap(({ name, form, isStatic }) =>
    form === wanted && !aliases.some(({ target }) => target === name) ? { name: spelledOut(name), isStatic } : [],
  );

/** What the policy bans, as one project sees it. */
export interface ProjectBans {
  /** The names that are forbidden anywhere. */
  readonly all: readonly string[];
  /** The namespaces that its own module and layer forbid. Any of them may be a type. */
  readonly own: readonly string[];
  readonly forbids: (use: Dependency) => boolean;
}

/** A file, with what gives its short names their meaning. */
interface Reading extends Source {
  readonly aliases: ReadonlyMap<string, string>;
  /** The namespaces that its code lies in. */
  readonly enclosing: readonly string[];
  /** The project's own type, in one of those, hides a namesake that a directive brings in. */
  readonly isHidden: (name: string) => boolean;
}

/** Works out which project, or which namespace from outside, each name in one project's code stands for. */
class ProjectUses {
  readonly uses: Dependency[] = [];
  readonly unsure: Dependency[] = [];
  private readonly visible: Set<Assembly>;
  private readonly anywhere: Scope;
  private readonly implicit: ReadonlySet<string>;
  private readonly bannedImplicit: readonly string[];
  private readonly importedEverywhere: readonly Import[];
  private readonly bannedTypes: readonly BannedType[];
  private shortNames?: ShortNames;

  constructor(
    private readonly assembly: Assembly,
    private readonly declarations: Declarations,
    private readonly bans: ProjectBans,
  ) {
    const { usings, sources } = assembly;
    this.visible = new Set([assembly]);
    for (const { references } of this.visible) for (const reference of references) this.visible.add(reference);
    this.anywhere = sources.map(({ path, code }) => ({ path, lineOf: (name) => declarations.lineOf(code, name) }));
    this.implicit = new Set(usings.flatMap(({ value, isImplicit }) => (isImplicit ? value : [])));
    this.bannedImplicit = [...this.implicit].filter((one) => this.isBanned(one));
    this.importedEverywhere = [
      ...usings.flatMap(({ alias, value, isStatic }) => (alias ? [] : { name: value, isStatic })),
      ...sources.flatMap(({ code }) => importedBy(code, 'global using')),
    ];
    this.bannedTypes = [...new Set(bans.own)].filter((ban) => !declarations.hasNamespace(ban)).flatMap(readingsOf);
  }

  find(): this {
    const { assembly, declarations } = this;
    for (const { value, location, isImplicit } of assembly.usings) {
      const evidence = { description: `<Using Include="${value}">`, location };
      if (!isImplicit && !this.bind(value, true, this.anywhere, evidence)) this.add(value, undefined, evidence);
    }
    const shared = [
      ...assembly.usings.flatMap(({ alias, value }) => (alias ? { name: alias, target: value } : [])),
      ...assembly.sources.flatMap(({ code }) => code.aliases.filter(({ isGlobal }) => isGlobal)),
    ];
    for (const source of assembly.sources) {
      const aliases = new Map([...shared, ...source.code.aliases].map(({ name, target }) => [name, target]));
      const enclosing = [...new Set([...source.code.declared.keys()].flatMap(prefixesOf))].filter(Boolean);
      const isHidden = (name: string): boolean => enclosing.some((one) => declarations.declares(assembly, one, name));
      const file = { ...source, aliases, enclosing, isHidden };
      this.addImplicit(file);
      this.addWritten(file);
      this.addBannedTypes(file, this.addUnwrittenImports(file));
      this.addNeighbours(file);
    }
    return this;
  }

  private declarersOf(namespace: string): Declarer[] {
    return this.declarations.in(namespace).filter(([declarer]) => this.visible.has(declarer));
  }

  private isBanned(name: string): boolean {
    return this.bans.all.some((ban) => isUnder(name, ban, '.'));
  }

  /** `used` is what the evidence's own file is taken to use, and `reached` gives the uses that it makes possible. */
  private use(
    name: string,
    declarer: Assembly | undefined,
    evidence: Evidence,
    used = [name],
    reached = (): Part[] => [],
  ): Dependency {
    const from = this.assembly.unit;
    return {
      from,
      to: declarer?.unit ?? outsider('namespace', name),
      // Outside the solution, an assembly is taken to be named after its namespace, as is the custom.
      names: () => ({ assemblies: declarer ? [declarer.name] : prefixesOf(name), namespaces: [name] }),
      evidence: () => evidence,
      parts: () => [...used.map((one) => ({ id: [evidence.location?.path ?? from.id, one], evidence })), ...reached()],
    };
  }

  private add(...use: Parameters<ProjectUses['use']>): void {
    this.uses.push(this.use(...use));
  }

  /** Whether some project of the solution is meant. */
  private bind(name: string, isDirective: boolean, scope: Scope, evidence: Evidence): boolean {
    const mentions = (one: string): boolean => scope.some(({ lineOf }) => lineOf(one));
    for (const namespace of prefixesOf(name)) {
      const member = name.slice(namespace.length + 1).split('.')[0];
      const referenced = this.declarersOf(namespace);
      const named = (one: string): boolean => one === member || mentions(one);
      const declarers = referenced.length > 0 ? referenced : this.declarations.strangersIn(namespace, named);
      if (declarers.length === 0 || (!member && !isDirective)) continue;
      const meant = declarers.filter(([, names]) =>
        member
          ? names.has(member) || names.has(`${member}Attribute`)
          : declarers.length === 1 || [...names].some(mentions),
      );
      if (member && meant.length === 0) return false;
      // A use is the same whether it is written with a directive or in full.
      const used = member ? [namespace, qualified(namespace, member)] : [namespace];
      for (const [declarer, names] of meant)
        this.add(name, declarer, evidence, used, () => (member ? [] : typeUses(scope, namespace, names)));
      // Extensions are often put in a framework's namespace, which is then still the framework's too.
      return !!member || !FRAMEWORK.test(name);
    }
    return false;
  }

  private addImplicit({ path, code, isHidden }: Reading): void {
    for (const namespace of this.bannedImplicit) {
      const description = `a type of ${namespace}, which the SDK imports implicitly`;
      const isOwn = (name: string): boolean => isHidden(name) && this.declarations.isOfKind(name, 'type');
      const lines = linesUsingImplicitly(namespace, code, isOwn);
      const startLine = lines?.[0];
      if (startLine) this.add(namespace, undefined, { description, location: { path, startLine } });
      else if (!lines) this.unsure.push(this.use(namespace, undefined, { description, location: { path } }));
    }
  }

  private addWritten({ path, code, aliases, enclosing, isHidden, tagHelpers = [] }: Reading): void {
    const lineOf = (name: string): number | undefined =>
      code.identifiers.has(name) && !isHidden(name) ? this.declarations.lineOf(code, name) : undefined;
    for (const { name: written, line, form } of code.mentions) {
      const name = spelledOut(written, form === 'name' ? aliases : undefined);
      const evidence = {
        description: form === 'name' ? name : `${form} ${name};`,
        location: { path, startLine: line },
      };
      const scope = form === 'global using' ? this.anywhere : [{ path, lineOf }];
      const head = written.split('.')[0]!;
      const namesValue = (namespace: string): boolean =>
        this.declarersOf(namespace).some(([, names]) => names.has(head)) && !this.declarations.lineOf(code, head);
      const around =
        form === 'name' && this.declarations.isOfKind(head, 'type')
          ? enclosing.filter((one) => !namesValue(one))
          : enclosing;
      const spellings = [name, ...around.map((namespace) => `${namespace}.${name}`)];
      if (spellings.some((full) => this.bind(full, form !== 'name', scope, evidence))) continue;
      if (form !== 'name' || this.isBanned(name)) this.add(name, undefined, evidence);
    }
    for (const { assembly, line } of tagHelpers) {
      const declarer = [...this.visible].find(({ name }) => name.toLowerCase() === assembly.toLowerCase());
      this.add(assembly, declarer, {
        description: `@addTagHelper from ${assembly}`,
        location: { path, startLine: line },
      });
    }
  }

  /** Code that lies in a namespace of the framework or of a package imports that, as a page does its bases. Returns them. */
  private addUnwrittenImports({ path, code, bases = [] }: Reading): string[] {
    const isBorrowed = (namespace: string): boolean =>
      SHIPPED.test(namespace) ||
      [...this.visible].some(({ packages }) =>
        packages.some((name) => isUnder(namespace, name, '.') || isUnder(name, namespace, '.')),
      );
    const mayMatter = (namespace: string): boolean =>
      this.isBanned(namespace) || this.bannedTypes.some((banned) => isUnder(namespace, banned.namespace, '.'));
    const borrowed = [...code.declared.keys()].filter((one) => one && mayMatter(one) && isBorrowed(one));
    for (const namespace of [...borrowed, ...bases].filter((one) => this.isBanned(one))) {
      const description = bases.includes(namespace)
        ? `a page, which is built on ${namespace}`
        : `namespace ${namespace}`;
      const at = Math.max(0, code.text.indexOf(`namespace ${namespace}`));
      const startLine = isPage(path) ? 1 : code.text.slice(0, at).split('\n').length;
      this.add(namespace, undefined, { description, location: { path, startLine } });
    }
    return [...borrowed.flatMap(prefixesOf), ...bases];
  }

  /** An import lets a banned type be named without its namespace, or a banned member without its type. */
  private addBannedTypes({ path, code, aliases, enclosing }: Reading, unwritten: readonly string[]): void {
    const imports = [...this.importedEverywhere, ...importedBy(code, 'using')];
    const imported = new Set([...imports.map(({ name }) => name), ...unwritten]);
    for (const banned of this.bannedTypes) {
      const { ban, namespace, type, member } = banned;
      if (!imported.has(namespace) || !code.identifiers.has(type) || aliases.has(type)) continue;
      const declarer = this.declarersOf(namespace).find(([, names]) => names.has(type))?.[0];
      // Where the import is a finding already, that covers the use.
      if (this.bans.forbids(this.use(namespace, declarer, { description: namespace }))) continue;
      this.shortNames ??= new ShortNames([...this.visible].flatMap(({ sources }) => sources.map((one) => one.code)));
      const isMember = !member && imports.some(({ name, isStatic }) => isStatic && name === namespace);
      const startLine =
        (isMember ? code.roles.lineOfFreeName(type) : undefined) ??
        this.shortNames.lineIn(code, banned, {
          namespaces: ['', ...enclosing, ...imported],
          foreign: [...imported].filter((one) => !FRAMEWORK.test(one) && !this.declarations.hasNamespace(one)),
          shared: isPage(path) ? this.assembly.sources.flatMap((one) => (isSharedPage(one.path) ? one.code : [])) : [],
        });
      if (startLine)
        this.add(ban, declarer, { description: ban, location: { path, startLine } }, [qualified(namespace, type)]);
    }
  }

  /** The types of the namespaces around the code, of the SDK's, and of no namespace, need no using directive. */
  private addNeighbours({ path, code, enclosing, bases = [] }: Reading): void {
    const { assembly, declarations } = this;
    for (const namespace of ['', ...enclosing, ...this.implicit, ...bases])
      for (const [declarer, names] of this.declarersOf(namespace)) {
        const lineOf = (name: string): number | undefined =>
          code.identifiers.has(name) && !declarations.declares(assembly, namespace, name)
            ? declarations.lineOf(code, name)
            : undefined;
        for (const { evidence } of declarer === assembly ? [] : typeUses([{ path, lineOf }], namespace, names))
          this.add(evidence.description, declarer, evidence);
      }
  }
}

/** `unsure` lists the implicit usings whose use cannot be told. */
export const usesOf = (
  assembly: Assembly,
  declarations: Declarations,
  bans: ProjectBans,
): Pick<ProjectUses, 'uses' | 'unsure'> => new ProjectUses(assembly, declarations, bans).find();
