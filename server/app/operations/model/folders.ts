import {
  describe,
  expectRecord,
  homeFolderType,
  nameKey,
  plural,
  Refusal,
  TOP_FOLDERS,
  topFolder,
  type FolderRecord,
  type Model,
  type ModelRecord,
  type Transaction,
} from '@archloom/core/model';
import { CreateFolder, DeleteFolder, MoveToFolder, UpdateFolder } from '@archloom/core/protocol';
import { handle, type Edit } from '../handler';
import { textFields } from '../text-fields';
import { checkDepth } from '../views/figures';

/** The folder that was asked for or else the record's top folder, which is made if the file lacks it. */
export function folderFor(
  { model, newId }: Edit,
  record: Parameters<typeof homeFolderType>[0],
  folderId?: string,
): string {
  if (folderId !== undefined) return expectRecord(model, folderId, 'folder').id;
  const folderType = homeFolderType(record);
  return (
    topFolder(model, folderType) ??
    model.add({
      kind: 'folder',
      id: newId(folderType),
      parent: model.rootId,
      name: TOP_FOLDERS[folderType],
      folderType,
    })
  ).id;
}

/** Makes a record the last child of a folder or figure. */
export function moveInto(model: Transaction, record: ModelRecord, parentId: string): void {
  const parent = expectRecord(model, parentId);
  if ([parent, ...model.ancestors(parent)].some(({ id }) => id === record.id)) {
    throw new Refusal(
      'INTEGRITY',
      `The ${describe(model, record)} cannot be put inside itself.`,
      'Choose a place outside it.',
    );
  }
  if (record.parent !== parentId) model.update(record, { parent: parentId, order: model.lastOrder + 1 });
}

export function checkNotTopFolder(model: Model, record: ModelRecord): void {
  if (record.kind !== 'folder' || record.folderType === undefined) return;
  throw new Refusal(
    'NOT_ALLOWED',
    `The top ${describe(model, record)} cannot be moved or deleted.`,
    'Work on what is inside it.',
  );
}

const expectFolder = (model: Model, id: string): FolderRecord => expectRecord(model, id, 'folder');

export const folderHandlers = [
  handle(CreateFolder, ({ model, newId }, params) => {
    const parent = expectFolder(model, params.parentId);
    checkDepth(model, parent);
    const existing = !params.force && model.lookup('name', nameKey(parent.id, params.name), 'folder')[0];
    return existing
      ? { id: existing.id, reused: true }
      : { id: model.add({ kind: 'folder', id: newId(), parent: parent.id, ...textFields(params) }).id };
  }),

  handle(UpdateFolder, ({ model }, params) => {
    const folder = expectFolder(model, params.id);
    return { id: model.update(folder, textFields(params, folder)).id };
  }),

  handle(MoveToFolder, ({ model }, { objectId, targetFolderId }) => {
    const record = expectRecord(model, objectId, 'element', 'relationship', 'view', 'folder');
    const target = expectFolder(model, targetFolderId);
    checkNotTopFolder(model, record);
    if (record.kind === 'folder') checkDepth(model, target);
    moveInto(model, record, target.id);
    return { id: objectId };
  }),

  handle(DeleteFolder, ({ model }, { folderId, force }) => {
    const folder = expectFolder(model, folderId);
    checkNotTopFolder(model, folder);
    const count = model.count('parent', folderId);
    if (count > 0 && !force)
      throw new Refusal(
        'IN_USE',
        `The ${describe(model, folder)} holds ${plural(count, 'item')}.`,
        'Move them out, or set force to delete them from the model.',
      );
    model.remove(folderId);
    return { id: folderId };
  }),
];
