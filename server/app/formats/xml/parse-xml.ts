import { limitExceeded, LIMITS } from '@archloom/core/model';
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { SaxesParser } from 'saxes';
import { atOnce, type Work } from '../../turns';
import { badFile, occursMoreThan } from '../content';

const CHARACTERS_A_TURN = 256 * 1024;

export interface XmlListener {
  /** `position` is that of the character after the tag. */
  open(tag: string, attributes: Record<string, string>, line: number, position: number): void;
  close(position: number): void;
  text(text: string): void;
  comment?(comment: string): void;
}

/** Bytes that do not fit the file's own encoding are refused, since replacing them would lose text on the next save. */
export function decodeXml(bytes: Uint8Array): string {
  const encoding = getEncoding(bytes, { defaultEncoding: 'utf-8' });
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw badFile(
      `It is not valid ${encoding} text.`,
      'Save it as UTF-8, or name its real encoding in the <?xml ... ?> line.',
    );
  }
}

function syntaxFault(xml: string, line: number, column: number, reason: string, atEnd: boolean): Error {
  const marker = /^(<{7} |>{7} )/m.exec(xml);
  if (marker) {
    const markerLine = xml.slice(0, marker.index).split('\n').length;
    return badFile(
      `It has an unresolved git merge conflict at line ${markerLine}.`,
      'Resolve the conflict, then open it again.',
    );
  }
  if (atEnd) return badFile(`It is cut short at line ${line}: ${reason}`, 'Copy or download the whole file again.');
  return badFile(
    `Its XML is broken at line ${line}, column ${column}: ${reason}`,
    'Mend that place in a text editor, or restore an earlier version.',
  );
}

/** Streams a document to the listener. Prefixes are left in the names. Any fault ends in a refusal that gives its place. */
export const parseXml = (xml: string, listener: XmlListener): void => atOnce(parsingXml(xml, listener));

export function* parsingXml(xml: string, listener: XmlListener): Work<void> {
  if (occursMoreThan(xml, /<[^/]/g, LIMITS.xmlElements))
    throw limitExceeded('Its XML', LIMITS.xmlElements, 'elements', 'Split the model.');
  const parser = new SaxesParser();
  let depth = 0;
  let atEnd = false;
  parser.on('error', ({ message }) => {
    throw syntaxFault(xml, parser.line, parser.column, message.replace(/^\d+:\d+: /, ''), atEnd);
  });
  parser.on('doctype', () => {
    throw badFile(
      `It has a DOCTYPE at line ${parser.line}, which model files never need and we do not read.`,
      'Remove the <!DOCTYPE ...> declaration.',
    );
  });
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > LIMITS.xmlDepth)
      throw limitExceeded(
        `The nesting at line ${parser.line}`,
        LIMITS.xmlDepth,
        'levels',
        'Check that this is a model file.',
      );
    listener.open(name, attributes, parser.line, parser.position);
  });
  parser.on('closetag', () => {
    depth--;
    listener.close(parser.position);
  });
  parser.on('text', (text) => listener.text(text));
  parser.on('cdata', (text) => listener.text(text));
  parser.on('comment', (comment) => listener.comment?.(comment));
  for (let start = 0; start < xml.length; start += CHARACTERS_A_TURN) {
    yield;
    parser.write(xml.slice(start, start + CHARACTERS_A_TURN));
  }
  atEnd = true;
  parser.close();
}
