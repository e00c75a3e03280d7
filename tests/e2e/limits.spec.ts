import { LruEventStore } from '@eclipse-glsp/server-mcp';
import { expect } from 'chai';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import WebSocket from 'ws';
import { LIMITS } from '@archloom/core/model';
import { ARCHLOOM } from '../support/cli';
import { AGENT, local } from '../support/local';
import { sampleFile } from '../support/model-files';
import { INITIALIZE, rpc, send, socketStatus } from '../support/raw-http';
import { serve, stopServers, whenStopping } from '../support/served';
import { eventually } from '../support/waiting';

const TOO_LONG = 'x'.repeat(LIMITS.messageBytes);

async function openSocket(url) {
  const socket = new WebSocket(url);
  await once(socket, 'open');
  return whenStopping(socket);
}

/** Lowers a limit that would take long to reach, for one test. */
function lower(name, value) {
  const usual = LIMITS[name];
  LIMITS[name] = value;
  whenStopping({ close: () => (LIMITS[name] = usual) });
}

describe('limits and bad clients', () => {
  afterEach(stopServers);

  it('refuses a request that is too large or not JSON, and goes on', async () => {
    const { url, agent } = await serve();
    for (const headers of [{}, { 'Transfer-Encoding': 'chunked' }]) {
      const { status, text } = await send(url, {
        headers: { Connection: 'keep-alive', ...headers },
        body: rpc('ping', { TOO_LONG }),
      });
      expect([status, text.includes('32 MiB')]).to.deep.equal([413, true]);
    }
    for (const body of ['{', '', 'null', '[]', '{"jsonrpc":"2.0"}', Buffer.from([0x22, 0xff, 0x22]), '['.repeat(1e5)])
      expect((await send(url, { body })).status, String(body).slice(0, 20)).to.equal(400);
    expect((await send(url, { body: rpc('ping'), headers: { 'Mcp-Session-Id': 'gone' } })).status).to.equal(404);
    await agent.call('get-model-info');
  });

  it('ends only the socket that sends too much or nonsense', async () => {
    const { server, connectPerson } = await serve();
    const person = await connectPerson();
    for (const [message, code] of [
      [`${TOO_LONG}x`, 1009],
      ['{', 1007],
    ]) {
      const socket = await openSocket(server.glspUrl);
      socket.on('error', () => undefined).send(message);
      expect((await once(socket, 'close'))[0]).to.equal(code);
    }
    const socket = await openSocket(server.glspUrl);
    for (const message of [
      'null',
      '7',
      '[]',
      rpc('process', null),
      rpc('initialize', 3),
      rpc('initializeClientSession', {}),
    ])
      socket.send(message);
    await once(socket, 'message');
    person.connection.send({ kind: 'changeBounds', isOperation: true, newBounds: 'none' });
    person.connection.send({ kind: 'noSuchKind' });
    await person.settle();
    expect((await person.edit({ kind: 'applyLabelEdit', labelId: 'f-crm', text: 'New' })).refusal).to.equal(undefined);
  });

  it('answers a line on stdio that is too long or malformed, and every call that came before the end', async () => {
    const child = spawn(process.execPath, [ARCHLOOM, 'mcp', sampleFile()], { stdio: ['pipe', 'pipe', 'ignore'] });
    const idLast = JSON.stringify({ method: 'ping', params: { id: 0, TOO_LONG }, jsonrpc: '2.0', id: 'last' });
    const lines = [INITIALIZE, rpc('ping', { TOO_LONG }, 2), idLast, '{', rpc('tools/call', { name: 'get-views' }, 3)];
    child.stdin.end(lines.map((line) => `${line}\r\n`).join(''));
    const replies = (await text(child.stdout))
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const reply = (id) => replies.find((candidate) => candidate.id === id);
    for (const id of [2, 'last']) expect(reply(id).error.message).to.contain('32 MiB');
    expect(reply(null).error.code).to.equal(-32700);
    expect(reply(3).result.structuredContent.result).to.have.length(3);
  });

  it('answers an unknown method, a call with no name and a last line with no end, each in its own way', async () => {
    const child = spawn(process.execPath, [ARCHLOOM, 'mcp', sampleFile()], { stdio: ['pipe', 'pipe', 'ignore'] });
    const calls = [{}, { name: 'get-views', arguments: 'all' }, { name: 'get-views' }];
    const lines = [rpc('no/method', {}, 2), ' ', ...calls.map((params, at) => rpc('tools/call', params, 3 + at))];
    child.stdin.end([INITIALIZE, ...lines].join('\n'));
    const replies = (await text(child.stdout)).match(/.+/g).map((line) => JSON.parse(line));
    const [, unknown, nameless, wrong, last] = replies.sort((a, b) => a.id - b.id);
    expect([replies.length, unknown.error.code, nameless.error.code]).to.deep.equal([5, -32601, -32602]);
    expect(wrong.result.structuredContent.error.code).to.equal('INVALID_ARGUMENT');
    expect(last.result.structuredContent.result).to.have.length(3);
  });

  it('serves others while one client sends half a request and another has stopped reading, and cuts that one off', async () => {
    lower('unsentBytes', 1024 * 1024);
    const { server, agent, connectPerson } = await serve();
    const half = connect(server.port, '127.0.0.1').on('error', () => undefined);
    half.write('POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\n{');
    const [stalled, reading] = [await connectPerson(), await connectPerson()];
    stalled.connection.socket.pause();
    for (let count = 0; server.sockets.sockets.clients.size > 1; count++) {
      expect(count).to.be.below(500);
      const content = `${count} `.padEnd(200_000, '.');
      await agent.bulk([['update-view-object', { viewObjectId: 'f-note', text: content }]]);
      await reading.settle();
    }
    expect((await reading.edit({ kind: 'applyLabelEdit', labelId: 'f-crm', text: 'New' })).refusal).to.equal(undefined);
    half.destroy();
  });

  it('ends the longest unused MCP session at the limit, and an idle one', async () => {
    lower('mcpSessions', 3);
    lower('mcpIdleHours', 2 / 3600);
    const { url, agent } = await serve();
    const start = async () => (await send(url, { body: INITIALIZE })).headers['mcp-session-id'];
    const ping = async (id) => (await send(url, { body: rpc('ping'), headers: { 'Mcp-Session-Id': id } })).status;
    const [first, second] = [await start(), await start()];
    await agent.client.ping();
    const third = await start();
    expect([await ping(first), await ping(second), await ping(third)]).to.deep.equal([404, 200, 200]);
    for (const end = Date.now() + 2500; Date.now() < end;) expect(await ping(third)).to.equal(200);
    expect(await ping(second)).to.equal(404);
  });

  it('refuses SSE sessions and editor sockets past their limits, until one ends', async () => {
    lower('mcpSessions', 1);
    lower('editorSockets', 1);
    const { server } = await serve();
    const [stream, socket] = [await fetch(`${server.url}/sse`), await openSocket(server.glspUrl)];
    const refused = await send(`${server.url}/sse`, { method: 'GET' });
    expect([refused.status, refused.text.includes('limit of 1 sessions')]).to.deep.equal([503, true]);
    expect(await socketStatus(server.glspUrl)).to.equal(503);
    socket.close();
    await stream.body.cancel();
    await eventually(async () => expect(await socketStatus(server.glspUrl)).to.equal(101));
  });

  it('keeps only the latest events of a session for a client that resumes', async () => {
    const { agent } = await serve();
    const stored = new Set();
    const { storeEvent } = LruEventStore.prototype;
    whenStopping({ close: () => (LruEventStore.prototype.storeEvent = storeEvent) });
    LruEventStore.prototype.storeEvent = function (...args) {
      stored.add(this);
      return storeEvent.apply(this, args);
    };
    for (let count = 0; count < 3 * LIMITS.resumableEvents; count++) await agent.client.ping();
    expect([...stored].map(({ size }) => size)).to.deep.equal([LIMITS.resumableEvents]);
  });

  it('refuses pending changes and batches past their limits, and text or coordinates that are too large', async () => {
    const { editing, submit, refusal } = local({ approval: 'all' });
    const node = (count) => [{ kind: 'create-element', type: 'Node', name: `Node ${count}` }, { author: AGENT }];
    for (let count = 0; count < LIMITS.pendingChanges; count++) await submit(...node(count));
    expect((await refusal(...node(-1))).message).to.contain('limit of 1,000 changes');
    for (let count = 0; count < LIMITS.openBatches; count++) editing.beginBatch(AGENT);
    expect(() => editing.beginBatch(AGENT)).to.throw('limit of 50 batches');
    const documentation = 'x'.repeat(LIMITS.textLength + 1);
    expect((await refusal({ kind: 'update-element', id: 'crm', documentation })).message).to.match(/1,?000,?000/);
    expect((await refusal({ kind: 'update-view-object', viewObjectId: 'f-crm', x: 1e9 })).message).to.match(
      /1,?000,?000/,
    );
  });

  it('forgets the oldest steps and request keys, and still knows that the model is unsaved', async () => {
    const { document, editing, submit } = local();
    for (let count = 0; count <= LIMITS.historySteps; count++)
      await submit({ kind: 'update-element', id: 'crm', name: `Name ${count}` }, { requestKey: `key ${count}` });
    expect([document.history.done.length, editing.requestKeys.entries().length]).to.deep.equal([
      LIMITS.historySteps,
      LIMITS.requestKeys,
    ]);
    while (document.travel('undo'));
    expect([document.model.get('crm').name, document.dirty]).to.deep.equal(['Name 0', true]);
  });
});
