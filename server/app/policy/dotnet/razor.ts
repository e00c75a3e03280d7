import path from 'node:path';
import { blank, codeOnly, readCode, type CSharpFile } from './csharp';

/** A directive, the start of a block of code, a component's tag, or an expression up to its parentheses. */
const CODE_IN_MARKUP =
  /^[ \t]*@(?<directive>using|inject|model|inherits|implements|layout|attribute)\b(?<rest>.*)|(?<block>@(?:code|functions)?\s*(?=\{))|<(?<tag>\p{Lu}[\w.]*)|(?<!\w)@(?<expression>(?:await |new )?[\w.]+|(?=\())(?:(?<=@(?:if|for|foreach|while|switch))\s*)?/gmu;

/** Just past the brace or parenthesis that closes the one at `open`, if any does. */
function closeOf(text: string, open: number): number | undefined {
  let depth = 0;
  for (const { 0: mark, index } of text.slice(open).matchAll(text[open] === '{' ? /[{}]/g : /[()]/g))
    if ((depth += mark === text[open] ? 1 : -1) === 0) return open + index + 1;
  return undefined;
}

/** `folderNamespace` is the namespace of a component that names none. */
export function readRazor(file: string, source: string, folderNamespace: string): CSharpFile {
  const text = source.replace(/\r\n?/g, '\n').replace(/@\*[^]*?\*@/g, blank);
  const { name, ext } = path.parse(file);
  const isShared = /^_(View)?Imports$/i.test(name);
  const namespace = /^[ \t]*@namespace\s+([\w.]+)/m.exec(text)?.[1] ?? folderNamespace;
  let [code, at] = [/razor/i.test(ext) && !isShared ? `namespace ${namespace}; class ${name};` : '', 0];
  for (const { 0: whole, index, groups = {} } of text.matchAll(CODE_IN_MARKUP)) {
    if (index < at) continue;
    const { directive, rest, block, tag, expression } = groups;
    code += blank(text.slice(at, index));
    at = index + whole.length;
    if (block) at = closeOf(text, at) ?? text.length;
    else if (expression !== undefined && text[at] === '(') at = closeOf(text, at) ?? at;
    const written = directive ? `${isShared ? 'global ' : ''}${directive} ${rest}` : tag;
    code += `${codeOnly(written ?? text.slice(index + 1, at))};`;
  }
  return readCode(code);
}
