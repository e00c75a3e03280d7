import { meaningOf } from '@archloom/app/formats/coarchi/parts';
import { readPart, writeMergedPart } from '@archloom/app/formats/coarchi/single-part';
import { decodeXml } from '@archloom/app/formats/xml/parse-xml';
import { parseTree } from '@archloom/app/formats/xml/xml-tree';
import { mergeModels } from '@archloom/app/workspace/merge/merge-models';
import { readModelFile, writeModelFile } from '@archloom/app/formats/model-file';
import { importOperation } from '@archloom/app/formats/import-operation';
import { compareModels } from '@archloom/app/workspace/merge/compare-models';
import { ModelStore } from '@archloom/core/model';
import { expect } from 'chai';
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { inflateRawSync } from 'node:zlib';
import { archiFiles, besideCorpus, CORPUS, corpusFiles, unpacked } from '../support/corpus';
import { countsOf, importInto, SAVED_AGAIN, snapshot, throughFormat, touched } from '../support/formats';
import { violations } from '../support/invariants';
import { local } from '../support/local';
import { loadModel } from '../support/model-files';
import { scratchFolder } from '../support/scratch';

const count = (text, pattern) => text.match(pattern)?.length ?? 0;
const workedOn = (record) => ({
  ...record,
  ...(record.name && !record.folderType && { name: `${record.name} 2`, documentation: 'Later' }),
  ...(record.bounds && { bounds: { ...record.bounds, x: 7 } }),
  ...(record.bendpoints && { bendpoints: record.bendpoints.slice(1) }),
});
const CONCEPTS = ['element', 'relationship'];
const foreignFiles = ['exchange', 'coarchi', 'csv', 'drawio'].flatMap(corpusFiles);

