import type { Files, ModelContent } from '../content';
import { readTables, type TableOptions } from '../tables/read-tables';
import { baselineIn, isBaseline } from './baseline';
import { readWorkbook } from './read-workbook';

export function readXlsx(files: Files, options?: TableOptions): ModelContent {
  const tables = readWorkbook(files);
  const sheet = tables.find(isBaseline);
  if (!sheet) return readTables(tables, options);
  const { marks, digests } = baselineIn(sheet);
  // Every spreadsheet program notes itself there, and we do not.
  const isResaved = [...files.keys()].some((name) => name.startsWith('docProps/'));
  return readTables(
    tables.filter((table) => table !== sheet),
    { ...options, exportedMarks: marks, returned: { digests, isResaved } },
  );
}
