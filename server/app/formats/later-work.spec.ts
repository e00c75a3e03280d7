import { expect } from 'chai';
import { importInto, SAVED_AGAIN, textOf } from '../../../tests/support/formats';
import { violations } from '../../../tests/support/invariants';
import { local } from '../../../tests/support/local';
import { SAMPLE_XML } from '../../../tests/support/sample';
import { edited, sheet, workbook } from '../../../tests/support/workbooks';
import { prepareImport } from '../export/prepare-import';
import { digestsOf } from './digests';
import { writeModel } from './write-model';

const update = (id, change) => ({ kind: 'update-element', id, ...change });
const retyped = (bytes, old, text) =>
  edited(bytes, { 'xl/sharedStrings.xml': (xml) => xml.replace(`>${old}<`, `>${text}<`) });

async function exported(format, options) {
  const open = local(options);
  const { data } = await writeModel(open.model, format);
  return { ...open, open, data: format === 'drawio' ? textOf(data) : data };
}

const WITH_VENDOR = {
  xlsx: (bytes) => retyped(bytes, 'Seller', 'Vendor'),
  drawio: (xml) => xml.replace('label="Seller"', 'label="Vendor"'),
};

for (const format of ['xlsx', 'drawio'])
  describe(`an export as ${format} that comes back after the model has changed`, () => {
    const LATER = {
      'texts and properties': [
        update('crm', { name: 'Salesforce', documentation: 'Since May', properties: { Owner: 'Sales', Tier: '1' } }),
        update('order', { documentation: '' }),
        update('legacy', { properties: { Owner: null } }),
        { kind: 'update-model', name: 'Renamed' },
      ],
      'types and specializations': [
        update('crm', { specialization: '' }),
        update('billing', { specialization: 'Core' }),
        { kind: 'change-element-type', changes: [{ elementId: 'server', type: 'ApplicationComponent' }] },
      ],
      folders: [
        { kind: 'move-to-folder', objectId: 'billing', targetFolderId: 'old' },
        { kind: 'update-folder', id: 'old', name: 'Retired' },
      ],
      relationships: [
        { kind: 'update-relationship', id: 'crm-customer', accessType: 'read' },
        { kind: 'retarget-relationship', relationshipId: 'crm-billing', targetId: 'legacy' },
        {
          kind: 'change-relationship-type',
          changes: [{ relationshipId: 'crm-order', type: 'AssociationRelationship' }],
        },
      ],
      'layout and views': [
        { kind: 'update-view-object', viewObjectId: 'f-crm', x: 900, y: 10 },
        { kind: 'update-view-object', viewObjectId: 'f-note', text: 'Forget' },
        { kind: 'remove-from-view', viewId: 'main', viewObjectId: 'f-group' },
        { kind: 'update-view', viewId: 'main', name: 'First' },
        { kind: 'delete-view', viewId: 'apps' },
      ],
      deletions: [{ kind: 'delete-element', elementId: 'legacy' }],
    };
    for (const [what, operations] of Object.entries(LATER))
      it(`brings its edit, and leaves later ${what} as they are`, async () => {
        const { open, model, submit, data } = await exported(format);
        await submit(operations);
        expect((await importInto(open, SAVED_AGAIN[format](data))).patch).to.deep.equal([]);
        const { patch } = await importInto(open, WITH_VENDOR[format](data));
        expect(patch.map(({ after }) => after?.name)).to.deep.equal(['Vendor']);
        expect((await importInto(open, WITH_VENDOR[format](data))).patch).to.deep.equal([]);
        expect(violations(model)).to.deep.equal([]);
      });

    it('leaves what is done between its reading and its approval too', async () => {
      const { model, submit, data } = await exported(format);
      const uploads = [{ name: 'file', base64: Buffer.from(WITH_VENDOR[format](data)).toString('base64') }];
      const { operations } = await prepareImport({ uploads }, () => model);
      await submit([update('seller', { documentation: 'Sells' }), { kind: 'delete-element', elementId: 'billing' }]);
      const { patch } = await submit(operations);
      expect(patch.map(({ after }) => [after.name, after.documentation])).to.deep.equal([['Vendor', 'Sells']]);
    });

    it('says what it passes over, and is taken whole if that is asked for', async () => {
      const { open, model, submit, data } = await exported(format);
      await submit([update('crm', { name: 'Salesforce' }), { kind: 'delete-element', elementId: 'billing' }]);
      const { notices } = await importInto(open, WITH_VENDOR[format](data));
      expect(notices.join()).to.match(/keeps its own for 1 value.*"Salesforce".*lacks 2 concepts/);
      await importInto(open, WITH_VENDOR[format](data), { whole: true });
      expect([model.get('crm').name, model.get('billing').name]).to.deep.equal(['CRM', 'Billing']);
    });
  });

