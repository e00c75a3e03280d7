import { isMistyped, nearestNames } from '../language';

/** Operation, then an argument that callers expect it to have, then the operation that does what they want. */
const DONE_ELSEWHERE: Readonly<Record<string, Readonly<Record<string, string>> | undefined>> = {
  'create-element': { viewId: 'add-to-view' },
  'create-relationship': { viewId: 'add-connection-to-view' },
  'update-element': { type: 'change-element-type', folderId: 'move-to-folder' },
  'update-relationship': {
    type: 'change-relationship-type',
    sourceId: 'retarget-relationship',
    targetId: 'retarget-relationship',
    folderId: 'move-to-folder',
  },
  'update-view': { folderId: 'move-to-folder' },
  'update-folder': { parentId: 'move-to-folder' },
};

/** The words of a name in camel, snake or kebab case, less the plural's ending. */
const wordsOf = (name: string): string[] =>
  name.split(/[_\- ]|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase().replace(/s$/, ''));

const SYNONYMS = [
  ['name', 'label', 'text', 'content', 'title'],
  ['documentation', 'description', 'purpose'],
  ['position', 'location'],
];

/** One is short, a slip or a synonym for the other, or the other with more words, as `parentViewObjectId` is of `parentId`. */
function isAlike(written: string, known: string): boolean {
  const [few, many] = [wordsOf(written), wordsOf(known)].sort((a, b) => a.length - b.length) as [string[], string[]];
  return (
    (written.length > 2 ? known.includes(written) : known.startsWith(written)) ||
    isMistyped(written, known, Math.min(2, written.length >> 1)) ||
    SYNONYMS.some((names) => names.includes(written) && names.includes(known)) ||
    (few.every((word) => many.includes(word)) && (few.length === 1 || few[0] === many[0]))
  );
}

/** What to do about an argument that `subject` does not have. `missing` are required, and `unused` all that were not given. */
export function correctionFor(subject: string, unknown: string, missing: string[], unused: string[]): string {
  const [, other] = Object.entries(DONE_ELSEWHERE[subject] ?? {}).find(([key]) => key === unknown) ?? [];
  if (other) return `Leave it out, and use ${other}.`;
  const [nearest] = nearestNames(unknown, missing.length > 0 ? missing : unused.filter((key) => isAlike(unknown, key)));
  return nearest ? `Did you mean "${nearest}"?` : 'Leave it out, or use one of the alternatives.';
}
