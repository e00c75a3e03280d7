import {
  ANSWER,
  authorLabel,
  EDIT_RESULT,
  FILE_STATUS,
  MODEL_CHANGED,
  MODEL_PLACE,
  OUTSIDE,
  PENDING_CHANGED,
  proposalNotice,
  PROPOSED,
  type FileStatusAction,
  type ModelChangedAction,
  type ModelPlaceAction,
  type PendingChangedAction,
  type ProposedAction,
} from '@archloom/core/protocol';
import {
  EditMode,
  MessageAction,
  RejectAction,
  SetClipboardDataAction,
  SetDirtyStateAction,
  SetEditModeAction,
  SetMarkersAction,
} from '@eclipse-glsp/client';
import { ignoreDisconnection, type ActionListeners } from './diagram/session';
import { showDetails } from './dialogs/message-details';
import type { Editor } from './editor';

const FLASH_TIME = 2400;
/** A burst of edits makes the panels read once. */
const REFRESH_DELAY = 25;

/**
 * What the editor does with each action that the server sends. The view itself is updated by GLSP's own commands.
 * `resumed` resolves once the session has opened its first model, or found none to open.
 */
export function serverEvents(editor: Editor, resumed: Promise<void>): ActionListeners {
  let [flashTimer, refreshTimer]: (number | undefined)[] = [];

  function flash(ids: readonly string[]): void {
    editor.set({ flashing: new Set(ids) });
    clearTimeout(flashTimer);
    flashTimer = window.setTimeout(() => editor.set({ flashing: new Set() }), FLASH_TIME);
  }

  function refresh(): void {
    refreshTimer = undefined;
    editor.refresh();
    editor.navigation.readOverview().catch(ignoreDisconnection);
  }

  /** The open model has its own sign in the top bar. What already waits is announced before it is known which that is. */
  function offerReview({ path, isFirst }: ProposedAction): void {
    if (!isFirst || path === editor.state.model) return;
    const run = (): Promise<void> => editor.navigation.open({ model: path }).then(() => editor.showPanel('pending'));
    editor.notify(proposalNotice(path), 'info', { label: 'Review', run });
  }

  const responses = [ANSWER, EDIT_RESULT, RejectAction.KIND, SetClipboardDataAction.KIND];
  return {
    ...Object.fromEntries(responses.map((kind) => [kind, () => {}])),
    [MODEL_CHANGED]({ reason, author, summary, changedIds, altersImages }: ModelChangedAction) {
      if (reason === 'external') return void editor.attempt(() => editor.navigation.readAll());
      if (altersImages) editor.canvas.forgetImages();
      if (author.role === 'agent') flash(changedIds);
      if (reason === 'undo' && (author.role === 'agent' || author.name === OUTSIDE.name))
        editor.notify(`Undid a step by ${authorLabel(author)}: ${summary}`);
      refreshTimer ??= window.setTimeout(refresh, REFRESH_DELAY);
    },
    [PENDING_CHANGED]: ({ mode, changes }: PendingChangedAction) => editor.set({ pending: { mode, changes } }),
    ...(!editor.host.fixedModel && {
      [PROPOSED]: (action: ProposedAction) => void resumed.then(() => offerReview(action)),
    }),
    [MODEL_PLACE]: (place: ModelPlaceAction) => editor.navigation.followMove(place),
    [FILE_STATUS]: (file: FileStatusAction) => editor.set({ file }),
    [SetDirtyStateAction.KIND]: ({ isDirty }: SetDirtyStateAction) => editor.set({ dirty: isDirty }),
    [SetMarkersAction.KIND]: ({ markers }: SetMarkersAction) => editor.set({ markers }),
    [SetEditModeAction.KIND]: ({ editMode }: SetEditModeAction) =>
      editor.set({ readOnly: editMode === EditMode.READONLY }),
    [MessageAction.KIND]: ({ message, severity, details }: MessageAction) =>
      editor.notify(
        message,
        severity === 'ERROR' || severity === 'FATAL' ? 'error' : 'info',
        details ? { label: 'Show all', run: () => showDetails(editor, details) } : undefined,
      ),
    status: () => {},
    startProgress: () => {},
    endProgress: () => {},
  };
}
