import type { Marker } from '@eclipse-glsp/protocol';
import { z } from 'zod';
import type { AccessType } from '../language';
import type { Property, RecordKind, Style } from '../model';
import type { Picture } from '../scene';
import { defineRequest, type ViewListing } from './actions';
import type { Card, Conflict, StepSummary } from './changes';
import type { ModelPlace } from './file-requests';
import { id, ids } from './fields';
import type { LayoutOptions } from './layout-operations';
import type { Download } from './transfer';

/** What the editor's panels ask. The editor holds one view, and reads the rest of a model in pages. */

export const TREE_PAGE_LIMIT = 10_000;

/** A record as a list shows it. `type` chooses its icon. */
export interface Listed {
  readonly id: string;
  readonly kind: RecordKind;
  readonly type: string;
  readonly label: string;
}

/** Opens a model. Without `view` it gives the first that shows anything; a view that does not exist is left out. */
export const ResolveLocation = defineRequest<ModelPlace & { rootId: string; view?: string }>('resolveLocation')({
  /** Counts before `model`, if this server gave it. */
  handle: z.string().optional(),
  model: z.string().optional(),
  view: z.string().optional(),
});

export interface Overview {
  readonly rootId: string;
  readonly name: string;
  /** Those of the views asked for that still exist. */
  readonly views: readonly ViewListing[];
  /** Those of `recordIds` that are no longer in the model. */
  readonly goneIds: readonly string[];
  readonly undo?: StepSummary;
  readonly redo?: StepSummary;
}
export const GetOverview = defineRequest<Overview>('getOverview')({ viewIds: ids, recordIds: ids.optional() });

export interface TreeRow extends Listed {
  readonly parent: string;
  /** 0 for a top folder and for a search result. */
  readonly depth: number;
  /** What renaming edits, where the label says more. */
  readonly name?: string;
  /** The number of things directly in a folder. */
  readonly size?: number;
  /** For a folder, the type of the top folder that it is in. */
  readonly folderType?: string;
  /** A concept that no view shows. */
  readonly unused?: true;
  /** The folder of a search result. */
  readonly path?: string;
}

export interface TreePage {
  readonly total: number;
  readonly offset: number;
  readonly rows: readonly TreeRow[];
}

/** Rows of the tree with these folders open or, with a query, of the matches, best first. It may hold filters. */
export const GetTreeRows = defineRequest<TreePage>('getTreeRows')({
  expanded: ids.default([]),
  query: z.string().max(1000).optional(),
  offset: z.int().min(0).default(0),
  limit: z.int().min(1).max(TREE_PAGE_LIMIT),
});

/** Opens the folders that lead to a record, and gives its row. */
export const LocateInTree = defineRequest<{ expanded: string[]; index: number }>('locateInTree')({ expanded: ids, id });

export interface Appearance {
  readonly viewId: string;
  readonly name: string;
  readonly drawnIds: readonly string[];
  /** The inner figures of those lines that nesting shows. */
  readonly nestedIds?: readonly string[];
}

export interface RelatedRow extends Listed {
  readonly outgoing: boolean;
  readonly other?: Listed;
}

/** A record, or for a figure or line the concept or view that it stands for. */
export interface Details extends Listed {
  readonly name: string;
  /** A note that shows the types on its view, and not its text. */
  readonly isLegend: boolean;
  readonly documentation: string;
  readonly properties: readonly Pick<Property, 'key' | 'value'>[];
  readonly folder: string;
  readonly specialization?: string;
  /** Those that the model defines for this type. */
  readonly specializations: readonly string[];
  /** What a relationship between these ends may be. */
  readonly legalTypes?: readonly string[];
  readonly ends?: readonly Listed[];
  readonly accessType?: AccessType;
  readonly directed?: boolean;
  readonly strength?: string;
  readonly junctionType?: string;
  readonly viewpoint?: string;
  readonly connectionRouterType?: number;
  /** The first ones; `relationshipCount` counts all. */
  readonly relationships: readonly RelatedRow[];
  readonly relationshipCount: number;
  readonly appearances: readonly Appearance[];
}
export const GetDetails = defineRequest<Details>('getDetails')({ id });

/** What several records have in common. A figure or line counts as what it stands for. */
export interface SharedDetails {
  readonly subjects: readonly Pick<Listed, 'id' | 'kind'>[];
  /** Every key that any has. `value` is absent unless all have the same. */
  readonly properties: readonly { readonly key: string; readonly value?: string }[];
  /** Present when all are concepts of one type. `name` is absent when they differ in it. */
  readonly specialization?: { readonly name?: string; readonly choices: readonly string[] };
}
export const GetSharedDetails = defineRequest<SharedDetails>('getSharedDetails')({ ids });

/** The property keys that the model uses most or, given a key, its values. */
export const SuggestProperties = defineRequest<string[]>('suggestProperties')({ key: z.string().optional() });

export interface SpecializationRow {
  readonly id: string;
  readonly name: string;
  readonly conceptType: string;
  readonly imageId?: string;
  readonly uses: number;
}
export const ListSpecializations = defineRequest<SpecializationRow[]>('listSpecializations')({});

