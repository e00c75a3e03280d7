import { centreOf, encloses } from '@archloom/core/model';
import { defaultFill, grown, rectanglePath } from '@archloom/core/scene';
import { memo, useMemo, type PointerEvent, type ReactNode } from 'react';
import type { Drawing } from '../diagram/drawing';
import { minus } from '../diagram/plane';
import { useEditor, useEditorState } from '../hooks';

/** In screen pixels. */
const [WIDEST, HIGHEST] = [150, 110];

/** One path for each colour at each depth of nesting, so that a large view costs a few elements. */
const Figures = memo(function Figures({ drawing }: { drawing: Drawing }): ReactNode {
  const levels: Map<string, string>[] = [];
  for (const { id, type, look, box } of drawing.figures.values()) {
    const paths = (levels[[...drawing.lineage(id)].length] ??= new Map<string, string>());
    // An actor's fill is the ink of its strokes.
    const fill = type === 'SketchModelActor' ? 'none' : (look.fillColor ?? defaultFill(type));
    paths.set(fill, (paths.get(fill) ?? '') + rectanglePath(box));
  }
  return levels.flatMap((paths, depth) => [...paths].map(([fill, d]) => <path key={depth + fill} d={d} fill={fill} />));
});

/** The whole view in small, while some of it is out of sight. Pointing at it scrolls there. */
export function OverviewMap(): ReactNode {
  const { viewport } = useEditor().canvas;
  const { drawing, visible, zoom } = useEditorState(({ drawing, visible, zoom }) => ({ drawing, visible, zoom }));
  const all = useMemo(() => drawing.extent(), [drawing]);
  if (!all || visible.width <= 0 || encloses(grown(visible, 2), all)) return undefined;
  const frame = grown(all, Math.max(all.width, all.height) / 20);
  const scale = Math.min(WIDEST / frame.width, HIGHEST / frame.height);
  function scrollTo({ clientX, clientY, currentTarget, buttons, pointerId }: PointerEvent<SVGElement>): void {
    if (buttons !== 1) return;
    currentTarget.setPointerCapture(pointerId);
    const { x, y } = minus({ x: clientX, y: clientY }, currentTarget.getBoundingClientRect());
    const way = minus({ x: frame.x + x / scale, y: frame.y + y / scale }, centreOf(viewport.visible));
    viewport.scrollBy({ x: way.x * zoom, y: way.y * zoom });
  }
  return (
    <svg
      className="overview-map"
      aria-hidden
      width={frame.width * scale}
      height={frame.height * scale}
      viewBox={`${frame.x} ${frame.y} ${frame.width} ${frame.height}`}
      onPointerDown={scrollTo}
      onPointerMove={scrollTo}
    >
      <Figures drawing={drawing} />
      <rect {...visible} />
    </svg>
  );
}
