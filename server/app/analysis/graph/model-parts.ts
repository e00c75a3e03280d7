import { NAMESPACES, termsFor, type Statement } from '../../formats/rdf/terms';

/**
 * Most of a model's graph is of no use to most questions, so it is loaded in parts. A part is named by a term, as
 * statements write it. It is the statements with that predicate, or those that give something that class.
 */
export type Parts = ReadonlySet<string>;

export const WHOLE_GRAPH = '*';
export const ALL_CLASSES = 'a';

/** What the description of a resource reads. */
export const OUTLINE: readonly string[] = [ALL_CLASSES, 'skos:prefLabel', 'rdfs:subClassOf'];

/** The smallest part that holds a statement. */
export const partOf = (statement: Statement): string => statement[statement[2] === 'a' ? 3 : 2];

export const isIn = (parts: Parts, statement: Statement): boolean =>
  parts.has(WHOLE_GRAPH) || parts.has(statement[2]) || parts.has(partOf(statement));

export const isAbout = (terms: Pick<Parts, 'has'>, [, subject, , object]: Statement): boolean =>
  terms.has(subject) || terms.has(object);

export const partsNamedBy = (iris: readonly string[]): string[] =>
  iris.flatMap((iri) => (iri === `${NAMESPACES.rdf}type` ? ALL_CLASSES : termsFor(iri)));

/** Parameters are literals and IRIs. Nothing in them is syntax. */
const TERM = /"(?:[^"\\]|\\.)*"|<([^\s<>]*)>/g;
const VARIABLE_LIST = /\b(SELECT( DISTINCT)?|GROUP BY|ORDER BY( DESC\(\?\w+\))?|VALUES \()( ?\?\w+)+/g;
/** A variable with a term on either side of it. */
const ANY_PREDICATE = /(\?\w+|[>;[])\s*\?\w+\s*[?<[\d]/;
/** The variables of `@is` and `@any` only take classes that the query names. */
const ANY_CLASS = /\sa\s+(?!<|\?_class)/;

/** The parts that a query rendered from one of our own templates can match in. In doubt it names too many. */
export function partsReadBy(query: string): string[] {
  const syntax = query.replace(TERM, '<>').replace(VARIABLE_LIST, '');
  if (ANY_PREDICATE.test(syntax)) return [WHOLE_GRAPH];
  const named = partsNamedBy([...query.matchAll(TERM)].flatMap(([, iri]) => iri ?? []));
  return ANY_CLASS.test(syntax) ? [ALL_CLASSES, ...named] : named;
}
