import { fieldOf, limitExceeded, LIMITS, Refusal, shorten } from '@archloom/core/model';
import { Generator } from '@traqula/generator-sparql-1-2';
import { Parser } from '@traqula/parser-sparql-1-2';
import { z } from 'zod';
import { NAMESPACES, prefixLines, type Namespaces } from '../../formats/rdf/terms';
import type { SelectQuery } from './store';

type Query = Extract<ReturnType<Parser['parse']>, { type: 'query' }>;

/** What is sent on is written from the syntax tree, so no store can read the text in another way than we did. */
export type CheckedQuery = {
  readonly text: string;
  readonly namesGraphs: boolean;
  /** Only statements with one of these as predicate or as class have a bearing on its result. Undefined if any may have. */
  readonly reads?: readonly string[];
} & ({ readonly form: 'select'; readonly select: SelectQuery } | { readonly form: 'ask' | 'construct' | 'describe' });

const parser = new Parser();
const generator = new Generator();
const GENERATED = { sourceLocationType: 'autoGenerate' } as const;

const iriNode = z.object({ value: z.string(), prefix: z.string().optional() });

function iriOf(node: unknown, namespaces: Namespaces): string {
  const { prefix, value } = iriNode.parse(node);
  return prefix === undefined ? value : namespaces[prefix] + value;
}

/** A path of no steps matches every node, a reified triple stands for `rdf:reifies`, and a base hides what an IRI is. */
const OPEN_ENDED = new Set(['describe', '!', '*', '?', 'reifiedTriple', 'base']);

const notAllowed = (what: string): Refusal =>
  new Refusal('NOT_ALLOWED', `${what} is not allowed.`, 'Only SELECT, ASK, CONSTRUCT and DESCRIBE on this source run.');

export function parse(text: string, prefixes: Namespaces): Query {
  let tree;
  try {
    tree = parser.parse(text, { prefixes: { ...prefixes } });
  } catch (error) {
    const reason = shorten((error instanceof Error ? error.message : String(error)).replace(/\s+/g, ' '), 300);
    throw new Refusal('INVALID_ARGUMENT', `That is not valid SPARQL: ${reason}`, 'Correct the query.');
  }
  if (tree.type === 'query') return tree;
  const operation = tree.updates.find((update) => update.operation)?.operation;
  if (operation) throw notAllowed(`An update (${operation.subType})`);
  throw new Refusal('INVALID_ARGUMENT', 'The query is empty.', 'Write a SELECT, ASK, CONSTRUCT or DESCRIBE.');
}

/** Refuses whatever reaches beyond the source, and notes the prefixes in use. */
function inspect(node: unknown, namespaces: Namespaces, used: Set<string>): void {
  if (typeof node !== 'object' || node === null) return;
  const subType = 'subType' in node ? node.subType : undefined;
  if (subType === 'service') throw notAllowed('SERVICE');
  if (subType === 'namedNode') {
    const { prefix, value } = iriNode.parse(node);
    if (prefix !== undefined) used.add(prefix);
    // Virtuoso runs its own procedures for these, also where they stand as a predicate.
    if (/^(bif|sql):/i.test(iriOf(node, namespaces))) throw notAllowed(value);
  }
  if (subType === 'functionCall' && 'function' in node) {
    const iri = iriOf(node.function, namespaces);
    if (!iri.startsWith(NAMESPACES.xsd)) throw notAllowed(`The extension function <${shorten(iri, 100)}>`);
  }
  for (const child of Object.values(node)) inspect(child, namespaces, used);
}

const TYPE = `${NAMESPACES.rdf}type`;
const isIriNode = (node: unknown): boolean =>
  typeof node === 'object' && node !== null && fieldOf(node, 'subType') === 'namedNode';

/**
 * Adds every IRI in the query to `iris`, but `rdf:type` only where the class is left open. False if the query can also
 * match a predicate that it does not name.
 */
