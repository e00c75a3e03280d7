import { expect } from 'chai';
import { local } from '../../../../tests/support/local';
import { bareMirror, datasetOf, rowsFrom, wholeMirror } from '../../../../tests/support/mirrors';
import { randomOperation, seededRandom } from '../../../../tests/support/random-edits';
import { SAMPLE_XML } from '../../../../tests/support/sample';
import { answer, prepare } from '../questions/ask';
import { BUILT_IN, Catalogue } from '../questions/catalogue';
import { BUNDLED_PROFILES } from './profiles';

const SEEDS = Number(process.env.ARCHLOOM_SEEDS ?? 2);

/** With ids that need escaping, references to nothing, a relationship without an end and a type that is not known. */
const ODD_XML = SAMPLE_XML.replaceAll('"billing"', '"bill ing/é%41#"')
  .replaceAll('"old"', '"a.b:c"')
  .replace('source="legacy"', 'source="ghost"')
  .replace('source="server" ', '')
  .replace('target="seller"', 'target="f-seller"')
  .replace('archimateElement="seller"', 'archimateElement="gone"')
  .replace('source="g-legacy" target="g-order"', 'source="g-legacy" target="g-gone"')
  .replace('archimate:BusinessActor', 'archimate:Newer');

const statementsOf = ({ store }) =>
  store.quads.match().filter(({ graph }) => /(model|semantic|views)$/.test(graph.value));

/** Queries are made from statements that hold or once held, so that most have results. */
function randomQuery(statements, random) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const written = (term) =>
    term.termType === 'Quad' ? `<<( ${term.subject} ${pick([term.predicate, '?t'])} ${term.object} )>>` : String(term);
  const triples = () => {
    const { subject: s, predicate: p, object } = pick(statements);
    const o = written(object);
    const [x, q] = [pick(['?x', '?x', '?y']), pick(['?p', '?q'])];
    const known = `${x} ${p} ${o}`;
    return pick([
      `${s} ${q} ${x}`,
      `${x} ${q} ${s}`,
      `${x} ${q} ${o}`,
      `${s} ${q} []`,
      `[ ${q} ${s} ] ${p} ${x}`,
      `[ ${p} ${o} ] ${q} ${x}`,
      `_:b${Math.floor(random() * 1e9)} ${q} ${s}`,
      `${known} ; ${q} ?y`,
      `${known} ; ${q} [ skos:notation ?z ]`,
      `?y ${q} ${x} . ${known}`,
      `${known} . ${x} ${q} ?z . ?z skos:notation ?y`,
      `${known} . ?z ${q} ${x} . ?z a ?y`,
      `${x} skos:prefLabel "CRM"${pick(['', '@en', '^^xsd:string'])} ; ${q} ?z`,
      `${s} ${p}+ ${x}`,
      `${x} ^${p}/skos:notation ?z`,
      `?z rdf:reifies <<( ${s} ${q} ${x} )>>`,
      `${s} ${p} ${x}`,
      known,
    ]);
  };
  const pattern = (depth) => {
    if (depth === 0) return triples();
    const [a, b] = [pattern(depth - 1), pattern(Math.floor(random() * depth))];
    return pick([
      `{ ${a} } OPTIONAL { ${b} }`,
      `{ ${a} } UNION { ${b} }`,
      `{ ${a} } MINUS { ${b} }`,
      `{ ${a} } FILTER ${pick(['', 'NOT'])} EXISTS { ${b} }`,
      `{ ${a} } { SELECT ?x (COUNT(*) AS ?count) { ${b} } GROUP BY ?x }`,
      `VALUES ?x { ${pick(statements).subject} UNDEF } { ${a} }`,
      `GRAPH ${pick(['?g', pick(statements).graph])} { ${a} }`,
      `{ ${a} } GRAPH ?g { }`,
    ]);
  };
  const from = random() < 0.15 ? `FROM ${pick(statements).graph} FROM NAMED ${pick(statements).graph}` : '';
  const where = `${from} WHERE { ${pattern(pick([0, 1, 1, 2]))} }`;
  const { subject } = pick(statements);
  return pick([
    ...Array(5).fill(`SELECT * ${where}`),
    `ASK ${where}`,
    `CONSTRUCT { ?x ?p ?y . ?x ?q ?z . ${subject} rdfs:seeAlso ?x } ${where}`,
    `DESCRIBE ${subject} ${pick(['', from, where, `?x ${where}`])}`,
  ]);
}

