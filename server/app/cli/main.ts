import 'reflect-metadata';
import { Refusal } from '@archloom/core/model';
import { Command, CommanderError } from 'commander';
import { VERSION } from '../installation';
import { addAddressCommand } from './address-command';
import { addApprovalsCommand } from './approvals-command';
import { addCheckCommand } from './check-command';
import { addCompareCommands } from './compare-commands';
import { addConvertCommand } from './convert-command';
import { addInfoCommand } from './info-command';
import { addLayoutCommand } from './layout-command';
import { addQueryCommand } from './query-command';
import { addRenderCommand } from './render-command';
import { addReportCommand } from './report-command';
import { addServerCommands } from './server-commands';
import { EXIT, guardOutput, reportFailure } from './terminal';
import { addUnsavedCommand } from './unsaved-command';
import { addValidateCommand } from './validate-command';

/** Command files only declare their options here. What a command needs to run, it imports when it runs. */
const COMMANDS = [
  addServerCommands,
  addInfoCommand,
  addConvertCommand,
  addCompareCommands,
  addRenderCommand,
  addReportCommand,
  addLayoutCommand,
  addValidateCommand,
  addCheckCommand,
  addQueryCommand,
  addApprovalsCommand,
  addUnsavedCommand,
  addAddressCommand,
];

/** Other programs read "-" as stdin or stdout, so a file of that name is never what was meant. */
function refuseStreamNames(command: Command): void {
  if ([...command.args, command.opts().out].includes('-'))
    throw new Refusal(
      'INVALID_ARGUMENT',
      '"-" does not stand for stdin or stdout here.',
      'Name a file, or /dev/stdin to read a model from a pipe.',
    );
}

const program = new Command('archloom')
  .description('ArchiMate modelling for people and AI agents')
  .version(VERSION)
  .showHelpAfterError('Run with --help for usage.')
  .exitOverride()
  .hook('preAction', (_, command) => refuseStreamNames(command));
for (const addCommand of COMMANDS) addCommand(program);

guardOutput();
program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  else reportFailure(error);
});
