import { expect } from 'chai';
import { check, modelXml, POLICY, writeTree } from '../../../../tests/support/policy';
import { SAMPLE_XML } from '../../../../tests/support/sample';

const C = 'ApplicationComponent';
const FOLDERS = {
  Orders: [
    [C, 'cart', { Tier: 'domain', Owner: 'Sales' }],
    [C, 'store', { Tier: 'edge', Owner: 'Sales' }],
  ],
  Billing: [
    [C, 'ledger', { Tier: 'edge', Owner: 'Finance' }],
    [C, 'mainframe', { Tier: 'edge', Owner: 'Finance' }],
  ],
  Shared: [
    ['ApplicationService', 'invoicing'],
    ['ApplicationFunction', 'book'],
    ['Junction', 'fork'],
  ],
};
const STANDING = [
  ['Assignment', 'ledger', 'book'],
  ['Realization', 'book', 'invoicing'],
];
const BASE = {
  version: 1,
  modules: [
    {
      id: 'Orders',
      elements: { folder: 'Application/Orders' },
      allowedDependencies: ['contract:Billing/services'],
    },
    { id: 'Billing', elements: { folder: 'Application/Billing' } },
  ],
  layers: [
    { id: 'Domain', elements: { property: { Tier: 'domain' } } },
    { id: 'Edge', elements: { not: { property: { Tier: 'domain' } } }, allowedDependencies: ['Domain'] },
  ],
};
const domainInfrastructure = { forbiddenNamespaces: ['Application'], allowedNamespaces: ['application/shared/'] };
const BANS = {
  AG005: { modules: BASE.modules.with(0, { ...BASE.modules[0], forbiddenAssemblies: ['Mainframe'] }) },
  AG006: { layers: BASE.layers.with(0, { ...BASE.layers[0], domainInfrastructure }) },
};

const run = (policy, relationships = [], folders = {}) =>
  check(
    writeTree({
      [POLICY]: { ...BASE, ...policy },
      'm.archimate': modelXml({ ...FOLDERS, ...folders }, [...relationships, ...STANDING]),
    }),
    'm.archimate',
  );

