import { Refusal } from '@archloom/core/model';
import { Option, type Command } from 'commander';
import path from 'node:path';
import { pipedBytes } from './model-input';
import { storeFile } from './output';
import { tell } from './terminal';

interface ReportOptions {
  readonly out?: string;
  readonly format?: 'html' | 'pdf';
}

async function report(file: string, named: string | undefined, options: ReportOptions): Promise<void> {
  const out = named ?? options.out ?? `${path.parse(path.resolve(file)).name}.${options.format ?? 'html'}`;
  const byEnding = /\.pdf$/i.test(out) ? 'pdf' : /\.html?$/i.test(out) ? 'html' : undefined;
  if (!byEnding || (options.format && options.format !== byEnding))
    throw new Refusal(
      'INVALID_ARGUMENT',
      `${out} is no name for that report.`,
      `End it in .${options.format ?? 'html or .pdf'}.`,
    );
  const { onWorker } = await import('../export/document-pool');
  const { bytes, notices } = await onWorker('reportOfFile', { file, format: byEnding, piped: await pipedBytes(file) });
  await storeFile(out, bytes);
  notices.forEach(tell);
  tell(`Wrote ${out}`);
}

export function addReportCommand(program: Command): void {
  program
    .command('report')
    .description('write a model as one searchable HTML file, or as a PDF')
    .argument('<file>', 'a model')
    .argument('[out]', 'the same as --out')
    .option('--out <file>', "ending in .html or .pdf (default: the model's name, here)")
    .addOption(new Option('--format <format>', "default: by the file's ending, or html").choices(['html', 'pdf']))
    .action(report);
}
