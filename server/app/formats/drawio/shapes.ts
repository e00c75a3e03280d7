import { addTo } from '@archloom/core/basics';
import { ELEMENT_TYPES, elementTypeInfo, layerOf, type ElementType, type Layer } from '@archloom/core/language';
import { colourOf } from './cell-style';
import type { Cell } from './cells';

/** draw.io's ArchiMate libraries share one icon between the layers, and tell those apart by colour alone. */

/** For each word in a type's name, the icon that draw.io gives it, and then the older names of that icon. */
const ICONS: Readonly<Record<string, string>> = {
  Stakeholder: 'role stakeholder stake',
  Driver: 'driver',
  Assessment: 'assess assessment',
  Goal: 'goal',
  Outcome: 'outcome',
  Principle: 'principle princ',
  Requirement: 'requirement req',
  Constraint: 'constraint const',
  Meaning: 'meaning',
  Value: 'amValue value',
  Resource: 'resource',
  Capability: 'capability',
  ValueStream: 'valueStream',
  CourseOfAction: 'course courseOfAction',
  Actor: 'actor',
  Role: 'role',
  Collaboration: 'collab collaboration',
  Interface: 'interface interface2 requiredInterface',
  Process: 'proc process',
  Function: 'func function',
  Interaction: 'interaction',
  Event: 'event',
  Service: 'serv service',
  Object: 'passive businessObject dataObject',
  Contract: 'contract',
  Representation: 'representation',
  Product: 'product',
  Component: 'comp component',
  Node: 'node',
  Device: 'device',
  SystemSoftware: 'sysSw',
  Path: 'path commPath',
  CommunicationNetwork: 'netw network commNetw',
  Artifact: 'artifact',
  Equipment: 'equipment',
  Facility: 'facility',
  DistributionNetwork: 'distribution',
  Material: 'material',
  WorkPackage: 'workPackage',
  Deliverable: 'deliverable',
  Plateau: 'plateau',
  Gap: 'gap gapIcon',
  Location: 'location locationIcon',
  Grouping: 'grouping',
};

const iconsOf = (type: string): string[] =>
  ICONS[type.replace(/^(Business|Application|Technology|Implementation|Data)/, '')]?.split(' ') ?? [];

const TYPES_BY_ICON = new Map<string, ElementType[]>();
for (const type of ELEMENT_TYPES) for (const icon of iconsOf(type)) addTo(TYPES_BY_ICON, icon.toLowerCase(), type);

/** The layer whose customary hue a colour has; undefined for white, grey and black. */
function layerByColour(colour: string | undefined): Layer | undefined {
  const [r = 0, g = 0, b = 0] = [1, 3, 5].map((at) => parseInt(colourOf(colour)?.slice(at, at + 2) ?? '0', 16));
  if (Math.max(r, g, b) - Math.min(r, g, b) < 16) return undefined;
  const hue = ((Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b) * 180) / Math.PI + 360) % 360;
  if (hue < 15 || hue >= 310) return 'implementation';
  return hue < 75 ? 'business' : hue < 160 ? 'technology' : hue < 230 ? 'application' : 'motivation';
}

const MAX_JUNCTION = 22;

/** Plain shapes that draw.io's ArchiMate library offers, and that mean something only as they come from it. */
function plainShapeType({ style, box }: Cell): ElementType | undefined {
  const shape = style.get('shape') ?? (style.has('ellipse') ? 'ellipse' : '');
  const isMotivation = colourOf(style.get('fillColor'))?.toLowerCase() === '#ccccff';
  if (shape === 'ellipse' && Math.max(box.width, box.height) <= MAX_JUNCTION) return 'Junction';
  if (shape === 'folder' && style.get('dashed') === '1') return 'Grouping';
  // So the ArchiMate 2 library writes it.
  if (shape === 'mxgraph.archimate.rounded=1') return 'WorkPackage';
  if (shape === 'component' || shape === 'module') return 'ApplicationComponent';
  return !isMotivation ? undefined : shape === 'ellipse' ? 'Value' : shape === 'cloud' ? 'Meaning' : undefined;
}

/** The types that a shape can stand for. */
export function typesOfShape(cell: Cell): readonly ElementType[] {
  const { style } = cell;
  const shape = /^mxgraph\.archimate\d?\.(\w+)$/.exec(style.get('shape') ?? '')?.[1];
  if (!shape) return [plainShapeType(cell) ?? []].flat();
  if (
    style.get('shape') === 'mxgraph.archimate.representation' &&
    layerByColour(style.get('fillColor')) === 'implementation'
  )
    return ['Deliverable'];
  const badge = ['appType', 'techType', 'busType', 'motivType'].map((name) => style.get(name)).find(Boolean);
  const isFrame = /^(application|tech|business|motiv)$/.test(shape);
  const icon = !isFrame ? shape : (badge ?? (style.get('archiType') === 'rounded' ? 'workPackage' : ''));
  const types = TYPES_BY_ICON.get(icon.toLowerCase()) ?? [];
  return icon === 'role' && style.get('archiType') === 'oct' ? ['Stakeholder'] : types;
}

/** Chooses by the fill colour. Where that does not tell, the business layer is a guess. */
export function typeByColour(types: readonly ElementType[], { style }: Cell): { type: ElementType; guessed: boolean } {
  const layer = layerByColour(style.get('fillColor'));
  const chosen = types.length === 1 ? types[0] : types.find((type) => layerOf(type) === layer);
  const usual = types.find((type) => layerOf(type) === 'business')!;
  return { type: chosen ?? usual, guessed: !chosen && !types.includes('Stakeholder') };
}

export function shapeStyle(type: string): string {
  if (type === 'Junction') return 'ellipse;verticalLabelPosition=bottom';
  const { aspect, layer } = elementTypeInfo(type)!;
  const outline = layer === 'motivation' ? 'oct' : aspect === 'behavior' ? 'rounded' : 'square';
  return `shape=mxgraph.archimate3.application;appType=${iconsOf(type)[0]};archiType=${outline}${type === 'Grouping' ? ';dashed=1' : ''}`;
}
