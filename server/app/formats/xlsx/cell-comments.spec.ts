import { expect } from 'chai';
import { importInto } from '../../../../tests/support/formats';
import { local } from '../../../../tests/support/local';
import { edited, RELATIONS, sheet, withProperties, workbook } from '../../../../tests/support/workbooks';

const PREAMBLE =
  '[Threaded comment]\n\nYour version of Excel allows you to read this. Learn more: https://go.microsoft.com/fwlink/?linkid=870924\n\n';
const relation = (type, target) => `<Relationship Id="${type}" Type="${RELATIONS}/${type}" Target="${target}"/>`;

/** A sheet of nodes, with notes by address and with replies of Ann and Bob. */
function commented(text, notes, replies = []) {
  const list = Object.entries(notes).map(
    ([ref, note]) => `<comment ref="${ref}"><text><r><t>${note}</t></r></text></comment>`,
  );
  const threads = replies.map(
    ([ref, person, reply]) =>
      `<threadedComment ref="${ref}" personId="${person}"><text>${reply}</text></threadedComment>`,
  );
  return edited(workbook({ Nodes: sheet(text) }), {
    'xl/worksheets/_rels/sheet1.xml.rels': () =>
      `<Relationships>${relation('comments', '../comments1.xml')}${relation('threadedComment', '/xl/threads/1.xml')}</Relationships>`,
    'xl/_rels/workbook.xml.rels': (xml) => xml.replace('</Relationships>', `${relation('person', 'people.xml')}$&`),
    'xl/comments1.xml': () => `<comments><commentList>${list.join('')}</commentList></comments>`,
    'xl/threads/1.xml': () => `<ThreadedComments>${threads.join('')}</ThreadedComments>`,
    'xl/people.xml': () =>
      '<personList><person id="a" displayName="Ann"/><person id="b" displayName="Bob"/></personList>',
  });
}

describe('a comment in a workbook', () => {
  for (const [where, [data, expected]] of Object.entries({
    'on a name': [commented('Name\nMail', { A2: 'Ann:\nGoes in May\n' }), 'Mail|Name comment=Ann:\nGoes in May'],
    'on a type': [commented('Type,Name\nNode,Mail', { A2: 'Or a device?' }), 'Mail|Type comment=Or a device?'],
    'on an empty cell': [commented('Name,Property: Type\nMail', { B2: 'Ask IT' }), 'Mail|Type comment=Ask IT'],
    'in a table of properties': [
      commented('ID,Key,Value\nserver,Cost,5', { C2: 'A guess' }),
      'Server|Cost=5|Cost comment=A guess',
    ],
    'in a matrix': [commented(',CRM\nLegacy CRM,Flow', { B2: 'Nightly' }), '|Comment=Nightly'],
    'with its replies': [
      commented('Name\nMail', { A2: `${PREAMBLE}Comment: Why?` }, [
        ['A2', 'a', 'Why?'],
        ['A2', 'b', 'It is old.'],
      ]),
      'Mail|Name comment=Ann: Why?\nBob: It is old.',
    ],
    'where another program made a note of its thread': [
      commented('Name\nMail', { A2: `${PREAMBLE}Comment: Why?` }),
      'Mail|Name comment=Comment: Why?',
    ],
  }))
    it(`is kept ${where}, and once`, async () => {
      const open = local();
      const { patch, notices } = await importInto(open, data);
      expect([patch.map(({ after }) => withProperties(after)), notices]).to.deep.equal([[expected], []]);
      expect((await importInto(open, data)).state).to.equal('unchanged');
    });

  it('is named where it describes no concept', async () => {
    const { notices } = await importInto(local(), commented('Name\nMail', { A1: 'In full', C2: 'Hm', A9: 'To do' }));
    expect(notices).to.deep.equal([
      'Sheet "Nodes", row 1, column A describes no concept, so its comment was not read. The same holds for 2 more cells.',
    ]);
  });
});
