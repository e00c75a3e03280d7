import { assess, FAULT_RULES, type Assessment, type Finding } from '@archloom/core/layout';
import { labelOf, type Model } from '@archloom/core/model';
import { buildScene } from '@archloom/core/scene';
import { withPauses } from '../../turns';

/** Reads the model before it returns, and then lets other calls through. */
export const assessView = (model: Model, viewId: string): Promise<Assessment> =>
  withPauses(assess(buildScene(model, viewId)));

export const countsOf = ({ findings }: Assessment): Record<string, number> =>
  Object.fromEntries(findings.map(({ kind, offenders }) => [kind, offenders.length]));

const REMEDIES = {
  place: 'layout; what remains after that takes fewer lines, or a second view',
  space: 'layout {mode:"space"}',
  fit: 'layout {mode:"fit"}',
} as const;

/** What to try when routing has been tried. */
const beyondRouting = (kind: Finding['kind']): string =>
  kind === 'line-on-title'
    ? 'move the title with update-view-object (textAlignment, or verticalTextAlignment "bottom"), then layout'
    : 'layout {mode:"space"} with a larger spacing, or a full layout';

function remedyFor(kind: Finding['kind'], isRouted: boolean): string {
  const { mode } = FAULT_RULES[kind];
  if (mode !== 'route') return REMEDIES[mode];
  return isRouted ? beyondRouting(kind) : `layout {mode:"route"}; if it remains, ${beyondRouting(kind)}`;
}

/** `most` is how many occurrences to name. `isRouted` says that every line has just been routed. */
export function findingRow(
  { kind, grade, offenders }: Finding,
  most: number,
  isRouted = false,
): Record<string, unknown> {
  const { meaning } = FAULT_RULES[kind];
  return {
    kind,
    grade,
    count: offenders.length,
    meaning,
    ids: offenders.slice(0, most),
    remedy: remedyFor(kind, isRouted),
  };
}

export function hubRows(model: Model, { hubs }: Assessment, most: number): Record<string, unknown>[] {
  return hubs.slice(0, most).map((hub) => {
    const figure = model.get(hub.id);
    return { ...hub, name: figure && labelOf(model, figure) };
  });
}
