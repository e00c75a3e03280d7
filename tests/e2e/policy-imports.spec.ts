import { expect } from 'chai';
import { LEDGER, run, WEB } from '../support/scripts-shop';

describe('the imports that a policy sees in scripts and components', () => {
  it('counts a require with a type argument', async () =>
    expect((await run('AG005', { [WEB]: "const fs = require<any>('fs');" })).found).to.deep.equal([
      `AG005 ${WEB} > node:fs`,
    ]));

  it('sees every form of import, with its place, and none in comments or text', async () => {
    const lines = [
      "import type { A } from '@billing/ledger';",
      "export * as b from '../billing/ledger';",
      'const c = () => import(`#ledger`);',
      "const d = require('../billing/ledger');",
      "import e = require('../billing/ledger');",
      "type F = import('../billing/ledger').F;",
      "// import '../billing/ledger';",
      `const g = "import '../billing/ledger'";`,
    ];
    const { diagnostics, gaps } = await run('AG001', { [WEB]: lines.join('\r\n') }, {}, 'package.json');
    expect([diagnostics.length, gaps]).to.deep.equal([1, []]);
    expect(diagnostics[0].evidence.map(({ location }) => location.startLine)).to.deep.equal([1, 2, 3, 4, 5, 6]);
    expect(diagnostics[0].location).to.deep.equal({
      path: WEB,
      startLine: 1,
      startColumn: 24,
      endLine: 1,
      endColumn: 41,
    });
  });

  it("sees a require under another name, JavaScript's type comments, and every script of a component", async () => {
    for (const [name, text] of [
      ['a.mts', "const load = createRequire(import.meta.url); load('../billing/ledger');"],
      ['a.mjs', "module.createRequire(import.meta.url)('../billing/ledger');"],
      ['a.js', "/** @param {import('../billing/ledger').T} t @returns {import('gone').T} */ function f(t) {}"],
      ['a.js', "/** @import { T } from '../billing/ledger' */"],
      ['a.ts', "export {}; declare module '../billing/ledger' { interface T {} } declare module '*.css' {}"],
      ['A.vue', '<template><p/></template>\n<script src="../billing/ledger.ts" />'],
      ['A.vue', '<template><p/></template><script lang="tsx">import "../billing/ledger"; <p>a</p></script>'],
      [
        'A.svelte',
        '<!--\n<script>(</script> -->\n<script type="text/plain">(</script>\n<script>import "#ledger"</script>',
      ],
      ['A.vue', '<template><p title="<!--"/></template>\n<script>import "#ledger"</script>\n<!-- end -->'],
      ['A.svelte', "<p>It's</p>{#if a}{'}'}{/if}{#await import('../billing/ledger') then m}{m.b}{/await}"],
      ['A.svelte', '<button on:click={() => { import(/* lazy */ `#ledger`) }}>Go</button>'],
      ['A.vue', `<template><a @click="() => import('#ledger')">It's</a></template>`],
      ['A.vue', '<template>{{ require("#ledger").total }}</template>'],
      ['A.astro', "---\n---\n{list.map(() => <p>It's {import('#ledger')}</p>)}"],
      [
        'A.svelte',
        String.raw`{#each a as { b, ...c }}{b.replace(/\{|\//g, '')}{/each}<a title="{import('#ledger')}" />`,
      ],
      ['A.svelte', "{#await import(/* a: 1 */ /* b: 2 */ '#ledger') then { c }}{c}{/await}"],
      [
        'A.vue',
        `<template><template v-if="a" /><p v-pre /><A :b="{ c: 1, d: require(e ? '#ledger' : '#ledger') }" /></template>`,
      ],
      ['A.astro', "<pre is:raw>{</pre>{/* } */}<A b='{' {...c} d={import('#ledger')} />"],
      ['A.astro', '<script is:inline define:vars={{ big: n > 1 }}>import "#ledger"</script>'],
      ['A.astro', "---\r\nimport '../billing/ledger';\r\n---\r\n<p>it's</p>"],
    ])
      expect(await run('AG001', { [`src/orders/${name}`]: text }, {}, 'package.json'), text).to.deep.include({
        found: [`AG001 src/orders/${name} > ${LEDGER}`],
        gaps: [],
      });
    const shimmed = { [WEB]: "import '@/billing/ledger';", 'src/orders/shims.d.ts': "declare module '@/*';" };
    expect((await run('AG001', shimmed)).gaps).to.deep.equal(['unresolved-import']);
    expect((await run('AG001', { [WEB]: "require.context('../billing');" })).gaps).to.deep.equal(['computed-import']);
  });

  it('is complete on what SvelteKit and Next make while they build, and sees routes in .well-known', async () => {
    const kit = { [WEB]: "import '$app/state'; import '$env/static/public';" };
    const manifest = { 'src/orders/package.json': { devDependencies: { '@sveltejs/kit': '2' } } };
    expect((await run('AG001', { ...kit, ...manifest })).gaps).to.deep.equal([]);
    expect((await run('AG001', kit)).gaps).to.include('unresolved-import');
    const generated = "import './.next/types/routes.d.ts';";
    expect((await run('AG001', { 'src/orders/next-env.d.ts': generated })).gaps).to.deep.equal([]);
    expect((await run('AG001', { [WEB]: generated })).gaps).to.deep.equal(['unresolved-import']);
    const route = 'src/orders/.well-known/route.ts';
    expect((await run('AG001', { [route]: "import '#ledger';" }, {}, 'package.json')).found).to.deep.equal([
      `AG001 ${route} > ${LEDGER}`,
    ]);
  });

  it('takes no import from what markup only shows', async () => {
    const inMarkup = (name, text) => run('AG001', { [`src/orders/${name}`]: text }, {}, 'package.json');
    const shown = `<p title="import('#ledger')">import('#ledger') {{ a: "import('#ledger')" }} {{ b: my.require('#ledger') }}</p>
      <!-- {{ import('#ledger') }} --><style>a { b: import('#ledger') }</style>`;
    for (const name of ['A.vue', 'A.svelte', 'A.astro']) {
      expect(await inMarkup(name, name === 'A.vue' ? `<template>${shown}</template>` : shown), name).to.deep.include({
        found: [],
        gaps: [],
      });
    }
    for (const [name, text] of [
      ['A.astro', "{ok && <p>Bulk import (CSV) <code>require('#ledger')</code></p>}"],
      ['A.astro', "{ok && <p>a<br>{b}</p>} <code>require('#ledger')</code>"],
      ['A.astro', `<A b="f() { require('#ledger') }" /><div is:raw><div></div>{ require('#ledger') }</div>`],
      ['A.svelte', String.raw`{a.replace(/^b:\/\//, '')}${'\n'}{a.replace(/\{/, '')} import (CSV)`],
      ['A.vue', `<template><p v-pre><p></p>{{ require('#ledger') }}</p>&lt;a :b="require('#ledger')"</template>`],
      ['A.vue', `<docs><template><A :b="require('#ledger')" /></template></docs><template><p /></template>`],
    ])
      expect(await inMarkup(name, text), text).to.deep.include({ found: [], gaps: [] });
  });

  it('stays complete whatever markup computes, or however deep it nests', async () => {
    const gapsOf = async (code) =>
      (await run('AG001', { 'src/orders/A.vue': `<template><A :b="${code}" /></template>` }, {}, 'package.json')).gaps;
    for (const code of [
      'require(`./${b}.png`)',
      "import.meta.glob('./*.{png,jpg}')",
      'require(b)',
      "require('./a.svg#b')",
    ])
      expect(await gapsOf(code), code).to.deep.equal([]);
    const page = `<p>Bulk import (CSV)</p>{ok && <br>}${'line<br>'.repeat(20_000)}`;
    expect((await run('AG001', { 'src/orders/A.astro': page }, {}, 'package.json')).gateOutcome).to.equal('passed');
  });

  it('holds what a comment makes the compiler bring in to a ban', async () => {
    const files = { 'package.json': { dependencies: { pg: '8', store: 'npm:pg@8', '@types/aws__s3': '1' } } };
    for (const [ban, code] of [
      [{ forbiddenAssemblies: 'pg' }, '/// <reference types="pg" />'],
      [{ forbiddenAssemblies: 'pg' }, '/// <reference types="store/client" />'],
      [{ forbiddenAssemblies: 'undeclared' }, '/// <reference types="undeclared/globals" />'],
      [{ forbiddenNamespaces: 'node:' }, '/// <reference types="node" />'],
      [{ forbiddenAssemblies: '@types/node' }, '/// <reference types="node" />'],
      [{ forbiddenNamespaces: 'pg' }, '/// <reference types="@types/pg" />'],
      [{ forbiddenAssemblies: '@aws/s3' }, '/// <reference path="../../node_modules/@types/aws__s3/index.d.ts" />'],
      [{ forbiddenAssemblies: 'pg' }, '// Licence\n/** @jsxImportSource pg */'],
    ]) {
      const modules = [{ id: 'All', projects: 'src/**', ...ban }];
      const outcome = async (text) => (await run('AG005', { [WEB]: text, ...files }, { modules })).gateOutcome;
      expect([await outcome(code), await outcome(`run();\n${code}`)], code).to.deep.equal(['failed', 'passed']);
    }
  });
});
