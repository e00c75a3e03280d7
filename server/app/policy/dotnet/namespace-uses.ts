import { isUnder, outsider, type Dependency, type Evidence, type Unit } from '../engine/graph';
import type { CSharpFile } from './csharp';
import { usesImplicitly } from './implicit-usings';
import type { Item } from './project';

/** A project with all that was read of it, over all its frameworks. */
export interface Assembly {
  readonly unit: Unit;
  readonly name: string;
  readonly references: Set<Assembly>;
  readonly usings: Item[];
  readonly sources: { readonly path: string; readonly code: CSharpFile }[];
}

const FRAMEWORK = /^(System|Microsoft)\b/;

/** A.B.C gives A.B.C, A.B and A. */
const prefixesOf = (name: string): string[] =>
  name.split('.').map((_, at, parts) => parts.slice(0, parts.length - at).join('.'));

/** With its first part replaced if that is an alias. Any other name before `::` only tells assemblies apart. */
function spelledOut(name: string, aliases?: ReadonlyMap<string, string>): string {
  const target = aliases?.get(name.split(/\.|::/)[0]!);
  return (target ? name.replace('::', '.').replace(/^[^.]+/, target) : name).replace(/^\w+::/, '');
}

/** Works out which project, or which namespace from outside, each name in the code stands for. */
export class NamespaceUses {
  private readonly declarers = new Map<string, Map<Assembly, Set<string>>>();

  constructor(assemblies: Iterable<Assembly>) {
    for (const assembly of assemblies)
      for (const [namespace, names] of assembly.sources.flatMap(({ code }) => [...code.declared])) {
        const declarers = this.declarers.get(namespace) ?? new Map<Assembly, Set<string>>();
        const all = declarers.get(assembly) ?? new Set<string>();
        for (const name of names) all.add(name);
        this.declarers.set(namespace, declarers.set(assembly, all));
      }
  }

  /** `bans` are the names that the policy forbids anywhere. `unsure` lists the implicit usings whose use cannot be told. */
  of(assembly: Assembly, bans: readonly string[]): { uses: Dependency[]; unsure: Dependency[] } {
    const visible = new Set([assembly]);
    for (const { references } of visible) for (const reference of references) visible.add(reference);
    const declarersOf = (namespace: string): [Assembly, Set<string>][] =>
      [...(this.declarers.get(namespace) ?? [])].filter(([declarer]) => visible.has(declarer));
    const [uses, unsure]: [Dependency[], Dependency[]] = [[], []];
    const use = (name: string, declarer: Assembly | undefined, evidence: Evidence): Dependency => ({
      from: assembly.unit,
      to: declarer?.unit ?? outsider('namespace', name),
      // Outside the solution, an assembly is taken to be named after its namespace, as is the custom.
      names: () => ({ assemblies: declarer ? [declarer.name] : prefixesOf(name), namespaces: [name] }),
      evidence: () => evidence,
    });
    const isBanned = (name: string): boolean => bans.some((ban) => isUnder(name, ban, '.'));

    /** Whether some project of the solution is meant. `mentions` tells the identifiers that the name's scope holds. */
    const bind = (
      name: string,
      isDirective: boolean,
      mentions: (identifier: string) => boolean,
      evidence: Evidence,
    ): boolean => {
      for (const namespace of prefixesOf(name)) {
        const member = name.slice(namespace.length + 1).split('.')[0];
        const referenced = declarersOf(namespace);
        const declarers = referenced.length > 0 ? referenced : this.strangers(namespace, mentions);
        if (declarers.length === 0 || (!member && !isDirective)) continue;
        const meant = declarers.filter(([, names]) =>
          member
            ? names.has(member) || names.has(`${member}Attribute`)
            : declarers.length === 1 || [...names].some(mentions),
        );
        if (member && meant.length === 0) return false;
        for (const [declarer] of meant) uses.push(use(name, declarer, evidence));
        // Extensions are often put in a framework's namespace, which is then still the framework's too.
        return !!member || !FRAMEWORK.test(name);
      }
      return false;
    };

    const mentionedAnywhere = (identifier: string): boolean =>
      assembly.sources.some(({ code }) => code.identifiers.has(identifier));
    for (const { value, location, isImplicit } of assembly.usings) {
      const evidence = { description: `<Using Include="${value}">`, location };
      if (!isImplicit && !bind(value, true, mentionedAnywhere, evidence)) uses.push(use(value, undefined, evidence));
      for (const { path, code } of isImplicit && isBanned(value) ? assembly.sources : []) {
        const isUsed = usesImplicitly(value, code.identifiers);
        const description = `a type of ${value}, which the SDK imports implicitly`;
        if (isUsed !== false) (isUsed ? uses : unsure).push(use(value, undefined, { description, location: { path } }));
      }
    }
    const implicit = new Set(assembly.usings.flatMap(({ value, isImplicit }) => (isImplicit ? value : [])));
    const shared = [
      ...assembly.usings.flatMap(({ alias, value }) => (alias ? { name: alias, target: value } : [])),
      ...assembly.sources.flatMap(({ code }) => code.aliases.filter(({ isGlobal }) => isGlobal)),
    ];
    for (const { path, code } of assembly.sources) {
      const aliases = new Map([...shared, ...code.aliases].map(({ name, target }) => [name, target]));
      const enclosing = [...new Set([...code.declared.keys()].flatMap(prefixesOf))].filter(Boolean);
      // The project's own type of that name, in a namespace around the code, hides one that a directive brings in.
      const mentionedHere = (identifier: string): boolean =>
        code.identifiers.has(identifier) &&
        !enclosing.some((namespace) => this.declarers.get(namespace)?.get(assembly)?.has(identifier));
      for (const { name: written, line, form } of code.mentions) {
        const name = spelledOut(written, form === 'name' ? aliases : undefined);
        const evidence = {
          description: form === 'name' ? name : `${form} ${name};`,
          location: { path, startLine: line },
        };
        const mentions = form === 'global using' ? mentionedAnywhere : mentionedHere;
        const spellings = [name, ...enclosing.map((namespace) => `${namespace}.${name}`)];
        if (spellings.some((full) => bind(full, form !== 'name', mentions, evidence))) continue;
        if (form !== 'name' || isBanned(name)) uses.push(use(name, undefined, evidence));
      }
      // The types of the namespaces around the code, of the SDK's, and of no namespace, need no using directive.
      for (const namespace of ['', ...enclosing, ...implicit])
        for (const [declarer, names] of declarersOf(namespace)) {
          const own = this.declarers.get(namespace)?.get(assembly);
          const type =
            declarer === assembly
              ? undefined
              : [...names].find((name) => code.identifiers.has(name) && !own?.has(name));
          const full = [namespace, type].filter(Boolean).join('.');
          if (type) uses.push(use(full, declarer, { description: full, location: { path } }));
        }
    }
    return { uses, unsure };
  }

  /** A project that is not referenced can be reached as a built file or a package. It is meant if the namespace is plainly its own. */
  private strangers(namespace: string, mentions: (identifier: string) => boolean): [Assembly, Set<string>][] {
    if (FRAMEWORK.test(namespace)) return [];
    return [...(this.declarers.get(namespace) ?? [])].filter(
      ([{ name }, names]) =>
        `.${namespace}.`.includes(`.${name}.`) && (name.includes('.') || [...names].some(mentions)),
    );
  }
}
