import type { Unit } from '../engine/graph';
import type { CSharpFile } from './csharp';
import { FRAMEWORK } from './framework-types';
import type { Item } from './project-items';

export interface Source {
  readonly path: string;
  readonly code: CSharpFile;
  /** Of a page: the namespaces that it is built on. */
  readonly bases?: readonly string[];
  readonly tagHelpers?: readonly { readonly assembly: string; readonly line: number }[];
}

/** A project with all that was read of it, over all its frameworks. */
export interface Assembly {
  readonly unit: Unit;
  readonly name: string;
  readonly references: Set<Assembly>;
  /** The names of what it references outside the solution. */
  readonly packages: string[];
  readonly usings: Item[];
  readonly sources: Source[];
}

/** A project, and what it declares in one namespace. */
export type Declarer = readonly [Assembly, ReadonlySet<string>];

/** Which projects declare which types and extensions, in each namespace. */
export class Declarations {
  private readonly declarers = new Map<string, Map<Assembly, Set<string>>>();
  private readonly types = new Set<string>();
  private readonly extensions = new Set<string>();

  constructor(assemblies: Iterable<Assembly>) {
    for (const assembly of assemblies)
      for (const { code } of assembly.sources)
        for (const [namespace, names] of code.declared) {
          const declarers = this.declarers.get(namespace) ?? new Map<Assembly, Set<string>>();
          const all = declarers.get(assembly) ?? new Set<string>();
          for (const name of names) {
            all.add(name);
            (code.extensions.has(name) ? this.extensions : this.types).add(name);
          }
          this.declarers.set(namespace, declarers.set(assembly, all));
        }
  }

  hasNamespace(namespace: string): boolean {
    return this.declarers.has(namespace);
  }

  hasType(name: string): boolean {
    return this.types.has(name);
  }

  declares(assembly: Assembly, namespace: string, name: string): boolean {
    return !!this.declarers.get(namespace)?.get(assembly)?.has(name);
  }

  in(namespace: string): Declarer[] {
    return [...(this.declarers.get(namespace) ?? [])];
  }

  /** A project that is not referenced can be reached as a built file or a package. It is meant if the namespace is plainly its own. */
  strangersIn(namespace: string, mentions: (name: string) => boolean): Declarer[] {
    if (FRAMEWORK.test(namespace)) return [];
    return this.in(namespace).filter(
      ([{ name }, names]) =>
        `.${namespace}.`.includes(`.${name}.`) && (name.includes('.') || [...names].some(mentions)),
    );
  }

  /** Where a file first uses one of those types or extensions, if that is in scope. */
  lineUsing({ roles }: CSharpFile, name: string): number | undefined {
    return (
      (this.types.has(name) ? roles.lineOfType(name) : undefined) ??
      (this.extensions.has(name) ? roles.lineOfMember(name) : undefined)
    );
  }
}
