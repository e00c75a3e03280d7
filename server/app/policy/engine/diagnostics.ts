import { addTo } from '@archloom/core/basics';
import { hash } from 'node:crypto';
import { SEVERITIES, type Severity } from '../../analysis/validation';
import type { Policy } from '../file/policy-schema';
import { RULES, type RuleId } from '../rules';
import type { Evidence, Location, Part, Unit } from './graph';

export interface Constraint {
  /** Such as `modules.Orders`. */
  readonly scope: string;
  readonly setting: string;
  readonly values: readonly string[];
}

export interface PathStep {
  readonly kind: Unit['kind'] | 'module';
  readonly identity: string;
  readonly label?: string;
}

/** One breach of a rule. Its words are made only when they are needed. */
export interface Violation {
  readonly ruleId: RuleId;
  /** What it is about, with no wording or position. Violations that agree in this are one finding. */
  readonly subject: readonly string[];
  evidence(): readonly Evidence[];
  readonly parts?: () => readonly Part[];
  details(): Details;
}

export interface Details {
  readonly message: string;
  readonly remediation?: string;
  readonly target: { readonly module?: string; readonly symbol?: string };
  readonly dependencyPath: readonly PathStep[];
  readonly policyConstraints: readonly Constraint[];
  readonly publicContracts?: readonly string[];
}

export interface Diagnostic extends Details {
  /** SHA-256 of the rule and the subject. */
  readonly id: string;
  readonly ruleId: RuleId;
  readonly severity: Severity;
  readonly subject: readonly string[];
  readonly remediation: string;
  readonly location?: Location;
  readonly evidence: readonly Evidence[];
  readonly parts?: readonly Part[];
}

export type Identified = Pick<Diagnostic, 'ruleId' | 'subject'>;

export const keyOf = ({ ruleId, subject }: Identified): string => `${ruleId}\0${subject.join('\0')}`;
export const idOf = (finding: Identified): string => hash('sha256', keyOf(finding));

export const stepOf = ({ kind, id, label }: Unit): PathStep =>
  label === id ? { kind, identity: id } : { kind, identity: id, label };

/** One list for each finding: gravest first, then by rule and subject. */
export function findingsOf(violations: Iterable<Violation>, { rules }: Policy): Violation[][] {
  const groups = new Map<string, Violation[]>();
  for (const violation of violations) {
    const key = `${SEVERITIES.indexOf(rules[violation.ruleId]!)}${keyOf(violation)}`;
    addTo(groups, key, violation);
  }
  return [...groups.keys()].sort().map((key) => groups.get(key)!);
}

/** All of a diagnostic that one violation tells. */
export function headOf(
  violation: Violation,
  { rules }: Policy,
  { message, remediation }: Pick<Details, 'message' | 'remediation'> = violation.details(),
): Pick<Diagnostic, 'id' | 'ruleId' | 'severity' | 'message' | 'remediation'> {
  const { ruleId } = violation;
  return {
    id: idOf(violation),
    ruleId,
    severity: rules[ruleId]!,
    message,
    remediation: remediation ?? RULES[ruleId].remediation,
  };
}

/** The first of those that agree in `aspect`. */
export function distinct<T>(items: readonly T[], aspect: (item: T) => unknown = (item) => item): readonly T[] {
  if (items.length < 2) return items;
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(JSON.stringify(aspect(item))).size);
}

export function toDiagnostic(finding: readonly Violation[], policy: Policy): Diagnostic {
  const first = finding[0]!;
  const { message, remediation, ...details } = first.details();
  const all = finding.flatMap((violation) => violation.evidence());
  // A project that is built for several frameworks says most things several times.
  const evidence = distinct(all);
  const parts =
    first.parts &&
    distinct(
      finding.flatMap((violation) => violation.parts?.() ?? []),
      ({ id }) => id,
    );
  const head = headOf(first, policy, { message, remediation });
  return { ...head, location: evidence[0]?.location, evidence, ...details, subject: first.subject, parts };
}
