import { sameValue } from '../../model';
import { atLeast, even } from '../boxes';
import type { LayoutNode } from '../graph';
import { evenSize } from '../placement/blocks';
import { inReadingOrder } from '../placement/pack';
import { sizedToText, withBox } from '../scene-graph';
import type { Canvas } from './canvas';

/** The length of border that each line of a hub needs, on the two long sides. */
export const PORT_PITCH = 22;

/** Sizes figures to their text, hubs to their lines and containers to their content. */
export function fit(canvas: Canvas, siblings: readonly LayoutNode[]): void {
  const lines = new Map<string, number>();
  for (const { source, target } of canvas.graph.edges)
    for (const id of [source, target]) lines.set(id, (lines.get(id) ?? 0) + 1);

  /** Returns those that have changed. */
  const fitAll = (nodes: readonly LayoutNode[]): LayoutNode[] =>
    inReadingOrder(nodes).filter(({ id }) => {
      const node = canvas.get(id);
      if (node.fixed) return false;
      if (canvas.children(id).length > 0) {
        canvas.makeWay(fitAll(canvas.children(id)));
        canvas.wrap(id);
      } else {
        const size = sizedToText(node).fit;
        const ports = node.kind === 'element' ? even(((lines.get(id) ?? 0) * PORT_PITCH) / 2) : 0;
        if (size) canvas.put([withBox(node, { ...node, ...atLeast(evenSize(size), { width: ports, height: 0 }) })]);
      }
      return !sameValue(canvas.get(id), node);
    });
  canvas.settle(fitAll(siblings));
}
