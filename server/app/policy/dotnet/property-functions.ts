import path from 'node:path';
import { RE2JS, RE2JSSyntaxException } from 're2js';
import type { SourceFiles } from '../source-files';
import { compareVersions, frameworkOf, isCompatible } from './frameworks';
import { pathFrom } from './paths';

/** The functions of MSBuild's expressions that need no code to be run. Each gives undefined for what it cannot tell. */

type Result = string | boolean | undefined;
type Arguments = readonly string[];

/** Where a function is called. */
export interface CallSite {
  readonly files: SourceFiles;
  readonly project: string;
  readonly file: string;
}

const comparing =
  (test: (text: string, part: string) => boolean) =>
  (text: string, [part = '', comparison = '']: Arguments): boolean =>
    /IgnoreCase$/i.test(comparison) ? test(text.toLowerCase(), part.toLowerCase()) : test(text, part);

const STRING_METHODS = new Map<string, (text: string, args: Arguments) => Result>([
  ['contains', comparing((text, part) => text.includes(part))],
  ['startswith', comparing((text, part) => text.startsWith(part))],
  ['endswith', comparing((text, part) => text.endsWith(part))],
  ['equals', comparing((text, other) => text === other)],
  ['replace', (text, [old = '', fresh = '', more]) => (more ? undefined : text.replaceAll(old, () => fresh))],
  ['tolower', (text) => text.toLowerCase()],
  ['tolowerinvariant', (text) => text.toLowerCase()],
  ['toupper', (text) => text.toUpperCase()],
  ['toupperinvariant', (text) => text.toUpperCase()],
  ['trim', (text, characters) => (characters.length === 0 ? text.trim() : undefined)],
]);

const VERSION_TESTS = new Map<string, (lead: number) => boolean>([
  ['versionequals', (lead) => lead === 0],
  ['versionnotequals', (lead) => lead !== 0],
  ['versiongreaterthan', (lead) => lead > 0],
  ['versiongreaterthanorequals', (lead) => lead >= 0],
  ['versionlessthan', (lead) => lead < 0],
  ['versionlessthanorequals', (lead) => lead <= 0],
]);

/** RE2 takes linear time, and refuses what of .NET's syntax it lacks. */
function isMatch(text: string, pattern: string): Result {
  try {
    return RE2JS.compile(pattern).matcher(text).find();
  } catch (error) {
    if (error instanceof RE2JSSyntaxException) return undefined;
    throw error;
  }
}

/** `name` is in lower case. */
export const callMethod = (text: string, name: string, args: Arguments): Result =>
  STRING_METHODS.get(name)?.(text, args);

/** `name` is in lower case, and without its class. */
export function callFunction(name: string, args: Arguments, { files, project, file }: CallSite): Result {
  const [first = '', second = ''] = args;
  const above = (start: string, wanted: string): string | undefined =>
    [...files.upFrom(pathFrom(path.dirname(file), start))].find((folder) => files.isFile(path.join(folder, wanted)));
  const written = first.replaceAll('\\', '/');
  const framework = frameworkOf(first);
  switch (name) {
    case 'getdirectorynameoffileabove':
      return above(first, second) ?? '';
    case 'getpathoffileabove': {
      const found = above(second, first);
      return found ? path.join(found, first) : '';
    }
    case 'normalizepath':
    case 'getfullpath':
      return pathFrom(path.dirname(project), ...args);
    case 'normalizedirectory':
      return `${pathFrom(path.dirname(project), ...args)}/`;
    case 'combine':
      return args.join('/');
    case 'getdirectoryname':
      return written.replace(/\/*[^/]*$/, '');
    case 'getfilename':
      return written.slice(written.lastIndexOf('/') + 1);
    case 'ensuretrailingslash':
      return first.replace(/(?<=[^\\/])$/, '/');
    case 'valueordefault':
      return first || second;
    case 'copy':
      return first;
    case 'isnullorempty':
      return first === '';
    case 'ismatch':
      return args.length === 2 ? isMatch(first, second) : undefined;
    case 'gettargetframeworkidentifier':
      return framework?.identifier;
    case 'gettargetplatformidentifier':
      return framework?.platform;
    case 'istargetframeworkcompatible': {
      const candidate = frameworkOf(second);
      return framework && candidate && isCompatible(framework, candidate);
    }
    default: {
      const lead = compareVersions(first, second);
      return Number.isNaN(lead) ? undefined : VERSION_TESTS.get(name)?.(lead);
    }
  }
}
