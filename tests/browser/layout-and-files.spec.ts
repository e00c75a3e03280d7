import { writeModelFile } from '@archloom/app/formats/model-file';
import { Draft } from '@archloom/core/model';
import { expect } from 'chai';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { local } from '../support/local';
import { PNG_BASE64, SAMPLE_XML } from '../support/sample';
import { scratchFolder } from '../support/scratch';
import { eventually } from '../support/waiting';
import { named, openEditor } from './setup';

describe('automatic layout in the editor', () => {
  it('assesses, lays out, routes and arranges', async () => {
    const { tab, agent, model, open } = await openEditor();
    await agent.bulk([['update-view-object', { viewObjectId: 'f-order', x: 100, y: 60 }]]);
    await tab.choose('Layout', 'Assess');
    await tab.role('button', /Two figures overlap/).click();
    await eventually(async () => expect(await tab.selected()).to.have.members(['f-seller', 'f-order']));
    await tab.choose('Layout', 'Put in a column');
    await eventually(() => expect(model.get('f-order').bounds.x).to.equal(model.get('f-seller').bounds.x));

    await tab.press('Escape');
    const boxes = () => model.all('figure').map(({ bounds }) => bounds);
    const before = boxes();
    await tab.choose('Layout', 'Route the lines only');
    await eventually(() => expect(model.get('c-crm-order').bendpoints).to.not.equal(undefined));
    expect(boxes()).to.deep.equal(before);

    const steps = open.document.history.done.length;
    await tab.choose('Layout', 'Lay out the whole view');
    await eventually(() => expect(open.document.history.done).to.have.length(steps + 1));
    expect(boxes()).to.not.deep.equal(before);
  });

  it('generates a view around an element', async () => {
    const { tab, model } = await openEditor();
    await tab.click('f-crm', { button: 'right' });
    await tab.choose('Generate a view');
    await tab.role('button', 'Generate').click();
    await tab.role('tab', 'Around CRM').waitFor();
    await tab.page.locator('.content').getByText('Server').waitFor();
    expect(model.children(named(model, 'view', 'Around CRM').id, 'figure')).to.have.length(5);
  });
});

