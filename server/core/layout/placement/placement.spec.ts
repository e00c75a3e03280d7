import { expect } from 'chai';
import fc from 'fast-check';
import { boxesOf, faultsOf, generatedView, laidOut, routesOf } from '../../../../tests/support/layout';
import { viewBuilder } from '../../../../tests/support/notation-sheet';
import type { Point } from '../../model';
import { buildScene } from '../../scene';
import { endOf, gapBetween } from '../boxes';
import { graphOf } from '../scene-graph';
import { Annealer } from './annealer';
import { DEFAULT_SPACING } from './pack';
import { problemOf } from './problem';
import { Random } from './random';
import { seat } from './seat';
import { stressStarts } from './stress-start';

const HEAP = [0, 0];
const NEVER = ['overlap', 'escape', 'through', 'diagonal', 'shared-track', 'hidden-title', 'clipped-label'];

async function placed(view, params = {}) {
  const model = await laidOut(view.model(), params);
  const boxes = boxesOf(model);
  return { model, boxOf: ({ id }) => boxes[id], faults: faultsOf(model) };
}

function chain(view, type, figures) {
  figures.slice(1).forEach((figure, at) => view.relationship(type, figures[at], figure));
  return figures;
}

const expectRising = (values) => values.slice(1).forEach((value, at) => expect(value).to.be.above(values[at]));

