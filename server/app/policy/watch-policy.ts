import { Refusal } from '@archloom/core/model';
import type { PolicyFinding } from '@archloom/core/protocol';
import path from 'node:path';
import { changeStamp } from '../formats/file-system';
import { locateModel } from '../formats/locate-model';
import type { OpenModel } from '../workspace/open-model';
import type { Workspace } from '../workspace/workspace';
import { policiesAbove, policyPlaces } from './file/find-policy';
import type { Policy } from './file/policy-schema';
import type { LivePolicy } from './model/live-policy';

/** What governs an open model: a policy, one that cannot be read, or neither. */
export interface Watch {
  readonly live?: LivePolicy;
  readonly fault?: PolicyFinding;
  readonly stop?: () => void;
}

type Stamp = readonly [file: string, stamp: string];

/** `stamps` are those of each place where a policy for `file` may lie, and of each pack that was read. */
const watches = new WeakMap<OpenModel, { file: string; stamps: Stamp[]; watch: Promise<Watch> }>();

/** The nearest policy that speaks of models, and names no other model. */
async function governingPolicy(
  workspace: Workspace,
  model: string,
  onPack: (file: string) => void,
): Promise<{ file: string; policy: Policy } | undefined> {
  for (const file of policiesAbove(model, workspace.root)) {
    const [{ readPolicy }, { speaksOfModels }] = await Promise.all([
      import('./file/read-policy'),
      import('./file/policy-schema'),
    ]);
    const policy = await readPolicy(workspace.resolve(file), onPack);
    const named =
      policy.model.path && workspace.resolve(locateModel(path.resolve(path.dirname(file), policy.model.path)));
    if (speaksOfModels(policy) && (named ?? model) === model) return { file, policy };
  }
  return undefined;
}

async function start(
  workspace: Workspace,
  { file, document }: OpenModel,
  onPack: (file: string) => void,
): Promise<Watch> {
  document.judge = () => ({});
  try {
    const governing = await governingPolicy(workspace, file, onPack);
    if (!governing) return {};
    const live = new (await import('./model/live-policy')).LivePolicy(governing.policy, document.model);
    await live.prepare(() => document.revision);
    document.judge = live.judge.bind(live);
    return { live, stop: document.subscribe((event) => event.type === 'changed' && live.follow(event.patch)) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const remediation = 'Nothing is checked until a person corrects the policy.';
    const fault = { ruleId: 'invalid-policy', severity: 'error', message: error.message, remediation } as const;
    document.judge = () => ({ policyFindings: [fault], policyFindingCount: 1 });
    return { fault };
  }
}

/** Holds the model to its policy as that is on disk now. Call it before an edit; it costs a few looks at the disk. */
export function watchPolicy(workspace: Workspace, open: OpenModel): Promise<Watch> {
  const earlier = watches.get(open);
  if (earlier?.file === open.file && earlier.stamps.every(([file, stamp]) => changeStamp(file) === stamp))
    return earlier.watch;
  const stamps = policyPlaces(open.file, workspace.root).map((file): Stamp => [file, changeStamp(file)]);
  const watch = (async () => {
    (await earlier?.watch.catch(() => undefined))?.stop?.();
    return start(workspace, open, (pack) => void stamps.push([pack, changeStamp(pack)]));
  })();
  watches.set(open, { file: open.file, stamps, watch });
  return watch;
}
