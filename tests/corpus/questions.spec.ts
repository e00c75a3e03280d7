import { Questions } from '@archloom/app/analysis/service/questions';
import { derive, layerOf, viewpointAllows } from '@archloom/core/language';
import { MultiMap } from '@archloom/core/model';
import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { archiFile, CORPUS } from '../support/corpus';
import { loadModel } from '../support/model-files';
import { column } from '../support/questions';
import { scratchFolder } from '../support/scratch';

const EXAMPLE = path.join(CORPUS, 'rdf', 'archimate3.2-questions-example');

describe('the published answers to the model questions', () => {
  const lines = readFileSync(`${EXAMPLE}.expected.tsv`, 'utf8').split('\n');
  const rows = lines.filter((line) => line && !line.startsWith('#')).map((line) => line.split('\t'));
  const ex = rows.find(([kind, prefix]) => kind === '@prefix' && prefix === 'ex')[2];
  const terms = (text) => (text === '-' ? [] : text.replaceAll('ex:', ex).split(' '));
  const bindings = (text) => Object.fromEntries(terms(text).map((pair) => pair.split('=')));
  const defaults = bindings(rows.find(([name]) => name === '*')[1]);
  const questions = new Questions(scratchFolder(), { data: [`${EXAMPLE}.ttl`] });
  after(() => questions.close());

  for (const [name, given, wanted, values] of rows.filter(([first]) => /^\w+:/.test(first))) {
    it(`${name} ${given} ${wanted}`, async () => {
      const inquiry = questions.aboutDataset();
      const [{ parameters: taken }] = await inquiry.run('list', { name });
      // The published `orphans` takes no type.
      const takes = (key) => (key === 'conceptType' ? 'type' in taken && name !== 'archq:orphans' : key in taken);
      const parameters = Object.fromEntries(
        Object.entries({ ...defaults, ...bindings(given) }).filter(([key]) => takes(key)),
      );
      const [answer] = await inquiry.ask([{ name, parameters }]);
      expect(column(answer, wanted)).to.deep.equal(terms(values).sort());
    });
  }

  it('derives the indirect realizers that a later release adds', async () => {
    const [answer] = await questions
      .aboutDataset()
      .ask([{ name: 'derived-relationships', parameters: { focus: 'Claims Management' } }]);
    const realizing = answer.rows.filter(({ derived }) => derived === 'RealizationRelationship');
    expect(column({ rows: realizing }, 'source')).to.deep.equal(terms('ex:clerk ex:customer'));
  });
});

/** The same questions, answered from the records with no RDF. */
function expectedOf(model) {
  const [elements, relationships] = [model.all('element'), model.all('relationship')];
  const typeOf = (id) => model.get(id)?.type ?? '';
  const into = ({ id }, ...types) =>
    relationships.filter((r) => r.target === id && types.includes(r.type.replace('Relationship', '')));
  const lacking = (pattern, type) =>
    elements.filter((element) => pattern.test(element.type) && !into(element, type).length);
  const shown = new Set(model.all('figure').map(({ concept }) => concept));
  const plain = ({ name }) => name.toLowerCase().replace(/\s+/g, ' ').replace(/^ | $/g, '');
  const named = elements.filter(({ name, type }) => name && type !== 'Junction');
  const reads = (element, kinds) => into(element, 'Access').some(({ accessType = 0 }) => kinds.includes(accessType));
  const layered = (id) => model.find(id, 'element') && layerOf(typeOf(id)) !== 'other';
  /** The elements that a relationship comes from, beyond any junctions. */
  const origins = ({ source, type }, passed = []) =>
    typeOf(source) !== 'Junction'
      ? [source]
      : relationships
          .filter((r) => r.target === source && r.type === type && !passed.includes(r))
          .flatMap((r) => origins(r, [...passed, r]));
  return {
    orphans: ['element', elements.filter(({ id }) => !relationships.some((r) => r.source === id || r.target === id))],
    'not-in-any-view': ['element', elements.filter(({ id }) => !shown.has(id))],
    'missing-definitions': ['element', elements.filter(({ documentation }) => !documentation?.trim())],
    'duplicate-labels': [
      'element',
      named.filter((a) => named.some((b) => a !== b && a.type === b.type && plain(a) === plain(b))),
    ],
    views: ['view', model.all('view')],
    'unrealised-services': ['service', lacking(/Service$/, 'Realization')],
    'unrealised-capabilities': ['capability', lacking(/^Capability$/, 'Realization')],
    'unrealised-requirements': ['requirement', lacking(/^(Requirement|Constraint)$/, 'Realization')],
    'unassigned-behaviour': ['behaviour', lacking(/(Process|Function|Interaction)$/, 'Assignment')],
    'applications-without-technology': [
      'application',
      elements.filter(
        (element) =>
          element.type === 'ApplicationComponent' &&
          !into(element, 'Serving', 'Realization', 'Assignment').some(({ source }) =>
            /technology|physical/.test(layerOf(typeOf(source))),
          ),
      ),
    ],
    'data-never-written': ['object', elements.filter((element) => reads(element, [1]) && !reads(element, [0, 3]))],
    'data-access': ['relationship', relationships.filter(({ type }) => type === 'AccessRelationship')],
    'responsibility-assignments': [
      'relationship',
      relationships.filter(({ type }) => type === 'AssignmentRelationship'),
    ],
    'cross-layer-relationships': [
      'relationship',
      relationships.filter(
        (r) =>
          layered(r.target) &&
          origins(r).some((source) => layered(source) && layerOf(typeOf(source)) !== layerOf(typeOf(r.target))),
      ),
    ],
    'viewpoint-conformance': [
      'element',
      model
        .all('figure')
        .flatMap(({ concept, view }) =>
          concept && !viewpointAllows(model.get(view).viewpoint, typeOf(concept)) ? model.get(concept) : [],
        ),
    ],
    'relationship-integrity': [
      'relationship',
      relationships.filter(({ source, target }) => !model.get(source) || !model.get(target)),
    ],
  };
}

