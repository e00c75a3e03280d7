import { addTo } from '@archloom/core/basics';
import {
  type ConceptRecord,
  type ElementRecord,
  type Model,
  type ModelRecord,
  type RelationshipRecord,
  type ViewRecord,
} from '@archloom/core/model';
import { buildScene, defaultFill, type Scene } from '@archloom/core/scene';
import type { WrittenDocument } from '../write-document';
import { html, Markup, page, table, type Content } from './html';
import { PagePictures, ZOOM_SWITCH } from './page-pictures';
import { ReportContent } from './report-content';
import { SEARCH_SCRIPT } from './search-script';

const EXCERPT = 240;
/** With more views, the first page lists them without pictures, so that it opens at once. */
const MOST_THUMBNAILS = 120;

/** Follows from the record's id, so that a link into the report stays good in the next one. */
const anchorOf = ({ id }: ModelRecord): string =>
  `r-${id.replace(/[^A-Za-z\d-]/gu, (odd) => `_${odd.codePointAt(0)}_`)}`;

const linkTo = (record: ModelRecord, text: string): Markup => html`<a href="#${anchorOf(record)}">${text}</a>`;

/** Only web addresses become links. */
function withLinks(text: string): Content {
  return text
    .split(/(https?:\/\/[^\s<>"]*[^\s<>".,;:!?)])/)
    .map((part, at) => (at % 2 ? html`<a href="${part}" rel="noreferrer">${part}</a>` : part));
}

const pictureIdOf = (view: ViewRecord): string => `picture-${anchorOf(view)}`;

const swatch = ({ type }: ElementRecord): Markup => html`<i style="background:${defaultFill(type)}"></i>`;

const titled = (title: string, content: Content): Content => content && [html`<h2>${title}</h2>`, content];

class HtmlReport {
  readonly pictures = new PagePictures();
  private readonly content: ReportContent;
  /** Each is shown on its own page, on those of its ends and in the catalogue. */
  private readonly relationshipRows = new Map<RelationshipRecord, readonly Content[]>();
  private readonly links = new Map<ModelRecord, Markup>();

  constructor(private readonly model: Model) {
    this.content = new ReportContent(model);
  }

  async write(): Promise<Uint8Array> {
    const { content, model } = this;
    const views: Markup[] = [];
    for (const view of content.views) views.push(await this.viewPage(view));
    const layers = content.layers.map(([label, elements], at) => ({ id: `layer-${at}`, label, elements }));
    const layerLinks = layers.map(
      ({ id, label, elements }) =>
        html`<li><a href="#${id}">${swatch(elements[0]!)}${label} (${elements.length})</a></li>`,
    );
    const start = html`<nav aria-label="Contents">
        <a class="home" href="#start">${content.title}</a>
        <input id="search" type="search" placeholder="Search" aria-label="Search" hidden />
        <ul id="results" aria-live="polite"></ul>
        <div id="tree">
          ${titled('Views', content.views.length > 0 && this.tree(content.views, 0))}
          <h2>Catalogue</h2>
          <ul>
            ${layerLinks}
            <li><a href="#relationships">Relationships (${content.relationships.length})</a></li>
          </ul>
        </div>
      </nav>
      ${new Markup('<main>')}
      <section id="start">
        ${this.heading(model.root, content.title, `${content.counts} · ${content.date}`)}
        ${titled('Views', this.viewList())}${this.properties(model.root)}
      </section>
      ${views}
      ${layers.map(
        ({ id, label, elements }) =>
          html`<section id="${id}">
            <h1>${label}</h1>
            ${this.elementTable(elements)}
          </section>`,
      )}
      <section id="relationships">
        <h1>Relationships</h1>
        ${this.relationshipTable(content.relationships)}
      </section>`;
    const body = this.withConceptPages(start);
    return page({ title: content.title, fonts: await this.pictures.fonts(), body, script: SEARCH_SCRIPT });
  }

  private *withConceptPages(start: Markup): Generator<Markup> {
    yield start;
    for (const concept of [...this.content.elements, ...this.content.relationships]) yield this.conceptPage(concept);
    yield new Markup('</main>');
  }

  private link(record: ModelRecord | undefined): Content {
    if (!record) return '(missing)';
    let link = this.links.get(record);
    if (!link) this.links.set(record, (link = linkTo(record, this.content.nameOf(record))));
    return link;
  }

  private viewList(): Content {
    const { content } = this;
    const folderOf = (view: ViewRecord): string => content.foldersOf(view).join(' / ');
    if (content.views.length === 0 || content.views.length > MOST_THUMBNAILS) {
      const rows = content.views.map((view) => [this.link(view), folderOf(view), content.excerptOf(view, EXCERPT)]);
      return table(['View', 'Folder', 'Documentation'], rows);
    }
    const cards = content.views.map(
      (view) =>
        html`<a href="#${anchorOf(view)}">
          <span inert
            ><svg><use href="#${pictureIdOf(view)}" width="100%" height="100%" /></svg
          ></span>
          ${content.nameOf(view)}<small>${folderOf(view)}</small>
        </a>`,
    );
    return html`<div class="gallery">${cards}</div>`;
  }

