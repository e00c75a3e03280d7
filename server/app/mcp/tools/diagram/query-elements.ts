import { CONCEPT_TYPE_NAMES } from '@archloom/core/language';
import {
  expectRecord,
  FIGURE_TYPE_NAMES,
  foldForSearch,
  labelOf,
  LINE_TYPE_NAMES,
  plainLineTypeOf,
  shownType,
} from '@archloom/core/model';
import { McpModelSerializer, type McpToolResult } from '@eclipse-glsp/server-mcp';
import { inject, injectable } from 'inversify';
import { z } from 'zod';
import { expectOnView } from '../../../operations/views/figures';
import type { ViewSerializer } from '../../providers/view-serializer';
import { pageMeta, pageOf, PAGING } from '../../replies/paging';
import { rowMaker } from '../../replies/record-rows';
import { reply } from '../../replies/results';
import { DiagramTool, model, sessionId } from '../../tool';
import type { ToolCall } from '../../tool-call';

const input = z.strictObject({
  sessionId,
  model,
  elementIds: z.array(z.string()).optional(),
  types: z.array(z.string()).optional(),
  labelMatch: z.string().optional(),
  ...PAGING,
});

@injectable()
export class QueryElementsTool extends DiagramTool<typeof input> {
  @inject(McpModelSerializer) private readonly serializer!: ViewSerializer;

  readonly name = 'query-elements';
  readonly description =
    'Finds figures and lines on a view by type and part of their label. With elementIds, gives those in detail, with their style and what is nested in them.';
  readonly inputSchema = input;

  protected run(args: z.output<typeof input>, call: ToolCall): McpToolResult {
    const model = call.read(this.open);
    if (args.elementIds?.length) {
      const ids = args.elementIds.map((id) => expectOnView(model, this.viewId, id, 'figure', 'connection').id);
      const page = pageOf(
        this.serializer.contents(model, ids),
        args,
        rowMaker(call, this.open, { fields: 'full' }, 'full'),
      );
      const containers = ids.filter((id) => model.children(id, 'figure').length > 0);
      return reply({
        mode: 'inspect',
        elements: page.rows,
        ...(containers.length > 0 && { expandedFromContainers: containers }),
        ...pageMeta(page),
      });
    }
    const plainLine = plainLineTypeOf(expectRecord(model, this.viewId, 'view').type);
    const types = (args.types ?? []).flatMap((type) => {
      const line = LINE_TYPE_NAMES.find(type);
      return line ? [line, plainLine] : (CONCEPT_TYPE_NAMES.find(type) ?? FIGURE_TYPE_NAMES.find(type) ?? type);
    });
    const part = foldForSearch(args.labelMatch ?? '');
    const matches = this.serializer
      .contents(model, [this.viewId])
      .filter(
        (drawn) =>
          (types.length === 0 || types.includes(shownType(model, drawn))) &&
          foldForSearch(labelOf(model, drawn)).includes(part),
      );
    const page = pageOf(
      matches,
      args,
      rowMaker(
        call,
        this.open,
        { fields: 'minimal', exclude: ['position', 'size', 'routingPoints', 'parentId'] },
        'minimal',
      ),
    );
    return reply({ mode: 'list', matches: page.rows, truncated: page.nextCursor !== undefined, ...pageMeta(page) });
  }
}
