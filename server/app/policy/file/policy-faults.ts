import { messageOf } from '@archloom/core/basics';
import { nearestNames, RELATIONSHIP_TYPE_NAMES } from '@archloom/core/language';
import { RE2JS } from 're2js';
import type { RuleId } from '../rules';
import { SERVICES_CONTRACT, type Members, type Policy } from './policy-schema';

export interface Fault {
  readonly path: readonly PropertyKey[];
  readonly message: string;
}
type Path = Fault['path'];

export const didYouMean = (name: string, known: readonly string[]): string =>
  known.length > 0 ? ` Did you mean ${nearestNames(name, known)[0]}?` : '';

function* declarationFaults(declared: readonly Members[], path: Path, needMembers: boolean): Iterable<Fault> {
  const seen = new Set<string>();
  for (const [at, { id, projects, elements }] of declared.entries()) {
    if (seen.has(id)) yield { path: [...path, at, 'id'], message: `The id ${id} is declared twice.` };
    seen.add(id);
    if (needMembers && !projects?.length && !elements?.length)
      yield { path: [...path, at], message: `${id} needs projects or elements.` };
  }
}

function* permissionFaults(
  declared: readonly { allowedDependencies: readonly string[] }[],
  section: string,
  known: readonly string[],
): Iterable<Fault> {
  for (const [at, { allowedDependencies }] of declared.entries())
    for (const [position, name] of allowedDependencies.entries())
      if (!known.includes(name))
        yield {
          path: [section, at, 'allowedDependencies', position],
          message: `"${name}" is not declared.${didYouMean(name, known)}`,
        };
}

/** A ban with a wildcard would match nothing, and so pass everything. */
function* banFaults({ modules, layers }: Policy): Iterable<Fault> {
  const owners = [
    ...modules.map((owner, at) => ({ owner, path: ['modules', at] })),
    ...layers.flatMap((owner, at) => [
      { owner, path: ['layers', at] },
      { owner: owner.domainInfrastructure, path: ['layers', at, 'domainInfrastructure'] },
    ]),
  ];
  for (const { owner, path } of owners)
    for (const key of ['forbiddenAssemblies', 'forbiddenNamespaces'] as const)
      for (const [at, name] of owner?.[key].entries() ?? [])
        if (name.includes('*'))
          yield {
            path: [...path, key, at],
            message: `"${name}" has a wildcard. A namespace already covers all under it.`,
          };
}

function* modelFaults({ model }: Policy): Iterable<Fault> {
  for (const type of Object.keys(model.dependencies ?? {}))
    if (!RELATIONSHIP_TYPE_NAMES.find(type))
      yield {
        path: ['model', 'dependencies', type],
        message: `There is no relationship type "${type}".${didYouMean(type, RELATIONSHIP_TYPE_NAMES.names)}`,
      };
  for (const [at, entry] of model.names.entries()) {
    if (!entry.pattern && !entry.forbiddenPattern)
      yield { path: ['model', 'names', at], message: 'It needs a pattern or a forbiddenPattern.' };
    for (const key of ['pattern', 'forbiddenPattern'] as const) {
      try {
        RE2JS.compile(entry[key] ?? '');
      } catch (error) {
        const reason = messageOf(error);
        yield { path: ['model', 'names', at, key], message: `It is no pattern in RE2 syntax (${reason}).` };
      }
    }
  }
}

/** A rule with nothing to read, or entries with no rule to read them, would pass in silence. */
function* ruleFaults({ rules, modules, model }: Policy): Iterable<Fault> {
  if (Object.keys(rules).length === 0) yield { path: ['rules'], message: 'Select at least one rule.' };
  const readers: [RuleId, string, boolean][] = [
    ['AM001', 'properties', model.properties.some(({ required, values }) => required && !values)],
    ['AM002', 'properties', model.properties.some(({ values }) => values)],
    ['AM003', 'names', model.names.length > 0],
    ['AM004', 'requiredRelationships', model.requiredRelationships.length > 0],
    ['AM005', 'forbiddenRelationships', model.forbiddenRelationships.length > 0],
  ];
  for (const [ruleId, key, isNeeded] of readers)
    if (isNeeded && !rules[ruleId])
      yield { path: ['model', key], message: `Nothing checks this. Add "${ruleId}: error" to rules.` };
  const tied = modules.filter(({ projects, elements }) => projects && elements);
  for (const ruleId of ['AD001', 'AD002'] as const)
    if (rules[ruleId] && tied.length < 2)
      yield { path: ['rules', ruleId], message: 'Drift needs two or more modules with both projects and elements.' };
}

/** What is wrong with a policy of the right shape. */
export function* policyFaults(policy: Policy): Iterable<Fault> {
  const { modules, layers, rules } = policy;
  yield* declarationFaults(modules, ['modules'], true);
  yield* declarationFaults(layers, ['layers'], true);
  for (const [at, { contracts, elements }] of modules.entries())
    yield* declarationFaults(contracts, ['modules', at, 'contracts'], !elements);
  const grants = modules.flatMap(({ id, contracts, elements }) => [
    `module:${id}`,
    ...contracts.map((contract) => `contract:${id}/${contract.id}`),
    ...(elements ? [`contract:${id}/${SERVICES_CONTRACT}`] : []),
  ]);
  yield* permissionFaults(modules, 'modules', grants);
  yield* permissionFaults(
    layers,
    'layers',
    layers.map(({ id }) => id),
  );
  const needs = { AG001: 'modules', AG002: 'layers', AG003: 'modules', AG004: 'modules', AG006: 'layers' } as const;
  for (const ruleId of ['AG001', 'AG002', 'AG003', 'AG004', 'AG006'] as const)
    if (rules[ruleId] && policy[needs[ruleId]].length === 0)
      yield { path: ['rules', ruleId], message: `The rule needs ${needs[ruleId]}, and there are none.` };
  yield* banFaults(policy);
  yield* modelFaults(policy);
  yield* ruleFaults(policy);
}
