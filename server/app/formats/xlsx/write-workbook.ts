import { columnLetters } from '../tables/table';
import { escapeText } from '../xml/write-xml';
import { element, documentBytes, streamOf, type XmlDraft, type XmlStream } from '../xml/xml-tree';
import { zip } from '../zip';
import { escapeCell } from './cell-text';

export interface Sheet {
  readonly name: string;
  /** Each row's cells by column, in order. The first row holds the headings. */
  readonly rows: readonly Iterable<readonly [column: number, text: string]>[];
  /** In characters; 0 hides a column. The last width also serves for all further columns. */
  readonly widths: readonly number[];
  /** A matrix has upright headings, and ids in a hidden second row. A list can be filtered. */
  readonly form: 'list' | 'matrix' | 'hidden';
}

const OPEN_XML = 'http://schemas.openxmlformats.org';
const MAIN = `${OPEN_XML}/spreadsheetml/2006/main`;
const LINKS = `${OPEN_XML}/officeDocument/2006/relationships`;
const CONTENT = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

/** Positions in `cellXfs`. All but the first and the last have the text format, so that what a person types stays as typed. */
const STYLE = { general: 0, text: 1, heading: 2, upright: 3, wrapped: 4, long: 5 };
/** A list's columns of this width hold names and prose. The others hold ids and the like, which would only make each row tall. */
const WRAPPING_WIDTH = 30;
const TEXT_FORMAT = 49;
/** More than twice as fast as the usual level, for a file that is a tenth larger. */
const ZIP_LEVEL = 4;

function styles(): XmlDraft {
  const font = (...more: XmlDraft[]): XmlDraft =>
    element('font', {}, [...more, element('sz', { val: 11 }), element('name', { val: 'Calibri' })]);
  const fill = (patternType: string, ...colour: XmlDraft[]): XmlDraft =>
    element('fill', {}, [element('patternFill', { patternType }, colour)]);
  const plain = { numFmtId: 0, fontId: 0, fillId: 0, borderId: 0 };
  const text = { ...plain, numFmtId: TEXT_FORMAT, xfId: 0, applyNumberFormat: 1, applyAlignment: 1 };
  const heading = { ...text, fontId: 1, fillId: 2, applyFont: 1, applyFill: 1 };
  const wrapping = element('alignment', { vertical: 'top', wrapText: 1 });
  return element('styleSheet', { xmlns: MAIN }, [
    element('fonts', {}, [font(), font(element('b'))]),
    element('fills', {}, [fill('none'), fill('gray125'), fill('solid', element('fgColor', { rgb: 'FFDDE6F0' }))]),
    element('borders', {}, [element('border')]),
    element('cellStyleXfs', {}, [element('xf', plain)]),
    element('cellXfs', {}, [
      element('xf', { ...plain, xfId: 0 }),
      element('xf', text, [element('alignment', { vertical: 'top' })]),
      element('xf', heading, [element('alignment', { vertical: 'bottom' })]),
      element('xf', heading, [element('alignment', { textRotation: 90, horizontal: 'center' })]),
      element('xf', text, [wrapping]),
      element('xf', { ...text, numFmtId: 0 }, [wrapping]),
    ]),
    element('cellStyles', {}, [element('cellStyle', { name: 'Normal', xfId: 0, builtinId: 0 })]),
  ]);
}

/** Excel shows a text of more than 255 characters as #### in a cell that has the text format. */
const LONGEST_IN_TEXT_FORMAT = 255;

