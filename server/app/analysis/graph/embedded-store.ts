import { Refusal, shorten } from '@archloom/core/model';
import { Store as Oxigraph } from 'oxigraph';
import { z } from 'zod';
import { NAMESPACES, prefixLines } from '../../formats/rdf/terms';
import { loadRdf } from './rdf-files';
import {
  EVERY_TRIPLE,
  isInputFault,
  parseBoolean,
  parseCount,
  parseResults,
  plainSelect,
  RESULTS,
  type Extent,
  type SelectQuery,
  type Store,
  type Table,
} from './store';
import { select } from './template';

const MOST_RESERVED = 2 ** 30;
const MEMORY_A_BYTE = 5;
/** Of text that comes in blocks. Room is made for this much at a time, once as much has come. */
const BYTES_A_STEP = 5_000_000;
const PREFIXES = prefixLines(NAMESPACES);

/** Oxigraph, in memory. A query holds its thread until it ends, so this lives on a worker that can be stopped. */
export class EmbeddedStore implements Store {
  private bytesThisStep = 0;

  /** `prepare` is given each query before it runs. */
  constructor(
    private readonly prepare?: (query: string) => Promise<void>,
    readonly quads = new Oxigraph(),
    private unitesGraphs = true,
  ) {}

  withoutDefaultGraph(): Store {
    return new EmbeddedStore(this.prepare, this.quads, false);
  }

  /**
   * Makes room for RDF text of this size. WebAssembly memory grows in small steps, and each step sets off a full garbage collection, which can take longer
   * than the load itself. Handing Oxigraph one large input that it rejects at once makes its memory grow in one step.
   */
  reserve(bytes: number): void {
    try {
      this.quads.load(new Uint8Array(Math.min(bytes * MEMORY_A_BYTE, MOST_RESERVED)), {
        format: 'application/n-quads',
      });
    } catch (error) {
      if (!isInputFault(error)) throw error;
    }
  }

  /** Takes in text from `graphBlocks`, which needs no checking. */
  loadBlocks(blocks: string): void {
    if (!blocks) return;
    // Oxigraph's own wrapper copies a string one character at a time.
    const bytes = new TextEncoder().encode(PREFIXES + blocks);
    this.bytesThisStep += bytes.length;
    if (this.bytesThisStep > BYTES_A_STEP) {
      // Blocks are denser than files are.
      this.reserve(2 * this.bytesThisStep);
      this.bytesThisStep = 0;
    }
    // Outside a transaction, each load takes 160 MB for its batch, however short the text.
    this.quads.load(bytes, { format: 'application/trig', lenient: true });
  }

  replaceBlocks(old: string, fresh: string): void {
    if (old) this.quads.update(`${PREFIXES}DELETE DATA {${old}}`);
    this.loadBlocks(fresh);
  }

  /** Oxigraph's union gives a triple once for each graph that holds it. A copy in the default graph gives it once. */
  uniteOverlappingGraphs(): void {
    const distinct = plainSelect('SELECT DISTINCT ?s ?p ?o WHERE { ?s ?p ?o }').count();
    if (parseCount(this.run(distinct, RESULTS)) === this.quads.size) return;
    this.quads.update('INSERT { ?s ?p ?o } WHERE { GRAPH ?g { ?s ?p ?o } }');
    this.unitesGraphs = false;
  }

  async extent(graphLimit: number): Promise<Extent> {
    await this.prepare?.(EVERY_TRIPLE);
    const graphs = plainSelect(select('?g', 'GRAPH ?g { } FILTER EXISTS { GRAPH ?g { ?s ?p ?o } }'));
    const triples = this.unitesGraphs
      ? this.quads.size
      : parseCount(this.run(plainSelect(EVERY_TRIPLE).count(), RESULTS));
    return { triples, graphs: await this.select(graphs, graphLimit, 0) };
  }

  async select(query: SelectQuery, limit: number, offset: number): Promise<Table> {
    const text = query.part(limit + 1, offset);
    await this.prepare?.(text);
    const { columns, rows } = parseResults(this.run(text, RESULTS));
    const sawTheEnd = rows.length <= limit && (rows.length > 0 || offset === 0);
    const total = sawTheEnd ? offset + rows.length : parseCount(this.run(query.count(), RESULTS));
    return { columns, rows: rows.slice(0, limit), total };
  }

  async ask(query: string): Promise<boolean> {
    await this.prepare?.(query);
    return parseBoolean(this.run(query, RESULTS));
  }

  async construct(query: string): Promise<Store> {
    await this.prepare?.(query);
    const result = new EmbeddedStore();
    loadRdf(result, this.run(query, 'application/n-triples'));
    return result;
  }

  private run(query: string, format: string): string {
    const options = { use_default_graph_as_union: this.unitesGraphs, results_format: format };
    try {
      return z.string().parse(this.quads.query(query, options));
    } catch (error) {
      if (!isInputFault(error)) throw error;
      throw new Refusal('INVALID_ARGUMENT', `The query cannot be run: ${shorten(error.message, 300)}`, 'Correct it.');
    }
  }
}
