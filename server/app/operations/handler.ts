import type { Transaction, Violation } from '@archloom/core/model';
import {
  parseArguments,
  type OperationData,
  type OperationDefinition,
  type Outcome,
  type ParamsOf,
} from '@archloom/core/protocol';

/** What a handler works with. */
export interface Edit {
  readonly model: Transaction;
  /** The view of the session that the operation was dispatched in. */
  readonly viewId?: string;
  /**
   * Gives the same ids whenever the operation is run again. Where the model decides how many records are made, say what
   * each is `about`. Its id then stays though others come or go.
   */
  readonly newId: (about?: string) => string;
  /** Runs another operation, with its consequences. */
  readonly run: (operation: OperationData) => Outcome;
  /** The result of the next piece of slow work. If it is undefined, the handler throws `SlowWork` to have it done. */
  readonly nextPrepared: () => unknown;
}

export interface Handler {
  readonly definition: OperationDefinition;
  readonly execute: (edit: Edit, params: unknown) => Outcome;
  /** New violations that do not refuse this operation. */
  readonly tolerates?: (violation: Violation) => boolean;
}

/**
 * Pairs an operation with the function that carries it out. That function is synchronous and depends on nothing but
 * its arguments. It need not clean up before it throws, nor check what `violationsOf` checks.
 */
export function handle<D extends OperationDefinition>(
  definition: D,
  execute: (edit: Edit, params: ParamsOf<D>) => Outcome,
): Handler {
  return {
    definition,
    execute: (edit, params) => execute(edit, parseArguments<D['params']>(definition.params, params, definition.kind)),
  };
}
