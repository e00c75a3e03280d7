import { format, getFormatInfo, isValidFormat } from 'numfmt';

/** The formats that a workbook may use without defining them. Their currency is the reader's own, and so unknown. */
const BUILT_IN: readonly (readonly [pattern: string, ...ids: number[]])[] = [
  ['0', 1],
  ['0.00', 2],
  ['#,##0', 3],
  ['#,##0.00', 4],
  ['#,##0;(#,##0)', 5, 6, 37, 38, 41, 42],
  ['#,##0.00;(#,##0.00)', 7, 8, 39, 40, 43, 44],
  ['0%', 9],
  ['0.00%', 10],
  ['# ?/?', 12],
  ['# ??/??', 13],
  ['yyyy-mm-dd', 14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58],
  ['h:mm AM/PM', 18],
  ['h:mm:ss AM/PM', 19],
  ['h:mm', 20, 32],
  ['h:mm:ss', 21, 33],
  ['mm:ss', 45],
  ['[h]:mm:ss', 46],
  ['mm:ss.0', 47],
];

export const builtInFormat = (id: number): string => BUILT_IN.find(([, ...ids]) => ids.includes(id))?.[0] ?? 'General';

export interface NumberFormat {
  readonly number: (value: number, isTyped: boolean) => string;
  readonly text: (text: string) => string;
}

/** Without the noise of binary fractions. */
const plainNumber = (value: number): string => String(Number(value.toPrecision(15)));

export const PLAIN: NumberFormat = { number: plainNumber, text: (text) => text };

const DAYS_FROM_1900_TO_1904 = 1462;
/** A number with more digits was pasted from a calculation. */
const TYPED_DIGITS = 12;
/** As a spreadsheet allows. */
const LONGEST_PATTERN = 255;
/** What is no digit though it may look like one, or else the digits of a section with their decimals. */
const DIGITS = /"[^"]*"|\[[^\]]*\]|[\\_*].|([0#?](?:,?[0#?])*)(\.[0#?]*)?/g;

function dateText(serial: number): string {
  const time = Math.round(serial * 86_400) % 60 === 0 ? 'hh:mm' : 'hh:mm:ss';
  return format(Number.isInteger(serial) ? 'yyyy-mm-dd' : `yyyy-mm-dd ${time}`, serial);
}

function decimalsOf(value: number): number {
  const [digits = '', exponent] = Number(plainNumber(value)).toExponential().replace(/^-|\./g, '').split('e');
  return digits.length > TYPED_DIGITS ? 0 : digits.length - 1 - Number(exponent);
}

const withDecimals = (pattern: string, count: number): string =>
  pattern.replace(DIGITS, (all, whole?: string, decimals = '.') =>
    whole ? whole + String(decimals).padEnd(count + 1, '0') : all,
  );

/**
 * Gives a cell as a spreadsheet shows it, unless that would lose something: a date is in ISO form, a number that was typed
 * keeps all its digits, and one that the format hides is plain.
 */
export function numberFormat(written: string, from1904: boolean): NumberFormat {
  if (written.length > LONGEST_PATTERN) return PLAIN;
  // In a spreadsheet, the country of a currency does not change the separators.
  const pattern = written.replace(/(\[\$[^\]-]+)-[^\]]*/g, '$1');
  if (/^(general|@)$/i.test(pattern) || !isValidFormat(pattern)) return PLAIN;
  const { type, isDate, scale, maxDecimals } = getFormatInfo(pattern);
  if (type === 'scientific') return PLAIN;
  if (type === 'text') return { ...PLAIN, text: (text) => text && format(pattern, text) };
  const isElapsed = /\[(h+|m+|s+)\]/i.test(pattern);
  const number = (value: number, isTyped: boolean): string => {
    const isTime = isElapsed || (value < 1 && !/[dy]/i.test(pattern.replace(/"[^"]*"|\[[^\]]*\]|\\./g, '')));
    if (isDate && !isTime) return dateText(value + (from1904 ? DAYS_FROM_1900_TO_1904 : 0));
    const decimals = isTyped && !isDate && type !== 'fraction' ? decimalsOf(value * scale) : 0;
    const shown = format(decimals > maxDecimals ? withDecimals(pattern, decimals) : pattern, value, {
      throws: false,
      invalid: '',
    });
    return /[\p{L}\p{N}\p{So}]/u.test(shown) ? shown.trim().replace(/ +/g, ' ') : plainNumber(value);
  };
  return { ...PLAIN, number };
}
