import { writeDocument } from '@archloom/app/export/write-document';
import { readModelFile } from '@archloom/app/formats/model-file';
import { readModelBytes, readModelFolder } from '@archloom/app/formats/read-model';
import { writeModel } from '@archloom/app/formats/write-model';
import { compareModels } from '@archloom/app/workspace/merge/compare-models';
import { mergeModels } from '@archloom/app/workspace/merge/merge-models';
import { MODEL_FORMATS, ModelStore } from '@archloom/core/model';
import path from 'node:path';
import { CORPUS } from '../support/corpus';
import { multiplied, serverBeside, whilePinging } from '../support/large-import';
import { median, reportRatio } from './measure';

const TIMES = 10;
/** Linear work takes ten times as long, and somewhat more once its data no longer fit the processor's caches. */
const LINEAR = { atMost: 15, unit: 'ms of CPU' };

async function cpuTime(runs, work) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    const start = process.cpuUsage();
    await work();
    const { user, system } = process.cpuUsage(start);
    times.push((user + system) / 1000);
  }
  return median(times);
}

const readBack = (data) => (data instanceof Uint8Array ? readModelBytes('model', data) : readModelFolder(data));

async function readAndWrite(records, format, runs) {
  let data;
  const write = await cpuTime(runs, async () => ({ data } = await writeModel(new ModelStore(records), format)));
  return { write, read: await cpuTime(runs, () => readBack(data)) };
}

async function formats(small, large) {
  for (const format of MODEL_FORMATS) {
    const [one, ten] = [await readAndWrite(small, format, 3), await readAndWrite(large, format, 1)];
    for (const step of ['read', 'write']) reportRatio(`${step} ${format}, 10x / 1x`, ten[step], one[step], LINEAR);
  }
}

async function comparisons(small, large) {
  const renamed = (records, step) =>
    records.map((record, at) => (record.kind === 'element' && at % step === 0 ? { ...record, name: `${at}` } : record));
  const others = {
    diff: (records) => compareModels({ records }, { records: renamed(records, 7) }),
    merge: (records) =>
      mergeModels(...[records, renamed(records, 7), renamed(records, 11)].map((side) => new ModelStore(side))),
  };
  for (const [what, work] of Object.entries(others)) {
    const one = await cpuTime(3, () => work(small));
    reportRatio(`${what}, 10x / 1x`, await cpuTime(3, () => work(large)), one, LINEAR);
  }
}

async function reports(small, large) {
  for (const format of ['html', 'pdf']) {
    const time = (records) => cpuTime(1, () => writeDocument({ kind: 'report', format, records }));
    const one = await time(small);
    reportRatio(`${format} report, 10x / 1x`, await time(large), one, LINEAR);
  }
}

/** How long a ping waits, at worst, while a server imports or exports. */
async function responsiveness(records, label) {
  const agent = await serverBeside(new ModelStore(records));
  const calls = [
    ['import', { path: 'large.xml' }],
    ['import', { path: 'large.xml' }],
    ...['exchange', 'coarchi', 'xlsx'].map((format) => ['export', { format }]),
  ];
  for (const [tool, input] of calls) {
    const { result, waits } = await whilePinging(agent, agent.raw(tool, input, { timeout: 600_000 }));
    if (result.isError) throw new Error(result.content[0].text);
    const what = `${label} ${tool} ${input.format ?? `(${result.structuredContent.result.state})`}`;
    const whole = waits.reduce((sum, wait) => sum + wait);
    reportRatio(`${what}, the longest ping / the call`, Math.max(...waits), whole);
  }
  await agent.close();
}

async function pings(small, large) {
  await responsiveness(small, '1x');
  await responsiveness(large, '10x');
}

/** The variable ONLY names one part to run: formats, comparisons, reports or pings. */
export default async function () {
  const { records } = await readModelFile(path.join(CORPUS, 'coarchi', 'nbility.tar.gz'));
  const large = multiplied(records, TIMES);
  console.log(`1x is nbility, the largest model of the corpus: ${records.length} records. 10x has ${large.length}.`);
  for (const part of [formats, comparisons, reports, pings])
    if ((process.env.ONLY ?? part.name) === part.name) await part(records, large);
}
