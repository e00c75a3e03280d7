import { sameValue } from '@archloom/core/model';
import {
  authorLabel,
  FILE_STATUS,
  fileNotices,
  MODEL_CHANGED,
  PENDING_CHANGED,
  type FileStatusAction,
  type GraphSchema,
  type ModelChangedAction,
  type PendingChangedAction,
} from '@archloom/core/protocol';
import {
  ClientActionForwarder,
  ClientSessionManager,
  EditMode,
  MarkersReason,
  MessageAction,
  ModelState,
  ModelSubmissionHandler,
  SetDirtyStateAction,
  SetEditModeAction,
  SetMarkersAction,
  SetModelAction,
  UpdateModelAction,
  type Action,
  type DirtyStateChangeReason,
  type Marker,
  type RequestModelAction,
} from '@eclipse-glsp/server';
import { inject, injectable } from 'inversify';
import type { DocumentEvent, ModelDocument } from '../workspace/document';
import { Workspace } from '../workspace/workspace';
import { changedOnView, hasLabelExpressions, mayAffectView } from './affected-view';
import type { LenientForwarder } from './dispatching';
import { Editors, type Editor } from './editors';
import { markersOf } from './markers';
import { followPlace } from './model-place';
import { nestedFigureOf } from './nested-figure';
import type { SessionState } from './session-state';
import { graphAfter, viewGraph } from './view-graph';

/** In milliseconds. */
const PROPOSAL_INTERVAL = 100;

/** An editor shows a few messages at a time, so the third stands for the rest, and has them all as its details. */
function noticeMessages(notices: readonly string[]): MessageAction[] {
  const info = (message: string, details?: string): MessageAction =>
    MessageAction.create(message, { severity: 'INFO', details });
  if (notices.length <= 3) return notices.map((notice) => info(notice));
  const rest = info(`There are ${notices.length - 2} more notes on this file.`, notices.join('\n'));
  return [...notices.slice(0, 2).map((notice) => info(notice)), rest];
}

/** Keeps one editor in step with the shared model: one update for each change that shows on its view, none for others. */
@injectable()
export class EditorUpdates extends ModelSubmissionHandler {
  @inject(ModelState) private readonly state!: SessionState;
  @inject(ClientActionForwarder) private readonly client!: LenientForwarder;
  @inject(ClientSessionManager) private readonly sessions!: ClientSessionManager;
  @inject(Workspace) private readonly workspace!: Workspace;
  @inject(Editors) private readonly editors!: Editors;

  /** The number of graphs sent, which is also the revision of the last. */
  updates = 0;
  private editor?: Editor;
  private sent?: { graph: GraphSchema; readsOtherRecords: boolean };
  /** A model's notices come with its first view only. */
  private introduced?: ModelDocument;
  private sentMarkers: Marker[] = [];
  private markerTimer?: NodeJS.Timeout;
  private proposals: { count: number; sentAt: number; timer?: NodeJS.Timeout } = { count: 0, sentAt: 0 };
  private readonly subscriptions: (() => void)[] = [];

  override submitInitialModel({ requestId, options }: RequestModelAction): Action[] {
    if (!this.editor) this.sessions.addListener({ sessionDisposed: () => this.stop() }, this.state.clientId);
    this.editor ??= { state: this.state, dispatcher: this.actionDispatcher, client: this.client };
    this.stop();
    this.touch();
    this.subscriptions.push(
      this.state.open.document.subscribe((event) => this.follow(event)),
      followPlace(this.workspace, this.state.open, this.client, options?.sourceUri?.toString()),
    );
    this.scheduleMarkers();
    const readOnly = this.workspace.readOnly ? [SetEditModeAction.create(EditMode.READONLY)] : [];
    const { document } = this.state.open;
    const notices = this.introduced === document ? [] : noticeMessages(document.notices);
    this.introduced = document;
    const graph = this.remember(viewGraph(this.state.model, this.state.viewId));
    return [
      SetModelAction.create(graph, { responseId: requestId }),
      this.dirtyState(),
      this.pendingState(),
      ...this.fileState(),
      ...readOnly,
      ...notices,
    ];
  }

  /** Every editor has already been told, through `follow`. */
  override submitModel(): Action[] {
    return [];
  }

  /** Sends the view as it is, which ends whatever a gesture was showing. */
  resend(graph = viewGraph(this.state.model, this.state.viewId)): void {
    this.client.handle(UpdateModelAction.create(this.remember(graph), { animate: false }));
  }

