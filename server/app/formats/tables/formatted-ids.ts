import { ELEMENT_TYPE_NAMES } from '@archloom/core/language';
import { nameKey, type Model, type ModelRecord } from '@archloom/core/model';
import { givesTypes, ID_COLUMNS, typeNamed, type Layout, type Role } from './columns';
import { listsIn } from './lists';
import type { Row, Table } from './table';

/** As a script writes a whole number from a column that has gaps. */
const WITH_POINT = /^\d+\.0$/;

function hasFormattedIds({ table, roles }: Layout): boolean {
  return ID_COLUMNS.flatMap((role) => roles.get(role) ?? []).some((column) =>
    table.rows.some(({ cells, unformatted }) => unformatted?.has(column) || WITH_POINT.test(cells.get(column) ?? '')),
  );
}

/** What tells APP-7 from SRV-7. */
const lettersOf = (id: string): string => id.replace(/\P{L}/gu, '').toLowerCase();

/** A row that gives a concept. `holder` has its bare number in the model, and may be that concept. */
interface Listed {
  readonly shown: string;
  readonly number: string;
  readonly holder?: ModelRecord;
  readonly isNamedAlike: boolean;
}

function listedIn({ table, header, roles, impliedType }: Layout, known: Model | undefined): Listed[] {
  return table.rows
    .filter(({ number }) => number > header.number)
    .map(({ cells, unformatted }) => {
      const textOf = (role: Role): string => cells.get(roles.get(role) ?? -1) ?? '';
      const [shown, type] = [textOf('id'), textOf('type') || impliedType];
      const number = unformatted?.get(roles.get('id') ?? -1) ?? (WITH_POINT.test(shown) ? shown.slice(0, -2) : shown);
      const holder = known?.get(shown) ? undefined : known?.find(number, 'element', 'relationship');
      const isNamedAlike = !!holder?.name && nameKey('', holder.name) === nameKey('', textOf('name'));
      const heldType = holder?.kind === 'element' ? holder.type : undefined;
      const mayBeIt = holder && (isNamedAlike || !type || typeNamed(type, ELEMENT_TYPE_NAMES) === heldType);
      return { shown, number, holder: mayBeIt ? holder : undefined, isNamedAlike };
    });
}

/** Gives the id that a cell stands for, from its text and, if it has a format, its number. */
function spellerOf(lists: readonly Layout[], known: Model | undefined): (text: string, bare?: string) => string {
  const listed = lists.flatMap((layout) => listedIn(layout, known));
  const owners = new Map(listed.flatMap(({ number, shown, isNamedAlike }) => (isNamedAlike ? [[number, shown]] : [])));
  const held = listed.filter(({ holder, number, shown }) => holder && (owners.get(number) ?? shown) === shown);
  const [agreeing, named] = [held.filter((row) => row.isNamedAlike), held.filter(({ holder }) => holder?.name)];
  const areKnown = agreeing.length > 0 && 2 * agreeing.length >= named.length;
  const ids = new Map(listed.map(({ shown }) => [shown, shown]));
  for (const { shown, number } of areKnown ? held : []) ids.set(shown, number);
  // Undefined where several ids have the number.
  const byNumber = new Map<string, string | undefined>();
  for (const { shown, number } of listed)
    byNumber.set(number, byNumber.has(number) && byNumber.get(number) !== shown ? undefined : shown);

  let knownLetters: ReadonlySet<string> | undefined;
  const isKeptBare = (text: string, bare: string): boolean =>
    !!known?.find(bare, 'element', 'relationship') &&
    !(knownLetters ??= new Set([...known.records()].map(({ id }) => lettersOf(id)))).has(lettersOf(text));

  return (text, bare) => {
    const own = ids.get(ids.has(text) ? text : (byNumber.get(text) ?? ''));
    if (own || !bare || known?.get(text)) return own || text;
    if (!byNumber.has(bare)) return isKeptBare(text, bare) ? bare : text;
    const shown = byNumber.get(bare);
    const fits = shown && (!lettersOf(text) || ['', lettersOf(text)].includes(lettersOf(shown)));
    return fits ? ids.get(shown)! : text;
  };
}

/**
 * An id that is shown as 007, 7.0 or APP-7 may be the number 7, which other sheets show without that format. A model that has
 * most of the concepts under their bare numbers keeps those.
 */
export function withIdsSpelledAlike(tables: readonly Table[], known?: Model): readonly Table[] {
  const all = tables.flatMap(listsIn);
  if (!all.some(hasFormattedIds)) return tables;
  const idOf = spellerOf(all.filter(givesTypes), known);
  return tables.map((table) => {
    const lists = listsIn(table);
    const respelled = (row: Row): Row => {
      const roles = lists.findLast(({ header }) => header.number < row.number)?.roles;
      return ID_COLUMNS.reduce((result, role) => {
        const column = roles?.get(role) ?? -1;
        const text = row.cells.get(column);
        const id = text && idOf(text, row.unformatted?.get(column));
        return id && id !== text ? { ...result, cells: new Map(result.cells).set(column, id) } : result;
      }, row);
    };
    return { ...table, rows: table.rows.map(respelled) };
  });
}
