import { CAPABILITY_NAMES, type Capability } from './capabilities';
import { Dataset } from './dataset';
import { AUTOMATIC, BUNDLED_PROFILES, type Claim, type Profile } from './profiles';

export interface Drift {
  readonly capability: Capability;
  readonly claimed: Claim;
  readonly found: boolean;
}

export interface Verification {
  readonly profile: string;
  readonly status: 'verified' | 'drift';
  readonly drift: readonly Drift[];
  /** Bound to terms that the data never uses. */
  readonly unusedRoles: readonly string[];
  /** A child profile that fits the data, as YAML. */
  readonly corrected?: string;
}

/** `dataset` must bind the same roles as `profile`. */
export async function driftOf(dataset: Dataset, profile: Profile): Promise<Drift[]> {
  const drift: Drift[] = [];
  for (const capability of CAPABILITY_NAMES) {
    const claimed = capability === 'concepts' || profile.capabilities[capability];
    if (typeof claimed !== 'boolean') continue;
    // An open model keeps its claims also while it is empty.
    const found = dataset.isModel && profile === dataset.profile ? claimed : await dataset.observes(capability);
    if (found !== claimed) drift.push({ capability, claimed, found });
  }
  return drift;
}

export async function verifyProfile(dataset: Dataset, profile = dataset.profile): Promise<Verification> {
  const read = profile === dataset.profile ? dataset : await Dataset.open(dataset.source, profile);
  const drift = await driftOf(read, profile);
  const unusedRoles: string[] = [];
  for (const [role, terms] of Object.entries(profile.roles)) {
    const pattern = role.endsWith('_class') ? `@any(?s role:${role})` : `?s role:${role} ?o`;
    if (terms.length > 0 && !(await read.matches(pattern))) unusedRoles.push(role);
  }
  const verdict = { profile: profile.name, drift, unusedRoles };
  if (drift.length === 0) return { ...verdict, status: 'verified' };
  const corrected = (await import('yaml')).stringify({
    schema_version: 1,
    profile: `${profile.name}-corrected`,
    extends: BUNDLED_PROFILES.includes(profile) ? profile.name : `${profile.name}.yaml`,
    capabilities: Object.fromEntries(drift.map(({ capability, found }) => [capability, found])),
  });
  return { ...verdict, status: 'drift', corrected };
}

export interface Recommendation {
  /** Absent when the source holds nothing in the Linked.Archi vocabulary. */
  readonly profile?: string;
  readonly reason: string;
  readonly candidates: readonly { profile: string; drift: readonly Drift[] }[];
}

/** The bundled profile with the fewest wrong claims and, among those, the most right ones. One with terms of its own is only an example. */
export async function recommendProfile({ source }: Dataset): Promise<Recommendation> {
  const dataset = await Dataset.open(source, AUTOMATIC);
  if (!(await dataset.observes('concepts')))
    return {
      reason: 'It has no Linked.Archi elements. Write a profile that binds the roles to its terms.',
      candidates: [],
    };
  const ranked: { profile: string; drift: Drift[]; claims: number }[] = [];
  for (const profile of BUNDLED_PROFILES.filter(
    (candidate) => candidate !== AUTOMATIC && candidate.namespaces === AUTOMATIC.namespaces,
  )) {
    const claims = Object.values(profile.capabilities).filter((claim) => typeof claim === 'boolean').length;
    ranked.push({ profile: profile.name, drift: await driftOf(dataset, profile), claims });
  }
  ranked.sort((a, b) => a.drift.length - b.drift.length || b.claims - a.claims);
  const candidates = ranked.slice(0, 3).map(({ profile, drift }) => ({ profile, drift }));
  return ranked[0]!.drift.length === 0
    ? { profile: ranked[0]!.profile, reason: 'All its claims hold.', candidates }
    : { profile: AUTOMATIC.name, reason: 'Every other bundled profile makes a claim that does not hold.', candidates };
}
