import { z } from 'zod';
import { defineRequest } from './actions';
import { id } from './fields';

/** Something that two sides did and that cannot both stand. */
export interface MergeConflict {
  readonly id: string;
  readonly object: string;
  /** Absent when the conflict is about the object as a whole. */
  readonly field?: string;
  readonly ours: string;
  readonly theirs: string;
  /** What the merged model holds. */
  readonly outcome: string;
}

/** Why the file cannot be saved until a person decides. "Ours" is the open model, "theirs" the file. */
export interface FileConflict {
  /** `edits`: both changed the same things. `replaced`: the file holds another model. `unreadable`: it holds none. */
  readonly cause: 'edits' | 'replaced' | 'unreadable';
  readonly message: string;
  readonly conflicts: readonly MergeConflict[];
}

/** How an open model stands to its file. */
export interface FileStatus {
  /** Says what work came back from the journal, until that is saved or discarded. */
  readonly restored?: string;
  readonly missing?: boolean;
  readonly conflict?: FileConflict;
}

export function fileNotices({ restored, missing, conflict }: FileStatus): string[] {
  const gone = missing ? 'The file is no longer on the disk. Saving writes it again.' : undefined;
  return [restored, gone, conflict?.message].filter((notice) => notice !== undefined);
}

/** Sent with the first view and on every change. A client that does not take it gets messages. */
export const FILE_STATUS = 'archloom.fileStatus';
export interface FileStatusAction extends FileStatus {
  readonly kind: typeof FILE_STATUS;
}

/** Where an open model is kept. It changes when the file is moved, or when another format is saved as an Archi file. */
export interface ModelPlace {
  /** Relative to the workspace. */
  readonly path: string;
  /** Of the file for an IDE to open. */
  readonly url: string;
  /** Stands for the model wherever it moves, as long as this server runs. */
  readonly handle: string;
}

/** Sent with each view and on every move. */
export const MODEL_PLACE = 'archloom.modelPlace';
export interface ModelPlaceAction extends ModelPlace {
  readonly kind: typeof MODEL_PLACE;
}

/** Sent while the file URL by which the session asked for its model leads to another file, as after a move. */
export const NAME_TAKEN = 'archloom.nameTaken';

/** Sent when a change begins to wait for approval in any model of the server. The session needs no model. */
export const PROPOSED = 'archloom.proposed';
export interface ProposedAction extends ModelPlace {
  readonly kind: typeof PROPOSED;
  /** None was waiting in that model before, as far as this session was told. */
  readonly isFirst: boolean;
}

export const proposalNotice = (path: string): string =>
  `An agent’s changes to ${path === '.' ? 'this folder’s model' : path} wait for your approval.`;

export const GetFileStatus = defineRequest<FileStatus & { unsaved?: string }>('getFileStatus')({});
/** As GLSP's `saveModel`, for a client that needs the outcome. */
export const SaveFile = defineRequest<{ path: string }>('saveFile')({});
/** Goes back to what the file holds now, as a step that can be undone. */
export const DiscardUnsaved = defineRequest<FileStatus>('discardUnsaved')({});
/** Merges with one side winning each conflict. Where nothing can be merged, `ours` saves over the file. */
export const ResolveFileConflict = defineRequest<FileStatus>('resolveFileConflict')({
  keep: z.enum(['ours', 'theirs']),
});
/** Where the other process that owns a model takes editors, credential included. Needs no model in the session. */
export const FindOwner = defineRequest<{ glspUrl?: string; certificate?: string }>('findOwner')({ path: id });
