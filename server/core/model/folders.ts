import { layerOf, type Layer } from '../language';
import type { Model } from './model';
import type { FolderRecord, ModelRecord } from './records';

/** The top folders of every Archi model, by type, in Archi's order. */
export const TOP_FOLDERS = {
  strategy: 'Strategy',
  business: 'Business',
  application: 'Application',
  technology: 'Technology & Physical',
  motivation: 'Motivation',
  implementation_migration: 'Implementation & Migration',
  other: 'Other',
  relations: 'Relations',
  diagrams: 'Views',
} as const;
export type FolderType = keyof typeof TOP_FOLDERS;
export const FOLDER_TYPES = Object.keys(TOP_FOLDERS) as readonly FolderType[];

const FOLDER_OF_LAYER: Readonly<Record<Layer, FolderType>> = {
  motivation: 'motivation',
  strategy: 'strategy',
  business: 'business',
  application: 'application',
  technology: 'technology',
  physical: 'technology',
  implementation: 'implementation_migration',
  other: 'other',
};

/** The top folder under which Archi requires a concept or view to sit. */
export function homeFolderType(record: { kind: 'element' | 'relationship' | 'view'; type: string }): FolderType {
  if (record.kind === 'element') return FOLDER_OF_LAYER[layerOf(record.type)];
  return record.kind === 'view' ? 'diagrams' : 'relations';
}

export function topFolder(model: Model, type: FolderType): FolderRecord | undefined {
  return model.children(model.rootId, 'folder').find(({ folderType }) => folderType === type);
}

/** The folders that lead to a record, from the top down, with the record itself if it is a folder. */
export function folderChain(model: Model, record: ModelRecord): FolderRecord[] {
  const chain: FolderRecord[] = [];
  for (let link: ModelRecord | undefined = record; link; link = model.find(link.parent))
    if (link.kind === 'folder') chain.push(link);
  return chain.reverse();
}

export function folderPath(model: Model, record: ModelRecord): string {
  return folderChain(model, record)
    .map(({ name }) => name ?? '')
    .join('/');
}

/** The model version that Archi 5 writes. */
export const CURRENT_MODEL_VERSION = '5.0.0';

export function emptyModelRecords(name: string, newId: () => string): ModelRecord[] {
  const id = newId();
  return [
    { kind: 'model', id, order: 0, name, version: CURRENT_MODEL_VERSION },
    ...FOLDER_TYPES.map((folderType, at): FolderRecord => ({
      kind: 'folder',
      id: newId(),
      parent: id,
      order: at + 1,
      name: TOP_FOLDERS[folderType],
      folderType,
    })),
  ];
}

/** What a person starts from. As in Archi, it has a view to draw on. */
export function newModelRecords(name: string, newId: () => string): ModelRecord[] {
  const records = emptyModelRecords(name, newId);
  const parent = records.find((record) => record.kind === 'folder' && record.folderType === 'diagrams')!.id;
  const type = 'ArchimateDiagramModel';
  return [...records, { kind: 'view', type, id: newId(), parent, order: records.length, name: 'Default View' }];
}
