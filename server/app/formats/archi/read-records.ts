import { compact, plural, type FileForm, type ModelRecord } from '@archloom/core/model';
import type { Work } from '../../turns';
import type { ModelContent } from '../content';
import { foreignXml } from '../identify';
import { parsingXml, type XmlListener } from '../xml/parse-xml';
import { KnownNode, plainText, RawNode, type Fields } from './node-builders';
import { OLD_TYPE_NAMES } from './old-names';
import { Aliases } from './repeated-ids';
import { NAMESPACES, PLAIN_LINE, SHAPES } from './schema';

const ARCHI_NAMESPACE = /^http:\/\/www\.(archimatetool\.com|bolton\.ac\.uk)\/archimate(\/canvas)?$/;

export const MISSING_ID = 'id-missing-';

export const lineEndOf = (xml: string): FileForm['lineEnd'] =>
  xml[xml.indexOf('\n') - 1] === '\r' ? '\r\n' : undefined;

export function kindOf(tag: string, type: string, attributes: Record<string, string>): keyof typeof SHAPES {
  if (tag === 'child') return 'figure';
  if (tag === 'sourceConnection') return 'connection';
  if (tag === 'profile') return 'profile';
  if (tag === 'folder' || type === 'Folder') return 'folder';
  if (type.endsWith('Relationship') || attributes.source !== undefined) return 'relationship';
  return type.endsWith('Model') ? 'view' : 'element';
}

export class RecordReader implements XmlListener {
  readonly records = new Map<string, ModelRecord>();
  /** The id given to the record opened last. */
  lastId = '';
  protected readonly stack: (KnownNode | RawNode)[] = [];
  private readonly comments: [leading: string[], trailing: string[]] = [[], []];
  private readonly incoming = new Map<KnownNode, string>();
  private readonly archiPrefixes = new Set<string>();
  private readonly aliases = new Aliases();
  private readonly typeNames = new Map<string, string>();
  /** What the file calls `xsi:type` besides that. */
  private readonly typeAliases: string[] = [];
  private root?: KnownNode;
  private duplicates = 0;

  open(tag: string, attributes: Record<string, string>): void {
    const parent = this.stack.at(-1);
    this.stack.push(parent ? this.child(parent, tag, attributes) : this.openRoot(tag, attributes));
  }

  close(): void {
    this.stack.pop()!.close();
  }

  text(text: string): void {
    this.stack.at(-1)?.text(text);
  }

  comment(comment: string): void {
    const parent = this.stack.at(-1);
    if (parent) parent.keep({ comment });
    else this.comments[this.root ? 1 : 0].push(comment);
  }

  finish(lineEnd: FileForm['lineEnd']): ModelContent {
    const [leadingComments, trailingComments] = this.comments.map((list) => (list.length > 0 ? list : undefined));
    if (lineEnd ?? leadingComments ?? trailingComments)
      this.root!.fields.form = compact({ lineEnd, leadingComments, trailingComments });
    for (const [node, list] of this.incoming) {
      const ids = list.split(' ');
      const orders = ids.map((id) => this.records.get(id)?.order ?? 0);
      if (orders.some((order, at) => at > 0 && order < orders[at - 1]!)) node.residue.incoming = ids;
    }
    const notices =
      this.duplicates > 0
        ? [
            `An id is repeated by ${plural(this.duplicates, 'object')}. References lead to the first object with that id.`,
          ]
        : [];
    return { records: [...this.records.values()], notices };
  }

  /** Equal for two files in which the same text names the same types. */
  get prefixes(): string {
    return JSON.stringify([[...this.archiPrefixes], this.typeAliases]);
  }

  protected get openFields(): Fields | undefined {
    const node = this.stack.at(-1);
    return node instanceof KnownNode ? node.fields : undefined;
  }

  /** Opens an `element` whose records the caller adds. Gives the id of the folder that holds it, if one does. */
  protected openKnownElement(): string | undefined {
    const parent = this.stack.at(-1);
    this.stack.push(new RawNode('element', {}, () => undefined));
    if (!(parent instanceof KnownNode) || parent.fields.kind !== 'folder') return undefined;
    parent.noteChild('element', parent.shape.children.get('element')!.rank);
    return String(parent.fields.id);
  }

