import { ACCESS_TYPES, layerOf, nearestNames } from '@archloom/core/language';
import {
  bendsOf,
  boundsOf,
  compact,
  folderPath,
  isConcept,
  isDrawn,
  isShownByNesting,
  labelOf,
  profileOf,
  Refusal,
  shorten,
  shownType,
  styleOf,
  type ConceptRecord,
  type DrawnRecord,
  type Model,
  type ModelRecord,
} from '@archloom/core/model';
import { z } from 'zod';
import { appearancesOf } from '../../analysis/usage';
import { anchorOf } from '../../operations/views/anchors';
import type { OpenModel } from '../../workspace/open-model';
import type { ToolCall } from '../tool-call';

/** Records as agents read them. */

export type Row = Record<string, unknown> & { id: string };

export const FIELD_SELECTION = {
  fields: z.string().optional().describe('minimal, standard, full, or field names with commas'),
  exclude: z.array(z.string()).optional(),
};

const PRESETS = ['minimal', 'standard', 'full'] as const;
type Preset = (typeof PRESETS)[number];

const SHORT_TEXT = 200;
const MAX_APPEARANCES = 40;

const FIELD_NAMES = [
  'id',
  'type',
  'name',
  'layer',
  'specialization',
  'documentation',
  'properties',
  'folderId',
  'folder',
  'views',
  'viewCount',
  'relationshipCount',
  'junctionType',
  'sourceId',
  'sourceName',
  'targetId',
  'targetName',
  'accessType',
  'associationDirected',
  'influenceStrength',
  'viewpoint',
  'connectionRouterType',
  'label',
  'conceptId',
  'viewId',
  'referencedViewId',
  'parentId',
  'position',
  'size',
  'routingPoints',
  'hidden',
  'style',
  'anchor',
];

/** A figure or line with its geometry. A figure's position is relative to its parent, which is left out for the view itself. */
export function drawnRow(model: Model, drawn: DrawnRecord): Row {
  const row = {
    id: drawn.id,
    type: shownType(model, drawn),
    label: shorten(labelOf(model, drawn), SHORT_TEXT) || undefined,
    conceptId: drawn.concept,
  };
  if (drawn.kind === 'connection') {
    const routingPoints =
      drawn.bendpoints && bendsOf(model, drawn).map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) }));
    return compact({
      ...row,
      sourceId: drawn.source,
      targetId: drawn.target,
      routingPoints,
      hidden: isShownByNesting(model, drawn) || undefined,
    });
  }
  const { x, y, width, height } = boundsOf(model, drawn);
  return compact({
    ...row,
    referencedViewId: drawn.referencedView,
    parentId: drawn.parent === drawn.view ? undefined : drawn.parent,
    position: { x, y },
    size: { width, height },
  });
}

function drawnDetail(model: Model, drawn: DrawnRecord): Record<string, unknown> {
  const style = styleOf(drawn, shownType(model, drawn));
  return {
    style: Object.keys(style).length > 0 ? style : undefined,
    anchor: drawn.kind === 'figure' ? anchorOf(drawn) : undefined,
  };
}

function conceptDetail(model: Model, concept: ConceptRecord): Record<string, unknown> {
  const specialization = profileOf(model, concept)?.name;
  if (concept.kind === 'element')
    return {
      layer: layerOf(concept.type),
      specialization,
      junctionType: concept.type === 'Junction' ? (concept.junctionType ?? 'and') : undefined,
    };
  return {
    specialization,
    sourceName: model.find(concept.source)?.name,
    targetName: model.find(concept.target)?.name,
    accessType: concept.type === 'AccessRelationship' ? ACCESS_TYPES[concept.accessType ?? 0] : undefined,
    associationDirected: concept.directed,
    influenceStrength: concept.strength,
  };
}

function usageDetail(model: Model, concept: ConceptRecord): Record<string, unknown> {
  const appearances = appearancesOf(model, concept);
  return {
    relationshipCount: model.links(concept.id, 'relationship').length,
    viewCount: new Set(appearances.map(({ view }) => view)).size,
    views: appearances
      .slice(0, MAX_APPEARANCES)
      .map(({ id, view }) => ({ viewId: view, name: model.get(view)?.name, viewObjectId: id })),
  };
}

