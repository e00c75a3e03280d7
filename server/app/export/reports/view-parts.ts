import type { Box, Size } from '@archloom/core/model';
import { clamp, frameOf, type Scene } from '@archloom/core/scene';

/** In points a pixel. The usual text is 4 points high at the first, and 5.5 at the second. */
const [SMALLEST, ENLARGED] = [1 / 3, 0.46];
const MOST_PARTS = 60;
/** Neighbours share this much, so that an ordinary figure is whole in one of them. */
export const SHARED = 130;

interface Pieces {
  readonly length: number;
  /** Where the piece starts that is best for what lies here. */
  readonly startAround: (place: number) => number;
}

/** Cuts a stretch into equal pieces, none longer than `longest`. */
function cut(start: number, length: number, longest: number): Pieces {
  const count = Math.max(1, Math.ceil((length - SHARED) / (longest - SHARED)));
  const step = (length - SHARED) / count;
  const startAround = (place: number): number =>
    count === 1 ? start : start + step * clamp(Math.floor((place - start - SHARED / 2) / step), 0, count - 1);
  return { length: step + SHARED, startAround };
}

/**
 * For a view that cannot be read when all of it is in `room`: the parts to show one by one, row by row. Each has the
 * label of some figure. A view that would need too many gets larger ones.
 */
export function partsOf(scene: Scene, room: Size): Box[] {
  const frame = frameOf(scene);
  if (Math.min(room.width / frame.width, room.height / frame.height) >= SMALLEST) return [];
  const labels = scene.figures.flatMap(({ box, primitives }) => {
    const text = primitives.find((primitive) => primitive.kind === 'text');
    return text ? { x: box.x + text.x, y: box.y + text.y } : [];
  });
  for (let scale = ENLARGED; ; scale *= 0.9) {
    const across = cut(frame.x, frame.width, room.width / scale);
    const down = cut(frame.y, frame.height, room.height / scale);
    const parts = new Map<string, Box>();
    for (const label of labels) {
      const [x, y] = [across.startAround(label.x), down.startAround(label.y)];
      parts.set(`${x} ${y}`, { x, y, width: across.length, height: down.length });
    }
    if (parts.size <= MOST_PARTS) return [...parts.values()].sort((a, b) => a.y - b.y || a.x - b.x);
  }
}
