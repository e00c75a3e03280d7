import {
  compact,
  danglingReferences,
  fieldOf,
  hasViolation,
  isConcept,
  keysOf,
  nameKey,
  referencesOf,
  sameValue,
  violationsOf,
  type Draft,
  type Model,
  type ModelRecord,
  type Violation,
} from '@archloom/core/model';
import type { MergeConflict } from '@archloom/core/protocol';
import { objectText } from './merge-conflict';
import type { Side } from './merge-record';

const LINKS = ['parent', 'type', 'source', 'target', 'concept', 'conceptType'];

/** Changes that are each sound can break a model together. This finds such breaks, mends them and says so. */
export class MergeMender {
  constructor(
    private readonly merged: Draft,
    private readonly sides: Readonly<Record<Side, Model>>,
    /** The records in which the sides differ. */
    private readonly differing: readonly string[],
    private readonly conflicts: MergeConflict[],
    /** Whether a dangling reference that a side already had stays, or goes with what needs it. */
    private readonly damage: 'keep' | 'remove',
  ) {}

  mend(): void {
    this.restoreWhatIsUsed();
    this.breakRings();
    this.reportTwinProfiles();
    const suspects = this.present(this.differing).filter((record) => !this.isAsInBoth(record));
    for (const record of this.damage === 'remove' ? this.merged.records() : [])
      if (danglingReferences(this.merged, record).length > 0) suspects.push(record);
    const waiting = new Set(suspects.flatMap((record) => [record, ...this.dependents(record)]).map(({ id }) => id));
    for (const id of waiting) {
      waiting.delete(id);
      const record = this.merged.get(id);
      const violation = record && violationsOf(this.merged, record).find((found) => this.counts(found));
      if (!violation || !this.repair(record, violation)) continue;
      for (const other of [record, ...this.merged.referrers(id)]) waiting.add(other.id);
    }
  }

  private present(ids: readonly string[]): ModelRecord[] {
    return ids.flatMap((id) => this.merged.get(id) ?? []);
  }

  private set(id: string, after: ModelRecord | undefined): void {
    this.merged.apply([{ id, after }]);
  }

  private isAsInBoth(record: ModelRecord): boolean {
    const [ours, theirs] = [this.sides.ours.get(record.id), this.sides.theirs.get(record.id)];
    const agrees = (side: ModelRecord | undefined): boolean =>
      side === record || (!!side && LINKS.every((name) => fieldOf(side, name) === fieldOf(record, name)));
    return agrees(ours) && agrees(theirs) && sameValue(fieldOf(ours, 'profiles'), fieldOf(theirs, 'profiles'));
  }

  private dependents(record: ModelRecord): ModelRecord[] {
    return this.isAsInBoth(record) ? [] : this.merged.referrers(record.id);
  }

  /** What one side deleted comes back if the other has given it a new use, with all that it needs in turn. */
  private restoreWhatIsUsed(): void {
    const restored = new Set<string>();
    const gone = this.differing.filter((id) => !this.merged.get(id));
    const told = new Set(this.conflicts.flatMap(({ id, field }) => (field ? [] : id)));
    // A use that no conflict tells of yet comes first, so that it is the one to be named.
    const waiting = [...new Set(gone.flatMap((id) => this.merged.referrers(id)))].sort(
      (a, b) => Number(told.has(a.id)) - Number(told.has(b.id)) || a.order - b.order,
    );
    for (const user of waiting) {
      for (const { id } of danglingReferences(this.merged, user)) {
        const side = (['ours', 'theirs'] as const).find((name) => this.sides[name].find(id));
        if (!id || !side || this.merged.get(id) || this.staysDangling(user, id)) continue;
        const record = this.sides[side].get(id)!;
        this.set(id, record);
        waiting.push(record);
        const reported = restored.has(user.id) || told.has(user.id);
        restored.add(id);
        if (reported && !isConcept(record) && record.kind !== 'view') continue;
        const used = `uses it for ${objectText(this.sides[side], user)}`;
        const words = side === 'ours' ? { ours: used, theirs: 'deleted' } : { ours: 'deleted', theirs: used };
        this.conflicts.push({ id, object: objectText(this.sides[side], record), ...words, outcome: 'kept' });
      }
    }
  }

  /** The side that deleted the record left this use of it behind, so the use is not new. */
  private staysDangling(user: ModelRecord, id: string): boolean {
    const isLeftIn = (side: Model, own = side.get(user.id)): boolean =>
      !!own && !side.get(id) && referencesOf(own).includes(id);
    return this.damage === 'keep' && Object.values(this.sides).some((side) => isLeftIn(side));
  }

