import type { Dataset } from '../../graph/dataset';
import { iriTerm, numberTerm, textTerm, type Solution } from '../../graph/store';
import { select } from '../../graph/template';
import { FOCUS, shownOn, type Arguments, type Question, type Row } from '../question';
import { viewpointsOf } from '../viewpoints';

const VIEW = { view: { type: 'view' } } as const;
const VIEWPOINT = { viewpoint: { type: 'viewpoint' } } as const;
const VIEWS_WITH_VIEWPOINTS = select('?view ?viewpoint', '?view role:conforms_to_viewpoint ?viewpoint');
const NOT_THE_MODEL = 'What the model holds: a view shows a selection.';

async function outOfPlace(dataset: Dataset, { terms }: Arguments): Promise<Solution[]> {
  const viewpoints = await viewpointsOf(dataset);
  const where = `?view role:conforms_to_viewpoint ?viewpoint . ${shownOn('?element', '?view')} @is(?element role:element_class)
    @if(view) FILTER(?view = $view)`;
  const shown = (await dataset.all(select('?view ?element ?viewpoint', where), terms)).filter(
    ({ viewpoint, element }) => viewpoints.has(viewpoint!.value) && element!.type === 'uri',
  );
  const elements = await dataset.describe(shown.map(({ element }) => element!.value));
  return shown.filter(({ viewpoint, element }) => {
    const classes = dataset.classes.withSuperclasses(elements.get(element!.value)!.classes);
    return ![...classes].some((iri) => viewpoints.get(viewpoint!.value)!.admits.has(iri));
  });
}

async function viewpointCatalogue(dataset: Dataset): Promise<Row[]> {
  const used = (await dataset.all(VIEWS_WITH_VIEWPOINTS)).map(({ viewpoint }) => viewpoint!.value);
  return [...(await viewpointsOf(dataset))].map(([iri, { name, admits }]) => ({
    viewpoint: iriTerm(iri),
    title: name === undefined ? undefined : textTerm(name),
    types: numberTerm(admits.size),
    views: numberTerm(used.filter((other) => other === iri).length),
  }));
}

const admittedBy = async (dataset: Dataset, { values }: Arguments): Promise<string[]> => [
  ...(await viewpointsOf(dataset)).get(values.viewpoint!)!.admits,
];

const onlyOn = (view: string, other: string, side: string): string =>
  `{ { SELECT DISTINCT ?concept WHERE { ${shownOn('?concept', view)} } }
  MINUS { { SELECT DISTINCT ?concept WHERE { ${shownOn('?concept', other)} } } } BIND("${side}" AS ?onlyOn) }`;

