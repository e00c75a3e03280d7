import { expect } from 'chai';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ListPending } from '@archloom/core/protocol';
import { certificateFor } from '../support/certificate';
import { archloom } from '../support/cli';
import { sampleFile } from '../support/model-files';
import { INITIALIZE, send, socketStatus } from '../support/raw-http';
import { SAMPLE_XML } from '../support/sample';
import { scratchFolder } from '../support/scratch';
import { Agent, Person, serve, stopServers, whenStopping } from '../support/served';
import { spawnServer } from '../support/spawned';

const TOKEN = 'a-token-for-agents';
const bearer = (secret) => ({ Authorization: `Bearer ${secret}` });

/** The statuses that MCP, the older MCP transport, the page and the socket give to the same headers. */
async function statuses(port, headers) {
  const base = `http://127.0.0.1:${port}`;
  return [
    (await send(`${base}/mcp`, { headers, body: INITIALIZE })).status,
    (await send(`${base}/sse`, { headers, method: 'GET', headOnly: true })).status,
    (await send(`${base}/nothing-here`, { headers, method: 'GET' })).status,
    await socketStatus(`ws://127.0.0.1:${port}/glsp`, { headers }),
  ];
}
const [LET_IN, KEPT_OUT] = [
  [200, 200, 404, 101],
  [403, 403, 403, 403],
];

