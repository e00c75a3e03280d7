import { ApproveSafeChanges, RevertStep } from '@archloom/core/protocol';
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { ARCHLOOM } from '../support/cli';
import { generatedView } from '../support/layout';
import { EXAMPLE, savedModel } from '../support/model-files';
import { scratchFolder } from '../support/scratch';
import { Agent, Person, stopServers, whenStopping } from '../support/served';
import { agentOfProgram, spawnServer, stdioAgent } from '../support/spawned';
import { generatedFile, idOf } from './generated-model';
import { median, medianTime, reportRatio, timed } from './measure';

const OFF = ['--approval', 'off'];
const BARE = path.join(__dirname, 'bare-mcp-server.cjs');
const SMALL_CALLS = {
  rename: (agent, run) => agent.bulk([['update-element', { id: idOf('e', 50), name: `Renamed ${run}` }]]),
  create: (agent, run) => agent.bulk([['create-element', { type: 'Node', name: `Made ${run}` }]]),
  undo: (agent) => agent.call('undo'),
  get: (agent) => agent.call('get-element', { id: idOf('e', 60) }),
  search: (agent) => agent.call('search-elements', { query: 'quetzal' }),
};

/** The median of the later half of many calls, when both sides have run their code a while. */
async function steadyTime(work) {
  await medianTime(300, work);
  return medianTime(300, (run) => work(300 + run));
}

const bareOnStdio = () => agentOfProgram(process.execPath, [BARE], { cwd: scratchFolder() });

async function bareOnHttp() {
  const child = spawn(process.execPath, [BARE, '0'], { cwd: scratchFolder() });
  whenStopping({ close: () => child.kill() });
  const [port] = await once(child.stdout, 'data');
  return whenStopping(await Agent.connect(`http://127.0.0.1:${Number(port)}/mcp`));
}

/** In a new process, as opening is: from the path to the end of the text, with the handlers that any reader needs. */
function saxesTime(file) {
  const script = `const { SaxesParser } = require('saxes'), start = performance.now(), parser = new SaxesParser();
    for (const event of ['opentag', 'closetag', 'text']) parser.on(event, () => {});
    parser.write(require('node:fs').readFileSync(process.argv[1], 'utf8')).close();
    console.log(performance.now() - start);`;
  return Number(execFileSync(process.execPath, ['--eval', script, file], { cwd: __dirname }));
}

const residentMegabytes = (pid) => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;

async function openAndSave() {
  const runs = [];
  for (let run = 0; run < 3; run++) {
    const file = generatedFile(100_000);
    const saxes = saxesTime(file);
    const agent = await stdioAgent(path.dirname(file), OFF);
    const open = await timed(() => agent.call('open-model', { path: file }));
    const firstEdit = await timed(() => SMALL_CALLS.rename(agent, 0));
    await setTimeout(4000);
    const memory = residentMegabytes(agent.pid);
    runs.push({
      saxes,
      open,
      firstEdit,
      memory,
      save: await timed(() => agent.call('save-model')),
      size: statSync(file).size / 2 ** 20,
    });
    await stopServers();
  }
  const of = (field) => median(runs.map((run) => run[field]));
  reportRatio('open 100,000 elements / a saxes pass', of('open'), of('saxes'), { atMost: 3 });
  reportRatio('an edit at once after opening / a saxes pass', of('firstEdit'), of('saxes'));
  reportRatio('save / open', of('save'), of('open'), { atMost: 1 });
  reportRatio('resident memory with every index / the file', of('memory'), of('size'), { atMost: 15, unit: 'MiB' });
}

async function smallCallTimes(agent) {
  const times = {};
  await SMALL_CALLS.search(agent);
  for (const [name, call] of Object.entries(SMALL_CALLS)) times[name] = await steadyTime((run) => call(agent, run));
  return times;
}

async function smallCalls() {
  const small = await smallCallTimes(await stdioAgent(generatedFile(1000), OFF));
  const large = await smallCallTimes(await stdioAgent(generatedFile(100_000), OFF));
  for (const name in small) reportRatio(`${name}, 100,000 / 1,000 elements`, large[name], small[name], { atMost: 2 });
}

