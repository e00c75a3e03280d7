import type { Model } from '@archloom/core/model';
import { inTurns } from '../turns';
import { SimilarNames } from './duplicates';
import { gravestFirst, onceEach, validateRecords, type Finding } from './validation';

const RECORDS_A_TURN = 2000;

const latest = new WeakMap<Model, { revision: unknown; findings: Promise<Finding[]> }>();

/** With a finding for each record that has a share in a fault. */
export async function validateInTurns(current: () => Model): Promise<Finding[]> {
  const records = [...current().records()].sort((a, b) => a.order - b.order);
  const [parts, names]: [Finding[][], SimilarNames] = [[], new SimilarNames()];
  for await (const slice of inTurns(records, RECORDS_A_TURN)) {
    const model = current();
    const present = slice.flatMap(({ id }) => model.get(id) ?? []);
    parts.push(validateRecords(model, present), names.check(model, present));
  }
  return gravestFirst(parts.flat());
}

/**
 * The findings of a whole model. Other work goes on meanwhile, so `current` is asked for the model at each turn. They are
 * kept for the next page while `revision` stays the same, unless some are of another model, such as a batch.
 */
export function validateWhole(current: () => Model, revision: unknown = Symbol()): Promise<Finding[]> {
  const model = current();
  const kept = latest.get(model);
  if (kept && kept.revision === revision) return kept.findings;
  const findings = validateInTurns(() => {
    const now = current();
    if (now !== model) latest.delete(model);
    return now;
  }).then(onceEach);
  latest.set(model, { revision, findings });
  return findings;
}
