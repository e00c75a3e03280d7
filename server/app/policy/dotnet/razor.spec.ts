import { expect } from 'chai';
import { seededRandom } from '../../../../tests/support/random-edits';
import { readRazor } from './razor';

const named = (page) => readRazor('Page.razor', page, 'Web').mentions.filter(({ name }) => /^(Code|Text)\./.test(name));

/** In each, every `Code.X` is C# and every `Text.X` is not. */
const PAGES = {
  'bare statements and the branches that follow': `@if (Code.A) {
    var a = Code.B();
    <p>It's Text.A { here</p>
    Code.C();
  }
  else if (Code.D) { <br> Code.E(); }
  else { Code.F("}", '}'); } Text.B`,
  'loops in elements in loops': `<ul>@foreach (var a in Code.A) {
    <li class="a>b">Text.A
      <div><div>Text.B</div> Text.C @for (;;) { Code.B(); <b>@Code.C</b> } Text.D</div>
    </li>
    Code.D();
  }</ul> Text.E`,
  'elements with no end tag': `@{ <input @onchange="e => Go(e)" title="Text.A"> Code.A();
    <Code.B TItem="List<string>" Title="Text.B" /> Code.C(); <ul><li>Text.C<li>Text.D</ul> Code.D(); } Text.E`,
  'lines and blocks of plain text': `@while (Code.A) {
    @:Text.A <b> @Code.B
    Code.C(); // Text.B }
    <text>Text.C</text>
    <!-- Text.D } -->
    Code.D();
  } Text.E`,
  'switch, using, try and do': `@switch (Code.A) { case Code.B: <p>Text.A</p> break; }
@using (Code.C()) { Code.D(); }
  @try { Code.E(); } catch (Code.F e) { Code.G(); } finally { Code.H(); }
  @do { Code.I(); } while (Code.J); Text.B`,
  'generics, comparisons and templates in code': `@code {
    List<Code.A> a = new(); bool b = c <Code.B; string d = @"""Text.A }";
    RenderFragment e = @<p>Text.B @Code.C</p>; Code.D f;
  } Text.C someone@Text.D @@Text.E`,
  'attributes of elements and components': `<button title="Text.A" @onclick="() => Code.A("Text.B)")" href="/@Code.B/x">
    <input @bind=Code.C @bind:format="Text.C" @onchange='e => { if (i > Code.D) a = "Text.D"; }'>
    <Grid TItem="Code.E" Count="1 + Code.Ff" Link="Text.e" Title="@Code.G Text.F" />`,
  'chains of calls and indexes': `@Code.A(1).Where(i => i == Code.B)[Code.C]?.Go(")", Code.D)!.Do(Code.E). Text.A
    size@(Code.F) @Repeat(@<li>Text.B's</li>, Code.G) Text.C`,
  'tags that follow a word, scripts and comments': `@if (a) {
    <p>Name<br/>Text.A https://example.org/@Code.A <b>x<b>y</b> Text.B</b> <!-- <p> @Code.B --></p> Code.C();
    <script>for (i = 0; i<n; i++) go("@Code.D", Text.C)</script> Code.E();
  } Text.D`,
  'comments between the parts of a statement': `@if (a.EndsWith(")")) // Text.A
  { Code.A(); }
  @* Text.B *@ else /* Text.C */ { Code.B(); @* Text.D } *@ }
  @try { } catch (Exception e) when (Code.C) { Code.D(); } Text.E`,
  'literals that look like markup': `@code { string a = $"{Join("</li><li>", Code.A)} Text.A", b = @"[#@*]";
    int c = Code.B; } @* Text.B *@`,
  'addresses in parameters, and markup after an expression': `<NavLink href="https://example.org/Text.Ab">@Code.A</NavLink>
    <Route Path="Text.Cd/*" /> Text.E
    @foreach (var f in all) { @f.Length <a href="@Code.B">Text.F</a> Map
      <Code.C, int> m = @class.Of(Code.D); }
    @* Text.G *@ @inject Code.E e`,
  'markup after an expression in brackets': `@if (a) {
    @(Code.A)
    <a href="https://example.org">@Code.B</a> <p>Text.A</p>
    @_count <p>Text.B</p>
  }`,
  'lines for the preprocessor': `@{
    #region Text.A
    <p>Text.B</p>
    #endregion
    <a href="https://example.org">@Code.A</a>
  }`,
  'names that are keywords': `@code { bool F(int @in) { return @in <max && Code.A; } Code.B b;
    int G() { foreach (var @do in all) { Code.C(@do); } return 1; } Code.D d; } Text.A`,
  'parameters that divide, call or have no quotes': `<Grid Width="Code.Aa / 2" Height="all / Code.Bb" Sum="Code.Cc(a/2, @b)" />
    <Button Color=Code.Dd>Text.A</Button> <Button Color=Code.Ee />`,
  'tag helpers': `<component type="typeof(Code.Aa)" param-Mode="Code.Bb" /> <vc:cart items="Code.Cc" />
    <partial name="Text.Aa" model="Code.Dd" /> <input type="Text.Bb">`,
  directives: `@typeparam T where T : Code.A
  @rendermode Code.B // Text.A
  @{ Layout = null; }@using Code.C
  @model.Name Text.B <a href="/x/@Code.D">`,
};

describe('a Razor page', () => {
  for (const [what, page] of Object.entries(PAGES))
    it(`is told apart into code and text, with ${what}`, () => {
      const wanted = page
        .split('\n')
        .flatMap((text, at) => (text.match(/Code\.\w+/g) ?? []).map((name) => [name, at + 1]));
      for (const ending of ['\n', '\r\n'])
        expect(named(page.replaceAll('\n', ending)).map(({ name, line }) => [name, line])).to.deep.equal(wanted);
    });

  it('is read to its end, however it is cut up or deeply nested', () => {
    const [random, all] = [seededRandom(1), Object.values(PAGES).join('\n')];
    const piece = (start = random() * all.length) => all.slice(start, start + random() * 40);
    for (let count = 0; count < 300; count++) {
      const page = Array.from({ length: 12 }, () => piece()).join('');
      const { mentions } = readRazor('Page.razor', page, 'Web');
      for (const { name, line } of mentions) expect(page.split('\n')[line - 1], page).to.include(name.split('.')[0]);
    }
    for (const opener of ['@if (a) { <p>', '<a b="@(@<', '@{ @: ', '@if (a) { ', '@($"{'])
      expect(named(`@Code.A ${opener.repeat(20_000)}`)).to.have.length(1);
  });
});
