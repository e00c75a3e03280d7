import { ModelStore, propertyOf } from '@archloom/core/model';
import { expect } from 'chai';
import { importInto, read, throughFormat } from '../../../tests/support/formats';
import { violations, xmlOf } from '../../../tests/support/invariants';
import { local } from '../../../tests/support/local';
import { SAMPLE_XML } from '../../../tests/support/sample';

const table = (type, ...names) => `ID,Type,Name\n${names.map((name, at) => `${at + 1},${type},${name}\n`).join('')}`;
const HOSTS = table('Node', 'Mail', 'Wiki', 'Proxy');
const GOALS = table('Goal', 'Grow', 'Save', 'Learn', 'Share');

async function modelWith(...files) {
  const open = local();
  for (const file of files) await importInto(open, file);
  const names = (...ids) => ids.map((id) => open.model.get(id)?.name);
  const ends = ({ patch }) => patch.map(({ after }) => names(after.source, after.target));
  const refusal = async (data) => {
    const before = xmlOf(open.model);
    const { code, message, correction } = await importInto(open, data).catch((error) => error);
    expect([code, xmlOf(open.model)]).to.deep.equal(['AMBIGUOUS', before]);
    return `${message} ${correction}`;
  };
  return { open, names, ends, refusal };
}

describe('tables that number their rows alike', () => {
  it('stay apart, and each is updated by its own edited version', async () => {
    const { open, names } = await modelWith(HOSTS);
    expect((await importInto(open, GOALS)).notices[0]).to.contain(
      '1 is Node "Mail" in the model but "Grow" in the file',
    );
    expect((await importInto(open, GOALS)).state).to.equal('unchanged');
    await importInto(open, GOALS.replace('Save', 'Earn'));
    await importInto(open, HOSTS.replace('Wiki', 'Intranet'));
    await importInto(open, 'ID,Name,Owner\n1,Grow,Sales\n4,Share,IT\n');
    expect(names('1', '2', '1-set2', '2-set2')).to.deep.equal(['Mail', 'Intranet', 'Grow', 'Earn']);
    expect(['1', '1-set2'].map((id) => propertyOf(open.model.get(id), 'Owner'))).to.deep.equal([undefined, 'Sales']);
  });

  it('keep their relationships, matrices and properties with their own elements', async () => {
    const { open, names } = await modelWith(HOSTS);
    await importInto(open, {
      'elements.csv': GOALS,
      'relations.csv': 'ID,Type,Source,Target\nr1,Influence,1,2\nr2,Association,3,crm\n',
      'matrix.csv': ',3,4\n1,,Influence\n',
      'properties.csv': 'ID,Key,Value\n1,Due,2030\n',
    });
    const links = open.model.all('relationship').filter(({ source }) => source.endsWith('set2'));
    expect(links.map(({ source, target }) => names(source, target).join())).to.have.members([
      'Grow,Save',
      'Learn,CRM',
      'Grow,Share',
    ]);
    expect(propertyOf(open.model.get('1-set2'), 'Due')).to.equal('2030');
  });

  it('may be lists of relationships, whose ends are the numbers of elements', async () => {
    const { open, ends } = await modelWith(HOSTS);
    const links = 'ID,Type,Source,Target\n1,Serving,1,2\n2,Serving,2,3\n';
    expect(ends(await importInto(open, links)).join(' ')).to.equal('Mail,Wiki Wiki,Proxy');
    const others = await importInto(open, 'ID,Type,Source,Target\n1,Flow,Billing,Legacy CRM\n');
    expect(others.patch.map(({ id, before }) => [id, before])).to.deep.equal([['1-set3', undefined]]);
    expect(ends(await importInto(open, links.replace('2,3\n', '2,1\n')))).to.deep.equal([['Wiki', 'Mail']]);
  });

  it('are refused where relationships have no more than an end in common', async () => {
    const links = (...rows) => ['ID,Type,Source,Target', ...rows].join('\n');
    const { open, refusal } = await modelWith(HOSTS, links('r1,Flow,1,2', 'r2,Serving,2,3'));
    expect(await refusal(links('r1,Triggering,1,3', 'r2,Flow,2,1'))).to.contain('r1 is Flow');
    const { notices } = await importInto(open, links('r1,Flow,1,2', 'r2,Flow,2,1'));
    expect(notices[0]).to.contain('r2 is Serving');
  });

  it('are refused where all may be renames, until the user says which', async () => {
    const { open, names, refusal } = await modelWith(HOSTS);
    const [others, translated] = [table('Node', 'Build', 'Cache'), table('Node', 'Post', 'Lexikon')];
    expect(await refusal(others)).to.match(/1 is Node "Mail" in the model but "Build".*"same".*"separate"/);
    await importInto(open, translated, { ids: 'same' });
    await importInto(open, others, { ids: 'separate' });
    expect(names('1', '2', '1-set2', '2-set2')).to.deep.equal(['Post', 'Lexikon', 'Build', 'Cache']);
    expect((await importInto(open, others, { ids: 'separate' })).state).to.equal('unchanged');
  });

  it('are refused if rows were renumbered, an id was used again, or a bare id fits two', async () => {
    const { refusal } = await modelWith(HOSTS, GOALS);
    await refusal(table('Node', 'Mail', 'Wiki', 'Cache', 'Proxy'));
    await refusal(table('Node', 'Mail', 'Proxy'));
    await refusal(HOSTS.replace('Node,Proxy', 'Driver,Cost'));
    for (const data of [
      'ID,Owner\n1,IT\n',
      'Type,Source,Target\nAssociation,1,2\n',
      'ID,Type,Source,Target\n1,Flow,1,2\n',
    ])
      expect(await refusal(data)).to.contain('1 is Node "Mail", 1-set2 is Goal "Grow"');
  });

  it('rename rows that are picked from the middle of the model, unless two sets have those numbers', async () => {
    const { open, names, refusal } = await modelWith(HOSTS);
    const { notices } = await importInto(open, 'ID,Name\n2,Intranet\n3,Gateway\n');
    expect(notices.join()).to.match(/2 is Node "Wiki" in the model but "Intranet".*"separate"/);
    expect(names('1', '2', '3')).to.deep.equal(['Mail', 'Intranet', 'Gateway']);
    await importInto(open, GOALS);
    await refusal('ID,Name\n2,Portal\n');
  });

  it('know a lone row by a part of its name, and an export by its model', async () => {
    const { open, names } = await modelWith(HOSTS, table('Node', 'Mail server'), GOALS);
    expect(names('1')).to.deep.equal(['Mail server']);
    const { data } = await throughFormat(open.model, 'csv');
    expect((await importInto(open, data)).state).to.equal('unchanged');
    const rows = Buffer.from(data.get('elements.csv')).toString().split('\r\n');
    await importInto(open, `${rows[0]}\n${rows[1]}\n2,Node,Intranet\n`);
    expect(names('2', '2-set2')).to.deep.equal(['Intranet', 'Save']);
  });

  it('take a new name and a new type at once from an export of the model', async () => {
    const open = local({ xml: SAMPLE_XML.replace('"root"', '"4ea70282"') });
    await importInto(open, 'ID,Type,Name\n4ea70282,ArchimateModel,Sample\nbilling,ApplicationService,Invoices\n');
    expect([open.model.get('billing').name, open.model.get('billing-set2')]).to.deep.equal(['Invoices', undefined]);
  });
});

