import { select } from '../../graph/template';
import { joinedLinks, routes } from '../junctions';
import { links, type Question } from '../question';

const inCoreLayers = (...kinds: string[]): string =>
  ['Business', 'Application', 'Technology'].flatMap((layer) => kinds.map((kind) => `am:${layer}${kind}`)).join(' ');

export const REQUIREMENTS = 'am:Requirement am:Constraint';

/** Leaves out what anything, or things of some classes, have relationships to, directly or through junctions. */
const unreached = (column: string, relationships: string, from?: string): string =>
  `MINUS { ${links('?r', '?from', column, relationships)}
  ${from ? `@is(?from ${from})` : '@if(junctions) MINUS { @is(?from am:Junction) }'}
  }
  @if(joined) OPTIONAL { ${routes('?last', '?start', column, relationships)} ${from ? `@is(?start ${from})` : ''} } FILTER(!BOUND(?start))`;

/** Things of some classes that no relationship of other classes leads to. */
const lacking = (column: string, classes: string, relationships: string): string =>
  select(column, `@is(${column} ${classes}) ${unreached(column, relationships)}`);

const TECHNOLOGY = 'am:TechnologyLayerElement am:PhysicalLayerElement';
const PROVIDES = 'am:Realization am:Assignment';
const SERVED = `${links('?r', '?service', '?application', 'am:Serving')} @is(?service am4:Service am4:Process am4:Function)`;

const FINDINGS: readonly Omit<Question, 'stage'>[] = [
  {
    name: 'unassigned-behaviour',
    summary: 'Processes, functions and interactions that nobody and nothing is assigned to',
    doesNotProve: 'That nobody does the work: the assignment may be on a larger process that holds it.',
    answer: lacking(
      '?behaviour',
      `${inCoreLayers('Process', 'Function', 'Interaction')} am4:Process am4:Function`,
      'am:Assignment',
    ),
  },
  {
    name: 'unrealised-services',
    summary: 'Services that nothing realizes',
    doesNotProve: 'That the service is not delivered: an outside party may provide it.',
    answer: lacking('?service', `${inCoreLayers('Service')} am4:Service`, 'am:Realization'),
  },
  {
    name: 'applications-without-technology',
    summary: 'Application components that no technology serves, realizes or is assigned to',
    doesNotProve: 'That it runs nowhere: it may be bought as a service, or hosted as part of a larger component.',
    // ArchiMate 4 has no technology service: a service counts when technology is behind it.
    answer: select(
      '?application',
      `@is(?application am:ApplicationComponent)
      ${unreached('?application', 'am:Serving am:Realization am:Assignment', TECHNOLOGY)}
      @if(archimate4) MINUS { ${SERVED} ${links('?r2', '?from', '?service', PROVIDES)} @is(?from ${TECHNOLOGY}) }
      @if(archimate4) MINUS { ${SERVED} ${links('?r2', '?work', '?service', PROVIDES)} @is(?work am4:Process am4:Function) ${links('?r3', '?from', '?work', 'am:Assignment')} @is(?from ${TECHNOLOGY}) }`,
    ),
  },
  {
    name: 'data-never-written',
    summary: 'Objects that are read and that nothing writes',
    doesNotProve: 'That the data has no source: an access of unstated kind may write it.',
    answer: select(
      '?object',
      `${joinedLinks('?read', '?reader', '?object', 'am:ReadAccess')}
      ${unreached('?object', 'am:WriteAccess am:ReadWriteAccess')}`,
    ),
  },
  {
    name: 'unrealised-capabilities',
    summary: 'Capabilities that nothing realizes',
    doesNotProve: 'That the organisation lacks it: its parts may be realized, or resources assigned to it.',
    answer: lacking('?capability', 'am:Capability', 'am:Realization'),
  },
  {
    name: 'unrealised-requirements',
    summary: 'Requirements and constraints that nothing realizes',
    doesNotProve: 'That the requirement is not met, nor that the others are.',
    answer: lacking('?requirement', REQUIREMENTS, 'am:Realization'),
  },
  {
    name: 'principles-without-requirements',
    summary: 'Principles that no requirement realizes or influences',
    doesNotProve: 'That the principle is ignored in practice.',
    answer: select(
      '?principle',
      `@is(?principle am:Principle) ${unreached('?principle', 'am:Realization am:Influence', REQUIREMENTS)}`,
    ),
  },
];

export const ARCHIMATE_FINDINGS = FINDINGS.map((finding): Question => ({
  ...finding,
  stage: 'quality',
  needs: ['any_archimate', 'relationships'],
  alternatives: ['orphans', 'coverage-gaps'],
}));
