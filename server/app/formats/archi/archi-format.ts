import { CURRENT_MODEL_VERSION, type Model, type ModelRecord } from '@archloom/core/model';
import { atOnce, withPauses, type Work } from '../../turns';
import type { Files, ModelContent } from '../content';
import { foreignZip, refuseForeignFile } from '../identify';
import { imageBytes, imageRecords } from '../images';
import { decodeXml } from '../xml/parse-xml';
import { isZip, unzip, zip, zipWithPauses } from '../zip';
import type { Precedent } from './precedent';
import { readRecords } from './read-records';
import { upgrade } from './upgrade';
import { FigureDialect, isBefore } from './versions';
import { writeRecords } from './write-records';

export const MODEL_ENTRY = 'model.xml';

function inTodaysMeaning(records: readonly ModelRecord[], version: string | undefined): readonly ModelRecord[] {
  if (!isBefore(version, CURRENT_MODEL_VERSION)) return records;
  const dialect = new FigureDialect(version);
  const types = new Map<string | undefined, string>();
  for (const record of records) if (record.kind === 'element') types.set(record.id, record.type);
  return records.map((record) =>
    record.kind === 'figure' ? dialect.read(record, types.get(record.concept) ?? record.type) : record,
  );
}

/** Reads an Archi file of any version, plain or zipped. */
export function readArchi(bytes: Uint8Array): ModelContent {
  return atOnce(readingArchi(isZip(bytes) ? unzip(bytes) : new Map([[MODEL_ENTRY, bytes]])));
}

export function* readingArchi(files: Files, precedent?: Precedent): Work<ModelContent> {
  const xml = files.get(MODEL_ENTRY);
  if (!xml) throw foreignZip([...files.keys()]);
  refuseForeignFile(xml);
  const text = decodeXml(xml);
  const { records, notices } = yield* precedent?.read(text) ?? readRecords(text);
  yield;
  const images = [...files].filter(([path]) => path !== MODEL_ENTRY);
  return inTodaysTerms({ records: [...records, ...imageRecords(images, records[0]!.id)], notices });
}

/** Takes records as a file of their model version states them. */
export function inTodaysTerms(content: ModelContent): ModelContent {
  const root = content.records.find((record) => record.kind === 'model')!;
  const records = inTodaysMeaning(content.records, root.version);
  if (isBefore(root.version, '4.0.0')) {
    const notice = `The file has model version ${root.version ?? '(none)'}. It was upgraded to ArchiMate 3.2, and saves as version ${CURRENT_MODEL_VERSION}.`;
    return { records: upgrade(records), notices: [notice, ...content.notices] };
  }
  if (isBefore(root.version, '6.0.0')) return { records, notices: content.notices };
  const notice = `The file has model version ${root.version}, which is newer than we know (5). What we do not understand is kept as it is.`;
  return { records, notices: [notice, ...content.notices] };
}

/** Plain XML, or a zip if the model has images and does not keep them beside the file. */
export function writeArchi(model: Model): Uint8Array {
  const files = atOnce(archiFiles(model));
  return files.size === 1 ? files.get(MODEL_ENTRY)! : zip(files);
}

/** The same, while the thread serves others. */
export async function writeArchiWithPauses(model: Model): Promise<Uint8Array> {
  const files = await withPauses(archiFiles(model));
  return files.size === 1 ? files.get(MODEL_ENTRY)! : zipWithPauses(files);
}

function* archiFiles(model: Model): Work<Files> {
  const files = new Map([[MODEL_ENTRY, yield* writeRecords(model)]]);
  for (const image of model.root.form?.imagesBeside ? [] : model.children(model.rootId, 'image')) {
    files.set(image.id, imageBytes(image));
    yield;
  }
  return files;
}
