import { compact, type ModelRecord, type Point, type Property } from '@archloom/core/model';
import { z } from 'zod';
import { hashOf } from '../digests';
import { nonEmpty } from '../model-builder';
import type { Cell } from './cells';

/**
 * What a cell that we wrote says of the model, in the attribute `archloom`. draw.io keeps it when the cell is edited and
 * copies it with the cell, so each part counts only while the cell still agrees with it.
 */
const originSchema = z.object({
  /** The id that we gave the cell. A copy has another. */
  cell: z.string(),
  type: z.string().regex(/^\w+$/),
  concept: z.string().min(1).optional(),
  name: z.string().optional(),
  /** The label, when it is not the name. */
  label: z.string().optional(),
  /** An expression made that label, with the name in it. */
  showsName: z.boolean().optional(),
  specialization: z.string().optional(),
  ends: z.tuple([z.string(), z.string()]).optional(),
  strength: z.string().optional(),
  /** The end points that we worked out, and that Archi works out again. */
  anchors: z.string().optional(),
  /** Where we put the shape. While it is there, its parent cell is its container, whatever lies around it. */
  place: z.string().optional(),
  view: z.string().optional(),
  viewpoint: z.string().optional(),
  /** Those that cannot be attributes. */
  properties: z.array(z.object({ key: z.string().optional(), value: z.string().optional() })).optional(),
  /** Of the concept, or else of the record itself. Version 1 has none, and its tooltips are not escaped. */
  digest: z.string().optional(),
  /** Of its place, ends and look. */
  sketch: z.string().optional(),
  /** On a page's root cell. `count` is of its shapes and lines. */
  count: z.number().optional(),
  version: z.number().optional(),
  model: z.object({ id: z.string().min(1), name: z.string().optional() }).optional(),
});
export type Origin = z.infer<typeof originSchema>;

export const DRAWIO_VERSION = 2;
const RESERVED = new Set(['id', 'label', 'placeholders', 'tooltip', 'archloom', 'link', 'tags']);

export const linkTo = (view: string | undefined): string | undefined => view && `data:page/id,${view}`;

export const placeText = (parent: string | undefined, { x, y }: Point): string => `${parent} ${x},${y}`;

type Drawn = Pick<Cell, 'style'> & Partial<Pick<Cell, 'parent' | 'source' | 'target' | 'box' | 'waypoints'>>;

export function sketchOf({ style, parent, source, target, box, waypoints = [] }: Drawn): string {
  const place = source
    ? [source, target, waypoints.map(({ x, y }) => [x, y])]
    : [box?.x, box?.y, box?.width, box?.height];
  return hashOf(JSON.stringify([[...style], parent, place]), 7);
}

const origins = new WeakMap<Cell['data'], Origin | undefined>();

export function originOf({ data }: Cell): Origin | undefined {
  if (!origins.has(data)) origins.set(data, parseOrigin(data));
  return origins.get(data);
}

function parseOrigin(data: Cell['data']): Origin | undefined {
  try {
    return data.archloom ? originSchema.parse(JSON.parse(data.archloom)) : undefined;
  } catch {
    // Someone edited it by hand, so the cell is read like any other.
    return undefined;
  }
}

const words = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

/** The name that we wrote while the label is as we wrote it, and else the label. */
export function nameOf({ label }: Cell, origin: Origin | undefined): string | undefined {
  return (origin && words(origin.label ?? origin.name ?? '') === words(label) ? origin.name : label) || undefined;
}

/** The name within a label that was made from it and other text, if all that text is still around it. */
export function nameWithin(label: string, { name, label: written = '', showsName }: Origin): string | undefined {
  const [before, after, more] = name && showsName ? written.trim().split(name) : [];
  if (before === undefined || after === undefined || more !== undefined) return undefined;
  const inner =
    label.startsWith(before) && label.endsWith(after) ? label.slice(before.length, label.length - after.length) : '';
  return (!inner.includes('\n') && inner.trim()) || undefined;
}

/** draw.io shows a tooltip as HTML, but edits it as text. So only what it would take for markup is escaped. */
const asTooltip = (text: string): string => text.replace(/&(?=#|\w+;)/g, '&amp;').replace(/<(?=[a-z/!?])/gi, '&lt;');
const fromTooltip = (html: string): string => html.replace(/&(lt|amp);/g, (_, name) => (name === 'lt' ? '<' : '&'));

/** The tooltip is the documentation, and the cell's other data are properties. */
export function textsOf({ data }: Cell, origin: Origin | undefined): Pick<ModelRecord, 'documentation' | 'properties'> {
  const { tooltip, archloom, ...others } = data;
  const isOurLink = ([key, value]: [string, string]): boolean => key === 'link' && value === linkTo(origin?.view);
  const properties = Object.entries(others)
    .filter((entry) => !isOurLink(entry))
    .map(([key, value]): Property => compact({ key, value: value || undefined }));
  const documentation = (origin?.digest === undefined ? tooltip : fromTooltip(tooltip ?? '')) || undefined;
  return { documentation, properties: nonEmpty([...(origin?.properties ?? []), ...properties]) };
}

export function dataOf(record: ModelRecord, origin: Origin): Record<string, string | undefined> {
  const { documentation = '', properties = [] } = record;
  const keys = properties.map(({ key = '' }) => key);
  const fit =
    new Set(keys).size === keys.length && keys.every((key) => /^(?!xml)[a-z][\w.-]*$/i.test(key) && !RESERVED.has(key));
  const listed = fit ? undefined : properties.map(({ key, value }) => ({ key, value }));
  return {
    // Without one, draw.io would show all the data there, ours too.
    tooltip: asTooltip(documentation),
    ...Object.fromEntries(fit ? properties.map(({ key = '', value = '' }) => [key, value]) : []),
    archloom: JSON.stringify({ ...origin, properties: listed }),
  };
}