describe('a policy on a model', () => {
  for (const [ruleId, wrong, finding, right] of [
    ['AG001', [['Serving', 'ledger', 'store']], 'store > ledger', [['Serving', 'invoicing', 'store']]],
    ['AG002', [['Serving', 'store', 'cart']], 'cart > store', [['Serving', 'cart', 'store']]],
    [
      'AG003',
      [
        ['Serving', 'invoicing', 'store'],
        ['Flow', 'cart', 'ledger'],
      ],
      'Billing > Orders > Billing',
      [
        ['Serving', 'invoicing', 'store'],
        ['Flow', 'ledger', 'cart'],
      ],
    ],
    ['AG004', [['Triggering', 'book', 'store']], 'store > book', [['Triggering', 'invoicing', 'store']]],
    ['AG005', [['Aggregation', 'store', 'mainframe']], 'store > mainframe', [['Aggregation', 'mainframe', 'store']]],
    ['AG006', [['Serving', 'ledger', 'cart']], 'cart > ledger', [['Serving', 'invoicing', 'cart']]],
  ])
    it(`fires and clears ${ruleId}`, async () => {
      const policy = { ...BANS[ruleId], rules: { [ruleId]: 'error' } };
      expect(await run(policy, wrong)).to.deep.include({ found: [`${ruleId} ${finding}`], gateOutcome: 'failed' });
      expect(await run(policy, right)).to.deep.include({ found: [], gateOutcome: 'passed' });
    });

  it('holds a ban whose rule is left out, and names permissions that nothing reads', async () => {
    const wrong = [['Serving', 'mainframe', 'cart']];
    const held = await run({ ...BANS.AG005, ...BANS.AG006, rules: { AG003: 'error' } }, wrong);
    expect(held).to.deep.include({
      found: ['AG005 cart > mainframe', 'AG006 cart > mainframe'],
      gateOutcome: 'failed',
    });
    expect(held.notices.map((notice) => notice.slice(0, 21))).to.deep.equal([
      'AG001 is not selected',
      'AG002 is not selected',
    ]);
    expect(await run({ ...BANS.AG005, rules: { AG005: 'info' } }, wrong)).to.include({ gateOutcome: 'passed' });
  });

  const components = { type: C, folder: 'Application/Orders' };
  const one = (id, properties) => ({ Orders: [[C, id, { Tier: 'domain', ...properties }]] });
  for (const [ruleId, model, wrong, finding, right] of [
    [
      'AM001',
      { properties: [{ elements: components, key: 'Owner' }] },
      [[], one('cart', { Owner: ' ' })],
      'cart',
      [[], one('cart', { owner: 'A' })],
    ],
    [
      'AM002',
      { properties: [{ elements: components, key: 'Owner', values: ['Sales'] }] },
      [[], one('cart', { Owner: 'sale' })],
      'cart',
      [],
    ],
    ['AM003', { names: [{ elements: components, pattern: '[a-z]+' }] }, [[], one('cart2')], 'cart2', []],
    ['AM003', { names: [{ elements: components, forbiddenPattern: '(?i).*copy' }] }, [[], one('aCopy')], 'aCopy', []],
    [
      'AM004',
      {
        requiredRelationships: [
          { elements: { name: 'c*t' }, type: 'Serving', direction: 'incoming', other: { type: 'ApplicationService' } },
        ],
      },
      [
        [
          ['Serving', 'cart', 'invoicing'],
          ['Serving', 'ledger', 'cart'],
        ],
      ],
      'cart',
      [
        [
          ['Serving', 'invoicing', 'fork'],
          ['Serving', 'fork', 'cart'],
        ],
      ],
    ],
    [
      'AM005',
      { forbiddenRelationships: [{ type: 'Flow', source: components, target: { property: { Owner: 'Fin*' } } }] },
      [
        [
          ['Flow', 'cart', 'fork'],
          ['Flow', 'fork', 'ledger'],
        ],
      ],
      'cart > ledger',
      [[['Flow', 'ledger', 'cart']]],
    ],
  ])
    it(`fires and clears ${ruleId}`, async () => {
      const policy = { model, rules: { [ruleId]: 'error' } };
      expect(await run(policy, ...wrong)).to.deep.include({ found: [`${ruleId} ${finding}`], gateOutcome: 'failed' });
      expect(await run(policy, ...right)).to.deep.include({ found: [], gateOutcome: 'passed' });
    });

  it('follows junctions, ignores plain associations, and lets the policy turn a type round', async () => {
    const rules = { AG001: 'error' };
    const relationships = [
      ['Triggering', 'cart', 'fork'],
      ['Triggering', 'fork', 'ledger'],
      ['Association', 'store', 'mainframe'],
    ];
    expect((await run({ rules }, relationships)).found).to.deep.equal(['AG001 ledger > cart']);
    const model = { dependencies: { triggering: 'source-on-target' } };
    expect((await run({ rules, model }, relationships)).found).to.deep.equal(['AG001 cart > ledger']);
  });

  it('selects by specialization', async () => {
    const policy = {
      version: 1,
      model: { properties: [{ elements: { specialization: 'saas' }, key: 'Exit plan' }] },
      rules: { AM001: 'error' },
    };
    expect((await check(writeTree({ [POLICY]: policy, m: SAMPLE_XML }), 'm')).found).to.deep.equal(['AM001 crm']);
  });

  it('keeps an id through a change of severity, name and order, and gates by failOn', async () => {
    const wrong = ['Serving', 'ledger', 'store'];
    const first = await run({ rules: { AG001: 'error' } }, [wrong]);
    const second = await run({ rules: { AG001: 'warning' } }, [
      ['Serving', 'cart', 'store'],
      wrong,
      ['Flow', 'ledger', 'store'],
    ]);
    expect(second.diagnostics.map(({ id }) => id)).to.deep.equal([first.diagnostics[0].id]);
    expect([second.diagnostics[0].evidence.length, second.gateOutcome]).to.deep.equal([2, 'passed']);
    expect((await run({ rules: { AG001: 'warning' }, gate: { failOn: 'warning' } }, [wrong])).gateOutcome).to.equal(
      'failed',
    );
  });

  it('never passes a rule about a mistyped folder, and only notes one that is gone', async () => {
    const policies = (folder) => [
      { model: { properties: [{ elements: { folder }, key: 'Owner' }] }, rules: { AM001: 'error' } },
      { model: { forbiddenRelationships: [{ source: { folder } }] }, rules: { AM005: 'error' } },
      { modules: [], layers: [{ id: 'All', elements: {}, forbiddenNamespaces: folder }], rules: { AG005: 'error' } },
    ];
    for (const policy of ['Empty', 'Application/Emtpy', 'Application/Empt'].flatMap(policies)) {
      const { gaps, issues } = await run(policy, [], { Empty: [] });
      expect(gaps).to.deep.equal(['unknown-folder']);
      expect(issues[0].message).to.contain('Did you mean Application/Empty?');
    }
    for (const policy of ['Application/Legacy', 'Application/Старое', 'Application/Empty 2'].flatMap(policies)) {
      const { gateOutcome, notices } = await run(policy, [], { Empty: [] });
      expect([gateOutcome, notices.at(-1)].join()).to.match(/^passed,.*which the model lacks/);
    }
    for (const policy of policies('application/empty/'))
      expect((await run(policy, [], { Empty: [] })).gateOutcome).to.equal('passed');
  });

  it('opens a policy with an entry that can match nothing, and never passes it', async () => {
    const layers = [{ id: 'Code', projects: ['src'], forbiddenAssemblies: 'System.Xml, System.IO' }];
    for (const [policy, words] of [
      [{ model: { names: [{ elements: {}, forbiddenPattern: '/copy/i' }] }, rules: { AM003: 'error' } }, 'slashes'],
      [{ model: { forbiddenRelationships: [{ type: [] }] }, rules: { AM005: 'error' } }, 'empty list'],
      [{ layers, rules: { AG005: 'error' } }, 'as a list'],
    ]) {
      const { gaps, issues, gateOutcome } = await run(policy, []);
      expect([gaps, gateOutcome === 'passed']).to.deep.equal([['dead-entry'], false]);
      expect(issues[0].message).to.contain(words);
    }
  });

  it('never passes what it cannot place', async () => {
    const rules = { AG001: 'error' };
    const stray = { Other: [[C, 'stray']] };
    const twice = { id: 'Twice', elements: [{ name: 'cart' }, { name: 'nobody' }] };
    for (const [result, gaps] of [
      [await run({ rules }, [], stray), ['no-module']],
      [await run({ rules }, [['Serving', 'cart', 'gone']]), ['dangling-relationship']],
      [await run({ rules, modules: [...BASE.modules, twice] }), ['empty-selector', 'several-modules']],
    ])
      expect(result).to.deep.include({ gaps, status: 'incomplete', gateOutcome: 'not-evaluated' });
    const model = { scope: { not: { folder: 'Application/Other' } } };
    expect((await run({ rules, model }, [], stray)).gateOutcome).to.equal('passed');
  });
});
