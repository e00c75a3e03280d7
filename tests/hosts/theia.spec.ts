import { expect } from 'chai';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { inCheckout } from '../../scripts/programs';
import { sampleFile } from '../support/model-files';
import { startProgram } from '../support/programs';
import { SAMPLE_XML } from '../support/sample';
import { eventually } from '../support/waiting';
import { ideStory } from './ide-story';
import { IdeWindow } from './ide-window';

const SETTINGS = { 'files.autoSave': 'off', 'security.workspace.trust.enabled': false };

class TheiaWindow extends IdeWindow {
  commands = {
    problems: 'Toggle Problems',
    dark: 'Dark (Theia)',
    light: 'Light (Theia)',
    clearNotifications: 'Notifications: Clear All Notifications',
  };

  launch() {
    writeFileSync(path.join(this.profile, 'settings.json'), JSON.stringify({ ...SETTINGS, ...this.settings }));
    const args = ['lib/backend/main.js', this.folder, '--hostname', '127.0.0.1', '--port', String(this.port)];
    const env = { ...process.env, THEIA_CONFIG_DIR: this.profile };
    return startProgram(process.execPath, args, /Theia app listening/, { cwd: inCheckout('client/theia/app'), env });
  }

  get address() {
    return `http://127.0.0.1:${this.port}/`;
  }

  get files() {
    return this.page.locator('#files');
  }

  get frame() {
    return this.page.frameLocator('#theia-main-content-panel iframe:visible');
  }

  get dirtyTabs() {
    return this.page.locator('#theia-main-content-panel .theia-mod-dirty');
  }

  get toasts() {
    return this.page.locator('.theia-notification-toasts .theia-notification-list-item');
  }

  get problems() {
    return this.page.locator('#problems');
  }

  async open(name) {
    await this.page.locator('#theia-app-shell').waitFor();
    await this.page.locator('.theia-preload').waitFor({ state: 'detached' });
    if (!(await this.files.isVisible())) await this.page.locator('#shell-tab-explorer-view-container').click();
    await super.open(name);
  }

  async menu(title, item) {
    await this.page.locator('.lm-MenuBar-itemLabel', { hasText: title }).click();
    await this.page.locator('.lm-Menu-itemLabel').getByText(item, { exact: true }).click();
  }

  async confirmFileName(name) {
    await eventually(async () =>
      expect(await this.page.locator('.theia-FileNameTextField').inputValue()).to.equal(name),
    );
    await this.page.getByRole('button', { name: 'Save', exact: true }).click();
  }

  closeTab() {
    return this.page.locator('#theia-main-content-panel .lm-mod-current .lm-TabBar-tabCloseIcon').click();
  }

  /** Through the registry from which Theia's AI agents take their tools. */
  tool(name, input) {
    const call = `(async () => {
      const { container } = window.theia;
      const key = [...container._bindingDictionary.getMap().keys()].find((key) => key.description === 'ToolInvocationRegistry');
      const tool = container.get(key).getFunction('mcp_archloom_${name}');
      return (await tool.handler(${JSON.stringify(JSON.stringify(input))})).content[0].text;
    })()`;
    return eventually(() => this.page.evaluate(call), 30_000);
  }
}

ideStory('Theia', TheiaWindow, ({ openWindow }) => {
  it('saves the text that is being typed and closes, where it saves by itself', async () => {
    const { window, file } = await openWindow(undefined, { 'files.autoSave': 'afterDelay' });
    await window.select('Seller');
    await window.frame.getByRole('combobox', { name: 'Specialization' }).waitFor();
    await window.frame.getByLabel('Documentation', { exact: true }).fill('Sells things');
    await window.closeTab();
    await eventually(() => expect(readFileSync(file, 'utf8')).to.include('Sells things'));
    await window.page.locator('#theia-main-content-panel iframe').waitFor({ state: 'detached' });
  });

  it('selects what a row of Problems is about', async () => {
    const file = sampleFile();
    writeFileSync(file, SAMPLE_XML.replace(/FlowRelationship" name="invoices"/, 'AccessRelationship" name="invoices"'));
    const { window } = await openWindow(file);
    await window.select('Seller');
    await window.command(window.commands.problems);
    await window.problems
      .getByText(/Access/)
      .first()
      .click();
    await eventually(async () =>
      expect(await window.frame.getByLabel('Name', { exact: true }).inputValue()).to.equal('invoices'),
    );
  });

  it('goes on after a dropped socket, and says so when its backend is gone', async () => {
    const { window } = await openWindow();
    const banner = window.frame.getByText(/The server does not answer/);
    await window.rename('Seller', 'Vendor');
    await window.page.evaluate(`(() => {
      const { container } = window.theia;
      const key = [...container._bindingDictionary.getMap().keys()].find((key) => key.prototype?.openSocket);
      container.get(key).socket.io.engine.close();
    })()`);
    await banner.waitFor();
    await banner.waitFor({ state: 'detached' });
    await window.rename('Vendor', 'Dealer');
    expect(await window.tool('search-elements', { model: 'model.archimate', query: 'Dealer' })).to.include('Role');
    await window.crash();
    await banner.waitFor();
  });

  it("closes the tab of a file's old name without discarding the work under its new one", async () => {
    const { window, file } = await openWindow();
    await window.select('Seller');
    renameSync(file, path.join(file, '../moved.archimate'));
    await window.open('moved.archimate');
    await window.page.locator('#theia-main-content-panel iframe[title="moved.archimate"]:visible').waitFor();
    await window.rename('Seller', 'Vendor');
    const oldTab = window.page.locator('#theia-main-content-panel .lm-TabBar-tab:visible', {
      hasText: 'model.archimate',
    });
    await oldTab.locator('.lm-TabBar-tabCloseIcon').click();
    await window.page.getByRole('button', { name: "Don't Save" }).click();
    await oldTab.waitFor({ state: 'detached' });
    await window.expectDirty(true);
    await window.shows('Vendor').waitFor();
  });
});
