import { absoluteBoundsOf, bendsOf, isDrawn, unionOf, type Model, type Point } from '@archloom/core/model';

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
    const boxes = model
      .descendants(view)
      .filter(isDrawn)
      .flatMap((record) =>
        record.kind === 'figure'
          ? absoluteBoundsOf(model, record)
          : bendsOf(model, record).map((point) => ({ ...point, width: 0, height: 0 })),
      );
    const { x, y } = unionOf(boxes)!;
    const agreeing = moves.filter((move) => move.x === shift.x && move.y === shift.y);
    const written = (least: number, move: number): number => (least < 0 ? Math.max(move, 0) : 0);
    if (agreeing.length * 2 >= moves.length) shifts.set(id, { x: written(x, shift.x), y: written(y, shift.y) });
  }
  return shifts;
}
