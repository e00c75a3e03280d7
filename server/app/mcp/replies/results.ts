import type { Refusal } from '@archloom/core/model';
import type { McpToolResult } from '@eclipse-glsp/server-mcp';
import { EditRefusal } from '../../workspace/edit-run';

const MAX_FAILURES_SHOWN = 20;
const MESSAGE_END_LENGTH = 990;
/** MCP's error code. */
export const RESOURCE_NOT_FOUND = -32002;

/** Clients pass on either the text or the structured content, so each is complete alone. */
export function reply(
  structuredContent: Record<string, unknown>,
  text = JSON.stringify(structuredContent),
): McpToolResult {
  return { content: [{ type: 'text', text }], structuredContent };
}

/** The form of every result outside the diagram set. */
export function envelope(
  result: unknown,
  meta: Record<string, unknown> = {},
  nextSteps: readonly string[] = [],
): McpToolResult {
  return reply(nextSteps.length > 0 ? { result, nextSteps, _meta: meta } : { result, _meta: meta });
}

/** A message may quote an argument of any length. Its start says what is wrong, and its end what follows from that. */
function bounded<E extends { readonly message: string }>(error: E): E {
  const { message } = error;
  if (message.length <= 2 * MESSAGE_END_LENGTH) return error;
  const ends = [message.slice(0, MESSAGE_END_LENGTH), message.slice(-MESSAGE_END_LENGTH)];
  return { ...error, message: ends.join('…') };
}

export function failure(refusal: Refusal): McpToolResult {
  const failures = refusal instanceof EditRefusal ? refusal.failures : [];
  const rows =
    failures.length > 1
      ? { failures: failures.slice(0, MAX_FAILURES_SHOWN).map(bounded), failureCount: failures.length }
      : { index: failures[0]?.index };
  return { ...reply({ error: { ...bounded(refusal.toJSON()), ...rows } }), isError: true };
}
