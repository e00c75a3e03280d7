import { typeLabel, type ElementType } from '@archloom/core/language';
import {
  compact,
  describe,
  fieldOf,
  nameKey,
  relationshipFault,
  quote,
  type ConceptRecord,
  type ElementRecord,
  type Property,
  type RelationshipRecord,
} from '@archloom/core/model';
import { textsDigest, differences, FIELD_CODES, propertyCode, type Digest } from '../digests';
import { nonEmpty, type ModelBuilder } from '../model-builder';
import { SETTINGS } from '../tables/settings';
import { meaningsOf, type Meaning } from './arrows';
import { nameOf, nameWithin, originOf, textsOf, type Origin } from './cell-data';
import { colourOf } from './cell-style';
import type { Cell } from './cells';
import { typeByColour } from './shapes';

const STRENGTH = /^([+-]{1,2}|\+\/-|\d|10)$/;

const renamingOf = (cell: Cell, origin: Origin): string => `${origin.concept}\0${nameOf(cell, origin)}`;

/** The new names that the cells which we wrote give their concepts. */
export function renamingsIn(cells: readonly Cell[]): Set<string> {
  return new Set(
    cells.flatMap((cell) => {
      const origin = originOf(cell);
      return origin?.cell === cell.id && nameOf(cell, origin) !== origin.name ? renamingOf(cell, origin) : [];
    }),
  );
}

/**
 * Turns the shapes and arrows of one page into concepts. A cell that we wrote has its concept's id. Any other is the same
 * concept as the one of its type and name on another page; two on one page are two concepts.
 */
export class PageConcepts {
  constructor(
    private readonly builder: ModelBuilder,
    private readonly view: string,
    private readonly tell: (what: string) => void,
    /** Gathers those of the concepts that we wrote. */
    private readonly digests: Map<string, Digest>,
    private readonly renamings: ReadonlySet<string>,
  ) {}

