import { plural, Refusal, sameValue } from '@archloom/core/model';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { SEVERITIES, type Severity } from '../analysis/validation';
import { slashed } from '../slashed';
import { confine, isInside } from '../workspace/paths';
import { readBaseline } from './baseline';
import type { BuildContext } from './dotnet/project';
import { compared, matcherFor, reported, type Earlier, type Reported } from './engine/comparison';
import { idOf, keyOf } from './engine/diagnostics';
import type { Issue, Location, Unit } from './engine/graph';
import { PACK_FILE } from './file/find-policy';
import { readPolicy } from './file/read-policy';
import { copyBase } from './git-base';
import { kindOf } from './inputs';
import { scan, type ScanTarget } from './scan';

/** All paths are absolute. */
export interface AnalysisRequest extends BuildContext {
  readonly input: string;
  readonly policyFile: string;
  /** Nothing outside this folder is read. */
  readonly boundary?: string;
  readonly baselineFile?: string;
  /** `scratch` is an empty folder, which the caller removes. */
  readonly base?: { readonly reference: string; readonly scratch: string };
}

export interface Summary {
  readonly schemaVersion: 1;
  /** Whether everything could be established. It says nothing of whether the rules are kept. */
  readonly status: 'completed' | 'incomplete';
  readonly gateOutcome: 'passed' | 'failed' | 'not-evaluated';
  readonly failOn: Severity;
  readonly counts: Readonly<Record<Severity | 'total', number>>;
  readonly coverage: { readonly members: number; readonly dependencies: number };
  readonly comparison: Comparison | null;
  readonly notices: readonly string[];
}

export interface Comparison {
  readonly baseCommit?: string;
  /** The base was held to a policy that differs from the present one. */
  readonly policyChanged?: boolean;
  readonly newCount: number;
  readonly existingCount: number;
  readonly resolvedCount: number;
}

export interface Analysis {
  readonly summary: Summary;
  /** New ones first, and then the gravest. */
  readonly diagnostics: readonly Reported[];
  readonly issues: readonly Issue[];
  readonly resolved: readonly (Earlier & { readonly id: string })[];
  readonly units: readonly Unit[];
}

interface Past extends Pick<Comparison, 'baseCommit' | 'policyChanged'> {
  readonly findings: readonly Earlier[];
  readonly notices: readonly string[];
}

/** The findings of the base commit under its own policy, with renamed files under their new names. */
async function pastAt(
  base: NonNullable<AnalysisRequest['base']>,
  policyFile: string,
  target: ScanTarget,
  present: readonly Unit[],
): Promise<Past> {
  const { input, place, policy } = target;
  const isAllNeeded = kindOf(input) !== 'model' || !!(policy.rules.AD001 ?? policy.rules.AD002);
  const needs = (file: string): boolean =>
    isAllNeeded ||
    file === policyFile ||
    path.basename(file) === PACK_FILE ||
    isInside(input, file) ||
    /\.csv$/i.test(file);
  const tree = await copyBase(base.reference, { ...place, scratch: base.scratch }, needs);
  const [oldInput, oldPolicyFile] = [input, policyFile].map((file) => {
    const [old = file] = [...tree.renames].find(([, now]) => now === file) ?? [];
    return isInside(tree.original, old) ? confine(tree.copy, path.relative(tree.original, old)) : undefined;
  });
  if (oldInput === undefined)
    throw new Refusal('NOT_FOUND', "The input is not in the policy's repository.", 'Move one of them.');
  if (!existsSync(oldInput))
    return {
      baseCommit: tree.commit,
      findings: [],
      notices: ['The base does not have this input, so every finding is new.'],
    };

  const hadPolicy = oldPolicyFile !== undefined && existsSync(oldPolicyFile);
  const oldPolicy = hadPolicy ? await readPolicy(oldPolicyFile) : policy;
  const folder = path.join(tree.copy, path.relative(tree.original, place.folder));
  const { diagnostics, issues, units } = await scan({
    ...target,
    input: oldInput,
    policy: oldPolicy,
    place: { folder, boundary: tree.copy, installed: tree },
    models: undefined,
  });
  const named = (file: string): string => slashed(path.relative(place.folder, file));
  const renames = new Map([...tree.renames].map(([old, now]) => [named(old), named(now)]));
  const [before, after] = [units, present].map(
    (some) => new Map(renames.size > 0 ? some.map((unit) => [unit.id, unit]) : []),
  );
  /** A file that moves to another owner makes a dependency that the base lacks. An owner may be renamed with its files. */
  const followed = (old: string, role: 'module' | 'layer'): string => {
    const [now = old, owner] = [renames.get(old), before!.get(old)?.[role]];
    const isLeft = after!.get(now)?.[role] !== owner && policy[`${role}s`].some(({ id }) => id === owner);
    return isLeft ? old : now;
  };
  return {
    baseCommit: tree.commit,
    policyChanged: !sameValue(oldPolicy, policy),
    findings: diagnostics.map(({ ruleId, subject, message, parts }) => {
      const role = ruleId === 'AG002' || ruleId === 'AG006' ? 'layer' : 'module';
      const renamed = (names: readonly string[]): string[] => names.map((name) => followed(name, role));
      return { ruleId, subject: renamed(subject), message, parts: parts?.map(({ id }) => renamed(id)) };
    }),
    notices: [
      ...(hadPolicy ? [] : ['The base has no policy, so it was held to the present one.']),
      ...(sameValue(oldPolicy, policy) ? [] : ['The policy has changed since the base. Review that change too.']),
      // What could not be read there can only make more findings count as new, so it cannot let one pass.
      ...issues
        .slice(0, 1)
        .map(
          ({ message }) =>
            `The base has ${plural(issues.length, 'gap')}, so an old finding may count as new: ${message}`,
        ),
    ],
  };
}

