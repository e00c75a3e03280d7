import { expect } from 'chai';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { closeBrowser } from '../support/browser';
import { archloom } from '../support/cli';
import { EXCHANGE_XML } from '../support/format-samples';
import { copyOfExample, sampleFile } from '../support/model-files';
import { SAMPLE_XML } from '../support/sample';
import { scratchFolder } from '../support/scratch';
import { stopServers } from '../support/served';
import { spawnServer, stdioAgent } from '../support/spawned';
import { eventually } from '../support/waiting';

const MODEL = 'model.archimate';

const drawing = (name, x) => ({
  model: MODEL,
  operations: [
    { tool: 'create-element', params: { type: 'ApplicationComponent', name }, as: 'made' },
    { tool: 'add-to-view', params: { viewId: 'main', elementId: '$made.id', x, y: 120 } },
  ],
});

/** What every IDE must do. `Window` is a subclass of `IdeWindow`; `more` adds tests that get the same helpers. */
export function ideStory(name, Window, more?) {
  describe(name, function () {
    this.timeout(240_000);
    const windows = [];
    const saved = (file, ...names) =>
      eventually(() => names.forEach((one) => expect(readFileSync(file, 'utf8')).to.include(`"${one}"`)));

    async function openWindow(file = sampleFile(), settings = {}) {
      const window = new Window(path.dirname(file), settings);
      windows.push(window);
      await (await window.start()).open(path.basename(file));
      return { window, file, press: (keys) => window.page.keyboard.press(keys) };
    }

    afterEach(async function () {
      const { state, title } = this.currentTest;
      for (const [at, window] of windows.splice(0).entries()) {
        if (state === 'failed') await window.record(`failed ${name} ${title.slice(0, 20)} ${at}`).catch(() => {});
        await window.close();
      }
      await stopServers();
    });
    after(closeBrowser);

    it('edits by hand and through its own MCP registration, approves, undoes and saves', async () => {
      const { window, file, press } = await openWindow();
      await window.rename('Seller', 'Vendor');
      await window.expectDirty(true);
      await press('Control+z');
      await window.shows('Seller').waitFor();
      await window.expectDirty(false);
      await window.menu('Edit', 'Redo');
      await window.shows('Vendor').waitFor();
      await window.expectDirty(true);
      await window.menu('File', 'Save');
      await saved(file, 'Vendor');
      await window.expectDirty(false);

      expect(await window.tool('bulk-mutate', drawing('Portal', 520))).to.include('pending');
      await window.expectDirty(false);
      await window.approve();
      await window.shows('Portal').waitFor();
      await window.expectDirty(true);
      await window.menu('Edit', 'Undo');
      await window.shows('Portal').waitFor({ state: 'detached' });
      await window.expectDirty(false);

      await window.tool('bulk-mutate', drawing('Archive', 520));
      await window.approve();
      await window.expectDirty(true);
      await window.tool('save-model', { model: MODEL });
      await window.expectDirty(false);
      await window.rename('Billing', 'Invoicing');
      await press('Control+s');
      await saved(file, 'Vendor', 'Archive', 'Invoicing');
      await window.expectDirty(false);
      expect(readFileSync(file, 'utf8')).not.to.include('Portal');
    });

    it('keeps unsaved work through a crash, and drops it when told not to save', async () => {
      const { window, file } = await openWindow();
      await window.rename('Seller', 'Vendor');
      await window.expectDirty(true);
      await window.crash();
      await (await window.start()).open(MODEL);
      await window.shows('Vendor').waitFor();
      await window.expectDirty(true);

      await window.closeTab();
      await window.page.getByRole('button', { name: "Don't Save" }).click();
      await window.expectDirty(false);
      await window.open(MODEL);
      await window.shows('Seller').waitFor();
      await window.expectDirty(false);
      expect(readFileSync(file, 'utf8')).to.equal(SAMPLE_XML);
    });

    it('loses nothing with two windows and a stdio agent on one file, also when the first window crashes', async () => {
      const { window: first, file } = await openWindow();
      await first.rename('Seller', 'Vendor');
      const { window: second } = await openWindow(file);
      await second.shows('Vendor').waitFor();
      await second.expectDirty(true);
      await second.rename('Billing', 'Invoicing');
      const agent = await stdioAgent(file);
      await agent.call('bulk-mutate', drawing('Portal', 520));
      await first.approve();
      await second.tool('bulk-mutate', drawing('Archive', 40));
      await second.approve();
      for (const text of ['Invoicing', 'Portal', 'Archive']) await first.shows(text).waitFor();

      await first.crash();
      await eventually(() => agent.call('bulk-mutate', { ...drawing('Ledger', 170), requestKey: 'ledger' }));
      await second.approve();
      await second.shows('Ledger').waitFor();
      expect(await second.tool('search-elements', { model: MODEL, query: 'Ledger' })).to.include('ApplicationComp');
      await second.rename('CRM', 'Sales desk');
      await second.menu('File', 'Save');
      await saved(file, 'Vendor', 'Invoicing', 'Portal', 'Archive', 'Ledger', 'Sales desk');
      await second.expectDirty(false);
    });

    it('stays with its file when an owner with another folder ends, and when another file takes the name', async () => {
      const folder = path.join(scratchFolder(), 'inner');
      mkdirSync(folder);
      const file = sampleFile(folder);
      const owner = await spawnServer(path.dirname(folder));
      await (await owner.connect()).call('get-model-info');
      const { window } = await openWindow(file);
      await window.rename('Seller', 'Vendor');
      await owner.stop();
      await window.frame.getByText(/Unsaved work was restored/).waitFor();

      const moved = path.join(folder, 'old.archimate');
      renameSync(file, moved);
      await window.menu('File', 'Save');
      await saved(moved, 'Vendor');
      writeFileSync(file, SAMPLE_XML.replace('"Seller"', '"Trader"'));
      await window.rename('Trader', 'Dealer');
      await window.expectDirty(true);
      await window.menu('File', 'Save');
      await saved(file, 'Dealer');
    });

    it('lists a problem that is on no view, follows the theme and the file, and makes a model of an empty file', async () => {
      const file = sampleFile();
      writeFileSync(
        file,
        SAMPLE_XML.replace(/\w+Relationship" id="server-crm"/, 'CompositionRelationship" id="server-crm"'),
      );
      writeFileSync(path.join(file, '../empty.archimate'), '');
      writeFileSync(path.join(file, '../broken.archimate'), SAMPLE_XML.slice(0, 900));
      const { window } = await openWindow(file);
      await window.select('Seller');
      await window.command(window.commands.problems);
      await window.problems.getByText(/Composition/).waitFor();

      writeFileSync(file, SAMPLE_XML.replace('"Seller"', '"Vendor"'));
      await window.shows('Vendor').waitFor();
      await window.problems.getByText(/Composition/).waitFor({ state: 'detached' });
      await window.expectDirty(false);

      for (const theme of ['dark', 'light']) {
        await window.command('Preferences: Color Theme', window.commands[theme]);
        await window.frame.locator(`.archloom[data-theme=${theme}]`).waitFor();
      }

      await window.closeTab();
      await window.open('empty.archimate');
      await window.frame.getByText('This view is empty').waitFor();
      await window.open('broken.archimate');
      await window.page
        .getByText(/Cannot open broken.archimate/)
        .first()
        .waitFor();
    });

    it('exports, imports, leaves undo in a field to the field, and keeps unsaved work when the file is renamed', async () => {
      const { window, file, press } = await openWindow();
      await window.rename('Seller', 'Vendor');
      const name = window.frame.getByLabel('Name', { exact: true });
      await name.click();
      await window.page.keyboard.type('!');
      await press('Control+z');
      await window.page.waitForTimeout(500);
      expect(await name.inputValue()).to.equal('Vendor');

      await window.choose('File', 'Export the view', 'PNG');
      await window.confirmFileName('Main.png');
      await eventually(() => expect(readFileSync(path.join(file, '../Main.png'), 'latin1')).to.match(/^.PNG/));

      const chooser = window.page.waitForEvent('filechooser');
      await window.choose('File', 'Import a file');
      const buffer = Buffer.from(SAMPLE_XML.replace('"Billing"', '"Ledger"').replace('"Seller"', '"Vendor"'));
      await (await chooser).setFiles({ name: 'other.archimate', mimeType: 'text/xml', buffer });
      await window.frame.getByRole('button', { name: 'Import', exact: true }).click();
      await window.shows('Ledger').waitFor();

      await window.renameFile(MODEL, 'renamed.archimate');
      await saved(path.join(file, '../renamed.archimate'), 'Vendor', 'Ledger');
      await window.page.waitForTimeout(3000);
      await window.rename('CRM', 'Sales desk');
      await press('Control+s');
      await saved(path.join(file, '../renamed.archimate'), 'Sales desk');
      expect(existsSync(file)).to.equal(false);
    });

    it('keeps the unsaved work of a file that is renamed while it cannot be saved', async () => {
      const { window, file } = await openWindow();
      await window.rename('Seller', 'Vendor');
      await window.rename('Billing', 'Invoicing');
      writeFileSync(file, SAMPLE_XML.replace('"Seller"', '"Trader"'));
      await window.frame.locator('.banner').first().waitFor();
      await window.renameFile(MODEL, 'renamed.archimate');
      await eventually(() => expect(existsSync(file)).to.equal(false));
      await window.page.waitForTimeout(3000);
      await window.shows('Invoicing').waitFor();
      await window.expectDirty(true);
      expect(await window.dirtyTabs.count()).to.equal(1);
    });

    it('undoes nothing behind a dialog', async () => {
      const { window, press } = await openWindow();
      await window.rename('Seller', 'Vendor');
      await press('Shift+Delete');
      await window.frame.getByRole('dialog').waitFor();
      await press('Control+z');
      await window.expectDirty(true);
      await press('Escape');
      await window.shows('Vendor').waitFor();
    });

    it('asks before it closes on text that is being typed, and not once that is given up or the file is gone', async () => {
      const { window, file, press } = await openWindow();
      const documentation = window.frame.getByLabel('Documentation', { exact: true });
      await window.select('Seller');
      const specialization = window.frame.getByRole('combobox', { name: 'Specialization' });
      await specialization.waitFor();
      await documentation.fill('A slip');
      await window.expectDirty(true);
      await press('Escape');
      await window.expectDirty(false);

      await specialization.fill(' ');
      await window.expectDirty(true);
      await press('Enter');
      await window.expectDirty(false);

      await documentation.fill('Sells things');
      await press('Enter');
      await window.expectDirty(true);
      await window.closeTab();
      await window.page.getByRole('button', { name: 'Save', exact: true }).click();
      await eventually(() => expect(readFileSync(file, 'utf8')).to.include('Sells things'));
      await window.expectDirty(false);

      await window.open(MODEL);
      await window.select('Seller');
      await press('F2');
      await window.frame.getByLabel('New name').fill('Vendor');
      await window.expectDirty(true);
      await press('Escape');
      await window.expectDirty(false);

      rmSync(file);
      await window.frame.getByText('The file is no longer on the disk.').waitFor();
      await window.expectDirty(false);
    });

    it('saves by itself without ending the typing, and brings no deleted file back', async () => {
      const { window, file, press } = await openWindow(sampleFile(), { 'files.autoSave': 'afterDelay' });
      await window.rename('Billing', 'Invoicing');
      await saved(file, 'Invoicing');
      await window.select('Seller');
      await press('F2');
      await window.frame.getByLabel('New name').fill('Ven');
      await window.page.waitForTimeout(3000);
      await window.expectDirty(true);
      await window.page.keyboard.type('dor\n');
      await saved(file, 'Vendor');
      await window.expectDirty(false);

      rmSync(file);
      await window.page.waitForTimeout(3000);
      expect(existsSync(file)).to.equal(false);
    });

    it('gives notice of an agent’s change to a model that is not in sight, and leads to its review', async () => {
      const file = sampleFile();
      writeFileSync(path.join(file, '../other.archimate'), SAMPLE_XML.replace('"Seller"', '"Trader"'));
      writeFileSync(path.join(file, '../shop.xml'), EXCHANGE_XML);
      archloom('convert', file, path.join(file, '../repository'), '--to', 'coarchi');
      const { window } = await openWindow(file);
      await window.select('Seller');
      await window.tool('bulk-mutate', drawing('Portal', 520));
      await window.approve();
      expect(await window.notice(MODEL).count()).to.equal(0);

      // Never opened, in a tab behind another, and of formats that the IDE would not open in this editor.
      for (const [model, name] of [
        ['other.archimate', 'Archive'],
        [MODEL, 'Ledger'],
        ['shop.xml', 'Till'],
        ['repository', 'Vault'],
      ]) {
        for (const type of ['Node', 'Device'])
          await window.tool('bulk-mutate', { model, operations: [{ tool: 'create-element', params: { type, name } }] });
        await window.notice(model).getByRole('button', { name: 'Review' }).click();
        await window.frame.locator('.card', { hasText: name }).first().waitFor();
        await window.notice(model).waitFor({ state: 'detached' });
      }
    });

    it('shows the example with a change to review, for the picture in the manual', async () => {
      const { window } = await openWindow(copyOfExample());
      await window.frame.locator('.content text').first().waitFor();
      const operations = [{ tool: 'create-element', params: { type: 'ApplicationComponent', name: 'Fleet Forecast' } }];
      await window.tool('bulk-mutate', { operations, intent: 'Add the planned forecasting system' });
      await window.frame.getByRole('tab', { name: /Changes/ }).click();
      await window.frame.getByText('Add the planned forecasting system').first().waitFor();
      if (name === 'VS Code') await window.command('Preferences: Color Theme', window.commands.dark);
      await window.command(window.commands.clearNotifications);
      await window.page.waitForTimeout(1000);
      await window.record(name.toLowerCase().replace(' ', ''));
    });

    more?.({ openWindow, saved });
  });
}
