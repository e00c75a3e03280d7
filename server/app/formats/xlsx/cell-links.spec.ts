import { expect } from 'chai';
import { importInto, read } from '../../../../tests/support/formats';
import { local } from '../../../../tests/support/local';
import {
  edited,
  FIRST_SHEET,
  RELATIONS,
  sheet,
  withCells,
  withProperties as line,
  workbook,
} from '../../../../tests/support/workbooks';

const WIKI = 'https://wiki.example/mail';

/** A sheet of nodes. A link is a range, an address outside the workbook if any, and a place within that. */
function linked(text, links, { edit = (xml) => xml } = {}) {
  const marks = links.map(
    ([ref, target, location], at) =>
      `<hyperlink xmlns:r="${RELATIONS}" ref="${ref}"${target ? ` r:id="l${at}"` : ''}${location ? ` location="${location}"` : ''}/>`,
  );
  const targets = links.map(([, target], at) =>
    target ? `<Relationship Id="l${at}" Type="${RELATIONS}/hyperlink" Target="${target}" TargetMode="External"/>` : '',
  );
  return edited(workbook({ Nodes: sheet(text) }), {
    [FIRST_SHEET]: (xml) => edit(xml.replace('</sheetData>', `$&<hyperlinks>${marks.join('')}</hyperlinks>`)),
    'xl/worksheets/_rels/sheet1.xml.rels': () => `<Relationships>${targets.join('')}</Relationships>`,
  });
}

const withFormula = (formula) =>
  linked('Name,Runbook\nMail,Open', [], {
    edit: (xml) => withCells(xml, { B2: `t="str"><f>${formula}</f><v>Open</v>` }),
  });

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
    'in a formula that joins texts and cells': [
      withFormula(`HYPERLINK(CONCATENATE("${WIKI}/", A2, "?a=""b"" c"),"Open")`),
      `Mail|Runbook=Open|Runbook link=${WIKI}/Mail?a="b" c`,
    ],
    'in a formula that was filled down': [
      linked(`${WIKI}/\nName,Runbook\nMail,x\nWeb,x`, [], {
        edit: (xml) =>
          withCells(xml, {
            B3: 't="str"><f t="shared" ref="B3:B4" si="0">HYPERLINK($A$1 &amp; A3,"Open")</f><v>Open</v>',
            B4: 't="str"><f t="shared" si="0"/><v>Open</v>',
          }),
      }),
      `Mail|Runbook=Open|Runbook link=${WIKI}/Mail`,
      `Web|Runbook=Open|Runbook link=${WIKI}/Web`,
    ],
  }))
    it(`is kept ${where}`, async () => {
      expect((await read(data)).model.all('element').map(line)).to.deep.equal(expected);
    });

  for (const [why, data] of Object.entries({
    'repeats a mail address': linked('Name,Owner\nMail,IT@example.org', [['B2', 'mailto:it@example.org']]),
    'repeats a web address': linked('Name,Site\nMail,www.example.org', [['B2', 'http://www.example.org/']]),
    'leads into the workbook': linked('Name,See\nMail,There', [['B2', undefined, 'Nodes!A1']]),
    'is behind a heading': linked('Name,Tier\nMail,1', [['B1', WIKI]]),
    'needs a function': withFormula(`HYPERLINK("${WIKI}"&amp;LOWER(A2),"Open")`),
    'needs another sheet': withFormula(`HYPERLINK(Sites!A1&amp;A2,"Open")`),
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
