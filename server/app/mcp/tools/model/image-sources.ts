import { messageOf } from '@archloom/core/basics';
import { LIMITS, Refusal } from '@archloom/core/model';
import { AddImageToModel, parseArguments, type OperationData } from '@archloom/core/protocol';
import { readFile, stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import getRawBody from 'raw-body';
import { explainingFailure } from '../../../formats/file-failure';
import { imageTooLarge } from '../../../operations/model/images';
import type { ModelFolder } from '../../../workspace/model-folder';
import type { McpOptions } from '../../mcp-options';

const FETCH_MILLISECONDS = 30_000;

function fromFile(workspace: ModelFolder, filePath: string): Promise<Buffer> {
  const file = workspace.resolve(filePath);
  return explainingFailure(`Cannot read ${filePath}`, async () => {
    const stats = await stat(file);
    if (!stats.isFile()) throw new Refusal('INVALID_ARGUMENT', 'It is not a file.', 'Name a picture.');
    if (stats.size > LIMITS.imageBytes) throw imageTooLarge();
    return readFile(file);
  });
}

async function fromUrl(url: string, { allowImageUrls }: McpOptions): Promise<Buffer> {
  if (!allowImageUrls)
    throw new Refusal(
      'NOT_ALLOWED',
      'This server does not fetch URLs.',
      'Give imageData or filePath, or ask your user to start it with --allow-image-urls.',
    );
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(FETCH_MILLISECONDS), redirect: 'error' });
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    return await getRawBody(Readable.from(response.body), { limit: LIMITS.imageBytes });
  } catch (error) {
    if ((error as { status?: number }).status === 413) throw imageTooLarge();
    throw new Refusal(
      'FILE_ERROR',
      `Cannot fetch the image: ${messageOf(error)}.`,
      'Check the URL; redirects are not followed.',
    );
  }
}

export const addsImage = ({ kind }: OperationData): boolean => kind === AddImageToModel.kind;

/** Turns an image's file or URL into its bytes, so that approval stores the picture that was on the card. */
export async function withImageData(
  operation: OperationData,
  workspace: ModelFolder,
  options: McpOptions,
): Promise<OperationData> {
  const { kind, as, ...params } = operation;
  const { filePath, url, imageData } = parseArguments(AddImageToModel.params, params, kind);
  if ([filePath, url, imageData].filter(Boolean).length !== 1)
    throw new Refusal(
      'INVALID_ARGUMENT',
      `${kind} needs exactly one source.`,
      'Give one of imageData, filePath and url.',
    );
  return {
    kind,
    as,
    imageData:
      imageData ?? (await (filePath ? fromFile(workspace, filePath) : fromUrl(url!, options))).toString('base64'),
  };
}
