import { isMapping } from '@archloom/core/basics';
import { LIMITS, sameValue } from '@archloom/core/model';
import { RULE_IDS } from '../rules';
import { BUILT_IN_PACKS } from './built-in-packs';
import { didYouMean, type Fault } from './policy-faults';
import type { Fragment, PackReference } from './policy-schema';

/** Joins a policy with the packs that it extends, as Architecture Guardian does: setting by setting, a list being one. */

/** Each value by its place, such as `layers/Domain/projects`. No id has a slash. */
type Settings = Map<string, unknown>;

/** Reads the `pack.yaml` in a folder. */
export type PackReader = (folder: string) => Fragment;

const ABOUT_A_PACK = ['manifest', 'id', 'version', 'description', 'requires'];

/** Each key under these is a setting of its own. */
const SECTIONS = ['code', 'model'];
/** The rules that read each list of `model`. */
const READERS = {
  properties: ['AM001', 'AM002'],
  names: ['AM003'],
  requiredRelationships: ['AM004'],
  forbiddenRelationships: ['AM005'],
};

function settingsOf({ extends: _packs, modules = [], layers = [], rules = {}, ...rest }: Fragment): Settings {
  const under = (place: string, fields: object): [string, unknown][] =>
    Object.entries(fields).map(([key, value]) => [`${place}/${key}`, value]);
  return new Map([
    ...modules.flatMap(({ contracts = [], ...module }) => [
      ...under(`modules/${module.id}`, module),
      ...contracts.flatMap((contract) => under(`contracts/${module.id}/${contract.id}`, contract)),
    ]),
    ...layers.flatMap((layer) => under(`layers/${layer.id}`, layer)),
    ...under('rules', rules),
    ...Object.entries(rest).flatMap(([key, value]) =>
      SECTIONS.includes(key) && isMapping(value) ? under(key, value) : under('top', { [key]: value }),
    ),
  ]);
}

/** The declarations of `own` keep their positions, so that a fault in one is found at its line. */
function policyOf(settings: Settings, own: Fragment): unknown {
  const fieldsOf = (place: string): Record<string, unknown> =>
    Object.fromEntries(
      [...settings].flatMap(([key, value]) =>
        key.startsWith(`${place}/`) ? [[key.slice(place.length + 1), value]] : [],
      ),
    );
  const idsIn = (place: string, written: readonly { id: string }[] = []): string[] => {
    const ids = written.map(({ id }) => id);
    const all = Object.keys(fieldsOf(place)).map((key) => key.split('/')[0]!);
    return [...ids, ...new Set(all.filter((id) => !ids.includes(id)))];
  };
  return {
    ...Object.fromEntries(SECTIONS.map((key) => [key, fieldsOf(key)])),
    ...fieldsOf('top'),
    modules: idsIn('modules', own.modules).map((id, at) => ({
      ...fieldsOf(`modules/${id}`),
      contracts: idsIn(`contracts/${id}`, own.modules?.[at]?.contracts).map((other) =>
        fieldsOf(`contracts/${id}/${other}`),
      ),
    })),
    layers: idsIn('layers', own.layers).map((id) => fieldsOf(`layers/${id}`)),
    rules: fieldsOf('rules'),
  };
}

/** Takes out a declaration, with the permissions that name it, or a rule. False if the pack has none such. */
function exclude(settings: Settings, what: string): boolean {
  const [, kind, id] = /^(layer|module|rule):(.+)/.exec(what) ?? [];
  if (kind === 'rule') return settings.delete(`rules/${id}`);
  if (!settings.has(`${kind}s/${id}/id`)) return false;
  const namesIt = (name: unknown): boolean =>
    kind === 'layer' ? name === id : name === what || String(name).startsWith(`contract:${id}/`);
  for (const [key, value] of settings) {
    if (key.startsWith(`${kind}s/${id}/`) || (kind === 'module' && key.startsWith(`contracts/${id}/`)))
      settings.delete(key);
    else if (key.startsWith(`${kind}s/`) && key.endsWith('/allowedDependencies'))
      settings.set(
        key,
        [value].flat().filter((name) => !namesIt(name)),
      );
  }
  return true;
}

