import type { Truth } from './conditions';

/** What a target framework's short name, such as `net8.0-windows` or `net472`, says. */
export interface Framework {
  readonly identifier: '.NETCoreApp' | '.NETStandard' | '.NETFramework';
  /** With dots. */
  readonly version: string;
  readonly platform: string;
  readonly platformVersion: string;
}

const SHORT_NAME = /^net(coreapp|standard|)(\d[\d.]*)(?:-([a-z]+)([\d.]*))?$/;
const SYMBOL = /^NET(COREAPP|STANDARD|FRAMEWORK|)(\d[\d_]*?)?(_OR_GREATER)?$/;
const PLATFORM_SYMBOL = /^(WINDOWS|ANDROID|IOS|MACCATALYST|MACOS|TVOS|TIZEN|BROWSER)(\d\w*)?$/;

export function frameworkOf(shortName: string): Framework | undefined {
  const [, family, digits, platform = '', platformVersion = ''] = SHORT_NAME.exec(shortName.trim().toLowerCase()) ?? [];
  if (digits === undefined) return undefined;
  const version = digits.includes('.') ? digits : [...digits.padEnd(2, '0')].join('.');
  const isCore = family === 'coreapp' || parseInt(version) >= 5;
  const identifier = family === 'standard' ? '.NETStandard' : isCore ? '.NETCoreApp' : '.NETFramework';
  return { identifier, version, platform, platformVersion };
}

/** Negative if `a` is the lower. Not a number if either is no version. */
export function compareVersions(a: string, b: string): number {
  const [left, right] = [a, b].map((text) => /^v?(\d+(?:\.\d+){0,3})(?:[-+].*)?$/i.exec(text.trim())?.[1]?.split('.'));
  if (!left || !right) return NaN;
  return [0, 1, 2, 3].map((at) => Number(left[at] ?? 0) - Number(right[at] ?? 0)).find(Boolean) ?? 0;
}

/** Whether a project for `target` can use one for `candidate`. */
export function isCompatible(target: Framework, candidate: Framework): Truth {
  const reaches = (version: string): boolean => compareVersions(target.version, version) >= 0;
  if (target.identifier === candidate.identifier) {
    if (!reaches(candidate.version) || !['', target.platform].includes(candidate.platform)) return false;
    return candidate.platformVersion === '' || undefined;
  }
  if (candidate.identifier !== '.NETStandard') return false;
  const isCore = target.identifier === '.NETCoreApp';
  if (compareVersions(candidate.version, '2.0') > 0) return isCore && reaches('3.0');
  return reaches(isCore ? '2.0' : '4.6.1') || undefined;
}

export const isFrameworkSymbol = (symbol: string): boolean => SYMBOL.test(symbol) || PLATFORM_SYMBOL.test(symbol);

/** Whether the SDK defines such a symbol when it compiles for `target`. */
export function definesSymbol(target: Framework, symbol: string): Truth {
  const [, platform, platformVersion] = PLATFORM_SYMBOL.exec(symbol) ?? [];
  if (platform) return platform.toLowerCase() === target.platform && (!platformVersion || undefined);
  const [, family = '', digits, orGreater] = SYMBOL.exec(symbol) ?? [];
  if (!digits)
    return family
      ? target.identifier.toUpperCase() === `.NET${family}`
      : target.identifier === '.NETCoreApp' && parseInt(target.version) >= 5;
  const named = frameworkOf(`net${family}${digits.replaceAll('_', '.')}`);
  if (named?.identifier !== target.identifier) return false;
  const lead = compareVersions(target.version, named.version);
  return orGreater ? lead >= 0 : lead === 0;
}
