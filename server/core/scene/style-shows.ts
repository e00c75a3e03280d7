import { styleApplies, type DrawnRecord, type Style } from '../model';
import { isLegend } from './legend-look';

type Names = readonly (keyof Style)[];

const OF_A_LABEL: Names = ['textAlignment', 'verticalTextAlignment', 'labelExpression'];
const OF_A_FONT: Names = ['fontColor', 'fontName', 'fontSize', 'fontStyle'];

function idleOn(record: DrawnRecord): Names {
  if (record.type.endsWith('Image')) return ['fillColor', 'gradient', 'showIcon', ...OF_A_LABEL, ...OF_A_FONT];
  // An actor is all lines, in its fill colour.
  if (record.type === 'SketchModelActor') return ['lineColor', 'opacity', 'gradient', 'showIcon'];
  return isLegend(record) ? OF_A_LABEL : [];
}

/** A file may give a figure settings that nothing draws. They are kept, but not offered. */
export const styleShows = (record: DrawnRecord, name: keyof Style): boolean =>
  styleApplies(record, name) && !idleOn(record).includes(name);
