import path from 'node:path';
import { readCode, type CSharpFile } from './csharp';
import { codeOfPage } from './razor-code';

export const isPage = (file: string): boolean => /\.(razor|cshtml)$/i.test(file);

/** Its directives hold for other pages. */
export const isSharedPage = (file: string): boolean => /^_(View)?Imports$/i.test(path.parse(file).name);

export const namespaceNamedIn = (page: string): string | undefined => /^[ \t]*@namespace\s+([\w.]+)/m.exec(page)?.[1];

/** The namespaces that ASP.NET builds a page on, and imports into it. */
export function basesOfPage(file: string): string[] {
  if (isSharedPage(file)) return [];
  const names = /\.razor$/i.test(file) ? ['Components'] : ['Mvc', 'Mvc.Rendering', 'Mvc.ViewFeatures'];
  return names.map((name) => `Microsoft.AspNetCore.${name}`);
}

/** The assemblies that a page takes tag helpers from. */
export function tagHelpersIn(source: string): { assembly: string; line: number }[] {
  return source
    .replace(/@\*[^]*?\*@/g, (comment) => comment.replace(/[^\r\n]/g, ''))
    .split(/\r\n?|\n/)
    .flatMap((text, at) => {
      const assembly = /^\s*@addTagHelper\s[^,]*,\s*([\w.-]+)/.exec(text)?.[1];
      return assembly ? { assembly, line: at + 1 } : [];
    });
}

/** `folderNamespace` is the namespace of a component that names none. */
export function readRazor(file: string, source: string, folderNamespace: string): CSharpFile {
  const text = source.replace(/\r\n?/g, '\n');
  const { name, ext } = path.parse(file);
  const isShared = isSharedPage(file);
  const namespace = namespaceNamedIn(text) ?? folderNamespace;
  const head = /razor/i.test(ext) && !isShared ? `namespace ${namespace}; class ${name};` : '';
  return readCode(head + codeOfPage(text, isShared));
}
