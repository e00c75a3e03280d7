import { expect } from 'chai';
import fc from 'fast-check';
import { boxesOf, faultsOf, generatedView, laidOut } from '../../../../tests/support/layout';
import { viewBuilder } from '../../../../tests/support/notation-sheet';
import { atOnce } from '../../basics';
import { buildScene } from '../../scene';
import { assess } from '../assessment/assess';
import { assess } from '../assessment/assess';
import { Random } from '../placement/random';

const NEVER = ['overlap', 'escape', 'through', 'diagonal', 'shared-track', 'hidden-title', 'buried-end', 'zigzag'];

/** A generated view with one of everything that is not a plain line between two elements. */
function withOddities(view, seed) {
  const random = new Random(seed);
  const any = () => random.pick<object>(view.figures);
  const junction = view.element('Junction', '', [0, 0, 15, 15]);
  for (let line = 0; line < 5; line++) view.relationship('TriggeringRelationship', junction, any());
  const poster = view.figure('Note', [5000, 0, 530, 310], { content: 'Large' });
  for (let line = 0; line < 3; line++) view.line(poster, any());
  const hub = view.element('Node', 'Hub', [0, 0]);
  for (let line = 0; line < 24; line++) view.relationship('ServingRelationship', hub, any(), {}, { name: 'serves' });
  const closed = view.element('Node', 'Closed', [0, 0, 400, 300]);
  for (let part = 0; part < 5; part++) view.element('Artifact', `Part ${part}`, [0, 0], { parent: closed.id });
  const branch = view.line(view.line(closed, any()), any());
  view.line(hub, hub);
  for (const container of view.containers) view.line(container, any());
  const inner = view.figures.find(({ parent }) => parent !== 'view');
  if (inner) view.line({ id: inner.parent }, inner);
  return { poster, branch };
}

describe('a busy view', () => {
  it('is free of the worst faults whatever it holds, and the same every time', async () => {
    const views = fc.record({
      seed: fc.nat(),
      boxes: fc.constantFrom(25, 50, 170),
      layers: fc.integer({ min: 1, max: 3 }),
      groups: fc.nat(9),
      params: fc.constantFrom({}, {}, { keepSizes: true }, { direction: 'right' }, { spacing: 20, padding: 8 }),
    });
    const holds = async ({ params, ...shape }) => {
      const view = generatedView({ ...shape, lines: Math.round(1.3 * shape.boxes), reach: 12 });
      const { poster, branch } = withOddities(view, shape.seed);
      const model = await laidOut(view.model(), params);
      // A line that starts on another has no free way out if a third crosses just there.
      const faults = atOnce(assess(buildScene(model, 'view'))).findings.flatMap(({ kind, offenders }) =>
        offenders.filter((ids) => kind !== 'shared-track' || !ids.includes(branch.id)).map(() => kind),
      );
      expect(faults).not.to.include.oneOf(NEVER);
      expect(boxesOf(model)[poster.id]).to.include({ width: 530, height: 310 });
      if (shape.boxes > 100) expect([...(await laidOut(view.model(), params)).records()]).to.eql([...model.records()]);
    };
    await fc.assert(fc.asyncProperty(views, holds), { seed: 3, numRuns: 10 });
  });

  async function inBands(boxes, lines) {
    const scene = buildScene(await laidOut(generatedView({ boxes, lines, reach: 9, layers: 3 }).model()), 'view');
    const { figures } = scene;
    const tops = (type) => figures.filter(({ look }) => look.type === type).map(({ box }) => box.y);
    expect(Math.max(...tops('BusinessProcess'))).to.be.at.most(Math.min(...tops('ApplicationComponent')));
    expect(Math.max(...tops('ApplicationComponent'))).to.be.at.most(Math.min(...tops('Node')));
    return scene;
  }

  it('keeps its layers in bands', () => inBands(260, 330));

  it('keeps lines short between bands of hundreds of figures', async () => {
    const { length, lines } = atOnce(assess(await inBands(900, 1170))).measures;
    expect(length / lines).to.be.below(1800);
  });

  it('keeps parts together that no line joins', async () => {
    const view = viewBuilder();
    for (let pair = 0; pair < 90; pair++) view.line(...[0, 1].map(() => view.element('Node', 'Node', [0, 0])));
    const { width, height } = buildScene(await laidOut(view.model()), 'view').bounds;
    expect(width * height).to.be.below(1.5 * 180 * (120 + 44) * (56 + 44));
  });

  it('finds a drawing with next to no crossings for a lattice and for a tree', async () => {
    const view = viewBuilder();
    const figures = Array.from({ length: 225 }, (_, at) => view.element('Node', `Node ${at}`, [0, 0]));
    figures.forEach((figure, at) => {
      if (at % 15 > 0) view.line(figures[at - 1], figure);
      if (at >= 15) view.line(figures[at - 15], figure);
    });
    expect(faultsOf(await laidOut(view.model())).crossing ?? 0).to.be.below(3);
    expect(faultsOf(await laidOut(generatedView({ boxes: 400, lines: 399 }).model())).crossing ?? 0).to.be.below(10);
  });
});
