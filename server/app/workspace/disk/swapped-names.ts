import type { ModelDocument } from '../document';
import { identityOf, type Identity } from './fingerprint';
import { hasJournal } from './journal';
import { isSameSort } from './moved-file';

/** An open model, with the name that it holds and the file that it last had there. */
export interface NameHolder {
  readonly home: string;
  readonly identity?: Identity;
  readonly document: ModelDocument;
}

/** As in any move, a version of the same model keeps the name, and no work that is kept under a name is replaced. */
function mayFollow({ home, identity, document }: NameHolder, to: NameHolder): boolean {
  const { rootId } = document.model;
  return (
    isSameSort(home, to.home, !!identity?.isFolder) &&
    rootId !== to.document.model.rootId &&
    !hasJournal(to.home, rootId)
  );
}

/**
 * The models whose files have taken each other's names, if `first` is one of them: each has its file under the name of the
 * one before it. None can move alone, since the name that it needs is held.
 */
export function ringOf<T extends NameHolder>(first: T, open: readonly T[]): T[] {
  const ring = [first];
  for (let last = first; ; ring.push(last)) {
    const node = identityOf(last.home)?.node;
    const next = node && node !== last.identity?.node && open.find(({ identity }) => identity?.node === node);
    if (!next || !mayFollow(next, last)) return [];
    if (ring.includes(next)) return next === first ? ring : [];
    last = next;
  }
}
