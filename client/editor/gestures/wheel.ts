import type { Point } from '@archloom/core/model';
import { clamp } from '@archloom/core/scene';

const WHEEL_LINE = 16;

/** What a turn of the wheel, or a pinch, asks for: to zoom by a factor, or to scroll by screen pixels. */
export function wheelMove(event: WheelEvent): number | Point {
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE;
  const [x, y] = [event.deltaX * unit, event.deltaY * unit];
  if (event.ctrlKey || event.metaKey) return Math.exp(-clamp(y, -25, 25) / 150);
  return event.shiftKey && x === 0 ? { x: y, y: 0 } : { x, y };
}
