import { randomSeed, type Seed } from '@archloom/core/model';
import type { ApprovalMode } from '@archloom/core/protocol';
import { existsSync, realpathSync } from 'node:fs';
import { rememberApproval, rememberedApproval } from './approval-settings';
import { OwnedElsewhere, ownerOf } from './disk/file-lock';
import { MISSING, stampOf } from './disk/fingerprint';
import { noteOf, type ServerNote } from './disk/running-servers';
import { continuedIn, continuedNotice } from './disk/saved-as';
import { StoredModel } from './disk/stored-model';
import type { Interpreter } from './edit-run';
import { ModelFolder } from './model-folder';
import { OpenModel, type ModelServices } from './open-model';

export interface WorkspaceOptions {
  readonly root: string;
  readonly interpret: Interpreter;
  /** For this run only. Without it, the mode is the one that a person last chose for this folder. */
  readonly approval?: ApprovalMode;
  readonly readOnly?: boolean;
  readonly newSeed?: () => Seed;
}

/** The folder that a server may read and write, with the models that are open in it. One a process. */
export class Workspace extends ModelFolder {
  /** The last model that could not be opened because another process owns it. */
  lastLockedOut?: string;
  /** Is told of each model that is opened from now on. */
  onOpened?: (open: OpenModel) => void;
  private mode: ApprovalMode;
  private readonly services: ModelServices;
  private readonly opened: OpenModel[] = [];
  /** By the file of another format that each was saved from, with the stamp that this file had then. */
  private readonly continued = new Map<string, { open: OpenModel; stamp?: string }>();
  private readonly opening = new Map<string, Promise<OpenModel>>();

  constructor({ root, interpret, approval, readOnly = false, newSeed = randomSeed }: WorkspaceOptions) {
    super(realpathSync.native(root), readOnly, newSeed);
    this.mode = approval ?? rememberedApproval(this.root) ?? 'all';
    this.services = { root: this.root, policy: this, interpret, newSeed };
  }

  get approval(): ApprovalMode {
    return this.mode;
  }

  get models(): OpenModel[] {
    return [...this.opened];
  }

  /** Only a person's action may lead here. */
  setApproval(mode: ApprovalMode): void {
    rememberApproval(this.root, mode);
    this.mode = mode;
    for (const { document } of this.models) document.emit({ type: 'pending' });
  }

  async open(reference: string): Promise<OpenModel> {
    const file = this.locate(reference);
    const opening = this.find(file) ?? this.opening.get(file);
    if (opening) return opening;
    const loading = this.load(file).finally(() => this.opening.delete(file));
    this.opening.set(file, loading);
    return loading;
  }

  /** Where another process that owns the model takes editors. It holds a credential, so no agent may get it. */
  async ownerNote(reference: string): Promise<ServerNote | undefined> {
    const file = this.locate(reference);
    if (this.find(file) ?? (await this.continuing(file))) return undefined;
    return noteOf((await ownerOf(await this.fileFor(file))) ?? '');
  }

  /** Waits for saves that are under way, and gives up the files. Unsaved work stays in the journals. */
  async close(): Promise<void> {
    await Promise.allSettled(this.opening.values());
    await Promise.all(this.models.map(({ storage }) => storage.close()));
  }

  /** A model's old name stands for it until another file has that name. */
  private find(file: string): OpenModel | undefined {
    return (
      this.opened.find((open) => open.file === file) ??
      this.opened.find(({ openedAs }) => openedAs === file && !existsSync(file))
    );
  }

  /** A file that has changed may hold another model, so it is looked at again. */
  private async continuing(file: string): Promise<OpenModel | undefined> {
    const known = this.continued.get(file);
    return known && [known.stamp, MISSING].includes(await stampOf(file)) ? known.open : undefined;
  }

  private async load(file: string): Promise<OpenModel> {
    // The file may be an open model that was moved a moment ago.
    for (const { file: home, storage } of this.opened) if (!existsSync(home)) await storage.refresh();
    const known = this.find(file) ?? (await this.continuing(file));
    if (known) return known;
    // A repository's stamp costs a look at each of its files, so only a source that is known to be continued gets one.
    const stamp = this.continued.has(file) ? await stampOf(file) : undefined;
    const saved = await continuedIn(file);
    if (saved) {
      const open = await this.open(saved);
      if (this.continued.get(file)?.open !== open) open.document.notices.push(continuedNotice(file, saved));
      this.continued.set(file, { open, stamp });
      return open;
    }
    const storage = await StoredModel.open(file, this.services).catch((error: unknown) => {
      if (error instanceof OwnedElsewhere) this.lastLockedOut = file;
      throw error;
    });
    const open = new OpenModel(file, storage, (real) => this.relative(real));
    this.opened.push(open);
    this.onOpened?.(open);
    return open;
  }
}
