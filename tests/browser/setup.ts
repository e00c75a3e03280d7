import { closeBrowser, closeTabs, Tab } from '../support/browser';
import { serve, stopServers } from '../support/served';

afterEach(() => closeTabs().finally(stopServers));
after(closeBrowser);

/** A server, by default on the sample model, and a tab on it. */
export async function openEditor({ address = '/', tab: tabOptions = {}, ...options } = {}) {
  const served = await serve(options);
  return { ...served, tab: await Tab.open(served.server.port, address, tabOptions) };
}

export const named = (model, kind, name) => model.all(kind).find((record) => record.name === name);

export const figureOf = (model, name) =>
  model.all('figure').findLast(({ concept }) => concept && concept === named(model, 'element', name)?.id);
