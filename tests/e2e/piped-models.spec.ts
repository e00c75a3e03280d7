import { expect } from 'chai';
import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ARCHLOOM } from '../support/cli';
import { SAMPLE_XML } from '../support/sample';
import { scratchFolder } from '../support/scratch';

function shellWithModels() {
  const cwd = scratchFolder();
  const at = (name) => path.join(cwd, name);
  writeFileSync(at('a.archimate'), SAMPLE_XML);
  writeFileSync(at('b.archimate'), SAMPLE_XML.replace('name="Billing"', 'name="Invoicing"'));
  const run = (line, input) => {
    const script = `archloom() { "$0" "$CLI" "$@"; }; ${line}`;
    const options = { cwd, input, encoding: 'utf8', env: { ...process.env, CLI: ARCHLOOM } };
    const { status, stdout, stderr } = spawnSync('bash', ['-c', script, process.execPath], options);
    return { status, stdout, stderr };
  };
  return { at, run, textOf: (name) => readFileSync(at(name), 'utf8') };
}

describe('a model that comes through a pipe', () => {
  before(function () {
    if (!existsSync('/dev/stdin')) this.skip();
  });

  for (const line of [
    'info MODEL',
    'validate MODEL',
    'query MODEL --sparql "SELECT (COUNT(*) AS ?n) { ?s a ?type }"',
    'diff MODEL b.archimate',
    'convert MODEL out.xml && cat out.xml',
    'layout MODEL --all --out out.archimate && cat out.archimate',
    'render MODEL --view main --out out.svg && cat out.svg',
    'report MODEL out.html && grep -c Billing out.html',
    'merge a.archimate b.archimate MODEL name --out out.archimate && cat out.archimate',
  ])
    it(`gives what its file gives: ${line}`, () => {
      const { run } = shellWithModels();
      const [file, piped] = ['a.archimate', '<(cat a.archimate)'].map((model) => {
        const { status, stdout } = run(`rm -f out.*; archloom ${line.replace('MODEL', model)}`);
        return { status, stdout };
      });
      expect(file.stdout).to.not.equal('');
      expect(piped).to.deep.equal(file);
    });

  it('may be stdin, of a shell or of another program, and in any format', () => {
    const { run } = shellWithModels();
    const { stdout } = run('archloom convert a.archimate a.xlsx && archloom info a.xlsx');
    expect(run('cat a.xlsx | archloom info /dev/stdin').stdout).to.equal(stdout).and.contain('Sample');
    expect(run('archloom report /dev/stdin out.html', SAMPLE_XML).status).to.equal(0);
  });

  it('is checked by the policy of the current folder', () => {
    const { at, run } = shellWithModels();
    copyFileSync('examples/archimate/bike-share.policy.yaml', at('archloom.policy.yaml'));
    copyFileSync('examples/archimate/bike-share.archimate', at('c.archimate'));
    const [file, piped] = ['c.archimate', '<(cat c.archimate)'].map((model) =>
      JSON.parse(run(`archloom check ${model} --format json`).stdout),
    );
    expect(piped).to.deep.include({ status: 'completed', counts: file.counts, coverage: file.coverage });
  });

  it('is the ancestor of a merge, and no empty one', () => {
    const { run, textOf } = shellWithModels();
    expect(run('archloom merge /dev/null a.archimate a.archimate').status).to.equal(0);
    expect(run('archloom merge <(cat a.archimate) a.archimate <(cat b.archimate)').status).to.equal(0);
    expect(textOf('a.archimate')).to.equal(textOf('b.archimate'));
  });

  for (const [line, message] of [
    ['merge <(false) a.archimate b.archimate', 'Nothing came through the pipe'],
    ['info <(cat /dev/zero)', 'over the limit of 400 MiB'],
    ['merge a.archimate <(cat a.archimate) b.archimate', 'the result cannot replace it'],
    ['diff <(cat a.archimate)', 'git has no earlier version'],
    ['validate <(cat a.archimate) --base HEAD', 'git has no earlier version'],
    ['serve <(cat a.archimate)', 'a server needs a place to save'],
  ])
    it(`is refused with the cause: ${line}`, () => {
      const { status, stderr } = shellWithModels().run(`archloom ${line}`);
      expect([status, stderr.includes(message)], stderr).to.deep.equal([2, true]);
    });
});
