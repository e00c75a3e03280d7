import { readModelFile, writeModelFile } from '@archloom/app/formats/model-file';
import { expect } from 'chai';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ARCHLOOM } from '../support/cli';
import { AS_TESTER } from '../support/git';
import { violations } from '../support/invariants';
import { local } from '../support/local';
import { loadModel, sampleFile } from '../support/model-files';
import { SAMPLE_XML } from '../support/sample';
import { scratchFolder } from '../support/scratch';

const rename = (id, name) => ({ kind: 'update-element', id, name });
const create = (name) => ({ kind: 'create-element', type: 'BusinessActor', name });

/** A real repository with the sample model committed, and our merge driver set up as docs/git.md says. */
async function repository(name = 'model.archimate', format = 'archimate', { isNew = false } = {}) {
  const cwd = scratchFolder();
  const file = path.join(cwd, name);
  const env = { ...process.env, GIT_CONFIG_GLOBAL: path.join(scratchFolder(), 'config'), GIT_CONFIG_NOSYSTEM: '1' };
  const run = (command, args) => spawnSync(command, args, { cwd, env, encoding: 'utf8' });
  const git = (...args) => run('git', [...AS_TESTER, ...args]);
  const commit = () => expect([git('add', '.').status, git('commit', '-m', 'Edit').status]).to.deep.equal([0, 0]);
  let seeds = 0;
  const edit = async (operations) => {
    const { model, submit } = local({ content: await readModelFile(file) });
    // Each edit starts from another seed, so that two branches make different ids.
    for (let count = 10 * seeds++; count > 0; count--) await submit(rename('crm', 'x'), { dryRun: true });
    await submit(operations);
    await writeModelFile(model, file, format);
  };
  git('init', '-b', 'main');
  git('config', 'merge.archloom.driver', `"${process.execPath}" "${ARCHLOOM}" merge %O %A %B %P`);
  writeFileSync(
    path.join(cwd, '.gitattributes'),
    `${format === 'coarchi' ? '**/model/**/*.xml' : name} merge=archloom\n`,
  );
  await writeModelFile(local().model, file, format);
  if (!isNew) commit();
  return {
    cwd,
    git,
    edit,
    archloom: (...args) => run(process.execPath, [ARCHLOOM, ...args]),
    model: () => loadModel(file),
    async merge(ours, theirs) {
      git('switch', '-c', 'other');
      await edit(theirs).then(commit);
      git('switch', 'main');
      await edit(ours).then(commit);
      return git('merge', '--no-edit', 'other');
    },
  };
}

