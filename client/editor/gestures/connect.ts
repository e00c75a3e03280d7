import { isRelationshipType, matrixPermits, permittedRelationships } from '@archloom/core/language';
import { middleOf, type Box, type Point } from '@archloom/core/model';
import { operation, ReconnectEdge } from '@archloom/core/protocol';
import { figureEnd, pointEnd, routeOf, type RouteEnd } from '@archloom/core/scene';
import type { Item, Line } from '../diagram/drawing';
import type { Feedback } from '../diagram/overlay';
import type { Editor } from '../editor';
import { join, offerConnections, offerNewElement } from './connect-menu';
import { placing } from './create';
import { putToolDown, reachOf, type Gesture, type Pointer } from './gesture';

const UNDECIDED = 'AssociationRelationship';

const endOn = (item: Item | undefined, otherwise: Point): RouteEnd =>
  item?.kind === 'figure' ? figureEnd(item.look, item.box) : pointEnd(item ? middleOf(item.points) : otherwise);

/** A first answer for the colour under the pointer. The server has the last word, as it knows the junctions' rules. */
function mayJoin(type: string | undefined, source: Item, target: Item): boolean {
  const areConcepts = source.conceptId !== undefined && target.conceptId !== undefined;
  if (type === undefined) return !areConcepts || permittedRelationships(source.type, target.type).length > 0;
  return isRelationshipType(type) ? areConcepts && matrixPermits(type, source.type, target.type) : !areConcepts;
}

/** Draws a line of this type or, without one, offers the legal types at the end. */
export function connectGesture(editor: Editor, source: Item, type?: string): Gesture {
  const targetAt = (at: Pointer): Item | undefined => editor.canvas.drawing.itemAt(at, reachOf(editor) / 2);
  function drag(to: Pointer): Feedback {
    const target = targetAt(to);
    return {
      wire: { type: type ?? UNDECIDED, points: routeOf(endOn(source, to), endOn(target, to), []) },
      target: target && { id: target.id, allowed: mayJoin(type, source, target) },
    };
  }
  async function drop(at: Pointer): Promise<void> {
    const target = targetAt(at);
    putToolDown(editor);
    if (target && type) return join(editor, source, target, type);
    const place = (made: string): Box => placing(editor, made, at).ghost.box;
    const offer = target
      ? offerConnections(editor, source, target, at.inWindow)
      : offerNewElement(editor, source, place, at.inWindow, type);
    await editor.canvas.holdFeedback(offer, drag(at));
  }
  return { drag, drop, followsAfterClick: true };
}

export function reconnectGesture(editor: Editor, line: Line, moved: 'source' | 'target'): Gesture {
  const { canvas } = editor;
  const endsAt = (at: Pointer): Record<typeof moved, Item | undefined> => {
    const item = canvas.drawing.itemAt(at, reachOf(editor) / 2);
    return {
      source: canvas.drawing.get(line.source),
      target: canvas.drawing.get(line.target),
      [moved]: item?.id === line.id ? canvas.drawing.figureAt(at) : item,
    };
  };
  return {
    drag(to) {
      const ends = endsAt(to);
      const { source, target } = ends;
      return {
        wire: {
          type: line.type,
          points: routeOf(endOn(source, to), endOn(target, to), line.bends, canvas.drawing.router),
        },
        target: source && target && { id: ends[moved]!.id, allowed: mayJoin(line.type, source, target) },
      };
    },
    async drop(at) {
      const { source, target } = endsAt(at);
      if (!source || !target) return;
      const outcomes = await editor.edit(
        operation(ReconnectEdge, { edgeElementId: line.id, sourceElementId: source.id, targetElementId: target.id }),
      );
      editor.notifyWarnings(outcomes);
    },
  };
}
