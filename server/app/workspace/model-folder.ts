import { newModelRecords, idSequence, ModelStore, Refusal, type Model, type Seed } from '@archloom/core/model';
import type { ApprovalMode, ModelListing } from '@archloom/core/protocol';
import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { ROOT_FILE } from '../formats/coarchi/parts';
import { explainingFailure } from '../formats/file-failure';
import { findUnder } from '../formats/file-system';
import { locateModel } from '../formats/locate-model';
import { writeModelFile } from '../formats/model-file';
import { slashed } from '../slashed';
import { openedFor } from './disk/saved-as';
import type { EditPolicy } from './editing';
import type { OpenModel } from './open-model';
import { confine } from './paths';
import { Snapshot } from './snapshot';

const EXTENSION = '.archimate';

/** A folder of models as one caller may use it: how its files are named, found, made and saved. */
export abstract class ModelFolder implements EditPolicy {
  constructor(
    /** A real path. Nothing outside it can be reached. */
    readonly root: string,
    readonly readOnly: boolean,
    readonly newSeed: () => Seed,
    /** Where relative paths start. */
    private readonly base = root,
  ) {}

  abstract get approval(): ApprovalMode;

  /** Those that are open. */
  abstract get models(): OpenModel[];

  abstract open(reference: string): Promise<OpenModel>;

  resolve(reference: string): string {
    return confine(this.root, reference, this.base);
  }

  /** A file as users and agents name it. */
  relative(file: string): string {
    return slashed(path.relative(this.base, file)) || '.';
  }

  async list(): Promise<ModelListing[]> {
    const files = await findUnder(this.root, [`**/*${EXTENSION}`, `**/${ROOT_FILE}`]);
    const found = files.map((file) =>
      this.relative(path.join(this.root, file, file.endsWith(ROOT_FILE) ? '../..' : '')),
    );
    const open = this.models.map((model) => this.listingOf(model));
    const closed = found.filter((file) => !open.some((model) => model.path === file)).sort();
    return [...open, ...closed.map((file) => ({ path: file, open: false }))];
  }

  listingOf({ file, document, editing }: OpenModel): ModelListing {
    return {
      path: this.relative(file),
      open: true,
      name: document.model.root.name ?? '',
      dirty: document.dirty,
      pending: editing.pending.size,
    };
  }

  /** The real path that stands for a model, however it is named. */
  locate(reference: string): string {
    return this.resolve(locateModel(this.resolve(reference)));
  }

  /** The real path of the file in which work on `file` is done: itself, or the Archi file that it was saved as. */
  async fileFor(file: string): Promise<string> {
    return this.models.some((open) => open.file === file) ? file : openedFor(file);
  }

  /** The named model or, with no name, the only one there is. */
  async choose(reference: string | undefined): Promise<OpenModel> {
    if (reference) return this.open(reference);
    const { models } = this;
    if (models.length === 1) return models[0]!;
    const alternatives =
      models.length > 0
        ? models.map(({ file }) => this.relative(file))
        : (await this.list()).map((model) => model.path);
    if (alternatives.length === 1) return this.open(alternatives[0]!);
    if (alternatives.length === 0)
      throw new Refusal('NOT_FOUND', 'The workspace has no model yet.', 'Create one: open-model {path, create: true}.');
    throw new Refusal('AMBIGUOUS', 'There is more than one model.', 'Name one with "model".', {
      alternatives: alternatives.slice(0, 50),
    });
  }

  async create(reference: string, name?: string): Promise<OpenModel> {
    const file = path.extname(reference) === '' ? reference + EXTENSION : reference;
    const records = newModelRecords(name ?? path.basename(file, EXTENSION), idSequence(this.newSeed()));
    return this.open(await this.writeNew(new ModelStore(records), file));
  }

  /** Saves in place or, given another path, writes a copy there and leaves the model as unsaved as it was. */
  async save(open: OpenModel, reference?: string): Promise<string> {
    if (reference && (await this.fileFor(this.resolve(reference))) !== open.file)
      return this.relative(await Snapshot.during(open.document, (model) => this.writeNew(model, reference)));
    await open.save();
    return this.relative(open.file);
  }

  checkWritable(): void {
    if (this.readOnly)
      throw new Refusal('READ_ONLY', 'The server is read-only.', 'Start it without --read-only to write files.');
  }

  private async writeNew(model: Model, reference: string): Promise<string> {
    this.checkWritable();
    const file = this.resolve(reference);
    if (path.extname(file).toLowerCase() !== EXTENSION)
      throw new Refusal('INVALID_ARGUMENT', `The name of a model file ends in ${EXTENSION}.`, 'Choose another name.');
    const lastCheck = (): void => {
      if (existsSync(file))
        throw new Refusal(
          'CONFLICT',
          `${this.relative(file)} already exists, and is not replaced.`,
          'Choose another name.',
        );
    };
    lastCheck();
    await explainingFailure(`Cannot save ${this.relative(file)}`, () => mkdir(path.dirname(file), { recursive: true }));
    await writeModelFile(model, file, 'archimate', { lastCheck });
    return file;
  }
}
