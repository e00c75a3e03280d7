import {
  compact,
  danglingReferences,
  expectRecord,
  hasViolation,
  isConcept,
  Refusal,
  violationsOf,
  type ConnectionRecord,
  type ModelRecord,
  type Transaction,
  type Violation,
} from '@archloom/core/model';
import { RepairModel } from '@archloom/core/protocol';
import { dropReference } from '../consequences/remove-dependents';
import { handle, type Edit } from '../handler';
import { realignConnection } from '../views/connections';
import { lift } from '../views/lift-figure';
import { folderFor, moveInto } from './folders';

/** A line that is only turned round keeps its route. One that cannot be joined up goes, so that the repair can go on. */
function realign(model: Transaction, line: ConnectionRecord): void {
  try {
    realignConnection(model, line);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    model.remove(line.id);
  }
  const now = model.find(line.id, 'connection');
  if (!now || now.source === line.source || now.source !== line.target || now.target !== line.source) return;
  const bendpoints = line.bendpoints
    ?.map((bend) => compact({ startX: bend.endX, startY: bend.endY, endX: bend.startX, endY: bend.startY }))
    .reverse();
  model.update(now, { bendpoints });
}

function mend(edit: Edit, record: ModelRecord, { rule, detail }: Violation): void {
  const { model } = edit;
  if (rule === 'dangling-reference') {
    const [dangling] = danglingReferences(model, record);
    if (!dangling) return;
    if (record.kind === 'connection' && model.find(record.concept, 'relationship')) return realign(model, record);
    if (dangling.name === 'concept' || dangling.name === 'referencedView')
      for (const inner of model.children(record.id, 'figure')) lift(model, inner);
    dropReference(model, record, dangling.name, dangling.id);
  } else if (rule === 'wrong-specialization') {
    dropReference(model, record, 'profile', detail);
  } else if (rule === 'wrong-folder' && (isConcept(record) || record.kind === 'view')) {
    moveInto(model, record, folderFor(edit, record));
  } else if (rule === 'connection-ends' && record.kind === 'connection') {
    realign(model, record);
  } else if (rule === 'wrong-container' && record.kind === 'figure') {
    lift(model, record);
  }
}

export const repairHandlers = [
  handle(RepairModel, (edit, { ids }) => {
    const { model } = edit;
    const records = ids?.map((id) => expectRecord(model, id)) ?? [...model.records()].sort((a, b) => a.order - b.order);
    const violations = records
      .flatMap((record) => violationsOf(model, record))
      .filter(({ rule }) => rule !== 'illegal-relationship');
    for (const violation of violations) {
      const record = model.get(violation.id);
      if (record && hasViolation(model, violation)) mend(edit, record, violation);
    }
    return { ids: [...new Set(violations.map(({ id }) => id))] };
  }),
];