async function sortedRows(mirror, sparql) {
  const rows = await rowsFrom(mirror, { sparql, uncapped: true });
  expect(rows, sparql).to.be.an('array');
  return rows.map((row) => JSON.stringify(row)).sort();
}

/** Edits, undoes some of it, and gives a patch that is pending. */
async function moveOn({ document, model, submit }, random) {
  for (let count = 0; count < 14; count++) await submit(randomOperation(model, random), { continueOnError: true });
  const [first] = model.all('element');
  if (first) await submit({ kind: 'delete-element', elementId: first.id });
  for (let count = Math.floor(random() * 3); count > 0; count--) document.travel('undo');
  return random() < 0.5 ? (document.travel('undo')?.patch ?? []) : [];
}

describe('a graph that is loaded in part', () => {
  it('answers random queries as the whole does, as the first and after edits, undo and pending changes', async () => {
    let [answered, inPart] = [0, 0];
    for (let seed = 0; seed < SEEDS; seed++) {
      const kit = local({ xml: seed % 2 ? SAMPLE_XML : ODD_XML });
      const [random, statements, kept] = [seededRandom(seed), [], []];
      for (let round = 0, pending = []; round < 3; round++, pending = await moveOn(kit, random)) {
        const whole = await wholeMirror(kit.model);
        whole.moveTo(pending);
        statements.push(...statementsOf(whole));
        for (let count = 0; count < 15; count++)
          kept.push([bareMirror(kit.model, kit.document), randomQuery(statements, random)]);
        for (const [mirror, sparql] of kept) {
          mirror.moveTo(pending);
          const wanted = await sortedRows(whole, sparql);
          expect(await sortedRows(mirror, sparql), `seed ${seed}: ${sparql}`).to.deep.equal(wanted);
          answered++;
          if (wanted.length > 0 && mirror.store.quads.size < whole.store.quads.size) inPart++;
        }
      }
      for (const [mirror] of kept) mirror.store.quads.free();
    }
    expect(inPart / answered).to.be.above(0.15);
  });

  it('answers an open predicate beside a class with some thousands of instances, or very many', async () => {
    const many = (type, length) =>
      Array.from({ length }, (_, at) => `<element xsi:type="archimate:${type}" id="${type}${at}"/>`).join('');
    const elements = many('Device', 4100) + many('Artifact', 20_001);
    const { model } = local({ xml: SAMPLE_XML.replace('type="technology">', `$&${elements}`) });
    const mirror = bareMirror(model);
    for (const [type, count] of Object.entries({ Device: 4100, Artifact: 20_001 })) {
      const sparql = `SELECT (COUNT(*) AS ?count) { ?x a am:${type} ; ?p ?o }`;
      // Each has an id, three classes, a model and a folder.
      expect(await rowsFrom(mirror, { sparql }), type).to.deep.equal([{ count: count * 6 }]);
    }
    mirror.store.quads.free();
  });

  it('counts from its census as the whole does, under each profile and for any model that is named', async () => {
    const catalogue = await Catalogue.load([]);
    const rowsOf = async (dataset, { name }, parameters, tallied) => {
      const prepared = await prepare(dataset, catalogue, { name, parameters });
      return (await answer(dataset, { ...prepared, question: { ...prepared.question, tallied } })).rows;
    };
    const kit = local({ xml: ODD_XML });
    const [mirror, random] = [bareMirror(kit.model, kit.document), seededRandom(1)];
    for (const profile of BUNDLED_PROFILES) {
      const dataset = await datasetOf(mirror, profile);
      for (const question of BUILT_IN.filter(({ tallied }) => tallied))
        for (const parameters of question.parameters ? [{}, { model: 'root' }, { model: 'main' }] : [{}]) {
          const outcome = (tallied) => rowsOf(dataset, question, parameters, tallied).catch(({ code }) => code);
          expect(await outcome(true), `${question.name} ${profile.name}`).to.deep.equal(await outcome(undefined));
        }
      mirror.moveTo(await moveOn(kit, random));
    }
  });
});
