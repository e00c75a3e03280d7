import { Draft, limitExceeded, LIMITS, Refusal, type Model } from '@archloom/core/model';
import type { QuestionAnswer } from '@archloom/core/protocol';
import path from 'node:path';
import type { EditOptions } from '../../workspace/editing';
import type { OpenModel } from '../../workspace/open-model';
import { EvidenceStore } from '../evidence/evidence-store';
import type { Reading } from '../graph/model-snapshot';
import { ModelSource } from '../graph/model-source';
import type { Asking } from '../questions/ask';
import type { ShapesRequest } from '../shapes/validate-shapes';
import type { JobInput, JobKind, JobResult } from './jobs';
import { KeptGraph, type Patience } from './kept-graph';
import type { SourceSettings } from './source-host';

/** What the operator chose. No client can name a dataset, an endpoint or a profile's file. */
export interface QuestionOptions {
  readonly data?: readonly string[];
  readonly endpoint?: string;
  readonly profile?: string;
  readonly catalog?: readonly string[];
  readonly shapes?: readonly string[];
  /** In seconds. */
  readonly queryTimeout?: number;
}

export const PROJECT_CATALOGUE = 'archloom-questions.yaml';

export const namesDataset = ({ data, endpoint }: QuestionOptions): boolean => !!(data ?? endpoint);

/** One asker's way to one source. */
export class Inquiry {
  constructor(
    private readonly graph: KeptGraph,
    private readonly evidence: EvidenceStore,
    private readonly read?: () => Reading,
    private readonly patience?: Patience,
  ) {}

  async run<K extends JobKind>(kind: K, input: JobInput<K>): Promise<JobResult<K>> {
    return (await this.graph.run({ kind, input }, this.read, this.patience)).result;
  }

  async ask(askings: readonly Asking[]): Promise<QuestionAnswer[]> {
    if (askings.length > LIMITS.questionsPerBatch)
      throw limitExceeded('The batch', LIMITS.questionsPerBatch, 'queries', 'Split it.');
    const { result, includesPending } = await this.graph.run({ kind: 'ask', input: askings }, this.read, this.patience);
    return result.map((answer) => this.kept(answer, includesPending));
  }

  async validate(input: ShapesRequest): Promise<JobResult<'validate'>> {
    const { result, includesPending } = await this.graph.run({ kind: 'validate', input }, this.read, this.patience);
    return this.kept(result, includesPending);
  }

  private kept<A extends QuestionAnswer>(found: A, includesPending: boolean): A {
    const answer = { ...found, ...(includesPending && { includesPending }) };
    this.evidence.keep(answer);
    return answer;
  }
}

/** The graphs of a process and the evidence from them. No graph is loaded until a question reads it. */
export class Questions {
  readonly evidence = new EvidenceStore();
  private readonly graphs = new Map<OpenModel | Model | 'dataset', KeptGraph>();

  /** `folder` is where a project's own catalogue lies. */
  constructor(
    private readonly folder: string,
    readonly options: QuestionOptions = {},
  ) {}

  /** Lets the pass that finds a model's revision be made between other work, before a first question waits for it. */
  follow(open: OpenModel): KeptGraph {
    return this.graphFor(
      open,
      () => ({ name: open.path }),
      () => {
        const source = new ModelSource(open.document.model);
        open.document.subscribe((event) => event.type === 'changed' && source.noteCommitted(event.patch));
        open.document.workAhead = () => source.census.step();
        return source;
      },
    );
  }

  /** People are answered about what is committed. Agents are answered with pending changes and their own batch. */
  aboutModel(open: OpenModel, reader: Pick<EditOptions, 'author' | 'batch'>, patience?: Patience): Inquiry {
    const graph = this.follow(open);
    const read = (): Reading => {
      const model = open.editing.modelFor(reader);
      const layers = model === open.document.model ? [] : [...new Set([open.editing.pending.model, model])];
      const changes = layers.flatMap((layer) => (layer instanceof Draft ? layer.patch() : []));
      return { model, uncommitted: changes.map(({ id }) => id) };
    };
    return new Inquiry(graph, this.evidence, read, patience);
  }

  /** For a model that does not change. */
  aboutRecords(name: string, model: Model): Inquiry {
    const graph = this.graphFor(
      model,
      () => ({ name }),
      () => new ModelSource(model),
    );
    return new Inquiry(graph, this.evidence, () => ({ model, uncommitted: [] }));
  }

  /** `asker` holds the options of a forwarded agent, which sees the dataset only if it names it too. */
  aboutDataset(patience?: Patience, asker = this.options): Inquiry {
    const { data, endpoint, profile } = this.options;
    if (!namesDataset(asker))
      throw new Refusal('NOT_FOUND', 'The server has no dataset.', 'Its operator names one with --data or --endpoint.');
    const graph = this.graphFor('dataset', () => ({ name: 'dataset', data, endpoint, profile }));
    return new Inquiry(graph, this.evidence, undefined, patience);
  }

  close(): void {
    for (const graph of this.graphs.values()) graph.close();
  }

  private graphFor(
    key: OpenModel | Model | 'dataset',
    source: () => Omit<SourceSettings, 'catalogues'>,
    model?: () => ModelSource,
  ): KeptGraph {
    if (!this.graphs.has(key)) {
      const { catalog = [], queryTimeout } = this.options;
      const catalogues = catalog.map((file) => path.resolve(file));
      const optionalCatalogue = path.resolve(this.folder, PROJECT_CATALOGUE);
      this.graphs.set(
        key,
        new KeptGraph(() => ({ ...source(), catalogues, optionalCatalogue }), queryTimeout, model?.()),
      );
    }
    return this.graphs.get(key)!;
  }
}
