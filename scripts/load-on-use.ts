import type { Plugin } from 'esbuild';

const NAMESPACE = 'on-use';

/** Loads a package when one of its functions is first called, and not when another package imports it. */
export const loadOnUse = (name: string, functions: readonly string[]): Plugin => ({
  name: 'load-on-use',
  setup(bundler) {
    bundler.onResolve({ filter: new RegExp(`^${name}$`) }, ({ namespace }) =>
      namespace === NAMESPACE ? undefined : { path: name, namespace: NAMESPACE },
    );
    bundler.onLoad({ filter: /./, namespace: NAMESPACE }, () => ({
      contents: functions
        .map((each) => `export const ${each} = (...args) => require('${name}').${each}(...args);`)
        .join('\n'),
      resolveDir: 'server/app',
    }));
  },
});
