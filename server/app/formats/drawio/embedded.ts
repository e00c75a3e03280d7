import { fromBase64 } from '@exodus/bytes/base64.js';
import { isomorphicDecode } from '@exodus/bytes/encoding.js';
import { Parser } from 'htmlparser2';
import { badFile } from '../content';
import { isPng } from '../identify';
import { decodeXml } from '../xml/parse-xml';
import { damagedContent, inflated } from './inflated';

/** draw.io's editable pictures hold the diagram's XML: an SVG in its `content` attribute, a PNG in a text chunk. */

const PNG_SIGNATURE_BYTES = 8;

/** Libraries for this refuse the wrong checksums and the zlib streams without a header that draw.io writes. */
function textInPng(bytes: Uint8Array): string | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  // A chunk is a length, a type, data and a checksum, of which all but the data take four bytes.
  for (let at = PNG_SIGNATURE_BYTES; at + 8 <= bytes.length; at += view.getUint32(at) + 12) {
    const chunk = bytes.subarray(at + 4, at + 8 + view.getUint32(at));
    const [head, type] = /^(tEXt|zTXt)(?:mxfile|mxGraphModel)\0/.exec(isomorphicDecode(chunk.subarray(0, 20))) ?? [];
    if (!head) continue;
    if (type === 'tEXt') return new TextDecoder().decode(chunk.subarray(head.length));
    const text = inflated(chunk.subarray(head.length + 1));
    // Java's URL encoder, which draw.io's export service used, writes a space as a plus.
    return text.startsWith('%') ? text.replaceAll('+', ' ') : text;
  }
  return undefined;
}

/** Only the first tag is read, so the DOCTYPE before it and the HTML labels after it do not matter. */
function rootOf(xml: string): { name?: string; content?: string } {
  let root = {};
  const parser = new Parser(
    {
      onopentag(name, { content }) {
        root = { name, content };
        parser.pause();
      },
    },
    { xmlMode: true },
  );
  parser.write(xml);
  return root;
}

/** Versions of draw.io have stored it as it is, URI-encoded once or twice, and in base64. */
function decoded(stored: string): string {
  try {
    let text = /^[<%]/.test(stored) ? stored : new TextDecoder().decode(fromBase64(stored));
    for (let round = 0; round < 2 && text.startsWith('%'); round++) text = decodeURIComponent(text);
    return text;
  } catch {
    throw damagedContent();
  }
}

/** The file's own text, unless it is a picture. Undefined for a picture with no diagram in it. */
export function diagramIn(bytes: Uint8Array): string | undefined {
  const xml = isPng(bytes) ? undefined : decodeXml(bytes);
  const { name, content } = xml !== undefined ? rootOf(xml) : { content: textInPng(bytes) };
  if (name?.startsWith('mx')) return xml;
  const diagram = decoded(content?.trim() ?? '');
  return /^(mxfile|mxGraphModel)$/.test(rootOf(diagram).name ?? '') ? diagram : undefined;
}

export function holdsDiagram(bytes: Uint8Array): boolean {
  try {
    return diagramIn(bytes) !== undefined;
  } catch {
    return false;
  }
}

export const barePicture = (): Error =>
  badFile(
    'It is a picture with no diagram in it, not a model.',
    'Choose a model file, or export the picture from draw.io with "Include a copy of my diagram".',
  );
