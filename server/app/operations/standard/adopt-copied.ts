import {
  endsKey,
  isConcept,
  isDrawn,
  profilesFitting,
  type ConceptRecord,
  type DrawnRecord,
  type ImageRecord,
  type Model,
  type ModelRecord,
  type ProfileRecord,
  type Violation,
} from '@archloom/core/model';
import type { Clipboard } from '@archloom/core/protocol';
import { inSet, isUniqueId } from '../../formats/id-claims';
import { exportOf } from '../../formats/id-sets';
import { imageBytes, imageContent, isNameTaken, nameByContent } from '../../formats/images';
import { sameName } from '../../formats/match-ids';
import { findProfile } from '../concepts/specializations';
import type { Edit } from '../handler';
import { folderFor } from '../model/folders';
import { removeBreaking } from '../remove-breaking';

function adoptImage({ model }: Edit, image: ImageRecord): string {
  const id = isNameTaken(model, image) ? nameByContent(image) : image.id;
  if (!model.get(id)) model.add({ ...image, ...imageContent(imageBytes(image)), id, parent: model.rootId });
  return id;
}

function adoptProfile({ model, newId }: Edit, profile: ProfileRecord, imagePath: string | undefined): string {
  const known = findProfile(model, profile.conceptType, profile.name);
  return (known ?? model.add({ ...profile, id: newId(profile.id), parent: model.rootId, imagePath })).id;
}

/**
 * A concept keeps its id in another model, so that pasting it again shows the same one. An id such as 1 may stand for
 * something else there, and then the concept goes to a further set of ids, as in an import.
 */
function idIn(model: Model, concept: ConceptRecord, isIdEnough: boolean, taken: ReadonlySet<string>): string {
  const endsOf = (record: ConceptRecord): string =>
    record.kind === 'element' ? '' : endsKey(record.source, record.target);
  const isSame = (other: ConceptRecord): boolean =>
    isIdEnough || (other.type === concept.type && sameName(other, concept) && endsOf(other) === endsOf(concept));
  for (let set = 1; ; set++) {
    const id = inSet(concept.id, set);
    const holder = model.get(id);
    if (!taken.has(id) && (!holder || (holder.kind === concept.kind && isSame(holder)))) return id;
  }
}

interface Adopted {
  /** The copied figures and lines, referring to the ids here. */
  readonly drawn: DrawnRecord[];
  /** Of the relationships that stay behind, since no edit may add an error to a model. */
  readonly faults: Violation[];
}

/** Brings in what the copied figures and lines need and this model lacks. */
export function adoptCopied(edit: Edit, clipboard: Clipboard, duplicate: boolean): Adopted {
  const { model } = edit;
  const records: readonly ModelRecord[] = clipboard.records;
  const isFromHere = !clipboard.root || !!exportOf(model, clipboard.root);
  const isIdEnough = (id: string): boolean => isFromHere || isUniqueId(id);
  const ids = new Map<string | undefined, string>();
  const imageHere = (path: string | undefined): string | undefined => ids.get(path) ?? model.find(path, 'image')?.id;
  for (const record of records) if (record.kind === 'image') ids.set(record.id, adoptImage(edit, record));
  for (const record of records)
    if (record.kind === 'profile') ids.set(record.id, adoptProfile(edit, record, imageHere(record.imagePath)));

  const withEndsHere = (concept: ConceptRecord): ConceptRecord =>
    concept.kind === 'element'
      ? concept
      : { ...concept, source: ids.get(concept.source), target: ids.get(concept.target) };
  const concepts = records
    .filter(isConcept)
    .sort((a, b) => Number(a.kind !== 'element') - Number(b.kind !== 'element'));
  const taken = new Set<string>();
  for (const concept of concepts) {
    const id = duplicate ? edit.newId() : idIn(model, withEndsHere(concept), isIdEnough(concept.id), taken);
    ids.set(concept.id, id);
    taken.add(id);
  }
  const links: string[] = [];
  for (const concept of concepts) {
    const [id, profiles] = [ids.get(concept.id)!, concept.profiles?.flatMap((profile) => ids.get(profile) ?? [])];
    if (model.get(id)) continue;
    const parent = folderFor(edit, concept);
    model.add({ ...withEndsHere(concept), id, parent, profiles: profilesFitting(model, concept.type, profiles) });
    if (concept.kind === 'relationship') links.push(id);
  }
  const faults = removeBreaking(model, links, ['illegal-relationship', 'dangling-reference']);

  const withIdsHere = (drawn: DrawnRecord): DrawnRecord => {
    const concept = ids.get(drawn.concept);
    if (drawn.kind === 'connection') return { ...drawn, concept };
    const { imagePath, referencedView: view } = drawn;
    return {
      ...drawn,
      concept,
      imagePath: imageHere(imagePath),
      referencedView: view && isIdEnough(view) ? view : undefined,
    };
  };
  return { drawn: records.filter(isDrawn).map(withIdsHere), faults };
}
