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
});
