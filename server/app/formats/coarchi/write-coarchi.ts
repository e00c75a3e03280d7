import {
  fieldOf,
  isDrawn,
  quote,
  Refusal,
  shownType,
  type Model,
  type ModelRecord,
  type XmlNode,
  type XmlResidue,
} from '@archloom/core/model';
import { atOnce, type Work } from '../../turns';
import { NAMESPACES, PLAIN_LINE, SHAPES, type Shape } from '../archi/schema';
import { FigureDialect } from '../archi/versions';
import { repeatedId } from '../archi/repeated-ids';
import { incomingOf, qualified } from '../archi/write-records';
import type { Files } from '../content';
import { imageBytes } from '../images';
import { withDeclaration } from '../xml/write-xml';
import { element, treeText, type XmlDraft } from '../xml/xml-tree';
import { ORDERS } from './feature-order';
import { asFileName, CHILD_TAGS, classOf, FOLDER_FILE, LINK_TAGS, MODEL_FOLDER, usualName } from './parts';

type Stored = Exclude<ModelRecord, { kind: 'image' }>;
type Attributes = Record<string, string | number | undefined>;

/** A link must name a class even when its target is gone. */
const STAND_INS: Readonly<Record<string, string>> = {
  archimateRelationship: 'AssociationRelationship',
  referencedModel: 'ArchimateDiagramModel',
};

function foreignElements(nodes: readonly XmlNode[] = []): XmlDraft[] {
  return nodes.flatMap((node) => {
    if (typeof node === 'string' || 'comment' in node) return [];
    const text = node.children.filter((child) => typeof child === 'string').join('');
    return { ...element(node.tag, node.attributes, foreignElements(node.children)), text };
  });
}

/** The named attributes, then whichever others the value has. */
function attributesOf(
  shape: Shape,
  value: { xml?: XmlResidue },
  names: Iterable<string>,
  specials: Attributes = {},
): Attributes {
  const attributes: Attributes = {};
  for (const name of names) {
    const text = shape.children.get(name);
    const field = shape.attributes.get(name)?.field ?? (text?.as === 'text' ? text.field : name);
    const stored = specials[name] ?? (fieldOf(value, field) as string | number | boolean | undefined);
    if (stored !== undefined) attributes[name] = String(stored);
  }
  for (const [name, text] of Object.entries(value.xml?.attributes ?? {}))
    if (!/^xmlns:(xsi|archimate|canvas)$/.test(name)) attributes[name] ??= text;
  return attributes;
}

function valueElement(tag: string, shape: Shape, value: { xml?: XmlResidue }): XmlDraft {
  const children = [...shape.children.keys()].flatMap((child) => valueElements(child, shape, value));
  return element(CHILD_TAGS.get(tag) ?? tag, attributesOf(shape, value, shape.attributes.keys()), [
    ...children,
    ...foreignElements(value.xml?.children),
  ]);
}

function valueElements(tag: string, shape: Shape, owner: object): XmlDraft[] {
  const rule = shape.children.get(tag);
  if (rule?.as !== 'one' && rule?.as !== 'many') return [];
  const stored = fieldOf(owner, rule.field) as object | object[] | undefined;
  return [stored ?? []].flat().map((value) => valueElement(tag, rule.shape, value));
}

class PartWriter {
  private readonly dialect: FigureDialect;
  private prefixes = new Set<string>();

  constructor(private readonly model: Model) {
    this.dialect = new FigureDialect(model.root.version);
  }

  /** The file of the model itself, a folder, a concept or a view. */
  part(record: Stored): Uint8Array {
    this.prefixes = new Set();
    const own = 'type' in record ? record.type : record.kind === 'model' ? 'ArchimateModel' : 'Folder';
    if (!/^([A-Za-z_][\w.-]*:)?[A-Za-z_][\w.-]*$/.test(own)) {
      const message = `A coArchi repository cannot hold ${record.id}, whose type ${quote(own)} is no XML name.`;
      throw new Refusal('NOT_ALLOWED', message, 'Give it an ArchiMate type, or delete it.', { ids: [record.id] });
    }
    const body = this.record(this.qualified(own), record);
    const namespaces = Object.entries(NAMESPACES).flatMap(([prefix, uri]) =>
      this.prefixes.has(prefix) ? [[`xmlns:${prefix}`, uri] as const] : [],
    );
    const plain = treeText(
      { ...body, attributes: { ...Object.fromEntries(namespaces), ...body.attributes } },
      '  ',
      '\n   ',
    );
    const declared = withDeclaration(plain);
    // coArchi writes no declaration, but control characters can only be read back under that of XML 1.1.
    const text = declared.startsWith('<?xml version="1.1"') ? declared : plain;
    const { lineEnd } = this.model.root.form ?? {};
    return new TextEncoder().encode(lineEnd ? text.replaceAll('\n', lineEnd) : text);
  }

