import { buildSync } from 'esbuild';
import { everyBundle } from './bundle-options';

const { outputFiles } = buildSync({
  ...everyBundle,
  entryPoints: ['client/web/report.ts'],
  format: 'iife',
  target: 'es2022',
  minify: true,
  write: false,
});

/** A `define` for each bundle that writes HTML reports, which carry this script. */
export const reportScript = { REPORT_SCRIPT: JSON.stringify(outputFiles[0]!.text) };
