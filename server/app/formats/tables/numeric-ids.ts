import { addTo } from '@archloom/core/basics';
import { quote, type Model } from '@archloom/core/model';
import type { Cells } from './cells';
import { ID_COLUMNS } from './columns';

/**
 * Older Archi files have ids of eight hexadecimal digits. A spreadsheet takes some for numbers, and saves 08184766 as
 * 8184766 and 11704e02 as 1.17E+06. Read as they stand, those would make second copies of their concepts.
 */

const AS_SAVED = /^\d+(?:[.,](\d+))?(E\+\d+)?$/;

function mistakableIds(model: Model): string[] {
  const concepts = [model.rootId, ...model.ids('kind', 'element'), ...model.ids('kind', 'relationship')];
  // A short whole number comes back as it was.
  return concepts.filter((id) => /^(\d+e\d+|0\d+|\d{12,})$/i.test(id) && Number.isFinite(Number(id)));
}

export class NumericIds {
  private candidates?: string[];
  /** The candidates by how they look with a number of decimals. */
  private readonly byDigits = new Map<number, Map<string, string[]>>();

  constructor(private readonly known: Model) {}

  /** The row with the model's ids in place of the numbers that they became. */
  restore(cells: Cells): Cells {
    return ID_COLUMNS.reduce((row, role) => {
      const text = row.word(role);
      const ids = this.known.get(text) ? [] : this.idsSavedAs(text);
      if (ids.length > 1)
        row.fault(
          role,
          `a spreadsheet turned an id into ${quote(text)}. Type it again as text: ${ids.slice(0, 4).join(' or ')}.`,
        );
      return ids.length === 1 ? row.with(role, ids[0]!) : row;
    }, cells);
  }

  idsSavedAs(text: string): string[] {
    const [whole, decimals = '', exponent] = AS_SAVED.exec(text) ?? [];
    if (!whole) return [];
    const digits = exponent ? Math.min(decimals.length, 14) : 14;
    if (!this.byDigits.has(digits)) {
      const index = new Map<string, string[]>();
      for (const id of (this.candidates ??= mistakableIds(this.known))) {
        const shown = Number(id).toExponential(digits);
        addTo(index, shown, id);
      }
      this.byDigits.set(digits, index);
    }
    return this.byDigits.get(digits)!.get(Number(text.replace(',', '.')).toExponential(digits)) ?? [];
  }
}
