import { expect } from 'chai';
import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { archloom } from '../support/cli';
import { commitAll, git } from '../support/git';
import { EXAMPLE } from '../support/model-files';
import { check, modelXml, POLICY, writeTree } from '../support/policy';

const OWNED = { version: 1, model: { properties: [{ elements: {}, key: 'Owner' }] }, rules: { AM001: 'error' } };
const modelOf = (...names) => modelXml({ All: names.map((name) => ['ApplicationComponent', name]) });

describe('archloom check', () => {
  it('passes the example, by its policy', () => {
    const { status, stdout } = archloom(
      'check',
      EXAMPLE,
      '--policy',
      EXAMPLE.replace(/archimate$/, 'policy.yaml'),
      '--json',
    );
    expect(JSON.parse(stdout)).to.deep.include({ status: 'completed', gateOutcome: 'passed', diagnostics: [] });
    expect(status).to.equal(0);
  });

  it('gives a finding its line, in text and SARIF, and fails only on what a baseline does not accept', () => {
    const root = writeTree({ 'rules.yaml': OWNED, 'my model.archimate': modelOf('a') });
    const [policy, baseline] = ['rules.yaml', 'accepted.json'].map((name) => path.join(root, name));
    const run = (...args) => archloom('check', path.join(root, 'my model.archimate'), '--policy', policy, ...args);
    const text = run();
    expect(text.status).to.equal(1);
    expect(text.stdout).to.include(
      'my model.archimate:5: error AM001: Application Component "a" lacks the property "Owner".',
    );
    expect(run('--baseline', policy, '--update-baseline')).to.include({ status: 2 });
    expect(run('--baseline', baseline, '--update-baseline')).to.include({ status: 0 });
    expect(run('--baseline', baseline)).to.include({ status: 0, stdout: '' });

    writeTree({ 'my model.archimate': modelOf('b', 'a') }, root);
    const { status, stdout } = run('--baseline', baseline, '--sarif');
    const [{ results, tool }] = JSON.parse(stdout).runs;
    const places = results.map(({ locations }) => locations[0].physicalLocation);
    expect([status, ...results.map(({ baselineState }) => baselineState)]).to.deep.equal([1, 'new', 'unchanged']);
    expect(places.map(({ region }) => region.startLine)).to.deep.equal([5, 6]);
    expect(places[0].artifactLocation.uri).to.match(/my%20model\.archimate$/);
    expect(tool.driver.rules[results[0].ruleIndex].id).to.equal('AM001');
  });

  it('names a missing baseline or policy as it was given', async () => {
    const root = writeTree({ [POLICY]: OWNED, m: modelOf('a'), 'ci/keep': '' });
    const given = path.join(root, 'ci', 'gone');
    for (const option of ['--baseline', '--policy'])
      expect(archloom('check', path.join(root, 'm'), option, given).stderr).to.include(`${option.slice(2)} ${given}:`);
    const { message } = await check(root, 'm', { baselineFile: given, boundary: root }).catch((error) => error);
    expect(message).to.include('the baseline ci/gone:');
  });

  it('says what is wrong with a baseline', async () => {
    for (const [text, cause] of [
      ['{\n"version": 1,\n}', 'not JSON (line 3'],
      ['{\n<<<<<<< HEAD\n', 'merge conflict'],
      ['{ "version": 1, "accepted": [{ "ruleId": "AM001" }] }', 'accepted[0].subject is missing or wrong'],
    ]) {
      const root = writeTree({ [POLICY]: OWNED, m: modelOf('a'), 'b.json': text });
      const { message } = await check(root, 'm', { baselineFile: path.join(root, 'b.json') }).catch((error) => error);
      expect(message).to.include(cause);
    }
  });

  it('exits with 2 for a bad policy, and for an incomplete check, of which it writes no baseline', () => {
    const root = writeTree({
      [POLICY]: 'version: 1\nrules: { AM001: error }\nmoduls: []',
      'm.archimate': modelOf('a'),
    });
    expect(archloom('check', root)).to.satisfy(({ status, stderr }) => status === 2 && stderr.includes('line 3'));
    writeTree({ [POLICY]: { ...OWNED, layers: [{ id: 'L', elements: { name: 'nobody' } }] } }, root);
    const baseline = path.join(root, 'accepted.json');
    const { status, stdout } = archloom('check', root, '--baseline', baseline, '--update-baseline');
    expect([status, stdout.includes('incomplete (no-layer)'), existsSync(baseline)]).to.deep.equal([2, true, false]);
  });
});

