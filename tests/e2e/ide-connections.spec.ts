import { createClient } from '@archloom/core/session';
import { Connections } from '@archloom/ide/connections';
import { ModelLink } from '@archloom/ide/model-link';
import { Servers } from '@archloom/ide/node/servers';
import { openConnection } from '@archloom/ide/node/socket';
import { followProblems } from '@archloom/ide/problem-feed';
import { GLSPClient } from '@eclipse-glsp/protocol';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect } from 'chai';
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { setTimeout } from 'node:timers/promises';
import { certificateFor } from '../support/certificate';
import { ARCHLOOM } from '../support/cli';
import { sampleFile } from '../support/model-files';
import { SAMPLE_XML } from '../support/sample';
import { scratchFolder } from '../support/scratch';
import { Agent, stopServers, whenStopping } from '../support/served';
import { spawnServer } from '../support/spawned';
import { eventually } from '../support/waiting';

async function connect(socket, name?) {
  const client = createClient(await openConnection(socket));
  await client.start();
  const mcpServer = name && { name };
  await client.initializeServer({ applicationId: 'test', protocolVersion: GLSPClient.protocolVersion, mcpServer });
  return client;
}

/** What VS Code and Theia share, with real server processes and no IDE. */
function ideWindow(folder, options = ['--approval', 'off']) {
  const servers = new Servers(ARCHLOOM, () => undefined, options);
  const endpoints = {};
  const connections = new Connections({
    locate: (...place) => servers.locate(...place),
    connect: (address, name) => connect(servers.socketTo(address), name),
    register: ({ initializeResult: { mcpServer } }) => void (endpoints[mcpServer.name] = mcpServer),
    log: () => undefined,
  });
  const links = [];
  return whenStopping({
    endpoints,
    async open(file, root = folder) {
      links.push(new ModelLink(pathToFileURL(file).href, () => connections.toModel(root, file)));
      await links.at(-1).ready();
      return links.at(-1);
    },
    rename: (id, name) =>
      eventually(async () => {
        const { url, headers } = endpoints.archloom;
        const transport = new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } });
        await whenStopping(await Agent.connect(transport)).bulk([['update-element', { id, name }]]);
      }),
    close() {
      for (const link of links) link.dispose();
      return servers.stop();
    },
  });
}

describe('an IDE’s connections', () => {
  afterEach(() => (delete process.env.ARCHLOOM_MCP_TOKEN, stopServers()));

  it('keep a list of the whole model’s problems, each once', async () => {
    const file = sampleFile();
    const window = ideWindow(path.dirname(file));
    let rules;
    const feed = followProblems(await window.open(file), (rows) => (rules = rows.map(({ rule }) => rule)));
    await eventually(() => expect(rules).to.deep.equal([]));
    writeFileSync(
      file,
      SAMPLE_XML.replace(/\w+Relationship" id="server-crm"/, 'CompositionRelationship" id="server-crm"'),
    );
    await eventually(() => expect(rules).to.deep.equal(['illegal-relationship']));
    await window.rename('legacy', 'CRM');
    await eventually(() => expect(rules).to.deep.equal(['illegal-relationship', 'duplicate']));
    feed.dispose();
    expect(rules).to.deep.equal([]);
  });

  it('share a file with another window, behind a token, and take it over with the unsaved work', async () => {
    process.env.ARCHLOOM_MCP_TOKEN = 'a-token-for-this-test';
    const file = sampleFile();
    const [first, second] = [ideWindow(path.dirname(file)), ideWindow(path.dirname(file))];
    const [firstLink, link] = [await first.open(file), await second.open(file)];
    await second.rename('seller', 'Vendor');
    await eventually(() => expect([firstLink.dirty, link.dirty]).to.deep.equal([true, true]));
    expect(second.endpoints).to.deep.equal(first.endpoints);

    await first.close();
    await second.rename('billing', 'Invoicing');
    await link.save();
    const renamed = SAMPLE_XML.replace('"Seller"', '"Vendor"');
    expect(readFileSync(file, 'utf8')).to.equal(renamed.replace('"Billing"', '"Invoicing"'));
    await link.travel('undo');
    expect(link.dirty).to.equal(true);
    expect(String(Buffer.from(await link.copy(), 'base64'))).to.equal(renamed);
    await link.revert();
    expect(link.dirty).to.equal(false);
  });

  it('reach an owner, and a server of their own, that has a certificate for another name', async () => {
    const [{ options }, file] = [certificateFor('DNS:models.example'), sampleFile()];
    await spawnServer(file, options);
    expect(await (await ideWindow(path.dirname(file)).open(file)).copy()).to.equal(btoa(SAMPLE_XML));
    const own = sampleFile();
    expect(await (await ideWindow(path.dirname(own), options).open(own)).copy()).to.equal(btoa(SAMPLE_XML));
  });

  it('count a deleted file as unsaved only with edits, and make a new model of each empty file of its name', async () => {
    const file = sampleFile();
    const window = ideWindow(path.dirname(file));
    const link = await window.open(file);
    const marks = [];
    link.onDirtyChanged((dirty) => marks.push(dirty));
    rmSync(file);
    await link.travel('redo');
    await window.rename('seller', 'Vendor');
    await eventually(() => expect(marks).to.deep.equal([true]));
    await link.revert();
    await eventually(() => expect(marks).to.deep.equal([true, false]));

    for (let round = 0; round < 2; round++) {
      await setTimeout(20);
      writeFileSync(file, '');
      await window.open(file);
      expect(readFileSync(file, 'utf8')).to.include('name="model"');
      await eventually(async () => expect(atob(await link.copy())).to.equal(readFileSync(file, 'utf8')));
    }
  });

  it('leave an empty file in place where they may not fill it', async () => {
    const file = sampleFile();
    writeFileSync(file, '');
    const failure = await ideWindow(path.dirname(file), ['--read-only'])
      .open(file)
      .catch((error) => error);
    expect([failure.message, readFileSync(file, 'utf8')]).to.deep.equal(['The server is read-only.', '']);
  });

  it('open odd names, links out of the folder and empty files, and say why a file cannot be opened', async () => {
    const folder = path.join(scratchFolder(), 'my #1 100% ünï');
    mkdirSync(folder);
    writeFileSync(path.join(folder, 'model.archimate'), SAMPLE_XML.slice(0, 900));
    writeFileSync(path.join(folder, 'new.archimate'), '');
    symlinkSync(sampleFile(), path.join(folder, 'link.archimate'));
    const window = ideWindow(folder);
    for (const name of ['new', 'link']) await window.open(path.join(folder, `${name}.archimate`));
    expect(readFileSync(path.join(folder, 'new.archimate'), 'utf8')).to.include('name="new"');
    const failure = await window.open(path.join(folder, 'model.archimate')).catch((error) => error);
    expect(failure.message).to.match(/^Cannot open model.archimate/);

    const loose = sampleFile();
    await window.open(loose, path.dirname(loose));
    await eventually(() => expect(window.endpoints).to.have.keys('archloom', 'archloom-2'));
  });
});
