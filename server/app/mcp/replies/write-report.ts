import { compact, Draft, isDrawn, type Model, type Patch } from '@archloom/core/model';
import type { CardRow, PolicyVerdict } from '@archloom/core/protocol';
import { mainCounts } from '../../analysis/counts';
import { PatchWords, viewsOf } from '../../workspace/card';
import type { EditState, Receipt } from '../../workspace/editing';
import type { OpenModel } from '../../workspace/open-model';
import type { ToolCall } from '../tool-call';
import { rowsWithin } from './paging';

const SIDE_EFFECT_BYTES = 3500;
const MAX_VIEW_IDS = 20;

export interface WriteReport extends PolicyVerdict {
  state: EditState;
  changeId?: string;
  summary?: string;
  /** The views whose figures or lines changed. */
  viewIds?: readonly string[];
  /** What changed besides the records that the call named or made, and what is on a view that it made. */
  alsoChanged?: readonly CardRow[];
  alsoChangedCount?: number;
  modelHolds: { readonly elements: number; readonly relationships: number; readonly views: number };
  reviewUrl?: string;
  replayed?: true;
  note?: string;
}

/** The model as the write left it, or would leave it. */
export function modelAfter(call: ToolCall, open: OpenModel, { state, patch }: Pick<Receipt, 'state' | 'patch'>): Model {
  return state === 'dry-run' ? new Draft(call.read(open), patch) : call.read(open);
}

/** What every write says about itself, whatever it wrote. */
export function stateReport(
  call: ToolCall,
  open: OpenModel,
  { state, changeId, policyFindings, policyFindingCount }: Pick<Receipt, 'state' | 'changeId'> & PolicyVerdict,
  model = call.read(open),
): WriteReport {
  const modelHolds = mainCounts(model);
  const report = compact({ state, changeId, policyFindings, policyFindingCount, modelHolds });
  if (state !== 'pending') return report;
  const note = 'Not applied until your user approves it at reviewUrl. You can keep building on it.';
  return { ...report, reviewUrl: call.services.endpoints.reviewUrl(open.path), note };
}

/** The changes that neither the call nor its outcomes tell of. */
function sideEffects({ patch, outcomes }: Receipt, model: Model): Patch {
  const named = new Set<string | undefined>();
  for (const outcome of outcomes) named.add(outcome?.id).add(outcome?.conceptId);
  const unnamed = patch.filter(({ id }) => !named.has(id));
  if (unnamed.length === 0) return unnamed;
  const renamedThrough = new Set(
    [...named].flatMap((id) => [model.find(id)].filter(isDrawn).map(({ concept }) => concept)),
  );
  const newViews = new Set(patch.flatMap(({ before, after }) => (!before && after?.kind === 'view' ? after.id : [])));
  return unnamed.filter(
    ({ id, after }) =>
      !(after?.kind === 'element' && renamedThrough.has(id)) && !(isDrawn(after) && newViews.has(after.view)),
  );
}

/** Derived from the patch alone, so no tool reports on its own effects. */
export function writeReport(
  call: ToolCall,
  open: OpenModel,
  receipt: Receipt,
  model = modelAfter(call, open, receipt),
): WriteReport {
  const report = stateReport(call, open, receipt, model);
  if (receipt.replayed) report.replayed = true;
  if (receipt.patch.length === 0) return report;

  const words = new PatchWords(receipt.patch, model);
  report.summary = words.headline();
  const viewIds = viewsOf(receipt.patch);
  if (viewIds.length > 0) report.viewIds = viewIds.slice(0, MAX_VIEW_IDS);
  const others = sideEffects(receipt, model);
  if (others.length === 0) return report;

  report.alsoChanged = rowsWithin(words.sorted(others), (change) => words.row(change), SIDE_EFFECT_BYTES);
  if (report.alsoChanged.length === others.length) return report;
  report.alsoChangedCount = others.length;
  if (receipt.changeId)
    report.note = `${report.note ?? ''} list-pending-approvals {changeId} pages through all that changed.`.trim();
  return report;
}
