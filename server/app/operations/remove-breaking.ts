import { violationsOf, type IntegrityRule, type Transaction, type Violation } from '@archloom/core/model';

/** Takes back those of some new records that break one of the rules, or come to by that. Returns the fault of each. */
export function removeBreaking(
  model: Transaction,
  ids: readonly string[],
  rules: readonly IntegrityRule[],
): Violation[] {
  const faults = ids.flatMap((id) => {
    const record = model.get(id);
    const fault = record && violationsOf(model, record).find(({ rule }) => rules.includes(rule));
    if (fault) model.remove(id);
    return fault ?? [];
  });
  return faults.length > 0 ? [...faults, ...removeBreaking(model, ids, rules)] : faults;
}
