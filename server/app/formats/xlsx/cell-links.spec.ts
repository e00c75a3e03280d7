import { expect } from 'chai';
import { unzipSync, zipSync } from 'fflate';
import { importInto, read, textOf } from '../../../../tests/support/formats';
import { local } from '../../../../tests/support/local';
import { writeWorkbook } from './write-workbook';

const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const SHEET = 'xl/worksheets/sheet1.xml';
const WIKI = 'https://wiki.example/mail';

/** A sheet of nodes. A link is a range, an address outside the workbook if any, and a place within that. */
function linked(text, links, { edit = (xml) => xml, relation = '' } = {}) {
  const rows = text.split('\n').map((row) => row.split(',').entries());
  const files = unzipSync(writeWorkbook([{ name: 'Nodes', form: 'list', widths: [9], rows }]));
  const marks = links.map(
    ([ref, target, location], at) =>
      `<hyperlink xmlns:r="${RELATIONS}" ref="${ref}"${target ? ` r:id="l${at}"` : ''}${location ? ` location="${location}"` : ''}/>`,
  );
  const targets = links.map(([, target], at) =>
    target ? `<Relationship Id="l${at}" Type="${RELATIONS}/hyperlink" Target="${target}" TargetMode="External"/>` : '',
  );
  files[SHEET] = Buffer.from(
    edit(textOf(files[SHEET]).replace('</sheetData>', `$&<hyperlinks>${marks.join('')}</hyperlinks>`)),
  );
  files['xl/worksheets/_rels/sheet1.xml.rels'] = Buffer.from(
    `<Relationships>${targets.join('')}${relation}</Relationships>`,
  );
  return zipSync(files);
}

const withFormula = (formula) =>
  linked('Name,Runbook\nMail,Open', [], {
    edit: (xml) => xml.replace(/<c r="B2".*?<\/c>/, () => `<c r="B2" t="str"><f>${formula}</f><v>Open</v></c>`),
  });
const line = ({ name, properties = [] }) => [name, ...properties.map(({ key, value }) => `${key}=${value}`)].join('|');

describe('a link in a workbook', () => {
  for (const [where, [data, ...expected]] of Object.entries({
    'behind a property': [linked('Name,Runbook\nMail,Open', [['B2', WIKI]]), `Mail|Runbook=Open|Runbook link=${WIKI}`],
    'behind a name, to a part of a page': [linked('Name\nMail', [['A2', WIKI, 'top']]), `Mail|Name link=${WIKI}#top`],
    'over a range': [
      linked('Name,A,B\nMail,x,y\n\nWeb,,z\nFax,x', [['B2:C4', WIKI]]),
      `Mail|A=x|B=y|A link=${WIKI}|B link=${WIKI}`,
      `Web|B=z|B link=${WIKI}`,
      'Fax|A=x',
    ],
    'behind merged cells': [
      linked('Name,Site\nMail,A\n,B', [['A2', WIKI]], {
        edit: (xml) => xml.replace('</sheetData>', '$&<mergeCells><mergeCell ref="A2:A3"/></mergeCells>'),
      }),
      `Mail|Site=A|Name link=${WIKI}|Site=B`,
    ],
    'in a formula': [withFormula(`HYPERLINK("${WIKI}","Open")`), `Mail|Runbook=Open|Runbook link=${WIKI}`],
  }))
    it(`is kept ${where}`, async () => {
      expect((await read(data)).model.all('element').map(line)).to.deep.equal(expected);
    });

  for (const [why, data] of Object.entries({
    'repeats a mail address': linked('Name,Owner\nMail,IT@example.org', [['B2', 'mailto:it@example.org']]),
    'repeats a web address': linked('Name,Site\nMail,www.example.org', [['B2', 'http://www.example.org/']]),
    'leads into the workbook': linked('Name,See\nMail,There', [['B2', undefined, 'Nodes!A1']]),
    'is behind a heading': linked('Name,Tier\nMail,1', [['B1', WIKI]]),
    'is worked out': withFormula(`HYPERLINK("${WIKI}"&amp;A2,"Open")`),
  }))
    it(`adds nothing if it ${why}`, async () => {
      expect((await read(data)).model.all('element')[0].properties).to.have.length(1);
    });

  it('follows its value in a table of properties', async () => {
    const open = local();
    await importInto(open, linked('ID,Key,Value\nserver,Runbook,Open', [['C2', WIKI]]));
    expect(line(open.model.get('server'))).to.equal(`Server|Runbook=Open|Runbook link=${WIKI}`);
  });

  it('is replaced by a later import, and stays through one that has none', async () => {
    const open = local();
    for (const links of [[['B2', WIKI]], [['B2', `${WIKI}/2`]], []])
      await importInto(open, linked('ID,Runbook\nserver,Open', links));
    expect(line(open.model.get('server'))).to.equal(`Server|Runbook=Open|Runbook link=${WIKI}/2`);
  });
});

describe('a comment in a workbook', () => {
  it('is named as not read', async () => {
    const relation = `<Relationship Id="c" Type="${RELATIONS}/comments" Target="../comments1.xml"/>`;
    const { notices } = await importInto(local(), linked('Name\nMail', [], { relation }));
    expect(notices).to.deep.equal(['Sheet "Nodes" has notes or comments on its cells, which were not read.']);
  });
});
