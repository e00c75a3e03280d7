import type { QuestionParameter } from '@archloom/core/protocol';
import type { Capability } from '../graph/capabilities';
import type { Bindings, Dataset } from '../graph/dataset';
import type { Term } from '../graph/store';
import type { Chain } from './neighbourhood';

export const STAGES = ['orientation', 'resolution', 'discovery', 'analysis', 'views', 'enrichment', 'quality'] as const;

export type Cell = Term | Chain;
export type Row = Readonly<Record<string, Cell | undefined>>;

export const textIn = (cell: Cell | undefined): string | undefined =>
  cell?.type === 'literal' ? cell.value : undefined;

/** Checked parameters: as SPARQL terms, and as plain IRIs or text. */
export interface Arguments {
  readonly terms: Bindings;
  readonly values: Readonly<Record<string, string>>;
}

/** For what one query cannot say on every store, such as a walk of any depth. Its rows come in their final order. */
export interface Procedure {
  /** A row's other cells are not shown, but a view of the answer draws them. */
  readonly columns: string;
  /** Each row has a `certainty`, by which the rows are counted. These are its words, with their meanings. */
  readonly certainties?: Readonly<Record<string, string>>;
  /** What columns mean, where their names do not say. */
  readonly legend?: Readonly<Record<string, string>>;
  readonly rows: (dataset: Dataset, args: Arguments) => Promise<Row[]>;
}

export interface Question {
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly stage: (typeof STAGES)[number] | 'project';
  readonly summary: string;
  readonly doesNotProve: string;
  readonly parameters?: Readonly<Record<string, QuestionParameter>>;
  readonly needs?: readonly Capability[];
  /** What to ask when this is refused. */
  readonly alternatives?: readonly string[];
  /** Its template reads no further than `around` its parameters, so a model need load no more. */
  readonly local?: true;
  /** Its template is a `countBy` that tells concepts apart only by their classes, so a model's census can answer it. */
  readonly tallied?: true;
  /** A template, or a procedure that runs templates. */
  readonly answer: string | Procedure;
}

export const FOCUS = { focus: { type: 'resource', description: 'A name, an id or an IRI' } } as const;
export const TERM = { term: { type: 'string' } } as const;
export const IN_MODEL = { model: { type: 'model', optional: true } } as const;

/** Relationships of some classes, each with its two ends. Stores join this by hashing, so it costs one pass. */
export const links = (relationship: string, source: string, target: string, classes: string): string =>
  `{ SELECT DISTINCT ${relationship} ${source} ${target} WHERE { @any(${relationship} ${classes}) ` +
  `${relationship} role:rel_source ${source} ; role:rel_target ${target} } }`;

/** The filter for text that is more than white space. */
export const isWritten = (text: string): string => String.raw`REGEX(STR(${text}), "\\S")`;

/** Any relationship between two things, whichever way it runs. */
export const between = (relationship: string, one: string, other: string): string =>
  `{ ${relationship} role:rel_source ${one} ; role:rel_target ${other} } UNION ` +
  `{ ${relationship} role:rel_target ${one} ; role:rel_source ${other} }`;

/** Concepts with the views that show them, by whichever route the source has. */
export const shownOn = (concept: string, view: string): string => `
@if(in_view) ${concept} role:in_view ${view} .
@unless(in_view) ?figure role:node_element|role:link_relationship ${concept} ; role:view_ref ${view} .
`;
