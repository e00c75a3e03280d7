import { isElementType } from '@archloom/core/language';
import {
  bendsOf,
  boundsOf,
  featureOf,
  isDrawn,
  isShownByNesting,
  labelOf,
  specializationOf,
  type ConceptRecord,
  type ConnectionRecord,
  type DrawnRecord,
  type FigureRecord,
  type Model,
  type ModelRecord,
  type Size,
  type ViewRecord,
} from '@archloom/core/model';
import {
  buildScene,
  connectionLook,
  figureLook,
  fontOf,
  textWidth,
  type FigureLook,
  type Scene,
} from '@archloom/core/scene';
import { toBase64 } from '@exodus/bytes/base64.js';
import { deflateSync } from 'fflate';
import type { Written } from '../content';
import { digestsOf, textsDigest, type Digest } from '../digests';
import { wholePoint } from '../drawing';
import { Losses } from '../losses';
import { CONCEPT_FIELDS, joinedOnly, portableConcepts, TEXT_FIELDS } from '../portable';
import { escapeText } from '../xml/write-xml';
import { documentBytes, element, treeText, xmlSafe, type XmlDraft } from '../xml/xml-tree';
import { arrowStyle, lineStyle } from './arrows';
import { dataOf, DRAWIO_VERSION, linkTo, placeText, sketchOf, type Origin } from './cell-data';
import { STYLE_FEATURES, STYLE_FIELDS, styleText } from './cell-style';
import { parseStyle, type CellStyle } from './cells';
import { shapeStyle } from './shapes';

const FIGURE_FIELDS = [...STYLE_FIELDS, ...'bounds concept referencedView content textPosition borderType'.split(' ')];
const LINE_FIELDS = [...STYLE_FIELDS, ...'source target concept bendpoints lineType'.split(' ')];
const ICON_ROOM = 20;
const ANCHORS = ['exitX', 'exitY', 'entryX', 'entryY'];

/** Ids that no record has, for the two cells that every page starts with. */
const rootCells = (model: Model): string[] => ['0', '1'].map((id) => (model.get(id) ? `archloom-layer-${id}` : id));

export function anchorsOf(style: CellStyle): string {
  return ANCHORS.map((name) => style.get(name)).join();
}

/** draw.io lets a name run through the icon. It goes beside that or, if a word is too wide there, under it. */
function clearOfIcon(look: FigureLook, { width, height }: Size): string {
  if (look.verticalTextAlignment) return '';
  const sides = look.textAlignment ? ['Right'] : ['Right', 'Left'];
  const room = width - 4 - sides.length * ICON_ROOM;
  const fits = (look.text ?? '').split(/\s/).every((word) => textWidth(word, fontOf(look)) <= room);
  return (fits || height < 2 * ICON_ROOM ? sides : ['Top']).map((side) => `;spacing${side}=${ICON_ROOM}`).join('');
}

class PageWriter {
  private readonly scene: Scene;
  private readonly layer: string;

  constructor(
    private readonly model: Model,
    private readonly view: ViewRecord,
    private readonly losses: Losses,
    private readonly concepts: ReadonlyMap<string | undefined, ConceptRecord>,
    private readonly digestOf: (record: ModelRecord) => Digest,
  ) {
    this.scene = buildScene(model, view.id);
    this.layer = rootCells(model)[1]!;
  }

