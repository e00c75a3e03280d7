import { ELEMENT_TYPE_NAMES, RELATIONSHIP_TYPE_NAMES } from '@archloom/core/language';
import { quote } from '@archloom/core/model';
import { Cells } from './cells';
import { LEGEND_CAPTION, propertyColumnLike, typeNamed, type Layout } from './columns';
import { placeOf, remarkNotice, type Faults, type Row } from './table';

const TOTAL = /^\W*(grand )?(totals?|sum|count)\b/i;
const BARE_TOTAL = new RegExp(`${TOTAL.source}\\W*$`, 'i');
const FIGURE = /^[^\p{L}\d]*\d\P{L}*$/u;

/** The rows below the headings, without a legend beside or under them. */
function rowsOfList({ table, header, roles, hasLegend }: Layout, notices: string[]): Row[] {
  const last = Math.max(...header.cells.keys());
  let rows = table.rows.filter(({ number }) => number > header.number);
  if (hasLegend) {
    rows = rows.map((row) => ({ ...row, cells: new Map([...row.cells].filter(([column]) => column <= last)) }));
    notices.push(`${table.label} has a legend beside its list, which was not read.`);
  }
  const isCaption = ({ number, cells }: Row, at: number): boolean =>
    cells.size === 1 && at > 0 && number > rows[at - 1]!.number + 1 && LEGEND_CAPTION.test([...cells.values()][0]!);
  // The legend's own headings may read "ID, Meaning", and that is a type too.
  const isTyped = ({ cells }: Row): boolean =>
    ![...cells].some(([column, text]) => header.cells.get(column) === text) &&
    [ELEMENT_TYPE_NAMES, RELATIONSHIP_TYPE_NAMES].some((names) =>
      typeNamed(cells.get(roles.get('type')!) ?? '', names),
    );
  const end = roles.has('type') ? rows.findIndex(isCaption) : -1;
  if (end < 0 || rows.slice(end).some(isTyped)) return rows;
  notices.push(`${table.label} has a legend from row ${rows[end]!.number} on, which was not read.`);
  return rows.slice(0, end);
}

/** The rows below the headings that hold data. What is passed over is told in `notices`. */
export function dataRows(layout: Layout, faults: Faults, notices: string[]): Cells[] {
  const { table, header, roles } = layout;
  const filled = (row: Row): [number, string][] => [...row.cells].filter(([, text]) => text.trim());
  const lastColumn = Math.max(...filled(header).map(([column]) => column));
  const headings = new Set(filled(header).map(([, text]) => text.trim()));
  const unheaded = new Set<number>();
  const decisive = roles.get(layout.kind === 'properties' ? 'key' : 'type');
  const rows = rowsOfList(layout, notices).filter((row) => filled(row).length > 0 || row.faults);
  const end = decisive === undefined ? Infinity : rows.findLastIndex((row) => row.cells.has(decisive));

  const second = roles.has('name') ? propertyColumnLike(layout, 'name') : undefined;
  if (second !== undefined && header.cells.get(second) === header.cells.get(roles.get('name')!))
    notices.push(
      `${placeOf(table, header, second)} is a second column of names, and was read as a property. If another table starts there, give it a sheet of its own.`,
    );

  // Where a total stands in the column of names or types, only the figures beside it tell it from an element.
  const isTotal = (row: Row): boolean => {
    const [label = '', ...figures] = filled(row).map(([, text]) => text);
    return BARE_TOTAL.test(label) && figures.length > 0 && figures.every((text) => FIGURE.test(text));
  };
  const lastData =
    layout.kind === 'elements' ? rows.findLastIndex((row) => !isTotal(row) && filled(row).length > 1) : Infinity;

  return rows.flatMap((row, at) => {
    const cells = new Cells(layout, row, faults);
    const texts = filled(row);
    if (texts.length > 1 && texts.length === headings.size && texts.every(([, text]) => headings.has(text.trim())))
      return [];
    if (cells.firstRow <= header.number) {
      const own = texts.find(([column]) => !row.mergedFrom?.has(column));
      if (own) notices.push(remarkNotice(table, row, own[1]));
      return [];
    }
    // Text that was copied from a chat has the fence of a code block around it.
    if (texts.length === 1 && /^```\w*$/.test(texts[0]![1])) return [];
    const isLone =
      texts.length === 1 && decisive !== undefined && texts[0]![0] !== roles.get('name') && texts[0]![0] !== decisive;
    const isFooter = (at > end && end >= 0 && TOTAL.test(texts[0]?.[1] ?? '')) || (at > lastData && isTotal(row));
    if ((isLone && layout.kind !== 'properties') || (isLone && at > end) || isFooter) {
      notices.push(remarkNotice(table, row, texts[0]![1]));
      return [];
    }
    for (const [column, fault] of row.faults ?? []) if (header.cells.has(column)) cells.fault(column, fault);
    for (const [column, text] of texts) {
      if (header.cells.get(column)?.trim()) continue;
      if (table.delimited && column > lastColumn)
        return (
          cells.fault(
            column,
            `${quote(text)} lies beyond the last heading. Put quotes around a text that holds the delimiter.`,
          ) ?? []
        );
      if (unheaded.size < unheaded.add(column).size)
        notices.push(`${placeOf(table, row, column)} has no heading, so that column was not read.`);
    }
    return cells;
  });
}
