import { buildScene } from '@archloom/core/scene';
import { renderPicture } from '@archloom/app/export/pictures/render-picture';
import { expect } from 'chai';
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { ARCHLOOM, archloom } from '../support/cli';
import { savedModel } from '../support/model-files';
import { notationSheet, viewBuilder } from '../support/notation-sheet';
import { isInk, isRed, pdfAsPng, pdfText, pixelsOf, samplePng } from '../support/pictures';
import { scratchFolder } from '../support/scratch';

const render = (model, format, more = {}) => renderPicture(model, buildScene(model, 'view'), { format, ...more });
const xpath = (svg, query) => execFileSync('xmllint', ['--xpath', query, '-'], { input: svg, encoding: 'utf8' }).trim();
const all = (tag) => `//*[local-name()="${tag}"]`;

/** Each format as pixels, at the scale of the view. */
async function inEveryFormat(model) {
  const pictures = await Promise.all(['png', 'jpg', 'pdf', 'svg'].map((format) => render(model, format)));
  const [png, jpg, pdf, svg] = pictures.map(({ bytes }) => bytes);
  return { pictures, pixels: await Promise.all([png, jpg, pdfAsPng(pdf), svg].map(pixelsOf)) };
}

describe('pictures', () => {
  it('draws the whole notation alike in every format', async () => {
    const model = notationSheet();
    const { pixels, pictures } = await inEveryFormat(model);
    const { frame } = pictures[0];
    const tinted = (red, green, blue) => red + green + blue < 720;
    for (const { box, look } of buildScene(model, 'view').figures.filter(({ look }) => !look.alternate)) {
      const [png, ...others] = pixels.map(({ count }) =>
        count(tinted, [box.x - frame.x, box.y - frame.y, box.width, box.height]),
      );
      expect(png, look.type).above(20);
      for (const other of others) expect(other, look.type).closeTo(png, box.width * box.height * 0.12);
    }
    expect(pdfText(pictures[2].bytes))
      .include('Stakeholder')
      .include('客户关系')
      .include('Управление')
      .include('ניהול לקוחות');
  });

  it('sets a line of a PDF where the PNG has it, in its colour, whether or not it needs shaping', async () => {
    for (const content of ['AVAVAVAVAVAVAVAV (fit) \\', 'Zákazník 客户 Ωж 12', 'q\u0303 with a mark', '˥˩'.repeat(8)]) {
      const view = viewBuilder();
      view.figure('Note', [0, 0, 300, 40], { content, borderType: 2, fontColor: '#ff0000', font: '1|Arial|14|0|' });
      const { pictures, pixels } = await inEveryFormat(view.model());
      const [png, pdf] = [pixels[0], pixels[2]].map(({ count, width, height }) =>
        Array.from({ length: width }, (_, x) => x).filter((x) => count(isRed, [x, 0, 1, height]) > 0),
      );
      for (const end of [0, -1]) expect(pdf.at(end), content).closeTo(png.at(end), 3);
      expect(pdfText(pictures[2].bytes).replace(/\s/g, '')).equal(content.replace(/\s/g, ''));
    }
  });

  it('keeps every letter of a PDF, whatever bytes its glyph has', async () => {
    const content = String.fromCodePoint(...Array.from({ length: 300 }, (_, at) => 0x4e00 + at));
    const view = viewBuilder();
    view.figure('Note', [0, 0, 600, 400], { content });
    expect(pdfText((await render(view.model(), 'pdf')).bytes).replace(/\s/g, '')).equal(content);
  });

  it('leaves a gap in a PDF for every kind of space, also one that its font lacks', async () => {
    for (const font of ['1|Arial|14|0|', '1|Times New Roman|14|3|', '1|Courier New|14|1|']) {
      const view = viewBuilder();
      const spaces = [...'\u00a0\u1680\u2002\u2003\u2007\u2009\u202f\u205f\u3000'];
      view.figure('Note', [0, 0, 900, 40], { content: `ab${spaces.join('ab')}ab`, font });
      view.figure('Note', [0, 50, 900, 40], { content: '顧客\u3000管理', font });
      const [latin, japanese] = pdfText((await render(view.model(), 'pdf')).bytes).split(/\n+(?=顧)/);
      expect(latin.replace(/\s/g, ''), font).equal('ab'.repeat(spaces.length + 1));
      expect(japanese.trim(), font).match(/^顧客\s+管理$/);
    }
  });

  it('keeps markup in names as text', async () => {
    const name = '</text><script>alert(1)</script>&amp;"]]>';
    const view = viewBuilder({ name });
    view.element('Node', name, [0, 0, 400, 55], {
      id: `"><script/>`,
      font: '1|"/><script/>|9|0|',
      fontColor: '"/><script/>',
    });
    const { bytes } = await render(view.model(), 'svg');
    expect(xpath(bytes, `count(${all('script')})`)).equal('0');
    for (const tag of ['text', 'title']) expect(xpath(bytes, `string(${all(tag)})`)).equal(name);
  });

  it('embeds an image once, and leaves out one that is damaged', async () => {
    const view = viewBuilder();
    const { imagePath } = view.image(samplePng(200, 'red'), [0, 0, 50, 50]);
    view.figure('DiagramModelImage', [100, 0, 50, 50], { imagePath });
    view.image(samplePng(20, 'red').subarray(0, 36), [200, 0, 50, 50]);
    const { pixels, pictures } = await inEveryFormat(view.model());
    for (const { count } of pixels) expect(count(isRed)).closeTo(5000, 450);
    for (const { notices } of pictures) expect(notices.join()).include('cannot be decoded');
    expect(xpath(pictures[3].bytes, `count(${all('image')})`)).equal('1');
  });

  it('lets an SVG image run no script and read no file or address', async () => {
    let requests = 0;
    const red = samplePng(40, 'red');
    const server = createServer((_, response) => response.end((requests++, red))).listen(0, '127.0.0.1');
    await once(server, 'listening');
    try {
      const [url, file] = [`http://127.0.0.1:${server.address().port}/red.png`, path.join(scratchFolder(), 'red.png')];
      writeFileSync(file, red);
      const images = [url, file, `file://${file}`].map(
        (href, at) => `<image x="${at * 10}" width="10" height="20" href="${href}" xlink:href="${href}"/>`,
      );
      const view = viewBuilder();
      view.image(
        `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="40" height="40" onload="fetch('${url}')"><style>@import url(${url});</style><script>fetch('${url}')</script>${images.join('')}<rect y="20" width="40" height="20" fill="#00f"/></svg>`,
        [0, 0, 40, 40],
      );
      const { pixels, pictures } = await inEveryFormat(view.model());
      for (const { count } of pixels) {
        expect(count((red, green, blue) => blue > 200 && red + green < 100)).closeTo(800, 150);
        expect(count(isRed)).equal(0);
      }
      expect(Buffer.from(pictures[3].bytes).toString()).include('data:image/png').not.include('svg+xml');
      expect(requests).equal(0);
    } finally {
      server.close();
    }
  });

  it('scales a huge view down, and refuses a scale that is over the limit', async () => {
    const view = viewBuilder();
    [0, 200_000].forEach((x) => view.figure('Note', [x, 0]));
    const { width, notices } = await render(view.model(), 'png');
    expect(width).equal(32_000);
    expect(notices.join()).include('scale 0.16');
    expect(await render(view.model(), 'png', { scale: 1 }).catch(({ code }) => code)).equal('LIMIT_EXCEEDED');
  });
});

