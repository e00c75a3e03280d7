import type { DatasetCore, Term } from '@rdfjs/types';
import { localName, NAMESPACES } from '../../formats/rdf/terms';
import type { SparqlConstraints } from './sparql-constraints';

const { sh, rdf } = NAMESPACES;

/** SHACL Core and `sh:sparql`. Any other SHACL predicate, a misspelled one included, would otherwise pass unnoticed. */
const SUPPORTED = new Set(
  (
    'targetClass targetNode targetSubjectsOf targetObjectsOf severity message deactivated path alternativePath ' +
    'inversePath zeroOrMorePath oneOrMorePath zeroOrOnePath class datatype nodeKind minCount maxCount minExclusive ' +
    'minInclusive maxExclusive maxInclusive minLength maxLength pattern flags languageIn uniqueLang equals disjoint ' +
    'lessThan lessThanOrEquals not and or xone node property qualifiedValueShape qualifiedMinCount qualifiedMaxCount ' +
    'qualifiedValueShapesDisjoint closed ignoredProperties hasValue in name description order group defaultValue ' +
    'sparql prefixes declare'
  ).split(' '),
);
const LEADS_TO_SHAPES = new Set([
  ...'not and or xone node property qualifiedValueShape'.split(' ').map((name) => sh + name),
  `${rdf}first`,
  `${rdf}rest`,
]);

export interface Unsupported {
  readonly reason: string;
  /** Leaving it out can only hide violations, never invent one, so the rest of the shape is still worth running. */
  readonly separable: boolean;
}

/** The predicates by which constraint components of the user's own are used. */
export function customParameters(shapes: DatasetCore): Set<string> {
  const declared = [...shapes].filter(({ predicate }) => predicate.value === `${sh}parameter`);
  const paths = declared.flatMap(({ object }) => [...shapes.match(object)]);
  return new Set(paths.filter(({ predicate }) => predicate.value === `${sh}path`).map(({ object }) => object.value));
}

export const isUnsupported = ({ value }: Term, custom: ReadonlySet<string>): boolean =>
  value.startsWith(sh) ? !SUPPORTED.has(value.slice(sh.length)) : custom.has(value);

/** What we cannot evaluate in a shape, or in the shapes that it refers to. */
export function unsupportedIn(
  shapes: DatasetCore,
  shape: Term,
  custom: ReadonlySet<string>,
  sparql: SparqlConstraints,
): Unsupported[] {
  const found: Unsupported[] = [];
  const seen = new Set<string>();
  const visit = (node: Term, separable: boolean): void => {
    if (seen.has(`${separable} ${node.value}`)) return;
    seen.add(`${separable} ${node.value}`);
    for (const { predicate, object } of shapes.match(node)) {
      const name = predicate.value.startsWith(sh) ? `sh:${localName(predicate.value)}` : `<${predicate.value}>`;
      if (isUnsupported(predicate, custom)) found.push({ reason: `${name} is not part of SHACL Core`, separable });
      const fault = name === 'sh:sparql' && sparql.faultOf(node, object);
      if (fault) found.push({ reason: `sh:sparql: ${fault.replace(/\.$/, '')}`, separable });
      if (!LEADS_TO_SHAPES.has(predicate.value) || object.value === `${rdf}nil`) continue;
      if (object.termType === 'NamedNode' && shapes.match(object).size === 0)
        found.push({ reason: `the shape <${object.value}> is not defined`, separable: false });
      visit(object, separable && (name === 'sh:property' || name === 'sh:node'));
    }
  };
  visit(shape, true);
  return found;
}
