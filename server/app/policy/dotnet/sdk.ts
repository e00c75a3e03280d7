import path from 'node:path';
import type { Truth } from './conditions';
import { definesSymbol, frameworkOf, isFrameworkSymbol } from './frameworks';
import { isKnown, UNKNOWN, type Properties } from './properties';

const COMMON_USINGS =
  'System System.Collections.Generic System.IO System.Linq System.Net.Http System.Threading System.Threading.Tasks';
const extensions = (...names: string[]): string[] => names.map((name) => `Microsoft.Extensions.${name}`);
const HOSTING_USINGS = extensions('Configuration', 'DependencyInjection', 'Hosting', 'Logging');

/** By what follows `Microsoft.NET.Sdk.` in its name. */
const FLAVOURS: Readonly<Record<string, { isProgram?: true; hasPages?: true; usings: readonly string[] }>> = {
  Web: {
    isProgram: true,
    hasPages: true,
    usings: [
      ...HOSTING_USINGS,
      'System.Net.Http.Json',
      ...['Builder', 'Hosting', 'Http', 'Routing'].map((name) => `Microsoft.AspNetCore.${name}`),
    ],
  },
  Worker: { isProgram: true, usings: HOSTING_USINGS },
  BlazorWebAssembly: {
    isProgram: true,
    hasPages: true,
    usings: extensions('Configuration', 'DependencyInjection', 'Logging'),
  },
  Razor: { hasPages: true, usings: [] },
};
const OWN_SDK = /^Microsoft\.NET\.Sdk(\.(Web|Worker|BlazorWebAssembly|Razor|WindowsDesktop))?$/i;

const LANGUAGES: Readonly<Record<string, string>> = { '.csproj': 'C#', '.fsproj': 'F#', '.vbproj': 'VB' };
const OPTIMIZE = new Map([
  ['debug', 'false'],
  ['release', 'true'],
]);
/** Conditions may read these, and what the SDK makes of them is too intricate to follow. */
const UNFOLLOWED = 'LangVersion Version PackageVersion DebugType DebugSymbols';

/** What the SDKs that a project asks for add to it. With none, it is an old-style project. */
export class Sdk {
  private readonly names: string[] = [];

  constructor(
    private readonly properties: Properties,
    private readonly project: string,
  ) {}

  get isUsed(): boolean {
    return this.names.length > 0;
  }

  /** Whether pages are compiled as parts of ASP.NET. Otherwise they are templates. */
  get hasPages(): boolean {
    return this.flavours.some(({ hasPages }) => hasPages);
  }

  /** `list` is as an attribute gives it, each name with its version, if any. */
  add(list: string): void {
    this.names.push(...list.split(';').flatMap((name) => name.replace(/\/.*/s, '').trim() || []));
  }

  /** Before Directory.Build.props. */
  announce(): void {
    if (!this.isUsed || !this.isOwn) return;
    this.properties.set('UsingMicrosoftNETSdk', 'true');
    for (const name of Object.keys(FLAVOURS))
      this.properties.set(
        `UsingMicrosoftNETSdk${name}`,
        (name === 'Razor' ? this.hasPages : this.is(name)) ? 'true' : '',
      );
  }

  /** Between Directory.Build.props and the project's own text. */
  setEarlyDefaults(): void {
    const { properties } = this;
    const { name } = path.parse(this.project);
    properties.setDefaults({ AssemblyName: name, RootNamespace: name.replaceAll(' ', '_') });
    properties.setDefaults({ OutputType: this.isOwn ? 'Library' : UNKNOWN });
    if (!this.isUsed) return;
    properties.setDefaults({ Optimize: OPTIMIZE.get(properties.get('Configuration').toLowerCase()) ?? UNKNOWN });
    this.define('TRACE');
    if (!this.flavours.some(({ isProgram }) => isProgram)) return;
    properties.set('OutputType', 'Exe');
    properties.setDefaults({ IsPackable: 'false' });
  }