describe('access', () => {
  afterEach(stopServers);

  it('checks Host and Origin on every route', async () => {
    const { port } = (await serve()).server;
    for (const headers of [{}, { Host: `localhost:${port}` }, { Origin: `http://localhost:${port}` }])
      expect(await statuses(port, headers), JSON.stringify(headers)).to.deep.equal(LET_IN);
    const hosts = ['rebound.example', `127.0.0.1.example:${port}`, `localhost@rebound.example`];
    const origins = [
      'https://page.example',
      'null',
      `http://127.0.0.1:${port + 1}`,
      `http://localhost:${port}.example`,
    ];
    for (const headers of [...hosts.map((Host) => ({ Host })), ...origins.map((Origin) => ({ Origin }))])
      expect(await statuses(port, headers), JSON.stringify(headers)).to.deep.equal(KEPT_OUT);
  });

  it('lets in the hosts and origins that the operator names, and no others', async () => {
    const allowed = ['--allowed-host', 'Models.example', '--allowed-origin', 'https://portal.example/'];
    const { port, url } = await spawnServer(sampleFile(), allowed);
    for (const headers of [
      { Host: `models.example:${port}`, Origin: `http://models.example:${port}` },
      { Host: 'models.example', Origin: 'https://models.example' },
      { Origin: 'https://portal.example' },
    ])
      expect(await statuses(port, headers), JSON.stringify(headers)).to.deep.equal(LET_IN);
    for (const headers of [{ Host: 'other.example' }, { Host: 'models.example', Origin: 'http://portal.example' }])
      expect(await statuses(port, headers), JSON.stringify(headers)).to.deep.equal(KEPT_OUT);
    const preflight = await send(url, { method: 'OPTIONS', headers: { Origin: 'https://portal.example' } });
    expect(preflight.headers['access-control-allow-origin']).to.equal('https://portal.example');
    for (const option of ['--allowed-host', '--allowed-origin'])
      expect(archloom('serve', sampleFile(), option, '*').stderr).to.contain('wildcard');
  });

  it('does not start off loopback without a token', () => {
    const { status, stderr } = archloom('serve', sampleFile(), '--port', '0', '--host', '0.0.0.0');
    expect([status, stderr.includes('ARCHLOOM_MCP_TOKEN')]).to.deep.equal([2, true]);
  });

  it("takes the token from agents and the key from editors, never the other's, and shows neither", async () => {
    const state = process.env.ARCHLOOM_STATE_DIR;
    const server = await spawnServer(sampleFile(), [], { env: { ARCHLOOM_MCP_TOKEN: TOKEN } });
    const key = /#key=(\S+)/.exec(archloom('address').stdout)[1];
    const socket = `ws://127.0.0.1:${server.port}/glsp`;
    expect(await statuses(server.port, {})).to.deep.equal([401, 401, 404, 401]);
    expect(await statuses(server.port, bearer('wrong'))).to.deep.equal([401, 401, 404, 401]);
    expect(await statuses(server.port, bearer(TOKEN))).to.deep.equal([200, 200, 404, 401]);
    expect(await statuses(server.port, bearer(key))).to.deep.equal([401, 401, 404, 101]);
    expect(await statuses(server.port, { ...bearer(TOKEN), Host: 'rebound.example' })).to.deep.equal(KEPT_OUT);
    expect(await socketStatus(`${socket}?key=${TOKEN}`)).to.equal(401);

    const agent = whenStopping(await Agent.connect(server.url, 'agent', bearer(TOKEN)));
    const told = [
      await agent.bulk([['create-element', { type: 'Node', name: 'A' }]]),
      await agent.call('session-info'),
    ];
    const person = whenStopping(await Person.connect(`${socket}?key=${key}`, {}));
    expect((await person.ask(ListPending)).changes).to.have.length(1);
    expect(archloom('approvals', 'approve', '--all-safe').stdout).to.contain('approved');
    expect(JSON.stringify([told, await agent.call('get-model-info')])).not.to.contain(key);

    const files = readdirSync(state, { recursive: true }).map((name) => path.join(state, name));
    for (const file of files.filter((name) => statSync(name).isFile() && !name.includes('backups'))) {
      expect(statSync(file).mode & 0o077, file).to.equal(0);
      expect(readFileSync(file, 'utf8')).not.to.contain(TOKEN);
    }
    await server.stop('SIGTERM');
    expect(server.stdout + server.stderr)
      .not.to.contain(key)
      .and.not.to.contain(TOKEN);
  });

  it('serves all routes over TLS, where the approvals command still finds it', async () => {
    const { cert, ca, options } = certificateFor('IP:127.0.0.1');
    const { url, port } = await spawnServer(sampleFile(), options);
    expect([url, (await send(url, { ca, body: INITIALIZE })).status]).to.deep.equal([
      `https://127.0.0.1:${port}/mcp`,
      200,
    ]);
    expect(await socketStatus(`wss://127.0.0.1:${port}/glsp`, { ca, origin: `https://127.0.0.1:${port}` })).to.equal(
      101,
    );
    expect(archloom('approvals')).to.include({ status: 0, stderr: 'No changes are pending.\n' });
    expect(archloom('serve', sampleFile(), '--tls-cert', cert).stderr).to.contain('--tls-key');
    expect(archloom('serve', sampleFile(), '--tls-cert', cert, '--tls-key', cert).stderr).to.contain('matching pair');
  });

  it('sends a content security policy with the page, and no file from outside it', async () => {
    const { server } = await serve();
    const { headers } = await send(`${server.url}/`, { method: 'GET' });
    expect(headers['content-security-policy']).to.contain("default-src 'self'").and.contain("frame-ancestors 'none'");
    for (const climb of ['/../archloom.js', '/%2e%2e/archloom.js', '/..%2f..%2fpackage.json'])
      expect((await send(server.url, { method: 'GET', path: climb })).status, climb).to.equal(404);
  });

  it('keeps every path inside the workspace, links included', async () => {
    const { agent, root, connectPerson } = await serve();
    const outside = scratchFolder();
    const secret = sampleFile(outside, 'secret.archimate');
    symlinkSync(outside, path.join(root, 'door'));
    symlinkSync(secret, path.join(root, 'alias.archimate'));
    symlinkSync(path.join(outside, 'absent.archimate'), path.join(root, 'dangling.archimate'));
    const person = await connectPerson();
    const paths = (name) => [
      path.join(outside, name),
      `../${path.basename(outside)}/${name}`,
      `door/${name}`,
      `file://${outside}/${name}`,
    ];
    for (const given of [...paths('secret.archimate'), 'alias.archimate']) {
      for (const [tool, args] of [
        ['open-model', { path: given }],
        ['search-elements', { query: 'CRM', model: given }],
        ['import', { path: given }],
      ])
        expect((await agent.refusal(tool, args)).code, `${tool} ${given}`).to.equal('NOT_ALLOWED');
      const opening = person.connection.request({ kind: 'requestModel', options: { sourceUri: given } });
      expect(await opening.catch(String)).to.contain('outside the workspace');
    }
    for (const given of [...paths('new.archimate'), 'dangling.archimate'])
      for (const [tool, args] of [
        ['open-model', { path: given, create: true }],
        ['save-model', { fileUri: given }],
        ['export', { format: 'archimate', path: given }],
      ])
        expect((await agent.refusal(tool, args)).code, `${tool} ${given}`).to.equal('NOT_ALLOWED');
    expect(readdirSync(outside)).to.deep.equal(['secret.archimate']);
    expect((await agent.result('open-model')).map((model) => model.path)).to.deep.equal(['model.archimate']);
  });

  it("lets no export or save-as replace a model, a policy or anyone's file", async () => {
    const { agent, root } = await serve();
    mkdirSync(path.join(root, 'tables'));
    const files = {
      'other.archimate': SAMPLE_XML,
      'pom.xml': '<project/>',
      'logo.svg': '<svg/>',
      'tables/elements.csv': 'mine',
      'archloom-policy.yml': 'version: 1',
    };
    for (const [name, text] of Object.entries(files)) writeFileSync(path.join(root, name), text);
    for (const name of [...Object.keys(files), 'tables']) {
      await agent.refusal('save-model', { fileUri: name });
      await agent.refusal('open-model', { path: name === 'tables' ? 'other' : name, create: true });
      for (const format of ['archimate', 'exchange', 'csv']) await agent.refusal('export', { format, path: name });
      if (name !== 'tables') await agent.refusal('export', { format: 'svg', viewId: 'main', path: name });
    }
    await agent.refusal('export', { format: 'archimate', path: 'model.archimate' });
    for (const [name, text] of Object.entries(files))
      expect(readFileSync(path.join(root, name), 'utf8')).to.equal(text);
    await agent.call('export', { format: 'svg', viewId: 'main', path: 'new.svg' });
    await agent.call('export', { format: 'exchange', path: 'new.xml' });
    expect(existsSync(path.join(root, 'new.xml'))).to.equal(true);
  });

  it("takes no guest without the secret from the user's state folder", async () => {
    const { runningServers } = await import('@archloom/app/workspace/disk/running-servers');
    const { visit } = await import('@archloom/app/workspace/disk/presence');
    const file = sampleFile();
    await spawnServer(file);
    const [{ processId }] = await runningServers();
    const socket = await visit(processId);
    const greeting = { version: 1, secret: 'guess', home: { root: path.dirname(file) } };
    let answer = '';
    socket.on('data', (chunk) => (answer += chunk)).write(`${JSON.stringify(greeting)}\n${INITIALIZE}\n`);
    await once(socket, 'close');
    expect(answer).to.equal('');
  });
});