export const VIEWS: readonly Question[] = [
  {
    name: 'views',
    stage: 'views',
    summary: 'The views, with their viewpoints',
    doesNotProve: 'That a view is current, or keeps to its viewpoint.',
    needs: ['views'],
    answer: select(
      '?view ?viewpoint',
      '@is(?view role:view_class) OPTIONAL { ?view role:conforms_to_viewpoint ?viewpoint }',
    ),
  },
  {
    name: 'view-contents',
    stage: 'views',
    summary: 'The elements and relationships on a view',
    doesNotProve: NOT_THE_MODEL,
    parameters: VIEW,
    needs: ['shown_concepts'],
    alternatives: ['views'],
    local: true,
    answer: select('?concept', shownOn('?concept', '$view')),
  },
  {
    name: 'view-contents-semantic',
    stage: 'views',
    summary: 'The concepts that say they are on a view, without reading its figures',
    doesNotProve: NOT_THE_MODEL,
    parameters: VIEW,
    needs: ['in_view'],
    alternatives: ['view-contents'],
    local: true,
    answer: select('?concept', '?concept role:in_view $view'),
  },
  {
    name: 'views-showing',
    aliases: ['view-usage-semantic'],
    stage: 'views',
    summary: 'The views that show something',
    doesNotProve: 'How much it matters: being drawn often is not being used much.',
    parameters: FOCUS,
    needs: ['shown_concepts'],
    alternatives: ['neighbours'],
    local: true,
    answer: select('?view', shownOn('$focus', '?view')),
  },
  {
    name: 'view-usage',
    stage: 'views',
    summary: 'Each figure and line that shows something, with its view and place',
    doesNotProve: 'Anything by position: what is drawn inside or beside a thing need not be related to it.',
    parameters: FOCUS,
    needs: ['views_graph'],
    alternatives: ['views-showing'],
    local: true,
    answer: select(
      '?view ?figure ?x ?y',
      `?figure role:node_element|role:link_relationship $focus ; role:view_ref ?view .
      @if(view_geometry) OPTIONAL { ?figure role:bounds_x ?x ; role:bounds_y ?y }`,
    ),
  },
  {
    name: 'view-diff',
    stage: 'views',
    summary: 'What one view shows and another does not',
    doesNotProve: 'A change in the architecture. Two views may select differently from the same one.',
    parameters: {
      viewA: { type: 'view' },
      viewB: { type: 'view' },
      direction: {
        type: 'string',
        choices: ['both', 'a', 'b'],
        default: 'both',
        description: 'Only on a, or only on b',
      },
    },
    needs: ['shown_concepts'],
    alternatives: ['views'],
    local: true,
    answer: select(
      '?concept ?onlyOn',
      `${onlyOn('$viewA', '$viewB', 'a')} UNION ${onlyOn('$viewB', '$viewA', 'b')} FILTER($direction IN ("both", ?onlyOn))`,
    ),
  },
  {
    name: 'viewpoint-catalog',
    stage: 'views',
    summary: 'The viewpoints, with how many types each admits and how many views use it',
    doesNotProve: 'That one of them suits your readers. They are examples, not a closed list.',
    answer: { columns: 'viewpoint title types views', rows: viewpointCatalogue },
  },
  {
    name: 'viewpoint-detail',
    stage: 'views',
    summary: 'The types that a viewpoint admits',
    doesNotProve: 'That a good view needs them all.',
    parameters: VIEWPOINT,
    answer: {
      columns: 'type',
      rows: async (dataset, args) => (await admittedBy(dataset, args)).map((iri) => ({ type: iriTerm(iri) })),
    },
  },
  {
    name: 'viewpoint-scope',
    stage: 'views',
    summary: 'The elements that a view of some viewpoint could show',
    doesNotProve: 'That they belong on one view.',
    parameters: VIEWPOINT,
    answer: {
      columns: 'element',
      rows: async (dataset, args) => [
        ...(await dataset.all(select('?element', `@any(?element <${(await admittedBy(dataset, args)).join('> <')}>)`))),
      ],
    },
  },
  {
    name: 'viewpoint-conformance',
    stage: 'quality',
    summary: 'Elements on a view whose viewpoint does not admit their type',
    doesNotProve: 'That the other views conform: one with no viewpoint, or an unknown one, is not judged.',
    parameters: { view: { type: 'view', optional: true } },
    needs: ['shown_concepts'],
    alternatives: ['views'],
    answer: { columns: 'element view viewpoint', rows: outOfPlace },
  },
  {
    name: 'views-with-unknown-viewpoint',
    stage: 'quality',
    summary: 'Views that name a viewpoint which is defined nowhere',
    doesNotProve: 'That the view is wrong. The definition may only be missing here.',
    needs: ['views'],
    answer: {
      columns: 'view viewpoint',
      async rows(dataset) {
        const known = await viewpointsOf(dataset);
        return (await dataset.all(VIEWS_WITH_VIEWPOINTS)).filter(({ viewpoint }) => !known.has(viewpoint!.value));
      },
    },
  },
  {
    name: 'not-in-any-view',
    stage: 'quality',
    summary: 'Elements that no view shows',
    doesNotProve: 'That they are unused. Catalogues and matrices need no diagram.',
    needs: ['shown_concepts'],
    alternatives: ['orphans'],
    answer: select('?element', `@is(?element role:element_class) MINUS { ${shownOn('?element', '?view')} }`),
  },
];
