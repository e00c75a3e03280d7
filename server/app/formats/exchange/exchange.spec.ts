import { absoluteBoundsOf, bendsOf, folderPath, isShownByNesting, styleOf } from '@archloom/core/model';
import { expect } from 'chai';
import { EXCHANGE_XML } from '../../../../tests/support/format-samples';
import { countsOf, read, refusalOf, textOf, throughFormat } from '../../../../tests/support/formats';
import { storeOf, violations } from '../../../../tests/support/invariants';
import { local } from '../../../../tests/support/local';
import { SAMPLE_XML } from '../../../../tests/support/sample';
import { writeArchi } from '../archi/archi-format';
import { wholePoint } from '../drawing';

const connect = (viewId, relationshipId, sourceViewObjectId, targetViewObjectId) => ({
  kind: 'add-connection-to-view',
  viewId,
  relationshipId,
  sourceViewObjectId,
  targetViewObjectId,
});

describe('the exchange file', () => {
  it('is read with its folders, properties, nesting, bends and styles', async () => {
    const { model, notices, format } = await read(EXCHANGE_XML);
    expect([format, notices, violations(model)]).to.deep.equal(['exchange', [], []]);
    expect(model.get('shop')).to.deep.include({ name: 'Café shop', properties: [{ key: 'Cost', value: '12' }] });
    expect(folderPath(model, model.get('shop'))).to.equal('Application/Front');
    expect(model.get('reads')).to.include({ type: 'AccessRelationship', accessType: 1 });
    expect(model.get('n-order')).to.deep.include({ parent: 'n-box', bounds: { x: 20, y: 40, width: 120, height: 55 } });
    expect(bendsOf(model, model.get('c-reads')).map(wholePoint)).to.deep.equal([{ x: 200, y: 300 }]);
    expect(styleOf(model.get('n-shop'), 'ApplicationComponent')).to.include({
      fillColor: '#ff8000',
      fontStyle: 'bold',
    });
  });

  it('keeps every language, the property definitions and the metadata, even by way of an Archi file', async () => {
    const saved = storeOf(textOf(writeArchi((await read(EXCHANGE_XML)).model)));
    const { data, losses } = await throughFormat(saved, 'exchange');
    expect(losses).to.deep.equal([]);
    for (const kept of [
      '<name xml:lang="en">Café shop</name>',
      '<name xml:lang="de">Laden</name>',
      '<propertyDefinition identifier="cost" type="currency">',
      '<dc:creator>Architecture team</dc:creator>',
    ])
      expect(textOf(data)).to.include(kept);
  });

  it('shows another language where its own is empty, and every part of a documentation', async () => {
    const texts = `<name xml:lang="en"/><name xml:lang="nl">Meer verkopen</name>
      <documentation xml:lang="en">One.</documentation><documentation xml:lang="en">Two.</documentation>`;
    const { model } = await read(EXCHANGE_XML.replace(/<name[^>]*>Sell more<\/name>/, texts));
    expect(model.get('goal')).to.include({ name: 'Meer verkopen', documentation: 'One.\n\nTwo.' });
    const { model: back } = await throughFormat(model, 'exchange');
    expect(back.get('goal').features).to.deep.equal(model.get('goal').features);
  });

  it('lets a figure follow its element’s name, when its label is that name in another language', async () => {
    const labelled = async (text) => {
      const xml = EXCHANGE_XML.replace(/<node identifier="n-shop"[^>]*>/, `$&<label xml:lang="de">${text}</label>`);
      return styleOf((await read(xml)).model.get('n-shop'), 'ApplicationComponent').labelExpression;
    };
    expect([await labelled('Laden'), await labelled('Kasse')]).to.deep.equal([undefined, 'Kasse']);
  });

  it('leaves a white junction visible, and its properties its own', async () => {
    const { model } = await read(`<model xmlns="http://www.opengroup.org/xsd/archimate/3.0/" identifier="m"
      xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><name>M</name>
      <elements><element identifier="j" xsi:type="OrJunction"><properties>
        <property propertyDefinitionRef="p"><value>XOR</value></property></properties></element></elements>
      <propertyDefinitions><propertyDefinition identifier="p" type="string"><name>JunctionType</name></propertyDefinition></propertyDefinitions>
      <views><diagrams><view identifier="v"><node identifier="n" elementRef="j" x="1" y="2" w="15" h="15">
        <style><fillColor r="255" g="255" b="255"/></style></node></view></diagrams></views></model>`);
    expect(model.get('j')).to.deep.include({ junctionType: 'or', properties: [{ key: 'JunctionType', value: 'XOR' }] });
    expect(model.get('n').fillColor).to.equal(undefined);
  });

  it('takes Dublin Core as metadata, however its heading is spaced', async () => {
    const { model } = await read(EXCHANGE_XML.replace('Dublin Core', ' Dublin\u00a0Core'));
    expect(model.root.metadata).to.deep.equal({ entries: [{ key: 'dc:creator', value: 'Architecture team' }] });
  });

  it('of version 2.1 is upgraded, and says so', async () => {
    const { model, notices } = await read(`<model xmlns="http://www.opengroup.org/xsd/archimate" identifier="m"
      xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><name>Old</name>
      <elements><element identifier="a" xsi:type="InfrastructureService"><label>Hosting</label></element>
        <element identifier="b" xsi:type="ApplicationComponent"><label>Shop</label></element></elements>
      <relationships><relationship identifier="r" source="a" target="b" xsi:type="UsedByRelationship"/></relationships>
      <views><view identifier="v"><label>One</label><node identifier="n" elementref="a" x="1" y="2" w="30" h="40"/></view></views></model>`);
    expect([model.get('a').type, model.get('a').name, model.get('r').type, model.get('n').concept]).to.deep.equal([
      'TechnologyService',
      'Hosting',
      'ServingRelationship',
      'a',
    ]);
    expect(notices).to.have.length(1);
    expect(notices[0]).to.match(/^Line \d: it is an exchange file of version 2\.1 .* upgraded/);
  });

  const damage = {
    'a repeated id': [
      'identifier="goal"',
      'identifier="shop"',
      /Line \d+: the element "Sell more" repeats the id shop/,
    ],
    'a missing end': ['target="order" xsi', 'target="gone" xsi', /has an end that is missing \(gone\). It is left out/],
    'a missing element': ['elementRef="order"', 'elementRef="gone"', /shows the element gone, which is missing/],
    'an unknown type': ['"Goal"', '"Wish"', /unknown type "Wish"/],
    'a line that runs backwards': ['source="n-shop" target="n-order"', 'source="n-order" target="n-shop"', /backwards/],
    "another tool's extension": ['<elements>', '<extra/><elements>', /no place for <extra>/],
  };
  for (const [what, [sound, broken, notice]] of Object.entries(damage)) {
    it(`with ${what} opens as a sound model, and lists the repair`, async () => {
      const { model, notices } = await read(EXCHANGE_XML.replace(sound, broken));
      expect(notices.join('\n')).to.match(notice);
      expect([model.count('kind', 'element'), violations(model)]).to.deep.equal([3, []]);
    });
  }

  it('with connections before nodes is read whole, with the place named; ours has nodes first', async () => {
    const [connection] = /<connection[^]*<\/connection>/.exec(EXCHANGE_XML);
    const { model, notices } = await read(EXCHANGE_XML.replace(connection, '').replace('<node', `${connection}\n$&`));
    expect(notices.join()).to.match(/^Line \d+: a connection comes before a node, which the schema forbids/);
    expect(countsOf(model)).to.deep.equal(countsOf((await read(EXCHANGE_XML)).model));
    const xml = textOf((await throughFormat(model, 'exchange')).data);
    expect(xml.lastIndexOf('<node ')).to.be.below(xml.indexOf('<connection '));
  });

  it('that is really a saved web page, or is cut short, is refused with what to do', async () => {
    expect(await refusalOf('<!DOCTYPE html>\n<html><title>model.xml</title></html>')).to.include({
      message: 'It is a web page, not a model.',
      correction: 'Download the raw file and not the page that shows it.',
    });
    expect((await refusalOf(EXCHANGE_XML.slice(0, 900))).message).to.match(/cut short at line \d+/);
  });

  it('keeps the bends of a line, and of a line that ends on it', async () => {
    const { model, submit } = local();
    const bend = (elementId, ...newRoutingPoints) => ({
      kind: 'changeRoutingPoints',
      newRoutingPoints: [{ elementId, newRoutingPoints }],
    });
    const { outcomes } = await submit([
      { kind: 'create-relationship', type: 'association', sourceId: 'crm-billing', targetId: 'seller' },
      connect('main', '$0.id', 'c-crm-billing', 'f-seller'),
    ]);
    const onLine = outcomes[1].id;
    await submit(bend('c-crm-billing', { x: 401, y: 141 }, { x: 555, y: 133 }));
    await submit(bend(onLine, { x: 477, y: 11 }, { x: 99, y: 13 }));
    const { model: back } = await throughFormat(model, 'exchange');
    for (const id of ['c-crm-billing', onLine]) {
      const [before, after] = [model, back].map((side) => bendsOf(side, side.get(id)));
      expect([before.length, after.length]).to.deep.equal([2, 2]);
      before.forEach(({ x, y }, at) => expect(Math.hypot(x - after[at].x, y - after[at].y)).to.be.at.most(1));
    }
  });

  it('keeps an or-junction and a strength', async () => {
    const { model, submit } = local();
    const { outcomes } = await submit([
      { kind: 'create-element', type: 'Junction', name: 'J', junctionType: 'or' },
      { kind: 'create-element', type: 'Goal', name: 'G' },
      { kind: 'create-relationship', type: 'influence', sourceId: 'crm', targetId: '$1.id', influenceStrength: '++' },
    ]);
    const { model: back } = await throughFormat(model, 'exchange');
    expect([back.get(outcomes[0].id).junctionType, back.get(outcomes[2].id).strength]).to.deep.equal(['or', '++']);
  });

  it('counts a relationship that only nesting shows as used in the view', async () => {
    const xml = EXCHANGE_XML.replace(/<connection[^]*<\/connection>/, '').replace(
      'identifier="n-box" xsi:type="Container"',
      'identifier="n-box" xsi:type="Element" elementRef="shop"',
    );
    const { model } = await read(xml);
    expect(model.lookup('concept', 'reads').map((line) => isShownByNesting(model, line))).to.deep.equal([true]);
  });

  it('names what it cannot hold, and moves a view that has negative coordinates', async () => {
    const xml = SAMPLE_XML.replace('x="40" y="40"', 'x="-10" y="40"')
      .replace('archimate:ArchimateDiagramModel" name="Empty"', 'archimate:SketchModel" name="Empty"')
      .replace('id="f-crm"', '$& type="1"');
    const { losses, model } = await throughFormat(storeOf(xml), 'exchange');
    expect(losses.join('\n'))
      .to.match(/cannot hold sketch and canvas views: .*"Empty"/)
      .and.match(/cannot hold the alternate figure of figures: .*"CRM"/)
      .and.match(/cannot hold negative coordinates.*"Main"/);
    expect(['f-seller', 'f-order'].map((id) => absoluteBoundsOf(model, model.get(id)).x)).to.deep.equal([0, 290]);
  });

  it('names the loss of a name that a note has beside its text', async () => {
    const { losses } = await throughFormat(
      storeOf(SAMPLE_XML.replace('id="f-note"', '$& name="Reminder"')),
      'exchange',
    );
    expect(losses).to.deep.equal(['An exchange file cannot hold the name of figures: note "Remember".']);
  });
});
