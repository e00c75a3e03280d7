import { absoluteBoundsOf, bendsOf, violationsOf } from '@archloom/core/model';
import { expect } from 'chai';
import { local } from '../../../../tests/support/local';
import { SAMPLE_XML } from '../../../../tests/support/sample';
import { wholePoint } from '../../formats/drawing';

const GROUP = 'archimate:Group" id="f-group"';

/** `look` is asked before and after the repair. */
async function repaired(xml, look) {
  const { model, submit } = local({ xml });
  const before = look(model);
  await submit({ kind: 'repair-model' });
  const left = [...model.records()].flatMap((record) => violationsOf(model, record));
  expect(left.filter(({ rule }) => rule !== 'illegal-relationship')).to.deep.equal([]);
  return { model, before, after: look(model) };
}

describe('repair-model', () => {
  const LOST = 'archimate:DiagramObject" id="f-group" archimateElement="lost"';
  const containers = {
    'a figure whose element is missing': SAMPLE_XML.replace(GROUP, LOST),
    'a note': SAMPLE_XML.replace(GROUP, 'archimate:Note" id="f-group"'),
    'a note inside a figure whose element is missing': SAMPLE_XML.replace(GROUP, LOST).replace(
      /<child[^>]*"f-customer"[^]*?<\/child>/,
      '<child xsi:type="archimate:Note" id="inner"><bounds x="5" y="5" width="180" height="110"/>$&</child>',
    ),
  };
  for (const [container, xml] of Object.entries(containers)) {
    it(`keeps what lies in ${container} in its place, with its lines`, async () => {
      const look = (model) => [absoluteBoundsOf(model, model.get('f-customer')), model.get('c-crm-customer')];
      const { model, before, after } = await repaired(xml, look);
      expect([model.get('f-customer').parent, after]).to.deep.equal(['main', before]);
    });
  }

  it('joins a line whose end is missing to the figure that its relationship calls for', async () => {
    const xml = SAMPLE_XML.replace('target="f-billing"', 'target="lost"');
    const { after } = await repaired(xml, (model) => model.get('c-crm-billing')?.target);
    expect(after).to.equal('f-billing');
  });

  it('removes a line that could only end on itself, and mends the rest', async () => {
    const xml = SAMPLE_XML.replace('source="crm" target="billing"', 'source="crm" target="crm-billing"').replace(
      'model="main"',
      'model="lost"',
    );
    const { after } = await repaired(xml, (model) => ['c-crm-billing', 'g-link'].filter((id) => model.get(id)));
    expect(after).to.deep.equal([]);
  });

  it('keeps the bends of a line that it turns round', async () => {
    const bends =
      '<bendpoint startX="80" startY="-60" endX="-160" endY="-60"/><bendpoint startX="160" startY="90" endX="-80" endY="90"/>';
    const xml = SAMPLE_XML.replace('source="crm" target="billing"', 'source="billing" target="crm"').replace(
      'archimateRelationship="crm-billing"/>',
      `archimateRelationship="crm-billing">${bends}</sourceConnection>`,
    );
    const { before, after } = await repaired(xml, (model) =>
      bendsOf(model, model.get('c-crm-billing')).map(wholePoint),
    );
    expect(after).to.have.length(2).and.deep.equal(before.reverse());
  });
});
