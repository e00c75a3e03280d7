import { explainsNesting, relationshipTypeInfo } from '@archloom/core/language';
import { holdsFigures, overlaps, type Box, type Point } from '@archloom/core/model';
import { GetConnectOptions, type ConnectOption } from '@archloom/core/protocol';
import { drawFigure } from '@archloom/core/scene';
import type { Drawing, Figure } from '../diagram/drawing';
import { plus } from '../diagram/plane';
import type { Editor } from '../editor';
import { connectEntry } from './connect-menu';

export const PADDING = 12;

/** For an option from the outer figure to the inner one. */
const expressedByNesting = ({ type, reversed }: ConnectOption): boolean =>
  explainsNesting(type, reversed ? 'outward' : 'inward');

function meaningOf({ type, reversed }: ConnectOption): string {
  const [source, target] = reversed ? ['inner', 'outer'] : ['outer', 'inner'];
  return `${source} ${relationshipTypeInfo(type)?.verb} ${target}`;
}

const isContainer = ({ type, conceptId }: Figure): boolean => (conceptId ? type !== 'Junction' : holdsFigures(type));

/** The figure that something dropped here would be nested in. */
export function containerAt(
  drawing: Drawing,
  point: Point,
  moved: ReadonlySet<string> = new Set(),
): Figure | undefined {
  return drawing.figureAt(
    point,
    (figure) => isContainer(figure) && ![...drawing.lineage(figure.id)].some(({ id }) => moved.has(id)),
  );
}

/** Where a box that is put into a container goes: as it is, or lower if it would hide the name at the container's top. */
export function clearOfName(drawing: Drawing, container: Figure | undefined, box: Box): Box {
  if (!container || (container.look.verticalTextAlignment ?? 'top') !== 'top') return box;
  const label = drawFigure(container.look, container.box).label?.box;
  const name = label && { ...label, ...plus(label, container.box) };
  if (!name || box.y >= name.y + name.height || !overlaps({ ...box, y: name.y }, name)) return box;
  const placed = {
    ...box,
    x: Math.max(box.x, container.box.x + PADDING),
    y: Math.ceil(name.y + name.height + PADDING),
  };
  const siblings = [...drawing.figures.values()].filter(({ parent }) => parent === container.id);
  for (const { box: other } of siblings.sort((a, b) => a.box.y - b.box.y))
    if (overlaps(placed, other)) placed.y = other.y + other.height + PADDING;
  return placed;
}

/** Asks, for each element that is nested in another with no relationship to explain that, which one the nesting means. */
export async function offerRelationships(editor: Editor, nestedIds: readonly string[]): Promise<void> {
  for (const id of nestedIds) {
    const { drawing, viewport } = editor.canvas;
    const [inner, outer] = drawing.lineage(id);
    if (!inner?.conceptId || !outer?.conceptId || inner.type === 'Junction') continue;
    const options = await editor.ask(GetConnectOptions, { sourceId: outer.id, targetId: id });
    const offered = options.filter(expressedByNesting);
    if (offered.length === 0 || offered.some(({ existing }) => existing)) continue;
    const entries = [
      ...offered.map((option) => ({ ...connectEntry(editor, outer, inner, option), hint: meaningOf(option) })),
      { label: 'No relationship' },
    ];
    const at = viewport.toWindow({ x: inner.box.x, y: inner.box.y + inner.box.height + 4 });
    if (!(await editor.offer({ at, label: 'What does the nesting mean?', entries }))) return;
  }
}
