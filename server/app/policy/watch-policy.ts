import { Refusal } from '@archloom/core/model';
import type { PolicyFinding } from '@archloom/core/protocol';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { changeStamp } from '../formats/file-system';
import { locateModel } from '../formats/locate-model';
import { continuedIn } from '../workspace/disk/saved-as';
import type { Judge } from '../workspace/document';
import type { OpenModel } from '../workspace/open-model';
import { confine } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';
import type { Issue } from './engine/graph';
import { policiesAbove, policyPlaces } from './file/find-policy';
import type { Policy } from './file/policy-schema';
import { namedModel } from './inputs';
import type { LivePolicy } from './model/live-policy';

/** What governs an open model: a policy, one that cannot be read, or neither. */
export interface Watch {
  readonly live?: LivePolicy;
  readonly fault?: PolicyFinding;
  readonly judge?: Judge;
  readonly stop?: () => void;
}

/** Is told how to look at something on disk that the outcome hangs on, before that is read. */
type OnRead = (look: () => unknown) => void;

interface Watching {
  readonly file: string;
  /** Of each place where a policy for `file` may lie, of each pack that was read, and of each other model that was named. */
  readonly stamps: (readonly [look: () => unknown, seen: unknown])[];
  readonly watch: Promise<Watch>;
}

/** By the folder up to which policies count. */
const watches = new WeakMap<OpenModel, Map<string, Watching>>();

const PASSES_ALL: Judge = () => ({});

/** The nearest policy that speaks of models, and names no other model. A path that leads to no model names no other. */
async function governingPolicy(
  root: string,
  model: string,
  onRead: OnRead,
): Promise<{ policy: Policy; gaps: Issue[] } | undefined> {
  for (const file of policiesAbove(model, root)) {
    const [{ readPolicy }, { speaksOfModels }] = await Promise.all([
      import('./file/read-policy'),
      import('./file/policy-schema'),
    ]);
    const policy = await readPolicy(confine(root, file), (pack) => onRead(() => changeStamp(pack)));
    const [folder, written] = [path.dirname(file), policy.model.path];
    const named = written && confine(root, locateModel(path.resolve(folder, written)));
    if (!speaksOfModels(policy)) continue;
    if (!named || named === model) return { policy, gaps: [] };
    onRead(() => existsSync(named));
    const { file: found, fault } = await namedModel(written, { folder, boundary: root }, model);
    if (fault) return { policy, gaps: [{ code: 'unknown-model', message: fault }] };
    if (found === model || (await continuedIn(named)) === model) return { policy, gaps: [] };
  }
  return undefined;
}

async function start(root: string, { file, document }: OpenModel, onRead: OnRead): Promise<Watch> {
  try {
    const governing = await governingPolicy(root, file, onRead);
    if (!governing) return {};
    const live = new (await import('./model/live-policy')).LivePolicy(governing.policy, document.model, governing.gaps);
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
  if (earlier?.file === open.file && earlier.stamps.every(([look, seen]) => look() === seen)) return earlier.watch;
  const stamps: Watching['stamps'] = [];
  const onRead: OnRead = (look) => void stamps.push([look, look()]);
  for (const file of policyPlaces(open.file, root)) onRead(() => changeStamp(file));
  const watch = (async () => {
    (await earlier?.watch.catch(() => undefined))?.stop?.();
    onJudge?.(PASSES_ALL);
    const started = await start(root, open, onRead);
    onJudge?.(started.judge ?? PASSES_ALL);
    return started;
  })();
  watches.set(open, byRoot.set(root, { file: open.file, stamps, watch }));
  return watch;
}

/** Holds the model to the workspace's policy. Call it before an edit or an approval. */
export const watchPolicy = ({ root }: Workspace, open: OpenModel): Promise<Watch> =>
  watchPolicyFrom(root, open, (judge) => (open.document.judge = judge));