function namesItsPredicates(node: unknown, namespaces: Namespaces, iris: Set<string>): boolean {
  if (typeof node !== 'object' || node === null) return true;
  const [subType, predicate, annotations] = ['subType', 'predicate', 'annotations'].map((name) => fieldOf(node, name));
  if (typeof subType === 'string' && OPEN_ENDED.has(subType)) return false;
  if (typeof predicate === 'object' && predicate && fieldOf(predicate, 'subType') === 'variable') return false;
  if (Array.isArray(annotations) && annotations.length > 0) return false;
  if (subType === 'namedNode') iris.add(iriOf(node, namespaces));
  // A graph is there once it holds anything, and each of a model's graphs gives some class.
  if (subType === 'graph') iris.add(TYPE);
  const namesClass =
    isIriNode(predicate) && iriOf(predicate, namespaces) === TYPE && isIriNode(fieldOf(node, 'object'));
  return Object.values(node).every(
    (child) => (namesClass && child === predicate) || namesItsPredicates(child, namespaces, iris),
  );
}

export function checkLength(text: string): void {
  if (text.length > LIMITS.queryLength)
    throw limitExceeded('The query', LIMITS.queryLength, 'characters', 'Write a shorter one.');
}

/** `known` prefixes need no declaration. `rewrite` may change the syntax tree before it is checked. */
export function checkQuery(text: string, known: Namespaces, rewrite?: (query: Query) => void): CheckedQuery {
  const query = parse(text, known);
  rewrite?.(query);
  const namespaces = { ...known };
  for (const entry of query.context) if (entry.subType === 'prefix') namespaces[entry.key] = entry.value.value;
  const used = new Set<string>();
  inspect(query, namespaces, used);

  const bases = query.context.flatMap((entry) => (entry.subType === 'base' ? `BASE <${entry.value.value}>\n` : []));
  const prologue = bases.join('') + prefixLines(Object.fromEntries([...used].map((key) => [key, namespaces[key]!])));
  const write = (changes: Partial<Pick<Query, 'solutionModifiers' | 'datasets'>> = {}): string =>
    generator.generate({ ...query, context: [], ...changes });
  const iris = new Set<string>();
  const isPlain = namesItsPredicates(query, namespaces, iris) && ![...iris].some((iri) => iri.includes('\\'));
  const common = {
    text: prologue + write(),
    reads: isPlain ? [...iris] : undefined,
    namesGraphs: query.datasets.clauses.length > 0,
  };
  if (query.subType !== 'select') return { form: query.subType, ...common };

  const modifiers = query.solutionModifiers;
  const { limit: ownLimit = Infinity, offset: ownOffset = 0 } = modifiers.limitOffset ?? {};
  const graphs = query.datasets.clauses.map(({ clauseType, value: iri }) => {
    const name = 'prefix' in iri ? `${iri.prefix}:${iri.value}` : `<${iri.value}>`;
    return `\nFROM ${clauseType === 'named' ? 'NAMED ' : ''}${name}`;
  });
  const select: SelectQuery = {
    ordered: modifiers.order !== undefined,
    part(wanted, skipped) {
      const limit = Math.max(0, Math.min(wanted, ownLimit - skipped));
      const range = { limit: limit < Infinity ? limit : undefined, offset: ownOffset + skipped || undefined };
      const limitOffset = { type: 'solutionModifier', subType: 'limitOffset', loc: GENERATED, ...range } as const;
      return prologue + write({ solutionModifiers: { ...modifiers, limitOffset } });
    },
    count() {
      const solutionModifiers = { ...modifiers, order: undefined };
      const inner = write({ solutionModifiers, datasets: { ...query.datasets, clauses: [] } });
      return `${prologue}SELECT (COUNT(*) AS ?total)${graphs.join('')} WHERE { { ${inner} } }`;
    },
  };
  return { form: 'select', ...common, select };
}
