import {
  bendsOf,
  boundsOf,
  compact,
  expectRecord,
  isShownByNesting,
  ORIGIN,
  unionOf,
  type Box,
  type ConnectionRecord,
  type Model,
  type Point,
} from '../model';
import { colouredFigure, colouredLine, type Colouring } from './colouring';
import { drawConnection } from './draw-connection';
import { drawFigure } from './draw-figure';
import { fanned } from './fans';
import { hopsOf } from './hops';
import { connectionLook, figureLook, type ConnectionLook, type FigureLook } from './looks';
import { grown, type Primitive } from './primitives';
import { pointEnd, routeLines } from './routes';

/** Room for arrowheads and hops beside a line's points. */
const LINE_REACH = 7;

interface SceneItem {
  readonly id: string;
  /** The element or relationship shown. */
  readonly concept?: string;
  readonly primitives: readonly Primitive[];
  /** Around the label's text, in view coordinates. */
  readonly labelBox?: Box;
  /** Around all that is drawn, in view coordinates. */
  readonly extent: Box;
}

/** Its primitives are relative to the corner of `box`. */
export interface SceneFigure extends SceneItem {
  /** The figure that it is nested in. */
  readonly parent?: string;
  readonly look: FigureLook;
  /** In view coordinates. */
  readonly box: Box;
  /** These two say how the label fits at its own font size; see `Label`. */
  readonly labelTruncated?: true;
  readonly labelSplitsWord?: true;
}

export interface SceneConnection extends SceneItem {
  readonly source: string;
  readonly target: string;
  readonly look: ConnectionLook;
  /** From anchor to anchor. */
  readonly points: readonly Point[];
}

/** A view as it is drawn: figures from back to front, then the visible connections over them. JSON-safe. */
export interface Scene {
  readonly id: string;
  readonly name: string;
  readonly figures: readonly SceneFigure[];
  readonly connections: readonly SceneConnection[];
  /** Around everything, with no margin. An empty view has an empty box. */
  readonly bounds: Box;
}

function placeFigures(
  model: Model,
  viewId: string,
  colouring?: Colouring,
): [Map<string, SceneFigure>, ConnectionRecord[]] {
  const figures = new Map<string, SceneFigure>();
  const connections: ConnectionRecord[] = [];
  for (const record of model.descendants(viewId)) {
    if (record.kind === 'connection') connections.push(record);
    if (record.kind !== 'figure') continue;
    const parent = figures.get(record.parent ?? '');
    const [origin, own] = [parent?.box ?? ORIGIN, boundsOf(model, record)];
    const box = { x: origin.x + own.x, y: origin.y + own.y, width: own.width, height: own.height };
    const look = colouredFigure(colouring, record.id, record.concept, figureLook(model, record));
    const { primitives, label } = drawFigure(look, box);
    const labelBox = label && { ...label.box, x: box.x + label.box.x, y: box.y + label.box.y };
    const figure = compact({
      id: record.id,
      concept: record.concept,
      parent: parent?.id,
      look,
      box,
      primitives,
      labelBox,
      labelTruncated: label?.truncated || undefined,
      labelSplitsWord: label?.splitsWord || undefined,
      extent: labelBox ? unionOf([box, labelBox])! : box,
    });
    figures.set(record.id, figure);
  }
  return [figures, connections];
}

export function buildScene(model: Model, viewId: string, colouring?: Colouring): Scene {
  const view = expectRecord(model, viewId, 'view');
  const [figures, records] = placeFigures(model, viewId, colouring);

  const lines = records
    .filter((record) => !isShownByNesting(model, record))
    .map((record) => ({ id: record.id, source: record.source, target: record.target, bends: bendsOf(model, record) }));
  const routes = routeLines(lines, figures, view.connectionRouterType);
  const visible = records.filter(({ id }) => routes.get(id));
  const hops = hopsOf(visible.map(({ id }) => routes.get(id)!));
  const connections = visible.map((record, at): SceneConnection => {
    const { id, concept, source = '', target = '' } = record;
    const [look, points] = [colouredLine(colouring, id, connectionLook(model, record)), routes.get(id)!];
    const { primitives, label } = drawConnection(look, points, hops[at]);
    const line = grown(unionOf(fanned(points, look).map(pointEnd))!, LINE_REACH);
    const extent = label ? unionOf([line, label.box])! : line;
    return compact({ id, concept, source, target, look, points, primitives, labelBox: label?.box, extent });
  });
  const bounds = unionOf([...figures.values(), ...connections].map(({ extent }) => extent)) ?? pointEnd(ORIGIN);
  return { id: viewId, name: view.name ?? '', figures: [...figures.values()], connections, bounds };
}
