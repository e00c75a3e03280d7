import { MODEL_FORMATS, type ModelFormat } from '@archloom/core/model';
import { LAYOUT_DIRECTIONS, LAYOUT_MODES, type LayoutOptions } from '@archloom/core/protocol';
import { Option, type Command } from 'commander';
import { numberFrom } from './render-command';

export interface LayoutCommandOptions extends LayoutOptions {
  readonly view?: string;
  readonly all?: boolean;
  readonly out: string;
  readonly to?: ModelFormat;
}

export function addLayoutCommand(program: Command): void {
  program
    .command('layout')
    .description('place the figures of views and route their lines')
    .argument('<file>', 'a model')
    .addOption(new Option('--view <id-or-name>', 'the view to lay out').conflicts('all'))
    .option('--all', 'lay out every view')
    .requiredOption('--out <file>', 'the model to write, which may be the one that was read')
    .addOption(new Option('--to <format>', 'as for convert').choices(MODEL_FORMATS))
    .addOption(new Option('--mode <mode>', 'route moves no figure').choices(LAYOUT_MODES).default('place'))
    .addOption(
      new Option('--direction <way>', 'all lines run this way, with no layer bands').choices(LAYOUT_DIRECTIONS),
    )
    .option('--spacing <pixels>', 'between boxes (default: 44)', numberFrom(1, 1000))
    .option('--keep-sizes', 'do not size elements to their text')
    .option('--keep-backdrops', 'leave figures on the groups and lanes that they lie on without being nested')
    .option('--columns <count>', 'of a grid', numberFrom(1, 1000))
    .option('--sort-by <key>', 'for row, column and grid: name, type, layer, lines or property:KEY')
    .action(async (file: string, options: LayoutCommandOptions) =>
      (await import('./layout-views')).layoutViews(file, options),
    );
}
