import { overlaps } from '@archloom/core/model';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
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

const scorer = (name) => besideCorpus('tools', 'layout', name);

/**
 * The totals of the corpus's own scorer, which draws saved files as Archi would and shares no code with us. It takes a
 * backdrop for an obstacle. So for whole files as they are saved, a line over a figure that another lies on is counted
 * as `overBackdrops`, and not among `throughs` and `defects`.
 */
export function measured(files, ...options) {
  const totals = ran(scorer('measure.mjs'), ...options, ...files);
  if (options.length > 0 || totals.overlaps === 0) return totals;
  const overBackdrops = files.reduce((sum, file) => sum + linesOverBackdrops(file), 0);
  return {
    ...totals,
    overBackdrops,
    throughs: totals.throughs - overBackdrops,
    defects: totals.defects - overBackdrops,
  };
}

const ran = (...args) =>
  JSON.parse(execFileSync(process.execPath, args, { cwd: path.join(__dirname, '../..'), encoding: 'utf8' }));

function linesOverBackdrops(file) {
  const folder = scratchFolder();
  execFileSync('python3', [scorer('extract.py'), file, folder, '--orthogonal']);
  return readdirSync(folder).reduce((sum, name) => {
    const saved = path.join(folder, name);
    const { nodes, edges } = JSON.parse(readFileSync(saved, 'utf8'));
    const backdrops = new Set(overlapsAmong(nodes).map(([lower]) => lower));
    if (backdrops.size === 0) return sum;
    const { throughs } = ran(scorer('score.mjs'), saved);
    const gone = nodes.map((node) => (backdrops.has(node) ? { ...node, width: 0, height: 0 } : node));
    writeFileSync(saved, JSON.stringify({ nodes: gone, edges }));
    return sum + throughs - ran(scorer('score.mjs'), saved).throughs;
  }, 0);
}

/** The pairs of boxes that overlap while neither is nested in the other, with the larger first. */
export function overlapsAmong(nodes) {
  const parents = new Map(nodes.map(({ id, parent }) => [id, parent]));
  const isIn = (id, outer) => id !== undefined && (id === outer || isIn(parents.get(id), outer));
  return nodes
    .toSorted((a, b) => b.width * b.height - a.width * a.height)
    .flatMap((a, at, all) => all.slice(at + 1).flatMap((b) => (overlaps(a, b) ? [[a, b]] : [])))
    .filter(([a, b]) => !isIn(a.id, b.id) && !isIn(b.id, a.id));
}
