import { isConcept, type Model, type ModelRecord } from '@archloom/core/model';
import type { RowConcepts } from '@archloom/core/protocol';
import { vocabularyTriples } from '../../formats/rdf/archimate-terms';
import { isLabelled, ModelStatements } from '../../formats/rdf/model-statements';
import { graphBlocks, termsFor, type Statement } from '../../formats/rdf/terms';
import type { Work } from '../../turns';
import { carriesOn } from '../carries-on';
import { sortOf } from './model-census';
import { isAbout, isIn, type Parts } from './model-parts';
import { visitAll } from './model-snapshot';
import type { ModelSource } from './model-source';
import { instanceCounts, specimensOf, statementCount } from './model-survey';

export type Reach = 'own' | 'around';

/** What a walk and the description of a resource read of a concept. `classes` are terms, with spaces between them. */
export type Outline = readonly [iri: string, classes: string, name?: string, source?: string, target?: string];

/** What the worker may ask of a model, with what it is told. Statements come as the text of `graphBlocks`. */
interface RequestTypes {
  revision: [undefined, string];
  /** The vocabulary and the provenance, which names this file. */
  frame: [file: string, string];
  /** One page of some parts. `from` is 0, or the `next` of the page before. */
  page: [{ parts: readonly string[]; loaded: Parts; from: number }, { blocks: string; next?: number }];
  /** Of these records alone, or with the relationships at them, what shows them and what they show. */
  excerpt: [{ ids: readonly string[]; reach: Reach; parts: Parts }, string];
  /** All that has one of these terms as subject or object. Each comes with the id of its record, which is not the root. */
  about: [ReadonlyMap<string, string>, string];
  /** Of the concepts among these records, or of the relationships at them. */
  outlines: [{ ids: readonly string[]; links: boolean }, Outline[]];
  /** Of all concepts, a page at a time. */
  outlinePage: [from: number, { outlines: Outline[]; next?: number }];
  instances: [file: string, ReadonlyMap<string, number>];
  specimens: [undefined, string];
  /** The stand-ins of the census. */
  sorts: [undefined, string];
  triples: [file: string, number];
  /** Whether it is the subject or object of any statement. */
  mentions: [{ iri: string; file: string }, boolean];
  /** The classes that the model adds to ArchiMate's. */
  specializations: [undefined, string[]];
  /** What has exactly this label. */
  labelled: [text: string, string[]];
  /** The keys are in lower case. */
  hasPropertyAmong: [keys: readonly string[], boolean];
  /** The IRI of a record that the graph describes. */
  iriOf: [id: string, string | undefined];
  /** For each list of ids: the relationships among them, and the elements among them and at those relationships' ends. */
  concepts: [readonly (readonly string[])[], RowConcepts[]];
}
export type RequestKind = keyof RequestTypes;
export type RequestInput<K extends RequestKind> = RequestTypes[K][0];
export type RequestResult<K extends RequestKind> = RequestTypes[K][1];
export type AskModel = <K extends RequestKind>(kind: K, input: RequestInput<K>) => Promise<RequestResult<K>>;

const STATEMENTS_A_PAGE = 5000;
const RECORDS_A_PAGE = 4000;

function frameOf(model: Model, file: string): Statement[] {
  const source = new ModelStatements(model);
  const graph = source.graph('vocabulary');
  return [...vocabularyTriples().map((triple): Statement => [graph, ...triple]), ...source.provenance(file)];
}

const iriOf = (model: Model, id: string): string => new ModelStatements(model).term(id).slice(1, -1);

function reached(model: Model, id: string, reach: Reach): ModelRecord[] {
  const own = model.get(id);
  return [
    ...(own ? [own] : []),
    ...(reach === 'around' ? [...model.links(id, 'relationship'), ...model.lookup('concept', id)] : []),
    ...(reach === 'around' && own?.kind === 'view' ? model.descendants(id) : []),
  ];
}

/** The wanted statements of the records that these ids lead to. */
function* blocksOf(
  model: Model,
  ids: readonly string[],
  recordsAt: (id: string) => ModelRecord[],
  isWanted: (statement: Statement) => boolean,
): Work<string> {
  const [source, records, statements] = [new ModelStatements(model), new Set<ModelRecord>(), new Array<Statement>()];
  yield* visitAll(ids, (id) => recordsAt(id).forEach((record) => records.add(record)));
  yield* visitAll([...records], (record) => {
    for (const statement of source.of(record)) if (isWanted(statement)) statements.push(statement);
  });
  return graphBlocks(statements);
}

function* outlinesOf(model: Model, records: readonly (ModelRecord | undefined)[]): Work<Outline[]> {
  const [source, outlines] = [new ModelStatements(model), new Array<Outline>()];
  const iri = (id: string, kind?: ModelRecord['kind']): string => source.term(id, kind).slice(1, -1);
  yield* visitAll(records, (record) => {
    if (!isConcept(record)) return;
    const own = [iri(record.id, record.kind), source.classesOf(record).join(' '), record.name] as const;
    const isLink = record.kind === 'relationship' && record.source && record.target;
    outlines.push(isLink ? [...own, iri(record.source), iri(record.target)] : own);
  });
  return outlines;
}

/** A row through junctions names only its last relationship. These lead up to that from what else the row names. */
function stepsUpTo(model: Model, id: string, named: ReadonlySet<string>, seen = new Set<string>()): string[] {
  const last = model.find(id, 'relationship');
  const junction = model.find(last?.source, 'element');
  if (!last || junction?.type !== 'Junction' || named.has(junction.id) || seen.has(junction.id)) return [];
  seen.add(junction.id);
  return model.lookup('target', junction.id, 'relationship').flatMap((step) => {
    if (!carriesOn(step.type, last.type)) return [];
    const before = stepsUpTo(model, step.id, named, seen);
    return before.length > 0 || named.has(step.source ?? '') ? [...before, step.id] : [];
  });
}

