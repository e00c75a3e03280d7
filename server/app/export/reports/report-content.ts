import { addTo, compareNames } from '@archloom/core/basics';
import { ACCESS_TYPES, LAYER_LABELS, layerOf, LAYERS, typeLabel, VIEWPOINTS } from '@archloom/core/language';
import {
  describe,
  endsKey,
  folderChain,
  isDrawn,
  onOneLine,
  plural,
  shorten,
  type ConceptRecord,
  type DrawnRecord,
  type ElementRecord,
  type Model,
  type ModelRecord,
  type RelationshipRecord,
  type ViewRecord,
} from '@archloom/core/model';
import type { Remark } from '@archloom/core/report';
import { appearancesOf } from '../../analysis/usage';

/** What both reports say about a model, and in which order. */

/** Comparing names is slow, so each different one gets its rank once. */
function nameRanks(names: readonly string[]): (name: string) => number {
  const ranks = new Map<string, number>();
  [...new Set(names)].sort(compareNames).forEach((name, at, sorted) => {
    const previous = sorted[at - 1];
    ranks.set(name, previous !== undefined && compareNames(previous, name) === 0 ? ranks.get(previous)! : at);
  });
  return (name) => ranks.get(name) ?? ranks.size;
}

function sortedBy<T>(items: readonly T[], keyOf: (item: T) => readonly number[]): T[] {
  const compare = (a: readonly number[], b: readonly number[]): number => {
    for (let at = 0; at < a.length && at < b.length; at++) if (a[at] !== b[at]) return a[at]! - b[at]!;
    return a.length - b.length;
  };
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => compare(a.key, b.key))
    .map(({ item }) => item);
}

export const propertyLines = ({ properties = [] }: ModelRecord): string =>
  properties.map(({ key = '', value = '' }) => `${key}: ${value}`).join('\n');

/** None if the record says nothing beyond its label. */
function remarksOf(subject: string, record: ModelRecord): Remark[] {
  const texts = [record.documentation, record.kind === 'figure' ? record.notes : undefined];
  const documentation = texts.filter(Boolean).join('\n\n').trim();
  return documentation || record.properties?.length ? [[subject, documentation, propertyLines(record)]] : [];
}

export class ReportContent {
  /** By folder, then by name. */
  readonly views: readonly ViewRecord[];
  /** By layer, type and name. */
  readonly elements: readonly ElementRecord[];
  readonly relationships: readonly RelationshipRecord[];
  private readonly ranks = new Map<string | undefined, number>();

  constructor(readonly model: Model) {
    const [views, elements, links] = [model.all('view'), model.all('element'), model.all('relationship')];
    const named = [...model.all('folder'), ...views, ...elements];
    const types = new Set([...elements, ...links].map(({ type }) => type));
    const rank = nameRanks([...named.map((record) => this.nameOf(record)), ...types]);
    const nameRank = new Map<string | undefined, number>(named.map((record) => [record.id, rank(this.nameOf(record))]));
    const rankOf = (id: string | undefined): number => nameRank.get(id) ?? named.length + types.size;
    this.views = sortedBy(views, (view) => [...this.foldersOf(view).map(rank), -1, rankOf(view.id)]);
    this.elements = sortedBy(elements, ({ id, type }) => [LAYERS.indexOf(layerOf(type)), rank(type), rankOf(id)]);
    this.relationships = sortedBy(links, ({ source, type, target }) => [rankOf(source), rank(type), rankOf(target)]);
    [...this.views, ...this.elements, ...this.relationships].forEach(({ id }, rank) => this.ranks.set(id, rank));
  }

  get title(): string {
    return this.model.root.name?.trim() || 'ArchiMate model';
  }

  get counts(): string {
    return [
      plural(this.views.length, 'view'),
      plural(this.elements.length, 'element'),
      plural(this.relationships.length, 'relationship'),
    ].join(' · ');
  }

  get date(): string {
    return new Date().toLocaleDateString('en-GB', { dateStyle: 'long' });
  }

  get layers(): [label: string, elements: ElementRecord[]][] {
    const layers = new Map<string, ElementRecord[]>();
    for (const element of this.elements) addTo(layers, LAYER_LABELS[layerOf(element.type)], element);
    return [...layers];
  }

