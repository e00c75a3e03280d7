import { featureOf, isConcept, type Model, type ModelRecord } from '@archloom/core/model';
import { Losses } from '../losses';
import { element, wrapper, xmlSafe, type XmlDraft } from '../xml/xml-tree';
import { isLanguageFeature, MODEL_LANGUAGE, propertySlots, textElements } from './languages';
import { DefinitionsWritten } from './property-definitions';
import { isValidId, validId } from './valid-ids';
import { KEPT } from './vocabulary';

/** The state of one writing of an exchange file. */
export class Writing {
  readonly losses: Losses;
  readonly definitions: DefinitionsWritten;
  /** The records that go into the file. */
  readonly included = new Set<string | undefined>();
  private readonly language: string;
  private readonly newIds = new Map<string, string>();
  private readonly claimed = new Set<string>();

  constructor(readonly model: Model) {
    this.losses = new Losses(model, 'An exchange file');
    this.language = featureOf(model.root, MODEL_LANGUAGE) ?? '';
    this.definitions = new DefinitionsWritten(model.root, (wish) => this.claim(wish));
  }

  id(id: string): string {
    if (isValidId(id)) return id;
    if (!this.newIds.has(id)) this.newIds.set(id, this.claim(id));
    return this.newIds.get(id)!;
  }

  text(tag: string, record: ModelRecord, slot: string, text: string | undefined, required = false): XmlDraft[] {
    if (text && xmlSafe(text) !== text) this.losses.note('control characters, which became spaces', record);
    return textElements(tag, text, record, { slot, language: this.language, required });
  }

  /** The name, documentation and properties, in the schema's order. */
  texts(record: ModelRecord): (XmlDraft | undefined)[] {
    return [
      ...this.text('name', record, 'name', record.name, record.kind !== 'relationship'),
      ...this.text('documentation', record, 'documentation', record.documentation),
      this.properties(record),
    ];
  }

  /** Names what the record holds beyond `fields` and `features`. */
  noteRest(record: ModelRecord, fields: readonly string[], features: readonly string[] = []): void {
    this.losses.noteRest(
      record,
      fields,
      (name) => features.includes(name) || isLanguageFeature(name) || name.startsWith(KEPT.prefix),
    );
  }

  private properties(record: ModelRecord): XmlDraft | undefined {
    const { properties = [] } = record;
    const slots = propertySlots(properties.map(({ key = '' }) => key));
    const property = (propertyDefinitionRef: string, slot: string, value: string | undefined): XmlDraft =>
      element('property', { propertyDefinitionRef }, this.text('value', record, slot, value, true));
    const profiles = (isConcept(record) ? (record.profiles ?? []) : []).flatMap(
      (id) => this.model.find(id, 'profile') ?? [],
    );
    return wrapper('properties', [
      ...profiles.map(({ name }) => property(this.definitions.specializationId(), 'specialization', name)),
      ...properties.map(({ key = '', value }, at) => property(this.definitions.idFor(key), slots[at]!, value)),
    ]);
  }

  private claim(wish: string): string {
    const stem = validId(wish);
    let id = stem;
    for (let count = 2; this.claimed.has(id) || this.model.get(id); count++) id = `${stem}-${count}`;
    this.claimed.add(id);
    return id;
  }
}
