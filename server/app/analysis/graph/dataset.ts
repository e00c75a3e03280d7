import { limitExceeded, LIMITS, Refusal } from '@archloom/core/model';
import { iriOfTerm, NAMESPACES } from '../../formats/rdf/terms';
import { ARCHIMATE4_HIERARCHY } from './archimate4';
import { CAPABILITIES, isCapability, type Capability } from './capabilities';
import { Classes } from './classes';
import type { ModelMirror } from './model-mirror';
import type { Outline } from './model-requests';
import { expandTerm, type Profile } from './profiles';
import type { CheckedQuery } from './read-only-sparql';
import { plainSelect, type SelectQuery, type Solution, type Store } from './store';
import { conditionsIn, render, roleIris, select } from './template';

export interface Source {
  readonly name: string;
  readonly store: Store;
  /** Of files. An endpoint has none, and a model tells its own. */
  readonly revision?: string;
  /** Present when the source is a model that is open. */
  readonly model?: ModelMirror;
}

/** Each value is a SPARQL term. */
export type Bindings = Readonly<Record<string, string>>;

export interface Description {
  readonly classes: readonly string[];
  readonly type?: string;
  readonly name?: string;
}

export const IRIS_A_QUERY = 400;

const CLASS_LINKS = '?child rdfs:subClassOf ?parent FILTER(isIRI(?child) && isIRI(?parent))';

/** A source at one revision, read through a profile. What it learns of the source, it keeps. */
export class Dataset {
  /** The queries that found the present answer's rows. */
  log: string[] = [];
  private readonly observed = new Map<Capability, boolean>();
  private counts?: ReadonlyMap<string, number>;
  private readonly typesByClasses = new Map<string, string | undefined>();
  private readonly sortsByTerms = new Map<string, Description>();

  private constructor(
    readonly source: Source,
    readonly profile: Profile,
    readonly classes: Classes,
    private readonly classLinks: string,
  ) {}

  /** `earlier` is the same source at another revision, whose classes serve again if they are the same. */
  static async open(source: Source, profile: Profile, earlier?: Dataset): Promise<Dataset> {
    const bare = new Dataset(source, profile, earlier?.classes ?? new Classes(profile, []), '');
    // The vocabulary graph of a model restates what `Classes` starts from.
    const stated = source.model
      ? bare.allFor(
          select('?child ?parent', `VALUES ?child { $each } ${CLASS_LINKS}`),
          await source.model.ask('specializations', undefined),
        )
      : bare.all(select('?child ?parent', CLASS_LINKS));
    const links = (await stated).map(({ child, parent }) => [child!.value, parent!.value] as const);
    const iri = (term: string): string => expandTerm(term, profile.namespaces)!;
    if (!source.model && (await bare.has('archimate4')))
      links.push(...ARCHIMATE4_HIERARCHY.map(([child, parent]) => [iri(child), iri(parent)] as const));
    const key = links.join(' ');
    const same = earlier?.profile === profile && earlier.classLinks === key;
    return new Dataset(source, profile, same ? earlier.classes : new Classes(profile, links), key);
  }

  get isModel(): boolean {
    return this.source.model !== undefined;
  }

  get isEndpoint(): boolean {
    return !this.isModel && this.source.revision === undefined;
  }

  /** Whether the data has it, whatever the profile says. */
  async observes(capability: Capability): Promise<boolean> {
    let found = this.observed.get(capability);
    if (found !== undefined) return found;
    const { probes, propertyKeys } = CAPABILITIES[capability];
    found = false;
    if (this.source.model && propertyKeys) found = await this.source.model.ask('hasPropertyAmong', propertyKeys);
    else for (const probe of probes) found ||= await this.matches(probe);
    this.observed.set(capability, found);
    return found;
  }

  /** A profile's word is taken only for what is missing, or for a graph that we wrote. */
  async has(capability: Capability): Promise<boolean> {
    const claim = this.profile.capabilities[capability];
    return claim !== false && ((this.isModel && claim === true) || this.observes(capability));
  }

  /**
   * For a pattern that asks which predicates and classes occur, since a model is only searched for those. One with a
   * role that the profile does not bind matches nothing.
   */
  async matches(pattern: string, bindings: Bindings = {}): Promise<boolean> {
    try {
      const query = await this.render(`ASK {\n${pattern}\n}`, bindings);
      return await ((await this.source.model?.specimens()) ?? this.source.store).ask(query);
    } catch (error) {
      if (error instanceof Refusal && error.code === 'UNANSWERABLE') return false;
      throw error;
    }
  }

  /** Whether it is the subject or object of any statement. */
  mentions(iri: string): Promise<boolean> {
    return this.source.model?.mentions(iri) ?? this.matches('{ $x ?p ?o } UNION { ?s ?p $x }', { x: `<${iri}>` });
  }

  async render(template: string, parameters: Bindings = {}, keepPrefixes = false): Promise<string> {
    const held = new Set(Object.keys(parameters));
    for (const name of conditionsIn(template)) {
      const isBoundRole = (this.profile.roles[name]?.length ?? 0) > 0;
      if (isCapability(name) ? await this.has(name) : isBoundRole) held.add(name);
    }
    const { profile, classes, isModel: fullyTyped } = this;
    return render(template, {
      profile,
      classes,
      fullyTyped,
      parameters,
      keepPrefixes,
      holds: (name) => held.has(name),
    });
  }

