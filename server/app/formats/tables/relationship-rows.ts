import { ELEMENT_TYPE_NAMES, RELATIONSHIP_TYPE_NAMES } from '@archloom/core/language';
import { propertyOf, type Model } from '@archloom/core/model';
import type { Cells } from './cells';
import { propertyColumnLike, typeNamed, type Role } from './columns';
import type { References } from './references';
import { SETTINGS } from './settings';

/** A table without both ends is headed as one of elements, but its ids may be those of the model's relationships. */

/** The type of relationship that such a row is about. Undefined for any other row. */
export function relationshipTypeOf(cells: Cells, known: Model | undefined): string | undefined {
  const held = known?.find(cells.word('id'), 'relationship');
  const written = cells.typeText;
  if (!held || !written) return held?.type;
  return typeNamed(written, ELEMENT_TYPE_NAMES) ? undefined : typeNamed(written, RELATIONSHIP_TYPE_NAMES);
}

/** Those rows of one table, with the columns that give an end or a setting. */
export function relationshipRows(table: readonly Cells[], known: Model, references: References): Cells[] {
  const rows = table.filter((cells) => relationshipTypeOf(cells, known));
  const layout = rows[0]?.layout;
  if (!layout) return [];
  const columnOf = (role: Role | undefined): [Role, number][] => {
    const column = role && propertyColumnLike(layout, role);
    return role && column !== undefined ? [[role, column]] : [];
  };
  // "Source" is also a usual property, which says where a fact comes from.
  const isEnd = ([, column]: [Role, number]): boolean => {
    const filled = table.filter((cells) => cells.at(column).trim());
    const isProperty = (cells: Cells): boolean =>
      !relationshipTypeOf(cells, known) ||
      propertyOf(known.get(cells.word('id'))!, layout.properties.get(column)!) !== undefined;
    const found = filled.filter((cells) => references.has(cells.at(column)));
    return found.length > 0 && 2 * found.length >= filled.length && !filled.some(isProperty);
  };
  const ends = (['source', 'sourceId', 'target', 'targetId'] as const).flatMap(columnOf).filter(isEnd);
  return rows.map((cells) =>
    cells.asRelationship([...ends, ...columnOf(SETTINGS.get(relationshipTypeOf(cells, known)!)?.field)]),
  );
}
