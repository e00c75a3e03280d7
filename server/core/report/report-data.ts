import { onOneLine, quote } from '../model';

/** All that the HTML report tells, as plain data. It travels in the report, beside the script that reads it. */

export interface Described {
  readonly name?: string;
  readonly documentation?: string;
  readonly properties?: readonly (readonly [key: string, value: string])[];
}

/** What is written about something that has no page of its own. Each property is a line. */
export type Remark = readonly [subject: string, documentation: string, properties: string];

export const REMARK_TITLES = { folders: 'Folders', drawn: 'Groups, notes and lines' };

/** A view, element or relationship. Entries refer to each other by their place in the list. */
export interface Entry extends Described {
  readonly kind: 'view' | 'element' | 'relationship';
  readonly id: string;
  /** In words, with its specialization or viewpoint. */
  readonly type: string;
  readonly folders?: readonly string[];
  /** Of an element. */
  readonly fill?: string;
  /** Of a relationship. A missing one is -1. */
  readonly ends?: readonly [source: number, target: number];
  /** Of a view. */
  readonly shows?: readonly number[];
  /** Of a view: the texts in its picture. */
  readonly drawn?: string;
  /** Of a view. */
  readonly remarks?: readonly Remark[];
}

/** A part of the catalogue: the entries from `start` up to `end`. */
export interface Listing {
  readonly id: string;
  readonly name: string;
  readonly start: number;
  readonly end: number;
}

export interface ReportData {
  /** In the order in which they are listed. */
  readonly entries: readonly Entry[];
  readonly listings: readonly Listing[];
}

/** The ids of the elements that hold the data and each picture, as gzip in base64. */
export const PACKED = { data: 'packed-data', picture: (view: number): string => `packed-${view}` };

/** Follows from the record's id, so that a link into the report stays good in the next one. */
export const anchorOf = ({ id }: { readonly id: string }): string =>
  `r-${id.replace(/[^A-Za-z\d-]/gu, (odd) => `_${odd.codePointAt(0)}_`)}`;

export function titleOf({ entries }: ReportData, { name = '', type, ends }: Entry): string {
  if (!ends) return name;
  const [source, target] = ends.map((at) => {
    const end = entries[at];
    return end?.name ? quote(end.name) : `(${end?.type ?? 'missing'})`;
  });
  return `${type} ${source} → ${target}${onOneLine(name) && ` (${quote(name)})`}`;
}

export const subtitleOf = ({ type, folders }: Entry): string => (folders ? `${type} · ${folders.join(' / ')}` : type);
