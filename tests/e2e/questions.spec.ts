import { REQUESTS } from '@archloom/app/analysis/graph/model-requests';
import { BUILT_IN } from '@archloom/app/analysis/questions/catalogue';
import { Questions } from '@archloom/app/analysis/service/questions';
import { AskQuestion, ListQuestions } from '@archloom/core/protocol';
import { expect } from 'chai';
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { column, everyQuestion, fileWith, SAMPLE_VALUES } from '../support/questions';
import { scratchFolder } from '../support/scratch';
import { serve, stopServers } from '../support/served';

const ALL = ['diagram', 'model', 'questions', 'graph'];
const NO_CLAIMS = { graph_facts: [], derived_facts: [], document_statements: [], inferences: [], unknowns: [] };

describe('questions about an open model', () => {
  let served, agent;
  const ask = (name, parameters, more) => agent.result('query-run', { name, parameters, ...more });
  const refusal = (name, parameters) => agent.refusal('query-run', { name, parameters });
  before(async () => ({ agent } = served = await serve({ toolsets: ALL })));
  after(stopServers);

  it('answers or refuses every question, and each renders to SPARQL that passes the lint', async () => {
    const refused = [];
    for (const query of everyQuestion(SAMPLE_VALUES)) {
      const { result, error } = (await agent.raw('query-run', query)).structuredContent;
      if (error) {
        expect([error.code, error.alternatives.length > 0], error.message).to.deep.equal(['UNANSWERABLE', true]);
        refused.push(query.name.replace('notation/', ''));
        continue;
      }
      expect(result.doesNotProve).to.be.a('string');
      const { sparql, procedure } = await agent.result('query-render', query);
      if (!procedure) expect((await agent.result('query-lint', { sparql })).ok, query.name).to.equal(true);
    }
    expect(refused.join(' ')).to.equal(
      'elements-by-domain classified-by cross-domain-relationships lifecycle architecture-state bpmn/process-components bpmn/process-flow c4/containers ' +
        'backstage/ownership leanix/factsheets identity-audit validation-summary',
    );
  });

  it('gives the right rows', async () => {
    const cases = [
      ['core/elements-by-type', { TYPE_IRI: 'SaaS' }, 'element', 'crm'],
      ['elements-of-type', { conceptType: 'application component' }, 'element', 'billing crm legacy'],
      ['resolve-element', { term: 'crm' }, 'element', 'crm legacy'],
      ['resolve-model', { term: 'samp' }, 'model', 'root'],
      ['resolve-concept', { term: 'invoice' }, 'concept', 'crm-billing'],
      ['resolve-vocabulary-concept', { term: 'saas' }, 'concept', 'saas'],
      ['define-term', { term: 'take order' }, 'definition', 'From first call to signature'],
      ['element-detail', { focus: 'legacy' }, 'key', 'Owner'],
      ['neighbours-reified', { focus: 'Server' }, 'predicate', 'am:serves'],
      ['dependents', { focus: 'Customer', depth: 1 }, 'dependent', 'crm'],
      ['dependents-direct', { focus: 'Server', predicatePath: '^am:serves' }, 'dependent', 'crm order'],
      ['traceability', { sourceType: 'Node', targetType: 'BusinessProcess' }, 'via', 'crm'],
      ['view-diff', { viewA: 'Main', viewB: 'Applications', direction: 'b' }, 'concept', 'legacy legacy-order'],
      ['view-usage', { focus: 'Customer' }, 'x', '280'],
      ['views-showing', { focus: 'CRM' }, 'view', 'apps main'],
      ['missing-property', { key: 'owner', type: 'ApplicationComponent' }, 'element', 'billing'],
      ['coverage-gaps', { type: 'ApplicationComponent', expectedPredicate: 'definition' }, 'element', 'billing crm'],
      ['property-values', { key: 'Owner' }, 'count', '1 2'],
      ['data-access', {}, 'access', 'readwrite'],
      ['provenance', { focus: 'CRM' }, 'file', 'model.archimate'],
      ['graph-provenance', { graphMatch: 'views' }, 'agent', 'Archloom'],
      ['layer-crossing', {}, 'count', '1 2'],
      ['reifies-audit', {}, 'relationship', ''],
    ];
    for (const [name, parameters, key, values] of cases)
      expect(column(await ask(name, parameters), key).join(' '), name).to.equal(values);
  });

  it('gives each impact its chain and what the rules make of it', async () => {
    const { rows, totals, legend } = await ask('impact-of-change', { focus: 'server' });
    expect(rows.map(({ impacted, certainty }) => [impacted, certainty])).to.deep.equal([
      ['crm', 'stated'],
      ['order', 'potential'],
      ['billing', 'chain-only'],
    ]);
    expect(totals).to.deep.equal({ stated: 1, valid: 0, potential: 1, 'chain-only': 1 });
    expect(legend).to.have.keys(Object.keys(totals));
    expect(rows[1]).to.deep.include({
      chain: 'Server serves CRM; CRM serves Take order',
      chainIds: ['server-crm', 'crm-order'],
      derived: 'ServingRelationship',
    });
    const derived = await ask('derived-relationships', { focus: 'Clerk' });
    expect(derived.rows.map((row) => `${row.source} ${row.derived} ${row.target} ${row.rules}`)).to.have.members([
      'clerk AssignmentRelationship order DR2',
      'crm ServingRelationship clerk DR2, DR4',
      'legacy ServingRelationship clerk DR2, DR4',
    ]);
  });

  it('caps rows with true counts, pages, and refuses a batch whole', async () => {
    const first = await ask('elements-of-type', { type: 'arch:Element' }, { limit: 3 });
    const rest = await ask('elements-of-type', { type: 'arch:Element' }, { offset: first.nextOffset });
    expect([first.totalCount, rest.totalCount, rest.nextOffset]).to.deep.equal([8, 8, undefined]);
    const names = [...first.rows, ...rest.rows].map(({ elementName }) => elementName);
    expect(names.join()).to.equal('Billing,Clerk,CRM,Customer,Legacy CRM,Seller,Server,Take order');
    const queries = [{ name: 'orphans' }, { name: 'lifecycle' }];
    expect((await agent.refusal('query-run', { queries })).message).to.match(/^Query 2 was refused.*lifecycle/);
    expect((await agent.refusal('query-run', { name: 'orphans', limit: 5001 })).code).to.equal('LIMIT_EXCEEDED');
  });

  it('explains wrong names and parameters', async () => {
    expect((await refusal('orfans')).alternatives[0]).to.equal('orphans');
    expect((await refusal('neighbours')).message).to.include('needs the parameter focus');
    expect((await refusal('neighbours', { fokus: 'CRM' })).alternatives).to.deep.equal(['focus']);
    expect((await refusal('neighbours', { focus: 'Biling' })).correction).to.equal('Did you mean "Billing"?');
    expect((await refusal('view-contents', { view: 'CRM' })).code).to.equal('NOT_FOUND');
    expect((await refusal('elements-of-type', { type: 'am:Nod' })).alternatives[0]).to.equal('Node');
    expect((await refusal('dependents-direct', { focus: 'CRM', predicatePath: 'am:serves> ?x' })).code).to.equal(
      'INVALID_ARGUMENT',
    );
  });

  it('refuses updates, SERVICE and extension functions however they are written', async () => {
    const forbidden = [
      'DELETE WHERE { ?s ?p ?o }',
      '# SELECT\nPREFIX a: <urn:a> iNsErT DATA { a:a a:b a:c }',
      'LOAD SILENT <urn:x>',
      'CLEAR ALL',
      'SELECT * { FILTER NOT EXISTS { { SELECT * { sErViCe SILENT <urn:x> { ?s ?p ?o } } } } }',
      'SELECT (IF(EXISTS { SERVICE ?x { } }, 1, 2) AS ?y) { }',
      'SELECT (<urn:f>(1) AS ?y) { }',
      'PREFIX b: <bif:> ASK { ?s b:contains "x" }',
    ];
    for (const sparql of forbidden)
      expect((await agent.refusal('query-literal', { sparql })).code, sparql).to.equal('NOT_ALLOWED');
    for (const sparql of ['', 'ASK { } ; DROP ALL', 'SELECT * { \\u0053ERVICE <urn:x> { } }'])
      expect((await agent.result('query-lint', { sparql })).ok, sparql).to.equal(false);
    const harmless = 'ASK { ?delete skos:prefLabel "SERVICE <x> { } LOAD" } # INSERT';
    expect((await agent.result('query-literal', { sparql: harmless })).rows).to.deep.equal([{ answer: false }]);
  });

  it('runs each form of query, and keeps parameters as data', async () => {
    const run = (sparql, more) => agent.result('query-literal', { sparql, ...more });
    const text = '" } UNION { ?s ?p ?o } #\\u0022\n$n role:label @is(';
    const echoed = await run('SELECT ($text AS ?t) ("$text" AS ?u) ($n + 1 AS ?m) { }', { parameters: { text, n: 2 } });
    expect(echoed.rows).to.deep.equal([{ t: text, u: '$text', m: 3 }]);
    expect((await ask('resolve-element', { term: text })).totalCount).to.equal(0);
    const page = await run('SELECT ?n { ?e a arch:Element ; role:label ?n } ORDER BY ?n LIMIT 5 OFFSET 1', {
      limit: 2,
      offset: 1,
    });
    expect([page.rows, page.totalCount]).to.deep.equal([[{ n: 'Clerk' }, { n: 'Customer' }], 5]);
    const graph = '<urn:archloom:model/root/graph/views>';
    expect((await run(`SELECT * FROM ${graph} { ?n skos:notation ?id }`, { limit: 1 })).totalCount).to.equal(16);
    expect((await run('CONSTRUCT WHERE { ?a am:serves ?b }')).totalCount).to.equal(3);
  });

  it('routes a question to a pattern, with a batch that runs', async () => {
    const patternOf = async (question) => (await agent.result('analyse-plan', { question })).pattern;
    const patterns = await agent.result('analyse-plan');
    const questions = [
      ...['What breaks if this goes?', 'Which applications support our goals?', 'Which services have no provider?'],
      ...['Who owns Billing?', 'What will be retired?', 'Does the BPMN match the C4 model?', 'Where is it drawn?'],
      ...['How many nodes are there?', 'Are there duplicates?', 'What is filed under Storage?'],
      ...['How many elements per layer?', 'Which viewpoint suits the board?'],
    ];
    for (const [at, question] of questions.entries())
      expect(await patternOf(question), question).to.equal(patterns[at].name);
    const plan = await agent.result('analyse-plan', { question: 'What depends on the legacy crm?' });
    expect(plan.steps[1]).to.deep.equal({
      step: 2,
      name: 'impact-of-change',
      parameters: { focus: 'legacy' },
      status: 'ready',
    });
    expect(await agent.result('query-run', { queries: plan.batch })).to.have.length(plan.steps.length);
    const { steps } = await agent.result('analyse-plan', { question: 'What is the lifecycle of things?' });
    expect(steps.find(({ name }) => name === 'lifecycle').status).to.equal('refused');
    const prompt = await agent.client.getPrompt({ name: 'investigate', arguments: { question: 'Why?' } });
    expect(prompt.messages[0].content.text).to.include('analyse-bundle').and.include('"Why?"');
  });

  it('draws an answer as a laid-out view', async () => {
    const { evidenceId } = await ask('impact-of-change', { focus: 'Server' });
    const { operations } = await agent.bulk([['generate-view', { name: 'Impact', evidenceId }]]);
    const drawn = served.model.descendants(operations[0].id).map(({ concept }) => concept);
    expect(drawn).to.have.members(['server', 'crm', 'order', 'billing', 'server-crm', 'crm-order', 'crm-billing']);
  });

  it('exports TriG', async () => {
    const written = await agent.result('export', { path: 'graph.trig' });
    expect(readFileSync(path.join(served.root, written.path), 'utf8')).to.include('skos:prefLabel "Legacy CRM"');
  });

  it('reports an ambiguous name, and follows junctions', async () => {
    const { operations } = await agent.bulk([
      ['create-element', { type: 'Node', name: 'Billing' }],
      ['create-element', { type: 'Junction', name: 'j' }, 'j'],
      ['create-relationship', { type: 'Triggering', sourceId: 'billing', targetId: '$j.id' }],
      ['create-relationship', { type: 'Triggering', sourceId: '$j.id', targetId: 'legacy' }],
    ]);
    const { code, alternatives } = await refusal('neighbours', { focus: 'Billing' });
    expect([code, alternatives.length]).to.deep.equal(['AMBIGUOUS', 2]);
    const { rows } = await ask('dependents', { focus: 'billing', depth: 1 });
    expect(rows.map(({ dependent, chainIds }) => [dependent, chainIds])).to.deep.equal([
      ['legacy', [operations[2].id, operations[3].id]],
    ]);
  });
});

