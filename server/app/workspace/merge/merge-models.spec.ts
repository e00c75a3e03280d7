import { expect } from 'chai';
import { ModelStore, Transaction, violationsOf } from '@archloom/core/model';
import { local } from '../../../../tests/support/local';
import { randomOperation, seededRandom } from '../../../../tests/support/random-edits';
import { SAMPLE_XML } from '../../../../tests/support/sample';
import { readArchi, writeArchi } from '../../formats/archi/archi-format';
import { interpret } from '../../operations/interpret';
import { EditRun } from '../edit-run';
import { changeInFile, takeChangeInFile } from '../outside-change';
import { mergeModels } from './merge-models';

const read = (bytes) => new ModelStore(readArchi(bytes).records);
const text = (model) => new TextDecoder().decode(writeArchi(model));
const base = read(new TextEncoder().encode(SAMPLE_XML));
let seeds = 0;

/** The sample after some operations, saved and read again as a branch's file would be. */
function branch(...operations) {
  const model = new Transaction(base);
  for (const [kind, params] of operations)
    interpret(model, { operation: { kind, ...params }, viewId: 'main', seed: [9, 9, 9, ++seeds] });
  return read(writeArchi(model));
}

function merge(ours, theirs, options = {}) {
  const result = mergeModels(base, ours, theirs, options);
  const broken = [...result.model.records()].flatMap((record) => violationsOf(result.model, record));
  expect(broken.filter(({ rule }) => rule !== 'illegal-relationship')).to.deep.equal([]);
  return result;
}

const rename = (id, name) => ['update-element', { id, name }];
const place = (elementId, x, y, width = 120) => [
  'changeBounds',
  { newBounds: [{ elementId, newPosition: { x, y }, newSize: { width, height: 55 } }] },
];

