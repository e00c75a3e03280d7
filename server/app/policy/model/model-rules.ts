import { typeLabel } from '@archloom/core/language';
import { describe, quote, type ConceptRecord, type ElementRecord, type RelationshipRecord } from '@archloom/core/model';
import { RE2JS } from 're2js';
import type { Constraint, Violation } from '../engine/diagnostics';
import type { Policy, Selector } from '../file/policy-schema';
import type { RuleId } from '../rules';
import { conceptsAt, isJunction, isUndirected, OTHER_END, readingsOf, relationshipsAt, type End } from './links';
import { selectorsTest, selectorWords, valuesOf, type Subject } from './selectors';

type Entry<K extends 'properties' | 'names' | 'requiredRelationships' | 'forbiddenRelationships'> =
  Policy['model'][K][number];
type Check<R> = (record: R, subject: Subject, found: Violation[]) => void;

interface Breach {
  readonly ruleId: RuleId;
  readonly record: ConceptRecord;
  /** The ends concerned, if not the record itself. */
  readonly elements?: readonly ConceptRecord[];
  /** Tells it from the same record's other breaches of the rule. */
  readonly aspect: string;
  /** Goes on from the record's name. */
  readonly predicate: string;
  readonly remediation: string;
  readonly constraint: Constraint;
  readonly reason?: string;
}

function violation({ model }: Subject, breach: Breach): Violation {
  const { ruleId, record, elements = [record], aspect, predicate, remediation, constraint, reason } = breach;
  return {
    ruleId,
    subject: [...elements.map(({ id }) => id), aspect],
    evidence: () => [{ description: describe(model, record), location: { elementId: record.id } }],
    details: () => ({
      message: `${describe(model, record)} ${predicate}.${reason ? ` ${reason}` : ''}`,
      remediation,
      target: { symbol: describe(model, record) },
      dependencyPath: elements.map((element) => ({
        kind: 'element',
        identity: element.id,
        label: describe(model, element),
      })),
      policyConstraints: [constraint],
    }),
  };
}

const typeWords = (types: readonly string[] | undefined): string =>
  types ? `${types.map(typeLabel).join(' or ')} relationship` : 'relationship';
const isOfType = (types: readonly string[] | undefined, { type }: RelationshipRecord): boolean =>
  !types || types.includes(type);

/** Selectors take elements only. An end that has none may be a relationship too. */
function endTest(selectors: readonly Selector[] | undefined): (end: ConceptRecord, subject: Subject) => boolean {
  const test = selectorsTest(selectors);
  return (end, subject) => (end.kind === 'element' ? test(end, subject) : !selectors);
}

function propertyCheck(
  { elements, key, required, values, reason }: Entry<'properties'>,
  { rules }: Policy,
): Check<ElementRecord> {
  const [applies, valuesIn] = [selectorsTest(elements), valuesOf(key)];
  const allowed = values && new Set(values.map((value) => value.normalize()));
  const remediation = `Set ${quote(key)}${values ? ` to one of: ${values.join(', ')}` : ''}.`;
  const common = { aspect: key, remediation, reason };
  const constraint = { scope: 'model.properties', setting: key, values: values ?? [] };
  return (record, subject, found) => {
    if (!applies(record, subject)) return;
    const present = valuesIn(record);
    const wrong = allowed && present.find((value) => !allowed.has(value.normalize()));
    // With only AM002 selected, a required value that is missing is not one of the allowed ones.
    if (required && present.length === 0) {
      const ruleId = rules.AM001 ? 'AM001' : 'AM002';
      found.push(
        violation(subject, { ...common, ruleId, record, constraint, predicate: `lacks the property ${quote(key)}` }),
      );
    } else if (wrong !== undefined) {
      const predicate = `has ${quote(key)} = ${quote(wrong)}, which is not an allowed value`;
      found.push(violation(subject, { ...common, ruleId: 'AM002', record, constraint, predicate }));
    }
  };
}

/** RE2 takes linear time, so no name that an agent writes can stall the server. */
function nameChecks({ elements, reason, ...entry }: Entry<'names'>): Check<ElementRecord>[] {
  const applies = selectorsTest(elements);
  return (['pattern', 'forbiddenPattern'] as const).flatMap((setting): Check<ElementRecord>[] => {
    const source = entry[setting];
    if (source === undefined) return [];
    const isWanted = setting === 'pattern';
    // A line break must not take a name past a ban.
    const expression = RE2JS.compile(source, isWanted ? 0 : RE2JS.DOTALL);
    const breach = {
      ruleId: 'AM003',
      aspect: `${setting} ${source}`,
      predicate: isWanted
        ? `has a name that does not match /${source}/`
        : `has a name that matches the forbidden /${source}/`,
      remediation: `Rename it so that the whole name ${isWanted ? 'matches' : 'does not match'} /${source}/.`,
      constraint: { scope: 'model.names', setting, values: [source] },
      reason,
    } as const;
    return [
      (record, subject, found) => {
        if (applies(record, subject) && expression.testExact((record.name ?? '').normalize()) !== isWanted)
          found.push(violation(subject, { ...breach, record }));
      },
    ];
  });
}

