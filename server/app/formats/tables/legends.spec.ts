import { expect } from 'chai';
import { importInto, read, refusalOf } from '../../../../tests/support/formats';
import { local } from '../../../../tests/support/local';
import { sheet, withProperties, workbook } from '../../../../tests/support/workbooks';

const HOSTS = 'ID,Type,Name\n1,Node,Mail\n2,Node,Wiki\nproxy,Node,Proxy';
const beside = (title, text) => workbook({ [title]: sheet(text), Hosts: sheet(HOSTS) });

describe('a sheet beside the lists', () => {
  for (const [title, text] of [
    ['Legend', 'ID,meaning\nAPP,An application'],
    ['Sheet2', 'ID,meaning\n1,Planned\n2,Live\n3,Retired'],
    ['Notes', 'ID,Note\n1,Costs are in euros\n2,As of May'],
    ['Uitleg', 'Kolom,Betekenis\nID,Uniek\nType,Soort\nName,Naam'],
    ['Prefixes', 'ID,Stands for\nN,Node\nG,Goal'],
    ['Letters', 'Letter,Stands for\nv,Serving\nf,Flow'],
    ['Validity', 'From,To,Author\nJanuary,June,Ann'],
    ['Change log', 'ID,Name,Change\n1,Ann,First draft'],
    ['0. Read me', 'ID,Type,Name\nA number,An ArchiMate type,As it is shown'],
    ['History', 'ID,Date,Change\n1,May,Draft\n2,June,Final'],
    ['Glossary', 'Name,Explanation\nMail,Letters'],
  ])
    it(`is named and not read if it lists no concept: ${title}`, async () => {
      const [data, without] = [beside(title, text), workbook({ Hosts: sheet(HOSTS) })];
      const { records, notices } = await read(data);
      expect(records).to.deep.equal((await read(without)).records);
      expect(notices.map((notice) => notice.split(':')[0])).to.deep.equal([`Sheet "${title}" was not read`]);
      expect((await importInto(local(), data)).patch).to.deep.equal((await importInto(local(), without)).patch);
    });

  for (const [title, text] of [
    ['Goals 2030', 'ID,Tpye,Name\n7,Goal,Grow'],
    ['More', 'ID,Kind,Title\n7,Goal,Grow'],
    ['Notes', 'ID,Tpye,Name\n7,Goal,Grow'],
    ['Aplications', 'ID,Name\n7,Shop'],
    ['Links', 'Source,Target,Tpye\nMail,Wiki,Flow'],
    ['Owners', 'ID,Owner\n1,IT\n22,Sales'],
  ])
    it(`is refused if it lists concepts, with a mistake: ${title}`, async () => {
      expect((await refusalOf(beside(title, text))).message).to.match(
        RegExp(`^Sheet "${title}", row \\d.* has no type`),
      );
    });

  for (const [title, text, expected] of [
    ['Owners', 'ID,Owner\n1,IT', 'Mail|Owner=IT'],
    ['Notes', 'ID,Note\nproxy,Old', 'Proxy|Note=Old'],
    ['Серверы (notes)', 'ID,Owner\n1,IT', 'Mail|Owner=IT'],
    ['More', 'Type,Name (optional),Name\nNode,Alias,Real', 'Real|Name (optional)=Alias'],
    ['Terms', 'ID,Property: Meaning\n1,Post', 'Mail|Meaning=Post'],
    ['Help', 'Type,Name\nBusiness Service,Help desk', 'Help desk'],
  ])
    it(`is read if it is about concepts: ${title}`, async () => {
      const { model, notices } = await read(beside(title, text));
      expect(model.all('element').map(withProperties)).to.include(expected);
      expect(notices).to.deep.equal([]);
    });

  it('is read if the others hold no table, or if it has ids that became numbers', async () => {
    for (const sheets of [
      { Glossary: sheet('Name,Owner\nMail,Ann'), Sheet2: [] },
      { Cover: sheet('Review'), Changes: sheet('ID,Name,Owner\n007,Mail,Ann') },
      { Owners: sheet('ID,Owner\n7,Ann'), Nodes: sheet('Name\nNew') },
    ]) {
      const open = local();
      await importInto(open, 'ID,Type,Name\n007,Node,Mail\n');
      await importInto(open, workbook(sheets));
      expect(withProperties(open.model.get('007')), Object.keys(sheets).join()).to.equal('Mail|Owner=Ann');
    }
  });

  it('is read if it defines concepts by ids that are more than numbers', async () => {
    const { model } = await read(
      workbook({ Nodes: sheet('ID,Name\nN-1,Mail'), Terms: sheet('ID,Definition\nN-1,Post') }),
    );
    expect(model.all('element').map(withProperties)).to.deep.equal(['Mail|Definition=Post']);
  });

  it('is passed over beside a list that has only a column of names', async () => {
    const { model } = await read(workbook({ Nodes: sheet('Name\nMail'), Legend: sheet('ID,Meaning\nA,Active') }));
    expect(model.all('element').map(withProperties)).to.deep.equal(['Mail']);
  });

  it('is told to be passed over for its name, where it has only names to go by', async () => {
    const [Glossary, cause] = [sheet('Name,Definition\nMail,Post'), 'Sheet "Glossary" was not read: its name is'];
    expect((await read(workbook({ Nodes: sheet('Name\nMail'), Glossary }))).notices.join()).to.contain(cause);
    expect((await refusalOf(workbook({ Cover: sheet('Review'), Glossary }))).message).to.contain(cause);
  });

  it('has its faults told if it is the only one', async () => {
    expect((await refusalOf(workbook({ Legend: sheet('ID,meaning\nA,Active') }))).message).to.contain('has no type');
  });
});

describe('a legend on the sheet of a list', () => {
  const LIST = 'ID,Type,Name\n1,Node,Mail\n';
  for (const [where, text] of Object.entries({
    under: `${LIST}\nLegend:\nID,meaning\nX,Retired\n`,
    beside: 'ID,Type,Name,,Legend\n1,Node,Mail,,red,Retired\n,,,,green,Live\n',
  }))
    it(`is named and not read if it stands ${where} it`, async () => {
      for (const data of [text, workbook({ Hosts: sheet(text) })]) {
        const { records, notices } = await read(data);
        expect(records).to.deep.equal((await read(LIST)).records);
        expect(notices.join()).to.match(/^[^,]* has a legend .* not read\.$/);
      }
    });

  it('ends no list whose concepts go on below it', async () => {
    expect((await read(`${LIST}\nLegend\n2,Node,Wiki\n`)).model.all('element')).to.have.length(2);
  });
});
