import { typeLabel } from '@archloom/core/language';
import {
  shorten,
  type Box,
  type ConceptRecord,
  type ElementRecord,
  type Model,
  type ModelRecord,
  type ViewRecord,
} from '@archloom/core/model';
import { REMARK_TITLES, type Remark } from '@archloom/core/report';
import { buildScene, defaultFill, grown, pictureOf, type Picture, type Scene } from '@archloom/core/scene';
import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { hanLanguageOf } from '../pictures/fonts';
import { drawOnPdfPage } from '../pictures/pdf-file';
import { imagesOf } from '../pictures/picture-job';
import type { WrittenDocument } from '../write-document';
import { BODY, COLOURS, PAGE, PdfFlow, type Column } from './pdf-flow';
import { propertyLines, ReportContent } from './report-content';
import { partsOf, SHARED } from './view-parts';

const ENTRY_HEIGHT = 15;
const ENTRIES_A_PAGE = Math.floor((BODY.height - 40) / ENTRY_HEIGHT);
/** A view is drawn no larger than on a screen. */
const POINTS_A_PIXEL = 0.75;
const EXCERPT = 300;
const TEXT = { size: 9.5 };
const TEXT_WIDTH = 600;
const NOTE = { size: 9, colour: COLOURS.soft };
/** What a view's name and subtitle take. */
const HEADING_HEIGHT = 41;

interface Entry {
  readonly text: string;
  readonly depth: number;
  page: number;
}

const fills = (elements: readonly ElementRecord[]): string[] => elements.map(({ type }) => defaultFill(type));

class PdfReport {
  readonly notices = new Set<string>();
  readonly flow: PdfFlow;
  private readonly content: ReportContent;
  private readonly entries: Entry[] = [];
  private readonly outlines: PDFKit.PDFOutline[];
  private readonly viewPages = new Map<ViewRecord, number>();

  constructor(
    private readonly model: Model,
    private readonly document: PDFKit.PDFDocument,
  ) {
    this.content = new ReportContent(model);
    const names = [...this.content.elements, ...this.content.views].map(({ name }) => name).join('');
    this.flow = new PdfFlow(document, hanLanguageOf(names), this.content.title);
    this.outlines = [document.outline];
  }

  async write(): Promise<void> {
    const { content, flow } = this;
    const { root } = this.model;
    this.cover();
    // The contents are written last, when the page numbers are known, and then moved to the front.
    const paths = content.views.map((view) => ['Views', ...content.foldersOf(view)]);
    const fresh = paths.map((path, at) => {
      const shared = path.findIndex((name, depth) => name !== paths[at - 1]?.[depth]);
      return shared < 0 ? [] : path.slice(shared);
    });
    const contentsPages = Math.ceil(
      (content.views.length + fresh.flat().length + content.layers.length + 3) / ENTRIES_A_PAGE,
    );
    flow.pageCount += contentsPages;

    this.chapter('Overview');
    flow.paragraph(root.documentation, TEXT, 14, TEXT_WIDTH);
    this.propertyTable(content.properties);
    const types = (elements: ElementRecord[]): string =>
      [...new Set(elements.map(({ type }) => typeLabel(type)))].join(', ');
    flow.table(
      'Elements by layer',
      [
        ['Layer', 2],
        ['Elements', 1],
        ['Types', 7],
      ],
      content.layers.map(([label, elements]) => [label, String(elements.length), types(elements)]),
      fills(content.layers.map(([, elements]) => elements[0]!)),
    );
    this.remarkTable(REMARK_TITLES.folders, content.folderRemarks);

    for (const [at, view] of content.views.entries()) {
      flow.section = content.nameOf(view);
      flow.newPage();
      fresh[at]!.forEach((name, step) => this.mark(name, paths[at]!.length - fresh[at]!.length + step));
      this.mark(content.nameOf(view), paths[at]!.length);
      await this.view(view);
    }
    this.catalogue();
    this.chapter('Relationship register');
    const rows = content.relationships.map((link) => [
      content.endName(link.source),
      content.typeOf(link),
      content.endName(link.target),
      link.name,
      link.documentation,
      propertyLines(link),
      this.pagesOf(link),
    ]);
    flow.table(
      '',
      [
        ['Source', 4],
        ['Relationship', 2.4],
        ['Target', 4],
        ['Name', 2.5],
        ['Documentation', 4],
        ['Properties', 3],
        ['On pages', 1.8],
      ],
      rows,
    );
    this.contents(contentsPages);
  }

