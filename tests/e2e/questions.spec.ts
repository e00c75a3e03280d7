import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { column, everyQuestion, SAMPLE_VALUES, WITH_GRAPH } from '../support/questions';
import { serve, stopServers } from '../support/served';

describe('questions about an open model', () => {
  let served, agent;
  const ask = (name, parameters, more) => agent.result('query-run', { name, parameters, ...more });
  const refusal = (name, parameters) => agent.refusal('query-run', { name, parameters });
  before(async () => ({ agent } = served = await serve({ toolsets: WITH_GRAPH })));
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