describe('a comparison with a git base', () => {
  const body = (name) =>
    `import '../b/x.js';\n${Array.from({ length: 9 }, (_, at) => `export const ${name}${at} = ${at};\n`).join('')}`;
  const policy = {
    version: 1,
    modules: ['a', 'b'].map((id) => ({ id, projects: `${id}/**` })),
    rules: { AG001: 'error' },
  };
  const everything = (root) =>
    readdirSync(root, { recursive: true })
      .sort()
      .map((name) => [name, statSync(path.join(root, name))])
      .flatMap(([name, stats]) =>
        stats.isFile() ? [[name, stats.mtimeMs, readFileSync(path.join(root, name), 'hex')]] : [],
      );
  const states = ({ diagnostics }) =>
    diagnostics.map(({ baselineState, location }) => `${baselineState} ${location.path}`);

  it('follows renames, sees staged and untracked files, runs no hook and touches nothing', async () => {
    const files = Object.fromEntries(
      ['kept', 'moved', 'dragged', 'mended'].map((name) => [`app/a/${name}.js`, body(name)]),
    );
    const top = commitAll(
      writeTree({
        ...files,
        'app/b/x.js': '',
        'app/package.json': {},
        '.gitignore': 'built.js',
        [`app/${POLICY}`]: policy,
      }),
    );
    const root = path.join(top, 'app');
    git(root, 'mv', 'a/moved.js', 'a/déplacé.js');
    writeTree(
      {
        'a/dragged.js': null,
        'a/sub dir.ts': `// Moved\n${body('dragged')}`,
        'a/mended.js': '',
        'a/built.js': body('built'),
      },
      root,
    );
    expect(await check(root, 'package.json', { base: 'HEAD' })).to.include({ gateOutcome: 'passed' });

    writeTree({ 'a/staged.js': body('staged'), 'a/untracked.js': body('untracked') }, root);
    git(root, 'add', 'a/staged.js');
    writeTree({ '.git/hooks/post-index-change': '#!/bin/sh\ntouch hooked' }, top);
    chmodSync(path.join(top, '.git/hooks/post-index-change'), 0o755);
    const before = everything(top);
    const result = await check(root, 'package.json', { base: 'HEAD' });
    expect(states(result)).to.deep.equal([
      'new a/staged.js',
      'new a/untracked.js',
      'existing a/déplacé.js',
      'existing a/kept.js',
      'existing a/sub dir.ts',
    ]);
    expect(result.resolved.map(({ subject }) => subject[0])).to.deep.equal(['a/mended.js']);
    expect([result.gateOutcome, result.comparison.baseCommit]).to.deep.equal([
      'failed',
      git(root, 'rev-parse', 'HEAD').trim(),
    ]);
    expect(states(await check(root, 'package.json', { base: 'HEAD', boundary: top }))).to.deep.equal(states(result));
    expect(archloom('check', root, '--base', 'HEAD')).to.satisfy(
      ({ status, stderr }) => status === 1 && stderr.includes('2 new, 3 existing; 1 resolved'),
    );
    expect(everything(top)).to.deep.equal(before);
  });

  it('counts what a file depends on as new once it is in another module, unless its module was renamed', async () => {
    const policyOf = (...ids) => ({
      [POLICY]: { version: 1, modules: ids.map((id) => ({ id, projects: `${id}/**` })), rules: { AG001: 'error' } },
    });
    const others = { 'package.json': {}, 'a/stays.js': '', 'b/x.js': '', 'c/y.js': '' };
    const root = commitAll(writeTree({ ...others, ...policyOf('a', 'b', 'c'), 'a/moved.js': body('moved') }));
    writeTree({ 'a/moved.js': null, 'c/moved.js': body('moved') }, root);
    expect(states(await check(root, 'package.json', { base: 'HEAD' }))).to.deep.equal(['new c/moved.js']);
    writeTree(
      { ...policyOf('d', 'b', 'c'), 'a/stays.js': null, 'c/moved.js': null, 'd/moved.js': body('moved') },
      root,
    );
    expect(states(await check(root, 'package.json', { base: 'HEAD' }))).to.deep.equal(['existing d/moved.js']);
  });

  it('lets the base import generated code, whose own findings stay new', async () => {
    const root = commitAll(
      writeTree({
        '.gitignore': 'generated\n',
        'package.json': {},
        [POLICY]: {
          version: 1,
          modules: ['a', 'b'].map((id) => ({ id, projects: `${id}/**` })),
          rules: { AG001: 'error' },
        },
        'a/main.js': "import '../b/generated/client.js';",
        'a/other.js': '',
        'b/generated/client.js': "import '../../a/other.js';",
      }),
    );
    for (const boundary of [undefined, root])
      expect(states(await check(root, 'package.json', { base: 'HEAD', boundary }))).to.have.members([
        'existing a/main.js',
        'new b/generated/client.js',
      ]);
  });

  it('follows a renamed model, holds the base to its own policy, and says that the policy changed', async () => {
    const root = commitAll(writeTree({ [POLICY]: OWNED, 'old.archimate': modelOf('a', 'b') }));
    writeTree({ 'old.archimate': null, 'new.archimate': modelOf('a', 'b', 'c') }, root);
    expect((await check(root, 'new.archimate', { base: 'HEAD' })).comparison).to.include({
      newCount: 1,
      existingCount: 2,
      policyChanged: false,
    });
    writeTree({ [POLICY]: { ...OWNED, model: { properties: [{ elements: {}, key: 'Cost' }] } } }, root);
    expect((await check(root, 'new.archimate', { base: 'HEAD' })).comparison).to.include({
      newCount: 3,
      resolvedCount: 2,
      policyChanged: true,
    });
  });

  it('never passes without its base', async () => {
    const root = writeTree({ [POLICY]: OWNED, 'm.archimate': modelXml({ All: [['Node', 'a', { Owner: 'Me' }]] }) });
    const unavailable = { gaps: ['base-unavailable'], gateOutcome: 'not-evaluated', comparison: null };
    expect(await check(root, 'm.archimate', { base: 'HEAD' })).to.deep.include(unavailable);
    expect(await check(commitAll(root), 'm.archimate', { base: 'nowhere' })).to.deep.include(unavailable);
  });
});
