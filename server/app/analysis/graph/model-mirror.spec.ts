import { expect } from 'chai';
import { local } from '../../../../tests/support/local';
import { bareMirror, datasetOf, rowsFrom, wholeMirror } from '../../../../tests/support/mirrors';
import { everyQuestion, SAMPLE_VALUES } from '../../../../tests/support/questions';
import { randomOperation, seededRandom } from '../../../../tests/support/random-edits';
import { NAMESPACES } from '../../formats/rdf/terms';
import { writeTrig } from '../../formats/rdf/write-trig';
import { answer, prepare } from '../questions/ask';
import { BUILT_IN, Catalogue } from '../questions/catalogue';
import { CAPABILITIES } from './capabilities';
import { Dataset } from './dataset';
import { EmbeddedStore } from './embedded-store';
import { OUTLINE, WHOLE_GRAPH } from './model-parts';
import { AUTOMATIC } from './profiles';
import { loadRdf } from './rdf-files';

const quadsOf = ({ quads }) => quads.dump({ format: 'application/n-quads' }).split('\n').sort();

const stateOf = async (mirror) => [
  await mirror.revision(),
  await mirror.extent(20),
  [...(await mirror.instanceCounts())],
  quadsOf(mirror.store),
];

const WALKS = ['impact-of-change', 'dependents', 'derived-relationships'];
const LOCAL = [...WALKS, ...BUILT_IN.filter(({ local }) => local).map(({ name }) => name)];

