import { ListProblems, type ProblemList } from '@archloom/core/protocol';
import type { ModelLink } from './model-link';

/** A row of an IDE's Problems list. */
export interface ProblemRow {
  readonly isError: boolean;
  readonly message: string;
  readonly rule: string;
  /** The view that it is on, if any. */
  readonly source: string;
  readonly id: string;
  readonly viewId?: string;
}

const PAUSE = 300;
/** A large model is checked less often, so that checking takes at most this share of the time. */
const SHARE = 0.2;

function rowsOf({ problems, counts }: ProblemList): ProblemRow[] {
  const rows = problems
    .filter(({ severity }) => severity !== 'info')
    .map(({ severity, text, remedy, rule, id, viewId, viewName = '' }) => ({
      isError: severity === 'error',
      message: `${text} ${remedy}`,
      rule,
      source: viewName,
      id,
      viewId,
    }));
  const rest = counts.flatMap(([rule, count]) => {
    const first = rows.find((row) => row.rule === rule);
    const more = count - problems.filter((problem) => problem.rule === rule).length;
    const message = `And ${more} more of this kind, which "archloom validate" lists.`;
    return first && more > 0 ? [{ ...first, message, source: '' }] : [];
  });
  return [...rows, ...rest];
}

/** Shows the errors and warnings of a whole model, now and after each pause in its changes. */
export function followProblems(link: ModelLink, show: (rows: readonly ProblemRow[]) => void): { dispose(): void } {
  let [timer, pause]: [ReturnType<typeof setTimeout> | undefined, number] = [undefined, PAUSE];
  const check = async (): Promise<void> => {
    const [own, start] = [timer, Date.now()];
    const list = await (await link.ready()).ask(ListProblems, { scope: 'model' });
    pause = Math.max(PAUSE, (Date.now() - start) / SHARE);
    if (own === timer) show(rowsOf(list));
  };
  // A check that a lost server cuts off is made again when the link is back.
  const checkSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => void check().catch(() => undefined), pause);
  };
  const listeners = [link.onChanged(checkSoon), link.onAttached(checkSoon)];
  checkSoon();
  return {
    dispose() {
      for (const listener of listeners) listener.dispose();
      clearTimeout(timer);
      timer = undefined;
      show([]);
    },
  };
}
