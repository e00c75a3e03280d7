import path from 'node:path';
import type { SourceFiles } from '../source-files';
import { truthOf, type Truth } from './conditions';
import { pathFrom, spelledOnDisk } from './paths';
import { callFunction, callMethod } from './property-functions';

/** Stands in a value for a part that only MSBuild could work out. No XML file can hold it. */
export const UNKNOWN = '\0';
export const isKnown = (value: string): boolean => !value.includes(UNKNOWN);

const LONGEST_VALUE = 100_000;
/** Set by the SDK or the build's host, in ways that we cannot see. */
const HOST_PROPERTY =
  /^(msbuild|os$|nuget|netcore|visualstudio|vs[a-z]|pkg|targetframework(identifier|version|moniker)$|targetplatform|usingmicrosoft|ispackable$)/;

/** Just past the parenthesis that closes the one at `open`. */
function closeOf(text: string, open: number): number {
  for (let [at, depth] = [open, 0]; at < text.length; at++) {
    if (text[at] === '(') depth++;
    else if (text[at] === ')' && --depth === 0) return at + 1;
  }
  return text.length + 1;
}

/** Splits text at what `separator` matches, outside quotes and `$(...)`. Matches and the pieces between both count. */
function tokensOf(text: string, separator: RegExp): string[] {
  const tokens = [''];
  for (let [at, quote] = [0, '']; at < text.length;) {
    const found = quote ? undefined : separator.exec(text.slice(at, at + 2))?.[0];
    const length = found?.length ?? (/^[$@%]\(/.test(text.slice(at, at + 2)) ? closeOf(text, at + 1) - at : 1);
    const piece = text.slice(at, (at += length));
    if (found) tokens.push(found, '');
    else tokens[tokens.length - 1] += piece;
    if (piece === quote) quote = '';
    else if (!quote && /^['"`]$/.test(piece)) quote = piece;
  }
  return tokens.map((token) => token.trim()).filter(Boolean);
}

/** The properties of one project, with the part of MSBuild's expressions that needs no code to be run. */
export class Properties {
  /** Whether a condition that it was asked about singles out its configuration, or may do so. */
  namesConfiguration = false;
  private readonly values = new Map<string, string>();
  private readonly fixed: ReadonlySet<string>;

  constructor(
    private readonly files: SourceFiles,
    private readonly project: string,
    globals: Readonly<Record<string, string | undefined>>,
  ) {
    const { dir, base, name, ext } = path.parse(project);
    const all = {
      MSBuildProjectFullPath: project,
      MSBuildProjectDirectory: dir,
      MSBuildProjectFile: base,
      MSBuildProjectName: name,
      MSBuildProjectExtension: ext,
      ProjectDir: `${dir}/`,
      ...globals,
    };
    for (const [key, value] of Object.entries(all)) if (value !== undefined) this.values.set(key.toLowerCase(), value);
    this.fixed = new Set(this.values.keys());
    this.set('Platform', 'AnyCPU');
  }

  set(name: string, value: string): void {
    if (!this.fixed.has(name.toLowerCase())) this.values.set(name.toLowerCase(), value);
  }

  /** Sets those that are still empty. */
  setDefaults(defaults: Readonly<Record<string, string>>): void {
    for (const [name, value] of Object.entries(defaults))
      if (!this.values.get(name.toLowerCase())) this.set(name, value);
  }

  isOn(name: string): boolean {
    return this.get(name).toLowerCase() === 'true';
  }

  isOff(name: string): boolean {
    return this.get(name).toLowerCase() === 'false';
  }

  get(name: string, file = this.project): string {
    const key = name.toLowerCase();
    if (key === 'msbuildthisfiledirectory') return `${path.dirname(file)}/`;
    if (key === 'msbuildthisfile') return path.basename(file);
    if (key === 'msbuildthisfilename') return path.parse(file).name;
    if (key === 'msbuildthisfilefullpath') return file;
    return this.values.get(key) ?? (HOST_PROPERTY.test(key) ? UNKNOWN : '');
  }

  /** `file` is the one that the text stands in. */
  expand(text: string, file: string, depth = 0): string {
    let expanded = '';
    for (let at = 0; at < text.length;) {
      if (expanded.length > LONGEST_VALUE || depth > 20) return UNKNOWN;
      const end = text[at + 1] === '(' && '$@%'.includes(text[at]!) ? closeOf(text, at + 1) : at + 1;
      if (end === at + 1) expanded += text[at];
      else expanded += text[at] === '$' ? this.evaluate(text.slice(at + 2, end - 1).trim(), file, depth + 1) : UNKNOWN;
      at = end;
    }
    return expanded;
  }

  /** Leaves out each entry that starts with an unset property, such as a folder of the SDK's. Its rest would take in everything. */
  expandPatterns(list: string, file: string): string {
    const entries = /(?<=^|;)\s*\$\((\w+)\)[^;]*/g;
    return this.expand(
      list.replace(entries, (entry, name: string) => (this.get(name, file) ? entry : '')),
      file,
    );
  }

  /** A relative path starts at `folder`. */
  holds(condition: string | undefined, file: string, folder = path.dirname(this.project)): Truth {
    if (!condition?.trim()) return true;
    const value = (token = UNKNOWN): string => this.expand(token.replace(/^'(.*)'$/s, '$1'), file);
    const term = (tokens: string[]): Truth => {
      const first = tokens.shift();
      if (tokens[0] === '(') {
        const argument = value(tokens.splice(0, 3)[1]);
        if (first?.toLowerCase() !== 'exists' || !isKnown(argument)) return undefined;
        const target = spelledOnDisk(this.files, pathFrom(folder, argument));
        return argument.trim() !== '' && (this.files.isFile(target) || this.files.isFolder(target));
      }
      const [operator, other] = /^([=!]=|[<>]=?)$/.test(tokens[0] ?? '') ? tokens.splice(0, 2) : ['==', 'true'];
      const [left, right] = [value(first).toLowerCase(), value(other).toLowerCase()];
      this.namesConfiguration ||= this.singlesOutConfiguration(`${first} ${other}`, left, right);
      return isKnown(left + right) && /^[=!]/.test(operator!) ? (left === right) === (operator === '==') : undefined;
    };
    return truthOf(tokensOf(condition, /^([=!<>]=|[()!<>\s])/), { and: 'and', or: 'or', term });
  }

  /** `left` and `right` are the values of a comparison, in lower case. The platform beside a name does not count. */
  private singlesOutConfiguration(written: string, left: string, right: string): boolean {
    const name = this.get('Configuration').toLowerCase();
    if ([left, right].every((side) => side.split('|').includes(name))) return true;
    const passes = left === 'true' || !isKnown(left) || (left === right && left !== 'false');
    return passes && /\$\(\s*Configuration\b/i.test(written);
  }

  private evaluate(expression: string, file: string, depth: number): string {
    const [, owner, name] = /^(?:\[([\w.]+)\]::)?([\w-]+)/.exec(expression) ?? [];
    if (name === undefined) return UNKNOWN;
    let rest = expression.slice(expression.indexOf(name, owner ? owner.length + 4 : 0) + name.length).trim();
    const takeArguments = (): string[] => {
      const end = rest.startsWith('(') ? closeOf(rest, 0) : 0;
      const tokens = tokensOf(rest.slice(1, Math.max(end - 1, 1)), /^,/).filter((token) => token !== ',');
      rest = rest.slice(end);
      return tokens.map((token) => this.expand(token.replace(/^(['"`])(.*)\1$/s, '$2'), file, depth));
    };
    const resultOf = (call: (args: string[]) => string | boolean | undefined): string => {
      const args = takeArguments();
      return isKnown(args.join()) ? String(call(args) ?? UNKNOWN) : UNKNOWN;
    };
    const site = { files: this.files, project: this.project, file };
    let value = owner ? resultOf((args) => callFunction(name.toLowerCase(), args, site)) : this.get(name, file);
    for (let method; (method = /^\.(\w+)/.exec(rest)?.[1]);) {
      rest = rest.slice(method.length + 1);
      if (!isKnown(value)) return UNKNOWN;
      const [text, key] = [value, method.toLowerCase()];
      value = resultOf((args) => callMethod(text, key, args));
    }
    return rest === '' ? value : UNKNOWN;
  }
}
