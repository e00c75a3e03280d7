import { expect } from 'chai';
import { xmlOf } from '../support/invariants';
import { serve, stopServers } from '../support/served';

describe('unsaved work', () => {
  afterEach(stopServers);

  it('keeps the order of its siblings through many restarts', async () => {
    let served = await serve();
    for (let run = 0; run < 12; run++) {
      const rows = Array.from({ length: 100 }, (_, at) => ['create-view', { name: `${run} ${at}` }]);
      await served.agent.bulk(rows);
      const before = xmlOf(served.model);
      served = await serve({ reopen: served });
      expect(xmlOf(served.model) === before, `restart ${run + 1}`).to.equal(true);
    }
  });
});
