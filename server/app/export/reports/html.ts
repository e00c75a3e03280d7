import { html, Markup, markupOf, type Content } from '@archloom/core/report';
import { createHash } from 'node:crypto';
import { shared } from '../../workspace/threads/packed-records';
import { PAGE_STYLE } from './page-style';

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
