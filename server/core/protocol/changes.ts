import type { RefusalData } from '../model';

/** Edits in words, as agents, editors and the command line all receive them. */

export interface Author {
  readonly role: 'person' | 'agent';
  readonly name: string;
  /** Tells two agents of one name apart. */
  readonly session?: string;
}

/** Stands for whoever changed the file on the disk. */
export const OUTSIDE: Author = { role: 'person', name: 'Outside change' };

/** The strictest first. */
export const APPROVAL_MODES = ['all', 'destructive', 'off'] as const;
export type ApprovalMode = (typeof APPROVAL_MODES)[number];

export interface CardRow {
  readonly action: 'remove' | 'change' | 'add';
  readonly id: string;
  readonly text: string;
}

export interface CardSummary {
  /** One plain sentence. */
  readonly summary: string;
  /** Whether something is removed, or text is overwritten. */
  readonly destructive: boolean;
  readonly counts: { readonly removed: number; readonly changed: number; readonly added: number };
  /** The views whose figures or lines are touched. */
  readonly viewIds: readonly string[];
}

/** What a patch does. Nothing on a card comes from the agent that proposed it. */
export interface Card extends CardSummary {
  /** Property changes that several records share, one line a key. */
  readonly groups: readonly string[];
  /** Every touched record, removals first. */
  readonly rows: readonly CardRow[];
}

/** A field that someone changed after the card was made, and that the change would overwrite. */
export interface Conflict {
  readonly id: string;
  readonly object: string;
  readonly field: string;
  readonly current: string;
  readonly currentBy?: Author;
  readonly proposed: string;
  readonly proposedBy: Author;
}

/** A breach of the architecture policy, or a gap in what the policy can judge. */
export interface PolicyFinding {
  /** The diagnostic id that a full check gives it. A gap has none. */
  readonly id?: string;
  readonly ruleId: string;
  readonly severity: 'error' | 'warning' | 'info';
  readonly message: string;
  readonly remediation: string;
  readonly elementId?: string;
}

/** What an edit adds to the policy's findings: the gravest few, and the number of all. */
export interface PolicyVerdict {
  readonly policyFindings?: readonly PolicyFinding[];
  readonly policyFindingCount?: number;
}

export interface PendingSummary extends CardSummary, PolicyVerdict {
  readonly changeId: string;
  /** Rises whenever the card is made anew. */
  readonly revision: number;
  readonly author: Author;
  readonly time: number;
  /** The agent's own words: a claim, and no part of the card. */
  readonly intent?: string;
  /** Pending changes that must be approved first. */
  readonly dependsOn: readonly string[];
  readonly conflicts?: readonly Conflict[];
  /** Why it can no longer be applied. */
  readonly blocked?: RefusalData;
}

/** As far as its card tells: it removes, overwrites and breaches nothing, and waits for nothing. */
export const looksSafe = ({ destructive, blocked, conflicts, policyFindings, dependsOn }: PendingSummary): boolean =>
  !destructive && !blocked && !conflicts && !policyFindings && dependsOn.length === 0;

export interface Decision {
  readonly changeId: string;
  readonly summary: string;
  /** `dropped`: it was built on a rejected change. `changed`: its effect or its findings are not the card's, so it has a new card. */
  readonly result: 'approved' | 'rejected' | 'dropped' | 'withdrawn' | 'changed' | 'blocked';
  readonly reason?: string;
}

export interface StepSummary {
  readonly changeId: string;
  readonly summary: string;
  readonly author: Author;
  readonly time: number;
  readonly intent?: string;
  readonly undone: boolean;
}

export function authorLabel({ role, name }: Author): string {
  if (role === 'agent') return `the agent ${JSON.stringify(name)}`;
  return name === OUTSIDE.name ? 'a change to the file' : 'a person';
}

export function conflictText({ object, field, current, currentBy, proposed, proposedBy }: Conflict): string {
  const by = currentBy ? `, written by ${authorLabel(currentBy)}` : '';
  return `The ${field} of ${object} is now ${current}${by}; ${authorLabel(proposedBy)} proposes ${proposed}.`;
}
