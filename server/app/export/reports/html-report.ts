import { addTo } from '@archloom/core/basics';
import { type ConceptRecord, type Model, type ModelRecord, type ViewRecord } from '@archloom/core/model';
import {
  anchorOf,
  excerptOf,
  heading,
  html,
  Markup,
  PACKED,
  propertyTable,
  REMARK_TITLES,
  remarkTable,
  ReportPages,
  swatch,
  table,
  titled,
  type Content,
  type Described,
  type Entry,
  type ReportData,
} from '@archloom/core/report';
import { buildScene, defaultFill, type Scene } from '@archloom/core/scene';
import { toBase64 } from '@exodus/bytes/base64.js';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { WrittenDocument } from '../write-document';
import { page } from './html';
import { PagePictures } from './page-pictures';
import { ReportContent } from './report-content';

/** The build puts the bundle of client/web/report.ts here. */
declare const REPORT_SCRIPT: string;

/** Up to this many records, all pages are in the file and need no script. With more, a browser would open it slowly. */
const MOST_READY_MADE = 20_000;
/** With more views, the first page lists them without pictures, so that it opens at once. */
const MOST_THUMBNAILS = 120;

const pictureIdOf = (view: { id: string }): string => `picture-${anchorOf(view)}`;

const described = ({ documentation, properties }: ModelRecord): Described => ({
  documentation: documentation?.trim() || undefined,
  properties: properties?.map(({ key = '', value = '' }) => [key, value]),
});

async function packed(id: string, text: string): Promise<Markup> {
  const base64 = toBase64(await promisify(gzip)(Buffer.from(text)));
  return new Markup(`<script type="application/gzip" id="${id}">${base64}</script>`);
}

function dataOf(content: ReportContent, drawn: readonly string[]): ReportData {
  const { views, elements, relationships } = content;
  const entryOf = (record: ConceptRecord | ViewRecord, at: number): Entry => {
    const folders = content.foldersOf(record);
    const shown = record.kind === 'view' && [
      ...content.shownOn(record, 'element'),
      ...content.shownOn(record, 'relationship'),
    ];
    const { documentation, properties } = described(record);
    return {
      kind: record.kind,
      id: record.id,
      name: record.kind === 'relationship' ? record.name : content.nameOf(record),
      type: content.typeOf(record),
      folders: folders.length > 0 ? folders : undefined,
      documentation,
      properties,
      fill: record.kind === 'element' ? defaultFill(record.type) : undefined,
      ends: record.kind === 'relationship' ? [content.rankOf(record.source), content.rankOf(record.target)] : undefined,
      shows: shown ? shown.map(({ id }) => content.rankOf(id)) : undefined,
      drawn: drawn[at],
      remarks: record.kind === 'view' ? content.remarksOn(record) : undefined,
    };
  };
  let end = views.length;
  const listingOf = (id: string, name: string, { length }: readonly ModelRecord[]): ReportData['listings'][number] => ({
    id,
    name,
    start: end,
    end: (end += length),
  });
  return {
    entries: [...views, ...elements, ...relationships].map(entryOf),
    listings: [
      ...content.layers.map(([label, members], at) => listingOf(`layer-${at}`, label, members)),
      listingOf('relationships', 'Relationships', relationships),
    ],
  };
}

/** Invisible shapes over the picture, each a link to what it shows. */
function hotspots(content: ReportContent, { figures, connections }: Scene): Markup {
  const { model } = content;
  const spot = (id: string | undefined, shape: Markup): Content => {
    const record = model.find(id, 'element', 'relationship', 'view');
    if (!record) return undefined;
    const hint = `${content.nameOf(record)}${record.kind === 'element' ? ` (${content.typeOf(record)})` : ''}`;
    return html`<a href="#${anchorOf(record)}"><title>${hint}</title>${shape}</a>`;
  };
  const boxes = figures.map(({ id, concept, box: { x, y, width, height } }) =>
    spot(
      concept ?? model.find(id, 'figure')?.referencedView,
      html`<rect class="hit" x="${x}" y="${y}" width="${width}" height="${height}" />`,
    ),
  );
  const lines = connections.map(({ concept, points }) =>
    spot(
      concept,
      html`<polyline
        class="hit"
        points="${points.map(({ x, y }) => `${Math.round(x)},${Math.round(y)}`).join(' ')}"
      />`,
    ),
  );
  return html`${boxes}${lines}`;
}

