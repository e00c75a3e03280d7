import { plural, quote, type Model } from '@archloom/core/model';
import type { IdChoice } from '@archloom/core/protocol';
import { badFile, type ModelContent } from '../content';
import type { Returned } from '../export-comparison';
import type { Claims } from '../id-claims';
import { chooseIdSet, type IdSet } from '../id-sets';
import { editsIn, isOrigin } from '../later-work';
import type { Cells } from './cells';
import { ID_COLUMNS, layoutOf } from './columns';
import { dataRows } from './data-rows';
import { withIdsSpelledAlike } from './formatted-ids';
import { isTitledAsLegend, legendsAmong, TITLED_AS_LEGEND } from './legends';
import { listsIn } from './lists';
import { isMatrix, matrixOf, namesElement, readMatrix, type MatrixMark } from './matrix';
import { NumericIds } from './numeric-ids';
import { Reformatted } from './reformatted';
import { relationshipRows, relationshipTypeOf } from './relationship-rows';
import { ReturnedRows } from './returned-rows';
import { RowReader } from './row-reader';
import { Faults, type Table } from './table';
import { claimsOfRows } from './table-claims';

export const MODEL_TYPE = 'ArchimateModel';

const isModelRow = (cells: Cells): boolean => /^(archimate ?)?model$/i.test(cells.word('type'));

export interface TableOptions {
  /** The model that the tables are imported into, whose concepts they may refer to. */
  readonly known?: Model;
  readonly ids?: IdChoice;
  readonly whole?: boolean;
  /** The marks that the matrix had when we wrote it. */
  readonly exportedMarks?: readonly MatrixMark[];
  readonly returned?: Returned;
}

const EXPECTED =
  '"Type" and "Name" for elements; "Type", "Source" and "Target" for relationships; or "ID", "Key" and "Value" for properties';

/** A spreadsheet names its sheet after the file that it opened. */
const wasCsv = ({ delimited, title }: Table): boolean => delimited ?? /elements$/i.test(title);

const isTyped = (cells: Cells): boolean => !!cells.typeText;
const isOnlyNamed = (cells: Cells): boolean => !isTyped(cells) && !cells.word('id') && !!cells.word('name');

const isNameless = (cells: Cells): boolean =>
  isTyped(cells) && !cells.word('name') && !isModelRow(cells) && !/junction/i.test(cells.typeText);

/** Among named rows, one with neither name nor id is no element: it gives units, or was made ready and never filled in. */
function withoutNameless(table: readonly Cells[], notices: string[]): readonly Cells[] {
  const isBlank = (cells: Cells): boolean => isNameless(cells) && !cells.word('id');
  const blank = table.filter(isBlank);
  if (blank.length === 0 || blank.length === table.length) return table;
  const more = blank.length > 1 ? ` The same holds for ${plural(blank.length - 1, 'more row')}.` : '';
  notices.push(`${blank[0]!.place('name')} is empty, so that row was not read.${more}`);
  return table.filter((cells) => !isBlank(cells));
}

/** The row with the ids that the model has, or will have, for its own. */
function withIds(cells: Cells, { idOf, endOf }: IdSet): Cells {
  return ID_COLUMNS.reduce((row, role) => {
    const id = row.word(role) && (role === 'id' ? idOf : endOf)(row.word(role));
    return id === row.word(role) ? row : row.with(role, id);
  }, cells);
}

function refuseUnknown([table]: readonly Table[], passedOver: readonly string[]): never {
  const row = table?.rows[0];
  // Any text with a comma is tried as CSV. Quoting one that is not named as a table would let an agent read secrets.
  const isTable = table && (!table.delimited || /\.[ct]sv$/i.test(table.label));
  const first =
    row && isTable ? `: ${table.label}, row ${row.number}, reads ${quote([...row.cells.values()].join(' | '))}` : '';
  throw badFile(
    [`It has no row of headings that we know${first}.`, ...passedOver].join(' '),
    `Head the columns ${EXPECTED}.`,
  );
}

/**
 * Reads catalogues of elements, lists of relationships and of properties, and matrices. Any fault refuses all of it. A list
 * that has only names to go by updates the elements that it names, and its other rows are told in the notices.
 */
