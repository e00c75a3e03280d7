import { anyOf, CodeText, inCode, PREPROCESSOR_LINE } from './code-text';
import { truthOf, type Truth } from './conditions';
import { NameRoles } from './name-roles';

/** A dotted name in the code. */
export interface Mention {
  readonly name: string;
  readonly line: number;
  readonly form: 'using' | 'global using' | 'name';
  /** A using of a type's members. */
  readonly isStatic?: true;
}

/** `using Name = Target;` */
export interface Alias {
  readonly name: string;
  readonly target: string;
  readonly isGlobal: boolean;
}

export type DeclaredKind = 'type' | 'generic' | 'extension';

/** What can be told of a C# file without compiling it. */
export interface CSharpFile {
  /** Without comments and literals, on the lines where it was written. */
  readonly text: string;
  readonly mentions: readonly Mention[];
  /** By namespace: its types and extension methods. */
  readonly declared: ReadonlyMap<string, ReadonlySet<string>>;
  /** What each of those is. One name may be several. */
  readonly kinds: Readonly<Record<DeclaredKind, ReadonlySet<string>>>;
  readonly identifiers: ReadonlySet<string>;
  readonly roles: NameRoles;
  readonly aliases: readonly Alias[];
}

const [IN_LIVE_CODE, IN_DEAD_CODE] = [inCode(PREPROCESSOR_LINE), anyOf(PREPROCESSOR_LINE)];

/** Without comments, literals and the branches of #if that are surely off. One that may be on stays. */
function liveCode(source: string, isDefined: (symbol: string) => Truth): string {
  const own = new Map<string, Truth>([
    ['true', true],
    ['false', false],
  ]);
  const term = (tokens: string[]): Truth => {
    const symbol = tokens.shift() ?? '';
    return own.has(symbol) ? own.get(symbol) : isDefined(symbol);
  };
  const open: { isOn: boolean; isSettled: boolean }[] = [];
  const text = new CodeText(source);
  for (;;) {
    const isOn = open.every((branch) => branch.isOn);
    const directive = isOn ? text.keepTo(IN_LIVE_CODE) : text.skipTo(IN_DEAD_CODE);
    if (!directive) return text.code;
    text.skip(directive[0].length);
    const { word = '', rest = '' } = directive.groups!;
    const tokens = rest.replace(/\/\/.*/, '').match(/\w+|&&|\|\||\S/g) ?? [];
    if (isOn && (word === 'define' || word === 'undef'))
      own.set(tokens[0] ?? '', word === 'define' || (open.length > 0 ? undefined : false));
    if (word === 'endif') open.pop();
    if (word === 'if') open.push({ isOn: false, isSettled: false });
    const branch = open.at(-1);
    if (branch && ['if', 'elif', 'else'].includes(word)) {
      const truth = word === 'else' || truthOf(tokens, { and: '&&', or: '||', term });
      branch.isOn = !branch.isSettled && truth !== false;
      branch.isSettled ||= truth === true;
    }
  }
}

const WORD = String.raw`@?[\p{L}_][\p{L}\p{N}_]*`;
const TOKEN = new RegExp(String.raw`${WORD}(?:\s*(?:\.|::)\s*${WORD})*|\.\.|\.(?!\d)|[{};=(\n[\]]`, 'gu');
const TYPE_KEYWORDS = new Set(['class', 'struct', 'interface', 'enum', 'record']);

const NAME_WITH_TYPES = String.raw`(${WORD})\s*(?:<[^<>()]*>\s*)?`;
/** In what follows the first word of a declaration. */
const MEMBER_NAME = new RegExp(String.raw`(?<![\p{L}\p{N}_])(?!static\b)${NAME_WITH_TYPES}(?:[({]|=>)`, 'u');
/** In what precedes the `this` of an extension method. */
const EXTENSION_NAME = new RegExp(String.raw`${NAME_WITH_TYPES}\(\s*(?:\[[^\]]*\]\s*|(?:ref|in|scoped)\s+)*$`, 'u');
const LONGEST_HEAD = 300;

interface Token {
  readonly name: string;
  readonly line: number;
  readonly start: number;
  /** Where an attribute may stand. */
  readonly isBracketed: boolean;
}

function tokensOf(code: string): Token[] {
  const tokens: Token[] = [];
  let [line, brackets] = [1, 0];
  for (const { 0: token, index: start } of code.matchAll(TOKEN)) {
    const name = token.replace(/[\s@]/g, '').replace(/^global::/, '');
    if (name === '[' || name === ']') brackets += name === '[' ? 1 : -1;
    else if (name && name !== '..') tokens.push({ name, line, start, isBracketed: brackets > 0 });
    if (token.includes('\n')) line += token.split('\n').length - 1;
  }
  return tokens;
}

