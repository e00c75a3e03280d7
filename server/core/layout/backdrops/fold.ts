import type { Box } from '../../model';
import { grown } from '../../scene';
import { lengthInside, strokesOf } from '../boxes';
import type { LayoutGraph } from '../graph';
import type { Drawing } from '../lanes/draw';

/** A graph that the search can place, and the way back from its drawing. Ids that are made up start with a line break. */
export interface Fold {
  readonly graph: LayoutGraph;
  unfold(drawing: Drawing): Drawing;
}

/** The routes that keep away from the boxes. The others have to be found again. */
export function clearOf(routes: Drawing['routes'], boxes: readonly Box[]): Drawing['routes'] {
  const zones = boxes.map((box) => grown(box, 4));
  return new Map(
    [...routes].filter(([, points]) =>
      strokesOf(points).every((stroke) => zones.every((zone) => lengthInside(stroke, zone) === 0)),
    ),
  );
}
