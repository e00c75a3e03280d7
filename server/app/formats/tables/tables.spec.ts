import { folderPath, propertyOf } from '@archloom/core/model';
import { expect } from 'chai';
import { unzipSync } from 'fflate';
import { CATALOGUE_CSV } from '../../../../tests/support/format-samples';
import { importInto, read, refusalOf, textOf, throughFormat } from '../../../../tests/support/formats';
import { local } from '../../../../tests/support/local';
import { edited, sheet, workbook } from '../../../../tests/support/workbooks';

const TEXTS = [
  '=1+1',
  '+31 20',
  '-x',
  '@home',
  "'=kept",
  '\t=tab',
  '007',
  '1/2',
  ' padded ',
  'a,"b";\r\nc',
  '_x000D_',
  '="007"',
  '日本',
];
const conceptsOf = (model) =>
  [...model.all('element'), ...model.all('relationship')]
    .map(({ order, parent, profiles, ...fields }) => ({
      ...fields,
      profiles: profiles?.map((id) => model.get(id).name),
    }))
    .sort((a, b) => (a.id < b.id ? -1 : 1));

async function withAwkwardTexts() {
  const { model, submit } = local();
  await submit(
    TEXTS.map((text) => ({
      kind: 'create-element',
      type: 'Goal',
      name: text,
      documentation: text,
      properties: { Name: text },
    })),
  );
  return model;
}