describe('labels, with no display', () => {
  const NAMES = [
    'Příliš žluťoučký kůň úpěl ďábelské ódy',
    'WWWW MMMM Wwwwwwwwwwwwwwwwwwwwwwwwww',
    'A name that is far too long for the box that its author has put it in, by any measure at all',
    '客户关系管理系统与订单处理平台的集成服务',
    'Управление взаимоотношениями с клиентами',
  ];
  const view = viewBuilder();
  NAMES.forEach((content, at) => view.figure('Note', [at * 140, 0], { content, borderType: 2 }));

  /** The notes have no border, so all ink is text. */
  async function expectWithinBoxes(png) {
    const { count } = await pixelsOf(png);
    const inside = NAMES.map((_, at) => count(isInk, [12 + at * 140, 10, 116, 55]));
    for (const ink of inside) expect(ink).above(60);
    expect(inside.reduce((sum, ink) => sum + ink)).equal(count(isInk));
  }

  it('stay inside their boxes, and break where the scene does', async () => {
    const model = view.model();
    const [png, pdf, svg] = await Promise.all(['png', 'pdf', 'svg'].map((format) => render(model, format)));
    await expectWithinBoxes(png.bytes);
    await expectWithinBoxes(pdfAsPng(pdf.bytes));
    expect([...png.notices, ...pdf.notices]).eql([]);
    const lines = buildScene(model, 'view').figures.flatMap(({ primitives }) =>
      primitives.flatMap(({ text }) => text ?? []),
    );
    expect(xpath(svg.bytes, `${all('text')}/text()`).split('\n')).eql(lines);
    expect(pdfText(pdf.bytes).split(/[\n\f]+/)).include.members(lines);
  });

  it('stay inside their boxes with no system fonts, and the missing letters are named', async function () {
    // A private mount namespace hides the fonts from this one command.
    const withoutFonts = (...command) =>
      spawnSync(
        'unshare',
        ['-rm', 'sh', '-c', 'mount --bind "$0" /usr/share/fonts && exec "$@"', scratchFolder(), ...command],
        { encoding: 'utf8' },
      );
    if (withoutFonts('true').status !== 0) this.skip();
    const file = await savedModel(view.model());
    for (const format of ['png', 'pdf']) {
      const out = path.join(scratchFolder(), `view.${format}`);
      const { status, stderr } = withoutFonts(
        process.execPath,
        ARCHLOOM,
        'render',
        file,
        '--view',
        'view',
        '--out',
        out,
      );
      expect(status).equal(0);
      expect(stderr).include('No installed font has 客 户');
      await expectWithinBoxes(format === 'png' ? readFileSync(out) : pdfAsPng(readFileSync(out)));
    }
  });
});

