import { describe as inWords } from '@archloom/core/model';
import { CLIPBOARD_TYPE } from '@archloom/core/protocol';
import { expect } from 'chai';
import { violations } from '../../../../tests/support/invariants';
import { local } from '../../../../tests/support/local';
import { PNG_BASE64 } from '../../../../tests/support/sample';
import { copyToClipboard } from './clipboard';

/** As tools write it that number their objects, and give every model one id. */
const numbered = (name, [first, second], [type, link]) =>
  local({
    xml: `<archimate:model xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:archimate="http://www.archimatetool.com/archimate" name="${name}" id="model" version="5.0.0">
  <folder name="Application" id="f1" type="application">
    <element xsi:type="archimate:${type}" name="${first}" id="1"/>
    <element xsi:type="archimate:${type}" name="${second}" id="2"/>
  </folder>
  <folder name="Relations" id="f2" type="relations">
    <element xsi:type="archimate:${link}" id="3" source="1" target="2"/>
  </folder>
  <folder name="Views" id="f3" type="diagrams">
    <element xsi:type="archimate:ArchimateDiagramModel" name="Of ${name}" id="main">
      <child xsi:type="archimate:DiagramObject" id="4" archimateElement="1">
        <bounds x="0" y="0" width="120" height="55"/>
        <sourceConnection xsi:type="archimate:Connection" id="6" source="4" target="5" archimateRelationship="3"/>
      </child>
      <child xsi:type="archimate:DiagramObject" id="5" targetConnections="6" archimateElement="2">
        <bounds x="200" y="0" width="120" height="55"/>
      </child>
      <child xsi:type="archimate:DiagramModelReference" id="7" model="main"><bounds x="0" y="99" width="120" height="55"/></child>
    </element>
  </folder>
</archimate:model>`,
  });

const FLOWING = ['ApplicationComponent', 'FlowRelationship'];
const sales = () => numbered('Sales', ['CRM', 'Billing'], FLOWING);
const pasteOf = (model, ids) => ({ kind: 'paste', clipboardData: copyToClipboard(model, ids), editorContext: {} });
const added = ({ patch }, model) => patch.map(({ after }) => inWords(model, after));
const DRAWN = [
  'figure of Application Component "CRM"',
  'figure of Application Component "Billing"',
  'connection of Flow "CRM" → "Billing"',
];

describe('a paste', () => {
  for (const [how, kinds] of Object.entries({ alike: FLOWING, other: ['ApplicationService', 'ServingRelationship'] }))
    it(`shows what was copied where its short ids stand for other things, of ${how} types`, async () => {
      const paste = pasteOf(sales().model, ['4', '5', '7']);
      const { submit, model } = numbered('Stores', ['Stock', 'Till'], kinds);
      const concepts = DRAWN.map((text) => text.replace(/^\w+ of /, ''));
      expect(added(await submit(paste), model)).to.have.members([...DRAWN, ...concepts]);
      expect(added(await submit(paste), model)).to.have.members(DRAWN);
      expect([model.get('1').name, violations(model)]).to.deep.equal(['Stock', []]);
    });

  it('shows the same elements in their own model, though they were renamed since', async () => {
    const { submit, model } = sales();
    const paste = pasteOf(model, ['4', '7']);
    await submit({ kind: 'update-element', id: '1', name: 'Hub' });
    expect(added(await submit(paste), model)).to.have.members([
      'figure of Application Component "Hub"',
      'view reference "Of Sales"',
    ]);
  });

  it('leaves out a line that ends on a line which was not copied', async () => {
    const { submit, model } = local();
    await submit({
      kind: 'createEdge',
      elementTypeId: 'association',
      sourceElementId: 'f-seller',
      targetElementId: 'c-crm-order',
    });
    const { patch, outcomes } = await submit({ ...pasteOf(model, ['f-seller', 'f-crm']), args: { duplicate: true } });
    expect(patch.map(({ after }) => after.kind)).to.have.members(['element', 'element', 'figure', 'figure']);
    expect(outcomes[0].warnings).to.equal(undefined);
  });

  it('says so when it leaves out a line whose relationship has another end by now', async () => {
    const { submit, model } = local();
    const paste = pasteOf(model, ['f-crm', 'f-billing']);
    await submit({ kind: 'retarget-relationship', relationshipId: 'crm-billing', targetId: 'legacy' });
    expect((await submit(paste)).outcomes[0].warnings).to.match(/^1 figure or line was left out/);
  });

  for (const duplicate of [false, true])
    it(`brings all but an illegal relationship and the lines on it, ${duplicate ? 'as a duplicate' : 'to another model'}`, async () => {
      const source = numbered('Sales', ['CRM', 'Billing'], ['DataObject', 'FlowRelationship']);
      await source.submit([
        { kind: 'createNode', elementTypeId: 'Node' },
        { kind: 'createEdge', elementTypeId: 'association', sourceElementId: '$0.id', targetElementId: '6' },
      ]);
      const figures = source.model.all('figure').flatMap(({ id, concept }) => (concept ? id : []));
      const { submit, model } = duplicate ? source : local();
      // Both test models count their new ids from the same start.
      await submit(Array(2).fill({ kind: 'update-model', purpose: 'Other' }));
      const before = violations(model);
      const { patch, outcomes } = await submit({ ...pasteOf(source.model, figures.reverse()), args: { duplicate } });
      expect(patch.map(({ after }) => after.kind).sort()).to.deep.equal([
        ...Array(3).fill('element'),
        ...Array(3).fill('figure'),
      ]);
      expect(outcomes[0].warnings).to.match(/^2 figures or lines were left out, since an illegal .* Flow .*"CRM"/);
      expect(violations(model)).to.deep.equal(before);
    });

  for (const type of ['Group', 'Note'])
    it(`refuses two of type ${type} that are inside each other`, async () => {
      const { model, refusal } = local();
      const paste = pasteOf(model, ['f-note']);
      const clipboard = JSON.parse(paste.clipboardData[CLIPBOARD_TYPE]);
      const figure = { kind: 'figure', type, view: 'main', order: 0 };
      clipboard.records.push({ ...figure, id: 'a', parent: 'b' }, { ...figure, id: 'b', parent: 'a' });
      const clipboardData = { [CLIPBOARD_TYPE]: JSON.stringify(clipboard) };
      expect((await refusal({ ...paste, clipboardData })).message).to.contain('inside itself');
    });

  it('keeps a picture apart from another of its name', async () => {
    const other = Buffer.concat([Buffer.from(PNG_BASE64, 'base64'), Buffer.from('other')]).toString('base64');
    const withPicture = async (imageData) => {
      const open = local();
      const { outcomes } = await open.submit([
        { kind: 'add-image-to-model', imageData },
        { kind: 'add-image-to-view', viewId: 'main', imagePath: '$0.id' },
      ]);
      return { ...open, path: outcomes[0].id, figure: outcomes[1].id };
    };
    const [source, { submit, model, path, figure }] = [await withPicture(PNG_BASE64), await withPicture(other)];
    expect(source.path).to.equal(path);
    const paste = pasteOf(source.model, [source.figure]);
    const { outcomes } = await submit([paste, paste]);
    const pictureOf = (id) => model.get(model.get(id).imagePath).base64;
    expect([figure, ...outcomes.map(({ id }) => id)].map(pictureOf)).to.deep.equal([other, PNG_BASE64, PNG_BASE64]);
    expect(model.all('image')).to.have.length(2);
  });
});
