import { FORMAT_INFO, WRITTEN_FORMATS, type Model, type ModelFormat } from '@archloom/core/model';
import { sceneColouredBy } from '@archloom/core/scene';
import { PICTURE_FORMATS, type PictureFormat } from './pictures/picture-job';
import { renderPicture } from './pictures/render-picture';
import { writeDocument } from './write-document';

export interface ExportRequest {
  readonly viewId?: string;
  readonly scale?: number;
  readonly quality?: number;
  /** A property's key. */
  readonly colourBy?: string;
  readonly signal?: AbortSignal;
}

export interface Exported {
  readonly bytes: Uint8Array;
  readonly notices: readonly string[];
  /** Reported beside the file's path. */
  readonly facts?: Readonly<Record<string, unknown>>;
}

export interface ExportFormat {
  readonly name: string;
  /** The first is the one that we give a file. */
  readonly endings: readonly [string, ...string[]];
  /** A file holds one view, and `write` is always given its id. */
  readonly perView: boolean;
  /** Its bytes are a zip of the files of a folder. */
  readonly folder?: boolean;
  /** Reads all that it needs of `model` before it first waits. */
  write(model: Model, request: ExportRequest): Promise<Exported>;
}

const pictureFormat = (format: PictureFormat): ExportFormat => ({
  name: format,
  endings: format === 'jpg' ? ['.jpg', '.jpeg'] : [`.${format}`],
  perView: true,
  async write(model, { viewId = '', colourBy, ...request }) {
    const scene = sceneColouredBy(model, viewId, colourBy);
    const { bytes, notices, width, height, scale } = await renderPicture(model, scene, { format, ...request });
    return { bytes, notices, facts: { width, height, scale: Number(scale.toPrecision(3)) } };
  },
});

const modelFormat = (format: ModelFormat): ExportFormat => ({
  name: format,
  endings: [FORMAT_INFO[format].ending ?? '.zip'],
  perView: false,
  folder: !FORMAT_INFO[format].ending,
  write: (model, { signal }) => writeDocument({ kind: 'model', format, records: [...model.records()] }, signal),
});

const reportFormat = (format: 'html' | 'pdf'): ExportFormat => ({
  name: `${format}-report`,
  endings: [`.${format}`],
  perView: false,
  write: (model, { signal }) => writeDocument({ kind: 'report', format, records: [...model.records()] }, signal),
});

/** What the `export` tool can write. */
export const EXPORT_FORMATS: readonly ExportFormat[] = [
  ...PICTURE_FORMATS.map(pictureFormat),
  ...WRITTEN_FORMATS.map(modelFormat),
  reportFormat('html'),
  reportFormat('pdf'),
];
