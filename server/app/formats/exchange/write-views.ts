import {
  absoluteBoundsOf,
  bendsOf,
  featureOf,
  isDrawn,
  isShownByNesting,
  labelOf,
  shownType,
  unionOf,
  type ConnectionRecord,
  type DrawnRecord,
  type FigureRecord,
  type Model,
  type Point,
  type ViewRecord,
} from '@archloom/core/model';
import { wholePoint } from '../drawing';
import { joinedOnly } from '../portable';
import { childrenOf, element, xmlSafe, type XmlDraft } from '../xml/xml-tree';
import { keptXml } from './kept-xml';
import { STYLE_FEATURES, STYLE_FIELDS, styleElement } from './style';
import { KEPT, viewpointNameOf } from './vocabulary';
import type { Writing } from './writing';

const FIGURE_FIELDS = [...STYLE_FIELDS, 'bounds', 'concept', 'referencedView', 'content', 'documentation'];
const LINE_FIELDS = [...STYLE_FIELDS, 'source', 'target', 'concept', 'bendpoints', 'name', 'documentation'];
const LEFT = 1;

class ViewWriter {
  private readonly model: Model;
  /** Exchange coordinates cannot be negative. */
  private shift: Point = { x: 0, y: 0 };

  constructor(
    private readonly writing: Writing,
    private readonly view: ViewRecord,
  ) {
    this.model = writing.model;
  }

  write(): XmlDraft {
    const { model, view, writing } = this;
    const drawn = model.descendants(view.id).filter(isDrawn);
    const figures = drawn.filter((record) => record.kind === 'figure');
    const all = drawn.filter((record) => record.kind === 'connection').sort((a, b) => a.order - b.order);
    const lines = joinedOnly(all, figures);
    writing.losses.noteAll(
      'lines with a missing end',
      all.filter((line) => !lines.has(line)),
    );
    const bends = new Map([...lines].map((line) => [line, bendsOf(model, line).map(wholePoint)]));
    const { x = 0, y = 0 } =
      unionOf([
        ...figures.map((figure) => absoluteBoundsOf(model, figure)),
        ...[...bends.values()].flat().map((point) => ({ ...point, width: 0, height: 0 })),
      ]) ?? {};
    this.shift = { x: Math.max(-x, 0), y: Math.max(-y, 0) };
    if (x < 0 || y < 0) writing.losses.note('negative coordinates, so these views were moved as a whole', view);
    writing.noteRest(view, ['name', 'documentation', 'properties', 'viewpoint']);

    const viewpointRef = featureOf(view, KEPT.viewpointRef);
    const defined = viewpointRef && childrenOf(keptXml(model.root, KEPT.viewpoints), 'viewpoint');
    const viewpoint = viewpointNameOf(view.viewpoint) ?? featureOf(view, KEPT.viewpoint);
    const attributes = {
      identifier: writing.id(view.id),
      'xsi:type': 'Diagram',
      viewpoint: viewpoint && xmlSafe(viewpoint),
      viewpointRef:
        defined && defined.some((node) => node.attributes.identifier === viewpointRef) ? viewpointRef : undefined,
    };
    return element('view', attributes, [
      ...writing.texts(view),
      ...model.children(view.id, 'figure').map((figure) => this.node(figure)),
      ...[...bends].map(([line, points]) => this.connection(line, points)),
    ]);
  }

  private located({ x, y }: Point): { x: number; y: number } {
    return { x: x + this.shift.x, y: y + this.shift.y };
  }

  /** The label, documentation, style and links, which nodes and connections share. */
  private common(
    record: DrawnRecord,
    fields: string[],
    showsConcept: boolean,
    link?: string,
  ): (XmlDraft | undefined)[] {
    const { model, writing } = this;
    const expression = featureOf(record, 'labelExpression');
    const fixedLabel = showsConcept && expression && !expression.includes('$') ? expression : undefined;
    writing.noteRest(record, fields, fixedLabel ? [...STYLE_FEATURES, 'labelExpression'] : STYLE_FEATURES);
    const views = [link, ...(featureOf(record, KEPT.viewRefs)?.split(' ') ?? [])];
    return [
      ...writing.text('label', record, 'name', showsConcept ? fixedLabel : labelOf(model, record)),
      ...writing.text(
        'documentation',
        record,
        'documentation',
        record.documentation ?? featureOf(record, KEPT.documentation),
      ),
      styleElement(record, shownType(model, record)),
      ...views.flatMap((id) => (id && writing.included.has(id) ? element('viewRef', { ref: writing.id(id) }) : [])),
    ];
  }

  private node(figure: FigureRecord): XmlDraft {
    const { model, writing } = this;
    const { width, height, ...corner } = absoluteBoundsOf(model, figure);
    const children = model.children(figure.id, 'figure');
    const showsElement = writing.included.has(model.find(figure.concept, 'element')?.id);
    const type = showsElement ? 'Element' : figure.type === 'Group' || children.length > 0 ? 'Container' : 'Label';
    const isText = figure.type === 'Group' || figure.type === 'Note';
    if (!showsElement && !isText && !writing.included.has(figure.referencedView))
      writing.losses.note('these figures, which became plain boxes', figure);
    const attributes = {
      identifier: writing.id(figure.id),
      elementRef: showsElement ? writing.id(figure.concept!) : undefined,
      'xsi:type': type,
      ...this.located(corner),
      w: Math.max(width, 1),
      h: Math.max(height, 1),
    };
    const fields = [...FIGURE_FIELDS];
    if (isText && figure.textAlignment === LEFT) fields.push('textAlignment');
    if (figure.name === labelOf(model, figure)) fields.push('name');
    return element('node', attributes, [
      ...this.common(figure, fields, showsElement, figure.referencedView),
      ...children.map((child) => this.node(child)),
    ]);
  }

  private connection(line: ConnectionRecord, bends: Point[]): XmlDraft {
    const { model, writing } = this;
    const showsRelationship = writing.included.has(model.find(line.concept, 'relationship')?.id);
    const attributes = {
      identifier: writing.id(line.id),
      relationshipRef: showsRelationship ? writing.id(line.concept!) : undefined,
      'xsi:type': !showsRelationship ? 'Line' : isShownByNesting(model, line) ? 'NestingRelationship' : 'Relationship',
      source: writing.id(line.source!),
      target: writing.id(line.target!),
    };
    return element('connection', attributes, [
      ...this.common(line, LINE_FIELDS, showsRelationship),
      ...bends.map((point) => element('bendpoint', this.located(point))),
    ]);
  }
}

export function viewElement(writing: Writing, view: ViewRecord): XmlDraft {
  return new ViewWriter(writing, view).write();
}
