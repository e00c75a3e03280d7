import { ELEMENT_TYPES, RELATIONSHIP_TYPES } from '@archloom/core/language';
import { absoluteBoundsOf, bendsOf } from '@archloom/core/model';
import { expect } from 'chai';
import { deflateRawSync, deflateSync } from 'node:zlib';
import { DRAWIO_GRAPH, DRAWIO_XML, drawioPng, drawioSvg } from '../../../../tests/support/format-samples';
import { importInto, read, refusalOf, textOf, throughFormat } from '../../../../tests/support/formats';
import { violations } from '../../../../tests/support/invariants';
import { local } from '../../../../tests/support/local';
import { SAMPLE_XML } from '../../../../tests/support/sample';
import { wholePoint } from '../drawing';

const packed = (graph) =>
  DRAWIO_XML.replace(DRAWIO_GRAPH, deflateRawSync(encodeURIComponent(graph)).toString('base64'));
const described = (model, kind) => model.all(kind).map(({ type, name = '' }) => `${type} ${name}`.trim());

const page = (...cells) =>
  read(`<mxGraphModel><root><mxCell id="0"/><mxCell id="1" parent="0"/>${cells.join('')}</root></mxGraphModel>`);
const shape = (id, style, [x, y, width = 120, height = 60], more = 'parent="1"', inner = '') =>
  `<mxCell id="${id}" value="${id}" style="${style}" vertex="1" ${more}>
    <mxGeometry x="${x}" y="${y}" width="${width}" height="${height}" as="geometry">${inner}</mxGeometry></mxCell>`;
const arrow = (id, style, ends, inner = '') =>
  `<mxCell id="${id}" style="${style}" edge="1" parent="1" ${ends}><mxGeometry as="geometry">${inner}</mxGeometry></mxCell>`;
const icon = (name, fill = '#ffff99') => `shape=mxgraph.archimate3.application;appType=${name};fillColor=${fill}`;

describe("draw.io's editable pictures", () => {
  const xml = DRAWIO_XML.replace('value="Pay"', 'value="Pay + 5%"');
  const encoded = encodeURIComponent(xml);
  const pictures = {
    'an SVG': drawioSvg(xml),
    'an SVG with a compressed page': drawioSvg(packed(DRAWIO_GRAPH.replace('value="Pay"', 'value="Pay + 5%"'))),
    'an SVG with encoded content': drawioSvg(encoded),
    'an SVG with content in base64': drawioSvg(btoa(encoded)),
    'a PNG': drawioPng('tEXtmxfile\0', encoded),
    'a PNG encoded twice': drawioPng('tEXtmxfile\0', encodeURIComponent(encoded)),
    'a PNG with a bare deflated chunk': drawioPng(
      'zTXtmxGraphModel\0\0',
      deflateRawSync(encoded.replaceAll('%20', '+')),
    ),
    'a PNG with a zlib chunk': drawioPng('zTXtmxGraphModel\0\0', deflateSync(encoded)),
  };
  for (const [what, data] of Object.entries(pictures))
    it(`give the diagram's own model: ${what}`, async () => {
      const { format, records } = await read(data);
      expect([format, records]).to.deep.equal(['drawio', (await read(xml)).records]);
    });

  it('are refused with the cause when the diagram is missing or cut short', async () => {
    for (const data of [drawioSvg(''), drawioPng('tEXtSoftware\0Paint')])
      expect((await refusalOf(data)).correction).to.contain('Include a copy of my diagram');
    expect((await refusalOf(pictures['a PNG'].subarray(0, 500))).message).to.match(/cut short|damaged/);
    expect((await refusalOf(drawioSvg('<html/>'))).message).to.contain('no diagram');
  });
});