export const TEXT_PLACES = ['name', 'documentation', 'properties'] as const;

/** A record's texts that a replacement changes, as they would be. */
export interface Replacement extends Listed {
  readonly change: { name?: string; documentation?: string; propertyList?: Pick<Property, 'key' | 'value'>[] };
  /** The first of them, around the first match. */
  readonly sample: { readonly before: string; readonly found: string; readonly after: string };
}
/** Nothing changes. `more` says that the list is cut. */
export const PlanReplacement = defineRequest<{ replacements: Replacement[]; more: boolean }>('planReplacement')({
  find: z.string().min(1).max(1000),
  replacement: z.string().max(1000),
  matchCase: z.boolean(),
  wholeWords: z.boolean(),
  places: z.array(z.enum(TEXT_PLACES)),
});

export const ListElementsAmong = defineRequest<string[]>('listElementsAmong')({ ids });

/** The views that show any of these concepts, figures or lines. */
export const GetAppearances = defineRequest<Appearance[]>('getAppearances')({ ids });

export interface StyleSheet {
  readonly id: string;
  readonly kind: 'figure' | 'connection';
  readonly style: Style;
  /** The fields that make a difference to this figure or line. */
  readonly fields: readonly (keyof Style)[];
}
export const GetStyles = defineRequest<StyleSheet[]>('getStyles')({ ids });

/** One way to join two figures or lines. */
export interface ConnectOption {
  readonly type: string;
  /** It runs from the target to the source. */
  readonly reversed: boolean;
  /** The model already has this relationship. */
  readonly existing?: { readonly id: string; readonly name: string; readonly drawn: boolean };
}
export const GetConnectOptions = defineRequest<ConnectOption[]>('getConnectOptions')({ sourceId: id, targetId: id });

export interface Problem {
  readonly severity: string;
  readonly rule: string;
  readonly text: string;
  readonly remedy: string;
  readonly id: string;
  readonly viewId?: string;
  readonly viewName?: string;
  /** The merge that would mend it. */
  readonly merge?: { readonly targetId: string; readonly sourceIds: string[] };
}

export interface ProblemList {
  /** The gravest come first. Of a rule with many, only the first. */
  readonly problems: readonly Problem[];
  readonly counts: readonly (readonly [rule: string, count: number])[];
  /** There is too much to check after every edit. */
  readonly costly: boolean;
}
export const ListProblems = defineRequest<ProblemList>('listProblems')({
  scope: z.enum(['view', 'model']),
});

/** The property keys in use on the session's view and, for one key, each figure's and line's value. */
export const GetViewProperties = defineRequest<{ keys: string[]; values: [id: string, value: string][] }>(
  'getViewProperties',
)({ key: z.string().optional() });

/** As a data URL. */
export const GetImage = defineRequest<string>('getImage')({ imageId: id });

export const CHANGE_COLOURS = { add: '#16a34a', change: '#e08600', remove: '#dc2626' } as const;

export interface ChangeReview {
  /** Its rows are only the first. */
  readonly card: Card;
  /** Of a pending change's card. */
  readonly revision?: number;
  /** As in `ChangeDetail`. */
  readonly conflicts?: readonly Conflict[];
  /** Why a pending change cannot be made on the model as it is now. It then has no views. */
  readonly obstacle?: string;
  /** Every view on which the change shows, and the one that is drawn. */
  readonly views: readonly { readonly id: string; readonly name: string }[];
  readonly viewId?: string;
  /** Both have one frame, and mark what changes in `CHANGE_COLOURS`. One is absent when the view does not exist then. */
  readonly before?: Picture;
  readonly after?: Picture;
  /** The pictures' images as data URLs, by id. */
  readonly images?: Readonly<Record<string, string>>;
  /** Around what is marked. */
  readonly focus?: Picture['frame'];
}
/** A pending change or a step of the history, with one of its views before and after. */
export const ReviewChange = defineRequest<ChangeReview>('reviewChange')({ changeId: id, viewId: id.optional() });

/** What operations would do, in the words of a card. Nothing changes. */
export const PreviewEdit = defineRequest<Card & { warnings: readonly string[] }>('previewEdit')({
  operations: z.array(z.looseObject({ kind: z.string() })),
});

/** The session's view as a picture. `colourBy` is a property's key. */
export const ExportView = defineRequest<Download>('exportView')({ format: id, colourBy: z.string().optional() });

export interface LayoutVerdict {
  readonly grade: string;
  /** Worst first. `ids` are the figures and lines at fault. */
  readonly findings: readonly { meaning: string; count: number; ids: readonly string[]; mode: LayoutOptions['mode'] }[];
}
export const AssessView = defineRequest<LayoutVerdict>('assessView')({});

/** What an MCP client has to be told. `url` is absent while MCP is off, and `path` is the model's file or its folder. */
export const GetAgentAccess = defineRequest<{ url?: string; needsToken: boolean; path: string }>('getAgentAccess')({});

export interface ViewMarker extends Marker {
  /** Another marker tells of the same problem, as on the other of two namesakes. */
  readonly isRepeat?: true;
}
