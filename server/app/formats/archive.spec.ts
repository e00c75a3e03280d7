import { expect } from 'chai';
import { zipSync } from 'fflate';
import { execFileSync } from 'node:child_process';
import { linkSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { SAMPLE_XML } from '../../../tests/support/sample';
import { scratchFolder } from '../../../tests/support/scratch';
import { unpack } from './archive';

/** By their place in an entry's header. */
const LOCAL_FIELDS = {
  'a flag for sizes that follow the data': [6, 0x08],
  'a flag for UTF-8': [7, 0x08],
  checksum: [14, 1],
};

describe('a zip archive', () => {
  for (const [field, [place, bit]] of Object.entries(LOCAL_FIELDS))
    it(`is read by its directory where an entry's own header differs: ${field}`, async () => {
      const bytes = zipSync({ 'model.xml': Buffer.from(SAMPLE_XML) });
      bytes[place] ^= bit;
      expect(Buffer.from((await unpack(bytes)).get('model.xml')).toString()).to.equal(SAMPLE_XML);
    });

  it('is not called damaged for a way of packing that we do not read', async () => {
    const bytes = Buffer.from(zipSync({ 'model.xml': Buffer.from(SAMPLE_XML) }));
    const DEFLATE_64 = 9;
    bytes[8] = bytes[bytes.lastIndexOf('PK\x01\x02') + 10] = DEFLATE_64;
    expect((await unpack(bytes).catch((error) => error)).message).to.contain('not packed in the usual way');
  });
});

describe('a tar archive', () => {
  it('gives each name of a hard-linked file its bytes', async () => {
    const cwd = scratchFolder();
    writeFileSync(path.join(cwd, 'a.png'), 'same');
    linkSync(path.join(cwd, 'a.png'), path.join(cwd, 'b.png'));
    const files = await unpack(execFileSync('tar', ['czf', '-', '.'], { cwd }));
    expect(['a.png', 'b.png'].map((name) => Buffer.from(files.get(name)).toString())).to.deep.equal(['same', 'same']);
  });

  it('that git made has its long paths whole', async () => {
    const cwd = scratchFolder();
    const names = ['a.xml', `${'folder/'.repeat(15)}b.xml`, `${'folder/'.repeat(40)}c.xml`, `z/${'d'.repeat(100)}.xml`];
    for (const name of names) {
      mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
      writeFileSync(path.join(cwd, name), '<a/>');
    }
    const git = (...words) => execFileSync('git', words, { cwd, stdio: 'pipe' });
    git('init');
    git('add', '.');
    const files = await unpack(
      git('archive', '--format=tar.gz', '--prefix=Our café/', String(git('write-tree')).trim()),
    );
    expect([...files.keys()]).to.have.members(names.map((name) => `Our café/${name}`));
  });
});