describe('the default tools', () => {
  let served, agent, hub;
  const impact = { name: 'impact-of-change', parameters: { focus: 'Hub' } };
  const bytesOf = (reply) => Buffer.byteLength(JSON.stringify(reply));

  /** Hub serves 20 components in a ring. Each of them serves a process of its own. */
  before(async () => {
    ({ agent } = served = await serve());
    const element = (type, name) => [
      'create-element',
      { type, name: name.replace(/\d+/, ' with a long name $&') },
      name,
    ];
    const link = (type, from, to) => ['create-relationship', { type, sourceId: `$${from}.id`, targetId: `$${to}.id` }];
    const each = (rows) => Array.from({ length: 20 }, (_, at) => rows(at)).flat();
    const { operations } = await agent.bulk([
      element('ApplicationComponent', 'Hub'),
      ...each((at) => [element('ApplicationComponent', `App${at}`), element('BusinessProcess', `Work${at}`)]),
      ...each((at) => [link('Serving', 'Hub', `App${at}`), link('Serving', `App${at}`, `Work${at}`)]),
      ...each((at) => [link('Association', `App${at}`, `App${(at + 1) % 20}`)]),
    ]);
    hub = operations[0].id;
  });
  after(stopServers);

  it('are four, in 5 KB, and give the catalogue in one page', async () => {
    const { tools } = await agent.client.listTools();
    const own = tools.filter(({ name }) => /^(catalog-|query-run|query-l|analyse-|profile-|doctor)/.test(name));
    expect(own.map(({ name }) => name)).to.deep.equal(['catalog-list', 'query-run', 'analyse-plan', 'analyse-bundle']);
    expect(JSON.stringify(own).length).to.be.below(5000);
    const listed = await agent.result('catalog-list');
    expect(listed).to.have.length(BUILT_IN.length);
    expect(JSON.stringify(listed).length).to.be.below(9500);
  });

  it("take a project's own questions, and check them like any SPARQL", async () => {
    const catalogue = (sparql) => `version: 1
questions:
  - { name: owned-by, summary: s, doesNotProve: d, parameters: { owner: { type: string } }, sparql: '${sparql}' }`;
    const { root } = served;
    const query = { name: 'owned-by', parameters: { owner: 'Sales' } };
    fileWith(
      'archloom-questions.yaml',
      catalogue('SELECT ?e { ?e role:property [ role:property_value $owner ] }'),
      root,
    );
    expect(column(await agent.result('query-run', query), 'eName')).to.deep.equal(['CRM', 'Take order']);
    fileWith('archloom-questions.yaml', catalogue('DROP ALL'), root);
    expect((await agent.refusal('query-run', query)).code).to.equal('NOT_ALLOWED');
    rmSync(path.join(root, 'archloom-questions.yaml'));
  });

  it('bundle answers only when every claim is cited and all steps are about one revision', async () => {
    const id = async (name) => (await agent.result('query-run', { name, parameters: { focus: 'crm' } })).evidenceId;
    const old = await id('dependents');
    await agent.bulk([['update-element', { id: 'billing', name: '<b>A|B</b>' }]]);
    const evidenceIds = [await id('dependents'), await id('neighbours')];
    const bundling = (findings, ids = evidenceIds) => ({
      question: 'Who?',
      evidenceIds: ids,
      findings: { ...NO_CLAIMS, ...findings },
    });
    const refused = async (...args) => (await agent.refusal('analyse-bundle', bundling(...args))).message;
    expect(await refused({}, [old, evidenceIds[1]])).to.include('different revisions');
    expect(await refused({}, ['ev-0'])).to.include('no answer');
    expect(await refused({ inferences: [{ claim: 'Risky' }] })).to.include('cites no step');
    expect(await refused({ graph_facts: [{ claim: 'So', steps: [3] }] })).to.include('cites step 3');
    expect(await refused({ unknowns: undefined })).to.include('findings.unknowns');
    expect(await refused({ answer: 'Nobody' })).to.include('rests on no claim');
    const findings = {
      answer: 'Two',
      graph_facts: [{ claim: '# Two do', steps: [1, 2] }],
      unknowns: [{ claim: 'More?' }],
    };
    const { bundle, markdown } = await agent.result('analyse-bundle', bundling(findings));
    expect(bundle.steps.map(({ row_count }) => row_count)).to.deep.equal([2, 4]);
    expect(markdown)
      .to.include('- \\# Two do (step 1, 2)')
      .and.include('| \\<b\\>A\\|B\\</b\\> |')
      .and.include(bundle.dataset.revision);
    await agent.call('undo');
    expect(await id('dependents')).to.equal(old);
  });

  it('rank elements by the counts that dependents gives', async () => {
    const ranking = (parameters) => agent.result('query-run', { name: 'most-depended-on', parameters, limit: 100 });
    const { rows, totalCount } = await ranking({ type: 'application layer' });
    expect([totalCount, rows[0].element]).to.deep.equal([25, hub]);
    expect(
      rows
        .slice(0, 4)
        .map(({ rank, direct }) => `${rank}:${direct}`)
        .join(' '),
    ).to.equal('1:20 2:2 3:1 3:1');
    expect(rows.filter(({ rank }) => rank === 3)).to.have.length(22);
    const order = async (parameters) => (await ranking(parameters)).rows.map(({ element, rank }) => [element, rank]);
    for (const depth of [1, 5]) expect(await order({ depth })).to.deep.equal(await order());
    const reaches = (await ranking({ by: 'withinDepth', depth: 5 })).rows.map(({ withinDepth }) => withinDepth);
    expect(reaches).to.deep.equal(reaches.toSorted((a, b) => b - a));
    expect(await order({ by: 'withinDepth', depth: 5 })).not.to.deep.equal(await order());
    const all = (await ranking()).rows;
    const queries = all.map(({ element }) => ({ name: 'dependents', parameters: { focus: element }, limit: 0 }));
    expect(
      (await agent.result('query-run', { queries })).map(({ totals, totalCount }) => [totals.stated, totalCount]),
    ).to.deep.equal(all.map(({ direct, withinDepth }) => [direct, withinDepth]));
    expect((await ranking({ type: 'ApplicationComponent', order: 'least' })).rows[0]).to.include({
      element: 'billing',
      rank: 1,
    });
  });

  it('plan a ranking when the question is a superlative', async () => {
    const second = async (question) => (await agent.result('analyse-plan', { question })).batch[1];
    const cases = [
      ['Which application element is most depended on?', { type: 'am:ApplicationLayerElement', order: 'most' }],
      ['Which application services do we rely on the most?', { type: 'ApplicationService', order: 'most' }],
      ['Our least used applications', { type: 'ApplicationComponent', order: 'least' }],
      ['Top 5 capabilities by dependents', { type: 'Capability', order: 'most' }],
      ['Where are the single points of failure?', { order: 'most' }],
    ];
    for (const [question, parameters] of cases)
      expect(await second(question), question).to.deep.equal({ name: 'most-depended-on', parameters });
    expect((await second('What is most affected if Hub fails?')).name).to.equal('impact-of-change');
  });

  it('share a page among the answers of a batch, and lead to their next rows', async () => {
    const queries = [{ name: 'inventory-summary' }, impact, { name: 'models' }];
    const reply = await agent.call('query-run', { queries });
    expect(bytesOf(reply)).to.be.within(8000, 10_000);
    const rows = [];
    for (let page = reply.result[1]; page; page = page.next && (await agent.result('query-run', page.next)))
      rows.push(...page.rows);
    expect(rows)
      .to.deep.equal((await agent.result('query-run', { ...impact, limit: 100 })).rows)
      .and.have.length(40);
    const { inputSchema } = (await agent.client.listTools()).tools.find(({ name }) => name === 'query-run');
    expect(inputSchema.properties.queries.description).to.include('Up to 50');
  });

  it('bundle long answers in a page, unless rows are asked for', async () => {
    const { evidenceId } = await agent.result('query-run', impact);
    const bundle = (steps, rows) =>
      agent.call('analyse-bundle', {
        question: 'What?',
        evidenceIds: Array(steps).fill(evidenceId),
        findings: NO_CLAIMS,
        rows,
      });
    for (const steps of [1, 5, 15]) expect(bytesOf(await bundle(steps)), `${steps} steps`).to.be.below(10_000);
    expect((await bundle(5)).result.markdown)
      .to.include('40 rows (20 stated, 0 valid, 20 potential')
      .and.include('| Hub serves');
    expect((await bundle(2, 12)).result.bundle.steps[1].rows).to.have.length(12);
  });

  it('draw an impact surest first, with the focus marked, only its own lines, and a note on the rest', async () => {
    const { evidenceId } = await agent.result('query-run', impact);
    const draw = async (more) => {
      const { operations } = await agent.bulk([['generate-view', { name: 'Impact', evidenceId, ...more }]]);
      const drawn = served.model.descendants(operations[0].id);
      const count = (type) => drawn.filter(({ concept }) => served.model.find(concept)?.type === type).length;
      const counts = ['ApplicationComponent', 'BusinessProcess', 'ServingRelationship', 'AssociationRelationship'].map(
        count,
      );
      return { drawn, counts, warnings: operations[0].warnings };
    };
    const { drawn, counts, warnings } = await draw();
    expect(counts).to.deep.equal([21, 4, 24, 0]);
    expect(warnings).to.deep.equal(["Shows 24 of the answer's 40 rows. Left out: 16 potential."]);
    expect(drawn.flatMap(({ content }) => content ?? [])).to.deep.equal(warnings);
    expect(
      drawn.filter((figure) => JSON.stringify(figure).includes('#c62828')).map(({ concept }) => concept),
    ).to.deep.equal([hub]);
    expect((await draw({ maxElements: 41 })).counts).to.deep.equal([21, 20, 40, 0]);
  });
});

