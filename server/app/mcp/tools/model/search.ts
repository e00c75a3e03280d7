import {
  ELEMENT_TYPE_NAMES,
  LAYER_NAMES,
  layerOf,
  RELATIONSHIP_TYPE_NAMES,
  type Vocabulary,
} from '@archloom/core/language';
import {
  compact,
  expectRecord,
  specializationKey,
  parseName,
  search,
  type ConceptRecord,
  type Model,
  type RecordOf,
} from '@archloom/core/model';
import type { McpToolResult } from '@eclipse-glsp/server-mcp';
import { injectable } from 'inversify';
import { z } from 'zod';
import { pageMeta, pageOf, PAGING } from '../../replies/paging';
import { FIELD_SELECTION, rowMaker } from '../../replies/record-rows';
import { envelope } from '../../replies/results';
import { model, ModelTool } from '../../tool';
import type { ToolCall } from '../../tool-call';

const text = z.string().optional();
const common = z.strictObject({
  model,
  query: z.string().max(1000).optional(),
  type: text,
  specialization: text,
  folderId: text,
  ...FIELD_SELECTION,
  ...PAGING,
});
const elementsInput = common.extend({ layer: text });
const relationshipsInput = common.extend({ sourceLayer: text, targetLayer: text });

function matches<K extends ConceptRecord['kind']>(
  model: Model,
  kind: K,
  types: Vocabulary<string>,
  args: z.output<typeof common>,
): RecordOf<K>[] {
  const type = args.type && parseName(types, args.type);
  const folder = args.folderId && expectRecord(model, args.folderId, 'folder');
  const specialization = args.specialization && specializationKey(args.specialization);
  const found: ConceptRecord[] =
    type && !args.query?.trim() ? model.lookup('type', type, kind) : search(model, kind, args.query ?? '');
  return found.filter(
    (concept): concept is RecordOf<K> =>
      (!type || concept.type === type) &&
      (!specialization ||
        (concept.profiles ?? []).some((id) => specializationKey(model.get(id)?.name) === specialization)) &&
      (!folder || [...model.ancestors(concept)].includes(folder)),
  );
}

/** A test for the layer of the element with an id; without a layer, everything passes. */
function inLayer(model: Model, spelling: string | undefined): (id: string | undefined) => boolean {
  const layer = spelling && parseName(LAYER_NAMES, spelling);
  return (id) => {
    const element = layer ? model.find(id, 'element') : undefined;
    return !layer || (!!element && layerOf(element.type) === layer);
  };
}

@injectable()
export class SearchElementsTool extends ModelTool<typeof elementsInput> {
  readonly name = 'search-elements';
  readonly description =
    'Finds elements whose name, documentation or properties hold every word of the query, best first. Case and accents are ignored, and parts of words match. Without a query it lists all that pass the filters. Layers: motivation, strategy, business, application, technology, physical, implementation, other.';
  readonly inputSchema = elementsInput;

  protected async run(args: z.output<typeof elementsInput>, call: ToolCall): Promise<McpToolResult> {
    const open = await call.open(args.model);
    const { filter } = call.agent;
    const defaults: { type?: string; layer?: string } =
      args.type || args.layer ? {} : compact({ type: filter.type, layer: filter.layer });
    const model = call.read(open);
    const passes = inLayer(model, defaults.layer ?? args.layer);
    const found = matches(model, 'element', ELEMENT_TYPE_NAMES, { ...args, ...defaults }).filter(({ id }) =>
      passes(id),
    );
    const page = pageOf(found, args, rowMaker(call, open, args, 'minimal'));
    return envelope(page.rows, {
      ...pageMeta(page),
      ...(Object.keys(defaults).length > 0 && { sessionFilter: defaults }),
    });
  }
}

@injectable()
export class SearchRelationshipsTool extends ModelTool<typeof relationshipsInput> {
  readonly name = 'search-relationships';
  readonly description =
    'As search-elements, for relationships. Most have no text of their own: to find those of an element, use get-relationships.';
  readonly inputSchema = relationshipsInput;

  protected async run(args: z.output<typeof relationshipsInput>, call: ToolCall): Promise<McpToolResult> {
    const open = await call.open(args.model);
    const model = call.read(open);
    const [sourcePasses, targetPasses] = [inLayer(model, args.sourceLayer), inLayer(model, args.targetLayer)];
    const found = matches(model, 'relationship', RELATIONSHIP_TYPE_NAMES, args).filter(
      ({ source, target }) => sourcePasses(source) && targetPasses(target),
    );
    const page = pageOf(found, args, rowMaker(call, open, args, 'standard'));
    return envelope(page.rows, pageMeta(page));
  }
}
