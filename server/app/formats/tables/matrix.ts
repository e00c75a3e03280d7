import { addTo, countUp } from '@archloom/core/basics';
import { RELATIONSHIP_TYPE_NAMES, typeLabel, type RelationshipType } from '@archloom/core/language';
import { endsKey, nameKey, quote } from '@archloom/core/model';
import type { ModelBuilder } from '../model-builder';
import { typeNamedBy } from './columns';
import type { Comments } from './comments';
import type { References } from './references';
import { placeOf, remarkNotice, sameCells, type Faults, type Row, type Table } from './table';

/** A matrix has sources down its side, targets along its top, and in each cell the relationships between the two. */

export type MatrixMark = readonly [source: string, target: string, type: string];

export const CORNER = 'Source \\ Target';
/** Heads the row and the column that give ids beside the names. */
export const IDS = '(id)';

/** The letters of the ArchiMate specification's own tables. */
const LETTERS: Readonly<Record<string, RelationshipType>> = {
  c: 'CompositionRelationship',
  g: 'AggregationRelationship',
  i: 'AssignmentRelationship',
  r: 'RealizationRelationship',
  v: 'ServingRelationship',
  a: 'AccessRelationship',
  n: 'InfluenceRelationship',
  t: 'TriggeringRelationship',
  f: 'FlowRelationship',
  s: 'SpecializationRelationship',
  o: 'AssociationRelationship',
};

/** A table that may be a matrix. Which column names its sources is settled once the elements are known. */
export interface Matrix {
  readonly table: Table;
  readonly top: Row;
  /** The column of our corner. */
  readonly corner?: number;
  readonly body: readonly Row[];
  /** From left to right. */
  readonly columns: readonly Column[];
}

interface Column {
  readonly at: number;
  readonly heading: string;
  readonly texts: readonly string[];
  /** How many of the words in its cells name relationships, and how many do not. */
  readonly marks: number;
  readonly others: number;
}

/** A tick stands for the type that the sheet is named after, or else for an association. */
function typesIn(text: string, { title }: Table): (string | undefined)[] {
  const words = text
    .normalize('NFKC')
    // Not the letters of Influence and Access.
    .replace(/^\s*n\/a\s*$/i, '')
    .split(/[,;/+\n]/)
    .map((word) => word.trim().toLowerCase());
  return words
    .filter((word) => !/^([-–—✗✘]|0(\.0+)?|no|none|false)?$/.test(word))
    .map((word) =>
      /^(x|1(\.0+)?|yes|true|[✓✔●•])$/.test(word)
        ? (typeNamedBy(title, 'relationships') ?? LETTERS.o)
        : (RELATIONSHIP_TYPE_NAMES.find(word) ?? (word.length === 1 ? LETTERS[word] : undefined)),
    );
}

const ROWS_SEARCHED = 30;
const REMARKS = /^\W*(remarks?|notes?|comments?|description|documentation|total|sum|count)\W*$/i;

const cornerIn = (row: Row): number | undefined =>
  [...row.cells].find(([, text]) => /^\W*source\s*[\\/→>↓-]+\s*target\W*$/i.test(text))?.[0];
const cornerRow = ({ rows }: Table): Row | undefined =>
  rows.slice(0, ROWS_SEARCHED).find((row) => cornerIn(row) !== undefined);

/** The headings of a matrix are names, which could be mistaken for those of a list. */
export const isMarkedMatrix = (table: Table): boolean => !!cornerRow(table);

const holdsMarks = ({ marks, others }: Column): boolean => marks > others;

/** Row numbers or counts, among which a 1 is no tick. */
const holdsNumbers = ({ texts, others }: Column): boolean =>
  others > 0 && texts.every((text) => /^\d+$/.test(text.trim()));

/** Undefined unless it has our corner, or a column that mostly names relationships. */
export function matrixOf(table: Table): Matrix | undefined {
  const left = table.rows.reduce((least, { cells }) => Math.min(least, ...cells.keys()), Infinity);
  const top = cornerRow(table) ?? table.rows.find((row) => [...row.cells.keys()].some((column) => column > left));
  if (!top) return undefined;
  const body = table.rows.filter((row) => row.number > top.number);
  const byColumn = new Map<number, string[]>();
  for (const { cells } of body) for (const [at, text] of cells) addTo(byColumn, at, text);
  const columns = [...byColumn].map(([at, texts]): Column => {
    const types = texts.flatMap((text) => typesIn(text, table));
    const marks = types.filter(Boolean).length;
    return { at, heading: top.cells.get(at) ?? '', texts, marks, others: types.length - marks };
  });
  const matrix = { table, top, corner: cornerIn(top), body, columns: columns.sort((a, b) => a.at - b.at) };
  return matrix.corner !== undefined || columns.some(holdsMarks) ? matrix : undefined;
}

/** The column that names most elements, wherever it stands. Of equals, one that is not itself a target. */
function sideOf({ corner, columns }: Matrix, references: References): number {
  if (corner !== undefined) return corner;
  const scores = columns.map(
    (column) =>
      4 * column.texts.filter((text) => references.has(text)).length +
      2 * Number(!references.has(column.heading)) +
      Number(!holdsMarks(column)),
  );
  return columns[scores.indexOf(Math.max(...scores))]!.at;
}

