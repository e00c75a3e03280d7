import { HEARTBEAT_MILLISECONDS } from '@archloom/app/http/heartbeat';
import { GetAgentAccess } from '@archloom/core/protocol';
import { GlspConnection } from '@archloom/app/cli/glsp-client';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { expect } from 'chai';
import { once } from 'node:events';
import http from 'node:http';
import { mock } from 'node:test';
import WebSocket from 'ws';
import { archloom } from '../support/cli';
import { sampleFile } from '../support/model-files';
import { send, socketStatus } from '../support/raw-http';
import { Agent, serve, stopServers, whenStopping } from '../support/served';
import { spawnServer } from '../support/spawned';
import { eventually } from '../support/waiting';

const PUBLIC = 'https://models.example:8443/archloom';
const env = { ARCHLOOM_MCP_TOKEN: 'a-token', ARCHLOOM_EDITOR_KEY: 'a-key' };
const requestInit = { headers: { Authorization: 'Bearer a-token' } };

describe('a server behind a proxy', () => {
  afterEach(() => (mock.timers.reset(), stopServers()));

  it('gives out the public address, and takes its page whatever the proxy does to Host and path', async () => {
    const { port, url } = await spawnServer(sampleFile(), ['--public-url', `${PUBLIC}/`], { env });
    const origin = new URL(PUBLIC).origin;
    for (const Host of [`127.0.0.1:${port}`, 'models.example', 'models.example:8443'])
      for (const base of [`127.0.0.1:${port}`, `127.0.0.1:${port}/archloom`]) {
        const socket = (from) => socketStatus(`ws://${base}/glsp?key=a-key`, { headers: { Host }, origin: from });
        expect([await socket(origin), await socket('https://models.example:9')]).to.deep.equal([101, 403]);
        expect((await send(`http://${base}/`, { method: 'GET', headers: { Host } })).status).to.equal(200);
      }

    for (const transport of [
      new StreamableHTTPClientTransport(new URL(url), { requestInit }),
      new SSEClientTransport(new URL('sse', url), { requestInit }),
    ]) {
      const agent = whenStopping(await Agent.connect(transport));
      const { reviewUrl } = await agent.bulk([['update-element', { id: 'seller', name: transport.constructor.name }]]);
      expect(reviewUrl).to.equal(`${PUBLIC}/?model=model.archimate&panel=pending`);
    }
    const editor = whenStopping(await GlspConnection.connect(`ws://127.0.0.1:${port}/glsp?key=a-key`));
    expect((await editor.ask(GetAgentAccess, {})).url).to.equal(`${PUBLIC}/mcp`);
    expect(archloom('address').stdout).to.contain(`${PUBLIC}/#key=a-key`);
  });

  it('does not start without a token, or with more than an address', () => {
    const failure = (url) => archloom('serve', sampleFile(), '--port', '0', '--public-url', url).stderr;
    expect(failure(PUBLIC)).to.contain('a token is required');
    for (const url of ['models.example:8443', 'https://*.example', `${PUBLIC}?a`, 'https://me@models.example'])
      expect(failure(url), url).to.contain('Give one address');
  });

  it('lets no socket or event stream fall silent', async () => {
    const { port } = (await serve()).server;
    mock.timers.enable({ apis: ['setInterval'] });
    const socket = new WebSocket(`ws://127.0.0.1:${port}/glsp`);
    await once(socket, 'open');
    const [stream] = await once(http.get(`http://127.0.0.1:${port}/sse`), 'response');
    let events = '';
    stream.on('data', (text) => (events += text));
    mock.timers.tick(HEARTBEAT_MILLISECONDS);
    await once(socket, 'ping');
    await eventually(() => expect(events).to.match(/^:$/m));
    expect(stream.headers['x-accel-buffering']).to.equal('no');
    stream.destroy();
  });
});
