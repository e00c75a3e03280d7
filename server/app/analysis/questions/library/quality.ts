import { nameKey } from '@archloom/core/model';
import type { Dataset } from '../../graph/dataset';
import type { Solution } from '../../graph/store';
import { countBy, select } from '../../graph/template';
import { isWritten, type Question } from '../question';

const OF_TYPE = `
  @if(type) @is(?element $type)
  @unless(type) @is(?element role:element_class)
`;

const NAMED = select(
  '?element ?label',
  '@is(?element role:element_class) ?element role:label ?label FILTER(isIRI(?element)) MINUS { @is(?element am:Junction) }',
);

/** The rows whose key another element has too, with those of one key together. */
function sharing(rows: readonly Solution[], keyOf: (row: Solution) => string): Solution[] {
  const groups = new Map<string, Map<string, Solution>>();
  for (const row of rows) {
    const key = keyOf(row);
    groups.set(key, (groups.get(key) ?? new Map<string, Solution>()).set(row.element!.value, row));
  }
  const shared = [...groups].filter(([, group]) => group.size > 1).sort(([a], [b]) => a.localeCompare(b, 'en'));
  return shared.flatMap(([, group]) => [...group.values()]);
}

const namesakes = async (dataset: Dataset): Promise<Solution[]> =>
  sharing(
    (await dataset.all(NAMED)).filter(({ label }) => label!.value.trim()),
    ({ label }) => nameKey('', label!.value),
  );

async function duplicates(dataset: Dataset): Promise<Solution[]> {
  const rows = await namesakes(dataset);
  const known = await dataset.describe(rows.map(({ element }) => element!.value));
  return sharing(rows, ({ element, label }) => nameKey(known.get(element!.value)!.type ?? '', label!.value));
}

const fault = (problem: string, where: string): string => `{ ${where} BIND("${problem}" AS ?problem) }`;
const ENDS = '?relationship role:rel_source ?source ; role:rel_target ?target';
const RELATIONSHIP = '@is(?relationship role:relationship_class)';
const REIFYING = [
  fault('no rdf:reifies', `${ENDS} MINUS { ?relationship role:reifies ?triple }`),
  fault(
    'rdf:reifies names other ends',
    `${ENDS} ; role:reifies ?triple FILTER(SUBJECT(?triple) != ?source || OBJECT(?triple) != ?target)`,
  ),
].join(' UNION ');

export const QUALITY: readonly Question[] = [
  {
    name: 'orphans',
    stage: 'quality',
    summary: 'Elements with no relationship',
    doesNotProve: 'That they can be deleted: a view may show them, or the links may not be modelled yet.',
    parameters: { type: { type: 'type', optional: true } },
    needs: ['relationships'],
    answer: select(
      '?element',
      `${OF_TYPE} MINUS { ?out role:rel_source ?element } MINUS { ?in role:rel_target ?element }`,
    ),
  },
  {
    name: 'missing-definitions',
    stage: 'quality',
    summary: 'Elements with no documentation',
    doesNotProve: 'That the documentation of the others is any good.',
    parameters: { type: { type: 'type', optional: true } },
    answer: select('?element', `${OF_TYPE} MINUS { ?element role:definition ?text FILTER(${isWritten('?text')}) }`),
  },
  {
    name: 'missing-property',
    stage: 'quality',
    summary: 'Elements that lack a property, or leave it blank',
    doesNotProve: 'That the fact is unknown. It may stand under another key: see property-values.',
    parameters: { key: { type: 'string' }, type: { type: 'type', optional: true } },
    needs: ['properties'],
    alternatives: ['coverage-gaps'],
    answer: select(
      '?element',
      `${OF_TYPE} MINUS { ?element role:property ?p . ?p role:property_key ?name ; role:property_value ?value
        FILTER(LCASE(STR(?name)) = LCASE($key) && ${isWritten('?value')}) }`,
    ),
  },
  {
    name: 'coverage-gaps',
    stage: 'quality',
    summary: 'Things of a type that lack a predicate',
    doesNotProve: 'A gap in the world. If every one is listed, check the predicate with discover-predicates.',
    parameters: { type: { type: 'type' }, expectedPredicate: { type: 'predicate', description: 'A role or a term' } },
    answer: select('?element', '@is(?element $type) MINUS { ?element $expectedPredicate ?value }'),
  },
  {
    name: 'duplicate-labels',
    stage: 'quality',
    summary: 'Elements of one type that share a name, whatever its case and spacing',
    doesNotProve: 'That they are the same thing.',
    answer: { columns: 'element', rows: duplicates },
  },
  {
    name: 'label-collisions',
    stage: 'quality',
    summary: 'Elements of any type or model that share a name',
    doesNotProve: 'That they are the same thing: an actor and its role often share a name.',
    answer: { columns: 'element', rows: namesakes },
  },
  {
    name: 'relationship-integrity',
    stage: 'quality',
    summary: 'Relationships with a missing end, or whose forms disagree',
    doesNotProve: 'That ArchiMate allows the others: validate-diagram checks that.',
    needs: ['relationships'],
    answer: select(
      '?relationship ?problem',
      `${fault('no source', `${RELATIONSHIP} MINUS { ?relationship role:rel_source ?source }`)} UNION
      ${fault('no target', `${RELATIONSHIP} MINUS { ?relationship role:rel_target ?target }`)} UNION
      ${fault('its source does not exist', '?relationship role:rel_source ?source FILTER NOT EXISTS { ?source a ?type }')} UNION
      ${fault('its target does not exist', '?relationship role:rel_target ?target FILTER NOT EXISTS { ?target a ?type }')}
      @if(rdf_reifies) UNION ${REIFYING}`,
    ),
  },
  {
    name: 'reifies-audit',
    stage: 'quality',
    summary: 'Relationships whose rdf:reifies is missing, names other ends, or names a triple that is not asserted',
    doesNotProve: 'Which of the forms is the right one.',
    needs: ['rdf_reifies'],
    alternatives: ['relationship-integrity'],
    answer: select(
      '?relationship ?problem',
      `${REIFYING} UNION ${fault(
        'its triple is not asserted',
        `?relationship role:reifies ?triple BIND(SUBJECT(?triple) AS ?s) BIND(PREDICATE(?triple) AS ?p)
        BIND(OBJECT(?triple) AS ?o) FILTER NOT EXISTS { ?s ?p ?o }`,
      )}`,
    ),
  },
  {
    name: 'identity-audit',
    stage: 'quality',
    summary: 'The statements that two things are the same, and whether both exist',
    doesNotProve: 'That they are the same, or that things without such a statement differ.',
    needs: ['identity_assertions'],
    alternatives: ['label-collisions'],
    answer: select(
      '?element ?assertion ?other ?otherExists',
      `{ FILTER(false) }
      @if(exact_match) UNION { ?element role:exact_match ?other BIND("exact match" AS ?assertion) }
      @if(same_as) UNION { ?element role:same_as ?other BIND("same as" AS ?assertion) }
      OPTIONAL { ?other a ?type } BIND(IF(BOUND(?type), "yes", "no") AS ?otherExists)`,
    ),
  },
  {
    name: 'validation-summary',
    stage: 'quality',
    summary: 'The results of the SHACL report that the source holds, by severity and constraint',
    doesNotProve: 'That the report is about the data as it is now: validate-run checks that.',
    needs: ['validation_in_graph'],
    alternatives: ['relationship-integrity', 'orphans'],
    answer: countBy(
      '?severity ?constraint',
      '?result',
      '?result sh:resultSeverity ?severity ; sh:sourceConstraintComponent ?constraint',
    ),
  },
];