function rowAt(model: Model, record: ModelRecord, preset: Preset): Row {
  const row: Row = isDrawn(record)
    ? drawnRow(model, record)
    : { id: record.id, type: shownType(model, record), name: record.name ?? '' };
  if (record.kind === 'relationship') Object.assign(row, { sourceId: record.source, targetId: record.target });
  if (preset === 'minimal') return compact(row);

  row.documentation = record.documentation && shorten(record.documentation, preset === 'full' ? Infinity : SHORT_TEXT);
  if (isConcept(record)) Object.assign(row, conceptDetail(model, record));
  else if (isDrawn(record)) Object.assign(row, drawnDetail(model, record));
  else if (record.kind === 'view')
    Object.assign(row, {
      viewpoint: record.viewpoint,
      connectionRouterType: record.connectionRouterType === 2 ? 'manhattan' : undefined,
    });
  else if (record.kind === 'profile')
    Object.assign(row, {
      type: 'specialization',
      conceptType: record.conceptType,
      imagePath: record.imagePath,
      usageCount: model.count('profile', record.id),
    });
  else if (record.kind === 'image')
    Object.assign(row, {
      name: undefined,
      imagePath: record.id,
      mimeType: record.mimeType,
      width: record.width,
      height: record.height,
      bytes: Buffer.byteLength(record.base64, 'base64'),
    });
  row.properties = record.properties?.map(({ key = '', value = '' }) => ({
    key,
    value: shorten(value, preset === 'full' ? Infinity : SHORT_TEXT),
  }));
  if (preset === 'standard') return compact(row);

  if (isDrawn(record)) Object.assign(row, { viewId: record.view, label: labelOf(model, record) || undefined });
  else if (model.find(record.parent, 'folder'))
    Object.assign(row, { folderId: record.parent, folder: folderPath(model, model.get(record.parent!)!) });
  return compact(isConcept(record) ? Object.assign(row, usageDetail(model, record)) : row);
}

interface Selection {
  readonly fields?: string;
  readonly exclude?: readonly string[];
}

/** The names in a list of fields; undefined for a preset. */
const namedFields = (fields: string): string[] | undefined =>
  PRESETS.some((name) => name === fields) ? undefined : fields.split(',').map((name) => name.trim());

export function checkSelection({ fields = 'full', exclude = [] }: Selection): void {
  const unknown = [...(namedFields(fields) ?? []), ...exclude].find((name) => !FIELD_NAMES.includes(name));
  if (unknown === undefined) return;
  throw new Refusal(
    'INVALID_ARGUMENT',
    `There is no field "${shorten(unknown, 60)}".`,
    `Did you mean ${nearestNames(unknown, [...PRESETS, ...FIELD_NAMES])[0]}?`,
    { alternatives: FIELD_NAMES },
  );
}

/** Marks a row whose record is not, or not yet, what a person sees. */
export function markPending(open: OpenModel, record: ModelRecord, row: Row): Row {
  return open.document.model.get(record.id) === record ? row : { ...row, pending: true };
}

/**
 * Makes rows with the fields that the call, or else the session's filter, or else the tool asks for. `more` gives fields
 * of the tool's own, which only `exclude` takes away.
 */
export function rowMaker(
  call: ToolCall,
  open: OpenModel,
  selection: Selection,
  usual: Preset,
  model = call.read(open),
): (record: ModelRecord, more?: object) => Row {
  const { fields = call.agent.filter.fields ?? usual, exclude = call.agent.filter.exclude ?? [] } = selection;
  const preset = PRESETS.find((name) => name === fields);
  if (preset && exclude.length === 0)
    return (record, more) => markPending(open, record, Object.assign(rowAt(model, record, preset), more));
  const named = namedFields(fields);
  checkSelection({ fields, exclude });
  return (record, more = {}) => {
    const row = Object.assign(rowAt(model, record, preset ?? 'full'), more);
    const isAskedFor = (name: string): boolean => !named || named.includes(name) || name in more;
    for (const name in row) if (name !== 'id' && (exclude.includes(name) || !isAskedFor(name))) delete row[name];
    return markPending(open, record, row);
  };
}
