import { storable, type Table } from '../tables/table';
import { childOf, childrenOf, type XmlTree } from '../xml/xml-tree';
import { addressOf } from './cell-address';
import { stringOf, unescapeCell } from './cell-text';

/** Excel repeats each thread as a note, under a paragraph for its older versions. Other programs keep only that note. */
const THREAD_PREAMBLE = /^\[[^]{1,600}?linkid=870924/;

/** The notes of a sheet, and its threads with a line for each reply. `people` has the names of their authors. */
export function commentsOf(
  notes: XmlTree | undefined,
  threads: XmlTree | undefined,
  people: ReadonlyMap<string | undefined, string | undefined>,
): NonNullable<Table['comments']> {
  const texts = new Map<string | undefined, string>();
  for (const reply of childrenOf(threads, 'threadedComment')) {
    const { ref, personId } = reply.attributes;
    const line = [people.get(personId), unescapeCell(childOf(reply, 'text')?.text ?? '')].filter(Boolean).join(': ');
    texts.set(ref, `${texts.get(ref) ?? ''}\n${line}`);
  }
  for (const note of childrenOf(notes, 'commentList', 'comment')) {
    const { ref } = note.attributes;
    if (!texts.has(ref)) texts.set(ref, stringOf(childOf(note, 'text')).replace(THREAD_PREAMBLE, ''));
  }
  const rows = new Map<number, Map<number, string>>();
  for (const [ref = '', written] of texts) {
    const [[column, row], text] = [addressOf(ref), storable(written).trim()];
    if (text && column >= 0) rows.set(row, (rows.get(row) ?? new Map<number, string>()).set(column, text));
  }
  return rows;
}
