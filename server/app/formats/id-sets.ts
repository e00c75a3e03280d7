import { compareNames } from '@archloom/core/basics';
import {
  describe,
  isConcept,
  nameKey,
  plural,
  quote,
  Refusal,
  type Model,
  type ModelRecord,
  type RecordKind,
} from '@archloom/core/model';
import type { IdChoice } from '@archloom/core/protocol';
import {
  claimOf,
  holderOf,
  inSet,
  isCountedId,
  isUniqueId,
  verdictOf,
  type Claim,
  type Claims,
  type Verdict,
} from './id-claims';
import { isOwnRoot } from './match-ids';
import { NO_MODEL_ID } from './model-builder';

/**
 * Unrelated files number their objects alike, so an id such as 1 does not say which object it is. The names beside the
 * ids do. A model keeps such files apart as sets: the first has its ids as they are, and the second has `1-set2`.
 */

export interface IdSet {
  /** The id in the model for one of the file's. */
  readonly idOf: (id: string) => string;
  /** The same for the end of a relationship, which may be an element of any set. */
  readonly endOf: (id: string) => string;
  readonly notices: readonly string[];
}

/** The first of these that the file and the model share ids of is the best witness. */
const WITNESSES: readonly RecordKind[] = ['element', 'relationship', 'figure', 'view', 'folder', 'profile'];

interface Vote {
  readonly claim: Claim;
  readonly holder: ModelRecord;
  readonly verdict: Verdict;
}

/** How a file's claims compare with one set of the model. */
class Comparison {
  private readonly votes: Vote[] = [];
  private readonly leading: Vote[];
  readonly isTaken: boolean;

  constructor(
    private readonly model: Model,
    private readonly file: Claims,
    readonly set: number,
  ) {
    let isTaken = !!file.references?.some((id) => model.get(inSet(id, set)));
    for (const claim of file.claims) {
      const holder = holderOf(model, inSet(claim.id, set));
      const verdict = holder && verdictOf(model, claim, holder, set);
      if (verdict) this.votes.push({ claim, holder, verdict });
      isTaken ||= !!holder;
    }
    this.isTaken = isTaken;
    this.leading = WITNESSES.map((kind) => this.votesOf(kind)).find(({ length }) => length > 0) ?? [];
  }

  get agreeing(): number {
    return count(this.leading, 'same', 'alike');
  }

  get unchanged(): number {
    return count(this.votes, 'same');
  }

  get contradicting(): number {
    return count(this.leading, 'other');
  }

  get differing(): Vote[] {
    return this.votes.filter(({ verdict }) => verdict === 'renamed' || verdict === 'other');
  }

  /** The concepts that the file would make into something else, with too little to show that it means them. */
  get doubtful(): Vote[] {
    // A row with no type can only be about the model's concept.
    const changed = this.differing.filter(({ claim, holder }) => claim.counted && claim.type && isConcept(holder));
    if (this.agreeing === 0) return changed;
    const lastAgreeing = new Map<string, string>();
    const isAfter = (claim: Claim): boolean => compareNames(claim.id, lastAgreeing.get(seriesOf(claim)) ?? '') > 0;
    for (const { claim, verdict } of this.votes)
      if ((verdict === 'same' || verdict === 'alike') && isAfter(claim)) lastAgreeing.set(seriesOf(claim), claim.id);
    // Two copies of one list that have each grown differ in their last rows only. One such row is likelier a rename.
    const atTheEnd = changed.filter(
      ({ claim }) => claim.kind === 'element' && lastAgreeing.has(seriesOf(claim)) && isAfter(claim),
    );
    return atTheEnd.length > 1 ? atTheEnd : [];
  }

  /** The file is an edited version of what the set came from. */
  get fits(): boolean {
    const mostlyAgree = (votes: readonly Vote[], spared: number): boolean =>
      count(votes, 'renamed', 'other') <= Math.max(spared, count(votes, 'same', 'alike'));
    return (
      this.agreeing > 0 &&
      mostlyAgree(this.leading, 0) &&
      [this.votesOf('relationship'), this.votesOf('figure')].every((votes) => mostlyAgree(votes, 1)) &&
      count(this.votesOf('element'), 'other') === 0 &&
      !this.isRenumbered()
    );
  }

  /** Rows picked from the set. A table that numbers its own rows would have the first number, such as 1 or APP-101. */
  get isExcerpt(): boolean {
    const isPicked = ({ id }: Claim): boolean =>
      !/(^|\D|0)[01]$/.test(id) && !!holderOf(this.model, inSet(id, this.set));
    return (
      !!this.file.references &&
      this.file.claims.every(isPicked) &&
      count(this.votes, 'other') === 0 &&
      !this.isRenumbered()
    );
  }

  get isUnrelated(): boolean {
    return this.agreeing === 0 && 2 * this.contradicting >= this.leading.length;
  }

  private votesOf(kind: RecordKind): Vote[] {
    return this.votes.filter(({ claim }) => claim.kind === kind);
  }

