import { Refusal } from '@archloom/core/model';
import type { PolicyFinding } from '@archloom/core/protocol';
import path from 'node:path';
import { changeStamp } from '../formats/file-system';
import { locateModel } from '../formats/locate-model';
import { continuedIn } from '../workspace/disk/saved-as';
import type { Judge } from '../workspace/document';
import type { OpenModel } from '../workspace/open-model';
import { confine } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';
import { policiesAbove, policyPlaces } from './file/find-policy';
import type { Policy } from './file/policy-schema';
import type { LivePolicy } from './model/live-policy';

/** What governs an open model: a policy, one that cannot be read, or neither. */
export interface Watch {
  readonly live?: LivePolicy;
  readonly fault?: PolicyFinding;
  readonly judge?: Judge;
  readonly stop?: () => void;
}

type Stamp = readonly [file: string, stamp: string];

interface Watching {
  readonly file: string;
  /** Of each place where a policy for `file` may lie, and of each pack that was read. */
  readonly stamps: Stamp[];
  readonly watch: Promise<Watch>;
}

/** By the folder up to which policies count. */
const watches = new WeakMap<OpenModel, Map<string, Watching>>();

const PASSES_ALL: Judge = () => ({});

/** The nearest policy that speaks of models, and names no other model. */
async function governingPolicy(
  root: string,
  model: string,
  onPack: (file: string) => void,
): Promise<{ file: string; policy: Policy } | undefined> {
  for (const file of policiesAbove(model, root)) {
    const [{ readPolicy }, { speaksOfModels }] = await Promise.all([
      import('./file/read-policy'),
      import('./file/policy-schema'),
    ]);
    const policy = await readPolicy(confine(root, file), onPack);
    const named = policy.model.path && confine(root, locateModel(path.resolve(path.dirname(file), policy.model.path)));
    const isForModel = !named || named === model || (await continuedIn(named)) === model;
    if (speaksOfModels(policy) && isForModel) return { file, policy };
  }
  return undefined;
}

async function start(root: string, { file, document }: OpenModel, onPack: (file: string) => void): Promise<Watch> {
  try {
    const governing = await governingPolicy(root, file, onPack);
    if (!governing) return {};
    const live = new (await import('./model/live-policy')).LivePolicy(governing.policy, document.model);
    await live.prepare(() => document.revision);
    const stop = document.subscribe((event) => event.type === 'changed' && live.follow(event.patch));
    return { live, judge: live.judge.bind(live), stop };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const remediation = 'Nothing is checked until a person corrects the policy.';
    const fault = { ruleId: 'invalid-policy', severity: 'error', message: error.message, remediation } as const;
    return { fault, judge: () => ({ policyFindings: [fault], policyFindingCount: 1 }) };
  }
}

/** What governs the model, of the policies in and under `root` as they are on disk now. It costs a few looks at the disk. */
export function watchPolicyFrom(root: string, open: OpenModel, onJudge?: (judge: Judge) => void): Promise<Watch> {
  const byRoot = watches.get(open) ?? new Map<string, Watching>();
  const earlier = byRoot.get(root);
  if (earlier?.file === open.file && earlier.stamps.every(([file, stamp]) => changeStamp(file) === stamp))
    return earlier.watch;
  const stamps = policyPlaces(open.file, root).map((file): Stamp => [file, changeStamp(file)]);
  const watch = (async () => {
    (await earlier?.watch.catch(() => undefined))?.stop?.();
    onJudge?.(PASSES_ALL);
    const started = await start(root, open, (pack) => void stamps.push([pack, changeStamp(pack)]));
    onJudge?.(started.judge ?? PASSES_ALL);
    return started;
  })();
  watches.set(open, byRoot.set(root, { file: open.file, stamps, watch }));
  return watch;
}

/** Holds the model to the workspace's policy. Call it before an edit or an approval. */
export const watchPolicy = ({ root }: Workspace, open: OpenModel): Promise<Watch> =>
  watchPolicyFrom(root, open, (judge) => (open.document.judge = judge));
