import { expect } from 'chai';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { archloom } from '../support/cli';
import { sampleFile } from '../support/model-files';
import { scratchFolder } from '../support/scratch';
import { stopServers } from '../support/served';
import { spawnServer, stdioAgent } from '../support/spawned';
import { eventually } from '../support/waiting';

const OFF = ['--approval', 'off'];
const OTHER_MODEL =
  '<archimate:model xmlns:archimate="http://www.archimatetool.com/archimate" id="other" version="5.0.0"/>';
const create = (agent, name) => agent.bulk([['create-element', { type: 'Node', name }]]);
const nodes = async (agent, model?) =>
  (await agent.result('search-elements', { query: '', type: 'Node', model })).map(({ name }) => name);
const beside = (file, name) => path.join(path.dirname(file), name);

async function session(file, work) {
  const server = await spawnServer(file, OFF);
  const result = await work(await server.connect(), server);
  await server.stop('SIGTERM');
  return result;
}

async function withUnsavedWork(file = sampleFile(scratchFolder())) {
  await session(file, (agent) => create(agent, 'Unsaved'));
  return file;
}

describe('unsaved work on a file that moves', () => {
  afterEach(stopServers);
  // Work whose file is gone would be offered to the sample model in every later test.
  after(() => rmSync(path.join(process.env.ARCHLOOM_STATE_DIR, 'journals'), { recursive: true, force: true }));

  it('follows a new name and then a new folder, with its history, and no copy', async () => {
    const file = await withUnsavedWork();
    const [copy, renamed] = [beside(file, 'copy.archimate'), beside(file, 'shop.archimate')];
    copyFileSync(file, copy);
    renameSync(file, renamed);
    const { stdout, stderr } = archloom('unsaved', copy);
    expect(stdout).to.contain('Nothing is unsaved');
    expect(stderr).not.to.contain('--adopt');
    expect(archloom('unsaved', renamed).stdout).to.match(/^Unsaved: .*Unsaved/);
    const folder = path.join(scratchFolder(), 'moved');
    renameSync(path.dirname(file), folder);
    await session(path.join(folder, 'shop.archimate'), async (agent) => {
      expect(await nodes(agent)).to.have.members(['Server', 'Unsaved']);
      await agent.call('undo');
      expect(await nodes(agent)).to.deep.equal(['Server']);
    });
  });

  it('follows a file whose old name another model has taken', async () => {
    const file = await withUnsavedWork();
    renameSync(file, beside(file, 'shop.archimate'));
    writeFileSync(file, OTHER_MODEL);
    expect(archloom('unsaved', beside(file, 'shop.archimate')).stdout).to.match(/^Unsaved: /);
  });

  it('stays with its name where a copy of the model takes that', async () => {
    const file = await withUnsavedWork();
    renameSync(file, beside(file, 'old.archimate'));
    copyFileSync(beside(file, 'old.archimate'), file);
    expect(archloom('unsaved', beside(file, 'old.archimate')).stdout).to.contain('Nothing is unsaved');
    expect(archloom('unsaved', file).stdout).to.match(/^Unsaved: /);
  });

  it('is saved again after its folder is deleted, but not where the workspace was', async () => {
    const root = path.join(scratchFolder(), 'work');
    mkdirSync(path.join(root, 'team'), { recursive: true });
    const file = sampleFile(path.join(root, 'team'));
    await session(root, async (agent) => {
      await create(agent, 'Unsaved');
      rmSync(path.dirname(file), { recursive: true });
      await agent.call('save-model');
      expect(readFileSync(file, 'utf8')).to.contain('"Unsaved"');
      await create(agent, 'Later');
      renameSync(root, `${root}-2`);
      expect((await agent.refusal('save-model')).message).to.contain('folder has been moved or deleted');
    });
  });

  it('follows a move to another disk, which copies the bytes and the time', async () => {
    const [file, moved] = [sampleFile(scratchFolder()), path.join(scratchFolder(), 'far.archimate')];
    utimesSync(file, 1e9, 1e9);
    await withUnsavedWork(file);
    copyFileSync(file, moved);
    utimesSync(moved, 1e9, statSync(file).mtime);
    rmSync(file);
    expect(archloom('unsaved', moved).stdout).to.match(/^Unsaved: /);
  });

  it('is named, and can be adopted, where the file may be a move or a copy', async () => {
    const file = await withUnsavedWork();
    const pulled = beside(file, 'pulled.archimate');
    writeFileSync(pulled, readFileSync(file, 'utf8').replace('"Seller"', '"Vendor"'));
    rmSync(file);
    const { notices } = await session(pulled, (agent) => agent.result('get-model-info'));
    expect(notices.join()).to.contain('unsaved work from a file model.archimate that is gone');
    expect(archloom('unsaved', pulled, '--adopt', '--save').status).to.equal(0);
    expect(readFileSync(pulled, 'utf8')).to.contain('"Vendor"').and.contain('"Unsaved"');
  });

  it('is offered, of files with no model id, only to one that has its elements', async () => {
    const file = path.join(scratchFolder(), 'servers.csv');
    const [goals, edited] = ['goals.csv', 'hosts.csv'].map((name) => beside(file, name));
    writeFileSync(file, 'Type,Name\nNode,Mail\nNode,Web\n');
    await withUnsavedWork(file);
    writeFileSync(goals, 'Type,Name\nGoal,Grow\n');
    writeFileSync(edited, 'Type,Name\nNode,Web\nNode,Print\n');
    rmSync(file);
    const offers = (table) => Object.values(archloom('unsaved', table)).join().includes('servers.csv that is gone');
    expect([offers(goals), offers(edited)]).to.deep.equal([false, true]);
    expect(archloom('unsaved', goals, '--adopt').status).to.equal(2);
    // Another table under the old name does not hold the work back.
    copyFileSync(goals, file);
    expect(archloom('unsaved', edited, '--adopt').status).to.equal(0);
    expect(await session(edited, (agent) => nodes(agent))).to.have.members(['Web', 'Print', 'Unsaved']);
  });

  it('follows a move while it is served, is saved under the new name, and frees the old one', async () => {
    const file = sampleFile(scratchFolder());
    const moved = beside(file, 'team/shop.archimate');
    const [owner, guest] = [await stdioAgent(file, OFF), await stdioAgent(file, OFF)];
    await create(guest, 'Unsaved');
    mkdirSync(path.dirname(moved));
    renameSync(file, moved);
    expect(await nodes(owner, moved)).to.include('Unsaved');
    expect((await guest.result('get-model-info')).path).to.equal('team/shop.archimate');
    process.kill(owner.pid, 'SIGKILL');
    await eventually(() => guest.call('save-model'));
    expect([existsSync(file), readFileSync(moved, 'utf8').includes('Unsaved')]).to.deep.equal([false, true]);
  });

  it('is found by a forwarded agent after two moves, when its owner stops', async () => {
    let file = sampleFile(scratchFolder());
    const [owner, guest] = [await stdioAgent(file, OFF), await stdioAgent(file, OFF)];
    await create(guest, 'Unsaved');
    for (const name of ['second.archimate', 'third.archimate']) {
      renameSync(file, (file = beside(file, name)));
      await eventually(async () => expect((await guest.result('get-model-info')).path).to.equal(name));
    }
    process.kill(owner.pid, 'SIGKILL');
    expect(await eventually(() => nodes(guest))).to.include('Unsaved');
  });

  it('keeps its batch apart from one on a new file under its old name, when their owner stops', async () => {
    const file = sampleFile(scratchFolder());
    const folder = path.dirname(file);
    const [owner, guest] = [await stdioAgent(folder, OFF), await stdioAgent(folder, OFF)];
    await guest.call('batch', { action: 'begin' });
    renameSync(file, beside(file, 'old.archimate'));
    await eventually(async () => expect((await guest.result('get-model-info')).path).to.equal('old.archimate'));
    sampleFile(folder);
    await guest.call('batch', { action: 'begin', model: 'model.archimate' });
    process.kill(owner.pid, 'SIGKILL');
    await eventually(() => nodes(guest, 'old.archimate'));
    for (const model of ['old.archimate', 'model.archimate'])
      expect((await guest.bulk([['create-element', { type: 'Node', name: 'A' }]], { model })).state).to.equal(
        'batched',
      );
  });

  it('follows a coArchi repository, served or not', async () => {
    const folder = scratchFolder();
    const [first, second, third] = ['first', 'second', 'third'].map((name) => path.join(folder, name));
    archloom('convert', sampleFile(), first, '--to', 'coarchi');
    await session(folder, async (agent) => {
      await create(agent, 'Unsaved');
      renameSync(first, second);
      expect(await nodes(agent, 'second')).to.include('Unsaved');
    });
    renameSync(second, third);
    expect(archloom('unsaved', third).stdout).to.match(/^Unsaved: /);
  });

  it('does not replace the work on a file that it is moved over', async () => {
    const other = await withUnsavedWork();
    const file = sampleFile(path.dirname(other), 'twin.archimate');
    await session(file, async (agent) => {
      await create(agent, 'Twin');
      renameSync(file, other);
      expect(await nodes(agent, other)).to.have.members(['Server', 'Unsaved']);
      expect(await nodes(agent, file)).to.have.members(['Server', 'Twin']);
    });
  });

  it('follows a move whose old name is taken at once by another model, but not by a version of itself', async () => {
    const file = sampleFile(scratchFolder());
    const [backup, moved] = [beside(file, 'model_BACKUP_1.archimate'), beside(file, 'shop.archimate')];
    await session(file, async (agent) => {
      await create(agent, 'Unsaved');
      renameSync(file, backup);
      writeFileSync(file, readFileSync(backup, 'utf8').replace('"Server"', '"Merged"'));
      await eventually(async () => expect(await nodes(agent)).to.have.members(['Merged', 'Unsaved']), 5000);

      renameSync(file, moved);
      writeFileSync(file, OTHER_MODEL);
      await eventually(
        async () => expect((await agent.result('get-model-info')).path).to.equal('shop.archimate'),
        5000,
      );
      await agent.call('save-model');
      expect([readFileSync(moved, 'utf8').includes('Unsaved'), readFileSync(file, 'utf8')]).to.deep.equal([
        true,
        OTHER_MODEL,
      ]);
    });
  });

  it('stays the model of a forwarded agent that was started on it, when another takes its name', async () => {
    const file = sampleFile(scratchFolder());
    await session(file, async (agent) => {
      const guest = await stdioAgent(file, OFF);
      renameSync(file, beside(file, 'old.archimate'));
      await eventually(async () => expect((await agent.result('get-model-info')).path).to.equal('old.archimate'));
      sampleFile(path.dirname(file));
      await create(guest, 'From the guest');
      expect(await nodes(agent, 'old.archimate')).to.have.members(['Server', 'From the guest']);
      expect(await nodes(agent, 'model.archimate')).to.deep.equal(['Server']);
    });
  });

  it('follows a file that was written anew with the same bytes, as by a checkout, and then moved', async () => {
    const file = sampleFile(scratchFolder());
    await session(file, async (agent) => {
      await create(agent, 'Unsaved');
      const bytes = readFileSync(file);
      rmSync(file);
      writeFileSync(file, bytes);
      expect(archloom('unsaved', file).stdout).to.contain('Unsaved: ');
    });
    renameSync(file, beside(file, 'new.archimate'));
    expect(await session(beside(file, 'new.archimate'), (agent) => nodes(agent))).to.include('Unsaved');
  });

  it('follows a file with a pending change whose name another model took before the server stopped', async () => {
    const [file, moved] = [sampleFile(scratchFolder()), path.join(scratchFolder(), 'moved.archimate')];
    const server = await spawnServer(file);
    await create(await server.connect(), 'Waiting');
    renameSync(file, moved);
    writeFileSync(file, OTHER_MODEL);
    await server.stop('SIGTERM');
    expect(await session(moved, (agent) => nodes(agent))).to.include('Waiting');
  });

  it('comes back in a server that has opened the model that took its name', async () => {
    const file = await withUnsavedWork();
    renameSync(file, beside(file, 'old.archimate'));
    writeFileSync(file, OTHER_MODEL);
    expect(await session(file, (agent) => nodes(agent, 'old.archimate'))).to.include('Unsaved');
  });

  it('gives a new file under the old name a model of its own', async () => {
    const file = sampleFile(scratchFolder());
    await session(file, async (agent) => {
      await create(agent, 'Unsaved');
      renameSync(file, beside(file, 'old.archimate'));
      await eventually(async () => expect((await agent.result('get-model-info')).path).to.equal('old.archimate'));
      sampleFile(path.dirname(file));
      expect(await nodes(agent, 'model.archimate')).to.deep.equal(['Server']);
      await agent.bulk([['create-element', { type: 'Node', name: 'For the new one' }]], { model: 'model.archimate' });
      expect(await nodes(agent, 'model.archimate')).to.have.members(['Server', 'For the new one']);
      expect(await nodes(agent, 'old.archimate')).to.have.members(['Server', 'Unsaved']);
    });
  });
});

