import { revertStep } from '@archloom/app/workspace/undo';
import { Refusal } from '@archloom/core/model';
import { expect } from 'chai';
import { expectIndexesRight, expectSurvivesSaving, violations, xmlOf } from '../support/invariants';
import { AGENT, local, PERSON } from '../support/local';
import { randomOperation, seededRandom } from '../support/random-edits';
import { SAMPLE_XML } from '../support/sample';

const SEEDS = Array.from({ length: Number(process.env.ARCHLOOM_SEEDS ?? 12) }, (_, seed) => seed);
const EDITS = 120;
const lenient = { continueOnError: true };

describe('seeded random edits', () => {
  it('keep the invariants and indexes, and undoing them all restores the bytes', async () => {
    for (const seed of SEEDS) {
      const xml = seed % 2 ? SAMPLE_XML.replace('5.0.0', '4.0.0').replaceAll('\n', '\r\n') : SAMPLE_XML;
      const setting = local({ xml });
      const { document, model, submit } = setting;
      const random = seededRandom(seed);
      for (let count = 0; count < EDITS; count++) {
        const [operation, before, steps] = [randomOperation(model, random), xmlOf(model), document.history.done.length];
        const { failures } = await submit(operation, lenient);
        if (failures.length > 0) expect([xmlOf(model), document.history.done.length]).to.deep.equal([before, steps]);
        if (count % 10 === 9) await revertOne(setting, random);
        expect(violations(model), `seed ${seed} after ${JSON.stringify(operation)}`).to.deep.equal([]);
      }
      expect(document.history.done.length).to.be.above(EDITS / 4);
      const touched = document.history.done.flatMap(({ patch }) =>
        patch.flatMap(({ before, after }) => [before, after].filter(Boolean)),
      );
      expectIndexesRight(model, touched);
      expectSurvivesSaving(model);
      while (document.travel('undo'));
      expectIndexesRight(model, touched);
      expect([xmlOf(model), document.dirty]).to.deep.equal([xml, false]);
    }
  });

  it('end the same singly, in bulk, in a batch and through approval', async () => {
    for (const seed of SEEDS) {
      const [singly, bulk, batched, gated] = [local(), local(), local(), local({ approval: 'all' })];
      const random = seededRandom(1000 + seed);
      const batch = batched.editing.beginBatch(AGENT);
      const operations = [];
      for (let count = 0; count < EDITS; count++) {
        const operation = randomOperation(singly.model, random);
        operations.push(operation);
        await singly.submit(operation, lenient);
        await batched.submit(operation, { ...lenient, author: AGENT, batch });
        await gated.submit(operation, { ...lenient, author: AGENT });
      }
      const expected = xmlOf(singly.model);
      await bulk.submit(operations, lenient);
      expectIndexesRight(gated.editing.pending.model, [...gated.model.records()]);
      expect([xmlOf(batch.model), xmlOf(gated.editing.pending.model), xmlOf(gated.model)]).to.deep.equal([
        expected,
        expected,
        SAMPLE_XML,
      ]);
      batched.editing.commitBatch(batch);
      for (const { changeId } of gated.editing.pending.cards())
        expect(gated.editing.pending.approve(changeId).result, `seed ${seed}`).to.equal('approved');
      for (const { model } of [bulk, batched, gated]) expect(xmlOf(model), `seed ${seed}`).to.equal(expected);
    }
  });
});

async function revertOne(setting, random) {
  const { done } = setting.document.history;
  try {
    await revertStep(setting, done[Math.floor(random() * done.length)]?.changeId, PERSON);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}
