import { LAYER_NAMES, RELATIONSHIP_TYPE_NAMES } from '@archloom/core/language';
import { expectRecord, parseName } from '@archloom/core/model';
import type { McpToolResult } from '@eclipse-glsp/server-mcp';
import { injectable } from 'inversify';
import { z } from 'zod';
import { traverse } from '../../../analysis/traversal';
import { pageMeta, pageOf, PAGING } from '../../replies/paging';
import { FIELD_SELECTION, rowMaker } from '../../replies/record-rows';
import { envelope } from '../../replies/results';
import { model, ModelTool } from '../../tool';
import type { ToolCall } from '../../tool-call';

const types = z.array(z.string()).optional();
const input = z.strictObject({
  model,
  elementId: z.string(),
  depth: z.int().min(1).max(50).optional().describe('Hops; 1 by default'),
  direction: z.enum(['outgoing', 'incoming', 'both']).optional(),
  includeTypes: types.describe('Relationship types to follow'),
  excludeTypes: types,
  filterLayer: z.string().optional().describe('Reach only elements of this layer'),
  ...FIELD_SELECTION,
  ...PAGING,
});

const typesOf = (spellings: readonly string[] = []): string[] =>
  spellings.map((type) => parseName(RELATIONSHIP_TYPE_NAMES, type));

@injectable()
export class GetRelationshipsTool extends ModelTool<typeof input> {
  readonly name = 'get-relationships';
  readonly description =
    "An element's relationships and, with depth, those beyond, nearest first. Each row has the concept that it reaches. Serving and realization point from the provider, so what depends on an element is outgoing.";
  readonly inputSchema = input;

  protected async run(args: z.output<typeof input>, call: ToolCall): Promise<McpToolResult> {
    const open = await call.open(args.model);
    const model = call.read(open);
    const start = expectRecord(model, args.elementId, 'element', 'relationship');
    const [included, excluded] = [typesOf(args.includeTypes), typesOf(args.excludeTypes)];
    const layer = args.filterLayer ?? call.agent.filter.layer;
    const hops = traverse(model, start, {
      depth: args.depth ?? 1,
      direction: args.direction ?? 'both',
      follows: (type) => (included.length === 0 || included.includes(type)) && !excluded.includes(type),
      layer: layer ? parseName(LAYER_NAMES, layer) : undefined,
    });
    const [relationshipRow, conceptRow] = [
      rowMaker(call, open, args, 'standard'),
      rowMaker(call, open, args, 'minimal'),
    ];
    const page = pageOf(
      hops.map((hop) => ({ ...hop, id: hop.relationship.id })),
      args,
      ({ relationship, depth, from, to }) => ({
        ...relationshipRow(relationship),
        depth,
        direction: relationship.source === from.id && args.direction !== 'incoming' ? 'outgoing' : 'incoming',
        reaches: conceptRow(to),
      }),
    );
    const reachedCount = new Set(hops.map(({ to }) => to.id).filter((id) => id !== start.id)).size;
    return envelope(page.rows, {
      ...pageMeta(page),
      reachedCount,
      ...(layer && !args.filterLayer && { sessionFilter: { layer } }),
    });
  }
}