describe('files in the editor', () => {
  async function download(tab, ...menus) {
    const [file] = await Promise.all([tab.page.waitForEvent('download'), tab.choose('File', ...menus)]);
    return [file.suggestedFilename(), readFileSync(await file.path(), 'latin1')];
  }

  async function upload(tab, name, text) {
    const [chooser] = await Promise.all([tab.page.waitForEvent('filechooser'), tab.choose('File', 'Import a file')]);
    await chooser.setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  }

  it('asks what the numbers of a second table mean', async () => {
    const { tab, model } = await openEditor();
    await upload(tab, 'hosts.csv', 'ID,Type,Name\n1,Node,Mail\n');
    await tab.role('button', 'Import').click();
    await eventually(() => expect(model.get('1')?.name).to.equal('Mail'));
    await upload(tab, 'more.csv', 'ID,Type,Name\n1,Node,Wiki\n');
    await tab.role('button', 'Add them as new objects').click();
    await tab.role('button', 'Import').click();
    await eventually(() => expect(['1', '1-set2'].map((id) => model.get(id)?.name)).to.deep.equal(['Mail', 'Wiki']));
  });

  it('takes only the edits of an export that comes back, unless the whole file is asked for', async () => {
    const { tab, model, agent } = await openEditor();
    const [, exported] = await download(tab, 'Export the model', 'draw.io');
    await agent.bulk([['update-element', { id: 'crm', name: 'Salesforce' }]]);
    await upload(tab, 'back.drawio', exported.replace('host="Archloom"', 'host="draw.io"'));
    await tab.page.getByText('The file has no edit that the model lacks.').waitFor();
    await tab.role('button', 'Take the whole file…').click();
    await tab.role('button', 'Import').click();
    await eventually(() => expect(model.get('crm').name).to.equal('CRM'));
  });

  it('imports a folder whatever else it holds, and a repository by its model folder', async () => {
    const { tab } = await openEditor();
    const [repository, tables, neither] = [scratchFolder(), path.join(scratchFolder(), '.export'), scratchFolder()];
    mkdirSync(tables);
    const other = local({ xml: SAMPLE_XML.replaceAll('"billing"', '"invoicing"') });
    await writeModelFile(other.model, repository, 'coarchi');
    writeFileSync(path.join(tables, 'elements.csv'), 'Type,Name\nNode,Wiki\n');
    writeFileSync(path.join(neither, 'notes.txt'), 'Nothing');
    for (const folder of [repository, tables, neither]) writeFileSync(path.join(folder, 'README.md'), '# Read me');
    const pick = async (folder) => {
      const [chooser] = await Promise.all([
        tab.page.waitForEvent('filechooser'),
        tab.choose('File', 'Import a folder'),
      ]);
      await chooser.setFiles(folder);
    };
    for (const [folder, name] of [
      [repository, 'Billing'],
      [path.join(repository, 'model'), 'Billing'],
      [tables, 'Wiki'],
    ]) {
      await pick(folder);
      await tab.role('dialog').getByText(name).first().waitFor();
      await tab.press('Escape');
    }
    await pick(neither);
    await tab.page.getByText('The folder holds no coArchi repository and no CSV files.').waitFor();
  });

  it('shows the image that an undo brings back under the same name', async () => {
    const { tab, agent, open, file } = await openEditor();
    const other = Buffer.concat([Buffer.from(PNG_BASE64, 'base64'), Buffer.from('other')]).toString('base64');
    const shows = (base64) => tab.page.locator(`.content image[href$=",${base64}"]`).waitFor({ state: 'attached' });
    const { operations } = await agent.bulk([
      ['add-image-to-model', { imageData: PNG_BASE64 }],
      ['add-image-to-view', { viewId: 'main', imagePath: '$0.id' }],
    ]);
    await open.save();
    const { model } = open.document;
    const { id } = operations[0];
    await writeModelFile(new Draft(model, [{ id, after: { ...model.get(id), base64: other } }]), file);
    await shows(other);
    open.document.travel('undo');
    await shows(PNG_BASE64);
  });

  it('puts an image on the view', async () => {
    const { tab } = await openEditor();
    const [chooser] = await Promise.all([tab.page.waitForEvent('filechooser'), tab.choose('Edit', 'Add an image')]);
    await chooser.setFiles({ name: 'dot.png', mimeType: 'image/png', buffer: Buffer.from(PNG_BASE64, 'base64') });
    await tab.page.locator('.content image[href^="data:image/png"]').waitFor({ state: 'attached' });
  });

  it('exports a picture and the model, and imports after a preview', async () => {
    const { tab, agent, model } = await openEditor();
    const [picture, png] = await download(tab, 'Export the view', 'PNG');
    expect([picture, png.slice(1, 4)]).to.deep.equal(['Main.png', 'PNG']);
    const [name, exchange] = await download(tab, 'Export the model', 'Open Group');
    expect(name).to.equal('model.xml');

    await upload(tab, name, exchange.replace('>Billing<', '>Ledger<'));
    await tab
      .role('dialog')
      .getByText(/Ledger/)
      .first()
      .waitFor();
    expect(model.get('billing').name).to.equal('Billing');
    await tab.role('button', 'Import').click();
    await tab.drawn('f-billing').getByText('Ledger').waitFor();

    await upload(tab, 'illegal.csv', 'ID,Type,Name,Source,Target\nodd,Assignment,,customer,seller\n');
    await tab.page.getByText('It is kept as the file has it.').waitFor();
    await agent.bulk([['update-element', { id: 'customer', name: 'Client' }]]);
    await tab.role('list', 'What changes').getByText('"Client"').waitFor();
    await tab.role('button', 'Import').click();
    await tab.role('dialog').waitFor({ state: 'detached' });
    expect(model.get('odd')).to.include({ source: 'customer', target: 'seller' });

    await upload(tab, 'page.xml', '<html></html>');
    await tab
      .role('alert')
      .getByText(/page\.xml/)
      .waitFor();
  });
});
