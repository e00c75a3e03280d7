import { compact, isDrawn, sameValue, type ConnectionRecord, type Model, type ModelRecord } from '@archloom/core/model';
import { placeOf, sizeOf, type Side, type Three } from './merge-record';

/** Bends are measured from a line's ends, so one side's bends make no sense between the other side's figures. */

const OTHER = { ours: 'theirs', theirs: 'ours' } as const;

/** The side whose version of this part of a figure stands, if that cost the other side its change. */
function victorOver(three: Three, figure: ModelRecord, part: (record: ModelRecord) => unknown): Side | undefined {
  const was = three.base?.get(figure.id);
  return (['ours', 'theirs'] as const).find((side) => {
    const [own, other] = [three[side].get(figure.id), three[OTHER[side]].get(figure.id)];
    if (!own || !other || !sameValue(placeOf(own), placeOf(figure))) return false;
    return !sameValue(part(other), part(figure)) && !(was && sameValue(part(other), part(was)));
  });
}

/** The figures at a line's ends. One that ends on another line hangs on that one's figures. */
function endFiguresOf(model: Model, line: ConnectionRecord): ModelRecord[] {
  const reached = new Set<ModelRecord | undefined>([line]);
  for (const record of reached)
    if (record?.kind === 'connection') reached.add(model.find(record.source)).add(model.find(record.target));
  return [...reached].filter(isDrawn).filter(({ kind }) => kind === 'figure');
}

/** The side that won a conflict about where the line ends. A container round all ends carries the line with it. */
function victorAtEnds(three: Three, merged: Model, line: ConnectionRecord): Side | undefined {
  const ends = endFiguresOf(merged, line);
  const lineages = ends.map((end) => [end, ...merged.ancestors(end)]);
  const containers = lineages.flat().filter((outer) => !lineages.every((lineage) => lineage.includes(outer)));
  return [
    ...[...ends, ...containers].map((figure) => victorOver(three, figure, placeOf)),
    ...ends.map((figure) => victorOver(three, figure, sizeOf)),
  ].find((side) => side !== undefined);
}

/**
 * A merged line with the bends of the side that won a conflict about its ends. Undefined if there was none, if the sides
 * agree on the bends, or if that side does not have the line between these ends.
 */
export function routedByVictor(
  three: Three,
  merged: Model,
  id: string,
): { line: ConnectionRecord; side: Side } | undefined {
  const [line, ours, theirs] = [merged, three.ours, three.theirs].map((model) => model.find(id, 'connection'));
  if (!line || !ours || !theirs || sameValue(ours.bendpoints, theirs.bendpoints)) return undefined;
  const side = victorAtEnds(three, merged, line);
  if (!side) return undefined;
  const { source, target, bendpoints } = { ours, theirs }[side];
  return source === line.source && target === line.target
    ? { line: compact({ ...line, bendpoints }), side }
    : undefined;
}
