import path from 'node:path';
import type { SourceFiles } from '../source-files';

const PROPERTY_SWITCH = /(?<=^|\s)(?:--?|\/)p(?:roperty)?:((?:"[^"]*"|[^\s"])+)/gi;
const SETTING = /([\w.-]+)=((?:"[^"]*"|[^;,"])*)/g;

/** The properties that the nearest Directory.Build.rsp gives to a build of `input`. */
export function switchesFor(files: SourceFiles, input: string): Record<string, string> {
  const file = files.nearest(path.dirname(input), 'Directory.Build.rsp');
  const text = (file && files.text(file)?.replace(/^\s*#.*/gm, '')) ?? '';
  return Object.fromEntries(
    [...text.matchAll(PROPERTY_SWITCH)]
      .flatMap(([, list = '']) => [...list.replace(/^"(.*)"$/, '$1').matchAll(SETTING)])
      .map(([, name = '', value = '']) => [name, value.replaceAll('"', '')]),
  );
}