/** The median of the later half, for calls that take turns. So they meet the same noise, and a client that is as warm for each. */
async function timesInTurn(calls, count) {
  const times = calls.map(() => []);
  for (let done = 0; done < count; done += 50)
    for (const [at, call] of calls.entries())
      for (let run = 0; run < 50; run++) times[at].push(await timed(() => call(done + run)));
  return times.map((all) => median(all.slice(count / 2)));
}

/** A flush is timed inside a call to the bare server, since it takes longer there than in a loop that never lets the disk rest. */
async function transportTimes(edit, count, startOurs, startBare) {
  const [agent, bare] = [await startOurs(generatedFile(100_000)), await startBare()];
  await SMALL_CALLS.search(agent);
  const calls = [
    () => SMALL_CALLS.get(agent),
    (run) => SMALL_CALLS[edit](agent, run),
    () => bare.raw('nothing'),
    () => bare.raw('flush'),
  ];
  const [get, editing, empty, flushing] = await timesInTurn(calls, count);
  await stopServers();
  const flush = flushing - empty;
  return { get, edit: editing - flush, empty, flush };
}

/** The empty call of one process can be a third off that of the next, so each figure is the median of five pairs. */
async function transports() {
  const onStdio = [(file) => stdioAgent(file, OFF), bareOnStdio];
  for (const [how, edit, ...setup] of [
    ['stdio', 'rename', 600, ...onStdio],
    ['stdio', 'create', 600, ...onStdio],
    // V8 optimizes most of a call's code only after some thousands of runs.
    ['stdio, after 3,000 calls', 'rename', 6000, ...onStdio],
    ['HTTP', 'rename', 600, async (file) => (await spawnServer(file, OFF)).connect(), bareOnHttp],
  ]) {
    const runs = [];
    while (runs.length < 5) runs.push(await transportTimes(edit, ...setup));
    const of = (field) => median(runs.map((run) => run[field]));
    reportRatio(`get on ${how} / an empty call`, of('get'), of('empty'), { atMost: 2 });
    const name = `${edit} on ${how}, less a flush of ${of('flush').toFixed(2)} ms / an empty call`;
    reportRatio(name, of('edit'), of('empty'), { atMost: 2 });
  }
}

async function bulkCalls() {
  const agent = await stdioAgent(generatedFile(100_000));
  await SMALL_CALLS.search(agent);
  const propose = async (count) => {
    const rows = Array.from({ length: count }, (_, at) =>
      at % 2
        ? ['create-relationship', { type: 'serving', sourceId: `$${at - 1}.id`, targetId: idOf('e', at) }]
        : ['create-element', { type: 'Node', name: `Bulk ${at}` }],
    );
    let changeId;
    const edit = await timed(async () => ({ changeId } = await agent.bulk(rows)));
    const card = await timed(() => agent.call('list-pending-approvals', { changeId }));
    await agent.call('undo');
    return { edit, card };
  };
  await propose(1000);
  const [some, many] = [await propose(1000), await propose(10_000)];
  reportRatio('bulk-mutate, 10,000 / 1,000 operations (linear is 10)', many.edit, some.edit, { atMost: 13 });
  reportRatio('its card, 10,000 / 1,000 operations', many.card, some.card, { atMost: 13 });
  const draw = async (count) => {
    const rows = Array.from({ length: count - 1 }, (_, at) => [
      'add-to-view',
      { viewId: '$0.id', elementId: idOf('e', at), autoConnect: true },
    ]);
    const time = await timed(() => agent.bulk([['create-view', { name: 'Drawn' }], ...rows]));
    await agent.call('undo');
    return time;
  };
  await draw(1000);
  reportRatio('drawing on one view, 10,000 / 1,000 operations', await draw(10_000), await draw(1000), { atMost: 13 });
  const strip = Array.from({ length: 3600 }, (_, at) => [
    'update-element',
    { id: idOf('e', at), properties: { Owner: null, Status: null } },
  ]);
  reportRatio('a card for removing 7,200 properties / one second', await timed(() => agent.bulk(strip)), 1000, {
    atMost: 1,
  });
}

async function startUp() {
  const [ours, bare] = [[], []];
  for (let run = 0; run < 11; run++) {
    for (const [times, start] of [
      [ours, () => stdioAgent(EXAMPLE)],
      [bare, bareOnStdio],
    ]) {
      times.push(await timed(start));
      await stopServers();
    }
  }
  reportRatio('start to first reply, archloom mcp / a bare SDK server', median(ours), median(bare), { atMost: 1.5 });
}

