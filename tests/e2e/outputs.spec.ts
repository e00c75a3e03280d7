import { expect } from 'chai';
import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ARCHLOOM } from '../support/cli';
import { DRAWIO_XML, drawioPng, drawioSvg } from '../support/format-samples';
import { snapshot, touched } from '../support/formats';
import { AS_TESTER } from '../support/git';
import { SAMPLE_XML } from '../support/sample';
import { scratchFolder } from '../support/scratch';

function folderWithModels() {
  const folder = scratchFolder();
  const at = (name) => path.join(folder, name);
  const runIn = (cwd, line) => spawnSync(process.execPath, [ARCHLOOM, ...line.split(' ')], { cwd, encoding: 'utf8' });
  writeFileSync(at('a.archimate'), SAMPLE_XML);
  writeFileSync(at('b.archimate'), SAMPLE_XML.replace('name="Billing"', 'name="Invoicing"'));
  const changedBy = (line, status) => {
    const before = snapshot(folder);
    const result = runIn(folder, line);
    expect(result.status, `${line}: ${result.stderr}`).to.equal(status);
    return touched(before, snapshot(folder));
  };
  return { folder, at, runIn, run: (line) => runIn(folder, line), changedBy };
}

describe('what a command writes', () => {
  it('is no diff in place of a model, by whatever name', () => {
    const { at, changedBy } = folderWithModels();
    writeFileSync(at('c.archimate'), SAMPLE_XML);
    symlinkSync('a.archimate', at('link.txt'));
    for (const out of ['link.txt', 'c.archimate'])
      expect(changedBy(`diff a.archimate b.archimate --out ${out}`, 2)).to.deep.equal([]);
  });

  it("does not replace one of draw.io's editable pictures, but an earlier rendering", () => {
    const { at, changedBy } = folderWithModels();
    writeFileSync(at('d.drawio.svg'), drawioSvg(DRAWIO_XML));
    writeFileSync(at('d.png'), drawioPng('tEXtmxfile\0', encodeURIComponent(DRAWIO_XML)));
    for (const line of [
      'convert a.archimate d.drawio.svg --to drawio',
      'render a.archimate --view Main --out d.png',
      'merge d.drawio.svg d.drawio.svg b.archimate',
    ])
      expect(changedBy(line, 2)).to.deep.equal([]);
    for (const model of ['d.png', 'd.drawio.svg'])
      expect(changedBy(`render ${model} --view Retail --out e.svg`, 0)).to.deep.equal(['e.svg']);
  });

  it('does not replace a table that it read', () => {
    const { run, changedBy } = folderWithModels();
    run('convert a.archimate a.xlsx');
    run('convert a.archimate tables --to csv');
    for (const line of ['merge a.xlsx a.xlsx b.archimate --out a.xlsx', 'convert tables/elements.csv tables --to csv'])
      expect(changedBy(line, 2)).to.deep.equal([]);
  });

  it('does not replace a pipe', function () {
    const { at, run } = folderWithModels();
    if (spawnSync('mkfifo', [at('pipe')]).status !== 0) this.skip();
    for (const line of ['diff a.archimate b.archimate --out pipe', 'convert a.archimate pipe --to exchange'])
      expect([run(line).status, statSync(at('pipe')).isFIFO()]).to.deep.equal([2, true]);
  });

  it('is no file named "-"', () => {
    const { changedBy } = folderWithModels();
    for (const line of [
      'convert a.archimate - --to exchange',
      'render a.archimate --view Main --format svg --out -',
      'diff a.archimate b.archimate --out -',
    ])
      expect(changedBy(line, 2)).to.deep.equal([]);
  });

  it('does not replace a read-only file', function () {
    if (process.getuid?.() === 0) this.skip();
    const { at, changedBy } = folderWithModels();
    chmodSync(at('b.archimate'), 0o444);
    expect(changedBy('convert a.archimate b.archimate', 2)).to.deep.equal([]);
  });

  it('goes into a repository of either coArchi, by any of its names', () => {
    const { at, run, changedBy } = folderWithModels();
    run('convert a.archimate one --to coarchi');
    const billing = ['one/model/application/ApplicationComponent_billing.xml'];
    expect(changedBy('convert b.archimate one/model --to coarchi', 0)).to.deep.equal(billing);
    expect(changedBy('convert a.archimate one/model/folder.xml', 0)).to.deep.equal(billing);
    mkdirSync(at('two'));
    writeFileSync(at('two/model.archimate'), SAMPLE_XML);
    expect(changedBy('merge a.archimate two b.archimate --out two', 0)).to.deep.equal(['two/model.archimate']);
    expect(readFileSync(at('two/model.archimate'), 'utf8')).to.include('Invoicing');
  });
});

describe('a git revision', () => {
  it('is found through a link, by a name with a dot, and by a path from the top', () => {
    const { folder, at, run, runIn } = folderWithModels();
    mkdirSync(at('inner'));
    symlinkSync('../a.archimate', at('inner/link.archimate'));
    for (const line of ['init', 'add .', 'commit -m First', 'tag v1.x'])
      spawnSync('git', [...AS_TESTER, ...line.split(' ')], { cwd: folder });
    const results = [
      run('diff inner/link.archimate'),
      run('diff v1.x a.archimate'),
      runIn(at('inner'), 'diff HEAD:a.archimate ../a.archimate'),
    ];
    for (const { stdout, stderr } of results) expect(stdout, stderr).to.equal('No differences.\n');
  });
});
