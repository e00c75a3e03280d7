import { fieldOf, Refusal } from '@archloom/core/model';
import { randomUUID } from 'node:crypto';
import { checkLength, checkQuery, parse, type CheckedQuery } from '../graph/read-only-sparql';
import type { Namespaces } from '../../formats/rdf/terms';
import type { SelectQuery } from '../graph/store';

/** A constraint's query, with `$this` bound beforehand as SHACL defines it. */
export interface FocusQuery {
  readonly checked: CheckedQuery;
  /** Whether it gives each of several focus nodes the rows that it would give that one alone. */
  readonly takesSeveral: boolean;
  /** Each is a SPARQL term. */
  about(focusNodes: readonly string[]): SelectQuery;
}

const unfit = (reason: string): Refusal => new Refusal('INVALID_ARGUMENT', reason, 'Correct the shape.');

const childrenOf = (node: object): object[] =>
  Object.values(node).filter((child: unknown): child is object => typeof child === 'object' && child !== null);
const nodesIn = (node: object): object[] => [node, ...childrenOf(node).flatMap(nodesIn)];
const kindOf = (node: object): unknown => fieldOf(node, 'subType') ?? fieldOf(node, 'type');
const listIn = (node: object, name: string): object[] => [fieldOf(node, name) ?? []].flat();
const variableOf = (node: object): unknown => kindOf(node) === 'variable' && fieldOf(node, 'value');
const isThis = (node: object): boolean => variableOf(node) === 'this';

/** What SHACL forbids because `$this` could not be bound in it, and the variables that it lets a processor do without. */
function expectBindable(node: object): void {
  const [kind, variable] = [kindOf(node), variableOf(node)];
  if (kind === 'minus' || kind === 'values') throw unfit(`SHACL does not allow ${kind.toUpperCase()}.`);
  if (listIn(node, 'variable').some(isThis)) throw unfit('SHACL does not allow AS $this.');
  if (kind === 'select' && !listIn(node, 'variables').some((one) => isThis(one) || kindOf(one) === 'wildcard'))
    throw unfit('Each SELECT must return $this.');
  if (variable === 'shapesGraph' || variable === 'currentShape') throw unfit(`$${variable} is not supported.`);
  if (variable === 'PATH') throw unfit('$PATH needs a shape with a path.');
}

/** A group is evaluated apart from those around it, so each that reads `$this` starts with its values. EXISTS inherits them. */
function bind(node: object, values: object, isNeeded = false): void {
  const kind = kindOf(node);
  if (kind === 'patternOperation') return;
  const patterns = kind === 'union' ? undefined : fieldOf(node, 'patterns');
  const takesThem =
    Array.isArray(patterns) &&
    !listIn(node, 'patterns').some((one) => kindOf(one) === 'select') &&
    (isNeeded || nodesIn(node).some(isThis));
  for (const child of childrenOf(node)) bind(child, values, kind === 'select');
  if (takesThem) patterns.unshift(values);
}

export function bindFocus(text: string, prefixes: Namespaces): FocusQuery {
  checkLength(text);
  const placeholder = `<urn:uuid:${randomUUID()}>`;
  let takesSeveral = true;
  const checked = checkQuery(text, prefixes, (query) => {
    const nodes = nodesIn(query);
    nodes.forEach(expectBindable);
    takesSeveral = !nodes.some((node) => kindOf(node) === 'limitOffset');
    bind(query, parse(`ASK { } VALUES ?this { ${placeholder} }`, {}).values!);
  });
  if (checked.form !== 'select') throw unfit('It is not a SELECT.');
  const { select } = checked;
  const about = (focusNodes: readonly string[]): SelectQuery => {
    const filled = (query: string): string => query.replaceAll(placeholder, () => focusNodes.join(' '));
    return { ...select, part: (...range) => filled(select.part(...range)), count: () => filled(select.count()) };
  };
  return { checked, takesSeveral, about };
}