  private openRoot(tag: string, attributes: Record<string, string>): KnownNode {
    const [prefix, localName] = splitName(tag);
    const namespace = attributes[prefix ? `xmlns:${prefix}` : 'xmlns'] ?? '';
    if (localName !== 'model' || !ARCHI_NAMESPACE.test(namespace)) throw foreignXml(localName, namespace);
    const declared: Record<string, string> = {};
    for (const [name, value] of Object.entries(attributes)) {
      if (!/^xmlns(:|$)/.test(name)) continue;
      const declaredPrefix = name.slice('xmlns:'.length);
      if (value === NAMESPACES.xsi && declaredPrefix !== 'xsi') this.typeAliases.push(`${declaredPrefix}:type`);
      if (ARCHI_NAMESPACE.test(value)) this.archiPrefixes.add(declaredPrefix);
      if (SHAPES.model.attributes.has(name)) declared[name] = value;
      else if (value === namespace && !declaredPrefix) delete attributes[name];
    }
    this.root = this.addRecord({ kind: 'model' }, SHAPES.model, attributes);
    this.root.residue.attributes = { ...this.root.residue.attributes, ...declared };
    return this.root;
  }

  private child(parent: KnownNode | RawNode, tag: string, attributes: Record<string, string>): KnownNode | RawNode {
    const rule = parent instanceof KnownNode ? parent.shape.children.get(tag) : undefined;
    const typeAttribute = this.typeAliases.find((name) => name in attributes) ?? 'xsi:type';
    const untyped = (tag === 'element' || tag === 'child') && attributes[typeAttribute] === undefined;
    if (!rule || parent instanceof RawNode || untyped || (rule.as === 'one' && rule.field in parent.fields)) {
      return new RawNode(tag, attributes, (element) => parent.keep(element));
    }
    parent.noteChild(tag, rule.rank);
    if (rule.as === 'records') return this.openRecord(parent, tag, attributes, typeAttribute);
    if (rule.as === 'text') {
      return new RawNode(tag, attributes, (element) => {
        const text = rule.field in parent.fields ? undefined : plainText(element);
        if (text === undefined) parent.keep(element);
        else parent.fields[rule.field] = text;
      });
    }
    const node = new KnownNode(rule.shape, {}, attributes);
    if (rule.as === 'one') parent.fields[rule.field] = node.fields;
    else ((parent.fields[rule.field] ??= []) as Fields[]).push(node.fields);
    return node;
  }

  private openRecord(
    parent: KnownNode,
    tag: string,
    attributes: Record<string, string>,
    typeAttribute: string,
  ): KnownNode {
    const written = attributes[typeAttribute];
    if (typeAttribute !== 'xsi:type') delete attributes[typeAttribute];
    const oldType = written === undefined ? PLAIN_LINE : this.localType(written);
    const type = OLD_TYPE_NAMES.get(oldType) ?? oldType;
    const kind = kindOf(tag, type, attributes);
    const fields: Fields = { kind, parent: parent.fields.id };
    if (kind !== 'folder' && kind !== 'profile') fields.type = type;
    if (kind === 'figure' || kind === 'connection') fields.view = parent.fields.view ?? parent.fields.id;
    if (oldType === 'OrJunction') fields.junctionType = 'or';
    if (kind === 'connection' && attributes.relationship !== undefined) {
      attributes.archimateRelationship ??= attributes.relationship;
      delete attributes.relationship;
    }
    const node = this.addRecord(fields, SHAPES[kind], attributes);
    if (kind === 'folder' && tag === 'element') node.residue.asElement = true;
    if (attributes.targetConnections?.includes(' ')) this.incoming.set(node, attributes.targetConnections);
    return node;
  }

  /** Archi's own types lose their prefix. Each name is kept once, however many records use it. */
  private localType(written: string): string {
    let type = this.typeNames.get(written);
    if (type === undefined) {
      const [prefix, localName] = splitName(written);
      this.typeNames.set(written, (type = this.archiPrefixes.has(prefix) ? localName : written));
    }
    return type;
  }

  private addRecord(fields: Fields, shape: KnownNode['shape'], attributes: Record<string, string>): KnownNode {
    const node = new KnownNode(shape, fields, attributes);
    const written = attributes.id || `${MISSING_ID}${this.records.size}`;
    const id = this.aliases.idFor(written, this.records);
    if (id !== written) {
      node.residue.duplicateOf = written;
      this.duplicates++;
    }
    fields.id = this.lastId = id;
    fields.order = this.records.size;
    // The shapes give each kind exactly the fields of its record type.
    this.records.set(id, fields as unknown as ModelRecord);
    return node;
  }
}

function splitName(name: string): [prefix: string, localName: string] {
  const colon = name.indexOf(':');
  return [name.slice(0, Math.max(colon, 0)), name.slice(colon + 1)];
}

/** The records of an Archi XML document, as it states them. */
export function* readRecords(xml: string): Work<ModelContent> {
  const reader = new RecordReader();
  yield* parsingXml(xml, reader);
  return reader.finish(lineEndOf(xml));
}
