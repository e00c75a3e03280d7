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

/** A cursor names the last row and its place, so edits between two pages neither repeat nor skip a row. */
function startOf(items: readonly { id: string }[], cursor: string | undefined): number {
  if (!cursor) return 0;
  const [, position, key] = /^(\d+):(.*)$/s.exec(cursor) ?? [];
  if (!position)
    throw new Refusal(
      'INVALID_ARGUMENT',
      'That is not a cursor.',
      'Pass the nextCursor of the previous page, with the same other arguments.',
    );
  if (items[Number(position) - 1]?.id === key) return Number(position);
  return items.findIndex(({ id }) => id === key) + 1 || Number(position) - 1;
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
    ...(rows.length > 0 && end < items.length && { nextCursor: `${end}:${items[end - 1]!.id}` }),
  };
}

/** The `_meta` of a page. */
export function pageMeta({ totalCount, nextCursor }: Page<unknown>): Record<string, unknown> {
  return { totalCount, ...(nextCursor && { nextCursor }) };
}
