import type { Model, ModelRecord } from '@archloom/core/model';

export const isValidId = (id: string): boolean => /^[A-Za-z_][\w.-]*$/.test(id);

/** An id that is no valid `xs:ID` gets the prefix that Archi gives it. */
export function validId(id: string): string {
  return isValidId(id) ? id : `id-${id.replace(/[^\w.-]/gu, (odd) => `_${odd.codePointAt(0)}_`)}`;
}

/** The record whose id had to be changed to this one. Where that was taken, the writer added a number. */
export function beforeExchange(model: Model, id: string): ModelRecord | undefined {
  if (!id.startsWith('id-')) return undefined;
  const stem = id.replace(/-\d+$/, '');
  return (model.get(stem) ? [id, stem] : [id])
    .map((written) => written.slice('id-'.length))
    .flatMap((bare) => [bare, bare.replace(/_(\d{1,6})_/g, (_, code: string) => String.fromCodePoint(Number(code)))])
    .map((own) => (isValidId(own) ? undefined : model.get(own)))
    .find(Boolean);
}
