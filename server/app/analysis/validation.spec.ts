import { Draft } from '@archloom/core/model';
import { expect } from 'chai';
import { AWKWARD_XML } from '../../../tests/support/awkward-model';
import { storeOf } from '../../../tests/support/invariants';
import { local } from '../../../tests/support/local';
import { SAMPLE_XML } from '../../../tests/support/sample';
import { writeModel } from '../formats/write-model';
import { appearancesOf } from './usage';
import { onceEach, validateView } from './validation';
import { validateWhole } from './whole-validation';

const validateModel = (model) => validateWhole(() => model);

const summary = (findings) =>
  findings.filter(({ severity }) => severity !== 'info').map(({ rule, severity }) => `${severity} ${rule}`);

const withElements = (...elements) =>
  SAMPLE_XML.replace(
    '<folder name="Old"',
    `${elements.map(([id, name]) => `<element xsi:type="archimate:DataObject" id="${id}" name="${name}"/>`).join('')}$&`,
  );

const foundBy = async (wanted, model) => (await validateModel(model)).filter(({ rule }) => rule === wanted);
const reopened = async (model) => storeOf(Buffer.from((await writeModel(model, 'archimate')).data).toString());

describe('validation', () => {
  it('only notes unused concepts and empty views in a sound model', async () => {
    const findings = await validateModel(storeOf(SAMPLE_XML));
    expect(findings.map(({ rule, id }) => `${rule} ${id}`)).to.deep.equal([
      'unused clerk',
      'unused server',
      'unused clerk-seller',
      'unused seller-order',
      'unused server-crm',
      'empty-view empty',
    ]);
  });

  const edits = {
    'warning viewpoint': { kind: 'add-to-view', viewId: 'apps', elementId: 'server' },
    'warning nesting': { kind: 'changeContainer', elementId: 'f-billing', targetContainerId: 'f-seller' },
    'warning junction': { kind: 'create-element', type: 'Junction', name: 'J' },
    'warning duplicate': { kind: 'update-element', id: 'legacy', name: 'crm' },
  };
  for (const [expected, operation] of Object.entries(edits)) {
    it(`finds: ${expected}`, async () => {
      const { model, submit } = local();
      await submit(operation);
      expect([...new Set(summary(await validateModel(model)))]).to.deep.equal([expected]);
      for (const { remedy } of await validateModel(model)) expect(remedy).to.match(/\w+ .*\./);
    });
  }

  it('notes near namesakes and repeated relationships, each once', async () => {
    const { model, submit } = local();
    const made = (name) => ({ kind: 'create-element', type: 'BusinessProcess', name });
    await submit([made('Order: take'), made('TakeOrders'), made('Take over')]);
    await submit({ kind: 'create-relationship', type: 'serving', sourceId: 'crm', targetId: 'order', force: true });
    await submit({ kind: 'create-relationship', type: 'flow', sourceId: 'crm', targetId: 'billing', name: 'Other' });
    const findings = await validateModel(model);
    const messages = (wanted) => findings.flatMap(({ rule, message }) => (rule === wanted ? message : []));
    expect(messages('similar-name').map((message) => /"(.*?)"/.exec(message)[1])).to.deep.equal([
      'Order: take',
      'TakeOrders',
    ]);
    expect(messages('repeated-relationship').map((message) => message.split(' ').at(-1))).to.deep.equal(['crm-order.']);
  });

  it('lists a set of namesakes once, and marks each of their figures', async () => {
    const { model, submit } = local();
    await submit(['legacy', 'billing'].map((id) => ({ kind: 'update-element', id, name: 'crm' })));
    const duplicates = (findings) => findings.filter(({ rule }) => rule === 'duplicate');
    const [finding, ...more] = duplicates(await validateModel(model));
    expect(more).to.deep.equal([]);
    expect([finding.id, .../\((.*)\)\.$/.exec(finding.message)[1].split(', ')]).to.have.members([
      'crm',
      'billing',
      'legacy',
    ]);
    expect(duplicates(validateView(model, 'main'))).to.have.length.above(1);
    expect(duplicates(onceEach(validateView(model, 'main')))).to.have.length(1);
  });

  it('proposes only legal relationships for nesting', async () => {
    const { model, submit } = local();
    await submit({ kind: 'changeContainer', elementId: 'f-customer', targetContainerId: 'f-billing' });
    expect((await validateModel(model))[0].remedy).to.contain('(Access)');
  });

  it('proposes a relationship from the inner element where only that explains the nesting', async () => {
    const { model, submit } = local();
    await submit({ kind: 'changeContainer', elementId: 'f-billing', targetContainerId: 'f-order' });
    const [{ remedy }] = await foundBy('nesting', model);
    expect(remedy).to.contain('from the inner to the outer one (Realization)');
  });

  it('proposes no relationship for a part that was merged into its whole', async () => {
    const { model, submit } = local();
    await submit({ kind: 'changeContainer', elementId: 'f-billing', targetContainerId: 'f-crm' });
    await submit({ kind: 'merge-elements', merges: [{ targetId: 'crm', sourceIds: ['billing'] }] });
    const [{ message, remedy }] = await foundBy('nesting', model);
    expect(`${message} ${remedy}`).to.match(/"CRM" is drawn inside itself. Remove the inner figure/);
  });

  it('does not count the grouping that holds a junction as a way into it', async () => {
    const findings = await foundBy('junction', storeOf(AWKWARD_XML));
    expect(findings.map(({ id }) => id)).to.deep.equal(['j10', 'j11']);
  });

  it('tells names apart by the order of their numbers, and by signs that belong to a word', async () => {
    const names = ['10.0.1.2', '10.0.2.1', 'C', 'C++', 'C#', 'Release 1.2', '1-2 release', 'A + B', 'B, A'];
    const findings = await foundBy('similar-name', storeOf(withElements(...names.map((name, at) => [`n${at}`, name]))));
    expect(findings.map(({ id }) => id)).to.deep.equal(['n6', 'n8']);
  });

  it('reports namesakes alike wherever they are filed', async () => {
    const { model, submit } = local({ xml: withElements(['a', 'Twin'], ['b', 'Twin'], ['c', 'Twin']) });
    const before = await foundBy('duplicate', model);
    await submit({ kind: 'move-to-folder', objectId: 'c', targetFolderId: 'old' });
    await submit({ kind: 'move-to-folder', objectId: 'a', targetFolderId: 'old' });
    expect(await foundBy('duplicate', model)).to.deep.equal(before);
    expect(await foundBy('duplicate', await reopened(model))).to.deep.equal(before);
  });

  it('reports a repeated id only while a save would repeat it', async () => {
    const { model, submit } = local({ xml: withElements(['a', 'One'], ['a', 'Two'], ['a', 'Three']) });
    const counts = async () => [
      (await foundBy('duplicate-id', model)).length,
      (await foundBy('duplicate-id', await reopened(model))).length,
    ];
    const [, third] = await foundBy('duplicate-id', model);
    await submit({ kind: 'add-to-view', viewId: 'empty', elementId: third.id });
    expect(await counts()).to.deep.equal([1, 1]);
    await submit({ kind: 'delete-element', elementId: 'a' });
    expect(await counts()).to.deep.equal([0, 0]);
  });

  it('finds a relationship with no target on no view', () => {
    const model = storeOf(SAMPLE_XML.replace('source="seller" target="order"', 'source="seller"'));
    expect(appearancesOf(model, model.get('seller-order'))).to.deep.equal([]);
  });

  it('accepts nesting that a relationship explains', async () => {
    const { model, submit } = local();
    await submit({ kind: 'changeContainer', elementId: 'f-order', targetContainerId: 'f-seller' });
    expect(summary(await validateModel(model))).to.deep.equal([]);
  });

  it('gives an illegal relationship from a file to each line that shows it', async () => {
    const model = storeOf(
      SAMPLE_XML.replace('ServingRelationship" id="crm-order"', 'CompositionRelationship" id="crm-order"'),
    );
    expect((await validateModel(model))[0]).to.include({
      rule: 'illegal-relationship',
      severity: 'error',
      id: 'crm-order',
    });
    expect(validateView(model, 'apps').map(({ id }) => id)).to.deep.equal(['d-crm-order']);
  });

  it("keeps nothing for a model's other readers if the asker went on to a draft meanwhile", async () => {
    const model = storeOf(SAMPLE_XML);
    const actor = (at) => ({ ...model.get('clerk'), id: `e${at}`, name: `${at}`, order: 100 + at });
    model.apply(Array.from({ length: 2000 }, (_, at) => ({ id: `e${at}`, after: actor(at) })));
    let read = model;
    const interrupted = validateWhole(() => read, 1);
    read = new Draft(model, [{ id: 'e1999' }]);
    await interrupted;
    expect((await validateWhole(() => model, 1)).map(({ id }) => id)).to.include('e1999');
  });

  it('finds dangling references and lines whose ends differ from their relationship', async () => {
    expect(summary(await validateModel(storeOf(SAMPLE_XML.replace('model="main"', 'model="lost"'))))).to.deep.equal([
      'error dangling-reference',
    ]);
    expect(
      summary(await validateModel(storeOf(SAMPLE_XML.replace('source="legacy"', 'source="billing"')))),
    ).to.deep.equal(['error connection-ends']);
  });
});
