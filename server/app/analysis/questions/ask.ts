import { compareNames } from '@archloom/core/basics';
import { limitExceeded, LIMITS, plural } from '@archloom/core/model';
import type { QuestionAnswer, QuestionArguments } from '@archloom/core/protocol';
import { literal } from '../../formats/rdf/terms';
import { CAPABILITIES } from '../graph/capabilities';
import type { Dataset } from '../graph/dataset';
import { partsReadBy } from '../graph/model-parts';
import type { CheckedQuery } from '../graph/read-only-sparql';
import { plainSelect, type Table } from '../graph/store';
import { countByWeight, select } from '../graph/template';
import { parameterKey, resolveArguments } from './arguments';
import type { Catalogue } from './catalogue';
import { followsJunctions, junctionBindings } from './junctions';
import { present, presentPlainly, shownIri, type Presented } from './present';
import { textIn, type Arguments, type Procedure, type Question, type Row } from './question';

export interface Asking {
  /** A question of the catalogue, or else `sparql`. */
  readonly name?: string;
  readonly sparql?: string;
  readonly parameters?: QuestionArguments;
  readonly limit?: number;
  readonly offset?: number;
  /** For the command line, which prints every row unless it is told a limit. */
  readonly uncapped?: boolean;
}

/** An answer before it is tied to its revision. */
export type Findings = Omit<QuestionAnswer, 'evidenceId' | 'dataset' | 'revision' | 'profile' | 'includesPending'>;

/** A result of up to this many rows is put in the order of its names. A longer one keeps that of its IRIs. */
const SORTED_ROWS = 2000;

const QUERIES_KEPT = 3;

interface Range {
  readonly limit: number;
  readonly offset: number;
}

/** A question or query that has passed every check, with its SPARQL where it is one query. */
export interface Prepared extends Range {
  readonly question?: Question;
  readonly args: Arguments;
  readonly text?: string;
  readonly checked?: CheckedQuery;
}

/** Text that we did not write is parsed. Only then is the parser loaded. */
async function check(dataset: Dataset, template: string, { terms }: Arguments): Promise<CheckedQuery> {
  const { checkLength, checkQuery } = await import('../graph/read-only-sparql');
  checkLength(template);
  return checkQuery(await dataset.render(template, terms, true), dataset.profile.namespaces);
}

/** A parameter of hand-written SPARQL is a number, an IRI in angle brackets, or else text. */
async function literalArguments(dataset: Dataset, given: QuestionArguments): Promise<Arguments> {
  const terms: Record<string, string> = {};
  for (const [name, value] of Object.entries(given)) {
    const resource = { name, parameters: { [name]: { type: 'resource' as const } } };
    if (typeof value === 'number') terms[name] = ` ${value} `;
    else if (!/^<\S+:\S+>$/.test(value)) terms[name] = literal(value);
    else Object.assign(terms, (await resolveArguments(dataset, resource, { [name]: value })).terms);
  }
  return { terms, values: Object.fromEntries(Object.entries(given).map(([name, value]) => [name, String(value)])) };
}

export async function prepare(dataset: Dataset, catalogue: Catalogue, asking: Asking): Promise<Prepared> {
  const question = asking.sparql === undefined ? await catalogue.expect(dataset, asking.name ?? '') : undefined;
  const entries = Object.entries(asking.parameters ?? {});
  // linked-archi-mcp's callers give the limit as a parameter.
  const asLimit = entries.find(([key]) => question && !question.parameters?.[key] && parameterKey(key) === 'limit');
  const given = Object.fromEntries(entries.filter((entry) => entry !== asLimit || !/^\d+$/.test(String(entry[1]))));
  const everything = { rows: LIMITS.workingRows, maxRows: LIMITS.workingRows };
  const { rows, maxRows } = asking.uncapped ? everything : dataset.profile.limits;
  const range = { limit: asking.limit ?? Number(asLimit?.[1] ?? Math.min(rows, maxRows)), offset: asking.offset ?? 0 };
  if (range.limit > maxRows) throw limitExceeded('The limit', maxRows, 'rows', 'Read the rest with offset.');

  const args = await (question ? resolveArguments(dataset, question, given) : literalArguments(dataset, given));
  const template = question?.answer ?? asking.sparql;
  if (typeof template !== 'string') return { ...range, question, args };
  if (question && question.stage !== 'project') {
    const joined = followsJunctions(template) ? await junctionBindings(dataset) : {};
    return { ...range, question, args, text: await dataset.render(template, { ...args.terms, ...joined }) };
  }
  const checked = await check(dataset, template, args);
  return { ...range, question, args, text: checked.text, checked };
}

async function runChecked(dataset: Dataset, query: CheckedQuery, { limit, offset }: Range): Promise<Table> {
  const store = await dataset.storeFor(query);
  if (query.form === 'select') return store.select(query.select, limit, offset);
  if (query.form === 'ask') {
    const [value, datatype] = [String(await store.ask(query.text)), 'http://www.w3.org/2001/XMLSchema#boolean'];
    return { columns: ['answer'], rows: [{ answer: { type: 'literal', value, datatype } }], total: 1 };
  }
  const triples = await store.construct(query.text);
  return triples.select(
    plainSelect(select('?subject ?predicate ?object', '?subject ?predicate ?object')),
    limit,
    offset,
  );
}

