import type { ModelLink } from '@archloom/ide/model-link';
import { Emitter } from '@theia/core';
import type { Saveable } from '@theia/core/lib/browser';
import { BinaryBuffer } from '@theia/core/lib/common/buffer';

/** GLSP's own gives up on a save after two seconds, counts as clean meanwhile, and cannot revert. */
export class ModelSaveable implements Saveable {
  private readonly dirtyChanged = new Emitter<void>();
  readonly onDirtyChanged = this.dirtyChanged.event;
  private readonly contentChanged = new Emitter<void>();
  readonly onContentChanged = this.contentChanged.event;

  /** Off while the file is being moved. Theia would keep the old tab open if it could not save it. */
  autosaveable = true;

  constructor(
    private readonly link: ModelLink,
    private readonly fileExists: () => Promise<boolean>,
    private readonly showError: (error: unknown) => void,
  ) {
    link.onDirtyChanged(() => this.dirtyChanged.fire());
    link.onChanged(() => this.contentChanged.fire());
  }

  get dirty(): boolean {
    return this.link.dirty;
  }

  async save(): Promise<void> {
    if (!this.dirty) return;
    await this.link.save().catch((error: unknown) => {
      this.showError(error);
      throw error;
    });
  }

  /** A soft revert only asks that the tab may close. */
  async revert({ soft }: Saveable.RevertOptions = {}): Promise<void> {
    if (!soft) await this.link.revert(this.fileExists);
  }

  async serialize(): Promise<BinaryBuffer> {
    return BinaryBuffer.wrap(Buffer.from(await this.link.copy(), 'base64'));
  }
}
