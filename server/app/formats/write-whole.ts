import { randomUUID } from 'node:crypto';
import { chmodSync, chownSync, realpathSync, renameSync, rmSync, statSync, writeFileSync, type Stats } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { badFile } from './content';

/**
 * Replaces a file wholly or not at all, keeping its permissions and owner. The usual library for this does not notice a
 * short write, so on a full disk it puts half a file in place of the whole one.
 */

export const TEMPORARY_ENDING = '.archloom-tmp';

interface Options {
  /** Wait until the bytes are on the disk. By default it does. */
  readonly flush?: boolean;
  /** For a new file. */
  readonly mode?: number;
  /** Runs at the last moment, when only the rename is left, and throws to stop it. */
  readonly lastCheck?: () => void;
}

interface Replacement {
  readonly temporary: string;
  readonly options: Options & { flag: string };
  readonly finish: () => void;
}

/** As far as the system allows. Only root may give a file away, but any member may keep the group that shares it. */
function keepOwner(file: string, { uid, gid }: Stats): void {
  try {
    chownSync(file, process.getuid?.() === 0 ? uid : -1, gid);
  } catch (error) {
    if (!/^(EPERM|EINVAL|ENOTSUP|ENOSYS)$/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
}

function replacing(given: string, { flush = true, mode, lastCheck }: Options): Replacement {
  const old = statSync(given, { throwIfNoEntry: false });
  // The rename would put a plain file in its place, for every program that uses it.
  if (old && !old.isFile() && !old.isDirectory()) throw badFile('It is a device or a pipe.', 'Name a file.');
  const file = old ? realpathSync.native(given) : given;
  const temporary = path.join(
    path.dirname(file),
    `.${path.basename(file).slice(0, 50)}.${randomUUID()}${TEMPORARY_ENDING}`,
  );
  const finish = (): void => {
    if (old && process.getuid) keepOwner(temporary, old);
    if (old && statSync(temporary).mode !== old.mode) chmodSync(temporary, old.mode);
    lastCheck?.();
    renameSync(temporary, file);
  };
  return { temporary, options: { flush, mode: old?.mode ?? mode, flag: 'wx' }, finish };
}

export async function writeWhole(file: string, data: Uint8Array | string, given: Options = {}): Promise<void> {
  const { temporary, options, finish } = replacing(file, given);
  try {
    await writeFile(temporary, data, options);
    finish();
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

export function writeWholeSync(file: string, data: Uint8Array | string, given: Options = {}): void {
  const { temporary, options, finish } = replacing(file, given);
  try {
    writeFileSync(temporary, data, options);
    finish();
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
