import { nearestNames } from '@archloom/core/language';
import { idSequence, limitExceeded, LIMITS, Refusal, shorten } from '@archloom/core/model';
import type { OperationData, Outcome } from '@archloom/core/protocol';
import type { Interpreter } from '../workspace/edit-run';
import { applyConsequences } from './consequences/consequences';
import type { Edit } from './handler';
import { HANDLERS } from './handlers';

function unknownOperation(kind: string, known: readonly string[]): Refusal {
  const alternatives = nearestNames(kind, known, 5);
  return new Refusal(
    'INVALID_ARGUMENT',
    `There is no operation "${shorten(kind, 60)}".`,
    `Did you mean ${alternatives[0]}?`,
    { alternatives },
  );
}

/** Every edit passes here: the handler, then the consequences, then the integrity check. */
export const interpret: Interpreter = (model, { operation, viewId, seed, idsInTurn }) => {
  let sequences: Map<string, () => string> | undefined;
  const newId = (about = ''): string => {
    const subject = idsInTurn ? '' : about;
    if (!(sequences ??= new Map()).has(subject)) sequences.set(subject, idSequence(seed, subject));
    return sequences.get(subject)!();
  };
  const { prepared, ...bare } = operation;
  let taken = 0;
  const nextPrepared = (): unknown => (Array.isArray(prepared) ? prepared[taken++] : undefined);
  const run = ({ kind, isOperation, __receivedFromClient, ...params }: OperationData, depth: number): Outcome => {
    const handler = HANDLERS.get(kind);
    if (!handler) throw unknownOperation(kind, [...HANDLERS.keys()]);
    if (depth > LIMITS.compoundDepth)
      throw limitExceeded('The nesting of compound operations', LIMITS.compoundDepth, 'levels', 'Flatten them.');
    const edit: Edit = { model, viewId, newId, nextPrepared, run: (inner) => run(inner, depth + 1) };
    return model.step(() => {
      const start = model.writes.length;
      const outcome = handler.execute(edit, params);
      applyConsequences(edit, start);
      return outcome;
    }, handler.tolerates);
  };
  return run(bare, 0);
};
