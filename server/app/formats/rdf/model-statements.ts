import { ELEMENT_TYPES, isRelationshipType, RELATIONSHIP_TYPES, VIEWPOINTS } from '@archloom/core/language';
import {
  absoluteBoundsOf,
  endsKey,
  isDrawn,
  type ConceptRecord,
  type DrawnRecord,
  type Model,
  type ModelRecord,
  type RelationshipRecord,
  type ViewRecord,
} from '@archloom/core/model';
import { VERSION } from '../../installation';
import { ACCESS_CLASSES, classOf, DIRECT_PREDICATES, viewpointTerm } from './archimate-terms';
import { iriSegment, literal, NAMESPACES, type Statement } from './terms';

const GRAPHS = ['model', 'semantic', 'views', 'provenance'] as const;
const SEGMENTS = { figure: 'node', connection: 'link', profile: 'specialization' } as const;

export const modelIri = ({ rootId }: Pick<Model, 'rootId'>): string => `urn:archloom:model/${iriSegment(rootId)}`;

const TYPE_TERMS = new Map<string, string>(
  [...ELEMENT_TYPES, ...RELATIONSHIP_TYPES].map((type) => [type, classOf(type)]),
);
const QUALIFIED = new Map(RELATIONSHIP_TYPES.map((type) => [type, classOf(type).replace(':', ':qualified')]));

/** A newer file may hold a type whose name cannot be written with a prefix. */
const typeTerm = (type: string): string =>
  TYPE_TERMS.get(type) ?? (/^\w+$/.test(type) ? classOf(type) : `<${NAMESPACES.am}${iriSegment(type)}>`);

type Say = (predicate: string, object: string | undefined | false) => void;

/** Whether its name is its `skos:prefLabel`. */
export const isLabelled = (record: ModelRecord): boolean =>
  record.kind !== 'image' && record.kind !== 'folder' && !isDrawn(record);

/** Several records may make one and the same statement with one of these. No other statement is made twice. */
export const SHARED_PREDICATES: ReadonlySet<string> = new Set(['arch:inView', ...Object.values(DIRECT_PREDICATES)]);

/** A model's records as RDF in the Linked.Archi vocabulary. Nothing is a blank node, so each statement can be retracted. */
export class ModelStatements {
  private readonly base: string;
  private readonly graphs: Readonly<Record<'model' | 'semantic' | 'views', string>>;
  private lastFolder?: { id: string; term: string };

  constructor(private readonly model: Model) {
    this.base = modelIri(model);
    this.graphs = { model: this.graph('model'), semantic: this.graph('semantic'), views: this.graph('views') };
  }

  graph(name: string): string {
    return `<${this.base}/graph/${name}>`;
  }

  of(record: ModelRecord): Statement[] {
    if (record.kind === 'image') return [];
    const statements: Statement[] = [];
    const about =
      (subject: string, graph: string): Say =>
      (predicate, object) =>
        void (object && statements.push([graph, subject, predicate, object]));
    const self = this.term(record.id, record.kind);
    const isFiling = record.kind === 'model' || record.kind === 'folder';
    const graph = this.graphs[isDrawn(record) ? 'views' : isFiling ? 'model' : 'semantic'];
    const say = about(self, graph);
    const aboutOther = (subject: string): Say => about(subject, this.graphs.semantic);
    const naming = isLabelled(record) ? 'skos:prefLabel' : record.kind === 'folder' ? 'schema:name' : 'rdfs:label';

    say('skos:notation', literal(record.id));
    say(naming, record.name && literal(record.name));
    say('skos:definition', record.documentation?.trim() && literal(record.documentation));
    if (record.kind === 'model') {
      say('a', 'arch:Model');
      say('arch:modelConformsToMetamodel', 'ammm:ArchiMate3.2');
    } else if (record.kind === 'folder') say('a', 'arch:Folder');
    else if (record.kind === 'profile') {
      say('a', 'owl:Class');
      say('rdfs:subClassOf', record.conceptType && typeTerm(record.conceptType));
    } else if (isDrawn(record)) this.drawn(record, say, aboutOther);
    else {
      const [common, ...own] = this.classesOf(record);
      say('a', common);
      say('arch:inModel', `<${this.base}>`);
      for (const term of own) say('a', term);
      if (record.kind === 'view')
        say('arch:viewConformsToViewpoint', record.viewpoint && this.viewpoint(record.viewpoint));
      else if (record.kind === 'relationship') this.relationship(record, say, aboutOther);
    }
    record.properties?.forEach(({ key = '', value = '' }, index) => {
      const property = `${self.slice(0, -1)}/property/${index}>`;
      say('schema:additionalProperty', property);
      const sayOfProperty = about(property, graph);
      sayOfProperty('a', 'schema:PropertyValue');
      sayOfProperty('schema:name', literal(key));
      sayOfProperty('schema:value', literal(value));
    });
    if (record.parent !== undefined && !isDrawn(record) && record.kind !== 'profile')
      about(self, this.graphs.model)('dct:isPartOf', this.folderTerm(record.parent));
    return statements;
  }

