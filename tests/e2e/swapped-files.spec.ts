import { expect } from 'chai';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ownerOf } from '@archloom/app/workspace/disk/file-lock';
import { SAMPLE_XML } from '../support/sample';
import { serve, stopServers } from '../support/served';
import { eventually } from '../support/waiting';

/** A server with an open model in each file, which is known by the file's first name. Those `edited` have unsaved work. */
async function serveModels(names, edited = names) {
  const served = await serve();
  const { agent, root } = served;
  const fileOf = (name) => path.join(root, `${name}.archimate`);
  for (const name of names) {
    writeFileSync(fileOf(name), SAMPLE_XML.replace('name="Sample" id="root"', `name="${name}" id="${name}"`));
    await agent.call('get-model-info', { model: fileOf(name) });
    if (edited.includes(name))
      await agent.bulk([['create-element', { type: 'Node', name: `Work on ${name}` }]], { model: fileOf(name) });
  }
  return {
    ...served,
    fileOf,
    move: (...moves) => moves.forEach(([from, to]) => renameSync(fileOf(from), fileOf(to))),
    /** Saves, and gives the model's id in the file with those whose work it holds. */
    async saved(name, through = agent) {
      await through.call('save-model', { model: fileOf(name) });
      return readFileSync(fileOf(name), 'utf8')
        .match(/(?<=id=")\w(?=" version)|(?<=Work on )\w/g)
        .join('');
    },
  };
}

describe("open models whose files take each other's names", () => {
  afterEach(stopServers);

  const SWAP = [
    ['a', 'aside'],
    ['b', 'a'],
    ['aside', 'b'],
  ];

  for (const edited of ['ab', 'a', 'b'])
    it(`follow their files, with unsaved work on ${[...edited].join(' and ')}`, async () => {
      const { workspace, fileOf, move, saved } = await serveModels('ab', edited);
      const [a] = workspace.models.slice(1);
      move(...SWAP);
      await eventually(() => expect(a.file).to.equal(fileOf('b')));
      const expected = (name) => (edited.includes(name) ? name + name : name);
      expect([await saved('a'), await saved('b')]).to.deep.equal([expected('b'), expected('a')]);
    });

  it('follow them round a ring of three, when all are saved at once', async () => {
    const { workspace, move, saved } = await serveModels('abc');
    move(['a', 'aside'], ['b', 'a'], ['c', 'b'], ['aside', 'c']);
    await Promise.all(workspace.models.map((open) => open.save()));
    expect([await saved('a'), await saved('b'), await saved('c')]).to.deep.equal(['bb', 'cc', 'aa']);
  });

  it('follow them when each move is seen, and one file is out of sight meanwhile', async () => {
    const { workspace, fileOf, saved } = await serveModels('ab');
    const [a, b, aside] = [fileOf('a'), fileOf('b'), `${fileOf('a')}.tmp`];
    for (const [from, to] of [
      [a, aside],
      [b, a],
      [aside, b],
    ]) {
      renameSync(from, to);
      for (const { storage } of workspace.models) await storage.refresh();
    }
    expect([await saved('a'), await saved('b')]).to.deep.equal(['bb', 'aa']);
  });

  it('keep their work through a restart, and the locks on their new names', async () => {
    const served = await serveModels('ab');
    const { workspace, fileOf, move, saved } = served;
    move(...SWAP);
    const [a] = workspace.models.slice(1);
    await a.storage.refresh();
    await a.storage.close();
    expect([await ownerOf(fileOf('a')), await ownerOf(fileOf('b'))].map(Boolean)).to.deep.equal([true, false]);
    const { agent } = await serve({ reopen: served });
    expect([await saved('a', agent), await saved('b', agent)]).to.deep.equal(['bb', 'aa']);
  });
});
