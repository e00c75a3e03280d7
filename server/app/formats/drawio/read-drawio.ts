import { homeFolderType } from '@archloom/core/model';
import { badFile, type ModelContent } from '../content';
import { textsDigest } from '../digests';
import { editsIn, isOrigin } from '../later-work';
import { ModelBuilder } from '../model-builder';
import type { ReadOptions } from '../read-model';
import { DRAWIO_VERSION, originOf, textsOf } from './cell-data';
import { pagesOf } from './cells';
import { barePicture, diagramIn } from './embedded';
import { renamingsIn } from './read-concepts';
import { PageReader, type Reading } from './read-page';

/** About, and unpacked. */
const BYTES_A_CELL = 600;

/** Each page becomes a view. What is no ArchiMate is kept as a note, group or plain line, with a notice. */
export async function readDrawio(
  bytes: Uint8Array,
  fileName: string,
  { known, whole }: ReadOptions,
): Promise<ModelContent> {
  const xml = diagramIn(bytes);
  if (!xml) throw barePicture();
  const pages = pagesOf(xml);
  const origins = pages.map(({ cells }) => cells[0] && originOf(cells[0]));
  if (origins.some((origin) => (origin?.version ?? 0) > DRAWIO_VERSION))
    throw badFile('A newer Archloom wrote it.', 'Update Archloom.');
  const builder = new ModelBuilder({ ...origins.find((origin) => origin?.model)?.model });
  const isExport = origins.some((origin) => origin?.model);
  const model = isExport
    ? await known?.(pages.reduce((sum, { cells }) => sum + cells.length, 0) * BYTES_A_CELL)
    : undefined;
  const reading: Reading = {
    builder,
    origin: model?.rootId === builder.rootId ? model : undefined,
    countedIds: new Set(),
    digests: new Map(),
    stillIds: new Set(),
    movedIds: new Set(),
    renamings: renamingsIn(pages.flatMap(({ cells }) => cells)),
  };
  const { digests, countedIds, stillIds, movedIds } = reading;
  if (origins.some((origin) => origin?.digest !== undefined))
    digests.set(builder.rootId, textsDigest({ name: builder.root.name }));
  const readers = pages.map((page, at) => {
    const origin = origins[at];
    const isOurs = page.id && origin?.view === page.id && !builder.get(page.id);
    // Files made from one template share the id of their first page, and many have none.
    const isUnnamed = /^\p{L}+[- ]\d+$/u.test(page.name) || (page.id ?? '').length < 10;
    const file = isUnnamed ? fileName.replace(/^.*[\\/]/, '') : undefined;
    const id = isOurs ? page.id : builder.nextMadeUpId('page', page.id ?? page.name, file);
    const texts = page.cells[0]?.kind === 'layer' ? textsOf(page.cells[0], origin) : {};
    builder.addUnfiled({
      kind: 'view',
      type: 'ArchimateDiagramModel',
      id,
      name: page.name,
      viewpoint: origin?.viewpoint,
      ...texts,
    });
    if (isOurs && origin.digest !== undefined) digests.set(id, origin.digest);
    return new PageReader(reading, page, id);
  });
  for (const reader of readers) reader.read();
  // A shape that was swapped for another may have moved its element to another layer.
  for (const element of builder.all('element'))
    builder.update(element, { parent: builder.topFolder(homeFolderType(element)) });
  if (!model || whole || !isOrigin(model, digests)) return { ...builder.content(), countedIds };
  const isResaved = !xml.includes('<mxfile host="Archloom"');
  return { ...editsIn(builder, model, { digests, stillIds, movedIds, holdsAllTexts: true, isResaved }), countedIds };
}
