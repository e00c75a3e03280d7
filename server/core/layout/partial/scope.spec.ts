import { expect } from 'chai';
import fc from 'fast-check';
import { boxesOf, faultsOf, laidOut } from '../../../../tests/support/layout';
import { viewBuilder } from '../../../../tests/support/notation-sheet';

const after = async (view, params) => boxesOf(await laidOut(view.model(), params));
const ids = (...figures) => figures.map(({ id }) => id);

/** A group with three figures on a slant, which are nested in it or only lie on it. */
function slanted(isNested = true) {
  const view = viewBuilder();
  const group = view.figure('Group', [300, 300, 600, 400], { name: 'Group' });
  const [corner, fields] = isNested ? [0, { parent: group.id }] : [300, {}];
  const [a, b, c] = [0, 1, 2].map((at) =>
    view.element('Node', 'Node', [corner + 20 + 170 * at, corner + 40 + 100 * at], fields),
  );
  return { view, group, a, b, c };
}

describe('what a layout works on', () => {
  it('leaves a container in its place, also if the view has nothing else', async () => {
    const { view, group } = slanted();
    expect((await after(view, { containerId: group.id }))[group.id]).to.include({ x: 300, y: 300 });
  });

  it('leaves figures on their backdrop unless they are chosen too', async () => {
    const { view, group, a, b, c } = slanted(false);
    const other = view.element('Node', 'Other', [0, 0]);
    const isOnIt = async (...chosen) => {
      const { [group.id]: back, [c.id]: box } = await after(view, { elementIds: ids(...chosen) });
      return box.x > back.x && box.x < back.x + back.width && box.y > back.y && box.y < back.y + back.height;
    };
    expect(await isOnIt(group, other)).to.equal(true);
    expect(await isOnIt(group, other, a, b, c)).to.equal(false);
  });

  it('takes a backdrop as a container', async () => {
    const { view, group, a, c } = slanted(false);
    const boxes = await after(view, { containerId: group.id, mode: 'row' });
    expect([boxes[a.id].y, boxes[c.id].y]).to.eql([330, 330]);
  });

  it('arranges only the chosen figures of a container that is named too', async () => {
    const { view, group, a, b, c } = slanted();
    const boxes = await after(view, { containerId: group.id, elementIds: ids(a, b), mode: 'row' });
    expect(boxes[b.id].y).to.equal(boxes[a.id].y);
    expect(boxes[c.id]).to.eql(boxesOf(view.model())[c.id]);
  });

  it('arranges the content of a container that is chosen with its content', async () => {
    const { view, group, a, b, c } = slanted();
    const boxes = await after(view, { elementIds: ids(group, a, b, c), mode: 'row' });
    expect([boxes[a.id].y, boxes[c.id].y]).to.eql([330, 330]);
  });

  it('keeps a newcomer in the group that it joins when all else is chosen too', async () => {
    const { view, group } = slanted();
    const other = view.element('Goal', 'Other', [0, 0]);
    const concept = view.add({ kind: 'element', type: 'Node', name: 'New', parent: view.folder }).id;
    const model = await laidOut(view.model(), { addIds: [concept], elementIds: ids(group, other) });
    expect(model.all('figure').find((figure) => figure.concept === concept).parent).to.equal(group.id);
  });

  for (const params of [{ mode: 'fit' }, { mode: 'space' }, { mode: 'row', recursive: true }])
    it(`moves a picture and what lies on it as one in mode ${params.mode}`, async () => {
      const view = viewBuilder();
      view.element('Node', 'Beside', [0, 0, 60, 30]);
      const picture = view.figure('DiagramModelImage', [70, 0, 600, 400]);
      const pins = [300, 410].map((x) => view.element('Node', 'Pin', [x, 200, 100, 40]));
      const boxes = await after(view, params);
      const { x, y } = boxes[picture.id];
      expect(x).to.be.above(70);
      expect(boxes[picture.id]).to.include({ width: 600, height: 400 });
      expect(pins.map(({ id }) => boxes[id])).to.eql(
        [230, 340].map((dx) => ({ x: x + dx, y: y + 200, width: 100, height: 40 })),
      );
    });
});

describe('figures that were not chosen', () => {
  it('give way if they only touched what now grows into them', async () => {
    const view = viewBuilder();
    const stack = [0, 24, 48, 72].map((y) => view.element('Node', 'Node', [0, y, 250, 25]));
    const model = await laidOut(view.model(), { mode: 'fit', elementIds: ids(stack[0]) });
    expect(faultsOf(model)).not.to.have.any.keys('overlap');
    const tops = stack.map(({ id }) => boxesOf(model)[id].y);
    expect(tops).to.eql(tops.toSorted((a, b) => a - b));
  });

  it('stay if a container that is fitted ends short of them', async () => {
    const view = viewBuilder();
    const group = view.figure('Group', [0, 0, 300, 120], { name: 'Group' });
    for (const x of [100, 250]) view.element('Node', 'N', [x, 40, 40, 30], { parent: group.id });
    const beside = view.element('Node', 'Beside', [340, 0]);
    expect((await after(view, { mode: 'fit', containerId: group.id }))[beside.id].x).to.equal(340);
  });

  it('do not push a row out of line as they give way', async () => {
    const holds = async (cells, widths) => {
      const view = viewBuilder();
      const figures = cells.map((cell, at) =>
        view.element('Node', 'Node', [200 * (cell % 4) + 7 * at, 80 * (cell >> 2) + (widths[at] % 20), widths[at], 55]),
      );
      const row = ids(...figures.slice(0, 4));
      const model = await laidOut(view.model(), { mode: 'row', elementIds: row });
      expect(new Set(row.map((id) => boxesOf(model)[id].y)).size).to.equal(1);
      expect(faultsOf(model)).not.to.have.any.keys('overlap');
    };
    const sized = { minLength: 10, maxLength: 10 };
    const views = [fc.uniqueArray(fc.nat(15), sized), fc.array(fc.integer({ min: 60, max: 130 }), sized)] as const;
    await fc.assert(fc.asyncProperty(...views, holds), { seed: 1, numRuns: 40 });
  });

  it('do not push a column out of line as they grow round another', async () => {
    const view = viewBuilder();
    const group = view.figure('Group', [0, 0, 320, 100], { name: 'Group' });
    const inner = [10, 150].map((x) => view.element('Node', 'Inner', [x, 30], { parent: group.id }));
    const outer = [0, 200].map((x) => view.element('Node', 'Outer', [x, 120]));
    const params = { mode: 'column', elementIds: ids(...outer, ...inner) };
    const model = await laidOut(view.model(), params);
    const [first, second] = outer.map(({ id }) => boxesOf(model)[id]);
    expect([second.x - first.x, second.y - first.y]).to.eql([0, 100]);
    expect(boxesOf(await laidOut(model, params))).to.eql(boxesOf(model));
  });
});
