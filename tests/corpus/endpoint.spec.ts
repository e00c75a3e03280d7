import { Questions } from '@archloom/app/analysis/service/questions';
import { writeTrig } from '@archloom/app/formats/rdf/write-trig';
import { expect } from 'chai';
import { AWKWARD_XML } from '../support/awkward-model';
import { archloom } from '../support/cli';
import { archiFile } from '../support/corpus';
import { storeOf } from '../support/invariants';
import { loadModel } from '../support/model-files';
import { everyQuestion, fileWith, LANDSCAPE } from '../support/questions';
import { scratchFolder } from '../support/scratch';
import { startVirtuoso } from '../support/virtuoso';

const MAX_ROWS = 100;
const RUNAWAY =
  'SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i FILTER(CONCAT(STR(?c), STR(?f), STR(?i)) = "x") }';

describe('a real SPARQL endpoint', function () {
  this.timeout(180_000);
  let virtuoso, file;
  const started = new Map();
  /** Equal options share a worker. */
  const about = (options) => {
    const key = JSON.stringify(options);
    if (!started.has(key)) started.set(key, new Questions(scratchFolder(), options));
    return started.get(key).aboutDataset();
  };
  const failure = (options, sparql = 'SELECT ?s { ?s ?p ?o }') =>
    about(options)
      .ask([{ sparql }])
      .then(
        () => expect.fail('It should have been refused.'),
        (error) => `${error.code} ${error.message}`,
      );

  before(async () => {
    const model = await loadModel(archiFile('archisurance-v5-canvas'));
    // Virtuoso reads RDF 1.1: no triple terms, and directives as Turtle has them.
    const trig = ([model, storeOf(AWKWARD_XML)].map((each) => writeTrig(each).data.toString()).join('') + LANDSCAPE)
      .replace(/ ;\n +rdf:reifies <<\(.*\)>>/g, '')
      .replace(/^PREFIX (.*)$/gm, '@prefix $1 .')
      .replace(/^GRAPH /gm, '')
      .replace(/^:storage[^]*/m, '<urn:rest> { $& }');
    file = fileWith('data.trig', trig);
    virtuoso = await startVirtuoso(trig, MAX_ROWS);
  });
  after(() => started.forEach((questions) => questions.close()));
  after(() => virtuoso?.stop());

  it('answers every question as the embedded store does, though it caps each reply', async () => {
    const [remote, local] = [about({ endpoint: virtuoso.url }), about({ data: [file] })];
    const values = {
      ...{ focus: 'CRM System', term: 'claim', type: 'ApplicationComponent', key: 'Owner', viewpoint: 'Technology' },
      ...{ view: 'Layered View', viewA: 'Layered View', viewB: 'Business Process View', concept: 'Storage' },
      ...{ from: 'CRM System', to: 'Home & Away Policy Administration', process: 'rent  a vélo' },
      ...{ sourceType: 'Node', targetType: 'ApplicationComponent', expectedPredicate: 'definition' },
      predicatePath: '^am:serves|^am:realizes',
    };
    const outcome = (inquiry, query) =>
      inquiry.ask([{ ...query, limit: 5000 }]).then(
        ([{ rows, rowCount }]) => ({ rowCount, rows: rows.map((row) => JSON.stringify(row)).sort() }),
        (error) => (error.code === 'UNANSWERABLE' ? { refused: true } : Promise.reject(error)),
      );
    const counts = [];
    for (const query of everyQuestion(values)) {
      // Virtuoso's own graphs have predicates too.
      if (query.name === 'discover-predicates') query.parameters = { type: 'arch:Element' };
      const [there, here] = await Promise.all([outcome(remote, query), outcome(local, query)]);
      expect(there, query.name).to.deep.equal(here);
      counts.push(here.rowCount ?? 0);
    }
    expect(counts.filter((count) => count > 0).length).to.be.above(45);
    expect(Math.max(...counts)).to.be.above(MAX_ROWS);
  });

  it('gives the true count of a capped reply, and says that it was cut', async () => {
    const sparql = 'SELECT ?e { ?e a arch:Element }';
    const [cut, whole] = await about({ endpoint: virtuoso.url }).ask([{ sparql }, { sparql: `${sparql} ORDER BY ?e` }]);
    expect([cut.rows.length, cut.rowCount, cut.revision]).to.deep.equal([MAX_ROWS, whole.rows.length, undefined]);
    expect([cut.warnings.length, whole.warnings.length]).to.deep.equal([1, 0]);
    expect(await failure({ endpoint: virtuoso.url }, 'CONSTRUCT WHERE { ?s a ?type }')).to.include(
      'cut the result short',
    );
    expect(
      (await about({ endpoint: virtuoso.url }).ask([{ sparql: 'CONSTRUCT WHERE { ?s a c4:Container }' }]))[0].rowCount,
    ).to.equal(2);
  });

  it('is validated with SHACL', async () => {
    const text = `PREFIX sh: <http://www.w3.org/ns/shacl#> PREFIX c4: <https://meta.linked.archi/c4/onto#>
      [] sh:targetClass c4:Container ; sh:property [ sh:path c4:technology ; sh:minCount 1 ] .`;
    const { rows } = await about({ endpoint: virtuoso.url }).validate({ files: [], text });
    expect(rows.map(({ focusName }) => focusName)).to.deep.equal(['Trips']);
  });

  it('serves the command line', () => {
    const { stdout } = archloom('query', '--endpoint', virtuoso.url, 'containers', '--json');
    expect(JSON.parse(stdout).rows.map(({ containerName }) => containerName)).to.deep.equal(['Lock API', 'Trips']);
  });

  it('reports errors and time-outs, never as an empty answer', async () => {
    const { url: endpoint } = virtuoso;
    expect(await failure({ endpoint }, 'SELECT ?t { ?s ?p <<( ?a ?b ?t )>> }')).to.match(
      /^ENDPOINT_ERROR .* answered 400: Virtuoso/,
    );
    expect(await failure({ endpoint: `${endpoint}-not` })).to.include('answered 404');
    expect(await failure({ endpoint: `${endpoint}?timeout=1000` }, RUNAWAY)).to.include('ran out of time');
    expect(await failure({ endpoint, queryTimeout: 1.5 }, RUNAWAY)).to.include('deadline of 1.5 s');
  });
});
