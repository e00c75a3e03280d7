import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';

let launched;

export function browser() {
  launched ??= chromium.launch({
    executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost'],
  });
  return launched;
}

export async function closeBrowser() {
  await (await launched)?.close();
  launched = undefined;
}

const open = [];

/** Closes every tab, and fails if any has logged an error. Call it in `afterEach`, before the servers stop. */
export async function closeTabs() {
  const tabs = open.splice(0);
  const errors = tabs.flatMap((tab) => tab.errors);
  await Promise.all(tabs.map(({ page }) => page.context().close()));
  expect(errors, 'errors in the console').to.deep.equal([]);
}

/** A browser tab with the editor, worked as a person would: by mouse and keys, and by what things are called. */
export class Tab {
  errors = [];

  constructor(readonly page) {
    page.setDefaultTimeout(15_000);
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
    page.on('pageerror', (error) => this.errors.push(error.stack));
  }

  static async open(port, address = '/', { ready = '.surface svg', ...options } = {}) {
    const context = await (await browser()).newContext({ viewport: { width: 1440, height: 900 }, ...options });
    const tab = new Tab(await context.newPage());
    open.push(tab);
    await tab.page.goto(`http://127.0.0.1:${port}${address}`);
    await tab.page.locator(ready).first().waitFor({ state: 'attached' });
    return tab;
  }

  /** The browser logs each socket and fetch that fails. */
  forgetNetworkErrors(more?) {
    this.errors = this.errors.filter((text) => !/^WebSocket connection|net::ERR_/.test(text) && !more?.test(text));
  }

  role(role, name) {
    return this.page.getByRole(role, { name, exact: typeof name === 'string' });
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true }).and(this.page.locator('input, select, textarea'));
  }

  drawn(id) {
    return this.page.locator(`.content > [data-id="${id}"]`);
  }

  /** Lets the canvas paint what it has been told. */
  frames() {
    return this.page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
  }

  /** A point of the view, on the screen. */
  async at(x, y) {
    await this.frames();
    return this.page.locator('.content').evaluate(
      (content, point) => {
        const { x, y } = new DOMPoint(...point).matrixTransform(content.getScreenCTM());
        return { x, y };
      },
      [x, y],
    );
  }

  /** The screen position of a point, of a locator, or of a figure or line by its id. */
  async pointOf(what) {
    if (typeof what === 'object' && 'x' in what) return what;
    const locator = typeof what === 'string' ? this.drawn(what).locator('path').first() : what;
    await locator.waitFor({ state: 'attached' });
    await this.frames();
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  async click(what, { key, ...options } = {}) {
    const { x, y } = await this.pointOf(what);
    if (key) await this.page.keyboard.down(key);
    await this.page.mouse.click(x, y, options);
    if (key) await this.page.keyboard.up(key);
  }

  /** `during` runs before the button is released. */
  async drag(from, to, during?) {
    const [start, end] = [await this.pointOf(from), await this.pointOf(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 4 });
    await during?.();
    await this.page.mouse.up();
  }

  async dragBy(from, x, y, during?) {
    const start = await this.pointOf(from);
    await this.drag(start, { x: start.x + x, y: start.y + y }, during);
  }

  async select(...ids) {
    for (const [at, id] of ids.entries()) await this.click(id, { key: at > 0 ? 'Shift' : undefined });
  }

  selected() {
    return this.page.locator('.overlay .selected').evaluateAll((all) => all.map((one) => one.dataset.for));
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Fills the field that a rename has opened. */
  async name(text) {
    await this.field('New name').waitFor();
    await this.page.keyboard.type(text);
    await this.press('Enter');
  }

  /** Follows menus by the start of each item's name. */
  async choose(...names) {
    for (const name of names) {
      const items = this.page.locator('[role^=menuitem]');
      await items
        .filter({ hasText: new RegExp(`^${name}`) })
        .last()
        .click();
    }
  }

  /** What axe finds serious or critical. */
  async accessibilityFaults() {
    await this.page.evaluate(readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8'));
    const { violations } = await this.page.evaluate("axe.run({ resultTypes: ['violations'] })");
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 160)} ${failureSummary}`),
      );
  }
}
