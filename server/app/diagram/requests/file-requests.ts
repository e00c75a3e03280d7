import { Draft, invert } from '@archloom/core/model';
import { DiscardUnsaved, FindOwner, GetFileStatus, ResolveFileConflict, SaveFile } from '@archloom/core/protocol';
import { PatchWords } from '../../workspace/card';
import { PERSON } from '../edit-action-handler';
import { answer } from './request';

export const fileResponders = [
  answer(GetFileStatus, async ({ state: { open } }) => {
    await open.storage.refresh();
    const { fileStatus, unsaved, model } = open.document;
    const words = unsaved.length > 0 ? new PatchWords(unsaved, new Draft(model, invert(unsaved))) : undefined;
    return { ...fileStatus, unsaved: words?.summary().summary };
  }),

  answer(SaveFile, async ({ state, workspace }) => ({ path: await workspace.save(state.open) })),

  answer(DiscardUnsaved, async ({ state }) => {
    state.checkEditable();
    await state.open.discardUnsaved(PERSON);
    return state.open.document.fileStatus;
  }),

  answer(ResolveFileConflict, async ({ state }, { keep }) => {
    state.checkEditable();
    await state.open.storage.refresh(keep);
    return state.open.document.fileStatus;
  }),

  answer(FindOwner, async ({ workspace }, { path }) => {
    const owner = await workspace.ownerNote(path);
    return { glspUrl: owner?.glspUrl, certificate: owner?.certificate };
  }),
];
