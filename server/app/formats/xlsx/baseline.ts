import { badFile } from '../content';
import type { Digest } from '../digests';
import type { MatrixMark } from '../tables/matrix';
import type { Table } from '../tables/table';
import type { Sheet } from './write-workbook';

/** The hidden sheet that records a workbook as it was exported, by which its reader tells what a person changed. */
export interface Baseline {
  readonly marks: readonly MatrixMark[];
  /** Empty in version 1. */
  readonly digests: ReadonlyMap<string, Digest>;
}

const HEADING = 'archloom-workbook';
const VERSION = 2;
/** Starts a row of two cells. Those rows together hold the digests by id, in the form of a URL's query. */
const DIGESTS = 'digests';
const PIECE = /.{1,30000}/g;

export function baselineSheet({ marks, digests }: Baseline): Sheet {
  const text = new URLSearchParams([...digests]).toString();
  const rows = [[HEADING, String(VERSION)], ...marks, ...(text.match(PIECE) ?? []).map((piece) => [DIGESTS, piece])];
  return { name: 'Archloom', form: 'hidden', widths: [40], rows: rows.map((row) => row.entries()) };
}

export const isBaseline = ({ rows }: Table): boolean => rows[0]?.cells.get(0) === HEADING;

export function baselineIn({ rows: [top, ...rows] }: Table): Baseline {
  const version = top?.cells.get(1);
  if (Number(version) > VERSION)
    throw badFile(`It is a workbook of version ${version}, from a newer Archloom.`, 'Update Archloom.');
  const marks: MatrixMark[] = [];
  let text = '';
  for (const { cells } of rows) {
    const [first = '', second = '', third = ''] = [0, 1, 2].map((column) => cells.get(column));
    if (first === DIGESTS && !third) text += second;
    else marks.push([first, second, third]);
  }
  return { marks, digests: new Map(new URLSearchParams(text)) };
}
