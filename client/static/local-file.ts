import { download } from '@archloom/editor';
import type { FileWithHandle } from 'browser-fs-access';

/** The file that the person opened. It is saved in place where the browser allows that, and else as a download. */
export class LocalFile {
  private lastModified: number;

  constructor(readonly file: FileWithHandle) {
    this.lastModified = file.lastModified;
  }

  async write(bytes: Uint8Array): Promise<void> {
    const { name, handle } = this.file;
    // A file that has been moved or deleted cannot be written again, and the work needs a way out.
    const present = await handle?.getFile().catch(() => undefined);
    if (!handle || !present) return download(name, bytes);
    const isChanged = present.lastModified !== this.lastModified;
    if (isChanged && !confirm(`${name} was changed by something else. Replace that change with yours?`))
      throw new Error('It was changed by something else.');
    const stream = await handle.createWritable();
    await stream.write(bytes.slice());
    await stream.close();
    this.lastModified = (await handle.getFile()).lastModified;
  }
}
