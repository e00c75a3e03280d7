import { expect } from 'chai';
import fc from 'fast-check';
import { boxesOf, faultsOf, generatedView, laidOut, routesOf } from '../../../../tests/support/layout';
import { viewBuilder } from '../../../../tests/support/notation-sheet';
import type { Box } from '../../model';
import { gapBetween } from '../boxes';
import { inReadingOrder } from '../placement/pack';

const without = (byId, ...ids) => Object.fromEntries(Object.entries(byId).filter(([id]) => !ids.includes(id)));

describe('placing some figures', () => {
  it('puts a newcomer under what it serves, at the size of the others, and moves nothing else', async () => {
    const view = viewBuilder();
    const steps = [0, 220, 440].map((x) => view.element('BusinessProcess', 'Step', [x, 40, 150, 70]));
    const old = view.relationship('TriggeringRelationship', steps[0], steps[1]);
    const added = view.element('ApplicationService', 'New', [0, 0]);
    view.relationship('ServingRelationship', added, steps[1]);
    const model = await laidOut(view.model(), { elementIds: [added.id] });
    expect(boxesOf(model)[added.id]).to.eql({ x: 220, y: 154, width: 150, height: 70 });
    expect(without(boxesOf(model), added.id)).to.eql(without(boxesOf(view.model()), added.id));
    expect(routesOf(model)[old.id]).to.eql(routesOf(view.model())[old.id]);
  });

  it('leaves the lines of figures that only give way as they were drawn', async () => {
    const view = viewBuilder();
    const bands = [0, 140, 280].map((y) => view.figure('Group', [0, y, 170, 120], { name: 'A title as wide as this' }));
    const [top, middle, low] = bands.map(({ id }) => view.element('Node', 'Old', [20, 45], { parent: id }));
    const lines = [middle, low].map((from, at) => view.relationship('ServingRelationship', from, [top, middle][at]));
    const added = view.element('Device', 'New', [0, 0, 120, 200], { parent: bands[0].id });
    const model = await laidOut(view.model(), { elementIds: [added.id], keepSizes: true });
    expect(boxesOf(model)[low.id].y).to.be.above(325);
    expect(lines.map(({ id }) => routesOf(model)[id].length)).to.eql([2, 2]);
  });

  it('keeps a newcomer off the border of its container', async () => {
    const view = viewBuilder();
    const group = view.figure('Group', [0, 0, 305, 110], { name: 'Tight' });
    const old = view.element('BusinessProcess', 'Old', [20, 40], { parent: group.id });
    const added = view.element('BusinessProcess', 'New', [0, 0], { parent: group.id });
    view.relationship('TriggeringRelationship', old, added);
    const { [group.id]: outer, [added.id]: inner } = boxesOf(await laidOut(view.model(), { elementIds: [added.id] }));
    expect(outer.x + outer.width - inner.x - inner.width).to.be.at.least(8);
  });

  it("leaves room for the label of a newcomer's line", async () => {
    const view = viewBuilder();
    const [old, added] = [
      view.element('BusinessProcess', 'Old', [40, 40]),
      view.element('BusinessProcess', 'New', [40, 40]),
    ];
    view.relationship('TriggeringRelationship', old, added, {}, { name: 'once the order is paid' });
    expect(faultsOf(await laidOut(view.model(), { elementIds: [added.id] }))).to.eql({});
  });

  describe('an element that is added', () => {
    function bands(width) {
      const view = viewBuilder();
      const [upper, lower] = [0, 160].map((y) => view.figure('Group', [0, y, width, 130], { name: 'Band' }));
      const step = view.element('BusinessProcess', 'Step', [20, 50], { parent: upper.id });
      const look = { parent: lower.id, figureType: 1, textPosition: 1, fillColor: '#ff0000' };
      for (const x of [20, 190]) view.element('ApplicationComponent', 'Old', [x, 50], look);
      const concept = view.add({ kind: 'element', type: 'ApplicationComponent', name: 'New', parent: view.folder }).id;
      view.add({
        kind: 'relationship',
        type: 'ServingRelationship',
        source: concept,
        target: step.concept,
        parent: view.folder,
      });
      const added = async (params = {}) => {
        const model = await laidOut(view.model(), { addIds: [concept], ...params });
        const figure = model.all('figure').find((other) => other.concept === concept);
        expect(without(boxesOf(model), figure.id)).to.eql(boxesOf(view.model()));
        expect(faultsOf(model)).not.to.have.any.keys('overlap', 'escape', 'through');
        return figure;
      };
      return { view, concept, lower, added };
    }

    it('joins the group that holds its type, and takes their shape but not their colour', async () => {
      const { lower, added } = bands(560);
      const figure = await added();
      expect(figure).to.include({ parent: lower.id, figureType: 1, textPosition: 1 });
      expect(figure.fillColor).to.equal(undefined);
    });

    it('stands beside the band of its layer if it cannot join it', async () => {
      const { added } = bands(330);
      expect((await added()).bounds.y).to.be.within(160, 290);
    });

    it('goes where a stored plan has it, even if a group has room by now', async () => {
      const { view, concept } = bands(560);
      const model = await laidOut(view.model(), { addIds: [concept], prepared: [{ boxes: [], routes: [] }] });
      expect(model.all('figure').find((figure) => figure.concept === concept).parent).to.equal('view');
    });

    it('stays outside if the group is full, or if the view is named as its container', async () => {
      expect((await bands(330).added()).parent).to.equal('view');
      expect((await bands(560).added({ containerId: 'view' })).parent).to.equal('view');
    });
  });

  it('finds any selection of a tidy view a free place, and the rest stay', async () => {
    const holds = async (seed, chosen) => {
      const view = generatedView({ seed, boxes: 14, lines: 17, layers: 3 });
      const before = await laidOut(view.model());
      const elementIds = chosen.map((at) => view.figures[at].id);
      const after = await laidOut(before, { elementIds });
      expect(without(boxesOf(after), ...elementIds)).to.eql(without(boxesOf(before), ...elementIds));
      expect(faultsOf(after)).not.to.have.any.keys('overlap', 'through', 'diagonal');
    };
    const selections = fc.uniqueArray(fc.nat(13), { minLength: 1, maxLength: 6 });
    await fc.assert(fc.asyncProperty(fc.nat(), selections, holds), { seed: 3, numRuns: 15 });
  });

  it('lays out one container, which keeps its corner and pushes only what it grows into', async () => {
    const view = viewBuilder();
    const group = view.figure('Group', [100, 100, 200, 120], { name: 'Steps' });
    const steps = [1, 2, 3].map(() => view.element('BusinessProcess', 'Step', [10, 30], { parent: group.id }));
    steps.slice(1).forEach((step, at) => view.relationship('TriggeringRelationship', steps[at], step));
    const [near, far] = [view.element('Node', 'Near', [320, 120]), view.element('Node', 'Far', [100, 600])];
    const model = await laidOut(view.model(), { containerId: group.id });
    const boxes = boxesOf(model);
    expect(boxes[group.id]).to.include({ x: 100, y: 100 });
    expect(boxes[near.id].x).to.be.above(100 + boxes[group.id].width);
    expect(boxes[far.id]).to.include({ x: 100, y: 600 });
    expect(faultsOf(model)).to.eql({});
  });
});

