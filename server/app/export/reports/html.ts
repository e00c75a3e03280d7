import { createHash } from 'node:crypto';
import { shared } from '../../workspace/threads/packed-records';
import { PAGE_STYLE } from './page-style';

/** Text that is already markup. Everything else that goes into `html` is escaped. */
export class Markup {
  constructor(readonly text: string) {}
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

const ESCAPES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

// eslint-disable-next-line no-control-regex -- control characters are dropped
const ODD = /[&<>"'\0-\x08\x0b-\x1f\x7f-\x9f]/g;

function markupOf(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (typeof content === 'object') return content.reduce<string>((text, part) => text + markupOf(part), '');
  if (content === false || content === undefined) return '';
  const text = String(content);
  return text.search(ODD) < 0 ? text : text.replace(ODD, (odd) => ESCAPES[odd] ?? '');
}

const tightened = new WeakMap<TemplateStringsArray, readonly string[]>();

/** A template tag. The line breaks and indentation of the template itself are dropped. */
export function html(template: TemplateStringsArray, ...values: Content[]): Markup {
  let parts = tightened.get(template);
  if (!parts) {
    parts = template.map((part) => part.replace(/(?<=>|^)\s*\n\s*|\s*\n\s*(?=<|$)/g, '').replace(/\s*\n\s*/g, ' '));
    tightened.set(template, parts);
  }
  return new Markup(parts.reduce((text, part, at) => text + markupOf(values[at - 1]) + part));
}

/** A table with no rows is left out, as is a column with nothing in it. */
export function table(headings: readonly string[], rows: readonly (readonly Content[])[]): Content {
  if (rows.length === 0) return false;
  const used = headings.map((_, at) => at).filter((at) => rows.some((cells) => cells[at]));
  let text = '<table><thead><tr>';
  for (const at of used) text += `<th scope="col">${markupOf(headings[at])}</th>`;
  text += '</tr></thead><tbody>';
  for (const cells of rows) {
    text += '<tr>';
    for (const at of used) text += `<td>${markupOf(cells[at])}</td>`;
    text += '</tr>';
  }
  return new Markup(`${text}</tbody></table>`);
}

const CHARACTERS_A_PART = 30_000;

/** A whole page that loads nothing from anywhere, and runs no script but its own. */
export function page({
  title,
  fonts,
  body,
  script,
}: {
  title: string;
  fonts: string;
  /** In pieces, each of which becomes bytes before the next is made. A large page is longer than a text can be. */
  body: Iterable<Content>;
  script?: string;
}): Uint8Array {
  const scripts = script ? `'sha256-${createHash('sha256').update(script).digest('base64')}'` : "'none'";
  const policy = `default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; script-src ${scripts}`;
  const head = [
    new Markup(
      '<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">',
    ),
    html`<meta http-equiv="Content-Security-Policy" content="${policy}" /><meta
        name="generator"
        content="Archloom"
      /><title>${title}</title>`,
    new Markup(`<style>${fonts}${PAGE_STYLE}</style></head><body>`),
  ];
  const parts: Buffer[] = [];
  let text = markupOf(head);
  for (const piece of body) {
    text += markupOf(piece);
    if (text.length < CHARACTERS_A_PART) continue;
    parts.push(Buffer.from(text));
    text = '';
  }
  return shared([...parts, Buffer.from(`${text}${script ? `<script>${script}</script>` : ''}</body></html>\n`)]);
}