async function slowestPing(agent, name, start) {
  let [isDone, longest] = [false, 0];
  const work = timed(start).finally(() => (isDone = true));
  work.catch(() => undefined);
  for (; !isDone; await setTimeout(5)) longest = Math.max(longest, await timed(() => agent.client.ping()));
  reportRatio(`the slowest ping during ${name} / the whole call`, longest, await work, { atMost: 0.5 });
}

/** A model of `count` elements with ids of its own, beside `file`. */
function importable(file, count) {
  const imported = path.join(path.dirname(file), 'more.xml');
  const text = readFileSync(generatedFile(count), 'utf8');
  writeFileSync(imported, text.replaceAll('"id-', '"in-').replaceAll(' id-', ' in-'));
  return imported;
}

const PATIENT = { timeout: 600_000 };

async function pings() {
  const file = generatedFile(100_000);
  const agent = await stdioAgent(path.dirname(file), OFF);
  await slowestPing(agent, 'open-model', () => agent.call('open-model', { path: file }));
  await SMALL_CALLS.search(agent);
  const elementIds = Array.from({ length: 400 }, (_, at) => idOf('e', at));
  for (const [name, args] of [
    ['layout', { newView: { name: 'Laid out', elementIds } }],
    ['export', { format: 'exchange', path: 'out.xml' }],
    ['query-run', { name: 'orphans' }],
    ['import', { path: importable(file, 10_000) }],
    ['save-model', {}],
  ])
    await slowestPing(agent, name, () => agent.call(name, args, PATIENT));

  await SMALL_CALLS.rename(agent, 0);
  writeFileSync(file, readFileSync(file, 'utf8').replace('Quetzal', 'Condor'));
  await slowestPing(agent, 'a merge of a change to the file', async () => {
    while ((await agent.result('get-element', { id: idOf('e', 7) })).name.includes('Quetzal')) await setTimeout(50);
  });
}

async function approvalPings() {
  const file = generatedFile(1000);
  const [agent, imported] = [await stdioAgent(file), importable(file, 80_000)];
  await slowestPing(agent, 'an import of 236,000 records that waits', () =>
    agent.call('import', { path: imported }, PATIENT),
  );
  await slowestPing(agent, 'its approval', () =>
    promisify(execFile)(process.execPath, [ARCHLOOM, 'approvals', 'approve', '--all-safe']),
  );
  if ((await agent.result('list-pending-approvals')).pending.length > 0) throw new Error('It was not approved.');
  await SMALL_CALLS.rename(await stdioAgent(file), 0);
  await slowestPing(agent, "its undo, which waits behind another agent's change", () =>
    agent.call('undo', {}, PATIENT),
  );
}

async function busyViewPings() {
  const file = await savedModel(generatedView({ boxes: 2000, lines: 3000, scattered: true, spread: true }).model());
  const server = await spawnServer(file);
  const agent = await server.connect();
  await slowestPing(agent, 'the assessment of a tangled view', () =>
    agent.call('assess-layout', { viewId: 'view' }, PATIENT),
  );
  const person = whenStopping(await Person.connect(server.port, { sourceUri: file, viewId: 'view' }));
  for (let at = 0; at < 100; at++)
    await agent.bulk([['add-note-to-view', { viewId: 'view', content: 'New', x: 0, y: 90 * at }]]);
  await slowestPing(agent, 'the approval of 100 changes to it', () => person.ask(ApproveSafeChanges));
}

async function revertPings() {
  const file = generatedFile(1000);
  const server = await spawnServer(file, OFF);
  const agent = await server.connect();
  const { changeId } = (await agent.call('import', { path: importable(file, 80_000) }, PATIENT)).result;
  const person = whenStopping(await Person.connect(server.port, { sourceUri: file, viewId: '' }));
  await SMALL_CALLS.rename(agent, 0);
  await slowestPing(agent, 'the revert of such an import', () => person.ask(RevertStep, { changeId }));
}

export default async function () {
  for (const part of [
    openAndSave,
    smallCalls,
    transports,
    bulkCalls,
    startUp,
    pings,
    approvalPings,
    busyViewPings,
    revertPings,
  ]) {
    if (process.env.ONLY && process.env.ONLY !== part.name) continue;
    await part();
    await stopServers();
  }
}
