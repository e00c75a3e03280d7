import { expect } from 'chai';
import {
  found,
  LEDGER,
  PAGE,
  project,
  reference,
  run,
  TREE,
  WEB,
  windows,
} from '../../../../tests/support/dotnet-shop';

describe('the projects of a solution', () => {
  it('reads the code of a project whose SDK is imported, or that takes out a folder of the SDK', async () => {
    for (const files of [
      { [WEB]: project('<ItemGroup><Compile Remove="A.cs;$(BaseOutputPath)\\**;$(OutputPath)**" /></ItemGroup>') },
      {
        [WEB]: '<Project><Import Project="own.props" /></Project>',
        'src/Orders/Web/own.props': '<Project><Import Project="Sdk.props" Sdk="Microsoft.NET.Sdk" /></Project>',
      },
    ])
      expect(await found('AG005', { ...files, [PAGE]: 'using System.Net;' })).to.have.length(1);
  });

  it("misses no reference behind the SDK's defaults, a project's own files, or another spelling", async () => {
    const props = (condition, item = '<PackageReference Include="Old.Data" />', name = 'Directory.Build.props') => ({
      [`src/${name}`]: `<Project><ItemGroup Condition="$(MSBuildProjectName.EndsWith('Web')) and ${condition}">${item}</ItemGroup></Project>`,
      'src/Orders/Web/settings.json': {},
    });
    for (const files of [
      props("$(AssemblyName.EndsWith('.Web')) and '$(RootNamespace)' == '$(ProjectName)'"),
      props("'$(OutputType)' == 'Library' and '$(Language)' == 'C#'"),
      props("Exists('Settings.json')"),
      props('true', undefined, 'Directory.build.props'),
      props('true', '<PackageReference Include="old.data" />'),
      props('true', '<Reference Include="lib\\Old.Data.dll" />'),
      props('true', '<Reference Include="Old"><HintPath>$(Lib)Old.Data.dll</HintPath></Reference>'),
    ])
      expect(await found('AG005', files), JSON.stringify(files)).to.have.length(1);
    expect((await run('AG005', props("'$(LangVersion)' == '12.0'"))).gaps).to.deep.equal(['needs-build']);
  });

  it('works out Directory.Build.props, imports, properties and conditions', async () => {
    const files = {
      'Directory.Build.props':
        '<Project><PropertyGroup><Root>$(MSBuildThisFileDirectory)</Root></PropertyGroup></Project>',
      'src/Directory.Build.props': `<Project>
        <Import Project="$([MSBuild]::GetPathOfFileAbove('Directory.Build.props', '$(MSBuildThisFileDirectory)../'))" />
        <Import Project="local.props" Condition="Exists('local.props')" />
        <ItemGroup Condition="$(MSBuildProjectName.EndsWith('.Web')) And ('$(Configuration)|$(Platform)' == 'Release|AnyCPU' or '$(Late)' != '')">
          <ProjectReference Include="$(Root)src\\Billing\\*\\*.csproj" Exclude="$(Root)**\\*.Api.csproj" />
        </ItemGroup></Project>`,
    };
    expect(await found('AG001', files)).to.deep.equal([]);
    const { diagnostics } = await run('AG001', files, { configuration: 'Release' });
    expect(diagnostics.map(({ location }) => location)).to.deep.equal([
      { path: 'src/Directory.Build.props', startLine: 5 },
    ]);
    expect(
      await found('AG001', { ...files, [WEB]: project('<PropertyGroup><Late>1</Late></PropertyGroup>') }),
    ).to.have.length(1);
  });

  it('checks every framework unless one is chosen, and skips references that only order the build', async () => {
    const frameworks = '<PropertyGroup><TargetFrameworks>net8.0;net48</TargetFrameworks></PropertyGroup>';
    const files = {
      [WEB]: project(
        `${frameworks}<Choose><When Condition="'$(TargetFramework)'=='net8.0'"/><Otherwise>${reference(LEDGER)}</Otherwise></Choose>`,
      ),
    };
    expect(await found('AG001', files)).to.have.length(1);
    expect(await found('AG001', files, { targetFramework: 'net8.0' })).to.deep.equal([]);
    expect(
      await found('AG001', { [WEB]: project(reference(LEDGER, 'ReferenceOutputAssembly="false"')) }),
    ).to.deep.equal([]);
  });

  it("sees the project file's usings, the SDK's own, and files that are added or removed", async () => {
    const items = (text) => ({
      [WEB]: project(
        `<PropertyGroup><ImplicitUsings>enable</ImplicitUsings></PropertyGroup><ItemGroup>${text}</ItemGroup>`,
      ),
    });
    expect(await found('AG005', { ...items(''), [PAGE]: 'class P {}' })).to.deep.equal([]);
    expect(await found('AG005', { ...items(''), [PAGE]: 'class P { HttpClient c; }' })).to.deep.equal([
      `AG005 ${WEB} > System.Net.Http`,
    ]);
    expect(await found('AG005', items('<Using Include="System.Net.Mail" />'))).to.deep.equal([
      `AG005 ${WEB} > System.Net.Mail`,
    ]);
    expect(await found('AG005', { ...items('<Compile Remove="*.cs" />'), [PAGE]: 'using System.Net;' })).to.deep.equal(
      [],
    );
    expect(
      await found('AG005', { ...items('<Compile Include="..\\S.cs" />'), 'src/Orders/S.cs': 'using System.Net;' }),
    ).to.have.length(1);
    const policy = { modules: [{ id: 'All', projects: ['**'], forbiddenNamespaces: ['System.Linq'] }] };
    expect((await run('AG005', { ...items(''), [PAGE]: '' }, { policy })).gaps).to.deep.equal(['needs-build']);
  });

  it('minds a condition that it cannot work out only where the result hangs on it', async () => {
    const condition = `Condition="!$([MSBuild]::IsTargetFrameworkCompatible($(TargetFramework), 'net6.0'))"`;
    const wanting = (name) => ({
      [WEB]: project(`<ItemGroup><PackageReference Include="${name}" ${condition} /></ItemGroup>`),
    });
    expect((await run('AG005', wanting('System.Memory'))).gateOutcome).to.equal('passed');
    expect((await run('AG005', wanting('Old.Data'))).gaps).to.deep.equal(['needs-build']);
  });

  it('reads packages.config, unless the project has package references', async () => {
    const listing = '<packages>\n<package id="old.data" version="1.0.0" /></packages>';
    for (const name of ['packages.config', 'Packages.config', 'packages.Orders.Web.config']) {
      const { diagnostics } = await run('AG005', { [WEB]: '<Project />', [`src/Orders/Web/${name}`]: listing });
      expect(diagnostics.map(({ location }) => location)).to.deep.equal([
        { path: `src/Orders/Web/${name}`, startLine: 2 },
      ]);
    }
    for (const moved of [project(), '<Project><ItemGroup><PackageReference Include="New" /></ItemGroup></Project>'])
      expect(await found('AG005', { [WEB]: moved, 'src/Orders/Web/packages.config': listing })).to.deep.equal([]);
  });

  it('never passes a configuration that nothing has', async () => {
    const gapsOf = async (configuration, files, input) => (await run('AG001', files, { configuration, input })).gaps;
    expect(await gapsOf('Relase', {})).to.deep.equal(['unknown-configuration']);
    expect(await gapsOf('release', {})).to.deep.equal([]);
    for (const condition of [
      '$(Configuration) == Staging or $(Configuration) == Release',
      'Staging != $(Configuration)',
      "$(Configuration.StartsWith('Stag'))",
      "$(Configuration.Contains('Stag')) == false",
      "'$(Configuration)|$(Platform)' == 'Staging|x64'",
    ]) {
      const files = { [WEB]: project(`<PropertyGroup Condition="${condition}" />`) };
      expect(await gapsOf('Staging', files), condition).to.deep.equal([]);
      expect(await gapsOf('Relase', files), condition).to.deep.equal(['unknown-configuration']);
    }
    for (const [files, input] of [
      [{ [WEB]: project('<PropertyGroup><Configurations>Debug;Try Out</Configurations></PropertyGroup>') }],
      [{ [WEB]: project(`<PropertyGroup Condition="'$(Configuration)|$(Platform)' == 'Try Out|AnyCPU'" />`) }],
      [
        {
          'Shop.slnx': TREE['Shop.slnx'].replace('>', '><Configurations><BuildType Name="Try Out" /></Configurations>'),
        },
      ],
      [{ 'Shop.sln': TREE['Shop.sln'].replace('EndGlobal', '\t\tTry Out|x64 = Try Out|x64\r\nEndGlobal') }, 'Shop.sln'],
    ]) {
      expect(await gapsOf('Try Out', files, input)).to.deep.equal([]);
      expect(await gapsOf('Try', files, input)).to.deep.equal(['unknown-configuration']);
    }
  });

  it("builds a project in the configuration that the solution's stands for", async () => {
    const files = {
      [WEB]: project(`<PropertyGroup><Configurations>Staging</Configurations></PropertyGroup>
        <ItemGroup Condition="'$(Configuration)' == 'Release'"><ProjectReference Include="../../../${LEDGER}" /></ItemGroup>`),
      'Shop.slnx': TREE['Shop.slnx'].replace(
        `${WEB}" />`,
        `${WEB}"><BuildType Project="Release" /><BuildType Project="*" /><BuildType Solution="Staging|*" Project="Release" /><BuildType Solution="Debug|ARM" Project="Release" /></Project>`,
      ),
      'Shop.sln': TREE['Shop.sln'].replace(
        'EndGlobal',
        '\t\t{2}.Staging|Any CPU.Build.0 = Release|Any CPU\r\n{2}.Debug|ARM.ActiveCfg = Release|Any CPU\r\nEndGlobal',
      ),
    };
    for (const input of ['Shop.slnx', 'Shop.sln']) {
      expect(await found('AG001', files, { input, configuration: 'staging' })).to.deep.equal([
        `AG001 ${WEB} > ${LEDGER}`,
      ]);
      expect(await found('AG001', files, { input })).to.deep.equal([]);
      expect(await found('AG001', files, { input, configuration: 'Release' })).to.have.length(1);
    }
  });

  it("takes a reference to a project's built file for one to the project, but not a package's namesake", async () => {
    const hinting = (folder) => ({
      [WEB]: project(
        `<ItemGroup><Reference Include="L"><HintPath>${windows(folder)}\\Billing.Ledger.dll</HintPath></Reference></ItemGroup>`,
      ),
    });
    const output = { [LEDGER]: project('<PropertyGroup><OutputPath>$(SolutionDir)out</OutputPath></PropertyGroup>') };
    for (const folder of ['../../Billing/Ledger/bin/$(Configuration)', '$(SolutionDir)out', '../../../out/net48'])
      expect(await found('AG001', { ...hinting(folder), ...output })).to.deep.equal([`AG001 ${WEB} > ${LEDGER}`]);
    for (const folder of [
      ...['lib/net48', 'ref/net48', 'tools'].map((inner) => `../../../packages/Ledger.1.0/${inner}`),
      '$(NuGetPackageRoot)ledger/1.0.0/lib',
      '$(PkgLedger)/lib',
      '../../Billing/Ledger/NuGetPackages/Ledger.1.0/lib',
      '../../../lib',
    ])
      expect(await found('AG001', { ...hinting(folder), ...output }), folder).to.deep.equal([]);
    const policy = { modules: [{ id: 'All', projects: 'src/**', forbiddenAssemblies: 'Billing.Ledger' }] };
    expect(await found('AG005', hinting('bin'), { policy })).to.deep.equal([`AG005 ${WEB} > L`]);
  });
});