  private tree(views: readonly ViewRecord[], depth: number): Markup {
    const folders = new Map<string | undefined, ViewRecord[]>();
    for (const view of views) {
      const name = this.content.foldersOf(view)[depth];
      addTo(folders, name, view);
    }
    const items = [...folders].map(([name, members]) =>
      name === undefined
        ? members.map((view) => html`<li>${this.link(view)}</li>`)
        : html`<li>
            <details>
              <summary>${name}</summary>
              ${this.tree(members, depth + 1)}
            </details>
          </li>`,
    );
    return html`<ul>
      ${items}
    </ul>`;
  }

  private heading({ documentation }: ModelRecord, name: string, kind: string): Markup {
    return html`<h1>${name}</h1>
      <p class="kind">${kind}</p>
      ${!!documentation?.trim() && html`<p class="text">${withLinks(documentation.trim())}</p>`}`;
  }

  private properties({ properties = [] }: ModelRecord): Content {
    const rows = table(
      ['Property', 'Value'],
      properties.map(({ key, value = '' }) => [key, withLinks(value)]),
    );
    return titled('Properties', rows && html`<div class="properties">${rows}</div>`);
  }

  private elementTable(elements: readonly ElementRecord[]): Content {
    return table(
      ['Element', 'Type', 'Documentation'],
      elements.map((element) => [
        this.link(element),
        [swatch(element), this.content.typeOf(element)],
        this.content.excerptOf(element, EXCERPT),
      ]),
    );
  }

  private relationshipRow(link: RelationshipRecord): readonly Content[] {
    const end = (id: string | undefined): Content => this.link(this.model.find(id, 'element', 'relationship'));
    const known = this.relationshipRows.get(link);
    if (known) return known;
    const row = [
      end(link.source),
      linkTo(link, this.content.typeOf(link)),
      end(link.target),
      link.name,
      this.content.excerptOf(link, EXCERPT),
    ];
    this.relationshipRows.set(link, row);
    return row;
  }

  private relationshipTable(links: readonly RelationshipRecord[]): Content {
    return table(
      ['Source', 'Relationship', 'Target', 'Name', 'Documentation'],
      links.map((link) => this.relationshipRow(link)),
    );
  }

  /** Invisible shapes over the picture, each a link to what it shows. */
  private hotspots({ figures, connections }: Scene): Markup {
    const spot = (id: string | undefined, shape: Markup): Content => {
      const record = this.model.find(id, 'element', 'relationship', 'view');
      if (!record) return undefined;
      const hint = `${this.content.nameOf(record)}${record.kind === 'element' ? ` (${this.content.typeOf(record)})` : ''}`;
      return html`<a href="#${anchorOf(record)}"><title>${hint}</title>${shape}</a>`;
    };
    const boxes = figures.map(({ id, concept, box: { x, y, width, height } }) =>
      spot(
        concept ?? this.model.find(id, 'figure')?.referencedView,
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

  private async viewPage(view: ViewRecord): Promise<Markup> {
    const { content } = this;
    const scene = buildScene(this.model, view.id);
    return html`<section id="${anchorOf(view)}" data-search="view">
      ${this.heading(view, content.nameOf(view), content.subtitleOf(view))} ${ZOOM_SWITCH}
      ${await this.pictures.draw(this.model, scene, {}, this.hotspots(scene), pictureIdOf(view))}${this.properties(view)}
      ${titled('Elements', this.elementTable(content.shownOn(view, 'element')))}
      ${titled('Relationships', this.relationshipTable(content.shownOn(view, 'relationship')))}
    </section>`;
  }

  private conceptPage(concept: ConceptRecord): Markup {
    const { content } = this;
    const links = [...(concept.kind === 'relationship' ? [concept] : []), ...content.relationshipsOf(concept)];
    const views = content.viewsOf(concept).map((view) => html`<li>${this.link(view)}</li>`);
    return html`<section id="${anchorOf(concept)}" data-search="${concept.kind}">
      ${this.heading(concept, content.nameOf(concept), content.subtitleOf(concept))}
      ${this.properties(concept)}${titled('Relationships', this.relationshipTable(links))}
      ${titled(
        'Views',
        views.length > 0 &&
          html`<ul>
            ${views}
          </ul>`,
      )}
      <p class="zoom id">${concept.id}</p>
    </section>`;
  }
}

/** One file with a page for each view, element and relationship. */
export async function writeHtmlReport(model: Model): Promise<WrittenDocument> {
  const report = new HtmlReport(model);
  return { bytes: await report.write(), notices: [...new Set(report.pictures.notices)] };
}
