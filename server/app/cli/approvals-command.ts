import { APPROVAL_MODES, type ApprovalMode } from '@archloom/core/protocol';
import { Argument, type Command } from 'commander';
import type { Approvals, ApprovalsOptions } from './approvals';

export function addApprovalsCommand(program: Command): void {
  const command = program
    .command('approvals')
    .description("review agents' pending changes on the running servers")
    .option('--model <path>', 'only this model or folder')
    .option('--port <n>', 'only the server on this port')
    .option('--json', 'print JSON');
  const run = async (work: (approvals: Approvals) => Promise<void> | void): Promise<void> =>
    (await import('./approvals')).withApprovals(command.opts<ApprovalsOptions>(), work);

  command
    .command('list', { isDefault: true })
    .description('list the pending changes')
    .action(() => run((approvals) => approvals.list()));
  command
    .command('show')
    .description("print a change's whole card")
    .argument('<id>')
    .action((id: string) => run((approvals) => approvals.show(id)));
  command
    .command('approve')
    .description('approve changes, in the order given')
    .argument('[ids...]')
    .option('--all-safe', 'approve all that remove and overwrite nothing')
    .action((ids: string[], { allSafe }: { allSafe?: boolean }, approve: Command) => {
      if (allSafe && ids.length > 0) approve.error('error: give either ids or --all-safe');
      return run((approvals) => (allSafe ? approvals.approveSafe() : approvals.decide('approve', ids)));
    });
  command
    .command('reject')
    .description('reject changes, and those built on them')
    .argument('<ids...>')
    .action((ids: string[]) => run((approvals) => approvals.decide('reject', ids)));
  command
    .command('mode')
    .description('set which edits wait for a person, and remember it for the workspace')
    .addArgument(new Argument('<mode>').choices(APPROVAL_MODES))
    .action((mode: ApprovalMode) => run((approvals) => approvals.setMode(mode)));
}
