/** What pdfkit has and its typings lack. */
declare namespace PDFKit {
  /** A font as one document holds it. */
  interface EmbeddedFont {
    readonly id: string;
    ref(): PDFKitReference;
    /** Adds the glyphs to the font's subset. Codes are in hexadecimal, and widths in thousandths of the size. */
    encode(text: string): [codes: string[], positions: { advanceWidth: number }[]];
  }

  interface PDFDocument {
    /** The one that `font` last chose. */
    readonly _font: EmbeddedFont;
  }
}

declare namespace PDFKit.Mixins {
  interface PDFFont {
    /** A font that fontkit has opened, which saves parsing it for each document. */
    font(src: import('fontkit').Font, size?: number): this;
  }
}
