import type { Box, Point } from '@archloom/core/model';
import type { FileStatus, GraphSchema, Overview, PendingList, ViewMarker } from '@archloom/core/protocol';
import type { Colouring } from '@archloom/core/scene';
import type { ReactNode } from 'react';
import { Drawing } from './diagram/drawing';
import type { Theme } from './host';
import type { Entry } from './panels/questions/parameter-field';
import type { Clash } from './typing';
import type { MenuEntry } from './ui/menu';
import type { TypedAhead } from './gestures/type-ahead';

export interface Creatable {
  readonly type: string;
  readonly specialization?: string;
}

/** A `connect` tool without a type offers the legal ones. A tool that `stays` is not put down after one use. */
export type Tool =
  | { readonly kind: 'select'; readonly type?: undefined; readonly stays?: undefined }
  | ({ readonly kind: 'create'; readonly stays?: boolean } & Creatable)
  | { readonly kind: 'connect'; readonly type?: string; readonly stays?: boolean };

export const SELECT_TOOL: Tool = { kind: 'select' };

export interface Notice {
  readonly id: number;
  readonly severity: 'info' | 'error';
  readonly text: string;
  readonly action?: { readonly label: string; readonly run: () => unknown };
}

export interface Popup {
  /** In the window. */
  readonly at: Point;
  readonly label: string;
  readonly entries: readonly MenuEntry[];
  readonly onClose?: (chosen: boolean) => void;
}

/** The question of the Questions panel, with what its fields hold. */
export interface Asking {
  readonly name: string;
  readonly entries: Readonly<Record<string, Entry | undefined>>;
}

export const IMPACT = 'impact-of-change';

export interface EditorState {
  readonly connection: 'connecting' | 'connected' | 'lost' | 'refused';
  /** Why there is no connection, or the model could not be opened. */
  readonly failure?: string;
  /** Whether that failure is something between the editor and a server that runs. */
  readonly isBlocked?: boolean;
  readonly model?: string;
  readonly overview?: Overview;
  /** Rises whenever what was read from the server may be out of date. */
  readonly revision: number;
  readonly dirty: boolean;
  readonly file: FileStatus;
  readonly readOnly: boolean;
  readonly pending: PendingList;
  readonly markers: readonly ViewMarker[];

  readonly tabs: readonly string[];
  readonly viewId?: string;
  readonly view?: GraphSchema['view'];
  readonly drawing: Drawing;
  /** The part of the view that the canvas shows. */
  readonly visible: Box;
  readonly zoom: number;
  readonly tool: Tool;
  /** Figures and lines, in the order in which they were selected. */
  readonly selection: readonly string[];
  /** Rows of the tree or of a panel. While there are any, the properties are theirs and not the selection's. */
  readonly picked: readonly string[];
  /** What the tree is searched for. */
  readonly query: string;
  /** A record for the tree to scroll to. */
  readonly sought?: { readonly id: string; readonly rename?: boolean };
  readonly renaming?: { readonly id: string; readonly typed?: TypedAhead; readonly done: () => void };
  readonly clashes: readonly Clash[];
  /** What an agent has just changed. */
  readonly flashing: ReadonlySet<string>;
  readonly asking: Asking;
  /** The Problems panel as it was left, since a problem is mended in another. */
  readonly problems: { readonly scope: 'view' | 'model'; readonly chosen?: string };
  readonly colourKey?: string;
  readonly colouring?: Colouring;

  readonly theme: Theme;
  readonly snap: boolean;
  readonly showsTree: boolean;
  readonly showsSide: boolean;
  readonly panel: string;
  readonly dialog?: ReactNode;
  readonly popup?: Popup;
  readonly notices: readonly Notice[];
  /** What a slow action is doing. */
  readonly busy?: string;
}

/** All that belongs to one model. */
export const NO_MODEL = {
  model: undefined,
  overview: undefined,
  dirty: false,
  file: {},
  pending: { mode: 'all', changes: [] },
  markers: [],
  tabs: [],
  viewId: undefined,
  view: undefined,
  picked: [],
  query: '',
  sought: undefined,
  renaming: undefined,
  clashes: [],
  flashing: new Set<string>(),
  asking: { name: IMPACT, entries: {} },
  problems: { scope: 'view' },
  colourKey: undefined,
  colouring: undefined,
} as const satisfies Partial<EditorState>;

export const INITIAL_STATE: EditorState = {
  ...NO_MODEL,
  connection: 'connecting',
  revision: 0,
  readOnly: false,
  drawing: new Drawing(),
  visible: { x: 0, y: 0, width: 0, height: 0 },
  zoom: 1,
  tool: SELECT_TOOL,
  selection: [],
  theme: 'light',
  snap: true,
  showsTree: true,
  showsSide: true,
  panel: 'properties',
  notices: [],
};
