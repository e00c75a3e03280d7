import { addTo } from '@archloom/core/basics';
import { ELEMENT_TYPE_NAMES, nearestNames, RELATIONSHIP_TYPE_NAMES, typeLabel } from '@archloom/core/language';
import {
  compact,
  describe,
  endsKey,
  foldText,
  homeFolderType,
  isConcept,
  nameKey,
  profilesNamed,
  quote,
  type ConceptRecord,
  type Model,
  type ModelRecord,
  type Property,
} from '@archloom/core/model';
import { FIELD_CODES, holds, type Digest } from '../digests';
import { ModelBuilder } from '../model-builder';
import { commentKey, linkKey, type Cells } from './cells';
import { typeNamed, type Role } from './columns';
import { Comments } from './comments';
import { folderNames } from './folder-paths';
import { References } from './references';
import { Repeats } from './repeats';
import { SETTINGS, type Setting } from './settings';
import { sameCells } from './table';

/** A key that differs from one of the open model's only in letter case is that key, and not a second one. */
function keySpellings(known: Model | undefined): (key: string) => string {
  const keys = new Set<string>();
  for (const { properties = [] } of known?.records() ?? []) for (const { key = '' } of properties) keys.add(key);
  const byFolded = new Map([...keys].reverse().map((key) => [foldText(key).trim(), key]));
  return (key) => (keys.size === 0 || keys.has(key) ? key : (byFolded.get(foldText(key).trim()) ?? key));
}

export const SIDES = ['source', 'target'] as const;
const givesEnd = (cells: Cells, side: (typeof SIDES)[number]): boolean =>
  !!(cells.word(side) || cells.word(`${side}Id`));

/** Turns the rows of lists into the records of one reading. */
export class RowReader {
  readonly builder: ModelBuilder;
  readonly references: References;
  readonly comments = new Comments();
  private readonly rowsById = new Map<string, Cells[]>();
  private readonly repeats = new Repeats();
  private readonly properties = new Map<string, Property[]>();
  private readonly settingsRead = new Set<string>();
  private readonly relationshipIds = new Set<string>();
  private spellings?: (key: string) => string;
  private readonly spelled = (key: string): string => (this.spellings ??= keySpellings(this.known))(key);

  constructor(
    modelRow: Cells | undefined,
    private readonly known: Model | undefined,
    endOf?: (id: string) => string,
    private readonly exported?: ReadonlyMap<string, Digest>,
  ) {
    this.builder = new ModelBuilder({ id: modelRow?.word('id') || known?.rootId });
    this.references = new References(this.builder, known, endOf);
    if (modelRow) this.describe(this.builder.root, modelRow);
  }

  element(cells: Cells): void {
    if (this.amends(cells)) return;
    const type = this.typeOf(cells, 'element');
    if (!type) return;
    const name = cells.text('name');
    const ownId = (): string => this.elementId(type, name);
    const id = name.trim() ? this.repeats.idOf(cells, nameKey(type, name), ownId) : cells.word('id') || ownId();
    if (this.describeAgain(id, cells)) return;
    const junctionType = /^or/i.test(cells.word('type')) ? 'or' : undefined;
    if (type === 'Junction' && /^and/i.test(cells.word('type'))) this.builder.covers(id, ['junctionType']);
    this.describe(this.builder.addUnfiled({ kind: 'element', id, type, junctionType }), cells);
  }

  /** Adds a row with neither type nor id to the one element of its name. Returns why it cannot. */
  elementByName(cells: Cells): string | undefined {
    const name = cells.text('name');
    const found = name.trim() ? this.references.named(name) : [];
    if (found.length === 0)
      return name.trim()
        ? `no element is named ${quote(name)}. To add one, give its type in a column headed "Type".`
        : 'it is empty, but must name an element.';
    if (found.length > 1)
      return `${found.length} elements are named ${quote(name)}. Tell which in a column headed "Type" or "ID".`;
    const element = found[0]!;
    const earlier = this.earlierInTable(element.id, cells);
    const own = cells.with('name', element.name ?? '');
    if (!earlier) this.describe(this.references.byId(element.id)!, own);
    else if (!sameCells(earlier.row, own.row))
      return `row ${earlier.row.number} already describes ${quote(element.name)}. Join the two rows.`;
    return undefined;
  }

  relationships(rows: Cells[]): void {
    for (const cells of rows) this.relationshipIds.add(cells.word('id'));
    for (const cells of rows) {
      if (this.amends(cells)) {
        this.amendEnds(cells);
        continue;
      }
      const type = this.typeOf(cells, 'relationship');
      const isKnown = !!this.known?.find(cells.word('id'), 'relationship');
      const sides = SIDES.filter((side) => !isKnown || givesEnd(cells, side));
      const ends = Object.fromEntries(sides.map((side) => [side, this.end(cells, side)]));
      if (!type || !Object.values(ends).every(Boolean)) continue;
      const { source, target } = ends;
      const key = nameKey(type, cells.text('name'));
      const id = this.repeats.idOf(cells, `${key}\0${endsKey(source, target)}`, () =>
        this.builder.nextMadeUpId(key, source, target),
      );
      if (this.describeAgain(id, cells)) continue;
      this.describe(this.builder.addUnfiled({ kind: 'relationship', id, type, source, target }), cells);
    }
  }

