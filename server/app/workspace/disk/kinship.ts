import {
  Draft,
  invert,
  nameKey,
  type ElementRecord,
  type Model,
  type ModelRecord,
  type Patch,
} from '@archloom/core/model';
import { NO_MODEL_ID } from '../../formats/model-builder';
import { hashOfBytes } from '../../hash';

/** Files that give their model no id, and the Archi files saved from them, all have one id. Their elements tell them apart. */

const SAMPLE_SIZE = 32;
/** The part of a sample that an edited version of the model is expected to have kept. */
const KEPT_SHARE = 0.25;

const markOf = ({ type, name }: ElementRecord): string => hashOfBytes(nameKey(type, name)).slice(0, 8);

/** Marks of the first elements that the model's file holds. Undefined where its id is its own. */
export function sampleOf(model: Model, unsaved: Patch): string[] | undefined {
  if (model.rootId !== NO_MODEL_ID) return undefined;
  return new Draft(model, invert(unsaved)).all('element').slice(0, SAMPLE_SIZE).map(markOf);
}

/** Whether the records may be a version of the model that the sample is from. With no sample, the id has to do. */
export function isKin(sample: readonly string[] | undefined, records: readonly ModelRecord[]): boolean {
  if (!sample) return true;
  const marks = new Set(records.flatMap((record) => (record.kind === 'element' ? markOf(record) : [])));
  return sample.filter((mark) => marks.has(mark)).length >= Math.max(1, KEPT_SHARE * sample.length);
}
