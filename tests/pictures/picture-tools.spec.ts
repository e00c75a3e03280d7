import { expect } from 'chai';
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { archloom } from '../support/cli';
import { savedModel } from '../support/model-files';
import { crowdedView, viewBuilder } from '../support/notation-sheet';
import { isInk, pdfText, pixelsOf, samplePng } from '../support/pictures';
import { scratchFolder } from '../support/scratch';
import { serve, stopServers } from '../support/served';

/** A view 12,000 px wide, and two empty ones. */
async function serveWide(options = {}) {
  const view = viewBuilder({ name: 'Wide' });
  const figures = Array.from({ length: 300 }, (_, at) =>
    view.element('Node', `Node ${at}`, [(at % 100) * 120, Math.floor(at / 100) * 100, 100, 55]),
  );
  ['Empty', 'empty'].forEach(view.view);
  return { ...(await serve({ source: await savedModel(view.model()), ...options })), figures };
}

async function look(agent, args) {
  const result = await agent.raw('diagram-png', { sessionId: 'view', ...args });
  expect(result).not.any.keys('isError', 'structuredContent');
  const [image, { text }] = result.content;
  expect(image).include({ type: 'image', mimeType: 'image/png' });
  const bytes = Buffer.from(image.data, 'base64');
  return { ...(await pixelsOf(bytes)), bytes, text };
}

describe('pictures for an agent', () => {
  afterEach(stopServers);

  it('fits a 12,000 px view in 2,000 px, states the scale and crops on request', async () => {
    const { agent, figures } = await serveWide();
    const whole = await look(agent, {});
    expect(whole.width).equal(2000);
    expect(whole.text).include('scale 0.167').include('crop');
    for (const id of [figures[7].id, figures[7].concept]) {
      const part = await look(agent, { elementIds: [id] });
      expect(part).include({ width: 160, height: 115 });
      expect(part.text).include('scale 1,').include('"x":810');
      expect(part.count(isInk, [52, 34, 54, 14])).above(30);
    }
    expect(await look(agent, { crop: { x: 0, y: 0, width: 300, height: 100 }, scale: 2 })).include({
      width: 600,
      height: 200,
    });
    expect((await agent.refusal('diagram-png', { sessionId: 'view', elementIds: ['nope'] })).code).equal('NOT_FOUND');
  });

  it("takes GLSP's own arguments, within the limit", async () => {
    const { agent } = await serveWide();
    expect((await look(agent, { width: 600, timeoutMs: 5000 })).width).equal(600);
    expect((await look(agent, { height: 20 })).height).equal(20);
    expect((await look(agent, { width: 8192, height: 8192 })).width).equal(2000);
  });

  it('gives a crowded view its full 2,000 px within 700 KB', async () => {
    const { bytes, width } = await look((await serve({ source: await savedModel(crowdedView(900)) })).agent, {});
    expect(width).equal(2000);
    expect(bytes.length).at.most(700_000);
  });

  it('keeps a photograph under 700 KB', async () => {
    const view = viewBuilder();
    view.image(samplePng(900), [0, 0, 900, 900]);
    const { bytes, width } = await look((await serve({ source: await savedModel(view.model()) })).agent, {});
    expect(bytes.length).within(300_000, 700_000);
    expect(width).below(900);
  });

  it('gives SVG as text, or as a resource when it is large', async () => {
    const { agent, figures } = await serveWide();
    const small = await agent.raw('diagram-svg', { sessionId: 'view', elementIds: [figures[0].id] });
    expect(small.content.map(({ type }) => type)).eql(['text']);
    expect(small.content[0].text).match(/^<svg.*>Node 0</);
    for (const expected of ['glsp://diagrams/view/svg', 'glsp://models/model.archimate/diagrams/view/svg']) {
      const { uri } = await agent.call('diagram-svg', { sessionId: 'view' });
      expect(uri).equal(expected);
      expect((await agent.client.readResource({ uri })).contents[0].text).include('>Node 299<');
      await agent.raw('open-model', { path: 'second', create: true });
    }
    const [{ blob }] = (await agent.client.readResource({ uri: 'glsp://diagrams/view/png' })).contents;
    expect((await pixelsOf(Buffer.from(blob, 'base64'))).width).equal(2000);
    const error = await agent.client.readResource({ uri: 'glsp://diagrams/nope/png' }).catch((error) => error);
    expect(error.code).equal(-32002);
  });

  it('shows the agent its pending changes', async () => {
    const { agent, figures, model } = await serveWide({ approval: 'all' });
    await agent.bulk([['update-element', { id: figures[0].concept, name: 'Proposed' }]]);
    expect(model.get(figures[0].concept).name).equal('Node 0');
    const svg = await agent.raw('diagram-svg', { sessionId: 'view', elementIds: [figures[0].id] });
    expect(svg.content[0].text).include('>Proposed<');
    expect((await agent.client.readResource({ uri: 'glsp://diagrams/view/svg' })).contents[0].text).include(
      '>Proposed<',
    );
    expect(await agent.result('export', { viewId: 'view', format: 'svg' })).include({ includesPending: true });
  });
});

