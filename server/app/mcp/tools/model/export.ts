import { expectRecord, Refusal } from '@archloom/core/model';
import { checkColourKey } from '@archloom/core/scene';
import type { McpToolResult } from '@eclipse-glsp/server-mcp';
import { injectable } from 'inversify';
import path from 'node:path';
import { z } from 'zod';
import { writeExport, writeExportFolder } from '../../../export/export-file';
import { EXPORT_FORMATS, type ExportFormat } from '../../../export/export-format';
import { viewFileNames } from '../../../export/pictures/picture-files';
import { inPictureLanes } from '../../../export/pictures/render-picture';
import type { OpenModel } from '../../../workspace/open-model';
import { envelope } from '../../replies/results';
import { model, ModelTool } from '../../tool';
import type { ToolCall } from '../../tool-call';

const FOLDER = 'exports';
const ROWS_SHOWN = 20;

const input = z.strictObject({
  model,
  format: z
    .enum(EXPORT_FORMATS.map(({ name }) => name))
    .optional()
    .describe("Default: by path's ending"),
  viewId: z.string().optional().describe('For a picture. Without it, every view is drawn and path is a folder'),
  path: z.string().min(1).optional().describe(`Inside the workspace; default: under ${FOLDER}/`),
  scale: z.number().min(0.01).max(20).optional(),
  quality: z.number().min(1).max(100).optional().describe('For jpg'),
  colourBy: z.string().optional().describe("A property's key: a heat map of its values, with a legend"),
});
type Input = z.output<typeof input>;

function chooseFormat({ format, path: target = '' }: Input): ExportFormat {
  const ending = path.extname(target).toLowerCase();
  const chosen = EXPORT_FORMATS.find(({ name, endings, folder }) =>
    format ? name === format : !folder && endings.includes(ending),
  );
  if (chosen) return chosen;
  throw new Refusal('INVALID_ARGUMENT', 'The format is not given, and path does not tell it.', 'Give a format.', {
    alternatives: EXPORT_FORMATS.map(({ name }) => name),
  });
}

/** The files to write, each with its view. */
function plan(call: ToolCall, open: OpenModel, format: ExportFormat, args: Input): [path: string, viewId?: string][] {
  const model = call.read(open);
  const { root } = call.workspace;
  const own = path.relative(root, open.file) || path.basename(open.file);
  const [stem, ending] = [own.slice(0, own.length - path.extname(own).length), format.endings[0]];
  const viewId = args.viewId === undefined ? undefined : expectRecord(model, args.viewId, 'view').id;
  const pathEnding = path.extname(args.path ?? '').toLowerCase();
  const forPictures = (['viewId', 'colourBy'] as const).find((name) => args[name] !== undefined);
  if (!format.perView && forPictures)
    throw new Refusal(
      'INVALID_ARGUMENT',
      `The format ${format.name} holds the whole model.`,
      `Leave out ${forPictures}.`,
    );
  if (!format.perView)
    return [[args.path ?? path.join(root, FOLDER, stem + (format.folder ? `-${format.name}` : ending))]];
  if (viewId !== undefined && pathEnding) return [[args.path!, viewId]];
  if (EXPORT_FORMATS.some(({ perView, endings }) => perView && endings.includes(pathEnding)))
    throw new Refusal('INVALID_ARGUMENT', 'A picture file holds one view.', 'Give a viewId, or a folder as path.');
  return [...viewFileNames(model.all('view'))]
    .filter(([id]) => viewId === undefined || id === viewId)
    .map(([id, name]) => [
      path.join(call.workspace.resolve(args.path ?? path.join(root, FOLDER, stem)), name + ending),
      id,
    ]);
}

@injectable()
export class ExportTool extends ModelTool<typeof input> {
  readonly name = 'export';
  readonly description =
    'Writes files for your user, with your pending changes: views as pictures, the model in another format (notices name what that cannot hold), or a report. It replaces only its own earlier exports. To look at a view yourself, use diagram-png.';
  readonly inputSchema = input;
  override readonly effect = 'adds';

  protected async run(args: Input, call: ToolCall): Promise<McpToolResult> {
    const open = await call.open(args.model);
    const format = chooseFormat(args);
    const targets = plan(call, open, format, args);
    const { scale, quality, colourBy } = args;
    checkColourKey(
      call.read(open),
      targets.flatMap(([, viewId]) => viewId ?? []),
      colourBy,
    );
    const outcomes: object[] = [];
    const failures: Refusal[] = [];
    const notices = new Set<string>();
    await inPictureLanes(targets, async ([target, viewId], at) => {
      await call.reportProgress(at, targets.length);
      try {
        const exported = await format.write(call.read(open), { viewId, scale, quality, colourBy, signal: call.signal });
        const { workspace } = call;
        const written = await (format.folder && !/\.zip$/i.test(target)
          ? writeExportFolder(workspace, target, exported.bytes)
          : writeExport(workspace, target, format.endings, exported.bytes));
        outcomes[at] = { path: written, viewId, bytes: exported.bytes.length, ...exported.facts };
        exported.notices.forEach((notice) => notices.add(notice));
      } catch (error) {
        // One file that is refused does not cost the others.
        if (!(error instanceof Refusal)) throw error;
        failures.push(error);
      }
    });
    const files = outcomes.filter(Boolean);
    if (files.length === 0 && failures[0]) throw failures[0];
    const result = {
      format: format.name,
      ...(targets.length === 1 ? files[0] : { fileCount: files.length, files: files.slice(0, ROWS_SHOWN) }),
      ...(failures.length > 0 && {
        failureCount: failures.length,
        failures: failures.slice(0, ROWS_SHOWN).map(({ message }) => message),
      }),
      ...(notices.size > 0 && { notices: [...notices].slice(0, ROWS_SHOWN) }),
      ...((open.editing.pending.size > 0 || call.agent.batchOn(open)) && { includesPending: true }),
    };
    return envelope(result);
  }
}
