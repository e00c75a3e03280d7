import { nameKey, type Model } from '@archloom/core/model';
import { givesTypes, ID_COLUMNS, type Layout } from './columns';
import { listsIn } from './lists';
import type { Row, Table } from './table';

/** As a script writes a whole number from a column that has gaps. */
const WITH_POINT = /^\d+\.0$/;

function hasFormattedIds({ table, roles }: Layout): boolean {
  return ID_COLUMNS.flatMap((role) => roles.get(role) ?? []).some((column) =>
    table.rows.some(({ cells, unformatted }) => unformatted?.has(column) || WITH_POINT.test(cells.get(column) ?? '')),
  );
}

/** For each way to write an id that has a format, the id. Undefined where several have that way. */
function spellingsIn(lists: readonly Layout[], known: Model | undefined): Map<string, string | undefined> {
  const listed = lists.flatMap(({ table, header, roles }) =>
    table.rows
      .filter(({ number }) => number > header.number)
      .map(({ cells, unformatted }) => {
        const shown = cells.get(roles.get('id') ?? -1) ?? '';
        const number = unformatted?.get(roles.get('id') ?? -1) ?? (WITH_POINT.test(shown) ? shown.slice(0, -2) : shown);
        const holder = known?.get(shown) ? undefined : known?.get(number);
        return { shown, number, holder, name: cells.get(roles.get('name') ?? -1) };
      }),
  );
  const named = listed.filter(({ holder }) => holder?.name);
  const agreeing = named.filter(({ holder, name }) => nameKey('', holder?.name) === nameKey('', name));
  const areKnown = agreeing.length > 0 && 2 * agreeing.length >= named.length;
  const [ids, numbers] = [new Map<string, string>(), new Map<string, string | undefined>()];
  for (const { shown, number, holder } of listed) {
    const id = areKnown && holder ? number : shown;
    ids.set(shown, id);
    numbers.set(number, numbers.has(number) && numbers.get(number) !== id ? undefined : id);
  }
  return new Map([...numbers, ...ids]);
}

/**
 * An id that is shown as 007, 7.0 or APP-7 may be the number 7, which other sheets show without that format. A model that has
 * most of the concepts under their bare numbers keeps those.
 */
export function withIdsSpelledAlike(tables: readonly Table[], known?: Model): readonly Table[] {
  const all = tables.flatMap(listsIn);
  if (!all.some(hasFormattedIds)) return tables;
  const spellings = spellingsIn(all.filter(givesTypes), known);
  return tables.map((table) => {
    const lists = listsIn(table);
    const respelled = (row: Row): Row => {
      const roles = lists.findLast(({ header }) => header.number < row.number)?.roles;
      return ID_COLUMNS.reduce((result, role) => {
        const column = roles?.get(role) ?? -1;
        const text = row.cells.get(column);
        const bare = text && !known?.get(text) && row.unformatted?.get(column);
        const id = text && (spellings.get(text) ?? (bare && spellings.get(bare)));
        return id && id !== text ? { ...result, cells: new Map(result.cells).set(column, id) } : result;
      }, row);
    };
    return { ...table, rows: table.rows.map(respelled) };
  });
}