describe('a workbook that comes back', () => {
  it('is taken whole if nobody has touched it', async () => {
    const { open, model, submit, data } = await exported('xlsx');
    await submit([update('crm', { name: 'Salesforce' }), { kind: 'delete-element', elementId: 'server' }]);
    const { notices } = await importInto(open, data);
    expect([model.get('crm').name, model.get('server').name]).to.deep.equal(['CRM', 'Server']);
    expect(notices.join()).to.contain('taken whole');
  });

  it('wins where both have changed a value, and brings back a deleted concept that it edits', async () => {
    const { open, model, submit, data } = await exported('xlsx');
    await submit([update('crm', { name: 'Salesforce' }), { kind: 'delete-element', elementId: 'server' }]);
    const { notices } = await importInto(open, retyped(retyped(data, 'CRM', 'Dynamics'), 'Server', 'Host'));
    expect([model.get('crm').name, model.get('server').name]).to.deep.equal(['Dynamics', 'Host']);
    expect(notices.join()).to.contain('Both the file and the model have changed the name of');
  });

  it('adds a new row that looks like an unedited one, and leaves that alone', async () => {
    const { open, data } = await exported('xlsx');
    const cell = (at, text) => `<c r="${at}" t="inlineStr"><is><t>${text}</t></is></c>`;
    const row = `<row r="9">${cell('B9', 'Application Component')}${cell('C9', 'CRM')}</row>`;
    const returned = edited(data, { 'xl/worksheets/sheet2.xml': (xml) => xml.replace('</sheetData>', `${row}$&`) });
    const { patch } = await importInto(open, returned);
    expect(patch.map(({ before, after }) => [before, after.name])).to.deep.equal([[undefined, 'CRM']]);
    expect((await importInto(open, returned)).patch).to.deep.equal([]);
  });

  /** The workbook with a row added to the sheet of applications. */
  const withRow = (data, ...texts) => {
    const cells = texts.map((text, at) => `<c r="${'ABCD'[at]}9" t="inlineStr"><is><t>${text}</t></is></c>`);
    const row = `<row r="9">${cells.join('')}</row>`;
    return edited(data, { 'xl/worksheets/sheet2.xml': (xml) => xml.replace('</sheetData>', `${row}$&`) });
  };

  it('takes the blanks of a new row for no edit, and names what it overwrites', async () => {
    for (const id of ['portal', '']) {
      const { open, model, submit, data } = await exported('xlsx');
      const [{ after }] = (await importInto(open, withRow(data, id, 'Application Component', 'Portal'))).patch;
      await submit([
        update(after.id, { documentation: 'Mine', properties: { Owner: 'Me' } }),
        { kind: 'move-to-folder', objectId: after.id, targetFolderId: 'old' },
      ]);
      expect((await importInto(open, withRow(data, id, 'Application Component', 'Portal'))).patch).to.deep.equal([]);
      const { notices } = await importInto(open, withRow(data, id, 'Application Component', 'Portal', 'Theirs'));
      expect(notices.join()).to.contain('have changed the documentation of Application Component "Portal"');
      expect(model.get(after.id)).to.include({ documentation: 'Theirs', parent: 'old' });
    }
  });

  it('keeps apart what two colleagues gave one number', async () => {
    const { open, model, data } = await exported('xlsx');
    await importInto(open, withRow(data, '3', 'Application Component', 'Portal'));
    await importInto(open, withRow(data, '3', 'Node', 'Warehouse'));
    expect(['3', '3-set2'].map((id) => model.get(id).name)).to.deep.equal(['Portal', 'Warehouse']);
    const refusal = await importInto(open, withRow(data, '3', 'Application Component', 'Shop')).catch((error) => error);
    expect(refusal.code).to.equal('AMBIGUOUS');
  });

  describe('with other sheets', () => {
    const withSheets = (model, sheets) => {
      const digests = new URLSearchParams([...model.records()].map((record) => [record.id, digestsOf(model)(record)]));
      const Archloom = [
        ['archloom-workbook', '2'],
        ['digests', String(digests)],
      ];
      return workbook({
        ...Object.fromEntries(Object.entries(sheets).map(([name, text]) => [name, sheet(text)])),
        Archloom,
      });
    };

    it('takes the edits of a sheet beside an unedited copy of it, and no blank of another table', async () => {
      const open = local();
      const head = 'ID,Type,Name,Documentation,Owner\nlegacy,Application Component';
      const [copy, list] = [`${head},Legacy CRM,To be retired,IT`, 'ID,Documentation\norder,'];
      const order = `ID,Type,Name,Documentation\norder,Business Process,Take order,${open.model.get('order').documentation}`;
      const data = withSheets(open.model, {
        A: `${head.replace('Component', 'Collaboration')},Old CRM,Retired,Sales`,
        Copy: copy,
        B: order,
        List: list,
      });
      const { patch, notices } = await importInto(open, data);
      expect(patch.map(({ after }) => [after.type, after.name, after.documentation, after.properties])).to.deep.equal([
        ['ApplicationCollaboration', 'Old CRM', 'Retired', [{ key: 'Owner', value: 'Sales' }]],
      ]);
      expect(notices).to.deep.equal([]);

      const blank = await importInto(local(), withSheets(local().model, { A: `${head},Legacy CRM,,IT`, Copy: copy }));
      expect([blank.patch, blank.notices.join()]).to.satisfy(([{ length }, told]) => !length && /still has/.test(told));
      const review = withSheets(local().model, { A: copy, Review: 'ID,Name\nlegacy,Drop it' });
      expect((await importInto(local(), review).catch((error) => error)).code).to.equal('BAD_FILE');
    });

    it('passes over a row whose end was taken out of it and deleted in the model', async () => {
      const open = local();
      const data = withSheets(open.model, {
        A: 'ID,Type,Name\ncrm,Application Component,Hub',
        R: 'ID,Type,Source ID,Target ID\ncrm-billing,Flow,crm,billing',
      });
      await open.submit({ kind: 'delete-element', elementId: 'billing' });
      const { patch, notices } = await importInto(open, data);
      expect(patch.map(({ after }) => after.name)).to.deep.equal(['Hub']);
      expect(notices.join()).to.contain('the model has deleted');
    });
  });

  it('takes a type without a later move within its layer', async () => {
    const { open, model, submit, data } = await exported('xlsx');
    await submit({ kind: 'move-to-folder', objectId: 'billing', targetFolderId: 'old' });
    await importInto(open, retyped(data, 'Application Component', 'Application Collaboration'));
    expect(model.get('billing')).to.include({ type: 'ApplicationCollaboration', parent: 'old' });
  });

  it('takes a type together with what hangs on it', async () => {
    const { open, model, submit, data } = await exported('xlsx');
    await submit({ kind: 'change-element-type', changes: [{ elementId: 'crm', type: 'ApplicationCollaboration' }] });
    const { notices } = await importInto(open, retyped(data, 'SaaS', 'Hosted'));
    const { type, profiles } = model.get('crm');
    expect([type, model.get(profiles[0]).name]).to.deep.equal(['ApplicationComponent', 'Hosted']);
    expect(notices.join()).to.contain("needs the file's type sets back 1 value, such as the type");
  });

  it('is taken whole by another model, and in version 1', async () => {
    const { open, model, submit, data } = await exported('xlsx');
    const other = local({ xml: SAMPLE_XML.replace(`id="${model.rootId}"`, 'id="other"').replace('"CRM"', '"CRM 2"') });
    await importInto(other, SAVED_AGAIN.xlsx(data));
    expect(other.model.get('crm').name).to.equal('CRM');
    await submit(update('crm', { name: 'CRM 2' }));
    const old = workbook({
      Application: sheet('ID,Type,Name\ncrm,Application Component,CRM'),
      Archloom: sheet('archloom-workbook,1\ncrm,order,ServingRelationship'),
    });
    expect((await importInto(open, SAVED_AGAIN.xlsx(old))).notices).to.deep.equal([]);
    expect(model.get('crm').name).to.equal('CRM');
  });

  it('may rename one of two namesakes, whose old name still stands beside its relationships', async () => {
    const { open, model, data } = await exported('xlsx', { xml: SAMPLE_XML.replace('"Billing"', '"CRM"') });
    const returned = edited(data, {
      'xl/worksheets/sheet2.xml': (xml) =>
        xml.replace(/<c r="(C\d)"[^>]*><v>\d+<\/v>/g, (cell, at) =>
          at === 'C3' ? '<c r="C3" t="inlineStr"><is><t>Front office</t></is>' : cell,
        ),
    });
    expect((await importInto(open, returned)).patch).to.have.length(1);
    expect(['crm', 'billing'].map((id) => model.get(id).name)).to.have.members(['CRM', 'Front office']);
    expect((await importInto(open, returned)).patch).to.deep.equal([]);
  });
});

