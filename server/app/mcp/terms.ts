import { isDeepStrictEqual } from 'node:util';
import { LIMITS } from '@archloom/core/model';
import type { ApprovalMode } from '@archloom/core/protocol';
import { GuestFolder, type Home } from '../workspace/guest-folder';
import type { ModelFolder } from '../workspace/model-folder';
import { isInside } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';
import { DEFAULT_TOOLSETS, type McpOptions, type Toolset } from './mcp-options';
import { policiesOf } from './tools/policy/policy-tool';

/** A second `archloom mcp`, as it was started. */
export interface Guest {
  readonly home: Home;
  readonly options: McpOptions & { readonly approval?: ApprovalMode };
}

/** What one agent may use. */
export interface Terms {
  readonly workspace: ModelFolder;
  readonly options: McpOptions;
  readonly toolsets: readonly Toolset[];
  /** A guest's own folder, where that holds the owner's. A policy up there governs its edits. */
  readonly widerRoot?: string;
  /** What a guest was started with and its owner was not, so that it cannot be had. */
  readonly unmet?: { readonly toolsets: readonly Toolset[]; readonly sources: readonly string[] };
}

/** The options that say what questions are answered from. */
const SOURCES = ['data', 'endpoint', 'profile', 'catalog', 'shapes'] as const;

export function ownTerms(workspace: ModelFolder, options: McpOptions): Terms {
  const toolsets = [...(options.toolsets ?? DEFAULT_TOOLSETS)];
  if (DEFAULT_TOOLSETS.every((toolset) => toolsets.includes(toolset)) && policiesOf(workspace).length > 0)
    toolsets.push('policy');
  if (toolsets.includes('questions') && (options.data ?? options.endpoint ?? options.shapes)) toolsets.push('graph');
  return { workspace, options, toolsets };
}

/** The stricter of the guest's and the owner's, setting by setting. The owner reads no source on a guest's word. */
export function guestTerms(workspace: Workspace, owner: Terms, { home, options }: Guest): Terms {
  const asked = ownTerms(new GuestFolder(workspace, home, options.approval), options);
  const deadlines = [options.queryTimeout, owner.options.queryTimeout];
  const sources = SOURCES.filter((key) => options[key] && !isDeepStrictEqual(options[key], owner.options[key]));
  const isOffered = (toolset: Toolset): boolean => owner.toolsets.includes(toolset);
  return {
    workspace: asked.workspace,
    widerRoot: home.root !== workspace.root && isInside(home.root, workspace.root) ? home.root : undefined,
    options: {
      ...options,
      allowImageUrls: options.allowImageUrls && owner.options.allowImageUrls,
      queryTimeout: deadlines.some(Boolean)
        ? Math.min(...deadlines.map((seconds) => seconds ?? LIMITS.querySeconds))
        : undefined,
    },
    toolsets: asked.toolsets.filter(isOffered),
    unmet: { toolsets: asked.toolsets.filter((toolset) => !isOffered(toolset)), sources },
  };
}
