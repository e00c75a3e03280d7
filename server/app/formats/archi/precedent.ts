import { Refusal, type ModelRecord } from '@archloom/core/model';
import type { Work } from '../../turns';
import type { ModelContent } from '../content';
import { parsingXml } from '../xml/parse-xml';
import { lineEndOf, MISSING_ID, readRecords, RecordReader } from './read-records';

/** The text of one concept or view in a file, and where its records are in the list of all. */
interface Span {
  readonly start: number;
  readonly end: number;
  readonly first: number;
  readonly last: number;
}

const START = '<element ';
/** Stands in the text for a run of spans. */
const KNOWN = 'archloom-known';

const isSpanned = (kind: unknown): boolean => kind === 'element' || kind === 'relationship' || kind === 'view';

/** XML 1.1 has other line ends, and allows other characters. */
const isXml11 = (xml: string): boolean => /^<\?xml\s+version\s*=\s*.1\.1/.test(xml);

class SpanReader extends RecordReader {
  /** By the position of their first record. */
  readonly spans: (Span | undefined)[] = [];
  private opened?: { start: number; first: number; depth: number; incoming: string[] };

  constructor(private readonly xml: string) {
    super();
  }

  override open(tag: string, attributes: Record<string, string>, _line?: number, position = 0): void {
    const [first, depth] = [this.records.size, this.stack.length];
    super.open(tag, attributes);
    if (this.records.size === first) return;
    this.spans.push(undefined);
    if (tag === 'element' && isSpanned(this.openFields?.kind))
      this.opened = { start: this.xml.lastIndexOf('<', position - 1), first, depth, incoming: [] };
    if (attributes.targetConnections) this.opened?.incoming.push(attributes.targetConnections);
  }

  override close(end = 0): void {
    super.close();
    if (this.stack.length !== this.opened?.depth) return;
    const { start, first, incoming } = this.opened;
    // How a list of incoming lines is read depends on where they stand in the file.
    const isInside = (id: string): boolean => (this.records.get(id)?.order ?? -1) >= first;
    if (incoming.every((list) => list.split(' ').every(isInside)))
      this.spans[first] = { start, end, first, last: this.records.size };
    this.opened = undefined;
  }
}

class ReusingReader extends RecordReader {
  /** How many runs were taken in as parsing would have read them. */
  taken = 0;

  constructor(private readonly earlier: readonly ModelRecord[]) {
    super();
  }

  override open(tag: string, attributes: Record<string, string>): void {
    if (tag !== KNOWN) return super.open(tag, attributes);
    const folder = this.openKnownElement();
    if (folder === undefined) return;
    const { records } = this;
    for (let at = Number(attributes.first); at < Number(attributes.last); at++) {
      const record = this.earlier[at];
      if (!record || record.xml?.duplicateOf || record.id.startsWith(MISSING_ID)) return;
      const [order, parent] = [records.size, isSpanned(record.kind) ? folder : record.parent];
      records.set(
        record.id,
        record.order === order && record.parent === parent ? record : { ...record, order, parent },
      );
      if (records.size === order) return;
    }
    this.taken++;
  }
}

/**
 * Reads several versions of one Archi file. Of all but the first it parses only what differs: a concept or view with the
 * very text that it has there gets the same records. The result is always that of `readRecords`.
 */
export class Precedent {
  private first?: { xml: string; reader: SpanReader; records: readonly ModelRecord[] };

  *read(xml: string): Work<ModelContent> {
    if (this.first) return (yield* this.readChanges(xml)) ?? (yield* readRecords(xml));
    const reader = new SpanReader(xml);
    yield* parsingXml(xml, reader);
    const content = reader.finish(lineEndOf(xml));
    this.first = { xml, reader, records: content.records };
    return content;
  }

  /** Undefined where known text means something else: in a comment, under other prefixes, or with a repeated id. */
  private *readChanges(xml: string): Work<ModelContent | undefined> {
    if (isXml11(xml) !== isXml11(this.first!.xml) || xml.includes(`<${KNOWN}`)) return undefined;
    const { text, runs } = this.shortened(xml);
    const reader = new ReusingReader(this.first!.records);
    try {
      yield* parsingXml(text, reader);
    } catch (error) {
      // Its line would be that of the shortened text.
      if (error instanceof Refusal) return undefined;
      throw error;
    }
    const isSound = reader.taken === runs && reader.prefixes === this.first!.reader.prefixes;
    return isSound ? reader.finish(lineEndOf(xml)) : undefined;
  }

  private shortened(xml: string): { text: string; runs: number } {
    const { xml: old, reader } = this.first!;
    const standsAt = (at: number, from: number, to: number): boolean =>
      xml.slice(at, at + to - from) === old.slice(from, to);
    let [text, copied, runs] = ['', 0, 0];
    for (let at = xml.indexOf(START); at >= 0; at = xml.indexOf(START, Math.max(at + 1, copied))) {
      const id = / id="([^"]*)"/.exec(xml.slice(at, xml.indexOf('<', at + 1)))?.[1];
      const head = reader.spans[reader.records.get(id ?? '')?.order ?? -1];
      if (!head || !standsAt(at, head.start, head.end)) continue;
      let tail = head;
      for (let next; (next = reader.spans[tail.last]); tail = next) {
        const isAdjacent = !old.slice(tail.end, next.start).trim();
        if (!isAdjacent || !standsAt(at + tail.end - head.start, tail.end, next.end)) break;
      }
      text += `${xml.slice(copied, at)}<${KNOWN} first="${head.first}" last="${tail.last}"/>`;
      copied = at + tail.end - head.start;
      runs++;
    }
    return { text: text + xml.slice(copied), runs };
  }
}
