import { readArchi } from '@archloom/app/formats/archi/archi-format';
import { parsePolicy } from '@archloom/app/policy/file/read-policy';
import { LivePolicy } from '@archloom/app/policy/model/live-policy';
import { scan } from '@archloom/app/policy/scan';
import { ModelStore } from '@archloom/core/model';
import path from 'node:path';
import { stringify } from 'yaml';
import { archloom } from '../support/cli';
import { AGENT, local } from '../support/local';
import { modelXml, POLICY, writeTree } from '../support/policy';
import { serve, stopServers } from '../support/served';
import { median, medianTime, reportRatio, timed } from './measure';

const MODULES = 20;
const C = 'ApplicationComponent';

const RULES = {
  version: 1,
  modules: Array.from({ length: MODULES }, (_, at) => ({
    id: `M${at}`,
    elements: { folder: `Application/M${at}` },
    allowedDependencies: at > 0 ? [`contract:M${at - 1}/services`] : [],
    forbiddenAssemblies: ['mainframe'],
  })),
  layers: [
    {
      id: 'Core',
      elements: { property: { Tier: 'core' } },
      domainInfrastructure: { forbiddenNamespaces: ['Technology'] },
    },
    { id: 'Edge', elements: { not: { property: { Tier: 'core' } } }, allowedDependencies: ['Core'] },
  ],
  model: {
    properties: [{ elements: { type: C }, key: 'Owner', values: ['Sales', 'Finance'] }],
    names: [{ elements: {}, pattern: '[a-z][\\w -]*' }],
    requiredRelationships: [{ elements: { type: 'ApplicationService' }, type: 'Realization', direction: 'incoming' }],
    forbiddenRelationships: [{ type: 'Flow', target: { property: { Tier: 'core' } } }],
  },
  rules: Object.fromEntries(
    'AG001 AG002 AG003 AG004 AG005 AG006 AM001 AM002 AM003 AM004 AM005'.split(' ').map((id) => [id, 'error']),
  ),
};

/** Components and their services, each used by the next module. One component in 50 has no owner. */
function modelOf(size) {
  const [folders, relationships] = [{ M0: [['DataObject', 'core', { Tier: 'core' }]] }, []];
  for (let at = 0; at < size / 2; at++) {
    (folders[`M${at % MODULES}`] ??= []).push(
      [C, `c${at}`, at % 50 ? { Owner: 'Sales' } : {}],
      ['ApplicationService', `s${at}`],
    );
    relationships.push(['Realization', `c${at}`, `s${at}`]);
    if (at % MODULES > 0) relationships.push(['Serving', `s${at - 1}`, `c${at}`]);
    if (at >= MODULES) relationships.push(['Flow', `c${at - MODULES}`, `c${at}`]);
  }
  return modelXml(folders, relationships);
}

const EDITS = {
  rename: (n) => ['update-element', { id: `c${n}`, name: `renamed ${n}` }],
  'new element': (n) => [
    'create-element',
    { type: C, name: `new ${n}`, folderId: 'folder-M1', properties: { Owner: 'Sales' } },
  ],
  'allowed relationship': (n) => [
    'create-relationship',
    { type: 'serving', sourceId: `s${n * MODULES}`, targetId: `c${(n + 1) * MODULES + 1}` },
  ],
  'forbidden relationship': (n) => [
    'create-relationship',
    { type: 'serving', sourceId: `c${n * MODULES}`, targetId: `c${n * MODULES + 5}` },
  ],
};

/** The two take turns, so that both meet the same noise. */
async function compareEdits(how, runs, withPolicy, without) {
  for (const [name, edit] of Object.entries(EDITS)) {
    const times = [[], []];
    for (let run = 0; run < runs; run++)
      for (const [at, send] of [withPolicy, without].entries()) times[at].push(await timed(() => send(edit(run))));
    reportRatio(`${name} ${how}, with a policy / without`, ...times.map(median), { atMost: 2 });
  }
}

export default async function () {
  const models = { 10_000: modelOf(10_000), 100_000: modelOf(100_000) };
  const policy = parsePolicy(stringify(RULES));

  const [engine, command] = [{}, {}];
  for (const [size, xml] of Object.entries(models)) {
    const root = writeTree({ [POLICY]: RULES, 'm.archimate': xml });
    const target = {
      input: 'm',
      policy,
      place: { folder: root },
      models: new Map([['m', new ModelStore(readArchi(Buffer.from(xml)).records)]]),
    };
    const { diagnostics, issues } = await scan(target);
    if (diagnostics.length !== size / 100 || issues.length > 0) throw new Error('The check went wrong.');
    engine[size] = await medianTime(5, () => scan(target));
    command[size] = await medianTime(3, () => archloom('check', path.join(root, 'm.archimate'), '--json'));
  }
  for (const [what, times] of [
    ['the rules', engine],
    ['archloom check', command],
  ])
    reportRatio(`${what}, an element, at 100,000 / at 10,000`, times[100_000] / 100, times[10_000] / 10, {
      atMost: 1.5,
      unit: 'µs',
    });

  const xml = models[100_000];
  const [held, free] = [await serve({ xml, root: writeTree({ [POLICY]: RULES }) }), await serve({ xml })];
  await compareEdits(
    'over MCP',
    200,
    ...[held, free].map(
      ({ agent }) =>
        (row) =>
          agent.bulk([row]),
    ),
  );

  const pings = [];
  let isDone = false;
  const analysis = timed(() => held.agent.call('analyze-solution')).finally(() => (isDone = true));
  while (!isDone) pings.push(await timed(() => held.agent.client.ping()));
  reportRatio('the slowest ping / the analyze-solution around it', Math.max(...pings), await analysis, { atMost: 0.1 });
  await stopServers();

  const kits = [local({ xml }), local({ xml })];
  const live = new LivePolicy(policy, kits[0].model);
  await live.prepare(() => 0);
  kits[0].document.judge = live.judge.bind(live);
  kits[0].document.subscribe(({ patch }) => live.follow(patch));
  const submitting =
    ({ submit }) =>
    ([kind, params]) =>
      submit({ kind, ...params }, { author: AGENT });
  await compareEdits('with no transport or journal', 1000, ...kits.map(submitting));
}
