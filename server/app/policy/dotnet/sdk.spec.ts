import { expect } from 'chai';
import { found, LEDGER, PAGE, reference, run, WEB } from '../../../../tests/support/dotnet-shop';

/** The expected values are what MSBuild of the .NET 10 SDK gives for the same files. */
describe('what the SDK and MSBuild make of a project', () => {
  const projectOf = ({ sdk = '', framework = 'net8.0', properties = '', body = '' } = {}) => ({
    [WEB]: `<Project Sdk="Microsoft.NET.Sdk${sdk}"><PropertyGroup><TargetFramework>${framework}</TargetFramework>
      <ImplicitUsings>enable</ImplicitUsings>${properties}</PropertyGroup>${body}</Project>`,
  });
  const items = (text, condition = '') => `<ItemGroup Condition="${condition}">${text}</ItemGroup>`;
  const shared = (ending, text) => ({ [`src/Orders/Web/Directory.Build.${ending}`]: `<Project>${text}</Project>` });
  const outcomeOf = async (...args) => (await run(...args)).gateOutcome;
  const [HOLDS, FAILS, UNKNOWN] = ['failed', 'passed', 'not-evaluated'];
  const OLD_DATA = '<PackageReference Include="Old.Data" />';
  const TEST_SDK = items('<PackageReference Include="Microsoft.NET.Test.Sdk" />');
  const compatible = (name) => `$([MSBuild]::IsTargetFrameworkCompatible('$(TargetFramework)', '${name}'))`;

  it('gives conditions the properties that it sets, and the results of functions', async () => {
    for (const [condition, outcome, project] of [
      ["'$(OutputType)' == 'Exe'", HOLDS, { sdk: '.Web' }],
      ["'$(OutputType)' == 'Library'", FAILS, { sdk: '.Worker' }],
      ["'$(OutputType)' == 'Exe'", UNKNOWN, { sdk: ';Other.Sdk/1.0' }],
      ["$(PackageId.EndsWith('.Web')) and $(IsPackable) and $(IsPublishable) and !$(Optimize)", HOLDS],
      ["'$(IsPackable)' == 'true' or !$(UsingMicrosoftNETSdkWeb)", FAILS, { sdk: '.Web' }],
      ["'$(UsingMicrosoftNETSdkWeb)' == 'true' or '$(IsTestProject)' == 'true'", FAILS],
      ["'$(IsTestProject)' == 'true'", UNKNOWN, { body: TEST_SDK }],
      ["$(DefineConstants.Contains('DEBUG'))", HOLDS],
      ["'$(TargetFrameworkMoniker)' == '.NETFramework,Version=v4.7.2'", HOLDS, { framework: 'net472' }],
      ["'$(TargetPlatformIdentifier)' == 'Windows'", HOLDS, { framework: 'net8.0-windows10.0.19041' }],
      [`${compatible('net6.0')} and ${compatible('netstandard2.1')} and !${compatible('net10.0')}`, HOLDS],
      [`${compatible('net48')} or ${compatible('net8.0-ios')}`, FAILS],
      [compatible('netstandard2.1'), FAILS, { framework: 'net48' }],
      ["$([MSBuild]::VersionGreaterThan($(TargetFrameworkVersion), '9.0'))", HOLDS, { framework: 'net10.0' }],
      ["$(MSBuildProjectName.EndsWith('.web', StringComparison.OrdinalIgnoreCase))", HOLDS],
      ["$(MSBuildProjectName.EndsWith('.web', StringComparison.Ordinal))", FAILS],
      ["$([System.Text.RegularExpressions.Regex]::IsMatch($(MSBuildProjectName), 'Tests$'))", FAILS],
      ["$([System.Text.RegularExpressions.Regex]::IsMatch($(MSBuildProjectName), '(?=Web)'))", UNKNOWN],
      ["$([System.IO.Path]::GetDirectoryName($(MSBuildProjectDirectory)).EndsWith('Orders'))", HOLDS],
    ]) {
      const files = { ...projectOf(project), ...shared('targets', items(OLD_DATA, condition)) };
      expect(await outcomeOf('AG005', files), condition).to.equal(outcome);
    }
  });

  it('adds its items after Directory.Build.props, which cannot remove them', async () => {
    for (const removal of ['<Using Remove="System.Net.Http" />', '<Compile Remove="*.cs" />']) {
      const files = { ...projectOf(), [PAGE]: 'class P { HttpClient c; }' };
      expect(await found('AG005', { ...files, ...shared('props', items(removal)) })).to.have.length(1);
      expect(await found('AG005', { ...files, ...shared('targets', items(removal)) })).to.deep.equal([]);
    }
  });

  it('compiles what its excludes leave', async () => {
    for (const [folder, properties, count] of [
      ['Old', '<DefaultItemExcludes>$(DefaultItemExcludes);Old\\**</DefaultItemExcludes>', 0],
      ['Old', '<DefaultItemExcludes>$(DefaultItemExcludes);$(Unset)/**</DefaultItemExcludes>', 1],
      ['Old', '<DefaultItemExcludes>$(BaseIntermediateOutputPath)**</DefaultItemExcludes>', 1],
      ['made', '<BaseIntermediateOutputPath>made/</BaseIntermediateOutputPath>', 0],
      ['Bin', '', 1],
    ]) {
      const files = { ...projectOf({ properties }), [`src/Orders/Web/${folder}/A.cs`]: 'using System.Net;' };
      expect(await found('AG005', files), properties).to.have.length(count);
    }
  });

  it('imports and references what the kind of project needs', async () => {
    const [forms, wpf] = ['WindowsForms', 'WPF'].map((name) => ({ properties: `<Use${name}>true</Use${name}>` }));
    for (const [bans, project, code, outcome] of [
      [{ forbiddenNamespaces: 'System.Windows.Forms' }, forms, '', UNKNOWN],
      [{ forbiddenNamespaces: 'Microsoft.Extensions.Logging' }, { sdk: '.BlazorWebAssembly' }, '', UNKNOWN],
      [{ forbiddenNamespaces: 'System.IO' }, wpf, 'class P { Path p; }', FAILS],
      [{ forbiddenNamespaces: 'System.IO' }, {}, 'class P { Path p; }', HOLDS],
      [{ forbiddenNamespaces: 'System.IO' }, {}, 'record P(string Path) { string N => Path.GetFileName(a); }', HOLDS],
      [{ forbiddenNamespaces: 'System.IO' }, {}, 'record P(string Path) { int N => Path.Length + a.File; }', FAILS],
      [{ forbiddenNamespaces: 'System.Net.Http' }, { sdk: '.Web' }, 'app.Run();', FAILS],
      [{ forbiddenNamespaces: 'System.Net.Http' }, { sdk: '.Web' }, 'await client.PostAsJsonAsync(a, b);', HOLDS],
      [{ forbiddenAssemblies: 'Microsoft.AspNetCore.App' }, { sdk: '.Web' }, '', HOLDS],
      [{ forbiddenAssemblies: 'Microsoft.AspNetCore.App' }, {}, '', FAILS],
    ]) {
      const policy = { layers: [], modules: [{ id: 'All', projects: 'src/**', ...bans }] };
      const files = { ...projectOf(project), [PAGE]: code };
      expect(await outcomeOf('AG005', files, { policy }), JSON.stringify(files)).to.equal(outcome);
    }
  });

  it("defines the framework's symbols, so that another's branch is not judged", async () => {
    for (const [framework, on, off] of [
      [
        'net10.0',
        'NET NETCOREAPP NET10_0 NET8_0_OR_GREATER NETCOREAPP3_1_OR_GREATER TRACE',
        'NETFRAMEWORK NET8_0 WINDOWS',
      ],
      ['net472', 'NETFRAMEWORK NET472 NET40_OR_GREATER', 'NET NET48_OR_GREATER NETSTANDARD2_0_OR_GREATER NETWORK'],
      ['netstandard2.0', 'NETSTANDARD NETSTANDARD2_0', 'NETSTANDARD2_1_OR_GREATER NET5_0_OR_GREATER'],
      ['net8.0-windows', 'WINDOWS', 'ANDROID IOS15_0_OR_GREATER'],
    ]) {
      const test = [...on.split(' '), ...off.split(' ').map((symbol) => `!${symbol}`)].join(' && ');
      const code = `#if ${test}\nusing System.Net.Mail;\n#else\nusing System.Net.Sockets;\n#endif`;
      expect(await found('AG005', { ...projectOf({ framework }), [PAGE]: code })).to.deep.equal([
        `AG005 ${WEB} > System.Net.Mail`,
      ]);
    }
  });

  it('checks the frameworks that only some machines build, with the others', async () => {
    const properties = `<TargetFrameworks>net8.0</TargetFrameworks>
      <TargetFrameworks Condition="'$(OS)' == 'Windows_NT'">$(TargetFrameworks);net48</TargetFrameworks>`;
    for (const [name, outcome] of Object.entries({ 'net8.0': HOLDS, net48: HOLDS, net35: FAILS })) {
      const body = items(OLD_DATA, `'$(TargetFramework)' == '${name}'`);
      expect(await outcomeOf('AG005', projectOf({ framework: '', properties, body })), name).to.equal(outcome);
    }
  });

  it("follows a reference's metadata through conditions and updates", async () => {
    const onlyOrders = (condition) =>
      reference(LEDGER).replace(
        '/>',
        `><ReferenceOutputAssembly Condition="${condition}">false</ReferenceOutputAssembly></ProjectReference>`,
      );
    const update = (value) => reference(LEDGER, `ReferenceOutputAssembly="${value}"`).replace('Include', 'Update');
    for (const [body, outcome] of [
      [onlyOrders("'$(Configuration)' == 'Release'"), HOLDS],
      [onlyOrders("'$(Configuration)' == 'Debug'"), FAILS],
      [onlyOrders("'$(OS)' == 'Unix'"), UNKNOWN],
      [reference(LEDGER) + update(false), FAILS],
      [onlyOrders('true') + update(true), HOLDS],
    ])
      expect(await outcomeOf('AG001', projectOf({ body })), body).to.equal(outcome);
  });

  it('minds what a target adds, unless that is generated', async () => {
    for (const [item, outcome] of [
      [OLD_DATA, UNKNOWN],
      [OLD_DATA.replace('/>', `Condition="'$(Configuration)' == 'Release'" />`), FAILS],
      ['<Compile Include="../*.cs" />', FAILS],
      ['<Compile Include="../Shared.cs" />', HOLDS],
      ['<Compile Include="$(IntermediateOutputPath)**/*.cs;@(Made)" /><Reference Include="@(Found)" />', FAILS],
    ]) {
      const body = `<Target Name="T">${items(item)}</Target>`;
      const files = { ...projectOf({ body }), 'src/Orders/Shared.cs': 'using System.Net;' };
      expect(await outcomeOf('AG005', files), item).to.equal(outcome);
    }
  });

  it('takes properties from Directory.Build.rsp', async () => {
    const files = projectOf({ body: items(OLD_DATA, "'$(Mode)' == 'Old data'") });
    for (const [text, outcome] of [
      ['-m\r\n-p:A=1;Mode="Old data"', HOLDS],
      ['/property:"Mode=Old data"', HOLDS],
      ['# -p:Mode="Old data"', FAILS],
    ])
      expect(await outcomeOf('AG005', { ...files, 'Directory.Build.rsp': text }), text).to.equal(outcome);
  });

  it('builds what a solution filter lists', async () => {
    const filtered = (text) =>
      outcomeOf(
        'AG005',
        { [PAGE]: 'using System.Net;', 'filters/Part.slnf': text },
        { input: 'filters/Part.slnf', policy },
      );
    const policy = { layers: [], modules: [{ id: 'All', projects: 'src/**', forbiddenNamespaces: 'System.Net' }] };
    const listing = (file) => ({ solution: { path: '..\\Shop.sln', projects: [file.replaceAll('/', '\\')] } });
    expect(await filtered(listing(WEB))).to.equal(HOLDS);
    expect(await filtered(listing(LEDGER))).to.equal(FAILS);
    expect(await filtered('{')).to.equal(UNKNOWN);
  });
});
