import { addTo } from '@archloom/core/basics';
import { LAYER_CLASSES } from '../../../formats/rdf/archimate-terms';
import { COMMON_TYPES, DOMAIN_CLASSES } from '../../graph/archimate4';
import type { Dataset } from '../../graph/dataset';
import { iriTerm } from '../../graph/store';
import { countBy, select } from '../../graph/template';
import { joinedLinks, junctionBindings, routes } from '../junctions';
import { extend, type Chain, type Link } from '../neighbourhood';
import type { Question, Row } from '../question';
import { stepIn } from '../steps';
import { REQUIREMENTS } from './archimate-findings';

/** `also` is a pattern that gives the `?relationship` of each. */
const categoryOf = (end: string, column: string, categories: readonly string[], also = ''): string =>
  `{ SELECT DISTINCT ${also && '?relationship'} ${end} ${column} WHERE { ${categories
    .map((category) => `{ @any(${end} ${category}) ${also} BIND(${category} AS ${column}) }`)
    .join(' UNION ')} } }`;

function crossing(noun: string, categories: readonly string[]): string {
  const ends = (also?: (end: string) => string): string =>
    ['source', 'target'].map((end) => categoryOf(`?${end}`, `?${end}${noun}`, categories, also?.(end))).join(' ');
  return `{ ${ends((end) => `?relationship role:rel_${end} ?${end}`)} }
  @if(joined) UNION { ${routes('?relationship', '?source', '?target')} ${ends()} }
  FILTER(?source${noun} != ?target${noun})`;
}

const CROSSING = crossing('Layer', Object.values(LAYER_CLASSES));
const IN_APPLICATIONS = `am:ApplicationLayerElement ${COMMON_TYPES.join(' ')}`;

/** Things of some classes with their relationships of other classes, whichever way those run. */
const bothWays = (column: string, classes: string, other: string, relationships: string): string =>
  `{ ${joinedLinks('?relationship', other, column, relationships)} @is(${column} ${classes}) BIND("incoming" AS ?direction) } UNION
  { ${joinedLinks('?relationship', column, other, relationships)} @is(${column} ${classes}) BIND("outgoing" AS ?direction) }`;

const withinApplications = (relationships: string): string =>
  select(
    '?relationship ?source ?target',
    `${joinedLinks('?relationship', '?source', '?target', relationships)}
    @is(?source ${IN_APPLICATIONS}) @is(?target ${IN_APPLICATIONS})`,
  );

/** A serving between two application elements counts for the nearest components behind its ends (rules DR3 and DR4). */
async function applicationDependencies(dataset: Dataset): Promise<Row[]> {
  const rows = await dataset.all(select('?x', '@any(?x am:ApplicationComponent)'));
  const components = new Set(rows.map(({ x }) => x!.value));
  const joined = await junctionBindings(dataset);
  const linksOf = async (types: string): Promise<Link[]> =>
    (await dataset.all(withinApplications(types), joined))
      .flatMap(stepIn)
      .map((step) => ({ type: types, source: step.source, target: step.target, steps: [step] }));
  const behind = new Map<string, Link[]>();
  for (const link of await linksOf('am:Assignment am:Realization am:Composition am:Aggregation'))
    addTo(behind, link.target, link);
  const componentsOf = (element: string, start: Chain): [string, Chain][] => {
    const reached = new Map([[element, start]]);
    for (const [node, chain] of reached)
      for (const link of (!components.has(node) && behind.get(node)) || [])
        if (!reached.has(link.source)) reached.set(link.source, extend(chain, link));
    return [...reached].filter(([node]) => components.has(node));
  };
  return (await linksOf('am:Serving')).flatMap((serving) =>
    componentsOf(serving.source, extend(undefined, serving)).flatMap(([provider, half]) =>
      componentsOf(serving.target, half)
        .filter(([consumer]) => consumer !== provider)
        .map(([consumer, route]) => ({
          provider: iriTerm(provider),
          consumer: iriTerm(consumer),
          through: iriTerm(serving.source),
          relationship: iriTerm(serving.steps[0]!.relationship),
          route,
        })),
    ),
  );
}

const heldBy = (plateau: string): string =>
  `{ SELECT DISTINCT ?element WHERE { ?r role:rel_source ${plateau} ; role:rel_target ?element . @is(?r am:Aggregation am:Composition) } }`;