  /** Every row, or a refusal: part of a result must never pass for the whole. */
  async all(template: string, bindings: Bindings = {}, store = this.source.store): Promise<readonly Solution[]> {
    const text = await this.render(template, bindings);
    this.log.push(text);
    return this.allOf(plainSelect(text), store);
  }

  /** As `all`, without the sorting that takes most of a long result's time. Only an endpoint needs it, to give pages. */
  inAnyOrder(columns: string, where: string, bindings: Bindings = {}): Promise<readonly Solution[]> {
    return this.all(this.isEndpoint ? select(columns, where) : `SELECT ${columns} WHERE {\n${where}\n}`, bindings);
  }

  /** How many instances state each class, the largest class first. */
  async instanceCounts(): Promise<ReadonlyMap<string, number>> {
    if (this.source.model) return (this.counts ??= await this.source.model.instanceCounts());
    // An endpoint may hold a triple in several graphs.
    const counted = this.isEndpoint ? 'DISTINCT ?x' : '*';
    const query = `SELECT ?type (COUNT(${counted}) AS ?count) WHERE { ?x a ?type } GROUP BY ?type ORDER BY DESC(?count) ?type`;
    this.counts ??= new Map(
      (await this.all(query)).flatMap(({ type, count }) =>
        type?.type === 'uri' ? [[type.value, Number(count!.value)]] : [],
      ),
    );
    return this.counts;
  }

  /** Whether it has an element, a relationship or a view among its instances. */
  async isConceptClass(iri: string): Promise<boolean> {
    const roles = ['element_class', 'relationship_class', 'view_class'].filter(
      (role) => this.profile.roles[role]?.length,
    );
    const roots = roles.flatMap((role) => roleIris(this.profile, role));
    if (this.classes.withSubclasses(roots).has(iri)) return true;
    if (this.isModel) return iri.startsWith(NAMESPACES.am);
    const isConcept = `{ ?x role:rel_source ?end } UNION { @any(?x <${roots.join('> <')}>) }`;
    return this.matches(`?x a $type FILTER EXISTS { ${isConcept} }`, { type: `<${iri}>` });
  }

  /**
   * As `all`, with `$each` standing for the IRIs, which are sent a few hundred at a time. Of a model, the template reads only their classes and names.
   */
  async allFor(template: string, iris: readonly string[]): Promise<Solution[]> {
    const parts: (readonly Solution[])[] = [];
    for (let start = 0; start < iris.length; start += IRIS_A_QUERY) {
      const some = iris.slice(start, start + IRIS_A_QUERY);
      const store = await this.source.model?.storeAbout(some, 'own');
      parts.push(await this.all(template, { each: `<${some.join('> <')}>` }, store));
    }
    return parts.flat();
  }

  /** The classes and the name of each resource. */
  async describe(iris: Iterable<string>): Promise<Map<string, Description>> {
    const wanted = [...iris];
    const outlines = new Map((await this.source.model?.outlines(wanted))?.map((outline) => [outline[0], outline]));
    const found = new Map(
      wanted.flatMap((iri) =>
        outlines.has(iri) ? [] : [[iri, { classes: new Array<string>(), names: new Array<string>() }]],
      ),
    );
    const logged = this.log.length;
    const rows = await this.allFor(
      select('?s ?class ?label', 'VALUES ?s { $each } { ?s a ?class } UNION { ?s role:label ?label }'),
      [...found.keys()],
    );
    this.log.length = logged;
    for (const { s, class: type, label } of rows) {
      const entry = found.get(s!.value);
      if (type?.type === 'uri') entry?.classes.push(type.value);
      if (label) entry?.names[/^(en\b|$)/.test(label.language ?? '') ? 'unshift' : 'push'](label.value);
    }
    return new Map(
      wanted.map((iri) => {
        if (outlines.has(iri)) return [iri, this.descriptionOf(outlines.get(iri)!)];
        const { classes, names } = found.get(iri)!;
        return [iri, { classes, type: this.typeOf(classes), name: names[0] }];
      }),
    );
  }

  descriptionOf([, terms, name]: Outline): Description {
    let sort = this.sortsByTerms.get(terms);
    if (!sort) {
      const classes = terms.split(' ').map(iriOfTerm).sort();
      this.sortsByTerms.set(terms, (sort = { classes, type: this.typeOf(classes) }));
    }
    return name ? { ...sort, name } : sort;
  }

  typeOf(classes: readonly string[]): string | undefined {
    const key = classes.join(' ');
    if (!this.typesByClasses.has(key)) this.typesByClasses.set(key, this.classes.typeOf(classes));
    return this.typesByClasses.get(key);
  }

  /** A store that holds all that a user's query reads. */
  async storeFor({ reads, namesGraphs }: CheckedQuery): Promise<Store> {
    const store = (await this.source.model?.storeFor(reads)) ?? this.source.store;
    return namesGraphs ? store.withoutDefaultGraph() : store;
  }

  async allOf(query: SelectQuery, store: Store): Promise<readonly Solution[]> {
    const { rows, total } = await store.select(query, LIMITS.workingRows, 0);
    if (total > LIMITS.workingRows)
      throw limitExceeded('What this has to read', LIMITS.workingRows, 'rows', 'Ask a narrower question.');
    if (rows.length >= total) return rows;
    const message = `The endpoint gave ${rows.length} of the ${total} rows that this has to read.`;
    throw new Refusal('ENDPOINT_ERROR', message, "Raise the endpoint's row limit.");
  }
}
