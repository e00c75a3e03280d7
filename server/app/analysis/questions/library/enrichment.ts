import { LIFECYCLE_KEYS, propertyAmong, STATE_KEYS } from '../../graph/capabilities';
import { countBy, select } from '../../graph/template';
import { FOCUS, IN_MODEL, isWritten, links, type Question } from '../question';

const stated = (role: string, keys: readonly string[], column: string): string => `
  { ${propertyAmong('?element', keys, column)} FILTER(${isWritten(column)}) }
  @if(${role}) UNION { ?element role:${role} ${column} }
`;
const typedIn = (prefix: string): string => `?element a ?type FILTER(STRSTARTS(STR(?type), STR(${prefix}:)))`;
const AS_RECORDED = 'That it is still so, or anything about elements that state none.';

const MADE_BY = `OPTIONAL { ?made role:derived_from ?input . ?input role:source_path ?file }
  OPTIONAL { ?made role:generated_at ?time }
  OPTIONAL { ?made role:generated_by ?run . ?run role:associated_with ?by . ?by role:agent_name ?agent ; role:agent_version ?version }`;

export const ENRICHMENT: readonly Question[] = [
  {
    name: 'lifecycle',
    stage: 'enrichment',
    summary: 'The lifecycle state of each element that has one',
    doesNotProve: AS_RECORDED,
    needs: ['element_lifecycle'],
    alternatives: ['property-values', 'plateau-difference'],
    answer: select('?element ?state', stated('element_lifecycle', LIFECYCLE_KEYS, '?state')),
  },
  {
    name: 'architecture-state',
    stage: 'enrichment',
    summary: 'The elements marked as baseline, transition or target',
    doesNotProve: AS_RECORDED,
    needs: ['architecture_state'],
    alternatives: ['plateau-difference', 'property-values'],
    answer: select('?element ?state', stated('architecture_state', STATE_KEYS, '?state')),
  },
  {
    name: 'property-values',
    stage: 'enrichment',
    summary: 'The properties in use, and how many things have each value',
    doesNotProve: 'That values which are spelled differently mean different things.',
    parameters: { key: { type: 'string', optional: true } },
    needs: ['properties'],
    alternatives: ['discover-predicates'],
    answer: countBy(
      '?property ?value',
      '?x',
      `?x role:property ?p . ?p role:property_key ?property ; role:property_value ?value .
      @if(key) FILTER(LCASE(STR(?property)) = LCASE($key))`,
    ),
  },
  {
    name: 'provenance',
    stage: 'enrichment',
    summary: 'Which file and which program something came from',
    doesNotProve: 'That the file is right, or who wrote it.',
    parameters: FOCUS,
    needs: ['provenance_graph'],
    alternatives: ['models'],
    local: true,
    answer: select(
      '?made ?file ?time ?agent ?version',
      `{ { $focus role:part_of_model ?made } UNION { $focus role:derived_from ?own BIND($focus AS ?made) } } ${MADE_BY}`,
    ),
  },
  {
    name: 'graph-provenance',
    stage: 'enrichment',
    summary: 'Which file and which program each named graph came from',
    doesNotProve: 'Anything about a graph that is not described.',
    parameters: { graphMatch: { type: 'string', optional: true, description: "Part of the graph's IRI" } },
    needs: ['graph_bundles'],
    alternatives: ['provenance', 'models'],
    answer: select(
      '?made ?file ?time ?agent ?version',
      `@is(?made role:bundle_class) ${MADE_BY}
      @if(graphMatch) FILTER(CONTAINS(STR(?made), $graphMatch))`,
    ),
  },
  {
    name: 'notation/bpmn/process-components',
    stage: 'analysis',
    summary: 'The tasks, events and gateways of each BPMN process',
    doesNotProve: 'Their order, or what a sub-process holds.',
    parameters: IN_MODEL,
    needs: ['bpmn'],
    alternatives: ['elements-of-type'],
    answer: select(
      '?process ?component',
      `?process a bpmn:Process ; bpmn:flowElements ?component .
      @if(model) ?process role:part_of_model $model .
      MINUS { ?component role:rel_source ?source }`,
    ),
  },
  {
    name: 'notation/bpmn/process-flow',
    stage: 'analysis',
    summary: 'The sequence flows of a BPMN process',
    doesNotProve: 'Which path a case takes: conditions are not evaluated.',
    parameters: { process: { type: 'resource' } },
    needs: ['bpmn'],
    alternatives: ['neighbours'],
    answer: select(
      '?source ?flow ?target',
      '$process bpmn:flowElements ?flow . ?flow a bpmn:SequenceFlow ; role:rel_source ?source ; role:rel_target ?target',
    ),
  },
  {
    name: 'notation/c4/containers',
    stage: 'analysis',
    summary: 'The C4 containers, with their system and technology',
    doesNotProve: 'Where or how often each is deployed.',
    needs: ['c4'],
    alternatives: ['elements-of-type', 'application-dependencies'],
    answer: select(
      '?container ?system ?technology',
      `@is(?container c4:Container) OPTIONAL { ?system c4:hasContainer ?container }
      OPTIONAL { ?container c4:technology ?technology }`,
    ),
  },
  {
    name: 'notation/backstage/ownership',
    stage: 'enrichment',
    summary: 'The entities of a Backstage catalogue, with their owners',
    doesNotProve: 'That the team still exists or knows of it.',
    needs: ['backstage'],
    alternatives: ['responsibility-assignments', 'property-values'],
    answer: select(
      '?element ?owner',
      `${typedIn('bs')} @is(?element role:element_class) MINUS { @is(?element bs:Group bs:User) }
      OPTIONAL { ${links('?r', '?element', '?owner', 'bs:Ownership')} }`,
    ),
  },
  {
    name: 'notation/leanix/factsheets',
    stage: 'enrichment',
    summary: 'The LeanIX fact sheets, with their status',
    doesNotProve: 'That a fact sheet is complete or approved.',
    needs: ['leanix'],
    alternatives: ['elements-of-type', 'lifecycle'],
    answer: select(
      '?element ?status',
      `${typedIn('lmm')} @is(?element role:element_class) OPTIONAL { ?element lmm:factSheetStatus ?status }`,
    ),
  },
];
