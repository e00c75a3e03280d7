import { fieldOf } from '@archloom/core/model';
import type { Parser } from '@traqula/parser-sparql-1-2';
import { z } from 'zod';
import { NAMESPACES, type Namespaces } from '../../formats/rdf/terms';

/** Finds which statements a query can match, so that no more of a model need be loaded. */

export type Query = Extract<ReturnType<Parser['parse']>, { type: 'query' }>;
type Triples = Extract<NonNullable<Query['where']>['patterns'][number], { subType: 'bgp' }>;
export type Triple = Extract<Triples['triples'][number], { type: 'triple' }>;

export const iriNode = z.object({ value: z.string(), prefix: z.string().optional() });

export function iriOf(node: unknown, namespaces: Namespaces): string {
  const { prefix, value } = iriNode.parse(node);
  return prefix === undefined ? value : namespaces[prefix] + value;
}

/** A path of no steps matches every node, a reified triple stands for `rdf:reifies`, and a base hides what an IRI is. */
const OPEN_ENDED = new Set(['!', '*', '?', 'reifiedTriple', 'base']);
const TYPE = `${NAMESPACES.rdf}type`;

const is = (node: unknown, subType: string): node is object =>
  typeof node === 'object' && node !== null && fieldOf(node, 'subType') === subType;
const isTriples = (node: unknown): node is Triples => is(node, 'bgp');
const variableIn = (node: unknown): unknown => is(node, 'variable') && fieldOf(node, 'value');

class Reads {
  /** Every IRI in the query, but `rdf:type` only where the class is left open. */
  readonly named = new Set<string>();
  /** The resources at an end of a predicate that is left open. */
  readonly about: string[] = [];
  /** Where that end is a variable, a triple beside it which says what the variable can be. */
  readonly finders: Triple[] = [];

  constructor(private readonly namespaces: Namespaces) {}

  /** False if the node may match more than is noted. `beside` are the triples that are joined with it. */
  note(node: unknown, beside: readonly Triple[] = []): boolean {
    if (typeof node !== 'object' || node === null) return true;
    const [subType, predicate, annotations] = ['subType', 'predicate', 'annotations'].map((name) =>
      fieldOf(node, name),
    );
    if (typeof subType === 'string' && OPEN_ENDED.has(subType)) return false;
    if (Array.isArray(annotations) && annotations.length > 0) return false;
    if (isTriples(node)) {
      const triples = node.triples.filter((each) => each.type === 'triple');
      return node.triples.every((each) => this.note(each, triples));
    }
    if (variableIn(predicate) && !['subject', 'object'].some((end) => this.noteEnd(fieldOf(node, end), beside)))
      return false;
    if (subType === 'describe' && ![fieldOf(node, 'variables')].flat().every((each) => this.noteEnd(each, [])))
      return false;
    if (subType === 'namedNode') this.named.add(iriOf(node, this.namespaces));
    // A graph is there once it holds anything, and each of a model's graphs gives some class.
    if (subType === 'graph') this.named.add(TYPE);
    const namesClass =
      is(predicate, 'namedNode') &&
      iriOf(predicate, this.namespaces) === TYPE &&
      is(fieldOf(node, 'object'), 'namedNode');
    // What CONSTRUCT makes of the matches is not read.
    const unread = namesClass ? predicate : subType === 'construct' && fieldOf(node, 'template');
    return Object.values(node).every((child) => child === unread || this.note(child));
  }

  private noteEnd(end: unknown, beside: readonly Triple[]): boolean {
    if (is(end, 'namedNode')) return this.about.push(iriOf(end, this.namespaces)) > 0;
    const variable = variableIn(end);
    const saysWhat = beside.filter(
      ({ subject, predicate }) => variable && variableIn(subject) === variable && is(predicate, 'namedNode'),
    );
    // A name or an id fits fewer things than a class does.
    const finder =
      saysWhat.find(({ object }) => is(object, 'literal')) ?? saysWhat.find(({ object }) => is(object, 'namedNode'));
    return !!finder && this.finders.push(finder) > 0;
  }
}

/** Undefined if the query may match anything. */
export function readsOf(query: Query, namespaces: Namespaces): Reads | undefined {
  const reads = new Reads(namespaces);
  return reads.note(query) && ![...reads.named].some((iri) => iri.includes('\\')) ? reads : undefined;
}
