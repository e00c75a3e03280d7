import { Refusal, shorten } from '@archloom/core/model';
import type { OpenModel } from '../workspace/open-model';
import type { ToolCall } from './tool-call';

export interface SessionTarget {
  readonly open: OpenModel;
  readonly viewId?: string;
}

/** What `sessionId` names: an open editor, a view of any open model, or with neither the model as a whole. */
export async function targetOf(
  call: ToolCall,
  { sessionId, model }: { sessionId?: string; model?: string },
): Promise<SessionTarget> {
  const { workspace } = call;
  const { editors } = call.services;
  if (sessionId === undefined) return { open: await call.open(model) };
  const editor = editors
    .list()
    .find(({ state }) => state.clientId === sessionId && workspace.models.includes(state.open));
  if (editor) return { open: editor.state.open, viewId: editor.state.viewId };

  const candidates = model !== undefined || workspace.models.length === 0 ? [await call.open(model)] : workspace.models;
  for (const { editing } of candidates) await editing.pending.catchUp();
  const [open, ...others] = candidates.filter((candidate) => call.read(candidate).find(sessionId, 'view'));
  if (!open)
    throw new Refusal(
      'NOT_FOUND',
      `No view or open editor has the id "${shorten(sessionId, 80)}".`,
      'get-views lists the views; any of their ids is a sessionId.',
    );
  if (others.length === 0) return { open, viewId: sessionId };
  throw new Refusal('AMBIGUOUS', 'Several open models have a view with this id.', 'Name one with "model".', {
    alternatives: [open, ...others].map((other) => call.pathOf(other)),
  });
}
