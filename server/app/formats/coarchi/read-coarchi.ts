import { FOLDER_TYPES, keysOf, referencesOf, type ModelRecord } from '@archloom/core/model';
import { inTodaysTerms } from '../archi/archi-format';
import { kindOf, RecordReader } from '../archi/read-records';
import { NAMESPACES, SHAPES, type Shape } from '../archi/schema';
import { badFile, inFile, type Files, type ModelContent } from '../content';
import { imageRecords } from '../images';
import { checkNesting, stableId } from '../model-builder';
import { decodeXml } from '../xml/parse-xml';
import { localName, parseTree, type XmlTree } from '../xml/xml-tree';
import {
  archiTypeOf,
  CHILD_TAGS,
  FOLDER_FILE,
  isCopy,
  isPart,
  LINK_TAGS,
  MERGE_COPY,
  MODEL_FOLDER,
  ROOT_FILE,
  usualName,
} from './parts';

interface Directory {
  readonly files: Map<string, Uint8Array>;
  readonly directories: Map<string, Directory>;
}

const emptyDirectory = (): Directory => ({ files: new Map(), directories: new Map() });
const sortedByName = <T>(entries: Map<string, T>): [string, T][] => [...entries].sort(([a], [b]) => (a < b ? -1 : 1));

/** Hands the parts to Archi's reader as the one document that Archi would have saved. */
class PartReader {
  readonly archi = new RecordReader();
  readonly notices: string[] = [];
  /** The name on disk of each record that has a file or directory. */
  readonly names = new Map<string, string>();
  /** The class that links say their target has. */
  readonly linkedClasses = new Map<string, string>();

  root(directory: Directory): void {
    const node = this.parse(ROOT_FILE, directory.files.get(FOLDER_FILE)!);
    if (node.name !== 'ArchimateModel')
      throw badFile(`${ROOT_FILE} holds a ${node.name}, not a model.`, "Name the repository's top folder.");
    const namespaces = { 'xmlns:xsi': NAMESPACES.xsi, 'xmlns:archimate': NAMESPACES.archimate };
    const canvas = { 'xmlns:canvas': NAMESPACES.canvas };
    this.emit('archimate:model', node, SHAPES.model, { ...namespaces, ...canvas }, (tag) => {
      if (tag !== 'folder') return;
      const rank = ([name]: [string, Directory]): number => FOLDER_TYPES.findIndex((type) => type === name) >>> 0;
      for (const [name, top] of sortedByName(directory.directories).sort((a, b) => rank(a) - rank(b)))
        this.folder(`${MODEL_FOLDER}/${name}`, name, top);
    });
  }

  private parse(path: string, bytes: Uint8Array): XmlTree {
    return inFile(path, () => parseTree(decodeXml(bytes)));
  }

  private folder(path: string, name: string, { files, directories }: Directory): void {
    const bytes = files.get(FOLDER_FILE);
    if (!bytes) this.notices.push(`${path} has no ${FOLDER_FILE}. Its contents are kept in a folder of that name.`);
    const type = path === `${MODEL_FOLDER}/${name}` && FOLDER_TYPES.find((top) => top === name);
    const attributes: Record<string, string> = type ? { name, id: stableId(path), type } : { name, id: name };
    const node = bytes
      ? this.parse(`${path}/${FOLDER_FILE}`, bytes)
      : { tag: '', name: '', attributes, children: [], text: '', line: 0 };
    const contents = (tag: string): void => {
      if (tag === 'folder')
        for (const [inner, directory] of sortedByName(directories)) this.folder(`${path}/${inner}`, inner, directory);
      else for (const [file, part] of sortedByName(files)) if (file !== FOLDER_FILE) this.part(path, file, part);
    };
    this.emit('folder', node, SHAPES.folder, {}, contents, name);
  }

  private part(path: string, name: string, bytes: Uint8Array): void {
    const node = this.parse(`${path}/${name}`, bytes);
    const ends: Record<string, string> = node.children.some(({ tag }) => tag === 'source') ? { source: '' } : {};
    this.emit('element', node, SHAPES[kindOf('element', node.name, ends)], { 'xsi:type': node.tag }, undefined, name);
  }

