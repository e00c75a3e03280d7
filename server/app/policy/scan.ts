import { ModelStore, plural, Refusal, type Model } from '@archloom/core/model';
import { createRequire } from 'node:module';
import path from 'node:path';
import { readModelFile } from '../formats/model-file';
import { distPath } from '../installation';
import { constraintsOf } from './constraints';
import type { BuildContext } from './dotnet/project';
import { findingsOf, toDiagnostic, type Diagnostic, type Violation } from './engine/diagnostics';
import type { Graph, Issue, Unit } from './engine/graph';
import { judgeDrift, judgeGraph } from './engine/judge-graph';
import { byModuleEdge, type ModuleEdge } from './engine/module-graph';
import { writtenGaps } from './file/dead-entries';
import { speaksOfCode, speaksOfModels, type Policy } from './file/policy-schema';
import { ignoredIn, trackedThoughIgnored } from './git-base';
import { kindOf, namedInput, namedModel } from './inputs';
import { readModelGraph, type ModelGraph } from './model/model-source';
import { idlePathBans } from './path-bans';
import type * as Scripts from './scripts/script-source';
import type { SourcePlace } from './source-files';

export interface ScanTarget extends BuildContext {
  readonly input: string;
  readonly policy: Policy;
  readonly place: SourcePlace;
  /** Models that are open, by file. They are taken as they are now, and not as they were saved. */
  readonly models?: ReadonlyMap<string, Model>;
}

export interface Scan {
  readonly units: readonly Unit[];
  readonly dependencyCount: number;
  /** The steps between modules, where cycles are looked for. */
  readonly steps: ReadonlySet<ModuleEdge>;
  readonly diagnostics: readonly Diagnostic[];
  readonly issues: readonly Issue[];
  readonly notices: readonly string[];
  /** The model file that findings with an `elementId` are in. */
  readonly modelFile?: string;
}

async function codeGraph(input: string, { policy, place, ...build }: ScanTarget): Promise<Graph> {
  if (kindOf(input) === 'dotnet')
    return (await import('./dotnet/dotnet-source')).readDotnetGraph(input, policy, place, build);
  const scripts = createRequire(__filename)(distPath('script-source.js')) as typeof Scripts;
  const installed = place.installed && { ...place.installed, ignored: await ignoredIn(place.installed.original) };
  const tracked = installed ? [] : await trackedThoughIgnored(place.folder);
  return scripts.readScriptGraph(input, policy, { ...place, installed, tracked });
}

async function modelGraph(input: string, { policy, models }: ScanTarget): Promise<ModelGraph> {
  const open = models?.get(input);
  if (open) return readModelGraph(open, policy);
  // What the reader repaired or passed over is not judged as it was written.
  const { records, notices } = await readModelFile(input);
  const graph = readModelGraph(new ModelStore(records), policy);
  return { ...graph, notices: [...graph.notices, ...notices.map((notice) => `${path.basename(input)}: ${notice}`)] };
}

/** Reads an input whole, and holds it to every selected rule. */
export async function scan(target: ScanTarget): Promise<Scan> {
  const { input, policy, place } = target;
  const isModel = kindOf(input) === 'model';
  if (!(isModel ? speaksOfModels : speaksOfCode)(policy))
    throw new Refusal(
      'INVALID_ARGUMENT',
      `The policy says nothing about ${isModel ? 'models' : 'code'}.`,
      `Give its modules or layers "${isModel ? 'elements' : 'projects'}", or check another input.`,
    );
  const model = isModel ? await modelGraph(input, target) : undefined;
  const graph = model ?? (await codeGraph(input, target));
  const violations: Violation[][] = [judgeGraph(graph, policy), model?.judge() ?? []];
  const issues = [writtenGaps(policy, isModel), graph.issues];
  const { fault } = policy.model.path === undefined ? {} : await namedModel(policy.model.path, place, input);
  let modelFile = isModel ? input : undefined;

  if (policy.rules.AD001 ?? policy.rules.AD002) {
    try {
      const section = isModel ? 'code' : 'model';
      const named = policy[section].path;
      if (named === undefined) throw new Refusal('NOT_FOUND', `Drift needs ${section}.path.`, 'Add it to the policy.');
      const file = await namedInput(section, named, place);
      const other = await (isModel ? codeGraph : modelGraph)(file, target);
      violations.push(isModel ? judgeDrift(other, graph, policy) : judgeDrift(graph, other, policy));
      // What is in no module is not compared, so only that side's own check minds it.
      issues.push(other.issues.filter(({ code }) => !/^no-module$|layers?$/.test(code)));
      modelFile ??= file;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      issues.push([{ code: 'drift-unavailable', message: `${error.message} ${error.correction}` }]);
    }
  }
  return {
    units: graph.units,
    dependencyCount: graph.dependencies.length,
    steps: new Set(policy.rules.AG003 && byModuleEdge(graph.dependencies).keys()),
    diagnostics: findingsOf(violations.flat(), policy).map((finding) => toDiagnostic(finding, policy)),
    issues: issues.flat(),
    notices: [
      ...(fault ? [fault] : []),
      ...unreadSettings(policy),
      ...(model?.notices ?? [...idlePathBans(graph, policy, place), ...unjudgedImports(graph)]),
    ],
    modelFile,
  };
}

/** An excluded file may be in no module, and so may data. An import of either then passes whatever the permissions say. */
function unjudgedImports({ dependencies }: Graph): string[] {
  const unjudged = dependencies.filter(
    ({ from, to }) => from.module && !to.module && to.kind === 'file' && /\.([cm]?[jt]sx?|json)$/.test(to.id),
  );
  const count = plural(unjudged.length, 'import');
  return unjudged
    .slice(0, 1)
    .map(({ from, to }) => `Only bans hold for ${count} of files in no module, such as of ${to.id} by ${from.id}.`);
}

/** Names the permissions and bans that no selected rule reads. */
function* unreadSettings(policy: Policy): Iterable<string> {
  for (const ruleId of ['AG001', 'AG002', 'AG005', 'AG006'] as const) {
    const unread = !policy.rules[ruleId] && constraintsOf(ruleId, policy).find(({ values }) => values.length > 0);
    if (unread) yield `${ruleId} is not selected, so nothing checks ${unread.scope}.${unread.setting} and its like.`;
  }
}
