import { Refusal } from '@archloom/core/model';
import { DIAGRAM_TYPE, GetAppearances, GetOverview, ResolveLocation, type ModelPlace } from '@archloom/core/protocol';
import { RequestModelAction, type SetModelAction } from '@eclipse-glsp/client';
import type { Editor } from './editor';
import type { EditorLocation } from './host';
import { readPreferences, writePreferences } from './preferences';
import { NO_MODEL, SELECT_TOOL } from './state';

/** Which model and which views are open. */
export class Navigation {
  /** The number of views asked for, so that a late answer about an earlier one is dropped. */
  private turn = 0;
  /** Of the model that is open or being opened. */
  private place?: ModelPlace;
  private openedOther = false;

  constructor(private readonly editor: Editor) {}

  /** Whether the last opening, as after a break, came back to the model that was open before. */
  get keptModel(): boolean {
    return !this.openedOther && this.editor.state.model !== undefined;
  }

  /** Without a view it opens the one that was open last, or the first. Throws a refusal. */
  async open({ model, view: wantedView }: EditorLocation, handle?: string): Promise<void> {
    const { editor } = this;
    const { rootId, view, ...place } = await editor.ask(ResolveLocation, { model, view: wantedView, handle });
    const { model: left, overview } = editor.state;
    const isHeld = place.handle === this.place?.handle;
    const former = !isHeld && overview?.rootId !== rootId ? overview : undefined;
    const isOther = !left || !!former || (!isHeld && place.path !== left);
    const remembered = readPreferences(editor.host).open?.[place.path];
    const last = wantedView === undefined && remembered?.view;
    const shown = (last && (await editor.ask(ResolveLocation, { handle: place.handle, view: last })).view) || view;
    this.place = place;
    this.openedOther = isOther;
    if (isOther) {
      this.leave();
      editor.set({ notices: [], tabs: remembered?.tabs ?? [] });
    }
    if (handle && former) editor.notify(`${place.path} now holds another model than “${former.name}”.`);
    else if (wantedView && !view) editor.notify('The model has no such view. It may have been deleted.', 'error');
    editor.canvas.forgetImages();
    await this.show(shown);
  }

  /** Drops all that is about the open model, since the next may have the same ids. */
  leave(): void {
    const { editor } = this;
    if (editor.state.model) editor.set({ dialog: undefined, popup: undefined });
    editor.set(NO_MODEL);
    editor.canvas.select([]);
  }

  /** After a break it goes back to the model that it had, also if that has moved meanwhile. */
  resume(location: EditorLocation): Promise<void> {
    return this.open(location, this.editor.state.model && this.place?.handle);
  }

  /** Goes on under the file's new name, since another file may take the old one. */
  followMove(place: ModelPlace): void {
    if (place.handle !== this.place?.handle) return;
    this.place = place;
    const { editor } = this;
    if (!editor.state.model || editor.state.model === place.path) return;
    editor.set({ model: place.path });
    editor.notify(`The model’s file is now ${place.path}.`);
    this.remember();
  }

  async openView(viewId: string): Promise<void> {
    const { model, viewId: current } = this.editor.state;
    if (model && viewId !== current) await this.editor.attempt(() => this.show(viewId));
  }

  async closeViews(closed: readonly string[]): Promise<void> {
    const { model, tabs, viewId = '' } = this.editor.state;
    const left = tabs.filter((id) => !closed.includes(id));
    this.editor.set({ tabs: left });
    if (!model) return;
    if (closed.includes(viewId)) await this.show(left[Math.min(tabs.indexOf(viewId), left.length - 1)]);
    else this.remember();
  }

  /** Reads the names of the model and of the tabs, and lets go of the tabs and picked rows that are gone. */
  async readOverview(): Promise<void> {
    const { turn } = this;
    const viewIds = [...this.editor.state.tabs];
    const overview = await this.editor.ask(GetOverview, { viewIds, recordIds: [...this.editor.state.picked] });
    if (turn !== this.turn) return;
    this.editor.set({ overview });
    this.unpick(overview.goneIds);
    const gone = viewIds.filter((id) => !overview.views.some((view) => view.id === id));
    if (gone.length > 0) await this.closeViews(gone);
  }

  /** After the file was changed from outside, when nothing that was read can be trusted. */
  async readAll(): Promise<void> {
    this.editor.canvas.forgetImages();
    await this.readOverview();
    const { model, viewId } = this.editor.state;
    if (model) await this.show(viewId);
  }

  async reveal(ids: readonly string[], viewId?: string): Promise<void> {
    const { editor } = this;
    const appearances = await editor.ask(GetAppearances, { ids: [...ids] });
    const on = (id?: string): (typeof appearances)[number] | undefined => appearances.find((one) => one.viewId === id);
    const chosen = viewId ? on(viewId) : (on(editor.state.viewId) ?? appearances[0]);
    const view = viewId ?? chosen?.viewId;
    if (view) await this.openView(view);
    const drawn = chosen?.drawnIds.filter((id) => editor.canvas.drawing.get(id)) ?? [];
    const shown = drawn.length > 0 ? drawn : (chosen?.nestedIds ?? []);
    editor.canvas.select(shown);
    editor.canvas.viewport.bringIntoView(shown);
    if (drawn.length === 0) this.showInTree(ids[0]);
  }

  showInTree(id: string | undefined, rename?: boolean): void {
    if (id) this.editor.set({ picked: [id], sought: { id, rename }, showsTree: true });
  }

  private async show(viewId: string | undefined): Promise<void> {
    const { editor } = this;
    const turn = ++this.turn;
    const options = { sourceUri: this.place!.path, viewId: viewId ?? '', diagramType: DIAGRAM_TYPE };
    const { newRoot } = await editor.request<SetModelAction>(RequestModelAction.create({ options }));
    if (turn !== this.turn) return;
    const { tabs, viewId: left } = editor.state;
    // Opening a view from the tree picks its row, whose properties must not outstay it.
    if (left && left !== viewId) this.unpick([left]);
    // A menu's entries would act on the next view.
    if (left !== viewId) editor.closePopup();
    editor.set({
      model: this.place!.path,
      viewId,
      connection: 'connected',
      failure: undefined,
      tabs: viewId && !tabs.includes(viewId) ? [...tabs, viewId] : tabs,
      markers: [],
      tool: SELECT_TOOL,
    });
    await editor.canvas.show(newRoot);
    editor.refresh();
    this.remember();
    await this.readOverview();
  }

  private unpick(ids: readonly string[]): void {
    const { picked } = this.editor.state;
    const kept = picked.filter((id) => !ids.includes(id));
    if (kept.length < picked.length) this.editor.set({ picked: kept });
  }

  private remember(): void {
    const { host, state } = this.editor;
    if (!state.model) return;
    const open = { tabs: [...state.tabs], view: state.viewId };
    writePreferences(host, { open: { ...readPreferences(host).open, [state.model]: open } });
    host.onLocation?.({ model: state.model, view: state.viewId });
  }
}

/** Whether a refusal only says that the person has to choose or make a model. */
export const asksForModel = (error: unknown, { model }: EditorLocation): boolean =>
  model === undefined && error instanceof Refusal && ['AMBIGUOUS', 'NOT_FOUND'].includes(error.code);
