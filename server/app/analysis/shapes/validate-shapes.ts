import { compact, Refusal, shorten } from '@archloom/core/model';
import type { AnswerRow } from '@archloom/core/protocol';
import type { DatasetCore, Quad, Term as RdfTerm } from '@rdfjs/types';
import Validator from 'rdf-validate-shacl';
import factory from 'rdf-validate-shacl/src/defaultEnv.js';
import type { Shape } from 'rdf-validate-shacl/src/shapes-graph.js';
import { localName, NAMESPACES } from '../../formats/rdf/terms';
import type { Dataset } from '../graph/dataset';
import { EmbeddedStore } from '../graph/embedded-store';
import { loadRdf, loadRdfFile } from '../graph/rdf-files';
import { iriTerm, plainSelect, textTerm, type Solution, type Term } from '../graph/store';
import { select } from '../graph/template';
import type { Findings } from '../questions/ask';
import { present, shownIri } from '../questions/present';
import { IndexedData } from './indexed-data';
import { named, quadOf } from './rdf-terms';
import { isShape, restateShapes } from './restate-shapes';
import { customParameters, isUnsupported, unsupportedIn, type Unsupported } from './shape-support';
import { SparqlConstraints } from './sparql-constraints';

export interface ShapesRequest {
  readonly files: readonly string[];
  readonly text?: string;
  readonly limit?: number;
  readonly offset?: number;
}

export interface Verdict {
  /** `incomplete`: nothing was found, but a shape was not evaluated or no shape applied to anything. */
  readonly status: 'conforms' | 'violations' | 'incomplete';
  readonly focusNodes: number;
  readonly notEvaluated: readonly { shape: string; reason: string }[];
  readonly coverage: {
    /** Instances by type, of the types that a shape targets. */
    readonly covered: AnswerRow;
    readonly notCovered: AnswerRow;
    readonly targetsWithoutInstances: readonly string[];
  };
}

const { sh, rdf, rdfs, owl } = NAMESPACES;
const TRIPLES = select('?s ?p ?o', '?s ?p ?o');
const COLUMNS = ['focus', 'severity', 'message', 'path', 'value', 'constraint', 'shape'];
const TARGETING = /#target(Class|Node|SubjectsOf|ObjectsOf)?$/;

async function readShapes({ files, text }: ShapesRequest): Promise<DatasetCore> {
  const store = new EmbeddedStore();
  for (const file of files) await loadRdfFile(store, file);
  if (text) loadRdf(store, text);
  return factory.dataset((await store.select(plainSelect(TRIPLES), Infinity, 0)).rows.map(quadOf));
}

/** What these lead to is never a predicate. */
const NO_PATH = new Set([
  `${rdf}type`,
  ...'targetClass targetNode class datatype nodeKind severity hasValue node property'
    .split(' ')
    .map((name) => sh + name),
]);