const isResource = ({ terms, values }: Arguments, name: string): boolean => terms[name] === `<${values[name]}>`;
const resourcesIn = (args: Arguments): string[] =>
  Object.keys(args.values).flatMap((name) => (isResource(args, name) ? args.values[name]! : []));

async function runTemplate(
  dataset: Dataset,
  text: string,
  { question, args, limit, offset }: Prepared,
): Promise<Table> {
  const sorts = question?.tallied && (await dataset.source.model?.sorts());
  if (sorts) return sorts.select(plainSelect(countByWeight(text)), limit, offset);
  const near =
    question?.local && (await dataset.source.model?.storeAbout(resourcesIn(args), 'around', partsReadBy(text)));
  const store = near ?? dataset.source.store;
  if (offset >= SORTED_ROWS || text.includes('ORDER BY DESC')) return store.select(plainSelect(text), limit, offset);
  const table = await store.select(plainSelect(text), Math.max(SORTED_ROWS, offset + limit), 0);
  const rows = [...table.rows];
  if (table.total <= SORTED_ROWS && rows.length > 1) {
    const leading = (row: (typeof rows)[number]): string => row[table.columns[0]!]?.value ?? '';
    const iris = rows.flatMap((row) => (row[table.columns[0]!]?.type === 'uri' ? leading(row) : []));
    const known = await dataset.describe(iris);
    const key = (row: (typeof rows)[number]): string => known.get(leading(row))?.name ?? leading(row);
    rows.sort((a, b) => compareNames(key(a), key(b)));
  }
  return { ...table, rows: rows.slice(offset, offset + limit) };
}

const lastRun = new WeakMap<Dataset, { asked: string; rows: readonly Row[]; log: readonly string[] }>();

/** A procedure finds all its rows at once, so its later pages are taken from the run that gave the first. */
async function runProcedure(
  dataset: Dataset,
  procedure: Procedure,
  { question, args, offset }: Prepared,
): Promise<readonly Row[]> {
  const [asked, last] = [JSON.stringify([question?.name, args.terms]), lastRun.get(dataset)];
  if (offset > 0 && last?.asked === asked) {
    dataset.log = [...last.log];
    return last.rows;
  }
  lastRun.delete(dataset);
  const rows = await procedure.rows(dataset, args);
  lastRun.set(dataset, { asked, rows, log: dataset.log.slice(0, QUERIES_KEPT) });
  return rows;
}

async function tableOf(
  dataset: Dataset,
  prepared: Prepared,
): Promise<Table<Row> & Pick<Findings, 'totals' | 'legend'>> {
  const { question, text, checked, limit, offset } = prepared;
  if (text !== undefined) dataset.log.push(text);
  if (checked) return runChecked(dataset, checked, prepared);
  if (typeof question?.answer !== 'object') return runTemplate(dataset, text!, prepared);
  const rows = await runProcedure(dataset, question.answer, prepared);
  const { columns, certainties, legend } = question.answer;
  const table = { columns: columns.split(' '), rows: rows.slice(offset, offset + limit), total: rows.length, legend };
  if (!certainties) return table;
  const count = (word: string): number => rows.filter(({ certainty }) => textIn(certainty) === word).length;
  const totals = Object.fromEntries(Object.keys(certainties).map((word) => [word, count(word)]));
  return { ...table, totals, legend: certainties };
}

export async function answer(dataset: Dataset, prepared: Prepared): Promise<Findings> {
  const { question, args, limit, offset } = prepared;
  const [started, executedAt] = [performance.now(), new Date().toISOString()];
  dataset.log = [];
  const { columns, rows, total, totals, legend } = await tableOf(dataset, prepared);
  const queries = dataset.log.slice(0, QUERIES_KEPT);
  const presented: Presented = await (question
    ? present(dataset, columns, rows, resourcesIn(args))
    : presentPlainly(dataset, columns, rows));

  const warnings = (question?.needs ?? [])
    .filter((capability) => dataset.profile.capabilities[capability] === 'partial')
    .map((capability) => `Only part of this source has ${CAPABILITIES[capability].noun}.`);
  if (rows.length < Math.min(limit, total - offset))
    warnings.push(`The endpoint stopped at ${plural(rows.length, 'row')}. With ORDER BY, the rest is fetched too.`);
  const parameters = Object.entries(args.values).map(
    ([name, value]) => [name, isResource(args, name) ? shownIri(dataset, value) : value] as const,
  );
  return {
    question: question?.name,
    parameters: Object.fromEntries(parameters),
    ...presented,
    rowCount: total,
    totals,
    legend,
    offset,
    doesNotProve: question?.doesNotProve,
    warnings,
    queries,
    executedAt,
    elapsedMs: Math.round(performance.now() - started),
  };
}