const OWN_ENDS = { outgoing: ['source'], incoming: ['target'], either: ['source', 'target'] } as const;

function requiredCheck({
  elements,
  type,
  direction,
  other,
  reason,
}: Entry<'requiredRelationships'>): Check<ElementRecord> {
  const [applies, fits] = [selectorsTest(elements), endTest(other)];
  const partner = other
    ? ` ${{ outgoing: 'to', incoming: 'from', either: 'with' }[direction]} ${selectorWords(other)}`
    : '';
  const wanted = `${direction === 'either' ? '' : `${direction} `}${typeWords(type)}${partner}`;
  const breach = {
    ruleId: 'AM004',
    aspect: JSON.stringify([type, direction, other]),
    predicate: `has no ${wanted}`,
    remediation: `Add one ${wanted}.`,
    constraint: { scope: 'model.requiredRelationships', setting: direction, values: [wanted] },
    reason,
  } as const;
  return (record, subject, found) => {
    const isMetAt = (end: End): boolean =>
      relationshipsAt(subject.model, end, record.id).some(
        (relationship) =>
          isOfType(type, relationship) &&
          conceptsAt(subject.model, relationship, OTHER_END[end]).some((concept) => fits(concept, subject)),
      );
    if (applies(record, subject) && !OWN_ENDS[direction].some(isMetAt))
      found.push(violation(subject, { ...breach, record }));
  };
}

function forbiddenCheck({ type, source, target, reason }: Entry<'forbiddenRelationships'>): Check<RelationshipRecord> {
  const [fitsSource, fitsTarget] = [endTest(source), endTest(target)];
  const banned = `${typeWords(type)} from ${selectorWords(source ?? [{}])} to ${selectorWords(target ?? [{}])}`;
  const breach = {
    ruleId: 'AM005',
    predicate: `is forbidden: the policy allows no ${banned}`,
    remediation: 'Delete the relationship, or connect other elements.',
    constraint: { scope: 'model.forbiddenRelationships', setting: 'type', values: [banned] },
    reason,
  } as const;
  return (record, subject, found) => {
    const from = subject.model.find(record.source, 'element', 'relationship');
    if (!from || (from.kind === 'element' && isJunction(from))) return;
    for (const reading of readingsOf(subject.model, record)) {
      if (!isOfType(type, reading)) continue;
      // Nobody sees which way an undirected association was drawn.
      const [isSource, isTarget] = [
        fitsSource(from, subject),
        type && isUndirected(reading) && fitsTarget(from, subject),
      ];
      for (const to of isSource || isTarget ? conceptsAt(subject.model, reading, 'target') : [])
        if ((isSource && fitsTarget(to, subject)) || (isTarget && fitsSource(to, subject)))
          found.push(violation(subject, { ...breach, record, elements: [from, to], aspect: reading.type }));
    }
  };
}

/** The rules whose findings are about one element. */
export const ELEMENT_RULES: ReadonlySet<RuleId> = new Set(['AM001', 'AM002', 'AM003', 'AM004']);

/** AM001 to AM005. Each looks at one record and its neighbours. */
export class ModelRules {
  private readonly elementChecks: readonly Check<ElementRecord>[];
  private readonly neighbourChecks: readonly Check<ElementRecord>[];
  private readonly relationshipChecks: readonly Check<RelationshipRecord>[];

  constructor(policy: Policy) {
    const { properties, names, requiredRelationships, forbiddenRelationships } = policy.model;
    this.neighbourChecks = requiredRelationships.map(requiredCheck);
    this.elementChecks = [
      ...properties.map((entry) => propertyCheck(entry, policy)),
      ...names.flatMap(nameChecks),
      ...this.neighbourChecks,
    ];
    this.relationshipChecks = forbiddenRelationships.map(forbiddenCheck);
  }

  /** Adds the record's violations to `found`. With `neighboursOnly`, only those that other records can cause. */
  judge(record: ConceptRecord, subject: Subject, found: Violation[], neighboursOnly = false): void {
    if (record.kind === 'relationship') for (const check of this.relationshipChecks) check(record, subject, found);
    else if (!isJunction(record))
      for (const check of neighboursOnly ? this.neighbourChecks : this.elementChecks) check(record, subject, found);
  }
}
