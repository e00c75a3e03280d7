import { propertyOf, subjectOf, type Model } from '../model';
import { WHITE } from './colours';
import type { ConnectionLook, FigureLook } from './looks';
import type { LegendRow } from './value-colours';

/** Showing a property's values as colours. That is only a way of looking: the model is not changed. */

/** A colour for each figure and line that has a value. */
export type Colouring = ReadonlyMap<string, string>;

export const NO_VALUE = { label: 'No value', colour: WHITE };

/** The property keys of all that a view shows, and the value of each figure and line for one of them. */
export function propertiesOn(
  model: Model,
  viewId: string,
  key: string | undefined,
): { keys: string[]; values: [id: string, value: string][] } {
  const keys = new Set<string>();
  const values: [string, string][] = [];
  for (const drawn of model.descendants(viewId)) {
    const subject = subjectOf(model, drawn);
    for (const property of subject.properties ?? []) if (property.key) keys.add(property.key);
    const value = key === undefined ? undefined : propertyOf(subject, key)?.trim();
    if (value) values.push([drawn.id, value]);
  }
  return { keys: [...keys].sort((a, b) => a.localeCompare(b)), values };
}

export const colouringOf = (rows: readonly LegendRow[]): Colouring =>
  new Map(rows.flatMap(({ ids, colour }) => ids.map((id) => [id, colour])));

/** An element loses its own colour if it has no value, so that this is not taken for one. */
export const showsNoValue = (
  colouring: Colouring,
  id: string,
  concept: string | undefined,
  { type }: FigureLook,
): boolean => concept !== undefined && type !== 'Junction' && !colouring.has(id);

export function colouredFigure(
  colouring: Colouring | undefined,
  id: string,
  concept: string | undefined,
  look: FigureLook,
): FigureLook {
  const fillColor = colouring && (showsNoValue(colouring, id, concept, look) ? NO_VALUE.colour : colouring.get(id));
  return fillColor ? { ...look, fillColor, fontColor: undefined, gradient: undefined, opacity: undefined } : look;
}

export function colouredLine(colouring: Colouring | undefined, id: string, look: ConnectionLook): ConnectionLook {
  const lineColor = colouring?.get(id);
  return lineColor ? { ...look, lineColor, lineWidth: 3 } : look;
}
