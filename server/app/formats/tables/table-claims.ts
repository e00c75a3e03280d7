import { ELEMENT_TYPE_NAMES, RELATIONSHIP_TYPE_NAMES } from '@archloom/core/language';
import { nameKey, type Model } from '@archloom/core/model';
import { inSet, isCountedId, isUniqueId, type Claim, type Claims } from '../id-claims';
import type { Cells } from './cells';
import { ID_COLUMNS, typeNamed } from './columns';
import { relationshipTypeOf } from './relationship-rows';

/** What rows of lists say about the ids that other tables may have too. */
export function claimsOfRows(rows: readonly Cells[], modelRow: Cells | undefined, known: Model): Claims {
  const isShared = (id: string): boolean => !!id && !isUniqueId(id) && id !== modelRow?.word('id');
  const defining = rows.filter((cells) => cells.layout.kind !== 'properties' && isShared(cells.word('id')));
  const elements = defining.length > 0 ? rows.filter(({ layout }) => layout.kind === 'elements') : [];
  const idsByName = new Map(elements.map((cells) => [nameKey('', cells.text('name')), cells.word('id')]));
  const claims = defining.map((cells): Claim => {
    const id = cells.word('id');
    const stated = { id, name: cells.text('name'), counted: isCountedId(id) };
    // With no type, the row may as well be of an element in another set.
    const isRelationship = relationshipTypeOf(cells, known) && (cells.word('type') || !known.get(inSet(id, 2)));
    if (cells.layout.kind === 'elements' && !isRelationship) {
      const type = typeNamed(cells.typeText, ELEMENT_TYPE_NAMES);
      return { ...stated, kind: 'element', type, documentation: cells.text('documentation') };
    }
    const ends = (['source', 'target'] as const).map((side) =>
      [cells.word(side), cells.word(`${side}Id`)]
        .filter(Boolean)
        .flatMap((end) => [end, idsByName.get(nameKey('', end))]),
    );
    return { ...stated, kind: 'relationship', type: typeNamed(cells.typeText, RELATIONSHIP_TYPE_NAMES), ends };
  });
  return {
    claims,
    references: [...new Set(rows.flatMap((cells) => ID_COLUMNS.map((role) => cells.word(role)).filter(isShared)))],
    root: modelRow && { id: modelRow.word('id'), name: modelRow.text('name') },
  };
}
