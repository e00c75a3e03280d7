import { ModelState, type Command, type CommandStack, type MaybePromise } from '@eclipse-glsp/server';
import { inject, injectable } from 'inversify';
import type { SessionState } from './session-state';

/** GLSP's undo and redo, on the model's one history. A person takes back the latest step, whoever made it. */
@injectable()
export class HistoryStack implements CommandStack {
  @inject(ModelState) private readonly state!: SessionState;

  get isDirty(): boolean {
    return this.state.open.document.dirty;
  }

  canUndo(): boolean {
    return !this.state.isReadonly && this.state.open.document.history.done.length > 0;
  }

  canRedo(): boolean {
    return !this.state.isReadonly && this.state.open.document.history.undone.length > 0;
  }

  undo(): Promise<void> {
    return this.travel('undo');
  }

  redo(): Promise<void> {
    return this.travel('redo');
  }

  /** Steps enter the history when their patch is committed, so there is nothing to record here. */
  execute(command: Command): MaybePromise<void> {
    return command.execute();
  }

  /** The model knows when it was saved, and no session may clear a history that others share. */
  saveIsDone(): void {}
  flush(): void {}

  private async travel(direction: 'undo' | 'redo'): Promise<void> {
    const { document } = this.state.open;
    await document.whileUnchanged(document.prepareTravel(direction));
    document.travel(direction);
  }
}
