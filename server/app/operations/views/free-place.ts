import { addTo } from '@archloom/core/basics';
import { LAYERS, layerOf } from '@archloom/core/language';
import {
  absoluteBoundsOf,
  boundsOf,
  encloses,
  ORIGIN,
  overlaps,
  unionOf,
  type Box,
  type FigureRecord,
  type Model,
  type Point,
  type Size,
  type Transaction,
} from '@archloom/core/model';
import { drawFigure, figureLook } from '@archloom/core/scene';
import { shownOn } from './figures';

/** Where a figure goes when nobody says: beside one that it is related to, else in a row with its own layer. */

export const FIGURE_GAP = 36;
export const CONTAINER_PADDING = 12;
const VIEW_START: Point = { x: 24, y: 24 };
const CONTAINER_START: Point = { x: CONTAINER_PADDING, y: 40 };
const TITLE_GAP = 4;
const CELL = 256;
const MAX_CELLS = 400;
const MAX_NEIGHBOURS = 8;

/** A container's width or height once it holds something that ends at `end`. */
export const grownTo = (size: number, end: number): number => (end > size ? end + CONTAINER_PADDING : size);

/** The layer's position from the top; figures that show no element come last. */
function bandOf(model: Model, conceptId: string | undefined): number {
  const element = model.find(conceptId, 'element');
  return element ? LAYERS.indexOf(layerOf(element.type)) : LAYERS.length;
}

/** The grid cells under a box and its margin; undefined for a box that is too large to be worth filing. */
function cellsOf({ x, y, width, height }: Box): string[] | undefined {
  if ((width / CELL + 2) * (height / CELL + 2) > MAX_CELLS) return undefined;
  const cells: string[] = [];
  for (let column = Math.floor((x - FIGURE_GAP) / CELL); column <= (x + width + FIGURE_GAP) / CELL; column++) {
    for (let row = Math.floor((y - FIGURE_GAP) / CELL); row <= (y + height + FIGURE_GAP) / CELL; row++)
      cells.push(`${column} ${row}`);
  }
  return cells;
}

type Stacked = Box & Pick<FigureRecord, 'order'> & { band: number };

/** The boxes in one container. */
class Occupancy {
  readonly boxes = new Map<string, Stacked>();
  private readonly cells = new Map<string, Stacked[]>();
  private readonly large: Stacked[] = [];
  /** Worked out again when it is next needed, once a box that it rests on has gone. */
  private known?: { extent?: Box; lastOfBand: Map<number, Stacked> };

  get summary(): NonNullable<Occupancy['known']> {
    if (this.known) return this.known;
    const known = (this.known = { lastOfBand: new Map<number, Stacked>() });
    for (const box of this.boxes.values()) this.note(box);
    return known;
  }

  add(model: Model, figure: FigureRecord): void {
    const box = { ...boundsOf(model, figure), order: figure.order, band: bandOf(model, figure.concept) };
    const cells = cellsOf(box);
    if (!cells) this.large.push(box);
    for (const cell of cells ?? []) addTo(this.cells, cell, box);
    this.boxes.set(figure.id, box);
    this.note(box);
  }

  private note(box: Stacked): void {
    if (!this.known) return;
    const { extent = box, lastOfBand } = this.known;
    if (box.order >= (lastOfBand.get(box.band)?.order ?? -Infinity)) lastOfBand.set(box.band, box);
    this.known.extent = unionOf([box, extent]);
  }

  remove(id: string): void {
    const box = this.boxes.get(id);
    if (!box) return;
    this.boxes.delete(id);
    for (const list of cellsOf(box)?.map((cell) => this.cells.get(cell)!) ?? [this.large])
      list.splice(list.indexOf(box), 1);
    this.known = undefined;
  }

  isFree(box: Box): boolean {
    return !this.near(box).some((other) => overlaps(box, other, FIGURE_GAP / 2));
  }

  near(box: Box): Stacked[] {
    return [...(cellsOf(box)?.flatMap((cell) => this.cells.get(cell) ?? []) ?? this.boxes.values()), ...this.large];
  }
}

const caches = new WeakMap<Transaction, { seen: number; byContainer: Map<string, Occupancy> }>();

/** Kept for the transaction and extended as figures are added, so that placing thousands stays linear. */
function occupancyOf(model: Transaction, containerId: string): Occupancy {
  const cache = caches.get(model) ?? { seen: model.writes.length, byContainer: new Map<string, Occupancy>() };
  caches.set(model, cache);
  for (const { before, after } of model.writes.slice(cache.seen)) {
    if (!before && after?.kind === 'figure') cache.byContainer.get(after.parent!)?.add(model, after);
    else if (before?.kind === 'element' && (after?.kind !== 'element' || after.type !== before.type))
      cache.byContainer.clear();
    else if (
      before?.kind === 'figure' &&
      (after?.kind !== 'figure' ||
        (['bounds', 'parent', 'order', 'concept'] as const).some((field) => before[field] !== after[field]))
    ) {
      cache.byContainer.get(before.parent!)?.remove(before.id);
      if (after?.kind === 'figure') cache.byContainer.get(after.parent!)?.add(model, after);
    }
  }
  cache.seen = model.writes.length;
  let occupancy = cache.byContainer.get(containerId);
  if (!occupancy) {
    cache.byContainer.set(containerId, (occupancy = new Occupancy()));
    for (const figure of model.children(containerId, 'figure')) occupancy.add(model, figure);
  }
  return occupancy;
}

