import { isShownByNesting, type Model } from '@archloom/core/model';

/** For a line that nesting shows, and that is therefore not drawn: the inner figure, which stands for it on the screen. */
export function nestedFigureOf(model: Model, id: string): string | undefined {
  const line = model.find(id, 'connection');
  if (!line || !isShownByNesting(model, line)) return undefined;
  return model.find(line.source, 'figure')?.parent === line.target ? line.source : line.target;
}
