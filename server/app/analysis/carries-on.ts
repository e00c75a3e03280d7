/**
 * Whether a relationship out of a junction carries on one into it, by their types. A grouping or location may hold a
 * junction without taking part in what that joins. Other types differ only in an imperfect model, and are followed.
 */
export const carriesOn = (into: string, out: string): boolean =>
  into === out || !/^(Aggregation|Composition)/.test(into);
