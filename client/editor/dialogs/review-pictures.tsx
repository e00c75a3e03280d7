import { centreOf, type Box, type Point } from '@archloom/core/model';
import type { ChangeReview } from '@archloom/core/protocol';
import { clamp } from '@archloom/core/scene';
import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { ARROWS } from '../commands/key-names';
import { minus } from '../diagram/plane';
import { wheelMove } from '../gestures/wheel';
import { IconButton, Segmented } from '../ui/controls';
import { PictureView } from '../ui/svg';

const SIDES = [
  ['both', 'Both'],
  ['Before', 'Before'],
  ['After', 'After'],
] as const;
/** As factors, in screen pixels, and in the view's own units. */
const [ZOOM_STEP, KEY_STEP, SMALLEST_SHOWN] = [1.5, 60, 100];
/** A small frame opens at no more than this of its actual size. */
const LARGEST_OPENING = 1.25;

/** One camera for both pictures. */
interface Lens {
  readonly shown: Box;
  /** `fixed` is a point of the view that stays where it is. */
  zoom(factor: number, fixed?: Point): void;
  move(by: Point): void;
  reset(): void;
}

/** Starts on `frame`, and never loses sight of `whole`. */
function useLens(frame: Box, whole: Box): Lens {
  const [moved, setMoved] = useState<Box>();
  const sizeOf = ({ width, height }: Box): number => Math.max(width, height);
  const farthest = Math.max(1, whole.width / frame.width, whole.height / frame.height) * sizeOf(frame);
  const place = (change: (box: Box) => Box): void =>
    setMoved((box = frame) => {
      const { x, y, width, height } = change(box);
      const [left, top] = [whole.x - width / 2, whole.y - height / 2];
      return { x: clamp(x, left, left + whole.width), y: clamp(y, top, top + whole.height), width, height };
    });
  return {
    shown: moved ?? frame,
    zoom: (factor, fixed) =>
      place((box) => {
        const ratio = clamp(sizeOf(box) / factor, Math.min(SMALLEST_SHOWN, farthest), farthest) / sizeOf(box);
        const { x, y } = fixed ?? centreOf(box);
        const [width, height] = [box.width * ratio, box.height * ratio];
        return { x: x - (x - box.x) * ratio, y: y - (y - box.y) * ratio, width, height };
      }),
    move: ({ x, y }) => place((box) => ({ ...box, x: box.x + x, y: box.y + y })),
    reset: () => setMoved(undefined),
  };
}

/** Holds a picture, and works the lens with the canvas's wheel and keys. */
function Sheet({ label, lens, children }: { label: string; lens: Lens; children: ReactNode }): ReactNode {
  const sheet = useRef<HTMLDivElement>(null);
  const held = useRef<Point>(undefined);
  const inView = (point: Point): Point =>
    DOMPoint.fromPoint(point).matrixTransform(sheet.current?.querySelector('svg')?.getScreenCTM()?.inverse());
  const scrollBy = (pixels: Point): void => lens.move(minus(inView(pixels), inView({ x: 0, y: 0 })));
  const pointOf = ({ clientX, clientY }: Pick<MouseEvent, 'clientX' | 'clientY'>): Point => ({
    x: clientX,
    y: clientY,
  });

  // React's own wheel listener is passive, so Ctrl+wheel would zoom the page too.
  useEffect(() => {
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      const move = wheelMove(event);
      if (typeof move === 'number') lens.zoom(move, inView(pointOf(event)));
      else scrollBy(move);
    };
    const { current } = sheet;
    current?.addEventListener('wheel', onWheel, { passive: false });
    return () => current?.removeEventListener('wheel', onWheel);
  });

  function onKeyDown(event: KeyboardEvent): void {
    const [{ key }, arrow] = [event, ARROWS[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) scrollBy({ x: arrow.x * KEY_STEP, y: arrow.y * KEY_STEP });
    else if (['+', '=', '-'].includes(key)) lens.zoom(key === '-' ? 1 / ZOOM_STEP : ZOOM_STEP);
    else if (key.toUpperCase() === 'F') lens.reset();
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={sheet}
      className="sheet movable"
      role="group"
      aria-label={label}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onDoubleClick={(event) => lens.zoom(2, inView(pointOf(event)))}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        held.current = pointOf(event);
      }}
      onPointerMove={(event) => {
        if (!held.current) return;
        scrollBy(minus(held.current, pointOf(event)));
        held.current = pointOf(event);
      }}
      onLostPointerCapture={() => (held.current = undefined)}
    >
      {children}
    </div>
  );
}

/** A view before and after a change, side by side or one in the place of the other. Both open on `frame`. */
export function ReviewPictures({ review, frame }: { review: ChangeReview; frame: Box }): ReactNode {
  const { before, after, images } = review;
  const [side, setSide] = useState<(typeof SIDES)[number][0]>('both');
  const lens = useLens(frame, (after ?? before)?.frame ?? frame);
  const pictures = Object.entries({ Before: before, After: after }).filter(([label]) => [label, 'both'].includes(side));
  return (
    <>
      <div className={frame.width > 1.7 * frame.height ? 'before-after stacked' : 'before-after'}>
        {pictures.map(([label, picture]) => (
          <figure key={label}>
            <figcaption>{label}</figcaption>
            {picture ? (
              <Sheet label={label} lens={lens}>
                <PictureView
                  picture={picture}
                  images={images}
                  frame={lens.shown}
                  maxWidth={LARGEST_OPENING * frame.width}
                  label={label}
                />
              </Sheet>
            ) : (
              <p className="sheet">{label === 'Before' ? 'The view does not exist yet.' : 'The view is deleted.'}</p>
            )}
          </figure>
        ))}
      </div>
      <div className="buttons">
        <Segmented label="Pictures" value={side} options={SIDES} onChange={setSide} />
        <span className="muted hint">Drag to move. Double-click, or Ctrl+wheel, to zoom.</span>
        <IconButton icon={ZoomOut} label="Zoom out" onClick={() => lens.zoom(1 / ZOOM_STEP)} />
        <IconButton icon={ZoomIn} label="Zoom in" onClick={() => lens.zoom(ZOOM_STEP)} />
        <IconButton icon={Maximize} label="Fit" onClick={() => lens.reset()} />
      </div>
    </>
  );
}
