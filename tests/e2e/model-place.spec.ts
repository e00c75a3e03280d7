import { ListModels, MODEL_PLACE, NAME_TAKEN, PROPOSED } from '@archloom/core/protocol';
import { expect } from 'chai';
import { renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { SAMPLE_XML } from '../support/sample';
import { Person, serve, stopServers, whenStopping } from '../support/served';
import { eventually } from '../support/waiting';

const accepts = ['setModel', MODEL_PLACE, NAME_TAKEN];
const tabOn = async (server, file) =>
  whenStopping(await Person.connect(server.glspUrl, { sourceUri: pathToFileURL(file).href }, { accepts }));
const isTold = (tab) => eventually(() => expect(tab.all(NAME_TAKEN)).to.not.be.empty);

describe('a session whose file moves', () => {
  afterEach(stopServers);

  it('is told each new place, and when another file has the name that it asked for', async () => {
    const { server, file, root, open } = await serve();
    const tab = await tabOn(server, file);
    const moved = path.join(root, 'moved.archimate');
    for (const [from, to] of [
      [file, moved],
      [moved, file],
      [file, moved],
    ]) {
      renameSync(from, to);
      await open.storage.refresh();
      await sleep(600);
    }
    const places = tab.all(MODEL_PLACE);
    expect(places.map(({ path }) => path.split('.')[0])).to.deep.equal(['model', 'moved', 'model', 'moved']);
    expect(places.at(-1)).to.include({ url: pathToFileURL(moved).href, handle: places[0].handle });
    expect(tab.all(NAME_TAKEN)).to.deep.equal([]);
    writeFileSync(file, SAMPLE_XML);
    await isTold(tab);
  });

  it('is told when the link that it asked for leads elsewhere', async () => {
    const { server, file, root } = await serve();
    const [link, other] = ['link', 'other'].map((name) => path.join(root, `${name}.archimate`));
    writeFileSync(other, SAMPLE_XML);
    symlinkSync(file, link);
    const tab = await tabOn(server, link);
    await sleep(600);
    expect(tab.all(NAME_TAKEN)).to.deep.equal([]);
    rmSync(link);
    symlinkSync(other, link);
    await isTold(tab);
  });
});

describe('a session with no model', () => {
  afterEach(stopServers);

  it('is told of the changes that wait and of each new one, also those of an earlier run', async () => {
    const first = await serve({ approval: 'all' });
    const propose = (agent, model, name) => agent.bulk([['create-element', { type: 'Node', name }]], { model });
    writeFileSync(path.join(first.root, 'other.archimate'), SAMPLE_XML);
    await propose(first.agent, 'other.archimate', 'Earlier');
    const { server, agent } = await serve({ reopen: first, approval: 'all' });
    await propose(agent, 'model.archimate', 'One');
    const window = whenStopping(await Person.connect(server.glspUrl, undefined, { accepts: [PROPOSED] }));
    await propose(agent, 'model.archimate', 'Two');
    await agent.call('get-model-info', { model: 'other.archimate' });
    await window.ask(ListModels);
    expect(window.all(PROPOSED).map(({ path, isFirst }) => [path, isFirst])).to.deep.equal([
      ['model.archimate', true],
      ['model.archimate', false],
      ['other.archimate', true],
    ]);
  });
});
