import { Refusal } from '@archloom/core/model';
import { Compound, ExportModel, operation, PrepareImport } from '@archloom/core/protocol';
import path from 'node:path';
import { EXPORT_FORMATS } from '../../export/export-format';
import { importNotices, readImport } from '../../export/read-import';
import { cardOf } from '../../workspace/card';
import { answer } from './request';

const ROWS_SHOWN = 200;

export const transferResponders = [
  answer(PrepareImport, async ({ state: { open } }, { files, ...choices }) => {
    const content = await readImport({ uploads: files, ...choices }, () => open.document.model);
    const { patch, outcomes } = await open.editing.submit(content.operations, undefined, {
      author: { role: 'person', name: '' },
      dryRun: true,
    });
    return {
      operation: operation(Compound, { operationList: content.operations }),
      card: cardOf(patch, open.document.model, ROWS_SHOWN),
      notices: importNotices(content, outcomes),
      passesOver: content.passesOver,
    };
  }),

  answer(ExportModel, async ({ state: { open } }, params) => {
    const format = EXPORT_FORMATS.find(({ name, perView }) => name === params.format && !perView);
    if (!format)
      throw new Refusal('INVALID_ARGUMENT', 'There is no such format for a whole model.', 'Choose one from the list.');
    const { bytes, notices } = await format.write(open.document.model, {});
    const name = path.parse(open.file).name + (format.folder ? `-${format.name}` : '') + format.endings[0];
    return { name, base64: Buffer.from(bytes).toString('base64'), notices };
  }),
];
