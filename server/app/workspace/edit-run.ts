import { fieldOf, plural, Refusal, Transaction, type Model, type RefusalData, type Seed } from '@archloom/core/model';
import type { OperationData, Outcome } from '@archloom/core/protocol';
import type { Work } from '../turns';
import { SlowWork } from './slow-work';

/** An operation with all that is needed to run it again with the same effect. */
export interface EditStep {
  readonly operation: OperationData;
  /** The view of the session that it was dispatched in. */
  readonly viewId?: string;
  readonly seed: Seed;
  /** Of a step from a journal of version 1: its new ids go by their turn alone. */
  readonly idsInTurn?: true;
}

/** Runs one step through its handler, wholly or not at all. The operations layer supplies it. */
export type Interpreter = (transaction: Transaction, step: EditStep) => Outcome;

export interface Failure extends RefusalData {
  readonly index: number;
}

/** The refusal of a call of several operations: the first failure, with all the others. */
export class EditRefusal extends Refusal {
  constructor(
    readonly failures: readonly Failure[],
    total: number,
  ) {
    const { index, code, message, correction, ...details } = failures[0]!;
    const others = failures.length > 1 ? ` ${plural(failures.length - 1, 'other')} failed too.` : '';
    super(
      code,
      total > 1 ? `Operation ${index} failed, so nothing was changed. ${message}${others}` : message,
      correction,
      details,
    );
  }
}

/** Only arguments that hold ids can be references, so a name such as "$0.id" stays text. */
const HOLDS_IDS = /^ids?$|Ids?$|^anchorTarget$|^imagePath$/;
const REFERENCE = /^\$([^.]+)\.(\w+)$/;

/** Runs operations in order on one transaction, so that each sees all earlier ones. */
export class EditRun {
  readonly transaction: Transaction;
  /** One entry an operation; undefined where it failed. */
  readonly outcomes: (Outcome | undefined)[] = [];
  readonly failures: Failure[] = [];
  /** The steps that succeeded, with their references replaced by ids. */
  readonly steps: EditStep[] = [];
  private readonly positionsByName = new Map<string, number>();

  constructor(
    base: Model,
    private readonly interpret: Interpreter,
  ) {
    this.transaction = new Transaction(base);
  }

  /** An operation's `as` names its outcome, for later ones to use as `$name.id`. */
  run({ operation: { as: name, ...operation }, viewId, seed, idsInTurn }: EditStep): void {
    const index = this.outcomes.length;
    try {
      const step = { operation: this.resolveAll(operation), viewId, seed, idsInTurn };
      if (typeof name === 'string' && this.positionsByName.has(name)) {
        throw new Refusal(
          'INVALID_ARGUMENT',
          `The name "${name}" is already taken by operation ${this.positionsByName.get(name)}.`,
          'Give each operation its own "as".',
        );
      }
      this.outcomes.push(this.interpret(this.transaction, step));
      this.steps.push(step);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.fail(error);
    }
    if (typeof name === 'string' && !this.positionsByName.has(name)) this.positionsByName.set(name, index);
  }

  /** Runs a stored step. It fails if it has come to need slow work, which nobody is there to wait for. */
  runAgain(step: EditStep): void {
    try {
      this.run(step);
    } catch (error) {
      if (!(error instanceof SlowWork)) throw error;
      this.fail(new Refusal('CONFLICT', 'The view has changed, and needs a new layout.', 'Lay the view out again.'));
    }
  }

  throwIfFailed(): void {
    if (this.failures.length > 0) throw new EditRefusal(this.failures, this.outcomes.length);
  }

  private fail(refusal: Refusal): void {
    this.failures.push({ index: this.outcomes.length, ...refusal.toJSON() });
    this.outcomes.push(undefined);
  }

  private resolveAll<T extends object>(value: T): T {
    const resolved = { ...value };
    for (const key in resolved) resolved[key] = this.resolve(key, resolved[key]) as T[typeof key];
    return resolved;
  }

  private resolve(key: string, value: unknown): unknown {
    if (typeof value === 'string')
      return value.startsWith('$') && HOLDS_IDS.test(key) && !this.transaction.get(value) ? this.follow(value) : value;
    if (Array.isArray(value)) return value.map((item) => this.resolve(key, item));
    const isData = /^(create)?(properties|source)$|^(operationList|records|prepared)$/i.test(key);
    return typeof value === 'object' && value !== null && !isData ? this.resolveAll(value) : value;
  }

  private follow(reference: string): string {
    const [, name = '', field = ''] = REFERENCE.exec(reference) ?? [];
    const position = this.positionsByName.get(name) ?? (/^\d+$/.test(name) ? Number(name) : Infinity);
    if (position >= this.outcomes.length) {
      throw new Refusal(
        'INVALID_ARGUMENT',
        `"${reference}" does not refer to an earlier operation of this call.`,
        'Write $name.id for an earlier operation with "as": "name", or $0.id for the first.',
      );
    }
    const outcome = this.outcomes[position];
    if (!outcome)
      throw new Refusal(
        'NOT_FOUND',
        `"${reference}" refers to operation ${position}, which failed.`,
        `Correct operation ${position}.`,
      );
    const id = fieldOf(outcome, field);
    if (typeof id === 'string') return id;
    const alternatives = ['id', 'conceptId']
      .filter((known) => fieldOf(outcome, known))
      .map((known) => `$${name}.${known}`);
    throw new Refusal(
      'INVALID_ARGUMENT',
      `Operation ${position} has no result "${field}".`,
      `Use ${alternatives.join(' or ') || 'the id itself'}.`,
      { alternatives },
    );
  }
}

/** Runs stored steps again on another model. Throws if one of them no longer works. */
export function* replay(base: Model, steps: readonly EditStep[], interpret: Interpreter): Work<Transaction> {
  const run = new EditRun(base, interpret);
  for (const step of steps) {
    run.runAgain(step);
    yield;
  }
  run.throwIfFailed();
  return run.transaction;
}