export const figureCountIn = (model: Transaction, containerId: string): number =>
  occupancyOf(model, containerId).boxes.size;

/** Whether any figure in the container but `id` overlaps the box. */
export function meetsOther(model: Transaction, containerId: string, box: Box, id: string): boolean {
  const occupancy = occupancyOf(model, containerId);
  return occupancy.near(box).some((other) => other !== occupancy.boxes.get(id) && overlaps(box, other));
}

/** The order key that puts a new figure just behind the smaller siblings that lie wholly within it, if there are any. */
export function orderBehindEnclosed(model: Transaction, parent: string, box: Box): number | undefined {
  const near = occupancyOf(model, parent).near(box);
  const enclosed = near.filter((other) => encloses(box, other) && !encloses(other, box));
  if (enclosed.length === 0) return undefined;
  const first = enclosed.reduce((least, { order }) => Math.min(least, order), Infinity);
  return (first + near.reduce((most, { order }) => (order < first ? Math.max(most, order) : most), first - 1)) / 2;
}

/** Spots beside related figures: above one of a lower layer, below one of a higher, else to its sides. */
function* spotsNearRelated(model: Model, figure: FigureRecord, { width, height }: Size): Generator<Point> {
  const band = bandOf(model, figure.concept);
  const neighbours = model
    .links(figure.concept ?? '', 'relationship')
    .flatMap(({ source, target }) => shownOn(model, figure.view, source === figure.concept ? target : source))
    .filter((other) => other.kind === 'figure')
    .filter(({ parent }) => parent === figure.parent);
  for (const neighbour of neighbours.slice(0, MAX_NEIGHBOURS)) {
    const box = boundsOf(model, neighbour);
    const direction = Math.sign(band - bandOf(model, neighbour.concept));
    const gap = 2 * FIGURE_GAP;
    if (direction === 0)
      yield* [
        { x: box.x + box.width + gap, y: box.y },
        { x: box.x - width - gap, y: box.y },
      ];
    const y = direction < 0 ? box.y - height - gap : box.y + box.height + gap;
    for (const step of [0, 1, -1, 2, -2]) yield { x: box.x + step * (width + FIGURE_GAP), y };
  }
}

/** How far down a container of this size is taken by its title. 0 unless that is at the top. */
function titleDepth(model: Model, container: FigureRecord, size: Size): number {
  const look = { ...figureLook(model, container), headroom: undefined };
  const title = (look.verticalTextAlignment ?? 'top') === 'top' && drawFigure(look, size).label?.box;
  return title ? Math.ceil(title.y + title.height) : 0;
}

/** Below the title, as that wraps once the container has grown round a figure of this size. */
function firstPlaceIn(model: Model, container: FigureRecord, size: Size): Point {
  const { x, y } = CONTAINER_START;
  const box = boundsOf(model, container);
  const width = grownTo(box.width, x + size.width);
  const height = grownTo(box.height, y + size.height);
  return { x, y: Math.max(y, titleDepth(model, container, { width, height }) + TITLE_GAP) };
}

/** Whether a box, relative to a container of this size, is inside that, below its title and clear of the `taken` ones. */
export function isFreeIn(model: Model, container: FigureRecord, box: Box, size: Size, taken: readonly Box[]): boolean {
  return (
    encloses({ ...size, ...ORIGIN }, box) &&
    box.y >= titleDepth(model, container, size) &&
    !taken.some((other) => overlaps(box, other))
  );
}

/** Whether a figure already lies on a free place of a container. */
export function liesFreeOn(model: Transaction, figure: FigureRecord, container: FigureRecord): boolean {
  const [box, outer] = [absoluteBoundsOf(model, figure), absoluteBoundsOf(model, container)];
  const place = { ...box, x: box.x - outer.x, y: box.y - outer.y };
  return isFreeIn(model, container, place, outer, occupancyOf(model, container.id).near(place));
}

/** A free position, relative to the figure's parent. The figure itself is not in the model yet. */
export function freePlace(model: Transaction, figure: FigureRecord, size: Size): Point {
  const container = model.find(figure.parent, 'figure');
  const start = container ? CONTAINER_START : VIEW_START;
  const occupancy = occupancyOf(model, figure.parent!);
  const { extent, lastOfBand } = occupancy.summary;
  if (!extent) return container ? firstPlaceIn(model, container, size) : start;

  const columns = Math.max(container ? 3 : 6, Math.ceil(Math.sqrt(occupancy.boxes.size)));
  const right = Math.max(
    extent.x + columns * (size.width + FIGURE_GAP),
    container ? boundsOf(model, container).width - CONTAINER_PADDING : extent.x + extent.width,
  );
  const fits = ({ x, y }: Point): boolean =>
    x >= Math.min(start.x, extent.x) &&
    y >= Math.min(start.y, extent.y) &&
    x + size.width <= right &&
    occupancy.isFree({ x, y, width: size.width, height: size.height });
  const last = lastOfBand.get(bandOf(model, figure.concept));
  const spots = [
    ...(container ? [] : spotsNearRelated(model, figure, size)),
    ...(last ? [{ x: last.x + last.width + FIGURE_GAP, y: last.y }] : []),
  ];
  return spots.find(fits) ?? { x: extent.x, y: extent.y + extent.height + FIGURE_GAP };
}
