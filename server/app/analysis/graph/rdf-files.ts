import { Refusal, shorten } from '@archloom/core/model';
import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { explainingFailure } from '../../formats/file-failure';
import { checkFileSize } from '../../formats/folder-files';
import { unicodeText } from '../../formats/unicode-text';
import type { EmbeddedStore } from './embedded-store';
import { isInputFault } from './store';

/** TriG also reads Turtle and N-Triples. */
const FORMATS: Readonly<Record<string, string>> = {
  '.trig': 'application/trig',
  '.ttl': 'application/trig',
  '.nt': 'application/trig',
  '.nq': 'application/n-quads',
  '.rdf': 'application/rdf+xml',
  '.owl': 'application/rdf+xml',
  '.jsonld': 'application/ld+json',
};

export const RDF_EXTENSIONS = Object.keys(FORMATS);

export const isRdfFile = (file: string): boolean => path.extname(file).toLowerCase() in FORMATS;

export function loadRdf(store: EmbeddedStore, text: string, format = 'application/trig', base?: string): void {
  try {
    store.quads.load(new TextEncoder().encode(text), { format, base_iri: base, no_transaction: true });
  } catch (error) {
    if (!isInputFault(error)) throw error;
    throw new Refusal('BAD_FILE', `It is not valid RDF: ${shorten(error.message, 300)}.`, 'Correct it there.');
  }
}

/** Adds a file to a store, and returns its bytes. */
export function loadRdfFile(store: EmbeddedStore, file: string): Promise<Uint8Array> {
  return explainingFailure(`Cannot read ${path.basename(file)}`, async () => {
    const format = FORMATS[path.extname(file).toLowerCase()];
    if (!format) throw new Refusal('BAD_FILE', 'It is not named as RDF.', `Use one of ${RDF_EXTENSIONS.join(', ')}.`);
    checkFileSize((await stat(file)).size);
    const bytes = await readFile(file);
    store.reserve(bytes.length);
    loadRdf(store, unicodeText(bytes), format, pathToFileURL(file).href);
    return bytes;
  });
}
