import { layoutOf, stackedLayouts, type Layout } from './columns';
import { isMarkedMatrix } from './matrix';
import type { Table } from './table';

/** The lists of concepts or properties on a sheet, from the top. */
export function listsIn(table: Table): Layout[] {
  const layout = isMarkedMatrix(table) ? undefined : layoutOf(table);
  return layout ? stackedLayouts(layout) : [];
}
