import {
  absoluteBoundsOf,
  ORIGIN,
  plural,
  quote,
  referencePointOf,
  withStyle,
  type ConnectionRecord,
  type DrawnRecord,
  type FigureRecord,
  type Model,
  type Point,
} from '@archloom/core/model';
import { PLAIN_LINE } from '../archi/schema';
import { differences, textsDigest, type Digest } from '../digests';
import { addLooseEnd, relativeBounds, setRoutes, type StatedRoute } from '../drawing';
import { isCountedId } from '../id-claims';
import { checkNesting, type ModelBuilder } from '../model-builder';
import { lineTypeOf } from './arrows';
import { nameOf, originOf, sketchOf, textsOf } from './cell-data';
import { styleFrom } from './cell-style';
import { hiddenCells, type Cell, type Page } from './cells';
import { PageGeometry, routeOf } from './geometry';
import { PageConcepts } from './read-concepts';
import { typesOfShape } from './shapes';
import { anchorsOf } from './write-drawio';

/** What the pages of one file have in common. */
export interface Reading {
  readonly builder: ModelBuilder;
  /** The model that the file was exported from, if it is imported into that. */
  readonly origin?: Model;
  readonly countedIds: Set<string>;
  readonly digests: Map<string, Digest>;
  readonly stillIds: Set<string>;
  readonly movedIds: Set<string>;
  readonly renamings: ReadonlySet<string>;
}

/** Turns the cells of one page into the figures and lines of a view. */
export class PageReader {
  private readonly builder: ModelBuilder;
  private readonly cells: Map<string | undefined, Cell>;
  private readonly geometry: PageGeometry;
  private readonly concepts: PageConcepts;
  /** The record that each cell became. */
  private readonly drawn = new Map<Cell | undefined, string | undefined>();
  private readonly routes = new Map<string, StatedRoute>();
  /** Labels that are cells of their own, by their edge. */
  private readonly edgeLabels = new Map<string | undefined, string>();
  private elementsAt: (point: Point) => Cell[] = () => [];

  constructor(
    private readonly reading: Reading,
    private readonly page: Page,
    private readonly view: string,
  ) {
    this.builder = reading.builder;
    this.cells = new Map(page.cells.map((cell) => [cell.id, cell]));
    this.geometry = new PageGeometry(this.cells);
    this.concepts = new PageConcepts(this.builder, view, (what) => this.tell(what), reading.digests, reading.renamings);
  }

  read(): void {
    const visible = this.visibleCells();
    const edges = visible.filter(({ kind }) => kind === 'edge');
    const joined = new Set(edges.flatMap(({ source, target }) => [source, target]));
    const shapes = visible.filter((cell) => {
      if (cell.kind !== 'vertex') return false;
      // draw.io's own groups are invisible, and only move their members together.
      if (this.cells.get(cell.parent)?.kind !== 'edge')
        return !cell.style.has('group') || !!cell.label || joined.has(cell.id);
      this.edgeLabels.set(cell.parent, `${this.edgeLabels.get(cell.parent) ?? ''} ${cell.label}`);
      return false;
    });
    const containers = this.geometry.containers(shapes, (cell) => {
      const own = typesOfShape(cell)[0] ?? originOf(cell)?.type ?? 'Group';
      return !cell.style.has('text') && !/^(Junction|Note|DiagramModelReference)$/.test(own);
    });
    const holders = new Set(containers.values());
    const add = (cell: Cell, depth: number): string => {
      checkNesting(depth, 'shapes');
      const container = containers.get(cell);
      return (
        this.drawn.get(cell) ??
        this.addFigure(cell, container ? add(container, depth + 1) : this.view, holders.has(cell))
      );
    };
    for (const shape of shapes) add(shape, 1);
    this.elementsAt = this.geometry.finder(
      shapes.filter((cell) => !holders.has(cell) && typesOfShape(cell).length > 0),
    );
    for (const edge of edges) this.addLine(edge, 0);
    setRoutes(this.builder, this.routes);
    const count = (this.page.cells[0] && originOf(this.page.cells[0])?.count) ?? 0;
    const isGiven = ([cell, id]: [Cell | undefined, string | undefined]): boolean =>
      !!cell && originOf(cell)?.cell === id;
    const deleted = count - [...this.drawn].filter(isGiven).length;
    if (deleted > 0 && this.reading.origin?.get(this.view))
      this.tell(`${deleted} of its shapes and lines were taken out. An import removes none: do that in the editor.`);
  }

  private visibleCells(): Cell[] {
    const { cells } = this.page;
    const hidden = hiddenCells(cells);
    const count = [...hidden].filter(({ kind }) => kind !== 'layer').length;
    const names = cells.flatMap(({ hidden, label }) => (hidden && label ? ` ${quote(label)}` : [])).join(',');
    if (count > 0)
      this.tell(
        `what is hidden is left out (${plural(count, 'cell')}${names && `:${names}`}). Show it in draw.io to have it read.`,
      );
    return cells.filter((cell) => !hidden.has(cell));
  }

