import {
  defaultSize,
  describe,
  endsKey,
  featuresWith,
  isDrawn,
  isShownByNesting,
  LIMITS,
  shownType,
  type ConnectionRecord,
  type DrawnRecord,
  type Feature,
  type FigureRecord,
  type Point,
} from '@archloom/core/model';
import { PLAIN_LINE } from '../archi/schema';
import { addLooseEnd, inSourceRings, relativeBounds, removeUnjoined, setRoutes, type StatedRoute } from '../drawing';
import { checkNesting, type ModelBuilder } from '../model-builder';
import { childOf, childrenOf, type XmlTree } from '../xml/xml-tree';
import { TEXT_FIELDS } from '../portable';
import { otherNames } from './languages';
import type { Reading, Texts } from './reading';
import { withStyleOf } from './style';
import { attributeOf, KEPT, typeOf, viewpointIdOf } from './vocabulary';

/** Reads the figures and lines of one view. Some tools repeat their ids in every view, so references stay within it. */
class ViewReader {
  private readonly builder: ModelBuilder;
  private readonly ids = new Map<string | undefined, string>();
  private readonly routes = new Map<string, StatedRoute>();

  constructor(
    private readonly reading: Reading,
    private readonly view: string,
  ) {
    this.builder = reading.builder;
  }

  read(node: XmlTree): void {
    const nodes = childrenOf(node, 'node');
    const connections = childrenOf(node, 'connection');
    if (connections[0] && node.children.indexOf(connections[0]) < node.children.indexOf(nodes.at(-1)!))
      this.reading.repair(connections[0], 'a connection comes before a node, which the schema forbids. Both are read.');
    for (const child of nodes) this.addFigure(child, this.view, 1);

    const lines = new Map(connections.map((connection) => [this.addLine(connection), connection]));
    for (const [id, connection] of lines) this.join(id, connection);
    for (const id of inSourceRings(this.builder, [...lines.keys()]))
      this.builder.update(this.builder.find(id, 'connection')!, { source: undefined });
    removeUnjoined(this.builder, [...lines.keys()], (id) =>
      this.reading.repair(lines.get(id)!, `the connection ${id} has an end that is not on its view. It is left out.`),
    );
    for (const [id, connection] of lines) this.matchEnds(id, connection);
    setRoutes(this.builder, this.routes);
  }

  private newId(node: XmlTree): string {
    const id = this.reading.freeId(node, this.view);
    const written = attributeOf(node, 'identifier');
    if (written && !this.ids.has(written)) this.ids.set(written, id);
    return id;
  }

  private number(node: XmlTree, name: string, usual: number): number {
    const written = node.attributes[name];
    if (written?.trim() && Math.abs(Number(written)) <= LIMITS.coordinate) return Number(written);
    this.reading.repair(
      node,
      `the ${name} of a ${node.name} is ${written ? `"${written}"` : 'missing'}. It is read as ${usual}.`,
    );
    return usual;
  }

  private pointOf(node: XmlTree): Point {
    return { x: this.number(node, 'x', 0), y: this.number(node, 'y', 0) };
  }

  /** On something that shows a concept, a label that is not the concept's name in any language is the text to show. */
  private ownLabel(node: XmlTree, concept: Texts): Pick<Texts, 'features'> {
    const { name } = this.reading.texts(node);
    const differs =
      name !== undefined && ![concept.name ?? '', ...otherNames(concept)].some((own) => own.trim() === name.trim());
    return { features: differs ? [{ name: 'labelExpression', value: name }] : undefined };
  }

  private figureFields(node: XmlTree, views: string[]): Partial<FigureRecord> & { type: string } {
    const reference = attributeOf(node, 'elementRef');
    const concept = this.builder.find(reference, 'element');
    if (concept) {
      const { documentation } = this.reading.texts(node);
      const { features } = this.ownLabel(node, concept);
      const kept = featuresWith({ features }, KEPT.documentation, documentation);
      return { type: 'DiagramObject', concept: concept.id, features: kept };
    }
    const isGroup = !!childOf(node, 'node') || /^(Container|group)$/i.test(typeOf(node));
    if (reference) {
      const outcome = `It is kept as a ${isGroup ? 'group' : 'note'}.`;
      this.reading.repair(node, `a node shows the element ${reference}, which is missing. ${outcome}`);
    }
    if (!isGroup && !reference && views[0]) return { type: 'DiagramModelReference', referencedView: views.shift() };
    const { name = reference && `(missing: ${reference})`, documentation, features } = this.reading.texts(node);
    if (isGroup) return { type: 'Group', name, documentation, features, textAlignment: 1 };
    const kept = featuresWith({ features }, KEPT.documentation, documentation);
    return { type: 'Note', content: name, features: kept, textAlignment: 1 };
  }

  /** The views to which a node links. */
  private viewsOf(node: XmlTree): string[] {
    return childrenOf(node, 'viewRef').flatMap((link) => {
      const view = this.builder.find(attributeOf(link, 'ref'), 'view');
      if (!view)
        this.reading.repair(link, `a link leads to the view ${link.attributes.ref}, which is missing. It is left out.`);
      return view?.id ?? [];
    });
  }

  private addFigure(node: XmlTree, parent: string, depth: number): void {
    checkNesting(depth, 'figures');
    const views = this.viewsOf(node);
    const figure: FigureRecord = {
      kind: 'figure',
      id: this.newId(node),
      parent,
      order: 0,
      view: this.view,
      ...this.figureFields(node, views),
    };
    const usual = defaultSize(shownType(this.builder, figure));
    const [width, height] = [this.number(node, 'w', usual.width), this.number(node, 'h', usual.height)];
    const size = { width: width > 0 ? width : usual.width, height: height > 0 ? height : usual.height };
    this.add(
      node,
      { ...figure, bounds: relativeBounds(this.builder, parent, { ...this.pointOf(node), ...size }) },
      views,
    );
    this.builder.covers(figure.id, figure.type === 'Group' ? ['name', 'documentation'] : ['content']);
    if (!attributeOf(node, 'elementRef')) this.builder.covers(figure.id, ['concept']);
    for (const child of childrenOf(node, 'node')) this.addFigure(child, figure.id, depth + 1);
  }

