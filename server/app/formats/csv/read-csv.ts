import { limitExceeded, LIMITS } from '@archloom/core/model';
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { CsvError, parse } from 'csv-parse/sync';
import { isUtf8 } from 'node:buffer';
import { badFile, occursMoreThan, type Files, type ModelContent } from '../content';
import { layoutOf } from '../tables/columns';
import { matrixOf } from '../tables/matrix';
import { readTables, type TableOptions } from '../tables/read-tables';
import { checkWidth, columnLetters, rowOf, storable, type Table } from '../tables/table';
import { unguarded } from './formula-guard';

const DELIMITERS = [',', ';', '\t', '|'];
/** What Excel calls plain "CSV" in western Europe and the Americas. */
const EXCEL_ENCODING = 'windows-1252';
const QUOTED_FIGURE = /"(TRUE|FALSE|[-$€£]*\d[^"]{0,30})"/g;

function tableOf(name: string, text: string, delimiter: string, to?: number): Table {
  const records = parse(text, {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    // Only outside quotes, so a quoted text keeps its spaces.
    trim: true,
    to,
  });
  records.forEach(({ length }, at) => checkWidth(name, at + 1, length));
  const rows = records.map((cells, at) => rowOf(at + 1, cells.map(unguarded))).filter(({ cells }) => cells.size > 0);
  let quoted: ReadonlySet<string> | undefined;
  const quotes = (cell: string): boolean =>
    !cell.includes(delimiter) && (quoted ??= new Set(text.match(QUOTED_FIGURE))).has(`"${cell}"`);
  return { label: name, title: name.replace(/^.*\/|\.\w+$/g, ''), rows, delimited: true, quotes };
}

/** The delimiter is the one under which the file's first rows make sense. */
function delimiterOf(name: string, text: string): string {
  const start = text.slice(0, 1 << 20);
  const firstRows = DELIMITERS.flatMap((delimiter) => {
    try {
      return { delimiter, table: tableOf(name, start, delimiter, 30) };
    } catch (error) {
      if (error instanceof CsvError) return [];
      throw error;
    }
  });
  const width = ({ table }: (typeof firstRows)[number]): number =>
    (layoutOf(table) ?? layoutOf(table, true))?.header.cells.size ?? (matrixOf(table) ? 1 : 0);
  const best = firstRows.sort((a, b) => width(b) - width(a))[0];
  const count = (delimiter: string): number => start.split('\n', 1)[0]!.split(delimiter).length;
  return best && width(best) > 0 ? best.delimiter : DELIMITERS.toSorted((a, b) => count(b) - count(a))[0]!;
}

function parseTable(name: string, text: string): Table {
  if (occursMoreThan(text, /\r\n?|\n/g, LIMITS.csvLines))
    throw limitExceeded(name, LIMITS.csvLines, 'lines', 'Split the file.');
  const delimiter = delimiterOf(name, text);
  if (occursMoreThan(text, new RegExp(`[${delimiter}\n]`, 'g'), LIMITS.tableCells))
    throw limitExceeded(name, LIMITS.tableCells, 'cells', 'Split the file.');
  try {
    return tableOf(name, text, delimiter);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const place = `${name}, row ${Number(error.records) + 1}, column ${columnLetters(Number(error.index))}`;
    const fault =
      error.code === 'CSV_QUOTE_NOT_CLOSED'
        ? 'a quote is opened and never closed'
        : 'there is text after a closing quote';
    throw badFile(`${place}: ${fault}.`, 'Put quotes around the whole cell, and double each quote inside it.');
  }
}

/** Reads Archi's three CSV files, or any others with headings that we know. */
export function readCsv(files: Files, options?: TableOptions, encoding?: string): ModelContent {
  if (encoding && !normalizeEncoding(encoding))
    throw badFile(`There is no encoding "${encoding}".`, 'Name one such as windows-1250, windows-1251 or gbk.');
  const notices: string[] = [];
  const tables = [...files].map(([name, bytes]) => {
    const used = getBOMEncoding(bytes) ?? (isUtf8(bytes) ? 'utf-8' : (encoding ?? EXCEL_ENCODING));
    if (used === EXCEL_ENCODING && !encoding)
      notices.push(
        `${name} is not UTF-8, and was read as ${used}. If letters look wrong, name its encoding or save it as "CSV UTF-8".`,
      );
    return parseTable(name, storable(new TextDecoder(used).decode(bytes)));
  });
  const content = readTables(tables, options);
  return { ...content, notices: [...notices, ...content.notices] };
}