  graph(): XmlDraft {
    const { model, view } = this;
    const drawn = model.descendants(view.id).filter(isDrawn);
    const figures = drawn.filter((record) => record.kind === 'figure');
    const all = drawn.filter((record) => record.kind === 'connection');
    const lines = joinedOnly(all, figures);
    this.losses.noteAll(
      'lines with a missing end',
      all.filter((line) => !lines.has(line)),
    );
    this.losses.noteRest(view, [...TEXT_FIELDS, 'viewpoint']);
    if (view.type !== 'ArchimateDiagramModel')
      this.losses.note('sketches and canvases, which became plain pages', view);
    const [root] = rootCells(model);
    const origin = { cell: root!, type: view.type, version: DRAWIO_VERSION, view: view.id, viewpoint: view.viewpoint };
    const data = dataOf(view, {
      ...origin,
      digest: this.digestOf(view),
      count: figures.length + lines.size,
      model: { id: model.rootId, name: model.root.name },
    });
    const routes = new Map(this.scene.connections.map(({ id, points }) => [id, points]));
    const boxes = new Map(this.scene.figures.map(({ id, box }) => [id, box]));
    const anchors = ({ id, source = '', target = '' }: ConnectionRecord): CellStyle =>
      new Map(
        (
          [
            ['exit', boxes.get(source), routes.get(id)?.[0]],
            ['entry', boxes.get(target), routes.get(id)?.at(-1)],
          ] as const
        ).flatMap(([name, box, point]): [string, string][] => {
          if (!box?.width || !box.height || !point) return [];
          const fraction = (value: number): string => String(Number(value.toFixed(4)));
          return [
            [`${name}X`, fraction((point.x - box.x) / box.width)],
            [`${name}Y`, fraction((point.y - box.y) / box.height)],
            [`${name}Perimeter`, '0'],
          ];
        }),
      );
    return element('mxGraphModel', { grid: 1, gridSize: 10, page: 0 }, [
      element('root', {}, [
        this.object({ label: '', ...data, id: root }, element('mxCell'), view),
        element('mxCell', { id: this.layer, parent: root }),
        ...figures.map((figure) => this.vertex(figure)),
        ...[...lines].map((line) => this.edge(line, anchors(line))),
      ]),
    ]);
  }

  private object(data: Record<string, string | undefined>, cell: XmlDraft, owner: DrawnRecord | ViewRecord): XmlDraft {
    const safe = Object.entries(data).map(([name, value]) => [name, value && xmlSafe(value)] as const);
    if (safe.some(([name, value]) => value !== data[name]))
      this.losses.note('control characters, which became spaces', owner);
    return element('object', Object.fromEntries(safe), [cell]);
  }

  private cell(record: DrawnRecord, label: string, more: Partial<Origin>, cell: XmlDraft): XmlDraft {
    const concept = this.concepts.get(record.concept);
    const name = labelOf(this.model, record) || undefined;
    const data = dataOf(concept ?? record, {
      cell: record.id,
      type: concept?.type ?? record.type.replace(/\W/g, ''),
      concept: concept?.id,
      name,
      label: label === (name ?? '') ? undefined : label,
      showsName: featureOf(record, 'labelExpression')?.includes('${name}') || undefined,
      specialization: specializationOf(this.model, concept) || undefined,
      digest: concept ? this.digestOf(concept) : textsDigest({ ...record, name, type: undefined }),
      ...more,
    });
    // A cell has one set of texts: its concept's, or else its own. A note's name is not its label.
    const texts = TEXT_FIELDS.filter((field) => (field === 'name' ? record.name === name : !concept));
    const fields = [...texts, ...(record.kind === 'figure' ? FIGURE_FIELDS : LINE_FIELDS)];
    this.losses.noteRest(record, fields, (feature) => STYLE_FEATURES.includes(feature));
    const link = linkTo(more.view);
    const html = escapeText(xmlSafe(label).replace(/\r\n?/g, '\n')).replaceAll('>', '&gt;').replaceAll('\n', '<br>');
    return this.object({ label: html, ...data, link, id: record.id }, cell, record);
  }