/** Whether elements head its marks. `byMarks` also takes one that is mostly marks, so that its names are found wrong. */
export function isMatrix(matrix: Matrix, references: References, byMarks: boolean): boolean {
  if (matrix.corner !== undefined) return true;
  const side = sideOf(matrix, references);
  const inner = matrix.columns.filter(({ at, heading }) => at !== side && !REMARKS.test(heading));
  if (inner.some((column) => holdsMarks(column) && references.has(column.heading))) return true;
  return byMarks && inner.reduce((lead, { marks, others }) => lead + marks - others, 0) > 0;
}

/** A legend of the letters has marks too, but no element beside or above them. */
export const namesElement = ({ columns }: Matrix, references: References): boolean =>
  columns.some(({ heading, texts }) => references.has(heading) || texts.some((text) => references.has(text)));

/** An id decides. But a row or column that was copied and given another element's name still has the hidden id of the first. */
function referenceAmong(ids: readonly string[], references: References): (id?: string, name?: string) => string {
  const counts = new Map<string, number>();
  for (const id of ids) countUp(counts, id);
  return (id, name = '') => {
    const named = id && counts.get(id)! > 1 ? references.named(name) : [];
    return !id || (named.length > 0 && named.every((element) => element.id !== id)) ? name : id;
  };
}

interface Context {
  readonly builder: ModelBuilder;
  readonly references: References;
  readonly comments: Comments;
  readonly faults: Faults;
  /** Marks that only repeat the list of relationships as it was exported. That list decides what became of them. */
  readonly baseline?: readonly MatrixMark[];
}

/** Adds the relationships that no list has given. */
export function readMatrix(matrix: Matrix, { builder, references, comments, faults, baseline }: Context): void {
  const { table, top, columns } = matrix;
  const side = sideOf(matrix, references);
  const labels = columns.find(({ at }) => at === side);
  const heading = labels?.heading ?? '';
  if ((references.has(heading) || REMARKS.test(heading)) && !labels?.texts.some((text) => references.has(text)))
    return faults.add(table.label, 'it is a matrix, but no column holds the names of its sources.');
  const idRow = matrix.body.find((row) => row.cells.get(side) === IDS);
  const idColumn = [...top.cells].find(([, text]) => text === IDS)?.[0] ?? -1;
  const targetOf = referenceAmong([...(idRow?.cells.values() ?? [])], references);
  const sourceOf = referenceAmong(columns.find(({ at }) => at === idColumn)?.texts ?? [], references);
  const passed = new Set([side, idColumn]);
  for (const column of columns) {
    const { at, heading } = column;
    const isRemarks = REMARKS.test(heading) || column.others > column.marks || holdsNumbers(column);
    if (passed.has(at) || !isRemarks || idRow?.cells.has(at) || references.has(heading)) continue;
    passed.add(at);
    builder.notices.push(`${placeOf(table, top, at, heading)} names no element, so that column was not read.`);
  }
  const exported = new Set(baseline?.map((mark) => mark.join('\0')));
  const unseen = new Set(exported);
  const resolved = new Map<string, string | undefined>();
  const resolve = (text: string, place: string): string | undefined => {
    if (!resolved.has(place)) {
      const found = references.find(text);
      resolved.set(place, typeof found === 'string' ? faults.add(place, found) : found.id);
    }
    return resolved.get(place);
  };

  for (const row of matrix.body) {
    const from = sourceOf(row.cells.get(idColumn), row.cells.get(side));
    if (row === idRow || sameCells(row, top)) continue;
    // A line of text or a total may stand below the matrix.
    const [first = ''] = row.cells.values();
    const isRemark = (row.cells.size === 1 && !typesIn(first, table).every(Boolean)) || REMARKS.test(first);
    if (isRemark && !references.has(from)) {
      builder.notices.push(remarkNotice(table, row, first));
      continue;
    }
    for (const [column, text] of row.cells) {
      if (passed.has(column)) continue;
      const to = targetOf(idRow?.cells.get(column), top.cells.get(column));
      for (const type of typesIn(text, table)) {
        if (!type) {
          faults.add(
            placeOf(table, row, column),
            `${quote(text)} is not a list of relationship types, such as "Serving, Flow".`,
          );
          continue;
        }
        const mark = [from, to, type].join('\0');
        unseen.delete(mark);
        if (exported.has(mark)) continue;
        const [source, target] = [resolve(from, placeOf(table, row, side)), resolve(to, placeOf(table, top, column))];
        if (
          !source ||
          !target ||
          builder.lookup('ends', endsKey(source, target), 'relationship').some((link) => link.type === type)
        )
          continue;
        const comment = comments.take(table, row, column);
        builder.addUnfiled({
          kind: 'relationship',
          id: builder.nextMadeUpId(nameKey(type, ''), source, target),
          type,
          source,
          target,
          properties: comment ? [{ key: 'Comment', value: comment }] : undefined,
        });
      }
    }
  }
  for (const mark of idRow ? unseen : []) {
    const [source, target, type = ''] = mark.split('\0');
    const [from, to] = [source, target].map((id) => quote(builder.find(id)?.name));
    if (builder.lookup('ends', endsKey(source, target), 'relationship').some((link) => link.type === type))
      builder.notices.push(
        `${table.label} no longer marks ${typeLabel(type)} from ${from} to ${to}. It is kept, since it is still listed.`,
      );
  }
}
