import { limitExceeded, LIMITS, Refusal, shorten } from '@archloom/core/model';
import { Generator } from '@traqula/generator-sparql-1-2';
import { Parser } from '@traqula/parser-sparql-1-2';
import { NAMESPACES, prefixLines, type Namespaces } from '../../formats/rdf/terms';
import { iriNode, iriOf, readsOf, type Query, type Triple } from './query-reads';
import type { SelectQuery } from './store';

/** What is sent on is written from the syntax tree, so no store can read the text in another way than we did. */
export type CheckedQuery = {
  readonly text: string;
  readonly namesGraphs: boolean;
  /** Undefined if any statement may have a bearing on its result. */
  readonly reads?: {
    /** The statements with one of these as predicate or as class have one. */
    readonly named: readonly string[];
    /** So have those with one of these as subject or object. */
    readonly about: readonly string[];
    /** Queries of one column, whose results count as `about`. They read only what is named. */
    readonly finders: readonly SelectQuery[];
  };
} & ({ readonly form: 'select'; readonly select: SelectQuery } | { readonly form: 'ask' | 'construct' | 'describe' });

const parser = new Parser();
const generator = new Generator();
const GENERATED = { sourceLocationType: 'autoGenerate' } as const;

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

export function checkLength(text: string): void {
  if (text.length > LIMITS.queryLength)
    throw limitExceeded('The query', LIMITS.queryLength, 'characters', 'Write a shorter one.');
}

/** Without its prologue. */
const write = (query: Query, changes: Partial<Pick<Query, 'solutionModifiers' | 'datasets'>> = {}): string =>
  generator.generate({ ...query, context: [], ...changes });

function selectQuery(prologue: string, query: Query): SelectQuery {
  const modifiers = query.solutionModifiers;
  const { limit: ownLimit = Infinity, offset: ownOffset = 0 } = modifiers.limitOffset ?? {};
  const graphs = query.datasets.clauses.map(({ clauseType, value: iri }) => {
    const name = 'prefix' in iri ? `${iri.prefix}:${iri.value}` : `<${iri.value}>`;
    return `\nFROM ${clauseType === 'named' ? 'NAMED ' : ''}${name}`;
  });
  return {
    ordered: modifiers.order !== undefined,
    part(wanted, skipped) {
      const limit = Math.max(0, Math.min(wanted, ownLimit - skipped));
      const range = { limit: limit < Infinity ? limit : undefined, offset: ownOffset + skipped || undefined };
      const limitOffset = { type: 'solutionModifier', subType: 'limitOffset', loc: GENERATED, ...range } as const;
      return prologue + write(query, { solutionModifiers: { ...modifiers, limitOffset } });
    },
    count() {
      const solutionModifiers = { ...modifiers, order: undefined };
      const inner = write(query, { solutionModifiers, datasets: { ...query.datasets, clauses: [] } });
      return `${prologue}SELECT (COUNT(*) AS ?total)${graphs.join('')} WHERE { { ${inner} } }`;
    },
  };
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
  const reads = readsOf(query, namespaces);
  const finderOf = (triple: Triple): SelectQuery => {
    const patterns = [{ type: 'pattern' as const, subType: 'bgp' as const, triples: [triple], loc: GENERATED }];
    const where = { type: 'pattern', subType: 'group', patterns, loc: GENERATED } as const;
    return selectQuery(prologue, { ...parse('SELECT DISTINCT * {}', {}), where });
  };
  const common = {
    text: prologue + write(query),
    reads: reads && { named: [...reads.named], about: reads.about, finders: reads.finders.map(finderOf) },
    namesGraphs: query.datasets.clauses.length > 0,
  };
  if (query.subType !== 'select') return { form: query.subType, ...common };
  return { form: 'select', ...common, select: selectQuery(prologue, query) };
}