  /** The most general one first. */
  classesOf(record: ConceptRecord | ViewRecord): string[] {
    if (record.kind === 'view') return ['arch:ModelConcept', 'arch:View', 'arch:Diagram'];
    const classes = ['arch:ModelConcept', typeTerm(record.type)];
    const add = (term: string | undefined | false): unknown => term && classes.push(term);
    for (const profile of record.profiles ? new Set(record.profiles) : [])
      add(this.model.find(profile, 'profile') && this.term(profile));
    if (record.kind === 'element') {
      add('arch:Element');
      add(record.type === 'Junction' && (record.junctionType === 'or' ? 'am:Junction_Or' : 'am:Junction_And'));
    } else {
      add('arch:QualifiedRelationship');
      add(record.type === 'AccessRelationship' && ACCESS_CLASSES[record.accessType ?? 0]);
      add(record.type === 'AssociationRelationship' && record.directed && 'am:DirectedAssociation');
    }
    return classes;
  }

  /** The records whose statements depend on this one, or which make a statement that this one makes too. */
  entangledWith(record: ModelRecord, appearsOrGoes: boolean): ModelRecord[] {
    const { model } = this;
    return [
      ...(appearsOrGoes ? model.referrers(record.id) : []),
      ...(record.kind === 'figure' ? model.descendants(record.id) : []),
      ...(record.kind === 'relationship' ? model.lookup('ends', endsKey(record.source, record.target)) : []),
      ...(isDrawn(record) && record.concept ? model.lookup('concept', record.concept) : []),
    ];
  }

  /** Who made the graphs, and from which file. It holds no time, so equal models give equal bytes. */
  provenance(file?: string): Statement[] {
    const [run, agent, source] = [`<${this.base}/run>`, '<urn:archloom:agent>', `<${this.base}/source>`];
    const graphs = GRAPHS.map((name) => this.graph(name));
    const triples: (readonly [string, string, string])[] = [
      [agent, 'a', 'prov:SoftwareAgent'],
      [agent, 'schema:name', '"Archloom"'],
      [agent, 'schema:softwareVersion', literal(VERSION)],
      [run, 'a', 'prov:Activity'],
      [run, 'prov:wasAssociatedWith', agent],
      [run, 'prov:used', source],
      [source, 'a', 'prov:Entity'],
      [source, 'schema:name', literal(file ?? this.model.root.name ?? '')],
      ...graphs.map((graph) => [graph, 'a', 'prov:Bundle'] as const),
      ...[`<${this.base}>`, ...graphs].flatMap((made) => [
        [made, 'prov:wasGeneratedBy', run] as const,
        [made, 'prov:wasDerivedFrom', source] as const,
      ]),
    ];
    return triples.map((triple) => [this.graph('provenance'), ...triple]);
  }

  /** A missing record is taken for an element, so that a broken reference shows in the graph. */
  term(id: string, kind = this.model.get(id)?.kind ?? 'element'): string {
    if (kind === 'model') return `<${this.base}>`;
    const segment = kind === 'figure' || kind === 'connection' || kind === 'profile' ? SEGMENTS[kind] : kind;
    return `<${this.base}/${segment}/${iriSegment(id)}>`;
  }

  /** The records of a folder come in a row. */
  private folderTerm(id: string): string {
    if (this.lastFolder?.id !== id) this.lastFolder = { id, term: this.term(id) };
    return this.lastFolder.term;
  }

  private viewpoint(id: string): string {
    const known = VIEWPOINTS.find((viewpoint) => viewpoint.id === id);
    return known ? viewpointTerm(known) : `<${NAMESPACES.amvp}${iriSegment(id)}>`;
  }

  private relationship(record: RelationshipRecord, say: Say, about: (subject: string) => Say): void {
    const { type } = record;
    const [source, target] = [record.source && this.term(record.source), record.target && this.term(record.target)];
    say('am:influenceStrength', record.strength && literal(record.strength));
    say('arch:source', source);
    say('arch:target', target);
    if (!source || !target || !isRelationshipType(type)) return;
    say('rdf:reifies', `<<( ${source} ${DIRECT_PREDICATES[type]} ${target} )>>`);
    about(source)(DIRECT_PREDICATES[type], target);
    about(source)(QUALIFIED.get(type)!, this.term(record.id, record.kind));
  }

  private drawn(record: DrawnRecord, say: Say, about: (subject: string) => Say): void {
    const concept = this.model.find(record.concept, 'element', 'relationship');
    say('archvis:view', this.term(record.view));
    if (record.kind === 'connection') {
      say('a', 'archvis:Link');
      say('archvis:archRelationship', concept && this.term(concept.id));
      say('archvis:source', record.source && this.term(record.source));
      say('archvis:target', record.target && this.term(record.target));
    } else {
      say('a', concept ? 'archvis:ArchNode' : 'archvis:Node');
      say('archvis:archElement', concept && this.term(concept.id));
      say('archvis:inNode', record.parent !== record.view && record.parent && this.term(record.parent));
      say('schema:text', record.content && literal(record.content));
      const { x, y, width: w, height: h } = absoluteBoundsOf(this.model, record);
      for (const [side, value] of Object.entries({ x, y, w, h }))
        say(`archvis:bounds-${side}`, `"${value}"^^xsd:double`);
    }
    if (concept) about(this.term(concept.id))('arch:inView', this.term(record.view));
  }
}
