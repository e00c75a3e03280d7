import { addTo } from '@archloom/core/basics';
import type { Unit } from '../engine/graph';
import type { CSharpFile, DeclaredKind } from './csharp';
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
  /** The files that declare each name, in whatever namespace. */
  private readonly files = new Map<string, CSharpFile[]>();

  constructor(assemblies: Iterable<Assembly>) {
    for (const assembly of assemblies)
      for (const { code } of assembly.sources)
        for (const [namespace, names] of code.declared) {
          const declarers = this.declarers.get(namespace) ?? new Map<Assembly, Set<string>>();
          const all = declarers.get(assembly) ?? new Set<string>();
          for (const name of names) {
            all.add(name);
            addTo(this.files, name, code);
          }
          this.declarers.set(namespace, declarers.set(assembly, all));
        }
  }

  hasNamespace(namespace: string): boolean {
    return this.declarers.has(namespace);
  }

  isOfKind(name: string, kind: DeclaredKind): boolean {
    return !!this.files.get(name)?.some(({ kinds }) => kinds[kind].has(name));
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
  lineOf({ roles }: CSharpFile, name: string): number | undefined {
    const has = (member: string): boolean => !!this.files.get(name)?.some(({ identifiers }) => identifiers.has(member));
    const [asType, asMember] = [roles.lineOfType(name, has), roles.lineOfMember(name)];
    const isExtension = (): boolean => this.isOfKind(name, 'extension');
    if (asType && (!isExtension() || this.isOfKind(name, 'type') || this.isOfKind(name, 'generic'))) return asType;
    return asMember && isExtension() ? asMember : undefined;
  }
}
