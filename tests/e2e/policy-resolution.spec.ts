import { expect } from 'chai';
import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { check, POLICY, writeTree } from '../support/policy';
import { BASE, DOMAIN, LEDGER, run, TREE, WEB } from '../support/scripts-shop';

describe('the files and packages that a policy takes imports for', () => {
  it('knows a package under another name', async () => {
    for (const name of ['store', '#db'])
      expect(await run('AG006', { [DOMAIN]: `import '${name}';` })).to.deep.include({
        found: [`AG006 ${DOMAIN} > pg`],
        gaps: [],
      });
  });

  it('follows style sheets, data and components, and folders with brackets', async () => {
    const files = {
      'src/orders/(shop)/[id].tsx':
        "import '../../billing/a.css?inline'; import '@billing/b.json'; import '../C.vue'; export default <p>it's</p>;",
      'src/orders/C.vue':
        "<template><p>it's</p></template>\n<script setup lang=\"ts\">\nimport '../billing/ledger';\n</script>",
      'src/billing/a.css': '',
      'src/billing/b.json': {},
    };
    const modules = [{ id: 'Orders', projects: ['src/orders/*.*', 'src/orders/(shop)/[id].tsx'] }, BASE.modules[1]];
    const { diagnostics, gaps } = await run('AG001', files, { modules });
    expect([diagnostics.map(({ target }) => target.symbol), gaps]).to.deep.equal([
      ['src/billing/a.css', 'src/billing/b.json', LEDGER],
      [],
    ]);
  });

  it('finds the sources of workspace packages, whether or not they are installed and built', async () => {
    const packages = {
      '.gitignore': 'dist\n',
      [POLICY]: {
        version: 1,
        modules: ['app', 'tsc', 'bundled'].map((id) => ({ id, projects: `packages/${id}/**` })),
        rules: { AG001: 'error' },
      },
      'packages/app/package.json': { name: 'app', dependencies: { '@shop/tsc': '^1', bundled: 'workspace:*' } },
      'packages/app/main.mjs': "import '@shop/tsc/money'; import 'bundled';",
      'packages/tsc/package.json': {
        name: '@shop/tsc',
        exports: { './*': { types: './dist/*.d.ts', default: './dist/*.js' } },
      },
      'packages/tsc/tsconfig.json': { compilerOptions: { outDir: 'dist', rootDir: 'code' } },
      'packages/tsc/code/money.ts': '',
      'packages/bundled/package.json': { name: 'bundled', main: 'dist/index.js' },
      'packages/bundled/src/index.ts': '',
    };
    const npm = writeTree({
      ...packages,
      'package.json': { workspaces: ['packages/*'] },
      'packages/tsc/dist/money.js': '',
      'packages/bundled/dist/index.js': '',
    });
    mkdirSync(path.join(npm, 'node_modules'));
    symlinkSync(path.join(npm, 'packages/bundled'), path.join(npm, 'node_modules/bundled'));
    const pnpm = writeTree({ ...packages, 'package.json': {}, 'pnpm-workspace.yaml': { packages: ['packages/*'] } });
    for (const [root, input] of [
      [npm, 'package.json'],
      [pnpm, 'package.json'],
      [pnpm, 'packages/app/package.json'],
    ])
      expect(await check(root, input)).to.deep.include({
        found: [
          'AG001 packages/app/main.mjs > packages/bundled/src/index.ts',
          'AG001 packages/app/main.mjs > packages/tsc/code/money.ts',
        ],
        gaps: [],
      });
  });

  it('gives one verdict before and after a bundle is built, and says what it cannot judge', async () => {
    for (const main of ['dist/kit.js', 'build/modern/index.js'])
      for (const built of [{}, { [`kit/${main}`]: '' }]) {
        const root = writeTree({
          ...built,
          '.gitignore': 'dist\nbuild\n',
          'package.json': { workspaces: ['app', 'kit', 'shared'] },
          'tsconfig.base.json': { compilerOptions: { paths: { '~/*': ['./kit/*'] } } },
          'shared/package.json': { name: 'shared' },
          'shared/base.json': { extends: '../tsconfig.base.json' },
          [POLICY]: {
            version: 1,
            modules: ['app', 'kit'].map((id) => ({ id, projects: `${id}/src/**` })),
            rules: { AG001: 'error' },
          },
          'app/tsconfig.json': { extends: 'shared/base.json' },
          'app/src/main.ts': "import 'kit'; import '~/data.json';",
          'kit/package.json': { name: 'kit', main },
          'kit/data.json': {},
          'kit/src/index.ts': '',
        });
        const { found, gaps, notices } = await check(root, 'package.json');
        expect([found, gaps]).to.deep.equal([['AG001 app/src/main.ts > kit/src/index.ts'], []]);
        expect(notices.join()).to.contain('kit/data.json');
      }
  });

  it('takes an entry for no other source than its own', async () => {
    const root = writeTree({
      'package.json': { workspaces: ['app', 'kit'] },
      'tsconfig.json': { include: ['*/src'] },
      [POLICY]: {
        version: 1,
        modules: ['app', 'kit'].map((id) => ({ id, projects: `${id}/**` })),
        rules: { AG001: 'error' },
      },
      'app/src/main.ts': "import 'kit'; import 'kit/node';",
      'kit/package.json': { name: 'kit', exports: { '.': './lib/main.js', './node': './dist/node/index.js' } },
      'kit/lib/main.js': '',
      'kit/src/index.ts': '',
      'kit/src/node/index.ts': '',
    });
    expect((await check(root, 'tsconfig.json')).found).to.deep.equal([
      'AG001 app/src/main.ts > kit/lib/main.js',
      'AG001 app/src/main.ts > kit/src/node/index.ts',
    ]);
  });

  it('holds a ban however the import is spelled', async () => {
    const files = {
      'ending.js': "import 'lodash/fp.js';",
      'mapped.js': "import '#fp';",
      'aliased.js': "import 'pg';",
      'asserted.ts': "(require as any)('pg' as string);",
      'renamed.js': "import { createRequire as make } from 'node:module'; make(import.meta.url)('pg');",
      'actual.js': "jest.requireActual('pg');",
      '.server/hidden.js': "import 'pg';",
    };
    const root = writeTree({
      ...files,
      'allowed.js': "import 'lodash/map.js';",
      'package.json': { imports: { '#fp': 'lodash/fp' }, dependencies: { lodash: '4', pg: 'npm:other@1' } },
      [POLICY]: {
        version: 1,
        modules: [{ id: 'all', projects: '**', forbiddenNamespaces: ['lodash/fp', 'pg'] }],
        rules: {},
      },
    });
    const { diagnostics, gaps } = await check(root, 'package.json');
    expect([diagnostics.map(({ location }) => location.path).sort(), gaps]).to.deep.equal([
      Object.keys(files).sort(),
      [],
    ]);
  });

  it("takes none of the tree's packages for someone else's, however the tree links them", async () => {
    const tree = (version, name = '@shop/b') => ({
      [POLICY]: {
        version: 1,
        modules: ['a', 'b'].map((id) => ({ id, projects: `packages/${id}/**` })),
        rules: { AG001: 'error' },
      },
      'package.json': {},
      'packages/a/package.json': { dependencies: { [name]: version } },
      'packages/a/main.js': `import '${name}';`,
      'packages/b/package.json': { name: '@shop/b' },
      'packages/b/index.js': '',
    });
    const linked = writeTree(tree('^1'));
    mkdirSync(path.join(linked, 'node_modules/@shop'), { recursive: true });
    symlinkSync(path.join(linked, 'packages/b'), path.join(linked, 'node_modules/@shop/b'));
    const others = [
      { ...tree('^1'), 'lerna.json': { version: 'independent' } },
      tree('workspace:*'),
      tree('workspace:@shop/b@^', 'bee'),
      tree('../b', 'bee'),
    ];
    for (const root of [linked, ...others.map((files) => writeTree(files))])
      expect(await check(root, 'package.json')).to.deep.include({
        found: ['AG001 packages/a/main.js > packages/b/index.js'],
        gaps: [],
      });
    expect((await check(writeTree(tree('workspace:*', 'gone')), 'package.json')).gaps).to.deep.equal([
      'unresolved-import',
    ]);
    expect((await check(writeTree(tree('^1')), 'package.json')).gateOutcome).to.equal('passed');
  });

  it("follows a reference to the tree's own types", async () => {
    const types = 'src/billing/.types/money/index.d.ts';
    const files = { [types]: '', 'tsconfig.base.json': { compilerOptions: { typeRoots: ['src/billing/.types'] } } };
    for (const reference of ['types="money"', 'types="../billing/.types/money"', `path="../../${types}"`]) {
      const texts = {
        [WEB]: `/// <reference ${reference} />`,
        [LEDGER]: '/// <reference path=".types/money/index.d.ts" />',
      };
      expect(await run('AG001', { ...files, ...texts }), reference).to.deep.include({
        found: [`AG001 ${WEB} > ${types}`],
        gaps: [],
      });
    }
    const linked = { 'package.json': { dependencies: { billing: 'file:src/billing' } } };
    for (const name of ['./gone', '@/gone', 'billing/gone'])
      expect((await run('AG001', { ...linked, [WEB]: `/// <reference types="${name}" />` })).gaps, name).to.deep.equal([
        'unresolved-import',
      ]);
  });

  it('finds the file that Node or a bundler takes a name for', async () => {
    const library = (manifest) => ({
      'package.json': { workspaces: ['src/billing'] },
      'src/billing/package.json': { name: 'billing', ...manifest },
    });
    for (const [specifier, target, files] of [
      ['../billing/rates', 'rates.json'],
      ['../billing/Form', 'Form.vue'],
      ['../billing/Pay', 'Pay.ios.tsx'],
      ['!raw-loader?a=1!../billing/ledger.ts', 'ledger.ts'],
      ['/src/billing/ledger.ts', 'ledger.ts'],
      ['billing', 'src/index.ts', library({ exports: './dist/billing.umd.js' })],
      ['billing/a.css', 'src/a.css', library({ exports: { './a.css': './dist/a.css' } })],
      [
        '~l',
        'ledger.ts',
        { 'src/orders/tsconfig.json': { compilerOptions: { paths: { '~l': ['../billing/ledger.ts'] } } } },
      ],
    ])
      expect(
        await run('AG001', { [WEB]: `import '${specifier}';`, [`src/billing/${target}`]: '', ...files }),
        specifier,
      ).to.deep.include({ found: [`AG001 ${WEB} > src/billing/${target}`], gaps: [] });
    const logo = { [WEB]: "import '/logo.svg';", 'public/logo.svg': '' };
    expect((await run('AG001', logo)).gateOutcome).to.equal('passed');
  });

  it('follows project references to the aliases that apply', async () => {
    const files = {
      'tsconfig.json': { files: [], references: [{ path: './tsconfig.app.json' }] },
      'tsconfig.app.json': TREE['tsconfig.json'],
      [WEB]: "import '@billing/ledger';",
    };
    for (const input of ['tsconfig.json', 'package.json'])
      expect(await run('AG001', files, {}, input)).to.deep.include({ found: [`AG001 ${WEB} > ${LEDGER}`], gaps: [] });
  });
});
