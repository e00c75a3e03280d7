import { addTo } from '@archloom/core/basics';
import { ModelStore, plural, quote } from '@archloom/core/model';
import { Option, type Command } from 'commander';
import { onceEach, SEVERITIES, type Finding, type Severity } from '../analysis/validation';
import { validateInTurns } from '../analysis/whole-validation';
import { refusePastOfPipe } from './model-input';
import { EXIT, loadModel, print, printJson, tell } from './terminal';

interface ValidateOptions {
  readonly failOn: Severity;
  readonly base?: string;
  readonly json?: boolean;
}

/** Leaves out what the model had at a git revision. Messages hold names, so they have no say: a rename is no new fault. */
async function newSince(revision: string, file: string, findings: Finding[]): Promise<Finding[]> {
  const content = await (await import('../formats/git-revision')).readModelAt(revision, file);
  if (!content) return findings;
  const model = new ModelStore(content.records);
  const keyOf = ({ rule, severity, id }: Finding): string => `${rule} ${severity} ${id}`;
  const old = new Map<string, Finding[]>();
  for (const finding of await validateInTurns(() => model)) addTo(old, keyOf(finding), finding);
  return findings.filter((finding) => !old.get(keyOf(finding))?.pop());
}

export function addValidateCommand(program: Command): void {
  program
    .command('validate')
    .description('check a model against ArchiMate and for common mistakes')
    .argument('<file>', 'a model')
    .addOption(
      new Option('--fail-on <severity>', 'the least severity that gives exit status 1')
        .choices(SEVERITIES)
        .default('warning'),
    )
    .option('--base <revision>', 'leave out the findings that the model had at this git revision')
    .option('--json', 'print JSON')
    .action(async (file: string, { failOn, base, json }: ValidateOptions) => {
      if (base) refusePastOfPipe(file);
      const model = await loadModel(file);
      const all = await validateInTurns(() => model);
      const findings = onceEach(base ? await newSince(base, file, all) : all);
      const lineOf = ({ severity, rule, id, viewId, message, remedy }: Finding): string =>
        `${severity} ${rule} ${id}${viewId ? ` on ${quote(model.get(viewId)?.name)}` : ''}\n    ${message} ${remedy}`;
      if (json) printJson({ findings });
      else if (findings.length > 0) print(findings.map(lineOf).join('\n'));
      tell(
        SEVERITIES.map((level) =>
          plural(findings.filter(({ severity }) => severity === level).length, level === 'info' ? 'note' : level),
        ).join(', ') + (base ? ` that ${base} does not have` : ''),
      );
      if (findings.some(({ severity }) => SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(failOn)))
        process.exitCode = EXIT.findings;
    });
}
