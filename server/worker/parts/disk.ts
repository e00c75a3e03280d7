import { readModelFile, writeModelFile, type ModelFileContent } from '@archloom/app/formats/model-file';
import { SaveTarget } from '@archloom/app/workspace/disk/save-target';
import { ModelDocument } from '@archloom/app/workspace/document';
import { Editing } from '@archloom/app/workspace/editing';
import type { ModelServices, ModelStorage } from '@archloom/app/workspace/open-model';
import { Snapshot } from '@archloom/app/workspace/snapshot';

/** Nothing else can reach the folder in memory, so there is no lock, watcher or other owner. Nor is there a journal. */

export class OwnedElsewhere extends Error {}
export const ownerOf = (): undefined => undefined;
export const continuedIn = (): undefined => undefined;
export const openedFor = (file: string): string => file;
export const continuedNotice = (): string => '';
export const noteOf = (): undefined => undefined;

export class StoredModel implements ModelStorage {
  readonly document: ModelDocument;
  readonly editing: Editing;
  private readonly target: SaveTarget;
  private saving: Promise<unknown> = Promise.resolve();

  static async open(file: string, services: ModelServices): Promise<StoredModel> {
    return new StoredModel(file, await readModelFile(file), services);
  }

  private constructor(
    public home: string,
    content: ModelFileContent,
    { policy, interpret, newSeed }: ModelServices,
  ) {
    this.target = new SaveTarget(home, content);
    this.document = new ModelDocument({ ...content, notices: [...this.target.notices, ...content.notices] });
    this.editing = new Editing(this.document, policy, interpret, newSeed);
  }

  save(): Promise<void> {
    const saved = this.saving.then(async () => {
      const [file, written] = [this.target.file ?? this.target.freeName(), this.document.unsaved];
      await Snapshot.during(this.document, (model) => writeModelFile(model, file, this.target.format));
      this.home = this.target.file = file;
      this.document.markSaved(written);
    });
    this.saving = saved.catch(() => undefined);
    return saved;
  }

  refresh(): Promise<void> {
    return Promise.resolve();
  }

  async close(): Promise<void> {
    await this.saving;
  }
}