function worksheet({ rows, widths, form }: Sheet, stringIndex: (text: string) => number): XmlStream {
  const isMatrix = form === 'matrix';
  const headings = [...(rows[0] ?? [])];
  const lastColumn = headings.at(-1)?.[0] ?? 0;
  const wraps = (column: number): boolean => form === 'list' && widths[column]! >= WRAPPING_WIDTH;
  // A row holds only numbers, and there may be millions of cells, so it is written as text.
  const data = streamOf('sheetData', rows, (cells, at) => {
    const shape = isMatrix && [' ht="170" customHeight="1"', ' hidden="1"'][at];
    let xml = `<row r="${at + 1}"${shape || ''}>`;
    for (const [column, text] of at === 0 ? headings : cells) {
      if (text === '') continue;
      const heading = isMatrix && column > 1 ? STYLE.upright : STYLE.heading;
      const [short, long] = wraps(column) ? [STYLE.wrapped, STYLE.long] : [STYLE.text, STYLE.general];
      const style = at === 0 ? heading : text.length > LONGEST_IN_TEXT_FORMAT ? long : short;
      xml += `<c r="${columnLetters(column)}${at + 1}" s="${style}" t="s"><v>${stringIndex(text)}</v></c>`;
    }
    return `${xml}</row>`;
  });
  const frozen = isMatrix
    ? { xSplit: 2, ySplit: 2, topLeftCell: 'C3', activePane: 'bottomRight' }
    : { ySplit: 1, topLeftCell: 'A2', activePane: 'bottomLeft' };
  const columns = widths.map((width, at) => {
    const max = at === widths.length - 1 ? Math.max(lastColumn, at) + 1 : at + 1;
    return element('col', {
      min: at + 1,
      max,
      width: width || 10,
      customWidth: 1,
      hidden: width ? undefined : 1,
      style: STYLE.text,
    });
  });
  const stream = [
    element('sheetViews', {}, [
      element('sheetView', { workbookViewId: 0 }, [element('pane', { ...frozen, state: 'frozen' })]),
    ]),
    element('cols', {}, columns),
    data,
    form === 'list' ? element('autoFilter', { ref: `A1:${columnLetters(lastColumn)}${rows.length}` }) : undefined,
  ];
  return { tag: 'worksheet', attributes: { xmlns: MAIN }, stream };
}

function links(targets: [type: string, target: string][]): XmlDraft {
  const list = targets.map(([type, Target], at) =>
    element('Relationship', { Id: `rId${at + 1}`, Type: `${LINKS}/${type}`, Target }),
  );
  return element('Relationships', { xmlns: `${OPEN_XML}/package/2006/relationships` }, list);
}

/** Every cell is stored as a string, which no spreadsheet runs as a formula. */
export function writeWorkbook(sheets: readonly Sheet[]): Uint8Array {
  const strings = new Map<string, number>();
  const stringIndex = (text: string): number => strings.get(text) ?? strings.set(text, strings.size).size - 1;
  const bytesOf = (xml: XmlDraft | XmlStream): Uint8Array => documentBytes(xml, '');
  const worksheets = sheets.map(
    (sheet, at) => ['worksheet', `worksheets/sheet${at + 1}.xml`, bytesOf(worksheet(sheet, stringIndex))] as const,
  );
  const items = streamOf(
    'sst',
    [...strings.keys()],
    (text) => `<si><t xml:space="preserve">${escapeText(escapeCell(text))}</t></si>`,
  );
  const parts = [
    ...worksheets,
    ['styles', 'styles.xml', bytesOf(styles())],
    ['sharedStrings', 'sharedStrings.xml', bytesOf({ ...(items ?? element('sst')), attributes: { xmlns: MAIN } })],
  ] as const;
  const entries = sheets.map(({ name, form }, at) =>
    element('sheet', {
      name,
      sheetId: at + 1,
      state: form === 'hidden' ? 'hidden' : undefined,
      'r:id': `rId${at + 1}`,
    }),
  );
  const types = element('Types', { xmlns: `${OPEN_XML}/package/2006/content-types` }, [
    element('Default', { Extension: 'rels', ContentType: 'application/vnd.openxmlformats-package.relationships+xml' }),
    element('Default', { Extension: 'xml', ContentType: 'application/xml' }),
    element('Override', { PartName: '/xl/workbook.xml', ContentType: `${CONTENT}.sheet.main+xml` }),
    ...parts.map(([type, path]) =>
      element('Override', { PartName: `/xl/${path}`, ContentType: `${CONTENT}.${type}+xml` }),
    ),
  ]);
  const book = [element('bookViews', {}, [element('workbookView')]), element('sheets', {}, entries)];
  const files: [string, XmlDraft][] = [
    ['[Content_Types].xml', types],
    ['_rels/.rels', links([['officeDocument', 'xl/workbook.xml']])],
    ['xl/workbook.xml', element('workbook', { xmlns: MAIN, 'xmlns:r': LINKS }, book)],
    ['xl/_rels/workbook.xml.rels', links(parts.map(([type, path]) => [type, path]))],
  ];
  return zip(
    [
      ...files.map(([path, xml]) => [path, bytesOf(xml)] as const),
      ...parts.map(([, path, bytes]) => [`xl/${path}`, bytes] as const),
    ],
    ZIP_LEVEL,
  );
}
