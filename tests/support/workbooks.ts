import { writeWorkbook } from '@archloom/app/formats/xlsx/write-workbook';
import { unzipSync, zipSync } from 'fflate';
import { textOf } from './formats';

export const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
export const FIRST_SHEET = 'xl/worksheets/sheet1.xml';

/** From lines with commas between their cells. */
export const sheet = (text) => text.split('\n').map((row) => row.split(','));

export const workbook = (sheets) =>
  writeWorkbook(
    Object.entries(sheets).map(([name, rows]) => ({
      name,
      form: 'list',
      widths: [9],
      rows: rows.map((row) => row.entries()),
    })),
  );

/** Each edit is given the text of its part, which is empty for a new one. */
export function edited(bytes, edits) {
  const files = unzipSync(bytes);
  for (const [name, edit] of Object.entries(edits)) files[name] = Buffer.from(edit(textOf(files[name] ?? [])));
  return zipSync(files);
}

/** A sheet's XML with other cells in place of those at these addresses. */
export const withCells = (xml, cells) =>
  xml.replace(/<c r="(\w+)".*?<\/c>/g, (old, address) =>
    cells[address] ? `<c r="${address}" ${cells[address]}</c>` : old,
  );

export const withProperties = ({ name, properties = [] }) =>
  [name, ...properties.map(({ key, value }) => `${key}=${value}`)].join('|');
