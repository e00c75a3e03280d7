import { sameValue, type Model, type ModelRecord, type Patch } from '@archloom/core/model';
import { ModelStatements } from '../../formats/rdf/model-statements';
import type { Statement } from '../../formats/rdf/terms';
import type { Work } from '../../turns';
import { ModelCensus, sortOf } from './model-census';
import { ModelSnapshot, visitAll, type Reading } from './model-snapshot';

/** What takes a graph from one state of its model to the next. Some of `said` may be there already. */
export interface Restatement {
  readonly gone: readonly Statement[];
  readonly said: readonly Statement[];
}

/** After a change to more records, it costs less to load again what is then asked about. */
const MOST_RESTATED = 50_000;

/** A reference names its target's kind, and a figure with no size of its own takes that of its type or its image. */
const isSameToReferrers = (before?: ModelRecord, after?: ModelRecord): boolean =>
  !!before && before.kind === after?.kind && before.kind !== 'image' && sortOf(before) === sortOf(after);

/**
 * The state of a model that questions are about. It lives beside the model, so the worker that runs the queries needs no
 * copy of the records. Bringing it to any reader's state costs only what differs.
 */
export class ModelSource {
  snapshot: ModelSnapshot;
  census: ModelCensus;
  /** How many distinct statements the records make, once someone has counted them. */
  statementCount?: number;
  private next?: ModelSnapshot;

  constructor(private readonly committed: Model) {
    this.snapshot = new ModelSnapshot(committed);
    this.census = new ModelCensus(this.snapshot);
  }

  /** To be called as each patch is committed. */
  noteCommitted(patch: Patch): void {
    this.snapshot.noteCommitted(patch);
    this.next?.noteCommitted(patch);
    if (this.census.reading !== this.snapshot) this.census.reading?.noteCommitted(patch);
  }

  /** One move at a time. Undefined if a graph of the earlier state has to be given up. */
  *moveTo(reading: Reading): Work<Restatement | undefined> {
    const [last, next] = [this.snapshot, new ModelSnapshot(this.committed, reading)];
    this.next = next;
    const changed: string[] = [];
    yield* visitAll([...new Set([...last.pinned.keys(), ...next.pinned.keys()])], (id) => {
      if (!sameValue(last.get(id), next.get(id))) changed.push(id);
    });
    // Every IRI holds the root's id.
    const startsOver = changed.length > MOST_RESTATED || last.rootId !== next.rootId;
    const restatement = startsOver ? undefined : yield* this.restate(changed, last, next);
    if (startsOver) [this.census, this.statementCount] = [new ModelCensus(next), undefined];
    [this.snapshot, this.next] = [next, undefined];
    return restatement;
  }

  private *restate(changed: readonly string[], last: Model, next: Model): Work<Restatement> {
    const affected = new Set(changed);
    for (const model of [last, next]) {
      const source = new ModelStatements(model);
      yield* visitAll(changed, (id) => {
        const [record, isReplaced] = [model.get(id), !isSameToReferrers(last.get(id), next.get(id))];
        if (record) for (const other of source.entangledWith(record, isReplaced)) affected.add(other.id);
      });
    }
    const [old, now] = [yield* this.take(last, [...affected], -1), yield* this.take(next, [...affected], 1)];
    if (this.statementCount !== undefined) this.statementCount += now.size - old.size;
    return { gone: [...old].flatMap(([key, statement]) => (now.has(key) ? [] : [statement])), said: [...now.values()] };
  }

  /** The statements of some records, which are thereby added to the census or taken out of it. */
  private *take(model: Model, ids: readonly string[], sign: 1 | -1): Work<Map<string, Statement>> {
    const [source, found] = [new ModelStatements(model), new Map<string, Statement>()];
    yield* visitAll(ids, (id) => {
      const record = model.get(id);
      if (!record) return;
      const statements = source.of(record);
      this.census.take(record, statements, sign);
      for (const statement of statements) found.set(statement.join(' '), statement);
    });
    return found;
  }
}
