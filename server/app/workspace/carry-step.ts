import {
  describe,
  Draft,
  hasViolation,
  Refusal,
  sameValue,
  Transaction,
  type Change,
  type Model,
  type ModelRecord,
  type Patch,
  type Violation,
} from '@archloom/core/model';
import type { Work } from '../turns';
import type { ModelDocument } from './document';
import { fieldChanges, valueOf, withFieldOf } from './field-changes';
import { effectOf, type Reversible } from './history';

const CHECKS_A_TURN = 500;

function inTheWay(model: Model, record: ModelRecord, what: string, id = record.id): Refusal {
  return new Refusal('CONFLICT', `${describe(model, record)} ${what} since.`, 'Take back that later change first.', {
    ids: [id],
  });
}

function carried(model: Model, { id, before, after }: Change): ModelRecord | undefined {
  const current = model.get(id);
  if (sameValue(current, before)) return after;
  if (!current) throw inTheWay(model, before!, 'has been deleted');
  if (!before || !after) throw inTheWay(model, current, before ? 'has been changed' : 'has been restored');
  return fieldChanges(before, after).reduce((record, change) => {
    if (!sameValue(valueOf(current, change), change.before)) throw inTheWay(model, current, 'has been changed');
    return withFieldOf(record, after, change);
  }, current);
}

function isInsideItself(model: Model, record: ModelRecord): boolean {
  const seen = new Set([record.id]);
  for (const { id } of model.ancestors(record)) if (seen.size === seen.add(id).size) return true;
  return false;
}

/**
 * The effect of undoing or redoing a step on a model that may have moved on. Other fields keep their newer values; a field
 * that no longer has the value the step expects, or a reference that would break, is a refusal naming the records.
 */
export function* carryStep(
  base: Model,
  { history, model }: ModelDocument,
  step: Reversible,
  direction: 'undo' | 'redo',
): Work<Patch> {
  const transaction = new Transaction(base);
  const changes: Change[] = [];
  for (const change of effectOf(step, direction)) {
    const [before, after] = [base.get(change.id), carried(base, change)];
    transaction.write(change.id, after);
    if (!sameValue(before, after)) changes.push({ id: change.id, before, after });
    yield;
  }
  for (const { after } of changes) {
    if (after && isInsideItself(transaction, after))
      throw inTheWay(transaction, after, 'has had its container moved into it', after.parent);
    yield;
  }
  // A fault that the model had at that point of its history may come back.
  let then: Model | undefined;
  const tolerated = (violation: Violation): boolean =>
    hasViolation((then ??= new Draft(model, history.wayThrough(step, direction))), violation);
  for (let at = 0; at < changes.length; at += CHECKS_A_TURN) {
    transaction.check(changes.slice(at, at + CHECKS_A_TURN), tolerated, base);
    yield;
  }
  return changes;
}
