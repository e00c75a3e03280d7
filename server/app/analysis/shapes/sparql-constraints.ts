import { Refusal } from '@archloom/core/model';
import type { DatasetCore, Term } from '@rdfjs/types';
import type Validator from 'rdf-validate-shacl';
import type { ShaclPropertyPath } from 'rdf-validate-shacl/src/property-path.js';
import ShapesGraph from 'rdf-validate-shacl/src/shapes-graph.js';
import type { ValidationFunction, ValidationResult } from 'rdf-validate-shacl/src/validation-engine.js';
import { isIri, NAMESPACES, type Namespaces } from '../../formats/rdf/terms';
import type { Dataset } from '../graph/dataset';
import type { Solution } from '../graph/store';
import { bindFocus, type FocusQuery } from './bind-focus';
import { named, rdfTermOf, sparqlOf } from './rdf-terms';

const { sh, owl } = NAMESPACES;
const NODES_A_QUERY = 400;

/** One `sh:sparql` of one shape. Focus nodes are written as in SPARQL. */
interface Check {
  /** None if it is deactivated or cannot be run. */
  query?: FocusQuery;
  /** Why it was not evaluated, or not for every focus node. */
  fault?: string;
  readonly message?: string;
  readonly rows: Map<string, Solution[]>;
  readonly wanted: Set<string>;
}

function pathText(path: ShaclPropertyPath): string {
  if (Array.isArray(path)) return `(${path.map(pathText).join('/')})`;
  if ('termType' in path) return `<${path.value}>`;
  if ('or' in path) return `(${path.or.map(pathText).join('|')})`;
  if ('inverse' in path) return `(^${pathText(path.inverse)})`;
  if ('zeroOrOne' in path) return `(${pathText(path.zeroOrOne)}?)`;
  return 'zeroOrMore' in path ? `(${pathText(path.zeroOrMore)}*)` : `(${pathText(path.oneOrMore)}+)`;
}

function resultOf(row: Solution, message: string | undefined, fallback: Term | undefined): ValidationResult {
  return {
    path: row.path?.type === 'uri' ? rdfTermOf(row.path) : undefined,
    value: row.value ? rdfTermOf(row.value) : fallback,
    message: row.message?.value ?? message?.replace(/\{[?$](\w+)\}/g, (text, name: string) => row[name]?.value ?? text),
  };
}

/**
 * Adds `sh:sparql` to a validator. The validator cannot wait for a query, so a run notes the focus nodes that it lacks
 * answers for. Its results count only once `fetchWanted` finds none.
 */
export class SparqlConstraints {
  private readonly checks = new Map<string, Check>();

  constructor(
    private readonly dataset: Dataset,
    private readonly shapes: DatasetCore,
    private readonly validator: Validator,
  ) {
    const validate: ValidationFunction = (_, focus, _value, { shape, paramValue }) => {
      const [check, term] = [this.checkOf(shape.shapeNode, paramValue), sparqlOf(focus)];
      if (!check.query) return [];
      if (term === undefined) check.fault = 'A query cannot be asked about a blank node.';
      else if (!check.rows.has(term)) check.wanted.add(term);
      const rows = check.rows.get(term ?? '') ?? [];
      return rows.map((row) => resultOf(row, check.message, shape.isPropertyShape ? undefined : focus));
    };
    validator.validators.set(named(`${sh}SPARQLConstraintComponent`), {
      nodeValidate: validate,
      propertyValidate: validate,
    });
    validator.shapesGraph = new ShapesGraph(validator);
  }

  faultOf(shape: Term, constraint: Term): string | undefined {
    return this.checkOf(shape, constraint).fault;
  }

  /** False if nothing was wanted. */
  async fetchWanted(): Promise<boolean> {
    const waiting = [...this.checks.values()].filter(({ wanted }) => wanted.size > 0);
    for (const check of waiting) {
      const nodes = [...check.wanted];
      check.wanted.clear();
      await this.fetch(check, check.query!, nodes).catch((error: unknown) => this.giveUp(check, error));
    }
    return waiting.length > 0;
  }

  private async fetch(check: Check, query: FocusQuery, nodes: readonly string[]): Promise<void> {
    const [store, size] = [await this.dataset.storeFor(query.checked), query.takesSeveral ? NODES_A_QUERY : 1];
    for (const node of nodes) check.rows.set(node, []);
    for (let start = 0; start < nodes.length; start += size)
      for (const row of await this.dataset.allOf(query.about(nodes.slice(start, start + size)), store)) {
        const own = row.this && check.rows.get(sparqlOf(rdfTermOf(row.this)) ?? '');
        if (row.failure?.value === 'true') check.fault = 'It reported a failure.';
        else if (own) own.push(row);
        else check.fault = 'It gave a row about no focus node.';
      }
  }

  private giveUp(check: Check, error: unknown): void {
    if (!(error instanceof Refusal)) throw error;
    [check.query, check.fault] = [undefined, error.message];
  }

  private checkOf(shape: Term, constraint: Term): Check {
    const key = `${shape.value} ${constraint.value}`;
    let check = this.checks.get(key);
    if (check) return check;
    const texts = (name: string): string[] => this.objects(constraint, sh + name).map(({ value }) => value);
    this.checks.set(key, (check = { message: texts('message')[0], rows: new Map(), wanted: new Set() }));
    if (texts('deactivated').includes('true')) return check;
    const [[text, second], path] = [texts('select'), this.validator.shapesGraph.getShape(shape).pathObject];
    try {
      if (text === undefined || second !== undefined) check.fault = 'It needs one sh:select.';
      else
        check.query = bindFocus(
          path ? text.replace(/[$?]PATH\b/g, () => pathText(path)) : text,
          this.prefixesOf(constraint),
        );
    } catch (error) {
      this.giveUp(check, error);
    }
    return check;
  }

  /** Only those that are declared. A guess at another could name terms that the data lacks, and so pass everything. */
  private prefixesOf(constraint: Term): Namespaces {
    const owners = new Map(this.objects(constraint, `${sh}prefixes`).map((owner) => [owner.value, owner]));
    const prefixes: Record<string, string> = {};
    for (const owner of owners.values()) {
      for (const imported of this.objects(owner, `${owl}imports`)) owners.set(imported.value, imported);
      for (const declaration of this.objects(owner, `${sh}declare`)) {
        const [prefix, iri] = ['prefix', 'namespace'].map((name) => this.objects(declaration, sh + name)[0]?.value);
        if (prefix === undefined || iri === undefined) continue;
        if (!isIri(iri) || (prefixes[prefix] ??= iri) !== iri)
          throw new Refusal('INVALID_ARGUMENT', `The prefix "${prefix}" needs one IRI.`, 'Correct its sh:declare.');
      }
    }
    return prefixes;
  }

  private objects(subject: Term, predicate: string): Term[] {
    return [...this.shapes.match(subject, named(predicate))].map(({ object }) => object);
  }
}
