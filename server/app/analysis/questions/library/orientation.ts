import { ASPECT_CLASSES, LAYER_CLASSES } from '../../../formats/rdf/archimate-terms';
import { DOMAIN_CLASSES } from '../../graph/archimate4';
import { countBy, select } from '../../graph/template';
import { IN_MODEL, type Question } from '../question';

const KINDS = ['model', 'element', 'relationship', 'view'];
const ofKind = (kinds: readonly string[]): string =>
  kinds.map((kind) => `{ @any(?x role:${kind}_class) BIND("${kind}s" AS ?kind) }`).join(' UNION\n');

const GENERAL = 'role:concept_class, role:element_class, role:relationship_class, role:view_class';
const ABSTRACT = [...Object.values(LAYER_CLASSES), ...Object.values(ASPECT_CLASSES)];
const ownType = (subject: string): string =>
  `${subject} a ?type FILTER(?type NOT IN (${GENERAL}, ${ABSTRACT.join(', ')}))`;

const inCategories = (column: string, classes: readonly string[]): string =>
  classes.map((category) => `{ @any(?x ${category}) BIND(${category} AS ${column}) }`).join(' UNION\n');

export const ORIENTATION: readonly Question[] = [
  {
    name: 'inventory-summary',
    stage: 'orientation',
    summary: 'How many models, elements, relationships and views there are',
    doesNotProve: 'That the models are complete or current.',
    tallied: true,
    answer: countBy('?kind', '?x', ofKind(KINDS)),
  },
  {
    name: 'inventory',
    stage: 'orientation',
    summary: 'How many concepts there are of each type',
    doesNotProve: 'A total: a concept counts under its type and again under its specialization or kind of access.',
    parameters: IN_MODEL,
    tallied: true,
    answer: countBy(
      '?type',
      '?x',
      `@is(?x role:element_class role:relationship_class role:view_class) ${ownType('?x')}
      @if(model) ?x role:part_of_model $model .`,
    ),
  },
  {
    name: 'models',
    stage: 'orientation',
    summary: 'The models in the source, with their notation',
    doesNotProve: 'That these are all the models that the organisation has.',
    needs: ['models'],
    answer: select(
      '?model ?metamodel',
      `@is(?model role:model_class)
      @if(conforms_to_metamodel) OPTIONAL { ?model role:conforms_to_metamodel ?metamodel }`,
    ),
  },
  {
    name: 'model-inventory',
    stage: 'orientation',
    summary: 'How many elements, relationships and views each model holds',
    doesNotProve: 'Anything about concepts that name no model.',
    parameters: IN_MODEL,
    needs: ['part_of_model_edge'],
    alternatives: ['inventory-summary'],
    tallied: true,
    answer: countBy(
      '?model ?kind',
      '?x',
      `${ofKind(KINDS.slice(1))} ?x role:part_of_model ?model .
      @if(model) FILTER(?model = $model)`,
    ),
  },
  {
    name: 'elements-by-category',
    stage: 'orientation',
    summary: 'How many elements each ArchiMate layer and aspect has',
    doesNotProve: 'A total: an element counts under its layer and again under its aspect.',
    parameters: IN_MODEL,
    needs: ['archimate'],
    tallied: true,
    answer: countBy(
      '?category',
      '?x',
      `${inCategories('?category', ABSTRACT)}
      @if(model) ?x role:part_of_model $model .`,
    ),
  },
  {
    name: 'elements-by-layer',
    stage: 'orientation',
    summary: 'How many elements each ArchiMate layer has',
    doesNotProve: 'A total: locations, groupings and junctions have no layer.',
    needs: ['archimate'],
    alternatives: ['elements-by-domain'],
    tallied: true,
    answer: countBy('?layer', '?x', inCategories('?layer', Object.values(LAYER_CLASSES))),
  },
  {
    name: 'elements-by-domain',
    stage: 'orientation',
    summary: 'How many elements each ArchiMate 4 domain has',
    doesNotProve: 'Whose behaviour it is: all processes, functions and services are in the common domain.',
    parameters: IN_MODEL,
    needs: ['archimate4'],
    alternatives: ['elements-by-layer'],
    answer: countBy(
      '?domain',
      '?x',
      `${inCategories('?domain', DOMAIN_CLASSES)}
      @if(model) ?x role:part_of_model $model .`,
    ),
  },
  {
    name: 'discover-predicates',
    stage: 'discovery',
    summary: 'The predicates in use, and on how many things',
    doesNotProve: 'What a predicate means, or that it is used consistently.',
    parameters: { type: { type: 'type', optional: true } },
    answer: countBy(
      '?predicate',
      '?x',
      `@if(type) @is(?x $type)
      ?x ?predicate ?value`,
    ),
  },
  {
    name: 'discover-relationship-types',
    stage: 'discovery',
    summary: 'The types of relationship in use, with their counts',
    doesNotProve: 'That a type which is absent could not apply.',
    needs: ['relationships'],
    tallied: true,
    answer: countBy('?type', '?r', `?r role:rel_source ?source . ${ownType('?r')}`),
  },
  {
    name: 'reified-predicates',
    stage: 'discovery',
    summary: 'The direct predicates that relationships stand for',
    doesNotProve: 'That the direct triples are asserted too.',
    needs: ['rdf_reifies'],
    alternatives: ['discover-relationship-types'],
    tallied: true,
    answer: countBy('?predicate', '?r', '?r role:reifies ?triple BIND(PREDICATE(?triple) AS ?predicate)'),
  },
];
