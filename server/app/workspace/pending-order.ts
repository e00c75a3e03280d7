import { firstWhere } from '@archloom/core/basics';
import { Draft, Refusal, type Model, type Patch } from '@archloom/core/model';
import { atOnce, type Work } from '../turns';
import { LARGE_PATCH, type ModelDocument } from './document';
import type { Interpreter } from './edit-run';
import { sameEffect } from './field-changes';
import type { PendingChange } from './pending-change';
import { patchOf, type Proposal } from './proposal';

/** A proposal's effect on a model, or why it has none there. */
export type Effect = Patch | Refusal;

const doesAs = (effect: Effect, patch: Patch): boolean =>
  !(effect instanceof Refusal) && atOnce(sameEffect(effect, patch));

/** Works out what pending changes do in turn, and what comes of taking one out of turn. */
export class PendingOrder {
  constructor(
    private readonly document: ModelDocument,
    private readonly interpret: Interpreter,
    private readonly queuedEffect: (proposal: Proposal) => Patch | undefined,
  ) {}

  *effectOf(proposal: Proposal, base: Model): Work<Effect> {
    try {
      return yield* patchOf(proposal, base, this.document, this.interpret, this.queuedEffect);
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  }

  /** The model leaves out the changes that no longer apply. */
  *inTurn(changes: readonly PendingChange[], base = this.document.model): Work<{ model: Draft; effects: Effect[] }> {
    const [model, effects] = [new Draft(base), new Array<Effect>()];
    for (const { proposal } of changes) {
      // On the committed model itself, an undo need not be carried over later work.
      const effect = yield* this.effectOf(proposal, effects.length === 0 ? base : model);
      effects.push(effect);
      if (!(effect instanceof Refusal)) model.apply(effect);
    }
    return { model, effects };
  }

  /**
   * The earlier change after which this one does what its card says. Their patches need not meet: a name may be free, or
   * a relationship new, only because the earlier change removes another.
   */
  unseenFoundation({ proposal, patch }: PendingChange, earlier: readonly PendingChange[]): string | undefined {
    const worksAfter = (last: PendingChange): boolean => {
      const { model } = atOnce(this.inTurn(earlier.slice(0, earlier.indexOf(last) + 1)));
      return doesAs(atOnce(this.effectOf(proposal, model)), patch);
    };
    if (earlier.length === 0 || !worksAfter(earlier.at(-1)!)) return undefined;
    return earlier[firstWhere(earlier, worksAfter)]!.card.changeId;
  }

  /**
   * Whether taking this change first would alter what earlier ones do to a view, as when one clears or copies it.
   * Only small changes are tried again. Any other that is altered gets a new card when it is approved.
   * `known` is its effect on the committed model, if the caller has worked that out.
   */
  wouldAlter(
    { proposal, patch }: Omit<PendingChange, 'card'>,
    earlier: readonly PendingChange[],
    known?: Patch,
  ): boolean {
    const [{ model }, small] = [this.document, earlier.filter((change) => change.patch.length <= LARGE_PATCH)];
    if (patch.length > LARGE_PATCH || small.every(({ card }) => card.viewIds.length === 0)) return false;
    const first = known ?? atOnce(this.effectOf(proposal, model));
    if (first instanceof Refusal) return false;
    const overtaken = atOnce(this.inTurn(small, new Draft(model, first))).effects;
    return atOnce(this.inTurn(small)).effects.some(
      (effect, at) => !(effect instanceof Refusal) && !doesAs(overtaken[at]!, effect),
    );
  }
}
