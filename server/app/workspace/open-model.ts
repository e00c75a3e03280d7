import { idSequence, invert, Refusal, type Model, type Patch, type Seed } from '@archloom/core/model';
import type { Author } from '@archloom/core/protocol';
import type { ModelDocument } from './document';
import type { Interpreter } from './edit-run';
import type { Editing, EditPolicy } from './editing';
import type { Side } from './merge/merge-record';

export interface ModelServices {
  /** The workspace's folder. */
  readonly root: string;
  readonly policy: EditPolicy;
  readonly interpret: Interpreter;
  readonly newSeed: () => Seed;
}

/** A model together with the place where it is kept. */
export interface ModelStorage {
  readonly document: ModelDocument;
  readonly editing: Editing;
  /** Where the file that it was read from lies now or, once the model is saved in another, that one. */
  readonly home: string;
  /** Writes the committed model. Refused while the file holds a change that cannot be merged. */
  save(): Promise<void>;
  /** Takes in any change to the file. A person may name the side that wins a conflict. */
  refresh(winner?: Side): Promise<void>;
  close(): Promise<void>;
}

/** A model file that is open. There is one a file and process, whatever number of sessions use it. */
export class OpenModel {
  /** Stands for it as long as this process runs. A path does not, since another model can take it. */
  readonly handle = idSequence()();
  readonly document: ModelDocument;
  readonly editing: Editing;

  constructor(
    /** Its file's first real path, which a move does not change. */
    readonly openedAs: string,
    readonly storage: ModelStorage,
    private readonly relative: (file: string) => string,
  ) {
    this.document = storage.document;
    this.editing = storage.editing;
  }

  get file(): string {
    return this.storage.home;
  }

  /** Relative to the workspace, as its editors name it. */
  get path(): string {
    return this.relative(this.file);
  }

  save(): Promise<void> {
    this.editing.checkWritable();
    return this.storage.save();
  }

  /** Goes back to what the file holds now. Only a person's action may lead here. */
  async discardUnsaved(author: Author): Promise<void> {
    this.editing.checkWritable();
    const { unsaved } = this.document;
    if (unsaved.length > 0) this.document.commit(invert(unsaved), { author, intent: 'Discard the unsaved work' });
    this.document.reportFile({ restored: undefined });
    await this.storage.refresh();
  }

  /** The patch of a pending change, a step or a batch, with a model that knows the records it refers to. */
  change(changeId: string): { patch: Patch; context: Model } {
    const { pending, batches } = this.editing;
    const batch = batches.get(changeId);
    if (batch) return { patch: batch.patch, context: batch.model };
    const patch = (pending.find(changeId) ?? this.document.history.find(changeId))?.patch;
    if (patch) return { patch, context: pending.model };
    throw new Refusal(
      'NOT_FOUND',
      `There is no change ${changeId}.`,
      'It may have been rejected; list the pending changes again.',
    );
  }
}
