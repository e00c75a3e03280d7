import type { OpenModel } from '@archloom/app/workspace/open-model';
import { Workspace } from '@archloom/app/workspace/workspace';
import { Refusal } from '@archloom/core/model';
import { existsSync } from 'node:fs';

const secondModel = (): Refusal =>
  new Refusal(
    'INVALID_ARGUMENT',
    'The static page holds one model.',
    'A person can open another, or a new one, there.',
  );

/** The page shows one model, so nobody could review or save what an agent did to a second. */
export class OneModel extends Workspace {
  /** The file that was opened. Once a model of another format is saved, it has a second name. */
  private first?: string;

  override open(reference: string): Promise<OpenModel> {
    const [file, [model]] = [this.locate(reference), this.models];
    this.first ??= file;
    if (!model || !existsSync(file)) return super.open(reference);
    return [this.first, model.file].includes(file) ? Promise.resolve(model) : Promise.reject(secondModel());
  }

  override create(): Promise<OpenModel> {
    return Promise.reject(secondModel());
  }
}