  private vertex(figure: FigureRecord): XmlDraft {
    const [look, box] = [figureLook(this.model, figure), boundsOf(this.model, figure)];
    const isElement = this.concepts.has(figure.concept) && isElementType(look.type);
    const tabbed = figure.type === 'Group' && !look.alternate;
    const dogEared = figure.type === 'Note' && !look.borderType;
    const plain = tabbed
      ? `shape=folder;tabWidth=${Math.ceil(textWidth(look.text?.split('\n')[0] ?? '', fontOf(look))) + 20};tabHeight=20;tabPosition=left`
      : dogEared
        ? 'shape=note;size=12'
        : 'rounded=0';
    const holds =
      this.model.children(figure.id, 'figure').length > 0 ? ';container=1;collapsible=0;recursiveResize=0' : '';
    const style = `${isElement ? shapeStyle(look.type) + clearOfIcon(look, box) : plain};html=1;whiteSpace=wrap;${styleText(figure, look)}${holds};`;
    const parent = figure.parent === this.view.id ? this.layer : figure.parent;
    const cell = element('mxCell', { style: xmlSafe(style), vertex: 1, parent }, [
      element('mxGeometry', { ...box, as: 'geometry' }),
    ]);
    const label = look.type === 'Junction' ? '' : (look.text ?? '');
    return this.cell(
      figure,
      label,
      {
        place: placeText(parent, box),
        sketch: sketchOf({ style: parseStyle(xmlSafe(style)), parent, box }),
        view: this.model.find(figure.referencedView, 'view')?.id,
      },
      cell,
    );
  }

  private edge(line: ConnectionRecord, anchors: CellStyle): XmlDraft {
    const { model } = this;
    const look = connectionLook(model, line);
    const concept = this.concepts.get(line.concept);
    const relationship = concept?.kind === 'relationship' ? concept : undefined;
    const notation = relationship ? arrowStyle(relationship) : lineStyle(line.lineType);
    const parts = [
      'edgeStyle=none;rounded=0;html=1',
      notation,
      styleText(line, look),
      ...[...anchors].map((pair) => pair.join('=')),
    ];
    const waypoints = bendsOf(model, line).map(wholePoint);
    const points = waypoints.map((point) => element('mxPoint', { ...point }));
    const geometry = element('mxGeometry', { relative: 1, as: 'geometry' }, [
      points.length > 0 ? element('Array', { as: 'points' }, points) : undefined,
    ]);
    const visible = isShownByNesting(model, line) ? 0 : undefined;
    const { source, target } = line;
    const style = xmlSafe(`${parts.filter(Boolean).join(';')};`);
    const cell = element('mxCell', { style, edge: 1, parent: this.layer, source, target, visible }, [geometry]);
    const sketch = sketchOf({ style: parseStyle(style), parent: this.layer, source, target, waypoints });
    const ends: Origin['ends'] = relationship && [relationship.source!, relationship.target!];
    return this.cell(
      line,
      look.text ?? '',
      { ends, strength: relationship?.strength, anchors: anchorsOf(anchors), sketch },
      cell,
    );
  }
}

/** A page for each view, in the shapes of draw.io's own ArchiMate library. */
export function writeDrawio(model: Model, { compress }: { compress?: boolean } = {}): Written {
  const losses = new Losses(model, 'A draw.io diagram');
  const { elements, relationships } = portableConcepts(model, losses);
  const concepts = new Map([...elements, ...relationships].map((concept) => [concept.id, concept]));
  for (const concept of concepts.values()) {
    if (model.count('concept', concept.id) === 0) losses.note('concepts that are on no view', concept);
    else losses.noteRest(concept, CONCEPT_FIELDS);
    if (concept.profiles?.[1]) losses.note('a second specialization', concept);
  }
  losses.noteRest(model.root, ['name']);
  for (const folder of model.all('folder')) {
    if (folder.folderType) losses.noteRest(folder, ['name']);
    else losses.note('folders', folder);
  }
  const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
  const digestOf = digestsOf(model);
  const pages = model.all('view').map((view) => {
    const graph = new PageWriter(model, view, losses, concepts, digestOf).graph();
    const content = compress ? toBase64(deflateSync(encode(encodeURIComponent(treeText(graph, ''))))) : [graph];
    return element('diagram', { id: view.id, name: xmlSafe(view.name ?? '') }, content);
  });
  const file = element('mxfile', { host: 'Archloom', compressed: String(!!compress) }, pages);
  return { data: documentBytes(file), losses: losses.sentences() };
}
