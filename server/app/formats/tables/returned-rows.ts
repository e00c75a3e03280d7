import { addTo } from '@archloom/core/basics';
import { plural, type Model } from '@archloom/core/model';
import { FIELD_CODES, holds, propertyCode, type Digest } from '../digests';
import type { Claims } from '../id-claims';
import type { IdSet } from '../id-sets';
import type { Cells } from './cells';
import type { Role } from './columns';
import { sameCells } from './table';

const CODES: readonly (readonly [Role, string])[] = [
  ['name', FIELD_CODES.name],
  ['documentation', FIELD_CODES.documentation],
  ['specialization', FIELD_CODES.specialization],
  ['folder', FIELD_CODES.folder],
];
const SIDES = ['source', 'target'] as const;

/** The columns of a row's texts, each with its code in a digest. */
const textColumns = ({ layout: { roles, properties } }: Cells): (readonly [column: number, code: string])[] => [
  ...CODES.flatMap(([role, code]) => (roles.has(role) ? [[roles.get(role)!, code] as const] : [])),
  ...Array.from(properties, ([column, key]) => [column, propertyCode(key)] as const),
];

/** The rows of an exported workbook that has come back to its model, made ready to be read. */
export class ReturnedRows {
  /** What was exported, and is now neither in the model nor to be made from the workbook. */
  private readonly gone = new Set<string>();
  /** The rows of each exported concept that has several, as on a copy of its sheet. */
  private readonly copies = new Map<string, Cells[]>();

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

  get notices(): string[] {
    const [first, ...more] = this.rows.filter((cells) => !this.keeps(cells));
    const others = more.length > 0 ? ` The same holds for ${plural(more.length, 'more row')}.` : '';
    return first ? [`${first.place('id')} was not read: it is of something that the model has deleted.${others}`] : [];
  }

  keeps(cells: Cells): boolean {
    return !this.gone.has(cells.word('id'));
  }

  /** The row with the edits made on copies of its sheet, and without an end that the model has replaced and deleted. */
  mended(cells: Cells): Cells {
    const id = cells.word('id');
    let row = cells;
    for (const side of this.known.find(id, 'relationship') ? this.goneSides(cells) : [])
      for (const role of [side, `${side}Id`] as const) if (row.has(role)) row = row.with(role, '');
    const digest = this.exported.get(id)!;
    for (const copy of cells.layout.kind === 'properties' ? [] : (this.copies.get(id) ?? [])) {
      if (copy.isInTableOf(cells) || !sameCells(copy.layout.header, cells.layout.header)) continue;
      for (const [column, code] of textColumns(cells))
        if (holds(digest, code, row.at(column))) row = row.with(column, copy.at(column));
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
