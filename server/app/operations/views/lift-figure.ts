import { absoluteBoundsOf, holdsFigures, type FigureRecord, type Transaction } from '@archloom/core/model';
import { moveInto } from '../model/folders';
import { setBounds } from './figures';

/** Takes a figure out of its parent, into the next that may hold it. It stays where it is on the view. */
export function lift(model: Transaction, figure: FigureRecord): void {
  const { x, y } = absoluteBoundsOf(model, figure);
  const holder = [...model.ancestors(figure)]
    .filter((outer) => outer.kind === 'figure')
    .find(({ id, type, view }) => id !== figure.parent && view === figure.view && holdsFigures(type));
  const corner = holder ? absoluteBoundsOf(model, holder) : { x: 0, y: 0 };
  moveInto(model, figure, holder?.id ?? figure.view);
  setBounds(model, figure, { x: x - corner.x, y: y - corner.y });
}
