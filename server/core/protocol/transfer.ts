import { z } from 'zod';
import { defineRequest } from './actions';
import type { Card } from './changes';
import { id, ids } from './fields';
import { defineOperation, type OperationData } from './operation';

/** Files into and out of an open model. */

const names = z.array(z.string()).readonly();

const limitSchema = z.object({ id, fields: names, propertyKeys: names });
export type Limit = z.output<typeof limitSchema>;

/** Tells what a file says from what its reader had to supply, so that an import changes only the former. */
const coverageSchema = z.object({
  /** Records for which the file has no id. */
  madeUpIds: ids.readonly(),
  /** Concepts and views that the file puts in no folder. */
  unfiledIds: ids.readonly(),
  /** Fields that the reader fills in for every record. */
  suppliedFields: names.optional(),
  /** Where the file has a place for a value, so that an absent value means an empty one. */
  places: z.array(z.object({ ids: ids.readonly(), fields: names, propertyKeys: names.optional() })).readonly(),
  /** If the model has one of these records, it takes only the values that are named. */
  only: z.array(limitSchema).readonly().optional(),
  /** Records that the file holds, though they are left out here. None of its others can stand for them. */
  takenIds: ids.readonly().optional(),
});
export type Coverage = z.output<typeof coverageSchema>;

/** Carries what was read, and not where from, so it has the same effect whenever it runs again. */
export const ImportModel = defineOperation('import-model', undefined, {
  version: z.literal(1),
  /** The records, as an Archi file in base64. */
  archi: z.string(),
  /** Absent when the source held every field of every record. */
  coverage: coverageSchema.optional(),
  /** It is one part of a large import, whose records already have the ids of their counterparts in the model. */
  matched: z.boolean().optional(),
});

/** Whether a file's short ids, such as 1 and 2, mean the model's objects that have them or objects of its own. */
export const idChoice = z.enum(['same', 'separate']);
export type IdChoice = z.output<typeof idChoice>;

export interface ImportPreview {
  readonly operation: OperationData;
  /** Its rows are only the first. */
  readonly card: Card;
  readonly notices: readonly string[];
  /** Only the edits of an export are taken, and `whole` would change more. */
  readonly passesOver?: boolean;
}

/** Reads uploaded files and changes nothing. Dispatching the operation in the answer makes the import. */
export const PrepareImport = defineRequest<ImportPreview>('prepareImport')({
  files: z.array(z.object({ name: z.string(), base64: z.base64() })).min(1),
  ids: idChoice.optional(),
  whole: z.boolean().optional(),
});

export interface Download {
  readonly name: string;
  readonly base64: string;
  readonly notices: readonly string[];
}

/** The whole model in a format, or as a report. A format that is a folder comes as a zip. */
export const ExportModel = defineRequest<Download>('exportModel')({ format: id });