describe('archloom render', () => {
  let file;
  before(async () => {
    const view = viewBuilder({ name: 'Main' });
    view.element('Node', 'Server', [0, 0]);
    ['../../up', 'Twin', 'Twin', 'twin', 'CON', '', 'a/b: c?', '客'.repeat(300)].forEach(view.view);
    file = await savedModel(view.model());
  });

  it('draws a view by id or name, in the format of the ending', async () => {
    const out = path.join(scratchFolder(), 'new', 'main.JPEG');
    expect(archloom('render', file, '--view', 'main', '--out', out, '--scale', '2')).include({ status: 0, stdout: '' });
    expect(await pixelsOf(readFileSync(out))).include({ width: 280, height: 150 });
  });

  it('gives every view a safe name of its own, and shows progress', () => {
    const out = scratchFolder();
    const { status, stdout, stderr } = archloom('render', file, '--all', '--out', out);
    expect([status, stdout]).eql([0, '']);
    expect(stderr).include('9/9');
    const names = readdirSync(out);
    expect(new Set(names.map((name) => name.toLowerCase())).size).equal(9);
    expect(names).include.members(['Main.svg', 'Twin.svg', 'Twin (2).svg', 'twin (3).svg', 'CON_.svg', 'view.svg']);
    for (const name of names) expect(name).match(/^[^.:?][^:?]*\.svg$/);
  });

  it('says what is wrong with a request', () => {
    const out = path.join(scratchFolder(), 'a');
    for (const [message, ...args] of [
      ['2 views are named', '--view', 'Twin', '--out', `${out}.png`],
      ['nearest are "Main"', '--view', 'Mian', '--out', `${out}.png`],
      ['--view or --all', '--out', `${out}.png`],
      ['no picture format', '--view', 'Main', '--out', `${out}.gif`],
      ['End it in .png', '--view', 'Main', '--format', 'png', '--out', file],
      ['from 0.01 to 20', '--view', 'Main', '--scale', '0', '--out', `${out}.png`],
    ]) {
      const { status, stderr } = archloom('render', file, ...args);
      expect(status).equal(2);
      expect(stderr).match(new RegExp(message));
    }
    expect(readdirSync(path.dirname(out))).eql([]);
  });
});
