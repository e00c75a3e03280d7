import { Questions } from '@archloom/app/analysis/service/questions';
import { expect } from 'chai';
import { AWKWARD_XML } from '../support/awkward-model';
import { storeOf } from '../support/invariants';
import { scratchFolder } from '../support/scratch';

describe('questions about a model with junctions, loops and blanks', () => {
  const questions = new Questions(scratchFolder());
  const inquiry = questions.aboutRecords('awkward', storeOf(AWKWARD_XML));
  after(() => questions.close());

  const cases = [
    ['application-dependencies', ['legacy billing legacy j3-pay']],
    ['applications-without-technology', ['legacy']],
    ['principles-without-requirements', ['thrift']],
    ['capability-realisation', ['selling release']],
    ['work-package-deliverables', ['project release selling']],
    ['data-never-written', ['prices']],
    ['unrealised-services', ['unfed', 'held']],
    ['unrealised-requirements', []],
    ['unassigned-behaviour', []],
    ['stakeholder-motivation', ['board j12-cost cost']],
    ['data-access', ['customer crm readwrite crm-customer', 'prices crm read j9-prices']],
    ['responsibility-assignments', ['clerk seller clerk-seller', 'seller order seller-order', 'billing pay j4-pay']],
    ['requirement-traceability', ['encrypt incoming j13-encrypt billing', 'encrypt outgoing j5-privacy privacy']],
    ['principle-rationale', ['privacy incoming j5-privacy encrypt', 'thrift incoming j6-thrift crm']],
    ['missing-property', ['blank'], { key: 'Status', type: 'Goal' }],
    ['duplicate-labels', []],
    ['label-collisions', []],
    ['lifecycle', ['blanker Met']],
    [
      'traceability',
      ['server server-crm   crm', 'server server-crm crm crm-billing billing'],
      { sourceType: 'Node', targetType: 'ApplicationComponent' },
    ],
  ];
  for (const [name, expected, parameters] of cases)
    it(name, async () => {
      const [{ columns, rows }] = await inquiry.ask([{ name, parameters }]);
      const lines = rows.map((row) => columns.map((column) => row[column]).join(' '));
      expect(lines).to.have.members(expected);
    });

  it('lists and counts the layers that are crossed through junctions', async () => {
    const [listed, counted] = await inquiry.ask([{ name: 'cross-layer-relationships' }, { name: 'layer-crossing' }]);
    expect(listed.rows.map(({ source, target }) => `${source} ${target}`)).to.have.members([
      ...['crm order', 'legacy order', 'server crm'],
      ...['server billing', 'crm thrift', 'release selling', 'billing encrypt'],
    ]);
    expect(counted.rows.reduce((sum, { count }) => sum + count, 0)).to.equal(7);
  });

  it('draws the whole route of a row that passes through junctions', async () => {
    const [{ rows, drawing }] = await inquiry.ask([{ name: 'cross-layer-relationships' }]);
    const { elementIds, relationshipIds } = drawing.rows[rows.findIndex(({ target }) => target === 'billing')];
    expect(elementIds).to.have.members(['server', 'j1', 'j2', 'billing']);
    expect(relationshipIds).to.include.members(['server-j1', 'j1-j2', 'j2-billing']);
  });
});
