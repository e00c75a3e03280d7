import { ELEMENT_TYPE_NAMES, RELATIONSHIP_TYPE_NAMES, type Vocabulary } from '@archloom/core/language';
import { OLD_TYPE_NAMES } from '../archi/old-names';
import { sameCells, type Row, type Table } from './table';

/** What a table holds is told by its headings, in any order and spelling. Every other column is a property. */

/** The spellings of each column, without case and punctuation. If a table has several, the earliest spelling counts. */
const SPELLINGS = {
  id: ['id', 'identifier', 'elementid', 'relationshipid'],
  type: ['type', 'elementtype', 'relationshiptype', 'relationtype', 'archimatetype', 'relationship', 'relation'],
  name: ['name', 'elementname', 'relationshipname'],
  documentation: ['documentation', 'description'],
  specialization: ['specialization', 'specialisation'],
  folder: ['folder'],
  junctionType: ['junctiontype'],
  source: ['source', 'sourcename', 'from'],
  sourceId: ['sourceid'],
  target: ['target', 'targetname', 'to'],
  targetId: ['targetid'],
  accessType: ['accesstype'],
  directed: ['directed'],
  strength: ['influencestrength', 'strength'],
  key: ['key', 'propertykey', 'property'],
  value: ['value', 'propertyvalue'],
} as const;
export type Role = keyof typeof SPELLINGS;

export const ID_COLUMNS = ['id', 'source', 'sourceId', 'target', 'targetId'] as const;

const COMMON: Role[] = ['id', 'type', 'name', 'documentation', 'specialization', 'folder'];
const ROLES = {
  elements: [...COMMON, 'junctionType'],
  relationships: [...COMMON, 'source', 'sourceId', 'target', 'targetId', 'accessType', 'directed', 'strength'],
  properties: ['id', 'key', 'value'],
} satisfies Record<string, Role[]>;

export interface Layout {
  readonly table: Table;
  readonly kind: keyof typeof ROLES;
  readonly header: Row;
  /** To the right of the headings. */
  readonly hasLegend: boolean;
  readonly roles: ReadonlyMap<Role, number>;
  /** The key of each property column. */
  readonly properties: ReadonlyMap<number, string>;
  /** The type of every row, where the table's name gives it. */
  readonly impliedType?: string;
}

export const givesTypes = ({ roles, impliedType }: Layout): boolean => roles.has('type') || !!impliedType;

/** Marks a property column whose key would otherwise be taken for something else. */
const PROPERTY_PREFIX = 'Property: ';
/** Heads a column that goes on with the text of the one before it, which was too long for one cell. */
export const CONTINUED = '(continued)';
const ROWS_SEARCHED = 30;
/** Stands over a legend that shares its sheet with a list. */
export const LEGEND_CAPTION = /^\W*legend[ae]?\W*$/i;

const simplify = (heading: string): string =>
  heading.toLowerCase().replace(/\((required|mandatory|optional)\)|[^\p{L}\p{N}]/gu, '');
const isOptional = (heading: string): boolean => /\(optional\)/i.test(heading);
const ALL_SPELLINGS = new Set<string>(Object.values(SPELLINGS).flat());

export function propertyHeading(key: string): string {
  const misleads = ALL_SPELLINGS.has(simplify(key)) || /^\s|\s$|^$|[\r\n]|^Property:/.test(key) || key === CONTINUED;
  return misleads ? PROPERTY_PREFIX + key : key;
}

/** The type that a cell names, also by the name of an older ArchiMate. */
export function typeNamed(text: string, names: Vocabulary<string>): string | undefined {
  const written = text.normalize('NFKC');
  const joined = written.replace(/\s/g, '');
  return names.find(OLD_TYPE_NAMES.get(joined) ?? OLD_TYPE_NAMES.get(`${joined}Relationship`) ?? written);
}

/** "Application Components" and "capabilities" each name a type. */
export function typeNamedBy(title: string, kind: Layout['kind']): string | undefined {
  const names = kind === 'elements' ? ELEMENT_TYPE_NAMES : RELATIONSHIP_TYPE_NAMES;
  const singulars = [title, title.replace(/s$/i, ''), title.replace(/es$/i, ''), title.replace(/ies$/i, 'y')];
  return singulars.map((name) => names.find(name)).find(Boolean);
}

