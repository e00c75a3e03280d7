import { LIMITS } from '@archloom/core/model';
import { expect } from 'chai';
import { once } from 'node:events';
import WebSocket from 'ws';
import { Tab } from '../support/browser';
import { proxyTo } from '../support/proxy';
import { serve, whenStopping } from '../support/served';
import './setup';

const access = { secrets: { token: 'agent', editorKey: 'editor' } };

async function saidOnOpening(port, address = '/#key=editor') {
  const tab = await Tab.open(port, address, { ready: '[role=alert]' });
  return { tab, said: await tab.page.locator('.start').innerText() };
}

describe('an editor that gets no socket', () => {
  for (const [name, options] of Object.entries({ 'with a key': { access }, 'without a key': {} }))
    it(`names a proxy that drops WebSockets, ${name}, and connects once that is mended`, async () => {
      const proxy = await proxyTo((await serve(options)).server.port, { passesSockets: false });
      const { tab, said } = await saidOnOpening(proxy.port);
      expect(said).to.include('proxy').and.include('Upgrade').and.not.include('key');
      proxy.passesSockets = true;
      await tab.drawn('f-crm').waitFor();

      proxy.passesSockets = false;
      proxy.cut();
      await tab.role('alert').getByText(/proxy/).waitFor();
      expect(await tab.drawn('f-crm').isVisible()).to.equal(true);
      tab.forgetNetworkErrors();
    });

  it('gives up a socket that a proxy holds without an answer, says so, and connects once that is mended', async () => {
    const proxy = await proxyTo((await serve()).server.port, { holdsSockets: true });
    const tab = await Tab.open(proxy.port, '/', { ready: 'text=Opening…' });
    await tab.page.clock.install();
    await tab.page.reload();
    await tab.page.getByText('Opening…').waitFor();
    await tab.page.clock.fastForward(10_000);
    await tab
      .role('alert')
      .getByText(/no WebSocket reaches it/)
      .waitFor();
    proxy.holdsSockets = false;
    proxy.cut();
    await tab.drawn('f-crm').waitFor();
    // A socket that works is kept: no other could be had now.
    proxy.holdsSockets = true;
    await tab.page.clock.fastForward(10_000);
    await tab.role('treeitem', 'Applications').dblclick();
    await tab.drawn('g-crm').waitFor();
    tab.forgetNetworkErrors();
  });

  it('gives up a socket that opens and then brings nothing', async () => {
    const { server } = await serve();
    const tab = await Tab.open(server.port);
    let isMute = true;
    await tab.page.routeWebSocket(/glsp/, (socket) => {
      if (!isMute) return void socket.connectToServer();
      socket.onClose(() => {});
      socket.onMessage(() => void tab.page.clock.fastForward(10_000));
    });
    await tab.page.clock.install();
    await tab.page.reload();
    await tab.page.getByText('The server does not answer').waitFor();
    await tab.page.getByText('no answer came through it').waitFor();
    isMute = false;
    await tab.drawn('f-crm').waitFor();
  });

  it('says in plain words that the server cannot be reached, or that asking it took too long', async () => {
    const tab = await Tab.open((await proxyTo((await serve()).server.port, { passesSockets: false })).port, '/', {
      ready: '[role=alert]',
    });
    await tab.page.route(/glsp/, (route) => route.abort());
    await tab.page.getByText('cannot be reached').waitFor();
    // The page's clock does not move this timer.
    await tab.page.evaluate(
      '{ const { timeout } = AbortSignal; AbortSignal.timeout = () => timeout.call(AbortSignal, 50); }',
    );
    await tab.page.route(/glsp/, () => {});
    await tab.page.getByText(/Nothing came from .* in 10 seconds/).waitFor();
    await tab.page.goto('about:blank');
    tab.forgetNetworkErrors();
  });

  it('still names a wrong key behind such a proxy, and says when the server behind it is down', async () => {
    const { server } = await serve({ access });
    const proxy = await proxyTo(server.port);
    const wrong = await saidOnOpening(proxy.port, '/#key=wrong');
    expect(wrong.said).to.include('not the one that the server expects').and.not.include('too many');
    wrong.tab.forgetNetworkErrors();

    const tab = await Tab.open(proxy.port, '/#key=editor');
    await server.close();
    proxy.cut();
    await tab.page.waitForResponse((response) => response.status() === 502);
    expect(await tab.role('alert').innerText()).to.include('does not answer');
    await tab.page.goto('about:blank');
    tab.forgetNetworkErrors(/status of 502/);
  });

  it('names a proxy whose address the server was not told', async () => {
    const { port } = (await serve({ access })).server;
    const { tab, said } = await saidOnOpening((await proxyTo(port, { host: `127.0.0.1:${port}` })).port);
    expect(said).to.include('--public-url').and.not.include('key');
    await tab.page.goto('about:blank');
    tab.forgetNetworkErrors(/status of 403/);
  });

  it('says that too many editors are open, and connects when one closes', async () => {
    const { server } = await serve();
    const sockets = Array.from({ length: LIMITS.editorSockets }, () => whenStopping(new WebSocket(server.glspUrl)));
    await Promise.all(sockets.map((socket) => once(socket, 'open')));
    const { tab, said } = await saidOnOpening(server.port, '/');
    expect(said).to.include('Close some tabs').and.not.include('key');
    sockets[0].close();
    await tab.drawn('f-crm').waitFor();
    tab.forgetNetworkErrors();
  });
});