describe('the kept graph', () => {
  it('equals a rebuilt one after seeded random edits and after undoing them', async () => {
    const later = [['am:Node', 'arch:source'], ['archvis:bounds-x', 'arch:inView'], OUTLINE, ['am:associatedWith']];
    for (let seed = 0; seed < Number(process.env.ARCHLOOM_SEEDS ?? 6); seed++) {
      const { document, model, submit } = local();
      const [kept, late, random] = [
        await wholeMirror(model, document),
        bareMirror(model, document),
        seededRandom(seed),
      ];
      if (seed % 2) late.source.census.step();
      const start = await stateOf(kept);
      for (let count = 1; count <= 120; count++) {
        await submit(randomOperation(model, random), { continueOnError: true });
        if (random() < 0.5) kept.moveTo();
        if (count % 15 !== 0) continue;
        for (const mirror of [kept, late]) mirror.moveTo();
        if (count > 30) await late.storeWith(later[count / 15 - 3] ?? [WHOLE_GRAPH]);
        expect(await stateOf(kept), `seed ${seed}, edit ${count}`).to.deep.equal(
          await stateOf(await wholeMirror(model)),
        );
        expect(await kept.revision()).to.not.equal(start[0]);
      }
      expect(await stateOf(late)).to.deep.equal(await stateOf(kept));
      while (document.travel('undo'));
      kept.moveTo();
      expect(await stateOf(kept)).to.deep.equal(start);
    }
  });

  it('follows the size that a figure takes from its type or its image', async () => {
    const { document, model, submit } = local();
    const image = { kind: 'image', id: 'a.png', parent: 'root', order: 99, base64: '', width: 7, height: 7 };
    const figures = [
      { ...model.get('f-seller'), bounds: {} },
      { ...model.get('f-note'), bounds: {}, type: 'DiagramModelImage', imagePath: image.id },
    ];
    model.apply([image, ...figures].map((after) => ({ id: after.id, after })));
    const kept = await wholeMirror(model, document);
    const changes = [{ elementId: 'seller', type: 'Grouping' }];
    for (const change of [
      () => submit({ kind: 'change-element-type', changes, invalidRelationships: 'association' }),
      () => document.absorb([{ id: image.id, before: image, after: { ...image, width: 9 } }], []),
    ]) {
      await change();
      kept.moveTo();
      expect(await stateOf(kept)).to.deep.equal(await stateOf(await wholeMirror(model)));
    }
  });

  it('stays at its reading while the model is edited', async () => {
    const { document, model, submit } = local();
    const [wanted, mirror, random] = [
      await stateOf(await wholeMirror(model)),
      bareMirror(model, document),
      seededRandom(7),
    ];
    for (let count = 0; count < 60; count++) await submit(randomOperation(model, random), { continueOnError: true });
    await mirror.storeWith([WHOLE_GRAPH]);
    expect(await stateOf(mirror)).to.deep.equal(wanted);
  });

  it('answers about one resource from an excerpt that follows random edits, and loads no part', async () => {
    const { document, model, submit } = local();
    const [whole, mirror, random] = [await wholeMirror(model, document), bareMirror(model, document), seededRandom(3)];
    const any = (kind) => model.all(kind)[Math.floor(random() ** 2 * model.count('kind', kind))]?.id ?? 'root';
    for (let round = 0; round < 15; round++) {
      const focus = any(['element', 'element', 'relationship', 'view', 'element'][round % 5]);
      const values = { focus, from: focus, to: any('element'), view: any('view'), viewA: 'main', viewB: any('view') };
      for (const asking of everyQuestion(values).filter(({ name }) => LOCAL.includes(name)))
        expect(await rowsFrom(mirror, asking), `${asking.name} ${round}`).to.deep.equal(await rowsFrom(whole, asking));
      for (let count = 0; count < 8; count++) await submit(randomOperation(model, random), { continueOnError: true });
      for (const each of [whole, mirror]) each.moveTo();
    }
    expect(mirror.store.quads.size).to.equal(0);
  });

  it('draws a row through a junction with the relationships that lead there, and not one that only holds it', async () => {
    const { model, submit } = local();
    const link = (type, sourceId, targetId) => ({ kind: 'create-relationship', type, sourceId, targetId });
    const { outcomes } = await submit([
      { kind: 'create-element', type: 'Grouping', name: 'Sales' },
      { kind: 'create-element', type: 'Junction', name: 'Fork' },
      link('flow', '$0.id', '$1.id'),
      link('flow', '$1.id', 'crm'),
      link('aggregation', '$0.id', '$1.id'),
    ]);
    const [group, , first, last] = outcomes.map(({ id }) => id);
    const [{ relationshipIds }] = await bareMirror(model).ask('concepts', [[group, last, 'crm']]);
    expect(relationshipIds).to.have.members([first, last]);
  });

  it('walks a model from its records as a walk by queries finds it, through junctions too', async () => {
    const { model, submit } = local();
    const random = seededRandom(11);
    for (let count = 0; count < 150; count++) await submit(randomOperation(model, random), { continueOnError: true });
    const [[node], [link]] = [model.all('element'), model.all('relationship')];
    const serves = (source, target) => ({
      ...link,
      id: `${source}>${target}`,
      type: 'ServingRelationship',
      source,
      target,
    });
    const added = [
      { ...node, id: 'fork', type: 'Junction' },
      { ...node, id: 'far é', type: 'Node', name: undefined },
      ...[
        [node.id, 'fork'],
        ['fork', 'far é'],
        ['far é', 'far é'],
        ['far é', 'gone'],
        ['far é', link.id],
      ].map((ends) => serves(...ends)),
    ];
    model.apply(added.map((after) => ({ id: after.id, after })));
    const [mirror, { store }] = [bareMirror(model), await wholeMirror(model)];
    const sources = [await datasetOf(mirror), await Dataset.open({ store, revision: 'r' }, AUTOMATIC)];
    const iris = await Promise.all(model.all('element').map(({ id }) => mirror.ask('iriOf', id)));
    const askings = iris.flatMap((focus) => WALKS.map((name) => [name, { focus }]));
    let rowCount = 0;
    for (const [name, values] of [...askings, ['most-depended-on', { depth: '3' }]]) {
      const { rows } = BUILT_IN.find((question) => question.name === name).answer;
      const [told, queried] = [
        await rows(sources[0], { values, terms: {} }),
        await rows(sources[1], { values, terms: {} }),
      ];
      expect(JSON.stringify(told), `${name} ${values.focus}`).to.equal(JSON.stringify(queried));
      rowCount += told.length;
    }
    expect(rowCount).to.be.above(iris.length + 10);
    const concepts = [
      ...iris,
      ...(await Promise.all(model.all('relationship').map(({ id }) => mirror.ask('iriOf', id)))),
    ];
    const [told, queried] = [await sources[0].describe(concepts), await sources[1].describe(concepts)];
    expect(JSON.stringify([...told])).to.equal(JSON.stringify([...queried]));
  });

  it('tells its size, classes and capabilities without loading, as the loaded graph does', async () => {
    const { model, submit } = local();
    const random = seededRandom(5);
    for (let count = 0; count < 100; count++) await submit(randomOperation(model, random), { continueOnError: true });
    const [link] = model.all('relationship');
    model.apply([{ id: 'twin', after: { ...link, id: 'twin' } }]);
    const [mirror, { store }] = [bareMirror(model), await wholeMirror(model)];
    const [surveyed, loaded] = [
      await datasetOf(mirror, AUTOMATIC),
      await Dataset.open({ store, revision: 'r' }, AUTOMATIC),
    ];
    expect(await mirror.extent(20)).to.deep.equal(await store.extent(20));
    expect([...(await surveyed.instanceCounts())]).to.deep.equal([...(await loaded.instanceCounts())]);
    for (const name of Object.keys(CAPABILITIES))
      expect(await surveyed.observes(name), name).to.equal(await loaded.observes(name));
    for (const iri of [`${NAMESPACES.arch}Model`, 'urn:archloom:agent', 'urn:archloom:model/root/element/nothing'])
      expect(await surveyed.mentions(iri), iri).to.equal(await loaded.mentions(iri));
    expect(mirror.store.quads.size).to.equal(0);
  });

  it('answers each question with nothing loaded as from the whole, and loads nothing for a walk or a listing', async () => {
    const { model, submit } = local();
    await submit({ kind: 'update-element', id: 'crm', specialization: 'Suite', properties: { STATUS: 'live' } });
    const [whole, unloaded] = [await wholeMirror(model), []];
    for (const asking of everyQuestion(SAMPLE_VALUES)) {
      const mirror = bareMirror(model);
      const wanted = await rowsFrom(whole, asking);
      expect(wanted, asking.name).to.satisfy((rows) => Array.isArray(rows) || rows === 'UNANSWERABLE');
      expect(await rowsFrom(mirror, asking), asking.name).to.deep.equal(wanted);
      if (mirror.store.quads.size === 0) unloaded.push(asking.name);
    }
    expect(unloaded).to.include.members(LOCAL);

    const mirror = bareMirror(model);
    const dataset = await datasetOf(mirror);
    const catalogue = await Catalogue.load([]);
    for (const question of catalogue.questions) await catalogue.listing(dataset, question);
    expect([await dataset.has('element_lifecycle'), await dataset.has('architecture_state')]).to.deep.equal([
      true,
      false,
    ]);
    expect(dataset.classes.withSuperclasses(await mirror.ask('specializations'))).to.include(
      `${NAMESPACES.am}ApplicationComponent`,
    );
    expect(mirror.store.quads.size).to.equal(0);
  });

  it("loads for one's own SPARQL all that it can match, and no part whose predicates it leaves out", async () => {
    const { model } = local();
    const whole = await wholeMirror(model);
    const count = (where) => `SELECT (COUNT(*) AS ?n) WHERE { ${where} }`;
    const named = [
      '?s skos:prefLabel ?o',
      '?s a am:Node',
      '?s a/rdfs:subClassOf am:BusinessLayerElement',
      'GRAPH ?g {}',
      '?s (am:serves|^arch:inView)+ ?o',
      '?s a [] FILTER NOT EXISTS { ?s dct:isPartOf [] }',
    ];
    const open = [
      '?s ?p ?o',
      '?s !a ?o',
      '?s arch:source* ?o',
      '?s arch:source? ?o',
      '[ ?p [] ] a []',
      '<< ?s skos:x ?o >> a ?t',
      '?s skos:x ?o ~ ?r',
      '?s archvis:bounds\\-x ?o',
    ];
    const others = [
      'DESCRIBE ?s WHERE { ?s skos:prefLabel "CRM" }',
      `BASE <${NAMESPACES.dct}> ${count('?s <isPartOf> ?o')}`,
    ];
    for (const sparql of [...named.map(count), ...open.map(count), ...others]) {
      const [mirror, wanted] = [bareMirror(model), await rowsFrom(whole, { sparql })];
      expect(wanted, sparql).to.be.an('array');
      expect(await rowsFrom(mirror, { sparql }), sparql).to.deep.equal(wanted);
      expect(mirror.store.quads.size < whole.store.quads.size, sparql).to.equal(named.map(count).includes(sparql));
    }
  });

  it('counts by class from its census as a store of the whole does, through random edits, and loads nothing', async () => {
    const { document, model, submit } = local();
    const [whole, mirror, random] = [await wholeMirror(model, document), bareMirror(model, document), seededRandom(9)];
    const [link] = model.all('relationship');
    const loose = [{ id: 'loose', after: { ...link, id: 'loose', source: undefined } }];
    const tallied = BUILT_IN.filter(({ tallied }) => tallied);
    expect(tallied).to.have.length.above(5);
    await submit({ kind: 'update-element', id: 'crm', specialization: 'Suite' });
    for (let round = 0; round < 8; round++) {
      for (const each of [whole, mirror]) each.moveTo(round % 2 ? loose : []);
      const [counted, loaded] = [await datasetOf(mirror), await datasetOf(whole)];
      for (const question of tallied)
        for (const parameters of question.parameters ? [{}, { model: 'root' }] : [{}]) {
          const prepared = await prepare(counted, await Catalogue.load([]), { name: question.name, parameters });
          const wanted = await answer(loaded, { ...prepared, question: { ...question, tallied: undefined } });
          expect(wanted.rows, question.name).to.not.have.length(0);
          expect((await answer(counted, prepared)).rows, `${question.name} ${round}`).to.deep.equal(wanted.rows);
        }
      for (let count = 0; count < 15; count++) await submit(randomOperation(model, random), { continueOnError: true });
    }
    expect(mirror.store.quads.size).to.equal(0);
  });

  it('loads for an open predicate only what is said of its known end, and keeps that current', async () => {
    const { document, model, submit } = local();
    const [whole, kept, random] = [await wholeMirror(model, document), bareMirror(model, document), seededRandom(4)];
    const iri = async (id) => `<${await whole.ask('iriOf', id)}>`;
    const around = (term) => `SELECT * { { ${term} ?p ?o } UNION { ?s ?p ${term} } }`;
    const queries = [
      `DESCRIBE ${await iri('crm')}`,
      `CONSTRUCT { ?s ?p ?o } WHERE { ?s skos:notation "server" ; ?p ?o }`,
      `SELECT * { ?x a am:Node . ?s ?p ?x OPTIONAL { ?s skos:prefLabel ?name } }`,
      `SELECT * { ?x a am:Node FILTER NOT EXISTS { ?x ?p ${await iri('crm')} } }`,
      around('<urn:archloom:model/root/element/nothing>'),
    ];
    for (const { id, kind } of model.records()) if (!/model|image/.test(kind)) queries.push(around(await iri(id)));
    const sorted = async (mirror, sparql) =>
      (await rowsFrom(mirror, { sparql, uncapped: true })).map((row) => JSON.stringify(row)).sort();
    for (const sparql of queries) {
      const mirror = bareMirror(model);
      expect(await sorted(mirror, sparql), sparql).to.deep.equal(await sorted(whole, sparql));
      expect(mirror.store.quads.size, sparql).to.be.below(whole.store.quads.size);
    }
    const beyond = [
      around('<urn:archloom:model/root>'),
      around('am:Node'),
      'SELECT * { ?s ?p ?o OPTIONAL { ?s a am:Node } }',
      'SELECT * { ?x a am:Node . ?s ?p ?o }',
      'SELECT * { ?x a schema:PropertyValue ; ?p ?o }',
      'CONSTRUCT WHERE { ?s ?p ?o }',
      'CONSTRUCT WHERE { ?s skos:prefLabel ?o }',
    ];
    for (const sparql of beyond)
      expect(await sorted(bareMirror(model), sparql), sparql).to.deep.equal(await sorted(whole, sparql));
    for (let round = 0; round < 4; round++) {
      for (const sparql of queries)
        expect(await sorted(kept, sparql), `${round} ${sparql}`).to.deep.equal(await sorted(whole, sparql));
      for (let count = 0; count < 25; count++) await submit(randomOperation(model, random), { continueOnError: true });
      for (const each of [whole, kept]) each.moveTo();
    }
  });

  it('keeps a direct triple while any relationship stands for it', async () => {
    const { document, model, submit } = local();
    const kept = await wholeMirror(model, document);
    const twin = { ...model.get('server-crm'), id: 'twin' };
    const serves = () =>
      kept.store.ask('ASK { <urn:archloom:model/root/element/server> ?p <urn:archloom:model/root/element/crm> }');
    kept.moveTo([{ id: 'twin', after: twin }]);
    await submit({ kind: 'delete-relationship', relationshipId: 'server-crm' });
    kept.moveTo([{ id: 'twin', after: twin }]);
    expect(await serves()).to.equal(true);
    kept.moveTo();
    expect(await serves()).to.equal(false);
  });

  it('is what the TriG export holds, whatever is in names and ids', async () => {
    const { model } = local();
    const odd = { ...model.get('crm'), id: 'a b/<é>%', name: '"""\\ \n\u0001 \ud800 } GRAPH', type: 'New Type' };
    model.apply([{ id: odd.id, after: odd }]);
    const [kept, exported] = [await wholeMirror(model), new EmbeddedStore()];
    loadRdf(exported, writeTrig(model).data.toString());
    expect(quadsOf(exported)).to.deep.equal(quadsOf(kept.store).filter((quad) => !quad.includes('graph/vocabulary')));
    expect(kept.idOf('urn:archloom:model/root/element/a%20b%2F%3C%C3%A9%3E%25')).to.equal(odd.id);
    expect(kept.idOf('urn:archloom:model/root/property/0')).to.equal(undefined);
  });
});
