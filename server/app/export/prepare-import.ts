import { Refusal, type Model, type ModelFormat } from '@archloom/core/model';
import type { OperationData } from '@archloom/core/protocol';
import type { MessagePort } from 'node:worker_threads';
import { explainingFailure } from '../formats/file-failure';
import { inItsIdSet, recordsWithSharedIds, withOwnImages } from '../formats/content-ids';
import { importOperation } from '../formats/import-operation';
import { importInParts, RECORDS_A_PART } from '../formats/import-parts';
import { readModelFile } from '../formats/model-file';
import {
  holdsRepositoryOrTables,
  isTableName,
  readModelBytes,
  readModelFolder,
  type FormatContent,
  type ReadOptions,
} from '../formats/read-model';
import { unpackModel, type PackedRecords } from '../workspace/threads/packed-records';

interface Upload {
  readonly name: string;
  readonly base64: string;
}

export type ImportSource = Pick<ReadOptions, 'ids' | 'whole'> &
  ({ readonly file: string; readonly encoding?: string } | { readonly uploads: readonly Upload[] });

export interface PreparedImport {
  readonly format: ModelFormat;
  /** To be dispatched as one step. */
  readonly operations: OperationData[];
  readonly notices: readonly string[];
  readonly passesOver?: boolean;
}

function readUploads(uploads: readonly Upload[], options: ReadOptions): Promise<FormatContent> {
  const files = new Map(uploads.map(({ name, base64 }) => [name, Buffer.from(base64, 'base64')]));
  const { name } = uploads[0]!;
  return explainingFailure(`Cannot read ${files.size > 1 ? 'the files' : name}`, () => {
    if (files.size === 1) return readModelBytes(name, files.get(name)!, options);
    const names = [...files.keys()];
    const isFolder = names.some((file) => file.includes('/'));
    if (isFolder ? holdsRepositoryOrTables(files) : names.every(isTableName)) return readModelFolder(files, options);
    throw new Refusal(
      'INVALID_ARGUMENT',
      isFolder
        ? 'The folder holds no coArchi repository and no CSV files.'
        : 'Only CSV files can be imported together.',
      'Import other files one at a time.',
    );
  });
}

/** A file up to this size is read in less time than it takes to send a large model to a worker. */
const SMALL_FILE_BYTES = 100_000;

/** `model` gives the open model, if the file needs it, and is told whether that file is small. */
export async function prepareImport(
  source: ImportSource,
  model: (isSmall: boolean) => Model | Promise<Model>,
): Promise<PreparedImport> {
  const { ids, whole } = source;
  const known = (bytes: number): Model | Promise<Model> => model(bytes <= SMALL_FILE_BYTES);
  let content: FormatContent = await ('file' in source
    ? readModelFile(source.file, { known, ids, whole, encoding: source.encoding })
    : readUploads(source.uploads, { known, ids, whole }));
  const isOnePart = content.records.length <= RECORDS_A_PART;
  const hasImages = content.records.some(({ kind }) => kind === 'image');
  if (hasImages) content = withOwnImages(content, await model(false));
  // The reader of tables has chosen their set already, since rows may refer to the model. The edits of an export are of its own.
  const isSettled = content.format === 'csv' || content.format === 'xlsx' || content.coverage?.only;
  if (!isSettled && recordsWithSharedIds(content).length > 0)
    content = inItsIdSet(content, await model(isOnePart && !hasImages), ids);
  const { format, notices, passesOver } = content;
  if (isOnePart) return { format, notices, passesOver, operations: [importOperation(content)] };
  const { operations, warnings } = importInParts(content, await model(false));
  return { format, notices: [...notices, ...warnings], passesOver, operations };
}

class SmallFile extends Error {}

/**
 * The worker's side of `readImport`. A message on `port` is answered with the open model. It gives nothing for a small
 * file that needs the model, and is to be read beside the model.
 */
export async function prepareUnlessSmall({
  source,
  port,
}: {
  source: ImportSource;
  port: MessagePort;
}): Promise<PreparedImport | undefined> {
  let model: Promise<Model> | undefined;
  const ask = async (): Promise<Model> => {
    port.postMessage('model');
    return unpackModel(await new Promise<PackedRecords>((resolve) => port.once('message', resolve)));
  };
  const known = (isSmall: boolean): Promise<Model> => {
    if (isSmall) throw new SmallFile();
    return (model ??= ask());
  };
  try {
    return await prepareImport(source, known);
  } catch (error) {
    if (error instanceof SmallFile) return undefined;
    throw error;
  }
}
