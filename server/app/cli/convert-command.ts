import { FORMAT_INFO, WRITTEN_FORMATS, ModelStore, Refusal, type Model, type ModelFormat } from '@archloom/core/model';
import { Option, type Command } from 'commander';
import { readModelInput } from './model-input';
import { outputAt, refuseLossOf, storeModel } from './output';
import { tell } from './terminal';

interface ConvertOptions {
  readonly to?: ModelFormat;
  readonly encoding?: string;
  readonly compress?: boolean;
}

const ENDINGS = WRITTEN_FORMATS.flatMap((format) => FORMAT_INFO[format].ending ?? []).join(', ');

/** Reads a model and writes it in the format that `output` asks for, after `change` if there is one. */
export async function convert(
  input: string,
  output: string,
  { to, encoding, compress }: ConvertOptions,
  change?: (model: Model) => Promise<Model>,
): Promise<void> {
  const { file, format } = outputAt(output, to);
  if (!format) {
    const correction = `End it in ${ENDINGS}, or add --to coarchi or --to csv for a folder.`;
    throw new Refusal('INVALID_ARGUMENT', `Cannot tell the format from the name ${output}.`, correction);
  }
  const content = await readModelInput(input, { encoding });
  refuseLossOf(input, content, { file, format });
  content.notices.forEach(tell);
  const model = new ModelStore(content.records);
  await storeModel((await change?.(model)) ?? model, { file, format }, { compress });
  tell(`Wrote ${output}`);
}

export function addConvertCommand(program: Command): void {
  program
    .command('convert')
    .description('read a model of any format and write it in another')
    .argument('<in>', 'a model')
    .argument('<out>', `the file to write (${ENDINGS}), or with --to a folder`)
    .addOption(
      new Option('--to <format>', "the format, where the name's ending does not give it").choices(WRITTEN_FORMATS),
    )
    .option('--encoding <name>', 'of CSV files that are not Unicode (default: windows-1252)')
    .option('--compress', 'compress the pages of a draw.io file')
    .action((input: string, output: string, options: ConvertOptions) => convert(input, output, options));
}