export function readTables(given: readonly Table[], options: TableOptions = {}): ModelContent {
  const { known, ids, exportedMarks, returned } = options;
  const takesEdits = known && returned && !options.whole && isOrigin(known, returned.digests);
  const tables = withIdsSpelledAlike(given, known);
  const faults = new Faults();
  const notices: string[] = [];
  const rows = { elements: [] as Cells[][], relationships: [] as Cells[][], properties: [] as Cells[][] };
  const numericIds = known && new NumericIds(known);
  const others: Table[] = [];
  const layouts = new Map(tables.map((table) => [table, listsIn(table)]));
  const legends = legendsAmong(layouts, known);
  for (const [table, parts] of layouts) {
    for (const part of legends.has(table) ? [] : parts)
      rows[part.kind].push(dataRows(part, faults, notices).map((cells) => numericIds?.restore(cells) ?? cells));
    if (parts.length === 0 && table.rows.length > 0) others.push(table);
  }
  // Rows with no id may be about what another table gives one.
  for (const lists of [rows.elements, rows.relationships])
    lists.sort((a, b) => Number(!a[0]?.has('id')) - Number(!b[0]?.has('id')));

  const rewrite = (change: (cells: Cells) => Cells | Cells[]): void =>
    Object.values(rows).forEach((lists) => lists.forEach((list, at) => (lists[at] = list.flatMap(change))));
  const ownRow = rows.elements.flat().find(isModelRow);
  if (known && ownRow?.word('id') === known.rootId && wasCsv(ownRow.layout.table)) {
    const reformatted = new Reformatted(known, Object.values(rows).flat(2));
    rewrite((cells) => reformatted.restore(cells));
    notices.push(...reformatted.notices);
  }
  const back = takesEdits ? new ReturnedRows(known, returned.digests, Object.values(rows).flat(2)) : undefined;
  if (back) rewrite((cells) => (back.keeps(cells) ? back.mended(cells) : []));
  const claims = known && claimsOfRows(Object.values(rows).flat(2), ownRow, known);
  const choose = (some: Claims): IdSet => chooseIdSet(known!, some, ids);
  const idSet = claims && (back?.idSet(claims, choose) ?? choose(claims));
  if (idSet) rewrite((cells) => withIds(cells, idSet));
  notices.push(...(back?.notices ?? []), ...(idSet?.notices ?? []));

  const catalogues = rows.elements.map((table) => table.filter((cells) => !relationshipTypeOf(cells, known)));
  const elementRows = catalogues.flatMap((table) => withoutNameless(table, notices));
  const modelRow = elementRows.find(isModelRow);
  const reader = new RowReader(modelRow, known, idSet?.endOf, returned?.digests);
  for (const cells of elementRows) if (cells.word('name')) reader.references.listedIds.add(cells.word('id'));
  for (const cells of elementRows) if (cells !== modelRow && isTyped(cells)) reader.element(cells);
  const amending = known ? rows.elements.flatMap((table) => relationshipRows(table, known, reader.references)) : [];
  reader.relationships([...rows.relationships.flat(), ...amending]);
  for (const cells of elementRows) {
    if (isTyped(cells)) continue;
    const cause = isOnlyNamed(cells) && reader.elementByName(cells);
    if (cause) cells.fault('name', cause);
    else if (!isOnlyNamed(cells)) reader.element(cells);
  }

  // Only the elements tell a matrix from a list of names with a column of ticks.
  const baseline = rows.relationships.length > 0 || takesEdits ? exportedMarks : undefined;
  const [unread, unmatched]: [Table[], [place: string, cause: string][]] = [[], []];
  let readCount = Object.values(rows).flat(2).length;
  for (const table of others) {
    const isLegend = isTitledAsLegend(table) && tables.some((other) => other !== table && other.rows.length > 0);
    const [matrix, layout] = [matrixOf(table), isLegend ? undefined : layoutOf(table, true)];
    const byMarks = !!matrix && !layout && !isLegend && (readCount === 0 || namesElement(matrix, reader.references));
    if (matrix && isMatrix(matrix, reader.references, byMarks)) {
      readMatrix(matrix, { ...reader, faults, baseline });
      readCount++;
    } else if (isLegend && layoutOf(table, true)) legends.set(table, TITLED_AS_LEGEND);
    else if (!layout) unread.push(table);
    else
      for (const cells of dataRows(layout, faults, notices)) {
        const cause = reader.elementByName(cells);
        if (cause) unmatched.push([cells.place('name'), cause]);
        else readCount++;
      }
  }
  const passedOver = [...legends].map(([{ label }, cause]) => `${label} was not read: ${cause}`);
  const isNoneRead = others.every((table) => unread.includes(table) || legends.has(table));
  if (isNoneRead && Object.values(rows).flat().length === 0) refuseUnknown(unread, passedOver);
  for (const cells of rows.properties.flat()) reader.property(cells);
  for (const [place, cause] of unmatched) {
    if (readCount === 0) faults.add(place, cause);
    else notices.push(`${place} was not read: ${cause}`);
  }
  faults.throwIfAny();

  notices.push(...passedOver);
  for (const { label } of unread)
    notices.push(`${label} was not read: it is no matrix, and has no headings such as ${EXPECTED}.`);
  for (const table of tables) {
    if (table.rows.length === 0 || unread.includes(table) || legends.has(table)) continue;
    if (table.hidden) notices.push(`${table.label} is hidden, and was read like the others.`);
    notices.push(...reader.comments.noticesOn(table));
  }
  if (readCount === 0) notices.push('It has headings, but no rows below them.');
  for (const table of catalogues) {
    if (table.length > 0 && table.every(isNameless) && !table.every((cells) => known?.get(cells.word('id'))))
      notices.push(`${table[0]!.layout.table.label} gives no element a name. Names go in a column headed "Name".`);
  }
  reader.finish();
  const content = takesEdits ? editsIn(reader.builder, known, returned) : reader.builder.content();
  return { ...content, notices: [...notices, ...content.notices] };
}
