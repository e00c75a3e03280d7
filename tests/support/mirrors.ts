import { Dataset } from '@archloom/app/analysis/graph/dataset';
import { ModelMirror } from '@archloom/app/analysis/graph/model-mirror';
import { WHOLE_GRAPH } from '@archloom/app/analysis/graph/model-parts';
import { REQUESTS } from '@archloom/app/analysis/graph/model-requests';
import { ModelSource } from '@archloom/app/analysis/graph/model-source';
import { LIVE_MODEL } from '@archloom/app/analysis/graph/profiles';
import { answer, prepare } from '@archloom/app/analysis/questions/ask';
import { Catalogue } from '@archloom/app/analysis/questions/catalogue';
import { atOnce } from '@archloom/app/turns';
import { Draft } from '@archloom/core/model';

/** A mirror on this thread. `moveTo` brings it to the committed model, or to that with a patch on it. */
export function bareMirror(model, document) {
  const source = new ModelSource(model);
  document?.subscribe((event) => event.type === 'changed' && source.noteCommitted(event.patch));
  const mirror = new ModelMirror(async (kind, input) => atOnce(REQUESTS[kind](source, input)), model.rootId, 'Sample');
  const moveTo = (patch = []) =>
    mirror.apply(atOnce(source.moveTo({ model: new Draft(model, patch), uncommitted: patch.map(({ id }) => id) })));
  return Object.assign(mirror, { source, moveTo });
}

export async function wholeMirror(model, document) {
  const mirror = bareMirror(model, document);
  await mirror.storeWith([WHOLE_GRAPH]);
  return mirror;
}

export const datasetOf = (mirror, profile = LIVE_MODEL) =>
  Dataset.open({ name: 'm', store: mirror.store, model: mirror }, profile);

export async function rowsFrom(mirror, asking) {
  const dataset = await datasetOf(mirror);
  const ask = async () => (await answer(dataset, await prepare(dataset, await Catalogue.load([]), asking))).rows;
  return ask().catch(({ code }) => code);
}
