import { addTo, compareNames } from '@archloom/core/basics';
import { isDrawn, plural, unionOf, type Model, type ModelRecord, type RecordKind } from '@archloom/core/model';
import type { Card, CardRow } from '@archloom/core/protocol';
import { html, table, ZOOM_SWITCH, type Content, type Markup } from '@archloom/core/report';
import { buildScene, frameOf } from '@archloom/core/scene';
import type { WrittenDocument } from '../write-document';
import { page } from './html';
import { PagePictures } from './page-pictures';

const COLOURS: Readonly<Record<CardRow['action'], string>> = { remove: '#d1242f', change: '#d97a00', add: '#1a7f37' };
const WORDS: Readonly<Record<CardRow['action'], string>> = { remove: 'Removed', change: 'Changed', add: 'Added' };

const rowList = (rows: readonly CardRow[]): Markup =>
  html`<ul class="changes">
    ${rows.map(({ action, text }) => html`<li style="--mark:${COLOURS[action]}">${text}</li>`)}
  </ul>`;

/** The rows that show on each view: those of its figures and lines, and of the concepts that it shows. */
function rowsByView(models: readonly Model[], rows: readonly CardRow[]): Map<string, CardRow[]> {
  const byView = new Map<string, CardRow[]>();
  for (const row of rows) {
    const shown = models.flatMap((model) => [model.get(row.id), ...model.lookup('concept', row.id)]);
    const views = shown.flatMap((record) => (isDrawn(record) ? record.view : record?.kind === 'view' ? record.id : []));
    for (const view of new Set(views)) addTo(byView, view, row);
  }
  return byView;
}

const ACTIONS = ['remove', 'change', 'add'] as const;
const KINDS: Readonly<Partial<Record<RecordKind, string>>> = {
  element: 'Elements',
  relationship: 'Relationships',
  view: 'Views',
  folder: 'Folders',
  figure: 'Figures',
  connection: 'Connections',
};
/** A longer list starts folded, so that the pictures stay in reach. */
const OPEN_ROWS = 12;

const folded = (title: string, rows: readonly CardRow[]): Content =>
  rows.length > 0 &&
  html`<details ${rows.length <= OPEN_ROWS && 'open'}>
    <summary>${title} (${rows.length})</summary>
    ${rowList(rows)}
  </details>`;

/** A view before and after, in one frame and with the changes marked. One that was added or removed is shown once. */
async function figuresOf(
  pictures: PagePictures,
  models: readonly Model[],
  id: string,
  rows: readonly CardRow[],
): Promise<Markup[]> {
  const sides = models.flatMap((model, at) =>
    model.find(id, 'view') ? { model, at, scene: buildScene(model, id) } : [],
  );
  const crop = unionOf(sides.map(({ scene }) => frameOf(scene)));
  const highlights = Object.fromEntries(sides.length > 1 ? rows.map((row) => [row.id, COLOURS[row.action]]) : []);
  const captions = sides.length > 1 ? ['Before', 'After'] : [WORDS.remove, WORDS.add];
  const figures: Markup[] = [];
  for (const { model, at, scene } of sides) {
    figures.push(
      html`<figure>
        <figcaption>${captions[at]}</figcaption>
        ${ZOOM_SWITCH} ${await pictures.draw(model, scene, { crop, highlights })}
      </figure>`,
    );
  }
  return figures;
}

/** A comparison: counts, the changes to the model in the card's words, and each view that they touch. */
export async function writeDiffPage(
  before: Model,
  after: Model,
  { card, labels }: { card: Card; labels: Readonly<Record<'before' | 'after', string>> },
): Promise<WrittenDocument> {
  const pictures = new PagePictures();
  const recordOf = (id: string): ModelRecord => after.get(id) ?? before.get(id)!;
  const views = [...rowsByView([before, after], card.rows)]
    .map(([id, rows]) => ({ id, rows, name: recordOf(id).name?.trim() || '(unnamed view)' }))
    .sort((a, b) => compareNames(a.name, b.name));
  const sections: Content[] = [];
  for (const [at, { id, rows, name }] of views.entries()) {
    sections.push(
      html`<section class="compared" id="view-${at}">
        <h3>${name}</h3>
        <div class="pair">${await figuresOf(pictures, [before, after], id, rows)}</div>
        ${folded('Changes on this view', rows)}
      </section>`,
    );
  }
  const index = views.map(({ id, rows, name }, at) => {
    const state = !before.get(id) ? 'added' : !after.get(id) ? 'removed' : plural(rows.length, 'change');
    return html`<li><a href="#view-${at}">${name}</a><small>${state}</small></li>`;
  });
  const counts = Object.entries(KINDS).flatMap(([kind, label]) => {
    const own = card.rows.filter(({ id }) => recordOf(id).kind === kind);
    const numbers = ACTIONS.map((action) => own.filter((row) => row.action === action).length || '');
    return own.length > 0 ? [[label, ...numbers]] : [];
  });
  const ofModel = card.rows.filter(({ id }) => !isDrawn(recordOf(id)));
  const lists = ACTIONS.map((action) =>
    folded(
      WORDS[action],
      ofModel.filter((row) => row.action === action),
    ),
  );
  const key = ACTIONS.map((action) => html`<span style="--mark:${COLOURS[action]}">${WORDS[action]}</span>`);
  const title = `Changes to ${after.root.name?.trim() || 'the model'}`;
  const body = html`<main>
    <h1>${title}</h1>
    <p class="kind">From ${labels.before} to ${labels.after}</p>
    <p>${card.rows.length > 0 ? card.summary : 'No differences.'}</p>
    <div class="counts">${table(['Kind', ...ACTIONS.map((action) => WORDS[action])], counts)}</div>
    ${card.groups.map((group) => html`<p>${group}</p>`)}${ofModel.length > 0 && [html`<h2>The model</h2>`, lists]}
    ${
      views.length > 0 &&
      html`<h2>Views</h2>
        <ul class="index">
          ${index}
        </ul>
        <p class="key">${key}</p>
        ${sections}`
    }
  </main>`;
  return {
    bytes: page({ title, fonts: await pictures.fonts(), body: [body] }),
    notices: [...new Set(pictures.notices)],
  };
}