describe('a row that would give an object a wholly new name', () => {
  const NAMES = ['Mail', 'Wiki', 'Proxy', 'Build', 'Cache', 'Queue'];
  const SIX = table('Node', ...NAMES);
  const described = (name) => `ID,Type,Name,Documentation\n1,Node,${name},Sends and keeps all letters\n`;

  for (const [how, [first, second]] of Object.entries({
    'is a copy that has grown in its own way': [SIX, SIX.replace('Cache', 'Shop').replace('Queue', 'Till')],
    'starts at a later number': [HOSTS, 'ID,Type,Name\n2,Node,Shop\n3,Node,Till\n'],
    'pads its numbers': ['Mail', 'Shop'].map((name) => `ID,Type,Name\n00000001,Node,${name}\n`),
  }))
    it(`is refused in another table that ${how}, until the user says which`, async () => {
      const { open, refusal } = await modelWith({ 'ours.csv': first });
      expect(await refusal({ 'theirs.csv': second })).to.match(/in the model but .*"same".*"separate"/);
      const { patch } = await importInto(open, { 'theirs.csv': second }, { ids: 'separate' });
      expect(patch.map(({ id, before }) => [id.endsWith('-set2'), before])).to.deep.equal(
        Array(second.split('\n').length - 2).fill([true, undefined]),
      );
      for (const data of [{ 'theirs.csv': second }, { 'ours.csv': first }])
        expect((await importInto(open, data)).state).to.equal('unchanged');
    });

  for (const [how, [first, second, id, name]] of Object.entries({
    'the only rows of their series': [
      { 'a.csv': `${HOSTS}db-1,Node,Ora\ndb-2,Node,Pg\n` },
      { 'b.csv': `${HOSTS}db-1,Node,Oracle\ndb-2,Node,Postgres\n` },
      'db-2',
      'Postgres',
    ],
    'the last row of a copy': [{ 'a.csv': HOSTS }, { 'b.csv': HOSTS.replace('Proxy', 'Gate') }, '3', 'Gate'],
    'a copy in which most is unchanged': [{ 'a.csv': SIX }, { 'a (1).csv': SIX.replace('Wiki', 'Docs') }, '2', 'Docs'],
    'a copy with a longer name': [
      { 'a.csv': HOSTS },
      { 'b.csv': HOSTS.replace('Proxy', 'Web proxy') },
      '3',
      'Web proxy',
    ],
    'a row with the same documentation': [{ 'a.csv': described('Mail') }, { 'b.csv': described('Post') }, '1', 'Post'],
    'a table with no types': [{ 'a.csv': HOSTS }, { 'b.csv': 'ID,Name\n1,Mail\n2,Docs\n' }, '2', 'Docs'],
  }))
    it(`is a rename in ${how}`, async () => {
      const { open, names } = await modelWith(first);
      const { patch } = await importInto(open, second);
      expect([patch.every(({ before }) => before), ...names(id)]).to.deep.equal([true, name]);
    });
});

