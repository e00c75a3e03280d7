import { expect } from 'chai';
import { writeFileSync } from 'node:fs';
import { inCheckout } from '../../scripts/programs';
import { browser } from '../support/browser';
import { freePort } from '../support/programs';
import { scratchFolder } from '../support/scratch';
import { eventually } from '../support/waiting';

/**
 * One window of an IDE on a folder, with a process and profile of its own. A subclass has `launch`, `address`, `frame`,
 * `dirtyTabs`, `files`, `problems`, `toasts`, `commands`, `menu`, `closeTab`, `confirmFileName` and `tool`.
 */
export class IdeWindow {
  readonly profile = scratchFolder();
  port;
  page;
  program;
  logged = [];

  constructor(
    readonly folder,
    readonly settings,
  ) {}

  /** Also after `crash`, with the same profile and browser storage. */
  async start() {
    this.port ??= await freePort();
    this.page ??= await this.newPage();
    this.program = await this.launch();
    await this.page.goto(this.address);
    return this;
  }

  async newPage() {
    const page = await (await browser()).newPage({ viewport: { width: 1600, height: 950 } });
    page.setDefaultTimeout(45_000);
    page.on('console', (message) => this.logged.push(message.text()));
    page.on('pageerror', (error) => this.logged.push(error.stack));
    return page.on('dialog', (dialog) => dialog.accept());
  }

  /** Writes a screenshot and the logs into test-output/. */
  async record(name) {
    await this.page.screenshot({ path: inCheckout('test-output', `${name}.png`) });
    writeFileSync(inCheckout('test-output', `${name}.log`), [this.program.output(), ...this.logged].join('\n'));
  }

  crash() {
    return this.program.stop('SIGKILL');
  }

  async close() {
    await this.page?.context().close();
    await this.program?.stop();
  }

  async open(name) {
    await this.files.getByText(name, { exact: true }).dblclick();
  }

  /** Runs a command from the palette, and picks from any lists that follow. */
  async command(label, ...picks) {
    const box = this.page.locator('.quick-input-widget input[type=text]');
    await this.page.keyboard.press('F1');
    for (const [at, text] of [label, ...picks].entries()) {
      await box.fill(at === 0 ? `>${text}` : text);
      await this.page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first().click();
    }
  }

  notice(text) {
    return this.toasts.filter({ hasText: text });
  }

  shows(text) {
    return this.frame.locator('.content').getByText(text, { exact: true }).first();
  }

  /** Selects what has this label on the canvas. */
  async select(text) {
    await this.shows(text).waitFor();
    await this.shows(text).click({ force: true });
  }

  async rename(from, to) {
    await this.select(from);
    await this.page.keyboard.press('F2');
    await this.frame.getByLabel('New name').fill(to);
    await this.page.keyboard.press('Enter');
    await this.shows(to).waitFor();
  }

  /** Follows the editor's own menus. */
  async choose(...names) {
    for (const name of names)
      await this.frame
        .locator('[role^=menuitem]')
        .filter({ hasText: new RegExp(`^${name}`) })
        .last()
        .click();
  }

  async renameFile(from, to) {
    await this.files.getByText(from, { exact: true }).click({ button: 'right' });
    await this.page.getByRole('menuitem', { name: /^Rename/ }).click({ delay: 300 });
    await this.page.locator('input:focus').fill(to);
    await this.page.waitForTimeout(500);
    await this.page.keyboard.press('Enter');
  }

  async approve() {
    await this.frame.getByRole('tab', { name: /Changes/ }).click();
    await this.frame.getByRole('button', { name: 'Approve', exact: true }).click();
  }

  /** Waits for the IDE's own mark on the tab, and sees that it stays. */
  async expectDirty(dirty) {
    const check = async () => expect((await this.dirtyTabs.count()) > 0, 'the tab is dirty').to.equal(dirty);
    await eventually(check);
    await this.page.waitForTimeout(500);
    await eventually(check, 1000);
  }
}
