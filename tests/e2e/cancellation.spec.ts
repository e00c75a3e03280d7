import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect } from 'chai';
import { WITH_GRAPH } from '../support/questions';
import { Agent, serve, stopServers, whenStopping } from '../support/served';

const RUNAWAY = { sparql: 'SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }' };

/** A network on which the runaway query arrives only after its cancellation. `arrived` settles when it has. */
function overtaking() {
  let release, report;
  const cancelled = new Promise((resolve) => (release = resolve));
  const arrived = new Promise((resolve) => (report = resolve));
  const send = async (url, init) => {
    const isRunaway = init.body?.includes('COUNT');
    if (isRunaway) await cancelled;
    const response = await fetch(url, init);
    if (init.body?.includes('notifications/cancelled')) release();
    if (isRunaway) report();
    return response;
  };
  return { fetch: send, arrived };
}

describe('a cancellation over HTTP', () => {
  afterEach(stopServers);

  for (const [route, Transport] of [
    ['/mcp', StreamableHTTPClientTransport],
    ['/sse', SSEClientTransport],
  ])
    it(`stops a query that it has overtaken, on ${route}`, async () => {
      const { url } = await serve({ toolsets: WITH_GRAPH, questions: { queryTimeout: 600 } });
      const [network, stop] = [overtaking(), new AbortController()];
      const agent = whenStopping(await Agent.connect(new Transport(new URL(route, url), { fetch: network.fetch })));
      const call = agent.raw('query-literal', RUNAWAY, { signal: stop.signal }).catch(() => undefined);
      await agent.client.ping();
      stop.abort();
      await Promise.all([call, network.arrived]);
      // Questions take turns, so this one is answered only if the other has ended.
      expect((await agent.call('query-run', { name: 'views' }, { timeout: 10_000 })).result.totalCount).to.equal(3);
    });

  it('leaves alone a later call under the id of one that had ended', async () => {
    const { url, agent } = await serve();
    const headers = {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      'mcp-session-id': agent.client.transport.sessionId,
    };
    const post = async (message) =>
      (await fetch(url, { method: 'POST', headers, body: JSON.stringify({ jsonrpc: '2.0', ...message }) })).text();
    const call = { id: 'same', method: 'tools/call', params: { name: 'get-model-info' } };
    await post(call);
    await post({ method: 'notifications/cancelled', params: { requestId: 'same' } });
    expect(await post(call)).to.include('Sample');
  });
});
