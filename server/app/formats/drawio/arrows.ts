import { ACCESS_TYPES, type AccessType, type RelationshipType } from '@archloom/core/language';
import { STYLE_CHOICES, type RelationshipRecord } from '@archloom/core/model';
import type { CellStyle } from './cells';

/** One thing that an arrow may mean. */
export interface Meaning extends Pick<RelationshipRecord, 'accessType' | 'directed'> {
  readonly type: RelationshipType;
  /** The relationship runs from the arrow's end to its start. */
  readonly reversed: boolean;
}

type Head = 'none' | 'open' | 'half' | 'filled' | 'hollow' | 'dot' | 'diamond' | 'hollow diamond' | 'other';

function headOf(style: CellStyle, side: 'start' | 'end'): Head {
  const arrow = (style.get(`${side}Arrow`) ?? (side === 'end' ? 'classic' : 'none')).replace(/Thin$/, '');
  const filled = style.get(`${side}Fill`) !== '0';
  if (arrow === 'block' || arrow === 'classic') return filled ? 'filled' : 'hollow';
  if (arrow === 'diamond') return filled ? 'diamond' : 'hollow diamond';
  if (arrow === 'none' || arrow === '' || arrow === 'open') return arrow || 'none';
  return arrow === 'oval' ? 'dot' : /^(open)?async$/i.test(arrow) ? 'half' : 'other';
}

/** What an arrow's notation can mean, likeliest first. The caller takes the first that its two ends allow. */
export function meaningsOf(style: CellStyle): Meaning[] {
  const [start, end] = [headOf(style, 'start'), headOf(style, 'end')];
  const dashed = style.get('dashed') === '1';
  const dotted = dashed && parseFloat(style.get('dashPattern') ?? '3') <= 2;
  const access = (kind: AccessType, reversed: boolean): Meaning => ({
    type: 'AccessRelationship',
    accessType: ACCESS_TYPES.indexOf(kind) || undefined,
    reversed,
  });
  // ArchiMate 2 has a dot at both ends, which leaves the direction to the types.
  if (start === 'dot' && end === 'dot')
    return [false, true].map((reversed) => ({ type: 'AssignmentRelationship', reversed }));
  // A diamond or a dot marks the source, at whichever end it is drawn.
  for (const [head, reversed] of [
    [start, false],
    [end, true],
  ] as const) {
    if (head === 'diamond') return [{ type: 'CompositionRelationship', reversed }];
    if (head === 'hollow diamond') return [{ type: 'AggregationRelationship', reversed }];
    if (head === 'dot') return [{ type: 'AssignmentRelationship', reversed }];
  }
  if (start === 'none' && end === 'none') {
    const association: Meaning = { type: 'AssociationRelationship', reversed: false };
    return dashed ? [access('access', false), access('access', true), association] : [association];
  }
  if (start !== 'none' && end !== 'none')
    return dashed && start === 'open' && end === 'open' ? [access('readwrite', false), access('readwrite', true)] : [];
  const reversed = end === 'none';
  const head = reversed ? start : end;
  if (head === 'hollow') return [{ type: dashed ? 'RealizationRelationship' : 'SpecializationRelationship', reversed }];
  if (head === 'half') return [{ type: 'AssociationRelationship', directed: true, reversed }];
  if (head === 'filled') return [{ type: dashed ? 'FlowRelationship' : 'TriggeringRelationship', reversed }];
  if (head !== 'open') return [];
  if (!dashed) return [{ type: 'ServingRelationship', reversed }];
  // An access arrow points the way the data goes, and the relationship always runs to the data.
  const accesses = [access('write', reversed), access('read', !reversed)];
  const influence: Meaning = { type: 'InfluenceRelationship', reversed };
  return dotted ? [...accesses, influence] : [influence, ...accesses];
}

const DOTTED = 'dashed=1;dashPattern=1 4';
const STYLES: Readonly<Record<string, string>> = {
  CompositionRelationship: 'startArrow=diamondThin;startFill=1;startSize=12;endArrow=none',
  AggregationRelationship: 'startArrow=diamondThin;startFill=0;startSize=12;endArrow=none',
  AssignmentRelationship: 'startArrow=oval;startFill=1;endArrow=block;endFill=1',
  RealizationRelationship: 'endArrow=block;endFill=0;endSize=10;dashed=1',
  ServingRelationship: 'endArrow=open;endFill=1',
  InfluenceRelationship: 'endArrow=open;endFill=0;dashed=1;dashPattern=6 4',
  TriggeringRelationship: 'endArrow=block;endFill=1',
  FlowRelationship: 'endArrow=block;endFill=1;dashed=1;dashPattern=6 4',
  SpecializationRelationship: 'endArrow=block;endFill=0;endSize=10',
};
const ACCESS_STYLES: Readonly<Record<AccessType, string>> = {
  write: `endArrow=open;${DOTTED}`,
  read: `startArrow=open;endArrow=none;${DOTTED}`,
  access: `endArrow=none;${DOTTED}`,
  readwrite: `startArrow=open;endArrow=open;${DOTTED}`,
};

export function arrowStyle({ type, accessType = 0, directed }: RelationshipRecord): string {
  if (type === 'AccessRelationship') return ACCESS_STYLES[ACCESS_TYPES[accessType] ?? 'write'];
  return STYLES[type] ?? (directed ? 'endArrow=openAsync' : 'endArrow=none');
}

const LINE_ARROWS = [
  ['filled', 'block;%Fill=1'],
  ['hollow', 'block;%Fill=0'],
  ['open', 'open'],
] as const;
const { dash: DASH_BITS, sourceHead, targetHead } = STYLE_CHOICES;
const HEAD_BITS = { start: sourceHead, end: targetHead };

export function lineTypeOf(style: CellStyle): number | undefined {
  const bit = (side: 'start' | 'end'): number => {
    const [head] = LINE_ARROWS.find(([one]) => one === headOf(style, side)) ?? [];
    return head ? HEAD_BITS[side][head] : 0;
  };
  const pattern = parseFloat(style.get('dashPattern') ?? '3') <= 2 ? 'dotted' : 'dashed';
  return bit('start') + bit('end') + (style.get('dashed') === '1' ? DASH_BITS[pattern] : 0) || undefined;
}

export function lineStyle(lineType = 0): string {
  const arrow = (side: 'start' | 'end'): string =>
    `${side}Arrow=${(LINE_ARROWS.find(([head]) => lineType & HEAD_BITS[side][head])?.[1] ?? 'none').replace('%', side)}`;
  const dash = lineType & DASH_BITS.dashed ? ';dashed=1' : lineType & DASH_BITS.dotted ? `;${DOTTED}` : '';
  return `${arrow('start')};${arrow('end')}${dash}`;
}