class Composer {
  readonly faults: Fault[] = [];
  readonly excluded: string[] = [];
  private readonly packs = new Map<string, { source: string; settings?: Settings }>();

  constructor(private readonly readPack: PackReader) {}

  /** A fault of a pack within a pack is given at `via`, the policy's own entry that leads there. */
  compose(fragment: Fragment, via?: Fault['path']): Settings {
    const [own, joined, givenBy] = [settingsOf(fragment), new Map<string, unknown>(), new Map<string, string>()];
    for (const [at, reference] of (fragment.extends ?? []).entries()) {
      const path = via ?? ['extends', at];
      const fault = (message: string): void => void this.faults.push({ path, message });
      const found = this.pack(reference, path);
      if (typeof found === 'string') {
        fault(found);
        continue;
      }
      const settings = new Map(found);
      this.excluded.push(...(reference.exclude ?? []));
      for (const what of reference.exclude ?? [])
        if (!exclude(settings, what)) fault(`${reference.pack} has no "${what}" to exclude.`);
      for (const [key, value] of settings) {
        if (joined.has(key) && !own.has(key) && !sameValue(joined.get(key), value))
          fault(
            `${givenBy.get(key)} and ${reference.pack} differ on ${key.replace(/^top\//, '').replaceAll('/', '.')}. Set it yourself.`,
          );
        joined.set(key, value);
        givenBy.set(key, reference.pack);
      }
    }
    // A pack's entries go with the rule that is excluded.
    const isSelected = (id: string): boolean => joined.has(`rules/${id}`) || own.has(`rules/${id}`);
    for (const [list, ids] of Object.entries(READERS))
      if (ids.some((id) => this.excluded.includes(`rule:${id}`)) && !ids.some(isSelected))
        joined.delete(`model/${list}`);
    return new Map([...joined, ...own]);
  }

  /** The pack's settings, or what is wrong with the reference. */
  private pack({ pack, version, path: folder }: PackReference, via: Fault['path']): Settings | string {
    const name = `${pack}@${version}`;
    const source = folder ? `${name} in ${folder}` : name;
    const earlier = this.packs.get(pack);
    if (earlier && earlier.source !== source) return `${pack} is named both as ${earlier.source} and as ${source}.`;
    if (earlier) return earlier.settings ?? `${pack} extends itself.`;
    if (this.packs.size >= LIMITS.policyPacks) return `A policy may extend at most ${LIMITS.policyPacks} packs.`;
    const fragment = folder ? this.readPack(folder) : BUILT_IN_PACKS.get(name);
    if (!fragment)
      return `There is no built-in pack ${name}.${didYouMean(name, [...BUILT_IN_PACKS.keys()])} A local one needs its path.`;
    if (folder && (fragment.manifest !== '1' || `${String(fragment.id)}@${String(fragment.version)}` !== name))
      return `${folder}/pack.yaml must have "manifest: 1", "id: ${pack}" and "version: ${version}".`;
    this.packs.set(pack, { source });
    const settings = this.compose(fragment, via);
    for (const key of ABOUT_A_PACK) settings.delete(`top/${key}`);
    this.packs.set(pack, { source, settings });
    return settings;
  }
}

/** The policy as if all were written out in it. A pack's rule that we lack is a fault, since it would pass unchecked. */
export function withPacks(own: Fragment, readPack: PackReader): { data: unknown; faults: Fault[]; excluded: string[] } {
  const composer = new Composer(readPack);
  const settings = composer.compose(own);
  const known: readonly string[] = RULE_IDS;
  const lacking = [...settings.keys()]
    .flatMap((key) => /^rules\/(.*)/.exec(key)?.[1] ?? [])
    .filter((id) => !known.includes(id) && !Object.hasOwn(own.rules ?? {}, id));
  if (lacking.length > 0)
    composer.faults.push({
      path: ['extends'],
      message: `Archloom cannot check ${lacking.join(', ')}. To check the rest, add "exclude: [${lacking.map((id) => `rule:${id}`).join(', ')}]" to the pack's entry.`,
    });
  return { data: policyOf(settings, own), faults: composer.faults, excluded: composer.excluded };
}
