import { expect } from 'chai';
import { execFile, spawnSync } from 'node:child_process';
import {
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { FindOwner } from '@archloom/core/protocol';
import { lockFile } from '@archloom/app/workspace/disk/file-lock';
import { ARCHLOOM, archloom } from '../support/cli';
import { sampleFile } from '../support/model-files';
import { SAMPLE_XML } from '../support/sample';
import { scratchFolder } from '../support/scratch';
import { Person, stopServers, whenStopping } from '../support/served';
import { spawnServer, stdioAgent } from '../support/spawned';
import { eventually } from '../support/waiting';

const OFF = ['--approval', 'off'];
const create = (agent, name, options) => agent.bulk([['create-element', { type: 'Node', name }]], options);
const nodes = async (agent) =>
  (await agent.result('search-elements', { query: '', type: 'Node' })).map(({ name }) => name);

describe('one owner a file', () => {
  afterEach(stopServers);

  it('makes "archloom unsaved" wait for an owner that has no address yet', async () => {
    const file = sampleFile();
    const unlock = await lockFile(file);
    const [{ stdout }] = await Promise.all([
      promisify(execFile)(process.execPath, [ARCHLOOM, 'unsaved', file]),
      setTimeout(1500).then(unlock),
    ]);
    expect(stdout).to.include('Nothing is unsaved');
  });

  it('lets "archloom unsaved" save a file that was deleted under its owner', async () => {
    const file = sampleFile();
    await create(await stdioAgent(file, OFF), 'Kept');
    rmSync(file);
    await eventually(() => expect(archloom('unsaved', file).stdout).to.include('no longer on the disk'));
    expect(archloom('unsaved', file, '--save').status).to.equal(0);
    expect(readFileSync(file, 'utf8')).to.include('Kept');
  });

  it('gives the lock to one of many contenders, and to the next once it is released', async () => {
    const file = sampleFile();
    const results = await Promise.allSettled(Array.from({ length: 8 }, () => lockFile(file)));
    expect(results.filter(({ reason }) => reason?.code === 'LOCKED')).to.have.length(7);
    results.find(({ value }) => value).value();
    (await lockFile(file))();
  });

  it('refuses a second server and command-line writers, by any name of the file, and lets readers in', async () => {
    const file = sampleFile();
    const link = path.join(scratchFolder(), 'link.archimate');
    symlinkSync(file, link);
    const owner = await spawnServer(file);
    const other = sampleFile();
    for (const args of [
      ['serve', link, '--port', '0'],
      ['convert', other, link],
      ['merge', other, other, other, '--out', file],
    ]) {
      const { status, stderr } = archloom(...args);
      expect([status, stderr.includes(`another Archloom, at http://127.0.0.1:${owner.port}`)]).to.deep.equal([2, true]);
    }
    expect(readFileSync(file, 'utf8')).to.equal(SAMPLE_XML);
    expect(await nodes(await stdioAgent(file, ['--read-only']))).to.deep.equal(['Server']);
    await owner.stop('SIGKILL');
    expect(archloom('convert', other, file).status).to.equal(0);
  });

  it('keeps its lock against a process in a sandbox with a network of its own', async function () {
    if (spawnSync('unshare', ['-rn', 'true']).status !== 0) this.skip();
    const file = sampleFile();
    const owner = await spawnServer(file);
    const convert = () => spawnSync('unshare', ['-rn', process.execPath, ARCHLOOM, 'convert', sampleFile(), file]);
    expect(convert().status).to.equal(2);
    await owner.stop('SIGKILL');
    expect(convert().status).to.equal(0);
  });

  it('leaves a file with the group that shares it, when another member replaces it', async function () {
    const member = [
      '--reuid=1235',
      '--regid=1235',
      '--groups=4321',
      '--inh-caps=+dac_override',
      '--ambient-caps=+dac_override',
    ];
    if (spawnSync('setpriv', [...member, 'true']).status !== 0) this.skip();
    const file = sampleFile();
    chownSync(file, 1234, 4321);
    chmodSync(file, 0o660);
    spawnSync('setpriv', [...member, process.execPath, ARCHLOOM, 'convert', sampleFile(), file]);
    expect(statSync(file)).to.include({ uid: 1235, gid: 4321, mode: 0o100660 });
  });

  it('forwards a second stdio server, which takes over with its batch when the owner is killed', async () => {
    const file = sampleFile();
    const first = await stdioAgent(file, OFF);
    const [second, third] = await Promise.all([stdioAgent(file, OFF, 'second'), stdioAgent(file, OFF, 'third')]);
    await create(first, 'A');
    await create(second, 'B');
    expect(await nodes(third)).to.have.members(['Server', 'A', 'B']);
    await second.result('batch', { action: 'begin' });
    await create(second, 'C');

    process.kill(first.pid, 'SIGKILL');
    await create(third, 'D', { requestKey: 'd' });
    expect((await create(second, 'E', { requestKey: 'e' })).state).to.equal('batched');
    await second.result('batch', { action: 'commit' });
    await third.close();
    await eventually(() => second.call('save-model'));
    for (const name of 'ABCDE') expect(readFileSync(file, 'utf8').split(`name="${name}"`)).to.have.length(2);
  });

  it('carries over the whole filter, and the batch on each model of a folder', async () => {
    const folder = scratchFolder();
    const [, , gone] = ['a', 'b', 'c'].map((name) => sampleFile(folder, `${name}.archimate`));
    const [owner, guest] = [await stdioAgent(folder, OFF), await stdioAgent(folder, OFF)];
    await owner.result('open-model', { path: 'a.archimate' });
    for (const model of [undefined, 'b.archimate', 'c.archimate'])
      await guest.result('batch', { action: 'begin', model });
    for (const args of [{ type: 'Node' }, { fields: 'minimal' }, {}]) await guest.result('set-session-filter', args);
    renameSync(gone, `${gone}.old`);
    process.kill(owner.pid, 'SIGKILL');
    await eventually(async () =>
      expect((await guest.refusal('batch', { action: 'status' })).message).to.contain('put you back'),
    );
    for (const model of ['a.archimate', 'b.archimate'])
      expect((await create(guest, 'A', { model })).state).to.equal('batched');
    expect(await guest.result('set-session-filter')).to.deep.equal({ type: 'Node', fields: 'minimal' });
    expect(await guest.raw('get-model-info', { model: 'a.archimate' })).to.not.have.property('_meta');
  });

  it('takes over a model of another format in the Archi file that it was saved as', async () => {
    const file = path.join(scratchFolder(), 'exchange.xml');
    archloom('convert', sampleFile(), file);
    const [owner, guest] = [await stdioAgent(file, OFF), await stdioAgent(file, OFF)];
    await create(guest, 'Saved');
    await guest.call('save-model');
    await create(guest, 'Unsaved');
    process.kill(owner.pid, 'SIGKILL');
    expect(await eventually(() => nodes(guest))).to.have.members(['Server', 'Saved', 'Unsaved']);
  });

  it("puts a forwarded agent behind the owner's gate, on its own model", async () => {
    const folder = scratchFolder();
    mkdirSync(path.join(folder, 'team'));
    const [mine] = [sampleFile(path.join(folder, 'team')), sampleFile(folder)];
    const direct = await await spawnServer(folder, [], { env: { ARCHLOOM_MCP_TOKEN: 'secret' }, command: 'glsp' });
    const { stdout } = archloom('address');
    const glspUrl = `ws://127.0.0.1:${direct.port}/glsp?key=${/#key=(\S+)/.exec(stdout)[1]}`;
    for (const sourceUri of ['model.archimate', mine]) whenStopping(await Person.connect(glspUrl, { sourceUri }));
    const guest = await stdioAgent(mine, OFF);
    expect((await create(guest, 'A')).state).to.equal('pending');
    expect((await guest.result('get-model-info', { model: 'model.archimate' })).path).to.equal('model.archimate');
  });

  it('holds a forwarded agent to its own approval mode where that is the stricter', async () => {
    const file = sampleFile();
    const owner = await stdioAgent(file, OFF);
    const [plain, careful] = await Promise.all([stdioAgent(file), stdioAgent(file, ['--approval', 'destructive'])]);
    const modes = [owner, plain, careful].map(async (agent) => (await agent.result('get-model-info')).approvalMode);
    expect(await Promise.all(modes)).to.deep.equal(['off', 'all', 'destructive']);
    expect((await create(owner, 'A')).state).to.equal('applied');
    expect((await create(careful, 'B')).state).to.equal('applied');
    expect((await careful.call('undo')).state).to.equal('pending');
    expect((await create(plain, 'C')).state).to.equal('pending');
    await plain.result('batch', { action: 'begin' });
    await create(plain, 'D');
    expect((await plain.result('batch', { action: 'commit' })).state).to.equal('pending');
  });

  it("holds a forwarded agent to a policy in its own folder that lies above the owner's, and nobody else", async () => {
    const folder = scratchFolder();
    mkdirSync(path.join(folder, 'team'));
    const rules = 'model: { properties: [{ elements: { type: Node }, key: Owner }] }\nrules: { AM001: error }';
    writeFileSync(path.join(folder, 'archloom.policy.yaml'), `version: 1\n${rules}\n`);
    const owner = await stdioAgent(sampleFile(path.join(folder, 'team')));
    const guest = await stdioAgent(folder);
    const ruleOf = ({ policyFindings }) => policyFindings?.[0].ruleId;
    expect(ruleOf(await create(guest, 'A'))).to.equal('AM001');
    await guest.result('batch', { action: 'begin' });
    await create(guest, 'B');
    expect(ruleOf(await guest.result('batch', { action: 'commit' }))).to.equal('AM001');
    await create(owner, 'C');
    const { pending } = await guest.result('list-pending-approvals');
    expect(pending.map(ruleOf)).to.deep.equal(['AM001', 'AM001', undefined]);
  });

  it('keeps the undo of two agents of one name apart, also under a new owner, but not across a restart', async () => {
    const file = sampleFile();
    const owner = await stdioAgent(file, [], 'owner');
    const [one, other] = [await stdioAgent(file), await stdioAgent(file)];
    for (const [agent, name] of [
      [one, 'A'],
      [one, 'B'],
      [other, 'C'],
    ])
      await create(agent, name);
    await one.call('undo');
    expect(await nodes(one)).to.have.members(['Server', 'A', 'C']);
    process.kill(owner.pid, 'SIGKILL');
    for (const agent of [other, one]) await eventually(() => nodes(agent));
    await one.call('undo');
    expect((await one.refusal('undo')).code).to.equal('NOT_ALLOWED');
    expect(await nodes(one)).to.have.members(['Server', 'C']);
    await Promise.all([one.close(), other.close()]);
    const restarted = await stdioAgent(file);
    await restarted.call('undo');
    expect(await nodes(restarted)).to.deep.equal(['Server']);
  });

  it('keeps a batch from other agents while its own is connected', async () => {
    const file = sampleFile();
    const [owner, guest] = [await stdioAgent(file, OFF), await stdioAgent(file, OFF)];
    const { batchId } = await guest.result('batch', { action: 'begin' });
    for (const action of ['rollback', 'commit', 'resume'])
      expect((await owner.refusal('batch', { action, batchId })).code, action).to.equal('NOT_ALLOWED');
    await guest.close();
    await eventually(() => owner.call('batch', { action: 'resume', batchId }));
  });

  it('gives a forwarded agent only the tools and sources that both servers were started with', async () => {
    const folder = scratchFolder();
    const [file, data, other] = [sampleFile(folder), path.join(folder, 'a.ttl'), path.join(folder, 'b.ttl')];
    for (const ttl of [data, other]) writeFileSync(ttl, '<urn:a> <urn:b> "c" .');
    await stdioAgent(file, ['--toolsets', 'default,edits', '--allow-image-urls', '--data', data]);
    const [narrow, plain, wide] = await Promise.all([
      stdioAgent(file, ['--toolsets', 'questions']),
      stdioAgent(file),
      stdioAgent(file, ['--toolsets', 'default,policy', '--data', other]),
    ]);
    const names = async (agent) => (await agent.client.listTools()).tools.map(({ name }) => name);
    expect(await names(narrow))
      .to.include('query-run')
      .and.not.include('bulk-mutate');
    expect((await narrow.refusal('bulk-mutate', { operations: [] })).code).to.equal('NOT_FOUND');
    expect(await names(plain)).to.have.length(40);
    const fetching = { operations: [{ tool: 'add-image-to-model', params: { url: 'data:,' } }] };
    expect((await plain.refusal('bulk-mutate', fetching)).message).to.contain('does not fetch');
    expect((await plain.refusal('catalog-list', { source: 'dataset' })).message).to.contain('no dataset');
    expect((await wide.refusal('list-rules')).correction).to.contain('without the tool set "policy"');
    expect((await wide.refusal('catalog-list')).message).to.contain('not started with your --data');
  });

  it('keeps a forwarded agent inside its own folder', async () => {
    const folder = scratchFolder();
    const team = path.join(folder, 'team');
    mkdirSync(team);
    const [mine, secret] = [sampleFile(team), sampleFile(folder, 'secret.archimate')];
    const owner = await stdioAgent(folder, OFF);
    for (const file of [mine, secret]) await owner.result('open-model', { path: file });
    const guest = await stdioAgent(mine, OFF);
    expect((await guest.result('open-model')).map((model) => model.path)).to.deep.equal(['model.archimate']);
    expect(JSON.stringify(await guest.call('session-info'))).not.to.contain('secret');
    await guest.call('diagram-model', { sessionId: 'main' });
    for (const [tool, args] of [
      ['get-model-info', { model: secret }],
      ['open-model', { path: '../new.archimate', create: true }],
      ['import', { path: '../secret.archimate' }],
      ['export', { path: '../out.xml' }],
      ['save-model', { fileUri: '../copy.archimate' }],
    ])
      expect((await guest.refusal(tool, args)).code, tool).to.equal('NOT_ALLOWED');
    expect((await guest.result('export', { format: 'xlsx' })).path).to.equal('exports/model.xlsx');
    expect(existsSync(path.join(team, 'exports/model.xlsx'))).to.equal(true);
  });

  it('forwards a server on a folder, at once for the same folder, and else when it meets an owned model', async () => {
    const folder = scratchFolder();
    mkdirSync(path.join(folder, 'docs'));
    sampleFile(path.join(folder, 'docs'), 'shop.archimate');
    const owner = await stdioAgent(path.join(folder, 'docs'), OFF);
    const [same, wider] = await Promise.all([stdioAgent(path.join(folder, 'docs')), stdioAgent(folder)]);
    await create(same, 'A');
    await Promise.all([1, 2, 3].map(() => nodes(wider)));
    await create(wider, 'B', { model: 'docs/shop.archimate' });
    expect(await nodes(owner)).to.have.members(['Server', 'A', 'B']);
    expect((await wider.refusal('export', { path: 'a.xml' })).message).to.contain('serves only docs');
    await owner.close();
    expect(await eventually(() => nodes(wider))).to.have.members(['Server', 'A', 'B']);
  });

  it("tells an IDE's editor where the owner is, and no agent", async () => {
    const file = sampleFile(scratchFolder(), 'shop.archimate');
    const [owner, second] = await Promise.all([spawnServer(file), spawnServer(path.dirname(file))]);
    const editor = whenStopping(await Person.connect(second.port));
    expect(await editor.ask(FindOwner, { path: file })).to.deep.equal({ glspUrl: `ws://127.0.0.1:${owner.port}/glsp` });
    const refusal = await (await second.connect()).refusal('get-model-info');
    expect([refusal.code, JSON.stringify(refusal).includes('ws:')]).to.deep.equal(['LOCKED', false]);
  });
});