describe('draw.io', () => {
  it('gives concepts for shapes and arrows, nesting from geometry, and the same layout', async () => {
    const { model } = await read(DRAWIO_XML);
    expect([...described(model, 'element'), ...described(model, 'relationship')]).to.deep.equal([
      'ApplicationComponent Café shop',
      'ApplicationFunction Pay',
      'BusinessProcess Take order',
      'ServingRelationship',
    ]);
    const [shop, pay] = model.all('figure');
    expect([pay.parent, absoluteBoundsOf(model, pay)]).to.deep.equal([
      shop.id,
      { x: 60, y: 260, width: 120, height: 60 },
    ]);
    expect([bendsOf(model, model.all('connection')[0]), violations(model)]).to.deep.equal([[{ x: 460, y: 280 }], []]);
  });

  it('lists what it cannot map, and keeps that as a note or a plain line', async () => {
    const { model, notices } = await read(DRAWIO_XML);
    expect(notices).to.have.length(3);
    expect(notices.join('\n'))
      .to.match(/cylinder "Some store" is no ArchiMate shape. It is kept as a note/)
      .and.match(/looks like Composition.* kept as a plain line/);
    expect(model.all('figure').at(-1)).to.include({ type: 'Note', content: 'Some store' });
    expect(model.all('connection').filter(({ concept }) => !concept)).to.have.length(2);
  });

  it('knows colours that have a dark twin, and the ArchiMate 2 library', async () => {
    const { model, notices } = await page(
      shape('Orders', icon('passive', 'light-dark(#99FFFF,#003333)'), [0, 0]),
      shape('Or', 'ellipse;fillColor=light-dark(#FFFFFF,#121212)', [200, 0, 10, 10]),
      shape('Plan', 'shape=mxgraph.archimate.representation;fillColor=#ffe0e0', [0, 100]),
      shape('Build', 'shape=mxgraph.archimate.rounded=1;fillColor=#ffe0e0', [200, 100]),
      shape('Sell', icon('proc'), [0, 200]),
      shape('Clerk', icon('role'), [200, 200]),
      arrow('e', 'startArrow=oval;endArrow=oval', 'source="Sell" target="Clerk"'),
    );
    expect(described(model, 'element').slice(0, 4)).to.deep.equal([
      'DataObject Orders',
      'Junction Or',
      'Deliverable Plan',
      'WorkPackage Build',
    ]);
    const [{ type, source }] = model.all('relationship');
    expect([type, model.get(source).name, notices]).to.deep.equal(['AssignmentRelationship', 'Clerk', []]);
    expect(model.all('element')[1].junctionType).to.equal('or');
  });

  it('leaves out a hidden layer with its lines, and names it', async () => {
    const { model, notices } = await page(
      shape('Sell', icon('proc'), [0, 0, 200, 100]),
      '<mxCell id="2" value="Draft" parent="0" visible="0"/>',
      shape('Close down', icon('proc'), [20, 20], 'parent="2"'),
      arrow('e', '', 'source="Sell" target="Close down"'),
    );
    expect([described(model, 'element'), model.all('connection')]).to.deep.equal([['BusinessProcess Sell'], []]);
    expect(notices.join()).to.include('hidden is left out (2 cells: "Draft")');
  });

  it('opens a folded container around its own contents, and makes room for a label below a shape', async () => {
    const open = '<mxRectangle x="0" y="0" width="400" height="200" as="alternateBounds"/>';
    const { model } = await page(
      shape('Lane', 'swimlane', [0, 0, 100, 23], 'parent="1" collapsed="1"', open),
      shape('Sell', icon('proc'), [20, 50], 'parent="Lane"'),
      shape('Clerk', 'shape=mxgraph.archimate3.actor;verticalLabelPosition=bottom', [200, 40, 26, 50]),
    );
    const [lane, sell, clerk] = model.all('figure');
    expect([lane.bounds.width, sell.parent, clerk.parent]).to.deep.equal([400, lane.id, lane.parent]);
    expect(clerk.bounds).to.deep.equal({ x: 163, y: 40, width: 100, height: 70 });
  });

  it('joins an end that only touches an element, but not a line that is drawn across one', async () => {
    const end = (side, x) => `<mxPoint x="${x}" y="30" as="${side}Point"/>`;
    const { model } = await page(
      shape('Sell', icon('proc'), [0, 0]),
      shape('Ship', icon('proc'), [200, 0]),
      arrow('touches', '', 'source="Sell"', end('target', 198)),
      arrow('stops short', '', 'source="Sell"', end('target', 170)),
      arrow('across', 'endArrow=none', '', end('source', 200) + end('target', 320)),
    );
    const ends = model
      .all('relationship')
      .map(({ source, target }) => [source, target].map((id) => model.get(id).name));
    expect([ends, model.all('connection').length]).to.deep.equal([[['Sell', 'Ship']], 3]);
  });

  it('bends no right-angled line inside its ends', async () => {
    const via = (target, ...points) =>
      arrow(
        target + points.length,
        'edgeStyle=orthogonalEdgeStyle',
        `source="Sell" target="${target}"`,
        `<Array as="points">${points.map(([x, y]) => `<mxPoint x="${x}" y="${y}"/>`).join('')}</Array>`,
      );
    const { model } = await page(
      shape('Sell', icon('proc'), [0, 0]),
      shape('Ship', icon('proc'), [300, 0]),
      shape('Bill', icon('proc'), [300, 200]),
      via('Ship', [100, 10], [320, 10]),
      via('Bill', [40, 30], [40, 230], [360, 230]),
    );
    const bends = model.all('connection').map((line) => bendsOf(model, line).map(wholePoint));
    expect(bends).to.deep.equal([[{ x: 210, y: 10 }], [{ x: 40, y: 230 }]]);
  });

  it('reads a compressed page as it reads a plain one, and names a damaged one', async () => {
    expect((await read(packed(DRAWIO_GRAPH))).records).to.deep.equal((await read(DRAWIO_XML)).records);
    expect((await refusalOf(DRAWIO_XML.replace(DRAWIO_GRAPH, '/w=='))).message).to.match(/^Page "Retail": .*damaged/);
  });

  for (const compress of [false, true]) {
    it(`brings back every type and place when ${compress ? 'compressed' : 'plain'}`, async () => {
      const { model, submit } = local();
      const show = (elementId, at) => ({ kind: 'add-to-view', viewId: 'empty', elementId, x: at * 150, y: at * 9 });
      await submit([
        ...ELEMENT_TYPES.map((type) => ({ kind: 'create-element', type, name: `<b>${type}</b> & co`, as: type })),
        { kind: 'create-element', type: 'Grouping', name: 'Other', as: 'other' },
        ...RELATIONSHIP_TYPES.map((type) => ({
          kind: 'create-relationship',
          type,
          sourceId: '$Grouping.id',
          targetId: '$other.id',
        })),
        ...ELEMENT_TYPES.map((type, at) => show(`$${type}.id`, at)),
        { ...show('$other.id', -3), autoConnect: true },
      ]);
      const { model: back, data, notices } = await throughFormat(model, 'drawio', { compress });
      const shown = [...model.records()].filter(({ id }) => model.count('concept', id) > 0);
      expect([shown.length > 61 + 11, notices, textOf(data).includes('<mxCell')]).to.deep.equal([true, [], !compress]);
      for (const { id, type, name } of shown)
        expect([back.get(id).type, back.get(id).name]).to.deep.equal([type, name]);
      for (const { id, parent, bounds } of model.all('figure'))
        expect(back.get(id)).to.deep.include({ parent, bounds });
    });
  }

  it('brings back a relationship that only nesting shows', async () => {
    const { model, submit } = local();
    await submit([
      { kind: 'create-relationship', type: 'CompositionRelationship', sourceId: 'crm', targetId: 'billing' },
      { kind: 'add-to-view', viewId: 'empty', elementId: 'crm', x: 0, y: 0, width: 400, height: 300, as: 'outer' },
      {
        kind: 'add-to-view',
        viewId: 'empty',
        elementId: 'billing',
        parentViewObjectId: '$outer.id',
        autoConnect: true,
      },
    ]);
    const { model: back, data, notices } = await throughFormat(model, 'drawio');
    expect(textOf(data)).to.include('visible="0"');
    expect([back.all('connection').length, notices]).to.deep.equal([model.all('connection').length, []]);
  });

  it('names what a diagram cannot hold, and takes a label that was edited there as a rename', async () => {
    const open = local();
    const { data, losses } = await throughFormat(open.model, 'drawio');
    expect(losses.join('\n')).to.match(/cannot hold concepts that are on no view: .*"Clerk"/);
    const { patch } = await importInto(open, textOf(data).replace('label="Billing"', 'label="Invoicing"'));
    expect(patch.map(({ id, after }) => [id, after.name])).to.deep.equal([['billing', 'Invoicing']]);
  });

  it('names the texts and specializations that no cell holds', async () => {
    const xml = SAMPLE_XML.replace('type="business">', '$&<documentation>Front office</documentation>')
      .replace('id="f-note"', '$& name="Reminder"')
      .replace('archimateElement="seller">', '$&<documentation>Only here</documentation>')
      .replace('profiles="saas"', 'profiles="saas core"')
      .replace('<profile ', '<profile name="Core" id="core" conceptType="ApplicationComponent"/>$&');
    const { losses } = await throughFormat(local({ xml }).model, 'drawio');
    expect(losses.map((loss) => /cannot hold (.*?):/.exec(loss)[1])).to.include.members([
      'the documentation of folders',
      'the name of figures',
      'the documentation of figures',
      'a second specialization',
    ]);
  });
});