  private tell(what: string): void {
    this.builder.notices.push(`Page ${quote(this.page.name)}: ${what}`);
  }

  /** Cell ids are unique within a page only, except for those that we gave. A copy of our page may keep them. */
  private idFor(cell: Cell, concept: string | undefined): string {
    const given = originOf(cell)?.cell ?? '';
    // A cell that was cut and pasted has a new id.
    const own = this.cells.has(given) ? undefined : this.reading.origin?.find(given, 'figure', 'connection');
    const isPasted = own?.view === this.view && own.concept === concept;
    const isOurs = (given === cell.id || isPasted) && !this.builder.get(given) && !this.builder.isMadeUp(this.view);
    const id = isOurs ? given : this.builder.nextMadeUpId('cell', this.view, cell.id);
    if (isCountedId(cell.id)) this.reading.countedIds.add(id);
    return id;
  }

  /** The cell as it would be outside the invisible groups that were put round it. */
  private ungrouped(cell: Cell): Cell {
    const corner = this.geometry.pointOf(cell, ORIGIN);
    const isInvisible = (group?: Cell): boolean =>
      group?.kind === 'vertex' && group.style.has('group') && !this.drawn.has(group);
    let { parent } = cell;
    while (isInvisible(this.cells.get(parent))) parent = this.cells.get(parent)!.parent;
    if (parent === cell.parent) return cell;
    const { x, y } = this.geometry.pointOf({ ...cell, parent }, ORIGIN);
    const shifted = <P extends Point>(at: P): P => ({ ...at, x: at.x + corner.x - x, y: at.y + corner.y - y });
    return { ...cell, parent, box: shifted(cell.box), waypoints: cell.waypoints.map(shifted) };
  }

  /**
   * Notes a cell that shows and says what we wrote, and whether it is also where and as we drew it. A line's bends hang on
   * the places of its ends.
   */
  private noteIfStill(
    given: Cell,
    { id, concept, kind, parent }: DrawnRecord,
    ends: readonly DrawnRecord[] = [],
  ): void {
    const { stillIds, movedIds, origin: model } = this.reading;
    const origin = originOf(given);
    if (!model || origin?.cell !== id || origin.concept !== concept) return;
    const texts = concept ? undefined : textsDigest({ name: nameOf(given, origin), ...textsOf(given, origin) });
    if (texts !== undefined && differences(origin.digest ?? '', texts).size > 0) return;
    if (kind === 'figure' && origin.digest !== undefined) movedIds.add(id);
    const cell = this.ungrouped(given);
    if (origin.sketch !== sketchOf(cell)) return;
    const container = this.builder.get(cell.parent ?? '') ? cell.parent : this.view;
    const own = model.find(id, 'connection');
    const hasBendsToKeep = cell.waypoints.length > 0 && own?.source === cell.source && own?.target === cell.target;
    if (kind === 'figure' ? parent === container : !hasBendsToKeep || ends.every((end) => this.isInPlace(end.id)))
      stillIds.add(id);
  }

  private isInPlace(id = ''): boolean {
    const record = this.reading.stillIds.has(id) ? this.builder.get(id) : undefined;
    if (!record) return id === this.view;
    return this.isInPlace(record.parent) && (record.kind !== 'connection' || this.isInPlace(record.target));
  }

  private figureFields(cell: Cell, holds: boolean): Partial<FigureRecord> & { type: string } {
    const types = typesOfShape(cell);
    const origin = originOf(cell);
    if (types.length > 0 && (origin?.concept ?? !origin))
      return { type: 'DiagramObject', concept: this.concepts.element(cell, types).id };
    const linked = this.builder.find(origin?.view, 'view');
    if (linked) return { type: 'DiagramModelReference', referencedView: linked.id };
    const { documentation, properties } = textsOf(cell, origin);
    const text = nameOf(cell, origin);
    const isGroup = holds || origin?.type === 'Group';
    if (!origin && !cell.style.has('text') && cell.style.get('shape') !== 'note') {
      const shape =
        cell.style.get('shape') ?? [...cell.style].find(([name, value]) => name && !value)?.[0] ?? 'rectangle';
      this.tell(`the ${shape} ${quote(text)} is no ArchiMate shape. It is kept as a ${isGroup ? 'group' : 'note'}.`);
    }
    if (isGroup) return { type: 'Group', name: text, documentation, properties };
    const tooltip = documentation ? [{ key: 'tooltip', value: documentation }] : [];
    return {
      type: 'Note',
      content: text,
      properties: documentation ? [...(properties ?? []), ...tooltip] : properties,
    };
  }