/** For a row that names elements alone. Its view draws every relationship among them and these. */
function junctionsBetween(model: Model, named: ReadonlySet<string>): string[] {
  const elements = [...named].filter((id) => model.find(id, 'element'));
  if (elements.length < 2 || [...named].some((id) => model.find(id, 'relationship'))) return [];
  return elements
    .flatMap((id) => model.lookup('target', id, 'relationship'))
    .flatMap((last) => stepsUpTo(model, last.id, named))
    .flatMap((id) => model.find(id, 'relationship')?.target ?? []);
}

function conceptsAmong(model: Model, given: readonly string[]): RowConcepts {
  const named = new Set(given);
  const steps = given.flatMap((id) => stepsUpTo(model, id, named));
  const all = new Set([...given, ...steps, ...junctionsBetween(model, named)]);
  const records = [...all].map((id) => model.get(id));
  const ids = records.flatMap((record) =>
    record?.kind === 'relationship' ? [record.source, record.target] : record?.id,
  );
  return {
    elementIds: [...new Set(ids)].flatMap((id) => model.find(id, 'element')?.id ?? []),
    relationshipIds: records.flatMap((record) => (record?.kind === 'relationship' ? record.id : [])),
  };
}

function* found<T>(value: T): Work<T> {
  yield;
  return value;
}

function* some(records: readonly ModelRecord[], test: (record: ModelRecord) => unknown): Work<boolean> {
  let passed = false;
  const visits = visitAll(records, (record) => (passed ||= !!test(record)));
  while (!passed && !visits.next().done) yield;
  return passed;
}

export const REQUESTS: {
  [K in RequestKind]: (source: ModelSource, input: RequestInput<K>) => Work<RequestResult<K>>;
} = {
  revision: ({ census }) => census.digest(),
  frame: ({ snapshot }, file) => found(graphBlocks(frameOf(snapshot, file))),

  *page({ snapshot, census }, { parts, loaded, from }) {
    const [sorts, wanted] = [new Set((yield* census.tallies(parts)).map(({ sort }) => sort)), new Set(parts)];
    const [records, source] = [sorts.size > 0 ? snapshot.records() : [], new ModelStatements(snapshot)];
    const statements: Statement[] = [];
    let at = from;
    for (let read = 0; at < records.length && read < RECORDS_A_PAGE && statements.length < STATEMENTS_A_PAGE; at++) {
      if (!sorts.has(sortOf(records[at]!))) continue;
      read++;
      for (const statement of source.of(records[at]!))
        if (isIn(wanted, statement) && !isIn(loaded, statement)) statements.push(statement);
    }
    return { blocks: graphBlocks(statements), next: at < records.length ? at : undefined };
  },

  excerpt: ({ snapshot }, { ids, reach, parts }) =>
    blocksOf(
      snapshot,
      ids,
      (id) => reached(snapshot, id, reach),
      (statement) => isIn(parts, statement),
    ),

  about: ({ snapshot }, terms) =>
    blocksOf(
      snapshot,
      [...terms.values()],
      (id) => [...reached(snapshot, id, 'around'), ...snapshot.referrers(id)],
      (statement) => isAbout(terms, statement),
    ),

  outlines: ({ snapshot }, { ids, links }) =>
    outlinesOf(
      snapshot,
      links ? [...new Set(ids.flatMap((id) => snapshot.links(id, 'relationship')))] : ids.map((id) => snapshot.get(id)),
    ),

  *outlinePage({ snapshot }, from) {
    const [records, end] = [snapshot.records(), from + RECORDS_A_PAGE];
    return {
      outlines: yield* outlinesOf(snapshot, records.slice(from, end)),
      next: end < records.length ? end : undefined,
    };
  },

  instances: (source, file) => instanceCounts(source, frameOf(source.snapshot, file)),

  *specimens(source) {
    return graphBlocks(yield* specimensOf(source));
  },

  *sorts({ census }) {
    return graphBlocks(yield* census.standIns());
  },

  *triples(source, file) {
    source.statementCount ??= yield* statementCount(source);
    return source.statementCount + frameOf(source.snapshot, file).length;
  },

  *mentions({ snapshot }, { iri, file }) {
    const [terms, source] = [new Set(termsFor(iri)), new ModelStatements(snapshot)];
    const names = (statement: Statement): boolean => isAbout(terms, statement);
    if (frameOf(snapshot, file).some(names)) return true;
    return yield* some(snapshot.records(), (record) => source.of(record).some(names));
  },

  specializations: ({ snapshot }) => found(snapshot.all('profile').map(({ id }) => iriOf(snapshot, id))),

  *labelled({ snapshot }, text) {
    const iris: string[] = [];
    yield* visitAll(snapshot.records(), (record) => {
      if (record.name === text && isLabelled(record)) iris.push(iriOf(snapshot, record.id));
    });
    return iris.sort();
  },

  hasPropertyAmong: ({ snapshot }, keys) =>
    some(snapshot.records(), ({ properties }) => properties?.some(({ key = '' }) => keys.includes(key.toLowerCase()))),

  iriOf({ snapshot }, id) {
    const kind = snapshot.get(id)?.kind;
    return found(kind && kind !== 'image' ? iriOf(snapshot, id) : undefined);
  },

  *concepts({ snapshot }, lists) {
    const concepts: RowConcepts[] = [];
    yield* visitAll(lists, (ids) => concepts.push(conceptsAmong(snapshot, ids)));
    return concepts;
  },
};
