import { Refusal } from '@archloom/core/model';
import { injectable } from 'inversify';
import path from 'node:path';
import { z } from 'zod';
import { explainingFailure } from '../../../formats/file-failure';
import { policiesAbove, policiesIn, POLICY_NAMES } from '../../../policy/file/find-policy';
import type { Policy } from '../../../policy/file/policy-schema';
import { kindOf, locateInput } from '../../../policy/inputs';
import type { PackedAnalysis, PolicyJob } from '../../../policy/policy-worker';
import { RULES, type RuleId } from '../../../policy/rules';
import { withBase } from '../../../policy/scratch-folder';
import type { ModelFolder } from '../../../workspace/model-folder';
import type { Agent } from '../../agent';
import { ModelTool } from '../../tool';
import type { ToolCall } from '../../tool-call';

const text = (length: number): z.ZodString => z.string().trim().min(1).max(length);

export const policyPath = text(4096).optional().describe("Default: the workspace's policy");
export const INPUT = {
  inputPath: text(4096)
    .optional()
    .describe(
      'A model, tsconfig.json, package.json, .sln, .slnx, .slnf or .csproj. Default: what the policy names, or the only model',
    ),
  policyPath,
  configuration: text(128).optional().describe('For .NET; default Debug'),
  targetFramework: text(128).optional(),
};
export const baseReference = text(256).describe('A git branch, tag or commit');
export const baselinePath = text(4096).optional().describe('A file of accepted findings');

export interface InputArguments {
  readonly inputPath?: string;
  readonly policyPath?: string;
  readonly configuration?: string;
  readonly targetFramework?: string;
  readonly baseReference?: string;
  readonly baselinePath?: string;
  readonly cursor?: string;
}

export interface LoadedPolicy {
  readonly file: string;
  readonly policy: Policy;
}

export interface Analysed extends PackedAnalysis, LoadedPolicy {
  /** What was looked at, as every reply repeats it. */
  readonly context: Readonly<Record<string, unknown>>;
}

/** The policy files of a workspace: those around its open models, and those near its top. */
export function policiesOf(workspace: ModelFolder): string[] {
  const near = workspace.models.flatMap(({ file }) => policiesAbove(file, workspace.root).slice(0, 1));
  return [...new Set([...near, ...policiesIn(workspace.root)])];
}

export function ruleRow(id: RuleId, { rules }: Policy): Record<string, unknown> {
  const { title, scope } = RULES[id];
  return {
    id,
    description: title,
    selected: !!rules[id],
    effectiveSeverity: rules[id] ?? null,
    scope,
    available: true,
  };
}

/** Each agent's latest analysis, kept so that its later pages come at once and agree with the first. */
const latest = new WeakMap<Agent, { key: string; analysed: Analysed }>();

@injectable()
export abstract class PolicyTool<S extends z.ZodObject> extends ModelTool<S> {
  override readonly toolset = 'policy';

  protected async load({ workspace }: ToolCall, args: InputArguments): Promise<LoadedPolicy> {
    const nearest = args.inputPath && policiesAbove(workspace.resolve(args.inputPath), workspace.root)[0];
    const named = args.policyPath ?? nearest;
    const [first, ...others] = named === undefined ? policiesOf(workspace) : [named];
    if (first === undefined)
      throw new Refusal('NOT_FOUND', `The workspace has no ${POLICY_NAMES[0]}.`, 'Name a policy with policyPath.');
    if (others.length > 0)
      throw new Refusal('AMBIGUOUS', 'There is more than one policy.', 'Name one with policyPath.', {
        alternatives: [first, ...others].slice(0, 50).map((file) => workspace.relative(file)),
      });
    const file = workspace.resolve(first);
    // A fault in a policy is quoted, which must not become a way to read other files.
    if (!/\.ya?ml$/i.test(file))
      throw new Refusal('INVALID_ARGUMENT', 'The name of a policy ends in .yaml or .yml.', 'Give another policyPath.');
    return { file, policy: await (await import('../../../policy/file/read-policy')).readPolicy(file) };
  }

  /** A fresh analysis, on a worker thread, unless a cursor asks for more of the last one. */
  protected async analyse(call: ToolCall, args: InputArguments, members?: PolicyJob['members']): Promise<Analysed> {
    const { inputPath, configuration, targetFramework, baseReference: reference, baselinePath: baseline } = args;
    const key = JSON.stringify([
      inputPath,
      args.policyPath,
      configuration,
      targetFramework,
      reference,
      baseline,
      members,
    ]);
    const earlier = latest.get(call.agent);
    if (args.cursor && earlier?.key === key) return earlier.analysed;

    const { workspace } = call;
    const loaded = await this.load(call, args);
    const { code, model, rules } = loaded.policy;
    const besidePolicy = (named: string | undefined): string | undefined =>
      named && path.resolve(path.dirname(loaded.file), named);
    const locate = (named: string): Promise<string> =>
      explainingFailure(`Cannot open ${path.basename(named)}`, () =>
        Promise.resolve(workspace.resolve(locateInput(workspace.resolve(named)))),
      );
    const input = await locate(
      inputPath ?? besidePolicy(code.path ?? model.path) ?? (await this.onlyInput(call, loaded)),
    );
    const drifting = (rules.AD001 ?? rules.AD002) && besidePolicy(model.path);
    const modelFile = kindOf(input) === 'model' ? input : drifting && (await locate(drifting).catch(() => undefined));
    const home = modelFile && (await workspace.fileFor(modelFile));
    const open = workspace.models.find(({ file }) => file === home);

    const { policyPool, packModel } = await import('../../../policy/policy-pool');
    const includesPending = open && (open.editing.pending.size > 0 || !!call.agent.batchOn(open));
    const models = new Map(modelFile && open ? [[modelFile, await packModel(call.read(open))]] : []);
    const request = {
      input,
      policyFile: loaded.file,
      boundary: workspace.root,
      baselineFile: baseline && workspace.resolve(baseline),
      configuration,
      targetFramework,
    };
    const packed = await withBase(reference, (base) =>
      policyPool.run({ request: { ...request, base }, models, members }, { signal: call.signal }),
    );
    const context = {
      inputPath: workspace.relative(input),
      policyPath: workspace.relative(loaded.file),
      ...(kindOf(input) === 'dotnet' && {
        configuration: configuration ?? 'Debug',
        targetFramework: targetFramework ?? null,
      }),
      ...(includesPending && { includesPending }),
    };
    const passedOver = inputPath === undefined && code.path && besidePolicy(model.path);
    const notices = [
      ...(passedOver
        ? [`This checks the code. For the model, give inputPath: ${workspace.relative(passedOver)}.`]
        : []),
      ...packed.summary.notices,
    ];
    latest.set(call.agent, {
      key,
      analysed: { ...packed, summary: { ...packed.summary, notices }, ...loaded, context },
    });
    return latest.get(call.agent)!.analysed;
  }

  private async onlyInput(call: ToolCall, { file, policy }: LoadedPolicy): Promise<string> {
    const { speaksOfModels } = await import('../../../policy/file/policy-schema');
    return speaksOfModels(policy) ? (await call.open(undefined)).file : path.dirname(file);
  }
}
