import { sameValue, type Point } from '@archloom/core/model';
import { GetImage } from '@archloom/core/protocol';
import {
  InitializeCanvasBoundsAction,
  SelectAction,
  UpdateModelAction,
  type GModelRoot,
  type GModelRootSchema,
} from '@eclipse-glsp/client';
import type { VNode } from 'snabbdom';
import type { Editor } from '../editor';
import type { TypedAhead } from '../gestures/type-ahead';
import { RepaintCommand } from './container';
import { Drawing } from './drawing';
import { ViewRoot } from './graph-model';
import { overlayOf, type Feedback } from './overlay';
import { Painter } from './painter';
import { Viewport } from './viewport';

const PAINTED_STATE = ['selection', 'markers', 'flashing', 'colouring', 'tool', 'connection', 'readOnly'] as const;

/** The open view: what it holds, what is selected on it, and what a gesture shows over it. It outlives sessions. */
export class Canvas {
  readonly surface = document.createElement('div');
  readonly viewport: Viewport;

  /** In view coordinates, while the pointer is over the canvas. */
  pointer?: Point;
  private root?: ViewRoot;
  private feedback: Feedback = {};
  private readonly images = new Map<string, string | undefined>();
  private readonly painter = new Painter((id) => this.imageUrl(id));

  constructor(private readonly editor: Editor) {
    this.viewport = new Viewport(editor);
    this.surface.className = 'surface';
    this.surface.tabIndex = 0;
    this.surface.role = 'application';
    this.surface.ariaLabel = 'Diagram';
  }

  get drawing(): Drawing {
    return this.editor.state.drawing;
  }

  get rootId(): string | undefined {
    return this.root?.id;
  }

  watch(signal: AbortSignal): void {
    let hadSize = false;
    const observer = new ResizeObserver(() => {
      const { bounds } = this.viewport;
      this.editor.dispatch(InitializeCanvasBoundsAction.create(bounds));
      if (!hadSize && bounds.width > 0 && this.root) this.viewport.open();
      hadSize ||= bounds.width > 0;
    });
    observer.observe(this.surface);
    const unsubscribe = this.editor.store.subscribe((state, previous) => {
      if (PAINTED_STATE.some((name) => state[name] !== previous[name])) this.repaint();
    });
    signal.addEventListener('abort', () => {
      observer.disconnect();
      unsubscribe();
    });
  }

  async show(schema: GModelRootSchema): Promise<void> {
    const { session, state } = this.editor;
    const [previousId, leaving] = [this.rootId, this.viewport.camera];
    await session?.apply(UpdateModelAction.create(schema, { animate: false }));
    await session?.apply(InitializeCanvasBoundsAction.create(this.viewport.bounds));
    this.viewport.enter(schema.id, previousId, leaving);
    this.select(
      state.selection.filter((id) => this.drawing.get(id)),
      false,
    );
  }

  /** Called after each of GLSP's commands. */
  follow(root: GModelRoot): void {
    if (!(root instanceof ViewRoot)) return;
    if (root !== this.root) {
      this.root = root;

      if (this.feedback.held) this.feedback = {};
      const { view } = this.editor.state;
      this.editor.set({ view: sameValue(view, root.view) ? view : root.view, drawing: Drawing.of(root) });
      this.endOrphanedRename();
    }
    this.viewport.camera = { scroll: root.scroll, zoom: root.zoom };
    const { scroll, zoom, canvasBounds } = root;
    const visible = { ...scroll, width: canvasBounds.width / zoom, height: canvasBounds.height / zoom };
    if (!sameValue(visible, this.editor.state.visible)) this.editor.set({ zoom, visible });
  }

  followSelection(ids: readonly string[]): void {
    const [{ selection }, selected] = [this.editor.state, new Set(ids)];
    if (selection.length === ids.length && selection.every((id) => selected.has(id))) return;
    this.editor.set({ selection: ids, ...(ids.length > 0 && { picked: [] }) });
  }

  /** Unless `takesOver` is off, the properties are then those of the selection, or of the view. */
  select(ids: readonly string[], takesOver = true): void {
    const kept = new Set(ids);
    const deselectedElementsIDs = this.editor.state.selection.filter((id) => !kept.has(id));
    this.editor.set({ selection: ids, ...(takesOver && { picked: [] }) });
    this.editor.dispatch(SelectAction.create({ selectedElementsIDs: [...ids], deselectedElementsIDs }));
  }

  focus(): void {
    this.surface.focus({ preventScroll: true });
  }

  showFeedback(feedback: Feedback): void {
    if (sameValue(feedback, this.feedback) && !feedback.boxes && !feedback.bends) return;
    this.feedback = feedback;
    this.repaint();
  }

  /** Leaves what a gesture showed until its work is done or the view changes, so that nothing jumps back meanwhile. */
  holdFeedback<T>(
    work: Promise<T>,
    shown: Feedback = { boxes: this.feedback.boxes, bends: this.feedback.bends },
  ): Promise<T> {
    const held: Feedback = { ...shown, held: true };
    this.showFeedback(held);
    return work.finally(() => this.feedback === held && this.showFeedback({}));
  }

  get isWaiting(): boolean {
    return this.feedback.held === true;
  }

  /** Resolves when the person has finished. A legend shows no text of its own. */
  rename(id: string, typed?: TypedAhead): Promise<void> {
    const item = this.drawing.get(id);
    if (item?.kind === 'figure' && item.look.legend) return Promise.resolve();
    return new Promise((resolve) => {
      const done = (): void => {
        if (this.editor.state.renaming?.done === done) this.editor.set({ renaming: undefined });
        resolve();
      };
      this.viewport.bringIntoView([id]);
      this.editor.set({ renaming: { id, typed, done } });
    });
  }

  forgetImages(): void {
    if (this.images.size === 0) return;
    this.images.clear();
    this.painter.forget();
    this.repaint();
  }

  imageUrl(imageId: string): string | undefined {
    if (!this.images.has(imageId)) {
      this.images.set(imageId, undefined);
      this.editor.ask(GetImage, { imageId }).then(
        (url) => {
          this.images.set(imageId, url);
          this.repaint();
        },
        // The figure is drawn without it.
        () => {},
      );
    }
    return this.images.get(imageId);
  }

  paint(root: ViewRoot): VNode {
    if (root !== this.root) this.follow(root);
    const { state, canEdit } = this.editor;
    const drawing = this.drawing.with(this.feedback);
    const overlay = overlayOf(drawing, this.feedback, state, root.zoom, canEdit);
    return this.painter.paint(drawing, state.colouring, overlay, root);
  }

  private endOrphanedRename(): void {
    const { renaming } = this.editor.state;
    if (renaming && !this.drawing.get(renaming.id)) renaming.done();
  }

  private repaint(): void {
    this.editor.dispatch({ kind: RepaintCommand.KIND });
  }
}