describe('questions on real models', () => {
  for (const name of [
    'archisurance-v5-canvas',
    'toop',
    'yasen-archimetal-zh',
    'servisni-cz',
    'health-ri',
    'ddd-patterns-ru',
  ]) {
    it(`agree with counts from the records of ${name}`, async () => {
      const model = await loadModel(archiFile(name));
      const questions = new Questions(scratchFolder());
      const inquiry = questions.aboutRecords(name, model);
      try {
        for (const [question, [key, records]] of Object.entries(expectedOf(model))) {
          const [answer] = await inquiry.ask([{ name: question, limit: 5000 }]);
          expect(column(answer, key), question).to.deep.equal([...new Set(records.map(({ id }) => id))].sort());
        }
        const [{ rows }] = await inquiry.ask([{ name: 'inventory-summary' }]);
        for (const kind of ['element', 'relationship', 'view'])
          expect(rows.find((row) => row.kind === `${kind}s`).count).to.equal(model.all(kind).length);
      } finally {
        questions.close();
      }
    });
  }
});

describe('derived relationships on a real model', () => {
  it('are those that applying the valid rules to every pair, until nothing is new, gives', async () => {
    const model = await loadModel(archiFile('archisurance-v5-canvas'));
    const typeOf = (id) => model.get(id).type;
    const keyOf = ({ source, type, target, undirected }) =>
      `${type} ${undirected ? [source, target].sort() : [source, target]}`;
    // Junctions have a test of their own.
    model.apply(
      model
        .all('relationship')
        .flatMap(({ id, source, target }) => ([source, target].map(typeOf).includes('Junction') ? { id } : [])),
    );
    const stated = model
      .all('relationship')
      .map((stored) => ({ ...stored, undirected: stored.type === 'AssociationRelationship' && !stored.directed }));
    const isUndirected = (id) => stated.find((relationship) => relationship.id === id).undirected;
    const closure = new Map(stated.map((relationship) => [keyOf(relationship), relationship]));
    const earlierAt = new MultiMap();
    for (const [key, one] of closure)
      for (const end of [one.source, one.target]) {
        for (const other of earlierAt.get(end))
          for (const found of derive(one, closure.get(other), typeOf))
            if (found.certainty === 'valid' && !closure.has(keyOf(found))) closure.set(keyOf(found), found);
        earlierAt.add(end, key);
      }
    for (const relationship of stated) closure.delete(keyOf(relationship));

    const questions = new Questions(scratchFolder());
    try {
      for (const { id: focus } of model.all('element').filter(({ type }) => type !== 'Junction')) {
        const [{ rows }] = await questions
          .aboutRecords('model', model)
          .ask([{ name: 'derived-relationships', parameters: { focus }, limit: 5000 }]);
        const wanted = [...closure.values()].filter(({ source, target }) => source === focus || target === focus);
        expect(
          rows
            .map((row) =>
              keyOf({
                ...row,
                type: row.derived,
                undirected: row.derived === 'AssociationRelationship' && row.chainIds.some(isUndirected),
              }),
            )
            .sort(),
          focus,
        ).to.deep.equal(wanted.map(keyOf).sort());
      }
      expect(closure.size).to.be.above(200);
    } finally {
      questions.close();
    }
  });
});
