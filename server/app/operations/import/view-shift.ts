import {
  absoluteBoundsOf,
  bendsOf,
  featureOf,
  featuresWith,
  isDrawn,
  unionOf,
  type Model,
  type Point,
  type ViewRecord,
} from '@archloom/core/model';
import { KEPT } from '../../formats/exchange/vocabulary';

const textOf = ({ x, y }: Point): string => `${x},${y}`;

/** As much of a move as the view's negative coordinates can have caused. */
function explained(model: Model, view: string, move: Point): Point {
  const boxes = model
    .descendants(view)
    .filter(isDrawn)
    .flatMap((record) =>
      record.kind === 'figure'
        ? absoluteBoundsOf(model, record)
        : bendsOf(model, record).map((point) => ({ ...point, width: 0, height: 0 })),
    );
  const least = unionOf(boxes) ?? { x: 0, y: 0 };
  const along = (axis: 'x' | 'y'): number => (least[axis] < 0 ? Math.max(move[axis], 0) : 0);
  return { x: along('x'), y: along('y') };
}

/**
 * An exchange file cannot hold negative coordinates, so its writer moves such a view as a whole. This is how far, for
 * each view of `source` where most figures that the model also has agree. Coming back, that is no change.
 */
export function viewShifts(source: Model, model: Model, ids: ReadonlyMap<string, string>): Map<string, Point> {
  const shifts = new Map<string, Point>();
  for (const { id } of source.all('view')) {
    const view = ids.get(id);
    if (!view) continue;
    const moves = source.children(id, 'figure').flatMap(({ id: figure, bounds }) => {
      const old = model.find(ids.get(figure), 'figure');
      if (old?.parent !== view) return [];
      return { x: (bounds?.x ?? 0) - (old.bounds?.x ?? 0), y: (bounds?.y ?? 0) - (old.bounds?.y ?? 0) };
    });
    const middle = (axis: 'x' | 'y'): number =>
      moves.map((move) => move[axis]).sort((a, b) => a - b)[moves.length >> 1] ?? 0;
    const shift = { x: middle('x'), y: middle('y') };
    if (shift.x <= 0 && shift.y <= 0) continue;
    const agreeing = moves.filter((move) => move.x === shift.x && move.y === shift.y);
    if (agreeing.length * 2 < moves.length) continue;
    const isRepeat = featureOf(model.get(view)!, KEPT.shift) === textOf(shift);
    shifts.set(id, isRepeat ? shift : explained(model, view, shift));
  }
  return shifts;
}

/** An import may end the negative coordinates by which its shift was known. The view then notes it, for a repeat. */
export function withShiftNoted(model: Model, view: ViewRecord, shift: Point): ViewRecord {
  const isKnown = [featureOf(view, KEPT.shift), textOf(explained(model, view.id, shift))].includes(textOf(shift));
  return isKnown ? view : { ...view, features: featuresWith(view, KEPT.shift, textOf(shift)) };
}
