import { build, type BuildOptions } from 'esbuild';
import manifest from '../package.json';
import { everyBundle } from './bundle-options';
import { writeLicences } from './bundled-licences';
import { writeCodeCache } from './code-cache';
import { editorBundle } from './editor-bundle';
import { importOnce } from './import-once';
import { loadOnUse } from './load-on-use';
import { oneCopy } from './one-copy';
import { reportScript } from './report-script';

/** Bundles everything that runs into dist/. Type checking is `npm run typecheck`. */

const common: BuildOptions = { ...everyBundle, sourcemap: true };

const server: BuildOptions = {
  ...common,
  entryPoints: {
    archloom: 'server/app/cli/main.ts',
    'picture-worker': 'server/app/export/pictures/picture-worker.ts',
    'document-worker': 'server/app/export/document-worker.ts',
    'policy-worker': 'server/app/policy/policy-worker.ts',
    'change-worker': 'server/app/workspace/disk/change-worker.ts',
    'graph-worker': 'server/app/analysis/service/graph-worker.ts',
    'layout-worker': 'server/app/operations/layout/layout-worker.ts',
  },
  outdir: 'dist',
  platform: 'node',
  target: 'node20.19',
  // The root package's dependencies are those that cannot be bundled: native code, and libraries with data files.
  external: Object.keys(manifest.dependencies),
  // GLSP imports the HTTP adapter at once. That brings in Node's `fetch` and HTTP/2, which stdio does not need.
  plugins: [importOnce, oneCopy, loadOnUse('@hono/node-server', ['serve', 'getRequestListener'])],
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  // The command runs as a script, which has `require` but no `import()`.
  supported: { 'dynamic-import': false },
  // Libraries written as ES modules ask for their own address, which a CommonJS bundle has under another name.
  define: { 'import.meta.url': '__filename', ...reportScript },
};

/** Holds the TypeScript compiler, and is loaded only to check scripts against a policy. */
const scriptSource: BuildOptions = {
  ...server,
  entryPoints: { 'script-source': 'server/app/policy/scripts/script-source.ts' },
  sourcemap: false,
  minify: true,
};

const web: BuildOptions = {
  ...common,
  ...editorBundle,
  entryPoints: ['client/web/main.ts', 'client/web/index.html', 'client/web/icon.svg'],
  loader: { ...editorBundle.loader, '.html': 'copy', '.svg': 'copy' },
  outdir: 'dist/web',
};

Promise.all([server, scriptSource, web].map((options) => build(options))).then(
  (results) => {
    writeLicences(
      results.map(({ metafile }) => metafile),
      'dist/LICENSES.txt',
    );
    writeCodeCache();
  },
  () => process.exit(1),
);
