import { ApproveChange, ApproveSafeChanges, ListProblems } from '@archloom/core/protocol';
import { expect } from 'chai';
import { readFileSync, renameSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { commitAll } from '../support/git';
import { modelXml, POLICY, writeTree } from '../support/policy';
import { serve, stopServers } from '../support/served';
import { eventually } from '../support/waiting';

const TOOLS = ['list-rules', 'get-architecture', 'analyze-solution', 'explain-violation', 'analyze-changes'];
const LAYERED = {
  version: 1,
  layers: [
    { id: 'Business', elements: { layer: 'business' }, allowedDependencies: ['Application'] },
    { id: 'Application', elements: { layer: 'application' }, allowedDependencies: ['Technology'] },
    { id: 'Technology', elements: { layer: 'technology' } },
  ],
  model: { scope: { layer: ['business', 'application', 'technology'] } },
  rules: { AG002: 'error' },
};
const CLOSED = {
  ...LAYERED,
  layers: LAYERED.layers.map((layer) => (layer.id === 'Application' ? { ...layer, allowedDependencies: [] } : layer)),
};
const SHORTCUT = ['create-relationship', { type: 'serving', sourceId: 'server', targetId: 'order' }];

const served = (policy, options = {}, files = {}) =>
  serve({ root: writeTree({ [POLICY]: policy, ...files }), ...options });
const toolsOf = async ({ agent }) => (await agent.client.listTools()).tools.map(({ name }) => name);

describe('the policy tools', () => {
  afterEach(stopServers);

  it('are on when the workspace has a policy, under either name', async () => {
    expect(await toolsOf(await serve())).to.not.include('list-rules');
    expect(await toolsOf(await served(LAYERED))).to.include.members(TOOLS);
    expect(
      await toolsOf(await serve({ root: writeTree({ 'app/architecture.guardian.yaml': LAYERED }) })),
    ).to.include.members(TOOLS);
  });

  it('let an agent find a violation in a model, explain it, fix it and pass', async () => {
    const { agent } = await served(CLOSED);
    const { rules } = await agent.result('list-rules');
    expect(
      rules.filter(({ selected }) => selected).map(({ id, effectiveSeverity }) => [id, effectiveSeverity]),
    ).to.deep.equal([['AG002', 'error']]);
    const { layers, projects } = await agent.result('get-architecture', { layer: 'Technology' });
    expect([layers.map(({ id }) => id), projects.map(({ id }) => id)]).to.deep.equal([['Technology'], ['server']]);

    const scan = await agent.result('analyze-solution');
    expect(scan).to.deep.include({
      status: 'completed',
      gateOutcome: 'failed',
      counts: { total: 1, error: 1, warning: 0, info: 0 },
    });
    const diagnosticId = scan.diagnostics[0].id;
    const { diagnostic, dependencyPath, policyConstraints } = await agent.result('explain-violation', { diagnosticId });
    expect(dependencyPath.map(({ identity }) => identity)).to.deep.equal(['crm', 'server']);
    expect(policyConstraints).to.deep.equal([
      { scope: 'layers.Application', setting: 'allowedDependencies', values: [] },
    ]);

    await agent.bulk([['delete-relationship', { relationshipId: diagnostic.evidence[0].location.elementId }]]);
    expect(await agent.result('analyze-solution')).to.include({ status: 'completed', gateOutcome: 'passed' });
    expect((await agent.refusal('explain-violation', { diagnosticId })).message).to.include('stale');
    expect((await agent.call('undo')).policyFindings.map(({ id }) => id)).to.deep.equal([diagnosticId]);
  });

  it('do the same for code, against a git base, and call no id stale while they cannot tell', async () => {
    const policy = {
      version: 1,
      modules: ['a', 'b'].map((id) => ({ id, projects: `${id}/**` })),
      rules: { AG001: 'error' },
    };
    const { agent, root } = await served(
      policy,
      {},
      { 'package.json': {}, 'a/old.js': "import '../b/x.js';", 'b/x.js': '' },
    );
    writeTree({ 'a/new.js': "require('../b/x');" }, commitAll(root));
    const changes = await agent.result('analyze-changes', { baseReference: 'HEAD', scope: 'solution' });
    expect([changes.gateOutcome, changes.comparison.existingCount, changes.diagnostics[0].location.path]).to.deep.equal(
      ['failed', 1, 'a/new.js'],
    );
    const [diagnosticId] = changes.comparison.new;
    expect((await agent.result('explain-violation', { diagnosticId })).remediation).to.include(
      'a may use no other module',
    );

    writeTree({ 'a/new.js': 'require(name);' }, root);
    expect(await agent.result('explain-violation', { diagnosticId })).to.include({
      status: 'incomplete',
      diagnostic: null,
    });
    writeTree({ 'a/new.js': '' }, root);
    expect((await agent.result('analyze-changes', { baseReference: 'HEAD' })).gateOutcome).to.equal('passed');
    expect((await agent.result('analyze-solution')).gateOutcome).to.equal('failed');
    expect(await agent.result('analyze-changes', { baseReference: '--help' })).to.include({
      status: 'incomplete',
      gateOutcome: 'not-evaluated',
    });
  });

  it('say that the model is passed over when the policy names code too', async () => {
    const layers = [{ id: 'All', projects: '**', elements: {} }];
    const policy = { ...LAYERED, layers, code: { path: 'package.json' }, model: { path: 'model.archimate' } };
    const { agent } = await served(policy, {}, { 'package.json': {}, 'a.js': '' });
    expect((await agent.result('analyze-solution')).notices.join()).to.include('inputPath: model.archimate');
    expect((await agent.result('analyze-solution', { inputPath: 'model.archimate' })).notices).to.deep.equal([]);
  });

  it('explain a rule from the policy alone, and refuse unclear or outside arguments', async () => {
    const { agent } = await served(LAYERED);
    const { policyConstraints } = await agent.result('explain-violation', { ruleId: 'AG002' });
    expect(policyConstraints.map(({ values }) => values)).to.deep.equal([['Application'], ['Technology'], []]);
    const outside = writeTree({ [POLICY]: LAYERED, 'package.json': {} });
    for (const [tool, args, code] of [
      ['explain-violation', {}, 'INVALID_ARGUMENT'],
      ['explain-violation', { diagnosticId: 'abc' }, 'INVALID_ARGUMENT'],
      ['get-architecture', { layer: 'business' }, 'NOT_FOUND'],
      ['list-rules', { policyPath: path.join(outside, POLICY) }, 'NOT_ALLOWED'],
      ['list-rules', { policyPath: 'model.archimate' }, 'INVALID_ARGUMENT'],
      ['analyze-solution', { inputPath: outside }, 'NOT_ALLOWED'],
    ])
      expect((await agent.refusal(tool, args)).code, tool).to.equal(code);
  });

  it('page a large result, in pages under 10 KB that each give the whole verdict', async () => {
    const rows = Array.from({ length: 150 }, (_, at) => ['ApplicationComponent', `e${at}`]);
    const policy = {
      version: 1,
      layers: [{ id: 'L', elements: { name: 'e1*' } }],
      model: { properties: [{ elements: {}, key: 'Owner' }] },
      rules: { AM001: 'error' },
    };
    const { agent } = await served(policy, { xml: modelXml({ All: rows }) });
    for (const [tool, list, total] of [
      ['analyze-solution', 'diagnostics', 150],
      ['analyze-solution', 'issues', 89],
      ['get-architecture', 'projects', 150],
    ]) {
      const seen = new Set();
      let cursor;
      do {
        const page = await agent.call(tool, { list, cursor });
        expect([JSON.stringify(page).length < 10_000, page.result.status, page._meta.totalCount]).to.deep.equal([
          true,
          'incomplete',
          total,
        ]);
        for (const row of page.result[list]) seen.add(JSON.stringify(row));
        cursor = page._meta.nextCursor;
      } while (cursor);
      expect(seen.size).to.equal(total);
    }
  });
});

describe('a policy while a model is edited', () => {
  afterEach(stopServers);

  it("is in the agent's reply and on the card, with the id that a full check gives", async () => {
    const { agent, connectPerson } = await served(LAYERED, { approval: 'all' });
    const person = await connectPerson();
    const dry = await agent.bulk([SHORTCUT], { dryRun: true });
    const { policyFindings } = await agent.bulk([SHORTCUT]);
    expect([policyFindings.length, dry.policyFindings[0].id]).to.deep.equal([1, policyFindings[0].id]);
    expect(policyFindings[0].message).to.match(/\(layer Business\) depends on Node .* \(layer Technology\)/);
    const scan = await agent.result('analyze-solution');
    expect([scan.includesPending, scan.diagnostics[0].id]).to.deep.equal([true, policyFindings[0].id]);

    expect(await agent.bulk([['update-element', { id: 'server', documentation: 'Big' }]])).to.not.have.property(
      'policyFindings',
    );
    await person.ask(ApproveSafeChanges);
    const { changes } = await person.settle();
    expect(changes.map((card) => card.policyFindings)).to.deep.equal([policyFindings]);
    expect(changes[0].summary).to.include('It adds 1 policy finding (AG002).');
  });

  const banning = (name) => ({
    version: 1,
    model: { forbiddenRelationships: [{ type: 'Serving', source: { name } }] },
    rules: { AM005: 'error' },
  });
  const MEANWHILE = {
    'the model': ({ person }) => person.edit({ kind: 'update-element', id: 'server', name: 'Old server' }),
    'the policy': ({ root }) => writeTree({ [POLICY]: banning('Server') }, root),
  };
  for (const [what, change] of Object.entries(MEANWHILE))
    for (const request of [ApproveSafeChanges, ApproveChange])
      it(`gives a new card on ${request.kind}, where a change to ${what} has made a breach of a clean one`, async () => {
        const { agent, connectPerson, root, open } = await served(banning('Old*'), { approval: 'all' });
        const person = await connectPerson();
        const { changeId, policyFindings } = await agent.bulk([SHORTCUT]);
        expect(policyFindings).to.equal(undefined);
        await change({ person, root });
        const [{ result }] = await person.ask(request, request === ApproveChange ? { changeId } : {});
        const [card] = (await person.settle()).changes;
        expect([result, card?.policyFindings[0].ruleId]).to.deep.equal(['changed', 'AM005']);
        expect(await person.ask(ApproveSafeChanges)).to.deep.equal([]);
        await person.ask(ApproveChange, { changeId });
        expect(open.document.history.done.at(-1).changeId).to.equal(changeId);
      });

  it('shows as markers, which go when the cause does, and follow a move to another policy', async () => {
    const policy = {
      version: 1,
      model: { properties: [{ elements: { name: 'CRM' }, key: 'Exit plan' }] },
      rules: { AM001: 'warning' },
    };
    const { agent, connectPerson, root, file } = await served(policy);
    const person = await connectPerson();
    const marked = () =>
      person
        .all('setMarkers')
        .at(-1)
        ?.markers.filter(({ label }) => label === 'AM001');
    await eventually(() => expect(marked()).to.not.be.empty);
    expect(marked().map(({ kind, elementId }) => [kind, elementId])).to.deep.equal([['warning', 'f-crm']]);
    const { problems } = await person.ask(ListProblems, { scope: 'model' });
    expect(problems.filter(({ rule }) => rule === 'AM001').map(({ id }) => id)).to.deep.equal(['crm']);
    await agent.bulk([['update-element', { id: 'crm', properties: { 'Exit plan': 'Export' } }]]);
    await eventually(() => expect(marked()).to.be.empty);

    const stricter = { ...policy, model: { properties: [{ elements: { name: 'Billing' }, key: 'Exit plan' }] } };
    writeTree({ [`strict/${POLICY}`]: stricter }, root);
    renameSync(file, path.join(root, 'strict', 'model.archimate'));
    await eventually(() => expect(marked().map(({ elementId }) => elementId)).to.deep.equal(['f-billing']));
  });

  it('follows the file as it changes, and says so while it is broken', async () => {
    const { agent, root } = await served(LAYERED);
    writeTree({ 'other.archimate': modelXml({}) }, root);
    const rulesOf = async () =>
      (await agent.bulk([SHORTCUT], { dryRun: true })).policyFindings?.map(({ ruleId }) => ruleId);
    expect(await rulesOf()).to.deep.equal(['AG002']);
    for (const [policy, expected] of [
      [{ ...LAYERED, rulez: {} }, ['invalid-policy']],
      [{ ...LAYERED, model: { path: 'other.archimate' } }, undefined],
      [LAYERED, ['AG002']],
      [null, undefined],
    ]) {
      writeTree({ [POLICY]: policy }, root);
      expect(await rulesOf()).to.deep.equal(expected);
    }
  });

  const rulesFor = async (agent, rows, options) =>
    (await agent.bulk(rows, options)).policyFindings?.map(({ ruleId }) => ruleId);

  it('holds while its model.path names no other model, and says what is wrong with the path', async () => {
    const { agent, root, file } = await served(LAYERED);
    const rules = () => rulesFor(agent, [SHORTCUT], { dryRun: true });
    writeTree({ 'docs/notes.md': '# Notes\n\nWho, what and why.\n', 'pom.xml': '<project/>' }, root);
    for (const [named, expected] of [
      [`.\\${path.basename(file)}`, ['AG002']],
      ['.', ['AG002']],
      ['docs', ['AG002', 'unknown-model']],
      ['docs/notes.md', ['AG002', 'unknown-model']],
      ['pom.xml', ['AG002', 'unknown-model']],
      ['other.archimate', ['AG002', 'unknown-model']],
    ]) {
      writeTree({ [POLICY]: { ...LAYERED, model: { ...LAYERED.model, path: named } } }, root);
      expect(await rules(), named).to.deep.equal(expected);
    }
    writeTree({ 'other.archimate': modelXml({}) }, root);
    expect(await rules()).to.equal(undefined);
    writeTree({ 'other.archimate': null }, root);
    expect(await rules()).to.deep.equal(['AG002', 'unknown-model']);
  });

  const forbidding = (source) => ({ model: { forbiddenRelationships: [{ source }] }, rules: { AM005: 'error' } });
  const twoModules = (name) => ({
    modules: [
      { id: 'Sales', elements: { id: 'order' } },
      { id: 'Hosting', elements: { name } },
    ],
    model: { scope: { id: ['order', 'server'] } },
    rules: { AG001: 'error' },
  });
  for (const [gap, policy] of Object.entries({
    'unknown-folder': forbidding({ folder: 'Technology' }),
    'dead-entry': forbidding({ type: [] }),
    'empty-selector': twoModules('Sevrer'),
    'no-rule-applies': {
      ...twoModules('Server'),
      layers: [{ id: 'Code', projects: 'src' }],
      rules: { AG002: 'error' },
    },
  }))
    it(`takes no change for safe that ${gap} may let through`, async () => {
      const { agent, connectPerson } = await served({ version: 1, ...policy }, { approval: 'all' });
      const person = await connectPerson();
      expect(await rulesFor(agent, [SHORTCUT])).to.deep.equal([gap]);
      expect(await person.ask(ApproveSafeChanges)).to.deep.equal([]);
      expect((await person.settle()).changes[0].summary).to.include(gap);
    });

  it('cannot be replaced, or shadowed, by an export or a save', async () => {
    const { agent, root } = await served(LAYERED);
    await agent.call('export', { format: 'csv', path: 'out' });
    writeTree({ [`out/${POLICY}`]: LAYERED }, root);
    for (const link of ['link.svg', 'link.archimate']) symlinkSync(path.join(root, POLICY), path.join(root, link));
    const texts = () => [POLICY, `out/${POLICY}`].map((name) => readFileSync(path.join(root, name), 'utf8'));
    const before = texts();
    for (const target of [POLICY, 'link.svg', 'link.archimate', '.', 'out']) {
      await agent.refusal('export', { format: 'csv', path: target });
      if (target.includes('.') && target !== '.')
        await agent.refusal('export', { format: 'svg', viewId: 'main', path: target });
      await agent.refusal('save-model', { fileUri: target === 'out' || target === '.' ? `out/${POLICY}` : target });
    }
    expect(texts()).to.deep.equal(before);
    renameSync(path.join(root, POLICY), path.join(root, 'architecture.guardian.yaml'));
    await agent.call('export', { format: 'csv', path: POLICY });
    expect((await agent.bulk([SHORTCUT])).policyFindings.map(({ ruleId }) => ruleId)).to.deep.equal(['AG002']);
  });
});
