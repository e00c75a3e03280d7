import { ELEMENT_TYPE_NAMES, RELATIONSHIP_TYPE_NAMES } from '@archloom/core/language';
import { nameKey, quote, type Model } from '@archloom/core/model';
import { holderOf } from '../id-claims';
import { ModelBuilder } from '../model-builder';
import { givesTypes, ID_COLUMNS, typeNamed, type Layout, type Role } from './columns';
import { NumericIds } from './numeric-ids';
import { References } from './references';
import type { Table } from './table';

/** A legend, a change log or a page of notes may have headings that we know, such as "ID", and yet list no concept. */

const LEGEND_TITLE =
  /^\P{L}*(legend[ae]?|key|glossary|read ?me|instructions?|help|about|change ?log|(version|revision|change) history|revisions)\P{L}*$/iu;
/** These may as well be notes on the concepts. */
const NOTES_TITLE = /^\P{L}*(notes?|remarks?|comments?|history|changes|versions)\P{L}*$/iu;
const LEGEND_HEADING = /^\P{L}*(meaning|definition|explanation)\P{L}*$/iu;

/** A legend numbers or letters its rows as any list does, so such an id does not show that it means a concept. */
const isMoreThanAMark = (id: string): boolean => !/^(\d+|\w)$/.test(id);

export const TITLED_AS_LEGEND = 'its name is that of a legend or of notes. If it is about concepts, rename it.';

export const isTitledAsLegend = ({ title }: Table): boolean => LEGEND_TITLE.test(title);

function textsIn({ table, header }: Layout, column: number | undefined): string[] {
  if (column === undefined) return [];
  return table.rows.flatMap(({ number, cells }) => (number > header.number && cells.get(column)?.trim()) || []);
}

const textsOf = (layout: Layout, roles: readonly Role[]): string[] =>
  roles.flatMap((role) => textsIn(layout, layout.roles.get(role)));

/** Under whatever heading, since that may be mistyped. */
function hasColumnOfTypes(layout: Layout): boolean {
  const names = layout.kind === 'relationships' ? RELATIONSHIP_TYPE_NAMES : ELEMENT_TYPE_NAMES;
  return [...layout.header.cells.keys()].some((column) => {
    const texts = textsIn(layout, column);
    return 2 * texts.filter((text) => typeNamed(text, names)).length > texts.length;
  });
}

/** Whether a text is the id or name of a concept that the lists add, or that the model has. */
function conceptTest(lists: readonly Layout[], known: Model | undefined): (text: string) => boolean {
  const references = new References(new ModelBuilder({}), known);
  const numericIds = known && new NumericIds(known);
  let listed: ReadonlySet<string> | undefined;
  const keys = (): string[] =>
    lists
      .filter((layout) => givesTypes(layout) && !isTitledAsLegend(layout.table))
      .flatMap((layout) => textsOf(layout, ['id', 'name']).map((text) => nameKey('', text)));
  return (text) =>
    !!(known && holderOf(known, text)) ||
    !!numericIds?.idsSavedAs(text).length ||
    references.has(text) ||
    (listed ??= new Set(keys())).has(nameKey('', text));
}

/** Why a list is not read, with the way to have it read. Undefined if it may be about concepts. */
function causeOf(layout: Layout, isConcept: (text: string) => boolean): string | undefined {
  const { table, header, roles, kind } = layout;
  const isNamed = roles.has('name') || kind === 'relationships';
  const namesConcept = (isTelling: (text: string) => boolean): boolean =>
    textsOf(layout, ID_COLUMNS).some((text) => isTelling(text) && isConcept(text));
  if (layout.impliedType) return undefined;
  if (isTitledAsLegend(table) || NOTES_TITLE.test(table.title)) {
    const isOfConcepts = !isTitledAsLegend(table) && namesConcept(isMoreThanAMark);
    return isOfConcepts || (isNamed && hasColumnOfTypes(layout)) ? undefined : TITLED_AS_LEGEND;
  }
  if (roles.has('type') || roles.has('name') || kind === 'properties') return undefined;
  const heading = [...header.cells.values()].find((text) => LEGEND_HEADING.test(text));
  if (heading && header.cells.size === 2 && !namesConcept(isMoreThanAMark))
    return `${quote(heading)} heads a legend. If it is a property, head it ${quote(`Property: ${heading.trim()}`)}.`;
  return namesConcept(() => true) || (header.cells.size > 2 && hasColumnOfTypes(layout))
    ? undefined
    : 'it refers to no concept, and adds none without a column headed "Type".';
}

/**
 * The tables to pass over, each with the reason. `lists` has the parts of each table. Where no other table remains, none
 * is passed over, so that its faults are told.
 */
export function legendsAmong(lists: ReadonlyMap<Table, readonly Layout[]>, known?: Model): Map<Table, string> {
  const legends = new Map<Table, string>();
  const isConcept = conceptTest([...lists.values()].flat(), known);
  for (const [table, parts] of lists) {
    const causes = parts.map((part) => causeOf(part, isConcept));
    if (causes[0] && causes.every(Boolean)) legends.set(table, causes[0]);
  }
  const hasOthers = [...lists].some(
    ([table, parts]) => (parts.length > 0 || table.rows.some(({ cells }) => cells.size > 1)) && !legends.has(table),
  );
  return hasOthers ? legends : new Map<Table, string>();
}
