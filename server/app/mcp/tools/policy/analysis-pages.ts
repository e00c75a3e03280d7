import type { McpToolResult } from '@eclipse-glsp/server-mcp';
import type { Reported } from '../../../policy/engine/comparison';
import type { ListName } from '../../../policy/policy-worker';
import { PAGE_BYTES, pageMeta, pageOf, rowsWithin, type Page } from '../../replies/paging';
import { envelope } from '../../replies/results';
import type { Analysed } from './policy-tool';

const EVIDENCE_SHOWN = 3;
export const SIDE_LIST_BYTES = 1200;

export interface Paging {
  readonly limit?: number;
  readonly cursor?: string;
}

export const unpack = (row: string): object => JSON.parse(row) as object;
export const unpackDiagnostic = (row: string): Reported => JSON.parse(row) as Reported;

/** A diagnostic's row starts with its id. */
export const idOfRow = (row: string): string | undefined => /^\{"id":"([0-9a-f]{64})"/.exec(row)?.[1];

/** Pages any list. Rows that have no id are known by their place. */
export function pageOfList<T, R>(rows: readonly T[], paging: Paging, toRow: (row: T) => R, bytes: number): Page<R> {
  const items = rows.map((row, at) => ({
    row,
    get id(): string {
      return (typeof row === 'string' && idOfRow(row)) || String(at);
    },
  }));
  return pageOf(items, paging, ({ row }) => toRow(row), bytes);
}

/** The first few of a list that is not the one being paged. */
export const firstOf = (rows: readonly string[]): object[] => rowsWithin(rows, unpack, SIDE_LIST_BYTES);

function diagnosticRow(row: string): Partial<Reported> & { evidenceCount?: number } {
  const { subject, parts, policyConstraints, publicContracts, evidence, ...rest } = unpackDiagnostic(row);
  return {
    ...rest,
    evidence: evidence.slice(0, EVIDENCE_SHOWN),
    ...(evidence.length > EVIDENCE_SHOWN && { evidenceCount: evidence.length }),
  };
}

/** The reply of both analysing tools. Status, gate and counts are those of the whole input on every page. */
export function analysisReply(
  { summary, lists, context }: Analysed,
  { list = 'diagnostics', ...paging }: Paging & { list?: Exclude<ListName, 'projects'>; baseReference?: string },
): McpToolResult {
  const sides = { issues: firstOf(lists.issues), resolved: firstOf(lists.resolved) };
  const { notices, comparison, ...verdict } = summary;
  const head = {
    ...verdict,
    scope: 'solution',
    ...context,
    baseReference: paging.baseReference ?? null,
    notices: rowsWithin(notices, String, SIDE_LIST_BYTES),
  };
  const room = (PAGE_BYTES - JSON.stringify([head, sides]).length) * (comparison ? 0.85 : 1);
  const page = pageOfList(lists[list], paging, list === 'diagnostics' ? diagnosticRow : unpack, room);
  const diagnostics: Partial<Reported>[] = list === 'diagnostics' ? page.rows : [];
  const idsOf = (state: string): unknown[] =>
    diagnostics.filter(({ baselineState }) => baselineState === state).map(({ id }) => id);
  const [issues, resolved] = [
    list === 'issues' ? page.rows : sides.issues,
    list === 'resolved' ? page.rows : sides.resolved,
  ];
  return envelope(
    {
      ...head,
      comparison: comparison && { ...comparison, new: idsOf('new'), existing: idsOf('existing'), resolved },
      diagnostics,
      issueCount: lists.issues.length,
      issues,
    },
    pageMeta(page),
    [
      ...(summary.status === 'incomplete'
        ? ['An incomplete analysis never passes. Resolve its issues; list: "issues" pages through them.']
        : []),
      ...(summary.gateOutcome === 'failed'
        ? ['Pass an id to explain-violation, correct the model or code, and analyse again. Leave the policy as it is.']
        : []),
    ],
  );
}