  private addFigure(cell: Cell, parent: string, holds: boolean): string {
    const { builder, view } = this;
    const fields = this.figureFields(cell, holds);
    const type = builder.find(fields.concept, 'element')?.type ?? fields.type;
    const box = holds || type === 'Junction' ? this.geometry.boxOf(cell) : this.geometry.boxWithLabel(cell);
    const bounds = relativeBounds(builder, parent, box);
    const figure: FigureRecord = {
      kind: 'figure',
      id: this.idFor(cell, fields.concept),
      order: 0,
      parent,
      view,
      bounds,
      ...fields,
    };
    // In draw.io a container's name is often in the middle, behind its contents.
    const style = {
      ...styleFrom(cell.style, 'figure', type),
      ...(holds && !cell.style.has('verticalAlign') && { verticalTextAlignment: null }),
    };
    builder.add(withStyle(figure, type, style));
    builder.covers(figure.id, ['name', 'content', 'concept']);
    this.drawn.set(cell, figure.id);
    this.noteIfStill(cell, figure);
    return figure.id;
  }

  private endOf(edge: Cell, side: 'source' | 'target', depth: number): string | undefined {
    const cell = edge[side] ? this.cells.get(edge[side]) : undefined;
    if (cell?.kind === 'edge' && depth < 10) this.addLine(cell, depth + 1);
    const free = edge.points.get(`${side}Point`);
    return this.drawn.get(cell) ?? (free && this.freeEnd(edge, side, this.geometry.pointOf(edge, free)));
  }

  /** An end that was dropped on one element looks joined to it, also when draw.io did not attach it. */
  private freeEnd(edge: Cell, side: 'source' | 'target', point: Point): string | undefined {
    const otherSide = side === 'source' ? 'target' : 'source';
    const otherPoint = edge.points.get(`${otherSide}Point`);
    const [touched, second] = this.elementsAt(point);
    const atOtherEnd = edge[otherSide]
      ? [this.cells.get(edge[otherSide])]
      : otherPoint && this.elementsAt(this.geometry.pointOf(edge, otherPoint));
    return touched && !second && !atOtherEnd?.includes(touched)
      ? this.drawn.get(touched)
      : addLooseEnd(this.builder, this.view, edge.id, point).id;
  }

  private addLine(plain: Cell, depth: number): void {
    if (this.drawn.has(plain)) return;
    this.drawn.set(plain, undefined);
    const { builder, view } = this;
    const edge = { ...plain, label: (plain.label + (this.edgeLabels.get(plain.id) ?? '')).trim() };
    const origin = originOf(edge);
    const [from, to] = (['source', 'target'] as const).map((side) =>
      builder.find(this.endOf(edge, side, depth), 'figure', 'connection'),
    );
    if (!from || !to)
      return this.tell(`the line ${quote(edge.label || edge.id)} has an end with no position. It is left out.`);

    const [fromConcept, toConcept] = [from, to].map(({ concept }) => builder.find(concept, 'element', 'relationship'));
    const wasPlain = origin && !origin.concept;
    const found =
      fromConcept && toConcept && !wasPlain ? this.concepts.relationship(edge, fromConcept, toConcept) : undefined;
    if (!wasPlain && !(fromConcept && toConcept))
      this.tell(
        `the line ${quote(edge.label || edge.id)} does not join two ArchiMate shapes. It is kept as a plain line.`,
      );
    const [source, target] = found?.reversed ? [to.id, from.id] : [from.id, to.id];
    const fields = found
      ? { type: 'Connection', concept: found.relationship.id }
      : { type: PLAIN_LINE, name: nameOf(edge, origin), lineType: lineTypeOf(edge.style), ...textsOf(edge, origin) };
    const line: ConnectionRecord = {
      kind: 'connection',
      id: this.idFor(edge, found?.relationship.id),
      order: 0,
      parent: source,
      view,
      source,
      target,
      ...fields,
    };
    builder.add(withStyle(line, line.type, styleFrom(edge.style, 'connection', line.type)));
    builder.covers(line.id, ['bendpoints', 'name', 'lineType', 'concept']);
    this.drawn.set(plain, line.id);
    this.noteIfStill(edge, line, [from, to]);

    const [start, end] = [from, to].map((end) =>
      end.kind === 'figure'
        ? absoluteBoundsOf(builder, end)
        : { ...referencePointOf(builder, end.id), width: 0, height: 0 },
    );
    const waypoints = edge.waypoints.map((point) => this.geometry.pointOf(edge, point));
    const asWritten = origin?.anchors === anchorsOf(edge.style) && edge.style.get('edgeStyle') === 'none';
    const route = asWritten ? { bends: waypoints } : routeOf(edge, start!, end!, waypoints);
    this.routes.set(
      line.id,
      found?.reversed ? { start: route.end, bends: route.bends.toReversed(), end: route.start } : route,
    );
  }
}