  private pagesOf(concept: ConceptRecord): string {
    return this.content
      .viewsOf(concept)
      .map((view) => this.viewPages.get(view))
      .join(', ');
  }

  /** Enters the current page in the contents and in the reader's bookmarks. */
  private mark(text: string, depth: number): void {
    this.document.addNamedDestination(`entry-${this.entries.push({ text, depth, page: this.flow.pageCount })}`);
    this.outlines[depth + 1] = this.outlines[depth]!.addItem(text);
  }

  private chapter(title: string): void {
    this.flow.section = title;
    this.flow.newPage();
    this.mark(title, 0);
    this.flow.paragraph(title, { size: 18, bold: true }, 10);
  }

  private cover(): void {
    const { flow, content } = this;
    flow.newPage();
    this.document.rect(0, 0, 14, PAGE.height).fill(COLOURS.accent);
    flow.y = 190;
    flow.paragraph('Architecture report', { size: 14, colour: COLOURS.accent }, 6);
    flow.paragraph(shorten(content.title, 160), { size: 32, bold: true }, 12);
    flow.paragraph(content.counts, { size: 12, colour: COLOURS.soft }, 2);
    flow.paragraph(content.date, { size: 12, colour: COLOURS.soft });
  }

  private contents(pages: number): void {
    const { flow, document } = this;
    [flow.pageCount, flow.section] = [1, 'Contents'];
    this.entries.forEach(({ text, depth, page }, at) => {
      if (at % ENTRIES_A_PAGE === 0) {
        flow.newPage();
        flow.line('Contents', BODY.x, BODY.y, { size: 18, bold: true });
      }
      const [indent, top] = [Math.min(depth, 12) * 14, BODY.y + 40 + (at % ENTRIES_A_PAGE) * ENTRY_HEIGHT];
      const style = { ...TEXT, bold: depth === 0 || (this.entries[at + 1]?.depth ?? 0) > depth };
      flow.line(flow.clipped(text, style, TEXT_WIDTH - indent - 40), BODY.x + indent, top, style);
      flow.line(String(page), BODY.x + TEXT_WIDTH, top, { ...TEXT, anchor: 'end' });
      flow.rule(BODY.x + indent, BODY.x + TEXT_WIDTH, top + ENTRY_HEIGHT - 1.5, 0.25);
      document.goTo(BODY.x, top, TEXT_WIDTH, ENTRY_HEIGHT, `entry-${at + 1}`);
    });
    flow.moveLastPages(pages, 1);
  }

  private propertyTable(properties: ModelRecord['properties'] = []): void {
    this.flow.table(
      'Properties',
      [
        ['Property', 1],
        ['Value', 3],
      ],
      properties.map(({ key, value }) => [key, value]),
    );
  }

  private remarkTable(title: string, remarks: readonly Remark[]): void {
    this.flow.table(
      title,
      [
        ['Name', 3],
        ['Documentation', 6],
        ['Properties', 3],
      ],
      remarks,
    );
  }

  /** Draws a picture as large as the page's room allows, and returns where. */
  private async picture(picture: Picture): Promise<Box> {
    const { flow } = this;
    const { width, height } = picture.frame;
    const scale = Math.min(POINTS_A_PIXEL, BODY.width / width, flow.room / height);
    const area = {
      x: BODY.x + (BODY.width - width * scale) / 2,
      y: flow.y,
      width: width * scale,
      height: height * scale,
    };
    for (const notice of await drawOnPdfPage(this.document, picture, imagesOf(this.model, picture), area))
      this.notices.add(notice);
    flow.y += area.height + 12;
    return area;
  }

