import { assess, FAULT_RULES } from '@archloom/core/layout';
import {
  endsKey,
  expectRecord,
  legalRelationships,
  LINE_TYPE_NAMES,
  type DrawnRecord,
  type Model,
} from '@archloom/core/model';
import {
  AssessView,
  ExportView,
  GetConnectOptions,
  GetImage,
  GetViewProperties,
  type ConnectOption,
} from '@archloom/core/protocol';
import { buildScene, propertiesOn } from '@archloom/core/scene';
import { withPauses } from '../../turns';
import { EXPORT_FORMATS } from '../../export/export-format';
import { unknownPictureFormat, viewFileNames } from '../../export/pictures/picture-files';
import { connectionBetween } from '../../operations/views/connections';
import { dataUrlOf } from './listed';
import { answer } from './request';

/** Sharp on a dense screen and in a slide. */
const PICTURE_SCALE = 2;
const SMALL_VIEW = 300;

function connectOptions(model: Model, from: DrawnRecord, to: DrawnRecord, reversed: boolean): ConnectOption[] {
  const [source, target] = [from, to].map(({ concept }) => model.find(concept, 'element', 'relationship'));
  if (!source || !target) return reversed ? [] : LINE_TYPE_NAMES.names.map((type) => ({ type, reversed }));
  return [
    ...model.lookup('ends', endsKey(source.id, target.id), 'relationship').map(({ id, type, name = '' }) => ({
      type,
      reversed,
      existing: { id, name, drawn: connectionBetween(model, from, to, id) !== undefined },
    })),
    ...legalRelationships(model, { source, target }).map((type) => ({ type, reversed })),
  ];
}

export const viewResponders = [
  answer(GetConnectOptions, ({ state: { model } }, { sourceId, targetId }) => {
    const source = expectRecord(model, sourceId, 'figure', 'connection');
    const target = expectRecord(model, targetId, 'figure', 'connection');
    const back = source === target ? [] : connectOptions(model, target, source, true);
    return [...connectOptions(model, source, target, false), ...back];
  }),

  answer(GetViewProperties, ({ state: { model, viewId } }, { key }) =>
    viewId === undefined ? { keys: [], values: [] } : propertiesOn(model, viewId, key),
  ),

  answer(GetImage, ({ state: { model } }, { imageId }) => dataUrlOf(expectRecord(model, imageId, 'image'))),

  answer(AssessView, async ({ state: { model, viewId = '' } }) => {
    const { grade, findings } = await withPauses(assess(buildScene(model, viewId)));
    return {
      grade,
      findings: findings.map(({ kind, offenders }) => {
        const { meaning, mode } = FAULT_RULES[kind];
        return { meaning, mode, count: offenders.length, ids: [...new Set(offenders.flat())] };
      }),
    };
  }),

  answer(ExportView, async ({ state: { model, viewId = '' } }, params) => {
    const format = EXPORT_FORMATS.find(({ name, perView }) => name === params.format && perView);
    if (!format) throw unknownPictureFormat(params.format);
    const name = viewFileNames([expectRecord(model, viewId, 'view')]).get(viewId)! + format.endings[0];
    const sharp = ['png', 'jpg'].includes(format.name) && model.descendants(viewId).length < SMALL_VIEW;
    const scale = sharp ? PICTURE_SCALE : undefined;
    const { bytes, notices } = await format.write(model, { viewId, scale, colourBy: params.colourBy });
    return { name, base64: Buffer.from(bytes).toString('base64'), notices };
  }),
];