describe('the three-way merge', () => {
  it('gives the same among the touched records of two drafts as between their files', () => {
    for (let seed = 0; seed < 60; seed++) {
      const random = seededRandom(seed);
      const [ours, theirs] = [0, 1].map(() => {
        const run = new EditRun(base, interpret);
        for (let count = 0; count < 12; count++)
          run.run({ operation: randomOperation(run.transaction, random), viewId: 'main', seed: [8, 8, 8, ++seeds] });
        return run.transaction;
      });
      const among = [...ours.patch(), ...theirs.patch()].map(({ id }) => id);
      const [narrow, whole] = [merge(ours, theirs, { among }), merge(read(writeArchi(ours)), read(writeArchi(theirs)))];
      expect(text(narrow.model), `seed ${seed}`).to.equal(text(whole.model));
      expect(narrow.conflicts.map(({ id }) => id)).to.have.members(whole.conflicts.map(({ id }) => id));
    }
  });

  it('combines different fields and different properties of one record', () => {
    const { model, conflicts, patch } = merge(
      branch(['update-element', { id: 'order', name: 'Sell', properties: { Cost: '1' } }]),
      branch(['update-element', { id: 'order', documentation: 'New', properties: { Owner: 'IT' } }]),
    );
    expect(conflicts).to.deep.equal([]);
    expect(model.get('order')).to.deep.include({
      name: 'Sell',
      documentation: 'New',
      properties: [
        { key: 'Owner', value: 'IT' },
        { key: 'Cost', value: '1' },
      ],
    });
    expect(patch.map(({ id }) => id)).to.deep.equal(['order']);
  });

  it('combines a move with a resize', () => {
    const { model, conflicts } = merge(branch(place('f-seller', 10, 20)), branch(place('f-seller', 40, 40, 200)));
    expect(conflicts).to.deep.equal([]);
    expect(model.get('f-seller').bounds).to.deep.equal({ x: 10, y: 20, width: 200, height: 55 });
  });

  const nest = ['changeContainer', { elementId: 'f-seller', targetContainerId: 'f-group' }];

  it('combines a resize with a move into a group, whichever side made which', () => {
    const [resized, nested] = [branch(place('f-seller', 40, 40, 200)), branch(nest)];
    for (const { model, conflicts } of [merge(resized, nested), merge(nested, resized)]) {
      expect(conflicts).to.deep.equal([]);
      const { parent, bounds } = nested.get('f-seller');
      expect(model.get('f-seller')).to.deep.include({ parent, bounds: { ...bounds, width: 200 } });
    }
  });

  for (const [what, id, edits, fields] of [
    ['a place and a container', 'f-seller', [place('f-seller', 0, 300), nest], ['container']],
    [
      'a type and an attribute that it lacks',
      'crm-customer',
      [
        ['change-relationship-type', { changes: [{ relationshipId: 'crm-customer', type: 'association' }] }],
        ['update-relationship', { id: 'crm-customer', accessType: 'read' }],
      ],
      ['type', 'access type'],
    ],
  ])
    it(`takes ${what} from the side that it names`, () => {
      for (const [ours, theirs] of [edits, edits.toReversed()].map((pair) => pair.map((edit) => branch(edit))))
        for (const [winner, side] of Object.entries({ ours, theirs })) {
          const { model, conflicts } = merge(ours, theirs, { winner });
          expect(conflicts.map(({ field, outcome }) => [field, outcome])).to.deep.equal(
            fields.map((field) => [field, winner]),
          );
          expect({ ...model.get(id), order: 0 }).to.deep.equal({ ...side.get(id), order: 0 });
        }
    });

  describe('of bends', () => {
    const bend = (id, x) => [
      'apply-positions',
      { viewId: 'main', connections: [{ viewConnectionId: id, absoluteBendpoints: [{ x, y: 150 }] }] },
    ];
    const bendsIn = (model, id) => model.get(id).bendpoints;

    for (const [what, id, one, other] of [
      ['the place of its source', 'c-crm-order', place('f-crm', 280, 220), place('f-crm', 300, 260)],
      ['the place of its target', 'c-crm-order', place('f-order', 280, 20), place('f-order', 600, 40)],
      ['the size of an end', 'c-crm-order', place('f-order', 280, 40, 140), place('f-order', 280, 40, 300)],
      ['the container round one end', 'c-crm-customer', place('f-group', 260, 400), place('f-group', 600, 400)],
    ])
      it(`takes them from the side that wins ${what}, and says so`, () => {
        const sides = [branch(one), branch(other, bend(id, 500))];
        expect(bendsIn(sides[1], id)).to.have.length(1);
        for (const [ours, theirs] of [sides, sides.toReversed()])
          for (const [winner, side] of Object.entries({ ours, theirs })) {
            const { model, conflicts } = merge(ours, theirs, { winner });
            expect(text(model)).to.equal(text(side));
            expect(
              conflicts.filter((conflict) => conflict.id === id).map(({ field, outcome }) => [field, outcome]),
            ).to.deep.equal([['bendpoints', winner]]);
          }
      });

    it('names them once where both sides changed them', () => {
      const sides = [20, 60].map((y) => branch(place('f-order', 280, y), bend('c-crm-order', 500 + y)));
      expect(merge(...sides).conflicts.map(({ field }) => field)).to.deep.equal(['bounds', 'bendpoints']);
    });

    const reconnect = [
      'reconnectEdge',
      { edgeElementId: 'c-crm-order', sourceElementId: 'f-billing', targetElementId: 'f-order' },
    ];
    for (const [what, id, ours, theirs] of [
      ['only the other side moved an end', 'c-crm-order', [place('f-order', 280, 20)], []],
      ['the conflict is about another figure', 'c-crm-order', [place('f-seller', 0, 0)], [place('f-seller', 9, 9)]],
      [
        'the conflict is about the size of a container',
        'c-crm-customer',
        [place('f-group', 260, 340, 300)],
        [place('f-group', 260, 340, 400)],
      ],
      [
        'that side also gave the line another end',
        'c-crm-order',
        [place('f-order', 280, 20)],
        [place('f-order', 280, 60), reconnect],
      ],
    ])
      it(`keeps those of the one side that bent the line, if ${what}`, () => {
        const bent = branch(...theirs, bend(id, 500));
        const { model, conflicts } = merge(branch(...ours), bent);
        expect(bendsIn(model, id)).to.have.length(1).and.deep.equal(bendsIn(bent, id));
        expect(conflicts.map(({ field }) => field)).not.to.include('bendpoints');
      });

    for (const winner of ['ours', 'theirs'])
      it(`does the same for a change to the file of an open model, settled for ${winner}`, async () => {
        const { document, submit } = local();
        const [kind, params] = place('f-order', 280, 20);
        await submit({ kind, ...params });
        const sides = {
          ours: text(document.model),
          theirs: branch(place('f-order', 600, 40), bend('c-crm-order', 500)),
        };
        const change = changeInFile(base, document.model, readArchi(writeArchi(sides.theirs)));
        expect(takeChangeInFile(document, change).conflicts.map(({ field }) => field)).to.deep.equal([
          'bounds',
          'bendpoints',
        ]);
        takeChangeInFile(document, change, winner);
        expect(text(document.model)).to.equal(winner === 'ours' ? sides.ours : text(sides.theirs));
      });
  });

  it('keeps what it does not know of a box that neither side changed', () => {
    const odd = SAMPLE_XML.replace(
      'x="40" y="200" width="160" height="60"',
      'height="60" width="160" x="40" y="200" z="7"',
    );
    const edits = [
      ['', ''],
      ['Remember', 'Forget'],
      ['id="f-note"', 'id="f-note" fillColor="#ff0000"'],
    ];
    const { model } = mergeModels(...edits.map((edit) => read(Buffer.from(odd.replace(...edit)))));
    expect(text(model))
      .to.contain('<bounds height="60" width="160" x="40" y="200" z="7"/>')
      .and.contain('Forget')
      .and.contain('#ff0000');
  });

  it('reports two specializations that have come to share a name', () => {
    const kind = { conceptType: 'ApplicationComponent' };
    const { conflicts } = merge(
      branch(['update-specialization', { name: 'SaaS', ...kind, newName: 'Cloud' }]),
      branch(['create-specialization', { name: 'cloud', ...kind }]),
    );
    expect(conflicts.map(({ ours }) => ours)).to.deep.equal(['is the name of saas']);
  });

  it('names the object and both values of a conflict, and takes the winner', () => {
    const sides = [branch(rename('crm', 'Ours')), branch(rename('crm', 'Theirs'))];
    expect(merge(...sides).conflicts).to.deep.equal([
      {
        id: 'crm',
        object: 'Application Component "CRM"',
        field: 'name',
        ours: '"Ours"',
        theirs: '"Theirs"',
        outcome: 'ours',
      },
    ]);
    expect(merge(...sides).model.get('crm').name).to.equal('Ours');
    expect(merge(...sides, { winner: 'theirs' }).model.get('crm').name).to.equal('Theirs');
  });

  it('keeps what one side deleted and the other changed', () => {
    const { model, conflicts } = merge(
      branch(['delete-element', { elementId: 'clerk' }]),
      branch(rename('clerk', 'Agent')),
    );
    expect(model.get('clerk').name).to.equal('Agent');
    expect(conflicts).to.have.length(1);
    expect(conflicts[0]).to.include({ ours: 'deleted', theirs: 'name changed from "Clerk" to "Agent"' });
  });

  it('brings back an element that the other side has put on a view', () => {
    const { model, conflicts } = merge(
      branch(['add-to-view', { viewId: 'empty', elementId: 'server' }]),
      branch(['delete-element', { elementId: 'server' }]),
    );
    expect(model.get('server').name).to.equal('Server');
    expect(conflicts.map(({ id, theirs }) => [id, theirs])).to.deep.equal([['server', 'deleted']]);
    expect(conflicts[0].ours).to.contain('on view "Empty"');
  });

  it('breaks a ring of folders that were moved into each other', () => {
    const start = branch(['create-folder', { parentId: 'application', name: 'New' }]);
    const fresh = start.all('folder').find(({ name }) => name === 'New').id;
    const moved = (id, parent) => new ModelStore([...start.records()].map((r) => (r.id === id ? { ...r, parent } : r)));
    const { model, conflicts } = mergeModels(start, moved('old', fresh), moved(fresh, 'old'));
    expect([model.get('old').parent, model.get(fresh).parent]).to.deep.equal([fresh, 'application']);
    expect(conflicts.map(({ field }) => field)).to.deep.equal(['container']);
  });

  const EDITS = [
    rename('crm', 'One'),
    ['update-element', { id: 'legacy', properties: { Owner: 'X' } }],
    ['delete-element', { elementId: 'crm' }],
    ['delete-element', { elementId: 'order' }],
    ['delete-view', { viewId: 'main' }],
    ['delete-folder', { folderId: 'old', force: true }],
    ['move-to-folder', { objectId: 'billing', targetFolderId: 'old' }],
    ['create-element', { type: 'ApplicationService', name: 'New', folderId: 'old' }],
    ['create-relationship', { type: 'Flow', sourceId: 'legacy', targetId: 'crm' }],
    ['reconnectEdge', { edgeElementId: 'c-crm-order', sourceElementId: 'f-billing', targetElementId: 'f-order' }],
    ['add-to-view', { viewId: 'main', elementId: 'crm', autoConnect: true }],
    ['add-to-view', { viewId: 'main', elementId: 'legacy', autoConnect: true }],
    ['add-to-view', { viewId: 'apps', elementId: 'server', autoConnect: true }],
    ['deleteElement', { elementIds: ['f-group'] }],
    ['changeContainer', { elementId: 'f-seller', targetContainerId: 'f-group' }],
    place('f-seller', 0, 300),
  ];

  it('gives the very file of the side that alone changed, and a sound model for every pair of edits', () => {
    const branches = EDITS.map((edit) => branch(edit));
    for (const ours of branches) {
      expect(text(merge(base, ours).model)).to.equal(text(ours));
      expect(merge(ours, base).patch).to.deep.equal([]);
      for (const theirs of branches) {
        const [one, other] = [merge(ours, theirs), merge(theirs, ours)];
        expect(one.conflicts.length > 0).to.equal(other.conflicts.length > 0);
        expect([...read(writeArchi(one.model)).records()]).to.have.length([...one.model.records()].length);
      }
    }
  });
});