  /** Attributes and children go in Archi's order, so that no trace of coArchi's stays in the records. */
  private emit(
    tag: string,
    node: XmlTree,
    shape: Shape,
    added: Record<string, string>,
    contents?: (tag: string) => void,
    nameOnDisk?: string,
  ): void {
    const stated: Record<string, string> = { ...node.attributes, ...added };
    if (!('xmlns:archimate' in added)) for (const prefix in NAMESPACES) delete stated[`xmlns:${prefix}`];
    if (stated['xsi:type']) stated['xsi:type'] = archiTypeOf(stated['xsi:type']);
    const rest = new Set(node.children.filter((child) => !this.takeLink(child, stated)));
    const attributes: Record<string, string> = {};
    for (const name of shape.attributes.keys()) if (name in stated) attributes[name] = stated[name]!;
    for (const name in stated) if (shape.children.get(name)?.as !== 'text') attributes[name] = stated[name]!;
    this.archi.open(tag, attributes);
    if (nameOnDisk) this.names.set(this.archi.lastId, nameOnDisk);

    for (const rule of shape.children.values()) {
      if (rule.as === 'text' && rule.tag in stated) {
        this.raw({ tag: rule.tag, attributes: {}, children: [], text: stated[rule.tag]! });
      } else if (rule.tag === 'folder' || rule.tag === 'element') {
        contents?.(rule.tag);
      } else if (rule.as !== 'text') {
        const inner = rule.as === 'records' ? SHAPES[kindOf(rule.tag, '', {})] : rule.shape;
        const written = CHILD_TAGS.get(rule.tag) ?? rule.tag;
        for (const child of rest)
          if (child.tag === written && rest.delete(child)) this.emit(rule.tag, child, inner, {});
      }
    }
    for (const child of rest) this.raw(child);
    this.archi.close();
  }

  private takeLink({ tag, attributes }: XmlTree, into: Record<string, string>): boolean {
    const [name, href] = [LINK_TAGS.get(tag), attributes.href];
    if (!name || href === undefined) return false;
    const id = href.slice(href.indexOf('#') + 1);
    into[name] = name === 'profiles' && into[name] ? `${into[name]} ${id}` : id;
    if (attributes['xsi:type']) this.linkedClasses.set(id, localName(attributes['xsi:type']));
    return true;
  }

  private raw({ tag, attributes, children, text }: Omit<XmlTree, 'name' | 'line'>): void {
    this.archi.open(tag, attributes);
    if (text) this.archi.text(text);
    for (const child of children) this.raw(child);
    this.archi.close();
  }
}

function directoryOf(files: Files, notices: string[]): Directory {
  const top = emptyDirectory();
  for (const [path, bytes] of files) {
    const [first, ...names] = path.split('/');
    if (
      first !== MODEL_FOLDER ||
      isCopy(path, bytes) ||
      !(isPart(path, bytes) || /(_.*|\/folder)\.xml$/.test(path.slice(path.lastIndexOf('/'))))
    )
      continue;
    checkNesting(names.length - 2, 'folders');
    const isStray = names.length === 1 && path !== ROOT_FILE;
    if (isStray && !isPart(path, bytes)) continue;
    if (isStray) {
      notices.push(`${path} lies in no folder. It is kept in ${MODEL_FOLDER}/other.`);
      names.unshift('other');
      while (files.has([first, ...names].join('/'))) names[1] = `_${names[1]}`;
    }
    let directory = top;
    for (const name of names.slice(0, -1)) {
      if (!directory.directories.has(name)) directory.directories.set(name, emptyDirectory());
      directory = directory.directories.get(name)!;
    }
    directory.files.set(names.at(-1)!, bytes);
  }
  return top;
}

/** Reads the files of a coArchi repository. They must include `model/folder.xml`. */
export function readCoArchi(files: Files): ModelContent {
  const reader = new PartReader();
  reader.root(directoryOf(files, reader.notices));
  const content = reader.archi.finish(files.get(ROOT_FILE)!.includes(0x0d) ? '\r\n' : undefined);
  const ids = new Set(content.records.map(({ id }) => id));
  const missing = new Map([...reader.linkedClasses].filter(([id]) => !ids.has(id)));
  const records = content.records.map((read): ModelRecord => {
    let record = read;
    if (record.kind === 'model') {
      const { xml: { attributes = {}, ...xml } = {}, ...root } = record;
      const others = Object.entries(attributes).filter(([name]) => !/^xmlns:(xsi|archimate|canvas)$/.test(name));
      const kept = { ...xml, ...(others.length > 0 && { attributes: Object.fromEntries(others) }) };
      return Object.keys(kept).length > 0 ? { ...root, xml: kept } : root;
    }
    const storedAs = reader.names.get(record.id);
    if (storedAs && storedAs !== usualName(record)) record = { ...record, xml: { ...record.xml, storedAs } };
    const lost = missing.size > 0 ? referencesOf(record).filter((id) => missing.has(id)) : [];
    if (lost.length === 0) return record;
    return {
      ...record,
      xml: { ...record.xml, missingTypes: Object.fromEntries(lost.map((id) => [id, missing.get(id)!])) },
    };
  });
  const isWanted = (path: string): boolean =>
    !MERGE_COPY.test(path) || records.some((record) => keysOf('image', record).includes(path));
  const images = [...files].filter(([path]) => /^images\/[^/]+$/.test(path) && isWanted(path));
  const notices = [...reader.notices, ...content.notices];
  return inTodaysTerms({ records: [...records, ...imageRecords(images, records[0]!.id)], notices });
}
