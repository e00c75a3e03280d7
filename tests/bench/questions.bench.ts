import { chmodSync, copyFileSync } from 'node:fs';
import path from 'node:path';
import { archloom } from '../support/cli';
import { archiFile } from '../support/corpus';
import { scratchFolder } from '../support/scratch';
import { stdioAgent } from '../support/spawned';
import { generatedFile, idOf } from './generated-model';
import { median, medianTime, reportRatio, timed } from './measure';

const SIZES = [10_000, 100_000];
const fiveQuestions = (focus) => [
  { name: 'inventory-summary' },
  { name: 'orphans' },
  { name: 'unrealised-services' },
  { name: 'neighbours', parameters: { focus } },
  { name: 'dependents', parameters: { focus } },
];

/** Runs `work` with an agent on a server of its own, whose model is open and whose graph is not yet loaded. */
async function withServer(file, work) {
  const agent = await stdioAgent(file, ['--approval', 'off']);
  const ask = async (query) => {
    const { isError, content } = await agent.raw('query-run', query, { timeout: 900_000 });
    if (isError) throw new Error(content[0].text);
  };
  try {
    await agent.call('get-model-info');
    return await work(agent, ask);
  } finally {
    await agent.close();
  }
}

async function afterEdits(label, agent, ask, id) {
  for (const query of fiveQuestions(id).slice(2)) {
    const [firsts, repeats] = [[], []];
    for (let run = 0; run < 21; run++) {
      await agent.bulk([['update-element', { id, name: `Renamed ${query.name} ${run}` }]]);
      firsts.push(await timed(() => ask(query)));
      repeats.push(await timed(() => ask(query)));
    }
    reportRatio(`${label}: ${query.name} after an edit / repeated`, median(firsts), median(repeats), { atMost: 2 });
  }
}

async function loadedAgainstReloaded(label, file, findFocus) {
  await withServer(file, async (agent, ask) => {
    const focus = await findFocus(agent);
    const askAll = async () => {
      for (const query of fiveQuestions(focus)) await ask(query);
    };
    await askAll();
    const loaded = await medianTime(5, askAll);
    // linked-archi-mcp starts a process for each question, which reads a graph that was converted beforehand.
    const graph = path.join(scratchFolder(), 'model.trig');
    archloom('convert', file, graph);
    const reloaded = await timed(() => {
      for (const { name, parameters } of fiveQuestions(focus)) {
        const { status, stderr } = archloom(
          'query',
          graph,
          name,
          '--limit',
          '200',
          ...(parameters ? ['--set', `focus=${focus}`] : []),
        );
        if (status !== 0) throw new Error(stderr);
      }
    });
    reportRatio(`${label}: five questions, loaded once / loaded for each`, loaded, reloaded, { atMost: 0.1 });
    await afterEdits(label, agent, ask, focus);
  });
}

export default async function () {
  const real = path.join(scratchFolder(), 'toop.archimate');
  copyFileSync(archiFile('toop'), real);
  chmodSync(real, 0o644);
  await loadedAgainstReloaded(
    'toop',
    real,
    async (agent) => (await agent.result('search-elements', { type: 'ApplicationComponent' }))[0].id,
  );
  await loadedAgainstReloaded('5,000 elements', generatedFile(5000), () => idOf('e', 4001));

  const perElement = [];
  for (const size of SIZES) {
    await withServer(generatedFile(size), async (agent, ask) => {
      let [loading, slowestPing] = [true, 0];
      const load = timed(() => ask({ name: 'orphans' })).finally(() => (loading = false));
      while (loading) {
        slowestPing = Math.max(slowestPing, await timed(() => agent.client.ping()));
        await new Promise((resume) => setTimeout(resume, 50));
      }
      perElement.push((1000 * (await load)) / size);
      reportRatio(`${size} elements: slowest ping during the first load / that load`, slowestPing, await load);
      await afterEdits(`${size} elements`, agent, ask, idOf('e', size - 999));
    });
  }
  reportRatio(`first load, ${SIZES[1]} / ${SIZES[0]} elements`, perElement[1], perElement[0], {
    atMost: 1.5,
    unit: 'µs an element',
  });
}
