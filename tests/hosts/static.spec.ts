import { unpack } from '@archloom/app/formats/archive';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect } from 'chai';
import { zipSync } from 'fflate';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { inCheckout } from '../../scripts/programs';
import { closeBrowser, closeTabs, Tab } from '../support/browser';
import { sampleFile } from '../support/model-files';
import { samplePng } from '../support/pictures';
import { SAMPLE_XML } from '../support/sample';
import { Agent, serve, stopServers } from '../support/served';
import { eventually } from '../support/waiting';

/** A real MCP client whose requests go through the page. It has no use for the stream that a GET would open. */
function agentIn({ page }) {
  async function fetch(url, { method, headers, body }) {
    if (method === 'GET') return new Response(null, { status: 405 });
    const init = JSON.stringify({ method, headers: Object.fromEntries(headers), body });
    const reply = await page.evaluate(`archloom.fetch('${url}', ${init}).then(async (response) =>
      ({ status: response.status, headers: [...response.headers], text: await response.text() }))`);
    return new Response(reply.text || null, reply);
  }
  return Agent.connect(new StreamableHTTPClientTransport(new URL('mcp', page.url()), { fetch }));
}

async function downloaded({ page }, work) {
  const [download] = await Promise.all([page.waitForEvent('download'), work()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

describe('the static build', () => {
  let files;

  /** From a subfolder, as on a project's pages. `picker` stands in for the system's dialog, which no test can work. */
  async function openPage(picker) {
    const tab = await Tab.open(files.address().port, '/dist/', { ready: '#open' });
    await tab.page.addInitScript(picker);
    await tab.page.reload();
    return tab;
  }

  /** As in Firefox and Safari, which cannot write a file in place. */
  async function upload(file = sampleFile()) {
    const tab = await openPage('delete window.showOpenFilePicker; delete Window.prototype.showOpenFilePicker');
    const [chooser] = await Promise.all([
      tab.page.waitForEvent('filechooser'),
      tab.role('button', 'Open file…').click(),
    ]);
    await chooser.setFiles(file);
    return tab;
  }

  before(() =>
    once((files = createServer(sirv(inCheckout('client/static'), { dev: true }))).listen(0, '127.0.0.1'), 'listening'),
  );
  afterEach(() => closeTabs().finally(stopServers));
  after(() => closeBrowser().finally(() => files.close()));

  it('opens a file, takes a person’s and an agent’s edits, and saves in place', async () => {
    const folder = '(await navigator.storage.getDirectory())';
    const handle = `(await ${folder}.getFileHandle('a.archimate', { create: true }))`;
    const tab = await openPage(`window.showOpenFilePicker = async () => [${handle}]`);
    const onDisk = () => tab.page.evaluate(`(async () => (await ${handle}.getFile()).text())()`);
    const write = (text) =>
      tab.page.evaluate(
        `(async () => new Blob([${JSON.stringify(text)}]).stream().pipeTo(await ${handle}.createWritable()))()`,
      );
    await write(SAMPLE_XML);
    await tab.role('button', 'Open file…').click();
    await tab.click('f-seller');
    await tab.press('F2');
    await tab.name('Vendor');

    const agent = await agentIn(tab);
    const { state } = await agent.bulk([['update-element', { id: 'billing', name: 'Invoicing' }]]);
    expect(state).to.equal('pending');
    await tab.role('tab', /Changes/).click();
    await tab.role('button', 'Approve').click();
    await tab.drawn('f-billing').getByText('Invoicing').waitFor();
    await tab.press('Control+s');
    const expected = SAMPLE_XML.replace('"Seller"', '"Vendor"').replace('"Billing"', '"Invoicing"');
    await eventually(async () => expect(await onDisk()).to.equal(expected));
    await tab.page.getByText('Saved', { exact: true }).waitFor();
    await tab.page.screenshot({ path: inCheckout('test-output/static.png') });

    await write(SAMPLE_XML);
    await tab.click('f-seller');
    await tab.press('Control+z');
    await tab.page.getByText('Unsaved changes').waitFor();
    expect((await agent.refusal('save-model')).message).to.include('changed by something else');
    expect(await onDisk()).to.equal(SAMPLE_XML);

    await tab.page.evaluate(`(async () => ${folder}.removeEntry('a.archimate'))()`);
    const { bytes } = await downloaded(tab, () => tab.press('Control+s'));
    expect(String(bytes)).to.equal(SAMPLE_XML.replace('"Seller"', '"Vendor"'));
  });

  it('imports, and saves as a download where a file cannot be written in place', async () => {
    const tab = await upload();
    await tab.drawn('f-seller').waitFor();
    const [chooser] = await Promise.all([tab.page.waitForEvent('filechooser'), tab.choose('File', 'Import a file')]);
    const buffer = Buffer.from('ID,Type,Name\nseller,BusinessRole,Vendor\n');
    await chooser.setFiles({ name: 'elements.csv', mimeType: 'text/csv', buffer });
    await tab.role('button', 'Import').click();
    await tab.drawn('f-seller').getByText('Vendor').waitFor();
    const { name, bytes } = await downloaded(tab, () => tab.press('Control+s'));
    expect([name, String(bytes)]).to.deep.equal(['model.archimate', SAMPLE_XML.replace('"Seller"', '"Vendor"')]);
  });

  it('saves a model with an image as a zip', async () => {
    const [file, image] = [sampleFile(), samplePng(20, 'red')];
    const xml = Buffer.from(SAMPLE_XML.replace('id="f-note"', '$& imagePath="images/a.png"'));
    writeFileSync(file, zipSync({ 'model.xml': xml, 'images/a.png': image }));
    const tab = await upload(file);
    await tab.click('f-seller');
    await tab.press('F2');
    await tab.name('Vendor');
    await tab.drawn('f-seller').getByText('Vendor').waitFor();
    const files = await unpack((await downloaded(tab, () => tab.press('Control+s'))).bytes);
    expect(Buffer.from(files.get('model.xml')).toString()).to.include('"Vendor"');
    expect(Buffer.compare(files.get('images/a.png'), image)).to.equal(0);
  });

  it('has the tools of the installed server, and answers, lays out, draws and exports on further workers', async () => {
    const tab = await upload();
    await tab.drawn('f-seller').waitFor();
    const [agent, installed] = [await agentIn(tab), (await serve()).agent];
    expect(await agent.client.listTools()).to.deep.equal(await installed.client.listTools());
    for (const [tool, args] of [
      ['search-elements', { query: 'crm' }],
      ['diagram-model', { sessionId: 'main' }],
      ['validate-diagram', { sessionId: 'main' }],
      ['assess-layout', { viewId: 'main' }],
    ]) {
      const withoutMeta = ({ _meta, ...rest }) => rest;
      expect(withoutMeta(await agent.call(tool, args))).to.deep.equal(withoutMeta(await installed.call(tool, args)));
    }

    const question = { name: 'impact-of-change', parameters: { focus: 'server' } };
    const { rows } = await installed.result('query-run', question);
    expect(rows).not.to.be.empty;
    expect((await agent.result('query-run', question)).rows).to.deep.equal(rows);

    const { content } = await agent.raw('diagram-png', { sessionId: 'main' });
    const png = Buffer.from(content.find(({ type }) => type === 'image').data, 'base64');
    writeFileSync(inCheckout('test-output/static-view.png'), png);
    expect(png.length).to.be.above(5000);
    for (const [format, path, start] of [
      ['svg', 'main.svg', '<svg'],
      ['exchange', 'model.xml', 'opengroup.org'],
      ['xlsx', 'model.xlsx', 'PK'],
      ['drawio', 'model.drawio', '<mxfile'],
      ['trig', 'model.trig', 'prefix'],
      ['html-report', 'model.html', '<html'],
    ]) {
      const view = format === 'svg' ? { viewId: 'main' } : {};
      const { name, bytes } = await downloaded(tab, () => agent.call('export', { format, path, ...view }));
      expect([name, new RegExp(start, 'i').test(String(bytes).slice(0, 300))]).to.deep.equal([path, true]);
    }
    expect((await agent.refusal('export', { format: 'pdf', viewId: 'main' })).message).to.include('static page');
    expect((await agent.refusal('open-model', { path: 'none.archimate' })).message).to.include('no such file');
    expect(await agent.call('layout', { sessionId: 'main' })).to.include({ state: 'pending' });
  });

  it('hands over every file of a burst, and holds no second model', async () => {
    const views = Array.from(
      { length: 14 },
      (_, at) => `<element xsi:type="archimate:ArchimateDiagramModel" name="V${at}" id="v${at}"/>`,
    );
    const file = sampleFile();
    writeFileSync(file, SAMPLE_XML.replace(/<element [^>]*id="empty"\/>/, `$&${views.join('')}`));
    const tab = await upload(file);
    await tab.drawn('f-seller').waitFor();
    const [agent, names] = [await agentIn(tab), []];
    tab.page.on('download', (download) => names.push(download.suggestedFilename()));
    const { fileCount } = await agent.result('export', { format: 'svg' });
    await agent.call('save-model', { fileUri: 'copy.archimate' });
    await eventually(() => expect(names).to.have.length(fileCount + 1));
    expect(fileCount).to.equal(17);
    for (const args of [{ path: 'copy.archimate' }, { path: 'new.archimate', create: true }])
      expect((await agent.refusal('open-model', args)).message).to.include('holds one model');
  });

  it('warns before text that is being typed is lost, and keeps it through a failed or declined open', async () => {
    const tab = await upload();
    const asked = [];
    tab.page.on('dialog', (dialog) => (asked.push(dialog.type()), dialog.dismiss()));
    await tab.click('f-seller');
    await tab.field('Specialization').waitFor();
    await tab.field('Documentation').fill('Sells things');
    await tab.frames();
    await tab.page.close({ runBeforeUnload: true });
    await eventually(() => expect(asked).to.deep.equal(['beforeunload']));

    await tab.role('button', 'New model').click();
    await eventually(() => expect(asked).to.deep.equal(['beforeunload', 'confirm']));
    await tab.page.route('**/bike-share.archimate', (route) => route.fulfill({ body: '<archimate' }));
    await tab.role('button', 'Example').click();
    await tab.page.getByText(/^model.archimate stays open. Cannot open bike-share/).waitFor();
    await tab.click('f-seller');
    expect(String((await downloaded(tab, () => tab.press('Control+s'))).bytes)).to.include('Sells things');
  });

  it('shows the model that was asked for last, however slow an earlier one is', async () => {
    const tab = await openPage('');
    const slow = new Promise((resolve) => tab.page.route('**/bike-share.archimate', resolve));
    await tab.role('button', 'Example').click();
    await tab.page.getByText('Opening bike-share.archimate…').waitFor();
    await tab.role('button', 'New model').click();
    await tab.page.getByText('This view is empty').waitFor();
    const started = tab.page.waitForEvent('worker');
    await (await slow).continue();
    await (await started).waitForEvent('close');
    expect(await tab.page.locator('#status').innerText()).to.equal('model.archimate');
  });

  it('says why a file cannot be opened, and starts a new model or the example', async () => {
    const file = sampleFile();
    writeFileSync(file, SAMPLE_XML.slice(0, 900));
    const tab = await upload(file);
    await tab.page.getByText(/Cannot open model.archimate/).waitFor();
    await tab.role('button', 'New model').click();
    await tab.page.getByText('This view is empty').waitFor();
    await tab.role('button', 'Example').click();
    await tab.page.locator('.content text').first().waitFor();
  });
});
