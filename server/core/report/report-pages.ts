import { addTo } from '../basics';
import { onOneLine, shorten } from '../model';
import { html, table, ZOOM_SWITCH, type Content, type Markup } from './markup';
import {
  anchorOf,
  REMARK_TITLES,
  subtitleOf,
  titleOf,
  type Described,
  type Entry,
  type Listing,
  type Remark,
  type ReportData,
} from './report-data';

const EXCERPT = 240;
/** A browser takes seconds to lay out a table of many thousands. */
const ROWS_A_PAGE = 1000;

/** An address ends before a bracket that it did not open, and before the punctuation of its sentence. */
function addressIn(word: string): string {
  let [end, open] = [0, 0];
  for (; end < word.length && open >= 0; end++)
    open += Number('(['.includes(word[end]!)) - Number(')]'.includes(word[end]!));
  if (open < 0) end--;
  while ('.,;:!?'.includes(word[end - 1]!)) end--;
  return word.slice(0, end);
}

/** Only web addresses become links. */
function withLinks(text: string): Content {
  const parts: Content[] = [];
  const start = /https?:\/\/[^\s<>"]{1,4000}/g;
  let done = 0;
  for (let match; (match = start.exec(text)); start.lastIndex = done) {
    const address = addressIn(match[0]);
    parts.push(text.slice(done, match.index), html`<a href="${address}" rel="noreferrer">${address}</a>`);
    done = match.index + address.length;
  }
  return [...parts, text.slice(done)];
}

export const titled = (title: string, content: Content): Content => content && [html`<h2>${title}</h2>`, content];

export const swatch = ({ fill }: Entry): Content => fill && html`<i style="background:${fill}"></i>`;

export const excerptOf = ({ documentation }: Entry): string => shorten(onOneLine(documentation), EXCERPT);

export function heading({ documentation }: Described, name: string, kind: string): Markup {
  return html`<h1>${name}</h1>
    <p class="kind">${kind}</p>
    ${documentation && html`<p class="text">${withLinks(documentation)}</p>`}`;
}

export function propertyTable({ properties = [] }: Described): Content {
  const rows = properties.map(([key, value]) => [key, withLinks(value)]);
  return titled(
    'Properties',
    rows.length > 0 && html`<div class="properties">${table(['Property', 'Value'], rows)}</div>`,
  );
}

export function remarkTable(title: string, remarks: readonly Remark[] = []): Content {
  const rows = remarks.map(([subject, ...texts]) => [subject, ...texts.map((text) => text && withLinks(text))]);
  return titled(title, table(['Name', 'Documentation', 'Properties'], rows));
}

/** Where each page of a listing starts, by its anchor. */
function pagesOf({ id, start, end }: Listing): [anchor: string, from: number][] {
  const length = Math.max(1, Math.ceil((end - start) / ROWS_A_PAGE));
  return Array.from({ length }, (_, at) => [at > 0 ? `${id}-page-${at + 1}` : id, start + at * ROWS_A_PAGE]);
}

/** Makes the report's pages: all of them when it is written or, for a large model, each when a reader opens it. */
export class ReportPages {
  /** By its anchor, the place of an entry or a page of a listing. */
  private readonly places = new Map<string, number | Listing>();
  /** The relationships and views that have each entry in them. */
  private readonly users = new Map<number, Entry[]>();

  constructor(
    private readonly data: ReportData,
    private readonly pictureOf: (view: number) => Markup | Promise<Markup>,
  ) {
    data.entries.forEach((entry, at) => {
      this.places.set(anchorOf(entry), at);
      for (const used of entry.shows ?? new Set(entry.ends)) addTo(this.users, used, entry);
    });
    for (const listing of data.listings) for (const [anchor] of pagesOf(listing)) this.places.set(anchor, listing);
  }

  get anchors(): Iterable<string> {
    return this.places.keys();
  }

  async page(anchor: string): Promise<Markup | undefined> {
    const place = this.places.get(anchor);
    if (place === undefined) return undefined;
    const content = typeof place === 'number' ? await this.entryPage(place) : this.listingPage(place, anchor);
    return html`<section id="${anchor}">${content}</section>`;
  }

  link(entry: Entry | undefined, text?: string): Content {
    return entry ? html`<a href="#${anchorOf(entry)}">${text ?? titleOf(this.data, entry)}</a>` : '(missing)';
  }

  private async entryPage(at: number): Promise<Content> {
    const entry = this.data.entries[at]!;
    const top = heading(entry, titleOf(this.data, entry), subtitleOf(entry));
    if (entry.shows) {
      const shown = entry.shows.map((at) => this.data.entries[at]!);
      return [
        top,
        ZOOM_SWITCH,
        await this.pictureOf(at),
        propertyTable(entry),
        titled('Elements', this.elementTable(shown)),
        titled('Relationships', this.relationshipTable(shown)),
        remarkTable(REMARK_TITLES.drawn, entry.remarks),
      ];
    }
    const users = this.users.get(at) ?? [];
    const views = users.flatMap((view) => (view.shows ? html`<li>${this.link(view)}</li>` : []));
    return [
      top,
      propertyTable(entry),
      titled('Relationships', this.relationshipTable([entry, ...users])),
      titled(
        'Views',
        views.length > 0 &&
          html`<ul>
            ${views}
          </ul>`,
      ),
      html`<p class="zoom id">${entry.id}</p>`,
    ];
  }

  private listingPage(listing: Listing, anchor: string): Content {
    const { entries } = this.data;
    const pages = pagesOf(listing);
    const at = pages.findIndex(([own]) => own === anchor);
    const rows = entries.slice(pages[at]![1], pages[at + 1]?.[1] ?? listing.end);
    const step = (by: number, text: string): Content =>
      pages[at + by] && html`<a href="#${pages[at + by]![0]}">${text}</a>`;
    const startOf = ({ ends, type, name }: Entry): string =>
      ends ? (entries[ends[0]]?.name ?? type) : `${type}: ${name}`;
    const contents = pages.map(
      ([own, from]) => entries[from] && html`<li><a href="#${own}">${startOf(entries[from])} …</a></li>`,
    );
    const pager =
      pages.length > 1 &&
      html`<details>
          <summary>Page ${at + 1} of ${pages.length}</summary>
          <ol class="pages">
            ${contents}
          </ol>
        </details>
        <p class="steps">${step(-1, '← Previous')}${step(1, 'Next →')}</p>`;
    return [html`<h1>${listing.name}</h1>`, pager, this.elementTable(rows), this.relationshipTable(rows), pager];
  }

  private elementTable(entries: readonly Entry[]): Content {
    const rowOf = (entry: Entry): Content[] => [this.link(entry), [swatch(entry), entry.type], excerptOf(entry)];
    return table(['Element', 'Type', 'Documentation'], entries.filter(({ kind }) => kind === 'element').map(rowOf));
  }

  private relationshipTable(entries: readonly Entry[]): Content {
    const rowOf = (link: Entry): Content[] => {
      const [source, target] = link.ends!.map((end) => this.link(this.data.entries[end]));
      return [source, this.link(link, link.type), target, link.name, excerptOf(link)];
    };
    return table(
      ['Source', 'Relationship', 'Target', 'Name', 'Documentation'],
      entries.filter(({ ends }) => ends).map(rowOf),
    );
  }
}
