import { SERVICES_CONTRACT, type Bans, type Layer, type Module, type Policy } from '../file/policy-schema';
import type { RuleId } from '../rules';
import { stepOf, type Constraint, type Details, type Violation } from './diagnostics';
import { isUnder, type Dependency, type Naming, type Unit } from './graph';

const listed = (names: readonly string[]): string => names.join(', ');

function violation(
  ruleId: RuleId,
  dependency: Dependency,
  subject: readonly string[],
  words: () => Omit<Details, 'target' | 'dependencyPath'>,
): Violation {
  const { from, to } = dependency;
  return {
    ruleId,
    subject,
    evidence: () => [dependency.evidence()],
    parts: dependency.parts,
    details: () =>
      Object.assign(words(), {
        target: { module: to.module, symbol: to.label },
        dependencyPath: [stepOf(from), stepOf(to)],
      }),
  };
}

/** The rules that judge one dependency at a time: all of AG001 to AG006 but the cycles. */
export class DependencyRules {
  private readonly modules: ReadonlyMap<string | undefined, Module>;
  private readonly layers: ReadonlyMap<string | undefined, Layer>;

  constructor(
    private readonly policy: Policy,
    private readonly naming: Naming,
  ) {
    this.modules = new Map(policy.modules.map((module) => [module.id, module]));
    this.layers = new Map(policy.layers.map((layer) => [layer.id, layer]));
  }

  /** Adds the dependency's violations to `found`. */
  judge(dependency: Dependency, found: Violation[]): void {
    const { from, to } = dependency;
    const { rules } = this.policy;
    const [module, layer] = [this.modules.get(from.module), this.layers.get(from.layer)];
    if (module && to.module !== undefined && to.module !== module.id) {
      if (rules.AG001 && !this.permits(module, to)) found.push(this.moduleViolation(dependency, module));
      if (rules.AG004 && !dependency.isReference && to.contracts.length === 0)
        found.push(this.boundaryViolation(dependency));
    }
    if (
      rules.AG002 &&
      layer &&
      to.layer !== undefined &&
      to.layer !== layer.id &&
      !layer.allowedDependencies.includes(to.layer)
    )
      found.push(this.layerViolation(dependency, layer));
    if (rules.AG005 && module) this.checkBans('AG005', dependency, `modules.${module.id}`, module, [], found);
    if (rules.AG005 && layer) this.checkBans('AG005', dependency, `layers.${layer.id}`, layer, [], found);
    const domain = rules.AG006 && layer?.domainInfrastructure;
    if (domain)
      this.checkBans(
        'AG006',
        dependency,
        `layers.${from.layer}.domainInfrastructure`,
        domain,
        domain.allowedNamespaces,
        found,
      );
  }

  private permits({ allowedDependencies }: Module, { module, contracts }: Unit): boolean {
    return (
      allowedDependencies.includes(`module:${module}`) ||
      contracts.some((contract) => allowedDependencies.includes(`contract:${module}/${contract}`))
    );
  }

  private contractsOf({ module, kind }: Unit): string[] {
    const declared = this.modules.get(module)!.contracts;
    const ids =
      kind === 'element'
        ? new Set([...declared.map(({ id }) => id), SERVICES_CONTRACT])
        : declared.filter(({ projects }) => projects).map(({ id }) => id);
    return [...ids].map((id) => `contract:${module}/${id}`);
  }

  private moduleViolation(dependency: Dependency, { id, allowedDependencies }: Module): Violation {
    const { from, to } = dependency;
    return violation('AG001', dependency, [from.id, to.id], () => {
      const publicContracts = this.contractsOf(to);
      const usable = publicContracts.filter((contract) => allowedDependencies.includes(contract));
      const others = allowedDependencies.length > 0 ? `only ${listed(allowedDependencies)}` : 'no other module';
      return {
        message: `${from.label} (module ${id}) depends on ${to.label} (module ${to.module}) without permission.`,
        remediation:
          usable.length > 0
            ? `Depend on ${listed(usable)} instead, which ${id} may use.`
            : `Remove the dependency: ${id} may use ${others}.`,
        policyConstraints: [{ scope: `modules.${id}`, setting: 'allowedDependencies', values: allowedDependencies }],
        publicContracts,
      };
    });
  }

  private boundaryViolation(dependency: Dependency): Violation {
    const { from, to } = dependency;
    return violation('AG004', dependency, [from.id, to.id], () => {
      const publicContracts = this.contractsOf(to);
      return {
        message: `${from.label} (module ${from.module}) uses ${to.label}, which is in no contract of module ${to.module}.`,
        remediation:
          to.kind === 'element'
            ? `Go through a service or interface of ${to.module} instead.`
            : publicContracts.length > 0
              ? `Use ${listed(publicContracts)} instead.`
              : `${to.module} declares no contracts. Remove the use, or have its owners declare one.`,
        policyConstraints: [{ scope: `modules.${to.module}`, setting: 'contracts', values: publicContracts }],
        publicContracts,
      };
    });
  }

  private layerViolation(dependency: Dependency, { id, allowedDependencies }: Layer): Violation {
    const { from, to } = dependency;
    const others = allowedDependencies.length > 0 ? `only ${listed(allowedDependencies)}` : 'no other layer';
    return violation('AG002', dependency, [from.id, to.id], () => ({
      message: `${from.label} (layer ${id}) depends on ${to.label} (layer ${to.layer}) without permission.`,
      remediation: `Remove or reverse the dependency: ${id} may use ${others}.`,
      policyConstraints: [{ scope: `layers.${id}`, setting: 'allowedDependencies', values: allowedDependencies }],
    }));
  }

  private checkBans(
    ruleId: 'AG005' | 'AG006',
    dependency: Dependency,
    scope: string,
    bans: Bans,
    exceptions: readonly string[],
    found: Violation[],
  ): void {
    if (bans.forbiddenAssemblies.length + bans.forbiddenNamespaces.length === 0) return;
    const { separator, fold = String } = this.naming;
    const names = dependency.names();
    const [assemblies, namespaces] = [names.assemblies.map(fold), names.namespaces.map(fold)];
    const covers = (namespace: string): boolean => namespaces.some((name) => isUnder(name, fold(namespace), separator));
    // An allowed namespace can only be used if its assembly is referenced.
    const isNeededFor = (namespace: string): boolean =>
      !!dependency.isReference && assemblies.some((assembly) => isUnder(namespace, assembly, separator));
    if (exceptions.some((namespace) => covers(namespace) || isNeededFor(namespace))) return;
    const assembly = bans.forbiddenAssemblies.find((name) => assemblies.includes(fold(name)));
    const ban = assembly ?? bans.forbiddenNamespaces.find(covers);
    if (ban === undefined) return;

    const { from } = dependency;
    const [section, owner] = [
      scope.startsWith('modules') ? 'module' : 'layer',
      scope.startsWith('modules') ? from.module : from.layer,
    ];
    const constraint: Constraint = {
      scope,
      setting: assembly ? 'forbiddenAssemblies' : 'forbiddenNamespaces',
      values: [ban],
    };
    const used = dependency.to.kind === 'project' && !assembly ? namespaces[0]! : dependency.to.label;
    const verdict =
      ruleId === 'AG005' ? `${section} ${owner} forbids` : `the domain layer ${owner} counts as infrastructure`;
    found.push(
      violation(ruleId, dependency, [from.id, dependency.to.id, scope], () => ({
        message: `${from.label} depends on ${used}, which ${verdict}${used.includes(ban) ? '' : ` (${ban})`}.`,
        policyConstraints: [constraint],
      })),
    );
  }
}