describe('evidence', () => {
  afterEach(stopServers);

  it('is about pending changes for agents, and about committed state for people', async () => {
    const { agent, connectAgent, connectPerson, open } = await serve({ approval: 'all' });
    const [person, batcher] = [await connectPerson(), await connectAgent('other')];
    const orphans = async (asker) => {
      const { result, _meta } = await asker.call('query-run', { name: 'orphans' });
      return [column(result, 'elementName').join(), _meta.revision, _meta.includesPending];
    };
    const committed = await orphans(agent);
    const { changeId } = await agent.bulk([['create-element', { type: 'Node', name: 'Spare' }]]);
    await batcher.call('batch', { action: 'begin' });
    await batcher.bulk([['create-element', { type: 'Node', name: 'Mine' }]]);
    expect((await orphans(batcher))[0]).to.equal('Mine,Spare');
    const pending = await orphans(agent);
    expect([pending[0], pending[1] === committed[1], pending[2]]).to.deep.equal(['Spare', false, true]);
    expect(await person.ask(AskQuestion, { name: 'orphans' })).to.include({ rowCount: 0, revision: committed[1] });
    open.editing.pending.approve(changeId);
    expect(await orphans(agent)).to.deep.equal(['Spare', pending[1], undefined]);
    expect(await person.ask(ListQuestions)).to.have.length(BUILT_IN.length);
  });

  it('follows a file that comes to hold another model, and one that is renamed', async () => {
    const { agent, open } = await serve({ toolsets: ALL });
    const neighbours = async () => {
      const { result, _meta } = await agent.call('query-run', { name: 'neighbours', parameters: { focus: 'crm' } });
      return { rows: result.rows, dataset: _meta.dataset };
    };
    const models = async () => column(await agent.result('query-run', { name: 'model-inventory' }), 'model');
    const [before, ids] = [await neighbours(), await models()];
    writeFileSync(open.file, readFileSync(open.file, 'utf8').replace('id="root"', 'id="other"'));
    await open.storage.refresh();
    expect([ids, await models(), await neighbours()]).to.deep.equal([['root'], ['other'], before]);
    renameSync(open.file, path.join(path.dirname(open.file), 'moved.archimate'));
    await open.storage.refresh();
    expect(await neighbours()).to.deep.equal({ ...before, dataset: 'moved.archimate' });
  });

  it('follows a change that takes several messages to tell', async () => {
    const { agent, open } = await serve({ toolsets: ALL });
    const orphans = async () => {
      const { result, _meta } = await agent.call('query-run', { name: 'orphans', limit: 1 });
      return [result.totalCount, _meta.revision];
    };
    const before = await orphans();
    await agent.bulk(
      Array.from({ length: 2000 }, (_, at) => ['create-element', { type: 'Node', name: `Spare ${at}` }]),
    );
    expect((await orphans())[0]).to.equal(2000);
    open.document.travel('undo');
    expect(await orphans()).to.deep.equal(before);
  });

  it('gives a later page of a walk about the model as it is then, and about what was asked', async () => {
    const { agent } = await serve();
    const impacted = async (focus, offset) => {
      const { rows } = await agent.result('query-run', { name: 'impact-of-change', parameters: { focus }, offset });
      return rows.map(({ impacted, impactedName }) => `${impacted} ${impactedName}`);
    };
    const [ofCrm, ofServer] = [await impacted('crm'), await impacted('server')];
    expect([await impacted('server', 1), await impacted('crm', 1)]).to.deep.equal([ofServer.slice(1), ofCrm.slice(1)]);
    expect(await impacted('server')).to.have.length.above(1);
    await agent.bulk([['delete-relationship', { relationshipId: 'server-crm' }]]);
    const later = await impacted('server', 1);
    expect(later)
      .to.deep.equal((await impacted('server')).slice(1))
      .and.not.deep.equal(ofServer.slice(1));
  });

  it('ends a runaway query that was given up while the graph was loaded for it', async () => {
    const questions = new Questions(scratchFolder(), { queryTimeout: 40 });
    const [{ open }, stop] = [await serve(), new AbortController()];
    const inquiry = questions.aboutModel(open, { author: { role: 'person' } }, { signal: stop.signal });
    const { page } = REQUESTS;
    REQUESTS.page = (...given) => (stop.abort(), page(...given));
    const sparql = 'SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }';
    const { code } = await inquiry.ask([{ sparql }]).catch((error) => error);
    REQUESTS.page = page;
    questions.close();
    expect(code).to.equal('CANCELLED');
  });

  it('ends a runaway query at its deadline while editing goes on', async () => {
    const { agent, connectPerson } = await serve({ toolsets: ALL, questions: { queryTimeout: 3 } });
    const person = await connectPerson();
    await agent.result('query-lint', { sparql: 'ASK { }' });
    let ended = false;
    const sparql = 'SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }';
    const runaway = agent.refusal('query-literal', { sparql }).finally(() => (ended = true));
    await agent.bulk([['create-element', { type: 'Node', name: 'Meanwhile' }]]);
    await agent.client.ping();
    const waiting = person.ask(AskQuestion, { name: 'views' });
    expect((await person.edit({ kind: 'update-element', id: 'crm', name: 'Sales' })).refusal).to.equal(undefined);
    expect(ended).to.equal(false);
    expect((await runaway).message).to.include('deadline of 3 s');
    expect((await waiting).rowCount).to.equal(3);
    expect(column(await agent.result('query-run', { name: 'orphans' }), 'elementName')).to.deep.equal(['Meanwhile']);
  });
});
