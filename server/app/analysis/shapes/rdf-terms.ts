import type { NamedNode, Quad, Term as RdfTerm } from '@rdfjs/types';
import factory from 'rdf-validate-shacl/src/defaultEnv.js';
import { isIri, literal } from '../../formats/rdf/terms';
import type { Solution, Term } from '../graph/store';

/** Between the terms of a store's results and those of the validator. */

export const named = (iri: string): NamedNode => factory.namedNode(iri);

const nodeOf = ({ type, value }: Term): Quad['subject'] => (type === 'uri' ? named(value) : factory.blankNode(value));

export function rdfTermOf(term: Term): Quad['object'] {
  const { type, value, language, datatype } = term;
  return type === 'literal' ? factory.literal(value, language ?? (datatype && named(datatype))) : nodeOf(term);
}

export const quadOf = ({ s, p, o }: Solution): Quad => factory.quad(nodeOf(s!), named(p!.value), rdfTermOf(o!));

/** Undefined for what a query cannot name, such as a blank node. */
export function sparqlOf(term: RdfTerm): string | undefined {
  if (term.termType !== 'Literal')
    return term.termType === 'NamedNode' && isIri(term.value) ? `<${term.value}>` : undefined;
  return literal(term.value) + (term.language ? `@${term.language}` : `^^<${term.datatype.value}>`);
}