  /** The model's metadata, and then its properties. */
  get properties(): ModelRecord['properties'] {
    const { metadata, properties = [] } = this.model.root;
    return [...(metadata?.entries ?? []), ...properties];
  }

  get folderRemarks(): Remark[] {
    const pathOf = (folder: ModelRecord): string[] => folderChain(this.model, folder).map((step) => this.nameOf(step));
    return this.model
      .all('folder')
      .flatMap((folder) => remarksOf(pathOf(folder).join(' / '), folder))
      .sort(([a], [b]) => compareNames(a, b));
  }

  /** What groups, notes and plain lines say that the picture does not show. */
  remarksOn(view: ViewRecord): Remark[] {
    return this.model
      .descendants(view.id)
      .filter(isDrawn)
      .flatMap((record) => (record.concept ? [] : remarksOf(describe(this.model, record), record)));
  }

  nameOf(record: ModelRecord): string {
    if (record.kind === 'relationship') return describe(this.model, record);
    return onOneLine(record.name) || `(unnamed ${record.kind === 'element' ? typeLabel(record.type) : record.kind})`;
  }

  endName(id: string | undefined): string {
    const end = this.model.find(id);
    return end ? this.nameOf(end) : '(missing)';
  }

  /** The type, with its specialization and whatever else qualifies it. */
  typeOf(record: ConceptRecord | ViewRecord): string {
    if (record.kind === 'view') {
      const viewpoint = VIEWPOINTS.find(({ id }) => id === record.viewpoint)?.name;
      return viewpoint
        ? `${viewpoint} viewpoint`
        : ({ SketchModel: 'Sketch', CanvasModel: 'Canvas' }[record.type] ?? 'View');
    }
    const details = (record.profiles ?? []).map((id) => this.model.find(id, 'profile')?.name);
    if (record.kind === 'element') details.push(record.junctionType === 'or' ? 'or' : undefined);
    else details.push(record.strength, record.directed ? 'directed' : undefined);
    if (record.kind === 'relationship' && record.type === 'AccessRelationship')
      details.push(ACCESS_TYPES[record.accessType ?? 0]);
    const qualifiers = details.filter(Boolean).join(', ');
    return typeLabel(record.type) + (qualifiers && ` (${qualifiers})`);
  }

  /** What stands under a name: its type and its folder. */
  subtitleOf(record: ConceptRecord | ViewRecord): string {
    return [this.typeOf(record), this.foldersOf(record).join(' / ')].filter(Boolean).join(' · ');
  }

  excerptOf({ documentation }: ModelRecord, length: number): string {
    return shorten(onOneLine(documentation), length);
  }

  /** Below the top folder. */
  foldersOf(record: ModelRecord): string[] {
    return folderChain(this.model, record)
      .slice(1)
      .map((folder) => this.nameOf(folder));
  }

  shownOn<K extends ConceptRecord['kind']>(view: ViewRecord, kind: K): Extract<ConceptRecord, { kind: K }>[] {
    const drawn = this.model.descendants(view.id).filter(isDrawn);
    const ids = drawn.flatMap((record) => [record.concept, ...this.shownByNesting(record)]);
    return this.inOrder(ids.flatMap((id) => this.model.find(id, kind) ?? []));
  }

  viewsOf(concept: ConceptRecord): ViewRecord[] {
    return this.inOrder(appearancesOf(this.model, concept).flatMap(({ view }) => this.model.find(view, 'view') ?? []));
  }

  /** A concept's place among all views, elements and relationships, in that order. -1 for anything else. */
  rankOf(id: string | undefined): number {
    const rank = this.ranks.get(id) ?? -1;
    return rank < this.views.length ? -1 : rank;
  }

  /** The ids of the relationships between a figure's element and the one that it lies in. */
  private shownByNesting({ kind, concept, parent }: DrawnRecord): string[] {
    const outer = kind === 'figure' && this.model.find(parent, 'figure')?.concept;
    if (!outer || !concept) return [];
    return [endsKey(outer, concept), endsKey(concept, outer)].flatMap((key) => [...this.model.ids('ends', key)]);
  }

  private inOrder<R extends ModelRecord>(records: R[]): R[] {
    return records.length < 2 ? records : sortedBy([...new Set(records)], ({ id }) => [this.ranks.get(id)!]);
  }
}
