import { expect } from 'chai';
import { importInto, read, refusalOf } from '../../../../tests/support/formats';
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
const shown = async (pattern, content) => (await elementWith(pattern, { C2: `s="6"${content}` })).properties[0].value;

const ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)';

describe('a number in a workbook', () => {
  for (const [how, cases] of Object.entries({
    'as a code': [
      [7, '000', '007'],
      [7, '"APP-"0', 'APP-7'],
      [7, '\\N\\-000', 'N-007'],
      [7, '"APP-"#', 'APP-7'],
      [7, '"APP-"General', 'APP-7'],
      [7, '"APP-"000;@', 'APP-007'],
      [12_345, '000-000', '012-345'],
    ],
    'with all that was typed, and nothing that is for show': [
      [7.5, '000', '7.5'],
      [1234.567, '"€"#,##0', '1234.567'],
      [1200, '"CHF "0', '1200'],
      [-1200.5, '#,##0.00;[Red]#,##0.00', '-1200.5'],
      [-1200, ACCOUNTING, '-1200'],
      [-0.05, '0%;[Red]0%', '-5%'],
      [0.125, 9, '12.5%'],
      [0.01, 12, '0.01'],
      [1_234_000, '0.0,,"M"', '1234000'],
      [123_456_789_012, '0.00E+00', '123456789012'],
      [5, ';;;', '5'],
      [5, 'no [ format', '5'],
      [0.0625, 45, '01:30'],
      [1.5, '[h]:mm', '36:00'],
      [1.5, '[mm]:ss', '36:00'],
      [1, 20, '24:00'],
      [-0.1, '[h]:mm', '-02:24'],
      [0.375, '[$-de-DE]hh:mm', '09:00'],
      [1_234_567_890_123_456, '0', '1234567890123456'],
      [45_376, 'mmm-yy', '2024-03-25'],
      [45_376.5, 20, '2024-03-25 12:00'],
    ],
  }))
    for (const [value, pattern, expected] of cases)
      it(`is read ${how}: ${expected} in the format ${pattern}`, async () => {
        expect(await shown(pattern, `><v>${value}</v>`)).to.equal(expected);
      });

  it('keeps the bare numbers that the model has as ids, also for a row that is renamed', async () => {
    const open = local();
    await importInto(open, 'ID,Type,Name\n7,Node,Mail\n8,Node,Wiki\n');
    const nodes = { Nodes: sheet('ID,Name\nx,Mail\ny,Docs') };
    const { patch } = await importInto(
      open,
      formatted('"N-"000', { A2: 's="6"><v>7</v>', A3: 's="6"><v>8</v>' }, nodes),
    );
    expect(patch.map(({ id, after }) => [id, after.name])).to.deep.equal([['8', 'Docs']]);
  });

  it('is one id with its format where it is referred to, and without where it is listed', async () => {
    const sheets = { Nodes: sheet('Type,Source,Target\nFlow,x,7'), Hosts: sheet('ID,Type,Name\n7,Node,Mail') };
    const { model } = await read(formatted('"N-"000', { B2: 's="6"><v>7</v>' }, sheets));
    expect(model.all('relationship')[0]).to.include({ source: '7', target: '7' });
  });

  it('is one id, with its format and without', async () => {
    const more = { Links: sheet('Type,Source,Target\nFlow,7,N-007'), Owners: sheet('ID,Owner\n7,IT') };
    const data = formatted('"N-"000', { A2: 's="6"><v>7</v>' }, more);
    const { model } = await read(data);
    expect(model.all('relationship')[0]).to.include({ source: 'N-007', target: 'N-007' });
    expect(model.get('N-007').properties[1]).to.deep.equal({ key: 'Owner', value: 'IT' });
    const open = local();
    await importInto(open, 'ID,Type,Name\n7,Node,Mail\n');
    const { patch } = await importInto(open, data);
    expect(patch.map(({ after }) => after.target ?? after.id)).to.deep.equal(['7', '7']);
  });

  it('does not stand for an id that has other letters before that number', async () => {
    const sheets = { Nodes: sheet('ID,Name\nx,Mail'), Links: sheet('Type,Source,Target\nFlow,7,x') };
    const data = edited(formatted('"N-"0', { A2: 's="6"><v>7</v>' }, sheets), {
      'xl/worksheets/sheet2.xml': (xml) => withCells(xml, { C2: 's="7"><v>7</v>' }),
      'xl/styles.xml': (xml) =>
        xml
          .replace('</cellXfs>', '<xf numFmtId="165"/>$&')
          .replace('</numFmts>', `<numFmt numFmtId="165"${attributeText('formatCode', '"APP-"0')}/>$&`),
    });
    expect((await refusalOf(data)).message).to.contain('no element has the id or name "APP-7"');
  });

  it("refers to the model's bare number, unless the model has ids with those letters", async () => {
    const links = formatted('"N-"000', { A2: 's="6"><v>7</v>' }, { Nodes: sheet('Source,Target,Type\nx,Mail,Flow') });
    const open = local();
    await importInto(open, 'ID,Type,Name\n7,Node,Mail\n');
    expect((await importInto(open, links)).patch[0].after).to.include({ source: '7' });
    await importInto(open, 'ID,Type,Name\nN-006,Node,Wiki\n');
    expect((await refusalOf(links, { known: () => open.model })).message).to.contain('"N-007"');
  });

  for (const [what, row] of [
    ['has another type and name', 'N-8,Device,Phone'],
    ['another row has by name', 'N-7,Node,Proxy'],
  ])
    it(`takes no bare number from a concept that ${what}`, async () => {
      const open = local();
      await importInto(open, 'ID,Type,Name\n7,Node,Mail\n8,Node,Wiki\n');
      const [id, , name] = row.split(',');
      const sheets = { Nodes: sheet(`ID,Type,Name\n${row}\n7.0,Node,Mail`) };
      const { patch } = await importInto(open, formatted('"N-"0', { A2: `s="6"><v>${id.at(-1)}</v>` }, sheets));
      expect(patch.map(({ id, after }) => [id, after.name])).to.deep.equal([[id, name]]);
    });

  it('has no format in the address of a link, as in any formula', async () => {
    const link = 't="str"><f>HYPERLINK("https://example.org/"&amp;A2,"Open")</f><v>Open</v>';
    const { id, properties } = await elementWith('000', { A2: 's="6"><v>7</v>', C2: link });
    expect([id, properties[1].value]).to.deep.equal(['007', 'https://example.org/7']);
  });
});