  property(cells: Cells): void {
    const [id, key, value] = [cells.word('id'), cells.text('key'), cells.text('value')];
    const owner = !id || id === this.builder.rootId ? this.builder.root : this.references.find(id);
    if (typeof owner === 'string') return cells.fault('id', owner);
    const setting = isConcept(owner) ? SETTINGS.get(owner.type) : undefined;
    if (key.trim() === setting?.csvKey && !this.settingsRead.has(owner.id))
      return this.set(owner, setting, value, (what) => cells.fault('value', what));
    this.addProperty(owner.id, key, value);
    const address = cells.row.links?.get(cells.layout.roles.get('value')!);
    if (address) this.addOnce(owner.id, linkKey(key), address);
    for (const [, text] of cells.comments(this.comments)) this.addOnce(owner.id, commentKey(key), text);
  }

  finish(): void {
    for (const [id, properties] of this.properties) this.builder.update(this.builder.get(id)!, { properties });
  }

  /** Not that of an element which was renamed after an earlier import, and which other rows may name. */
  private elementId(type: string, name: string): string {
    const key = nameKey(type, name);
    return this.builder.nextMadeUpIdExcept((id) => {
      const holder = this.known?.find(id, 'element');
      return !!holder && nameKey(holder.type, holder.name) !== key;
    }, key);
  }

  private typeOf(cells: Cells, kind: ConceptRecord['kind']): string | undefined {
    const names = kind === 'element' ? ELEMENT_TYPE_NAMES : RELATIONSHIP_TYPE_NAMES;
    const written = cells.typeText;
    if (!written && this.known && cells.word('id') && !cells.has('type'))
      return cells.fault(
        'id',
        `the model has no id ${quote(cells.word('id'))}. Correct it or, for a new ${kind}, give its type in a column headed "Type".`,
      );
    if (!written) return cells.fault('type', `the ${kind} has no type. Give one in a column headed "Type".`);
    const type = typeNamed(written, names);
    if (type) return type;
    const nearest = typeLabel(nearestNames(written, names.names)[0]!);
    // An inventory of the model's elements may have a "Type" of its own, such as "Bought" or "Built".
    const isKnown = kind === 'element' && !!this.known && this.references.named(cells.text('name')).length > 0;
    const other = isKnown ? ' If the column is a property, head it "Property: Type".' : '';
    return cells.fault('type', `there is no ${names.noun} ${quote(written)}. Did you mean ${nearest}?${other}`);
  }

  /** Another row of the same table that describes the record. Rows under one merged name are one row. */
  private earlierInTable(id: string, cells: Cells): Cells | undefined {
    return this.rowsById.get(id)?.find((row) => row.isInTableOf(cells) && row.firstRow !== cells.firstRow);
  }

  /** Whether an earlier row gave the concept, whose spelling of the name then stays. */
  private describeAgain(id: string, cells: Cells): boolean {
    const concept = this.builder.get(id);
    if (concept) this.describe(concept, cells.has('name') ? cells.with('name', concept.name ?? '') : cells);
    return !!concept;
  }

  /** Takes a row that adds to a concept of another table, or of the open model. Whether the row is dealt with. */
  private amends(cells: Cells): boolean {
    const id = cells.word('id');
    const earlier = this.rowsById.get(id)?.at(-1);
    const typed = cells.typeText;
    if (!id || (typed && !this.builder.get(id))) return false;
    if (earlier && sameCells(earlier.row, cells.row)) return true;
    const concept = this.references.byId(id);
    if (!concept && !typed && !this.builder.get(id)) return false;
    const sameType = !typed || (concept && this.typeOf(cells, concept.kind) === concept.type);
    const sameName = !cells.text('name') || !concept?.name || concept.name === cells.text('name');
    const mayBeOne = concept && !this.earlierInTable(id, cells);
    if (mayBeOne && sameType && sameName) this.describe(concept, cells);
    else {
      const where = earlier ? `row ${earlier.row.number} of ${earlier.layout.table.label}` : 'another object';
      const advice = mayBeOne
        ? `, with another ${sameType ? 'name' : 'type'}. Make them agree, or give each its own id.`
        : '. Give each its own, or leave it empty.';
      cells.fault('id', `the id ${quote(id)} is already that of ${where}${advice}`);
    }
    return true;
  }

  /** A relationship of the open model takes the ends that its row gives, and keeps those that cannot be found. */
  private amendEnds(cells: Cells): void {
    const relationship = this.builder.find(cells.word('id'), 'relationship');
    const tell = (role: Role, what: string): undefined =>
      void this.builder.notices.push(`${cells.place(role)} was not read: ${what}`);
    for (const side of SIDES)
      if (relationship && !relationship[side] && givesEnd(cells, side))
        this.builder.update(relationship, { [side]: this.end(cells, side, tell) });
  }

