import { FOLDER_TYPES, homeFolderType, TOP_FOLDERS, type FolderType } from '@archloom/core/model';
import { checkNesting } from '../model-builder';
import { childrenOf, type XmlTree } from '../xml/xml-tree';
import type { Reading } from './reading';
import { attributeOf } from './vocabulary';

/**
 * Other tools file concepts of any layer together, but Archi keeps each under the top folder of its layer. So a mixed
 * folder appears once under each top folder for which it has contents.
 */

const TOP_NAMES = new Map<string, FolderType>([
  ...FOLDER_TYPES.map((type): [string, FolderType] => [TOP_FOLDERS[type].toLowerCase(), type]),
  ['technology', 'technology'],
  ['implementation and migration', 'implementation_migration'],
  ['connectors', 'other'],
  ['relationships', 'relations'],
  ['diagrams', 'diagrams'],
]);

const referenceOf = (item: XmlTree): string | undefined => attributeOf(item, 'identifierRef');
const labelOf = (item: XmlTree): string => childrenOf(item, 'label|name')[0]?.text.trim().toLowerCase() ?? '';

class FolderReader {
  private readonly folders = new Map<XmlTree, Map<FolderType, string>>();
  private readonly homes = new Map<XmlTree, Set<FolderType>>();
  private readonly tops = new Map<XmlTree, FolderType>();

  constructor(private readonly reading: Reading) {}

  read(items: XmlTree[]): void {
    this.findTopFolders(items.filter((item) => !referenceOf(item)));
    for (const item of items) this.visit(item, []);
  }

  private homesIn(item: XmlTree): Set<FolderType> {
    const known = this.homes.get(item);
    if (known) return known;
    const record = this.reading.builder.find(referenceOf(item), 'element', 'relationship', 'view');
    const homes = new Set(record && [homeFolderType(record)]);
    for (const child of childrenOf(item, 'item')) for (const home of this.homesIn(child)) homes.add(home);
    if (item.children.length > 0) this.homes.set(item, homes);
    return homes;
  }

  /** Archi's top folders are known by name or, if someone renamed them, by each holding one layer of its own. */
  private findTopFolders(items: XmlTree[]): void {
    const { builder } = this.reading;
    const homes = items.map((item) => [...this.homesIn(item)]);
    const all = homes.flat();
    const oneEach = homes.every(({ length }) => length <= 1) && new Set(all).size === all.length && all.length > 2;
    items.forEach((item, at) => {
      const type = (oneEach ? homes[at]![0] : undefined) ?? TOP_NAMES.get(labelOf(item));
      if (!type || [...this.tops.values()].includes(type)) return;
      this.tops.set(item, type);
      const { name = TOP_FOLDERS[type], ...texts } = this.reading.texts(item);
      const renamed = TOP_NAMES.get(labelOf(item)) === type ? {} : { name };
      builder.update(builder.get(builder.topFolder(type))!, { ...texts, ...renamed });
    });
  }

  private visit(item: XmlTree, path: XmlTree[]): void {
    const reference = referenceOf(item);
    const children = childrenOf(item, 'item');
    if (reference) this.file(item, reference, path);
    const inner = reference ? path : [...path, item];
    checkNesting(inner.length, 'folders');
    for (const child of children) this.visit(child, inner);
    if (reference || this.folders.has(item) || this.tops.has(item)) return;
    // A folder with nothing in it goes where the folder around it has gone.
    const [home = 'other'] = path.flatMap((outer) => this.tops.get(outer) ?? [...this.homesIn(outer)][0] ?? []);
    this.folderFor(inner, home);
  }

  private file(item: XmlTree, reference: string, path: XmlTree[]): void {
    const { builder } = this.reading;
    const record = builder.find(reference, 'element', 'relationship', 'view');
    if (!record) this.reading.repair(item, `a folder lists ${reference}, which is missing. The entry is left out.`);
    else if (!builder.isUnfiled(reference))
      this.reading.repair(item, `${reference} is listed in a second folder. It stays in the first.`);
    else builder.file(record, this.folderFor(path, homeFolderType(record)));
  }

  private folderFor(path: XmlTree[], home: FolderType): string {
    const { builder } = this.reading;
    const item = path.at(-1);
    if (!item || this.tops.get(item) === home) return builder.topFolder(home);
    if (!this.folders.has(item)) this.folders.set(item, new Map());
    const copies = this.folders.get(item)!;
    if (!copies.has(home)) {
      const parent = this.folderFor(path.slice(0, -1), home);
      const texts = this.reading.texts(item);
      // The id stays with the copy under the top folder that the file has it in, if there is one.
      const top = this.tops.get(path[0]!) ?? home;
      const own = (top === home || !this.homesIn(item).has(top)) && attributeOf(item, 'identifier');
      const id = own && !builder.get(own) ? own : builder.nextMadeUpId('folder', parent, texts.name);
      copies.set(home, builder.add({ kind: 'folder', id, parent, ...texts }).id);
      builder.covers(id, ['name', 'documentation']);
    }
    return copies.get(home)!;
  }
}

export function readFolders(reading: Reading): void {
  new FolderReader(reading).read(childrenOf(reading.model, 'organizations|organization', 'item'));
}
