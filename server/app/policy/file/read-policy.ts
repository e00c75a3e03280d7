import { limitExceeded, LIMITS } from '@archloom/core/model';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { badFile, inFile } from '../../formats/content';
import { explainingFailure } from '../../formats/file-failure';
import { unicodeText } from '../../formats/unicode-text';
import { isInside } from '../../workspace/paths';
import { constraintsOf } from '../constraints';
import { PACK_FILE } from './find-policy';
import { policyFaults } from './policy-faults';
import { fragmentSchema, policySchema, type Fragment, type Policy } from './policy-schema';
import { checked, parseYaml } from './policy-yaml';
import { withPacks } from './rule-packs';

function noLocalPacks(): never {
  throw badFile('Only a policy in a file can have local packs.', 'Save it to one.');
}

/** Whoever writes a ban means it to hold, so it selects its rule. Only `exclude` says otherwise. */
function withBansHeld(policy: Policy, excluded: readonly string[]): Policy {
  const rules = { ...policy.rules };
  for (const ruleId of ['AG005', 'AG006'] as const)
    if (constraintsOf(ruleId, policy).length > 0 && !excluded.includes(`rule:${ruleId}`)) rules[ruleId] ??= 'error';
  return { ...policy, rules };
}

/** Throws a refusal that gives each fault with its line. `packText` gives the manifest in a local pack's folder. */
export function parsePolicy(yaml: string, packText: (folder: string) => string = noLocalPacks): Policy {
  const source = parseYaml(yaml);
  const readPack = (folder: string): Fragment =>
    inFile(`${folder}/${PACK_FILE}`, () => {
      const pack = parseYaml(packText(folder));
      return checked(fragmentSchema, pack.data, pack);
    });
  const { data, faults, excluded } = Object.hasOwn(source.data ?? {}, 'extends')
    ? withPacks(checked(fragmentSchema, source.data, source), readPack)
    : { data: source.data, faults: [], excluded: [] };
  if (faults.length > 0) throw source.refuse(faults);
  const policy = withBansHeld(checked(policySchema, data, source), excluded);
  const others = [...policyFaults(policy)];
  if (others.length > 0) throw source.refuse(others);
  return policy;
}

function textOf(file: string): string {
  const stats = statSync(file);
  if (!stats.isFile()) throw badFile('It is not a file.', 'Name a YAML file.');
  if (stats.size > LIMITS.policyBytes) throw limitExceeded('It', LIMITS.policyBytes, 'bytes', 'Name a policy file.');
  return unicodeText(readFileSync(file));
}

/** `onPack` is told each local pack's file before it is read. */
export function readPolicy(file: string, onPack?: (file: string) => void): Promise<Policy> {
  const packText = (folder: string): string => {
    const [home, pack] = [path.dirname(file), path.resolve(file, '..', folder, PACK_FILE)];
    onPack?.(pack);
    if (isInside(home, pack) && existsSync(pack) && isInside(realpathSync.native(home), realpathSync.native(pack)))
      return textOf(pack);
    throw badFile("There is no such file inside the policy's folder.", 'Correct the path of the pack.');
  };
  return explainingFailure(`Cannot read the policy ${path.basename(file)}`, () =>
    Promise.resolve(parsePolicy(textOf(file), packText)),
  );
}