  element(cell: Cell, types: readonly ElementType[]): ElementRecord {
    const origin = this.originFor(cell);
    const stated = types.find((type) => type === origin?.type);
    const { type, guessed } = stated ? { type: stated, guessed: false } : typeByColour(types, cell);
    const name = this.conceptName(cell, origin);
    const fill = cell.style.get('fillColor');
    const isOr = type === 'Junction' && /^(#f{6}|none|default|)$/i.test(colourOf(fill) ?? fill ?? '');
    const id = origin?.concept ?? this.madeUpId(name ? nameKey(type, name) : `${type} ${this.view} ${cell.id}`);
    const element = this.concept(cell, origin, {
      kind: 'element',
      id,
      order: 0,
      type,
      name,
      junctionType: isOr ? 'or' : undefined,
    });
    if (guessed)
      this.tell(`the colour of ${describe(this.builder, element)} does not tell its layer, so that is a guess.`);
    return element;
  }

  /** Undefined, with the reason told, if the arrow is no relationship that its ends allow. */
  relationship(
    cell: Cell,
    from: ConceptRecord,
    to: ConceptRecord,
  ): { relationship: RelationshipRecord; reversed: boolean } | undefined {
    const origin = this.originFor(cell);
    const endsOf = ({ reversed }: Meaning): [ConceptRecord, ConceptRecord] => (reversed ? [to, from] : [from, to]);
    const isOurs = (meaning: Meaning): boolean =>
      meaning.type === origin?.type && endsOf(meaning).every(({ id }, at) => id === origin.ends?.[at]);
    const faultOf = (meaning: Meaning): string | undefined =>
      relationshipFault(this.builder, meaning.type, { source: endsOf(meaning)[0], target: endsOf(meaning)[1] });
    const meanings = meaningsOf(cell.style);
    const meaning =
      meanings.find((candidate) => !candidate.reversed && isOurs(candidate)) ??
      meanings.find((candidate) => !faultOf(candidate));
    if (!meaning) {
      const reason = meanings[0]
        ? `looks like ${typeLabel(meanings[0].type)}. ${faultOf(meanings[0])}`
        : 'is in no ArchiMate notation.';
      this.tell(
        `the arrow from ${describe(this.builder, from)} to ${describe(this.builder, to)} ${reason} It is kept as a plain line.`,
      );
      return undefined;
    }
    const { reversed, ...fields } = meaning;
    const [{ id: source }, { id: target }] = endsOf(meaning);
    const label = meaning.type === 'InfluenceRelationship' ? nameOf(cell, origin) : this.conceptName(cell, origin);
    const isStrength = meaning.type === 'InfluenceRelationship' && label !== origin?.name && STRENGTH.test(label ?? '');
    const [name, strength] = isStrength ? [undefined, label] : [label, isOurs(meaning) ? origin?.strength : undefined];
    const id = (isOurs(meaning) && origin?.concept) || this.madeUpId([meaning.type, source, target, name].join(' '));
    const relationship = this.concept(cell, origin, {
      kind: 'relationship',
      id,
      order: 0,
      ...fields,
      source,
      target,
      name,
      strength,
    });
    return { relationship, reversed };
  }

  /** A label expression may show any text, and an edit of that is no new name. */
  private conceptName(cell: Cell, origin: Origin | undefined): string | undefined {
    const name = nameOf(cell, origin);
    if (!origin?.concept || !origin.label || name === origin.name) return name;
    const inner = nameWithin(cell.label, origin);
    if (!inner)
      this.tell(
        `the label ${quote(cell.label)} was not read, since an expression makes it. The name stays ${quote(origin.name)}.`,
      );
    return inner ?? origin.name;
  }

  /** A copy of one of our cells shows the same concept, until it is given a name that none of those has. */
  private originFor(cell: Cell): Origin | undefined {
    const origin = originOf(cell);
    const isRenamedCopy =
      origin &&
      origin.cell !== cell.id &&
      nameOf(cell, origin) !== origin.name &&
      !this.renamings.has(renamingOf(cell, origin));
    const holder = this.builder.find(origin?.concept);
    const isTaken = holder && holder.kind !== (cell.kind === 'edge' ? 'relationship' : 'element');
    return origin && (isRenamedCopy || isTaken) ? { ...origin, concept: undefined } : origin;
  }

  private madeUpId(key: string): string {
    return this.builder.madeUpId('draw.io', key, this.builder.occurrence(this.view, key));
  }

  private concept<R extends ConceptRecord>(cell: Cell, origin: Origin | undefined, stated: R): R {
    const { builder } = this;
    const profiles =
      origin?.specialization && origin.type === stated.type
        ? [builder.profile(stated.type, origin.specialization)]
        : undefined;
    const concept: R = compact({ ...stated, ...textsOf(cell, origin), profiles });
    const earlier = builder.find(concept.id, 'element', 'relationship');
    if (!earlier) {
      builder.addUnfiled<ConceptRecord>(concept);
      builder.covers(concept.id, ['name', 'junctionType', 'accessType', 'directed']);
      if (origin?.concept === concept.id && origin.digest) this.digests.set(concept.id, origin.digest);
      return concept;
    }
    this.join(earlier, concept, origin);
    return concept;
  }

  /** Of the cells that show one concept, the first in which a value was changed speaks for it. */
  private join(earlier: ConceptRecord, concept: ConceptRecord, origin: Origin | undefined): void {
    const { name, type, documentation, properties = [] } = concept;
    const written = (origin?.concept === concept.id && origin.digest) || '';
    const setting = written ? SETTINGS.get(type) : undefined;
    const [first, here] = [textsDigest(earlier, setting?.text(earlier)), textsDigest(concept, setting?.text(concept))];
    if (first === here) return;
    const [changedBefore, changedHere] = [differences(written, first), differences(written, here)];
    const isTaken = (code: string): boolean => changedHere.has(code) && !changedBefore.has(code);
    const isOwn = ({ key }: Property): boolean => isTaken(propertyCode(key));
    this.builder.update(earlier, {
      ...(origin && name !== origin.name && (!written || isTaken(FIELD_CODES.name)) && { name }),
      ...(origin && type !== origin.type && (!written || isTaken(FIELD_CODES.type)) && { type }),
      ...(isTaken(FIELD_CODES.documentation) && { documentation }),
      ...(setting && isTaken(FIELD_CODES.setting) && { [setting.field]: fieldOf(concept, setting.field) }),
      properties: nonEmpty([...(earlier.properties ?? []).filter((one) => !isOwn(one)), ...properties.filter(isOwn)]),
    });
    const isLost = (code: string): boolean =>
      (!!written || code !== FIELD_CODES.name) && changedHere.has(code) && changedBefore.has(code);
    if ([...differences(first, here)].some(isLost))
      this.tell(
        `the name, notation, tooltip or data of ${describe(this.builder, earlier)} differ from those of an earlier shape, which count.`,
      );
  }
}
