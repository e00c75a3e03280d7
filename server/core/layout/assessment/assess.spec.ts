import { expect } from 'chai';
import { faultsOf, laidOut } from '../../../../tests/support/layout';
import { viewBuilder } from '../../../../tests/support/notation-sheet';
import { centreOf, toBendpoints } from '../../model';
import { atOnce } from '../../basics';
import { buildScene } from '../../scene';
import { assess } from './assess';
import { FAULT_KINDS, FAULT_RULES, type FaultKind } from './faults';

function kit() {
  const view = viewBuilder();
  const box = (corner, fields = {}, name = 'N', type = 'Node') => view.element(type, name, corner, fields);
  const bent = (from, to, ...bends) => {
    const points = bends.map(([x, y]) => ({ x, y }));
    return view.line(from, to, { bendpoints: toBendpoints(points, centreOf(from.bounds), centreOf(to.bounds)) });
  };
  return { view, box, bent, line: view.line, pair: () => [box([0, 0, 120, 56]), box([400, 0, 120, 56])] };
}

/** Each draws a view with that fault, and returns the offenders. */
const EXAMPLES: Record<FaultKind, (tools: ReturnType<typeof kit>) => { id: string }[]> = {
  overlap: ({ box }) => [box([0, 0]), box([60, 20])],
  escape({ box }) {
    const outer = box([0, 0, 200, 120]);
    return [box([150, 40], { parent: outer.id }), outer];
  },
  through: ({ box, line, pair }) => [line(...pair()), box([200, 0])],
  'hidden-title'({ box }) {
    const outer = box([0, 0, 200, 120]);
    return [outer, box([40, 4], { parent: outer.id })];
  },
  'buried-end': ({ bent, pair }) => [bent(...pair(), [20, 28])],
  'shared-track'({ line, pair }) {
    const ends = pair();
    return [line(...ends), line(...ends)];
  },
  zigzag: ({ bent, pair }) => [bent(...pair(), [200, 28], [200, 32])],
  'clipped-label': ({ box }) => [box([0, 0, 60, 30], {}, 'A name much too long for its box')],
  crossing: ({ box, line, pair }) => [line(...pair()), line(box([200, -200]), box([200, 200]))],
  'label-collision'({ box, line }) {
    const [a, b] = [box([0, 0]), box([0, 200])];
    return [line(a, b, { name: 'a label that reaches far to both sides' }), box([100, 100])];
  },
  'crowded-port'({ box, bent }) {
    const hub = box([0, 0]);
    return [hub, bent(hub, box([300, -200]), [360, 26]), bent(hub, box([300, 200]), [360, 30])];
  },
  'small-hub'({ box, line }) {
    const hub = box([0, 0, 30, 24], {}, '');
    for (let at = 0; at < 6; at++) line(hub, box([200 * at - 500, 300]));
    return [hub];
  },
  'layer-order'({ box, line }) {
    const ends = [box([0, 200], {}, 'N', 'Goal'), box([0, 0])];
    line(...ends);
    return ends;
  },
  cramped({ box, line }) {
    const ends = [box([0, 0]), box([126, 0])];
    line(...ends);
    return ends;
  },
  oversized({ box }) {
    for (const x of [0, 200]) box([x, 0]);
    return [box([0, 200, 120, 150])];
  },
  'line-on-title'({ box, line }) {
    const outer = box([0, 200, 200, 130], {}, 'Title');
    return [line(box([40, 0]), box([40, 50], { parent: outer.id })), outer];
  },
  hugging: ({ box, line, pair }) => [line(...pair()), box([200, 29])],
  diagonal: ({ box, line }) => [line(box([0, 0]), box([300, 200]))],
};

describe('assessing a view', () => {
  it('finds nothing in a tidy view, and measures it', () => {
    const { view, bent, box } = kit();
    bent(box([0, 0, 120, 56]), box([300, 200, 120, 56]), [360, 28]);
    const { grade, findings, measures } = atOnce(assess(buildScene(view.model(), 'view')));
    expect([grade, findings]).to.eql(['excellent', []]);
    expect(measures).to.include({ figures: 2, lines: 1, bends: 1, length: 240 + 172 });
  });

  it('lets a line enter the container of the line that it ends on', () => {
    const { view, box, line } = kit();
    const { id: parent } = box([0, 0, 500, 140]);
    line(box([190, 300]), line(box([20, 50], { parent }), box([360, 50], { parent })));
    expect(faultsOf(view.model())).to.eql({});
  });

  it('sees an arrowhead on a label, which spacing then makes room for', async () => {
    const { view, box } = kit();
    const { id } = view.relationship('RealizationRelationship', box([0, 0]), box([190, 0]), {}, { name: 'order data' });
    expect(atOnce(assess(buildScene(view.model(), 'view'))).findings).to.eql([
      { kind: 'label-collision', grade: 'good', offenders: [[id]] },
    ]);
    expect(faultsOf(await laidOut(view.model(), { mode: 'space', spacing: 70 }))).to.eql({});
  });

  for (const kind of FAULT_KINDS)
    it(`names the offenders of ${kind}, and its remedy works`, async () => {
      const tools = kit();
      const ids = EXAMPLES[kind](tools).map(({ id }) => id);
      const model = tools.view.model();
      const { grade, findings } = atOnce(assess(buildScene(model, 'view')));
      expect(findings.find((finding) => finding.kind === kind)?.offenders).to.eql([ids]);
      expect(grade).not.to.equal('excellent');
      expect(faultsOf(await laidOut(model, { mode: FAULT_RULES[kind].mode }))).not.to.have.any.keys(kind);
    });
});