describe('git merge with our driver', () => {
  for (const [name, format] of [
    ['model.archimate', 'archimate'],
    ['model.xml', 'exchange'],
  ]) {
    it(`joins edits to the same lines of ${name}`, async () => {
      const { merge, model, git } = await repository(name, format);
      const { status, stderr } = await merge(
        [rename('billing', 'Invoicing'), create('Ours')],
        [{ kind: 'update-element', id: 'billing', documentation: 'Sends bills' }, create('Theirs')],
      );
      expect([status, git('status', '--porcelain').stdout], stderr).to.deep.equal([0, '']);
      const merged = await model();
      expect(merged.get('billing')).to.include({ name: 'Invoicing', documentation: 'Sends bills' });
      expect(merged.lookup('type', 'BusinessActor').map(({ name }) => name)).to.deep.equal(['Clerk', 'Ours', 'Theirs']);
    });
  }

  const note = (content) => ({ kind: 'add-note-to-view', viewId: 'main', content });
  const specialize = (name) => ({ kind: 'create-specialization', name, conceptType: 'Node' });

  it('joins edits to the same files of a coArchi repository, as a merge of the whole would', async () => {
    const sides = [
      [
        rename('billing', 'Invoicing'),
        note('Ours'),
        specialize('Ours'),
        { kind: 'update-folder', id: 'old', name: 'Older' },
        { kind: 'update-view-object', viewObjectId: 'f-crm', fillColor: '#ff0000' },
        { kind: 'add-to-view', viewId: 'main', elementId: 'server' },
      ],
      [
        { kind: 'update-element', id: 'billing', documentation: 'Sends\nbills', properties: { Tier: '1' } },
        note('Theirs'),
        specialize('Theirs'),
        { kind: 'update-folder', id: 'old', documentation: 'To go' },
        { kind: 'update-view-object', viewObjectId: 'f-crm', x: 77 },
        { kind: 'change-element-type', changes: [{ elementId: 'order', type: 'BusinessFunction' }] },
      ],
    ];
    const [parts, whole] = [await repository('shop', 'coarchi'), await repository()];
    for (const { status, stderr } of [await parts.merge(...sides), await whole.merge(...sides)])
      expect(status, stderr).to.equal(0);
    expect(parts.archloom('diff', 'shop', path.join(whole.cwd, 'model.archimate')).stdout).to.contain('No differences');
    await parts.edit([]);
    expect(parts.git('status', '--porcelain').stdout).to.equal('');
  });

  it('names a conflict in a coArchi file, and leaves the repository readable', async () => {
    const { merge, model } = await repository('shop', 'coarchi');
    const { status, stderr } = await merge([rename('crm', 'Hub')], [rename('crm', 'Portal')]);
    expect([status, (await model()).get('crm').name]).to.deep.equal([1, 'Hub']);
    expect(stderr).to.include('"CRM" (crm)\n  ours:   "Hub"\n  theirs: "Portal"');
  });

  it('gives no coArchi object the change to another, that git takes it for', async () => {
    const { merge, model } = await repository('shop', 'coarchi');
    const { status, stderr } = await merge(
      [{ kind: 'delete-element', elementId: 'clerk' }, create('Clerk')],
      [{ kind: 'update-element', id: 'clerk', documentation: 'Of the old one' }],
    );
    expect([status, (await model()).lookup('type', 'BusinessActor')[0].documentation]).to.deep.equal([1, undefined]);
    expect(stderr).to.contain('paired the files of two objects');
  });

  function addHooks({ cwd }) {
    const manual = readFileSync('docs/git.md', 'utf8');
    const [, options] = /archloom validate \.(.*?)\\n/.exec(manual);
    const hook = `#!/bin/sh\n"${process.execPath}" "${ARCHLOOM}" validate shop${options}\n`;
    for (const file of manual.match(/\.git\/hooks\/[\w-]+/g))
      writeFileSync(path.join(cwd, file), hook, { mode: 0o755 });
  }

  it('is let through by the hook at the first commit of a repository', async () => {
    const repo = await repository('shop', 'coarchi', { isNew: true });
    addHooks(repo);
    repo.git('add', '.');
    const { status, stderr } = repo.git('commit', '-m', 'First');
    expect([status, stderr.includes('0 errors')], stderr).to.deep.equal([0, true]);
  });

  /** With the manual's hook, and a fault that the model had all along. */
  async function hookedRepository() {
    const repo = await repository('shop', 'coarchi');
    writeFileSync(
      path.join(repo.cwd, 'shop/model/relations/FlowRelationship_loose.xml'),
      '<archimate:FlowRelationship xmlns:archimate="http://www.archimatetool.com/archimate" id="loose"/>',
    );
    repo.git('add', '.');
    repo.git('commit', '-m', 'Add a fault');
    addHooks(repo);
    expect(repo.archloom('validate', 'shop', '--fail-on', 'error').status).to.equal(1);
    return repo;
  }

  it('is stopped by the hook where one side deletes a coArchi object that the other draws', async () => {
    const { merge } = await hookedRepository();
    const { status, stderr } = await merge(
      [{ kind: 'delete-element', elementId: 'server' }],
      [{ kind: 'add-to-view', viewId: 'empty', elementId: 'server' }],
    );
    expect([status, stderr.includes('dangling-reference'), stderr.includes('loose')], stderr).to.deep.equal([
      1,
      true,
      false,
    ]);
  });

  it('is stopped by the hook also when the merge is committed after a conflict', async () => {
    const { merge, git } = await hookedRepository();
    await merge(
      [rename('crm', 'Hub'), { kind: 'delete-element', elementId: 'server' }],
      [rename('crm', 'Portal'), { kind: 'add-to-view', viewId: 'empty', elementId: 'server' }],
    );
    git('add', '.');
    const { status, stderr } = git('commit', '-m', 'Merge');
    expect([status, stderr.includes('dangling-reference')], stderr).to.deep.equal([1, true]);
  });

  it('is let through by the hook where it adds no error, also in a linked worktree', async () => {
    const { merge, git } = await hookedRepository();
    const { status, stderr } = await merge([rename('crm', 'Hub')], [rename('billing', 'Invoicing')]);
    expect(status, stderr).to.equal(0);
    const linked = path.join(scratchFolder(), 'linked');
    git('worktree', 'add', '--detach', linked, 'HEAD^1');
    const again = git('-C', linked, 'merge', '--no-edit', git('rev-parse', 'HEAD^2').stdout.trim());
    expect([again.status, again.stderr.includes('0 errors')], again.stderr).to.deep.equal([0, true]);
  });

  it('says what a figure in conflict shows, which its coArchi file knows only by id', async () => {
    const { merge } = await repository('shop', 'coarchi');
    const { stderr } = await merge(
      [{ kind: 'delete-element', elementId: 'crm' }],
      [{ kind: 'update-view-object', viewObjectId: 'f-crm', x: 77 }],
    );
    expect(stderr).to.contain('figure of Application Component crm on view').and.contain('archloom validate');
  });

  it('stops at a conflict, names the object and both values, and leaves a sound model', async () => {
    const { merge, model, git } = await repository();
    const { status, stderr } = await merge(
      [rename('crm', 'Hub'), { kind: 'delete-element', elementId: 'server' }],
      [rename('crm', 'Portal'), { kind: 'add-to-view', viewId: 'empty', elementId: 'server' }],
    );
    expect([status, git('status', '--porcelain').stdout]).to.deep.equal([1, 'UU model.archimate\n']);
    expect(stderr)
      .to.include('The name of Application Component "CRM" (crm)\n  ours:   "Hub"\n  theirs: "Portal"')
      .and.match(/Node "Server" \(server\)\n {2}ours: {3}deleted\n {2}theirs: uses it for .* on view "Empty"/);
    const merged = await model();
    expect([merged.get('crm').name, merged.count('concept', 'server'), violations(merged)]).to.deep.equal([
      'Hub',
      1,
      [],
    ]);
  });
});

