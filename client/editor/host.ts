import type { GLSPClient, InitializeParameters } from '@eclipse-glsp/client';
import type { ComponentType } from 'react';
import type { SidePanel } from './panels/side-panels';

export type Theme = 'light' | 'dark';

export interface EditorLocation {
  /** A path in the server's workspace. It may be left out when there is one model. */
  readonly model?: string;
  readonly view?: string;
  /** The id of a side panel. */
  readonly panel?: string;
}

/** Thrown by `connect` when trying again cannot help. The editor shows its message. */
export class ConnectionRefused extends Error {}

/** Thrown by `connect` for a cause that may be mended, other than a server that is down. The editor shows it, and tries again. */
export class ConnectionBlocked extends Error {}

/** What the editor needs from the page, IDE or webview that it sits in. */
export interface EditorHost {
  /**
   * Called at the start and, with growing pauses, whenever the client has stopped or failed. The editor starts and
   * initializes the client if need be, and opens one session on it. It never stops it, so editors may share one.
   */
  connect(): Promise<GLSPClient>;
  readonly initializeParameters?: Partial<InitializeParameters>;
  readonly location?: EditorLocation;
  /** The host shows one file in this editor, so the editor offers no other. */
  readonly fixedModel?: boolean;
  /** Commands whose keys the host binds itself, and then runs with `MountedEditor.run`: `save`, `undo`, `redo`. */
  readonly hostKeys?: readonly string[];
  /** Hides the editor's own switch. See `MountedEditor.setTheme`. */
  readonly theme?: Theme;
  /** Says how agents reach the model, for a host whose server has no MCP address. */
  readonly agentHelp?: string;
  /** The server is reached through an IDE and ends with it. The next has another port. */
  readonly isInIde?: boolean;
  /** Keeps preferences and open tabs. */
  readonly storage?: Pick<Storage, 'getItem' | 'setItem'>;
  /** Shown after the editor's own. */
  readonly panels?: readonly SidePanel[];
  readonly banners?: readonly ComponentType[];
  /** By default a browser download. */
  saveFile?(name: string, bytes: Uint8Array<ArrayBuffer>): void | Promise<void>;
  onLocation?(location: EditorLocation): void;
  onTitle?(title: string): void;
  onDirty?(dirty: boolean): void;
  /** Told when the editor begins to hold typed text that the model lacks, and when that has arrived or is given up. */
  onTyping?(typing: boolean): void;
}
