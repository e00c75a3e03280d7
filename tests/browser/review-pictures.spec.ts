import { expect } from 'chai';
import { eventually } from '../support/waiting';
import { openEditor } from './setup';

/** A review of a change in two far corners of a large view. */
async function largeReview() {
  const { tab, agent } = await openEditor({ approval: 'all' });
  await agent.bulk([
    ['update-element', { id: 'crm', name: 'Sales system' }],
    ['add-to-view', { viewId: 'main', elementId: 'seller', x: 6000, y: 4000, force: true }],
  ]);
  await tab.role('button', /to review/).click();
  await tab.role('button', 'Review').click();
  const crm = (label) => tab.role('img', label).locator('[data-id="f-crm"] path').first();
  const boxIn = async (label) => {
    const [box, sheet] = await Promise.all([crm(label), tab.role('group', label)].map((one) => one.boundingBox()));
    return { x: Math.round(box.x - sheet.x), y: Math.round(box.y - sheet.y), width: Math.round(box.width) };
  };
  await crm('After').waitFor();
  return { tab, crm, boxIn };
}

describe('the pictures of a review', () => {
  it('are enlarged and moved together, by mouse and by keys', async () => {
    const { tab, crm, boxIn } = await largeReview();
    const small = await boxIn('After');
    expect(small.width).to.be.below(20);
    const point = await tab.pointOf(crm('After'));
    for (let times = 0; times < 4; times++) await tab.page.mouse.dblclick(point.x, point.y);
    await eventually(async () => expect((await boxIn('After')).width).to.be.above(120));
    expect((await tab.pointOf(crm('After'))).x).to.be.closeTo(point.x, 16);
    const large = await boxIn('After');

    await tab.dragBy(crm('After'), 80, 30);
    expect(await boxIn('Before')).to.deep.equal({ ...large, x: large.x + 80, y: large.y + 30 });
    await tab.page.mouse.wheel(0, 30);
    await eventually(async () => expect((await boxIn('Before')).y).to.equal(large.y));
    await tab.press('ArrowRight');
    expect((await boxIn('Before')).x).to.be.below(large.x + 80);
    await tab.press('-');
    expect((await boxIn('Before')).width).to.be.below(large.width);
    await tab.press('f');
    expect(await boxIn('Before')).to.deep.equal(small);

    await tab.page.keyboard.down('Control');
    await tab.page.mouse.wheel(0, -100);
    await tab.page.keyboard.up('Control');
    await eventually(async () => expect((await boxIn('Before')).width).to.be.above(small.width));
  });

  it('take the whole room one at a time, each in the place of the other', async () => {
    const { tab, boxIn } = await largeReview();
    await tab.role('dialog').getByRole('button', { name: 'Zoom in' }).click();
    const beside = await boxIn('After');
    await tab.role('radio', 'After').click();
    const alone = await boxIn('After');
    expect(alone.width).to.be.above(beside.width);
    await tab.role('radio', 'Before').click();
    expect([await boxIn('Before'), await tab.role('img', 'After').count()]).to.deep.equal([alone, 0]);

    await tab.page.setViewportSize({ width: 480, height: 760 });
    const narrow = await tab.role('group', 'Before').boundingBox();
    expect(Math.min(narrow.width, narrow.height), 'in a narrow window').to.be.above(200);
  });
});
