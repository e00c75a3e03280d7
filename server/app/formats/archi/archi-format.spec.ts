import { ELEMENT_TYPES, RELATIONSHIP_TYPES } from '@archloom/core/language';
import { boundsOf, folderPath, ModelStore, propertyOf, styleOf } from '@archloom/core/model';
import { expect } from 'chai';
import { unzipSync, zipSync } from 'fflate';
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { contentOf, storeOf, violations, xmlOf } from '../../../../tests/support/invariants';
import { importInto } from '../../../../tests/support/formats';
import { local } from '../../../../tests/support/local';
import { PNG_BASE64, SAMPLE_XML } from '../../../../tests/support/sample';
import { scratchFolder } from '../../../../tests/support/scratch';
import { readModelFile, writeModelFile } from '../model-file';
import { readArchi, writeArchi, writeArchiWithPauses } from './archi-format';

const PNG = Buffer.from(PNG_BASE64, 'base64');
const WITH_IMAGE = SAMPLE_XML.replace('id="f-note" textAlignment="1"', '$& imagePath="images/a.png"');
const read = (bytes) => new ModelStore(readArchi(bytes).records);
const differingLines = (a, b) => a.split('\n').filter((line, at) => line !== b.split('\n')[at]);

describe('the Archi file', () => {
  it('comes back byte for byte, with either line end', () => {
    for (const xml of [
      SAMPLE_XML,
      SAMPLE_XML.replace('To be retired', 'a&#xD;\n&quot;b&quot; > &lt;c>').replaceAll('\n', '\r\n'),
    ])
      expect(xmlOf(storeOf(xml))).to.equal(xml);
  });

  it('keeps every concept type, documentation on every kind of object, and a hidden label', async () => {
    const { model, submit } = local();
    const documentation = 'Text\twith "quotes",\r\nlines & <tags> ]]>';
    await submit([
      ...ELEMENT_TYPES.map((type) => ({ kind: 'create-element', type, name: type, documentation, as: type })),
      ...RELATIONSHIP_TYPES.map((type) => ({
        kind: 'create-relationship',
        type,
        sourceId: '$Grouping.id',
        targetId: '$Grouping.id',
        documentation,
      })),
      { kind: 'update-view', viewId: 'main', documentation },
      { kind: 'update-folder', id: 'old', documentation },
      { kind: 'update-model', purpose: documentation },
      { kind: 'update-view-object', viewObjectId: 'f-group', documentation },
      { kind: 'update-view-connection', viewConnectionId: 'c-crm-billing', showLabel: false },
    ]);
    const reloaded = read(writeArchi(model));
    expect(contentOf(reloaded)).to.deep.equal(contentOf(model));
    expect([...reloaded.records()].filter((record) => record.documentation === documentation)).to.have.length(
      61 + 11 + 4,
    );
    expect(styleOf(reloaded.get('c-crm-billing'), 'FlowRelationship').showLabel).to.equal(false);
  });

  it("writes an or-junction and an influence's strength under Archi's names", async () => {
    const { model, submit } = local();
    await submit([
      { kind: 'create-element', type: 'Junction', name: 'J', junctionType: 'or' },
      { kind: 'create-element', type: 'Goal', name: 'G' },
      { kind: 'create-relationship', type: 'influence', sourceId: 'crm', targetId: '$1.id', influenceStrength: '++' },
    ]);
    expect(xmlOf(model))
      .to.match(/"archimate:Junction" name="J" id="[^"]+" type="or"\/>/)
      .and.match(/ target="[^"]+" strength="\+\+"\/>/);
  });

  it('changes one line for a rename, and none when the middle of three connections is deleted and restored', async () => {
    const { document, model, submit } = local();
    await submit({ kind: 'deleteElement', elementIds: ['c-crm-customer'] });
    document.travel('undo');
    expect(xmlOf(model)).to.equal(SAMPLE_XML);
    await submit({ kind: 'update-element', id: 'crm', name: 'Hub' });
    expect(differingLines(xmlOf(model), SAMPLE_XML)).to.deep.equal([
      '    <element xsi:type="archimate:ApplicationComponent" name="Hub" id="crm" profiles="saas">',
    ]);
  });

  it("keeps the file's own order of attributes, children and incoming connections", () => {
    const xml = SAMPLE_XML.replace('name="Clerk" id="clerk"', 'id="clerk" name="Clerk"')
      .replace('d-crm-order d-legacy-order', 'd-legacy-order d-crm-order')
      .replace(/( +<documentation>From.*\n)( +<property.*\n)/, '$2$1');
    expect(xmlOf(storeOf(xml))).to.equal(xml);
  });

  it('carries along what it does not understand, and says that the file is newer', async () => {
    const xml = SAMPLE_XML.replace('version="5.0.0"', 'version="6.0.0" xmlns:x="urn:x"')
      .replace(
        'archimate:BusinessActor" name="Clerk" id="clerk"/>',
        'archimate:Agent" name="Clerk" id="clerk" x:rank="1">\n      <x:note a="b">one <i/> two</x:note>\n      <!-- why -->\n    </element>',
      )
      .replace(
        '<bounds x="40" y="40" width="120" height="55"/>',
        '<bounds x="40" y="40" width="120" height="55" z="3"/>',
      );
    const { document, model, submit } = local({ xml });
    expect(document.notices.join()).to.include('newer than we know');
    await submit([
      { kind: 'update-element', id: 'clerk', name: 'Bot' },
      { kind: 'changeBounds', newBounds: [{ elementId: 'f-seller', newPosition: { x: 41, y: 40 } }] },
    ]);
    expect(xmlOf(model)).to.equal(
      xml
        .replace('"Clerk"', '"Bot"')
        .replace('x="40" y="40" width="120" height="55" z', 'x="41" y="40" width="120" height="55" z'),
    );
  });

  it('keeps both objects that share an id', () => {
    const xml = SAMPLE_XML.replace(
      'name="Billing" id="billing"/>',
      '$&\n    <element xsi:type="archimate:DataObject" name="Twin" id="billing"/>',
    );
    expect([storeOf(xml).count('kind', 'element'), xmlOf(storeOf(xml))]).to.deep.equal([9, xml]);
  });

  const asOtherToolsWriteIt = {
    'a byte-order mark': () => Buffer.from(`\ufeff${SAMPLE_XML}`),
    'UTF-16': () => Buffer.from(`\ufeff${SAMPLE_XML.replace('UTF-8', 'UTF-16')}`, 'utf16le'),
    'no declaration and no indentation': () => Buffer.from(SAMPLE_XML.replace(/^.*\n/, '').replace(/>\s+</g, '><')),
    'other prefixes': () =>
      Buffer.from(
        SAMPLE_XML.replace(/archimate:/g, 'a:')
          .replace('xmlns:archimate', 'xmlns:a')
          .replace(/xsi([:=])/g, 'i$1'),
      ),
    'single quotes and CDATA': () =>
      Buffer.from(SAMPLE_XML.replaceAll('"', "'").replace('To be retired', '<![CDATA[To be]]> retired')),
  };
  for (const [form, bytes] of Object.entries(asOtherToolsWriteIt)) {
    it(`reads ${form} as it reads Archi's own form`, () => {
      const expected = contentOf(storeOf(SAMPLE_XML));
      expect([contentOf(read(bytes())), contentOf(read(writeArchi(read(bytes()))))]).to.deep.equal([
        expected,
        expected,
      ]);
    });
  }

  it('reads the encoding that the file names', () => {
    const bytes = Buffer.from(SAMPLE_XML.replace('UTF-8', 'windows-1252').replace('Clerk', 'Caf\xe9 \x80'), 'latin1');
    expect(read(bytes).get('clerk').name).to.equal('Café €');
  });

  describe('of an older version', () => {
    it('means what Archi 5 shows, and is written back as it was', () => {
      const xml = SAMPLE_XML.replace('5.0.0', '4.0.0').replace(
        'name="Data" textAlignment="1"',
        'name="Data" alpha="100"',
      );
      const model = storeOf(xml);
      expect(styleOf(model.get('f-group'), 'Group')).to.deep.equal({
        opacity: 100,
        outlineOpacity: 100,
        textAlignment: 'left',
      });
      expect([model.get('f-crm').figureType, model.get('f-order').figureType, xmlOf(model)]).to.deep.equal([
        1,
        undefined,
        xml,
      ]);
    });

    it('below 4 is upgraded with nothing lost', () => {
      const model =
        storeOf(`<archimate:model xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:archimate="http://www.bolton.ac.uk/archimate" name="Old" id="m" version="2.0.0">
        <folder name="Business" id="b" type="business"><element xsi:type="archimate:Folder" id="places" name="Places"><element xsi:type="archimate:Location" id="l" name="HQ"/></element></folder>
        <folder name="Technology" id="t" type="technology"><element xsi:type="archimate:InfrastructureInterface" id="i" name="Port" interfaceType="1"/><element xsi:type="archimate:Network" id="n" name="LAN"/></folder>
        <folder name="Connectors" id="c" type="connectors"><element xsi:type="archimate:OrJunction" id="j" name="Either"/></folder>
        <folder name="Derived Relations" id="d" type="derived"><element xsi:type="archimate:UsedByRelationship" id="r" source="i" target="n"/></folder>
        <folder name="Views" id="v" type="diagrams">
          <element xsi:type="archimate:DiagramModel" id="v1" name="One" viewpoint="13">
            <child xsi:type="archimate:DiagramObject" id="fi" archimateElement="i"><bounds x="1" y="2"/><sourceConnection xsi:type="archimate:Connection" id="k" text="uses" source="fi" target="fn" relationship="r"/></child>
            <child xsi:type="archimate:Group" id="g" name="G"><bounds x="9" y="99"/><child xsi:type="archimate:DiagramObject" id="fn" archimateElement="n"><bounds x="500" y="10"/></child></child>
          </element>
          <element xsi:type="archimate:ArchimateDiagramModel" id="v2" name="Two" viewpoint="2"/>
        </folder></archimate:model>`);
      for (const upgraded of [model, read(writeArchi(model))]) {
        expect([upgraded.root.version, violations(upgraded)]).to.deep.equal(['5.0.0', []]);
        expect(['l', 'j', 'r'].map((id) => folderPath(upgraded, upgraded.get(id)))).to.deep.equal([
          'Other/Places',
          'Other',
          'Relations/Derived Relations',
        ]);
        expect(['i', 'n', 'r'].map((id) => upgraded.get(id).type)).to.deep.equal([
          'TechnologyInterface',
          'CommunicationNetwork',
          'ServingRelationship',
        ]);
        expect([
          upgraded.get('j').junctionType,
          upgraded.get('r').name,
          upgraded.get('k').concept,
          upgraded.get('v1').viewpoint,
        ]).to.deep.equal(['or', 'uses', 'r', 'technology']);
        expect([
          propertyOf(upgraded.get('i'), 'Interface type'),
          propertyOf(upgraded.get('v2'), 'ArchiMate 2 viewpoint'),
        ]).to.deep.equal(['required', 'Application Behaviour']);
        expect(boundsOf(upgraded, upgraded.get('g')).width).to.equal(630);
      }
      expect(xmlOf(model)).to.include('id="fn" targetConnections="k"').and.not.include('bolton');
    });
  });

  describe('with images', () => {
    it('is told from a plain one by its content, keeps their bytes, and is plain again without them', async () => {
      const { model, submit } = local({
        content: readArchi(zipSync({ 'model.xml': Buffer.from(WITH_IMAGE), 'images/a.png': PNG })),
      });
      const files = unzipSync(writeArchi(model));
      expect([Buffer.from(files['model.xml']).toString(), Buffer.from(files['images/a.png'])]).to.deep.equal([
        WITH_IMAGE,
        PNG,
      ]);
      await submit({ kind: 'update-view-object', viewObjectId: 'f-note', imagePath: null });
      expect(Buffer.from(writeArchi(model)).toString()).to.equal(SAMPLE_XML);
    });

    const [OWN, OTHER] = [PNG, Buffer.concat([PNG, Buffer.from('other')])];
    const zipped = (picture, xml = WITH_IMAGE) => zipSync({ 'model.xml': Buffer.from(xml), 'images/a.png': picture });
    const pictureOf = (model, id) => Buffer.from(model.get(model.get(id).imagePath).base64, 'base64');

    for (const [format, name] of [
      ['coarchi', ''],
      ['archimate', 'model.archimate'],
    ])
      it(`shows its own picture as ${format} beside another of that name, and leaves that`, async () => {
        const folder = scratchFolder();
        for (const inner of ['images', '.git']) mkdirSync(path.join(folder, inner));
        writeFileSync(path.join(folder, 'images/a.png'), OTHER);
        const [model, file] = [new ModelStore(readArchi(zipped(OWN)).records), path.join(folder, name)];
        for (let round = 0; round < 2; round++) await writeModelFile(model, file, format);
        expect(pictureOf(new ModelStore((await readModelFile(file)).records), 'f-note')).to.deep.equal(OWN);
        expect(readFileSync(path.join(folder, 'images/a.png'))).to.deep.equal(OTHER);
        expect(readdirSync(path.join(folder, 'images'))).to.have.length(2);
      });

    it('goes on using a picture that was repainted beside it since it was opened', async () => {
      const file = path.join(scratchFolder(), 'm.archimate');
      mkdirSync(path.join(file, '../images'));
      writeFileSync(file, WITH_IMAGE);
      writeFileSync(path.join(file, '../images/a.png'), OWN);
      const model = new ModelStore((await readModelFile(file)).records);
      writeFileSync(path.join(file, '../images/a.png'), OTHER);
      await writeModelFile(model, file, 'archimate', { beforeWrite: async () => undefined });
      expect(readFileSync(file, 'utf8')).to.equal(WITH_IMAGE);
    });

    it('keeps its picture when an import brings another of that name', async () => {
      const open = local({ content: readArchi(zipped(OWN)) });
      const other = zipped(OTHER, WITH_IMAGE.replaceAll('"f-note"', '"f-logo"'));
      await importInto(open, other);
      expect(['f-note', 'f-logo'].map((id) => pictureOf(open.model, id))).to.deep.equal([OWN, OTHER]);
      expect((await importInto(open, other)).state).to.equal('unchanged');
    });

    it('is zipped while the thread serves others, to the same bytes each time', async () => {
      const model = new ModelStore(readArchi(zipped(Buffer.concat([PNG, randomBytes(2_000_000)]))).records);
      let turns = 0;
      let next = setImmediate(function turn() {
        turns++;
        next = setImmediate(turn);
      });
      const bytes = await writeArchiWithPauses(model).finally(() => clearImmediate(next));
      expect(turns).to.be.above(20);
      expect(readArchi(bytes).records).to.deep.equal([...model.records()]);
      expect(Buffer.compare(bytes, await writeArchiWithPauses(model))).to.equal(0);
      expect(Buffer.compare(bytes, writeArchi(model)), 'an export').to.equal(0);
    });

    it('takes those in a folder beside it along, but never through a link', async () => {
      const [from, to, elsewhere] = [scratchFolder(), scratchFolder(), scratchFolder()];
      mkdirSync(path.join(from, 'images'));
      const xml = WITH_IMAGE.replace(
        'id="f-crm" archimateElement',
        'id="f-crm" imagePath="images/b.png" archimateElement',
      );
      writeFileSync(path.join(from, 'm.archimate'), xml);
      writeFileSync(path.join(from, 'images/a.png'), PNG);
      writeFileSync(path.join(elsewhere, 'private.png'), PNG);
      symlinkSync(path.join(elsewhere, 'private.png'), path.join(from, 'images/b.png'));
      await writeModelFile(
        new ModelStore((await readModelFile(path.join(from, 'm.archimate'))).records),
        path.join(to, 'm.archimate'),
      );
      expect([readFileSync(path.join(to, 'm.archimate'), 'utf8'), readdirSync(path.join(to, 'images'))]).to.deep.equal([
        xml,
        ['a.png'],
      ]);
    });
  });

  describe('when broken or foreign', () => {
    const cases = {
      'an empty file': ['', /empty/],
      'a saved web page': ['<!DOCTYPE html><html><body>GitHub</body></html>', /web page/],
      'a Git LFS pointer': ['version https://git-lfs.github.com/spec/v1\noid sha256:00', /Git LFS/],
      'other XML': ['<project xmlns="urn:maven"/>', /root element is <project> in urn:maven/],
      'a cut-off file': [SAMPLE_XML.slice(0, 900), /cut short at line \d+/],
      'a stray ampersand': [SAMPLE_XML.replace('Take order', 'Take & order;'), /broken at line 7, column \d+/],
      'a merge conflict': [
        SAMPLE_XML.replace('  <folder name="Business"', '<<<<<<< HEAD\n$&'),
        /merge conflict at line 4/,
      ],
      'a DOCTYPE': [SAMPLE_XML.replace('\n', '\n<!DOCTYPE model [<!ENTITY a "b">]>\n'), /DOCTYPE at line 2/],
      'bytes of another encoding': [Buffer.from(SAMPLE_XML.replace('Clerk', 'Caf\xe9'), 'latin1'), /not valid utf-8/i],
      'a damaged zip': [zipSync({ 'model.xml': Buffer.from(SAMPLE_XML) }).slice(0, 200), /damaged zip/],
      'a zip of a model file': [zipSync({ 'Shop.archimate': Buffer.from('a') }), /holds "Shop.archimate"/],
      'a zip of something else': [zipSync({ 'a.txt': Buffer.from('a') }), /no model\.xml/],
      'an OpenDocument spreadsheet': [zipSync({ 'META-INF/manifest.xml': Buffer.from('<a/>') }), /OpenDocument/],
      'one as flat XML': ['<document xmlns="urn:oasis:names:tc:opendocument:xmlns:office:1.0"/>', /OpenDocument/],
      'endless nesting': [SAMPLE_XML.replace('<profile', `${'<a>'.repeat(300)}$&`), /limit of 200 levels/],
    };
    for (const [what, [content, message]] of Object.entries(cases)) {
      it(`is refused by name: ${what}`, async () => {
        const file = path.join(scratchFolder(), 'x.archimate');
        writeFileSync(file, content);
        const refusal = await readModelFile(file).catch((error) => error);
        expect(refusal.message)
          .to.match(/^Cannot open x\.archimate\./)
          .and.match(message);
        expect(refusal.correction).to.not.equal('');
      });
    }
  });

  it('leaves no trace when it cannot be written', async () => {
    const folder = scratchFolder();
    const refusal = await writeModelFile(storeOf(SAMPLE_XML), path.join(folder, 'missing/m.archimate')).catch(
      (error) => error,
    );
    expect([refusal.code, existsSync(path.join(folder, 'missing')), readdirSync(folder)]).to.deep.equal([
      'FILE_ERROR',
      false,
      [],
    ]);
  });
});
