import {
  DiscardUnsaved,
  ExportModel,
  FILE_STATUS,
  GetFileStatus,
  ListHistory,
  MODEL_CHANGED,
  MODEL_PLACE,
  NAME_TAKEN,
  SaveFile,
  type FileStatusAction,
  type ModelChangedAction,
  type ModelPlaceAction,
} from '@archloom/core/protocol';
import { GlspSession } from '@archloom/core/session';
import {
  Emitter,
  RedoAction,
  RequestModelAction,
  SetDirtyStateAction,
  SetModelAction,
  UndoAction,
  type Action,
  type GLSPClient,
} from '@eclipse-glsp/protocol';

const RETRY_PAUSE = 500;
/** A save that comes from leaving a field may be here before the field's text. */
export const TIME_FOR_TEXT = 300;

const links = new Set<ModelLink>();

const isModelChanged = (action: Action): action is ModelChangedAction => action.kind === MODEL_CHANGED;
const isFileStatus = (action: Action): action is FileStatusAction => action.kind === FILE_STATUS;
const isPlace = (action: Action): action is ModelPlaceAction => action.kind === MODEL_PLACE;

/**
 * An IDE's hold on one model file. It has a session of its own, so it knows of every edit, whoever made it and whether
 * or not an editor is showing. When the server goes, it moves to the next one, which has the unsaved work in its journal.
 */
export class ModelLink {
  /** Whether there is work that the file lacks, in the model or in a field that is being typed in. */
  dirty = false;
  /** Where the server has the file, which is not `model` after a move or through a symbolic link. */
  url?: string;
  private readonly dirtyChanged = new Emitter<boolean>();
  readonly onDirtyChanged = this.dirtyChanged.event;
  private readonly changed = new Emitter<ModelChangedAction['reason']>();
  readonly onChanged = this.changed.event;
  private readonly attached = new Emitter<void>();
  readonly onAttached = this.attached.event;
  private session?: Promise<GlspSession>;
  private disposed = false;
  /** The editors that show the model, each with whether it holds text that the model lacks. */
  private readonly frames = new Map<object, boolean>();
  /** The server's latest word. It counts a deleted file as unsaved, which would have an IDE's auto-save bring it back. */
  private reported = { isDirty: false, missing: false };
  private hasEdits = false;
  private wasToMove = false;

  constructor(
    /** A file URL. */
    readonly model: string,
    /** Gives an initialized client on the server that owns the file now. The link stops it. */
    private readonly connect: () => Promise<GLSPClient>,
  ) {
    links.add(this);
  }

  /** Connects if need be. Throws the reason why the model cannot be opened. */
  ready(): Promise<GlspSession> {
    if (this.disposed) return Promise.reject(new Error('The model has been closed.'));
    return (this.session ??= this.attach().catch((error: unknown) => {
      this.session = undefined;
      throw error;
    }));
  }

  get isTyping(): boolean {
    return [...this.frames.values()].includes(true);
  }

  get hasSeveralFrames(): boolean {
    return this.frames.size > 1;
  }

  /** The new place may be outside the server's folder, where unsaved work cannot follow at once, so the IDE saves first. */
  async beforeMove(save: () => PromiseLike<unknown>): Promise<void> {
    this.wasToMove = true;
    if (this.dirty) await save();
  }

  noteFrame(frame: object, typing: boolean): void {
    this.frames.set(frame, typing);
    this.updateDirty();
  }

  forgetFrame(frame: object): void {
    this.frames.delete(frame);
    this.updateDirty();
  }

  /** Text that is still being typed stays unsaved, since an auto-save must not end the typing. */
  async save(): Promise<void> {
    if (this.isTyping) await new Promise((resolve) => setTimeout(resolve, TIME_FOR_TEXT));
    if (this.hasEdits || !this.isTyping) await (await this.ready()).ask(SaveFile, {});
  }

  /** An IDE closes the tab of a file's old name with a revert, but the work goes on under the new name. */
  async revert(fileExists: () => PromiseLike<boolean>): Promise<void> {
    const hasOtherTab = [...links].some((other) => other !== this && other.url === this.url);
    if ((this.wasToMove || hasOtherTab) && !(await fileExists())) return;
    await (await this.ready()).ask(DiscardUnsaved, {});
  }

  /** The model as an Archi file, in base64, for the IDE to write wherever the person chose. */
  async copy(): Promise<string> {
    return (await (await this.ready()).ask(ExportModel, { format: 'archimate' })).base64;
  }

  async stepsToUndo(limit: number): Promise<number> {
    return (await (await this.ready()).ask(ListHistory, { limit })).filter(({ undone }) => !undone).length;
  }

  /** Resolves when the server has done it. */
  async travel(direction: 'undo' | 'redo'): Promise<void> {
    const session = await this.ready();
    session.send((direction === 'undo' ? UndoAction : RedoAction).create());
    await session.ask(GetFileStatus, {});
  }

  dispose(): void {
    this.disposed = true;
    links.delete(this);
    this.session?.then(({ client }) => client.stop()).catch(() => undefined);
  }

  private async attach(): Promise<GlspSession> {
    const client = await this.connect();
    try {
      const accepts = [
        SetModelAction.KIND,
        SetDirtyStateAction.KIND,
        FILE_STATUS,
        MODEL_CHANGED,
        MODEL_PLACE,
        NAME_TAKEN,
      ];
      const session = await GlspSession.open(client, { accepts, onAction: (action) => this.follow(action, client) });
      await session.request({ ...RequestModelAction.create({ options: { sourceUri: this.model, viewId: '' } }) });
      void session.closed.then(() => {
        this.session = undefined;
        this.reconnect();
      });
      this.attached.fire();
      return session;
    } catch (error) {
      void client.stop();
      throw error;
    }
  }

  private reconnect(pause = RETRY_PAUSE): void {
    if (!this.disposed)
      this.ready().catch(() => setTimeout(() => this.reconnect(Math.min(2 * pause, 20 * RETRY_PAUSE)), pause));
  }

  private follow(action: Action, client: GLSPClient): void {
    // A server follows a file that is moved, but a tab stands for a name. The moved file keeps its unsaved work.
    if (action.kind === NAME_TAKEN) void client.stop();
    else if (isModelChanged(action)) this.changed.fire(action.reason);
    else if (isPlace(action)) this.url = action.url;
    else if (SetDirtyStateAction.is(action)) void this.followFile({ isDirty: action.isDirty });
    else if (isFileStatus(action)) void this.followFile({ missing: !!action.missing });
  }

  private async followFile(news: Partial<ModelLink['reported']>): Promise<void> {
    const reported = (this.reported = { ...this.reported, ...news });
    const hasEdits = reported.missing ? await this.askForEdits().catch(() => this.hasEdits) : reported.isDirty;
    if (reported !== this.reported) return;
    this.hasEdits = hasEdits;
    this.updateDirty();
  }

  private async askForEdits(): Promise<boolean> {
    return (await (await this.ready()).ask(GetFileStatus, {})).unsaved !== undefined;
  }

  private updateDirty(): void {
    if (this.dirty !== (this.hasEdits || this.isTyping)) this.dirtyChanged.fire((this.dirty = !this.dirty));
  }
}
