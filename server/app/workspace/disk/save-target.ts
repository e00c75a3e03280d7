import { FORMAT_INFO, type ModelFormat } from '@archloom/core/model';
import { lstatSync } from 'node:fs';
import path from 'node:path';
import { isFolder } from '../../formats/file-system';
import type { ModelFileContent } from '../../formats/model-file';

const exists = (file: string): boolean => !!lstatSync(file, { throwIfNoEntry: false });

/** Where an open model is saved: in place if that loses nothing, and else as a new Archi file beside its source. */
export class SaveTarget {
  readonly format: ModelFormat;
  readonly notices: readonly string[] = [];
  /** Undefined until the first save, for a model that is not saved in place. */
  file?: string;

  constructor(
    private source: string,
    { format, savesInPlace }: Pick<ModelFileContent, 'format' | 'savesInPlace'>,
    /** Whether unsaved work is kept under a name. Saving there would replace that work, even if the file is gone. */
    private readonly hasWork: (file: string) => boolean = () => false,
  ) {
    this.format = savesInPlace ? format : 'archimate';
    if (savesInPlace) this.file = source;
    else {
      const taken = this.takenNames().filter((file) => file !== source);
      const [earlier, gone] = [taken.findLast(exists), taken.filter((file) => !exists(file))];
      this.notices = [
        `It is ${FORMAT_INFO[format].label}, which stays as it is. Saving writes ${path.basename(this.freeName())}.`,
        ...(earlier ? [`${path.basename(earlier)} lies beside it, and may hold work that this file lacks.`] : []),
        ...gone.map(
          (file) => `${path.basename(file)} is gone, and had unsaved work. If it was moved, open it to get that back.`,
        ),
      ];
    }
  }

  /** A name beside the source that no file has, and no unsaved work. */
  freeName(): string {
    return this.nameAt(this.takenNames().length);
  }

  follow(from: string, to: string): void {
    if (this.source === from) this.source = to;
    if (this.file === from) this.file = to;
  }

  private takenNames(): string[] {
    const names: string[] = [];
    for (let name = this.nameAt(0); exists(name) || this.hasWork(name); name = this.nameAt(names.length))
      names.push(name);
    return names;
  }

  private nameAt(index: number): string {
    const { source } = this;
    const stem = isFolder(source)
      ? path.join(source, path.basename(source))
      : source.replace(/(\.tar|\.drawio|\.dio)?\.\w+$/, '');
    return `${stem}${index > 0 ? `-${index + 1}` : ''}.archimate`;
  }
}
