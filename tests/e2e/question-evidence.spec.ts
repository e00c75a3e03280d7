import { REQUESTS } from '@archloom/app/analysis/graph/model-requests';
import { BUILT_IN } from '@archloom/app/analysis/questions/catalogue';
import { Questions } from '@archloom/app/analysis/service/questions';
import { AskQuestion, ListQuestions } from '@archloom/core/protocol';
import { expect } from 'chai';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { column, WITH_GRAPH } from '../support/questions';
import { scratchFolder } from '../support/scratch';
import { serve, stopServers } from '../support/served';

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
    const { agent, open } = await serve({ toolsets: WITH_GRAPH });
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
    const { agent, open } = await serve({ toolsets: WITH_GRAPH });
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
    const { agent, connectPerson } = await serve({ toolsets: WITH_GRAPH, questions: { queryTimeout: 3 } });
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