/** Gives places in a model their file. */
function inFile(modelPath: string): <T extends { readonly location?: Location }>(item: T) => T {
  return (item) =>
    item.location?.elementId === undefined ? item : { ...item, location: { path: modelPath, ...item.location } };
}

/** A full check. Only a policy, baseline or input that cannot be read at all is refused. */
export async function analyse(request: AnalysisRequest, models?: ScanTarget['models']): Promise<Analysis> {
  const { input, policyFile, boundary, baselineFile, base, configuration, targetFramework } = request;
  const policy = await readPolicy(policyFile);
  const place = { folder: path.dirname(policyFile), boundary };
  const target = { input, policy, place, models, configuration, targetFramework };
  let past: Past | undefined = baselineFile ? { findings: await readBaseline(baselineFile), notices: [] } : undefined;
  const present = await scan(target);
  const locate = inFile(slashed(path.relative(place.folder, present.modelFile ?? input)) || '.');
  const issues = present.issues.map(locate);
  try {
    if (base) past = await pastAt(base, policyFile, target, present.units);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    issues.unshift({
      code: 'base-unavailable',
      message: `Cannot compare with the base. ${error.message} ${error.correction}`,
    });
  }

  const earlierOf = matcherFor(past?.findings ?? []);
  const all = present.diagnostics.map((diagnostic): Reported => {
    const row = past ? compared(diagnostic, earlierOf(diagnostic)) : reported(diagnostic);
    return { ...locate(row), evidence: row.evidence.map(locate) };
  });
  const gated = all.filter(({ baselineState }) => baselineState !== 'existing');
  const existing = all.filter(({ baselineState }) => baselineState === 'existing');
  const unlisted = existing.filter((finding) => finding.parts && !earlierOf(finding)?.parts).length;
  const isComplete = issues.length === 0;
  const standing = new Set(past ? all.map(keyOf) : []);
  const resolved = (isComplete ? (past?.findings ?? []) : []).filter((finding) => !standing.has(keyOf(finding)));

  const { failOn } = policy.gate;
  const fails = gated.some(({ severity }) => SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(failOn));
  const count = (wanted: Severity): number => all.filter(({ severity }) => severity === wanted).length;
  const counted = { newCount: gated.length, existingCount: existing.length, resolvedCount: resolved.length };
  return {
    summary: {
      schemaVersion: 1,
      status: isComplete ? 'completed' : 'incomplete',
      gateOutcome: !isComplete ? 'not-evaluated' : fails ? 'failed' : 'passed',
      failOn,
      counts: { total: all.length, error: count('error'), warning: count('warning'), info: count('info') },
      coverage: { members: present.units.length, dependencies: present.dependencyCount },
      comparison: past ? { baseCommit: past.baseCommit, policyChanged: past.policyChanged, ...counted } : null,
      notices: [
        ...present.notices,
        ...(past?.notices ?? []),
        ...(unlisted > 0
          ? [
              `The baseline does not list the uses or steps of ${plural(unlisted, 'finding')}, and so accepts any. Write it again with --update-baseline.`,
            ]
          : []),
      ],
    },
    diagnostics: [...gated, ...existing],
    issues,
    resolved: resolved.map(({ parts, ...finding }) => ({ id: idOf(finding), ...finding })),
    units: present.units,
  };
}
