import { endOf } from '../boxes';
import { Nesting, titleBoxOf, type LayoutEdge, type LayoutNode } from '../graph';

/** What a line needs to run between a title and the figures below it, beyond the gap that is always there. */
export const PASSAGE = 20;
/** A line leaves a figure at least this far from a corner. */
const CORNER_ROOM = 12;

/**
 * The containers whose title covers the whole top of a figure in their first row, from which a line leads up and out.
 * Without a passage under the title, that line has to go through it or round the container.
 */
export function needingPassage(nodes: readonly LayoutNode[], edges: readonly LayoutEdge[]): Set<string> {
  const nesting = new Nesting(nodes);
  const blocks = (container: LayoutNode, figure: LayoutNode): boolean => {
    const title = container.title?.foot === undefined && titleBoxOf(container);
    if (!title || title.x > figure.x + CORNER_ROOM || endOf(title, 'x') < endOf(figure, 'x') - CORNER_ROOM)
      return false;
    return nesting.children(container.id).every((child) => endOf(child, 'y') > figure.y);
  };
  const blocking = edges.flatMap(({ source, target }) => {
    const [from, to] = [nesting.get(source), nesting.get(target)];
    if (!from || !to) return [];
    const [upper, lower] = from.y < to.y ? [from, to] : [to, from];
    return nesting.lineage(lower.parent).filter((outer) => endOf(upper, 'y') <= outer.y && blocks(outer, lower));
  });
  return new Set(blocking.map(({ id }) => id));
}
