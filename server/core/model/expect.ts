import { ELEMENT_TYPE_NAMES } from '../language';
import { nameKey } from './indexes';
import type { Model } from './model';
import { describe } from './naming';
import { isDrawn, type ModelRecord, type RecordKind, type RecordOf } from './records';
import { Refusal } from './refusal';
import { shorten } from './text';

const KIND_NOUNS: Readonly<Record<RecordKind, string>> = {
  model: 'the model',
  folder: 'a folder',
  element: 'an element',
  relationship: 'a relationship',
  view: 'a view',
  figure: 'a figure on a view',
  connection: 'a connection on a view',
  profile: 'a specialization',
  image: 'an image',
};

/** Figures and concepts are easily mixed up, so a wrong id of one is answered with the ids of the other. */
function counterparts(model: Model, record: ModelRecord, kinds: RecordKind[]): string[] {
  const related = isDrawn(record) ? [model.find(record.concept)] : model.lookup('concept', record.id);
  return related.flatMap((other) => (other && kinds.includes(other.kind) ? [other.id] : [])).slice(0, 10);
}

/** Callers also give a name for an id. */
function namesakes(model: Model, name: string, kinds: RecordKind[]): ModelRecord[] {
  const folderParents = kinds.includes('folder') ? model.all('folder').map(({ parent }) => parent!) : [];
  const scopes = new Set([...ELEMENT_TYPE_NAMES.names, 'ArchimateDiagramModel', ...folderParents]);
  return [...scopes].flatMap((scope) => model.lookup('name', nameKey(scope, name), ...kinds)).slice(0, 10);
}

/** The record that a caller named, or a refusal that says what the id is instead. */
export function expectRecord<K extends RecordKind = RecordKind>(model: Model, id: string, ...kinds: K[]): RecordOf<K> {
  const record = model.find(id, ...kinds);
  if (record) return record;
  const wanted = kinds.map((kind) => KIND_NOUNS[kind]).join(' or ') || 'the record';
  const other = model.get(id);
  if (!other) {
    const named = id.trim() ? namesakes(model, id, kinds) : [];
    throw new Refusal(
      'NOT_FOUND',
      `Nothing in the model has the id "${shorten(id, 80)}".`,
      named.length > 0
        ? `That is a name. Use ${named.map((record) => `${record.id} for the ${describe(model, record)}`).join(', or ')}.`
        : `Look up the id of ${wanted} first; it may have been deleted.`,
      { ids: [shorten(id, 80)], ...(named.length > 0 && { alternatives: named.map((record) => record.id) }) },
    );
  }
  const alternatives = counterparts(model, other, kinds);
  throw new Refusal(
    'WRONG_KIND',
    `${id} is the ${describe(model, other)}, but ${wanted} is needed here.`,
    alternatives.length > 0 ? `Use ${alternatives.join(' or ')}.` : `Give the id of ${wanted}.`,
    { ids: [id], ...(alternatives.length > 0 && { alternatives }) },
  );
}
