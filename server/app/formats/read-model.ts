import type { Model, ModelFormat } from '@archloom/core/model';
import type { IdChoice } from '@archloom/core/protocol';
import { withPauses } from '../turns';
import { MODEL_ENTRY, readingArchi } from './archi/archi-format';
import type { Precedent } from './archi/precedent';
import { isArchive, unpack } from './archive';
import { ROOT_FILE } from './coarchi/parts';
import type { Files, ModelContent } from './content';
import { foreignZip, formatOfText } from './identify';
import type { TableOptions } from './tables/read-tables';

/** Tells a model's format by its content, and hands it to that format's reader, which loads on first use. */

export const COARCHI_2_FILE = 'model.archimate';

export interface FormatContent extends ModelContent {
  readonly format: ModelFormat;
}

export interface ReadOptions {
  /** For an import: gives the model that the file may refer to. It is told the size of what is to be read, unpacked. */
  readonly known?: (bytes: number) => Model | Promise<Model>;
  readonly ids?: IdChoice;
  /** Take all of an export of that model, and not only what was edited in it. */
  readonly whole?: boolean;
  /** The name that the file has when it is not a copy. It tells the unnamed pages of two draw.io files apart. */
  readonly name?: string;
  /** Shared by the readings of several versions of one model. */
  readonly precedent?: Precedent;
  /** Of CSV files that are not Unicode. */
  readonly encoding?: string;
  /** Fetches the files that belong with a CSV file. */
  readonly companions?: () => Promise<Files>;
}

const tableOptions = async (files: Files, { known, ids, whole }: ReadOptions): Promise<TableOptions> => ({
  known: await known?.([...files.values()].reduce((sum, { length }) => sum + length, 0)),
  ids,
  whole,
});

/** The files under the folder, at any depth, that holds `marker`. Archives often wrap everything in one. */
function filesAround(files: Files, marker: string): Files | undefined {
  const found = [...files.keys()].filter((name) => name === marker || name.endsWith(`/${marker}`));
  const prefix = found.sort((a, b) => a.length - b.length)[0]?.slice(0, -marker.length);
  if (prefix === undefined) return undefined;
  return new Map(
    [...files].flatMap(([name, bytes]) => (name.startsWith(prefix) ? [[name.slice(prefix.length), bytes]] : [])),
  );
}

export const isTableName = (name: string): boolean => /\.[ct]sv$/i.test(name);

export const holdsRepositoryOrTables = (files: Files): boolean =>
  [ROOT_FILE, COARCHI_2_FILE].some((marker) => filesAround(files, marker)) || [...files.keys()].some(isTableName);

/** Reads a folder or an unpacked archive. */
export async function readModelFolder(all: Files, options: ReadOptions = {}): Promise<FormatContent> {
  if (all.has(MODEL_ENTRY)) return { ...(await withPauses(readingArchi(all, options.precedent))), format: 'archimate' };
  if ([...all.keys()].some((name) => name.startsWith('xl/')) && all.has('[Content_Types].xml'))
    return { ...(await import('./xlsx/read-xlsx')).readXlsx(all, await tableOptions(all, options)), format: 'xlsx' };
  // A Mac adds hidden companions to the files that it packs.
  const files = new Map([...all].filter(([name]) => !/(^|\/)(\.|__MACOSX\/)/.test(name)));
  const repository = filesAround(files, ROOT_FILE);
  if (repository) return { ...(await import('./coarchi/read-coarchi')).readCoArchi(repository), format: 'coarchi' };
  const second = filesAround(files, COARCHI_2_FILE);
  if (second) {
    const images = [...second].filter(([name]) => name.startsWith('images/'));
    return {
      ...(await readModelFolder(new Map([[MODEL_ENTRY, second.get(COARCHI_2_FILE)!], ...images]), options)),
      format: 'coarchi',
    };
  }
  const tables = new Map([...files].filter(([name]) => isTableName(name)));
  if (tables.size === 0) throw foreignZip([...all.keys()]);
  return {
    ...(await import('./csv/read-csv')).readCsv(tables, await tableOptions(tables, options), options.encoding),
    format: 'csv',
  };
}

/** Reads one file. Its name serves for messages, and for the type of a CSV file's rows. */
export async function readModelBytes(
  name: string,
  bytes: Uint8Array,
  options: ReadOptions = {},
): Promise<FormatContent> {
  if (isArchive(bytes)) return readModelFolder(await unpack(bytes), options);
  const format = formatOfText(bytes, name);
  if (format === 'exchange') return { ...(await import('./exchange/read-exchange')).readExchange(bytes), format };
  if (format === 'drawio')
    return {
      ...(await (await import('./drawio/read-drawio')).readDrawio(bytes, options.name ?? name, options)),
      format,
    };
  if (format === 'archimate') return readModelFolder(new Map([[MODEL_ENTRY, bytes]]), options);
  const files = new Map([[name, bytes], ...((await options.companions?.()) ?? [])]);
  return {
    ...(await import('./csv/read-csv')).readCsv(files, await tableOptions(files, options), options.encoding),
    format,
  };
}