/** The headings to the left of a legend that stands beside the list, after an empty column. */
function withoutLegend(row: Row): Row {
  const cells = [...row.cells];
  const end = cells.findIndex(
    ([column, text], at) => at > 0 && !row.cells.has(column - 1) && LEGEND_CAPTION.test(text),
  );
  return end < 0 ? row : { ...row, cells: new Map(cells.slice(0, end)) };
}

function layoutWith(table: Table, row: Row, byName: boolean): Layout | undefined {
  const header = withoutLegend(row);
  const headings = [...header.cells].filter(([, text]) => text.trim());
  // Of two headings that read alike the first counts, unless it is marked as optional.
  const weakestFirst = headings.toReversed().sort(([, a], [, b]) => Number(isOptional(b)) - Number(isOptional(a)));
  const columns = new Map(weakestFirst.map(([column, text]) => [simplify(text), column]));
  const columnOf = (role: Role): number | undefined =>
    SPELLINGS[role].map((spelling) => columns.get(spelling)).find((column) => column !== undefined);
  const has = (...roles: Role[]): boolean => roles.some((role) => columnOf(role) !== undefined);

  let kind: Layout['kind'] = 'elements';
  if (has('source', 'sourceId') && has('target', 'targetId')) kind = 'relationships';
  else if (has('id') && has('key') && has('value') && !has('type')) kind = 'properties';
  const impliedType = has('type') ? undefined : typeNamedBy(table.title, kind);
  const identifies =
    has('id') || (byName && has('name'))
      ? headings.length > 1
      : has('name') && (has('type') || impliedType !== undefined);
  if (kind === 'elements' && !identifies) return undefined;

  const roles = new Map(ROLES[kind].flatMap((role) => (has(role) ? [[role, columnOf(role)!] as const] : [])));
  const taken = new Set(roles.values());
  const keyOf = (text: string): string =>
    text.startsWith(PROPERTY_PREFIX)
      ? text.slice(PROPERTY_PREFIX.length)
      : text
          .trim()
          .split(/[\r\n]+/)
          .map((line) => line.trim())
          .join(' ');
  const others = headings.filter(([column, text]) => !taken.has(column) && text !== CONTINUED);
  return {
    table,
    kind,
    header,
    hasLegend: header !== row,
    roles,
    properties: new Map(others.map(([column, text]) => [column, keyOf(text)])),
    impliedType,
  };
}

/**
 * The first row that reads as headings decides. Titles and notes may stand above it. With `byName`, a column of
 * names is enough, which a title or a matrix may have too.
 */
export function layoutOf(table: Table, byName = false): Layout | undefined {
  for (const row of table.rows.slice(0, ROWS_SEARCHED)) {
    const layout = layoutWith(table, row, byName);
    if (layout) return layout;
  }
  return undefined;
}

/** The tables that stand one below another. Each further one starts after an empty row, with headings of its own. */
export function stackedLayouts(first: Layout): Layout[] {
  const { table } = first;
  const isHeading = (text: string): boolean =>
    ALL_SPELLINGS.has(simplify(text)) || [...first.header.cells.values()].includes(text);
  const further = table.rows.flatMap((row, at) => {
    const isApart = row.number > first.header.number && row.number > table.rows[at - 1]!.number + 1;
    if (!isApart || first.kind === 'properties' || sameCells(row, first.header)) return [];
    // Elements may be named "Source" and "Target".
    const type = row.cells.get(first.roles.get('type') ?? -1) ?? '';
    const isTyped = [ELEMENT_TYPE_NAMES, RELATIONSHIP_TYPE_NAMES].some((names) => typeNamed(type, names));
    const layout = !isTyped && [...row.cells.values()].filter(isHeading).length > 1 && layoutWith(table, row, false);
    return layout && (layout.roles.has('name') || layout.kind === 'relationships') ? layout : [];
  });
  return [first, ...further].map((layout, at) => {
    const end = further[at]?.header.number;
    return end ? { ...layout, table: { ...table, rows: table.rows.filter(({ number }) => number < end) } } : layout;
  });
}

/** The column that is read as a property though it is headed as this role is. */
export function propertyColumnLike({ header, properties }: Layout, role: Role): number | undefined {
  const spellings: readonly string[] = SPELLINGS[role];
  return [...properties.keys()].find((column) => spellings.includes(simplify(header.cells.get(column)!)));
}
