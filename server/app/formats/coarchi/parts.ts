import type { ModelRecord } from '@archloom/core/model';
import type { XmlDraft } from '../xml/xml-tree';

/**
 * coArchi stores a model as one file a folder, concept and view. These hold what Archi's own file holds, but under the
 * schema's names and not their XML aliases, with text in attributes and references to other files as child elements.
 */

export const MODEL_FOLDER = 'model';
export const FOLDER_FILE = 'folder.xml';
export const ROOT_FILE = `${MODEL_FOLDER}/${FOLDER_FILE}`;
export const REPOSITORY_PATTERNS = [`${MODEL_FOLDER}/**/*.xml`, 'images/*'];

export const isFolderFile = (path: string): boolean => path.endsWith(`/${FOLDER_FILE}`);

/** Archi's child tags, with coArchi's. */
export const CHILD_TAGS: ReadonlyMap<string, string> = new Map([
  ['feature', 'features'],
  ['property', 'properties'],
  ['entry', 'entries'],
  ['profile', 'profiles'],
  ['child', 'children'],
  ['sourceConnection', 'sourceConnections'],
  ['bendpoint', 'bendpoints'],
]);

/** coArchi's child elements that point into other files, with the attribute that Archi has for each. */
export const LINK_TAGS: ReadonlyMap<string, string> = new Map([
  ['profiles', 'profiles'],
  ['source', 'source'],
  ['target', 'target'],
  ['archimateElement', 'archimateElement'],
  ['archimateRelationship', 'archimateRelationship'],
  ['referencedModel', 'model'],
]);

const CLASS_NAMES: ReadonlyMap<string, string> = new Map([
  ['DiagramObject', 'DiagramModelArchimateObject'],
  ['Connection', 'DiagramModelArchimateConnection'],
  ['Group', 'DiagramModelGroup'],
  ['Note', 'DiagramModelNote'],
]);
const TYPE_NAMES = new Map([...CLASS_NAMES].map(([type, name]) => [`archimate:${name}`, `archimate:${type}`]));

export const classOf = (type: string): string => CLASS_NAMES.get(type) ?? type;
export const archiTypeOf = (qualifiedClass: string): string => TYPE_NAMES.get(qualifiedClass) ?? qualifiedClass;

export function startsAsPart(bytes: Uint8Array): boolean {
  return /<(archimate|canvas):[A-Z]/.test(String.fromCharCode(...bytes.subarray(0, 400)).replaceAll('\0', ''));
}

/** How `git mergetool` and merge programs name the copies that they leave beside a file. */
export const MERGE_COPY = /[_.]((?:BACKUP|BASE|LOCAL|REMOTE)[_.]\d+)(?:\.\w+)?$|\.orig$/;

/** As a file manager or a sync program names it: `folder - Copy.xml`. */
const FOLDER_COPY = /\/folder[^/]+\.xml$/;

/** A part is named after its id, which may itself end as a copy's name does. */
export function isCopy(path: string, bytes: Uint8Array): boolean {
  if (FOLDER_COPY.test(path)) return true;
  const [found, mark] = MERGE_COPY.exec(path) ?? [];
  return !!found && !(mark && new RegExp(`\\sid=["'][^"']*${mark}["']`).test(new TextDecoder().decode(bytes)));
}

/** No other file in a repository's folder is read or removed. */
export const isPart = (path: string, bytes: Uint8Array): boolean =>
  path.endsWith('.xml') && startsAsPart(bytes) && !isCopy(path, bytes);

/** An id is a file's name, and must not be able to name a file elsewhere. */
export function asFileName(id: string): string {
  return id.replace(/[^\p{L}\p{N}_.-]|^\./gu, (odd) => `%${odd.codePointAt(0)!.toString(16).toUpperCase()}`);
}

/** The name that coArchi gives a folder's directory, or the file of a concept or view. */
export function usualName(record: ModelRecord): string {
  const id = record.xml?.duplicateOf ?? record.id;
  if (record.kind === 'folder') return asFileName(record.folderType ?? id);
  return 'type' in record ? `${asFileName(`${record.type}_${id}`)}.xml` : FOLDER_FILE;
}

/** What a part says, whatever its layout and the order of its attributes and of different tags. */
export function meaningOf({ tag, attributes, children, text }: XmlDraft): unknown {
  const stated = Object.entries(attributes).filter(([name]) => !name.startsWith('xmlns'));
  const sorted = children.toSorted((a, b) => (a.tag < b.tag ? -1 : a.tag > b.tag ? 1 : 0));
  return [tag, Object.fromEntries(stated), text.trim(), sorted.map(meaningOf)];
}
