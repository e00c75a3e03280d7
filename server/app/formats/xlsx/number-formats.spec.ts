import { expect } from 'chai';
import { importInto, read } from '../../../../tests/support/formats';
import { local } from '../../../../tests/support/local';
import { edited, FIRST_SHEET, sheet, withCells, workbook } from '../../../../tests/support/workbooks';
import { attributeText } from '../xml/write-xml';

/** Cells of the first sheet have one format, which is a pattern or the number of a built-in one. */
function formatted(pattern, cells, more = {}) {
  const isOwn = typeof pattern === 'string';
  const defined = isOwn ? `<numFmts><numFmt numFmtId="164"${attributeText('formatCode', pattern)}/></numFmts>` : '';
  return edited(workbook({ Nodes: sheet('ID,Name,Value\nmail,Mail,x'), ...more }), {
    [FIRST_SHEET]: (xml) => withCells(xml, cells),
    'xl/styles.xml': (xml) =>
      xml.replace('</cellXfs>', () => `<xf numFmtId="${isOwn ? 164 : pattern}"/></cellXfs>${defined}`),
  });
}
const elementWith = async (pattern, cells) => (await read(formatted(pattern, cells))).model.all('element')[0];
const shown = async (pattern, content) => (await elementWith(pattern, { C2: `s="4"${content}` })).properties[0].value;

const ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)';

describe('a number in a workbook', () => {
  for (const [how, cases] of Object.entries({
    'as it is shown': [
      [7, '000', '007'],
      [0.125, '0.0%', '12.5%'],
      [0.125, 10, '12.50%'],
      [1200, '"€"#,##0.00', '€1,200.00'],
      [1200, '#,##0.00\\ [$€-407]', '1,200.00 €'],
      [-1200, ACCOUNTING, '$(1,200.00)'],
      [1.1, 2, '1.10'],
      [3, '0 "days"', '3 days'],
      [0.5, 12, '1/2'],
      [1, '"Yes";;"No"', 'Yes'],
      [14.5 / 24, 18, '2:30 PM'],
      [9.5 / 24, '[$-de-DE]hh:mm "Uhr"', '09:30 Uhr'],
      [200 / 86_400, 45, '03:20'],
      [1.5, '[h]:mm', '36:00'],
      [1200 / 7, 4, '171.43'],
    ],
    'with all that was typed': [
      [1234.567, '"No. 1: "#,##0', 'No. 1: 1,234.567'],
      [0.125, 9, '12.5%'],
      [1_234_000, '0.0,,"M"', '1.234M'],
      [123_456_789_012, '0.00E+00', '123456789012'],
      [5, ';;;', '5'],
      [0, ACCOUNTING, '0'],
      [5, 'no [ format', '5'],
      [45_376, 'mmm-yy', '2024-03-25'],
      [45_376.5, 20, '2024-03-25 12:00'],
    ],
  }))
    for (const [value, pattern, expected] of cases)
      it(`is read ${how}: ${expected} in the format ${pattern}`, async () => {
        expect(await shown(pattern, `><v>${value}</v>`)).to.equal(expected);
      });

  it('is rounded as shown if a formula gives it', async () => {
    expect(await shown(2, '><f>9/8</f><v>1.125</v>')).to.equal('1.13');
  });

  it('has its prefix as an id, as a text has', async () => {
    expect((await elementWith('"APP-"000', { A2: 's="4"><v>7</v>' })).id).to.equal('APP-007');
    expect(await shown('"Team "@', ' t="inlineStr"><is><t>A</t></is>')).to.equal('Team A');
  });

  it('is one id, with its format and without', async () => {
    const more = { Links: sheet('Type,Source,Target\nFlow,7,N-007'), Owners: sheet('ID,Owner\n7,IT') };
    const data = formatted('"N-"000', { A2: 's="4"><v>7</v>' }, more);
    const { model } = await read(data);
    expect(model.all('relationship')[0]).to.include({ source: 'N-007', target: 'N-007' });
    expect(model.get('N-007').properties[1]).to.deep.equal({ key: 'Owner', value: 'IT' });
    const open = local();
    await importInto(open, 'ID,Type,Name\n7,Node,Mail\n');
    const { patch } = await importInto(open, data);
    expect(patch.map(({ after }) => after.target ?? after.id)).to.deep.equal(['7', '7']);
  });

  it('has no format in the address of a link, as in any formula', async () => {
    const link = 't="str"><f>HYPERLINK("https://example.org/"&amp;A2,"Open")</f><v>Open</v>';
    const { id, properties } = await elementWith('000', { A2: 's="4"><v>7</v>', C2: link });
    expect([id, properties[1].value]).to.deep.equal(['007', 'https://example.org/7']);
  });
});
