import { expect } from 'chai';
import { eventually } from '../../tests/support/waiting';
import { inSpareTime, noteCall } from './spare-time';
import { withPauses } from './turns';

/** The pauses that the work asks for. Each step takes a whole turn on its clock. */
function pausesOf(steps, beforeTurn) {
  const [{ now }, { setTimeout }] = [Date, globalThis];
  const pauses = [];
  let clock = now() + 1000;
  const step = () => ((clock += 3), --steps > 0);
  Date.now = () => clock;
  globalThis.setTimeout = (turn, pause = 0) => (pauses.push([turn, pause]), { unref() {} });
  try {
    inSpareTime(step);
    for (const [turn] of pauses) {
      beforeTurn();
      turn();
    }
  } finally {
    [Date.now, globalThis.setTimeout] = [now, setTimeout];
    noteCall();
  }
  return pauses.map(([, pause]) => pause);
}

describe('work in spare time', () => {
  it('goes on at once while nobody calls, and with pauses while someone does', () => {
    expect(pausesOf(3, () => undefined)).to.deep.equal([0, 0, 0]);
    expect(pausesOf(3, noteCall)).to.deep.equal([0, 25, 25]);
  });

  it('waits for work that only pauses', async () => {
    let steps = 0;
    function* busy() {
      for (const end = Date.now() + 60; Date.now() < end;) yield;
      return steps;
    }
    inSpareTime(() => ++steps < 0);
    expect(await withPauses(busy())).to.equal(0);
    await eventually(() => expect(steps).to.equal(1));
  });

  it('starts again when told that there is more', async () => {
    let left = 1;
    const wake = inSpareTime(() => --left > 0);
    await eventually(() => expect(left).to.equal(0));
    left = 5;
    wake();
    await eventually(() => expect(left).to.equal(0));
  });
});
