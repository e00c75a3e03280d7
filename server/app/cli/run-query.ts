import { Refusal, type Model } from '@archloom/core/model';
import {
  GenerateView,
  operation,
  questionArguments,
  type AnswerView,
  type QuestionAnswer,
} from '@archloom/core/protocol';
import path from 'node:path';
import { z } from 'zod';
import { expectViewOf } from '../analysis/evidence/answer-view';
import { buildBundle, findingsSchema } from '../analysis/evidence/bundle';
import { bundleMarkdown } from '../analysis/evidence/bundle-markdown';
import { isRdfFile } from '../analysis/graph/rdf-files';
import { readYaml } from '../analysis/graph/yaml-files';
import type { Asking } from '../analysis/questions/ask';
import { examine } from '../analysis/service/doctor';
import { startWorkerAhead } from '../analysis/service/graph-thread';
import { namesDataset, Questions, type Inquiry } from '../analysis/service/questions';
import { EditRun } from '../workspace/edit-run';
import { convert } from './convert-command';
import { answerJson, printAnswer, printCatalogue, printData } from './print-answers';
import type { QueryOptions } from './query-command';
import { runOperation } from './run-operation';
import { EXIT, loadModel, print, printJson, tell } from './terminal';

const usage = (message: string, correction: string): Refusal => new Refusal('INVALID_ARGUMENT', message, correction);

const batchFile = z.strictObject({
  version: z.literal(1),
  queries: z
    .array(
      z.strictObject({
        name: z.string().optional(),
        sparql: z.string().optional(),
        parameters: questionArguments.optional(),
        limit: z.int().min(0).optional(),
      }),
    )
    .min(1),
  question: z.string().optional(),
  findings: findingsSchema.optional(),
});

async function runBatch(inquiry: Inquiry, file: string, json: boolean | undefined): Promise<void> {
  const { queries, question = 'Findings', findings } = await readYaml(file, batchFile, 'A batch');
  const answers = await inquiry.ask(queries.map((asking) => ({ ...asking, uncapped: true })));
  const bundle = findings && buildBundle(question, answers, findings);
  if (json) printJson(bundle ?? { answers: answers.map(answerJson) });
  else if (bundle) print(bundleMarkdown(bundle).trimEnd());
  else answers.forEach(printAnswer);
}

async function withView(model: Model, name: string, view: AnswerView): Promise<Model> {
  const run = new EditRun(model, (await import('../operations/interpret')).interpret);
  await runOperation(run, operation(GenerateView, { name, ...view }));
  run.throwIfFailed();
  run.outcomes[0]?.warnings?.forEach(tell);
  return run.transaction;
}

async function profileReport(inquiry: Inquiry, action: QueryOptions['profiles'], name?: string): Promise<unknown> {
  if (action === 'list') return inquiry.run('profiles', undefined);
  if (action === 'show') return inquiry.run('profile', { name });
  if (action === 'recommend') return inquiry.run('recommend', undefined);
  const verification = await inquiry.run('verify', { name });
  if (verification.status === 'drift') process.exitCode = EXIT.findings;
  return verification;
}

/** Does what the options ask, and returns the answer if that was one question. */
async function inquire(
  inquiry: Inquiry,
  name: string | undefined,
  options: QueryOptions,
): Promise<QuestionAnswer | void> {
  const { json, sparql, set: parameters, limit, offset, shapes } = options;
  const asking: Asking = { name, sparql, parameters, limit, offset, uncapped: true };
  if (options.list) {
    const listings = await inquiry.run('list', { name });
    return name || json ? printData(name ? listings[0] : listings, json) : printCatalogue(listings);
  }
  if (options.profiles) return printData(await profileReport(inquiry, options.profiles, name), json);
  if (options.plan !== undefined)
    return printData(await inquiry.run('plan', { question: options.plan, pattern: name }), json);
  if (options.batch) return runBatch(inquiry, options.batch, json);
  if (options.doctor) {
    const examination = await examine(inquiry, options);
    if (!examination.healthy) process.exitCode = EXIT.findings;
    return printData(examination, json);
  }
  if ([name, sparql, shapes].filter((given) => given !== undefined).length !== 1)
    throw usage('query needs exactly one of a question, --sparql and --shapes.', '--list shows the questions.');
  if (options.render && !shapes) {
    const rendered = await inquiry.run('render', asking);
    return json ? printJson(rendered) : print(rendered.sparql);
  }
  const validation = shapes && (await inquiry.validate({ files: shapes, limit: limit ?? Infinity, offset }));
  const answer = validation ?? (await inquiry.ask([asking]))[0]!;
  if (json) printJson({ ...validation?.verdict, ...answerJson(answer) });
  else printAnswer(answer);
  if (validation && !json) await printData(validation.verdict, false);
  if (validation && validation.verdict.status !== 'conforms') process.exitCode = EXIT.findings;
  return answer;
}

export async function runQuery(
  first: string | undefined,
  second: string | undefined,
  given: QueryOptions,
): Promise<void> {
  const [file, name] = namesDataset(given) ? [undefined, first] : [first, second];
  if (namesDataset(given) ? second !== undefined : file === undefined)
    throw usage('query needs one source.', 'Give a file, or --data, or --endpoint.');
  const options = file !== undefined && isRdfFile(file) ? { ...given, data: [file] } : given;
  const { view, out } = options;
  if ((view === undefined) !== (out === undefined) || (view !== undefined && namesDataset(options)))
    throw usage(
      '--view and --out go together, and with a model.',
      'Give a model, a name for the view and a file to write.',
    );
  if (options.profile && !namesDataset(options)) throw usage('A model has its own profile.', 'Leave out --profile.');

  startWorkerAhead();
  const questions = new Questions(path.dirname(file ?? '.'), options);
  const about = (model: Model): Inquiry => questions.aboutRecords(path.basename(path.resolve(file!)), model);
  try {
    if (out === undefined)
      return void (await inquire(
        namesDataset(options) ? questions.aboutDataset() : about(await loadModel(file!)),
        name,
        options,
      ));
    await convert(file!, out, {}, async (model) => {
      const answer = await inquire(about(model), name, options);
      if (!answer) throw usage('--view needs an answer to draw.', 'Ask one question.');
      return withView(model, view!, expectViewOf(answer, options.limit === undefined ? undefined : Infinity));
    });
  } finally {
    questions.close();
  }
}
