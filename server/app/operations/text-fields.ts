import {
  describe,
  fieldOf,
  nameKey,
  Refusal,
  sameValue,
  type Model,
  type ModelRecord,
  type Property,
} from '@archloom/core/model';

export interface TextChange {
  readonly name?: string;
  readonly documentation?: string;
  readonly properties?: Readonly<Record<string, string | null>>;
  readonly propertyList?: readonly Property[];
}

type TextFields = Pick<ModelRecord, 'name' | 'documentation' | 'properties'>;

/** A key keeps its place. Where it repeats, a value sets the first and null removes all. */
function mergeProperties(existing: readonly Property[], changes: NonNullable<TextChange['properties']>): Property[] {
  const merged = existing.filter(({ key = '' }) => changes[key] !== null);
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) continue;
    const at = merged.findIndex((property) => (property.key ?? '') === key);
    if (at < 0 || (merged[at]!.value ?? '') !== value)
      merged[at < 0 ? merged.length : at] = storedProperty({ ...merged[at], key, value });
  }
  return merged;
}

function storedProperty({ key, value, ...rest }: Property): Property {
  return { ...(key && { key }), ...(value && { value }), ...rest };
}

/** Archi leaves empty text out. Text that is already as wanted stays as it is stored. */
export function storedText(current: string | undefined, wanted: string | undefined): string | undefined {
  return wanted === undefined || wanted === (current ?? '') ? current : wanted || undefined;
}

/** The name, documentation and properties of a record, or of a new one, after a change. */
export function textFields(change: TextChange, record: TextFields = {}): TextFields {
  const listed = change.propertyList?.map(storedProperty) ?? record.properties ?? [];
  const properties = change.properties ? mergeProperties(listed, change.properties) : listed;
  return {
    name: storedText(record.name, change.name),
    documentation: storedText(record.documentation, change.documentation),
    properties: properties.length > 0 ? properties : undefined,
  };
}

export function hasFields(record: ModelRecord, fields: object): boolean {
  return Object.entries(fields).every(([field, value]) => sameValue(fieldOf(record, field), value));
}

/** Drawing a record that exists does not change it, so whatever else is said about it has to be true already. */
export function checkAsGiven(
  model: Model,
  record: ModelRecord,
  { name, ...text }: TextChange,
  fields: object = {},
): void {
  const isNamed = !name || nameKey('', name) === nameKey('', record.name);
  if (isNamed && hasFields(record, { ...textFields(text, record), ...fields })) return;
  throw new Refusal(
    'INVALID_ARGUMENT',
    `${describe(model, record)} exists, and differs from the type, text or attributes that are given.`,
    'Leave those out to draw it as it is, or change it first.',
    { ids: [record.id] },
  );
}