describe('a draw.io file that comes back', () => {
  /** Changes the attributes of the cell with that id. */
  const inCell = (xml, id, from, to) =>
    SAVED_AGAIN.drawio(xml).replace(new RegExp(`<object [^<]* id="${id}">`), (tag) => tag.replace(from, to));
  const figuresOf = (model, id) => model.lookup('concept', id, 'figure').map((figure) => figure.id);
  const DOCUMENTED = SAMPLE_XML.replace(
    'id="crm" profiles="saas">',
    '$&<documentation>Returns List&lt;Order> if a &lt; b &amp;amp; c</documentation><property key="Tier" value="1"/>',
  );

  it('moves a shape that was moved, and no other', async () => {
    const { open, submit, data } = await exported('drawio');
    await submit({ kind: 'update-view-object', viewObjectId: 'f-seller', x: 900 });
    const { patch } = await importInto(open, data.replace('x="520"', 'x="600"'));
    expect(patch.map(({ id, after }) => [id, after.bounds.x])).to.deep.equal([['f-billing', 600]]);
  });

  it('takes only the place of a shape that was moved, and not what it said or showed', async () => {
    const { open, model, submit, data } = await exported('drawio');
    await submit([
      { kind: 'update-view-object', viewObjectId: 'f-note', text: 'Forget' },
      { kind: 'merge-elements', merges: [{ targetId: 'legacy', sourceIds: ['billing'] }] },
    ]);
    const nudged = data.replace('x="520"', 'x="600"').replace(/(id="f-note">[^]*?<mxGeometry x=")\d+/, '$177');
    const { patch } = await importInto(open, nudged);
    expect(patch.map(({ id }) => id)).to.have.members(['f-billing', 'f-note']);
    expect([model.get('f-billing').concept, model.get('f-note').content]).to.deep.equal(['legacy', 'Forget']);
  });

  it('takes a group that was put round a shape for no move', async () => {
    const { open, submit, data } = await exported('drawio');
    await submit({ kind: 'update-view-object', viewObjectId: 'f-billing', x: 900 });
    const grouped = data.replace(
      /(<object [^<]* id="f-billing">\s*<mxCell [^>]*)parent="(.*?)"([^]*?)x="520"/,
      '<mxCell id="G" style="group" vertex="1" parent="$2"><mxGeometry x="500" width="200" height="300" as="geometry"/></mxCell>$1parent="G"$3x="20"',
    );
    expect(grouped).to.not.equal(data);
    expect((await importInto(open, SAVED_AGAIN.drawio(grouped))).patch).to.deep.equal([]);
  });

  it('takes a copy of a renamed shape for the same element', async () => {
    const { open, model, data } = await exported('drawio');
    const renamed = WITH_VENDOR.drawio(data);
    const copy = /<object [^<]* id="f-seller">[^]*?<\/object>/
      .exec(renamed)[0]
      .replace(' id="f-seller"', ' id="Xy3-17"');
    await importInto(
      open,
      renamed.replace('</root>', () => `${copy}</root>`),
    );
    expect([model.get('seller').name, figuresOf(model, 'seller').length]).to.deep.equal(['Vendor', 2]);
    expect(model.all('element').filter(({ name }) => name === 'Vendor')).to.have.length(1);
  });

  it("takes an access type that was changed on any of a relationship's arrows", async () => {
    for (const at of [0, 1]) {
      const open = local();
      await open.submit({ kind: 'clone-view', sourceViewId: 'main', newName: 'Second' });
      const { id } = open.model.lookup('concept', 'crm-customer')[at];
      const data = textOf((await writeModel(open.model, 'drawio')).data);
      await importInto(open, data.replace(new RegExp(`( id="${id}">[^]*?startArrow=)\\w+`), '$1none'));
      expect(open.model.get('crm-customer').accessType, id).to.equal(undefined);
    }
  });

  it('brings back no deleted neighbour of a shape that was moved', async () => {
    const { open, model, submit, data } = await exported('drawio');
    await submit({ kind: 'delete-element', elementId: 'crm' });
    expect((await importInto(open, data.replace('x="520"', 'x="600"'))).patch).to.have.length(1);
    expect(model.get('crm')).to.equal(undefined);
  });

  it('takes a new label of an arrow, and a second arrow beside it', async () => {
    const { open, model, data } = await exported('drawio');
    await importInto(open, inCell(data, 'c-crm-billing', 'label="invoices"', 'label="orders"'));
    expect(model.get('crm-billing').name).to.equal('orders');
    const arrow = /<object [^<]* id="c-crm-billing">\s*(<mxCell [^]*?<\/mxCell>)/
      .exec(data)[1]
      .replace('<mxCell', '$& id="Xy3-17"');
    const { patch } = await importInto(open, data.replace('</root>', `${arrow}$&`));
    expect(patch.map(({ before, after }) => [before, after.kind])).to.deep.equal([
      [undefined, 'relationship'],
      [undefined, 'connection'],
    ]);
  });

  it('gives a renamed copy a figure of its own, also where the first shape is gone', async () => {
    const { open, model, data } = await exported('drawio');
    await importInto(
      open,
      inCell(data, 'f-seller', 'label="Seller"', 'label="Buyer"').replace(' id="f-seller"', ' id="Xy3-17"'),
    );
    expect(model.get('f-seller').concept).to.equal('seller');
    expect(model.all('element').map(({ name }) => name)).to.include.members(['Seller', 'Buyer']);
  });

  it("takes a tooltip or an entry that was changed or removed on any of an element's shapes", async () => {
    for (const at of [0, 1])
      for (const [from, to, documentation, hasTier] of [
        [/tooltip="[^"]*"/, 'tooltip="New"', 'New', true],
        [/tooltip="[^"]*"/, '', undefined, true],
        [' Tier="1"', '', 'Returns List<Order> if a < b &amp; c', false],
      ]) {
        const { open, model, data } = await exported('drawio', { xml: DOCUMENTED });
        const { notices } = await importInto(open, inCell(data, figuresOf(model, 'crm')[at], from, to));
        expect(model.get('crm').documentation).to.equal(documentation);
        expect(model.get('crm').properties.some(({ key }) => key === 'Tier')).to.equal(hasTier);
        expect(notices).to.deep.equal([]);
      }
  });

  it('has tooltips that draw.io cannot take for markup, and reads those of version 1 as they are', async () => {
    const { open, model, data } = await exported('drawio', { xml: DOCUMENTED });
    expect(data).to.contain('List&amp;lt;Order');
    await importInto(open, data.replace(/,&quot;digest&quot;:&quot;[^&]*&quot;/g, ''));
    expect(model.get('crm').documentation).to.contain('List&lt;Order');
  });

  it('takes no label that an expression made for a name', async () => {
    for (const [expression, label, name] of [
      ['${name} [${type}]', 'Sales [Application Component]', 'Sales'],
      ['${type}', 'Something else', 'CRM'],
      ['CRM is old', 'Sales is old', 'CRM'],
      ['${name}&#10;${property:Owner}', 'CRM&lt;br>Pre Sales', 'CRM'],
    ]) {
      const feature = `$&<feature name="labelExpression" value="${expression.replaceAll('$', '$$$$')}"/>`;
      const { open, model, data } = await exported('drawio', { xml: SAMPLE_XML.replace(/id="f-crm"[^>]*>/, feature) });
      const { notices } = await importInto(open, inCell(data, 'f-crm', /label="[^"]*"/, `label="${label}"`));
      expect(model.get('crm').name).to.equal(name);
      expect(notices).to.have.length(name === 'CRM' ? 1 : 0);
    }
  });

  it('keeps a shape that was cut and pasted as one figure, and names what was deleted', async () => {
    const { open, data } = await exported('drawio');
    const pasted = await importInto(open, data.replace(/ (id|source|target)="f-crm"/g, ' $1="Xy3-17"'));
    expect([pasted.patch, pasted.notices]).to.deep.equal([[], []]);
    const { notices } = await importInto(open, data.replace(/<object [^<]* id="f-note">[^]*?<\/object>/, ''));
    expect(notices.join()).to.match(/1 of its shapes and lines were taken out/);
  });
});

describe('exported CSV files that a spreadsheet saved as a workbook', () => {
  it('keep the texts that were only guarded or reformatted', async () => {
    for (const [name, cell, kept] of [
      ['- first', "'- first", true],
      ['007', '7', true],
      ['$1,000', '1000', true],
      ['TRUE', 'true', true],
      ['a'.repeat(40_000), 'a'.repeat(32_767), true],
      ['Mar 2024', '2024-03-01', true],
      ['1/2', `${new Date().getFullYear()}-01-02`, true],
      ['Mar 2024', '2024-04-01', false],
      ['$1,000', '2000', false],
    ]) {
      const open = local({ xml: SAMPLE_XML.replace('"Clerk"', () => `"${name}"`) });
      const rows = [
        ['ID', 'Type', 'Name'],
        [open.model.rootId, 'ArchimateModel', open.model.root.name],
        ['clerk', 'BusinessActor', cell],
      ];
      await importInto(open, workbook({ elements: rows }));
      expect(open.model.get('clerk').name).to.equal(kept ? name : cell);
    }
  });
});
