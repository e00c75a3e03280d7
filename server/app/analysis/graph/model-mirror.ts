import type { RowConcepts } from '@archloom/core/protocol';
import { unescape } from 'node:querystring';
import { modelIri } from '../../formats/rdf/model-statements';
import { graphBlocks, type Statement } from '../../formats/rdf/terms';
import { EmbeddedStore } from './embedded-store';
import { isAbout, isIn, OUTLINE, partsNamedBy, partsReadBy, WHOLE_GRAPH } from './model-parts';
import type { AskModel, Outline, Reach, RequestResult } from './model-requests';
import type { Restatement } from './model-source';
import type { CheckedQuery } from './read-only-sparql';
import type { Extent, Store } from './store';

const IDS_A_MESSAGE = 4000;
/** With more, loading what is said of each resource saves little over loading everything. */
const MOST_FOUND = 20_000;

/** What is known of one state of the model. */
interface Learnt {
  revision?: string;
  specimens?: Store;
  sorts?: Store;
}

/**
 * As much of a model's RDF as queries have read, kept in step at a cost that follows the size of each change. One store
 * holds whole parts of the graph, and another, the excerpt, what lies around single resources.
 */
export class ModelMirror {
  /** Loads what each query reads. */
  readonly store = new EmbeddedStore((query) => this.load(partsReadBy(query)));
  readonly excerpt = new EmbeddedStore();
  /** Rises with every change. */
  changes = 0;
  private readonly loaded = new Set<string>();
  /** The resources, as terms, of which the store holds every statement that has them as subject or object. */
  private readonly described = new Set<string>();
  /** The ids around which the excerpt holds some parts, by reach and parts. */
  private readonly held = new Map<string, Set<string>>();
  private readonly framed = new WeakSet<EmbeddedStore>();
  private readonly base: string;
  private learnt: Learnt = {};

  /** `onLoading` is told when a pass over the whole model starts and ends, which may be in the middle of a question. */
  constructor(
    readonly ask: AskModel,
    private readonly rootId: string,
    private readonly file: string,
    private readonly onLoading?: (loading: boolean) => void,
  ) {
    this.base = modelIri({ rootId });
  }

  async revision(): Promise<string> {
    return (this.learnt.revision ??= await this.loading(() => this.ask('revision', undefined)));
  }

  /** By class, the largest first. */
  instanceCounts(): Promise<ReadonlyMap<string, number>> {
    return this.loading(() => this.ask('instances', this.file));
  }

  async extent(graphLimit: number): Promise<Extent> {
    const { graphs } = await (await this.specimens()).extent(graphLimit);
    return { graphs, triples: await this.loading(() => this.ask('triples', this.file)) };
  }

  /** A store in which each graph, predicate and class occurs if it does in the model. */
  async specimens(): Promise<Store> {
    if (this.learnt.specimens) return this.learnt.specimens;
    const store = new EmbeddedStore();
    await this.frame(store);
    store.loadBlocks(await this.loading(() => this.ask('specimens', undefined)));
    return (this.learnt.specimens = store);
  }

  /** A store with one stand-in for all the concepts and views that have the same classes. Its `WEIGHT` is their number. */
  async sorts(): Promise<Store> {
    if (this.learnt.sorts) return this.learnt.sorts;
    const store = new EmbeddedStore();
    store.loadBlocks(await this.loading(() => this.ask('sorts', undefined)));
    return (this.learnt.sorts = store);
  }

  /** A store that holds all that a user's query reads. */
  async storeFor(reads: CheckedQuery['reads']): Promise<Store> {
    const store = await this.storeWith(reads ? partsNamedBy(reads.named) : [WHOLE_GRAPH]);
    if (!reads || this.loaded.has(WHOLE_GRAPH)) return store;
    const iris = [...reads.about];
    for (const finder of reads.finders) {
      const { columns, rows, total } = await store.select(finder, MOST_FOUND, 0);
      if (total > MOST_FOUND) return this.storeWith([WHOLE_GRAPH]);
      for (const row of rows) iris.push(row[columns[0]!]!.value);
    }
    const wanted = iris.filter((iri) => !this.described.has(`<${iri}>`));
    // No index leads to what mentions the model itself, a class or a property.
    if (wanted.some((iri) => (this.idOf(iri) ?? this.rootId) === this.rootId)) return this.storeWith([WHOLE_GRAPH]);
    for (let start = 0; start < wanted.length; start += IDS_A_MESSAGE) {
      const some = new Map(wanted.slice(start, start + IDS_A_MESSAGE).map((iri) => [`<${iri}>`, this.idOf(iri)!]));
      await this.loading(async () => this.store.loadBlocks(await this.ask('about', some)));
      for (const term of some.keys()) this.described.add(term);
    }
    return store;
  }

  /** A store that holds at least these parts, and loads no more. */
  async storeWith(parts: readonly string[]): Promise<Store> {
    await this.load(parts);
    return new EmbeddedStore(undefined, this.store.quads);
  }