describe('archloom merge --out', () => {
  it('names the file that it wrote, with and without a conflict', async () => {
    const { archloom, cwd } = await repository();
    for (const name of ['Hub', 'Portal'])
      writeFileSync(path.join(cwd, `${name}.archimate`), SAMPLE_XML.replace('name="CRM"', `name="${name}"`));
    const merge = (theirs) =>
      archloom('merge', 'model.archimate', 'Hub.archimate', theirs, '--out', 'both.archimate').stderr;
    expect(merge('model.archimate')).to.equal('Merged Hub.archimate into both.archimate.\n');
    expect(merge('Portal.archimate'))
      .to.contain('into both.archimate with 1 conflict')
      .and.contain('open both.archimate,');
  });
});

describe('archloom diff', () => {
  it('finds everything new before the first commit, and still refuses a revision that there is not', async () => {
    const { archloom } = await repository('model.archimate', 'archimate', { isNew: true });
    for (const older of [[], ['HEAD:model.archimate']]) {
      const { status, stdout } = archloom('diff', ...older, 'model.archimate');
      expect([status, stdout.includes('+ Add Application Component "CRM"')]).to.deep.equal([1, true]);
    }
    for (const command of ['diff', 'validate']) {
      expect(archloom(command, 'model.archimate', '--base', 'nowhere').status).to.equal(2);
      expect(archloom(command, sampleFile(), '--base', 'HEAD').status).to.equal(2);
    }
  });

  it('compares a model with a revision, in words, as JSON and as a page', async () => {
    const { archloom, edit, cwd } = await repository();
    expect(archloom('diff', 'model.archimate')).to.include({ status: 0, stdout: 'No differences.\n' });
    await edit(rename('billing', '<i>Invoicing'));
    const text = 'Change Application Component "Billing": name changed from "Billing" to "<i>Invoicing"';
    expect(archloom('diff', 'main', 'model.archimate')).to.include({ status: 1, stdout: `~ ${text}\n` });
    expect(JSON.parse(archloom('diff', 'HEAD:model.archimate', 'model.archimate', '--json').stdout)).to.deep.include({
      version: 1,
      rows: [{ action: 'change', id: 'billing', text }],
    });
    expect(archloom('diff', 'model.archimate', '--out', 'changes.html').status).to.equal(1);
    const page = readFileSync(path.join(cwd, 'changes.html'), 'utf8');
    expect([page.match(/<svg /g).length, page.includes('<i>')]).to.deep.equal([2, false]);
    expect(archloom('diff', 'model.archimate', '--base', 'nowhere')).to.include({ status: 2, stdout: '' });
  });

  it('finds a further namesake new, and the removal of one not, whatever their ids', async () => {
    const { cwd, git, archloom } = await repository();
    const write = (ids) => {
      const nodes = ids.map((id) => `<element xsi:type="archimate:Node" name="Twin" id="${id}"/>`).join('');
      writeFileSync(path.join(cwd, 'model.archimate'), SAMPLE_XML.replace(/(?<=id="server"\/>)/, nodes));
    };
    write(['b', 'c', 'd']);
    git('commit', '-am', 'Twins');
    for (const [ids, status] of [
      ['abcd', 1],
      ['bcdz', 1],
      ['cd', 0],
      ['bc', 0],
    ]) {
      write([...ids]);
      expect(archloom('validate', 'model.archimate', '--base', 'HEAD').status, ids).to.equal(status);
    }
  });

  it('compares a coArchi repository with its last commit', async () => {
    const { archloom, edit } = await repository('.', 'coarchi');
    await edit({ kind: 'delete-view', viewId: 'empty' });
    expect(archloom('diff', '.').stdout).to.equal('- Remove view "Empty"\n');
  });
});