  /** Ids that are row numbers shift when a row is added or removed, which looks like a chain of renames. */
  private isRenumbered(): boolean {
    const renamed = this.votesOf('element').filter(({ verdict }) => verdict === 'renamed');
    if (renamed.length === 0) return false;
    const formerNames = new Set(renamed.map(({ holder }) => nameKey('', holder.name)));
    const hasOtherNumber = ({ claim, holder }: Vote): boolean =>
      this.model
        .lookup('name', nameKey(claimOf(this.model, holder).type!, claim.name), 'element')
        .some(({ id }) => isCountedId(id));
    const isMoved = ({ id, kind, name }: Claim): boolean =>
      kind === 'element' && formerNames.has(nameKey('', name)) && !holderOf(this.model, inSet(id, this.set));
    return renamed.some(hasOtherNumber) || this.file.claims.some(isMoved);
  }
}

const count = (votes: readonly Vote[], ...verdicts: Verdict[]): number =>
  votes.filter(({ verdict }) => verdicts.includes(verdict)).length;

/** APP-7 and NODE-2 are counted apart. */
const seriesOf = ({ kind, id }: Claim): string => `${kind} ${id.replace(/\d.*|^.$/, '')}`;

/** Tools that write one fixed id into every file do not make them one model. With the same name too, they likely are. */
export function exportOf(model: Model, root: Claims['root']): 'certain' | 'likely' | undefined {
  if (!root || !isOwnRoot(model, root.id)) return undefined;
  const own = model.root;
  if (isUniqueId(own.id) && own.id !== NO_MODEL_ID) return 'certain';
  return own.name && own.name === root.name ? 'likely' : undefined;
}

function differenceText(model: Model, differing: readonly Vote[]): string {
  const { claim, holder } = differing.find(({ claim }) => claim.name) ?? differing[0]!;
  const stated = claim.name && claim.name !== holder.name ? quote(claim.name) : `another ${claim.kind}`;
  const more = differing.length > 1 ? `, and so for ${plural(differing.length - 1, 'more id')}` : '';
  return `${holder.id} is ${describe(model, holder)} in the model but ${stated} in the file${more}`;
}

/** An id that several sets have means nothing alone. */
function refuseTwins(model: Model, holders: readonly ModelRecord[]): void {
  if (holders.length < 2) return;
  const named = holders.map((holder) => `${holder.id} is ${describe(model, holder)}`).join(', ');
  throw new Refusal(
    'AMBIGUOUS',
    `Several imported files had one id, and this one does not say which it means: ${named}.`,
    'Use names, or write the ids as the model has them and import it with ids "same".',
    { alternatives: ['same'] },
  );
}

/** The set that a file belongs to, which may be a new one. Refused where only the user can know. */
export function chooseIdSet(model: Model, file: Claims, choice?: IdChoice): IdSet {
  const sets = [new Comparison(model, file, 1)];
  do sets.push(new Comparison(model, file, sets.length + 1));
  while (sets.at(-1)!.isTaken);
  const free = sets.pop()!;
  const kinds = new Map(file.claims.map(({ id, kind }) => [id, kind]));
  const holdersOf = (id: string): ModelRecord[] => sets.flatMap(({ set }) => model.get(inSet(id, set)) ?? []);
  const chosen = ({ set }: Comparison, ...notices: string[]): IdSet => {
    const idOf = (id: string): string => (kinds.has(id) || model.get(inSet(id, set)) ? inSet(id, set) : id);
    const endOf = (id: string): string => {
      if (set === 1 || kinds.get(id) === 'element' || model.find(inSet(id, set), 'element')) return idOf(id);
      const elements = holdersOf(id).filter(({ kind }) => kind === 'element');
      if (!choice) refuseTwins(model, elements);
      return elements[0]?.id ?? idOf(id);
    };
    return { idOf, endOf, notices };
  };

  const ranked = sets
    .filter(({ isTaken }) => isTaken)
    .sort((a, b) => b.agreeing - a.agreeing || b.unchanged - a.unchanged || a.contradicting - b.contradicting);
  const fitting = ranked.find(({ fits, isExcerpt }) => fits || (isExcerpt && ranked.length === 1));
  const doubtful = fitting?.doubtful ?? [];
  const contested =
    doubtful.length > 0 ? fitting : (fitting ? [fitting] : ranked).find(({ differing }) => differing.length > 0);
  const difference = contested && differenceText(model, doubtful.length > 0 ? doubtful : contested.differing);
  const asExport = exportOf(model, file.root);
  const isUnrelated = !fitting && asExport !== 'certain' && ranked.every((set) => set.isUnrelated);
  if (contested && (choice ? choice === 'separate' : isUnrelated))
    return chosen(
      free,
      `The file's ids are those of other objects: ${difference}. Its own are added, with "${inSet('', free.set)}" after each id.`,
    );
  const isInDoubt = contested && !choice && !asExport && (!fitting || doubtful.length > 0);
  if (isInDoubt)
    throw new Refusal(
      'AMBIGUOUS',
      `It is not clear whether the file changes objects of the model or only numbers its own alike: ${difference}.`,
      'Import it with ids "same" to update those objects, or "separate" to add its own. Without its ID column, a table is matched by name.',
      { alternatives: ['same', 'separate'] },
    );
  if (contested && fitting && !choice && !asExport)
    return chosen(
      fitting,
      `The file is taken to change objects of the model: ${difference}. If it only numbers its own alike, undo this and import it with ids "separate".`,
    );
  if (fitting) return chosen(fitting);
  if (asExport) return chosen(sets[0]!);
  if (!choice) for (const id of file.references ?? []) refuseTwins(model, holdersOf(id));
  return chosen(contested ?? sets[0]!);
}
