import {
  fieldOf,
  isConcept,
  isDrawn,
  shownType,
  type Model,
  type ModelRecord,
  type XmlResidue,
} from '@archloom/core/model';
import type { Work } from '../../turns';
import { attributeText, escapeText, nodeText, XmlOutput } from '../xml/write-xml';
import { inFileOrder, tagOf, type StoredRecord } from './file-order';
import { repeatedId } from './repeated-ids';
import { NAMESPACES, PLAIN_LINE, SHAPES, type Shape } from './schema';
import { FigureDialect } from './versions';

type Specials = Readonly<Record<string, string | undefined>>;
interface Value {
  readonly xml?: XmlResidue;
}

function qualifiedType(record: StoredRecord): string | undefined {
  if (!('type' in record)) return record.xml?.asElement && 'archimate:Folder';
  return record.type === PLAIN_LINE ? undefined : qualified(record.type);
}

export function qualified(type: string): string {
  return type.includes(':') ? type : `${type.startsWith('Canvas') ? 'canvas' : 'archimate'}:${type}`;
}

/** The value of `targetConnections`. */
export function incomingOf(model: Model, record: ModelRecord): string | undefined {
  const ids = model
    .lookup('target', record.id, 'connection')
    .map((connection) => repeatedId(model, connection) ?? connection.id);
  if (ids.length < 2) return ids[0];
  const listed = (record.xml?.incoming ?? []).filter((id) => ids.includes(id));
  return [...new Set([...listed, ...ids])].join(' ') || undefined;
}

function attributesText(shape: Shape, value: Value, specials: Specials): string {
  const { attributes: others, attributeOrder } = value.xml ?? {};
  const usual = shape.attributeRules;
  const unknown = others && Object.keys(others).filter((name) => !shape.attributes.has(name));
  const all: readonly { name: string; field?: string }[] = unknown
    ? [...usual, ...unknown.map((name) => ({ name }))]
    : usual;
  const storedUnder = ({ name, field }: (typeof all)[number]): unknown =>
    (field && (specials[name] ?? fieldOf(value, field))) ?? others?.[name];
  const rules = attributeOrder
    ? inFileOrder(
        all.filter((rule) => storedUnder(rule) !== undefined),
        ({ name }) => name,
        attributeOrder,
      )
    : all;
  let text = '';
  for (const rule of rules) {
    const stored = storedUnder(rule) as string | number | boolean | string[] | undefined;
    if (stored !== undefined)
      text += attributeText(rule.name, Array.isArray(stored) ? stored.join(' ') : String(stored));
  }
  return text;
}

/** A record whose lines are yet to be written. */
interface Place {
  readonly record: StoredRecord;
  readonly indent: string;
}

/** Takes the lines of an element, and is told where each record inside it goes. */
interface Sink {
  readonly lines: (string | Place)[];
  readonly place: (place: Place) => void;
}

class RecordWriter {
  private readonly dialect: FigureDialect;
  private readonly direct: Sink;

  constructor(
    private readonly model: Model,
    private readonly output: XmlOutput,
  ) {
    this.dialect = new FigureDialect(model.root.version);
    this.direct = { lines: output.lines, place: (place) => this.record(place, this.direct) };
  }

  /** The root or a folder. It can pause between the records that it holds. */
  *container(container: Place): Work<void> {
    const lines: Sink['lines'] = [];
    this.record(container, { lines, place: (place) => lines.push(place) });
    for (const line of lines) {
      if (typeof line === 'string') this.output.lines.push(line);
      else if (line.record.kind === 'folder') yield* this.container(line);
      else this.record(line, this.direct);
      if (this.output.settle()) yield;
    }
  }

  private record({ record, indent }: Place, sink: Sink): void {
    const stored = record.kind === 'figure' ? this.dialect.write(record, shownType(this.model, record)) : record;
    const children =
      !isConcept(record) && this.model.count('parent', record.id) > 0
        ? this.model.children(record.id).filter((child) => child.kind !== 'image')
        : [];
    this.element(sink, tagOf(record), SHAPES[record.kind], stored, indent, this.specials(record), children);
  }

  private specials(record: StoredRecord): Specials {
    if (record.kind === 'model') {
      const types = new Set<string>();
      for (const other of this.model.records()) if ('type' in other) types.add(other.type);
      return {
        'xmlns:xsi': types.size > 0 ? NAMESPACES.xsi : undefined,
        'xmlns:archimate': NAMESPACES.archimate,
        'xmlns:canvas': [...types].some((type) => type.startsWith('Canvas')) ? NAMESPACES.canvas : undefined,
      };
    }
    return {
      'xsi:type': qualifiedType(record),
      id: repeatedId(this.model, record),
      targetConnections: isDrawn(record) ? incomingOf(this.model, record) : undefined,
    };
  }

  private element(
    sink: Sink,
    tag: string,
    shape: Shape,
    value: Value,
    indent: string,
    specials: Specials = {},
    records: StoredRecord[] = [],
  ): void {
    const start = `${indent}<${tag}${attributesText(shape, value, specials)}`;
    const { lines } = sink;
    const at = lines.push(`${start}>`);
    const inner = `${indent}  `;
    for (const childTag of inFileOrder(shape.childTags, (name) => name, value.xml?.childOrder)) {
      const rule = shape.children.get(childTag);
      if (!rule) {
        for (const node of value.xml?.children ?? []) lines.push(inner + nodeText(node));
      } else if (rule.as === 'records') {
        for (const child of records) if (tagOf(child) === childTag) sink.place({ record: child, indent: inner });
      } else {
        const stored = fieldOf(value, rule.field) as string | Value | Value[] | undefined;
        if (typeof stored === 'string') lines.push(`${inner}<${childTag}>${escapeText(stored)}</${childTag}>`);
        else if (stored && rule.as !== 'text')
          for (const item of Array.isArray(stored) ? stored : [stored])
            this.element(sink, childTag, rule.shape, item, inner);
      }
    }
    if (lines.length === at) lines[at - 1] = `${start}/>`;
    else lines.push(`${indent}</${tag}>`);
  }
}

/** The model as Archi XML, in the version and layout of the file that it came from. */
export function* writeRecords(model: Model): Work<Uint8Array> {
  const { lineEnd, leadingComments = [], trailingComments = [] } = model.root.form ?? {};
  const output = new XmlOutput(lineEnd);
  for (const comment of leadingComments) output.lines.push(nodeText({ comment }));
  yield* new RecordWriter(model, output).container({ record: model.root, indent: '' });
  for (const comment of trailingComments) output.lines.push(nodeText({ comment }));
  return yield* output.finish();
}
