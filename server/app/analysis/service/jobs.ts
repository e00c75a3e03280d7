import { compact, Refusal } from '@archloom/core/model';
import type { AnswerBasis, QuestionAnswer, QuestionListing } from '@archloom/core/protocol';
import { hash } from 'node:crypto';
import { plan, type Plan, type PlanRequest } from '../evidence/plan';
import { CAPABILITY_NAMES } from '../graph/capabilities';
import type { Dataset } from '../graph/dataset';
import type { Restatement } from '../graph/model-source';
import { recommendProfile, verifyProfile, type Recommendation, type Verification } from '../graph/profile-checks';
import { BUNDLED_PROFILES, bundledProfile, type Profile } from '../graph/profiles';
import { answer, prepare, type Asking, type Findings, type Prepared } from '../questions/ask';
import type { ShapesRequest, Verdict } from '../shapes/validate-shapes';
import type { SourceHost } from './source-host';

export interface SourceFacts extends AnswerBasis {
  readonly kind: 'model' | 'files' | 'endpoint';
  readonly triples: number;
  readonly graphCount: number;
  readonly graphs: readonly string[];
  readonly holds: readonly string[];
  readonly lacks: readonly string[];
  readonly questions: { readonly answerable: number; readonly refused: number };
}

export interface Rendered {
  readonly form?: string;
  readonly sparql: string;
  /** It runs several queries, of which these are the first. */
  readonly procedure?: true;
}

/** What each job is given and gives. */
export interface JobTypes {
  update: [Restatement | undefined, number | undefined];
  list: [{ name?: string }, QuestionListing[]];
  ask: [readonly Asking[], QuestionAnswer[]];
  render: [Asking, Rendered];
  plan: [PlanRequest, Plan & AnswerBasis];
  validate: [ShapesRequest, QuestionAnswer & { verdict: Verdict }];
  facts: [undefined, SourceFacts];
  profiles: [undefined, { name: string; description: string; inUse?: true }[]];
  profile: [{ name?: string }, Profile];
  recommend: [undefined, Recommendation];
  verify: [{ name?: string }, Verification];
}
export type JobKind = keyof JobTypes;
export type JobInput<K extends JobKind> = JobTypes[K][0];
export type JobResult<K extends JobKind> = JobTypes[K][1];

const GRAPHS_SHOWN = 20;

const basisOf = async ({ source, profile }: Dataset): Promise<AnswerBasis> =>
  compact({
    dataset: source.name,
    revision: (await source.model?.revision()) ?? source.revision,
    profile: profile.name,
  });

/** The same question on the same revision gets the same id, in any process. */
async function asEvidence<F extends Findings>(dataset: Dataset, findings: F): Promise<F & QuestionAnswer> {
  const basis = await basisOf(dataset);
  const { question, parameters, queries, offset, rows, rowCount, warnings } = findings;
  const asked = [basis, question ?? queries, parameters, offset, rows, rowCount, warnings];
  return { evidenceId: `ev-${hash('sha256', JSON.stringify(asked)).slice(0, 12)}`, ...basis, ...findings };
}

async function listings(host: SourceHost, name?: string): Promise<QuestionListing[]> {
  const [dataset, catalogue] = [await host.dataset(), await host.catalogue()];
  const found: QuestionListing[] = [];
  for (const question of name ? [catalogue.find(name)] : catalogue.questions)
    found.push(await catalogue.listing(dataset, question));
  return found;
}

const profileNamed = ({ profile }: Dataset, name = profile.name): Profile =>
  name === profile.name ? profile : bundledProfile(name);

export const JOBS: { [K in JobKind]: (host: SourceHost, input: JobInput<K>) => JobResult<K> | Promise<JobResult<K>> } =
  {
    update: (host, changes) => host.update(changes),
    list: (host, { name }) => listings(host, name),

    /** All are checked before any runs, and all are about one revision. */
    async ask(host, askings) {
      const [dataset, catalogue] = [await host.dataset(), await host.catalogue()];
      const prepared: Prepared[] = [];
      for (const asking of askings) {
        try {
          prepared.push(await prepare(dataset, catalogue, asking));
        } catch (error) {
          if (!(error instanceof Refusal) || askings.length === 1) throw error;
          const message = `Query ${prepared.length + 1} was refused, so none was run. ${error.message}`;
          throw new Refusal(error.code, message, error.correction, error.details);
        }
      }
      const answers: QuestionAnswer[] = [];
      for (const each of prepared) answers.push(await asEvidence(dataset, await answer(dataset, each)));
      return answers;
    },

    async render(host, asking) {
      const dataset = await host.dataset();
      const prepared = await prepare(dataset, await host.catalogue(), asking);
      if (prepared.text !== undefined) return { form: prepared.checked?.form ?? 'select', sparql: prepared.text };
      return { sparql: (await answer(dataset, { ...prepared, limit: 0 })).queries.join('\n\n'), procedure: true };
    },

    async plan(host, request) {
      const dataset = await host.dataset();
      const planned = await plan(dataset, await host.catalogue(), request);
      return { ...(await basisOf(dataset)), ...planned };
    },

    async validate(host, request) {
      const dataset = await host.dataset();
      return asEvidence(dataset, await (await import('../shapes/validate-shapes')).validateShapes(dataset, request));
    },

    async facts(host) {
      const dataset = await host.dataset();
      const { triples, graphs } = await (dataset.source.model ?? dataset.source.store).extent(GRAPHS_SHOWN);
      const holds: string[] = [];
      for (const capability of CAPABILITY_NAMES) if (await dataset.has(capability)) holds.push(capability);
      const questions = await listings(host);
      const refused = questions.filter((question) => question.refused).length;
      return {
        ...(await basisOf(dataset)),
        kind: dataset.isModel ? 'model' : dataset.isEndpoint ? 'endpoint' : 'files',
        triples,
        graphCount: graphs.total,
        graphs: graphs.rows.map(({ g }) => g!.value),
        holds,
        lacks: CAPABILITY_NAMES.filter((capability) => !holds.includes(capability)),
        questions: { answerable: questions.length - refused, refused },
      };
    },

    async profiles(host) {
      const { profile: inUse } = await host.dataset();
      return [...new Set([inUse, ...BUNDLED_PROFILES])].map((profile) => ({
        name: profile.name,
        description: profile.description,
        ...(profile === inUse && { inUse: true }),
      }));
    },
    profile: async (host, { name }) => profileNamed(await host.dataset(), name),
    recommend: async (host) => recommendProfile(await host.dataset()),
    async verify(host, { name }) {
      const dataset = await host.dataset();
      return verifyProfile(dataset, profileNamed(dataset, name));
    },
  };