/** Every count here is taken from the text, or by Python, with no help from our readers. */
describe('real files of other formats', () => {
  for (const file of corpusFiles('exchange')) {
    it(`the exchange file ${path.basename(file)} loads whole`, async () => {
      const xml = readFileSync(file, 'latin1');
      const { records, coverage } = await readModelFile(file);
      const model = new ModelStore(records);
      // The reader adds a line for each relationship that only nesting shows.
      const supplied = model.all('connection').filter(({ id }) => coverage.madeUpIds.includes(id));
      for (const { source, target } of supplied)
        expect(model.get(source).parent === target || model.get(target).parent === source).to.equal(true);
      expect(countsOf(model)).to.deep.equal({
        element: count(xml, /<element\s/g),
        relationship: count(xml, /<relationship\s/g),
        view: count(xml, /<view\s/g),
        figure: count(xml, /<node\s/g),
        connection: count(xml, /<connection\s/g) + supplied.length,
      });
    });
  }

  for (const file of corpusFiles('coarchi')) {
    const name = path.basename(file);
    it(`${name} loads whole, is untouched by a save, and has one file rewritten by a rename`, async () => {
      const folder = unpacked(file);
      const before = snapshot(folder);
      const [names, text] = [[...before.keys()].join('\n'), [...before.values()].join()];
      const [relationship, view] = [count(names, /\/\w+Relationship_/g), count(names, /\/\w+Model_/g)];
      const { model, submit } = local({ content: await readModelFile(folder) });
      expect(countsOf(model)).to.deep.equal({
        element: count(names, /\/[A-Z]\w+_[^/\n]+\.xml$/gm) - relationship - view,
        relationship,
        view,
        figure: count(text, /<children\s/g),
        connection: count(text, /<sourceConnections\s/g),
      });
      expect(countsOf(await loadModel(file))).to.deep.equal(countsOf(model));

      await writeModelFile(model, folder, 'coarchi');
      expect(touched(before, snapshot(folder))).to.deep.equal([]);

      const { id, type, name: old } = model.all('element').find(({ id }) => model.count('concept', id) > 1);
      await submit({ kind: 'update-element', id, name: 'Renamed' });
      await writeModelFile(model, folder, 'coarchi');
      const changed = touched(before, snapshot(folder));
      expect(changed.map((file) => path.basename(file))).to.deep.equal([`${type}_${id}.xml`]);
      const was = Buffer.from(before.get(changed[0]).replace(/^\S+ \S+ /, ''), 'latin1').toString();
      expect(readFileSync(path.join(folder, changed[0]), 'utf8')).to.equal(was.replace(`"${old}"`, '"Renamed"'));
    });

    it(`each file of ${name} says the same after the merge driver has had it alone`, () => {
      const folder = unpacked(file);
      const meaning = (bytes) => meaningOf(parseTree(decodeXml(bytes)));
      const parts = [...snapshot(folder).keys()].filter((part) => /model\/.*\.xml$/.test(part));
      expect(parts).to.have.length.above(10);
      for (const name of parts) {
        const bytes = readFileSync(path.join(folder, name));
        const part = readPart(bytes);
        const { model, conflicts } = mergeModels(part.model, part.model, readPart(bytes).model);
        expect([meaning(writeMergedPart(model, part, part, part)), conflicts], name).to.deep.equal([
          meaning(bytes),
          [],
        ]);
      }
    });
  }

  for (const folder of corpusFiles('csv')) {
    it(`the CSV files of ${path.basename(folder)} load whole`, async () => {
      const script = `import csv,json,sys; print(json.dumps(list(csv.reader(open(sys.argv[1], encoding='utf-8-sig', newline='')))[1:]))`;
      const [elements, relations, properties] = ['elements', 'relations', 'properties'].map((name) =>
        JSON.parse(execFileSync('python3', ['-c', script, path.join(folder, `${name}.csv`)], { maxBuffer: 1e8 })),
      );
      const model = await loadModel(folder);
      const setting = /^(Access_Type|Directed|Influence_Strength|Junction_Type)$/;
      const stated = elements.filter(([, type]) => type && type !== 'ArchimateModel');
      expect({
        ...countsOf(model, CONCEPTS),
        properties: [...model.records()].flatMap((record) => record.properties ?? []).length,
      }).to.deep.equal({
        element: stated.length,
        relationship: relations.filter(([, type]) => type).length,
        properties: properties.filter(([, key]) => key && !setting.test(key)).length,
      });
      expect(model.all('element').map(({ name = '' }) => name.trim())).to.deep.equal(
        stated.map(([, , name]) => name.replace(/^="(.*)"$/s, '$1').trim()),
      );
    });
  }

  for (const file of corpusFiles('drawio')) {
    it(`${path.basename(file)} loads whole`, async () => {
      const [, packed] = /<diagram[^>]*>([^<]+)/.exec(readFileSync(file, 'utf8'));
      const xml = decodeURIComponent(inflateRawSync(Buffer.from(packed, 'base64')).toString());
      const { records, notices } = await readModelFile(file);
      const model = new ModelStore(records);
      const looseEnds = model.all('figure').filter(({ bounds }) => bounds.width === 2).length;
      const edges = count(xml, / edge="1"/g);
      expect(countsOf(model)).to.deep.equal({
        element: count(xml, /shape=mxgraph\.archimate|shape=component|style="ellipse;/g),
        relationship: edges - count(notices.join(), /kept as a plain line/g),
        view: 1,
        figure: count(xml, / vertex="1"/g) + looseEnds,
        connection: edges,
      });
    });
  }

  for (const file of foreignFiles.filter((file) => !file.includes('nbility.tar'))) {
    it(`a second import of ${path.relative(CORPUS, file)} changes nothing`, async () => {
      const { model, submit } = local();
      const damage = violations(await loadModel(file)).length;
      const again = async () =>
        (await submit(importOperation(await readModelFile(file, { known: () => model })))).state;
      expect([await again(), await again()]).to.deep.equal(['applied', 'unchanged']);
      expect(violations(model).length).to.be.at.most(damage);
    });
  }
});

describe('what we write from every real file', () => {
  const folder = scratchFolder();
  const written = { archimate: [], exchange: [] };
  const keep = async (model, format, name) => {
    written[format].push(path.join(folder, `${name}.${format}`));
    await writeModelFile(model, written[format].at(-1), format);
  };

  for (const file of [...archiFiles(), ...foreignFiles]) {
    const name = path.relative(CORPUS, file).replace(path.sep, '-');
    it(`${name} comes back from each format with nothing changed`, async () => {
      const content = await readModelFile(file);
      const open = local({ content });
      const { model } = open;
      const isFuture = name.includes('future-version');
      await keep(model, 'exchange', name);
      if (!isFuture) await keep(model, 'archimate', name);
      if (isFuture || name.includes('nbility')) return;
      for (const format of ['exchange', 'coarchi', 'csv', 'xlsx', 'drawio']) {
        const back = await throughFormat(model, format);
        if (format !== 'drawio')
          expect(countsOf(back.model, CONCEPTS), format).to.deep.equal(countsOf(model, CONCEPTS));
        if (format === 'coarchi') expect(compareModels(content, back).patch, format).to.deep.equal([]);
        if (format === 'exchange' || format === 'drawio') await keep(back.model, 'archimate', `${name}-${format}`);
        expect((await importInto(open, back.data)).patch.slice(0, 2), format).to.deep.equal([]);
        if (!SAVED_AGAIN[format]) continue;
        const later = local({ content: { ...content, records: content.records.map(workedOn) } });
        const { patch } = await importInto(later, SAVED_AGAIN[format](back.data));
        expect(patch.slice(0, 2), `${format}, after later work`).to.deep.equal([]);
      }
    });
  }

  it("meets The Open Group's schema", () => {
    const { stderr } = spawnSync('sh', [besideCorpus('tools/exchange-check'), ...written.exchange], {
      encoding: 'utf8',
    });
    expect(written.exchange).to.have.length(archiFiles().length + foreignFiles.length);
    expect(stderr.split('\n').filter((line) => line.startsWith(folder))).to.deep.equal(
      written.exchange.map((file) => `${file} validates`),
    );
  });

  it("passes Archi's own loader", () => {
    const { stdout, stderr } = spawnSync('sh', [besideCorpus('tools/archi-check'), ...written.archimate], {
      encoding: 'utf8',
    });
    expect(stdout.trim().split('\n'), stderr).to.deep.equal(written.archimate.map((file) => `ok\t${file}`));
  });
});