  private qualified(type: string): string {
    const name = qualified(classOf(type));
    this.prefixes.add(name.split(':')[0]!);
    return name;
  }

  private typed(type: string): Attributes {
    this.prefixes.add('xsi');
    return { 'xsi:type': this.qualified(type) };
  }

  private record(tag: string, current: Stored): XmlDraft {
    const { model } = this;
    const record = current.kind === 'figure' ? this.dialect.write(current, shownType(model, current)) : current;
    const shape = SHAPES[record.kind];
    const [names, childTags] =
      ORDERS[record.kind === 'figure' && Object.hasOwn(ORDERS, record.type) ? record.type : record.kind]!;
    const specials = {
      id: repeatedId(model, record),
      targetConnections: isDrawn(record) ? incomingOf(model, record) : undefined,
    };
    const attributes = {
      ...(isDrawn(record) && record.type !== PLAIN_LINE && this.typed(record.type)),
      ...attributesOf(shape, record, record.kind === 'figure' ? [...names, ...FIGURE_ATTRIBUTES] : names, specials),
    };
    const children = childTags.flatMap((childTag) => {
      if (LINK_TAGS.has(childTag)) return this.links(childTag, record, shape);
      const kind = NESTED_KINDS[childTag];
      if (!kind) return valueElements(childTag, shape, record);
      return model.children(record.id, kind).map((child) => this.record(CHILD_TAGS.get(childTag)!, child));
    });
    return element(tag, attributes, [...children, ...foreignElements(record.xml?.children)]);
  }

  private links(tag: string, record: Stored, shape: Shape): XmlDraft[] {
    const field = shape.attributes.get(LINK_TAGS.get(tag)!)?.field;
    const ids = [(field && (fieldOf(record, field) as string | string[] | undefined)) ?? []].flat();
    return ids.map((id) => {
      if (tag === 'profiles') return element(tag, { href: `${FOLDER_FILE}#${id}` });
      const target = this.model.find(id, 'element', 'relationship', 'view');
      const type = target?.type ?? record.xml?.missingTypes?.[id] ?? STAND_INS[tag] ?? 'Grouping';
      return element(tag, { ...this.typed(type), href: `${asFileName(`${type}_${id}`)}.xml#${id}` });
    });
  }
}

const NESTED_KINDS: Readonly<Record<string, 'figure' | 'connection' | 'profile'>> = {
  child: 'figure',
  sourceConnection: 'connection',
  profile: 'profile',
};

/** A figure of a type that we do not know may have any of these. */
const FIGURE_ATTRIBUTES = ['notes', 'locked', 'borderColor', 'hintTitle', 'hintContent'];

/** The files of a coArchi repository, as coArchi itself writes them. */
export const writeCoArchi = (model: Model): Files => atOnce(writingCoArchi(model));

export function* writingCoArchi(model: Model): Work<Files> {
  const files = new Map<string, Uint8Array>();
  const writer = new PartWriter(model);
  function* writeFolder(folder: Stored, path: string): Work<void> {
    files.set(`${path}/${FOLDER_FILE}`, writer.part(folder));
    const taken = new Set([FOLDER_FILE]);
    for (const child of model.children(folder.id, 'folder', 'element', 'relationship', 'view')) {
      const { storedAs = '' } = child.xml ?? {};
      let name = /^[^/\\.][^/\\]*$/.test(storedAs) ? storedAs : usualName(child);
      // Some file systems ignore case.
      while (taken.has(name.toLowerCase())) name = `_${name}`;
      taken.add(name.toLowerCase());
      if (child.kind === 'folder') yield* writeFolder(child, `${path}/${name}`);
      else files.set(`${path}/${name}`, writer.part(child));
      yield;
    }
  }
  yield* writeFolder(model.root, MODEL_FOLDER);
  for (const image of model.all('image')) files.set(image.id, imageBytes(image));
  return files;
}
