import { Refusal } from '@archloom/core/model';
import { z } from 'zod';

/** Leaves room for the rest of a reply within the 10 KB at which some clients cut it off. */
export const PAGE_BYTES = 8500;
const DEFAULT_ROWS = 200;

/** What a value takes of a page. */
export const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

export const PAGING = {
  limit: z.int().min(0).max(1000).optional(),
  cursor: z.string().optional(),
};

export interface Page<R> {
  readonly rows: R[];
  readonly totalCount: number;
  readonly nextCursor?: string;
}

const sidesOf = (items: readonly { id: string }[], cut: number): string => `${items[cut - 1]?.id}|${items[cut]?.id}`;

/**
 * A cursor names the rows on both sides of the cut, since an agent often deletes or moves what it has just read.
 * If both are gone, whatever else the list has lost is taken to have come before the cut, so that no row is skipped.
 */
function startOf(items: readonly { id: string }[], cursor: string | undefined): number {
  if (!cursor) return 0;
  const [, position, total, sides = ''] = /^(\d+)\/(\d+):(.*)$/s.exec(cursor) ?? [];
  if (!position)
    throw new Refusal(
      'INVALID_ARGUMENT',
      'That is not a cursor.',
      'Pass the nextCursor of the previous page, with the same other arguments.',
    );
  const cut = Number(position);
  if (sides === sidesOf(items, cut)) return cut;
  const last = items.findIndex(({ id }) => sides.startsWith(`${id}|`));
  const next = items.findIndex(({ id }) => sides.endsWith(`|${id}`));
  const starts = [...(last < 0 ? [] : [last + 1]), ...(next < 0 ? [] : [next])];
  return starts.length > 0 ? Math.min(...starts) : Math.max(0, cut - Math.max(1, Number(total) - items.length - 1));
}

/** The rows that fit in a number of bytes, and at least one. */
export function rowsWithin<T, R>(items: readonly T[], toRow: (item: T) => R, bytes: number): R[] {
  if (items.length <= 1) return items.map((item) => toRow(item));
  const rows: R[] = [];
  let used = 0;
  for (const item of items) {
    const row = toRow(item);
    used += bytesOf(row) + 1;
    if (used > bytes && rows.length > 0) break;
    rows.push(row);
  }
  return rows;
}

/** Without a `limit`, a page holds what fits in `bytes`. With one, it holds that many rows. */
export function pageOf<T extends { id: string }, R>(
  items: readonly T[],
  { limit, cursor }: { limit?: number; cursor?: string },
  toRow: (item: T) => R,
  bytes = PAGE_BYTES,
): Page<R> {
  const start = startOf(items, cursor);
  const rows = rowsWithin(
    items.slice(start, start + (limit ?? DEFAULT_ROWS)),
    toRow,
    limit === undefined ? bytes : Infinity,
  );
  const end = start + rows.length;
  return {
    rows,
    totalCount: items.length,
    ...(rows.length > 0 && end < items.length && { nextCursor: `${end}/${items.length}:${sidesOf(items, end)}` }),
  };
}

/** The `_meta` of a page. */
export function pageMeta({ totalCount, nextCursor }: Page<unknown>): Record<string, unknown> {
  return { totalCount, ...(nextCursor && { nextCursor }) };
}
