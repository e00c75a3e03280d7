import type { Model, ViewRecord } from '@archloom/core/model';
import {
  CreateModel,
  GetAgentAccess,
  GetOverview,
  ListModels,
  ListViews,
  ResolveLocation,
} from '@archloom/core/protocol';
import { placeOf } from '../model-place';
import { stepSummary, viewListing } from './listed';
import { answer } from './request';

/** Many models still start with the empty view that Archi gave them. */
function firstView(model: Model): ViewRecord | undefined {
  const views = model.all('view');
  return views.find(({ id }) => model.count('parent', id) > 0) ?? views[0];
}

export const modelResponders = [
  answer(ListModels, async ({ workspace, endpoints }) => ({
    models: await workspace.list(),
    readOnly: workspace.readOnly,
    mcpUrl: endpoints.mcpUrl,
  })),

  answer(GetAgentAccess, ({ state, workspace, endpoints }) => ({
    url: endpoints.mcpUrl,
    needsToken: endpoints.needsToken ?? false,
    path: state.sourceUri ?? workspace.root,
  })),

  answer(CreateModel, async ({ workspace }, { path, name }) => workspace.listingOf(await workspace.create(path, name))),

  answer(ListViews, ({ state: { model } }) => model.all('view').map((view) => viewListing(model, view))),

  answer(ResolveLocation, async ({ workspace }, wanted) => {
    const held = workspace.models.find(({ handle }) => handle === wanted.handle);
    const open = held ?? (await workspace.choose(wanted.model));
    const { model } = open.document;
    const view = wanted.view === undefined ? firstView(model) : model.find(wanted.view, 'view');
    return { ...placeOf(workspace, open), rootId: model.rootId, view: view?.id };
  }),

  answer(GetOverview, ({ state: { model, open } }, { viewIds, recordIds = [] }) => {
    const { done, undone } = open.document.history;
    const [undo, redo] = [done.at(-1), undone.at(-1)];
    return {
      rootId: model.rootId,
      name: model.root.name ?? '',
      views: viewIds.flatMap((id) => model.find(id, 'view') ?? []).map((view) => viewListing(model, view)),
      goneIds: recordIds.filter((id) => !model.get(id)),
      undo: undo && stepSummary(undo, false),
      redo: redo && stepSummary(redo, true),
    };
  }),
];