describe('arrangements', () => {
  async function rowsAfter(params) {
    const view = viewBuilder();
    const names = {};
    for (const [at, [type, name, tier]] of [
      ['Node', 'Step 10', 'a'],
      ['Goal', 'Step 2', 'b'],
      ['Node', 'Alpha', undefined],
      ['Goal', 'Zulu', 'a'],
      ['Goal', 'Mike', 'b'],
    ].entries())
      names[view.element(type, name, [130 * at, 0], {}, { properties: tier && [{ key: 'tier', value: tier }] }).id] =
        name;
    const boxes = Object.entries<object>(boxesOf(await laidOut(view.model(), params)));
    const rows = {};
    for (const { id, y } of inReadingOrder(boxes.map(([id, box]) => ({ id, ...box }))))
      (rows[y] ??= []).push(names[id]);
    return Object.values<string[]>(rows).map((row) => row.join(', '));
  }

  it('keeps the order unless told to sort', async () => {
    expect(await rowsAfter({ mode: 'column' })).to.eql(['Step 10', 'Step 2', 'Alpha', 'Zulu', 'Mike']);
    expect(await rowsAfter({ mode: 'row', sortBy: 'name' })).to.eql(['Alpha, Mike, Step 2, Step 10, Zulu']);
    expect(await rowsAfter({ mode: 'row', sortBy: 'property:tier' })).to.eql(['Step 10, Zulu, Mike, Step 2, Alpha']);
  });

  it('starts a row of a grid for each category', async () => {
    const rows = await rowsAfter({ mode: 'grid', columns: 2, groupBy: 'layer' });
    expect(rows).to.eql(['Mike, Step 2', 'Zulu', 'Alpha, Step 10']);
  });

  it('takes any number of columns', async () => {
    const rows = await rowsAfter({ mode: 'grid', columns: Number.MAX_SAFE_INTEGER, groupBy: 'layer' });
    expect(rows).to.eql(['Mike, Step 2, Zulu', 'Alpha, Step 10']);
  });

  it('orders each category by where its lines lead', async () => {
    const view = viewBuilder();
    const chosen = ['Node', 'Goal', 'Node', 'Goal'].map((type, at) => view.element(type, `${at}`, [170 * at, 200]));
    chosen.forEach((figure, at) => view.line(figure, view.element('Node', 'Far', [510 - 170 * at, 0])));
    const elementIds = chosen.map(({ id }) => id);
    const boxes = boxesOf(await laidOut(view.model(), { mode: 'row', elementIds, groupBy: 'layer', sortBy: 'lines' }));
    expect(elementIds.map((id) => boxes[id].x / 164)).to.eql([3, 1, 2, 0]);
  });

  it("orders a container's content by where its lines lead", async () => {
    const view = viewBuilder();
    const group = view.figure('Group', [0, 200, 600, 120], { name: 'Servers' });
    for (const at of [0, 1, 2])
      view.line(
        view.element('Node', 'Server', [20 + 180 * at, 40], { parent: group.id }),
        view.element('ApplicationComponent', 'App', [380 - 180 * at, 0]),
      );
    expect(faultsOf(view.model()).crossing).to.be.above(0);
    const model = await laidOut(view.model(), { mode: 'row', containerId: group.id, sortBy: 'lines' });
    expect(faultsOf(model)).to.eql({});
  });

  it('spreads figures apart, and keeps them in line', async () => {
    const view = viewBuilder();
    const figures = [0, 1, 2, 3].map((at) => view.element('Node', 'N', [100 * (at % 2), 58 * (at >> 1)]));
    const boxes = boxesOf(await laidOut(view.model(), { mode: 'space', spacing: 60 }));
    const [a, b, c, d] = figures.map(({ id }) => boxes[id]);
    expect([gapBetween(a, b, 'x'), gapBetween(a, c, 'y')]).to.eql([60, 60]);
    expect([b.y, c.x, d.x, d.y]).to.eql([a.y, a.x, b.x, c.y]);
  });

  it('keeps nested figures in line with those outside', async () => {
    const view = viewBuilder();
    const columns = [20, 150, 280];
    const above = columns.map((x) => view.element('Node', 'N', [x, 0]));
    const { id: parent } = view.figure('Group', [10, 70, 400, 100], { name: 'Group' });
    const nested = columns.map((x) => view.element('Node', 'N', [x - 10, 30], { parent }));
    const beside = view.element('Node', 'N', [420, 100]);
    const model = await laidOut(view.model(), { mode: 'space', spacing: 70 });
    const boxes = boxesOf(model);
    expect(nested.map(({ id }) => boxes[id].x)).to.eql(above.map(({ id }) => boxes[id].x));
    expect(boxes[beside.id].y).to.equal(boxes[nested[0].id].y);
    expect(gapBetween(boxes[nested[0].id], boxes[nested[1].id], 'x')).to.equal(70);
    expect(faultsOf(model)).to.eql({});
    expect(boxesOf(await laidOut(model, { mode: 'space', spacing: 70 }))).to.eql(boxes);
  });

  it('raises a centred title as it spreads, and does not chase it', async () => {
    const view = viewBuilder();
    const group = view.figure('Group', [0, 0, 300, 200], { name: 'Group', textPosition: 1 });
    view.element('Node', 'N', [20, 60], { parent: group.id });
    const model = await laidOut(view.model(), { mode: 'space' });
    expect(boxesOf(model)).to.eql(boxesOf(view.model()));
    expect(faultsOf(model)).to.eql({});
  });

  it('leaves room for the line between figures that it widens', async () => {
    const view = viewBuilder();
    const steps = [0, 120, 240].map((x) => view.element('BusinessProcess', 'Step', [x, 0, 90, 50]));
    steps.slice(1).forEach((step, at) => view.relationship('TriggeringRelationship', steps[at], step));
    const [a, b, c] = Object.values<Box>(boxesOf(await laidOut(view.model(), { mode: 'fit' })));
    expect([gapBetween(a, b, 'x'), gapBetween(b, c, 'x')]).to.eql([22, 22]);
  });

  it('fits figures to their text and containers to their content', async () => {
    const view = viewBuilder();
    const group = view.figure('Group', [0, 0, 900, 700], { name: 'Roomy' });
    view.element('Node', 'A name much too long for a box as small as this', [20, 40, 60, 30], { parent: group.id });
    expect(faultsOf(view.model())).to.eql({ 'clipped-label': 1 });
    const model = await laidOut(view.model(), { mode: 'fit' });
    expect(faultsOf(model)).to.eql({});
    expect(boxesOf(model)[group.id].width).to.be.below(300);
  });
});