  /** Between that text and Directory.Build.targets. A test framework's package sets properties once it is restored. */
  setLateDefaults(hasTestPackage: boolean): void {
    const { properties } = this;
    const { name, ext } = path.parse(this.project);
    const TargetName = properties.get('AssemblyName');
    properties.setDefaults({ ProjectName: name, TargetName, Language: LANGUAGES[ext.toLowerCase()] ?? UNKNOWN });
    if (!this.isUsed) return;
    const isPlain = this.isOwn && !hasTestPackage;
    properties.setDefaults({
      PackageId: TargetName,
      IsPackable: isPlain ? 'true' : UNKNOWN,
      IsPublishable: isPlain ? 'true' : UNKNOWN,
      IsTestProject: hasTestPackage || this.names.some((one) => /test/i.test(one)) ? UNKNOWN : '',
      ...Object.fromEntries(UNFOLLOWED.split(' ').map((one) => [one, UNKNOWN])),
    });
    if (hasTestPackage && properties.get('OutputType') === 'Library') properties.set('OutputType', UNKNOWN);
    this.define(this.configurationSymbol);
    const framework = frameworkOf(properties.get('TargetFramework'));
    if (framework)
      properties.setDefaults({
        TargetFrameworkIdentifier: framework.identifier,
        TargetFrameworkVersion: `v${framework.version}`,
        TargetFrameworkMoniker: `${framework.identifier},Version=v${framework.version}`,
        TargetPlatformIdentifier: framework.identifier === '.NETCoreApp' ? framework.platform : UNKNOWN,
      });
  }

  define(symbol: string): void {
    this.properties.set('DefineConstants', [this.properties.get('DefineConstants'), symbol].filter(Boolean).join(';'));
  }

  /** The namespaces that every file imports. */
  get usings(): string[] {
    if (!this.isUsed || !/^(enable|true)$|\0/i.test(this.properties.get('ImplicitUsings'))) return [];
    const lacking = [
      ...(this.properties.isOn('UseWPF') ? ['System.IO', 'System.Net.Http'] : []),
      ...(this.properties.get('TargetFrameworkIdentifier') === '.NETFramework' ? ['System.Net.Http'] : []),
    ];
    return [
      ...COMMON_USINGS.split(' ').filter((name) => !lacking.includes(name)),
      ...this.flavours.flatMap(({ usings }) => usings),
      ...(this.properties.isOn('UseWindowsForms') ? ['System.Drawing', 'System.Windows.Forms'] : []),
    ];
  }

  /** Besides .NET itself. */
  get frameworkReferences(): string[] {
    const { properties } = this;
    const isOld = /^\.NET(Framework|Standard)$/.test(properties.get('TargetFrameworkIdentifier'));
    if (!this.isUsed || isOld || properties.isOn('DisableImplicitFrameworkReferences')) return [];
    const desktop = ['WPF', 'WindowsForms'].filter((name) => properties.isOn(`Use${name}`));
    return [
      ...(this.is('Web') ? ['Microsoft.AspNetCore.App'] : []),
      ...desktop.flatMap((name) => ['Microsoft.WindowsDesktop.App', `Microsoft.WindowsDesktop.App.${name}`]),
    ];
  }

  /** Tells whether a symbol of `#if` is defined. */
  get symbols(): (symbol: string) => Truth {
    const constants = this.properties.get('DefineConstants');
    const defined = new Set([...constants.split(/[;,\s]+/), this.configurationSymbol]);
    const isFollowed = this.isUsed && !this.properties.isOn('DisableImplicitFrameworkDefines');
    const framework = isFollowed ? frameworkOf(this.properties.get('TargetFramework')) : undefined;
    return (symbol) => {
      if (defined.has(symbol)) return true;
      const isBySdk = isFrameworkSymbol(symbol) && framework && definesSymbol(framework, symbol);
      return isBySdk === false && !isKnown(constants) ? undefined : isBySdk;
    };
  }

  private get isOwn(): boolean {
    return this.names.every((name) => OWN_SDK.test(name));
  }

  private get flavours(): (typeof FLAVOURS)[string][] {
    return Object.entries(FLAVOURS).flatMap(([name, flavour]) => (this.is(name) ? flavour : []));
  }

  private get configurationSymbol(): string {
    return this.properties.get('Configuration').toUpperCase().replace(/\W/g, '_');
  }

  private is(flavour: string): boolean {
    return this.names.some((name) => name.toLowerCase().endsWith(`.sdk.${flavour.toLowerCase()}`));
  }
}
