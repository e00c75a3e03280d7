import { firstFew } from '@archloom/core/model';
import { distinct, keyOf, type Diagnostic, type Identified } from './diagnostics';
import type { Part } from './graph';

/** A finding of an earlier time. Its message is there for people, and plays no part in matching. */
export interface Earlier extends Identified {
  readonly message: string;
  /** Without them it stands for the finding whatever that is made of. */
  readonly parts?: readonly Part['id'][];
}

export interface Reported extends Omit<Diagnostic, 'parts'>, Earlier {
  /** Only where there is a base or a baseline. */
  readonly baselineState?: 'new' | 'existing';
}

const PARTS_NAMED = 3;

/** Finds the earlier finding that a present one continues. What is left of an earlier cycle continues that. */
export function matcherFor(earlier: readonly Earlier[]): (finding: Identified) => Earlier | undefined {
  const byKey = new Map(earlier.map((finding) => [keyOf(finding), finding]));
  const cycles = earlier.filter(({ ruleId }) => ruleId === 'AG003');
  return (finding) =>
    byKey.get(keyOf(finding)) ??
    (finding.ruleId === 'AG003'
      ? cycles.find(({ subject }) => finding.subject.every((module) => subject.includes(module)))
      : undefined);
}

export const reported = (diagnostic: Diagnostic): Reported => ({
  ...diagnostic,
  parts: diagnostic.parts?.map(({ id }) => id),
});

/** An earlier finding that has gained parts is new again. It then names them, and its evidence starts with theirs. */
export function compared(diagnostic: Diagnostic, earlier: Earlier | undefined): Reported {
  const accepted = earlier?.parts && new Set(earlier.parts.map((id) => id.join('\0')));
  const added = (accepted && diagnostic.parts?.filter(({ id }) => !accepted.has(id.join('\0')))) ?? [];
  if (added.length === 0) return { ...reported(diagnostic), baselineState: earlier ? 'existing' : 'new' };
  const evidence = distinct([...added.map((part) => part.evidence), ...diagnostic.evidence]);
  const names = added.map(({ id }) => id.join(' → '));
  return {
    ...reported(diagnostic),
    message: `${diagnostic.message} New in it: ${firstFew(names, PARTS_NAMED)}.`,
    location: evidence[0]?.location,
    evidence,
    baselineState: 'new',
  };
}
