import { CHANGE_COLOURS } from '@archloom/core/protocol';
import { expect } from 'chai';
import { SAMPLE_XML } from '../support/sample';
import { eventually } from '../support/waiting';
import { openEditor } from './setup';

/** The group becomes the Server, which is composed of the Customer inside it, as ArchiMate does not allow. */
const xml = SAMPLE_XML.replace(
  /<child xsi:type="archimate:Group".*?\n.*?\n/,
  `<child xsi:type="archimate:DiagramObject" id="f-server" archimateElement="server">
    <bounds x="260" y="340" width="200" height="120"/>
    <sourceConnection xsi:type="archimate:Connection" id="c-holds" source="f-server" target="f-customer" archimateRelationship="holds"/>`,
).replace(
  'type="relations">',
  `$&<element xsi:type="archimate:CompositionRelationship" id="holds" source="server" target="customer"/>
    <element xsi:type="archimate:ServingRelationship" id="again" source="server" target="crm"/>`,
);

describe('a relationship that nesting shows', () => {
  it('has its problem marked on the nested figure, and is mended from a list that stays as it was left', async () => {
    const { tab, model } = await openEditor({ xml, address: '/?panel=problems' });
    await tab.page.locator('.marker.error[data-for="f-customer"]').waitFor();
    await tab.role('radio', 'Whole model').click();
    expect(await tab.role('button', /repeats/).innerText()).to.match(/"CRM" repeats another relationship\.$/);
    await tab.role('button', /does not allow Composition/).click();
    await eventually(async () => expect(await tab.selected()).to.deep.equal(['f-customer']));

    await tab.role('button', 'Choose another type').click();
    const type = tab.field('Type');
    await eventually(async () =>
      expect(await type.locator(':checked').innerText()).to.equal('Composition (not allowed)'),
    );
    await tab.role('tab', /^Problems/).click();
    await tab.role('button', 'Choose another type').click();
    await type.selectOption('Access');
    await tab.page.locator('.marker.error').waitFor({ state: 'detached' });
    expect(model.all('relationship').filter(({ type }) => type === 'CompositionRelationship')).to.deep.equal([]);
    await tab.role('tab', /^Problems/).click();
    expect(await tab.role('radio', 'Whole model').isChecked()).to.equal(true);
  });

  it('has its removal marked in a review, as a change to the nested figure', async () => {
    const { tab, agent } = await openEditor({ xml, approval: 'all', address: '/?panel=pending' });
    await agent.bulk([['delete-relationship', { relationshipId: 'holds' }]]);
    await tab.role('button', 'Review').click();
    for (const label of ['Before', 'After'])
      await tab.role('img', label).locator(`[data-id="f-customer"] [stroke="${CHANGE_COLOURS.change}"]`).waitFor();
  });
});
