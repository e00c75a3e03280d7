import { Option, type Command } from 'commander';
import type { CheckOptions } from './check-input';

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description('hold a model or its code to an architecture policy')
    .argument('<input>', 'a model, tsconfig.json, package.json, .sln, .slnx, .slnf or .csproj')
    .option('--policy <file>', 'the policy; default: the nearest archloom.policy.yaml or architecture.guardian.yaml')
    .addOption(
      new Option('--base <ref>', 'fail only on findings that this git commit does not have').conflicts('baseline'),
    )
    .option('--baseline <file>', 'fail only on findings that this file does not accept')
    .option('--update-baseline', 'accept all present findings, by writing them to the baseline')
    .option('--configuration <name>', 'for .NET', 'Debug')
    .option('--target-framework <name>', 'for .NET; default: all of them')
    .addOption(new Option('--format <format>', 'what to print').choices(['text', 'json', 'sarif']).default('text'))
    .addOption(new Option('--json', 'as --format json').implies({ format: 'json' }).conflicts('sarif'))
    .addOption(new Option('--sarif', 'as --format sarif').implies({ format: 'sarif' }))
    .action(async (input: string, options: CheckOptions) => (await import('./check-input')).checkInput(input, options));
}
