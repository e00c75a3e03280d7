import { plural } from '@archloom/core/model';
import {
  anchorOf,
  html,
  Markup,
  PACKED,
  ReportPages,
  searchIn,
  subtitleOf,
  titleOf,
  type ReportData,
} from '@archloom/core/report';

/** The script inside the HTML report: its search, and the pages that a large report does not hold ready-made. */

const RESULTS_SHOWN = 200;

const byId = (id: string): HTMLElement => document.getElementById(id)!;
const [results, tree, opened] = [byId('results'), byId('tree'), byId('opened')];
const box = document.querySelector('input')!;

function unpacked(id: string): Response {
  const binary = atob(byId(id).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')));
}

// One build wrote both the data and this script.
const data = unpacked(PACKED.data).json() as Promise<ReportData>;
const pages = data.then(
  (all) => new ReportPages(all, async (view) => new Markup(await unpacked(PACKED.picture(view)).text())),
);
let search: Promise<ReturnType<typeof searchIn>> | undefined;

async function showResults(): Promise<void> {
  const [all, find] = [await data, await (search ??= data.then(searchIn))];
  const query = box.value.trim();
  const found = query ? find(query) : [];
  const count = `${found.length > RESULTS_SHOWN ? `The first ${RESULTS_SHOWN} of ` : ''}${plural(found.length, 'match', 'matches')}`;
  const rows = found
    .slice(0, RESULTS_SHOWN)
    .map(
      (entry) =>
        html`<li><a href="#${anchorOf(entry)}">${titleOf(all, entry)}</a><small>${subtitleOf(entry)}</small></li>`,
    );
  results.innerHTML =
    query &&
    html`<li><small>${count}</small></li>
      ${rows}`.text;
  tree.hidden = !!query;
}

async function showPage(): Promise<void> {
  const { hash } = location;
  for (const link of tree.querySelectorAll('a')) {
    link.ariaCurrent = link.hash === hash.replace(/^(#(layer-\d+|relationships))-page-\d+$/, '$1') ? 'page' : null;
    for (let up = link.ariaCurrent && link.parentElement; up; up = up.parentElement)
      if (up instanceof HTMLDetailsElement) up.open = true;
  }
  const isReadyMade = !hash || document.getElementById(hash.slice(1))?.parentElement?.tagName === 'MAIN';
  const page = isReadyMade ? undefined : await (await pages).page(hash.slice(1));
  if (hash !== location.hash) return;
  opened.innerHTML = page?.text ?? '';
  if (page) scrollTo(0, 0);
}

box.hidden = false;
for (const event of ['focus', 'input']) box.addEventListener(event, () => void showResults());
box.addEventListener('keydown', ({ key }) => {
  if (key === 'Enter') void showResults().then(() => results.querySelector('a')?.click());
});
addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target === box) return;
  event.preventDefault();
  box.focus();
});
addEventListener('hashchange', () => void showPage());
void showPage();
