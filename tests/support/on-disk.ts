import { writeModelFile } from '@archloom/app/formats/model-file';
import { interpret } from '@archloom/app/operations/interpret';
import { journalPath } from '@archloom/app/workspace/disk/journal';
import { Workspace } from '@archloom/app/workspace/workspace';
import { expect } from 'chai';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { storeOf } from './invariants';
import { PERSON } from './local';
import { SAMPLE_XML } from './sample';
import { scratchFolder } from './scratch';

/** A model on the disk that can be closed and opened again. */
export async function onDisk({
  xml = SAMPLE_XML,
  approval = 'off',
  name = 'model.archimate',
  format = 'archimate',
} = {}) {
  const root = scratchFolder();
  const file = path.join(root, name);
  await writeModelFile(storeOf(xml), file, format);
  const kit = {
    file,
    journal: journalPath(file, 'root'),
    /** `meanwhile` runs while nobody has the model open. */
    async reopen(meanwhile) {
      await kit.workspace?.close();
      await meanwhile?.();
      kit.workspace = new Workspace({ root, interpret, approval });
      kit.open = await kit.workspace.open(file);
      return Object.assign(kit, { document: kit.open.document, model: kit.open.document.model });
    },
    submit: (operation, options) => kit.open.editing.submit([operation], 'main', { author: PERSON, ...options }),
    rename: (id, name, options) => kit.submit({ kind: 'update-element', id, name }, options),
    editFile: (from, to) => writeFileSync(file, readFileSync(file, 'utf8').replace(from, to)),
  };
  opened.push(kit);
  return kit.reopen();
}

const opened = [];

export const closeAll = () => Promise.all(opened.splice(0).map(({ workspace }) => workspace.close()));

export const refused = (promise) =>
  promise.then(
    () => expect.fail('It should have been refused.'),
    (error) => error,
  );
