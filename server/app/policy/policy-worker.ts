import { unpackModel, type PackedRecords } from '../workspace/threads/packed-records';
import { workerEntry } from '../workspace/threads/worker-pool';
import { analyse, type AnalysisRequest, type Summary } from './analysis';
import type { Unit } from './engine/graph';

export interface PolicyJob {
  readonly request: AnalysisRequest;
  /** Open models by file, each as several JSON lists of records. */
  readonly models: ReadonlyMap<string, PackedRecords>;
  /** The members, within this module and layer, in place of the findings. */
  readonly members?: { readonly module?: string; readonly layer?: string };
}

export type ListName = 'diagnostics' | 'issues' | 'resolved' | 'projects';

/** Each row is JSON text: as objects, a long list would hold up the main thread while it is handed over. */
export interface PackedAnalysis {
  readonly summary: Summary;
  readonly lists: Readonly<Record<ListName, readonly string[]>>;
  /** The modules and layers that have any of the members. */
  readonly owners: { readonly modules: readonly string[]; readonly layers: readonly string[] };
}

const pack = (rows: readonly object[]): string[] => rows.map((row) => JSON.stringify(row));

function memberRow({ kind, id, label, module: own, layer: tier, contracts }: Unit): object {
  const [module, layer, contract] = [own ?? null, tier ?? null, contracts[0] ?? null];
  return kind === 'element' ? { id, label, module, layer, contract } : { path: id, module, layer, contract };
}

async function run({ request, models, members }: PolicyJob): Promise<PackedAnalysis> {
  const stores = [...models].map(([file, packed]) => [file, unpackModel(packed)] as const);
  const { summary, diagnostics, issues, resolved, units } = await analyse(request, new Map(stores));
  const wanted = members
    ? units.filter(({ module, layer }) => (members.module ?? module) === module && (members.layer ?? layer) === layer)
    : [];
  const ownersBy = (role: 'module' | 'layer'): string[] => [...new Set(wanted.flatMap((unit) => unit[role] ?? []))];
  return {
    summary,
    lists: {
      diagnostics: pack(members ? [] : diagnostics),
      issues: pack(issues),
      resolved: pack(resolved),
      projects: pack(wanted.map(memberRow)),
    },
    owners: { modules: ownersBy('module'), layers: ownersBy('layer') },
  };
}

export default workerEntry(run);