export function readCSharp(source: string, isDefined: (symbol: string) => Truth): CSharpFile {
  const text = source.replace(/\r\n?/g, '\n');
  const codeIf = (guess: Truth): string => liveCode(text, (symbol) => isDefined(symbol) ?? guess);
  const code = codeIf(undefined);
  if (!text.includes('#') || code.split('{').length === code.split('}').length) return readCode(code);
  // Branches that each open the same block cannot be read in a row for what they declare.
  const declared = new Map<string, ReadonlySet<string>>();
  for (const [namespace, names] of [true, false].flatMap((guess) => [...readCode(codeIf(guess)).declared]))
    declared.set(namespace, new Set([...(declared.get(namespace) ?? []), ...names]));
  return { ...readCode(code), declared };
}

/** `code` holds no comments and no literals. */
export function readCode(code: string): CSharpFile {
  const tokens = tokensOf(code);
  const aliases: Alias[] = [];
  const mentions: Mention[] = [];
  const [declared, identifiers] = [new Map<string, Set<string>>(), new Set<string>()];
  const kinds = { type: new Set<string>(), generic: new Set<string>(), extension: new Set<string>() };
  const constants = new Set<number>();
  const scopes: { namespace: string; depth: number }[] = [{ namespace: '', depth: 0 }];
  const nameAt = (at: number): string => tokens[at]?.name ?? '';
  const declare = (name?: string, kind: DeclaredKind = 'type'): void => {
    const { namespace } = scopes.at(-1)!;
    if (!declared.has(namespace)) declared.set(namespace, new Set());
    if (!name) return;
    declared.get(namespace)!.add(name);
    kinds[kind].add(name);
  };
  for (let [at, depth, isInExtension, isInEnum] = [0, 0, false, false]; at < tokens.length; at++) {
    const { name, line: startLine, start, isBracketed } = tokens[at]!;
    const scope = scopes.at(-1)!;
    if (name === '{') {
      depth++;
      isInEnum = nameAt(at - 2) === 'enum' || nameAt(at - 3) === 'enum';
    } else if (name === '}') {
      isInEnum = false;
      isInExtension &&= depth > scope.depth + 2;
      if (depth-- === scope.depth && scopes.length > 1) scopes.pop();
    } else if (name === 'namespace' && depth === scope.depth && /^[{;]$/.test(nameAt(at + 2))) {
      const namespace = [scope.namespace, nameAt(++at)].filter(Boolean).join('.');
      scopes.push({ namespace, depth: nameAt(at + 1) === '{' ? depth + 1 : depth });
      declare();
    } else if (name === 'using' && depth === scope.depth) {
      const target = at + (nameAt(at + 1) === 'static' ? 2 : nameAt(at + 2) === '=' ? 3 : 1);
      // A statement, such as `using var x = ...`, has more after its first name.
      if (nameAt(target) === '(' || (target === at + 1 && nameAt(target + 1) !== ';')) continue;
      const isGlobal = nameAt(at - 1) === 'global';
      const form = isGlobal ? 'global using' : 'using';
      mentions.push({ name: nameAt(target), line: startLine, form, ...(target === at + 2 && { isStatic: true }) });
      if (target === at + 3) aliases.push({ name: nameAt(at + 1), target: nameAt(target), isGlobal });
      at = target;
    } else if (!/^[;=(.]$/.test(name)) {
      if (
        depth === scope.depth &&
        TYPE_KEYWORDS.has(nameAt(at - 1)) &&
        // Not in a constraint, such as `where T : class, IEntity`.
        !code.slice(tokens[at - 1]!.start, start).includes(',') &&
        !TYPE_KEYWORDS.has(name) &&
        /^\P{Ll}|\p{Lu}/u.test(name)
      )
        declare(name, code[start + name.length] === '<' ? 'generic' : 'type');
      const level = depth - scope.depth;
      if (name === 'this' && level === 1)
        declare(EXTENSION_NAME.exec(code.slice(Math.max(0, start - LONGEST_HEAD), start))?.[1], 'extension');
      isInExtension ||= name === 'extension' && level === 1 && /^[{};]$/.test(nameAt(at - 1));
      const memberName = (): string | undefined =>
        MEMBER_NAME.exec(code.slice(start + name.length, start + LONGEST_HEAD))?.[1];
      if (name === 'delegate' && level === 0 && nameAt(at - 1) !== '=') declare(memberName());
      if (name === 'public' && isInExtension) declare(memberName(), 'extension');
      const parts = name.split(/\.|::/);
      if (parts.length > 1 && nameAt(at - 1) !== '.') mentions.push({ name, line: startLine, form: 'name' });
      for (const part of parts) identifiers.add(part);
      if (isBracketed) identifiers.add(`${parts.at(-1)}Attribute`);
      if (isInEnum && !isBracketed && parts.length === 1) constants.add(start);
    }
  }
  return {
    text: code,
    mentions,
    declared,
    kinds,
    identifiers,
    roles: new NameRoles(code, identifiers, constants),
    aliases,
  };
}