  /** Each side may have moved one of two containers into the other. */
  private breakRings(): void {
    const { merged, sides } = this;
    const rooted = new Set<string | undefined>([undefined]);
    for (const start of this.present(this.differing)) {
      const path = new Set<string>();
      let id: string | undefined = start.id;
      while (!rooted.has(id)) {
        if (path.has(id!)) {
          const ring = [...path].slice([...path].indexOf(id!));
          const moved = ring.find(
            (link) => sides.ours.get(link) && sides.ours.get(link)!.parent !== merged.get(link)!.parent,
          );
          if (!moved) break;
          this.takeContainer(merged.get(moved)!, 'ours', 'where ours has it, since it would lie inside itself');
          this.restoreWhatIsUsed();
          path.clear();
          id = start.id;
        }
        path.add(id!);
        id = merged.find(id)?.parent;
      }
      for (const link of path) rooted.add(link);
    }
  }

  /** A specialization is chosen by its name, and each side may have given that name to another. */
  private reportTwinProfiles(): void {
    const told = new Set<string>();
    for (const profile of this.present(this.differing)) {
      if (profile.kind !== 'profile') continue;
      const key = nameKey(profile.conceptType ?? '', profile.name);
      const [all, ours, theirs] = [this.merged, this.sides.ours, this.sides.theirs].map((model) =>
        model.lookup('name', key, 'profile').map(({ id }) => id),
      );
      if (all!.length <= Math.max(ours!.length, theirs!.length, 1) || told.size === told.add(key).size) continue;
      this.conflicts.push({
        id: profile.id,
        object: objectText(this.merged, profile),
        ours: `is the name of ${ours!.join(', ')}`,
        theirs: `is the name of ${theirs!.join(', ')}`,
        outcome: 'both kept. Rename or delete one',
      });
    }
  }

  private takeContainer(record: ModelRecord, side: Side, outcome: string): void {
    const own = this.sides[side].get(record.id)!;
    const size = record.kind === 'figure' ? record.bounds : undefined;
    const placed =
      own.kind === 'figure'
        ? { bounds: compact({ ...size, x: own.bounds?.x, y: own.bounds?.y }) }
        : own.kind === 'connection'
          ? { source: own.source }
          : {};
    this.set(record.id, compact({ ...record, ...placed, parent: own.parent }));
    const container = (model: Model): string => {
      const parent = model.find(model.get(record.id)?.parent);
      return parent ? objectText(model, parent) : 'absent';
    };
    const object = objectText(this.sides[side], own);
    this.conflicts.push({
      id: record.id,
      object,
      field: 'container',
      ours: container(this.sides.ours),
      theirs: container(this.sides.theirs),
      outcome,
    });
  }

  private counts(violation: Violation): boolean {
    const { rule, detail } = violation;
    // An image may lie in a folder beside the file, where a merge does not see it.
    if (rule === 'dangling-reference' && this.damage === 'remove') return !detail.startsWith('image ');
    return !Object.values(this.sides).some((side) => hasViolation(side, violation));
  }

  /** Whether the record was changed or removed. */
  private repair(record: ModelRecord, { rule, detail, message }: Violation): boolean {
    const { id } = record;
    const typedBy = (['ours', 'theirs'] as const).find(
      (side) => fieldOf(this.sides[side].get(id), 'type') === fieldOf(record, 'type'),
    );
    if (rule === 'wrong-folder' && typedBy && this.sides[typedBy].get(id)!.parent !== record.parent) {
      this.takeContainer(record, typedBy, `where ${typedBy} has it, since its type belongs there`);
      this.restoreWhatIsUsed();
      return true;
    }
    const [ours, theirs] = [this.sides.ours, this.sides.theirs].map((side) =>
      side.get(id) ? objectText(side, side.get(id)!) : 'absent',
    );
    const object = objectText(this.merged, record);
    const report = (outcome: string): void =>
      void this.conflicts.push({ id, object, ours: ours!, theirs: theirs!, outcome: `${outcome}. ${message}` });
    const profile = rule === 'wrong-specialization' ? detail : /^profile (.*)/.exec(detail)?.[1];
    if (profile && isConcept(record)) {
      const profiles = keysOf('profile', record).filter((other) => other !== profile);
      report('kept without its specialization');
      this.set(id, compact({ ...record, profiles: profiles.length > 0 ? profiles : undefined }));
    } else if (detail.startsWith('anchor ')) {
      this.set(
        id,
        compact({ ...record, features: record.features?.filter(({ name }) => !name?.startsWith('archloom.anchor')) }),
      );
    } else if (rule === 'dangling-reference' || rule === 'connection-ends') {
      report('removed');
      this.set(id, undefined);
    } else {
      if (!this.conflicts.some((conflict) => conflict.id === id && conflict.outcome.endsWith(message))) report('kept');
      return false;
    }
    return true;
  }
}
