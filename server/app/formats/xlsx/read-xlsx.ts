import { badFile, type Files, type ModelContent } from '../content';
import { BASELINE, type MatrixMark } from '../tables/matrix';
import { readTables, type TableOptions } from '../tables/read-tables';
import { readWorkbook } from './read-workbook';

export function readXlsx(files: Files, options?: TableOptions): ModelContent {
  const tables = readWorkbook(files);
  const baseline = tables.find(({ rows }) => rows[0]?.cells.get(0) === BASELINE.heading);
  const version = baseline?.rows[0]!.cells.get(1);
  if (Number(version) > Number(BASELINE.version))
    throw badFile(`It is a workbook of version ${version}, from a newer Archloom.`, 'Update Archloom.');
  const exportedMarks = baseline?.rows
    .slice(1)
    .map(({ cells }): MatrixMark => [cells.get(0) ?? '', cells.get(1) ?? '', cells.get(2) ?? '']);
  return readTables(
    tables.filter((table) => table !== baseline),
    { ...options, exportedMarks },
  );
}
