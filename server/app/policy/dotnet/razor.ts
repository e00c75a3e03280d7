import path from 'node:path';
import { blank, codeOnly, readCode, type CSharpFile } from './csharp';

/** A directive, the start of a block of code, a component's tag, or an expression. */
const CODE_IN_MARKUP =
  /^[ \t]*@(?<directive>using|inject|model|inherits|implements|layout|attribute)\b(?<rest>.*)|(?<block>@(?:code|functions)?\s*(?=\{))|<(?<tag>\p{Lu}[\w.]*)|(?<!\w)@\(?(?:new )?(?<expression>[\w.]+)/gmu;

/** Just past the brace that closes the one at `open`. */
function endOfBlock(text: string, open: number): number {
  let depth = 0;
  for (const { 0: brace, index } of text.slice(open).matchAll(/[{}]/g))
    if ((depth += brace === '{' ? 1 : -1) === 0) return open + index + 1;
  return text.length;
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
    at = block ? endOfBlock(text, index + whole.length) : index + whole.length;
    const written = directive ? `${isShared ? 'global ' : ''}${directive} ${rest}` : (tag ?? expression);
    code += `${codeOnly(written ?? text.slice(index + 1, at))};`;
  }
  return readCode(code);
}