  /** A store that holds at least these parts within reach of these resources. */
  async storeAbout(iris: readonly string[], reach: Reach, wanted = OUTLINE): Promise<Store> {
    const parts = this.possible(wanted);
    if (this.holds(parts)) return this.store;
    await this.frame(this.excerpt);
    const key = [reach, ...parts].join();
    const held = this.held.get(key) ?? this.held.set(key, new Set()).get(key)!;
    const owners = iris.flatMap((iri) => this.idOf(iri) ?? this.idOf(iri.replace(/\/property\/\d+$/, '')) ?? []);
    const ids = owners.filter((id) => !held.has(id));
    if (ids.length === 0) return this.excerpt;
    this.excerpt.loadBlocks(await this.ask('excerpt', { ids, reach, parts: new Set(parts) }));
    for (const id of ids) held.add(id);
    return this.excerpt;
  }

  /** Of the concepts among these resources, or of the relationships at them. It may give one twice. No store is loaded. */
  async outlines(iris: readonly string[], links = false): Promise<Outline[]> {
    const [ids, pages] = [iris.flatMap((iri) => this.idOf(iri) ?? []), new Array<Outline[]>()];
    for (let start = 0; start < ids.length; start += IDS_A_MESSAGE)
      pages.push(await this.ask('outlines', { ids: ids.slice(start, start + IDS_A_MESSAGE), links }));
    return pages.flat();
  }

  allOutlines(): Promise<Outline[]> {
    return this.loading(async () => {
      const pages: Outline[][] = [];
      for (let from: number | undefined = 0; from !== undefined;) {
        const { outlines, next }: RequestResult<'outlinePage'> = await this.ask('outlinePage', from);
        pages.push(outlines);
        from = next;
      }
      return pages.flat();
    });
  }

  /** Whether it is the subject or object of any statement. */
  async mentions(iri: string): Promise<boolean> {
    const id = this.idOf(iri);
    if (id !== undefined && (await this.ask('iriOf', id)) === iri) return true;
    return this.loading(() => this.ask('mentions', { iri, file: this.file }));
  }

  /** What has exactly this label, if the graph is not yet there to tell it faster. */
  async labelled(text: string): Promise<string[] | undefined> {
    return this.holds(['skos:prefLabel']) ? undefined : this.ask('labelled', text);
  }

  /** The id of the record that an IRI stands for. */
  idOf(iri: string): string | undefined {
    if (iri === this.base) return this.rootId;
    const segment =
      iri.startsWith(this.base) && /^\/(?!graph\/|property\/)\w+\/([^/]+)$/.exec(iri.slice(this.base.length))?.[1];
    return segment ? unescape(segment) : undefined;
  }

  /** For each list of IRIs: the relationships among them, and the elements among them and at those relationships' ends. */
  conceptsAmong(lists: readonly Iterable<string>[]): Promise<RowConcepts[]> {
    return this.ask(
      'concepts',
      lists.map((iris) => [...iris].flatMap((iri) => this.idOf(iri) ?? [])),
    );
  }

  /** The excerpt takes all that is said, since a changed record may have come within the reach of any resource. */
  apply({ gone, said }: Restatement): void {
    if (gone.length + said.length === 0) return;
    this.changes++;
    this.learnt = {};
    const ifLoaded = (statements: readonly Statement[]): string =>
      graphBlocks(statements.filter((statement) => isIn(this.loaded, statement) || isAbout(this.described, statement)));
    this.store.replaceBlocks(ifLoaded(gone), ifLoaded(said));
    if (this.framed.has(this.excerpt)) this.excerpt.replaceBlocks(graphBlocks(gone), graphBlocks(said));
  }

  /** Of the model's own resources, only a specialization names a part. */
  private possible(parts: readonly string[]): string[] {
    const [start, ofClass] = [`<${this.base}/`, `<${this.base}/specialization/`];
    return [...new Set(parts)].filter((part) => !part.startsWith(start) || part.startsWith(ofClass));
  }

  private holds(parts: readonly string[]): boolean {
    return this.loaded.has(WHOLE_GRAPH) || parts.every((part) => this.loaded.has(part));
  }

  private async load(wanted: readonly string[]): Promise<void> {
    await this.frame(this.store);
    const parts = this.possible(wanted).filter((part) => !this.holds([part]));
    if (parts.length === 0) return;
    await this.loading(async () => {
      const pageAt = (from: number): Promise<{ blocks: string; next?: number }> =>
        this.ask('page', { parts, loaded: this.loaded, from });
      for (let coming: ReturnType<typeof pageAt> | undefined = pageAt(0); coming;) {
        const { blocks, next }: Awaited<typeof coming> = await coming;
        // The model's thread writes the next page while this one is read.
        coming = next === undefined ? undefined : pageAt(next);
        this.store.loadBlocks(blocks);
      }
    });
    for (const part of parts) this.loaded.add(part);
  }

  private async frame(store: EmbeddedStore): Promise<void> {
    if (this.framed.has(store)) return;
    store.loadBlocks(await this.ask('frame', this.file));
    this.framed.add(store);
  }

  private async loading<T>(work: () => Promise<T>): Promise<T> {
    this.onLoading?.(true);
    const result = await work();
    this.onLoading?.(false);
    return result;
  }
}
