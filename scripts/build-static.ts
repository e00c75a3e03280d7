import { build, type BuildOptions, type Plugin } from 'esbuild';
import { accessSync, cpSync, rmSync } from 'node:fs';
import { builtinModules } from 'node:module';
import path from 'node:path';
import manifest from '../package.json';
import { everyBundle } from './bundle-options';
import { writeLicences } from './bundled-licences';
import { editorBundle } from './editor-bundle';
import { oneCopy } from './one-copy';
import { inCheckout } from './programs';
import { reportScript } from './report-script';

/** Builds the editor as static files, with the server in a Web Worker. */

const OUT = inCheckout('client/static/dist');
const inWorker = (file: string): string => inCheckout('server/worker', file);

/** Modules that a browser lacks, with what stands in for them. Node's other modules come from unenv. */
const MODULES: Record<string, string> = {
  fs: 'node/fs.cjs',
  'fs/promises': 'node/fs-promises.cjs',
  buffer: 'node/buffer.mjs',
  crypto: 'node/crypto.ts',
  util: 'node/util.mjs',
  v8: 'node/v8.ts',
  worker_threads: 'node/worker-threads.ts',
  zlib: 'node/zlib.ts',
  oxigraph: 'node/oxigraph.mjs',
  piscina: 'node/piscina.ts',
  '@napi-rs/canvas': 'node/canvas.ts',
  '@eclipse-glsp/server-mcp/node': 'node/server-mcp.ts',
};

/** Files of server/app, with what stands in for them. A stand-in may import the file that it stands in for. */
const PARTS: Record<string, string> = {
  'export/export-file': 'parts/export-file.ts',
  'export/pictures/fonts': 'parts/fonts.ts',
  'export/pictures/pdf-file': 'parts/pdf.ts',
  'export/pictures/raster-file': 'parts/raster-file.ts',
  'export/pictures/svg-file': 'parts/svg-file.ts',
  'export/reports/pdf-report': 'parts/pdf.ts',
  'formats/write-whole': 'parts/write-whole.ts',
  'workspace/disk/file-lock': 'parts/disk.ts',
  'workspace/disk/running-servers': 'parts/disk.ts',
  'workspace/disk/saved-as': 'parts/disk.ts',
  'workspace/disk/stored-model': 'parts/disk.ts',
};

const forBrowser: Plugin = {
  name: 'for-browser',
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ path: file, resolveDir }) => {
      const part = PARTS[path.relative(inCheckout('server/app'), path.join(resolveDir, file)).replaceAll('\\', '/')];
      return part ? { path: inWorker(part) } : undefined;
    });
    bundler.onResolve({ filter: /^[@a-z]/ }, ({ path: given, kind }) => {
      const name = given.replace(/^node:/, '');
      if (MODULES[name]) return { path: inWorker(MODULES[name]) };
      if (builtinModules.includes(name))
        return bundler.resolve(`unenv/node/${name}`, { kind, resolveDir: inWorker('') });
      return name in manifest.dependencies ? { path: name, namespace: 'native' } : undefined;
    });
    // The root package's dependencies hold native code or data files. Each refuses when it is used.
    bundler.onLoad({ filter: /./, namespace: 'native' }, ({ path: name }) => ({
      resolveDir: inWorker(''),
      contents: `function refuse() { require('./unavailable').unavailable(${JSON.stringify(name)}); }
        module.exports = Object.create(new Proxy({}, { get: (_, key) => (key === 'then' ? undefined : refuse) }));`,
    }));
  },
};

const common: BuildOptions = { ...everyBundle, outdir: OUT };

const page: BuildOptions = { ...common, ...editorBundle, entryPoints: { page: 'client/static/main.ts' } };

const workers: BuildOptions = {
  ...common,
  entryPoints: {
    server: inWorker('main.ts'),
    'layout-worker': inWorker('tasks/layout-worker.ts'),
    'picture-worker': inWorker('tasks/picture-worker.ts'),
    'document-worker': inWorker('tasks/document-worker.ts'),
    'graph-worker': 'server/app/analysis/service/graph-worker.ts',
  },
  format: 'esm',
  splitting: true,
  chunkNames: 'chunks/[hash]',
  target: editorBundle.target,
  minify: true,
  loader: { '.wasm': 'binary' },
  inject: [inWorker('node/globals.ts')],
  define: { __dirname: '"/dist"', global: 'globalThis', SharedArrayBuffer: 'ArrayBuffer', ...reportScript },
  plugins: [forBrowser, oneCopy],
};

// After a move in server/app, the build would else succeed with the original, which cannot work here.
for (const file of Object.keys(PARTS)) accessSync(inCheckout('server/app', `${file}.ts`));
rmSync(OUT, { recursive: true, force: true });
for (const file of [
  'client/static/index.html',
  'client/web/icon.svg',
  'examples/archimate/bike-share.archimate',
  'LICENSE',
])
  cpSync(file, path.join(OUT, path.basename(file)));
Promise.all([page, workers].map((options) => build(options))).then(
  (results) => {
    writeLicences(
      results.map(({ metafile }) => metafile),
      path.join(OUT, 'LICENSES.txt'),
    );
    console.log('Built client/static/dist');
  },
  () => process.exit(1),
);
