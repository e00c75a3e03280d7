const LINKED_ARCHI = 'https://meta.linked.archi/';

export type Namespaces = Readonly<Record<string, string>>;

export const NAMESPACES = {
  rdf: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#',
  rdfs: 'http://www.w3.org/2000/01/rdf-schema#',
  owl: 'http://www.w3.org/2002/07/owl#',
  xsd: 'http://www.w3.org/2001/XMLSchema#',
  skos: 'http://www.w3.org/2004/02/skos/core#',
  dct: 'http://purl.org/dc/terms/',
  prov: 'http://www.w3.org/ns/prov#',
  schema: 'https://schema.org/',
  sh: 'http://www.w3.org/ns/shacl#',
  arch: `${LINKED_ARCHI}core#`,
  archvis: `${LINKED_ARCHI}core-vis#`,
  am: `${LINKED_ARCHI}archimate3/onto#`,
  amvp: `${LINKED_ARCHI}archimate3/viewpoints#`,
  ammm: `${LINKED_ARCHI}archimate3/metamodel#`,
  am4: `${LINKED_ARCHI}archimate4/onto#`,
  bpmn: `${LINKED_ARCHI}bpmn/onto#`,
  c4: `${LINKED_ARCHI}c4/onto#`,
  bs: `${LINKED_ARCHI}backstage/onto#`,
  lmm: `${LINKED_ARCHI}leanix/onto#`,
} as const;

/** In the form that both TriG and SPARQL read. */
export const prefixLines = (namespaces: Namespaces): string =>
  Object.entries(namespaces)
    .map(([prefix, iri]) => `PREFIX ${prefix}: <${iri}>\n`)
    .join('');

/** RDF has no way to write half a surrogate pair. */
const wellFormed = (text: string): string => (/[\ud800-\udfff]/.test(text) ? text.replace(/\p{Cs}/gu, '\ufffd') : text);

export const literal = (text: string): string =>
  /^[\w -]*$/.test(text) ? `"${text}"` : JSON.stringify(wellFormed(text));

export const iriSegment = (text: string): string =>
  /^[\w-]*$/.test(text) ? text : encodeURIComponent(wellFormed(text));

/** An absolute IRI that can stand between angle brackets. */
export const isIri = (text: string): boolean => /^[a-z][a-z\d+.-]*:[^\p{Cc}\p{Cs} <>"{}|^`\\]*$/iu.test(text);

const PREFIXES = new Map<string, string>(Object.entries(NAMESPACES));

/** Each way in which a statement may write an IRI. */
export const termsFor = (iri: string): string[] => [
  `<${iri}>`,
  ...[...PREFIXES].flatMap(([prefix, start]) => (iri.startsWith(start) ? `${prefix}:${iri.slice(start.length)}` : [])),
];

export const iriOfTerm = (term: string): string =>
  term.startsWith('<') ? term.slice(1, -1) : term.replace(/^(\w+):/, (_, prefix: string) => PREFIXES.get(prefix)!);

export const localName = (iri: string): string => /[^#/:]*$/.exec(iri)![0];

/** Each part is written as in TriG. */
export type Statement = readonly [graph: string, subject: string, predicate: string, object: string];

/** One block a graph, in the form that both TriG and SPARQL's data blocks read. */
export function graphBlocks(statements: Iterable<Statement>): string {
  const graphs = new Map<string, { text: string; subject?: string }>();
  for (const [graph, subject, predicate, object] of statements) {
    let block = graphs.get(graph);
    if (!block) graphs.set(graph, (block = { text: '' }));
    const start = block.subject === subject ? ' ;\n    ' : `${block.subject ? ' .\n' : ''}  ${subject} `;
    block.text += `${start}${predicate} ${object}`;
    block.subject = subject;
  }
  return [...graphs].map(([graph, { text }]) => `\nGRAPH ${graph} {\n${text} .\n}\n`).join('');
}
