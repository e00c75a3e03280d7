import { layerOf, typeLabel, viewpointAllows, type Layer } from '@archloom/core/language';
import {
  boundsOf,
  compact,
  defaultSize,
  expectRecord,
  figureTypesOf,
  holdsContent,
  quote,
  Refusal,
  shownType,
  toStoredBounds,
  withStyle,
  type Box,
  type FigureRecord,
  type Model,
  type Size,
  type StyleChange,
  type ViewRecord,
} from '@archloom/core/model';
import type { Outcome } from '@archloom/core/protocol';
import { sizeToFit } from '@archloom/core/scene';
import type { Edit } from '../handler';
import { connectFigure, connectToContainer } from './auto-connect';
import { expectContainer, setStyle } from './figures';
import { figureCountIn, freePlace, orderBehindEnclosed } from './free-place';

export type Placement = Partial<Box> &
  StyleChange & {
    readonly parentViewObjectId?: string;
    readonly autoSize?: boolean;
    readonly recede?: boolean;
    readonly mayRecede?: true;
  };
type FigureContent = Pick<
  FigureRecord,
  'type' | 'concept' | 'referencedView' | 'name' | 'content' | 'documentation' | 'properties' | 'imagePath'
>;

/** As from Archi's palette. A canvas figure with neither border nor fill could not be seen. */
const FIRST_STYLES: Readonly<Record<string, StyleChange | undefined>> = {
  Group: { textAlignment: 'left' },
  Grouping: { textAlignment: 'left' },
  Note: { textAlignment: 'left' },
  CanvasModelBlock: { textAlignment: 'left', borderColor: '#000000' },
  CanvasModelSticky: { borderColor: '#c0c0c0', fillColor: '#ffffb5' },
};

/** Pale, and still the colour of their layer. */
const BACKDROPS: Readonly<Record<Layer, string>> = {
  motivation: '#ececff',
  strategy: '#fbf2de',
  business: '#ffffe3',
  application: '#e3ffff',
  technology: '#eaf6e3',
  physical: '#eaf6e3',
  implementation: '#fff3f3',
  other: '#f4f4f4',
};

function sizeFor(model: Model, figure: FigureRecord, { width, height, autoSize = true }: Placement): Size {
  if (width !== undefined && height !== undefined) return { width, height };
  const image = figure.type.endsWith('Image') ? boundsOf(model, figure) : undefined;
  if (image) {
    const scale = width
      ? width / image.width
      : height
        ? height / image.height
        : Math.min(1, 600 / Math.max(image.width, image.height));
    return { width: Math.max(1, image.width * scale), height: Math.max(1, image.height * scale) };
  }
  const usual = defaultSize(shownType(model, figure));
  const fitted = autoSize
    ? sizeToFit(model, figure, width ?? (holdsContent(figure.type) && !figure.content ? usual.width : undefined))
    : usual;
  return { width: width ?? fitted.width, height: height ?? fitted.height };
}

/** Adds a figure of any type, sized to its text and at a free place unless the placement says otherwise. What it is drawn round stays in sight. */
export function addFigure(
  { model, newId }: Edit,
  view: ViewRecord,
  content: FigureContent,
  placement: Placement,
): FigureRecord {
  const allowed = figureTypesOf(view.type);
  if (!allowed.includes(content.type)) {
    const what = content.concept ? 'ArchiMate elements' : `a ${content.type}`;
    const kind = { SketchModel: 'a sketch', CanvasModel: 'a canvas' }[view.type] ?? 'an ArchiMate view';
    throw new Refusal(
      'NOT_ALLOWED',
      `The view ${quote(view.name)} is ${kind} and cannot show ${what}.`,
      'Use another view or another type.',
      { alternatives: allowed },
    );
  }
  const parent = expectContainer(model, view, placement.parentViewObjectId);
  const bare: FigureRecord = compact({
    ...content,
    kind: 'figure',
    id: newId(content.concept),
    parent: parent.id,
    view: view.id,
    order: 0,
  });
  const type = shownType(model, bare);
  const styled = withStyle(bare, type, { ...FIRST_STYLES[type], ...placement });
  const size = sizeFor(model, styled, placement);
  const place =
    placement.x !== undefined && placement.y !== undefined
      ? { x: placement.x, y: placement.y }
      : freePlace(model, styled, size);
  const box = { ...size, x: placement.x ?? place.x, y: placement.y ?? place.y };
  // A note may be meant to cover something.
  const mayEnclose = !holdsContent(type) && (type.startsWith('Group') || !!(placement.width ?? placement.height));
  const order = mayEnclose ? orderBehindEnclosed(model, parent.id, box) : undefined;
  const figure = setStyle(model, model.add({ ...styled, bounds: toStoredBounds(box) }, order), placement);

  const parentType = shownType(model, parent);
  const canRecede = parent.kind === 'figure' && parent.fillColor === undefined && parentType !== 'Grouping';
  // A container that already holds figures has the look that its author accepted.
  if (canRecede && (placement.recede ?? (placement.mayRecede && figureCountIn(model, parent.id) === 1)))
    model.update(parent, { fillColor: BACKDROPS[layerOf(parentType)] });
  return figure;
}

export function showElement(
  edit: Edit,
  view: ViewRecord,
  elementId: string,
  placement: Placement & { autoConnect?: boolean },
): Outcome {
  const element = expectRecord(edit.model, elementId, 'element');
  const figure = addFigure(edit, view, { type: 'DiagramObject', concept: element.id }, placement);
  connectToContainer(edit, figure, figure.parent);
  if (placement.autoConnect) connectFigure(edit, figure);
  const outcome = { id: figure.id, conceptId: element.id };
  if (viewpointAllows(view.viewpoint, element.type)) return outcome;
  return { ...outcome, warnings: [`${typeLabel(element.type)} is outside the view's viewpoint, ${view.viewpoint}.`] };
}
