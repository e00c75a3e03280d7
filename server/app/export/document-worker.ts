import { ModelStore, type Model } from '@archloom/core/model';
import { readModelFile } from '../formats/model-file';
import { writeModel } from '../formats/write-model';
import { zip } from '../formats/zip';
import { shared, unpackModel, type PackedRecords } from '../workspace/threads/packed-records';
import { workerEntry } from '../workspace/threads/worker-pool';
import { prepareUnlessSmall } from './prepare-import';
import type { DocumentJob, WrittenDocument } from './write-document';
import { writeFolder } from './write-folder';

async function report(model: Model, format: 'html' | 'pdf'): Promise<WrittenDocument> {
  if (format === 'pdf') return (await import('./reports/pdf-report')).writePdfReport(model);
  return (await import('./reports/html-report')).writeHtmlReport(model);
}

/** Reading the model here spares sending it over. */
async function reportOfFile({
  file,
  format,
  piped,
}: {
  file: string;
  format: 'html' | 'pdf';
  piped?: Uint8Array;
}): Promise<WrittenDocument> {
  const content = await readModelFile(file, {}, piped);
  const { bytes, notices } = await report(new ModelStore(content.records), format);
  return { bytes, notices: [...content.notices, ...notices] };
}

/** The job's records come in `lists`: the model, or for a comparison the older and the newer. */
async function make({ job, lists }: { job: DocumentJob; lists: PackedRecords[] }): Promise<WrittenDocument> {
  const model: Model = unpackModel(lists[0]!);
  if (job.kind === 'diff')
    return (await import('./reports/diff-page')).writeDiffPage(model, unpackModel(lists[1]!), job);
  if (job.kind === 'report') return report(model, job.format);
  const { data, losses } = await writeModel(model, job.format);
  return { bytes: data instanceof Uint8Array ? data : zip(data), notices: losses };
}

async function write(task: Parameters<typeof make>[0]): Promise<WrittenDocument> {
  const { bytes, notices } = await make(task);
  return { bytes: shared([bytes]), notices };
}

const TASKS = { write, reportOfFile, writeFolder, prepareUnlessSmall };
export type Tasks = typeof TASKS;

export default workerEntry(({ task, input }: { task: keyof Tasks; input: never }): Promise<unknown> =>
  TASKS[task](input),
);
