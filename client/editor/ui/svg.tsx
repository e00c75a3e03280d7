import type { Box } from '@archloom/core/model';
import { svgElementOf, type Picture, type SvgElement } from '@archloom/core/scene';
import { createElement, useMemo, type ReactNode } from 'react';

const camelCase = (name: string): string => name.replace(/-./g, (pair) => pair[1]!.toUpperCase());

export function reactNodeOf({ tag, attrs, children, text }: SvgElement, key: number): ReactNode {
  const props = Object.fromEntries(Object.entries(attrs).map(([name, value]) => [camelCase(name), value]));
  return createElement(tag, { ...props, key }, children?.map(reactNodeOf) ?? text);
}

interface PictureProps {
  readonly picture: Picture;
  /** Addresses by id. */
  readonly images?: Readonly<Record<string, string>>;
  /** The part to show. */
  readonly frame: Box;
  readonly maxWidth: number;
  readonly label: string;
}

export function PictureView({ picture, images, frame, maxWidth, label }: PictureProps): ReactNode {
  const { x, y, width, height } = frame;
  // Moving the frame draws nothing anew.
  const items = useMemo(
    () =>
      picture.items.map(({ id, origin, primitives }) => (
        <g key={id} data-id={id} transform={`translate(${origin.x} ${origin.y})`}>
          {primitives.map((primitive, at) =>
            reactNodeOf(
              svgElementOf(primitive, (image) => images?.[image]),
              at,
            ),
          )}
        </g>
      )),
    [picture, images],
  );
  return (
    <svg
      className="picture"
      role="img"
      aria-label={label}
      viewBox={`${x} ${y} ${width} ${height}`}
      style={{ maxWidth }}
    >
      {items}
    </svg>
  );
}
