import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { archloom } from './cli';
import { archiFile, besideCorpus } from './corpus';
import { scratchFolder } from './scratch';

const archi = (names) => names.map(archiFile);

/** The layout's weights were chosen on the first set. The second is by other authors. */
export const LAYOUT_SETS = {
  reference: archi([
    'archisurance-v5-canvas',
    'arktect-br',
    'health-ri',
    'k8s',
    'servisni-cz',
    'toop',
    'yasen-archimetal-zh',
  ]),
  'other authors': archi([
    'archi-fabric',
    'ddd-patterns-ru',
    'epp-price-v2-ru',
    'needless-compass-v2',
    'openconext',
    'openday-v1.1',
    'pyarchimate',
    'yasen-archisurance-zip',
    'yodata',
  ]),
};

/** The files that a command such as `layout --all` writes, one for each of `files`. */
export function savedBy([command, ...options], files) {
  const folder = scratchFolder();
  return files.map((file) => {
    const out = path.join(folder, path.basename(file));
    const { status, stderr } = archloom(command, file, ...options, ...(command === 'convert' ? [out] : ['--out', out]));
    if (status !== 0) throw new Error(stderr);
    return out;
  });
}

/** The totals of the corpus's own scorer, which draws saved files as Archi would and shares no code with us. */
export function measured(files, ...options) {
  const args = [besideCorpus('tools', 'layout', 'measure.mjs'), ...options, ...files];
  return JSON.parse(execFileSync(process.execPath, args, { cwd: path.join(__dirname, '../..'), encoding: 'utf8' }));
}
