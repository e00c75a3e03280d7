import type { DatasetCore, Term } from '@rdfjs/types';
import factory from 'rdf-validate-shacl/src/defaultEnv.js';
import { NAMESPACES } from '../../formats/rdf/terms';

const { sh, rdf, owl } = NAMESPACES;
const [PATTERN, FLAGS, TARGET_CLASS] = ['pattern', 'flags', 'targetClass'].map((name) => factory.namedNode(sh + name));

/** JavaScript takes these for plain letters, unless a pattern has the flag `u`. Then it knows them, or refuses them. */
const FOREIGN_ESCAPE = /^\\[^\Wbdfnrstuvwx\dBDSW]$/;

export const isShape = (shapes: DatasetCore, term: Term): boolean =>
  [...shapes.match(term)].some(({ predicate }) => predicate.value.startsWith(sh));

/** Says in other words what the validator would misread without complaint. */
export function restateShapes(shapes: DatasetCore): DatasetCore {
  for (const { subject } of [...shapes.match(null, factory.namedNode(`${rdf}type`), factory.namedNode(`${owl}Class`))])
    if (subject.termType === 'NamedNode' && isShape(shapes, subject))
      shapes.add(factory.quad(subject, TARGET_CLASS!, subject));

  for (const stated of [...shapes.match(null, PATTERN)]) {
    const { subject, object } = stated;
    if (!object.value.match(/\\./g)?.some((escape) => FOREIGN_ESCAPE.test(escape))) continue;
    const flags = [...shapes.match(subject, FLAGS)];
    for (const quad of [stated, ...flags]) shapes.delete(quad);
    // The flag also forbids escapes that are not needed.
    const pattern = object.value.replace(/\\./g, (escape) =>
      /[ !-#%-',\-:->@`~]/.test(escape[1]!) ? `\\x${escape.charCodeAt(1).toString(16)}` : escape,
    );
    shapes.add(factory.quad(subject, PATTERN!, factory.literal(pattern)));
    shapes.add(factory.quad(subject, FLAGS!, factory.literal(`${flags[0]?.object.value.replace('u', '') ?? ''}u`)));
  }
  return shapes;
}