describe('the export tool', () => {
  afterEach(stopServers);

  it('writes one view or all of them, and again over its own files', async () => {
    const { agent, root } = await serveWide();
    expect(await agent.result('export', { viewId: 'view', path: 'docs/wide.pdf' })).include({
      format: 'pdf',
      path: 'docs/wide.pdf',
    });
    expect(pdfText(readFileSync(path.join(root, 'docs/wide.pdf')))).include('Node 299');
    expect(await agent.result('export', { viewId: 'view', format: 'png' })).include({
      path: 'exports/model/Wide.png',
      width: 12000,
    });
    expect(await agent.result('export', { format: 'png', scale: 0.1 })).include({ fileCount: 3 });
    expect(readdirSync(path.join(root, 'exports/model'))).members(['Wide.png', 'Empty.png', 'empty (2).png']);
    expect((await pixelsOf(readFileSync(path.join(root, 'exports/model/Wide.png')))).width).equal(1200);
  });

  it('colours by a property as the command does, with a legend, and refuses a key that nothing has', async () => {
    const { agent, root, file } = await serve();
    await agent.bulk([['update-element', { id: 'billing', properties: { Owner: '<b>Finance' } }]]);
    await agent.call('save-model');
    const [byTool, byCommand] = ['tool.svg', 'command.svg'].map((name) => path.join(root, name));
    await agent.call('export', { viewId: 'main', path: byTool, colourBy: 'Owner' });
    archloom('render', file, '--view', 'main', '--colour-by', 'Owner', '--out', byCommand);
    const svg = readFileSync(byTool, 'utf8');
    expect(readFileSync(byCommand, 'utf8')).equal(svg);
    const count = (colour) => svg.split(`fill="${colour}"`).length - 1;
    // One figure is Finance's and two are Sales's, and each has a swatch.
    expect(['#8ecae6', '#ffb86b', '#b5ffff'].map(count)).eql([2, 3, 0]);
    for (const text of ['Owner', '&lt;b&gt;Finance', 'Sales', 'No value']) expect(svg).include(`>${text}<`);
    expect((await agent.refusal('export', { format: 'png', colourBy: 'owner' })).correction).include('"Owner"');
    expect((await agent.refusal('export', { format: 'xlsx', colourBy: 'Owner' })).correction).include('colourBy');
  });

  it("replaces nobody's file and writes nowhere but in the workspace", async () => {
    const { agent, root } = await serveWide();
    const codeFor = async (target) =>
      (await agent.refusal('export', { viewId: 'view', format: 'svg', path: target })).code;
    await agent.call('export', { viewId: 'view', path: 'edited.svg' });
    for (const name of ['logo.svg', 'edited.svg']) {
      writeFileSync(path.join(root, name), 'mine');
      expect(await codeFor(name)).equal('CONFLICT');
      expect(readFileSync(path.join(root, name), 'utf8')).equal('mine');
    }
    const outside = scratchFolder();
    symlinkSync(outside, path.join(root, 'link'));
    for (const target of [
      path.join(outside, 'a.svg'),
      path.relative(root, path.join(outside, 'a.svg')),
      'link/a.svg',
      'link',
    ])
      expect(await codeFor(target)).equal('NOT_ALLOWED');
    expect(readdirSync(outside)).eql([]);
    expect(await codeFor('model.archimate')).equal('INVALID_ARGUMENT');
  });

  it('writes nothing on a read-only server', async () => {
    const { agent, root } = await serveWide({ readOnly: true });
    expect((await agent.refusal('export', { viewId: 'view', format: 'svg' })).code).equal('READ_ONLY');
    expect(existsSync(path.join(root, 'exports'))).equal(false);
  });
});
