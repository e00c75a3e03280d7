import { isShared, ModelStatements } from '../../formats/rdf/model-statements';
import { graphBlocks, iriOfTerm, type Statement } from '../../formats/rdf/terms';
import type { Work } from '../../turns';
import { partOf } from './model-parts';
import { visitAll, type ModelSnapshot } from './model-snapshot';

/** What a model's whole graph holds, found without loading it. */
export interface Survey {
  readonly triples: number;
  readonly graphs: readonly string[];
  /** By class, the largest first. */
  readonly instances: ReadonlyMap<string, number>;
  /** The statements of a few records, among which each predicate and class of each graph occurs. */
  readonly specimens: string;
}

/** `frame` is what the graph holds beside the statements of records. */
export function* surveyOf(snapshot: ModelSnapshot, frame: readonly Statement[]): Work<Survey> {
  const [partsByGraph, instances] = [new Map<string, Set<string>>(), new Map<string, number>()];
  const [shared, specimens] = [new Set<string>(), new Array<readonly Statement[]>()];
  let triples = 0;
  const take = (statements: readonly Statement[]): void => {
    let isNew = false;
    for (const statement of statements) {
      const [graph, subject, predicate, object] = statement;
      if (isShared(predicate)) shared.add(subject + predicate + object);
      else triples++;
      if (predicate === 'a') instances.set(object, (instances.get(object) ?? 0) + 1);
      let parts = partsByGraph.get(graph);
      if (!parts) partsByGraph.set(graph, (parts = new Set()));
      isNew = parts.size < parts.add(partOf(statement)).size || isNew;
    }
    if (isNew) specimens.push(statements);
  };
  const source = new ModelStatements(snapshot);
  take(frame);
  yield* visitAll(snapshot.records(), (record) => take(source.of(record)));
  const counts = [...instances].map(([term, count]) => [iriOfTerm(term), count] as const);
  return {
    triples: triples + shared.size,
    graphs: [...partsByGraph.keys()].map(iriOfTerm).sort(),
    instances: new Map(counts.sort(([a, ofA], [b, ofB]) => ofB - ofA || (a < b ? -1 : 1))),
    specimens: graphBlocks(specimens.flat()),
  };
}
