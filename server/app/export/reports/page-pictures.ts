import type { Model } from '@archloom/core/model';
import { html, Markup } from '@archloom/core/report';
import { pictureOf, pictureToSvg, type Picture, type PictureOptions, type Scene } from '@archloom/core/scene';
import { imageDataUrls } from '../pictures/model-images';
import { imagesOf, primitivesOf } from '../pictures/picture-job';
import { fontFaceRules, WEB_IMAGES } from '../pictures/svg-file';

/** The pictures of one HTML page, which share its fonts. */
export class PagePictures {
  readonly notices: string[] = [];
  /** The words in each picture. */
  readonly texts: string[] = [];
  /** Only their texts are kept, for the fonts. */
  private readonly items: Picture['items'][number][] = [];

  /** `overlay` is SVG that lies over the picture, in view coordinates. By `id`, a thumbnail can show the picture again. */
  async draw(
    model: Model,
    scene: Scene,
    options: PictureOptions = {},
    overlay = new Markup(''),
    id?: string,
  ): Promise<Markup> {
    const picture = pictureOf(scene, options);
    const urls = await imageDataUrls(imagesOf(model, picture), picture, WEB_IMAGES, this.notices);
    const primitives = primitivesOf(picture, 'text');
    if (picture.items[0]) this.items.push({ ...picture.items[0], primitives });
    // A browser paints nothing with a definition that lies in a hidden picture, so each picture has ids of its own.
    const own = `p${this.texts.push(primitives.map(({ text }) => text).join(' '))}-`;
    const svg = pictureToSvg(picture, { imageUrl: (image) => urls.get(image) })
      .replace(/( id="|="url\(#| href="#)(?=fade-|image-)/g, `$1${own}`)
      .replace('<svg', id ? `<svg id="${id}"` : '$&')
      .replace(' role="img"', overlay.text ? ' role="group"' : '$&');
    return html`<div class="picture">${new Markup(`${svg.slice(0, -'</svg>'.length)}${overlay.text}</svg>`)}</div>`;
  }

  /** Call it after the last picture. */
  fonts(): Promise<string> {
    return fontFaceRules({ title: '', frame: { x: 0, y: 0, width: 0, height: 0 }, items: this.items });
  }
}
