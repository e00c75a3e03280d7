import { ModelStore } from '@archloom/core/model';
import { expect } from 'chai';
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { snapshot, touched } from '../../../../tests/support/formats';
import { storeOf } from '../../../../tests/support/invariants';
import { local } from '../../../../tests/support/local';
import { PNG_BASE64, SAMPLE_XML } from '../../../../tests/support/sample';
import { scratchFolder } from '../../../../tests/support/scratch';
import { compareModels } from '../../workspace/merge/compare-models';
import { readArchi } from '../archi/archi-format';
import { imageRecords } from '../images';
import { readModelFile, writeModelFile } from '../model-file';

const BILLING = 'model/application/ApplicationComponent_billing.xml';

async function repository(model = storeOf(SAMPLE_XML)) {
  const folder = scratchFolder();
  await writeModelFile(model, folder, 'coarchi');
  return folder;
}

/** The files that opening, editing and saving writes or removes. */
async function touchedBy(folder, operations) {
  const before = snapshot(folder);
  const { model, submit } = local({ content: await readModelFile(folder) });
  await submit(operations);
  await writeModelFile(model, folder, 'coarchi');
  return touched(before, snapshot(folder));
}

describe('a coArchi repository', () => {
  it("holds the whole model in coArchi's form, however it is named", async () => {
    const folder = await repository();
    expect(readFileSync(path.join(folder, BILLING), 'utf8')).to.equal(
      '<archimate:ApplicationComponent\n    xmlns:archimate="http://www.archimatetool.com/archimate"\n    name="Billing"\n    id="billing"/>\n',
    );
    for (const name of ['.', 'model', 'model/folder.xml']) {
      const content = await readModelFile(path.join(folder, name));
      expect(content).to.include({ format: 'coarchi', savesInPlace: true });
      expect(compareModels(readArchi(Buffer.from(SAMPLE_XML)), content).patch).to.deep.equal([]);
    }
  });

  it('is untouched by a save, even where another tool laid a file out differently', async () => {
    const folder = await repository();
    writeFileSync(path.join(folder, BILLING), readFileSync(path.join(folder, BILLING), 'utf8').replace(/\n +/g, ' '));
    expect(await touchedBy(folder, [])).to.deep.equal([]);
  });

  it('has one file rewritten by a rename, and one moved by a move', async () => {
    const folder = await repository();
    expect(await touchedBy(folder, { kind: 'update-element', id: 'billing', name: 'Bills' })).to.deep.equal([BILLING]);
    expect(
      await touchedBy(folder, { kind: 'move-to-folder', objectId: 'billing', targetFolderId: 'old' }),
    ).to.deep.equal([BILLING, 'model/application/old/ApplicationComponent_billing.xml']);
  });

  it("loses the files of what is deleted, and keeps those that are not the model's", async () => {
    const folder = await repository();
    writeFileSync(path.join(folder, 'model/business/notes.xml'), '<notes/>');
    expect(await touchedBy(folder, { kind: 'delete-element', elementId: 'clerk' })).to.deep.equal([
      'model/business/BusinessActor_clerk.xml',
      'model/relations/AssignmentRelationship_clerk-seller.xml',
    ]);
  });

  it('with a file missing is saved as it was, and with a broken one names it', async () => {
    const folder = await repository();
    rmSync(path.join(folder, 'model/technology/Node_server.xml'));
    expect(await touchedBy(folder, [])).to.deep.equal([]);
    writeFileSync(path.join(folder, BILLING), `<<<<<<< HEAD\n${readFileSync(path.join(folder, BILLING), 'utf8')}`);
    expect((await readModelFile(folder).catch((error) => error)).message).to.include(
      `${BILLING}: It has an unresolved git merge`,
    );
  });

  it("neither reads nor removes a copy of a folder's own file", async () => {
    const folder = await repository();
    const clean = await readModelFile(folder);
    for (const place of ['model', 'model/application/old'])
      copyFileSync(path.join(folder, place, 'folder.xml'), path.join(folder, place, 'folder - Copy.xml'));
    expect(await readModelFile(folder)).to.deep.equal(clean);
    expect(await touchedBy(folder, [])).to.deep.equal([]);
  });

  it('keeps a concept whose file lies in no folder', async () => {
    const folder = await repository();
    const [stray, filed] = ['model', 'model/other'].map((place) => BILLING.replace('model/application', place));
    renameSync(path.join(folder, BILLING), path.join(folder, stray));
    expect((await readModelFile(folder)).notices.join()).to.contain(stray);
    expect(await touchedBy(folder, [])).to.deep.equal([stray, filed]);
    expect((await readModelFile(folder)).records.map(({ name }) => name)).to.include('Billing');
  });

  it("neither reads nor removes git mergetool's copies, but does read an id that looks like one", async () => {
    const folder = await repository(storeOf(SAMPLE_XML.replaceAll('"server"', '"db_BACKUP_1"')));
    const clean = await readModelFile(folder);
    expect(clean.records.map(({ id }) => id)).to.include('db_BACKUP_1');
    for (const part of [BILLING, 'model/folder.xml', 'model/technology/Node_db_BACKUP_1.xml']) {
      const text = readFileSync(path.join(folder, part), 'utf8');
      const copies = { '_BACKUP_12.xml': `<<<<<<< HEAD\n${text}`, '_BASE_12.xml': '', '_LOCAL_12.xml': text };
      for (const [ending, content] of Object.entries({ ...copies, '.xml.REMOTE.12.xml': text, '.xml.orig': text }))
        writeFileSync(path.join(folder, part.replace('.xml', ending)), content);
    }
    mkdirSync(path.join(folder, 'images'));
    for (const name of ['a.png.orig', 'a_LOCAL_12.png']) writeFileSync(path.join(folder, 'images', name), 'x');
    expect(await readModelFile(folder)).to.deep.equal(clean);
    expect(await touchedBy(folder, [])).to.deep.equal([]);
  });

  it('of coArchi 2 stays plain XML when it gets its first image, and opens beside the copies of a merge', async () => {
    const folder = scratchFolder();
    const [file, xml] = [
      path.join(folder, 'model.archimate'),
      SAMPLE_XML.replace('id="f-note"', '$& imagePath="images/a.png"'),
    ];
    mkdirSync(path.join(folder, '.git'));
    for (const name of [file, path.join(folder, 'model_BASE_12.archimate')]) writeFileSync(name, SAMPLE_XML);
    const images = imageRecords([['images/a.png', Buffer.from(PNG_BASE64, 'base64')]], 'root');
    await writeModelFile(new ModelStore([...readArchi(Buffer.from(xml)).records, ...images]), file);
    expect(readFileSync(file, 'utf8')).to.match(/^<\?xml/);
    expect((await readModelFile(folder)).records.find(({ kind }) => kind === 'image').base64).to.equal(PNG_BASE64);
  });

  it('is not written at all if a type cannot be a tag', async () => {
    const folder = scratchFolder();
    const model = storeOf(SAMPLE_XML.replace('archimate:Node', 'archimate:Big node'));
    const refusal = await writeModelFile(model, folder, 'coarchi').catch((error) => error);
    expect([refusal.details.ids, snapshot(folder).size]).to.deep.equal([['server'], 0]);
  });

  it('keeps its images, as does the folder of coArchi 2', async () => {
    const { records } = readArchi(Buffer.from(SAMPLE_XML.replace('id="f-note"', '$& imagePath="images/a.png"')));
    const images = imageRecords([['images/a.png', Buffer.from(PNG_BASE64, 'base64')]], 'root');
    const folder = await repository(new ModelStore([...records, ...images]));
    const imageOf = async () => (await readModelFile(folder)).records.find(({ kind }) => kind === 'image').base64;
    expect([existsSync(path.join(folder, 'images/a.png')), await imageOf()]).to.deep.equal([true, PNG_BASE64]);
    rmSync(path.join(folder, 'model'), { recursive: true });
    await writeModelFile(new ModelStore(records), path.join(folder, 'model.archimate'));
    expect(await imageOf()).to.equal(PNG_BASE64);
  });
});
