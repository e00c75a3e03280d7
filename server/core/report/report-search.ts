import { foldForSearch } from '../model';
import { subtitleOf, type Entry, type ReportData } from './report-data';

/** Every word must occur in an entry's own text, without regard to case and accents. Matches in the name come first. */
export function searchIn({ entries }: ReportData): (query: string) => Entry[] {
  const names = entries.map(({ name = '' }) => foldForSearch(name));
  const texts = entries.map((entry, at) => {
    const { id, documentation, properties, drawn, remarks, ends } = entry;
    const own = [subtitleOf(entry), id, documentation, properties?.flat().join(' '), drawn, remarks?.flat().join(' ')];
    return `${names[at]} ${ends?.map((end) => names[end]).join(' ') ?? ''} ${foldForSearch(own.join(' '))}`;
  });
  return (query) => {
    const whole = foldForSearch(query).trim();
    const words = whole.split(/\s+/);
    const isIn = (text: string): boolean => words.every((word) => text.includes(word));
    const ranks: Entry[][] = [[], [], [], []];
    entries.forEach((entry, at) => {
      if (isIn(texts[at]!)) ranks[entry.ends ? 3 : names[at] === whole ? 0 : isIn(names[at]!) ? 1 : 2]!.push(entry);
    });
    return ranks.flat();
  };
}
