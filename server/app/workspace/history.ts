import { invert, LIMITS, sameValue, shortId, type Change, type Patch } from '@archloom/core/model';
import type { Author } from '@archloom/core/protocol';
import { valueOf, type FieldChange } from './field-changes';

/** `external`: the file was changed by something else. */
export type ChangeReason = 'operation' | 'undo' | 'redo' | 'external';

/** One call or gesture. */
export interface Step {
  readonly changeId: string;
  readonly author: Author;
  readonly time: number;
  readonly intent?: string;
  readonly summary: string;
  readonly patch: Patch;
  /** Of an undo that could not go along the history, because other steps had come: the steps that it took back. */
  readonly undoes?: readonly string[];
}

export type Reversible = Pick<Step, 'patch'>;

const inverses = new WeakMap<Reversible, Patch>();

/** What making, undoing or redoing the step does. It is the same list each time, so work that was done ahead on it counts. */
export function effectOf(step: Reversible, reason: ChangeReason): Patch {
  if (reason !== 'undo') return step.patch;
  if (!inverses.has(step)) inverses.set(step, invert(step.patch));
  return inverses.get(step)!;
}

const changesById = new WeakMap<Patch, Map<string, Change>>();

function changeIn(patch: Patch, id: string): Change | undefined {
  if (patch.length < 50) return patch.find((change) => change.id === id);
  if (!changesById.has(patch)) changesById.set(patch, new Map(patch.map((change) => [change.id, change])));
  return changesById.get(patch)!.get(id);
}

/** A pending change keeps its id when it becomes a step. */
export function newChangeId(): string {
  return `change-${shortId()}`;
}

const TICK = 1 / 1024;
let latestTime = 0;

/** The time of a new step or card. It is later than any before, in the same millisecond too, and so tells their order. */
export function nextTime(): number {
  return (latestTime = Math.max(Date.now(), latestTime + TICK));
}

/** The one history of a model, shared by every person and agent. Both lists end with their most recent step. */
export class History {
  readonly done: Step[] = [];
  readonly undone: Step[] = [];
  private readonly byId = new Map<string, Step>();
  /** The ids of the latest undone steps that can no longer be redone. */
  private abandoned: string[] = [];
  /** The step that those followed. */
  private fork?: Step;

  /** For a history that is still empty. */
  restore({ done, undone }: Record<'done' | 'undone', readonly Step[]>): void {
    this.done.push(...done);
    this.undone.push(...undone);
    for (const step of [...undone, ...done]) this.byId.set(step.changeId, step);
  }

  push(step: Step): void {
    if (this.undone.length > 0) {
      if (this.undone.some(({ undoes }) => !undoes)) this.fork = this.done.at(-1);
      const ids = this.undone.splice(0).map(({ changeId }) => changeId);
      for (const id of ids) this.byId.delete(id);
      this.abandoned = [...this.abandoned, ...ids].slice(-LIMITS.requestKeys);
    }
    this.byId.set(step.changeId, step);
    if (this.done.push(step) > LIMITS.historySteps) this.byId.delete(this.done.shift()!.changeId);
  }

  next(direction: 'undo' | 'redo'): Step | undefined {
    return (direction === 'undo' ? this.done : this.undone).at(-1);
  }

  /** Moves the next step to the other list. A history that is being restored may not have had it yet. */
  travel(direction: 'undo' | 'redo', step: Step): void {
    const [from, to] = direction === 'undo' ? [this.done, this.undone] : [this.undone, this.done];
    from.pop();
    to.push(step);
    this.byId.set(step.changeId, step);
  }

  /** The effects of undoing or redoing in turn, up to and with `step`. None if the history has let go of it. */
  wayThrough(step: Reversible, direction: 'undo' | 'redo'): Patch {
    const steps: Reversible[] = direction === 'undo' ? this.done : this.undone;
    const at = steps.indexOf(step);
    return (at < 0 ? [] : steps.slice(at)).reverse().flatMap((each) => effectOf(each, direction));
  }

  /** The done steps, but for those that were undone out of turn and the steps that did that. */
  get inForce(): Step[] {
    const cancelled = new Set<string>();
    for (const { changeId, undoes } of this.done.toReversed())
      if (undoes && !cancelled.has(changeId)) for (const id of [changeId, ...undoes]) cancelled.add(id);
    return cancelled.size > 0 ? this.done.filter(({ changeId }) => !cancelled.has(changeId)) : this.done;
  }

  /** The undos out of turn that no other work has followed. */
  get latestUndos(): Step[] {
    return this.done.slice(this.done.findLastIndex((step) => !step.undoes || step === this.fork) + 1);
  }

  find(changeId: string): Step | undefined {
    return this.byId.get(changeId);
  }

  isUndone(changeId: string): boolean {
    return this.undone.some((step) => step.changeId === changeId) || this.abandoned.includes(changeId);
  }

  /** The steps after `step` that touched any of the records. */
  laterTouching(step: Step, ids: ReadonlySet<string>): Step[] {
    return this.done.slice(this.done.indexOf(step) + 1).filter(({ patch }) => patch.some(({ id }) => ids.has(id)));
  }

  lastWriter(id: string, field: FieldChange): Author | undefined {
    const wrote = ({ patch }: Step): boolean => {
      const { before, after } = changeIn(patch, id) ?? {};
      return !!after && (!before || !sameValue(valueOf(before, field), valueOf(after, field)));
    };
    return this.done.findLast(wrote)?.author;
  }
}
