import { centreOf, encloses, ORIGIN, type Box, type Point } from '@archloom/core/model';
import { clamp, grown } from '@archloom/core/scene';
import { SetViewportAction, type Viewport as Camera } from '@eclipse-glsp/client';
import type { Editor } from '../editor';
import { minus } from './plane';

export const ZOOM_LIMITS = { min: 0.05, max: 8 };
const ZOOM_STEPS = [0.05, 0.1, 0.15, 0.25, 0.33, 0.5, 0.67, 0.8, 1, 1.25, 1.5, 2, 3, 4, 6, 8];
const FIT_MARGIN = 28;
/** A view opens no smaller than this, even if it then does not fit: its text should be legible. */
const SMALLEST_OPENING = 0.45;

/** Scrolling and zooming. */
export class Viewport {
  camera: Camera = { scroll: ORIGIN, zoom: 1 };
  private readonly left = new Map<string, Camera>();

  constructor(private readonly editor: Editor) {}

  /** Of the canvas, in the window. */
  get bounds(): Box {
    const { x, y, width, height } = this.editor.canvas.surface.getBoundingClientRect();
    return { x, y, width, height };
  }

  get visible(): Box {
    return this.seenBy(this.camera);
  }

  toView(inWindow: Point): Point {
    const { x, y } = minus(inWindow, this.bounds);
    const { scroll, zoom } = this.camera;
    return { x: scroll.x + x / zoom, y: scroll.y + y / zoom };
  }

  toWindow(point: Point): Point {
    const { x, y } = minus(point, this.camera.scroll);
    const { bounds, camera } = this;
    return { x: bounds.x + x * camera.zoom, y: bounds.y + y * camera.zoom };
  }

  /** By screen pixels. */
  scrollBy({ x, y }: Point): void {
    const { scroll, zoom } = this.camera;
    this.moveTo({ zoom, scroll: { x: scroll.x + x / zoom, y: scroll.y + y / zoom } });
  }

  zoomTo(wanted: number, fixed: Point = centreOf(this.visible)): void {
    const zoom = clamp(wanted, ZOOM_LIMITS.min, ZOOM_LIMITS.max);
    const { x, y } = minus(fixed, this.camera.scroll);
    const ratio = this.camera.zoom / zoom;
    this.moveTo({ zoom, scroll: { x: fixed.x - x * ratio, y: fixed.y - y * ratio } });
  }

  zoomStep(way: 1 | -1): void {
    const { zoom } = this.camera;
    const next =
      way > 0 ? ZOOM_STEPS.find((step) => step > zoom * 1.01) : ZOOM_STEPS.findLast((step) => step < zoom / 1.01);
    this.zoomTo(next ?? zoom);
  }

  fit(ids?: readonly string[], largest = 1): void {
    const box = this.editor.canvas.drawing.extent(ids);
    this.moveTo(box ? this.centredOn(box, Math.min(this.zoomToFit(box), largest)) : { scroll: ORIGIN, zoom: 1 });
  }

  /** Moves only if some of it is out of sight. */
  bringIntoView(ids: readonly string[]): void {
    const box = this.editor.canvas.drawing.extent(ids);
    if (box && !encloses(this.visible, box)) this.fit(ids, this.camera.zoom);
  }

  /** Goes back to where the view was left. */
  enter(viewId: string, previousId: string | undefined, leaving: Camera): void {
    if (previousId) this.left.set(previousId, leaving);
    const camera = this.left.get(viewId);
    if (camera) this.moveTo(camera);
    else this.open();
  }

  /** Shows the view whole or, if it is too large for that, its top left corner, unless no whole figure lies there. */
  open(): void {
    const { drawing } = this.editor.canvas;
    const box = drawing.extent();
    if (!box || this.zoomToFit(box) >= SMALLEST_OPENING) return this.fit();
    const centred = this.centredOn(box, SMALLEST_OPENING).scroll;
    const corner = grown(box, FIT_MARGIN / SMALLEST_OPENING);
    const camera = {
      zoom: SMALLEST_OPENING,
      scroll: { x: Math.min(centred.x, corner.x), y: Math.min(centred.y, corner.y) },
    };
    const seen = this.seenBy(camera);
    if ([...drawing.figures.values()].some((figure) => encloses(seen, figure.box))) this.moveTo(camera);
    else this.fit();
  }

  private seenBy({ scroll, zoom }: Camera): Box {
    const { width, height } = this.bounds;
    return { ...scroll, width: width / zoom, height: height / zoom };
  }

  private zoomToFit(box: Box): number {
    const { width, height } = this.bounds;
    if (width === 0) return 1;
    const zoom = Math.min((width - 2 * FIT_MARGIN) / box.width, (height - 2 * FIT_MARGIN) / box.height);
    return clamp(zoom, ZOOM_LIMITS.min, ZOOM_LIMITS.max);
  }

  private centredOn(box: Box, zoom: number): Camera {
    const [{ x, y }, { width, height }] = [centreOf(box), this.bounds];
    return { zoom, scroll: { x: Math.round(x - width / 2 / zoom), y: Math.round(y - height / 2 / zoom) } };
  }

  private moveTo(camera: Camera): void {
    this.camera = camera;
    this.editor.dispatch(SetViewportAction.create(this.editor.canvas.rootId ?? '', camera, { animate: false }));
  }
}
