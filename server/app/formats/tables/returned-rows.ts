import { addTo } from '@archloom/core/basics';
import { ELEMENT_TYPE_NAMES, RELATIONSHIP_TYPE_NAMES } from '@archloom/core/language';
import { sameValue, type Model } from '@archloom/core/model';
import { FIELD_CODES, holds, propertyCode, type Digest } from '../digests';
import type { Claims } from '../id-claims';
import type { IdSet } from '../id-sets';
import type { Cells } from './cells';
import { typeNamed, type Role } from './columns';
import { SIDES } from './row-reader';
import { SETTINGS } from './settings';

const CODES: readonly (readonly [Role, string])[] = [
  ['name', FIELD_CODES.name],
  ['type', FIELD_CODES.type],
  ['documentation', FIELD_CODES.documentation],
  ['specialization', FIELD_CODES.specialization],
  ['folder', FIELD_CODES.folder],
  ...Array.from(SETTINGS.values(), ({ field }) => [field, FIELD_CODES.setting] as const),
];

interface Text {
  readonly column: number;
  readonly text: string;
  readonly isEdited: boolean;
}

/** A row's texts, by their role or the code of their key. */
function textsOf(cells: Cells, digest: Digest): Map<string, Text> {
  const { roles, properties, kind } = cells.layout;
  const textIn = (column: number, code: string): Text => {
    const text = cells.at(column);
    const type =
      code === FIELD_CODES.type && typeNamed(text, kind === 'elements' ? ELEMENT_TYPE_NAMES : RELATIONSHIP_TYPE_NAMES);
    return { column, text, isEdited: !holds(digest, code, type || text) };
  };
  return new Map<string, Text>([
    ...CODES.flatMap(([role, code]) => (roles.has(role) ? [[role, textIn(roles.get(role)!, code)] as const] : [])),
    ...Array.from(properties, ([column, key]) => [propertyCode(key), textIn(column, propertyCode(key))] as const),
  ]);
}

/** A copy of a sheet has its columns, though either may have gained some for properties. */
const isOnCopyOf = (one: Cells, other: Cells): boolean =>
  !one.isInTableOf(other) && sameValue([...one.layout.roles.keys()].sort(), [...other.layout.roles.keys()].sort());

/** The rows of an exported workbook that has come back to its model, made ready to be read. */
export class ReturnedRows {
  /** What was exported, and is now neither in the model nor to be made from the workbook. */
  private readonly gone = new Set<string>();
  /** The rows of each exported concept that has several, as on a copy of its sheet. */
  private readonly copies = new Map<string, Cells[]>();
  private readonly blanks: string[] = [];

  constructor(
    private readonly known: Model,
    private readonly exported: ReadonlyMap<string, Digest>,
    private readonly rows: readonly Cells[],
  ) {
    for (const cells of rows)
      if (cells.layout.kind !== 'properties' && exported.has(cells.word('id')))
        addTo(this.copies, cells.word('id'), cells);
    const deleted = [...exported.keys()].filter((id) => !known.get(id));
    const isWhole = (cells: Cells): boolean => !!cells.typeText && this.goneSides(cells).length === 0;
    // A relationship may end on another.
    for (let size = -1; size < this.gone.size;) {
      size = this.gone.size;
      for (const id of deleted) if (!this.copies.get(id)?.some(isWhole)) this.gone.add(id);
    }
    for (const [id, { length }] of this.copies) if (length === 1) this.copies.delete(id);
  }

  /** Ask once every row has been mended. */
  get notices(): string[] {
    const deleted = this.rows
      .filter((cells) => !this.keeps(cells))
      .map((cells) => `${cells.place('id')} was not read: it is of something that the model has deleted.`);
    return [deleted, this.blanks].flatMap(([first, ...more]) =>
      first ? first + (more.length > 0 ? ` The same holds for ${more.length} more.` : '') : [],
    );
  }

  keeps(cells: Cells): boolean {
    return !this.gone.has(cells.word('id'));
  }

  /** The row with what was typed on copies of its sheet, and without an end that the model has replaced and deleted. */
  mended(cells: Cells): Cells {
    const id = cells.word('id');
    let row = cells;
    for (const side of this.known.find(id, 'relationship') ? this.goneSides(cells) : [])
      for (const role of [side, `${side}Id`] as const) if (row.has(role)) row = row.with(role, '');
    const copies = cells.layout.kind === 'properties' ? [] : (this.copies.get(id) ?? []);
    for (const copy of copies.filter((other) => isOnCopyOf(other, cells))) {
      const edits = textsOf(copy, this.exported.get(id)!);
      for (const [role, { column, text, isEdited }] of textsOf(row, this.exported.get(id)!)) {
        const edit = edits.get(role);
        if (isEdited || !edit?.isEdited) continue;
        if (edit.text.trim()) row = row.with(column, edit.text);
        else if (text)
          this.blanks.push(
            `${copy.place(edit.column)} is empty, but ${cells.layout.table.label} still has the value, which stays.`,
          );
      }
    }
    return row;
  }

  /** Only the ids that were typed in may have been given to something else meanwhile, as by a colleague in another copy. */
  idSet({ claims, references }: Claims, choose: (claims: Claims) => IdSet): IdSet {
    const isNew = (id: string): boolean => !this.exported.has(id);
    const { idOf, endOf, notices } = choose({
      claims: claims.filter(({ id }) => isNew(id)),
      references: references?.filter(isNew),
    });
    return { idOf: (id) => (isNew(id) ? idOf(id) : id), endOf: (id) => (isNew(id) ? endOf(id) : id), notices };
  }

  private goneSides(cells: Cells): (typeof SIDES)[number][] {
    return SIDES.filter((side) => this.gone.has(cells.word(`${side}Id`)));
  }
}
