import { z } from 'zod';
import { fieldOf, Refusal, shorten } from '../model';
import { compiled } from './compiled';
import { correctionFor } from './mistaken-arguments';

type Issue = z.core.$ZodIssue;

const valueAt = (input: unknown, path: readonly PropertyKey[]): unknown =>
  path.reduce<unknown>(
    (value, key) => (typeof value === 'object' && value ? fieldOf(value, String(key)) : undefined),
    input,
  );

function decodedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

const keyedList = z
  .array(z.strictObject({ key: z.string(), value: z.unknown().default('') }))
  .refine((list) => new Set(list.map(({ key }) => key)).size === list.length);

/**
 * Undoes three habits of MCP clients, only where the schema rejected the value: structures, numbers and booleans sent
 * as JSON text, null sent for "not given", and properties sent as the list that a read gives. Text where text is expected is never touched.
 */
function mend(input: unknown, issue: Issue): boolean {
  const holder = valueAt(input, issue.path.slice(0, -1));
  const key = issue.path.at(-1);
  const value = valueAt(input, issue.path);
  if (key === undefined || typeof holder !== 'object' || !holder) return false;
  if (value === null) return Reflect.deleteProperty(holder, key);
  const list = issue.code === 'invalid_type' && issue.expected === 'record' && keyedList.safeParse(value).data;
  if (list) return Reflect.set(holder, key, Object.fromEntries(list.map((entry) => [entry.key, entry.value])));
  if (issue.code !== 'invalid_type' || issue.expected === 'string' || typeof value !== 'string') return false;
  const decoded = decodedJson(value);
  return typeof decoded !== 'string' && Reflect.set(holder, key, decoded);
}

function schemaAt(schema: z.core.$ZodType | undefined, path: readonly PropertyKey[]): z.core.$ZodType | undefined {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) return schemaAt(schema.unwrap(), path);
  if (path.length === 0) return schema;
  if (schema instanceof z.ZodArray) return schemaAt(schema.element, path.slice(1));
  return schema instanceof z.ZodObject
    ? schemaAt((schema.shape as z.ZodRawShape)[String(path[0])], path.slice(1))
    : undefined;
}

function refusalFor(issues: readonly Issue[], schema: z.ZodType, input: unknown, subject: string): Refusal {
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]!;
  const holder = schemaAt(schema, issue.code === 'unrecognized_keys' ? issue.path : issue.path.slice(0, -1));
  const known = holder instanceof z.ZodObject ? Object.keys(holder.shape) : [];
  const place = shorten(z.core.toDotPath(issue.path), 120);
  if (issue.code === 'unrecognized_keys') {
    const unknown = shorten(issue.keys[0]!, 60);
    const missing = issues
      .filter(({ path }) => path.length === issue.path.length + 1 && valueAt(input, path) === undefined)
      .map(({ path }) => String(path.at(-1)));
    const unused = known.filter((key) => valueAt(input, [...issue.path, key]) === undefined);
    const correction = correctionFor(subject, unknown, missing, unused);
    return new Refusal(
      'INVALID_ARGUMENT',
      `${subject} has no argument "${unknown}"${place && ` in ${place}`}.`,
      correction,
      { alternatives: known },
    );
  }
  if (valueAt(input, issue.path) === undefined)
    return new Refusal('INVALID_ARGUMENT', `${subject} needs "${place}".`, `Add "${place}".`);
  const code = issue.code === 'too_big' && issue.origin !== 'number' ? 'LIMIT_EXCEEDED' : 'INVALID_ARGUMENT';
  const alternatives = issue.code === 'invalid_value' ? { alternatives: issue.values.map(String) } : {};
  return new Refusal(
    code,
    `${subject}: "${place}" is not valid (${issue.message}).`,
    `Correct "${place}".`,
    alternatives,
  );
}

const MAX_MENDING_ROUNDS = 4;

/** Checked arguments, or a refusal that names the first fault and how to correct it. */
export function parseArguments<S extends z.ZodType>(schema: S, given: unknown, subject: string): z.output<S> {
  let input = given;
  for (let round = 0; ; round++) {
    const result = compiled(schema).safeParse(input);
    if (result.success) return result.data;
    if (round === 0) input = decodedJson(JSON.stringify(input ?? {}));
    const mended = round < MAX_MENDING_ROUNDS && result.error.issues.filter((issue) => mend(input, issue)).length > 0;
    if (!mended) throw refusalFor(result.error.issues, schema, input, subject);
  }
}