  /** The whole view and, if that is too small to read, its parts. The whole gives the page of each, and links to it. */
  private async pictures(scene: Scene): Promise<void> {
    const { document, flow } = this;
    const parts = partsOf(scene, { width: BODY.width, height: BODY.height - HEADING_HEIGHT });
    const [whole, wholePage] = [pictureOf(scene), flow.pageCount];
    if (parts.length > 0) flow.paragraph('Each numbered part is enlarged on the page of that number.', NOTE);
    const area = await this.picture(whole);
    const scale = area.width / whole.frame.width;
    for (const [at, part] of parts.map((box) => grown(box, -SHARED / 2)).entries()) {
      const [x, y] = [area.x + (part.x - whole.frame.x) * scale, area.y + (part.y - whole.frame.y) * scale];
      const [width, height, page] = [part.width * scale, part.height * scale, wholePage + at + 1];
      document.rect(x, y, width, height).lineWidth(0.3).stroke(COLOURS.accent);
      flow.line(String(page), x + 2, y + 1, { size: 8, bold: true, colour: COLOURS.accent });
      document.goTo(x, y, width, height, `part-${page}`);
    }
    for (const [at, crop] of parts.entries()) {
      flow.newPage();
      document.addNamedDestination(`part-${flow.pageCount}`);
      flow.paragraph(`Part ${at + 1} of ${parts.length} of the view on page ${wholePage}`, NOTE);
      const { x, y, width, height } = await this.picture(pictureOf(scene, { crop }));
      document.rect(x, y, width, height).lineWidth(0.3).stroke(COLOURS.accent);
    }
  }

  private async view(view: ViewRecord): Promise<void> {
    const { content, flow, model } = this;
    this.viewPages.set(view, flow.pageCount);
    flow.paragraph(shorten(content.nameOf(view), 300), { size: 16, bold: true }, 0);
    flow.paragraph(content.subtitleOf(view), NOTE);
    await this.pictures(buildScene(model, view.id));
    flow.paragraph(view.documentation, TEXT, 14, TEXT_WIDTH);
    this.propertyTable(view.properties);
    const elements = content.shownOn(view, 'element');
    flow.table(
      'Elements',
      [
        ['Element', 3],
        ['Type', 2],
        ['Documentation', 7],
      ],
      elements.map((element) => [
        content.nameOf(element),
        content.typeOf(element),
        content.excerptOf(element, EXCERPT),
      ]),
      fills(elements),
    );
    const links = content
      .shownOn(view, 'relationship')
      .map((link) => [content.endName(link.source), content.typeOf(link), content.endName(link.target), link.name]);
    flow.table(
      'Relationships',
      [
        ['Source', 4],
        ['Relationship', 2],
        ['Target', 4],
        ['Name', 3],
      ],
      links,
    );
    this.remarkTable(REMARK_TITLES.drawn, content.remarksOn(view));
  }

  private catalogue(): void {
    const { content, flow } = this;
    const columns: Column[] = [
      ['Element', 3],
      ['Type', 2.5],
      ['Documentation', 5.6],
      ['Properties', 3.2],
      ['Folder', 2],
      ['On pages', 1.6],
    ];
    this.chapter('Element catalogue');
    for (const [label, elements] of content.layers) {
      flow.keepRoomForTable();
      this.mark(label, 1);
      flow.table(
        label,
        columns,
        elements.map((element) => [
          content.nameOf(element),
          content.typeOf(element),
          element.documentation,
          propertyLines(element),
          content.foldersOf(element).join(' / '),
          this.pagesOf(element),
        ]),
        fills(elements),
      );
    }
  }
}

/** A cover, contents, an overview, each view with its tables, an element catalogue and a relationship register. */
export async function writePdfReport(model: Model): Promise<WrittenDocument> {
  const info = { Title: model.root.name ?? '', Creator: 'Archloom' };
  const document = new PDFDocument({ autoFirstPage: false, info, pdfVersion: '1.4' });
  const report = new PdfReport(model, document);
  await report.write();
  document.end();
  return { bytes: await buffer(document), notices: [...new Set([...report.notices, ...report.flow.notices])] };
}
