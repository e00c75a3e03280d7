import { addTo } from '@archloom/core/basics';
import { ModelStatements, SHARED_PREDICATES } from '../../formats/rdf/model-statements';
import { iriOfTerm, type Statement } from '../../formats/rdf/terms';
import type { Work } from '../../turns';
import { sortOf } from './model-census';
import { ALL_CLASSES, partOf } from './model-parts';
import { visitAll } from './model-snapshot';
import type { ModelSource } from './model-source';

/** What a model's whole graph holds, found without loading it. `frame` is what it holds beside its records' statements. */

/** By class, the largest first. */
export function* instanceCounts({ census }: ModelSource, frame: readonly Statement[]): Work<Map<string, number>> {
  const counts = new Map<string, number>();
  const add = (term: string, count: number): unknown =>
    counts.set(iriOfTerm(term), (counts.get(iriOfTerm(term)) ?? 0) + count);
  for (const [, , predicate, object] of frame) if (predicate === 'a') add(object, 1);
  for (const { part, count } of yield* census.tallies([ALL_CLASSES])) add(part, count);
  return new Map([...counts].sort(([a, ofA], [b, ofB]) => ofB - ofA || (a < b ? -1 : 1)));
}

/** The statements of a few records, among which each predicate and class of each sort of record occurs. */
export function* specimensOf({ snapshot, census }: ModelSource): Work<Statement[]> {
  const unseen = new Map<string, string[]>();
  for (const { sort, part } of yield* census.tallies()) addTo(unseen, sort, part);
  const [source, specimens] = [new ModelStatements(snapshot), new Array<Statement[]>()];
  yield* visitAll(snapshot.records(), (record) => {
    const sought = unseen.get(sortOf(record));
    if (!sought?.length) return;
    const statements = source.of(record);
    const left = sought.filter((part) => !statements.some((statement) => partOf(statement) === part));
    if (left.length < sought.length) specimens.push(statements);
    unseen.set(sortOf(record), left);
  });
  return specimens.flat();
}

/** How many distinct statements the records make. */
export function* statementCount({ snapshot, census }: ModelSource): Work<number> {
  const [sorts, shared] = [new Set<string>(), new Set<string>()];
  let unshared = 0;
  for (const { sort, part, isClass, count } of yield* census.tallies())
    if (!isClass && SHARED_PREDICATES.has(part)) sorts.add(sort);
    else unshared += count;
  const source = new ModelStatements(snapshot);
  yield* visitAll(snapshot.records(), (record) => {
    if (!sorts.has(sortOf(record))) return;
    for (const [, subject, predicate, object] of source.of(record))
      if (SHARED_PREDICATES.has(predicate)) shared.add(subject + predicate + object);
  });
  return unshared + shared.size;
}
