import type { Details } from '@archloom/core/protocol';

type Property = Details['properties'][number];

/** A property has no id in the model. A row has, so that what is typed in it stays with it when others come and go. */
export interface PropertyRow extends Property {
  readonly id: number;
}

let lastId = 0;

export const newRow = (): PropertyRow => ({ id: ++lastId });

/** The rows of `properties`. Each goes on from an earlier row of its key, by preference one that also has its value. */
export function followRows(earlier: readonly PropertyRow[], properties: readonly Property[]): PropertyRow[] {
  const left = [...earlier];
  function take(property: Property, ...parts: ('key' | 'value')[]): PropertyRow | undefined {
    const at = left.findIndex((row) => parts.every((part) => (row[part] ?? '') === (property[part] ?? '')));
    return at < 0 ? undefined : left.splice(at, 1)[0];
  }
  const unchanged = properties.map((property) => take(property, 'key', 'value'));
  return properties.map((property, at) => ({
    ...property,
    id: (unchanged[at] ?? take(property, 'key') ?? newRow()).id,
  }));
}