/** Only the predicates and classes that the shapes name are read, unless a closed shape needs them all. */
async function readData(dataset: Dataset, shapes: DatasetCore): Promise<DatasetCore> {
  const subClassOf = `${rdfs}subClassOf`;
  const hierarchy = factory.dataset(
    dataset.classes.links.map(([child, parent]) => factory.quad(named(child), named(subClassOf), named(parent))),
  );
  const others: Quad[] = [];
  // Only the hierarchy has two origins, and so may repeat a statement.
  const add = (quad: Quad): unknown => (quad.predicate.value === subClassOf ? hierarchy.add(quad) : others.push(quad));
  const data = (): DatasetCore => new IndexedData([...hierarchy, ...others]);
  const read = async (columns: string, fixed: Record<string, string>): Promise<void> => {
    const entries = Object.entries(fixed);
    const pattern = fixed.o ? `?s a <${fixed.o}>` : `?s ${fixed.p ? `<${fixed.p}>` : '?p'} ?o`;
    const given = Object.fromEntries(entries.map(([place, iri]) => [place, iriTerm(iri)]));
    for (const row of await dataset.inAnyOrder(columns, pattern)) add(quadOf({ ...row, ...given }));
  };
  if (shapes.match(null, named(`${sh}closed`)).size > 0) return read('?s ?p ?o', {}).then(data);

  const [predicates, classes] = [new Set([subClassOf]), new Set<string>()];
  for (const { subject, predicate, object } of shapes) {
    if (object.termType !== 'NamedNode') continue;
    if (!NO_PATH.has(predicate.value)) predicates.add(object.value);
    else if (/#(targetClass|class)$/.test(predicate.value)) classes.add(object.value);
    else if (object.value === `${rdfs}Class`) classes.add(subject.value);
  }
  for (const p of predicates) await read('?s ?o', { p });
  const inhabited = await dataset.instanceCounts();
  for (const o of predicates.has(`${rdf}type`) ? [] : dataset.classes.withSubclasses(classes))
    if (inhabited.has(o)) await read('?s', { p: `${rdf}type`, o });
  return data();
}

async function coverageOf(dataset: Dataset, targets: ReadonlySet<string>): Promise<Verdict['coverage']> {
  const { classes } = dataset;
  const counts = await dataset.instanceCounts();
  const [covered, notCovered]: [Record<string, number>, Record<string, number>] = [{}, {}];
  const reached = classes.withSubclasses(targets);
  for (const [iri, count] of counts) {
    if (classes.general.has(iri) && !targets.has(iri)) continue;
    if (reached.has(iri)) covered[shownIri(dataset, iri)] = count;
    else if (await dataset.isConceptClass(iri)) notCovered[shownIri(dataset, iri)] = count;
  }
  const inhabited = classes.withSuperclasses(counts.keys());
  const empty = [...targets].filter((iri) => !inhabited.has(iri));
  return { covered, notCovered, targetsWithoutInstances: empty.map((iri) => shownIri(dataset, iri)) };
}

const cellOf = (term: RdfTerm | null | undefined): Term | undefined =>
  term?.termType === 'NamedNode' ? iriTerm(term.value) : term ? textTerm(term.value) : undefined;

/** What one shape finds, or why it cannot run. */
function run(validator: Validator, shape: Shape, name: string, nodes: readonly RdfTerm[]): Solution[] | Unsupported {
  const engine = validator.validationEngine.clone();
  try {
    for (const focus of nodes) {
      // Against recursion, an engine passes a node that it has met fifty times, even if it came from fifty focus nodes.
      for (const each of [engine, validator.validationEngine]) each.nodeCheckCounters = {};
      engine.validateNodeAgainstShape(focus, shape, validator.$data);
    }
    return engine.getReport().results.map((result) => {
      const constraint = localName(result.sourceConstraintComponent.value).replace('ConstraintComponent', '');
      return {
        focus: cellOf(result.focusNode),
        severity: textTerm(localName(result.severity.value)),
        message: textTerm(result.message[0]?.value ?? `${constraint} is not met`),
        path: result.path?.termType === 'NamedNode' ? iriTerm(result.path.value) : undefined,
        value: cellOf(result.value),
        constraint: textTerm(constraint),
        shape: textTerm(name),
      };
    });
  } catch (error) {
    return { reason: shorten(`it failed to run: ${String(error)}`, 200), separable: false };
  }
}

/** Each shape runs by itself, so one that fails to run is reported and costs no other. */
export async function validateShapes(
  dataset: Dataset,
  request: ShapesRequest,
): Promise<Findings & { verdict: Verdict }> {
  const [started, executedAt] = [performance.now(), new Date().toISOString()];
  const shapes = restateShapes(await readShapes(request));
  const statements = [...shapes];
  if (!statements.some(({ predicate }) => predicate.value.startsWith(sh)))
    throw new Refusal(
      'INVALID_ARGUMENT',
      'There are no SHACL shapes to validate with.',
      'Give a file or text of shapes.',
    );
  const custom = customParameters(shapes);
  const validator = new Validator(
    factory.dataset(statements.filter(({ predicate }) => !isUnsupported(predicate, custom))),
  );
  const sparql = new SparqlConstraints(dataset, shapes, validator);
  const data = (validator.$data = factory.clownface({ dataset: await readData(dataset, shapes) }));

  const notEvaluated = statements.flatMap(({ predicate, object }) => {
    if (predicate.value === `${sh}entailment`) return { shape: object.value, reason: 'sh:entailment is not supported' };
    const isMissing =
      predicate.value === `${owl}imports` &&
      !shapes.has(factory.quad(named(object.value), named(`${rdf}type`), named(`${owl}Ontology`)));
    return isMissing ? { shape: object.value, reason: 'owl:imports is not fetched; give its file too' } : [];
  });
  const isClass = ({ subject, object }: Quad): boolean => object.value === `${rdfs}Class` && isShape(shapes, subject);
  const targeting = statements.filter((quad) => TARGETING.test(quad.predicate.value) || isClass(quad));
  const misspelled = statements.filter(
    ({ predicate }) => isUnsupported(predicate, custom) && /#target/i.test(predicate.value),
  );
  const roots = new Map([...targeting, ...misspelled].map(({ subject }) => [subject.value, subject]));
  const [targets, focusNodes, results] = [new Set<string>(), new Set<string>(), new Array<Solution>()];
  for (const root of roots.values()) {
    const [shape, name] = [
      validator.shapesGraph.getShape(root),
      root.termType === 'NamedNode' ? root.value : '(unnamed)',
    ];
    if (shape.deactivated) continue;
    const nodes = shape.getTargetNodes(data).sort((a, b) => (a.value < b.value ? -1 : 1));
    let found: Solution[] | Unsupported;
    do found = run(validator, shape, name, nodes);
    while (await sparql.fetchWanted());
    const unsupported = [...unsupportedIn(shapes, root, custom, sparql), ...(Array.isArray(found) ? [] : [found])];
    notEvaluated.push(
      ...[...new Set(unsupported.map(({ reason }) => reason))].map((reason) => ({ shape: name, reason })),
    );
    if (!Array.isArray(found) || unsupported.some(({ separable }) => !separable)) continue;
    for (const result of found) results.push(result);
    for (const focus of nodes) focusNodes.add(focus.value);
    if (unsupported.length > 0) continue;
    for (const quad of targeting.filter(({ subject }) => subject.equals(root)))
      if (isClass(quad)) targets.add(root.value);
      else if (quad.predicate.value === `${sh}targetClass`) targets.add(quad.object.value);
  }

  const isWhole = notEvaluated.length === 0 && focusNodes.size > 0;
  const status = results.length > 0 ? 'violations' : isWhole ? 'conforms' : 'incomplete';
  const { offset = 0, limit = dataset.profile.limits.rows } = request;
  return compact({
    question: 'shacl',
    parameters: {},
    ...(await present(dataset, COLUMNS, results.slice(offset, offset + limit), [])),
    rowCount: results.length,
    offset,
    doesNotProve: 'Anything about types that no shape covers, or shapes that were not evaluated.',
    warnings: [
      ...notEvaluated.map(({ shape, reason }) => `${shape} was not fully evaluated: ${reason}.`),
      ...(focusNodes.size === 0 ? ['No shape applied to anything.'] : []),
    ],
    verdict: { status, focusNodes: focusNodes.size, notEvaluated, coverage: await coverageOf(dataset, targets) },
    queries: [],
    executedAt,
    elapsedMs: Math.round(performance.now() - started),
  });
}
