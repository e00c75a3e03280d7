import { InvalidArgumentError, Option, type Command } from 'commander';

export interface RenderOptions {
  readonly view?: string;
  readonly all?: boolean;
  readonly out: string;
  readonly format?: string;
  readonly scale?: number;
  readonly quality?: number;
  readonly colourBy?: string;
}

export const numberFrom = (low: number, high: number) => (text: string) => {
  if (Number(text) >= low && Number(text) <= high) return Number(text);
  throw new InvalidArgumentError(`Give a number from ${low} to ${high}.`);
};

export function addRenderCommand(program: Command): void {
  program
    .command('render')
    .description('draw views as SVG, PNG, JPG or PDF')
    .argument('<file>', 'a model')
    .addOption(new Option('--view <id-or-name>', 'the view to draw').conflicts('all'))
    .option('--all', 'draw every view')
    .requiredOption('--out <path>', 'the file to write, or with --all the folder')
    .option('--format <format>', "svg, png, jpg or pdf (default: by the file's ending; svg with --all)")
    .option('--scale <factor>', 'pixels of the picture for each pixel of the view (default: 1)', numberFrom(0.01, 20))
    .option('--quality <percent>', 'for jpg (default: 90)', numberFrom(1, 100))
    .option('--colour-by <key>', "colour by a property's values, with a legend")
    .action(async (file: string, options: RenderOptions) =>
      (await import('./render-views')).renderViews(file, options),
    );
}
