import { compact, featureOf, featuresWith, type FigureRecord } from '@archloom/core/model';

/** Records always mean what they mean in Archi 5. This translates figures from and to the older versions of a file. */

const partsOf = (version: string): number[] => version.split('.').map((part) => parseInt(part));

/** A part that is left out is 0. No version is before all others, and one that is no number after them. */
export function isBefore(version: string | undefined, other: string): boolean {
  const own = version ? partsOf(version) : [];
  return (
    (partsOf(other)
      .map((part, at) => (own[at] ?? 0) - part)
      .find((gap) => gap !== 0) ?? 0) < 0
  );
}

/** Before 5.0.0, these had their usual and their alternate figure the other way round. */
const SWAPPED_FIGURES = new Set([
  'Grouping',
  'BusinessObject',
  'Contract',
  'Representation',
  'Product',
  'DataObject',
  'Meaning',
  'Value',
  'Deliverable',
  'ApplicationComponent',
  'Artifact',
  'Device',
  'Node',
]);

const [LEFT, CENTRE, OPAQUE] = [1, 2, 255];

export class FigureDialect {
  private readonly isUpgraded: boolean;
  private readonly swapsFigures: boolean;
  private readonly outlineFollowsFill: boolean;
  private readonly groupsAlignLeft: boolean;

  constructor(version: string | undefined) {
    this.isUpgraded = isBefore(version, '4.0.0');
    this.swapsFigures = isBefore(version, '5.0.0');
    this.outlineFollowsFill = isBefore(version, '4.6.0');
    this.groupsAlignLeft = isBefore(version, '4.4.0');
  }

  /** `type` is the type of the element shown, or else the figure's own. */
  read(stored: FigureRecord, type: string): FigureRecord {
    let figure = this.swap(stored, type);
    const imply = (field: string, fields: Partial<FigureRecord>): void => {
      figure = { ...figure, ...fields, xml: { ...figure.xml, implied: [...(figure.xml?.implied ?? []), field] } };
    };
    const alignment = this.isUpgraded && figure.textAlignment === CENTRE ? undefined : figure.textAlignment;
    if (this.alignsLeft(type) && alignment === undefined) imply('textAlignment', { textAlignment: LEFT });
    else if (this.alignsLeft(type) && alignment === CENTRE) figure = compact({ ...figure, textAlignment: undefined });
    if (this.impliesOutline(figure))
      imply('lineAlpha', { features: featuresWith(figure, 'lineAlpha', String(figure.alpha)) });
    else if (
      featureOf(figure, 'lineAlpha') === String(OPAQUE) &&
      this.impliesOutline({ ...figure, features: undefined })
    ) {
      figure = compact({ ...figure, features: featuresWith(figure, 'lineAlpha', undefined) });
    }
    return figure;
  }

  write(current: FigureRecord, type: string): FigureRecord {
    let figure = this.swap(current, type);
    const implied = figure.xml?.implied ?? [];
    if (this.alignsLeft(type)) {
      const unwritten = implied.includes('textAlignment') && figure.textAlignment === LEFT;
      figure = { ...figure, textAlignment: unwritten ? undefined : (figure.textAlignment ?? CENTRE) };
    }
    if (this.impliesOutline(figure)) return { ...figure, features: featuresWith(figure, 'lineAlpha', String(OPAQUE)) };
    const unwritten =
      this.outlineFollowsFill &&
      implied.includes('lineAlpha') &&
      featureOf(figure, 'lineAlpha') === String(figure.alpha);
    return unwritten ? { ...figure, features: featuresWith(figure, 'lineAlpha', undefined) } : figure;
  }

  private swap(figure: FigureRecord, type: string): FigureRecord {
    if (!this.swapsFigures || !SWAPPED_FIGURES.has(type)) return figure;
    return compact({ ...figure, figureType: (figure.figureType ?? 0) ^ 1 || undefined });
  }

  private alignsLeft(type: string): boolean {
    return this.groupsAlignLeft && (type === 'Group' || type === 'Grouping');
  }

  private impliesOutline(figure: FigureRecord): boolean {
    return (
      this.outlineFollowsFill && (figure.alpha ?? OPAQUE) !== OPAQUE && featureOf(figure, 'lineAlpha') === undefined
    );
  }
}
