import {
  compact,
  CURRENT_MODEL_VERSION,
  FOLDER_TYPES,
  foldText,
  homeFolderType,
  limitExceeded,
  LIMITS,
  ModelStore,
  nameKey,
  TOP_FOLDERS,
  type ConceptRecord,
  type FolderType,
  type ModelRecord,
  type RecordOf,
  type RootRecord,
  type ViewRecord,
} from '@archloom/core/model';
import type { Coverage } from '@archloom/core/protocol';
import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { ModelContent } from './content';

type Without<R, K extends string> = R extends unknown ? Omit<R, K> : never;
export type NewRecord<R extends ModelRecord = ModelRecord> = Without<R, 'order'>;

/** An id that is the same whenever its parts are. */
export function stableId(...parts: readonly (string | number | undefined)[]): string {
  return `id-${bytesToHex(sha1(utf8ToBytes(JSON.stringify(parts)))).slice(0, 24)}`;
}

/** Of every model whose file gives it none. It cannot come from the content, since it must outlast edits of the file. */
export const NO_MODEL_ID = stableId('model');

/** A model under construction by the reader of a format that is not Archi's. It starts with Archi's top folders. */
export class ModelBuilder extends ModelStore {
  readonly notices: string[] = [];
  private readonly madeUpIds = new Set<string>();
  private readonly unfiledIds = new Set<string>();
  private readonly places = new Map<string, Coverage['places'][number] & { ids: string[] }>();
  private readonly topFolders = new Map<FolderType, string>();
  private readonly occurrences = new Map<string, number>();

  constructor({ id, ...fields }: Partial<RootRecord>) {
    const root = { kind: 'model', id: id ?? NO_MODEL_ID, order: 0, version: CURRENT_MODEL_VERSION } as const;
    super([compact({ ...root, ...fields })]);
    if (id === undefined) this.madeUpIds.add(root.id);
    for (const folderType of FOLDER_TYPES) {
      const folder = { id: this.madeUpId(root.id, folderType), name: TOP_FOLDERS[folderType], folderType };
      this.topFolders.set(folderType, this.add({ kind: 'folder', parent: root.id, ...folder }).id);
    }
  }

  /** The id must be free. */
  add<R extends NewRecord>(fields: R): RecordOf<R['kind']> {
    const unordered: NewRecord = fields;
    this.apply([{ id: fields.id, after: compact({ ...unordered, order: this.lastOrder + 1 }) }]);
    return this.find<R['kind']>(fields.id)!;
  }

  /** Adds a concept or view to the top folder of its type, until `file` puts it elsewhere. */
  addUnfiled<R extends NewRecord<ConceptRecord | ViewRecord>>(fields: R): RecordOf<R['kind']> {
    this.unfiledIds.add(fields.id);
    return this.add<R>({ ...fields, parent: this.topFolder(homeFolderType(fields)) });
  }

  update<R extends ModelRecord>(record: R, fields: Partial<R>): void {
    this.apply([{ id: record.id, after: compact({ ...this.get(record.id)!, ...fields }) }]);
  }

  remove(id: string): void {
    this.apply([{ id }]);
  }

  isMadeUp(id: string): boolean {
    return this.madeUpIds.has(id);
  }

  isUnfiled(id: string): boolean {
    return this.unfiledIds.has(id);
  }

  file(record: ModelRecord, parent: string): void {
    this.unfiledIds.delete(record.id);
    this.update(record, { parent });
  }

  /** An id for something that the file gives none. The same parts give the same id. */
  madeUpId(...parts: readonly (string | number | undefined)[]): string {
    const id = stableId(...parts);
    this.madeUpIds.add(id);
    return id;
  }

  /** As `madeUpId`, but each call with the same parts gives the next of a stable sequence of free ids. */
  nextMadeUpId(...parts: readonly (string | undefined)[]): string {
    return this.nextMadeUpIdExcept(() => false, ...parts);
  }

  nextMadeUpIdExcept(isTaken: (id: string) => boolean, ...parts: readonly (string | undefined)[]): string {
    for (;;) {
      const id = stableId(...parts, this.occurrence(...parts));
      if (this.get(id) ?? isTaken(id)) continue;
      this.madeUpIds.add(id);
      return id;
    }
  }

  /** How often these parts have been counted before. */
  occurrence(...parts: readonly (string | undefined)[]): number {
    const key = parts.join('\0');
    const count = this.occurrences.get(key) ?? 0;
    this.occurrences.set(key, count + 1);
    return count;
  }

  topFolder(type: FolderType): string {
    return this.topFolders.get(type)!;
  }

  /** The folder at a path of names below a top folder, made if need be. Case and spacing tell no two apart. */
  folderAt(type: FolderType, names: readonly string[]): string {
    checkNesting(names.length, 'folders');
    return names.reduce((parent, name) => {
      const id = this.madeUpId('folder', nameKey(parent, name));
      return (this.get(id) ?? this.add({ kind: 'folder', id, parent, name })).id;
    }, this.topFolder(type));
  }

  /** The specialization of this type and name, made if need be. */
  profile(conceptType: string, name: string): string {
    const id = this.madeUpId('profile', conceptType, foldText(name).trim());
    return (this.get(id) ?? this.add({ kind: 'profile', id, parent: this.rootId, name, conceptType })).id;
  }

  /** Notes that the file has a place for these values of a record. */
  covers(id: string, fields: readonly string[], propertyKeys?: readonly string[]): void {
    const key = `${fields.join()}\0${propertyKeys?.join('\0')}`;
    if (!this.places.has(key)) this.places.set(key, compact({ ids: [], fields, propertyKeys }));
    this.places.get(key)!.ids.push(id);
  }

  content(suppliedFields?: readonly string[]): ModelContent {
    const present = (ids: Iterable<string>): string[] => [...ids].filter((id) => this.get(id));
    return {
      records: [...this.records()],
      notices: this.notices,
      coverage: {
        madeUpIds: present(this.madeUpIds),
        unfiledIds: present(this.unfiledIds),
        suppliedFields,
        places: [...this.places.values()],
      },
    };
  }
}

export function checkNesting(depth: number, what: string): void {
  if (depth > LIMITS.nestingDepth)
    throw limitExceeded(`The nesting of ${what}`, LIMITS.nestingDepth, 'levels', `Flatten the ${what}.`);
}

/** Absent lists and empty ones have one form. */
export function nonEmpty<T>(items: readonly T[]): readonly T[] | undefined {
  return items.length > 0 ? items : undefined;
}