const linkTo = (view: Entry): Markup => html`<a href="#${anchorOf(view)}">${view.name}</a>`;

function viewTree(views: readonly Entry[], depth: number): Markup {
  const folders = new Map<string | undefined, Entry[]>();
  for (const view of views) addTo(folders, view.folders?.[depth], view);
  const items = [...folders].map(([name, members]) =>
    name === undefined
      ? members.map((view) => html`<li>${linkTo(view)}</li>`)
      : html`<li>
          <details>
            <summary>${name}</summary>
            ${viewTree(members, depth + 1)}
          </details>
        </li>`,
  );
  return html`<ul>
    ${items}
  </ul>`;
}

function viewList(views: readonly Entry[], withPictures: boolean): Content {
  if (views.length === 0 || !withPictures)
    return table(
      ['View', 'Folder', 'Documentation'],
      views.map((view) => [linkTo(view), view.folders?.join(' / '), excerptOf(view)]),
    );
  const cards = views.map(
    (view) =>
      html`<a href="#${anchorOf(view)}">
        <span inert
          ><svg><use href="#${pictureIdOf(view)}" width="100%" height="100%" /></svg
        ></span>
        ${view.name}<small>${view.folders?.join(' / ')}</small>
      </a>`,
  );
  return html`<div class="gallery">${cards}</div>`;
}

function opening(content: ReportContent, { entries, listings }: ReportData, isReadyMade: boolean): Markup {
  const views = entries.slice(0, content.views.length);
  const root = described({ ...content.model.root, properties: content.properties });
  const catalogue = listings.map(
    ({ id, name, start, end }) =>
      html`<li>
        <a href="#${id}">${entries[start] && swatch(entries[start])}${name} (${(end - start).toLocaleString('en')})</a>
      </li>`,
  );
  return html`<nav aria-label="Contents">
      <a class="home" href="#start">${content.title}</a>
      <input id="search" type="search" placeholder="Search" aria-label="Search" hidden />
      <ul id="results" aria-live="polite"></ul>
      <div id="tree">
        <h2>Catalogue</h2>
        <ul>
          ${catalogue}
        </ul>
        ${titled('Views', views.length > 0 && viewTree(views, 0))}
      </div>
    </nav>
    ${new Markup('<main>')}
    <div id="opened"></div>
    <section id="start">
      ${heading(root, content.title, `${content.counts} · ${content.date}`)}
      ${!isReadyMade && html`<noscript><p>Allow scripts to open the pages of this large report.</p></noscript>`}
      ${titled('Views', viewList(views, isReadyMade && views.length <= MOST_THUMBNAILS))}${propertyTable(root)}
      ${remarkTable(REMARK_TITLES.folders, content.folderRemarks)}
    </section>`;
}

/** One file with a page for each view, element and relationship. */
export async function writeHtmlReport(model: Model): Promise<WrittenDocument> {
  const content = new ReportContent(model);
  const isReadyMade = [...model.records()].length <= MOST_READY_MADE;
  const pictures = new PagePictures();
  const drawn: Markup[] = [];
  for (const [at, { id }] of content.views.entries()) {
    const scene = buildScene(model, id);
    const picture = await pictures.draw(model, scene, {}, hotspots(content, scene), pictureIdOf({ id }));
    drawn.push(isReadyMade ? picture : await packed(PACKED.picture(at), picture.text));
  }
  const data = dataOf(content, pictures.texts);
  const body: Content[] = [opening(content, data, isReadyMade)];
  if (isReadyMade) {
    const pages = new ReportPages(data, (view) => drawn[view]!);
    for (const anchor of pages.anchors) body.push(await pages.page(anchor));
  }
  body.push(new Markup('</main>'), ...(isReadyMade ? [] : drawn), await packed(PACKED.data, JSON.stringify(data)));
  const bytes = page({ title: content.title, fonts: await pictures.fonts(), body, script: REPORT_SCRIPT });
  return { bytes, notices: [...new Set(pictures.notices)] };
}