  /** A session that draws nothing, such as an IDE's own, is no editor for agents to see or steer. */
  touch(): void {
    if (this.editor && this.client.accepts(UpdateModelAction.KIND)) this.editors.touch(this.editor);
  }

  private follow(event: DocumentEvent): void {
    if (event.type === 'pending') return this.followPending();
    if (event.type === 'file') {
      for (const action of [...this.fileState(), this.dirtyState('external')]) this.client.handle(action);
      // A move may have brought the model under another policy.
      return this.scheduleMarkers();
    }
    if (event.type === 'saved') return void this.client.handle(this.dirtyState('save'));
    const {
      reason,
      patch,
      step: { author, summary },
    } = event;
    const { model, viewId } = this.state;
    const changedIds = changedOnView(model, viewId, patch);
    if (changedIds.length > 0 || mayAffectView(viewId, patch, this.sent!.readsOtherRecords)) {
      const graph = graphAfter(model, viewId, this.sent!.graph, patch);
      // A new label expression may change no label yet.
      if (sameValue(graph, this.sent!.graph)) this.sent!.readsOtherRecords = hasLabelExpressions(model, viewId);
      else this.resend(graph);
    }
    this.client.handle(this.dirtyState(reason));
    const altersImages = patch.some(({ before, after }) => (after ?? before)!.kind === 'image');
    const changed: ModelChangedAction = { kind: MODEL_CHANGED, reason, summary, author, changedIds, altersImages };
    if (this.client.accepts(MODEL_CHANGED)) this.client.handle(changed);
    else if (reason === 'undo')
      this.client.handle(
        MessageAction.create(`Undid a step by ${authorLabel(author)}: ${summary}`, { severity: 'INFO' }),
      );
    this.scheduleMarkers();
  }

  /** The list goes whole, so a burst of proposals is sent at intervals. A decision is sent at once, before its answer. */
  private followPending(): void {
    const { count, sentAt, timer } = this.proposals;
    const [{ size }, wait] = [this.state.open.editing.pending, sentAt + PROPOSAL_INTERVAL - Date.now()];
    clearTimeout(timer);
    if (size > count && wait > 0) {
      this.proposals = { count: size, sentAt, timer: setTimeout(() => this.followPending(), wait) };
    } else {
      this.proposals = { count: size, sentAt: Date.now() };
      this.client.handle(this.pendingState());
    }
  }

  private remember(graph: GraphSchema): GraphSchema {
    this.sent = { graph, readsOtherRecords: hasLabelExpressions(this.state.model, this.state.viewId) };
    return { ...graph, revision: this.updates++ };
  }

  private dirtyState(reason?: DirtyStateChangeReason): Action {
    return SetDirtyStateAction.create(this.state.open.document.dirty, { reason });
  }

  private fileState(): Action[] {
    const status: FileStatusAction = { kind: FILE_STATUS, ...this.state.open.document.fileStatus };
    if (this.client.accepts(FILE_STATUS)) return [status];
    return fileNotices(status).map((notice) => MessageAction.create(notice, { severity: 'WARNING' }));
  }

  private pendingState(): PendingChangedAction {
    return { kind: PENDING_CHANGED, mode: this.workspace.approval, changes: this.state.open.editing.pending.cards() };
  }

  /** Markers wait for a pause in the editing, and are sent only when they differ. */
  private scheduleMarkers(): void {
    if (!this.client.accepts(SetMarkersAction.KIND)) return;
    clearTimeout(this.markerTimer);
    this.markerTimer = setTimeout(() => void this.sendMarkers().catch(console.error), this.liveValidationDelay);
  }

  private async sendMarkers(): Promise<void> {
    const timer = this.markerTimer;
    const markers = (await markersOf(this.workspace, this.state))
      .filter(({ kind }) => kind !== 'info')
      .map((marker) => ({
        ...marker,
        elementId: nestedFigureOf(this.state.model, marker.elementId) ?? marker.elementId,
      }));
    if (timer !== this.markerTimer || sameValue(markers, this.sentMarkers)) return;
    this.client.handle(SetMarkersAction.create(markers, { reason: MarkersReason.LIVE }));
    this.sentMarkers = markers;
  }

  private stop(): void {
    for (const unsubscribe of this.subscriptions.splice(0)) unsubscribe();
    clearTimeout(this.proposals.timer);
    clearTimeout(this.markerTimer);
    this.markerTimer = undefined;
    this.sentMarkers = [];
    if (this.editor) this.editors.remove(this.editor);
  }
}
