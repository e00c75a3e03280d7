import { MODEL_PLACE, NAME_TAKEN, type ModelPlace, type ModelPlaceAction } from '@archloom/core/protocol';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { ROOT_FILE } from '../formats/coarchi/parts';
import { isRepository } from '../formats/locate-model';
import { MISSING } from '../workspace/disk/fingerprint';
import { watch } from '../workspace/disk/watch';
import type { OpenModel } from '../workspace/open-model';
import type { Workspace } from '../workspace/workspace';
import type { LenientForwarder } from './dispatching';

export function placeOf(workspace: Workspace, open: OpenModel): ModelPlace {
  const { file } = open;
  const url = pathToFileURL(isRepository(file) ? path.join(file, ROOT_FILE) : file).href;
  return { path: workspace.relative(file), url, handle: open.handle };
}

/** Tells a client, which asked for the model as `sourceUri`, where that is now and after each move. Returns what stops it. */
export function followPlace(
  workspace: Workspace,
  open: OpenModel,
  client: LenientForwarder,
  sourceUri = '',
): () => void {
  const name = client.accepts(NAME_TAKEN) && sourceUri.startsWith('file:') && fileURLToPath(sourceUri);
  let [told, stopWatching]: [string?, (() => void)?] = [];

  // The model's own watch has left the name, so nothing else would notice a file that comes there.
  const watchName = (file: string): (() => void) =>
    watch(
      () => file,
      async (stamp) => {
        if (stamp !== MISSING && (await workspace.open(file).catch(() => undefined)) !== open)
          client.handle({ kind: NAME_TAKEN });
      },
    );

  function tell(): void {
    if (told === open.file) return;
    told = open.file;
    const action: ModelPlaceAction = { kind: MODEL_PLACE, ...placeOf(workspace, open) };
    client.handle(action);
    if (name && name !== open.file) stopWatching ??= watchName(name);
  }

  tell();
  const unsubscribe = open.document.subscribe(tell);
  return () => {
    unsubscribe();
    stopWatching?.();
  };
}
