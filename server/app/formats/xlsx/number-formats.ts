import { format, isDateFormat, isPercentFormat } from 'numfmt';

/** The formats that a workbook may use without defining them, as far as they change what a number means. */
export function builtInFormat(id: number): string {
  if (id === 9 || id === 10) return '0%';
  if ((id >= 18 && id <= 21) || id === 45 || id === 47) return 'h:mm';
  if (id === 46) return '[h]:mm:ss';
  return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? 'yyyy-mm-dd' : 'General';
}

export type NumberFormat = (value: number) => string;

/** Without the noise of binary fractions. */
export const PLAIN: NumberFormat = (value) =>
  String(Number.isSafeInteger(value) ? value : Number(value.toPrecision(15)));

const DAYS_FROM_1900_TO_1904 = 1462;
/** A time of day with fewer days than this is a duration, such as 24:00, and no date in 1900. */
const LONGEST_DURATION = 366;
/** As a spreadsheet allows. */
const LONGEST_PATTERN = 255;

/** Such as `000`, `"APP-"0`, `"APP-"#` or `000-000`: the number is then a code, and no amount. */
function makesCode(pattern: string): boolean {
  const shape = pattern
    .replace(/;@$/, '')
    .replace(/"[^"]*"|\\./g, (literal) => (/[-_]"?$/.test(literal) ? '-' : 'x'))
    .replace(/-(#+|General)$/i, '-0');
  return /^[-x ]*0[-x 0]*$/.test(shape) && /00|-0/.test(shape);
}

function timeFormat(pattern: string, from1904: boolean): NumberFormat {
  const isElapsed = /\[(h+|m+|s+)\]/i.test(pattern);
  const hasNoDate = !/[dy]/i.test(pattern.replace(/"[^"]*"|\\.|\[[^\]]*\]/g, ''));
  return (value) => {
    const time = Math.round(value * 86_400) % 60 === 0 ? 'hh:mm' : 'hh:mm:ss';
    if (isElapsed || (hasNoDate && value < LONGEST_DURATION))
      return (value < 0 ? '-' : '') + format(time.replace('hh', '[hh]'), Math.abs(value));
    return format(
      Number.isInteger(value) ? 'yyyy-mm-dd' : `yyyy-mm-dd ${time}`,
      value + (from1904 ? DAYS_FROM_1900_TO_1904 : 0),
    );
  };
}

/** Gives a number as text that loses nothing: dates in ISO form, and no rounding, grouping or unit that is only for show. */
export function numberFormat(pattern: string, from1904: boolean): NumberFormat {
  if (pattern === 'General' || pattern.length > LONGEST_PATTERN) return PLAIN;
  if (makesCode(pattern)) return (value) => (Number.isInteger(value) ? format(pattern, value) : PLAIN(value));
  if (isPercentFormat(pattern)) return (value) => `${PLAIN(value * 100)}%`;
  return isDateFormat(pattern) ? timeFormat(pattern, from1904) : PLAIN;
}