describe('placement', () => {
  it('puts layers in bands from motivation down to technology, linked or not', async () => {
    const view = viewBuilder();
    const types = ['Goal', 'Capability', 'BusinessProcess', 'ApplicationComponent', 'Node'];
    const figures = types.toReversed().map((type) => view.element(type, type, HEAP));
    view.relationship('AssociationRelationship', figures[0], figures[4]);
    view.relationship('AssociationRelationship', figures[2], figures[1]);
    const { boxOf } = await placed(view);
    expectRising(figures.toReversed().map((figure) => boxOf(figure).y));
  });

  it('lays a process out in one row from left to right, over what serves it', async () => {
    const view = viewBuilder();
    const steps = [1, 2, 3, 4, 5].map((step) => view.element('BusinessProcess', `Step ${step}`, HEAP));
    chain(view, 'FlowRelationship', steps);
    for (const step of steps) view.relationship('ServingRelationship', view.element('Node', 'Help', HEAP), step);
    const { model, boxOf } = await placed(view);
    expectRising(steps.map((step) => boxOf(step).x));
    expect(new Set(steps.map((step) => boxOf(step).y)).size).to.equal(1);
    for (const points of Object.values(routesOf(model))) expect(points).to.have.length(2);
  });

  it('makes groups of one layer each into bands of one width', async () => {
    const view = viewBuilder();
    const bands = ['BusinessService', 'ApplicationComponent', 'Node'].map((type, at) => {
      const group = view.figure('Group', HEAP, { name: type });
      return [group, ...Array.from({ length: 4 - at }, () => view.element(type, 'Part', HEAP, { parent: group.id }))];
    });
    for (const at of [1, 2])
      bands[at].slice(1).forEach((part, k) => view.relationship('ServingRelationship', part, bands[at - 1][k + 1]));
    const { boxOf, faults } = await placed(view);
    const groups = bands.map(([group]) => boxOf(group));
    expectRising(groups.map(({ y }) => y));
    expect(new Set(groups.map(({ x, width }) => `${x} ${width}`)).size).to.equal(1);
    expect(faults).to.eql({});
  });

  for (const [direction, axis, sign] of [
    ['right', 'x', 1],
    ['left', 'x', -1],
    ['down', 'y', 1],
    ['up', 'y', -1],
  ] as const)
    it(`runs every line ${direction} when asked, whatever the layers`, async () => {
      const view = viewBuilder();
      const figures = ['Node', 'Goal', 'BusinessActor', 'Device'].map((type) => view.element(type, type, HEAP));
      chain(view, 'AssociationRelationship', figures);
      const { boxOf } = await placed(view, { direction });
      expectRising(figures.map((figure) => sign * boxOf(figure)[axis]));
    });

  it('sizes boxes to their text and hubs to their lines, unless sizes are to be kept', async () => {
    const view = viewBuilder();
    const hub = view.element('ApplicationComponent', 'Bus', HEAP);
    for (let at = 0; at < 16; at++) view.line(hub, view.element('ApplicationComponent', `App ${at}`, HEAP));
    const wordy = view.element('ApplicationComponent', 'A name that goes on and on '.repeat(5), [0, 0, 80, 40]);
    const { boxOf, faults } = await placed(view);
    expect(faults).to.eql({});
    expect(boxOf(hub).width).to.be.above(400);
    expect((await placed(view, { keepSizes: true })).boxOf(wordy)).to.include({ width: 80, height: 40 });
  });

  it('does not stretch an element whose only line ends on another line', async () => {
    const view = viewBuilder();
    const group = view.figure('Group', [300, 300, 400, 200], { name: 'Hosts' });
    const [inner] = ['a', 'b'].map((name) => view.element('Node', name, [20, 40], { parent: group.id }));
    const [goal, lone] = [view.element('Goal', 'c', HEAP), view.element('Node', 'd', HEAP)];
    view.relationship('AssociationRelationship', lone, view.relationship('AssociationRelationship', inner, goal));
    const { boxOf } = await placed(view, { direction: 'left' });
    expect(boxOf(lone).width).to.equal(boxOf(goal).width);
  });

  it('gives every element the size that is asked for, even a hub', async () => {
    const view = generatedView({ boxes: 12, lines: 14 });
    for (const figure of view.figures.slice(1)) view.line(view.figures[0], figure);
    const { boxOf } = await placed(view, { elementWidth: 140, elementHeight: 60 });
    for (const figure of view.figures) expect(boxOf(figure)).to.include({ width: 140, height: 60 });
  });

  it('keeps the steps of a process alike, and sibling services in one row', async () => {
    const view = viewBuilder();
    const some = (type, count) => Array.from({ length: count }, () => view.element(type, 'Name', HEAP));
    const steps = chain(view, 'TriggeringRelationship', some('BusinessProcess', 4));
    const [[customer], offered, used] = [
      some('BusinessActor', 1),
      some('BusinessService', 3),
      some('ApplicationService', 4),
    ];
    offered.forEach((service, at) => {
      view.relationship('ServingRelationship', service, customer);
      view.relationship('RealizationRelationship', steps[at], service);
    });
    for (const service of used) view.relationship('ServingRelationship', service, steps[1]);
    const { model, boxOf } = await placed(view);
    expect(
      new Set(Object.values<{ width; height }>(boxesOf(model)).map(({ width, height }) => `${width} ${height}`)).size,
    ).to.equal(1);
    for (const row of [steps, offered, used]) expect(new Set(row.map((figure) => boxOf(figure).y)).size).to.equal(1);
  });

  for (const params of [{}, { mode: 'fit' }, { mode: 'space' }, { mode: 'grid', recursive: true }])
    it(`leaves a title at the bottom, and makes room for it, with ${JSON.stringify(params)}`, async () => {
      const view = viewBuilder();
      const outer = view.figure('Group', [0, 0, 200, 90], { name: 'Outer', textPosition: 2 });
      const inner = view.element('Node', 'Inner', [10, 10, 150, 70], { parent: outer.id, textPosition: 2 });
      view.line(view.element('Node', 'Part', [10, 10], { parent: inner.id }), view.element('Node', 'Other', [400, 0]));
      expect(faultsOf(view.model())).to.include.keys('hidden-title');
      const { model, faults } = await placed(view, params);
      expect([outer, inner].map(({ id }) => model.get(id).textPosition)).to.eql([2, 2]);
      expect(faults).to.eql({});
    });

  it('lets a line pass under a long title, and not round its group', async () => {
    const view = viewBuilder();
    const [upper, lower] = ['Services', 'Application components and services'].map((name) =>
      view.figure('Group', [...HEAP, 400, 140], { name }),
    );
    const rowOf = (type, length, { id: parent }) =>
      chain(
        view,
        'TriggeringRelationship',
        Array.from({ length }, () => view.element(type, 'Step', HEAP, { parent })),
      );
    const [steps, functions] = [rowOf('BusinessProcess', 3, upper), rowOf('ApplicationFunction', 5, lower)];
    [0, 2, 3].forEach((from, to) => view.relationship('ServingRelationship', functions[from], steps[to]));
    const { model, boxOf, faults } = await placed(view);
    expect(faults).to.eql({});
    for (const { x } of Object.values<Point[]>(routesOf(model)).flat()) expect(x).to.be.above(boxOf(lower).x);
  });

  for (const params of [{}, { mode: 'fit' }, { mode: 'space' }])
    it(`keeps content off the side of a node and the plugs of a component, with ${JSON.stringify(params)}`, async () => {
      const view = viewBuilder();
      const [[node, inNode], [component, inComponent]] = ['Node', 'ApplicationComponent'].map((type, at) => {
        const outer = view.element(type, 'Outer', [400 * at, 0, 152, 120], { figureType: 1 });
        return [outer, view.element(type, 'Inner', [16, 48], { parent: outer.id })];
      });
      view.line(inNode, component);
      const { boxOf } = await placed(view, params);
      expect(endOf(boxOf(node), 'x') - endOf(boxOf(inNode), 'x')).to.be.at.least(30);
      expect(boxOf(inComponent).x - boxOf(component).x).to.be.at.least(30);
    });

  it('gives an empty grouping the size of an element', async () => {
    const view = viewBuilder();
    const grouping = view.element('Grouping', 'Shared', [0, 0, 400, 140]);
    view.line(grouping, view.element('Node', 'Server', HEAP));
    expect((await placed(view)).boxOf(grouping).width).to.be.below(160);
  });

  it('keeps a note by the figure that it stood by, and a heading on top', async () => {
    const view = generatedView({ boxes: 14, lines: 16 });
    const subject = view.element('Node', 'Subject', [900, 900]);
    view.line(subject, view.figures[3]);
    const [note, heading] = [view.figure('Note', [1030, 900]), view.figure('Note', [0, -200])];
    const { model, boxOf } = await placed(view);
    for (const axis of ['x', 'y'] as const) expect(gapBetween(boxOf(note), boxOf(subject), axis)).to.be.below(90);
    expect(Object.values<{ y }>(boxesOf(model)).filter(({ y }) => y <= boxOf(heading).y)).to.have.length(1);
  });

  it('shrinks a backdrop once its figures have moved off, and keeps a legend together', async () => {
    const view = generatedView({ boxes: 8, lines: 9 });
    const backdrop = view.figure('Group', [-10, -10, 3000, 300], { name: 'Lane' });
    const legend = [0, 1, 2].map((at) => view.figure('Note', [0, 340 + 40 * at, 100, 30], { content: 'Key' }));
    const { boxOf } = await placed(view);
    expect(boxOf(backdrop).width).to.be.below(200);
    expect(new Set(legend.map((note) => boxOf(note).y)).size).to.equal(1);
  });

  for (const triggered of [true, false])
    it(`sets a roadmap's plateaus in a row with each gap after the earlier one, ${triggered ? 'with' : 'without'} triggers`, async () => {
      const view = viewBuilder();
      const plateaus = [0, 1, 2, 3].map((at) => view.element('Plateau', `Year ${at}`, HEAP));
      if (triggered) chain(view, 'TriggeringRelationship', plateaus);
      const gaps = plateaus.slice(1).map((plateau, at) => {
        const gap = view.element('Gap', 'Gap', HEAP);
        // With triggers to go by, the way in which an association was drawn does not matter.
        view.relationship('AssociationRelationship', ...(triggered ? [gap, plateaus[at]] : [plateaus[at], gap]));
        view.relationship('AssociationRelationship', gap, plateau);
        chain(view, 'RealizationRelationship', [
          view.element('WorkPackage', 'Work', HEAP),
          view.element('Deliverable', 'Result', HEAP),
          plateau,
        ]);
        const system = view.element('ApplicationComponent', 'System', HEAP);
        for (const holder of [plateaus[at], plateau]) view.relationship('AggregationRelationship', holder, system);
        return gap;
      });
      const { boxOf } = await placed(view);
      expect(new Set(plateaus.map((plateau) => boxOf(plateau).y)).size).to.equal(1);
      expectRising(plateaus.map((plateau) => boxOf(plateau).x));
      gaps.forEach((gap, at) => {
        expect(boxOf(gap).x).to.be.within(boxOf(plateaus[at]).x, boxOf(plateaus[at + 1]).x - 1);
        expect(Math.sign(boxOf(gap).y - boxOf(plateaus[0]).y)).to.equal(triggered ? -1 : 0);
      });
    });

  it('keeps plateaus in their row where leaving it would save a crossing', async () => {
    for (let seed = 1; seed <= 8; seed++) {
      const [view, random] = [viewBuilder(), new Random(seed)];
      const element = (type) => view.element(type, type, HEAP);
      const plateaus = chain(view, 'TriggeringRelationship', Array(3).fill('Plateau').map(element));
      const work = plateaus.slice(1).map((plateau, at) => {
        chain(view, 'AssociationRelationship', [plateaus[at], element('Gap'), plateau]);
        return chain(view, 'RealizationRelationship', [element('WorkPackage'), element('Deliverable'), plateau])[0];
      });
      chain(view, 'TriggeringRelationship', work);
      for (const system of ['ApplicationComponent', 'ApplicationComponent', 'Node'].map(element))
        for (const plateau of plateaus.slice(0, 1 + random.below(3)))
          view.relationship('AggregationRelationship', plateau, system);
      const { boxOf } = await placed(view);
      expect(new Set(plateaus.map((plateau) => boxOf(plateau).y)).size, `seed ${seed}`).to.equal(1);
    }
  });

  it('gives alternative plateaus rows of their own', async () => {
    const view = viewBuilder();
    const [start, one, other, end] = [0, 1, 2, 3].map((at) => view.element('Plateau', `State ${at}`, HEAP));
    for (const way of [one, other]) chain(view, 'TriggeringRelationship', [start, way, end]);
    const { boxOf } = await placed(view);
    expect(boxOf(one).y).not.to.equal(boxOf(other).y);
  });

  it('fits many loose figures to a page', async () => {
    const view = viewBuilder();
    for (let at = 0; at < 60; at++) view.element('Capability', `Capability ${at}`, HEAP);
    const { width, height } = buildScene((await placed(view)).model, 'view').bounds;
    expect(width / height).to.be.within(1, 2.2);
  });

  it('leaves any nested view free of the worst faults, and gives the same result every time', async () => {
    const views = fc.record({
      seed: fc.nat(),
      boxes: fc.integer({ min: 6, max: 30 }),
      layers: fc.integer({ min: 1, max: 3 }),
      groups: fc.nat(5),
    });
    const holds = async (shape) => {
      const view = generatedView({ ...shape, lines: Math.round(1.25 * shape.boxes) });
      const [first, second] = [await placed(view), await placed(view)];
      expect(first.faults).not.to.have.any.keys(NEVER);
      expect([...second.model.records()]).to.eql([...first.model.records()]);
    };
    await fc.assert(fc.asyncProperty(views, holds), { seed: 7, numRuns: 25 });
  });

  it('prices its trials so that their sum is the cost of the whole', () => {
    for (const [seed, boxes] of [12, 40, 90].entries()) {
      const model = generatedView({ seed, boxes, lines: 1.5 * boxes, layers: 3, groups: 4 - 2 * seed }).model();
      const problem = problemOf(graphOf(buildScene(model, 'view')), DEFAULT_SPACING);
      const random = new Random(seed);
      const start = seat(problem.items, stressStarts(problem, random)());
      const costOf = (cells) => new Annealer(problem, random).run(cells, { trials: 0, hot: 1, cold: 1 }).cost;
      const { cells, cost } = new Annealer(problem, random).run(start, { trials: 3000, hot: 1, cold: 0.2 });
      expect(cost).to.be.below(costOf(start));
      expect(cost).to.be.closeTo(costOf(cells), 0.05);
    }
  });
});
