import { expect } from 'chai';
import { readCSharp } from './csharp';
import {
  API,
  both,
  found,
  LEDGER,
  PAGE,
  project,
  reference,
  refers,
  run,
  WEB,
} from '../../../../tests/support/dotnet-shop';

describe('the uses in C# code', () => {
  it('tells which project a name is in, through references of references', async () => {
    const chain = { ...refers(WEB, API), ...refers(API, LEDGER) };
    for (const code of [
      'using Shop.Billing; class P { Entry e; }',
      'class P { object b = new global::Shop.Billing.Ledger.Books(); }',
      'namespace Shop.Orders; class P { Billing.Ledger.Books b; }',
      'namespace Shop.Billing.Guest { class P { Entry e; } }',
      'using B = Shop.Billing.Ledger.Books;',
      'using static Shop.Billing.Entry;',
      'class P { double d = 0.5 * Shop.Billing.Entry.Rate; }',
      'namespace Shop.Billing; class P<T> where T : class, Entry {}',
      'class P { string s = $"{Shop.Billing.Ledger.Books.Name("}")}"; }',
    ])
      expect(await found('AG004', { ...chain, [PAGE]: code }), code).to.deep.equal([`AG004 ${WEB} > ${LEDGER}`]);
    const page = { 'src/Orders/Web/Index.razor': "<p>it's</p>\n@using Shop.Billing.Ledger\n" };
    expect(await found('AG004', { ...chain, ...page })).to.have.length(1);
  });

  it("counts a project's own namespace without a reference, but not a package's that it extends", async () => {
    const extension = { 'src/Billing/Ledger/Log.cs': 'namespace Serilog; public class Setup {}' };
    expect(await found('AG001', { [PAGE]: 'using Shop.Billing.Ledger;' })).to.deep.equal([`AG001 ${WEB} > ${LEDGER}`]);
    expect(await found('AG001', { ...extension, [PAGE]: 'using Serilog; class P { Setup s; }' })).to.deep.equal([]);
  });

  it('reads the pages that a project takes in, in the namespace that their folder states', async () => {
    const items = (body) => ({ [WEB]: project(`${reference(LEDGER)}<ItemGroup>${body}</ItemGroup>`) });
    const [use, own] = ['@Shop.Billing.Ledger.Books.Count', 'src/Orders/Web/Old/A.razor'];
    for (const [count, files] of [
      [1, { ...items('<Compile Remove="Old/**" /><Content Include="$([Some]::Thing())" />'), [own]: use }],
      [
        1,
        {
          ...items('<Content Remove="Old/**" /><Content Include="Old/**" /><RazorGenerate Remove="**" />'),
          [own]: use,
        },
      ],
      [0, { ...items('<Content Remove="Old/**" />'), [own]: use }],
      [1, { ...items('<Content Include="../../../shared/**/*.cshtml" />'), 'shared/A.cshtml': use }],
      [
        1,
        {
          ...items(''),
          [own]: '@using Acme.Parts\n<Badge />',
          'src/Billing/Ledger/Ui/_Imports.razor': '@namespace Acme',
          'src/Billing/Ledger/Ui/Parts/Badge.razor': '',
        },
      ],
    ])
      expect(await found('AG004', files), JSON.stringify(files)).to.have.length(count);
  });

  it('takes no #if in a comment or a literal for one', () => {
    for (const before of ['/*\n#if OLD\n*/', 'string s = """\n#if OLD\n""";', '#if OLD\n/* "\n#endif'])
      expect(readCSharp(`${before}\nvar a = Shop.Books;`, () => false).mentions, before).to.have.length(1);
  });

  it('knows attributes, delegates, extensions and components in a namespace that projects share', async () => {
    const declared = {
      ...both,
      'src/Billing/Ledger/More.cs': `namespace Shop.Billing;
        public class AuditAttribute {} public class eBook {} public delegate Task<int> Paid<T>(T a);
        public static class Extensions {
          public static int Twice([NotNull] this int a) => Helper(a);
          public static Map<K, V> Pair<K, V>(ref this K a) => default;
          extension(string text) { public int Words => Helper(1); public static (int, int) Span<T>() => default; }
          public static int Helper(int a) => a;
        }`,
      'src/Billing/Ledger/Parts/Grid.razor': '<table />',
    };
    const member = (text) => ({ [PAGE]: `using Shop.Billing; class P { ${text} }` });
    const razor = (text, imports = '') => ({
      'src/Orders/Web/P.razor': text,
      'src/Orders/Web/_Imports.razor': imports,
    });
    for (const files of [
      ...['[Key, Audit] int a;', 'eBook b;', 'Paid<int> p;'].map(member),
      ...['Twice()', 'Pair()', 'Words', 'Span()'].map((call) => member(`object a = b.${call};`)),
      { [PAGE]: '[Shop.Billing.Audit] class P {}' },
      razor("<p>it's</p>\n@code {\n  Entry e;\n}", '@using Shop.Billing'),
      razor('<p>@Shop.Billing.Entry.Zero</p>'),
      razor('@foreach (var e in Shop.Billing.Entry.All) { <p>@e</p> }'),
      razor('<p>@(2 * Shop.Billing.Entry.Zero)</p>'),
      razor('<p>@Format("(") @Format(Shop.Billing.Entry.Zero)</p>'),
      razor('@using Billing.Ledger.Parts\n<Grid />'),
    ])
      expect(await found('AG004', { ...declared, ...files }), JSON.stringify(files)).to.have.length(1);
    for (const files of [
      member('int Audit, Helper;'),
      razor('<p>@name (see Shop.Billing.Entry)</p>'),
      razor('<p>Entry at me@Shop.Billing.Entry</p>', '@using Shop.Billing'),
    ])
      expect(await found('AG004', { ...declared, ...files }), JSON.stringify(files)).to.deep.equal([]);
  });

  it("sees a use behind a range, a split branch or the SDK's usings, and none of a type that its own hides", async () => {
    const more = (code) => ({ ...both, 'src/Billing/Ledger/More.cs': code });
    const implicit = '<PropertyGroup><ImplicitUsings>enable</ImplicitUsings></PropertyGroup>';
    for (const files of [
      { ...both, [PAGE]: 'class P { int[] a = [.. Shop.Billing.Entry.All]; }' },
      {
        ...more(
          'namespace Shop.Billing {\n#if NET8_0\nclass A : B {\n#else\nclass A {\n#endif\n}\npublic class Later {} }',
        ),
        [PAGE]: 'using Shop.Billing; class P { Later a; }',
      },
      {
        ...more('namespace System.Linq; public static class Sums { public static int Owed(this int a) => a; }'),
        [WEB]: project(implicit + reference(LEDGER)),
        [PAGE]: 'var a = 1.Owed();',
      },
    ])
      expect(await found('AG004', files), files[PAGE]).to.deep.equal([`AG004 ${WEB} > ${LEDGER}`]);
    const own = 'using Shop.Billing; namespace Shop.Orders; class Entry {} class P : IPay { Entry e; }';
    expect(await found('AG004', { ...both, [PAGE]: own })).to.deep.equal([]);
  });

  it('takes no member, parameter or constant for a type of the same name', async () => {
    const files = (code) => ({
      ...both,
      'src/Billing/Ledger/More.cs':
        'namespace Shop; public enum Status { Open } public class Money {} public static class E { public static void Save(this int a) {} public static Money Money(this int a) {} }',
      [PAGE]: `namespace Shop.Orders;\n${code}`,
    });
    for (const code of [
      'record Order(int Status) { string Text => Status.ToString(); }',
      'class P { public List<int> Status { get; } void Save() { Save(); } }',
      'class P { object a = b.Status, c = new D { Status = 1 }, d = M(Status: 2), e = f is { Status: 3 }; }',
      'class P { int Status; int M() { if (Status == 1) Log(Status); return Status + 1; } }',
      'enum Kind : byte { Open, Status, Save }',
    ])
      expect(await found('AG004', files(code)), code).to.deep.equal([]);
    for (const code of [
      'record Order(Status Status);',
      'class P { int Status; object a = new Status(); }',
      'class P { bool B(object a) => a is not Status; }',
      'class P : IA, Status {}',
      'class P { List<Status> Status { get; } }',
      'class P { int Status; object a = (Status)1; }',
      'class P { bool Status(object a) => a is Status; }',
      'class P { Status? Status => default; }',
      'class P<T> where T : Status { T Status; }',
      'record Dto(string Status); class P { object a = Status.Open; }',
      'class P { object a = static Status () => null; }',
      'class P { object a = new Money(); }',
      'class P { object a = Status.Open; }',
      'class P { void Save() => N()?.Save(); }',
    ]) {
      const { diagnostics } = await run('AG004', files(code));
      expect(
        diagnostics.map(({ location }) => location),
        code,
      ).to.deep.equal([{ path: PAGE, startLine: 2 }]);
    }
  });

  it('holds code to the bans on what it imports without a plain directive', async () => {
    const banned = async (ban, files) => {
      const policy = { layers: [], modules: [{ id: 'All', projects: 'src/**', forbiddenNamespaces: ban }] };
      return (await found('AG005', files, { policy })).length;
    };
    const razor = { [WEB]: '<Project Sdk="Microsoft.NET.Sdk.Razor" />' };
    const item = (text) => ({ [WEB]: project(`<ItemGroup>${text}</ItemGroup>`) });
    for (const [ban, files, count = 1] of [
      ['System.Data', { [PAGE]: 'namespace System.Data; class E { DataTable t; }' }],
      ['System.Data.DataTable', { [PAGE]: 'namespace System.Data.Extras; class E { DataTable t; }' }],
      ['Serilog', { ...item('<PackageReference Include="Serilog.Sinks.File" />'), [PAGE]: 'namespace Serilog;' }],
      ['System.Diagnostics', { [PAGE]: 'namespace System.Diagnostics.CodeAnalysis; class NotNullAttribute {}' }, 0],
      ['System.DateTime.UtcNow', { [PAGE]: 'using static System.DateTime; class E { object M() { return UtcNow; } }' }],
      ['Shop.Old', { [PAGE]: 'namespace Shop.Old; class E {}' }, 0],
      ['System.DateTime.UtcNow', { [PAGE]: 'using static System.DateTime; class E { object a = UtcNow; }' }],
      ['System.DateTime.UtcNow', { [PAGE]: 'using static System.DateTime; class E { object a = clock.UtcNow; }' }, 0],
      ['Vendor.Log.Write', { ...item('<Using Include="Vendor.Log" Static="True" />'), [PAGE]: 'Write(1);' }],
      ['Microsoft.AspNetCore', { ...razor, 'src/Orders/Web/P.razor': '<p />' }],
      ['Microsoft.AspNetCore.Mvc.Rendering', { ...razor, 'src/Orders/Web/P.cshtml': '<p />' }],
      ['Microsoft.AspNetCore', { 'src/Orders/Web/Mail.cshtml': '<p />' }, 0],
    ])
      expect(await banned(ban, files), JSON.stringify(files)).to.equal(count);
    const imports = (text) => ({ ...both, 'src/Orders/Web/_ViewImports.cshtml': text });
    expect(await found('AG004', imports('@addTagHelper *, Billing.Ledger'))).to.have.length(1);
    expect(await found('AG004', imports('@*\n@addTagHelper *, Billing.Ledger\n*@'))).to.deep.equal([]);
  });

  it('follows a name through an alias of the file or of the project', async () => {
    const use = 'class P { S.Net.Cookie c; }';
    for (const files of [
      { [PAGE]: `using S = System; ${use}` },
      { [PAGE]: 'using S = System; class P { S::Net.Cookie c; }' },
      { [PAGE]: use, 'src/Orders/Web/Usings.cs': 'global using S = global::System;' },
      { [PAGE]: use, [WEB]: project('<ItemGroup><Using Include="System" Alias="S" /></ItemGroup>') },
    ])
      expect(await found('AG005', files)).to.deep.equal([`AG005 ${WEB} > System.Net.Cookie`]);
    expect(await found('AG005', { [PAGE]: use, 'src/Orders/Web/Other.cs': 'using S = System;' })).to.deep.equal([]);
  });

  it('reads no using in comments, text, statements or branches that are off', () => {
    const code = [
      '// using A.A;\n/* using A.B;\n*/ using Real.One;',
      '#if DEBUG && !OTHER\nusing Real.Two;\n#elif NET8_0\nusing A.C;\n#else\nusing A.D;\n#endif',
      `class P { char c = '"'; string a = "\\" A.E", b = @"A.F "" \\", r = """\n " using A.G;\n """, i = $"{{A.H}}";`,
      'void M() { using var x = y; using (z) {} } }',
    ].join('\n');
    expect(readCSharp(code, (symbol) => symbol === 'DEBUG').mentions).to.deep.equal([
      { name: 'Real.One', line: 3, form: 'using' },
      { name: 'Real.Two', line: 5, form: 'using' },
    ]);
  });

  it('holds a type to its ban where a directive shortens its name, and no member of that name', async () => {
    const forbiddenNamespaces = [
      ...['Data.DataTable', 'IO.File', 'DateTime.Now', 'ObsoleteAttribute', 'Configuration'].map(
        (name) => `System.${name}`,
      ),
      'Shop.Billing.Entry',
      'Vendor.Storage',
      ...['System.Environment', 'System.Data.OleDb', 'System.Web.HttpContext', 'Vendor.KeyAttribute'],
      ...['Console', 'Debug'].map((name) => `Microsoft.Extensions.Logging.${name}`),
    ];
    const policy = { layers: [], modules: [{ id: 'All', projects: 'src/**', forbiddenNamespaces }] };
    const implicit = '<PropertyGroup><ImplicitUsings>enable</ImplicitUsings></PropertyGroup>';
    const other = (code) => ({ 'src/Orders/Web/Other.cs': code });
    const used = async (code, more) => {
      const files = { [WEB]: project(implicit + reference(LEDGER)), [PAGE]: code, ...more };
      return (await run('AG005', files, { policy })).diagnostics.map(
        ({ evidence: [{ description, location }] }) => `${description}:${location.startLine}`,
      );
    };
    for (const [code, expected, more] of [
      ['using System.Data;\nclass A { DataTable t; }', ['System.Data.DataTable:2']],
      ['using System.Data; class A { public DataTable DataTable { get; } }', ['System.Data.DataTable:1']],
      [
        'class A { object t = (DataTable)u; }',
        ['System.Data.DataTable:1'],
        { 'src/Orders/Web/G.cs': 'global using System.Data;' },
      ],
      ['class A { bool B() { return File.Exists(p); } }', ['System.IO.File:1']],
      ['class A { object a = DateTime.Now; }', ['System.DateTime.Now:1']],
      ['[Obsolete("old")] class A {}', ['System.ObsoleteAttribute:1']],
      ['using Shop.Billing; class A { List<Entry> all; }', ['Shop.Billing.Entry:1']],
      ...['object t = new DataTable();', 'DataTable? t;', 'object t = u as DataTable;', 'class B : DataTable {}'].map(
        (member) => [`using System.Data; using Dapper; class A { ${member} }`, ['System.Data.DataTable:1']],
      ),
      ['class A : Controller { string s = File.ReadAllText(p); }', ['System.IO.File:1'], other('record B(Doc File);')],
      ['class A { DateTime DateTime { get; } = DateTime.Now; }', ['System.DateTime.Now:1']],
      ['using Vendor; class A { Storage s; }', ['Vendor.Storage:1']],
      ['using Vendor; class A { [Required, Key] int id; }', ['Vendor.KeyAttribute:1']],
      ['using Vendor; using Other; class A { Storage s; }', []],
      ['class A { Configuration c; }', []],
      ['using V = Vendor; class A { Storage s; }', []],
      ['using System.Data; enum Kind { Text, DataTable, OleDb, File }', []],
      ['class A { object a = new B(File: "a"), b = c is { File: "a" }, d = $"{File} {Name}"; }', []],
      ['class A : B { int n = Environment.Length; }', []],
      ['class A : B { object a = DateTime.Now; }', [], other('class B { protected IClock DateTime { get; } }')],
      ['partial class A { bool b = File.Exists(p); }', [], other('partial class A { IFile File; }')],
      ['class A { enum Environment { Dev } Environment e = Environment.Dev; }', []],
      ['using Vendor; class A : B { object a = d[Key], b = new D { [Key] = 1 }, c = M([Key]); }', []],
      ['using System.Web; class A : Controller { object a = HttpContext.User; }', []],
      [
        'using System.Diagnostics; using Microsoft.Extensions.Logging; class A { void B() { Console.Write(1); Debug.Assert(c); } }',
        [],
      ],
      ['', [], { 'src/Orders/Web/S.cshtml': '<input asp-for="File.Name" />' }],
      [
        '',
        [],
        {
          'src/Orders/Web/S.razor': '<p>@DateTime.Now</p>',
          'src/Orders/Web/_Imports.razor': '@inject IClock DateTime',
        },
      ],
      ['class A { DataTable t; DateTime Now; }', []],
      ['using System.Data; class A { DataRow r; int n = r.DataTable; } // DataTable t;', []],
      ['using System.Data; class DataTable {} class A { DataTable t; }', []],
      ['class A : Controller { object B() { return File(bytes, Configuration.Kind); } }', []],
      ['using Vendor; class A { Disk Storage { get; } int B() => Storage.Size; }', []],
    ])
      expect(await used(code, more), code).to.deep.equal(expected);
  });

  it("finds no type for another module's ban, nor where its directive is a finding", async () => {
    const foundWith = (own, others) => {
      const modules = [
        { id: 'Orders', projects: 'src/Orders/**', forbiddenNamespaces: own },
        { id: 'Billing', projects: 'src/Billing/**', forbiddenNamespaces: others },
      ];
      const files = { [PAGE]: 'using System.IO; class A { bool b = File.Exists(p); }' };
      return found('AG005', files, { policy: { modules } });
    };
    expect(await foundWith(['System.IO'], ['System.IO.File'])).to.deep.equal([`AG005 ${WEB} > System.IO`]);
    expect(await foundWith(['System.IO', 'System.IO.File'], [])).to.deep.equal([`AG005 ${WEB} > System.IO`]);
    expect(await foundWith(['System.IO.File'], ['System.IO.File.Exists'])).to.deep.equal([
      `AG005 ${WEB} > System.IO.File`,
    ]);
  });
});
