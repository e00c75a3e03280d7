import { nearestNames } from '../language';
import { onOneLine, ORIGIN, quote, Refusal, shorten, unionOf, type Model, type Point } from '../model';
import { colouringOf, NO_VALUE, propertiesOn, showsNoValue } from './colouring';
import { WHITE } from './colours';
import { placeLines } from './labels';
import { fontOf, type FigureLook } from './looks';
import { grown, rectanglePath, type Primitive } from './primitives';
import { buildScene, type Scene, type SceneFigure } from './scene';
import { lineHeight } from './text-metrics';
import { wrapLines } from './text-wrap';
import { legendOf, type LegendRow } from './value-colours';

const [GAP, MARGIN, SWATCH, ROW_HEIGHT] = [24, 10, 14, 20];
const LONGEST_LABEL = 60;
const BORDER = '#5c5c5c';
const PLAIN: FigureLook = { type: 'Note', textAlignment: 'left' };

function legendFigure(title: string, rows: readonly Omit<LegendRow, 'ids'>[], corner: Point): SceneFigure {
  const middleOf = (row: number): number => MARGIN + (row + 0.5) * ROW_HEIGHT;
  const labels = [title, ...rows.map(({ label }) => label)].map((text, row) => {
    const look = row === 0 ? { ...PLAIN, font: { bold: true } } : PLAIN;
    const lines = [...wrapLines(shorten(onOneLine(text), LONGEST_LABEL), fontOf(look), Infinity)];
    const x = row === 0 ? MARGIN : MARGIN + SWATCH + MARGIN / 2;
    return placeLines(look, lines, { x, y: Math.round(middleOf(row) - lineHeight(fontOf(look)) / 2), width: 0 });
  });
  const swatches = rows.map(({ colour }, at): Primitive => {
    const box = { x: MARGIN, y: middleOf(at + 1) - SWATCH / 2, width: SWATCH, height: SWATCH };
    return { kind: 'path', d: rectanglePath(grown(box, -0.5)), fill: colour, stroke: BORDER };
  });
  const size = {
    width: Math.ceil(Math.max(...labels.map(({ box }) => box.x + box.width))) + MARGIN,
    height: 2 * MARGIN + labels.length * ROW_HEIGHT,
  };
  const frame: Primitive = {
    kind: 'path',
    d: rectanglePath(grown({ ...ORIGIN, ...size }, -0.5)),
    fill: WHITE,
    stroke: BORDER,
  };
  const box = { ...corner, ...size };
  const primitives = [frame, ...swatches, ...labels.flatMap(({ lines }) => lines)];
  return { id: 'archloom-legend', look: PLAIN, box, extent: box, primitives };
}

/** With a property's `key`, the view in the colours of its values, and a legend to its right. */
export function sceneColouredBy(model: Model, viewId: string, key: string | undefined): Scene {
  if (key === undefined) return buildScene(model, viewId);
  const rows = legendOf(propertiesOn(model, viewId, key).values);
  const colouring = colouringOf(rows);
  const { figures, bounds, ...scene } = buildScene(model, viewId, colouring);
  const none = figures.some(({ id, concept, look }) => showsNoValue(colouring, id, concept, look)) ? [NO_VALUE] : [];
  const corner = { x: Math.ceil(bounds.x + bounds.width) + GAP, y: Math.ceil(bounds.y) };
  const legend = legendFigure(key, [...rows, ...none], corner);
  return { ...scene, figures: [...figures, legend], bounds: unionOf([bounds, legend.extent])! };
}

/** Refuses a key that would leave all of the views white, as a mistyped one does. */
export function checkColourKey(model: Model, viewIds: readonly string[], key: string | undefined): void {
  if (key === undefined) return;
  const keys = new Set(viewIds.flatMap((id) => propertiesOn(model, id, undefined).keys));
  if (keys.has(key)) return;
  const alternatives = nearestNames(key, [...keys], 5);
  const correction = keys.size > 0 ? `Did you mean ${quote(alternatives[0])}?` : 'Nothing there has a property.';
  throw new Refusal('NOT_FOUND', `Nothing that is drawn has the property ${quote(key)}.`, correction, { alternatives });
}
