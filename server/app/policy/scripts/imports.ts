import { fieldOf } from '@archloom/core/model';
import ts from 'typescript';
import type { Location } from '../engine/graph';
import { isComponent, readComponent } from './components';
import { expressionsIn, type Fragment } from './markup-expressions';
import { firstSyntaxError } from './syntax';

export const isScript = (file: string): boolean => /\.([cm]?[jt]s|[jt]sx)$/.test(file) || isComponent(file);

export interface Import {
  /** Undefined where it is worked out as the program runs. */
  readonly specifier?: string;
  readonly form:
    | 'import'
    | 'import type'
    | 'export from'
    | 'import()'
    | 'require'
    | 'reference'
    | 'reference types'
    | 'jsxImportSource'
    | 'script src'
    | 'JSDoc import'
    | 'declare module';
  readonly range: Location;
  /** There it mostly names a picture, so it need not be found. */
  readonly isInMarkup?: boolean;
}

export interface Script {
  readonly imports: readonly Import[];
  /** The names, perhaps with a `*`, of the modules that it declares to exist. */
  readonly ambient: readonly string[];
  readonly syntaxError?: { readonly message: string; readonly range: Location };
}

/** Only such a file has imports below its top level. */
const HAS_INNER_IMPORTS =
  /\b(import|require)\s*(\?\.\s*)?[(/<]|\bimport\.(defer|meta\.glob)|\bdeclare\s+module\b|\brequire\s*(!|as\s)|_require__|Actual|createRequire|getBuiltinModule|require\.context|@import\s/;

/** Bundlers' ways to import whatever fits a pattern. */
const IMPORTS_MANY = /^(import\.meta\.(glob|globEager|webpackContext)|require\.context)$/;

/** Others that load a module as `require` does. */
const LIKE_REQUIRE = /^(module\.require|__non_webpack_require__|jest\.requireActual|vi\.importActual)$/;

/** Without brackets and type assertions. */
const bare = (node: ts.Node): ts.Node =>
  ts.isParenthesizedExpression(node) || ts.isAssertionExpression(node) || ts.isNonNullExpression(node)
    ? bare(node.expression)
    : node;

function literalText(node: ts.Node | undefined): string | undefined {
  if (node && ts.isLiteralTypeNode(node)) return literalText(node.literal);
  return node && ts.isStringLiteralLike(node) ? node.text : undefined;
}

const lastName = (node: ts.Node): string | undefined =>
  ts.isPropertyAccessExpression(node) ? node.name.text : ts.isIdentifier(node) ? node.text : undefined;

const isCallOf = (node: ts.Node | undefined, names: ReadonlySet<string>): boolean =>
  !!node && ts.isCallExpression(node) && names.has(lastName(node.expression) ?? '');

/** The names by which a file calls `require`, and those by which it calls `createRequire`. */
type RequireNames = Record<'requires' | 'makers', ReadonlySet<string>>;

function requireNames(source: ts.SourceFile): RequireNames {
  const [requires, makers] = [new Set(['require']), new Set(['createRequire'])];
  const visit = (node: ts.Node): void => {
    const isRenaming = ts.isImportSpecifier(node) || ts.isBindingElement(node);
    if (isRenaming && node.propertyName?.getText(source) === 'createRequire') makers.add(node.name.getText(source));
    if (ts.isVariableDeclaration(node) && isCallOf(node.initializer, makers)) requires.add(node.name.getText(source));
    ts.forEachChild(node, visit);
  };
  if (source.text.includes('createRequire')) visit(source);
  return { requires, makers };
}

function callForm(
  call: ts.CallExpression,
  source: ts.SourceFile,
  { requires, makers }: RequireNames,
): Import['form'] | undefined {
  const callee = bare(call.expression);
  if (callee.kind === ts.SyntaxKind.ImportKeyword || ts.isMetaProperty(callee)) return 'import()';
  const name = lastName(callee) ?? '';
  const isRequire =
    (ts.isIdentifier(callee) && requires.has(name)) ||
    isCallOf(callee, makers) ||
    (/require|Actual/.test(name) && LIKE_REQUIRE.test(callee.getText(source)));
  return isRequire || name === 'getBuiltinModule' ? 'require' : undefined;
}

/** The names that a node's JSDoc comments import. The parser keeps those in a field that its types leave out. */
function importedInComments(node: ts.Node): ts.Node[] {
  const found: ts.Node[] = [];
  const visit = (inner: ts.Node): void => {
    if (ts.isImportTypeNode(inner)) found.push(inner.argument);
    else if (ts.isJSDocImportTag(inner)) found.push(inner.moduleSpecifier);
    ts.forEachChild(inner, visit);
  };
  const comments = fieldOf(node, 'jsDoc');
  if (Array.isArray(comments)) comments.forEach(visit);
  return found;
}

type Directive = Omit<Import, 'range'> & ts.TextRange;

/** What the comments at the top of a file make the compiler bring in. */
function directivesOf({ referencedFiles, typeReferenceDirectives, text }: ts.SourceFile): Directive[] {
  const directives: Directive[] = [];
  for (const { fileName, pos, end } of referencedFiles)
    directives.push({ form: 'reference', specifier: fileName.replace(/^(?!\.{0,2}[/\\])/, './'), pos, end });
  for (const { fileName, pos, end } of typeReferenceDirectives)
    directives.push({ form: 'reference types', specifier: fileName, pos, end });
  for (const { pos, end } of ts.getLeadingCommentRanges(text, 0) ?? []) {
    const [, name] = /^[ \t/*]*@jsxImportSource[ \t]+([^\s*]+)/m.exec(text.slice(pos, end)) ?? [];
    if (name) directives.push({ form: 'jsxImportSource', specifier: `${name}/jsx-runtime`, pos, end });
  }
  return directives;
}

/** Everything that a file imports. It is parsed, and never run. */
export function readScript(file: string, text: string): Script {
  const component = isComponent(file) ? readComponent(text) : undefined;
  const goesDeep = HAS_INNER_IMPORTS.test(text);
  // Only JavaScript takes its types from comments.
  const readsComments = goesDeep && /\.[cm]?jsx?$/.test(file);
  const source = ts.createSourceFile(file + (component?.ending ?? ''), component?.code ?? text, {
    languageVersion: ts.ScriptTarget.Latest,
    jsDocParsingMode: readsComments ? ts.JSDocParsingMode.ParseAll : ts.JSDocParsingMode.ParseNone,
  });
  const rangeOf = (start: number, end: number): Location => {
    const [from, to] = [source.getLineAndCharacterOfPosition(start), source.getLineAndCharacterOfPosition(end)];
    return {
      startLine: from.line + 1,
      startColumn: from.character + 1,
      endLine: to.line + 1,
      endColumn: to.character + 1,
    };
  };
  const imports = directivesOf(source).map(({ form, specifier, pos, end }): Import => ({
    specifier,
    form,
    range: rangeOf(pos, end),
  }));
  for (const { specifier, start, end } of component?.linked ?? [])
    imports.push({ specifier, form: 'script src', range: rangeOf(start, end) });
  const ambient: string[] = [];
  let part: Omit<Fragment, 'node'> = { source, offset: 0 };
  const add = (form: Import['form'], node: ts.Node, isComputed = false): void => {
    if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].forEach((branch) => add(form, branch));
    imports.push({
      specifier: isComputed ? undefined : literalText(node),
      form,
      range: rangeOf(part.offset + node.getStart(part.source), part.offset + node.end),
      isInMarkup: part.source !== source,
    });
  };
  const requires = requireNames(source);
  const visit = (node: ts.Node): void => {
    if (readsComments) for (const name of importedInComments(node)) add('JSDoc import', name);
    if (ts.isImportDeclaration(node))
      add(
        node.importClause?.phaseModifier === ts.SyntaxKind.TypeKeyword ? 'import type' : 'import',
        node.moduleSpecifier,
      );
    else if (ts.isExportDeclaration(node) && node.moduleSpecifier) add('export from', node.moduleSpecifier);
    else if (ts.isExternalModuleReference(node)) add('require', node.expression);
    else if (ts.isImportTypeNode(node)) add('import type', node.argument);
    else if (ts.isModuleDeclaration(node) && ts.isStringLiteral(node.name)) {
      ambient.push(node.name.text);
      // In a module, it adds to the one that it names.
      if (ts.isExternalModule(source)) add('declare module', node.name);
    } else if (ts.isCallExpression(node) && node.arguments[0]) {
      const form = callForm(node, part.source, requires);
      if (form) add(form, bare(node.arguments[0]));
      else if (
        /glob|context/i.test(lastName(node.expression) ?? '') &&
        IMPORTS_MANY.test(node.expression.getText(part.source))
      )
        add('import()', node.arguments[0], true);
    }
    if (goesDeep) ts.forEachChild(node, visit);
  };
  ts.forEachChild(source, visit);
  if (component && HAS_INNER_IMPORTS.test(component.markup))
    for (const fragment of expressionsIn(file, component.markup)) {
      part = fragment;
      visit(fragment.node);
    }
  const error = firstSyntaxError(source);
  return {
    imports,
    ambient,
    syntaxError: error && { message: error.message, range: rangeOf(error.start, error.start) },
  };
}
