import { expect } from 'chai';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { ARCHLOOM, archloom } from '../support/cli';
import { sampleFile } from '../support/model-files';
import { INITIALIZE, send } from '../support/raw-http';
import { SAMPLE_XML } from '../support/sample';
import { scratchFolder } from '../support/scratch';
import { Agent, Person, stopServers, whenStopping } from '../support/served';
import { spawnServer, stdioAgent } from '../support/spawned';

const json = (...args) => JSON.parse(archloom(...args, '--json').stdout);

describe('the command line', () => {
  afterEach(stopServers);

  it('ends quietly when its reader leaves early, and fails when its output cannot be stored', async () => {
    const command = [ARCHLOOM, 'info', sampleFile()];
    const child = spawn(process.execPath, command);
    child.stdout.destroy();
    expect(await Promise.all([text(child.stderr), once(child, 'exit')])).to.deep.equal(['', [0, null]]);

    const { status, stderr } = spawnSync(process.execPath, command, { stdio: ['ignore', openSync(sampleFile(), 'r')] });
    expect([status, String(stderr).split(':')[0]]).to.deep.equal([2, 'Cannot write the output']);
  });

  it("serves with GLSP's two ready lines on stdout, and refuses a port that is taken", async () => {
    const { stdout, port } = await spawnServer(sampleFile());
    const endpoint = { name: 'archloom', url: `http://127.0.0.1:${port}/mcp`, route: '/mcp' };
    expect(stdout).to.equal(
      `[GLSP-Server]:Startup completed. Accepting requests on port:${port}\n[GLSP-MCP-Server]:Ready. ${JSON.stringify(endpoint)}\n`,
    );
    const second = archloom('serve', sampleFile(), '--port', String(port));
    expect([second.status, second.stderr.includes('it is in use')]).to.deep.equal([2, true]);
  });

  it('keeps MCP off under glsp until a client asks for it', async () => {
    const { port } = await spawnServer(sampleFile(), [], { command: 'glsp' });
    expect((await send(`http://127.0.0.1:${port}/mcp`, { body: INITIALIZE })).status).to.equal(404);
    const { connection } = whenStopping(await Person.connect(port, undefined, { parameters: { mcpServer: {} } }));
    const agent = whenStopping(await Agent.connect(connection.initializeResult.mcpServer.url));
    expect((await agent.result('get-model-info')).name).to.equal('Sample');
  });

  it('speaks MCP on stdio, and lets a person review from the terminal', async () => {
    const file = sampleFile();
    const agent = await stdioAgent(file);
    const added = await agent.bulk([['create-element', { type: 'Node', name: 'Gateway' }]], {
      intent: 'Add a gateway',
    });
    const removed = await agent.bulk([['delete-element', { elementId: 'legacy' }]]);
    expect(json('approvals').changes.map(({ changeId }) => changeId)).to.deep.equal([added.changeId, removed.changeId]);
    expect(archloom('approvals', 'show', removed.changeId).stdout).to.match(/destructive[^]*Legacy CRM/);
    expect(archloom('approvals', 'approve', removed.changeId, '--all-safe').status).to.equal(2);
    expect(archloom('approvals', 'approve', '--all-safe').stdout).to.match(/^change-\w+ {2}approved.*Gateway.*\n$/);
    expect(archloom('approvals', 'reject', removed.changeId).stdout).to.contain('rejected');
    expect(archloom('approvals', 'approve', removed.changeId).status).to.equal(2);
    archloom('approvals', 'mode', 'off');
    expect((await agent.bulk([['update-element', { id: 'crm', name: 'Sales' }]])).state).to.equal('applied');
    await agent.call('save-model');
    expect(readFileSync(file, 'utf8')).to.match(/Legacy CRM[^]*name="Sales"[^]*Gateway/);
  });

  it('counts, converts and validates', () => {
    const [file, copy] = [sampleFile(), path.join(scratchFolder(), 'copy.archimate')];
    expect(json('info', file)).to.include({ elements: 8, relationships: 7, views: 3 });
    expect([archloom('convert', file, copy).stdout, readFileSync(copy, 'utf8')]).to.deep.equal(['', SAMPLE_XML]);
    expect(archloom('validate', file).status).to.equal(0);
    writeFileSync(copy, SAMPLE_XML.replace('source="clerk" target="seller"', 'source="customer" target="seller"'));
    const { status, stdout } = archloom('validate', copy);
    expect([status, stdout.includes('clerk-seller')]).to.deep.equal([1, true]);
  });

  it('exits with 2 and one clear message on bad input or usage, and writes nothing', () => {
    const folder = scratchFolder();
    const [broken, out] = [path.join(folder, 'broken.archimate'), path.join(folder, 'out.archimate')];
    writeFileSync(broken, SAMPLE_XML.slice(0, 900));
    for (const [args, message] of [
      [['convert', broken, out], /broken\.archimate\. It is cut short at line \d+/],
      [['serve', broken, '--port', '0'], /cut short/],
      [['mcp', broken], /cut short/],
      [['info', out], /Cannot open out\.archimate: no such file/],
      [['convert', sampleFile(), path.join(folder, 'out.doc')], /Cannot tell the format/],
      [['serve', '--approval', 'never'], /all, destructive, off/],
      [['infos'], /Did you mean info\?/],
      [['approvals'], /No Archloom server/],
    ]) {
      const { status, stdout, stderr } = archloom(...args);
      expect([status, stdout], args.join(' ')).to.deep.equal([2, '']);
      expect(stderr)
        .to.match(message)
        .and.not.match(/\n +at /);
    }
    expect(existsSync(out)).to.equal(false);
  });
});