  /** An id decides, since a name beside it may be out of date. A name that is another element's is a contradiction. */
  private end(
    cells: Cells,
    side: 'source' | 'target',
    fault = (role: Role, what: string): undefined => cells.fault(role, what),
  ): string | undefined {
    const role = cells.word(`${side}Id`) || !cells.has(side) ? (`${side}Id` as const) : side;
    if (cells.word(role) && this.relationshipIds.has(cells.word(role))) return cells.word(role);
    const concept = this.references.find(cells.text(role));
    if (typeof concept === 'string') return fault(role, concept);
    const name = this.known?.find(concept.id, 'element')?.name?.trim();
    if (role === side || !cells.word(side) || cells.word(side) === name) return concept.id;
    const named = this.references.named(cells.text(side));
    if (named.some(({ id }) => id === concept.id) || this.wasNamed(concept.id, cells.text(side))) return concept.id;
    if (name && named.length === 0 && !this.references.has(cells.text(side)))
      this.builder.notices.push(
        `${cells.place(side)} was not read: no element is named ${quote(cells.text(side))}, and the id beside it is that of ${quote(name)}.`,
      );
    if (named.length === 0) return concept.id;
    const other = `the id beside it is that of ${describe(this.builder, concept)}`;
    return fault(side, `it says ${quote(cells.text(side))}, but ${other}. Clear the one that is wrong.`);
  }

  private wasNamed(id: string, name: string): boolean {
    const digest = this.exported?.get(id);
    // An end with no name is written as its type and a pair of quotes.
    return !!digest && holds(digest, FIELD_CODES.name, name.replace(/^.* ""$/, ''));
  }

  private describe(record: ModelRecord, cells: Cells): void {
    const { builder } = this;
    const { id } = record;
    const earlier = [...(this.rowsById.get(id) ?? [])];
    addTo(this.rowsById, id, cells);
    for (const other of earlier) {
      const where = other.isInTableOf(cells) ? undefined : cells.contradiction(other);
      if (where !== undefined)
        builder.notices.push(
          `${cells.place(where)} differs from row ${other.row.number} of ${other.layout.table.label}. ${typeof where === 'number' ? 'Both values are kept' : 'The later one is taken'}.`,
        );
    }
    builder.update(
      record,
      compact({ name: cells.text('name') || undefined, documentation: cells.text('documentation') || undefined }),
    );
    for (const [column, key] of cells.layout.properties)
      if (cells.at(column) && !earlier.some((row) => row.valuesOf(key).includes(cells.at(column))))
        this.addProperty(id, key, cells.at(column));
    const comments = cells.comments(this.comments).map(([key, text]) => [commentKey(key), text] as const);
    const attached = [...cells.links(), ...comments];
    for (const [key, value] of attached) this.addOnce(id, key, value);
    const fields = (['name', 'documentation'] as const).filter((role) => cells.has(role));
    const keys = [...cells.layout.properties.values(), ...attached.map(([key]) => key)].map(this.spelled);
    builder.covers(id, cells.has('specialization') ? [...fields, 'profiles'] : fields, keys);
    if (!isConcept(record)) return;

    if (cells.word('specialization'))
      builder.update(record, { profiles: [this.specialization(record.type, cells.word('specialization'))] });
    // An empty cell does not take back what another row said.
    const states = (role: Role): boolean =>
      cells.has(role) && (!!cells.word(role) || !earlier.some((row) => row.word(role)));
    const home = homeFolderType(record);
    if (states('folder')) builder.file(record, builder.folderAt(home, folderNames(cells.text('folder'), home)));
    const setting = SETTINGS.get(record.type);
    if (setting && states(setting.field))
      this.set(record, setting, cells.text(setting.field), (what) => cells.fault(setting.field, what));
  }

  /** Spellings of one name are one specialization, unless the open model tells them apart. */
  private specialization(type: string, typed: string): string {
    const { builder, known } = this;
    const name = known && profilesNamed(known, type, typed)[0]?.name;
    const earlier = name ? undefined : profilesNamed(builder, type, typed)[0];
    if (!earlier) return builder.profile(type, name ?? typed);
    if (typed.length < (earlier.name ?? '').length) builder.update(earlier, { name: typed });
    return earlier.id;
  }

  private set(record: ModelRecord, setting: Setting, text: string, fault: (what: string) => void): void {
    const fields = setting.parse(text);
    if (!fields) return fault(`${quote(text)} is not ${setting.choices}.`);
    this.builder.update(record, fields);
    this.builder.covers(record.id, [setting.field]);
    this.settingsRead.add(record.id);
  }

  private addOnce(id: string, key: string, value: string): void {
    const isHeld = this.properties.get(id)?.some((held) => held.value === value && held.key === this.spelled(key));
    if (!isHeld) this.addProperty(id, key, value);
  }

  private addProperty(id: string, key: string, value: string): void {
    addTo(this.properties, id, compact({ key: this.spelled(key) || undefined, value: value || undefined }));
  }
}
