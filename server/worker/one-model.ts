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
  override open(reference: string): Promise<OpenModel> {
    const file = this.locate(reference);
    const isSecond = this.models.some((open) => open.file !== file) && existsSync(file);
    return isSecond ? Promise.reject(secondModel()) : super.open(reference);
  }

  override create(): Promise<OpenModel> {
    return Promise.reject(secondModel());
  }
}
