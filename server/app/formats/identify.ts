import { quote, type Refusal } from '@archloom/core/model';
import { isomorphicDecode } from '@exodus/bytes/encoding.js';
import { badFile } from './content';

/** Messages for files that are not models: what the file is, and what to do. */

const CHOOSE_A_MODEL = 'Choose a model file, such as one that Archi saved.';
const WEB_PAGE = ['a web page', 'Download the raw file and not the page that shows it.'] as const;

const SIGNATURES: readonly (readonly [start: RegExp, what: string, correction: string])[] = [
  [/^\s*$/, 'empty', 'Restore it from a backup or from version control.'],
  [/^\s*(<\?xml[^>]*>\s*)?(<!--((?!-->)[^])*-->\s*)*(<!doctype html|<html)/i, ...WEB_PAGE],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer', 'Run "git lfs pull" to fetch the real file.'],
  [/^\xd0\xcf.\xe0/, 'an old or encrypted Office document', 'Save it as an .xlsx workbook with no password.'],
  [/^%PDF/, 'a PDF document', CHOOSE_A_MODEL],
  [/^(.PNG|GIF8|.{4,6}(JFIF|Exif))/s, 'a picture', CHOOSE_A_MODEL],
  [/^\s*[{[]/, 'JSON', CHOOSE_A_MODEL],
];

/** Dropping byte-order marks and zero bytes lets one set of patterns serve UTF-8 and UTF-16. */
function startOf(bytes: Uint8Array, length: number): string {
  return isomorphicDecode(bytes.subarray(0, length))
    .replace(/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/, '')
    .replaceAll('\0', '');
}

function refuseBySignature(start: string): void {
  const known = SIGNATURES.find(([pattern]) => pattern.test(start));
  if (known) throw badFile(`It is ${known[1]}, not a model.`, known[2]);
}

export const isPng = (bytes: Uint8Array): boolean => startOf(bytes, 4) === '\x89PNG';

/** Throws if the first bytes show that this is no XML model. */
export function refuseForeignFile(bytes: Uint8Array): void {
  const start = startOf(bytes, 2048);
  refuseBySignature(start);
  if (!/^\s*</.test(start))
    throw badFile('It is neither XML nor a zip archive: line 1 does not start with "<".', CHOOSE_A_MODEL);
}

/** The format of a file that is no archive. What is none of the others is left to Archi's reader, to read or refuse. */
export function formatOfText(bytes: Uint8Array, fileName: string): 'archimate' | 'exchange' | 'drawio' | 'csv' {
  if (isPng(bytes)) return 'drawio';
  const start = startOf(bytes, 1 << 16);
  refuseBySignature(start.slice(0, 2048));
  // A table of one column has no delimiter to be known by.
  const isTable = /[,;\t|]/.test(start) || /\.[ct]sv$/i.test(fileName);
  // eslint-disable-next-line no-control-regex -- text has none of these, and most other files do
  if (!/^\s*</.test(start)) return isTable && !/^[^]{0,40}[\x01-\x03]/.test(start) ? 'csv' : 'archimate';
  const [, name = '', attributes = ''] =
    /<(?:[\w.-]+:)?([\w.-]+)([^<]*)/.exec(start.replace(/<!--[^]*?(-->|$)/g, '')) ?? [];
  if (['mxfile', 'mxGraphModel', 'svg'].includes(name)) return 'drawio';
  const isExchange = /\sxmlns(:[^\s=]+)?\s*=\s*["'][^"']*opengroup\.org\/xsd\/archimate/.test(attributes);
  return name === 'model' && isExchange && !/archimatetool\.com\/archimate["']/.test(attributes)
    ? 'exchange'
    : 'archimate';
}

const openDocument = (): Refusal =>
  badFile(
    'It is an OpenDocument file, which we do not read.',
    'Save it as an .xlsx workbook: in LibreOffice Calc, choose File > Save As and end the name in .xlsx.',
  );

export function foreignXml(rootName: string, namespace: string): Refusal {
  if (namespace.includes(':opendocument:')) return openDocument();
  if (namespace.endsWith('/archimate') && rootName !== 'model') {
    return badFile(
      `It is one part (${rootName}) of a coArchi repository, not a whole model.`,
      "Open the repository's folder.",
    );
  }
  const what =
    { svg: 'an SVG picture', definitions: 'a BPMN file', XMI: 'a UML (XMI) file' }[rootName] ?? 'XML of another kind';
  return badFile(
    `It is ${what}, not a model: its root element is <${rootName}>${namespace && ` in ${namespace}`}.`,
    CHOOSE_A_MODEL,
  );
}

export function foreignZip(paths: readonly string[]): Refusal {
  if (paths.includes('META-INF/manifest.xml')) return openDocument();
  const inner = paths.find((name) => /\.(archimate|drawio|xlsx)$/i.test(name));
  const isOffice = paths.includes('[Content_Types].xml');
  if (inner && !isOffice) return badFile(`It is an archive that holds ${quote(inner)}.`, 'Unpack it, and open that.');
  const what = isOffice ? 'an Office document' : 'an archive';
  return badFile(`It is ${what} with no model.xml in it, so not an Archi model.`, CHOOSE_A_MODEL);
}