const LISTINGS: readonly Omit<Question, 'stage'>[] = [
  {
    name: 'cross-layer-relationships',
    summary: 'The relationships between elements of different layers',
    doesNotProve: 'That any of them is wrong. Layers are meant to connect.',
    needs: ['archimate', 'relationships'],
    answer: select('?source ?sourceLayer ?relationship ?target ?targetLayer', CROSSING),
  },
  {
    name: 'notation/archimate/layer-crossing',
    summary: 'How many relationships run from each layer to each other',
    doesNotProve: 'How tightly the layers are coupled in practice.',
    needs: ['archimate', 'relationships'],
    answer: countBy('?sourceLayer ?targetLayer', '?relationship', CROSSING),
  },
  {
    name: 'cross-domain-relationships',
    summary: 'How many relationships run from each ArchiMate 4 domain to each other',
    doesNotProve: 'How tightly they are coupled: what passes through the common domain is not counted.',
    needs: ['archimate4', 'relationships'],
    answer: countBy(
      '?sourceDomain ?targetDomain',
      '?relationship',
      crossing(
        'Domain',
        DOMAIN_CLASSES.filter((domain) => domain !== 'am4:CommonDomainElement'),
      ),
    ),
  },
  {
    name: 'plateau-difference',
    summary: 'What one plateau holds and another does not',
    doesNotProve: 'That the rest is unchanged, or that a work package brings the change about.',
    parameters: { from: { type: 'resource' }, to: { type: 'resource' } },
    local: true,
    answer: select(
      '?element ?change',
      `{ ${heldBy('$to')} MINUS { ${heldBy('$from')} } BIND("added" AS ?change) } UNION
      { ${heldBy('$from')} MINUS { ${heldBy('$to')} } BIND("removed" AS ?change) }`,
    ),
  },
  {
    name: 'responsibility-assignments',
    summary: 'Who or what is assigned to what',
    doesNotProve: 'Who is accountable. An assignment says who performs.',
    answer: select(
      '?performer ?assigned ?relationship',
      joinedLinks('?relationship', '?performer', '?assigned', 'am:Assignment'),
    ),
  },
  {
    name: 'application-dependencies',
    summary: 'Which application serves which, directly or through its functions, interfaces and services',
    doesNotProve: 'That there are no others: flows, shared data and shared technology are not counted.',
    answer: { columns: 'provider consumer through relationship', rows: applicationDependencies },
  },
  {
    name: 'data-access',
    summary: 'What reads and writes each object',
    doesNotProve: 'Who is allowed to, or which copy is the master.',
    answer: select(
      '?object ?accessor ?access ?relationship',
      `{ ${joinedLinks('?relationship', '?accessor', '?object', 'am:ReadAccess')} BIND("read" AS ?access) } UNION
      { ${joinedLinks('?relationship', '?accessor', '?object', 'am:WriteAccess')} BIND("write" AS ?access) } UNION
      { ${joinedLinks('?relationship', '?accessor', '?object', 'am:ReadWriteAccess')} BIND("readwrite" AS ?access) } UNION
      { ${joinedLinks('?relationship', '?accessor', '?object', 'am:Access')}
        MINUS { @is(?relationship am:ReadAccess am:WriteAccess am:ReadWriteAccess) } BIND("unspecified" AS ?access) }`,
    ),
  },
  {
    name: 'capability-realisation',
    summary: 'Each capability, with what realizes it',
    doesNotProve: 'How well. For what realizes it indirectly, ask derived-relationships.',
    answer: select(
      '?capability ?realizer',
      `@is(?capability am:Capability) OPTIONAL { ${joinedLinks('?r', '?realizer', '?capability', 'am:Realization')} }`,
    ),
  },
  {
    name: 'requirement-traceability',
    summary: 'What realizes each requirement, and which goals and principles it serves',
    doesNotProve: 'That a requirement is met or tested.',
    answer: select(
      '?requirement ?direction ?relationship ?other',
      bothWays('?requirement', REQUIREMENTS, '?other', 'am:Realization am:Influence'),
    ),
  },
  {
    name: 'principle-rationale',
    summary: 'What each principle is for, and what gives it effect',
    doesNotProve: 'That the principle is followed.',
    answer: select(
      '?principle ?direction ?relationship ?other',
      bothWays('?principle', 'am:Principle', '?other', 'am:Realization am:Influence'),
    ),
  },
  {
    name: 'work-package-deliverables',
    summary: 'What each work package delivers, and what the deliverables realize',
    doesNotProve: 'That the work is planned, funded or done.',
    answer: select(
      '?workPackage ?deliverable ?realized',
      `@is(?workPackage am:WorkPackage) OPTIONAL { { SELECT ?workPackage ?deliverable ?realized WHERE {
        ${joinedLinks('?r', '?workPackage', '?deliverable', 'am:Realization')} @is(?deliverable am:Deliverable)
        OPTIONAL { ${joinedLinks('?next', '?deliverable', '?realized', 'am:Realization')} } } } }`,
    ),
  },
  {
    name: 'stakeholder-motivation',
    summary: 'The drivers, goals and other motivation that each stakeholder is linked to',
    doesNotProve: 'That the stakeholder agrees, or what matters most to them.',
    answer: select(
      '?stakeholder ?relationship ?motivation',
      `${bothWays('?stakeholder', 'am:Stakeholder', '?motivation', 'am:Association am:Influence')}
      @is(?motivation am:MotivationElement) MINUS { @is(?motivation am:Stakeholder) }`,
    ),
  },
];

export const ARCHIMATE_LISTINGS = LISTINGS.map((listing): Question => ({
  needs: ['any_archimate', 'relationships'],
  ...listing,
  stage: 'analysis',
  alternatives: ['traceability', 'neighbours'],
}));