describe('a file of another format that was saved as an Archi file', () => {
  afterEach(stopServers);

  const saveNode = (file, name) =>
    session(file, async (agent) => (await create(agent, name), agent.call('save-model')));

  async function savedExchangeFile() {
    const file = path.join(scratchFolder(), 'shop.xml');
    archloom('convert', sampleFile(), file);
    await saveNode(file, 'Saved');
    return file;
  }

  it('goes on in that file after their folder is moved', async () => {
    const [file, folder] = [await savedExchangeFile(), path.join(scratchFolder(), 'moved')];
    renameSync(path.dirname(file), folder);
    expect(await session(path.join(folder, 'shop.xml'), (agent) => nodes(agent))).to.include('Saved');
  });

  it('opens itself when that file holds another model', async () => {
    const file = await savedExchangeFile();
    writeFileSync(beside(file, 'shop.archimate'), OTHER_MODEL);
    expect(await session(file, (agent) => nodes(agent))).to.deep.equal(['Server']);
  });

  it('is not saved over the unsaved work of that file, once it is renamed', async () => {
    const file = await withUnsavedWork(await savedExchangeFile());
    renameSync(beside(file, 'shop.archimate'), beside(file, 'good.archimate'));
    expect(archloom('unsaved', file).stderr).to.contain('shop.archimate is gone, and had unsaved work');
    await saveNode(file, 'Again');
    expect(archloom('unsaved', beside(file, 'good.archimate')).stdout).to.match(/^Unsaved: .*"Unsaved"/);
  });

  it('stops standing for that file when it is replaced while the server runs', async () => {
    const [file, other] = [await savedExchangeFile(), sampleFile()];
    writeFileSync(other, readFileSync(other, 'utf8').replace('name="Server"', 'name="Host"'));
    await session(file, async (agent) => {
      const saved = await nodes(agent, 'shop.xml');
      archloom('convert', other, file);
      await agent.bulk([['create-element', { type: 'Node', name: 'New' }]], { model: 'shop.xml' });
      expect(await nodes(agent, 'shop.archimate')).to.deep.equal(saved);
      expect(await nodes(agent, 'shop.xml')).to.have.members(['Host', 'New']);
    });
  });

  it('stands for that file until it is replaced, also in the run that saved it', async () => {
    const [file, other] = [path.join(scratchFolder(), 'shop.xml'), sampleFile()];
    archloom('convert', other, file);
    await session(file, async (agent) => {
      for (const name of ['First', 'Second']) {
        await agent.bulk([['create-element', { type: 'Node', name }]], { model: 'shop.xml' });
        expect((await agent.call('save-model', { fileUri: 'shop.xml' })).fileUri).to.equal('shop.archimate');
      }
      expect((await agent.result('get-model-info')).path).to.equal('shop.archimate');
      writeFileSync(file, readFileSync(file, 'utf8').replace('>Server<', '>Host<'));
      expect(await nodes(agent, 'shop.xml')).to.deep.equal(['Host']);
      expect(await nodes(agent, 'shop.archimate')).to.have.members(['Server', 'First', 'Second']);
    });
  });

  it('stands for that file while the server runs, though the state folder takes no note of it', async () => {
    const [file, state] = [path.join(scratchFolder(), 'shop.xml'), scratchFolder()];
    archloom('convert', sampleFile(), file);
    writeFileSync(path.join(state, 'saved-as'), 'not a folder');
    const agent = await (await spawnServer(file, OFF, { env: { ARCHLOOM_STATE_DIR: state } })).connect();
    await create(agent, 'Saved');
    await agent.call('save-model');
    expect(await nodes(agent, 'shop.xml')).to.include('Saved');
  });

  it('names that file to the approvals command', async () => {
    const file = await savedExchangeFile();
    const { changeId } = await create(await stdioAgent(file), 'Waiting');
    expect(archloom('approvals', '--model', file).stdout).to.contain(changeId);
    expect(archloom('approvals', 'reject', changeId).status).to.equal(0);
  });

  it('passes the policy that names it on to that file', async () => {
    const file = await savedExchangeFile();
    const model = { path: 'shop.xml', names: [{ elements: { type: 'Node' }, pattern: 'S.*' }] };
    writeFileSync(
      beside(file, 'archloom.policy.yaml'),
      JSON.stringify({ version: 1, model, rules: { AM003: 'error' } }),
    );
    const agent = await stdioAgent(file, [...OFF, '--toolsets', 'default,policy']);
    expect((await create(agent, 'Misnamed')).policyFindingCount).to.equal(1);
    expect(JSON.stringify(await agent.call('analyze-solution'))).to.contain('Misnamed');
  });

  it('stops standing for that file when a folder of CSV files changes while the server runs', async () => {
    const folder = path.join(scratchFolder(), 'shop');
    const list = (name) => writeFileSync(path.join(folder, 'elements.csv'), `ID,Type,Name\nn,Node,${name}\n`);
    mkdirSync(folder);
    list('Server');
    await session(path.dirname(folder), async (agent) => {
      await agent.bulk([['create-element', { type: 'Node', name: 'Saved' }]], { model: 'shop' });
      await agent.call('save-model');
    });
    await session(path.dirname(folder), async (agent) => {
      for (let call = 0; call < 3; call++) expect(await nodes(agent, 'shop')).to.have.members(['Server', 'Saved']);
      list('Host');
      expect(await nodes(agent, 'shop')).to.deep.equal(['Host']);
    });
  });

  it("counts a change to any of Archi's three CSV files", async () => {
    const file = path.join(scratchFolder(), 'elements.csv');
    const setOwner = (owner) => writeFileSync(beside(file, 'properties.csv'), `ID,Key,Value\nn,Owner,${owner}\n`);
    const shows = async (agent, owner) =>
      expect(JSON.stringify(await agent.result('get-element', { id: 'n' }))).to.contain(owner);
    writeFileSync(file, 'ID,Type,Name\nn,Node,Server\n');
    setOwner('Sales');
    await session(file, async (agent) => {
      await shows(agent, 'Sales');
      setOwner('Finance');
      await eventually(() => shows(agent, 'Finance'));
      await agent.call('save-model');
    });
    setOwner('Legal');
    await session(file, (agent) => shows(agent, 'Legal'));
  });

  for (const name of ['shop.xml', 'shop.xlsx'])
    it(`goes on in that file, until it changes itself (${name})`, async () => {
      const file = path.join(scratchFolder(), name);
      archloom('convert', sampleFile(), file);
      for (const node of ['First', 'Second']) await saveNode(file, node);
      expect(readdirSync(path.dirname(file))).to.have.members([name, 'shop.archimate']);
      await session(file, async (agent, server) => {
        expect(await nodes(agent)).to.have.members(['Server', 'First', 'Second']);
        expect(server.stderr).to.contain(`${name} was saved as shop.archimate, which is open in its place.`);
        await create(await stdioAgent(file, OFF), 'Third');
        expect(archloom('unsaved', file).stdout).to.contain('Third');
      });

      const other = sampleFile();
      writeFileSync(other, readFileSync(other, 'utf8').replace('name="Server"', 'name="Host"'));
      archloom('convert', other, file);
      await session(file, async (agent) => {
        expect(await nodes(agent)).to.deep.equal(['Host']);
        expect((await agent.result('get-model-info')).notices.join()).to.contain('shop.archimate lies beside it');
      });
    });
});
