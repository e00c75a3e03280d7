import { fieldOf, plural, type Refusal } from '@archloom/core/model';
import { isCollection, isMap, isNode, isPair, isScalar, visit, type Document } from 'yaml';
import type { z } from 'zod';
import { badFile } from '../../formats/content';
import { parseYamlMapping } from '../../formats/yaml-mapping';
import { didYouMean, type Fault } from './policy-faults';
import { policyJsonSchema } from './policy-schema';

/** The YAML of a policy or pack, read as it was typed, with each fault given at its line. */

const FAULTS_SHOWN = 10;
const CORRECTION = 'Correct the policy; docs/policy.md lists its keys.';

/** Every key that a policy may have anywhere, and every rule id. */
function knownKeys(): string[] {
  const keys = new Set<string>();
  JSON.stringify(policyJsonSchema(), (key, value: unknown) => {
    if (key === 'properties' && typeof value === 'object' && value)
      Object.keys(value).forEach((name) => keys.add(name));
    const listed = key === 'propertyNames' && typeof value === 'object' && value && fieldOf(value, 'enum');
    if (Array.isArray(listed)) listed.forEach((name) => keys.add(String(name)));
    return value;
  });
  return [...keys];
}

function unknownKey(path: Fault['path'], key: string): Fault {
  const known = knownKeys();
  const hint = known.includes(key) ? ' It belongs elsewhere; check its indentation.' : didYouMean(key, known);
  return { path: [...path, key], message: `Unknown key "${key}".${hint}` };
}

function faultsOf(issue: z.core.$ZodIssue, prefix: Fault['path'] = []): Fault[] {
  const path = [...prefix, ...issue.path];
  if (issue.code === 'unrecognized_keys') return issue.keys.map((key) => unknownKey(path, key));
  if (issue.code === 'invalid_key') return [unknownKey(path.slice(0, -1), String(path.at(-1)))];
  if ((issue.input ?? undefined) === undefined && issue.code !== 'custom') return [{ path, message: 'It is missing.' }];
  if (issue.code !== 'invalid_union')
    return [{ path, message: issue.message.replace(/^Invalid input: e/, 'E').replace(/\.?$/, '.') }];
  const nearest = issue.errors.find((branch) => !branch.every(isOfOtherType));
  return (
    nearest?.flatMap((inner) => faultsOf(inner, path)) ?? [
      { path, message: 'This kind of value does not belong here.' },
    ]
  );
}

const isOfOtherType = (issue: z.core.$ZodIssue): boolean =>
  issue.path.length === 0 &&
  (issue.code === 'invalid_type' || (issue.code === 'invalid_union' && issue.errors.flat().every(isOfOtherType)));

/** Where the path's last key stands or, if it is not written, the nearest thing around it. */
function offsetOf(document: Document, path: Fault['path']): number {
  let [node, offset]: [unknown, number] = [document.contents, 0];
  for (const step of path) {
    if (!isCollection(node)) break;
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
    const next: unknown = isMap(node) ? pair?.value : node.get(step, true);
    const written = pair?.key ?? next;
    if (!isNode(written)) break;
    [node, offset] = [next, written.range?.[0] ?? offset];
  }
  return offset;
}

/** Keys that mean the same when they are left empty as when they are left out. */
const MAY_BE_BLANK =
  /^(contracts|(allowed|forbidden)(Dependencies|Assemblies|Namespaces)|exclude|computedImports|reason)$/;

/** A value such as 1.10 or 007 stays the text that was typed. Only `version` and `required` are no text. */
function keepAsTyped(document: Document): void {
  visit(document, {
    Pair(_, { key, value }, above) {
      if (!isScalar(key) || !isScalar(value)) return undefined;
      if (above.some((node) => isPair(node) && isScalar(node.key) && node.key.value === 'property')) return undefined;
      if (value.value === null && MAY_BE_BLANK.test(String(key.value))) return visit.REMOVE;
      return key.value === 'version' || key.value === 'required' ? visit.SKIP : undefined;
    },
    Scalar(_, scalar) {
      if (typeof scalar.value === 'number' || typeof scalar.value === 'boolean') scalar.value = scalar.source;
    },
  });
}

function refusal(lines: readonly string[]): Refusal {
  const more = lines.length > FAULTS_SHOWN ? [`${plural(lines.length - FAULTS_SHOWN, 'more fault')}.`] : [];
  return badFile([...lines.slice(0, FAULTS_SHOWN), ...more].join('\n'), CORRECTION);
}

/** `refuse` makes a refusal that gives each fault with its line. */
export function parseYaml(yaml: string): { data: unknown; refuse(faults: readonly Fault[]): Refusal } {
  const { document, atLine, data } = parseYamlMapping(yaml, 'a policy', CORRECTION);
  keepAsTyped(document);
  const refuse = (faults: readonly Fault[]): Refusal =>
    refusal(
      faults
        .map((fault) => ({ ...fault, offset: offsetOf(document, fault.path) }))
        .sort((a, b) => a.offset - b.offset)
        .map(({ offset, path, message }) => {
          const place = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`)).join('');
          return `${atLine(offset)}, ${place.slice(1)}: ${message}`;
        }),
    );
  return { data: data(), refuse };
}

type Parsed = ReturnType<typeof parseYaml>;

export function checked<S extends z.ZodType>(schema: S, data: unknown, source: Parsed): z.output<S> {
  const parsed = schema.safeParse(data, { reportInput: true });
  if (parsed.success) return parsed.data;
  throw source.refuse(parsed.error.issues.flatMap((issue) => faultsOf(issue)));
}
