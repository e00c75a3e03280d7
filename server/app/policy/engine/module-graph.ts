import { addTo } from '@archloom/core/basics';
import type { Violation } from './diagnostics';
import type { Dependency, Evidence } from './graph';

/** Names the step from one module to another. Ids hold no spaces. */
export type ModuleEdge = `${string} ${string}`;

export function moduleEdgeOf({ from, to }: Dependency): ModuleEdge | undefined {
  const crosses = from.module !== undefined && to.module !== undefined && from.module !== to.module;
  return crosses ? `${from.module} ${to.module}` : undefined;
}

export function endsOf(edge: ModuleEdge): [from: string, to: string] {
  const at = edge.indexOf(' ');
  return [edge.slice(0, at), edge.slice(at + 1)];
}

export function byModuleEdge(dependencies: Iterable<Dependency>): Map<ModuleEdge, Dependency[]> {
  const edges = new Map<ModuleEdge, Dependency[]>();
  for (const dependency of dependencies) {
    const edge = moduleEdgeOf(dependency);
    if (edge) addTo(edges, edge, dependency);
  }
  return edges;
}

type Neighbours = Map<string, string[]>;

function link(neighbours: Neighbours, from: string, to: string): void {
  addTo(neighbours, from, to);
}

/** Each module within reach, nearest first, with the one that it was reached from. `start` is among them only by a cycle. */
function reach(neighbours: Neighbours, start: string, allows: (module: string) => boolean): Map<string, string> {
  const reached = new Map<string, string>();
  const queue = [start];
  for (const module of queue)
    for (const next of neighbours.get(module) ?? [])
      if (!reached.has(next) && allows(next)) queue.push((reached.set(next, module), next));
  return reached;
}

/** Modules in the order in which a depth-first search is done with them. */
function finishingOrder(forward: Neighbours): string[] {
  const [order, seen]: [string[], Set<string>] = [[], new Set()];
  const stack: [module: string | undefined, rest: Iterator<string, undefined>][] = [[undefined, forward.keys()]];
  for (let top; (top = stack.at(-1));) {
    const next = top[1].next().value;
    if (next === undefined) {
      stack.pop();
      if (top[0] !== undefined) order.push(top[0]);
    } else if (!seen.has(next)) {
      seen.add(next);
      stack.push([next, (forward.get(next) ?? []).values()]);
    }
  }
  return order;
}

export interface Cycle {
  /** All modules that can reach each other, sorted. */
  readonly modules: readonly string[];
  /** A shortest way from the first of them back to itself. */
  readonly path: readonly string[];
  /** Every step from one of them to another. */
  readonly edges: readonly ModuleEdge[];
}

/** The strongly connected components, by Kosaraju's algorithm. The order of the edges has no effect. */
export function cyclesOf(edges: Iterable<ModuleEdge>): Cycle[] {
  const [forward, backward]: [Neighbours, Neighbours] = [new Map<string, string[]>(), new Map<string, string[]>()];
  for (const [from, to] of [...edges].sort().map(endsOf)) {
    link(forward, from, to);
    link(backward, to, from);
  }
  const cycles: Cycle[] = [];
  const placed = new Set<string>();
  for (const module of finishingOrder(forward).reverse()) {
    if (placed.has(module)) continue;
    const component = reach(backward, module, (other) => !placed.has(other));
    for (const member of [module, ...component.keys()]) placed.add(member);
    if (component.size === 0) continue;
    const modules = [...component.keys()].sort();
    const cameFrom = reach(forward, modules[0]!, (other) => component.has(other));
    const path = [modules[0]!];
    do path.push(cameFrom.get(path.at(-1)!)!);
    while (path.at(-1) !== modules[0]);
    const within = modules.flatMap((from) =>
      forward.get(from)!.flatMap((to): ModuleEdge[] => (component.has(to) ? [`${from} ${to}`] : [])),
    );
    cycles.push({ modules, path: path.reverse(), edges: within });
  }
  return cycles;
}

/** `evidenceFor` gives what makes one step. */
export function cycleViolation(
  { modules, path, edges }: Cycle,
  evidenceFor: (edge: ModuleEdge) => Evidence[],
): Violation {
  const others = modules.filter((module) => !path.includes(module));
  const also = others.length > 0 ? ` Also caught in it: ${others.join(', ')}.` : '';
  const evidenceOf = (edge: ModuleEdge): Evidence[] =>
    evidenceFor(edge).map((item) => ({ ...item, description: `${endsOf(edge).join(' → ')}: ${item.description}` }));
  return {
    ruleId: 'AG003',
    subject: modules,
    evidence: () => path.slice(1).flatMap((to, at) => evidenceOf(`${path[at]!} ${to}`)),
    parts: () => edges.map((edge) => ({ id: endsOf(edge), evidence: evidenceOf(edge)[0]! })),
    details: () => ({
      message: `Modules depend on each other in a cycle: ${path.join(' → ')}.${also}`,
      target: { module: path[0] },
      dependencyPath: path.map((identity) => ({ kind: 'module', identity })),
      policyConstraints: [{ scope: 'rule:AG003', setting: 'acyclicModules', values: [] }],
    }),
  };
}
