import { Refusal } from '@archloom/core/model';

/** An option that means nothing here is refused, and not quietly ignored. Null and "" ask for nothing. */
export function refuseUnused<P extends object>(params: P, options: readonly (keyof P & string)[], where: string): void {
  const given = options.find((option) => (params[option] ?? '') !== '');
  if (given) throw new Refusal('INVALID_ARGUMENT', `${given} does nothing ${where}.`, 'Leave it out.');
}