  private add(node: XmlTree, record: DrawnRecord, views: string[]): void {
    const features = featuresWith(record, KEPT.viewRefs, views.join(' ') || undefined);
    this.builder.add(withStyleOf(node, { ...record, features }, shownType(this.builder, record)));
  }

  private addLine(node: XmlTree): string {
    const reference = attributeOf(node, 'relationshipRef');
    const concept = this.builder.find(reference, 'relationship');
    if (reference && !concept)
      this.reading.repair(
        node,
        `a connection shows the relationship ${reference}, which is missing. It is kept as a plain line.`,
      );
    const texts = this.reading.texts(node);
    const fields = concept
      ? { type: 'Connection', concept: concept.id, documentation: texts.documentation, ...this.ownLabel(node, concept) }
      : { type: PLAIN_LINE, ...texts };
    const id = this.newId(node);
    this.add(node, { kind: 'connection', id, order: 0, view: this.view, ...fields }, this.viewsOf(node));
    this.builder.covers(id, concept ? ['bendpoints'] : ['bendpoints', 'name', 'documentation']);
    if (concept ?? !reference) this.builder.covers(id, ['concept']);
    return id;
  }

  private join(id: string, node: XmlTree): void {
    const bends = childrenOf(node, 'bendpoint').map((bend) => this.pointOf(bend));
    const [start, end] = ['sourceAttachment', 'targetAttachment'].map((name) => {
      const attachment = childOf(node, name);
      return attachment && this.pointOf(attachment);
    });
    const endAt = (side: string, point: () => Point | undefined): string | undefined => {
      const written = attributeOf(node, side);
      const free = written ? undefined : point();
      return free ? addLooseEnd(this.builder, this.view, id, free).id : this.ids.get(written);
    };
    const source = endAt('source', () => start ?? bends.shift());
    const target = endAt('target', () => end ?? bends.pop());
    this.builder.update(this.builder.find(id, 'connection')!, { parent: source, source, target });
    this.routes.set(id, { start, bends, end });
  }

  /** Archi refuses a model in which a line does not join the two ends of its relationship. */
  private matchEnds(id: string, node: XmlTree): void {
    const line = this.builder.find(id, 'connection');
    const relationship = this.builder.find(line?.concept, 'relationship');
    if (!line || !relationship) return;
    const [from, to] = [line.source, line.target].map((end) => this.builder.find(end, 'figure', 'connection')!);
    if (from!.concept === relationship.source && to!.concept === relationship.target) return;
    const what = `the connection of ${describe(this.builder, relationship)}`;
    if (from!.concept === relationship.target && to!.concept === relationship.source && to!.kind === 'figure') {
      const { start, bends, end } = this.routes.get(id)!;
      this.routes.set(id, { start: end, bends: bends.toReversed(), end: start });
      this.builder.update(line, { parent: line.target, source: line.target, target: line.source });
      return this.reading.repair(node, `${what} runs backwards. It is turned round.`);
    }
    this.builder.update(line, { type: PLAIN_LINE, concept: undefined, name: relationship.name });
    this.reading.repair(node, `${what} does not join that relationship's ends. It is kept as a plain line.`);
    for (const { id: other } of this.builder.links(id, 'connection')) this.matchEnds(other, node);
  }
}

/** Most tools write no line for a relationship that nesting shows. Without one it would count as unused in the view. */
function addNestedLines(builder: ModelBuilder): void {
  if (builder.all('connection').some((line) => isShownByNesting(builder, line))) return;
  for (const figure of builder.all('figure')) {
    const container = builder.get(figure.parent!);
    if (!figure.concept || !isDrawn(container) || !container.concept) continue;
    for (const [from, to] of [
      [container, figure],
      [figure, container],
    ] as const) {
      for (const { id: concept } of builder.lookup('ends', endsKey(from.concept, to.concept), 'relationship')) {
        const ends: Partial<ConnectionRecord> = { parent: from.id, source: from.id, target: to.id, concept };
        const id = builder.madeUpId('nested', from.id, to.id, concept);
        builder.add({ ...ends, kind: 'connection', type: 'Connection', id, view: figure.view });
      }
    }
  }
}

export function readViews(reading: Reading): void {
  const { builder, model } = reading;
  const nodes = [...childrenOf(model, 'views', 'view'), ...childrenOf(model, 'views', 'diagrams', 'view')];
  const readers = nodes.map((node) => {
    const written = attributeOf(node, 'viewpoint');
    const viewpoint = written && viewpointIdOf(written);
    const kept: Feature[] = [
      { name: KEPT.viewpoint, value: viewpoint ? undefined : written },
      { name: KEPT.viewpointRef, value: attributeOf(node, 'viewpointRef') },
    ].filter(({ value }) => value);
    const { id } = builder.addUnfiled({
      kind: 'view',
      type: 'ArchimateDiagramModel',
      id: reading.freeId(node),
      viewpoint: viewpoint || undefined,
      ...reading.texts(node, kept),
    });
    builder.covers(id, [...TEXT_FIELDS, 'viewpoint']);
    return new ViewReader(reading, id);
  });
  readers.forEach((reader, at) => reader.read(nodes[at]!));
  addNestedLines(builder);
}
