import type { ConceptRecord, DrawnRecord, Model } from '@archloom/core/model';

/** The figures and lines that show a concept. Nesting shows a relationship too, even where no line is stored for it. */
export function appearancesOf(model: Model, concept: ConceptRecord): DrawnRecord[] {
  const drawn = model.lookup('concept', concept.id, 'figure', 'connection');
  if (concept.kind === 'element' || !concept.target || model.count('concept', concept.source ?? '') === 0) return drawn;
  const nestedIn = (inner: string | undefined, outer: string | undefined): DrawnRecord[] =>
    model
      .lookup('concept', inner ?? '', 'figure')
      .filter(
        ({ parent, view }) =>
          model.find(parent, 'figure')?.concept === outer && !drawn.some((line) => line.view === view),
      );
  return [...drawn, ...nestedIn(concept.target, concept.source), ...nestedIn(concept.source, concept.target)];
}
