/** One row for each figure or line. Where two rows give the same field, the later one counts. */
export function mergedRows<R extends { elementId: string }>(rows: readonly R[]): R[] {
  const merged = new Map<string, R>();
  for (const row of rows) merged.set(row.elementId, { ...merged.get(row.elementId), ...row });
  return [...merged.values()];
}
