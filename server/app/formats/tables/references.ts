import { addTo } from '@archloom/core/basics';
import { ELEMENT_TYPES, typeLabel } from '@archloom/core/language';
import { nameKey, quote, type ConceptRecord, type ElementRecord, type Model } from '@archloom/core/model';
import type { ModelBuilder } from '../model-builder';

/** Finds a model's elements by name, in any case and spacing. Its index is by type and name. */
function byName(model: Model): (name: string) => ConceptRecord[] {
  const usual = ELEMENT_TYPES.filter((type) => model.count('type', type) > 0);
  const isAll = usual.reduce((sum, type) => sum + model.count('type', type), 0) === model.count('kind', 'element');
  const types = isAll ? usual : [...new Set(model.all('element').map(({ type }) => type))];
  return (name) =>
    types.flatMap((type) => model.lookup('name', nameKey(type, name), 'element')).sort((a, b) => a.order - b.order);
}

function ownByName(builder: Model): (name: string) => ConceptRecord[] {
  const index = new Map<string, ConceptRecord[]>();
  for (const element of builder.all('element')) addTo(index, nameKey('', element.name), element);
  return (name) => index.get(nameKey('', name)) ?? [];
}

/** Finds what a cell refers to: by id or by name, in the tables first and then in the model that they are imported into. */
export class References {
  /** The ids that have a row with a name. A row with no id is none of those elements. */
  readonly listedIds = new Set<string>();
  private ownNames?: (name: string) => ConceptRecord[];
  private knownNames?: (name: string) => ConceptRecord[];

  constructor(
    private readonly builder: ModelBuilder,
    private readonly known: Model | undefined,
    /** Gives the model's id for one of the tables' own. */
    private readonly endOf = (id: string): string => id,
  ) {}

  /** A concept of the open model joins the reading with nothing stated but what it is. */
  byId(id: string): ConceptRecord | undefined {
    const own = this.builder.find(id, 'element', 'relationship');
    const other = own || this.builder.get(id) ? undefined : this.known?.find(id, 'element', 'relationship');
    if (other?.kind === 'element')
      return this.rowFor(other) ?? this.builder.addUnfiled({ kind: 'element', id, type: other.type });
    return other ? this.builder.addUnfiled({ kind: 'relationship', id, type: other.type }) : own;
  }

  /** The row with no id that can only mean this element of the open model. */
  private rowFor({ id, type, name }: ElementRecord): ElementRecord | undefined {
    const key = nameKey(type, name);
    if (!name || this.listedIds.has(id) || this.known?.count('name', key) !== 1) return undefined;
    const rows = this.builder.lookup('name', key, 'element').filter((row) => this.builder.isMadeUp(row.id));
    return rows.find((row) => row.name === name) ?? rows[0];
  }

  /** Call it only after every element has been read. */
  named(name: string): ConceptRecord[] {
    const own = (this.ownNames ??= ownByName(this.builder))(name);
    const found = own.length > 0 || !this.known ? own : (this.knownNames ??= byName(this.known))(name);
    const exact = found.filter((element) => element.name === name);
    return exact.length > 0 ? exact : found;
  }

  has(text: string): boolean {
    const id = this.endOf(text.trim());
    return !!id && (!!(this.builder.get(id) ?? this.known?.get(id)) || this.named(text).length > 0);
  }

  /** The concept, or what is wrong with the reference. */
  find(text: string): ConceptRecord | string {
    if (!text.trim()) return 'it is empty, but must name an element.';
    const concept = this.byId(this.endOf(text.trim()));
    if (concept) return concept;
    const found = this.named(text);
    if (found.length === 1) return this.byId(found[0]!.id)!;
    if (found.length === 0) return `no element has the id or name ${quote(text)}.`;
    const choices = found.slice(0, 4).map(({ id, type }) => `${id} (${typeLabel(type)})`);
    return `${found.length} elements are named ${quote(text)}. Use an id: ${choices.join(', ')}.`;
  }
}