describe('other files that number their objects alike', () => {
  const exchange = (type, first, second) => `<model xmlns="http://www.opengroup.org/xsd/archimate/3.0/"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" identifier="id-0"><name>${type}s</name><elements>
    <element identifier="id-1" xsi:type="${type}"><name>${first}</name></element>
    <element identifier="id-2" xsi:type="${type}"><name>${second}</name></element></elements>
    <relationships><relationship identifier="id-3" source="id-1" target="id-2" xsi:type="Association"/></relationships>
    <views><diagrams><view identifier="view" xsi:type="Diagram"><name>Overview</name>
    <node identifier="id-4" elementRef="id-1" xsi:type="Element" x="0" y="0" w="120" h="55"/></view></diagrams></views></model>`;
  const drawing = (style, ...labels) =>
    `<mxGraphModel><root><mxCell id="0"/><mxCell id="1" parent="0"/>${labels
      .map(
        (label, at) =>
          `<mxCell id="${at + 2}" value="${label}" style="${style}" vertex="1" parent="1"><mxGeometry x="${at * 200}" width="120" height="55" as="geometry"/></mxCell>`,
      )
      .join('')}</root></mxGraphModel>`;
  const shown = (model) =>
    model
      .all('view')
      .slice(3)
      .map(({ id }) => model.children(id, 'figure').map(({ concept, content }) => content ?? model.get(concept).name));

  for (const format of ['exchange', 'archimate']) {
    it(`stay apart as ${format} files`, async () => {
      const file = async (...words) =>
        (await throughFormat(new ModelStore((await read(exchange(...words))).records), format)).data;
      const { open, names, refusal } = await modelWith(await file('Node', 'Mail', 'Wiki'));
      await refusal(await file('Node', 'Build', 'Cache'));
      await importInto(open, await file('Goal', 'Grow', 'Save'));
      await importInto(open, await file('Goal', 'Earn', 'Save'));
      expect(names('id-1', 'id-2', 'id-1-set2', 'id-2-set2')).to.deep.equal(['Mail', 'Wiki', 'Earn', 'Save']);
      expect([shown(open.model), violations(open.model)]).to.deep.equal([[['Mail'], ['Earn']], []]);
    });
  }

  it('stay apart as draw.io files of one name', async () => {
    const { open, refusal } = await modelWith(drawing('text', 'Call first', 'Ask twice'));
    await refusal(drawing('text', 'Pay', 'Ship'));
    const shape = 'shape=mxgraph.archimate3.application;appType=comp;fillColor=#99ffff';
    await importInto(open, drawing(shape, 'Shop', 'Till'));
    await importInto(open, drawing(shape, 'Shop', 'Scanner'));
    expect(shown(open.model)).to.deep.equal([
      ['Call first', 'Ask twice'],
      ['Shop', 'Scanner'],
    ]);
  });
});
