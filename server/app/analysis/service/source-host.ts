import { Refusal, sameValue } from '@archloom/core/model';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { changeStamp } from '../../formats/file-system';
import { Dataset, type Source } from '../graph/dataset';
import { EmbeddedStore } from '../graph/embedded-store';
import { endpointName, EndpointStore } from '../graph/endpoint-store';
import { ModelMirror } from '../graph/model-mirror';
import type { AskModel } from '../graph/model-requests';
import type { Restatement } from '../graph/model-source';
import { AUTOMATIC, LIVE_MODEL, loadProfile, type Profile } from '../graph/profiles';
import { loadRdfFile } from '../graph/rdf-files';
import { select } from '../graph/template';
import { Catalogue } from '../questions/catalogue';

/** What a worker is started with. It has one of `rootId`, `data` and `endpoint`. */
export interface SourceSettings {
  readonly name: string;
  /** Of the model that its starter answers requests about. */
  readonly rootId?: string;
  readonly data?: readonly string[];
  readonly endpoint?: string;
  readonly profile?: string;
  readonly catalogues: readonly string[];
  /** Read as a catalogue whenever it exists. */
  readonly optionalCatalogue?: string;
}

/** How long what was learnt of an endpoint, such as its classes, is taken to hold. */
const ENDPOINT_MEMORY_MS = 30_000;

const stampOf = (files: readonly string[]): string => files.map(changeStamp).join();

/** The one source of a worker, brought up to date before each job. */
export class SourceHost {
  private source?: { stamp: string; value: Source };
  private mirror?: ModelMirror;
  private opened?: { stamp: string; value: Dataset };
  private loaded?: { stamp: string; value: Catalogue };
  private profile?: Profile;

  constructor(
    private readonly settings: SourceSettings,
    private readonly askModel: AskModel,
    private readonly onLoading: (loading: boolean) => void,
  ) {}

  /** Loading has no deadline, so it is apart from the jobs. Returns the deadline that the profile asks for. */
  async update(changes?: Restatement): Promise<number | undefined> {
    const { name, rootId, data, endpoint, profile } = this.settings;
    if (rootId !== undefined) {
      const model = (this.mirror ??= new ModelMirror(this.askModel, rootId, name, this.onLoading));
      if (changes) model.apply(changes);
      this.source = { stamp: String(model.changes), value: { name, model, store: model.store } };
      this.profile = LIVE_MODEL;
      return undefined;
    }
    const read = profile ? await loadProfile(profile) : AUTOMATIC;
    if (!sameValue(read, this.profile)) [this.profile, this.opened] = [read, undefined];
    const stamp = data ? stampOf(data) : String(Math.floor(Date.now() / ENDPOINT_MEMORY_MS));
    if (this.source?.stamp !== stamp) {
      const value = data
        ? await readFiles(data)
        : { name: endpointName(endpoint!), store: new EndpointStore(endpoint!) };
      this.source = { stamp, value };
    }
    return read.limits.timeoutMs;
  }

  async dataset(): Promise<Dataset> {
    const [{ stamp, value: source }, profile] = [this.source!, this.profile!];
    if (this.opened?.stamp !== stamp) {
      if (source.store instanceof EndpointStore) await chooseGraphs(source, source.store, profile);
      this.opened = { stamp, value: await Dataset.open(source, profile, this.opened?.value) };
    }
    this.opened.value.log = [];
    return this.opened.value;
  }

  async catalogue(): Promise<Catalogue> {
    const { catalogues, optionalCatalogue: optional } = this.settings;
    const files = [...new Set([...catalogues, ...(optional && existsSync(optional) ? [optional] : [])])];
    const stamp = stampOf(files);
    if (this.loaded?.stamp !== stamp) this.loaded = { stamp, value: await Catalogue.load(files) };
    return this.loaded.value;
  }
}

async function readFiles(files: readonly string[]): Promise<Source> {
  const [store, digest] = [new EmbeddedStore(), createHash('sha256')];
  for (const file of files) digest.update(await loadRdfFile(store, file));
  const name = files.map((file) => path.basename(file)).join(' + ');
  if (store.quads.size === 0) throw new Refusal('BAD_FILE', `${name} holds no statements.`, 'Name a file of RDF.');
  store.uniteOverlappingGraphs();
  return { name, store, revision: digest.digest('hex').slice(0, 16) };
}

/** Some servers keep named graphs out of the default graph. Those are told to put them in. */
async function chooseGraphs(source: Source, store: EndpointStore, profile: Profile): Promise<void> {
  store.defaultGraphs = profile.graphs ?? [];
  if (profile.graphs) return;
  const dataset = await Dataset.open(source, profile);
  if (await dataset.observes('concepts')) return;
  store.defaultGraphs = (await dataset.all(select('?g', 'GRAPH ?g { ?s a ?type }'))).map(({ g }) => g!.value);
}