describe('CSV', () => {
  it("is Archi's three files, in which no text is a formula and every text comes back", async () => {
    const model = await withAwkwardTexts();
    const { data, model: back, losses } = await throughFormat(model, 'csv');
    expect([...data.keys()]).to.deep.equal(['elements.csv', 'relations.csv', 'properties.csv']);
    expect([...data.values()].map(textOf).join('')).to.not.match(/(^|,)"[=+\-@\t]/m);
    expect(conceptsOf(back)).to.deep.equal(conceptsOf(model));
    expect(losses.map((loss) => loss.split(':')[0])).to.deep.equal([
      'CSV cannot hold views',
      'CSV cannot hold folders',
    ]);
  });

  const asSaved = {
    'with semicolons': CATALOGUE_CSV.replace(/,(?! )/g, ';'),
    "with Excel's line that names the delimiter": `sep=;\r\n${CATALOGUE_CSV.replace(/,(?! )/g, ';')}`,
    'as Unicode text with tabs': Buffer.from(`\ufeff${CATALOGUE_CSV.replace(/,(?! )/g, '\t')}`, 'utf16le'),
    'in the fence of a code block': `\`\`\`csv\n${CATALOGUE_CSV.replace(/^(\w+),(\w+)/gm, '$2,$1')}\`\`\`\n`,
    'with a type in full-width letters': CATALOGUE_CSV.replace('BusinessProcess', 'ＢｕｓｉｎｅｓｓProcess'),
    'in Windows-1252': Buffer.from(CATALOGUE_CSV, 'latin1'),
    'with a title, empty rows and a total': `Our systems,,\n\n${CATALOGUE_CSV.replace('\nb1', '\n,,,,,,\nb1')}Total,,,,,1545.5,\n`,
    'with the marks of a form in its headings': CATALOGUE_CSV.replace(
      'ID,Type,Name',
      'ID (optional),Type (required),Name *',
    ),
    'with headings and types as people spell them': CATALOGUE_CSV.replace(
      'ID,Type,Name,Documentation',
      'id, Element Type ,NAME,Description',
    ).replaceAll('ApplicationComponent', 'application component'),
  };
  for (const [how, data] of Object.entries(asSaved)) {
    it(`${how} gives the same model`, async () => {
      const { model } = await read(data);
      expect(model.get('a1')).to.include({ name: 'Café shop', documentation: 'Sells, and bills' });
      expect(conceptsOf(model)).to.deep.equal(conceptsOf((await read(CATALOGUE_CSV)).model));
    });
  }

  it('takes spellings that differ in case, spacing or the form of an accent for one folder', async () => {
    const { model } = await read('Type,Name,Folder\nGoal,A,Café aims\nGoal,B,cafe\u0301\u00a0aims\n');
    expect(model.all('element').map((element) => folderPath(model, element))).to.deep.equal(
      Array(2).fill('Motivation/Café aims'),
    );
  });

  it('is refused with the row and column of each fault', async () => {
    const { message } = await refusalOf({
      'elements.csv': CATALOGUE_CSV.replace('BusinessProcess', 'Busines Proces').replace('a2,', 'a1,'),
      'relations.csv': 'Type,Source,Target\nServing,Café shop,Nobody\n',
    });
    expect(message.split('\n')).to.deep.equal([
      'elements.csv, row 3, column A ("ID"): the id "a1" is already that of row 2 of elements.csv. Give each its own, or leave it empty.',
      'elements.csv, row 4, column B ("Type"): there is no element type "Busines Proces". Did you mean Business Process?',
      'relations.csv, row 2, column C ("Target"): no element has the id or name "Nobody".',
    ]);
    expect((await refusalOf(CATALOGUE_CSV.replace('bills"', 'bills'))).message).to.match(
      /row 2, column D: a quote is opened/,
    );
    expect((await refusalOf(CATALOGUE_CSV.replaceAll('"', ''))).message).to.match(
      /row 2, column H: .* beyond the last heading/,
    );
  });
});

describe('a table as people type it', () => {
  const owners = (model) =>
    model.all('element').flatMap((e) => (propertyOf(e, 'Team') ? `${e.name}: ${propertyOf(e, 'Team')}` : []));

  for (const data of [
    'Name,Team\ncrm,Sales\nBilling,Finance\n',
    'Our teams\n\nTeam;Name;Critical\nSales;CRM;yes\nFinance;Billing ;x\nSales;CRM;yes\n',
    'Type,Name,Team\n,CRM,Sales\nApplication Component,Billing,Finance\n',
    'ID,Name,Team\n,CRM,Sales\nbilling,Billing,Finance\n',
    workbook({
      Teams: [
        ['Name', 'Team'],
        ['CRM', 'Sales'],
        ['Billing', 'Finance'],
      ],
    }),
  ])
    it(`updates the elements that it names: ${JSON.stringify(typeof data === 'string' ? data : 'a sheet')}`, async () => {
      const open = local();
      const { patch } = await importInto(open, data);
      expect(patch).to.have.length(2);
      expect(owners(open.model)).to.have.members(['CRM: Sales', 'Billing: Finance']);
    });

  it('names the cause for each row whose name is not of exactly one element', async () => {
    const open = local();
    await open.submit({ kind: 'create-element', type: 'Node', name: 'Billing' });
    const data = 'Name,Team\nCRM,Sales\nBilling,Finance\nShop,Web\nCRM,Other\n';
    const { notices } = await read(data, { known: () => open.model });
    expect(notices.map((notice) => /row (\d).*not read: (.*?)\./.exec(notice).slice(1).join(' '))).to.deep.equal([
      '3 2 elements are named "Billing"',
      '4 no element is named "Shop"',
      '5 row 2 already describes "CRM"',
    ]);
    await importInto(open, data);
    expect(owners(open.model)).to.deep.equal(['CRM: Sales']);
    expect((await refusalOf(data)).message).to.contain('no element is named "CRM". To add one, give its type');
  });

  for (const [how, data] of Object.entries({
    'its labels last': 'CRM,Billing,\n,Flow,Server\nv,,Billing\n',
    'its corner in the middle': 'CRM,Source \\ Target,Billing\n,Server,Flow\nv,Billing,\n',
    'numbered rows, and its labels under "Name"': 'No,Name,CRM,Billing\n11,Server,,Flow\n12,Billing,v,\n',
    remarks: ',CRM,Billing,Why\nServer,,Flow,"Nightly, by file, since 2019"\nBilling,v,,"Ask Sales, or IT"\n',
    'a word for no': ',CRM,Billing\nServer,No,Flow\nBilling,v,n/a\nCRM,FALSE,—\n',
    'remarks first': 'Remarks,,CRM,Billing\nyes,Server,,Flow\n,Billing,v,\n',
    'a title, a total and a footnote': 'Flows\n,CRM,Billing\nServer,,Flow\nBilling,v,\nTotal,1,1\nAs of May\n',
  }))
    it(`is a matrix with ${how}`, async () => {
      const { patch } = await importInto(local(), data);
      expect(patch.map(({ after }) => `${after.source} ${after.type} ${after.target}`)).to.have.members([
        'server FlowRelationship billing',
        'billing ServingRelationship crm',
      ]);
    });

  it('is refused for a wrong mark or name in a matrix', async () => {
    const known = () => local().model;
    const { message } = await refusalOf(',CRM,Biling,Billing\nServer,Flwo,Flow,Flow\n', { known });
    expect(message).to.contain('"Flwo" is not a list').and.contain('no element has the id or name "Biling"');
    expect((await refusalOf('CRM,Billing\n,Flow\nv,\n', { known })).message).to.contain('no column holds the names');
  });

  it('has no element for a total or a row of units, where its name gives the type', async () => {
    const names = async (rows) => {
      const { model, notices } = await read(`Name,Cost,Owner\n${rows}`, { name: 'nodes.csv' });
      return [model.all('element').map(({ name }) => name), notices.length];
    };
    expect(await names(',EUR,\nMail,5,IT\nWeb,6,IT\nTotal:,€ 11,\n')).to.deep.equal([['Mail', 'Web'], 2]);
    expect((await names('Mail,5,IT\nTotal,ORG-2,\n'))[0]).to.deep.equal(['Mail', 'Total']);
    expect(await names('Total,5,\nWeb,6,IT\nSum,4,IT\n')).to.deep.equal([['Total', 'Web', 'Sum'], 0]);
    expect((await read('Type,Name,Cost\nNode,Mail,5\nTotal,,5\n')).model.all('element')).to.have.length(1);
  });

  it('of a model with no name comes back from a workbook with no notice', async () => {
    const { model } = await read('Type,Name\nNode,Mail\n');
    expect((await throughFormat(model, 'xlsx')).notices).to.deep.equal([]);
  });

  it('finds an element whose name was pasted with invisible characters', async () => {
    const data = 'Type,Name\nApplication Component,\u200bBil\u00adling\n';
    expect((await importInto(local(), data)).state).to.equal('unchanged');
  });

  it('is quoted in its refusal only if it is named as a table', async () => {
    const messageOn = async (name) => (await refusalOf('KEY=secret\nA=1,2\n', { name })).message;
    expect(await messageOn('list.csv')).to.contain('KEY=secret');
    expect(await messageOn('.env'))
      .to.contain('no row of headings')
      .and.not.contain('secret');
  });

  it('has one specialization for each way of typing its name, as an edit has', async () => {
    const open = local();
    const names = () =>
      open.model.all('profile').flatMap(({ conceptType, name }) => (conceptType === 'Goal' ? name : []));
    await importInto(open, 'Type,Name,Specialization\nGoal,A,Key result.\nGoal,B,Key result\nGoal,C,KEY  RESULT\n');
    expect(names()).to.deep.equal(['Key result']);
    await importInto(open, 'Type,Name,Specialization\nGoal,D,key Result.\nGoal,E,KEY RESULT\n');
    await open.submit({ kind: 'create-element', type: 'Goal', name: 'F', specialization: 'key result.' });
    expect(names()).to.deep.equal(['Key result']);
    expect(new Set(open.model.lookup('type', 'Goal').map(({ profiles }) => profiles[0])).size).to.equal(1);
  });
});

describe('a workbook', () => {
  it('holds every text as a string, and brings back concepts, properties and folders', async () => {
    const model = await withAwkwardTexts();
    const { data, model: back } = await throughFormat(model, 'xlsx');
    const sheets = Object.entries(unzipSync(data)).flatMap(([name, bytes]) =>
      name.includes('worksheets/') ? textOf(bytes) : [],
    );
    expect(
      sheets
        .join()
        .match(/<c [^>]*>/g)
        .filter((cell) => !cell.includes('t="s"')),
    ).to.deep.equal([]);
    expect(conceptsOf(back)).to.deep.equal(conceptsOf(model));
    expect(folderPath(back, back.get('legacy'))).to.equal('Application/Old');
  });

  it('takes the type from the name of a sheet, and relationships from a matrix', async () => {
    const { model } = await read(
      workbook({
        'Application Components': [['Name', 'Owner'], ['Shop', 'Sales'], ['Ledger']],
        Uses: [
          ['', 'Shop', 'Ledger'],
          ['Shop', '', 'Flow'],
          ['Ledger', 'v, t'],
        ],
      }),
    );
    const name = (id) => model.get(id).name;
    expect(propertyOf(model.all('element')[0], 'Owner')).to.equal('Sales');
    expect(
      model.all('relationship').map(({ source, type, target }) => `${name(source)} ${type} ${name(target)}`),
    ).to.deep.equal([
      'Shop FlowRelationship Ledger',
      'Ledger ServingRelationship Shop',
      'Ledger TriggeringRelationship Shop',
    ]);
  });

  it('adds what a person marked in the exported matrix', async () => {
    const open = local();
    const { data } = await throughFormat(open.model, 'xlsx');
    const matrix = Object.entries(unzipSync(data)).find(([, bytes]) => textOf(bytes).includes('xSplit'))[0];
    const mark = (xml) =>
      xml.replace(/<\/row>\s*<\/sheetData>/, '<c r="C7" t="inlineStr"><is><t>Association</t></is></c>$&');
    const { patch } = await importInto(open, edited(data, { [matrix]: mark }));
    expect(patch.map(({ after }) => [after.source, after.type, after.target])).to.deep.equal([
      ['server', 'AssociationRelationship', 'seller'],
    ]);
  });

  const withCell = (cell) =>
    edited(workbook({ Goals: [['Name', 'Due'], ['Grow']] }), {
      'xl/worksheets/sheet1.xml': (xml) => xml.replace(/<\/row>\s*<\/sheetData>/, `${cell}$&`),
      'xl/styles.xml': (xml) => xml.replace('</cellXfs>', '<xf numFmtId="14"/><xf numFmtId="9"/>$&'),
    });

  it("reads a date, a percentage and a formula's result as a person sees them", async () => {
    const cells = [
      '<c s="6"><v>45376</v></c>',
      '<c s="7"><v>0.07</v></c>',
      '<c><f>0.1+0.2</f><v>0.30000000000000004</v></c>',
    ];
    const values = await Promise.all(
      cells.map(async (cell) => propertyOf((await read(withCell(cell))).model.all('element')[0], 'Due')),
    );
    expect(values).to.deep.equal(['2024-03-25', '7%', '0.3']);
  });

  it('is refused with the sheet, row and column of an error', async () => {
    expect((await refusalOf(withCell('<c t="e"><v>#REF!</v></c>'))).message).to.equal(
      'Sheet "Goals", row 2, column B ("Due"): it holds the error #REF!.',
    );
  });
});

describe('a table that a person typed', () => {
  it('may have one column, where the file is named after a type', async () => {
    const { model } = await read('Name\nWeb\nMail\n', { name: 'Nodes.csv' });
    expect(model.all('element').map(({ type, name }) => `${type} ${name}`)).to.deep.equal(['Node Web', 'Node Mail']);
  });

  it('may number the rows of a matrix, however few they are', async () => {
    const { patch } = await importInto(local(), 'Nr,From,Server\n1,CRM,Association\n2,Billing,\n');
    expect(patch.map(({ after }) => [after.source, after.target])).to.deep.equal([['crm', 'server']]);
  });

  it('has one key for a heading, wherever its lines are broken', async () => {
    const { model } = await read('Type,Name,"Business \nowner","Property: a\nb"\nNode,Mail,IT,c\n');
    const keys = (from) => from.all('element')[0].properties.map(({ key }) => key);
    expect(keys(model)).to.deep.equal(['Business owner', 'a\nb']);
    expect(keys((await throughFormat(model, 'xlsx')).model)).to.deep.equal(keys(model));
  });

  it('keeps its ids when a script has written them with a point', async () => {
    const open = local();
    await importInto(open, 'ID,Type,Name\n1,Node,Mail\n');
    const { patch } = await importInto(open, 'ID,Type,Name,Owner\n1.0,Node,Mail,IT\n');
    expect(patch.map(({ id }) => id)).to.deep.equal(['1']);
  });

  it('is told how to keep a "Type" of its own', async () => {
    const open = local();
    const { message } = await refusalOf('Name,Type\nCRM,Bought\n', { known: () => open.model });
    expect(message).to.contain('head it "Property: Type"');
    await importInto(open, 'Name,Property: Type\nCRM,Bought\n');
    expect(propertyOf(open.model.get('crm'), 'Type')).to.equal('Bought');
  });
});

describe('a workbook that a person laid out', () => {
  const book = (...sheets) => workbook(Object.fromEntries(sheets.map((text, at) => [`S${at + 1}`, sheet(text)])));
  const nodes = (text, ...merged) =>
    edited(workbook({ Nodes: sheet(text) }), {
      'xl/worksheets/sheet1.xml': (xml) =>
        xml.replace(
          '</sheetData>',
          `$&<mergeCells>${merged.map((ref) => `<mergeCell ref="${ref}"/>`).join('')}</mergeCells>`,
        ),
    });
  const line = ({ name, type, properties = [] }) =>
    [name ?? type, ...properties.map(({ key, value }) => `${key}=${value}`)].join(' ');

  for (const [how, [data, expected, notice]] of Object.entries({
    'an element on two sheets': [
      book('Type,Name,Owner\nNode,Server,IT', 'Type,Name,Cost,Owner\nNode,server,5,IT'),
      ['Server Owner=IT Cost=5'],
    ],
    'its id on the later sheet': [book('Type,Name,Cost\nNode,Mail,5', 'ID,Type,Name\nmail,Node,Mail'), ['Mail Cost=5']],
    'elements that are named like headings': [
      book('Type,Name\nNode,Source\nNode,Target', 'Type,From,To\n\nFlow,Source,Target'),
      ['Source', 'Target', 'FlowRelationship'],
    ],
    'namesakes that differ': [
      book('Type,Name,Site\nNode,Mail,A', 'Type,Name,Site\nNode,Mail,B'),
      ['Mail Site=A', 'Mail Site=B'],
    ],
    'a relationship on two sheets': [
      book('Type,Source,Target\nFlow,Billing,CRM', 'Type,Source,Target,Cost\nFlow,Billing,CRM,3'),
      ['FlowRelationship Cost=3'],
    ],
    'a copy of a sheet that has drifted': [
      book('ID,Owner,Cost\nserver,IT,4', 'ID,Owner,Cost\nserver,IT,5'),
      ['Server Owner=IT Cost=4 Cost=5'],
      /"S2", row 2, column C .* row 2 of Sheet "S1"/,
    ],
    'a name merged over two rows': [
      nodes('Name,Site,Owner\nMail,A,IT\n,,Ops', 'A2:A3', 'B2:B3'),
      ['Mail Site=A Owner=IT Owner=Ops'],
    ],
    'headings merged over two rows': [nodes('Name,Cost\n,EUR\nMail,2', 'A1:A2'), ['Mail Cost=2'], /row 2 \("EUR"\)/],
    'one table below another': [
      nodes('Name,Owner\nMail,IT\n\nName,Cost,Owner\nWeb,3,Ops\n\nType,Source,Target\nFlow,Mail,Web'),
      ['Mail Owner=IT', 'Web Cost=3 Owner=Ops', 'FlowRelationship'],
    ],
    'one table beside another': [nodes('Name,,Name\nMail,,Web'), ['Mail Name=Web'], /column C .* read as a property/],
    'spaces around the slash of a path': [nodes('Name,Folder\nMail,Hosts / EU'), ['Hosts', 'EU', 'Mail']],
    'a hidden sheet': [
      edited(nodes('Name\nFax'), { 'xl/workbook.xml': (xml) => xml.replace('<sheet ', '$&state="hidden" ') }),
      ['Fax'],
      /"Nodes" is hidden/,
    ],
  }))
    it(`is read with ${how}`, async () => {
      const { patch, notices } = await importInto(local(), data);
      expect(patch.map(({ after }) => line(after))).to.deep.equal(expected);
      expect(notices.join()).to.match(notice ?? /^$/);
    });

  it('keeps what one sheet says where another has an empty cell', async () => {
    const { model } = await read(book('Type,Name,Folder\nGoal,Grow,Aims', 'Type,Name,Folder\nGoal,Grow,'));
    expect(model.all('element').map((element) => folderPath(model, element))).to.deep.equal(['Motivation/Aims']);
  });

  it('has a copied row or column of the matrix go by its new name, and not by the hidden id', async () => {
    const data = book('Source \\ Target,(id),CRM,Billing\n(id),,crm,crm\nServer,server,,\nLegacy CRM,server,,Flow');
    const { patch } = await importInto(local(), data);
    expect(patch.map(({ after }) => [after.source, after.target])).to.deep.equal([['legacy', 'billing']]);
  });

  it('names an end that was typed over with the name of no element', async () => {
    const data = book('ID,Type,Source,Target,Source ID,Target ID\ncrm-order,Serving,Biling,Take order,crm,order');
    expect((await importInto(local(), data)).notices.join()).to.match(/column C .* no element is named "Biling"/);
  });
});
