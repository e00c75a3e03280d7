import { VIEWPOINT_NAMES } from '@archloom/core/language';
import {
  absoluteBoundsOf,
  expectRecord,
  folderPath,
  foldForSearch,
  isDrawn,
  parseName,
  unionOf,
  type Model,
  type ViewRecord,
} from '@archloom/core/model';
import type { McpToolResult } from '@eclipse-glsp/server-mcp';
import { injectable } from 'inversify';
import { z } from 'zod';
import type { OpenModel } from '../../../workspace/open-model';
import { drawnInLayerOrder } from '../../providers/view-serializer';
import { pageMeta, pageOf, PAGING } from '../../replies/paging';
import { FIELD_SELECTION, rowMaker, type Row } from '../../replies/record-rows';
import { envelope } from '../../replies/results';
import { model, ModelTool } from '../../tool';
import type { ToolCall } from '../../tool-call';
import { countDrawn } from '../diagram/count-elements';

const input = z.strictObject({
  model,
  name: z.string().optional().describe('Part of it'),
  viewpoint: z.string().optional(),
  viewId: z.string().optional(),
  format: z.enum(['graph', 'tree', 'summary']).optional(),
  ...FIELD_SELECTION,
  ...PAGING,
});
type Args = z.output<typeof input>;

/** Nests the rows of one page. A row whose parent was on an earlier page keeps its parentId. */
function nest(model: Model, rows: readonly Row[]): Row[] {
  const parents = rows.map(({ id }) => model.get(id)?.parent);
  const children = new Map(rows.map(({ id }): [unknown, Row[]] => [id, []]));
  const outermost: Row[] = [];
  for (const [at, row] of rows.entries()) {
    const { parentId, ...rest } = row;
    const siblings = children.get(parents[at]);
    const own = parents.includes(row.id) && { children: children.get(row.id) };
    (siblings ?? outermost).push({ ...(siblings ? rest : row), ...own });
  }
  return outermost;
}

function summaryOf(model: Model, view: ViewRecord): Record<string, unknown> {
  return {
    ...countDrawn(model, view.id),
    bounds: unionOf(model.children(view.id, 'figure').map((figure) => absoluteBoundsOf(model, figure))),
  };
}

@injectable()
export class GetViewsTool extends ModelTool<typeof input> {
  readonly name = 'get-views';
  readonly description =
    "Lists views. With viewId, gives that view's contents: graph (default) has its elements and relationships; tree has its figures as they nest, with boxes and style, and its lines; summary has counts and size.";
  readonly inputSchema = input;

  protected async run(args: Args, call: ToolCall): Promise<McpToolResult> {
    const open = await call.open(args.model);
    return args.viewId === undefined
      ? this.list(args, open, call)
      : this.contents(args, expectRecord(call.read(open), args.viewId, 'view'), open, call);
  }

  private list(args: Args, open: OpenModel, call: ToolCall): McpToolResult {
    const model = call.read(open);
    const viewpoint = args.viewpoint && parseName(VIEWPOINT_NAMES, args.viewpoint);
    const part = foldForSearch(args.name ?? '');
    const views = model
      .all('view')
      .filter((view) => (!viewpoint || view.viewpoint === viewpoint) && foldForSearch(view.name ?? '').includes(part));
    const toRow = rowMaker(call, open, args, 'minimal');
    const page = pageOf(views, args, (view) =>
      toRow(
        view,
        args.fields
          ? {}
          : {
              viewpoint: view.viewpoint,
              folder: folderPath(model, view),
              figures: model.descendants(view.id).filter(({ kind }) => kind === 'figure').length,
            },
      ),
    );
    return envelope(page.rows, pageMeta(page));
  }

  private contents(args: Args, view: ViewRecord, open: OpenModel, call: ToolCall): McpToolResult {
    const model = call.read(open);
    if (args.format === 'summary')
      return envelope({ ...rowMaker(call, open, args, 'full')(view), ...summaryOf(model, view) });
    const heading = { id: view.id, name: view.name, viewpoint: view.viewpoint };
    const ofKind = (rows: Row[], kind: string): Row[] => rows.filter(({ id }) => model.get(id)?.kind === kind);
    if (args.format === 'tree') {
      const drawn = model
        .descendants(view.id)
        .filter(isDrawn)
        .sort((a, b) => Number(a.kind === 'connection') - Number(b.kind === 'connection'));
      const page = pageOf(drawn, args, rowMaker(call, open, args, 'standard'));
      return envelope(
        { ...heading, figures: nest(model, ofKind(page.rows, 'figure')), connections: ofKind(page.rows, 'connection') },
        pageMeta(page),
      );
    }
    const concepts = new Set(drawnInLayerOrder(model, [view.id]).flatMap(({ concept }) => model.find(concept) ?? []));
    const page = pageOf([...concepts], args, rowMaker(call, open, args, 'minimal'));
    return envelope(
      { ...heading, elements: ofKind(page.rows, 'element'), relationships: ofKind(page.rows, 'relationship') },
      pageMeta(page),
    );
  }
}
