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

export function markupOf(content: Content): string {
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

/** Goes just before a picture. */
export const ZOOM_SWITCH = html`<label class="zoom"><input type="checkbox" /> Actual size</label>`;
