import { describe, fieldOf, type Model, type ModelRecord } from '@archloom/core/model';

const EXAMPLES = 3;
const STRUCTURE = new Set(['kind', 'id', 'parent', 'order', 'view', 'type', 'xml', 'form', 'version', 'folderType']);

const WORDS: Readonly<Record<string, string>> = {
  profiles: 'specializations',
  figureType: 'alternate figure',
  borderType: 'border shape',
  lineType: 'dashes and arrowheads',
  connectionRouterType: 'line router',
  imagePath: 'image',
  alpha: 'opacity',
  lineAlpha: 'outline opacity',
  content: 'text',
};

function inWords(field: string): string {
  if (field.includes('@') || field.endsWith('.language')) return 'languages';
  if (field.startsWith('archloom.exchange.')) return 'exchange file details';
  return WORDS[field] ?? field.replace(/^archloom\./, '').replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

/** Gathers what a writer leaves out, so that nothing is dropped in silence. */
export class Losses {
  private readonly byKind = new Map<string, Set<ModelRecord>>();

  /** `format` completes the sentence "... cannot hold". */
  constructor(
    private readonly model: Model,
    private readonly format: string,
  ) {}

  /** `what` completes the sentence "The format cannot hold ...". */
  note(what: string, record: ModelRecord): void {
    if (!this.byKind.has(what)) this.byKind.set(what, new Set());
    this.byKind.get(what)!.add(record);
  }

  noteAll(what: string, records: Iterable<ModelRecord>): void {
    for (const record of records) this.note(what, record);
  }

  /** Notes whatever a record holds beyond the fields and features that were written. */
  noteRest(record: ModelRecord, fields: readonly string[], holdsFeature?: (name: string) => boolean): void {
    const note = (field: string): void => this.note(`the ${inWords(field)} of ${record.kind}s`, record);
    for (const field in record)
      if (!STRUCTURE.has(field) && !fields.includes(field) && field !== 'features' && fieldOf(record, field) !== '')
        note(field);
    for (const { name = '' } of record.features ?? []) if (!holdsFeature?.(name)) note(name);
    const { attributes = {}, children } = record.xml ?? {};
    if (children ?? Object.keys(attributes).some((name) => !name.startsWith('xmlns')))
      this.note('XML that we do not understand', record);
  }

  sentences(): string[] {
    return [...this.byKind].map(([what, records]) => {
      const examples = [...records].slice(0, EXAMPLES).map((record) => describe(this.model, record));
      const more = records.size > EXAMPLES ? ` and ${(records.size - EXAMPLES).toLocaleString('en')} more` : '';
      return `${this.format} cannot hold ${what}: ${examples.join(', ')}${more}.`;
    });
  }
}
